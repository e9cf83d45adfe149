//! A table as rows of tidy cells.

use crate::engine::army::SpecialRule;
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::Points;

/// Counting only those that have anything in them.
pub(super) const MOST_ROWS: usize = 20_000;
pub(super) const MOST_COLUMNS: usize = 100;
pub(in crate::storage::files) const SAMPLE: usize = 300;

#[derive(Clone, Debug)]
pub struct Worksheet {
    /// Empty for a text file.
    pub name: String,
    pub rows: Vec<Row>,
    /// It was a written list, and its first row is a header of ours.
    pub(super) list: Option<ListExtras>,
}

/// What a list says of the whole army.
#[derive(Clone, Debug)]
pub(super) struct ListExtras {
    pub limit: Option<Points>,
    pub special_rules: Vec<SpecialRule>,
}

/// Where in a written list a row came from, and what was made of it there.
#[derive(Clone, Debug)]
pub struct ListOrigin {
    pub line: usize,
    pub written: String,
    pub(super) kind: RowKind,
    pub(super) is_nearest: bool,
    pub(super) doubts: Vec<String>,
    pub(super) fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RowKind {
    Title,
    Heading,
    Units,
    Detail,
    Total,
    SpecialRule,
    Remark,
}

impl ListOrigin {
    /// The player has typed in its row, which now speaks for itself.
    pub(super) fn overrule(&mut self) {
        self.doubts.clear();
        self.fault = None;
        self.is_nearest = false;
    }
}

impl Worksheet {
    /// Enough of it to tell what it holds.
    pub fn sample(&self) -> Self {
        Self {
            name: self.name.clone(),
            rows: self.rows.iter().take(SAMPLE).cloned().collect(),
            list: self.list.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// As a spreadsheet or a text editor would number it, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// It has an opening quote that runs on over whole rows.
    pub(super) is_runaway: bool,
    pub(super) is_hidden: bool,
    pub origin: Option<Box<ListOrigin>>,
}

impl Row {
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }

    /// The number that the player sees beside it in his own file.
    pub fn shown_number(&self) -> usize {
        self.origin.as_ref().map_or(self.number, |origin| origin.line)
    }

    /// `row 3` or `line 3`.
    pub fn place(&self) -> String {
        format!("{} {}", if self.origin.is_some() { "line" } else { "row" }, self.shown_number())
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// Its text, if only one cell has any.
    pub fn lone_cell(&self) -> Option<&str> {
        self.filled().next().filter(|_| self.filled().count() == 1)
    }

    pub(super) fn check_size(rows: usize, column: usize) -> Result<()> {
        if rows > MOST_ROWS || column >= MOST_COLUMNS {
            refuse!(
                "A table may have {MOST_ROWS} rows and {MOST_COLUMNS} columns. Copy the army to a sheet of its own."
            );
        }
        Ok(())
    }
}

pub(super) fn unguarded(text: String) -> String {
    match text.strip_prefix('\'') {
        Some(rest) if crate::engine::text::is_like_formula(rest) => rest.to_owned(),
        _ => text,
    }
}
