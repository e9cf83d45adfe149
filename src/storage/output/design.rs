//! A design as one file.

use std::path::Path;

use super::write_whole;
use crate::engine::fault::{Result, refuse};
use crate::storage::files::{SHARED_ENDING, Source, check};

/// A design with all that it names, as one file for a friend. It must have no faults.
pub fn share(design: &Source, path: &Path) -> Result<()> {
    if path.extension().is_none_or(|ending| ending != SHARED_ENDING) {
        refuse!("{}: the name of a shared design must end in .{SHARED_ENDING}.", path.display());
    }
    check(design.clone(), None)?;
    let text = design.shared()?;
    // What would be too large to open is refused now, and not on the friend's machine.
    Source::embedded(&path.display().to_string(), text.as_str()).tree()?;
    write_whole(path, text.as_bytes())
}
