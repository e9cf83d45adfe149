//! A battle's board, in two layers: the ground, and the pieces on it.

use super::curves::rounded;
use super::ornament::{FRAME, frame};
use super::symbols::{arrow, battle_badge};
use super::{Counter, Drawing, Paint, Palette, Pips, Typeface, field};
use crate::battle::{Engagement, Tableau, UnitIx};
use crate::board::{Area, Board, Point, Rect, point};
use crate::dice::Seed;
use crate::game::Role;

const HEIGHT: f32 = 700.0;
const RESERVE: f32 = 76.0;

/// What the player may point at, and what has just happened.
#[derive(Clone, Debug, Default)]
pub struct Lights {
    pub selected: Option<UnitIx>,
    pub ready: Vec<UnitIx>,
    pub spent: Vec<UnitIx>,
    pub areas: Vec<Area>,
    pub targets: Vec<UnitIx>,
    /// Moves to show as arrows, from one area to another.
    pub trails: Vec<(Role, Area, Area)>,
}

pub struct BattleLayout<'a> {
    engagement: &'a Engagement,
    pub board: Board,
    size: Point,
    field: Rect,
}

impl<'a> BattleLayout<'a> {
    /// Squares stretch a little towards the given width over height.
    pub fn new(engagement: &'a Engagement, aspect: f32) -> Self {
        let id = engagement.ground.board;
        let edge = FRAME + if id.reserves { RESERVE } else { 0.0 };
        let height = (HEIGHT - 2.0 * edge).max(f32::from(id.rows) * 64.0);
        let square = height / f32::from(id.rows) * f32::from(id.columns);
        let narrowest = if engagement.is_in_sectors() { 0.7 } else { 1.0 };
        let width = (aspect * (height + 2.0 * edge) - 2.0 * FRAME).clamp(square * narrowest, square * 1.6).floor();
        let size = point(width + 2.0 * FRAME, height + 2.0 * edge);
        Self { engagement, board: id.board(), size, field: Rect::new(FRAME, edge, width, height) }
    }

    pub fn blank(&self) -> Drawing {
        Drawing::new(self.size.x, self.size.y)
    }

    pub fn areas(&self) -> impl Iterator<Item = Area> {
        self.board.field().chain(Role::BOTH.into_iter().filter_map(|side| self.board.reserve(side)))
    }

    pub fn area(&self, area: Area) -> Rect {
        if self.board.is_field(area) {
            return field::square(&self.board, area, self.field);
        }
        let top = if Some(area) == self.board.reserve(Role::Defender) { FRAME } else { self.field.bottom() };
        Rect::new(FRAME, top, self.field.width, RESERVE)
    }

    /// The side whose end of the board an area is at.
    pub fn half(&self, area: Area) -> Role {
        if self.area(area).centre().y < self.field.centre().y { Role::Defender } else { Role::Attacker }
    }

    pub fn ground(&self, palette: &Palette) -> Drawing {
        let (mut drawing, ground) = (self.blank(), &self.engagement.ground);
        drawing.rect(drawing.bounds(), Paint::fill(palette.paper));
        let seed = Seed(self.engagement.place.bytes().map(u64::from).sum());
        // Counters stand in the lower part of a square, so its terrain is drawn towards the top.
        let picture = |square: Rect| Rect::around(square.at(0.52, 0.4), square.width * 0.86, square.height * 0.7);
        field::terrain(&mut drawing, ground, self.field, palette, seed, picture);
        field::grid(&mut drawing, ground, self.field, |drawing, ends| drawing.dashed(&ends, 6.0, 1.0, palette.muted));
        for area in self.board.field() {
            let (square, cell) = (self.area(area), self.board.cell(area));
            let style = Typeface::Bold.style(square.height.sqrt().min(14.0) * 1.1, palette.muted);
            if !self.engagement.is_in_sectors() {
                drawing.text(square.at(0.0, 0.0).offset(7.0, style.size + 4.0), self.board.name(area), style);
            } else if cell.row == 0 {
                let style = Typeface::Italic.style(21.0, palette.muted);
                drawing.text(square.at(0.0, 0.0).offset(10.0, 26.0), format!("Sector {}", cell.column + 1), style);
            }
        }
        for side in Role::BOTH {
            let (colour, edge) = (self.engagement.forces[side].banner.colour, f32::from(side == Role::Attacker));
            if let Some(reserve) = self.board.reserve(side) {
                drawing.rect(
                    self.area(reserve),
                    Paint::fill(palette.panel.mix(colour, if palette.is_dark { 0.25 } else { 0.14 })),
                );
            }
            let width = if self.board.id.reserves { 2.0 } else { 8.0 };
            drawing.line([self.field.at(0.0, edge), self.field.at(1.0, edge)], width, colour);
        }
        frame(&mut drawing, palette);
        drawing
    }

