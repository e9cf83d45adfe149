//! Reads one sheet's rows into an army.

use std::borrow::Cow;

use super::columns::{ColumnLayout, find_header};
use super::lines::Lines;
use super::{Column, Corrections, Heading, LineMeaning, Reading, Row, Worksheet};
use crate::engine::army::{Army, ArmyFormation, EVERYDAY, Lexicon, MOST_UNITS, Unit, number_namesakes, points};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::rules::{RuleSet, TypeId};
use crate::engine::text::{joined, tidy};

impl Reading {
    pub(super) fn of_sheet(
        sheet: &Worksheet,
        place: &str,
        lexicon: &Lexicon,
        corrections: &Corrections,
    ) -> Result<Self> {
        let rules = lexicon.rules;
        let is_list = sheet.list.is_some();
        let found = match corrections.header {
            _ if is_list => Some(0),
            Some(number) => sheet.rows.iter().position(|row| row.number == number),
            None => find_header(&sheet.rows, rules).map(|(index, _)| index),
        };
        let all = edited(&sheet.rows, found, corrections).map_err(|fault| fault.at(place))?;
        let header = found.map(|index| &all[index]);
        let titles = &all[..found.unwrap_or(0)];
        let rows = &all[found.map_or(0, |index| index + 1)..];
        let mut layout = ColumnLayout::new(header, rows, lexicon);
        let settled = layout.settle(corrections, header.is_some(), is_list);
        let ColumnLayout { headings, mut warnings, .. } = layout;
        check_length(rows, &headings, place)?;
        let is_like_unit =
            |row: &&Row| row.filled().count() > 1 && row.filled().any(|cell| rules.find_type(cell).is_some());
        for row in titles.iter().filter(is_like_unit) {
            warnings.push(format!("Row {} stands above the header, so it was not read as a unit.", row.number));
        }
        let mut lines: Vec<(Row, LineMeaning)> = titles.iter().map(|row| (row.clone(), LineMeaning::Title)).collect();
        lines.extend(header.filter(|_| !is_list).map(|row| (row.clone(), LineMeaning::Header)));
        let mut reader = Lines::new(&headings, header, corrections, lexicon);
        let last_full = rows.iter().rposition(|row| row.filled().count() > 1).unwrap_or(rows.len());
        for (index, row) in rows.iter().enumerate() {
            let is_set_apart = lines.last().is_none_or(|(before, meaning)| {
                before.number + 1 < row.number || matches!(meaning, LineMeaning::Total | LineMeaning::Remark)
            });
            lines.push((row.clone(), reader.read(row, is_set_apart, index > last_full)));
        }
        let Lines { mut formations, entries, warnings: more, mut special_rules, .. } = reader;
        warnings.extend(more);
        let (terms, mut told) = entries.finish();
        if !headings.iter().any(|heading| matches!(heading.column, Column::OfArmy(_))) {
            told.extend(appoint_brigadiers(&mut formations, rules));
        }
        if let Some(list) = &sheet.list {
            number_namesakes(formations.iter_mut().flat_map(|formation| &mut formation.units));
            special_rules.extend_from_slice(&list.special_rules);
        }
        let at_row = |row: &Row, fault: Fault| fault.at(format!("{place}, {}", row.place()));
        let faults = lines.iter().filter_map(|(row, meaning)| match meaning {
            LineMeaning::Faulty(fault) => Some(at_row(row, fault.clone())),
            _ => None,
        });
        let mut reading = Self {
            sheets: Vec::new(),
            sheet: sheet.name.clone(),
            is_list,
            faults: faults.collect(),
            headings,
            lines,
            terms,
            warnings,
            told,
            army: Ok(Army::default()),
        };
        let army = Army {
            formations,
            special_rules,
            limit: sheet.list.as_ref().and_then(|list| list.limit),
            ..Army::default()
        };
        let top = header.or(rows.first()).filter(|_| !is_list);
        let at_top = |fault: Fault| top.map_or(fault.clone().at(place), |row| at_row(row, fault));
        let is_sound = settled.and_then(|()| reading.check_columns(rules)).map_err(at_top);
        if is_sound.is_err() {
            reading.faults.clear();
        }
        reading.army = is_sound.and_then(|()| match army.formations.is_empty() {
            true if is_list => {
                Err(at_top(Fault::new("no units could be read. Write them like 3 x Infantry, one to a line.")))
            }
            true => Err(at_top(Fault::new("There are no units under this header. Add a row for each."))),
            false => reading.with_own_columns(army).map_err(|(row, fault)| at_row(row, fault)),
        });
        Ok(reading)
    }

