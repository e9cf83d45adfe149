//! A chain of battles as a tree that grows downwards, with the path that has been taken in gold.

use super::key::{MapKey, Swatch};
use super::lines::{Draughtsman, light_up};
use super::markers::battle_mark;
use super::scene::{MapNote, Scene};
use super::{Highlight, MapLayout};
use crate::engine::army::Colour;
use crate::engine::battle::BattleResult;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::{ChainDesign, Link, SideId, Stage};
use crate::engine::game::Role;
use crate::present::draw::curves::rounded;
use crate::present::draw::ornament::frame;
use crate::present::draw::{Drawing, Paint, Palette, Typeface, symbols};

const MARGIN: f32 = 30.0;
const WIDTH: f32 = 1080.0;

pub(super) struct ChainTree<'a> {
    scene: Scene<'a>,
    chain: &'a ChainDesign,
    span: Rect,
    card: Point,
    pitch: Point,
}

impl<'a> ChainTree<'a> {
    pub fn new(scene: Scene<'a>, chain: &'a ChainDesign, aspect: f32) -> Self {
        let span = Rect::holding(
            chain.stages.iter().map(|stage| stage.at).chain(chain.endings.iter().map(|ending| ending.at)),
        );
        let across = (WIDTH / (span.width + 0.92)).clamp(276.0, 380.0);
        let height = (across * (span.width + 0.92) + 2.0 * MARGIN) / aspect.clamp(1.0, 2.0) - 2.0 * MARGIN;
        let down = (height / (span.height + 0.6)).clamp(114.0, 220.0).floor();
        Self { scene, chain, span, card: point(across * 0.92, (down * 0.6).min(104.0)), pitch: point(across, down) }
    }

    fn card(&self, link: Link) -> Rect {
        let at = match link {
            Link::Stage(index) => self.chain.stages[index].at,
            Link::Ending(index) => self.chain.endings[index].at,
        };
        let steps = at - self.span.at(0.0, 0.0);
        Rect::new(MARGIN + steps.x * self.pitch.x, MARGIN + steps.y * self.pitch.y, self.card.x, self.card.y)
    }

    fn links(&self) -> impl Iterator<Item = Link> + use<> {
        (0..self.chain.stages.len()).map(Link::Stage).chain((0..self.chain.endings.len()).map(Link::Ending))
    }

    /// It drops straight past any rows between, and swings across in the last gap.
    fn branch(&self, stage: usize, next: Link) -> Vec<Point> {
        let (from, to) = (self.card(Link::Stage(stage)), self.card(next));
        let lean = ((to.left - from.left) / self.pitch.x * 0.22).clamp(-0.25, 0.25);
        let start = from.at(0.5 + lean, 1.0);
        let end = to.at(0.5 - lean, 0.0).offset(0.0, -7.0);
        let bend = point(start.x, (end.y - self.pitch.y + self.card.y + 7.0).max(start.y));
        let ease = |step: u8| {
            let t = f32::from(step) / 24.0;
            point(
                bend.x + (end.x - bend.x) * t * t * (3.0 - 2.0 * t),
                bend.y + (end.y - bend.y) * t * (2.2 - 3.6 * t + 2.4 * t * t),
            )
        };
        let drop = (0..((bend.y - start.y) / 12.0) as u16).map(|step| start.offset(0.0, f32::from(step) * 12.0));
        drop.chain((0..=24).map(ease)).collect()
    }

    /// Each stage's branches, with the side whose win leads there; `None` if it does not depend on that.
    fn branches(&self) -> Vec<(Vec<Point>, Option<SideId>)> {
        let of = |(index, stage): (usize, &Stage)| {
            let [won, held, drawn] =
                [BattleResult::Attacker, BattleResult::Defender, BattleResult::Draw].map(|result| stage.next(result));
            let all = [
                (won, Some(stage.sides.attacker).filter(|_| won != held), true),
                (held, Some(stage.sides.defender), won != held),
                (drawn, None, drawn != won && drawn != held),
            ];
            all.into_iter()
                .filter(|branch| branch.2)
                .map(move |(next, side, _)| (self.branch(index, next), side))
                .collect::<Vec<_>>()
        };
        self.chain.stages.iter().enumerate().flat_map(of).collect()
    }

