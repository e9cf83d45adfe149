//! An army from a table with a row for each unit, as people and spreadsheets save it, with an account of how it was read.

mod columns;
mod corrections;
mod lines;
mod rows;
mod workbook;
mod writing;

pub use columns::{Column, Heading};
pub use corrections::{Corrections, RowUse};
pub use lines::{LineMeaning, Term};
pub use rows::{Row, Worksheet};
pub(super) use workbook::{is_workbook, sheets};
pub use writing::army_table;

use self::columns::{ColumnLayout, header_score};
use self::lines::Lines;
use self::rows::{DELIMITERS, MOST_ROWS, rows};
use super::Source;
use crate::engine::army::Army;
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::RuleSet;
use crate::engine::text::{advice, joined, slug};

/// Titles and notes may stand above the header, but not without end.
const MOST_TITLE_ROWS: usize = 30;
/// Anything longer is a remark, and no name for an army.
const LONGEST_TITLE: usize = 60;

#[derive(Clone, Debug)]
pub struct Reading {
    /// The names of a workbook's sheets, and of the one that was read.
    pub sheets: Vec<String>,
    pub sheet: String,
    pub headings: Vec<Heading>,
    pub lines: Vec<(Row, LineMeaning)>,
    /// The types, and then the qualities and traits.
    pub terms: Vec<Term>,
    /// Whatever was guessed.
    pub warnings: Vec<String>,
    pub army: Result<Army>,
}

/// The row that has most known headings, and its score. Of two as good, the first.
fn find_header(rows: &[Row], rules: &RuleSet) -> Option<(usize, usize)> {
    let scored = rows
        .iter()
        .take(MOST_TITLE_ROWS)
        .enumerate()
        .filter_map(|(index, row)| Some((index, header_score(row, rules)?)));
    scored.rev().max_by_key(|&(_, score)| score)
}

/// Split by whichever delimiter gives the best header, or with none, the most cells that are types.
fn split(text: &str, rules: &RuleSet) -> Result<Worksheet> {
    // A row is read whole before its cells can be counted.
    const LONGEST_LINE: usize = 1 << 20;
    if text.split('\n').any(|line| line.len() > LONGEST_LINE) {
        Row::check_size(0, usize::MAX)?;
    }
    let merit = |&delimiter: &u8| {
        let first: Vec<Row> = rows(text, delimiter).take(MOST_TITLE_ROWS).collect();
        let typed = first.iter().filter(|row| row.filled().any(|cell| rules.find_type(cell).is_some())).count();
        (
            find_header(&first, rules).map(|(_, score)| score),
            typed,
            first.iter().filter(|row| row.cells.len() > 1).count(),
        )
    };
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(merit).unwrap_or(b',');
    let rows: Vec<Row> = rows(text, delimiter).take(MOST_ROWS + 1).collect();
    rows.iter().try_for_each(|row| Row::check_size(rows.len(), row.cells.len().saturating_sub(1)))?;
    Ok(Worksheet { name: String::new(), rows })
}

