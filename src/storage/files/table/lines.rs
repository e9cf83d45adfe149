//! What each row of an army's table is: units, the heading of a formation, a total or a remark.

use std::collections::BTreeMap;

use super::columns::{Column, Heading};
use super::entries::Entries;
use super::rows::{ListOrigin, Row, RowKind};
use super::{Corrections, RowUse};
use crate::engine::army::{
    ArmyFormation, EVERYDAY, Lexicon, POINTS, SpecialRule, Unit, points, special_rule, whole_number,
};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::RuleSet;
use crate::engine::text::{capitalised, folded, slug};

const TOTALS: [&str; 8] = ["total", "totals", "subtotal", "sum", "totaux", "totale", "summe", "gesamt"];
/// The row after which each row is a special rule and its text.
pub(super) const GLOSSARY: &str = "Special rules";

#[derive(Clone, Debug)]
pub enum LineMeaning {
    /// The first of so many alike.
    Units(Box<Unit>, usize),
    Title,
    Header,
    Heading,
    Total,
    Remark,
    /// Equipment or the like, which has been added to the unit above.
    Detail,
    SpecialRule,
    LeftOut,
    Hidden,
    Faulty(Fault),
}

/// Strength and then points: each with every row once, and with every unit of its count.
type Sums = [[f64; 2]; 2];

/// Goes down the rows under the header.
pub(super) struct Lines<'a> {
    headings: &'a [Heading],
    header: Option<&'a Row>,
    corrections: &'a Corrections,
    rules: &'a RuleSet,
    pub entries: Entries<'a>,
    pub formations: Vec<ArmyFormation>,
    pub special_rules: Vec<SpecialRule>,
    pub warnings: Vec<String>,
    /// The name in force in each column of formations, and then that of the last heading row.
    levels: Vec<String>,
    places: BTreeMap<String, usize>,
    /// For ditto marks.
    above: Row,
    /// The formation of the last row of units, and how many they were.
    last_units: Option<(usize, usize)>,
    is_in_glossary: bool,
    enlisted: usize,
    /// The running totals at each point from which a total might be counted, and now.
    marks: Vec<Sums>,
    sums: Sums,
}

pub(super) fn is_total(cell: &str) -> bool {
    slug(&folded(cell)).split('-').any(|word| TOTALS.contains(&word))
}

impl<'a> Lines<'a> {
    pub fn new(
        headings: &'a [Heading],
        header: Option<&'a Row>,
        corrections: &'a Corrections,
        lexicon: &'a Lexicon<'a>,
    ) -> Self {
        Self {
            headings,
            header,
            corrections,
            rules: lexicon.rules,
            entries: Entries::new(headings, corrections, lexicon),
            formations: Vec::new(),
            special_rules: Vec::new(),
            warnings: Vec::new(),
            levels: vec![String::new(); headings.len() + 1],
            places: BTreeMap::new(),
            above: Row::default(),
            last_units: None,
            is_in_glossary: false,
            enlisted: 0,
            marks: vec![Sums::default()],
            sums: Sums::default(),
        }
    }

