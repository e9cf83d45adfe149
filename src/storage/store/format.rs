//! The formats of a campaign's file: its tables, and how an older one is brought up to date.

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookError, M, Migrations};

use super::error::{StoreError, StoreResult};
use super::seals;

/// "ADJT", in SQLite's header.
const APPLICATION_ID: i32 = 0x4144_4A54;

/// A file's format is the number of these that it has had.
const MIGRATIONS: [&str; 2] =
    [include_str!("../../../migrations/001-steps.sql"), include_str!("../../../migrations/002-seals.sql")];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct SaveFormat(pub usize);

impl SaveFormat {
    pub const LATEST: SaveFormat = SaveFormat(MIGRATIONS.len());
    /// The first to have seals, and notes that know their battle.
    pub const SEALED: SaveFormat = SaveFormat(2);

    pub fn of(connection: &Connection) -> StoreResult<Self> {
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        match (pragma("application_id")?, usize::try_from(pragma("user_version")?)) {
            (APPLICATION_ID, Ok(number)) if number > MIGRATIONS.len() => Err(StoreError::Newer),
            (APPLICATION_ID, Ok(number @ 1..)) => Ok(Self(number)),
            (APPLICATION_ID, _) => Err(StoreError::Damaged),
            _ => Err(StoreError::Foreign),
        }
    }

    /// Brings an empty file, or one of an older format, up to this one in a single transaction.
    pub fn apply(self, connection: &mut Connection) -> StoreResult<()> {
        let seal = move |transaction: &Transaction| {
            transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
            if self >= Self::SEALED {
                seals::seal_all(transaction).map_err(HookError::RusqliteError)?;
            }
            Ok(())
        };
        let (last, earlier) = MIGRATIONS[..self.0].split_last().ok_or(StoreError::Damaged)?;
        let steps = earlier.iter().map(|sql| M::up(sql)).chain([M::up_with_hook(last, seal)]);
        Ok(Migrations::new(steps.collect()).to_latest(connection)?)
    }

    /// A file from someone else could hold a trigger, or an endless view in place of ours. Tables and views that a
    /// player has added for queries are let be, since nothing of ours runs them.
    pub fn check_schema(self, connection: &Connection) -> StoreResult<()> {
        const SCHEMA: &str = "SELECT type, name, tbl_name, sql FROM sqlite_schema WHERE sql NOTNULL";
        let expected = self.schema()?;
        let mut found = 0;
        for object in connection.prepare(SCHEMA)?.query_map([], |row| row.try_into())? {
            let (kind, name, table, sql): (String, String, String, String) = object?;
            let is_ours = |name: &str| expected.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
            if expected.contains(&(name.clone(), without_spaces(&sql))) {
                found += 1;
            } else if is_ours(&name) || kind == "trigger" || kind == "index" && is_ours(&table) {
                return Err(StoreError::Altered);
            }
        }
        if found == expected.len() { Ok(()) } else { Err(StoreError::Altered) }
    }

    /// The name and the statement of each table, index and view.
    fn schema(self) -> StoreResult<Vec<(String, String)>> {
        let text = SCHEMAS.get(self.0 - 1).ok_or(StoreError::Damaged)?;
        let objects = text.lines().filter_map(|line| line.split_once(' '));
        Ok(objects.map(|(name, sql)| (name.to_owned(), sql.to_owned())).collect())
    }
}

/// What the migrations come to, for each format. To run them at every opening would double its time.
const SCHEMAS: [&str; MIGRATIONS.len()] =
    [include_str!("../../../migrations/001-schema.txt"), include_str!("../../../migrations/002-schema.txt")];

/// Line ends differ with the system that built the program.
fn without_spaces(sql: &str) -> String {
    sql.split_ascii_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_formats_schema_is_what_its_migrations_make() {
        for (index, written) in SCHEMAS.into_iter().enumerate() {
            let mut connection = Connection::open_in_memory().unwrap();
            SaveFormat(index + 1).apply(&mut connection).unwrap();
            let mut all = connection.prepare("SELECT name, sql FROM sqlite_schema WHERE sql NOTNULL").unwrap();
            let objects = all.query_map([], |row| <(String, String)>::try_from(row)).unwrap().map(Result::unwrap);
            let made: Vec<String> = objects.map(|(name, sql)| format!("{name} {}", without_spaces(&sql))).collect();
            assert_eq!(written.lines().collect::<Vec<_>>(), made, "format {}", index + 1);
        }
    }
}
