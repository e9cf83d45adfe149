//! What each row of an army's table is: units, the heading of a formation, a total or a remark.

use std::collections::BTreeMap;

use super::Corrections;
use super::columns::{Column, Heading};
use super::rows::Row;
use crate::engine::army::{ArmyFormation, Unit, UnitEntry, whole_number};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::RuleSet;
use crate::engine::text::{folded, slug};

const TOTALS: [&str; 8] = ["total", "totals", "subtotal", "sum", "totaux", "totale", "summe", "gesamt"];
const FORMATIONS: &str = "brigade bde division div corps wing flank centre center reserve vanguard rearguard column command troops army battle";

#[derive(Clone, Debug)]
pub enum LineMeaning {
    /// The first of so many alike.
    Units(Box<Unit>, usize),
    Title,
    Header,
    Heading,
    Total,
    Remark,
    LeftOut,
    Faulty(Fault),
}

/// A type, a quality or a trait as it is written, and the id that it was taken for.
#[derive(Clone, Debug)]
pub struct Term {
    pub written: String,
    pub is_type: bool,
    pub meant: Option<String>,
}

/// Goes down the rows under the header.
pub(super) struct Lines<'a> {
    headings: &'a [Heading],
    header: Option<&'a Row>,
    corrections: &'a Corrections,
    rules: &'a RuleSet,
    pub formations: Vec<ArmyFormation>,
    pub terms: BTreeMap<(bool, String), Term>,
    pub warnings: Vec<String>,
    /// The name in force in each column of formations, and then that of the last heading row.
    levels: Vec<String>,
    places: BTreeMap<String, usize>,
    /// For ditto marks.
    above: Row,
    enlisted: usize,
    /// The running total of strength at each point from which a total might be counted, and now: with each row once, and
    /// with every unit of its count.
    marks: Vec<[u32; 2]>,
    sum: [u32; 2],
}

pub(super) fn is_blank(cell: &str) -> bool {
    matches!(slug(cell).as_str(), "" | "n-a" | "none")
}

fn is_total(cell: &str) -> bool {
    slug(&folded(cell)).split('-').any(|word| TOTALS.contains(&word))
}

impl<'a> Lines<'a> {
    pub fn new(
        headings: &'a [Heading],
        header: Option<&'a Row>,
        corrections: &'a Corrections,
        rules: &'a RuleSet,
    ) -> Self {
        let (formations, terms, warnings, places, above, enlisted, sum) = Default::default();
        let levels = vec![String::new(); headings.len() + 1];
        Self {
            headings,
            header,
            corrections,
            rules,
            formations,
            terms,
            warnings,
            levels,
            places,
            above,
            enlisted,
            marks: vec![[0; 2]],
            sum,
        }
    }

