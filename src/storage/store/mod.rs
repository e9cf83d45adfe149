//! A campaign file: a tree of steps in SQLite. Each step is one transaction, and none is ever replayed.

mod audit;
mod backups;
mod branches;
mod codec;
mod error;
mod file;
mod format;
mod history;
mod notes;
mod rescue;
mod seals;
mod soundness;
mod steps;
#[cfg(test)]
mod tests;
mod turns;

use std::path::{Path, PathBuf};

use rusqlite::{Connection, TransactionBehavior};

pub use backups::{Backup, Backups};
pub use branches::Branch;
pub use codec::digest;
pub use notes::{BattleOccasion, Note, NoteId, Subject};
pub use rescue::Salvage;
pub use steps::BranchId;

use self::error::{StoreError, StoreResult};
use self::format::SaveFormat;
use self::seals::Sealer;
use self::soundness::{Soundness, Stamp};
use self::steps::{Head, read_step, set_aside, write_step};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::play::StepRecord;
use crate::storage::saved::Snapshot;

pub struct Store {
    connection: Connection,
    sealer: Sealer,
    path: PathBuf,
    format: SaveFormat,
    seed: Seed,
    head: Head,
    /// The depth of the last step that Redo can reach.
    tip: u32,
    branch: BranchId,
    notebook: BranchId,
    soundness: std::cell::Cell<Soundness>,
    /// Whether what comes before the first write has been done.
    is_ready: bool,
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.head.snapshot
    }

    /// How many steps can be undone.
    pub fn depth(&self) -> u32 {
        self.head.depth
    }

    /// How many steps can be redone.
    pub fn ahead(&self) -> u32 {
        self.tip - self.head.depth
    }

    /// Saves a step after the head. Steps that had been undone are set aside, as another branch.
    pub fn append(&mut self, answer: &str, snapshot: Snapshot, record: &StepRecord<String>) -> Result<()> {
        self.head = self.change(|connection, parent| {
            // The file is asked, since another program may have played and undone steps that we have not seen.
            set_aside(connection)?;
            write_step(connection, Some(parent), answer, snapshot, record)
        })?;
        self.tip = self.head.depth;
        Ok(())
    }

    /// Moves the head along the line, but only if `accept` can make sense of the step there.
    pub fn move_head<T>(&mut self, depth: u32, accept: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        let (head, accepted) = self.change(|connection, current| {
            let head = read_step(connection, depth, Some(current))?;
            let accepted = accept(&head.snapshot).map_err(|_| StoreError::Damaged)?;
            connection.prepare_cached("UPDATE campaign SET head = ?")?.execute([depth])?;
            Ok((head, accepted))
        })?;
        self.head = head;
        Ok(accepted)
    }

    /// One transaction, refused if another program has moved the head since we read it.
    fn change<T>(&mut self, work: impl FnOnce(&Connection, &Head) -> StoreResult<T>) -> Result<T> {
        self.get_ready_to_write()?;
        let attempt = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let head = "SELECT step, branch FROM campaign JOIN line ON depth = head";
            if transaction.prepare_cached(head)?.query_row([], |row| <(i64, i64)>::try_from(row))?
                != (self.head.step, self.branch.0)
            {
                return Err(StoreError::ChangedElsewhere);
            }
            let done = work(&transaction, &self.head)?;
            self.sealer.seal_changes(&transaction)?;
            transaction.commit()?;
            self.soundness.set(Soundness::Sound(Stamp::of(&self.path)));
            Ok(done)
        };
        attempt().map_err(|error| self.explain(error))
    }
}

pub use codec::digest_of;
