//! The roster: each unit with a box for every strength point, crossed off as it is lost.

mod army;
mod columns;
mod gathering;

pub use army::Roster;
pub use gathering::{army_roster, battle_rosters, campaign_rosters, fleet_rosters};

use self::army::RosterGroup;
use self::columns::{Columns, NAME, ROW};
use super::sheet::{FOOTER, INK, MARGIN, MASTHEAD, Masthead, body, bold, number_pages, paragraph, small};
use super::{Document, Paper};
use crate::engine::army::Unit;
use crate::engine::board::{Point, Rect, point};
use crate::engine::rules::{Points, RuleSet, Strength};
use crate::present::draw::{Drawing, Paint, Typeface, symbols};

const COLUMN_HEADS: f32 = 13.0;
const GAP: f32 = 9.0;

pub fn rosters(title: &str, armies: &[Roster], rules: &RuleSet, footer: &str, paper: Paper) -> Document {
    let mut document = Document::new(title, Vec::new());
    add_rosters(&mut document, armies, rules, paper);
    number_pages(&mut document.pages, footer);
    document
}

pub(super) fn add_rosters(document: &mut Document, armies: &[Roster], rules: &RuleSet, paper: Paper) {
    for army in armies {
        let mut sheet = RosterSheet::new(army, rules, paper.size());
        army.groups.iter().for_each(|group| sheet.group(group));
        sheet.totals();
        sheet.done.push(sheet.page);
        document.add_section(&army.title, sheet.done);
    }
}

struct RosterSheet<'a> {
    army: &'a Roster,
    rules: &'a RuleSet,
    columns: Columns,
    done: Vec<Drawing>,
    page: Drawing,
    /// Where the next thing goes.
    top: f32,
    width: f32,
}

impl<'a> RosterSheet<'a> {
    fn new(army: &'a Roster, rules: &'a RuleSet, size: Point) -> Self {
        let mut sheet = Self {
            army,
            rules,
            columns: Columns::new(army, rules, size.x - 2.0 * MARGIN),
            done: Vec::new(),
            page: Drawing::new(size.x, size.y),
            top: 0.0,
            width: size.x - 2.0 * MARGIN,
        };
        sheet.turn_page(true);
        sheet.done.clear();
        sheet
    }

    fn turn_page(&mut self, with_heads: bool) {
        let masthead =
            Masthead { above: &self.army.context, title: &self.army.title, beside: "Roster and strength return" };
        let fresh = masthead.page_under(self.army.banner.flag, point(self.page.width, self.page.height));
        self.done.push(std::mem::replace(&mut self.page, fresh));
        self.top = MARGIN + MASTHEAD;
        if with_heads {
            self.page.place(&self.columns.heads(self.rules), point(MARGIN, self.top + 5.0), 1.0);
            self.top += COLUMN_HEADS;
        }
    }

    fn room(&self) -> f32 {
        self.page.height - MARGIN - FOOTER - self.top
    }

    fn add(&mut self, strip: &Drawing) {
        self.page.place(strip, point(MARGIN, self.top), 1.0);
        self.top += strip.height;
    }

    /// A formation stays on one page where it fits; where it does not, its heading is repeated.
    fn group(&mut self, group: &RosterGroup) {
        // A general with no strength of his own needs no boxes, and is named in the heading.
        let leader = group.units.iter().position(|unit| {
            unit.is_general() && unit.full.is_none() && unit.cost.is_none() && unit.particulars(self.rules).is_empty()
        });
        let listed = group.units.iter().enumerate().filter(|(index, _)| Some(*index) != leader);
        let mut rows: Vec<Drawing> = listed.flat_map(|(_, unit)| self.columns.rows(unit, self.rules)).collect();
        rows.push(self.total_row(group));
        let general = leader.map(|index| group.units[index].name.as_str());
        let heading = self.heading(&group.name, general, &group.whereabouts);
        let height = heading.height + rows.iter().map(|row| row.height).sum::<f32>();
        let whole_page = self.page.height - 2.0 * MARGIN - MASTHEAD - COLUMN_HEADS - FOOTER;
        if height > self.room() && (height <= whole_page || self.room() < 6.0 * ROW) {
            self.turn_page(true);
        }
        let mut box_top = self.top;
        self.add(&heading);
        for row in &rows {
            if row.height > self.room() {
                self.close_box(box_top);
                self.turn_page(true);
                box_top = self.top;
                self.add(&self.heading(&group.name, general, "continued"));
            }
            self.add(row);
        }
        self.close_box(box_top);
    }

