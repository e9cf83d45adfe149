//! The cells of one row as a unit's entry, with a record of what each word was taken for.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Column, Corrections, Heading, Row};
use crate::engine::army::{Figures, Lexicon, POINTS, Troops, UnitEntry, explicit_count, points, whole_number};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::text::{capitalised, joined, slug};

/// A type, a quality or a trait as it is written, and the id that it was taken for.
#[derive(Clone, Debug)]
pub struct Term {
    pub written: String,
    pub is_type: bool,
    pub meant: Option<String>,
    /// It is an everyday word, and not one of the rules' own.
    pub is_nearest: bool,
}

pub(super) struct Entries<'a> {
    headings: &'a [Heading],
    corrections: &'a Corrections,
    lexicon: &'a Lexicon<'a>,
    terms: BTreeMap<(bool, String), Term>,
    /// What each type's words come to, since the same ones come again and again.
    known: FxHashMap<String, Result<Troops>>,
    /// The table was exported from here, so it means just what it says.
    is_ours: bool,
    /// The names of the units whose range is their weapon's.
    armed: Vec<String>,
}

pub(super) fn is_blank(cell: &str) -> bool {
    cell.is_empty() || matches!(slug(cell).as_str(), "" | "n-a" | "none")
}

/// Shooting is often given for each range, as `3-2-1` or `3/0`. The middle figure stands for them, or of two the first.
fn middle_figure(cell: &str) -> Option<&str> {
    let figures: Vec<&str> = cell.split(['-', '/', '–']).map(str::trim).collect();
    let is_series = figures.len() > 1 && figures.iter().all(|figure| figure.parse::<u8>().is_ok());
    is_series.then(|| figures[(figures.len() - 1) / 2])
}

impl<'a> Entries<'a> {
    pub fn new(headings: &'a [Heading], corrections: &'a Corrections, lexicon: &'a Lexicon<'a>) -> Self {
        let is_ours = headings.iter().any(|heading| matches!(heading.column, Column::OfArmy(_)));
        Self {
            headings,
            corrections,
            lexicon,
            terms: BTreeMap::new(),
            known: FxHashMap::default(),
            is_ours,
            armed: Vec::new(),
        }
    }

    /// The words that were met, and whatever else there is to tell.
    pub fn finish(mut self) -> (Vec<Term>, Vec<String>) {
        self.armed.dedup();
        self.armed.truncate(20);
        let ranges =
            (!self.armed.is_empty()).then(|| format!("Given their weapons’ range: {}.", joined(&self.armed, "and")));
        (self.terms.into_values().collect(), Vec::from_iter(ranges))
    }

