//! A damaged campaign's history, as far as it can be read, in a new file.

use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Row, params_from_iter};
use tempfile::NamedTempFile;

use super::audit::check_row;
use super::codec;
use super::error::{StoreError, StoreResult};
use super::file::{blank, copy_out};
use super::format::SaveFormat;
use super::seals::{SealedTable, seal_all};
use super::steps::{read_seed, read_step};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::storage::files::{explain, scratch_beside};
use crate::storage::saved::Snapshot;

/// The tables in which a lost row spoils its step.
const BY_STEP: [&str; 3] = ["events", "blows", "turns"];
/// More than a page holds, so that the rows after a lost page are still found.
const MOST_LOST_TOGETHER: u32 = 1000;

/// What could be read. Other lines of play are left behind.
pub struct Salvage {
    connection: Connection,
    _file: NamedTempFile,
    pub steps: u32,
    /// `None` if it was lost.
    pub seed: Option<Seed>,
}

impl Salvage {
    /// `None` if not even the start can be read. The damaged file is only copied, to beside `to`.
    pub fn of(damaged: &Path, to: &Path, accept: impl Fn(&Snapshot) -> Result<()>) -> Result<Option<Self>> {
        let copy = scratch_beside(to)?;
        let work = scratch_beside(to)?;
        std::fs::File::open(damaged)
            .and_then(|mut file| std::io::copy(&mut file, &mut copy.as_file()))
            .map_err(|error| explain(damaged, &error))?;
        match salvage(copy.path(), work, accept) {
            Err(error @ (StoreError::Newer | StoreError::Full)) => Err(error.explain(damaged)),
            salvaged => Ok(salvaged.ok()),
        }
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        copy_out(&self.connection, path)
    }
}

/// The new file is built in the old one's format, whatever that is, and then upgraded like any other.
fn salvage(copy: &Path, work: NamedTempFile, accept: impl Fn(&Snapshot) -> Result<()>) -> StoreResult<Salvage> {
    let old = Connection::open(copy)?;
    // This comes before any other statement, or SQLite refuses the whole of a file that has been cut short.
    old.pragma_update(None, "writable_schema", true)?;
    let format = match SaveFormat::of(&old) {
        Err(StoreError::Damaged | StoreError::Foreign) if is_a_table(&old, "seals") => SaveFormat::SEALED,
        Err(StoreError::Damaged | StoreError::Foreign) => SaveFormat(1),
        format => format?,
    };
    let mut new = blank(work.path(), format)?;
    new.execute_batch("PRAGMA foreign_keys = OFF; BEGIN")?;
    let mut first_lost = i64::MAX;
    for table in SealedTable::ALL {
        if let Some(last_before_loss) = copy_rows(&old, &new, table)? {
            first_lost = first_lost.min(first_spoilt_step(&new, table, last_before_loss)?);
        }
    }
    let seed = read_seed(&new).ok();
    let (steps, tip) = follow_the_line(&new, first_lost, accept)?.ok_or(StoreError::Damaged)?;
    cut_back(&new, steps, tip)?;
    if format >= SaveFormat::SEALED {
        seal_all(&new)?;
    }
    new.execute_batch("COMMIT")?;
    SaveFormat::LATEST.apply(&mut new)?;
    Ok(Salvage { connection: new, _file: work, steps, seed })
}

/// A view in a table's place might never end.
fn is_a_table(connection: &Connection, name: &str) -> bool {
    let kind = connection.query_row("SELECT type FROM sqlite_schema WHERE name = ?", [name], |row| row.get(0));
    kind.is_ok_and(|kind: String| kind == "table")
}

/// Copies every row that can be read and is sound. If any is lost, returns how many were copied before it.
fn copy_rows(old: &Connection, new: &Connection, table: SealedTable) -> StoreResult<Option<i64>> {
    let query = format!("SELECT *, rowid FROM {} WHERE rowid > ? ORDER BY rowid", table.name);
    let Some(mut reading) = old.prepare(&query).ok().filter(|_| is_a_table(old, table.name)) else {
        return Ok(Some(0));
    };
    let columns = reading.column_count() - 1;
    let marks = vec!["?"; columns].join(", ");
    let Ok(mut writing) = new.prepare(&format!("INSERT INTO {} VALUES ({marks})", table.name)) else {
        return Ok(Some(0));
    };
    let has_seals = is_a_table(old, "seals");
    let mut last_id = -1;
    let mut copied = 0;
    let mut failures = 0;
    let mut first_loss = None;
    while failures < MOST_LOST_TOGETHER {
        let mut rows = reading.query([last_id])?;
        loop {
            let (row, id) = match rows.next().and_then(|row| row.map(|row| Ok((row, row.get(columns)?))).transpose()) {
                Ok(Some(found)) => found,
                Ok(None) => return Ok(first_loss),
                Err(_) => break,
            };
            let is_sound = || check_row(table, row).is_ok() && !(has_seals && table.is_known_to_be_damaged(old, id));
            let values = match table.name {
                "documents" => mended_document(row),
                _ => (0..columns)
                    .map(|column| row.get(column).ok())
                    .collect::<Option<Vec<Value>>>()
                    .filter(|_| is_sound()),
            };
            match values.is_some_and(|values| writing.execute(params_from_iter(values)).is_ok()) {
                true => copied += 1,
                false => first_loss = first_loss.or(Some(copied)),
            }
            last_id = last_id.max(id);
            failures = 0;
        }
        first_loss = first_loss.or(Some(copied));
        last_id = last_id.saturating_add(1);
        failures += 1;
    }
    Ok(first_loss)
}