    fn close_box(&mut self, top: f32) {
        self.page.rect(Rect::new(MARGIN, top, self.width, self.top - top), Paint::line(0.8, INK.ink));
        self.top += GAP;
    }

    fn heading(&self, name: &str, general: Option<&str>, whereabouts: &str) -> Drawing {
        let second = self.width * 0.335;
        let last = self.width - 140.0;
        let serif = Typeface::Serif.style(15.0, INK.ink);
        let italic = Typeface::Italic.style(12.5, INK.ink).flush_right();
        let mut words = Drawing::default();
        let name_room = if general.is_some() { second - 16.0 } else { last - 16.0 };
        let lines = [
            paragraph(&mut words, point(9.0, 17.0), &serif.shortened(name, 4.0 * name_room), serif, name_room, 16.0),
            paragraph(
                &mut words,
                point(second + 17.0, 16.0),
                &bold().shortened(general.unwrap_or_default(), 600.0),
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

    fn totals(&mut self) {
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
        if strip.height > self.room() {
            self.turn_page(false);
        }
        self.add(&strip);
        self.special_rules();
        self.notes();
    }

    /// The text of each once: the army's own, and those of the rules' qualities and traits that its units have.
    fn special_rules(&mut self) {
        const LEADING: f32 = 13.0;
        let is_had = |id: &String| self.army.units().any(|(_, unit)| unit.quality == *id || unit.traits.contains(id));
        let grades = self.rules.qualities.iter().chain(&self.rules.traits).filter(|grade| is_had(&grade.id));
        let own = self.army.special_rules.iter().map(|rule| (&rule.name, &rule.text));
        let mut all: Vec<_> = own.chain(grades.map(|grade| (&grade.name, &grade.text))).collect();
        all.retain(|(_, text)| !text.is_empty());
        let mut strips = Vec::new();
        let indent = self.width * 0.22;
        for (name, text) in all {
            let names = bold().sized(10.0).wrap(name, indent - 8.0);
            let lines = body().sized(10.0).wrap(text, self.width - indent);
            for index in 0..names.len().max(lines.len()) {
                let mut strip = Drawing::new(self.width, if index == 0 { LEADING + 4.0 } else { LEADING });
                let baseline = strip.height - 3.0;
                names
                    .get(index)
                    .into_iter()
                    .for_each(|line| strip.text(point(0.0, baseline), line, bold().sized(10.0)));
                lines
                    .get(index)
                    .into_iter()
                    .for_each(|line| strip.text(point(indent, baseline), line, body().sized(10.0)));
                strips.push(strip);
            }
        }
        if strips.is_empty() {
            return;
        }
        let mut heading = Drawing::new(self.width, 32.0);
        heading.text(point(0.0, 26.0), "Special rules", Typeface::Serif.style(15.0, INK.ink));
        heading.rule(0.0, self.width, 31.0, 0.5, INK.rule);
        if self.room() < heading.height + 3.0 * LEADING {
            self.turn_page(false);
        }
        self.add(&heading);
        for strip in strips {
            if strip.height > self.room() {
                self.turn_page(false);
            }
            self.add(&strip);
        }
    }

    /// Ruled lines down what is left of the last page.
    fn notes(&mut self) {
        let lines = (self.room() / 22.0) as usize;
        if lines >= 2 {
            self.page.text(point(MARGIN, self.top + 27.0), "Notes", Typeface::Serif.style(15.0, INK.ink));
        }
        for line in (0..lines.saturating_sub(1)).filter(|_| lines >= 2) {
            let left = MARGIN + if line == 0 { 48.0 } else { 0.0 };
            self.page.rule(left, MARGIN + self.width, self.top + 27.0 + line as f32 * 22.0, 0.4, INK.rule);
        }
    }
}

/// Present and full strength.
fn strengths<'a>(units: impl Iterator<Item = &'a Unit>) -> (Strength, Strength) {
    units.fold((Strength::NONE, Strength::NONE), |(left, full), unit| (left + unit.strength, full + unit.full))
}