    pub fn cell<'r>(&self, row: &'r Row, column: Column) -> Option<&'r str> {
        let under = self.headings.iter().zip(&row.cells).filter(|(heading, _)| heading.column == column);
        under
            .map(|(_, cell)| cell.as_str())
            .find(|cell| if column == Column::Name { !cell.is_empty() } else { !is_blank(cell) })
    }

    fn corrected(&self, written: &str) -> Option<&'a str> {
        let (_, meant) = self.corrections.words.iter().rev().find(|(word, _)| slug(word) == slug(written))?;
        Some(meant)
    }

    /// A cell may hold several, and one may be of several words.
    fn grades(&mut self, cell: &str) -> Vec<String> {
        let mut grades = Vec::new();
        let parts = cell.split([',', ';', '/', '+', '&']).flat_map(|part| part.split(" and ")).map(str::trim);
        for written in parts.filter(|part| !is_blank(part) || part.contains('?')) {
            let word = self.corrected(written).unwrap_or(written);
            let meant = self.lexicon.grades_only(word);
            let first = meant.as_ref().and_then(|ids| ids.first().cloned());
            let term = || Term { written: written.to_owned(), is_type: false, meant: first, is_nearest: false };
            self.terms.entry((true, slug(written))).or_insert_with(term);
            grades.extend(meant.unwrap_or_else(|| vec![word.to_owned()]));
        }
        grades
    }

    /// What a type's words come to, after the player's corrections.
    fn troops(&mut self, written: &str, is_listed: bool) -> Result<Troops> {
        if let Some(known) = self.known.get(written) {
            return known.clone();
        }
        let rules = self.lexicon.rules;
        let word = self.corrected(written).unwrap_or(written);
        let troops = self.lexicon.troops(word);
        let meant = troops.kind.filter(|_| troops.slip.is_none()).map(|kind| rules.unit_type(kind).id.clone());
        let is_nearest = meant.is_some() && !troops.is_exact && !rules.takes_any_type;
        let read = match &troops.slip {
            Some(slip) => Err(slip.clone()),
            None if meant.is_some() || rules.takes_any_type => Ok(troops.clone()),
            // Advice is slow to find, and nobody will read so much of it.
            None if self.known.len() > 500 => {
                Err(Fault::new(format!("\"{word}\" is not a unit type in {}.", rules.name)))
            }
            None => Err(UnitEntry::unknown_type(word, rules)),
        };
        if !is_listed || word != written || meant.is_none() {
            self.terms
                .insert((false, slug(written)), Term { written: written.to_owned(), is_type: true, meant, is_nearest });
        }
        self.known.insert(written.to_owned(), read.clone());
        read
    }

    /// "3 x Elite infantry" is a count, a grade and a type.
    fn name_and_type(&mut self, row: &Row) -> Result<UnitEntry> {
        let rules = self.lexicon.rules;
        let mut count = None;
        let mut uncounted = |cell: &str| {
            let counted =
                explicit_count(cell).filter(|(_, rest)| !rest.is_empty() && !self.is_ours && row.origin.is_none());
            count = count.or(counted.map(|(count, _)| count));
            counted.map_or(cell, |(_, rest)| rest).to_owned()
        };
        let name = self.cell(row, Column::Name).map(&mut uncounted);
        let kind = self.cell(row, Column::Type).map(&mut uncounted);
        let mut entry = UnitEntry { name: name.clone(), count, ..UnitEntry::default() };
        let is_telling = |name: &&String| {
            let is_corrected = row.origin.is_some() && self.corrected(name).is_some();
            is_corrected
                || kind.is_none()
                    && !rules.takes_any_type
                    && (self.corrected(name).is_some() || self.lexicon.troops(name).is_known())
        };
        let Some(words) = name.as_ref().filter(is_telling).or(kind.as_ref()) else {
            if !rules.takes_any_type {
                let name = name.as_deref().or(row.filled().next()).unwrap_or_default();
                refuse!("\"{name}\" has no type. Give it one, or remove the row.");
            }
            return Ok(entry);
        };
        let troops = self.troops(words, row.origin.is_some())?;
        let Some(own) = troops.kind.map(|kind| rules.unit_type(kind)) else {
            return Ok(UnitEntry { kind: words.clone(), ..entry });
        };
        entry.kind.clone_from(&own.id);
        if rules.takes_any_type && !troops.is_exact {
            entry.notes.0.push(("Type".to_owned(), words.clone()));
        }
        if entry.name.is_none() && slug(words) != own.id {
            entry.name = Some(capitalised(words));
        }
        entry.traits = troops.grades;
        Ok(entry)
    }

    /// `doubts` takes whatever had to be guessed.
    pub fn read(&mut self, row: &Row, doubts: &mut Vec<String>) -> Result<UnitEntry> {
        let mut entry = self.name_and_type(row)?;
        let by_name = std::mem::take(&mut entry.traits);
        for (heading, cell) in self.headings.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
            match heading.column {
                Column::Note => entry.notes.0.push((heading.text.clone(), cell.clone())),
                Column::Figure(key @ ("save" | "shoot")) if is_blank(cell) => {
                    entry.figures.0.push((key.to_owned(), "0".to_owned()))
                }
                Column::Strength if is_blank(cell) && cell.contains(char::is_alphabetic) => {
                    doubts.push(format!("its strength is \"{cell}\", so it has its type’s usual one"))
                }
                _ if is_blank(cell) && !cell.contains('?') => {}
                Column::Quality | Column::Traits => entry.traits.extend(self.grades(cell)),
                Column::Figure(POINTS) if slug(&heading.text).contains("total") => {
                    entry.figures.0.push(Figures::price(points(cell)?, true))
                }
                Column::Figure(key @ ("melee" | "shoot")) if let Some(figure) = middle_figure(cell) => {
                    doubts.push(format!("{figure} stands for \"{cell}\", which is kept as a note"));
                    entry.figures.0.push((key.to_owned(), figure.to_owned()));
                    entry.notes.0.push((heading.text.clone(), cell.clone()));
                }
                Column::Figure(key) => entry.figures.0.push((key.to_owned(), cell.clone())),
                Column::Strength => entry.strength = Some(whole_number(cell)?),
                Column::Count => entry.count = Some(whole_number(cell)? as usize),
                _ => {}
            }
        }
        // A quality in a column of its own outweighs a word in the name.
        let is_quality = |id: &String| self.lexicon.rules.qualities.iter().any(|quality| quality.id == *id);
        let has_quality = entry.traits.iter().any(is_quality);
        entry.traits.splice(0..0, by_name.into_iter().filter(|id| !has_quality || !is_quality(id)));
        if !self.is_ours && entry.take_range_from_weapon(self.lexicon.rules) {
            self.armed.extend(entry.name.clone());
        }
        Ok(entry)
    }
}