    fn cell<'r>(&self, row: &'r Row, column: Column) -> Option<&'r str> {
        self.entries.cell(row, column)
    }

    fn doubt(&mut self, row: &Row, doubt: &str) {
        self.warnings.push(format!("{}: {doubt}.", capitalised(&row.place())));
    }

    /// `is_set_apart` if a gap stands before it, and `is_trailing` if no full row follows.
    pub fn read(&mut self, row: &Row, is_set_apart: bool, is_trailing: bool) -> LineMeaning {
        match (self.corrections.rows.get(&row.number), &row.origin) {
            (Some(RowUse::LeftOut), _) => LineMeaning::LeftOut,
            (Some(RowUse::Heading), _) => self.heading(row),
            (Some(RowUse::Units), _) => self.units(row).unwrap_or_else(LineMeaning::Faulty),
            (None, Some(origin)) => self.listed(row, origin),
            (None, None) if row.is_hidden => {
                self.doubt(row, "it is hidden in its sheet, and was left out");
                LineMeaning::Hidden
            }
            (None, None) => self.tabled(row, is_set_apart, is_trailing),
        }
    }

    /// A list's own reader has already said what each of its rows is.
    fn listed(&mut self, row: &Row, origin: &ListOrigin) -> LineMeaning {
        origin.doubts.iter().for_each(|doubt| self.doubt(row, doubt));
        match origin.kind {
            RowKind::Title => LineMeaning::Title,
            RowKind::Heading => self.heading(row),
            RowKind::Total => self.total(row),
            RowKind::Detail => LineMeaning::Detail,
            RowKind::SpecialRule => {
                self.special_rules.extend(special_rule(row.cell(0)));
                LineMeaning::SpecialRule
            }
            RowKind::Remark => LineMeaning::Remark,
            RowKind::Units => {
                let is_corrected = || {
                    self.corrections
                        .words
                        .iter()
                        .any(|(word, _)| row.filled().take(2).any(|cell| slug(cell) == slug(word)))
                };
                match origin.fault.as_ref().filter(|_| !is_corrected()) {
                    Some(fault) => {
                        // Its words are offered to the player to explain.
                        _ = self.entries.read(row, &mut Vec::new());
                        LineMeaning::Faulty(fault.clone())
                    }
                    None => self.units(row).unwrap_or_else(LineMeaning::Faulty),
                }
            }
        }
    }

    fn tabled(&mut self, row: &Row, is_set_apart: bool, is_trailing: bool) -> LineMeaning {
        let first = row.filled().next().unwrap_or_default();
        let is_lone = row.filled().count() == 1
            && self.cell(row, Column::Type).is_none_or(|kind| {
                self.rules.find_type(kind).is_none() && self.headings.len() > 1 && row.cell(0) == kind
            });
        let is_named = self.cell(row, Column::Formation).is_some();
        let is_like_heading = || {
            let is_formation =
                |word: &str| EVERYDAY.sense_of(word).formation.is_some() || ["troops", "battle"].contains(&word);
            first.ends_with(':') || slug(first).split('-').any(is_formation)
        };
        let is_unit_name = self.cell(row, Column::Name).or(self.cell(row, Column::Type)).is_some();
        let same = |header: &Row| row.filled().map(slug).eq(header.filled().map(slug));
        let is_glossary = row.lone_cell().is_some_and(|cell| slug(cell) == slug(GLOSSARY));
        let rule = match row.filled().take(3).collect::<Vec<_>>()[..] {
            [words] if self.is_in_glossary => special_rule(words),
            [name, text] if self.is_in_glossary => Some(SpecialRule { name: name.to_owned(), text: text.to_owned() }),
            _ => None,
        };
        match () {
            _ if row.is_runaway => LineMeaning::Faulty(Fault::new(
                "A quotation mark opens here and runs on over the next rows. Close it or remove it.",
            )),
            _ if self.header.is_some_and(same) => LineMeaning::Header,
            _ if is_glossary || rule.is_some() => {
                self.is_in_glossary = true;
                self.special_rules.extend(rule);
                LineMeaning::SpecialRule
            }
            _ if row.filled().all(|cell| slug(cell).is_empty())
                || first.starts_with("# ") && row.filled().count() == 1 =>
            {
                LineMeaning::Remark
            }
            _ if self.is_total_row(row) => self.total(row),
            _ if is_lone && !is_set_apart && self.add_equipment(first) => LineMeaning::Detail,
            _ if is_lone && is_named && !is_trailing => self.heading(row),
            _ if is_lone && is_trailing && (is_set_apart || !is_unit_name) => {
                self.warnings.push(format!("Row {} has only \"{first}\", and was read as a remark.", row.number));
                LineMeaning::Remark
            }
            _ if is_lone
                && !is_trailing
                && !(self.rules.takes_any_type && is_unit_name)
                && (is_like_heading() || is_set_apart || !is_unit_name && !row.cell(0).is_empty()) =>
            {
                self.warnings
                    .push(format!("Row {} has only \"{first}\", and was read as a formation’s heading.", row.number));
                self.heading(row)
            }
            _ => self.units(row).unwrap_or_else(LineMeaning::Faulty),
        }
    }

    /// If the words are a list of equipment under a full row, they go to that row's units.
    fn add_equipment(&mut self, text: &str) -> bool {
        let pieces: Vec<&str> = text.split([';', ',']).map(str::trim).filter(|piece| !piece.is_empty()).collect();
        let gear = pieces.iter().filter(|piece| EVERYDAY.is_equipment(piece)).count();
        let is_list =
            2 * gear >= pieces.len() && (pieces.len() > 1 || EVERYDAY.sense_of(text).signs == 0) || pieces.len() > 2;
        let Some((formation, count)) = self.last_units.filter(|_| is_list && self.above.filled().count() > 1) else {
            return false;
        };
        for unit in self.formations[formation].units.iter_mut().rev().take(count) {
            match unit.notes.iter_mut().find(|(heading, _)| heading == "Equipment") {
                Some((_, earlier)) => earlier.extend(["; ", text]),
                None => unit.notes.push(("Equipment".to_owned(), text.to_owned())),
            }
        }
        true
    }

    fn is_total_row(&self, row: &Row) -> bool {
        let is_figure =
            |cell: &str| cell.starts_with('=') || cell.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
        match self.cell(row, Column::Type) {
            Some(kind) if !kind.starts_with(|c: char| c.is_ascii_digit() || c == '=') && !is_total(kind) => false,
            None if self.cell(row, Column::Name).is_none() && row.filled().all(is_figure) => true,
            _ => row.filled().take(3).any(is_total),
        }
    }

    /// A total that is not the sum of anything above it tells of a row that is missing or misread.
    fn total(&mut self, row: &Row) -> LineMeaning {
        let strength = self.cell(row, Column::Strength).and_then(|cell| whole_number(cell).ok()).map(f64::from);
        let cost = self.cell(row, Column::Figure(POINTS)).and_then(|cell| points(cell).ok()).map(f64::from);
        // A list may give its cost, and no unit's.
        let cost = cost.filter(|_| self.sums[1][0] > 0.0);
        for (index, (total, what)) in [(strength, "strength"), (cost, "cost")].into_iter().enumerate() {
            let is_sum = |total: f64| {
                self.marks
                    .iter()
                    .any(|mark| (0..2).any(|way| (self.sums[index][way] - mark[index][way] - total).abs() < 0.05))
            };
            if let Some(total) = total.filter(|&total| !is_sum(total)) {
                let place = capitalised(&row.place());
                self.warnings.push(format!(
                    "{place} gives a total {what} of {total}, which is not the sum of the rows above it."
                ));
            }
        }
        self.marks.push(self.sums);
        self.last_units = None;
        LineMeaning::Total
    }

    fn heading(&mut self, row: &Row) -> LineMeaning {
        if self.cell(row, Column::Formation).is_some() {
            self.follow_formations(row);
        } else {
            self.levels.fill(String::new());
            self.levels[self.headings.len()] =
                row.filled().next().unwrap_or_default().trim_end_matches(':').trim().to_owned();
        }
        self.marks.push(self.sums);
        self.last_units = None;
        LineMeaning::Heading
    }

    /// A formation is often named only on its first row, and a new division starts its brigades afresh. A dash means none.
    fn follow_formations(&mut self, row: &Row) {
        let columns = self.headings.iter().enumerate().filter(|(_, heading)| heading.column == Column::Formation);
        for index in columns.map(|(index, _)| index).filter(|&index| !row.cell(index).is_empty()) {
            let name = if matches!(row.cell(index), "-" | "–" | "—") { "" } else { row.cell(index) };
            if self.levels[index] != name {
                self.levels[index..self.headings.len()].fill(String::new());
                name.clone_into(&mut self.levels[index]);
                self.marks.push(self.sums);
            }
        }
    }

    fn without_dittos(&self, written: &Row) -> Row {
        let mut row = written.clone();
        for ((cell, heading), above) in row.cells.iter_mut().zip(self.headings).zip(&self.above.cells) {
            let is_ditto = ["\"", "”", "〃", "ditto", "do.", "idem"].iter().any(|mark| cell.eq_ignore_ascii_case(mark));
            if is_ditto && !matches!(heading.column, Column::Name | Column::Note) && !above.is_empty() {
                cell.clone_from(above);
            }
        }
        row
    }

    fn units(&mut self, written: &Row) -> Result<LineMeaning> {
        self.last_units = None;
        if written.cells.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            refuse!("This row has more cells than the header. Put quotes round a name that has a comma in it.");
        }
        let row = self.without_dittos(written);
        self.follow_formations(&row);
        let mut doubts = Vec::new();
        let entry = self.entries.read(&row, &mut doubts);
        doubts.iter().for_each(|doubt| self.doubt(&row, doubt));
        self.above = row;
        // A list's namesakes are numbered through the whole army, once it is all read.
        let units = match written.origin {
            Some(_) => entry?.enlist_unnumbered(self.rules, self.enlisted)?,
            None => entry?.enlist(self.rules, self.enlisted)?,
        };
        let meaning = LineMeaning::Units(Box::new(units[0].clone()), units.len());
        self.enlisted += units.len();
        for (index, unit) in units.iter().enumerate() {
            let amounts = [f64::from(unit.full.0), unit.cost.map_or(0.0, f64::from)];
            for ([once, every], amount) in self.sums.iter_mut().zip(amounts) {
                *once += if index == 0 { amount } else { 0.0 };
                *every += amount;
            }
        }
        let (heading, columns) = self.levels.split_last().map_or((None, &[][..]), |(last, rest)| (Some(last), rest));
        let name =
            heading.into_iter().chain(columns).filter(|name| !name.is_empty()).cloned().collect::<Vec<_>>().join(", ");
        let place = *self.places.entry(name.clone()).or_insert(self.formations.len());
        self.formations.extend((place == self.formations.len()).then(|| ArmyFormation { name, units: Vec::new() }));
        self.last_units = Some((place, units.len()));
        self.formations[place].units.extend(units);
        Ok(meaning)
    }
}
