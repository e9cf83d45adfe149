//! An army from a table with a row for each unit, as people and spreadsheets save it.

use super::Source;
use super::rows::{DELIMITERS, Row, rows};
use crate::army::{Army, Figures, Formation, UnitEntry, whole_number};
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
    /// One of a unit's own figures, by its key.
    Figure(&'static str),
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

/// Other headings for a unit's own figures.
const FIGURES: [(&str, &str); 7] = [
    ("hand-to-hand", "melee"),
    ("h2h", "melee"),
    ("shooting", "shoot"),
    ("fire", "shoot"),
    ("morale", "save"),
    ("figs", "figures"),
    ("extras", "extra"),
];

fn column(heading: &str, rules: &RuleSet) -> Option<Column> {
    let bare = slug(heading.split(['(', '[']).next().unwrap_or_default());
    let key = FIGURES.iter().find(|(other, _)| *other == bare).map_or(bare.trim_end_matches("-dice"), |(_, key)| key);
    let usual =
        HEADINGS.iter().find(|(_, names)| names.iter().any(|name| name.replace('-', "") == bare.replace('-', "")));
    // The player's own rules may mean anything by a quality or a trait, so those are kept as their own columns.
    let usual = usual
        .map(|entry| entry.0)
        .filter(|column| !rules.is_stand_in || !matches!(column, Column::Quality | Column::Traits));
    Figures::ids(rules).into_iter().find(|id| *id == key).map(Column::Figure).or(usual)
}

struct Header {
    row: Row,
    columns: Vec<Option<Column>>,
    /// Units need no type, and every other column is kept.
    is_free: bool,
}

impl Header {
    fn find(text: &str, delimiter: u8, rules: &RuleSet) -> Option<Self> {
        let headers = rows(text, delimiter).take(MOST_TITLE_ROWS).map(|row| {
            let columns = row.cells.iter().map(|cell| column(cell, rules)).collect();
            Header { row, columns, is_free: rules.is_stand_in }
        });
        let has = |header: &Header, column| header.columns.contains(&Some(column));
        headers.into_iter().find(|header| has(header, Column::Type) || header.is_free && has(header, Column::Name))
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
                _ if self.is_free => {}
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
        let Some(kind) = kind.or(self.is_free.then_some("")) else {
            refuse!("\"{first}\" has no type. Give it one, or remove the row.")
        };
        let words = |column| self.cell(row, column).into_iter().flat_map(|cell| cell.split([',', ';', '/', '+', ' ']));
        let figure = |(index, column): (usize, &Option<Column>)| match *column {
            Some(Column::Figure(key)) => Some((key.to_owned(), self.cell(row, Column::Figure(key))?.to_owned())),
            None if self.is_free && !row.cell(index).is_empty() => {
                Some((self.row.cell(index).to_owned(), row.cell(index).to_owned()))
            }
            _ => None,
        };
        Ok(Some(UnitEntry {
            figures: Figures(self.columns.iter().enumerate().filter_map(figure).collect()),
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
        DELIMITERS.into_iter().filter_map(|delimiter| Some((delimiter, Header::find(&source.text, delimiter, rules)?)));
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
