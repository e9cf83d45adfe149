//! The sheets of an Excel or OpenDocument workbook, as the text that each cell shows.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::hidden_rows::hidden_rows;
use super::rows::{MOST_ROWS, Row, Worksheet, unguarded};
use super::xml::{attribute, each_event, unreadable};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::text::tidy;
use crate::storage::files::disk::MOST_BYTES;

/// By row and column, from 0.
type Cells = BTreeMap<(u32, u32), String>;

/// What a sheet has besides the values of its cells.
#[derive(Default)]
struct SheetLayout {
    merged: Vec<Dimensions>,
    hidden: BTreeSet<u32>,
    /// The format's own text for some cells.
    shown: Cells,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(&[0xD0, 0xCF, 0x11, 0xE0])
}

/// Hidden sheets are left out.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Worksheet>> {
    let mut layouts = Vec::new();
    let mut hidden = BTreeMap::new();
    if let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) {
        check_unpacked_size(&mut archive)?;
        layouts = open_document_layouts(&mut archive)?;
        hidden = hidden_rows(&mut archive)?;
    }
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for (index, about) in book.sheets_metadata().to_vec().into_iter().enumerate() {
        if about.visible == SheetVisible::Visible && about.typ == SheetType::WorkSheet {
            let mut layout: SheetLayout = layouts.get_mut(index).map(std::mem::take).unwrap_or_default();
            layout.hidden.extend(hidden.remove(&about.name).unwrap_or_default());
            layout.merged = match &mut book {
                Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(&about.name).map_err(unreadable)?,
                Sheets::Xls(book) => book.merge_cells_by_sheet_name(&about.name).map_err(unreadable)?,
                _ => layout.merged,
            };
            // A sheet that is too large to be an army must not bar the way to one that is.
            match cells(&mut book, &about.name) {
                Ok(cells) => {
                    sheets.push(Ok(Worksheet { name: tidy(&about.name), rows: into_rows(cells, &layout), list: None }))
                }
                Err(fault) => sheets.push(Err(fault.at(format!("sheet \"{}\"", about.name)))),
            }
        }
    }
    let has_rows = |sheet: &Result<Worksheet>| sheet.as_ref().is_ok_and(|sheet| !sheet.rows.is_empty());
    if sheets.iter().any(has_rows) {
        sheets.retain(has_rows);
    }
    sheets.into_iter().collect()
}

/// An archive's own account of its sizes cannot be trusted, so each part is unpacked and counted.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut room = MOST_BYTES;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(room + 1);
        match room.checked_sub(std::io::copy(&mut part, &mut std::io::sink()).map_err(unreadable)?) {
            Some(left) => room = left,
            None => refuse!("this is over {} MB when unpacked. Save the army's sheet as CSV.", MOST_BYTES >> 20),
        }
    }
    Ok(())
}

fn cells(book: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Result<Cells> {
    let mut cells = Cells::new();
    let mut rows = 0;
    let mut last_row = None;
    let mut keep = |(row, column): (u32, u32), text: String| {
        if !text.is_empty() {
            rows += usize::from(last_row.replace(row) != Some(row));
            Row::check_size(rows, column as usize)?;
            cells.insert((row, column), text);
        }
        Ok::<_, Fault>(())
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since one stray cell in a far corner would make the whole range enormous.
        let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
            match (Data::from(cell.value), cell.formula) {
                // A formula that was saved without its result is shown, so that it is not taken for an empty cell.
                (Data::Empty, Some(formula)) => keep(cell.pos, format!("={formula}"))?,
                (value, _) => keep(cell.pos, shown(&value))?,
            }
        }
        drop(reader);
        let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
        let formats: Vec<_> = reader.styles().iter().map(telling_format).collect();
        let has_any = formats.iter().any(Option::is_some);
        while has_any && let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
            let number = match cell.get_value() {
                DataRef::Float(number) => Some(*number),
                DataRef::DateTime(time) => Some(time.as_f64()),
                _ => None,
            };
            if let Some((format, number)) = formats.get(style).and_then(Option::as_ref).zip(number) {
                cells.insert(cell.get_position(), tidy(&format.format(number, &Default::default())));
            }
        }
    } else {
        let range = book.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .try_for_each(|(row, column, value)| keep((top + row as u32, left + column as u32), shown(value)))?;
    }
    Ok(cells)
}

/// A format that makes a number mean something else: a time, a percentage, or a code such as 007. Any other only
/// decorates it, and a date is best written in one way.
fn telling_format(style: &calamine::Style) -> Option<ssfmt::NumberFormat> {
    let code = &style.number_format.as_ref()?.format_code;
    let is_time = code.contains(':') && !code.contains(['y', 'Y']);
    (is_time || code.contains('%') || code.starts_with("00")).then(|| ssfmt::NumberFormat::parse(code).ok())?
}

