//! A folder of files that appears whole or not at all, and replaces nothing but an earlier export.

use std::fs;
use std::io;
use std::path::Path;

use crate::engine::fault::{Result, refuse};
use crate::storage::files::{explain, rename, scratch_folder_beside, unreplaced};

/// Lists what an export wrote, so that the next can tell those files from the player's own.
const MANIFEST: &str = ".adjutant-export";
/// A desktop leaves these in any folder that it has shown.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

pub fn write_folder(path: &Path, files: impl Iterator<Item = Result<(String, Vec<u8>)>>) -> Result<()> {
    // A link to a folder is followed, so that it stays a link.
    let path = &if path.is_symlink() || path.file_name().is_none() {
        fs::canonicalize(path).map_err(|error| explain(path, &error))?
    } else {
        path.components().collect()
    };
    check_replaceable(path)?;
    let scratch = scratch_folder_beside(path)?;
    let fresh = scratch.path().join("new");
    let stale = scratch.path().join("old");
    let on_disk = |error: io::Error| explain(path, &error);
    fs::create_dir(&fresh).map_err(on_disk)?;
    let mut manifest = String::new();
    for file in files {
        let (name, bytes) = file?;
        fs::write(fresh.join(&name), bytes).map_err(on_disk)?;
        manifest += &format!("{name}\n");
    }
    fs::write(fresh.join(MANIFEST), manifest).map_err(on_disk)?;
    if path.exists() {
        rename(path, &stale).map_err(|error| unreplaced(path, &error))?;
    }
    if let Err(error) = rename(&fresh, path) {
        _ = rename(&stale, path);
        return Err(unreplaced(path, &error));
    }
    Ok(())
}

fn check_replaceable(path: &Path) -> Result<()> {
    if !path.try_exists().map_err(|error| explain(path, &error))? {
        return Ok(());
    } else if !path.is_dir() {
        refuse!("{}: this is a file, and has been left as it is. Name a new folder.", path.display());
    }
    let written = fs::read_to_string(path.join(MANIFEST)).unwrap_or_default();
    let mut names = fs::read_dir(path).map_err(|error| explain(path, &error))?.flatten().map(|entry| entry.file_name());
    match names.find(|name| written.lines().chain(LITTER).chain([MANIFEST]).all(|ours| name != ours)) {
        Some(name) => refuse!(
            "{}: this folder holds {}, which no export wrote, and has been left as it is. Name a new folder.",
            path.display(),
            name.display()
        ),
        None => Ok(()),
    }
}
