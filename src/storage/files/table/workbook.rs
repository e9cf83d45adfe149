//! The sheets of an Excel or OpenDocument workbook, as the text that each cell shows.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::rows::{Row, Worksheet, unguarded};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::text::tidy;
use crate::storage::files::disk::MOST_BYTES;

/// By row and column, from 0.
type Cells = BTreeMap<(u32, u32), String>;

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(&[0xD0, 0xCF, 0x11, 0xE0])
}

fn unreadable<E>(_: E) -> Fault {
    Fault::new(
        "this is not a workbook that can be read: it may be damaged, locked with a password, or another kind of file. \
         Open it, and save a copy as xlsx, ods or CSV.",
    )
}

/// Hidden sheets are left out.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Worksheet>> {
    let mut spans = match ZipArchive::new(Cursor::new(bytes)) {
        Ok(mut archive) => check_unpacked_size(&mut archive).and_then(|()| open_document_spans(&mut archive))?,
        Err(_) => Vec::new(),
    };
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for (index, about) in book.sheets_metadata().to_vec().into_iter().enumerate() {
        if about.visible == SheetVisible::Visible && about.typ == SheetType::WorkSheet {
            let merged = match &mut book {
                Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(&about.name).map_err(unreadable)?,
                Sheets::Xls(book) => book.merge_cells_by_sheet_name(&about.name).map_err(unreadable)?,
                _ => spans.get_mut(index).map(std::mem::take).unwrap_or_default(),
            };
            // A sheet that is too large to be an army must not bar the way to one that is.
            match cells(&mut book, &about.name) {
                Ok(cells) => sheets.push(Ok(Worksheet { name: tidy(&about.name), rows: into_rows(cells, &merged) })),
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
    } else {
        let range = book.worksheet_range(name).map_err(unreadable)?;
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .try_for_each(|(row, column, value)| keep((top + row as u32, left + column as u32), shown(value)))?;
    }
    Ok(cells)
}

fn shown(value: &Data) -> String {
    match value {
        Data::Float(number) => ((number * 1e9).round() / 1e9).to_string(),
        Data::Bool(is_so) => if *is_so { "TRUE" } else { "FALSE" }.to_owned(),
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => unguarded(tidy(&other.to_string())),
    }
}

/// A cell that is merged down over several rows speaks for each of them that has anything else in it.
fn into_rows(cells: Cells, merged: &[Dimensions]) -> Vec<Row> {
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
    rows.into_iter().map(|(row, cells)| Row { number: row as usize + 1, cells, is_runaway: false }).collect()
}

/// The merged cells of each sheet of an OpenDocument file, which calamine does not report. It would also build every
/// repeat of a cell, so a sheet that spreads too far is refused here first.
fn open_document_spans(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Vec<Dimensions>>> {
    const MOST_CELLS: u64 = 2_000_000;
    let Ok(content) = archive.by_name("content.xml") else { return Ok(Vec::new()) };
    let attribute = |tag: &BytesStart, name: &str| Some(tag.try_get_attribute(name).ok()??.value.to_string());
    let count = |tag: &BytesStart, name: &str| attribute(tag, name).and_then(|text| text.parse().ok()).unwrap_or(1u32);
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    let mut sheets = Vec::<Vec<Dimensions>>::new();
    let mut row = 0;
    let mut next_row = 0u32;
    let mut column = 0u32;
    let mut width = 0;
    let mut earlier_cells = 0;
    let mut cells = 0;
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                sheets.push(Vec::new());
                next_row = 0;
                width = 0;
                earlier_cells = cells;
            }
            "table:table-row" => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count(&tag, "table:number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let last = row.saturating_add(count(&tag, "table:number-rows-spanned").saturating_sub(1));
                let span = (last > row).then_some(Dimensions { start: (row, column), end: (last, column) });
                sheets.last_mut().into_iter().for_each(|spans| spans.extend(span));
                column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
                if attribute(&tag, "office:value-type").is_some() {
                    width = width.max(column);
                    cells = (u64::from(width) * u64::from(next_row)).saturating_add(earlier_cells);
                }
                if cells > MOST_CELLS {
                    refuse!("this spreads over more than {MOST_CELLS} cells. Copy the army to a workbook of its own.");
                }
            }
            _ => {}
        }
    }
}
