//! An army from a table, a written list or a roster file. Each becomes rows of cells, which one reader takes, with an
//! account of how it did.

mod account;
mod battlescribe;
mod columns;
mod corrections;
mod delimited;
mod entries;
mod hidden_rows;
mod lines;
mod listed;
mod rows;
mod sheet;
mod workbook;
mod writing;
mod xml;

pub(super) use battlescribe::{is_roster, unpacked_roster};
pub use columns::{Column, Heading};
pub use corrections::{Corrections, RowUse};
pub use entries::Term;
pub use lines::LineMeaning;
pub(super) use rows::SAMPLE;
pub use rows::{Row, Worksheet};
pub(super) use workbook::{is_workbook, sheets};
pub use writing::army_table;

use std::borrow::Cow;

use self::columns::find_header;
use super::Source;
use crate::engine::army::{Army, Lexicon, WrittenList};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::RuleSet;
use crate::engine::text::{advice, joined, slug};

#[derive(Clone, Debug)]
pub struct Reading {
    /// The names of a workbook's sheets, and of the one that was read.
    pub sheets: Vec<String>,
    pub sheet: String,
    /// It was a written list or a roster file, and no table.
    pub is_list: bool,
    pub headings: Vec<Heading>,
    pub lines: Vec<(Row, LineMeaning)>,
    /// The types, and then the qualities and traits.
    pub terms: Vec<Term>,
    /// Whatever was guessed.
    pub warnings: Vec<String>,
    /// Whatever was done with no doubt, and is told all the same.
    told: Vec<String>,
    /// One for each row that could not be read, and is not in the army.
    pub faults: Vec<Fault>,
    pub army: Result<Army>,
}

/// The sheets of a source under some rules. Text is a table if it looks like one, and otherwise a written list.
fn worksheets<'a>(source: &'a Source, lexicon: &Lexicon, corrections: &Corrections) -> Result<Cow<'a, [Worksheet]>> {
    if let Some(sheets) = source.workbook() {
        return Ok(sheets.into());
    }
    let text = source.text_in(corrections.encoding);
    let sheet = if is_roster(&text) {
        listed::worksheet(battlescribe::read(&text, lexicon)?, lexicon.rules)
    } else if let Some(table) =
        delimited::table(&text, lexicon.rules, source.is_named_as_table(), corrections.header.is_some())?
    {
        table
    } else {
        listed::worksheet(WrittenList::read(&text, lexicon)?, lexicon.rules)
    };
    Ok(vec![sheet].into())
}

impl Reading {
    /// Fails only if there are no rows to show. Faults in them are in [`Reading::faults`] and [`Reading::army`].
    pub fn of(source: &Source, rules: &RuleSet, corrections: &Corrections) -> Result<Self> {
        let label = &source.label;
        let lexicon = Lexicon::of(rules);
        let sheets = worksheets(source, &lexicon, corrections).map_err(|fault| fault.at(label))?;
        let names = sheets.iter().map(|sheet| sheet.name.as_str());
        let has_header = |sheet: &&Worksheet| find_header(&sheet.rows, rules).is_some();
        let has_units = |sheet: &&Worksheet| {
            Self::of_sheet(&sheet.sample(), label, &lexicon, &Corrections::default())
                .is_ok_and(|reading| reading.army.is_ok())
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
            refuse!("{label}: this is empty. Write a unit on each line, or a table under a row such as Unit,Type,SP.")
        };
        let place = if sheets.len() > 1 { format!("{label}, sheet \"{}\"", sheet.name) } else { label.clone() };
        let mut reading = Self::of_sheet(sheet, &place, &lexicon, corrections)?;
        reading.sheets = names.map(str::to_owned).collect();
        if armies.len() > 1 && corrections.sheet.is_none() {
            let others: Vec<String> = armies[1..].iter().map(|other| format!("\"{}\"", other.name)).collect();
            reading.warnings.push(format!("The sheet \"{}\" was read, and not {}.", sheet.name, joined(&others, "or")));
        }
        reading.told.extend(source.guessed_encoding().filter(|_| corrections.encoding.is_none()).map(|encoding| {
            format!("Its accents were read as {encoding}; if they look wrong, say how the file was saved.")
        }));
        // A table's first row is as often a remark, so its file's name is the safer.
        let own_title = reading.title().filter(|_| reading.is_list || source.path().is_none()).map(str::to_owned);
        let is_one_of_several = armies.len() > 1 && corrections.sheet.is_some();
        let name = if is_one_of_several { sheet.name.clone() } else { own_title.unwrap_or_else(|| source.title()) };
        for army in reading.army.iter_mut().filter(|army| army.name.is_empty()) {
            army.name.clone_from(&name);
        }
        Ok(reading)
    }

    /// A table is read whole or not at all. A list is read without the lines that could not be.
    pub fn accepted(&self) -> Result<Army> {
        if !self.is_list || self.army.is_err() {
            Fault::unless_none(self.faults.clone())?;
        }
        self.army.clone()
    }

    fn title(&self) -> Option<&str> {
        /// Anything longer is a remark, and no name for an army.
        const LONGEST_TITLE: usize = 80;
        let (row, _) = self.lines.iter().find(|(_, meaning)| matches!(meaning, LineMeaning::Title))?;
        row.lone_cell().filter(|text| text.chars().count() <= LONGEST_TITLE)
    }

    /// The rules that the table says that it is for.
    pub fn own_rules(&self) -> Option<&str> {
        self.of_army("rules").map(|(_, cell)| cell)
    }

    /// The first cell of a column that is about the whole army.
    fn of_army(&self, key: &'static str) -> Option<(&Row, &str)> {
        let index = self.headings.iter().position(|heading| heading.column == Column::OfArmy(key))?;
        let rows =
            self.lines.iter().filter(|(_, meaning)| !matches!(meaning, LineMeaning::Title | LineMeaning::Header));
        rows.map(|(row, _)| (row, row.cell(index))).find(|(_, cell)| !cell.is_empty())
    }

    /// Every row was read, and every type is one that the rules name.
    pub fn is_exact(&self) -> bool {
        let is_near = |(row, _): &(Row, LineMeaning)| row.origin.as_ref().is_some_and(|origin| origin.is_nearest);
        self.is_whole() && !self.terms.iter().any(|term| term.is_nearest) && !self.lines.iter().any(is_near)
    }

    pub fn is_whole(&self) -> bool {
        self.army.is_ok() && self.faults.is_empty()
    }
}
