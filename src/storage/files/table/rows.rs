//! A table as rows of tidy cells, and how delimited text is split into them.

use crate::engine::fault::{Result, refuse};
use crate::engine::text::tidy;

pub(super) const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// Counting only those that have anything in them.
pub(super) const MOST_ROWS: usize = 20_000;
pub(super) const MOST_COLUMNS: usize = 100;

#[derive(Clone, Debug)]
pub struct Worksheet {
    /// Empty for a text file.
    pub name: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// As a spreadsheet or a text editor would number it, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// It has an opening quote that runs on over whole rows.
    pub(super) is_runaway: bool,
}

impl Row {
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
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

/// The rows that have anything in them.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let records = reader.into_records().map_while(std::result::Result::ok);
    let rows = records.map(move |record| {
        // The reader's position is before any blank lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let skipped = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        let spans_rows = |cell: &str| {
            let delimiters = |line: &str| line.bytes().filter(|&byte| byte == delimiter).count();
            cell.lines().skip(1).any(|line| delimiters(line) + 1 >= record.len().max(2))
        };
        // A spreadsheet may pad each row far beyond the table. One cell past the limit is enough to be refused.
        let beyond = record.iter().skip(MOST_COLUMNS).find(|cell| !cell.trim().is_empty());
        Row {
            number: line + skipped,
            cells: record.iter().take(MOST_COLUMNS).chain(beyond).map(cell).collect(),
            is_runaway: record.iter().any(spans_rows),
        }
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// Also drops the quotes that stay on when a space follows the delimiter, and the marks that keep a spreadsheet from
/// taking text for a number or a formula.
fn cell(raw: &str) -> String {
    let text = tidy(raw);
    let opening = if raw.starts_with(char::is_whitespace) { "\"" } else { "=\"" };
    match text.strip_prefix(opening).and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => tidy(&inner.replace("\"\"", "\"")),
        None => unguarded(text),
    }
}

pub(super) fn unguarded(text: String) -> String {
    match text.strip_prefix('\'') {
        Some(rest) if crate::engine::text::is_like_formula(rest) => rest.to_owned(),
        _ => text,
    }
}
