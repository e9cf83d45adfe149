//! The roster: each unit with a box for every strength point, crossed off as it is lost.

mod army;
mod columns;
mod for_battle;
mod gathering;
mod table;
mod widths;

pub use army::Roster;
pub(super) use for_battle::{BattleRoster, force_heading};
pub use gathering::{army_roster, battle_rosters, campaign_rosters, fleet_rosters, spare_rosters};

use self::army::RosterGroup;
use self::columns::{Columns, NAME, RosterKind};
use self::table::{FramedRows, special_rules};
use self::widths::ROW;
use super::flow::Flow;
use super::sheet::{INK, MASTHEAD, Masthead, bold, boxed, matter_area, number_pages, paragraph, small};
use super::{Document, Paper};
use crate::engine::army::Unit;
use crate::engine::board::{Point, Rect, point};
use crate::engine::rules::{Points, RuleSet, Strength};
use crate::present::draw::{Drawing, Paint, Typeface, symbols};

const GAP: f32 = 9.0;
/// More than this could not share a page, so it is not tried.
const MOST_UNITS_A_PAGE: usize = 36;

/// Armies share a page if all of them fit on it. Otherwise each starts its own.
pub fn rosters(title: &str, armies: &[Roster], rules: &RuleSet, footer: &str, paper: Paper) -> Document {
    let mut document = Document::new(title, Vec::new());
    match on_one_page(armies, rules, paper) {
        Some(page) => document.add_section("Rosters", page),
        None => add_rosters(&mut document, armies, rules, paper),
    }
    number_pages(&mut document.pages, footer);
    document
}

fn on_one_page(armies: &[Roster], rules: &RuleSet, paper: Paper) -> Option<Vec<Drawing>> {
    if armies.len() < 2 || armies.iter().flat_map(Roster::units).count() > MOST_UNITS_A_PAGE {
        return None;
    }
    let mut flow = Flow::shortest(matter_area(paper.size(), MASTHEAD), |flow| {
        for army in armies {
            flow.draw(24.0, |strip, rect| boxed(strip, rect, &army.title, Typeface::Serif.style(19.0, INK.ink)));
            RosterSheet::new(army, rules, flow.width()).pour(flow);
            flow.skip(GAP);
        }
    });
    flow.ruled("Notes");
    let masthead = Masthead { above: &armies[0].context, title: "Rosters", beside: "" };
    (flow.page_count() == 1).then(|| flow.onto(&masthead.page(paper.size())))
}

pub(super) fn add_rosters(document: &mut Document, armies: &[Roster], rules: &RuleSet, paper: Paper) {
    for army in armies {
        let area = matter_area(paper.size(), MASTHEAD - 4.0);
        let mut flow = Flow::shortest(area, |flow| RosterSheet::new(army, rules, flow.width()).pour(flow));
        flow.ruled("Notes");
        let masthead = Masthead { above: &army.context, title: &army.title, beside: "Roster and strength return" };
        document.add_section(&army.title, flow.onto(&masthead.page_under(army.banner.flag, paper.size())));
    }
}

struct RosterSheet<'a> {
    army: &'a Roster,
    rules: &'a RuleSet,
    columns: Columns,
    width: f32,
}

impl<'a> RosterSheet<'a> {
    fn new(army: &'a Roster, rules: &'a RuleSet, width: f32) -> Self {
        Self { army, rules, columns: Columns::new(army, rules, RosterKind::Standing, width), width }
    }

    fn pour(&self, flow: &mut Flow) {
        let heads = self.columns.heads(self.rules);
        flow.add(&heads);
        for group in &self.army.groups {
            self.group(group, &heads, flow);
            flow.skip(GAP);
        }
        flow.add(&self.totals());
        special_rules(self.army, self.rules, flow);
    }

    fn group(&self, group: &RosterGroup, heads: &Drawing, flow: &mut Flow) {
        // A general with no strength of his own needs no boxes, and is named in the heading.
        let leader = group.units.iter().position(|unit| {
            unit.is_general() && unit.full.is_none() && unit.cost.is_none() && unit.particulars(self.rules).is_empty()
        });
        let listed = group.units.iter().enumerate().filter(|(index, _)| Some(*index) != leader);
        let mut rows: Vec<Drawing> = listed.flat_map(|(_, unit)| self.columns.rows(unit, self.rules)).collect();
        rows.push(self.total_row(group));
        let general = leader.map(|index| group.units[index].name.as_str());
        let heading = self.heading(&group.name, general, &group.whereabouts);
        let continued = || self.heading(&group.name, general, "continued");
        FramedRows { heading: &heading, continued: &continued, rows }.pour(flow, Some(heads));
    }

