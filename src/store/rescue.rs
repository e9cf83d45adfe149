//! A damaged campaign's history, as far as it can be read, in a new file.

use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::file::{MIGRATIONS, blank, copy_out};
use super::steps::read_step;
use super::trouble::{Stored, Trouble};
use super::{Snapshot, codec};
use crate::battle::Fact;
use crate::campaign::Entry;
use crate::fault::{Result, refuse};
use crate::files::{explain, scratch_beside};

/// The tables that are copied as far as they can be read, and those in which a lost row spoils its step.
const WHOLE: [&str; 9] =
    ["documents", "states", "steps", "line", "branches", "campaign", "pictures", "notes", "rewrites"];
const BY_STEP: [&str; 3] = ["events", "blows", "turns"];

/// Returns how many steps were saved. The damaged file is only copied, and other lines of play are left behind.
pub fn rescue(damaged: &Path, to: &Path, accept: impl Fn(&Snapshot) -> Result<()>) -> Result<u32> {
    let (copy, work) = (scratch_beside(to)?, scratch_beside(to)?);
    std::fs::File::open(damaged)
        .and_then(|mut file| std::io::copy(&mut file, &mut copy.as_file()))
        .map_err(|error| explain(damaged, &error))?;
    let salvage = || -> Stored<(Connection, Option<u32>)> {
        let (old, new) = (Connection::open(copy.path())?, blank(work.path())?);
        // This comes before any other statement, or SQLite refuses the whole of a file that has been cut short.
        old.pragma_update(None, "writable_schema", true)?;
        if old.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize > MIGRATIONS.len() {
            return Err(Trouble::Newer);
        }
        new.execute_batch("PRAGMA foreign_keys = OFF; BEGIN")?;
        WHOLE.iter().for_each(|table| _ = copy_rows(&old, &new, table));
        let first_lost = first_unreadable(&new, &old)?;
        let lines = new
            .prepare("SELECT depth, step FROM line ORDER BY depth")?
            .query_map([], |row| row.try_into())?
            .collect::<rusqlite::Result<Vec<(u32, i64)>>>()?;
        let (mut last, mut head) = (None, None);
        for (expected, (depth, step)) in (0..).zip(lines) {
            head = read_step(&new, depth, head.as_ref())
                .ok()
                .filter(|head| depth == expected && step < first_lost && accept(&head.snapshot).is_ok());
            if head.is_none() {
                break;
            }
            last = Some((depth, step));
        }
        if let Some((depth, step)) = last {
            cut_back(&new, depth, step)?;
        }
        new.execute_batch("COMMIT")?;
        Ok((new, last.map(|(depth, _)| depth)))
    };
    match salvage() {
        Ok((new, Some(steps))) => copy_out(&new, to).map(|()| steps),
        Err(trouble @ (Trouble::Newer | Trouble::Full | Trouble::Unwritable)) => Err(trouble.explain(damaged)),
        _ => refuse!("{}: none of its history can be read. Restore a backup instead.", damaged.display()),
    }
}

/// In order, up to the first that cannot be read.
fn copy_rows(old: &Connection, new: &Connection, table: &str) -> Stored<()> {
    let mut reading = old.prepare(&format!("SELECT * FROM {table} ORDER BY rowid"))?;
    let columns = reading.column_count();
    let mut writing = new.prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns].join(", ")))?;
    let mut rows = reading.query([])?;
    while let Some(row) = rows.next()? {
        writing.execute(params_from_iter(
            (0..columns).map(|column| row.get::<_, Value>(column)).collect::<rusqlite::Result<Vec<_>>>()?,
        ))?;
    }
    Ok(())
}

/// Copies the facts, and returns the first step that may have lost some.
fn first_unreadable(new: &Connection, old: &Connection) -> Stored<i64> {
    let mut first = i64::MAX;
    for table in BY_STEP {
        if copy_rows(old, new, table).is_err() {
            first = first.min(new.query_row(
                &format!("SELECT coalesce(max(step), 1) + (max(step) IS NULL) FROM {table}"),
                [],
                |row| row.get(0),
            )?);
        }
    }
    type Check = fn(&[u8]) -> Stored<()>;
    let checks: [(&str, Check); 3] = [
        ("SELECT step, CAST(body AS BLOB) FROM events", |body| Ok(serde_json::from_slice::<Entry>(body).map(drop)?)),
        (
            "SELECT step, body FROM blows",
            |body| Ok(serde_json::from_str::<Vec<Fact>>(&codec::unpack(body)?).map(drop)?),
        ),
        ("SELECT step, (SELECT body FROM states WHERE id = state) FROM turns", |body| codec::unpack(body).map(drop)),
    ];
    for (query, check) in checks {
        let mut statement = new.prepare(&format!("{query} WHERE step IN (SELECT step FROM line)"))?;
        let rows =
            statement.query_map([], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, Vec<u8>>(1).unwrap_or_default())))?;
        first = rows.flatten().filter(|(_, body)| check(body).is_err()).map(|(step, _)| step).fold(first, i64::min);
    }
    Ok(first)
}

/// The notes of the other branches go with them, or the next what-if to take one's id would inherit them.
fn cut_back(new: &Connection, depth: u32, tip: i64) -> Stored<()> {
    new.execute("DELETE FROM line WHERE depth > ?", [depth])?;
    BY_STEP.iter().try_for_each(|table| {
        new.execute(&format!("DELETE FROM {table} WHERE step NOT IN (SELECT step FROM line)"), []).map(drop)
    })?;
    new.execute_batch(&format!(
        "DELETE FROM steps WHERE id NOT IN (SELECT step FROM line);
        INSERT OR IGNORE INTO campaign VALUES (1, '1', {depth}, 1);
        UPDATE campaign SET head = min(head, {depth});
        DELETE FROM branches WHERE id != (SELECT branch FROM campaign);
        INSERT OR IGNORE INTO branches SELECT branch, 'The original', branch, 0, 0 FROM campaign;
        UPDATE branches SET tip = {tip}, head = (SELECT head FROM campaign);
        DELETE FROM notes WHERE notebook NOT IN (SELECT notebook FROM branches);
        DELETE FROM notes WHERE picture NOT IN (SELECT id FROM pictures) AND picture IS NOT NULL;
        DELETE FROM rewrites WHERE mark NOT IN (SELECT coalesce(origin, id) FROM events);"
    ))?;
    Ok(())
}
