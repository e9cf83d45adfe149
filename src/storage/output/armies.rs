//! Armies as files: TOML to keep, and CSV for a spreadsheet.

use std::path::{Path, PathBuf};

use super::write_whole;
use crate::engine::army::Army;
use crate::engine::fault::{Result, refuse};
use crate::present::export::csv;
use crate::storage::files::{Rules, Shelf, army_table, army_text};

/// As the file's name asks.
pub fn save_army(army: &Army, rules: &Rules, path: &Path) -> Result<()> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv") => write_whole(path, &csv(&army_table(army, rules))?),
        Some("toml") => write_whole(path, army_text(army, rules).as_bytes()),
        _ => refuse!("{}: the name must end in .csv or .toml, to say what kind of file to make.", path.display()),
    }
}

/// Adds it to the library, never in place of another.
pub fn keep_army(army: &Army, rules: &Rules, home: &Path) -> Result<PathBuf> {
    let path = Shelf::Armies.unused(home, &army.name)?;
    save_army(army, rules, &path).map(|()| path)
}
