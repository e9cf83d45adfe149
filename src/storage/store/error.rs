//! What can go wrong with a campaign file, and what to tell the player.

use std::path::Path;

use rusqlite::ErrorCode;

use crate::engine::fault::{Fault, Remedy};
use crate::storage::files::why_unreadable;

pub(super) type StoreResult<T> = Result<T, StoreError>;

#[derive(Debug)]
pub(super) enum StoreError {
    Foreign,
    Newer,
    /// In SQLite's own pages.
    Broken,
    /// In what the pages hold.
    Damaged,
    /// Its tables or views are not ours, or it has a trigger.
    Altered,
    /// Another war, or another copy of this one, has been put in its place.
    Replaced,
    ChangedElsewhere,
    Busy,
    Full,
    Unwritable,
}

impl StoreError {
    pub fn explain(self, path: &Path) -> Fault {
        // SQLite takes a file that is offline or locked for one that is damaged or read-only.
        if matches!(self, StoreError::Foreign | StoreError::Broken | StoreError::Damaged | StoreError::Unwritable)
            && let Some(fault) = why_unreadable(path)
        {
            return fault;
        }
        let cause = match self {
            StoreError::Foreign => {
                "this is not an Adjutant campaign, and has been left as it is. Choose a file ending in .adjutant."
            }
            StoreError::Newer => {
                "this was saved by a newer Adjutant, and has been left as it is. Update Adjutant to open it."
            }
            StoreError::Broken => {
                "this campaign is damaged: it has been cut short or partly written over, and has been left as it is. Restore a backup, or rescue its history."
            }
            StoreError::Damaged => {
                "this campaign is damaged: a saved step cannot be read. It has been left as it is. Restore a backup, or rescue its history."
            }
            StoreError::Altered => {
                "this campaign is damaged, or its tables have been altered by another program, so it is not safe to open. It has been left as it is. Restore a backup, or rescue its history."
            }
            StoreError::Replaced => {
                "another program, perhaps one that syncs files, has put a different copy in this campaign’s place. Your last steps are not in it. Open it again, or restore a backup."
            }
            StoreError::ChangedElsewhere => {
                "another program has played on in this campaign. Nothing was saved; open it again."
            }
            StoreError::Busy => {
                "another program is using this campaign. Nothing was saved; close the other and try again."
            }
            StoreError::Full => {
                "the disk is full. Nothing was saved; free some space and try again, or save a copy elsewhere."
            }
            StoreError::Unwritable => {
                "this cannot be written, or has been moved. Nothing was saved; check that it is there and not read-only, or save a copy elsewhere."
            }
        };
        let remedy = match self {
            StoreError::Full | StoreError::Unwritable => Some(Remedy::SaveACopy),
            StoreError::Foreign
            | StoreError::Broken
            | StoreError::Damaged
            | StoreError::Altered
            | StoreError::Replaced => Some(Remedy::Restore(path.to_owned())),
            StoreError::Newer | StoreError::ChangedElsewhere | StoreError::Busy => None,
        };
        Fault::new(cause).at(path.display()).with_remedy(remedy)
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => StoreError::Foreign,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StoreError::Busy,
            Some(ErrorCode::DatabaseCorrupt) => StoreError::Broken,
            Some(ErrorCode::DiskFull) => StoreError::Full,
            Some(
                ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied | ErrorCode::SystemIoFailure,
            ) => StoreError::Unwritable,
            _ => StoreError::Damaged,
        }
    }
}

impl From<rusqlite_migration::Error> for StoreError {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            _ => StoreError::Damaged,
        }
    }
}

/// Only unpacking can fail in this way.
impl From<std::io::Error> for StoreError {
    fn from(_: std::io::Error) -> Self {
        StoreError::Damaged
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(_: serde_json::Error) -> Self {
        StoreError::Damaged
    }
}

/// A row that the saved types cannot make sense of.
impl From<Fault> for StoreError {
    fn from(_: Fault) -> Self {
        Self::Damaged
    }
}
