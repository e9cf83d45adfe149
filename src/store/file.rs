//! Creating, opening and checking the file.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::trouble::{Stored, Trouble};
use super::{Record, Snapshot, Store, read_standing, read_step, write_step};
use crate::dice::Seed;
use crate::fault::{Fault, Result};
use crate::files::{explain, is_database, scratch_beside};

/// "ADJT", in SQLite's header.
const APPLICATION_ID: i32 = 0x4144_4A54;

/// A file's format version is the number of these that it has had.
const MIGRATIONS: &[M] = &[M::up(include_str!("../../migrations/001-steps.sql"))];

impl Store {
    /// Never overwrites. The file appears whole or not at all.
    pub fn create(path: &Path, seed: Seed, first: Snapshot, record: &Record) -> Result<Self> {
        let scratch = scratch_beside(path)?;
        let fill = || -> Stored<()> {
            let mut connection = connect(scratch.path())?;
            connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
            let transaction = connection.transaction()?;
            transaction
                .execute("INSERT INTO campaign (id, seed, head, branch) VALUES (1, ?, 0, 1)", [seed.to_string()])?;
            let step = write_step(&transaction, None, "[]", first, record)?.step;
            transaction.execute("INSERT INTO branches VALUES (1, 'The original', 1, ?, 0)", [step])?;
            Ok(transaction.commit()?)
        };
        fill().map_err(|trouble| trouble.explain(path))?;
        scratch.into_temp_path().persist_noclobber(path).map_err(|failure| explain(path, &failure.error))?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self> {
        std::fs::File::open(path).map_err(|error| explain(path, &error))?;
        let open = || {
            if !is_database(path) {
                return Err(Trouble::Foreign);
            }
            let mut connection = connect(path)?;
            let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
            match (pragma("application_id")?, usize::try_from(pragma("user_version")?)) {
                (APPLICATION_ID, Ok(version)) if version > MIGRATIONS.len() => return Err(Trouble::Newer),
                (APPLICATION_ID, Ok(1..)) => Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?,
                (APPLICATION_ID, _) => return Err(Trouble::Damaged),
                _ => return Err(Trouble::Foreign),
            }
            let reading = connection.transaction()?;
            let seed: String = reading.query_row("SELECT seed FROM campaign", [], |row| row.get(0))?;
            let (head, tip, branch, notebook) = read_standing(&reading)?;
            drop(reading);
            let seed = Seed(seed.parse().map_err(|_| Trouble::Damaged)?);
            Ok(Self { connection, path: path.to_owned(), seed, head, tip, branch, notebook })
        };
        open().map_err(|trouble| trouble.explain(path))
    }

    /// What to say when a state from this file makes no sense.
    pub fn damaged(&self) -> Fault {
        Trouble::Damaged.explain(&self.path)
    }

    /// Runs SQLite's own check, and has `accept` read every step of the line.
    pub fn check(&self, accept: impl Fn(&Snapshot) -> Result<()>) -> Result<()> {
        self.read(|connection| {
            if connection.pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0))? != "ok" {
                return Err(Trouble::Damaged);
            }
            (0..=self.tip).try_for_each(|depth| {
                accept(&read_step(connection, depth, Some(&self.head))?.snapshot).map_err(|_| Trouble::Damaged)
            })
        })
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&Connection) -> Stored<T>) -> Result<T> {
        work(&self.connection).map_err(|trouble| trouble.explain(&self.path))
    }
}

/// The rollback journal is SQLite's default, and keeps everything in one file for players who copy or sync it.
fn connect(path: &Path) -> Stored<Connection> {
    // SQLite would read a bare name such as `file:war` or `:memory:` as something other than a file.
    let path = Path::new(".").join(path);
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(std::time::Duration::from_secs(2))?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    Ok(connection)
}
