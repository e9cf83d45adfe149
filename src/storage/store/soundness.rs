//! Whether a file is known to be as we left it.

use std::path::Path;
use std::time::SystemTime;

/// A file's length and time, which change when anything else writes to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp(Option<(u64, SystemTime)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?))))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Soundness {
    Unknown,
    /// For as long as the file has this stamp.
    Sound(Stamp),
    Damaged,
}
