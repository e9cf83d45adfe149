//! Creating, opening and copying the file, and making sure of it before anything is written.

use std::cell::Cell;
use std::path::Path;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::Store;
use super::audit::{audit, audit_in_full};
use super::error::{StoreError, StoreResult};
use super::format::SaveFormat;
use super::seals::{Sealer, seal_all};
use super::soundness::{Soundness, Stamp};
use super::steps::{read_seed, read_standing, read_step, write_step};
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result};
use crate::engine::play::StepRecord;
use crate::storage::files::{
    CAMPAIGN_ENDING, explain, folder_of, is_database, keep_new, refuses_to_sync, scratch_beside, title_of, unused,
};
use crate::storage::saved::Snapshot;

/// A war of up to so many bytes, less its photographs, is audited as it is opened, which takes a few milliseconds. A
/// longer one waits until its whole history is read, or something is written.
const AUDITED_AT_ONCE: i64 = 2 << 20;

impl Store {
    /// Never overwrites. The file appears whole or not at all.
    pub fn create(path: &Path, seed: Seed, first: Snapshot, record: &StepRecord<String>) -> Result<Self> {
        let scratch = scratch_beside(path)?;
        let fill = || -> StoreResult<()> {
            let mut connection = blank(scratch.path(), SaveFormat::LATEST)?;
            let transaction = connection.transaction()?;
            transaction
                .execute("INSERT INTO campaign (id, seed, head, branch) VALUES (1, ?, 0, 1)", [seed.to_string()])?;
            let step = write_step(&transaction, None, "[]", first, record)?.step;
            transaction.execute("INSERT INTO branches VALUES (1, 'The original', 1, ?, 0)", [step])?;
            seal_all(&transaction)?;
            Ok(transaction.commit()?)
        };
        fill().map_err(|error| error.explain(path))?;
        keep_new(scratch, path)?;
        Self::open(path)
    }

    /// Nothing is written. A file of an older format is read as it is.
    pub fn open(path: &Path) -> Result<Self> {
        path.metadata().map_err(|error| explain(path, &error))?;
        if !is_database(path)? {
            return Err(StoreError::Foreign.explain(path));
        }
        let open = || -> StoreResult<Self> {
            let mut connection = connect(path)?;
            let sealer = Sealer::attach(&mut connection)?;
            let reading = connection.transaction()?;
            let format = SaveFormat::of(&reading)?;
            let mut soundness = Soundness::Unknown;
            format.check_schema(&reading)?;
            if size_without_photographs(&reading)? <= AUDITED_AT_ONCE {
                audit(&reading, format)?;
                soundness = Soundness::Sound(Stamp::of(path));
            }
            let seed = read_seed(&reading)?;
            let (head, tip, branch, notebook) = read_standing(&reading)?;
            drop(reading);
            let path = path.to_owned();
            let soundness = Cell::new(soundness);
            Ok(Self { connection, sealer, path, format, seed, head, tip, branch, notebook, soundness, is_ready: false })
        };
        open().map_err(|error| error.explain(path))
    }

    /// What to say when a state from this file makes no sense.
    pub fn damaged(&self) -> Fault {
        self.soundness.set(Soundness::Damaged);
        StoreError::Damaged.explain(&self.path)
    }

