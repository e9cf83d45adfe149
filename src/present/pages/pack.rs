//! All that one battle needs on paper: its briefing and map, both rosters, the rules, and a slip for the result.

use super::map_sheet::map_caption;
use super::reference::reference_pages;
use super::roster::add_rosters;
use super::sheet::{
    FOOTER, INK, MARGIN, MASTHEAD, Masthead, body, bold, boxed, capitals, number_pages, paragraph, small,
};
use super::{Document, Paper, Roster};
use crate::engine::army::Unit;
use crate::engine::battle::{Battle, BattleResult, Engagement, UnitIx};
use crate::engine::board::{Point, Rect, point};
use crate::engine::game::Role;
use crate::engine::rules::Arm;
use crate::engine::terrain::pieces_in_words;
use crate::engine::text::{capitalised, counted};
use crate::present::draw::battle_map::BattleLayout;
use crate::present::draw::{Drawing, Paint, Palette, Style, Typeface, symbols};
use crate::present::prose::{aims, result_headline, special_terms};

const LEADING: f32 = 14.0;
const LEAST_MAP: f32 = 260.0;

pub fn battle_pack(battle: &Battle, armies: &[Roster], dateline: &str, palette: &Palette, paper: Paper) -> Document {
    let engagement = &battle.engagement;
    let rules = &battle.rules;
    let above =
        [dateline, &rules.full_name()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    let flow = |beside| PackFlow::new(Masthead { above: &above, title: &engagement.name, beside }, paper.size());
    let mut pack = Document::new(format!("{}: battle pack", engagement.name), Vec::new());
    pack.add_section("Briefing", briefing(battle, palette, flow("Briefing")));
    add_rosters(&mut pack, armies, rules, paper);
    pack.add_section("Quick reference", reference_pages(rules, paper));
    pack.add_section("Result slip", result_slip(engagement, flow("Result slip")));
    number_pages(&mut pack.pages, &engagement.name);
    pack
}

/// Strips set one under another, on as many pages as they need.
struct PackFlow {
    blank: Drawing,
    pages: Vec<Drawing>,
    top: f32,
    width: f32,
}

impl PackFlow {
    fn new(masthead: Masthead, size: Point) -> Self {
        let blank = masthead.page(size);
        Self { pages: vec![blank.clone()], blank, top: MARGIN + MASTHEAD, width: size.x - 2.0 * MARGIN }
    }

    fn room(&self) -> f32 {
        self.blank.height - MARGIN - FOOTER - self.top
    }

    /// Says whether it had to turn the page.
    fn make_room(&mut self, height: f32) -> bool {
        let is_full = height > self.room();
        if is_full {
            self.pages.push(self.blank.clone());
            self.top = MARGIN + MASTHEAD;
        }
        is_full
    }

    fn add(&mut self, height: f32, draw: impl FnOnce(&mut Drawing, Rect)) {
        self.make_room(height);
        let rect = Rect::new(MARGIN, self.top, self.width, height);
        if let Some(page) = self.pages.last_mut() {
            draw(page, rect);
        }
        self.top += height;
    }

    fn words(&mut self, text: &str, style: Style) {
        style
            .wrap(text, self.width)
            .into_iter()
            .for_each(|line| self.add(LEADING, |page, rect| page.text(rect.at(0.0, 0.75), line, style)));
        self.top += if text.is_empty() { 0.0 } else { 5.0 };
    }
}

fn halves(rect: Rect) -> [(Role, Rect); 2] {
    let half = Rect { width: rect.width / 2.0 - 6.0, ..rect };
    [(Role::Attacker, half), (Role::Defender, half.moved(rect.width / 2.0 + 6.0, 0.0))]
}

fn briefing(battle: &Battle, palette: &Palette, mut flow: PackFlow) -> Vec<Drawing> {
    let engagement = &battle.engagement;
    let rules = &battle.rules;
    let ground = &battle.engagement.ground;
    flow.words(&engagement.terms.briefing, body());
    flow.add(70.0, |page, rect| {
        for (side, cell) in halves(Rect { height: 62.0, ..rect }) {
            let force = &engagement.forces[side];
            let toll = engagement.toll(rules, &engagement.untouched(), side);
            let token = Rect::new(cell.left + 9.0, cell.top + 9.0, 30.0, 22.0);
            page.rect(cell, Paint::line(0.8, INK.ink));
            if let Some(flag) = force.banner.flag {
                symbols::colours(page, flag, token, INK.ink);
            } else {
                page.polygon(symbols::outline(force.banner.outline, token), Paint::fill(force.banner.colour));
                symbols::arm(page, Arm::Foot, Rect::around(token.centre(), 17.0, 11.0), INK.paper);
            }
            let line = |top: f32, height: f32| Rect::new(cell.left + 47.0, cell.top + top, cell.width - 54.0, height);
            page.text(point(cell.left + 47.0, cell.top + 14.0), side.id().to_uppercase(), capitals());
            boxed(page, line(16.0, 21.0), &force.heading(), Typeface::Serif.style(16.0, INK.ink));
            let limit = if toll.in_units {
                counted(toll.limit, "unit")
            } else {
                rules.measure.of(crate::engine::rules::Strength(toll.limit))
            };
            let beaten = if rules.is_stand_in { String::new() } else { format!(" Beaten on losing {limit}.") };
            let size =
                format!("{}, {}.{beaten}", counted(force.troop_count(), "unit"), rules.measure.of(force.strength()));
            boxed(page, Rect::new(cell.left + 9.0, cell.top + 39.0, cell.width - 18.0, 18.0), &size, body().sized(9.5));
        }
    });
    let night = engagement.terms.nightfall.or(rules.victory.nightfall).filter(|_| !rules.is_stand_in);
    let night = night.map(|turn| format!("Night falls after turn {turn}."));
    flow.words(&aims(battle).into_iter().chain(night).collect::<Vec<_>>().join(" "), bold().sized(10.0));
    special_terms(battle).iter().for_each(|terms| flow.words(terms, body().sized(10.0)));

    let mut caption = Drawing::default();
    let words = format!("To lay out: {}. {}", pieces_in_words(ground).trim_end_matches('.'), map_caption(ground));
    let caption_height = 6.0
        + 11.5
            * paragraph(
                &mut caption,
                point(0.0, 12.0),
                &small().shortened(&words, if ground.table().is_some() { 24.0 } else { 5.5 } * flow.width),
                small(),
                flow.width,
                11.5,
            ) as f32;
    flow.make_room(LEAST_MAP + caption_height);
    let room = point(flow.width, flow.room() - caption_height - 36.0);
    let map = BattleLayout::new(engagement, rules, 0.0).ground(palette);
    let scale = (room.x / map.width).min(room.y / map.height);
    let end = |flow: &mut PackFlow, side: Role| {
        let words = format!("{}’s end: {}", capitalised(side.id()), engagement.forces[side].title);
        flow.add(17.0, |page, rect| {
            page.fitted_text(rect.at(0.5, 0.72), &words, Typeface::Italic.style(12.0, INK.ink).centred(), rect.width)
        });
    };
    end(&mut flow, Role::Defender);
    flow.add(map.height * scale, |page, rect| {
        page.place(&map, point(rect.centre().x - map.width * scale / 2.0, rect.top), scale)
    });
    end(&mut flow, Role::Attacker);
    flow.add(caption_height, |page, rect| page.place(&caption, rect.at(0.0, 0.0), 1.0));
    flow.pages
}

/// In the order in which the app asks, when the result is entered.
fn result_slip(engagement: &Engagement, mut flow: PackFlow) -> Vec<Drawing> {
    for result in BattleResult::ALL {
        flow.add(22.0, |page, rect| {
            page.rect(Rect::new(rect.left, rect.top + 2.0, 13.0, 13.0), Paint::line(0.8, INK.ink));
            page.fitted_text(
                point(rect.left + 22.0, rect.top + 12.5),
                &result_headline(engagement, result),
                bold(),
                rect.width - 22.0,
            );
        });
    }
    flow.add(36.0, |page, rect| {
        for (index, label) in ["Played on", "Turns", "Score"].into_iter().enumerate() {
            let left = rect.left + index as f32 * rect.width / 3.0;
            page.text(point(left, rect.top + 18.0), label, body());
            page.rule(
                left + body().width(label) + 6.0,
                left + rect.width / 3.0 - 14.0,
                rect.top + 19.0,
                0.4,
                INK.muted,
            );
        }
    });
    let lists = Role::BOTH.map(|side| engagement.side(side).collect::<Vec<UnitIx>>());
    for index in 0..lists[0].len().max(lists[1].len()) {
        if flow.make_room(if index == 0 { 50.0 } else { 23.0 }) || index == 0 {
            flow.add(24.0, |page, rect| {
                for (side, cell) in halves(rect).into_iter().filter(|(side, _)| index < lists[*side as usize].len()) {
                    page.rect(cell, Paint::fill(INK.gold));
                    boxed(
                        page,
                        Rect::new(cell.left + 6.0, cell.top + 1.0, cell.width - 86.0, 22.0),
                        &engagement.forces[side].heading(),
                        Typeface::Serif.style(14.0, INK.ink),
                    );
                    page.text(point(cell.right() - 56.0, cell.top + 15.0), "HAD", capitals().centred());
                    page.text(point(cell.right() - 19.0, cell.top + 15.0), "LEFT", capitals().centred());
                }
            });
        }
        flow.add(23.0, |page, rect| {
            for (side, cell) in halves(rect) {
                if let Some(&unit) = lists[side as usize].get(index) {
                    slip_row(page, engagement.unit(unit), cell);
                }
            }
        });
    }
    if flow.room() > 70.0 {
        flow.add(36.0, |page, rect| {
            page.text(rect.at(0.0, 0.9), "What happened", Typeface::Serif.style(15.0, INK.ink))
        });
        while flow.room() > 22.0 {
            flow.add(22.0, |page, rect| page.rule(rect.left, rect.right(), rect.bottom(), 0.4, INK.rule));
        }
    }
    flow.pages
}

fn slip_row(page: &mut Drawing, unit: &Unit, cell: Rect) {
    let fates = if unit.is_general() { &["captured", "killed"][..] } else { &[] };
    let mut right = cell.right() - 6.0;
    if !unit.is_general() {
        page.rect(Rect::new(right - 26.0, cell.top + 3.0, 26.0, 17.0), Paint::line(0.7, INK.ink));
        page.text(point(cell.right() - 56.0, cell.top + 15.0), unit.strength.to_string(), body().centred());
        right -= 66.0;
    }
    for fate in fates {
        page.text(point(right, cell.top + 14.5), *fate, small().sized(8.0).flush_right());
        right -= small().sized(8.0).width(fate) + 13.0;
        page.rect(Rect::new(right, cell.top + 6.5, 10.0, 10.0), Paint::line(0.7, INK.ink));
        right -= 6.0;
    }
    symbols::arm(page, unit.arm, Rect::new(cell.left + 6.0, cell.top + 6.0, 17.0, 11.0), INK.ink);
    boxed(
        page,
        Rect::new(cell.left + 29.0, cell.top + 1.0, right - cell.left - 29.0, 21.0),
        &unit.name,
        body().sized(10.0),
    );
    page.rule(cell.left, cell.right(), cell.bottom(), 0.4, INK.rule);
}