impl Reading {
    /// Fails only if there is no table to show. Faults in a table are in [`Reading::army`].
    pub fn of(source: &Source, rules: &RuleSet, corrections: &Corrections) -> Result<Self> {
        let split = source
            .workbook()
            .is_none()
            .then(|| split(&source.text, rules))
            .transpose()
            .map_err(|fault| fault.at(&source.label))?;
        let sheets = source.workbook().unwrap_or(split.as_slice());
        let names = sheets.iter().map(|sheet| sheet.name.as_str());
        let label = &source.label;
        let has_header = |sheet: &&Worksheet| find_header(&sheet.rows, rules).is_some();
        let has_units = |sheet: &&Worksheet| {
            Self::of_sheet(sheet, label, rules, &Corrections::default())
                .lines
                .iter()
                .any(|(_, meaning)| matches!(meaning, LineMeaning::Units(..)))
        };
        let armies: Vec<&Worksheet> =
            sheets.iter().filter(|_| sheets.len() > 1).filter(has_header).filter(has_units).collect();
        let sheet = match &corrections.sheet {
            Some(wanted) => match sheets.iter().find(|sheet| slug(&sheet.name) == slug(wanted)) {
                Some(sheet) => Some(sheet),
                None => refuse!(
                    "{label}: there is no sheet \"{wanted}\". {}",
                    advice(wanted, names.filter(|name| !name.is_empty()))
                ),
            },
            None => armies.first().copied().or(sheets.iter().find(has_header)).or(sheets.first()),
        };
        let Some(sheet) = sheet.filter(|sheet| !sheet.rows.is_empty()) else {
            refuse!("{label}: this is empty. Start a table with a row such as Unit,Type,Quality,SP.")
        };
        let place = if sheets.len() > 1 { format!("{label}, sheet \"{}\"", sheet.name) } else { label.clone() };
        let mut reading =
            Self { sheets: names.map(str::to_owned).collect(), ..Self::of_sheet(sheet, &place, rules, corrections) };
        if armies.len() > 1 && corrections.sheet.is_none() {
            let others: Vec<String> = armies[1..].iter().map(|other| format!("\"{}\"", other.name)).collect();
            reading.warnings.push(format!("The sheet \"{}\" was read, and not {}.", sheet.name, joined(&others, "or")));
        }
        // Pasted cells have no file to be called after.
        let own_title = reading.title().filter(|_| source.path().is_none()).map(str::to_owned);
        let name = if armies.len() > 1 { sheet.name.clone() } else { own_title.unwrap_or_else(|| source.title()) };
        for army in reading.army.iter_mut().filter(|army| army.name.is_empty()) {
            army.name.clone_from(&name);
        }
        Ok(reading)
    }

    fn title(&self) -> Option<&str> {
        let (row, _) = self.lines.first().filter(|(_, meaning)| matches!(meaning, LineMeaning::Title))?;
        row.lone_cell().filter(|text| text.chars().count() <= LONGEST_TITLE)
    }

    fn of_sheet(sheet: &Worksheet, place: &str, rules: &RuleSet, corrections: &Corrections) -> Self {
        let found = match corrections.header {
            Some(number) => sheet.rows.iter().position(|row| row.number == number),
            None => find_header(&sheet.rows, rules).map(|(index, _)| index),
        };
        let header = found.map(|index| &sheet.rows[index]);
        let rows = &sheet.rows[found.map_or(0, |index| index + 1)..];
        let mut layout = ColumnLayout::new(header, rows, rules);
        let settled = layout.settle(corrections, header.is_some());
        let ColumnLayout { headings, mut warnings, .. } = layout;
        let has = |column| headings.iter().any(|heading| heading.column == column);
        let titles = &sheet.rows[..found.unwrap_or(0)];
        for row in titles
            .iter()
            .filter(|row| row.filled().count() > 1 && row.filled().any(|cell| rules.find_type(cell).is_some()))
        {
            warnings.push(format!("Row {} stands above the header, so it was not read as a unit.", row.number));
        }
        let mut lines: Vec<(Row, LineMeaning)> = titles.iter().map(|row| (row.clone(), LineMeaning::Title)).collect();
        lines.extend(header.map(|row| (row.clone(), LineMeaning::Header)));
        let mut reader = Lines::new(&headings, header, corrections, rules);
        let last_full = rows.iter().rposition(|row| row.filled().count() > 1).unwrap_or(rows.len());
        for (index, row) in rows.iter().enumerate() {
            let is_set_apart = lines.last().is_none_or(|(before, meaning)| {
                before.number + 1 < row.number || matches!(meaning, LineMeaning::Total | LineMeaning::Remark)
            });
            lines.push((row.clone(), reader.read(row, is_set_apart, index > last_full)));
        }
        let at_row = |number: usize, fault: Fault| fault.at(format!("{place}, row {number}"));
        let top = header.or(rows.first()).map_or(1, |row| row.number);
        let faults = lines.iter().filter_map(|(row, meaning)| {
            if let LineMeaning::Faulty(fault) = meaning { Some(at_row(row.number, fault.clone())) } else { None }
        });
        let Lines { formations, terms, warnings: more, .. } = reader;
        let of_army = |key| {
            let index = headings.iter().position(|heading| heading.column == Column::OfArmy(key))?;
            rows.iter().find(|row| !row.cell(index).is_empty()).map(|row| (row.number, row.cell(index).to_owned()))
        };
        let army = || {
            settled.map_err(|fault| at_row(top, fault))?;
            if !(has(Column::Type) || rules.takes_any_type && has(Column::Name)) {
                return Err(at_row(
                    top,
                    Fault::new("no row heads a Type column. Start the table with a row such as Unit,Type,Quality,SP."),
                ));
            }
            Fault::unless_none(faults.collect())?;
            if formations.is_empty() {
                return Err(at_row(top, Fault::new("There are no units under this header. Add a row for each.")));
            }
            Ok(Army {
                name: of_army("name").map(|(_, name)| name).unwrap_or_default(),
                colour: of_army("colour")
                    .map(|(row, text)| text.try_into().map_err(|fault| at_row(row, fault)))
                    .transpose()?,
                flag: of_army("flag")
                    .map(|(row, text)| text.try_into().map_err(|fault| at_row(row, fault)))
                    .transpose()?,
                formations,
            })
        };
        let army = army();
        warnings.extend(more);
        Self {
            sheets: Vec::new(),
            sheet: sheet.name.clone(),
            headings,
            lines,
            terms: terms.into_values().collect(),
            warnings,
            army,
        }
    }

