//! What a battle is about, who is in it, and its map.

use std::collections::BTreeSet;

use crate::engine::battle::Battle;
use crate::engine::board::{Rect, point};
use crate::engine::game::Role;
use crate::engine::terrain::pieces_in_words;
use crate::engine::text::capitalised;
use crate::present::draw::battle_map::BattleLayout;
use crate::present::draw::{Drawing, Palette, Shape, Typeface};
use crate::present::pages::flow::Flow;
use crate::present::pages::map_sheet::map_caption;
use crate::present::pages::roster::force_heading;
use crate::present::pages::sheet::{INK, body, bold, small};
use crate::present::prose::{aims, special_terms};

/// The line above the map, and the one under it, that says whose end it is.
const END: f32 = 16.0;
/// The height of a map that has a page to itself, and the longer side of one that has not.
const LEAST_LARGE_MAP: f32 = 260.0;
const LEAST_SMALL_MAP: f32 = 190.0;
/// A square must be wide enough to show its name and its terrain.
const LEAST_SQUARE: f32 = 17.0;
const NAME_SIZE: f32 = 7.5;
const GUTTER: f32 = 16.0;

pub(super) struct Briefing<'a> {
    pub battle: &'a Battle,
    map: Drawing,
}

impl<'a> Briefing<'a> {
    pub fn new(battle: &'a Battle, palette: &Palette) -> Self {
        let layout = BattleLayout::new(&battle.engagement, &battle.rules, 0.0);
        let mut map = layout.ground(palette);
        for reserve in Role::BOTH.into_iter().filter_map(|side| battle.board.reserve(side)) {
            let style = Typeface::Italic.style(30.0, INK.ink).centred();
            map.text(layout.area(reserve).centre().offset(0.0, 8.0), "Reserve", style);
        }
        Self { battle, map }
    }

    /// The words, and then as large a map as leaves room for `foot`.
    pub fn fill_a_page(&self, flow: &mut Flow, foot: &Drawing) {
        let Battle { engagement, rules, .. } = self.battle;
        flow.side_by_side(12.0, |index, column| {
            column.add(&force_heading(engagement, rules, Role::BOTH[index], column.width()));
        });
        flow.skip(8.0);
        self.words(flow);
        let beside_the_map = 2.0 * END + self.caption(flow.width()).height + foot.height;
        flow.make_room(LEAST_LARGE_MAP + beside_the_map);
        let height = (flow.room() - beside_the_map).max(LEAST_LARGE_MAP);
        self.map(flow, (flow.width() / self.map.width).min(height / self.map.height));
        self.laying_out(flow);
        flow.add(foot);
    }

    /// The largest map that leaves room beside it for the words and `foot`. `None` if it would be too small to read.
    pub fn in_two_columns(&self, width: f32, height: f32, foot: impl Fn(f32) -> Drawing) -> Option<Drawing> {
        let board = self.battle.engagement.ground.board;
        let arranged = |map_width: f32, is_caption_under_map: bool| {
            let caption = if is_caption_under_map { self.caption(map_width).height } else { 0.0 };
            let scale = (map_width / self.map.width).min((height - 2.0 * END - caption) / self.map.height);
            let is_legible = scale * self.map.width.max(self.map.height) >= LEAST_SMALL_MAP
                && scale * self.map.width >= LEAST_SQUARE * f32::from(board.columns);
            let mut right = Flow::new(Rect::new(0.0, 0.0, width - map_width - GUTTER, height), 1.0);
            self.words(&mut right);
            if !is_caption_under_map {
                self.laying_out(&mut right);
            }
            right.add(&foot(right.width()));
            right.ruled("What happened");
            (is_legible && right.page_count() == 1).then_some((scale, map_width, is_caption_under_map, right))
        };
        let widths = [0.34, 0.4, 0.46, 0.52, 0.58].map(|share| share * width);
        let ways = widths.into_iter().flat_map(|map_width| [true, false].map(|under| arranged(map_width, under)));
        let (scale, map_width, is_caption_under_map, right) =
            ways.flatten().min_by(|one, two| two.0.total_cmp(&one.0))?;
        let mut left = Flow::endless(map_width);
        self.map(&mut left, scale);
        if is_caption_under_map {
            self.laying_out(&mut left);
        }
        let mut both = Drawing { width, height, ..left.into_strip() };
        both.place(&right.into_strip(), point(map_width + GUTTER, 0.0), 1.0);
        Some(both)
    }

    fn words(&self, flow: &mut Flow) {
        let Battle { engagement, rules, .. } = self.battle;
        flow.paragraph(&engagement.terms.briefing, body().sized(10.0));
        let night = engagement.terms.nightfall.or(rules.victory.nightfall).filter(|_| !rules.is_stand_in);
        let night = night.map(|turn| format!("Night falls after turn {turn}."));
        flow.paragraph(&aims(self.battle).into_iter().chain(night).collect::<Vec<_>>().join(" "), bold().sized(9.5));
        for terms in special_terms(self.battle) {
            flow.paragraph(&terms, body().sized(9.5));
        }
    }

    fn map(&self, flow: &mut Flow, scale: f32) {
        let end = |flow: &mut Flow, side: Role| {
            let words = format!("{}’s end: {}", capitalised(side.id()), self.battle.engagement.forces[side].title);
            let style = Typeface::Italic.style(12.0, INK.ink).centred();
            flow.draw(END, |strip, rect| strip.fitted_text(rect.at(0.5, 0.72), &words, style, rect.width));
        };
        end(flow, Role::Defender);
        flow.draw(self.map.height * scale, |strip, rect| {
            strip.place(&self.map, point((rect.width - self.map.width * scale) / 2.0, 0.0), scale);
            self.enlarge_names(strip, self.map.width * scale);
        });
        end(flow, Role::Attacker);
    }

    /// The briefing speaks of squares by name, and a map that is made small would leave those too small to read.
    fn enlarge_names(&self, map: &mut Drawing, width: f32) {
        let board = &self.battle.board;
        let names: BTreeSet<String> = board.field().map(|area| board.name(area)).collect();
        let size = NAME_SIZE.min(0.24 * width / f32::from(board.id.columns));
        for shape in &mut map.shapes {
            if let Shape::Text(text) = shape
                && text.style.size < size
                && names.contains(&text.text)
            {
                text.at = text.at.offset(0.0, 0.75 * (size - text.style.size));
                text.style = text.style.sized(size);
            }
        }
    }

    fn laying_out(&self, flow: &mut Flow) {
        let ground = &self.battle.engagement.ground;
        flow.paragraph(&format!("To lay out: {}. {}", pieces_in_words(ground), map_caption(ground)), small());
    }

    fn caption(&self, width: f32) -> Drawing {
        let mut caption = Flow::endless(width);
        self.laying_out(&mut caption);
        caption.into_strip()
    }
}
