//! Lines of play: the original, each what-if, and undone steps that were set aside.

use rusqlite::{Connection, params};
use serde::Serialize;

use super::error::{StoreError, StoreResult};
use super::steps::{end_line_at, read_standing};
use super::{BranchId, Store};
use crate::engine::campaign::Turn;
use crate::engine::fault::Result;
use crate::storage::saved::Snapshot;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Branch {
    pub id: BranchId,
    pub name: String,
    pub steps: u32,
    pub is_current: bool,
    pub is_set_aside: bool,
}

fn put_away(connection: &Connection) -> StoreResult<()> {
    const KEEP: &str = "UPDATE branches
        SET tip = (SELECT step FROM line ORDER BY depth DESC LIMIT 1), head = (SELECT head FROM campaign)
        WHERE id = (SELECT branch FROM campaign)";
    Ok(connection.execute(KEEP, []).map(drop)?)
}

impl Store {
    pub fn branches(&self) -> Result<Vec<Branch>> {
        let branch = |row: &rusqlite::Row| {
            let (id, name, head, is_set_aside) = row.try_into()?;
            let is_current = id == self.branch.0;
            Ok(Branch {
                id: BranchId(id),
                name,
                steps: if is_current { self.depth() } else { head },
                is_current,
                is_set_aside,
            })
        };
        const ALL: &str = "SELECT id, name, head, notebook != id FROM branches ORDER BY id";
        self.read(|connection| {
            Ok(connection.prepare_cached(ALL)?.query_map([], branch)?.collect::<rusqlite::Result<_>>()?)
        })
    }

    /// Each what-if has dice of its own.
    pub fn next_stream(&self) -> u64 {
        ((self.notebook.0 as u64).wrapping_sub(1) << 32) + u64::from(self.depth()) + 1
    }

    pub fn switch_to<T>(&mut self, branch: BranchId, accept: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        const LINE: &str = "INSERT INTO line WITH RECURSIVE back (depth, id, parent) AS (
                SELECT depth, id, parent FROM steps WHERE id = (SELECT tip FROM branches WHERE id = ?)
                UNION ALL SELECT steps.depth, steps.id, steps.parent FROM steps
                JOIN back ON steps.id = back.parent AND steps.depth < back.depth)
            SELECT depth, id FROM back";
        self.leave(accept, |connection| {
            connection.execute("DELETE FROM line WHERE depth >= 0", [])?;
            connection.execute(LINE, [branch.0])?;
            Ok(connection
                .execute(
                    "UPDATE campaign SET branch = ?1, head = (SELECT head FROM branches WHERE id = ?1)",
                    [branch.0],
                )
                .map(drop)?)
        })
    }

    /// A new branch from the end of a turn. That may be in the middle of a step, so the branch gets a copy of the part of
    /// the step that had happened. It also gets copies of the notes up to then.
    pub fn fork<T>(&mut self, turn: Turn, name: &str, accept: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        const END: &str = "SELECT step, depth, turns.state, told, battles
            FROM turns CROSS JOIN played ON played.id = turns.step WHERE turn = ?";
        const STEP: &str = "INSERT INTO steps (parent, depth, answer, design, rules, fields, state)
            SELECT parent, depth, answer, design, rules, fields, ? FROM steps WHERE id = ?";
        const EVENTS: &str = "INSERT INTO events (step, turn, kind, body, origin)
            SELECT ?, turn, kind, body, coalesce(origin, id) FROM events WHERE step = ? ORDER BY id LIMIT ?";
        const BLOWS: &str = "INSERT INTO blows SELECT battle, ?, body FROM blows WHERE step = ? AND battle <= ?";
        const TURNS: &str = "INSERT INTO turns
            SELECT NULL, ?, turn, date, state, strengths, told, battles FROM turns WHERE step = ? AND turn <= ?";
        const BRANCH: &str = "INSERT INTO branches SELECT max(id) + 1, ?, max(id) + 1, ?, ? FROM branches";
        const NOTES: &str = "INSERT INTO notes SELECT NULL, ?, kind, subject, text, picture, occasion FROM notes
            WHERE notebook = ? AND (kind = 'unit' OR subject <= iif(kind = 'turn', ?, ?)) ORDER BY id";
        let notebook = self.notebook.0;
        self.leave(accept, |connection| {
            let (old, depth, state, told, battles): (i64, u32, i64, u32, u32) =
                connection.query_row(END, [turn.0], |row| row.try_into())?;
            let insert = |sql: &str, values: &[&dyn rusqlite::ToSql]| {
                connection.execute(sql, values).map(|_| connection.last_insert_rowid())
            };
            let step = insert(STEP, params![state, old])?;
            insert(EVENTS, params![step, old, told])?;
            insert(BLOWS, params![step, old, battles])?;
            insert(TURNS, params![step, old, turn.0])?;
            end_line_at(connection, depth, step)?;
            let branch = insert(BRANCH, params![name, step, depth])?;
            insert(NOTES, params![branch, notebook, turn.0, battles])?;
            Ok(connection.execute("UPDATE campaign SET branch = ?", [branch]).map(drop)?)
        })
    }

    /// Keeps the branch being played as it stands, and takes up the one that `go` leaves in its place.
    fn leave<T>(
        &mut self,
        accept: impl FnOnce(&Snapshot) -> Result<T>,
        go: impl FnOnce(&Connection) -> StoreResult<()>,
    ) -> Result<T> {
        let (standing, accepted) = self.change(|connection, _| {
            put_away(connection)?;
            go(connection)?;
            let standing = read_standing(connection)?;
            let accepted = accept(&standing.0.snapshot).map_err(|_| StoreError::Damaged)?;
            Ok((standing, accepted))
        })?;
        (self.head, self.tip, self.branch, self.notebook) = standing;
        Ok(accepted)
    }
}