    /// The rules that the table says that it is for.
    pub fn own_rules(&self) -> Option<&str> {
        let index = self.headings.iter().position(|heading| heading.column == Column::OfArmy("rules"))?;
        let rows =
            self.lines.iter().filter(|(_, meaning)| !matches!(meaning, LineMeaning::Title | LineMeaning::Header));
        rows.map(|(row, _)| row.cell(index)).find(|cell| !cell.is_empty())
    }

    /// What was set aside without a doubt, in a sentence, so that even that is not done in silence.
    pub fn account(&self) -> Option<String> {
        let rows = |name: &str, is_it: &dyn Fn(&Row, &LineMeaning) -> bool| {
            let numbers: Vec<String> = self
                .lines
                .iter()
                .filter(|(row, meaning)| is_it(row, meaning))
                .map(|(row, _)| row.number.to_string())
                .collect();
            (!numbers.is_empty()).then(|| {
                format!("{name}: row{} {}.", if numbers.len() > 1 { "s" } else { "" }, joined(&numbers, "and"))
            })
        };
        let notes = self.headings.iter().filter(|heading| heading.column == Column::Note && heading.is_used);
        let notes: Vec<String> = notes.map(|heading| format!("\"{}\"", heading.text)).collect();
        let is_unfilled = |row: &Row, meaning: &LineMeaning| {
            let is_wanted = |heading: &Heading| {
                heading.is_used
                    && matches!(heading.column, Column::Strength | Column::Figure("melee" | "stamina" | "figures"))
            };
            let has_gap = self
                .headings
                .iter()
                .enumerate()
                .any(|(index, heading)| is_wanted(heading) && lines::is_blank(row.cell(index)));
            has_gap && matches!(meaning, LineMeaning::Units(unit, _) if !unit.is_general())
        };
        let parts = [
            rows("The type’s usual figure stands for an empty cell", &is_unfilled),
            rows("Titles", &|_, meaning| matches!(meaning, LineMeaning::Title)),
            rows("Totals", &|_, meaning| matches!(meaning, LineMeaning::Total)),
            rows("Remarks", &|_, meaning| matches!(meaning, LineMeaning::Remark)),
            (!notes.is_empty()).then(|| format!("Kept as notes: {}.", joined(&notes, "and"))),
        ];
        parts.into_iter().flatten().reduce(|one, two| format!("{one} {two}"))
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
            LineMeaning::LeftOut => "left out".to_owned(),
            LineMeaning::Faulty(fault) => fault.to_string(),
        }
    }
}