    fn key(&self) -> MapKey {
        let banners = self.scene.design.banners().into_iter();
        let wins = banners.map(|banner| (Swatch::Win(banner.colour), format!("{} wins", banner.name)));
        MapKey { rows: wins.chain([(Swatch::Lit, "The path taken".to_owned())]).collect(), columns: 1, size: 16.0 }
    }

    /// The title and the key, in the top corners if no battle is in the way.
    fn furniture(&self) -> [Option<Rect>; 2] {
        let key = self.key().extent();
        let boxes = [Rect::new(22.0, 22.0, 330.0, 100.0), Rect::new(self.size().x - 22.0 - key.x, 22.0, key.x, key.y)];
        boxes.map(|rect| self.links().all(|link| !self.card(link).grown(4.0).overlaps(rect)).then_some(rect))
    }

    fn force(&self, stage: &Stage, role: Role) -> String {
        let first = &self.scene.view[stage.formations[role][0]].name;
        match stage.formations[role].len() - 1 {
            0 => first.to_string(),
            more => format!("{first} + {more}"),
        }
    }

    /// The battles that have been fought, and all that the war may still come to.
    fn open_links(&self) -> Vec<Link> {
        let mut open = Vec::from_iter(self.scene.view.chain.now);
        let mut index = 0;
        while let Some(&link) = open.get(index) {
            if let Link::Stage(stage) = link {
                for next in BattleResult::ALL.map(|result| self.chain.stages[stage].next(result)) {
                    open.extend((!open.contains(&next)).then_some(next));
                }
            }
            index += 1;
        }
        open.into_iter().chain(self.scene.view.chain.path.iter().map(|&(stage, _)| Link::Stage(stage))).collect()
    }

    fn stage_words(&self, drawing: &mut Drawing, index: usize, opacity: f32, palette: &Palette) {
        let stage = &self.chain.stages[index];
        let card = self.card(Link::Stage(index));
        let view = self.scene.view;
        let scale = (card.height / 68.0).sqrt();
        let left = card.height + 9.0;
        let room = card.width - left - 6.0;
        let line = |down: f32| card.at(0.0, down).offset(left, 0.0);
        let name = Typeface::Serif.style(20.0 * scale, palette.panel.mix(palette.ink, opacity));
        drawing.fitted_text(
            line(0.34),
            stage.meeting.name.trim_start_matches("Battle of the ").trim_start_matches("Battle of "),
            name,
            room,
        );
        for (role, down) in [(Role::Attacker, 0.62), (Role::Defender, 0.88)] {
            let banner = &view[stage.sides[role]];
            let colour = palette.panel.mix(palette.legible(banner.colour), opacity);
            let token = Rect::around(line(down).offset(7.0, -5.0 * scale), 14.0, 11.0);
            drawing.polygon(symbols::outline(banner.outline, token), Paint::fill(colour));
            drawing.fitted_text(
                line(down).offset(20.0, 0.0),
                &self.force(stage, role),
                Typeface::Sans.style(14.5 * scale, colour),
                room - 20.0,
            );
        }
        drawing.line([line(0.0), line(1.0)].map(|end| end.offset(-9.0, 0.0)), 1.0, palette.rule);
        drawing.rect(card, Paint::line(1.3, palette.rule.mix(palette.muted, opacity * opacity)));
        if let Some(&(_, result)) = self.scene.view.chain.path.iter().rev().find(|(fought, _)| *fought == index) {
            let colour = result.winner().map_or(palette.muted, |role| view[stage.sides[role]].colour);
            symbols::battle_badge(
                drawing,
                card.at(1.0, 0.72),
                15.0,
                Paint::fill(colour).edged(1.5, palette.panel),
                Colour::WHITE,
            );
        }
        if self.scene.view.chain.now == Some(Link::Stage(index)) {
            battle_mark(drawing, card.at(1.0, 0.72), 12.0, true, palette);
        }
    }