fn shown(value: &Data) -> String {
    match value {
        Data::Float(number) => ((number * 1e9).round() / 1e9).to_string(),
        Data::Bool(is_so) => if *is_so { "TRUE" } else { "FALSE" }.to_owned(),
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            match date.as_f64() {
                ..1.0 => format!("{hour:02}:{minute:02}"),
                _ if (hour, minute) == (0, 0) => format!("{year}-{month:02}-{day:02}"),
                _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"),
            }
        }
        other => unguarded(tidy(&other.to_string())),
    }
}

/// A cell that is merged down over several rows speaks for each of them that has anything else in it.
fn into_rows(mut cells: Cells, layout: &SheetLayout) -> Vec<Row> {
    let merged = &layout.merged;
    for (place, text) in &layout.shown {
        cells.entry(*place).and_modify(|cell| *cell = tidy(text));
    }
    let width = cells.keys().map(|&(_, column)| column as usize + 1).max().unwrap_or(0);
    let mut rows = BTreeMap::<u32, Vec<String>>::new();
    for ((row, column), text) in cells {
        rows.entry(row).or_insert_with(|| vec![String::new(); width])[column as usize] = text;
    }
    for &Dimensions { start: (top, column), end: (bottom, _) } in merged.iter().filter(|span| span.start.0 < span.end.0)
    {
        if let Some(text) = rows.get(&top).and_then(|cells| cells.get(column as usize)).cloned() {
            rows.range_mut(top + 1..=bottom).for_each(|(_, cells)| cells[column as usize].clone_from(&text));
        }
    }
    rows.into_iter()
        .map(|(row, cells)| Row {
            number: row as usize + 1,
            cells,
            is_hidden: layout.hidden.contains(&row),
            ..Row::default()
        })
        .collect()
}

/// What calamine does not report of each sheet of an OpenDocument file. It would also build every repeat of a cell, so
/// a sheet that spreads too far is refused here first.
fn open_document_layouts(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<SheetLayout>> {
    const MOST_CELLS: u64 = 2_000_000;
    let count = |tag: &BytesStart, name: &str| attribute(tag, name).and_then(|text| text.parse().ok()).unwrap_or(1u32);
    let mut sheets = Vec::<SheetLayout>::new();
    let mut row = 0;
    let mut next_row = 0u32;
    let mut column = 0u32;
    let mut width = 0;
    let mut earlier_cells = 0;
    let mut cells = 0;
    // The cell whose text comes next, if its value is a number.
    let mut number_at = None;
    each_event(archive, "content.xml", |event| {
        let tag = match (event, sheets.last_mut()) {
            (Event::Start(tag) | Event::Empty(tag), _) => tag,
            (Event::Text(text), Some(sheet)) if !text.trim().is_empty() => {
                let is_telling = text.contains([':', '%'])
                    || text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
                sheet.shown.extend(number_at.take().filter(|_| is_telling).map(|place| (place, text.to_string())));
                return Ok(());
            }
            _ => return Ok(()),
        };
        match (tag.name().as_ref(), sheets.last_mut()) {
            ("table:table", _) => {
                sheets.push(SheetLayout::default());
                next_row = 0;
                width = 0;
                earlier_cells = cells;
            }
            ("table:table-row", Some(sheet)) => {
                row = next_row;
                column = 0;
                next_row = row.saturating_add(count(&tag, "table:number-rows-repeated"));
                if attribute(&tag, "table:visibility").is_some_and(|visibility| visibility != "visible") {
                    sheet.hidden.extend((row..next_row).take(MOST_ROWS.saturating_sub(sheet.hidden.len())));
                }
            }
            ("table:table-cell" | "table:covered-table-cell", Some(sheet)) => {
                let last = row.saturating_add(count(&tag, "table:number-rows-spanned").saturating_sub(1));
                sheet.merged.extend((last > row).then_some(Dimensions { start: (row, column), end: (last, column) }));
                let kind = attribute(&tag, "office:value-type");
                number_at = kind.as_ref().filter(|kind| *kind != "string").map(|_| (row, column));
                column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
                if kind.is_some() {
                    width = width.max(column);
                    cells = (u64::from(width) * u64::from(next_row)).saturating_add(earlier_cells);
                }
                if cells > MOST_CELLS {
                    refuse!("this spreads over more than {MOST_CELLS} cells. Copy the army to a workbook of its own.");
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(sheets)
}
