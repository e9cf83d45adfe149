//! A checksum for each row, so that damage cannot pass for history.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use flate2::Crc;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OptionalExtension, Result, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SealedTable {
    /// It is part of each seal's key, so it never changes.
    number: i64,
    pub name: &'static str,
}

const ROWS_A_TABLE: i64 = 1 << 40;

impl SealedTable {
    /// Each comes after those that it refers to.
    pub const ALL: [SealedTable; 12] = [
        SealedTable { number: 1, name: "documents" },
        SealedTable { number: 2, name: "states" },
        SealedTable { number: 3, name: "steps" },
        SealedTable { number: 4, name: "line" },
        SealedTable { number: 5, name: "branches" },
        SealedTable { number: 6, name: "campaign" },
        SealedTable { number: 7, name: "turns" },
        SealedTable { number: 8, name: "pictures" },
        SealedTable { number: 9, name: "notes" },
        SealedTable { number: 10, name: "rewrites" },
        SealedTable { number: 11, name: "events" },
        SealedTable { number: 12, name: "blows" },
    ];

    /// A photograph is too large to read at every check. Its hash stands for it, and is checked when it is shown.
    fn query(self) -> String {
        let columns = if self.name == "pictures" { "hash, width, height" } else { "*" };
        format!("SELECT rowid, {columns} FROM {}", self.name)
    }

    fn key(self, row: i64) -> i64 {
        self.number * ROWS_A_TABLE + row
    }

    fn seal_now(self, connection: &Connection, row: i64) -> Result<Option<u32>> {
        let mut query = connection.prepare_cached(&format!("{} WHERE rowid = ?", self.query()))?;
        query.query_row([row], seal_of).optional()
    }

    /// Whether a row has another seal than it should. One whose seal cannot be read has the benefit of the doubt.
    pub fn is_known_to_be_damaged(self, connection: &Connection, row: i64) -> bool {
        let kept = connection.query_row("SELECT seal FROM seals WHERE key = ?", [self.key(row)], |row| row.get(0));
        kept.is_ok_and(|kept: u32| self.seal_now(connection, row).ok() != Some(Some(kept)))
    }

    /// Whether it has just the rows that were sealed, as they were.
    pub fn is_as_sealed(self, connection: &Connection) -> Result<bool> {
        let mut rows = connection.prepare(&format!("{} ORDER BY rowid", self.query()))?;
        let mut seals = connection.prepare_cached("SELECT key - ?1, seal FROM seals WHERE key BETWEEN ?1 AND ?2")?;
        let mut kept = seals.query_map([self.key(0), self.key(ROWS_A_TABLE - 1)], |row| <(i64, u32)>::try_from(row))?;
        for now in rows.query_map([], |row| Ok((row.get(0)?, seal_of(row)?)))? {
            if Some(now?) != kept.next().transpose()? {
                return Ok(false);
            }
        }
        Ok(kept.next().is_none())
    }
}

fn seal_of(row: &Row) -> Result<u32> {
    let mut sum = Crc::new();
    let mut add = |tag: u8, bytes: &[u8]| {
        sum.update(&[tag]);
        sum.update(&(bytes.len() as u64).to_le_bytes());
        sum.update(bytes);
    };
    for column in 0..row.as_ref().column_count() {
        match row.get_ref(column)? {
            ValueRef::Null => add(0, &[]),
            ValueRef::Integer(number) => add(1, &number.to_le_bytes()),
            ValueRef::Real(number) => add(2, &number.to_le_bytes()),
            ValueRef::Text(text) => add(3, text),
            ValueRef::Blob(bytes) => add(4, bytes),
        }
    }
    Ok(sum.sum())
}

pub(super) fn seal_all(connection: &Connection) -> Result<()> {
    connection.execute("DELETE FROM seals", [])?;
    let mut keep = connection.prepare("INSERT INTO seals VALUES (?, ?)")?;
    for table in SealedTable::ALL {
        let mut query = connection.prepare(&table.query())?;
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            keep.execute((table.key(row.get(0)?), seal_of(row)?))?;
        }
    }
    Ok(())
}

/// Hears from SQLite of each row that changes, so that no statement has to remember its seal. SQLite says nothing of a
/// `DELETE` that has no `WHERE`.
pub(super) struct Sealer(Arc<Mutex<BTreeSet<(SealedTable, i64)>>>);

impl Sealer {
    pub fn attach(connection: &mut Connection) -> Result<Self> {
        let changed = Arc::<Mutex<BTreeSet<_>>>::default();
        let heard = changed.clone();
        connection.update_hook(Some(move |_, _: &str, name: &str, row| {
            if let Some(table) = SealedTable::ALL.into_iter().find(|table| table.name == name) {
                heard.lock().unwrap_or_else(PoisonError::into_inner).insert((table, row));
            }
        }))?;
        Ok(Self(changed))
    }

    /// Goes last in a transaction.
    pub fn seal_changes(&self, connection: &Connection) -> Result<()> {
        let changed = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        for (table, row) in changed {
            let key = table.key(row);
            match table.seal_now(connection, row)? {
                Some(seal) => connection.prepare_cached("REPLACE INTO seals VALUES (?, ?)")?.execute((key, seal))?,
                None => connection.prepare_cached("DELETE FROM seals WHERE key = ?")?.execute([key])?,
            };
        }
        Ok(())
    }
}
