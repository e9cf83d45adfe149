//! What a command says: its reply on standard output, and its remarks on standard error.

use std::io::Write;
use std::path::Path;

use serde_json::Value;

use crate::app::session::Session;
use crate::engine::dice::Seed;
use crate::engine::fault::Result;

pub struct Reply {
    pub text: String,
    pub json: Value,
}

impl Reply {
    pub fn saved(path: &Path) -> Self {
        Self::new([format!("Saved {}.", path.display())], serde_json::json!({ "file": path.display().to_string() }))
    }

    pub fn new(lines: impl IntoIterator<Item = String>, json: Value) -> Self {
        Self { text: lines.into_iter().collect::<Vec<_>>().join("\n"), json }
    }
}

/// Standard error, so that standard output stays one JSON value.
pub fn aside(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr().lock(), "{message}");
}

/// Runs something that takes steps, and says so if that sets aside steps that had been undone.
pub fn stepping<T>(session: &mut Session, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
    let undone = session.redoable();
    let done = work(session)?;
    if undone > 0 && session.redoable() == 0 {
        aside(format!(
            "Set aside: {} that had been undone. `branch` lists them.",
            crate::engine::text::counted(undone, "step")
        ));
    }
    Ok(done)
}

pub fn warn(warning: impl std::fmt::Display) {
    aside(format!("Warning: {warning}"));
}

/// The given seed, or a fresh one, which is shown so that the run can be repeated.
pub fn seed_or_fresh(seed: Option<u64>) -> Seed {
    seed.map(Seed).unwrap_or_else(|| {
        let seed = Seed::fresh();
        aside(format!("Seed {seed}"));
        seed
    })
}

/// Rows as lines, with each column as wide as its widest cell.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        row.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}")).collect::<String>()
    };
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