    /// Where each unit's counter lies.
    pub fn counters(&self, tableau: &Tableau) -> Vec<(UnitIx, Rect)> {
        let mut counters = Vec::new();
        for area in self.areas() {
            let here = self.engagement.all().filter(|unit| tableau.places[unit.index()] == Some(area));
            let (generals, units): (Vec<_>, Vec<_>) = here.partition(|&unit| self.engagement.unit(unit).is_general());
            let square = self.area(area);
            if !self.board.is_field(area) {
                let all = [generals, units].concat();
                let slots = abreast(square.grown(-6.0), all.len(), point(104.0, 58.0));
                let tag = |unit, rect: Rect| {
                    if self.engagement.unit(unit).is_general() {
                        Rect::around(rect.centre(), rect.width, rect.height * 0.52)
                    } else {
                        rect
                    }
                };
                counters.extend(all.into_iter().zip(slots).map(|(unit, rect)| (unit, tag(unit, rect))));
            } else if self.engagement.is_in_sectors() {
                let down = if self.board.cell(area).row == 0 { 0.6 } else { 0.4 };
                counters.extend(units.into_iter().zip(abreast(
                    Rect::around(square.at(0.5, down), square.width - 20.0, 90.0),
                    1,
                    point(156.0, 90.0),
                )));
            } else {
                let line = Rect::around(square.at(0.5, 0.76), square.width * 0.97, square.height * 0.38);
                let slots = abreast(line, units.len(), point((square.width * 0.8).min(112.0), line.height.min(62.0)));
                counters.extend(units.into_iter().zip(slots));
                let tag = point((square.width * 0.7).min(104.0), (square.height * 0.2).min(27.0));
                let above = point(line.centre().x, line.top - tag.y * 0.62);
                counters.extend(generals.into_iter().map(|general| (general, Rect::around(above, tag.x, tag.y))));
            }
        }
        counters
    }