/// Nothing can be read without the design and the rules, and their hashes can show which one bit is wrong.
fn mended_document(row: &Row) -> Option<Vec<Value>> {
    const LONGEST_MENDED: usize = 48 << 10;
    let hash = row.get_ref(1).ok()?.as_bytes().ok()?;
    let mut body = row.get_ref(2).ok()?.as_bytes().ok()?.to_vec();
    let wrong_bits: u32 = codec::hash(&body).iter().zip(hash).map(|(one, two)| (one ^ two).count_ones()).sum();
    // Damage to the body changes about half of its hash. A few bits mean that the hash itself was hit.
    if wrong_bits > 16 {
        let (at, bit) = codec::flip_that_gives(body.get(..).filter(|body| body.len() <= LONGEST_MENDED)?, hash)?;
        body[at] ^= bit;
    }
    Some(vec![row.get(0).ok()?, Value::Blob(codec::hash(&body)), Value::Text(String::from_utf8(body).ok()?)])
}

/// Rows are written in order of step, so a lost one belongs to the step of the row before it, or to a later one.
fn first_spoilt_step(new: &Connection, table: SealedTable, rows_before: i64) -> StoreResult<i64> {
    if !BY_STEP.contains(&table.name) {
        return Ok(i64::MAX);
    }
    let query = format!("SELECT coalesce(max(step), 0) FROM (SELECT step FROM {} ORDER BY rowid LIMIT ?)", table.name);
    let earliest: i64 = new.query_row(&query, [rows_before], |row| row.get(0))?;
    if table.name != "blows" {
        // The start is worth keeping even with its opening words lost.
        return Ok(earliest.max(2));
    }
    const FIRST_BATTLE: &str = "SELECT min(id) FROM steps WHERE id >= ?
        AND (battle NOTNULL OR id IN (SELECT step FROM events WHERE kind = 'battle'))";
    Ok(new.query_row(FIRST_BATTLE, [earliest], |row| row.get::<_, Option<i64>>(0))?.unwrap_or(i64::MAX))
}

/// From the start, by the line where that can be read and otherwise by the newest step. Returns the last good step's
/// depth and id.
fn follow_the_line(
    new: &Connection,
    first_lost: i64,
    accept: impl Fn(&Snapshot) -> Result<()>,
) -> StoreResult<Option<(u32, i64)>> {
    const NEXT: &str = "SELECT id FROM steps WHERE depth = ?1 AND parent IS ?2
        AND id = coalesce((SELECT step FROM line WHERE depth = ?1), id)
        AND NOT EXISTS (SELECT * FROM turns WHERE step = steps.id AND state NOT IN (SELECT id FROM states))
        ORDER BY id DESC";
    new.execute_batch("CREATE INDEX searching_steps ON steps (depth); CREATE INDEX searching_turns ON turns (step)")?;
    let mut head = None;
    let mut last = None;
    for depth in 0.. {
        let parent = last.map(|(_, step)| step);
        let next = new.query_row(NEXT, (depth, parent), |row| row.get::<_, i64>(0)).optional()?;
        let Some(step) = next.filter(|&step| step < first_lost) else { break };
        new.execute("REPLACE INTO line VALUES (?, ?)", (depth, step))?;
        head = read_step(new, depth, head.as_ref()).ok().filter(|head| accept(&head.snapshot).is_ok());
        if head.is_none() {
            break;
        }
        last = Some((depth, step));
    }
    new.execute_batch("DROP INDEX searching_steps; DROP INDEX searching_turns")?;
    Ok(last)
}

/// The notes of the other branches go with them, or the next what-if to take one's id would inherit them.
fn cut_back(new: &Connection, depth: u32, tip: i64) -> StoreResult<()> {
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
