//! Reads a photograph or a scan.

use std::path::Path;

use super::disk::{MOST_BYTES, read_capped};
use crate::engine::fault::{Result, refuse};
use crate::engine::picture::Picture;
use crate::present::draw::{SCAN, SNAPSHOT, tidied_if_whole};

pub fn photograph(path: &Path) -> Result<Picture> {
    tidied_if_whole(&read(path)?, &path.display().to_string(), SNAPSHOT)
}

pub fn scan(path: &Path) -> Result<Picture> {
    tidied_if_whole(&read(path)?, &path.display().to_string(), SCAN)
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_capped(path)?;
    if bytes.len() as u64 > MOST_BYTES {
        refuse!("{}: this is over {} MB. Export a smaller JPEG, and add that.", path.display(), MOST_BYTES >> 20);
    }
    Ok(bytes)
}