    pub fn pieces(
        &self,
        counters: &[(UnitIx, Rect)],
        tableau: &Tableau,
        lights: &Lights,
        palette: &Palette,
    ) -> Drawing {
        let mut drawing = self.blank();
        let rect_of = |unit: UnitIx| counters.iter().find(|(other, _)| *other == unit).map(|(_, rect)| *rect);
        let colour = |side: Role| palette.legible(self.engagement.forces[side].banner.colour);
        self.reserve_labels(&mut drawing, counters, palette);
        for &area in &lights.areas {
            drawing.polygon(rounded(self.area(area).grown(-6.0), 7.0), Paint::line(7.0, palette.accent));
            drawing.polygon(rounded(self.area(area).grown(-6.0), 7.0), Paint::line(5.0, palette.gold));
        }
        for &(side, from, to) in &lights.trails {
            let end = self.area(to).centre();
            let start = if self.board.is_field(from) {
                self.area(from).centre()
            } else {
                point(end.x, self.area(from).centre().y)
            };
            let end = if self.board.is_field(to) { end } else { point(start.x, end.y) };
            arrow(
                &mut drawing,
                start.lerp(end, 0.25),
                start.lerp(end, 0.72),
                13.0,
                Paint::fill(palette.wash(colour(side), 0.45)),
            );
        }
        let ends = |one, two| {
            rect_of(one).zip(rect_of(two)).map(|(one, two)| (edge_towards(one, two), edge_towards(two, one)))
        };
        let engaged: Vec<(Point, Point)> = tableau.engaged.iter().filter_map(|&(one, two)| ends(one, two)).collect();
        engaged.iter().for_each(|&(one, two)| drawing.line([one, two], 3.0, palette.accent));
        for &(unit, rect) in counters {
            let (data, banner) =
                (self.engagement.unit(unit), &self.engagement.forces[self.engagement.side_of(unit)].banner);
            let pips =
                (data.full.0 > 1).then(|| Pips { left: tableau.remains[unit.index()].strength, full: data.full });
            let note = data.distinctions();
            let counter = Counter {
                banner,
                name: &data.name,
                arm: data.arm,
                pips,
                note: &note,
                is_spent: lights.spent.contains(&unit),
            };
            let is_fighting = tableau.fight.is_some_and(|units| units.attacker == unit || units.defender == unit);
            let is_selected = is_fighting || lights.selected == Some(unit);
            if is_selected
                || lights.targets.contains(&unit)
                || lights.selected.is_none() && lights.ready.contains(&unit)
            {
                counter.halo(&mut drawing, rect, is_selected, palette);
            }
            counter.draw(&mut drawing, rect, palette);
        }
        let disc = Paint::fill(palette.accent).edged(1.5, palette.panel);
        engaged
            .iter()
            .for_each(|&(one, two)| battle_badge(&mut drawing, one.lerp(two, 0.5), 11.0, disc, palette.panel));
        for rect in lights.targets.iter().filter_map(|&unit| rect_of(unit)) {
            battle_badge(&mut drawing, rect.at(0.94, 0.06), 12.0, disc, palette.panel);
        }
        if let Some((units, (from, to))) =
            tableau.fight.and_then(|units| Some((units, ends(units.attacker, units.defender)?)))
        {
            let paint = Paint::fill(colour(self.engagement.side_of(units.attacker))).edged(1.5, palette.panel);
            arrow(&mut drawing, from, to, 15.0, paint);
        }
        drawing
    }

    /// A reserve is named while its counters leave room.
    fn reserve_labels(&self, drawing: &mut Drawing, counters: &[(UnitIx, Rect)], palette: &Palette) {
        for (side, reserve) in Role::BOTH.into_iter().filter_map(|side| Some((side, self.board.reserve(side)?))) {
            let (label, banner) = (Rect { width: 124.0, ..self.area(reserve) }, &self.engagement.forces[side].banner);
            if !counters.iter().any(|(_, rect)| rect.overlaps(label)) {
                drawing.text(
                    label.at(0.12, 0.45),
                    "Reserve",
                    Typeface::Italic.style(23.0, palette.legible(banner.colour)),
                );
                drawing.fitted_text(
                    label.at(0.12, 0.76),
                    &banner.name,
                    Typeface::Sans.style(15.0, palette.muted),
                    108.0,
                );
            }
        }
    }
}

/// Boxes side by side in the middle of `room`, each as near to `most` as will fit.
fn abreast(room: Rect, count: usize, most: Point) -> Vec<Rect> {
    let pitch = (room.width / count.max(1) as f32).min(most.x * 1.08);
    let slot = |index: usize| {
        let centre = room.centre().offset((index as f32 - (count - 1) as f32 / 2.0) * pitch, 0.0);
        Rect::around(centre, pitch / 1.08, most.y.min(pitch * 0.9))
    };
    (0..count).map(slot).collect()
}

/// Where the line to another box leaves this one.
fn edge_towards(from: Rect, to: Rect) -> Point {
    let way = to.centre() - from.centre();
    from.centre() + way * (from.width / 2.0 / way.x.abs()).min(from.height / 2.0 / way.y.abs()).min(0.42)
}
