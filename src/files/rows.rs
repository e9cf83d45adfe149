//! Splits delimited text into rows of tidy cells.

use crate::text::tidy;

pub(super) const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

#[derive(Debug)]
pub(super) struct Row {
    /// As a spreadsheet or a text editor would number it, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// It has an opening quote that runs on over whole rows.
    pub is_runaway: bool,
}

impl Row {
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// The rows that have anything in them.
pub(super) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let records = reader.into_records().map_while(Result::ok);
    let rows = records.map(move |record| {
        // The reader's position is before any blank lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let skipped = text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        let spans_rows = |cell: &str| {
            let delimiters = |line: &str| line.bytes().filter(|&byte| byte == delimiter).count();
            cell.lines().skip(1).any(|line| delimiters(line) + 1 >= record.len().max(2))
        };
        Row {
            number: line + skipped,
            cells: record.iter().map(cell).collect(),
            is_runaway: record.iter().any(spans_rows),
        }
    });
    rows.filter(|row| row.filled().next().is_some())
}

/// Also drops the quotes that stay on when a space follows the delimiter.
fn cell(raw: &str) -> String {
    let text = tidy(raw);
    let spaced = raw.starts_with(char::is_whitespace);
    let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| spaced);
    unquoted.map_or_else(|| text.clone(), |inner| tidy(&inner.replace("\"\"", "\"")))
}