    fn ending_plaque(&self, drawing: &mut Drawing, index: usize, opacity: f32, palette: &Palette) {
        let ending = &self.chain.endings[index];
        let card = self.card(Link::Ending(index));
        let winner = ending.winner.map(|side| &self.scene.view[side]);
        let colour = palette.paper.mix(winner.map_or(Palette::LIGHT.muted, |banner| banner.colour), opacity.powf(1.3));
        drawing.polygon(rounded(card, 12.0), Paint::fill(colour).edged(1.0, palette.rule));
        drawing.polygon(rounded(card.grown(-4.5), 8.5), Paint::line(1.0, colour.mix(Colour::WHITE, 0.55)));
        let scale = (card.height / 68.0).sqrt();
        let verdict = winner.map_or("The war is drawn".to_owned(), |banner| format!("{} wins the war", banner.name));
        drawing.fitted_text(
            card.at(0.5, 0.48),
            &ending.name,
            Typeface::Serif.style(23.0 * scale, Colour::WHITE).centred(),
            card.width - 20.0,
        );
        drawing.fitted_text(
            card.at(0.5, 0.77),
            &verdict,
            Typeface::Sans.style(14.5 * scale, Colour::WHITE).centred(),
            card.width - 20.0,
        );
    }
}

impl MapLayout for ChainTree<'_> {
    fn size(&self) -> Point {
        point(self.span.width * self.pitch.x, self.span.height * self.pitch.y)
            + self.card.offset(2.0 * MARGIN, 2.0 * MARGIN)
    }

    fn ground(&self, drawing: &mut Drawing, palette: &Palette) {
        let taken = self.links().map(|link| self.card(link).grown(12.0)).chain(self.furniture().into_iter().flatten());
        let mut hand = Draughtsman::new(drawing, palette, taken.collect());
        hand.keep_clear_of(&self.branches().into_iter().map(|(line, _)| line).collect::<Vec<_>>());
        hand.fill_gaps();
    }

    fn lit(&self, drawing: &mut Drawing, _: &Highlight, palette: &Palette) {
        for &(stage, result) in &self.scene.view.chain.path {
            light_up(drawing, &self.branch(stage, self.chain.stages[stage].next(result)), palette);
        }
        for link in
            self.scene.view.chain.path.iter().map(|&(stage, _)| Link::Stage(stage)).chain(self.scene.view.chain.now)
        {
            let margin = if Some(link) == self.scene.view.chain.now { 7.0 } else { 4.5 };
            let radius = if let Link::Ending(_) = link { 18.0 } else { 5.0 };
            drawing.polygon(
                rounded(self.card(link).grown(margin), radius),
                Paint::fill(palette.gold).edged(1.4, palette.accent),
            );
        }
    }

    fn fixtures(&self, drawing: &mut Drawing, palette: &Palette) {
        for (line, side) in self.branches() {
            let colour = side.map_or(palette.muted, |side| palette.legible(self.scene.view[side].colour));
            let head =
                line.last().map(|&end| [(-5.5, -3.0), (5.5, -3.0), (0.0, 7.0)].map(|(x, y)| end.offset(x, y)).to_vec());
            drawing.line(line, 2.4, colour);
            drawing.polygon(head.unwrap_or_default(), Paint::fill(colour));
        }
        for index in 0..self.chain.stages.len() {
            let card = self.card(Link::Stage(index));
            drawing.rect(card, Paint::fill(palette.panel));
            self.scene.miniature(drawing, index, Rect { width: card.height, ..card }, palette);
        }
        let [title, key] = self.furniture();
        if let Some(rect) = title {
            self.scene.cartouche(drawing, rect, "The battles of the", palette);
        }
        if let Some(rect) = key {
            self.key().draw(drawing, self.scene, rect, palette);
        }
        frame(drawing, palette);
    }

    /// What can no longer happen is faded.
    fn pieces(&self, drawing: &mut Drawing, _: &Highlight, palette: &Palette) {
        let open = self.open_links();
        for link in self.links() {
            let opacity = if open.contains(&link) { 1.0 } else { 0.5 };
            match link {
                Link::Stage(index) => self.stage_words(drawing, index, opacity, palette),
                Link::Ending(index) => self.ending_plaque(drawing, index, opacity, palette),
            }
        }
    }

    fn notes(&self) -> Vec<MapNote> {
        let note = |link| {
            let (title, text) = match link {
                Link::Stage(index) => (&self.chain.stages[index].meeting.name, &self.chain.stages[index].meeting.story),
                Link::Ending(index) => (&self.chain.endings[index].name, &self.chain.endings[index].story),
            };
            MapNote { rect: self.card(link), title: title.clone(), text: text.clone() }
        };
        self.links().map(note).collect()
    }
}