    /// Audits every byte that is in use, and has `accept` read every step of the line.
    pub fn check(&self, accept: impl Fn(&Snapshot) -> Result<()>) -> Result<()> {
        self.read(|connection| {
            let _reading = connection.unchecked_transaction()?;
            audit_in_full(connection, SaveFormat::of(connection)?)?;
            (0..=self.tip).try_for_each(|depth| {
                accept(&read_step(connection, depth, Some(&self.head))?.snapshot).map_err(|_| StoreError::Damaged)
            })
        })
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&Connection) -> StoreResult<T>) -> Result<T> {
        work(&self.connection).map_err(|error| self.explain(error))
    }

    pub(super) fn explain(&self, error: StoreError) -> Fault {
        if matches!(error, StoreError::Broken | StoreError::Damaged | StoreError::Altered) {
            self.soundness.set(Soundness::Damaged);
        }
        error.explain(&self.path)
    }

    /// Audits the file, unless that has been done since anything else wrote to it.
    pub(super) fn make_sure(&self) -> Result<()> {
        match self.soundness.get() {
            Soundness::Damaged => return Err(self.damaged()),
            Soundness::Sound(stamp) if stamp == Stamp::of(&self.path) => return Ok(()),
            Soundness::Sound(_) | Soundness::Unknown => {}
        }
        self.read(|connection| {
            // SQLite would trust its cache even of a file that has been copied over.
            connection.execute_batch("PRAGMA shrink_memory")?;
            let _reading = connection.unchecked_transaction()?;
            audit(connection, SaveFormat::of(connection)?)?;
            if read_seed(connection)? != self.seed || !self.head.is_in(connection)? {
                return Err(StoreError::Replaced);
            }
            self.soundness.set(Soundness::Sound(Stamp::of(&self.path)));
            Ok(())
        })
    }

    /// Looks at the file afresh, to see that what was saved is there: a sync program may have written over it.
    pub fn confirm(&self) -> Result<()> {
        let afresh = Self::open(&self.path)?;
        match afresh.read(|connection| self.head.is_in(connection))? && afresh.seed == self.seed {
            true => Ok(()),
            false => Err(StoreError::Replaced.explain(&self.path)),
        }
    }

    /// A file in which any damage has been seen is never written to. One of an older format is copied, and upgraded.
    pub(super) fn get_ready_to_write(&mut self) -> Result<()> {
        self.make_sure()?;
        if self.is_ready {
            return Ok(());
        }
        self.format = self.read(SaveFormat::of)?;
        // SQLite gives up on a disk that cannot be told to sync. On a Mac it has a lesser way to ask, which shares take.
        if !cfg!(target_os = "macos") && refuses_to_sync(&self.path) {
            self.read(|connection| Ok(connection.pragma_update(None, "synchronous", "OFF")?))?;
        }
        if self.format < SaveFormat::LATEST {
            self.upgrade()?;
        }
        self.is_ready = true;
        Ok(())
    }

    fn upgrade(&mut self) -> Result<()> {
        let title = format!("{} (format {})", title_of(&self.path), self.format.0);
        let copy = unused(folder_of(&self.path), &title, CAMPAIGN_ENDING);
        copy_out(&self.connection, &copy).map_err(|_| StoreError::Unwritable.explain(&self.path))?;
        if let Err(error) = SaveFormat::LATEST.apply(&mut self.connection) {
            _ = std::fs::remove_file(copy);
            return Err(self.explain(error));
        }
        self.format = SaveFormat::LATEST;
        // An older program left deleted notes and photographs in the file's free pages. With no room to, no harm is done.
        _ = self.connection.execute_batch("VACUUM");
        Ok(())
    }

    /// As it stood after the last step that was saved, even if the file has been removed since. Never overwrites.
    pub fn save_copy(&self, path: &Path) -> Result<()> {
        self.make_sure()?;
        copy_out(&self.connection, path)
    }
}

fn size_without_photographs(connection: &Connection) -> StoreResult<i64> {
    const SIZE: &str = "SELECT (page_count - freelist_count) * page_size - (SELECT total(length(body)) FROM pictures)
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    Ok(connection.query_row(SIZE, [], |row| row.get::<_, f64>(0))? as i64)
}

/// The copy appears whole or not at all, and never in place of another file.
pub(super) fn copy_out(connection: &Connection, path: &Path) -> Result<()> {
    let scratch = scratch_beside(path)?;
    let name = Path::new(".").join(scratch.path());
    let copy = || -> StoreResult<()> {
        // The copy is synced as it is kept, in a way that suits its own disk.
        let usual: i32 = connection.pragma_query_value(None, "synchronous", |row| row.get(0))?;
        connection.pragma_update(None, "synchronous", "OFF")?;
        let copied = connection.execute("VACUUM INTO CAST(? AS TEXT)", [name.as_os_str().as_encoded_bytes()]);
        connection.pragma_update(None, "synchronous", usual)?;
        Ok(copied.map(drop)?)
    };
    copy().map_err(|error| error.explain(path).with_remedy(None))?;
    keep_new(scratch, path)
}

/// A scratch file, given the tables of a campaign. It is synced once, when it is kept.
pub(super) fn blank(path: &Path, format: SaveFormat) -> StoreResult<Connection> {
    let mut connection = connect(path)?;
    connection.pragma_update(None, "synchronous", "OFF")?;
    format.apply(&mut connection)?;
    Ok(connection)
}

/// The rollback journal is SQLite's default, and keeps everything in one file for players who copy or sync it.
fn connect(path: &Path) -> StoreResult<Connection> {
    // SQLite would read a bare name such as `file:war` or `:memory:` as something other than a file.
    let path = Path::new(".").join(path);
    let connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(std::time::Duration::from_secs(2))?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    // EXTRA syncs the folder once the journal is gone, and only `fullfsync` empties a Mac's drive cache. Without both, a
    // power cut could take back a step that the player had seen.
    connection.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON",
    )?;
    Ok(connection)
}
