//! An army from a table with a row for each unit, as people and spreadsheets save it.

use super::Source;
use super::rows::{DELIMITERS, Row, rows};
use crate::army::{Army, Formation, UnitEntry};
use crate::fault::{Fault, Result, refuse};
use crate::rules::RuleSet;
use crate::text::{joined, nearest, slug};

/// Titles and notes may stand above the header, but not without end.
const MOST_TITLE_ROWS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Formation,
    Name,
    Type,
    Quality,
    Traits,
    Strength,
    Count,
}

const HEADINGS: [(Column, &[&str]); 7] = [
    (Column::Formation, &["formation", "division", "brigade", "corps", "command", "group"]),
    (Column::Name, &["unit", "name", "unit-name", "regiment", "battalion", "units"]),
    (Column::Type, &["type", "troop-type", "unit-type", "troops", "arm", "kind"]),
    (Column::Quality, &["quality", "class", "grade", "rating"]),
    (Column::Traits, &["traits", "trait", "special", "abilities"]),
    (Column::Strength, &["sp", "sps", "s-p", "strength", "strength-points", "str"]),
    (Column::Count, &["count", "qty", "quantity", "number"]),
];

fn column(heading: &str) -> Option<Column> {
    let bare = slug(heading.split(['(', '[']).next().unwrap_or_default());
    HEADINGS
        .iter()
        .find(|(_, names)| names.iter().any(|name| name.replace('-', "") == bare.replace('-', "")))
        .map(|entry| entry.0)
}

struct Header {
    row: Row,
    columns: Vec<Option<Column>>,
}

impl Header {
    fn find(text: &str, delimiter: u8) -> Option<Self> {
        let headers = rows(text, delimiter).take(MOST_TITLE_ROWS).map(|row| {
            let columns = row.cells.iter().map(|cell| column(cell)).collect();
            Header { row, columns }
        });
        headers.into_iter().find(|header| header.columns.contains(&Some(Column::Type)))
    }

    fn cell<'a>(&self, row: &'a Row, wanted: Column) -> Option<&'a str> {
        let index = self.columns.iter().position(|&column| column == Some(wanted))?;
        Some(row.cell(index)).filter(|cell| !matches!(slug(cell).as_str(), "" | "n-a" | "none"))
    }

    /// Refuses a doubled column, and warns of those that are not read.
    fn check(&self) -> Result<Option<String>> {
        let mut unread = Vec::new();
        for (index, (heading, column)) in self.row.cells.iter().zip(&self.columns).enumerate() {
            let earlier = self.columns[..index].iter().position(|other| column.is_some() && other == column);
            let meant = nearest(heading, HEADINGS.iter().map(|(_, names)| names[0]).chain(["strength"]));
            match (earlier, column, meant) {
                (Some(earlier), ..) => {
                    refuse!(
                        "\"{}\" and \"{heading}\" head the same column. Rename or remove one.",
                        self.row.cell(earlier)
                    )
                }
                (_, None, Some(meant)) => unread.push(format!("\"{heading}\" (did you mean \"{meant}\"?)")),
                (_, None, None) if !heading.is_empty() => unread.push(format!("\"{heading}\"")),
                _ => {}
            }
        }
        Ok((!unread.is_empty()).then(|| format!("Not read: the column {}.", joined(&unread, "and"))))
    }

    /// `None` for a row that is no unit: a total, a comment, or the header again.
    fn entry(&self, row: &Row) -> Result<Option<UnitEntry>> {
        let first = row.filled().next().unwrap_or_default();
        let is_total =
            |cell: &str| slug(cell).split('-').any(|word| matches!(word, "total" | "totals" | "subtotal" | "sum"));
        let (kind, is_comment) = (self.cell(row, Column::Type), first.starts_with('#') && row.filled().count() == 1);
        if row.is_runaway {
            refuse!("A quotation mark opens here and runs on over the next rows. Close it or remove it.");
        } else if is_comment || row.cells == self.row.cells || kind.is_none_or(is_total) && row.filled().any(is_total) {
            return Ok(None);
        } else if row.cells.iter().skip(self.row.cells.len()).any(|cell| !cell.is_empty()) {
            refuse!("This row has more cells than the header. Put quotes round a name that has a comma in it.");
        }
        let Some(kind) = kind else { refuse!("\"{first}\" has no type. Give it one, or remove the row.") };
        let words = |column| self.cell(row, column).into_iter().flat_map(|cell| cell.split([',', ';', '/', '+', ' ']));
        Ok(Some(UnitEntry {
            name: self.cell(row, Column::Name).map(str::to_owned),
            kind: kind.to_owned(),
            quality: self.cell(row, Column::Quality).map(str::to_owned),
            traits: words(Column::Traits)
                .filter(|word| !matches!(*word, "" | "and" | "&"))
                .map(str::to_owned)
                .collect(),
            strength: self.cell(row, Column::Strength).map(whole_number).transpose()?,
            count: self.cell(row, Column::Count).map(whole_number).transpose()?.map(|count| count as usize),
        }))
    }
}