    fn under(&self, column: Column) -> impl Iterator<Item = usize> + use<'a> {
        self.headings.iter().enumerate().filter(move |(_, heading)| heading.column == column).map(|(index, _)| index)
    }

    fn cell<'r>(&self, row: &'r Row, column: Column) -> Option<&'r str> {
        self.under(column)
            .map(|index| row.cell(index))
            .find(|cell| if column == Column::Name { !cell.is_empty() } else { !is_blank(cell) })
    }

    /// `is_set_apart` if a gap stands before it, and `is_trailing` if no full row follows.
    pub fn read(&mut self, row: &Row, is_set_apart: bool, is_trailing: bool) -> LineMeaning {
        let first = row.filled().next().unwrap_or_default();
        let is_lone = row.filled().count() == 1
            && self.cell(row, Column::Type).is_none_or(|kind| {
                self.rules.find_type(kind).is_none() && self.headings.len() > 1 && row.cell(0) == kind
            });
        let is_named = self.cell(row, Column::Formation).is_some();
        let is_like_heading =
            first.ends_with(':') || slug(first).split('-').any(|word| FORMATIONS.split(' ').any(|known| known == word));
        let is_unit_name = self.cell(row, Column::Name).or(self.cell(row, Column::Type)).is_some();
        let same = |header: &Row| row.filled().map(slug).eq(header.filled().map(slug));
        match self.corrections.rows.get(&row.number) {
            Some(super::RowUse::LeftOut) => LineMeaning::LeftOut,
            Some(super::RowUse::Heading) => self.heading(row),
            None if row.is_runaway => LineMeaning::Faulty(Fault::new(
                "A quotation mark opens here and runs on over the next rows. Close it or remove it.",
            )),
            None if self.header.is_some_and(same) => LineMeaning::Header,
            None if row.filled().all(|cell| slug(cell).is_empty())
                || first.starts_with("# ") && row.filled().count() == 1 =>
            {
                LineMeaning::Remark
            }
            None if self.is_total_row(row) => self.total(row),
            None if is_lone && is_named && !is_trailing => self.heading(row),
            None if is_lone && is_trailing && (is_set_apart || !is_unit_name) => {
                self.warnings.push(format!("Row {} has only \"{first}\", and was read as a remark.", row.number));
                LineMeaning::Remark
            }
            None if is_lone
                && !is_trailing
                && !(self.rules.takes_any_type && is_unit_name)
                && (is_like_heading || is_set_apart || !is_unit_name && !row.cell(0).is_empty()) =>
            {
                self.warnings
                    .push(format!("Row {} has only \"{first}\", and was read as a formation’s heading.", row.number));
                self.heading(row)
            }
            None => self.units(row).unwrap_or_else(LineMeaning::Faulty),
        }
    }

    fn is_total_row(&self, row: &Row) -> bool {
        let is_figure =
            |cell: &str| cell.starts_with('=') || cell.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
        match self.cell(row, Column::Type) {
            Some(kind) if !is_total(kind) && !kind.starts_with(|c: char| c.is_ascii_digit() || c == '=') => false,
            None if self.cell(row, Column::Name).is_none() && row.filled().all(is_figure) => true,
            _ => row.filled().take(3).any(is_total),
        }
    }

    /// A total that is not the sum of anything above it tells of a row that is missing or misread.
    fn total(&mut self, row: &Row) -> LineMeaning {
        let written = self.cell(row, Column::Strength).and_then(|cell| whole_number(cell).ok());
        let is_sum = |total: u32| self.marks.iter().any(|mark| (0..2).any(|way| self.sum[way] - mark[way] == total));
        if let Some(total) = written.filter(|&total| !is_sum(total)) {
            self.warnings.push(format!(
                "Row {} gives a total strength of {total}, which is not the sum of the rows above it.",
                row.number
            ));
        }
        self.marks.push(self.sum);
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
        self.marks.push(self.sum);
        LineMeaning::Heading
    }

    /// A formation is often named only on its first row, and a new division starts its brigades afresh. A dash means none.
    fn follow_formations(&mut self, row: &Row) {
        for index in self.under(Column::Formation).filter(|&index| !row.cell(index).is_empty()) {
            let name = if matches!(row.cell(index), "-" | "–" | "—") { "" } else { row.cell(index) };
            if self.levels[index] != name {
                self.levels[index..self.headings.len()].fill(String::new());
                name.clone_into(&mut self.levels[index]);
                self.marks.push(self.sum);
            }
        }
    }

    /// The id that a word stands for, after the player's corrections. Each is noted, for the preview.
    fn term(&mut self, written: &str, is_type: bool) -> String {
        let rules = self.rules;
        let corrected = self.corrections.words.iter().rev().find(|(word, _)| slug(word) == slug(written));
        let word = corrected.map_or(written, |(_, meant)| meant);
        self.terms.entry((!is_type, slug(written))).or_insert_with(|| {
            let meant = match is_type {
                true => rules.find_type(word).map(|kind| &rules.unit_type(kind).id),
                false => rules.find_quality(word).or(rules.find_trait(word)).map(|grade| &grade.id),
            };
            Term { written: written.to_owned(), is_type, meant: meant.cloned() }
        });
        word.to_owned()
    }

    fn is_grade(&self, words: &str) -> bool {
        self.rules.find_quality(words).or(self.rules.find_trait(words)).is_some()
    }

    /// A cell may hold several, and one may be of several words.
    fn grades(&mut self, cell: &str) -> Vec<String> {
        let mut grades = Vec::new();
        for part in cell.split([',', ';', '/', '+', '&']).flat_map(|part| part.split(" and ")).map(str::trim) {
            match part.split(' ').all(|word| self.is_grade(word)) && !self.is_grade(part) {
                true => grades.extend(part.split(' ').map(|word| self.term(word, false))),
                false if is_blank(part) => {}
                false => grades.push(self.term(part, false)),
            }
        }
        grades
    }

    /// "Elite infantry" is a grade and a type.
    fn kind(&mut self, cell: &str, entry: &mut UnitEntry) {
        let words = cell.split([' ', '(', ')', ',']).filter(|word| !word.is_empty());
        let (grades, rest): (Vec<&str>, Vec<&str>) = words.partition(|word| self.is_grade(word));
        if self.rules.takes_any_type
            || self.rules.find_type(cell).is_some()
            || self.rules.find_type(&rest.join(" ")).is_none()
        {
            entry.kind = self.term(cell, true);
        } else {
            entry.kind = self.term(&rest.join(" "), true);
            grades.into_iter().for_each(|word| entry.traits.push(self.term(word, false)));
        }
    }

    fn entry(&mut self, row: &Row) -> Result<UnitEntry> {
        let mut entry = UnitEntry { name: self.cell(row, Column::Name).map(str::to_owned), ..UnitEntry::default() };
        match self.cell(row, Column::Type) {
            Some(kind) => self.kind(kind, &mut entry),
            None if self.rules.takes_any_type => {}
            None => {
                let name = entry.name.as_deref().or(row.filled().next()).unwrap_or_default();
                refuse!("\"{name}\" has no type. Give it one, or remove the row.")
            }
        }
        for (heading, cell) in self.headings.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
            match heading.column {
                Column::Note => entry.notes.0.push((heading.text.clone(), cell.clone())),
                Column::Figure(key @ ("save" | "shoot")) if is_blank(cell) => {
                    entry.figures.0.push((key.to_owned(), "0".to_owned()))
                }
                _ if is_blank(cell) && !cell.contains('?') => {}
                Column::Quality | Column::Traits if slug(cell).is_empty() => entry.traits.push(self.term(cell, false)),
                Column::Quality | Column::Traits => entry.traits.extend(self.grades(cell)),
                Column::Figure(key) => entry.figures.0.push((key.to_owned(), cell.clone())),
                Column::Strength => entry.strength = Some(whole_number(cell)?),
                Column::Count => entry.count = Some(whole_number(cell)? as usize),
                _ => {}
            }
        }
        Ok(entry)
    }

    fn units(&mut self, written: &Row) -> Result<LineMeaning> {
        if written.cells.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            refuse!("This row has more cells than the header. Put quotes round a name that has a comma in it.");
        }
        let mut row = written.clone();
        for (index, cell) in row.cells.iter_mut().enumerate() {
            let is_text =
                self.headings.get(index).is_some_and(|heading| matches!(heading.column, Column::Name | Column::Note));
            if !is_text
                && ["\"", "”", "〃", "ditto", "do.", "idem"].contains(&cell.to_lowercase().as_str())
                && !self.above.cell(index).is_empty()
            {
                self.above.cell(index).clone_into(cell);
            }
        }
        self.follow_formations(&row);
        let entry = self.entry(&row);
        self.above = row;
        let units = entry?.enlist(self.rules, self.enlisted)?;
        let meaning = LineMeaning::Units(Box::new(units[0].clone()), units.len());
        self.enlisted += units.len();
        self.sum = [self.sum[0] + units[0].full.0, self.sum[1] + units[0].full.0 * units.len() as u32];
        let (heading, columns) = self.levels.split_last().map_or((None, &[][..]), |(last, rest)| (Some(last), rest));
        let name =
            heading.into_iter().chain(columns).filter(|name| !name.is_empty()).cloned().collect::<Vec<_>>().join(", ");
        let place = *self.places.entry(name.clone()).or_insert(self.formations.len());
        self.formations.extend((place == self.formations.len()).then(|| ArmyFormation { name, units: Vec::new() }));
        self.formations[place].units.extend(units);
        Ok(meaning)
    }
}
