//! The phrases that the player has added to the diary's. They serve all his wars.

use std::io::Write;
use std::path::Path;

use super::home::PHRASES_FILE;
use super::{Source, explain, keep_over, make_folder, scratch_beside, written};
use crate::engine::fault::Result;
use crate::present::prose::OwnPhrases;

pub fn own_phrases(home: &Path) -> Result<OwnPhrases> {
    let path = home.join(PHRASES_FILE);
    if path.exists() { Source::open(&path)?.parse() } else { Ok(OwnPhrases::default()) }
}

/// Changes them as they are in the file, and returns them.
pub fn change_phrases(home: &Path, change: impl FnOnce(&mut OwnPhrases) -> Result<()>) -> Result<OwnPhrases> {
    let mut phrases = own_phrases(home)?;
    change(&mut phrases)?;
    let path = home.join(PHRASES_FILE);
    let text = format!("# Your own phrases for the diary.\n{}", written(&phrases)?);
    make_folder(home)?;
    let mut scratch = scratch_beside(&path)?;
    scratch.write_all(text.as_bytes()).map_err(|error| explain(&path, &error))?;
    keep_over(scratch, &path)?;
    Ok(phrases)
}
