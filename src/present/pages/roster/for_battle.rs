//! A force's roster for one battle, which is also its part of the result slip.

use super::Roster;
use super::columns::{Columns, RosterKind};
use super::table::{FramedRows, special_rules};
use crate::engine::battle::{Battle, Engagement};
use crate::engine::board::{Rect, point};
use crate::engine::game::Role;
use crate::engine::rules::{Arm, RuleSet, Strength};
use crate::engine::text::{capitalised, counted};
use crate::present::draw::{Drawing, Paint, Typeface, symbols};
use crate::present::pages::flow::Flow;
use crate::present::pages::sheet::{INK, body, boxed, paragraph};

pub(in crate::present::pages) struct BattleRoster<'a> {
    battle: &'a Battle,
    side: Role,
    army: &'a Roster,
    columns: Columns,
}

impl<'a> BattleRoster<'a> {
    pub fn new(battle: &'a Battle, side: Role, army: &'a Roster, width: f32) -> Self {
        Self { battle, side, army, columns: Columns::new(army, &battle.rules, RosterKind::Battle, width) }
    }

    pub fn is_cramped(&self) -> bool {
        self.columns.is_cramped()
    }

    pub fn pour(&self, flow: &mut Flow) {
        let rules = &self.battle.rules;
        let width = flow.width();
        let mut heading = force_heading(&self.battle.engagement, rules, self.side, width);
        let heads = self.columns.heads(rules);
        heading.place(&heads, point(0.0, heading.height), 1.0);
        heading.height += heads.height;
        let mut rows = Vec::new();
        for group in &self.army.groups {
            let mut units: Vec<Drawing> = group.units.iter().flat_map(|unit| self.columns.rows(unit, rules)).collect();
            if let Some(first) = units.first_mut().filter(|_| self.army.groups.len() > 1) {
                *first = under_its_formation(&group.name, first);
            }
            rows.extend(units);
        }
        FramedRows { heading: &heading, continued: &|| heading.clone(), rows }.pour(flow, None);
        special_rules(self.army, rules, flow);
    }
}

/// One strip, so that a page cannot end between them.
fn under_its_formation(name: &str, row: &Drawing) -> Drawing {
    let mut strip = Drawing::new(row.width, 0.0);
    let style = Typeface::Italic.style(12.5, INK.ink);
    let top = 3.0 + 13.0 * paragraph(&mut strip, point(7.0, 12.0), name, style, row.width - 14.0, 13.0) as f32;
    strip.rule(0.0, row.width, 0.0, 0.7, INK.ink);
    strip.place(row, point(0.0, top), 1.0);
    strip.height = top + row.height;
    strip
}

/// Whose force it is, how large, and what beats it.
pub fn force_heading(engagement: &Engagement, rules: &RuleSet, side: Role, width: f32) -> Drawing {
    let force = &engagement.forces[side];
    let toll = engagement.toll(rules, &engagement.untouched(), side);
    let limit = if toll.in_units { counted(toll.limit, "unit") } else { rules.measure.of(Strength(toll.limit)) };
    let beaten = match toll.exhausted_at {
        _ if rules.is_stand_in => String::new(),
        Some(point) => format!(" Exhausted on losing {point}, and beaten on losing {limit}."),
        None => format!(" Beaten on losing {limit}."),
    };
    let size = format!("{}, {}", counted(force.troop_count(), "unit"), rules.measure.of(force.strength()));
    let particulars = format!("{}: {size}.{beaten}", capitalised(side.id()));
    let (name, style) = (Typeface::Serif.style(15.0, INK.ink), body().sized(9.0));
    let mut words = Drawing::default();
    let is_one_line = 38.0 + name.width(&force.heading()) + 20.0 + style.width(&particulars) < width;
    let lines = if is_one_line {
        words.text(point(width - 7.0, 16.5), particulars, style.flush_right());
        0
    } else {
        paragraph(&mut words, point(7.0, 33.0), &particulars, style, width - 12.0, 11.5)
    };
    let mut strip = Drawing::new(width, 26.5 + 11.5 * lines as f32);
    strip.rect(strip.bounds(), Paint::fill(INK.gold).edged(0.8, INK.ink));
    strip.shapes.extend(words.shapes);
    let token = Rect::new(7.0, 4.5, 24.0, 17.0);
    if let Some(flag) = force.banner.flag {
        symbols::colours(&mut strip, flag, token, INK.ink);
    } else {
        strip.polygon(symbols::outline(force.banner.outline, token), Paint::fill(force.banner.colour));
        symbols::arm(&mut strip, Arm::Foot, Rect::around(token.centre(), 14.0, 9.0), INK.paper);
    }
    boxed(&mut strip, Rect::new(38.0, 2.0, width - 44.0, 22.0), &force.heading(), name);
    strip
}
