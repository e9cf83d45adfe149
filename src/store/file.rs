//! Creating, opening and checking the file.

use std::path::Path;

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use super::steps::{read_standing, read_step, write_step};
use super::trouble::{Stored, Trouble};
use super::{Record, Snapshot, Store};
use crate::dice::Seed;
use crate::fault::{Fault, Result};
use crate::files::{
    CAMPAIGN_ENDING, explain, folder_of, is_database, keep_new, refuses_to_sync, scratch_beside, title_of, unused,
};

/// "ADJT", in SQLite's header.
const APPLICATION_ID: i32 = 0x4144_4A54;

/// A file's format version is the number of these that it has had.
pub(super) const MIGRATIONS: &[M] = &[M::up(include_str!("../../migrations/001-steps.sql"))];

impl Store {
    /// Never overwrites. The file appears whole or not at all.
    pub fn create(path: &Path, seed: Seed, first: Snapshot, record: &Record) -> Result<Self> {
        let scratch = scratch_beside(path)?;
        let fill = || -> Stored<()> {
            let mut connection = blank(scratch.path())?;
            let transaction = connection.transaction()?;
            transaction
                .execute("INSERT INTO campaign (id, seed, head, branch) VALUES (1, ?, 0, 1)", [seed.to_string()])?;
            let step = write_step(&transaction, None, "[]", first, record)?.step;
            transaction.execute("INSERT INTO branches VALUES (1, 'The original', 1, ?, 0)", [step])?;
            Ok(transaction.commit()?)
        };
        fill().map_err(|trouble| trouble.explain(path))?;
        keep_new(scratch, path)?;
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, MIGRATIONS)
    }

    fn open_with(path: &Path, migrations: &[M]) -> Result<Self> {
        path.metadata().map_err(|error| explain(path, &error))?;
        if !is_database(path)? {
            return Err(Trouble::Foreign.explain(path));
        }
        let open = || {
            let mut connection = connect(path)?;
            let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
            match (pragma("application_id")?, usize::try_from(pragma("user_version")?)) {
                (APPLICATION_ID, Ok(version)) if version > migrations.len() => return Err(Trouble::Newer),
                (APPLICATION_ID, Ok(version)) if version == migrations.len() => {}
                (APPLICATION_ID, Ok(version @ 1..)) => {
                    check_pages(&connection)?;
                    let copy =
                        unused(folder_of(path), &format!("{} (format {version})", title_of(path)), CAMPAIGN_ENDING);
                    copy_out(&connection, &copy).map_err(|_| Trouble::Unwritable)?;
                    suit_the_disk(&connection, path)?;
                    Migrations::from_slice(migrations).to_latest(&mut connection)?
                }
                (APPLICATION_ID, _) => return Err(Trouble::Damaged),
                _ => return Err(Trouble::Foreign),
            }
            let reading = connection.transaction()?;
            let seed: String = reading.query_row("SELECT seed FROM campaign", [], |row| row.get(0))?;
            let (head, tip, branch, notebook) = read_standing(&reading)?;
            drop(reading);
            let seed = Seed(seed.parse().map_err(|_| Trouble::Damaged)?);
            Ok(Self { connection, path: path.to_owned(), seed, head, tip, branch, notebook, is_sound: None.into() })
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
                return Err(Trouble::Broken);
            }
            (0..=self.tip).try_for_each(|depth| {
                accept(&read_step(connection, depth, Some(&self.head))?.snapshot).map_err(|_| Trouble::Damaged)
            })
        })
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&Connection) -> Stored<T>) -> Result<T> {
        let done = work(&self.connection);
        if matches!(done, Err(Trouble::Broken | Trouble::Damaged)) {
            self.is_sound.set(Some(false));
        }
        done.map_err(|trouble| trouble.explain(&self.path))
    }

    /// A file in which any damage has been seen is never written to.
    pub(super) fn vouch(&self) -> Result<()> {
        match self.is_sound.get() {
            None => {
                self.read(check_pages)?;
                self.read(|connection| suit_the_disk(connection, &self.path))?;
                self.is_sound.set(Some(true));
                Ok(())
            }
            Some(true) => Ok(()),
            Some(false) => Err(self.damaged()),
        }
    }

    /// As it stood after the last step that was saved, even if the file has been removed since. Never overwrites.
    pub fn save_copy(&self, path: &Path) -> Result<()> {
        copy_out(&self.connection, path)
    }
}

fn check_pages(connection: &Connection) -> Stored<()> {
    let verdict = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Trouble::Broken) }
}

/// The copy appears whole or not at all, and never in place of another file.
pub(super) fn copy_out(connection: &Connection, path: &Path) -> Result<()> {
    let scratch = scratch_beside(path)?;
    let name = Path::new(".").join(scratch.path());
    let copy = || -> Stored<()> {
        // The copy is synced as it is kept, in a way that suits its own disk.
        let usual: i32 = connection.pragma_query_value(None, "synchronous", |row| row.get(0))?;
        connection.pragma_update(None, "synchronous", "OFF")?;
        let copied = connection.execute("VACUUM INTO CAST(? AS TEXT)", [name.as_os_str().as_encoded_bytes()]);
        connection.pragma_update(None, "synchronous", usual)?;
        Ok(copied.map(drop)?)
    };
    copy().map_err(|trouble| trouble.explain(path).with_remedy(None))?;
    keep_new(scratch, path)
}

/// SQLite gives up on a disk that cannot be told to sync. On a Mac it has a lesser way to ask, which shares accept.
fn suit_the_disk(connection: &Connection, path: &Path) -> Stored<()> {
    if !cfg!(target_os = "macos") && refuses_to_sync(path) {
        connection.pragma_update(None, "synchronous", "OFF")?;
    }
    Ok(())
}

/// A scratch file, given the tables of a campaign. It is synced once, when it is kept.
pub(super) fn blank(path: &Path) -> Stored<Connection> {
    let mut connection = connect(path)?;
    connection.pragma_update(None, "synchronous", "OFF")?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(connection)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Papers;

    #[test]
    fn a_copy_is_kept_before_a_migration() -> std::result::Result<(), Box<dyn std::error::Error>> {
        let (folder, papers) =
            (tempfile::tempdir()?, Papers { design: "a".into(), rules: "b".into(), fields: "c".into() });
        let (path, first) =
            (folder.path().join("war.adjutant"), Snapshot { papers, campaign: "{}".to_owned(), battle: None });
        Store::create(&path, Seed(1), first.clone(), &Record::default())?;
        Store::open_with(&path, &[MIGRATIONS, &[M::up("CREATE TABLE later (id)")]].concat())?;
        assert!(Store::open(&path).is_err_and(|fault| fault.to_string().contains("newer")));
        assert_eq!(
            Store::open(&folder.path().join(format!("war (format {}).adjutant", MIGRATIONS.len())))?.snapshot(),
            &first
        );
        Ok(())
    }
}
