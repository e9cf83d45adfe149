//! Tells what was done with each row, so that nothing is done in silence.

use super::entries::is_blank;
use super::{Column, Heading, LineMeaning, Reading, Row};
use crate::engine::fault::MOST_SHOWN;
use crate::engine::text::{capitalised, joined, tidy};

const MOST_NAMED: usize = 20;

/// The first few, and how many more there are.
fn some_of(mut names: Vec<String>) -> String {
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    if names.len() > MOST_NAMED {
        let more = names.len() - MOST_NAMED;
        names.truncate(MOST_NAMED);
        names.push(format!("{more} more"));
    }
    joined(&names, "and")
}

impl Reading {
    /// Whatever was guessed, and each line of a list that was left out.
    pub fn all_warnings(&self) -> Vec<String> {
        let unread = self.lines.iter().filter_map(|(row, meaning)| match (meaning, &row.origin) {
            (LineMeaning::Faulty(fault), Some(origin)) => {
                Some(format!("{} has \"{}\", which was left out. {fault}", capitalised(&row.place()), origin.written))
            }
            _ => None,
        });
        let mut all: Vec<String> = unread.chain(self.warnings.iter().cloned()).collect();
        if all.len() > MOST_SHOWN {
            let more = all.len() - MOST_SHOWN;
            all.truncate(MOST_SHOWN);
            all.push(format!("There are {more} more warnings. The preview shows every row."));
        }
        all
    }

    /// What was set aside or understood without a doubt, in a few sentences.
    pub fn account(&self) -> Option<String> {
        let rows = |name: &str, is_it: &dyn Fn(&Row, &LineMeaning) -> bool| {
            let found = self.lines.iter().filter(|(row, meaning)| is_it(row, meaning));
            let numbers: Vec<String> = found.map(|(row, _)| row.shown_number().to_string()).collect();
            let noun = if self.is_list { "line" } else { "row" };
            let ending = if numbers.len() > 1 { "s" } else { "" };
            (!numbers.is_empty()).then(|| format!("{name}: {noun}{ending} {}.", some_of(numbers)))
        };
        let is_note = |heading: &&Heading| heading.column == Column::Note && heading.is_used && !self.is_list;
        let notes: Vec<String> =
            self.headings.iter().filter(is_note).map(|heading| format!("\"{}\"", heading.text)).collect();
        let is_unfilled = |row: &Row, meaning: &LineMeaning| {
            let is_wanted = |heading: &Heading| {
                heading.is_used
                    && matches!(heading.column, Column::Strength | Column::Figure("melee" | "stamina" | "figures"))
            };
            let mut cells = self.headings.iter().enumerate();
            let has_gap = cells.any(|(index, heading)| is_wanted(heading) && is_blank(row.cell(index)));
            has_gap && !self.is_list && matches!(meaning, LineMeaning::Units(unit, _) if !unit.is_general())
        };
        let parts = [
            self.nearest_types(),
            rows("The type’s usual figure stands for an empty cell", &is_unfilled),
            rows("Titles", &|_, meaning| matches!(meaning, LineMeaning::Title)),
            rows("Headings", &|row, meaning| {
                matches!(meaning, LineMeaning::Heading) && self.is_list && !row.cell(0).is_empty()
            }),
            rows("Totals", &|_, meaning| matches!(meaning, LineMeaning::Total)),
            rows("Remarks", &|_, meaning| matches!(meaning, LineMeaning::Remark)),
            rows("Added to the unit above", &|_, meaning| matches!(meaning, LineMeaning::Detail)),
            (!notes.is_empty()).then(|| format!("Kept as notes: {}.", joined(&notes, "and"))),
        ];
        parts.into_iter().flatten().chain(self.told.iter().cloned()).reduce(|one, two| format!("{one} {two}"))
    }

    fn nearest_types(&self) -> Option<String> {
        let said = |written: &str, id: &str| format!("{written} as {}", id.replace('-', " "));
        let in_cells = self.terms.iter().filter(|term| term.is_nearest);
        let in_cells = in_cells.filter_map(|term| Some(said(&term.written, term.meant.as_ref()?)));
        let in_lines = self.lines.iter().filter_map(|(row, meaning)| match (meaning, &row.origin) {
            (LineMeaning::Units(unit, _), Some(origin)) if origin.is_nearest => Some(said(&unit.name, &unit.kind)),
            _ => None,
        });
        let all: Vec<String> = in_cells.chain(in_lines).collect();
        (!all.is_empty()).then(|| format!("Read by their nearest type: {}.", some_of(all)))
    }
}

impl LineMeaning {
    pub fn in_words(&self) -> String {
        match self {
            LineMeaning::Units(unit, count) => {
                let times = if *count > 1 { format!("{count} × ") } else { String::new() };
                let strength = if unit.full.is_none() { String::new() } else { format!(", strength {}", unit.full) };
                format!("{times}{}{strength}", unit.description())
            }
            LineMeaning::Title => "a title".to_owned(),
            LineMeaning::Header => "the header".to_owned(),
            LineMeaning::Heading => "a formation’s heading".to_owned(),
            LineMeaning::Total => "a total".to_owned(),
            LineMeaning::Remark => "a remark".to_owned(),
            LineMeaning::Detail => "more about the unit above".to_owned(),
            LineMeaning::SpecialRule => "a special rule".to_owned(),
            LineMeaning::LeftOut => "left out".to_owned(),
            LineMeaning::Hidden => "hidden in its sheet".to_owned(),
            LineMeaning::Faulty(fault) => tidy(&fault.to_string()),
        }
    }
}
