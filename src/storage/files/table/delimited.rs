//! Whether text is a table, and how it is split into cells.

use super::columns::{MOST_TITLE_ROWS, find_header, meaning};
use super::rows::{MOST_COLUMNS, MOST_ROWS, Row, Worksheet, unguarded};
use crate::engine::fault::Result;
use crate::engine::rules::RuleSet;
use crate::engine::text::tidy;

const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];

/// The text as a table, or `None` if it is more like a written list. It is split by whichever delimiter gives the best
/// header, or with none, the most cells that are types.
pub(super) fn table(
    text: &str,
    rules: &RuleSet,
    is_named_as_one: bool,
    is_said_to_be: bool,
) -> Result<Option<Worksheet>> {
    // A row is read whole before its cells can be counted.
    const LONGEST_LINE: usize = 1 << 20;
    if text.split('\n').any(|line| line.len() > LONGEST_LINE) {
        Row::check_size(0, usize::MAX)?;
    }
    // Excel's own way of naming the delimiter.
    let first_line = text.lines().next().unwrap_or_default();
    let named =
        first_line.trim_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii);
    let text = if named.is_some() { &text[first_line.len()..] } else { text };
    let opening = |delimiter: u8| rows(text, delimiter).take(MOST_TITLE_ROWS).collect::<Vec<Row>>();
    let merit = |&delimiter: &u8| {
        let first = opening(delimiter);
        let typed = first.iter().filter(|row| row.filled().any(|cell| rules.find_type(cell).is_some())).count();
        let divided = first.iter().filter(|row| row.cells.len() > 1).count();
        (find_header(&first, rules).map(|(_, score)| score), typed, divided)
    };
    let delimiter = named.or_else(|| DELIMITERS.into_iter().rev().max_by_key(merit)).unwrap_or(b',');
    if !is_said_to_be && named.is_none() && !is_tabular(&opening(delimiter), delimiter, rules, is_named_as_one) {
        return Ok(None);
    }
    let rows: Vec<Row> = rows(text, delimiter).take(MOST_ROWS + 1).collect();
    rows.iter().try_for_each(|row| Row::check_size(rows.len(), row.cells.len().saturating_sub(1)))?;
    Ok(Some(Worksheet { name: String::new(), rows, list: None }))
}

/// It has a header, or else rows of one width with one column of types.
fn is_tabular(rows: &[Row], delimiter: u8, rules: &RuleSet, is_named_as_one: bool) -> bool {
    let is_heading = |cell: &&str| meaning(cell, rules).is_some() && !cell.contains([':', '(']);
    if let Some((index, _)) = find_header(rows, rules) {
        let header = &rows[index];
        let is_plain =
            header.filled().filter(is_heading).count() > 1 || delimiter != b',' && header.filled().count() > 1;
        if is_named_as_one && (header.filled().count() > 1 || index == 0) || is_plain {
            return true;
        }
    }
    let width = rows.last().map_or(0, |row| row.cells.len());
    let full: Vec<&Row> = rows.iter().filter(|row| row.cells.len() == width).collect();
    let is_mostly = |index: usize, test: &dyn Fn(&str) -> bool| {
        2 * full.iter().filter(|row| test(row.cell(index))).count() > full.len()
    };
    let typed = (0..width).filter(|&index| is_mostly(index, &|cell| rules.find_type(cell).is_some())).count();
    let is_counted = is_mostly(0, &|cell| {
        let first = cell.split(' ').next().unwrap_or_default();
        !cell.is_empty() && !first.contains(char::is_alphabetic)
            || crate::engine::army::explicit_count(cell).is_some()
            || cell.contains(':')
    });
    let is_regular = width > 1 && 4 * full.len() >= 3 * rows.len() && (full.len() > 1 || is_named_as_one);
    let has_amounts = (0..width).any(|index| {
        is_mostly(index, &|cell| cell.starts_with(|first: char| first.is_ascii_digit()) && cell.contains(' '))
            && index > 0
    });
    is_regular && typed == 1 && (is_named_as_one || !is_counted && !has_amounts)
}

/// The rows that have anything in them.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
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
            ..Row::default()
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
