//! Tables for a spreadsheet.

use crate::engine::fault::{Fault, Result};
use crate::engine::text::is_like_formula;
use crate::present::pages::Table;

/// It starts with a byte-order mark, without which Excel misreads accents. A cell that a spreadsheet would take for a
/// formula gets an apostrophe in front.
pub fn csv(table: &Table) -> Result<Vec<u8>> {
    let guarded = |cell: &String| {
        if is_like_formula(cell) { format!("'{cell}") } else { cell.clone() }
    };
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let written = writer
        .write_record(table.heads.iter().map(guarded))
        .and_then(|()| table.rows.iter().try_for_each(|row| writer.write_record(row.iter().map(guarded))));
    written.ok().and_then(|()| writer.into_inner().ok()).ok_or_else(|| Fault::new("The table could not be written."))
}
