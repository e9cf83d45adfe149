//! The counters on a battle's board, and the marks of what may be done and what has been.

use super::{BattleLayout, Lights};
use crate::engine::battle::{Guise, Tableau, UnitIx, Veil};
use crate::engine::board::{Point, Rect, point};
use crate::engine::game::Role;
use crate::present::draw::symbols::{arrow, battle_badge};
use crate::present::draw::{Counter, Drawing, Paint, Palette, Pips, Typeface};

impl BattleLayout<'_> {
    pub fn pieces(
        &self,
        counters: &[(UnitIx, Rect)],
        tableau: &Tableau,
        lights: &Lights,
        palette: &Palette,
    ) -> Drawing {
        let mut drawing = self.blank();
        let badge = if self.is_close() { 9.0 } else { 11.5 };
        let rect_of = |unit: UnitIx| counters.iter().find(|(other, _)| *other == unit).map(|(_, rect)| *rect);
        let colour = |side: Role| palette.legible(self.engagement.forces[side].banner.colour);
        self.reserve_labels(&mut drawing, counters, palette);
        for &area in &lights.areas {
            // The light hugs the edge, to keep clear of the area's name.
            let width = if self.is_close() { 4.0 } else { 5.5 };
            drawing.polygon(self.inset(area, width / 2.0), Paint::line(width, palette.accent));
            drawing.polygon(self.inset(area, width / 2.0), Paint::line(width - 1.5, palette.gold));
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
                start.lerp(end, 0.15),
                start.lerp(end, 0.72),
                badge + 1.0,
                Paint::fill(palette.wash(colour(side), 0.45)),
            );
        }
        let ends = |one, two| {
            rect_of(one).zip(rect_of(two)).map(|(one, two)| (edge_towards(one, two), edge_towards(two, one)))
        };
        let engaged: Vec<(Point, Point)> = tableau.engaged.iter().filter_map(|&(one, two)| ends(one, two)).collect();
        engaged.iter().for_each(|&(one, two)| drawing.line([one, two], 3.0, palette.accent));
        counters.iter().for_each(|&placed| self.counter(&mut drawing, placed, tableau, lights, palette));
        let disc = Paint::fill(palette.accent).edged(1.5, palette.panel);
        engaged
            .iter()
            .for_each(|&(one, two)| battle_badge(&mut drawing, one.lerp(two, 0.5), badge, disc, palette.panel));
        for rect in lights.targets.iter().filter_map(|&unit| rect_of(unit)) {
            battle_badge(&mut drawing, rect.at(0.94, 0.06), badge, disc, palette.panel);
        }
        if let Some((units, (from, to))) =
            tableau.fight.and_then(|units| Some((units, ends(units.attacker, units.defender)?)))
        {
            let paint = Paint::fill(colour(self.engagement.side_of(units.attacker))).edged(1.5, palette.panel);
            arrow(&mut drawing, from, to, badge * 1.3, paint);
        }
        drawing
    }

    fn counter(
        &self,
        drawing: &mut Drawing,
        (unit, rect): (UnitIx, Rect),
        tableau: &Tableau,
        lights: &Lights,
        palette: &Palette,
    ) {
        let data = self.engagement.unit(unit);
        let side = self.engagement.side_of(unit);
        let banner = &self.engagement.forces[side].banner;
        let remains = tableau.remains[unit.index()];
        let note = data.distinctions();
        let is_spent = lights.spent.contains(&unit);
        let counter = match tableau.guise(self.engagement, unit) {
            Some(guise) => {
                let arm = Some(guise.arm()).filter(|_| guise != Guise::Unknown);
                Counter { banner, name: guise.name(), arm, pips: None, note: "unknown", is_spent: false }
            }
            None if self.engagement.is_blank(unit) => {
                Counter { banner, name: &data.name, arm: None, pips: None, note: "", is_spent: true }
            }
            None => {
                let pips = (data.full.0 > 1 || !self.rules.has_sectors() && note.is_empty())
                    .then_some(Pips { left: remains.strength, full: data.full });
                let pips = pips.filter(|_| !remains.is_shaken);
                Counter {
                    banner,
                    name: &data.name,
                    arm: Some(data.arm),
                    pips,
                    note: if remains.is_shaken { "shaken" } else { &note },
                    is_spent,
                }
            }
        };
        let is_fighting = tableau.fight.is_some_and(|units| units.attacker == unit || units.defender == unit);
        let is_selected = is_fighting || lights.selected == Some(unit);
        if is_selected || lights.targets.contains(&unit) || lights.selected.is_none() && lights.ready.contains(&unit) {
            counter.halo(drawing, rect, is_selected, palette);
        }
        counter.draw(drawing, rect, palette);
        // Its owner sees which of its counters the enemy has yet to make out.
        if tableau.veils[unit.index()] != Veil::Seen
            && tableau.guise(self.engagement, unit).is_none()
            && counter.arm.is_some()
        {
            let style = Typeface::Bold.style(rect.height * 0.3, palette.gold).centred();
            drawing.text(rect.at(0.14, 0.36), "?", style);
        }
        let is_placed = tableau.places[unit.index()].is_some_and(|area| self.board.is_field(area));
        if self.rules.grid.as_ref().is_some_and(|grid| grid.facing) && is_placed && !data.is_general() {
            let way = tableau.facings[unit.index()].unwrap_or(self.board.forward(side)).vector();
            let foot = rect.centre() + way * (rect.width / 2.0 / way.x.abs()).min(rect.height / 2.0 / way.y.abs());
            let base = foot - way * 2.0;
            let aside = way.across() * 9.0;
            drawing.polygon(
                vec![base - aside, foot + way * 8.0, base + aside],
                Paint::fill(palette.gold).edged(1.2, palette.ink),
            );
        }
    }

    /// A reserve is named while its counters leave room.
    fn reserve_labels(&self, drawing: &mut Drawing, counters: &[(UnitIx, Rect)], palette: &Palette) {
        for (side, reserve) in Role::BOTH.into_iter().filter_map(|side| Some((side, self.board.reserve(side)?))) {
            let label = Rect { width: 124.0, ..self.area(reserve) };
            let banner = &self.engagement.forces[side].banner;
            if !counters.iter().any(|(_, rect)| rect.overlaps(label)) {
                drawing.text(
                    label.at(0.12, 0.45),
                    "Reserve",
                    Typeface::Italic.style(23.0, palette.legible(banner.colour)),
                );
                drawing.fitted_text(
                    label.at(0.12, 0.45).offset(0.0, 21.0),
                    &banner.name,
                    Typeface::Sans.style(15.0, palette.muted),
                    108.0,
                );
            }
        }
    }
}

/// Where the line to another box leaves this one.
fn edge_towards(from: Rect, to: Rect) -> Point {
    let way = to.centre() - from.centre();
    from.centre() + way * (from.width / 2.0 / way.x.abs()).min(from.height / 2.0 / way.y.abs()).min(0.42)
}
