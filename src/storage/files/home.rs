//! Which folder holds the player's files, and how another is chosen.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Shelf, explain, keep_new, keep_over, make_folder, scratch_beside};
use crate::engine::fault::{Fault, Result};

/// The names that the designer draws on, which stand beside the shelves.
pub const NAMES_FILE: &str = "Names.toml";
pub(super) const PHRASES_FILE: &str = "Phrases.toml";
const CHOICE_FILE: &str = "folder.json";

fn named_home() -> Option<PathBuf> {
    std::env::var_os("ADJUTANT_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// `Adjutant` in the user's documents, unless `ADJUTANT_HOME` names another folder.
pub fn usual_home() -> PathBuf {
    named_home().unwrap_or_else(|| {
        let user = directories::UserDirs::new();
        user.as_ref().map_or(Path::new("."), |user| user.document_dir().unwrap_or(user.home_dir())).join("Adjutant")
    })
}

/// Where the system keeps a program's settings, unless `ADJUTANT_HOME` names a folder for everything.
pub fn settings_folder() -> PathBuf {
    match directories::ProjectDirs::from("", "", "Adjutant") {
        Some(own) if named_home().is_none() => own.config_dir().to_owned(),
        _ => usual_home(),
    }
}

/// The folder that the player has chosen, if any.
pub fn chosen_home(settings: &Path) -> Option<PathBuf> {
    serde_json::from_slice(&fs::read(settings.join(CHOICE_FILE)).ok()?).ok()
}

pub fn home_folder() -> PathBuf {
    chosen_home(&settings_folder()).unwrap_or_else(usual_home)
}

/// Makes a folder ready to be the player's own, and returns its whole path. The library is copied into it, but replaces
/// nothing there, and the old folder is left as it is.
pub fn furnish_home(old: &Path, new: &Path) -> Result<PathBuf> {
    let new = std::path::absolute(new).map_err(|error| explain(new, &error))?;
    make_folder(&new)?;
    // Only writing shows whether a folder can be written to.
    scratch_beside(&new.join(NAMES_FILE))?;
    copy_if_new(&old.join(NAMES_FILE), &new)?;
    copy_if_new(&old.join(PHRASES_FILE), &new)?;
    for shelf in Shelf::ALL {
        for entry in fs::read_dir(shelf.folder(old)).into_iter().flatten().flatten() {
            copy_if_new(&entry.path(), &shelf.folder(&new))?;
        }
    }
    Ok(new)
}

fn copy_if_new(file: &Path, folder: &Path) -> Result<()> {
    let copy = folder.join(file.file_name().unwrap_or_default());
    if !file.is_file() || copy.exists() {
        return Ok(());
    }
    let bytes = fs::read(file).map_err(|error| explain(file, &error))?;
    make_folder(folder)?;
    let mut scratch = scratch_beside(&copy)?;
    scratch.write_all(&bytes).map_err(|error| explain(&copy, &error))?;
    keep_new(scratch, &copy)
}

pub fn remember_home(settings: &Path, folder: &Path) -> Result<()> {
    keep_setting(&settings.join(CHOICE_FILE), &folder)
}

pub fn keep_setting(path: &Path, setting: &impl serde::Serialize) -> Result<()> {
    make_folder(super::folder_of(path))?;
    let text =
        serde_json::to_vec_pretty(setting).map_err(|error| Fault::new(format!("{error}.")).at(path.display()))?;
    let mut scratch = scratch_beside(path)?;
    scratch.write_all(&text).map_err(|error| explain(path, &error))?;
    keep_over(scratch, path)
}