    fn heading(&self, name: &str, general: Option<&str>, whereabouts: &str) -> Drawing {
        let second = self.width * 0.335;
        let last = self.width - 140.0;
        let serif = Typeface::Serif.style(15.0, INK.ink);
        let italic = Typeface::Italic.style(12.5, INK.ink).flush_right();
        let mut words = Drawing::default();
        let name_room = if general.is_some() { second - 16.0 } else { last - 16.0 };
        let lines = [
            paragraph(&mut words, point(9.0, 17.0), name, serif, name_room, 16.0),
            paragraph(
                &mut words,
                point(second + 17.0, 16.0),
                general.unwrap_or_default(),
                bold(),
                last - second - 24.0,
                16.0,
            ),
            paragraph(&mut words, point(self.width - 9.0, 16.5), whereabouts, italic, self.width - last - 9.0, 16.0),
        ];
        let mut strip = Drawing::new(self.width, 8.0 + 16.0 * lines.into_iter().fold(1, usize::max) as f32);
        strip.rect(strip.bounds(), Paint::fill(INK.gold));
        if general.is_some() {
            symbols::flag(&mut strip, Rect::new(second, 6.0, 12.0, 12.0), INK.ink);
        }
        strip.place(&words, Point::default(), 1.0);
        strip
    }

    fn total_row(&self, group: &RosterGroup) -> Drawing {
        let mut strip = Drawing::new(self.width, ROW);
        let (left, full) = strengths(group.units.iter());
        if !left.is_none() && !self.rules.is_stand_in {
            let victory = &self.rules.victory;
            let troops = group.units.iter().filter(|unit| !unit.is_general() && !unit.strength.is_none());
            let limit = match victory.break_point(left) {
                Some(point) => self.rules.measure.of(point),
                None => crate::engine::text::counted(victory.units_to_lose(troops.count()), "unit"),
            };
            let limit = match victory.exhaustion_point(left) {
                Some(point) => {
                    format!("Fighting alone, it is exhausted after losing {point}, and beaten after {limit}")
                }
                None => format!("Fighting alone, it is beaten after losing {limit}"),
            };
            strip.text(
                point(NAME, 13.0),
                crate::engine::text::daggered(limit, victory.ours.has("lost-share") || victory.ours.has("units-share")),
                small(),
            );
        }
        let cost = group.units.iter().filter_map(|unit| unit.cost).reduce(|one, two| [one, two].into_iter().sum());
        let cost = cost.map(|cost| format!("{} · ", cost.in_words())).unwrap_or_default();
        strip.text(
            point(self.width - 50.0, 13.0),
            format!("{cost}Total {full} · lost {}", full - left),
            small().flush_right(),
        );
        strip.text(point(self.width - 9.0, 13.5), left.to_string(), bold().flush_right());
        strip.rule(0.0, self.width, 0.0, 0.4, INK.rule);
        strip
    }

    fn totals(&self) -> Drawing {
        let units = || self.army.groups.iter().filter(|group| group.is_counted).flat_map(|group| &group.units);
        let (left, full) = strengths(units());
        let last = match units().any(|unit| unit.points(self.rules).is_some()) {
            true => {
                let spent: Points = units().filter_map(|unit| unit.points(self.rules)).sum();
                match self.army.limit {
                    Some(limit) if spent > limit => (format!("{spent} of {limit}"), "Points: over the limit"),
                    Some(limit) => (format!("{spent} of {limit}"), "Points"),
                    None => (spent.to_string(), "Points"),
                }
            }
            false => (
                units().filter(|unit| !unit.is_general() && !unit.strength.is_none()).count().to_string(),
                "Units standing",
            ),
        };
        let mut strip = Drawing::new(self.width, 48.0);
        strip.rect(strip.bounds(), Paint::line(1.4, INK.ink));
        let figures = [
            (full.to_string(), "Full strength"),
            ((full - left).to_string(), "Lost so far"),
            (left.to_string(), "Present"),
            last,
        ];
        for (index, (figure, label)) in figures.into_iter().enumerate() {
            let cell = Rect::new(index as f32 * self.width / 4.0, 0.0, self.width / 4.0, strip.height);
            strip.fitted_text(cell.at(0.5, 0.5), &figure, bold().sized(19.0).centred(), cell.width - 8.0);
            strip.text(cell.at(0.5, 0.82), label, small().centred());
            strip.line([cell.at(0.0, 0.18), cell.at(0.0, 0.82)], 0.5, if index > 0 { INK.rule } else { INK.ink });
        }
        strip
    }
}

/// Present and full strength.
fn strengths<'a>(units: impl Iterator<Item = &'a Unit>) -> (Strength, Strength) {
    units.fold((Strength::NONE, Strength::NONE), |(left, full), unit| (left + unit.strength, full + unit.full))
}
