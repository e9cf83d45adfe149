//! What can go wrong with a campaign file, and what to tell the player.

use std::path::Path;

use rusqlite::ErrorCode;

use crate::fault::Fault;

pub(super) type Stored<T> = Result<T, Trouble>;

#[derive(Debug)]
pub(super) enum Trouble {
    Foreign,
    Newer,
    Damaged,
    ChangedElsewhere,
    Busy,
    Full,
    Unwritable,
}

impl Trouble {
    pub fn explain(self, path: &Path) -> Fault {
        let cause = match self {
            Trouble::Foreign => {
                "this is not an Adjutant campaign, and has been left as it is. Choose a file ending in .adjutant."
            }
            Trouble::Newer => {
                "this was saved by a newer Adjutant, and has been left as it is. Update Adjutant to open it."
            }
            Trouble::Damaged => "this campaign is damaged, and has been left as it is. Open a copy, if you have one.",
            Trouble::ChangedElsewhere => {
                "another program has played on in this campaign. Nothing was saved; open it again."
            }
            Trouble::Busy => {
                "another program is using this campaign. Nothing was saved; close the other and try again."
            }
            Trouble::Full => "the disk is full. Nothing was saved; free some space and try again.",
            Trouble::Unwritable => {
                "this cannot be written, or has been moved. Nothing was saved; check that it is there and not read-only."
            }
        };
        Fault::new(cause).at(path.display())
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Trouble::Foreign,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Trouble::Busy,
            Some(ErrorCode::DiskFull) => Trouble::Full,
            Some(
                ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied | ErrorCode::SystemIoFailure,
            ) => Trouble::Unwritable,
            _ => Trouble::Damaged,
        }
    }
}

impl From<rusqlite_migration::Error> for Trouble {
    fn from(error: rusqlite_migration::Error) -> Self {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            _ => Trouble::Damaged,
        }
    }
}

/// Only unpacking can fail in this way.
impl From<std::io::Error> for Trouble {
    fn from(_: std::io::Error) -> Self {
        Trouble::Damaged
    }
}

impl From<serde_json::Error> for Trouble {
    fn from(_: serde_json::Error) -> Self {
        Trouble::Damaged
    }
}