pub(super) fn read(source: &Source, rules: &RuleSet) -> Result<(Army, Vec<String>)> {
    let found =
        DELIMITERS.into_iter().filter_map(|delimiter| Some((delimiter, Header::find(&source.text, delimiter)?)));
    let Some((delimiter, header)) = found.rev().max_by_key(|(_, header)| header.columns.iter().flatten().count())
    else {
        refuse!(
            "{}: no row heads a Type column. Start the table with a row such as Unit,Type,Quality,SP.",
            source.label
        );
    };
    let at_row = |row: &Row, fault: Fault| fault.at(format!("{}, row {}", source.label, row.number));
    let mut warnings = Vec::from_iter(header.check().map_err(|fault| at_row(&header.row, fault))?);
    let (mut formations, mut faults) = (Vec::<Formation>::new(), Vec::new());
    let (mut formation, mut enlisted) = (String::new(), 0);
    for row in rows(&source.text, delimiter).filter(|row| row.number > header.row.number) {
        let named = header.cell(&row, Column::Formation);
        let is_lone_cell = row.filled().count() == 1 && header.cell(&row, Column::Type).is_none() && !row.is_runaway;
        if is_lone_cell && (named.is_some() || !row.cell(0).is_empty() && header.cell(&row, Column::Name).is_none()) {
            warnings.push(format!(
                "Row {} has only \"{}\", and was read as a heading.",
                row.number,
                row.filled().collect::<String>()
            ));
            named.inspect(|name| formation = (*name).to_owned());
            continue;
        }
        match header.entry(&row).and_then(|entry| entry.map(|entry| entry.enlist(rules, enlisted)).transpose()) {
            Err(fault) => faults.push(at_row(&row, fault)),
            Ok(None) => {}
            Ok(Some(units)) => {
                // A formation is often named only on its first row.
                named.inspect(|name| formation = (*name).to_owned());
                enlisted += units.len();
                match formations.iter_mut().find(|known| known.name == formation) {
                    Some(known) => known.units.extend(units),
                    None => formations.push(Formation { name: formation.clone(), units }),
                }
            }
        }
    }
    Fault::unless_none(faults)?;
    if formations.is_empty() {
        return Err(at_row(&header.row, Fault::new("There are no units under this header. Add a row for each.")));
    }
    Ok((Army { name: source.title(), formations }, warnings))
}

/// `3`, `3.0`, `3,0`, `3 SP` or `x3`.
fn whole_number(cell: &str) -> Result<u32> {
    let lower = cell.to_lowercase();
    let bare = lower.trim_end_matches("sps").trim_end_matches("sp").trim_matches(['x', '×', ' ', '\'', '+']);
    let (whole, fraction) = bare.split_once(['.', ',']).unwrap_or((bare, ""));
    match whole.parse() {
        Ok(number) if fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0') => Ok(number),
        _ => refuse!("\"{cell}\" is not a whole number. Write it like 3."),
    }
}