    fn check_columns(&self, rules: &RuleSet) -> Result<()> {
        let has = |column| self.headings.iter().any(|heading| heading.column == column);
        let has_units = self.lines.iter().any(|(_, meaning)| matches!(meaning, LineMeaning::Units(..)));
        if !(has(Column::Type) || has(Column::Name) && (rules.takes_any_type || has_units)) {
            refuse!("no row heads a Type column. Start the table with a row such as Unit,Type,Quality,SP.");
        }
        Ok(())
    }

    /// With what its last columns say of the whole army.
    fn with_own_columns(&self, army: Army) -> std::result::Result<Army, (&Row, Fault)> {
        fn read<'a, T>(
            cell: Option<(&'a Row, &str)>,
            parse: impl Fn(&str) -> Result<T>,
        ) -> std::result::Result<Option<T>, (&'a Row, Fault)> {
            cell.map(|(row, text)| parse(text).map_err(|fault| (row, fault))).transpose()
        }
        let headings = |text: &str| {
            Ok(text.split(';').map(tidy).filter(|heading| !["", "–"].contains(&heading.as_str())).collect())
        };
        Ok(Army {
            name: self.of_army("name").map(|(_, name)| name.to_owned()).unwrap_or_default(),
            colour: read(self.of_army("colour"), |text| text.to_owned().try_into())?,
            flag: read(self.of_army("flag"), |text| text.to_owned().try_into())?,
            limit: read(self.of_army("points"), points)?.or(army.limit),
            columns: read(self.of_army("columns"), headings)?,
            ..army
        })
    }
}

/// With the cells that the player has typed over.
fn edited<'a>(rows: &'a [Row], header: Option<usize>, corrections: &Corrections) -> Result<Cow<'a, [Row]>> {
    let mut edited = Cow::from(rows);
    for ((number, column), text) in &corrections.cells {
        let Some(index) = rows.iter().position(|row| row.number == *number) else {
            refuse!("there is nothing in row {number} to change. The preview shows each row's number.")
        };
        let by_heading = || rows[header?].cells.iter().position(|heading| heading.eq_ignore_ascii_case(column));
        let by_number = column.parse::<usize>().ok().filter(|place| (1..=super::rows::MOST_COLUMNS).contains(place));
        let Some(place) = by_number.map(|place| place - 1).or_else(by_heading) else {
            refuse!("no column is headed \"{column}\". Give its number, from 1.")
        };
        let row = &mut edited.to_mut()[index];
        row.cells.resize(row.cells.len().max(place + 1), String::new());
        row.cells[place] = tidy(text);
        if let Some(origin) = &mut row.origin {
            origin.overrule();
        }
    }
    Ok(edited)
}

/// Before any row is read, since reading them all is what takes the time.
fn check_length(rows: &[Row], headings: &[Heading], place: &str) -> Result<()> {
    let find = |column| headings.iter().position(|heading| heading.column == column);
    let Some(index) = find(Column::Type).or(find(Column::Name)) else { return Ok(()) };
    let is_alone = headings.iter().filter(|heading| heading.is_used).count() == 1;
    let is_unit = |row: &&Row| {
        !row.cell(index).is_empty()
            && (is_alone || row.lone_cell().is_none())
            && !super::lines::is_total(row.cell(index))
    };
    match rows.iter().filter(is_unit).nth(MOST_UNITS) {
        Some(row) => refuse!("{place}, {}: An army may have {MOST_UNITS} units. Split this one in two.", row.place()),
        None => Ok(()),
    }
}

/// Where the rules have brigadiers, a list with a general in each formation has one commander, and the rest lead brigades.
fn appoint_brigadiers(formations: &mut [ArmyFormation], rules: &RuleSet) -> Option<String> {
    let brigadier = rules.types.iter().position(|kind| kind.brigadier)?;
    let brigadier = Unit::plain(TypeId(brigadier as u8), rules);
    let is_commander = |unit: &Unit| unit.is_general() && unit.kind != brigadier.kind;
    let size = |formation: &ArmyFormation| {
        let ranks = formation.name.split([' ', ',']).filter_map(|word| EVERYDAY.sense_of(word).formation);
        if formation.name.is_empty() { 0 } else { ranks.max().unwrap_or(u8::MAX) }
    };
    let led = formations.iter().enumerate().filter(|(_, formation)| formation.units.iter().any(is_commander));
    let (highest, _) = led.min_by_key(|(_, formation)| size(formation))?;
    let mut names = Vec::new();
    for (_, formation) in formations.iter_mut().enumerate().filter(|&(index, _)| index != highest) {
        for unit in formation.units.iter_mut().filter(|unit| is_commander(unit)) {
            unit.kind.clone_from(&brigadier.kind);
            names.push(unit.name.clone());
        }
    }
    (!names.is_empty()).then(|| format!("Read as brigadiers: {}.", joined(&names, "and")))
}
