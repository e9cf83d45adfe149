//! Drawings, articles and tables as files. A file appears whole or not at all, and never in place of a campaign.

mod armies;
mod design;
mod folder;
mod locale;
mod maps;
mod system_fonts;

use std::io::{BufWriter, Write};
use std::path::Path;

use chrono::{DateTime, Utc};

pub use armies::{keep_army, save_army};
pub use design::share;
pub use folder::write_folder;
pub use locale::local_paper;
pub use maps::{Atlas, keep_map};
pub use system_fonts::use_system_fonts;

use crate::engine::fault::{Fault, Result, refuse};
use crate::present::draw::{Drawing, Misprints};
use crate::present::export::{self, WriteError};
use crate::present::pages::{Album, Document};
use crate::storage::files::{explain, is_database, keep_over, scratch_beside};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Png,
    Svg,
    Pdf,
}

impl FileFormat {
    pub const ALL: [FileFormat; 3] = [FileFormat::Png, FileFormat::Svg, FileFormat::Pdf];

    pub fn extension(self) -> &'static str {
        match self {
            FileFormat::Png => "png",
            FileFormat::Svg => "svg",
            FileFormat::Pdf => "pdf",
        }
    }

    pub fn of(path: &Path) -> Result<FileFormat> {
        let ending = path.extension().unwrap_or_default();
        match Self::ALL.into_iter().find(|format| ending.eq_ignore_ascii_case(format.extension())) {
            Some(format) => Ok(format),
            None => refuse!(
                "{}: the name must end in .png, .svg or .pdf, to say what kind of file to make.",
                path.display()
            ),
        }
    }
}

/// Returns a warning if some letters could not be printed.
pub fn save_pdf(document: &Document, path: &Path) -> Result<Option<String>> {
    save_book(document, &|_| Err(Fault::broken("a photograph is wanted from no campaign")), path)
}

/// As [`save_pdf`], for a document with photographs.
pub fn save_book(document: &Document, album: Album, path: &Path) -> Result<Option<String>> {
    if document.pages.is_empty() {
        refuse!("There is nothing to print yet.");
    } else if path.exists() && !is_database(path)? && FileFormat::of(path) != Ok(FileFormat::Pdf) && path.is_file() {
        refuse!("{}: this is not a PDF, and has been left as it is. Choose a name ending in .pdf.", path.display());
    }
    write_with(path, |file| export::pdf(document, made_at(), album, file))?;
    Ok(document.misprints().warning())
}

/// `SOURCE_DATE_EPOCH` is the usual way to ask for files that are the same each time.
fn made_at() -> DateTime<Utc> {
    let fixed = std::env::var("SOURCE_DATE_EPOCH").ok().and_then(|seconds| seconds.parse().ok());
    fixed.and_then(|seconds| DateTime::from_timestamp(seconds, 0)).unwrap_or_else(Utc::now)
}

/// PNG or SVG, as the file's name asks. Returns a warning if some letters could not be drawn.
pub fn save_picture(drawing: &Drawing, path: &Path) -> Result<Option<String>> {
    let misprints = Misprints::of(drawing);
    match FileFormat::of(path)? {
        FileFormat::Png => write_whole(path, &export::png(drawing)?).map(|()| misprints.warning()),
        FileFormat::Svg => {
            write_whole(path, export::svg(drawing).as_bytes()).map(|()| misprints.when_shaped().warning())
        }
        FileFormat::Pdf => {
            refuse!("{}: this picture is saved as PNG or SVG. Change the file’s ending.", path.display())
        }
    }
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| Ok(file.write_all(bytes)?))
}

pub fn write_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>) -> Result<()> {
    if is_database(path)? {
        refuse!("{}: this is a saved campaign, and has been left as it is. Choose another name.", path.display());
    } else if path.exists() && !path.is_file() {
        refuse!("{}: this is a folder or a device. Name a file to write.", path.display());
    }
    let mut scratch = scratch_beside(path)?;
    let mut file = BufWriter::new(&mut scratch);
    match write(&mut file).and_then(|()| Ok(file.flush()?)) {
        Ok(()) => drop(file),
        Err(WriteError::Disk(error)) => return Err(explain(path, &error)),
        Err(WriteError::Contents(fault)) => return Err(fault),
    }
    keep_over(scratch, path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_not_passed_off_as_a_pdf() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plots.pdf");
        assert!(save_picture(&Drawing::new(10.0, 10.0), &path).is_err());
        assert!(!path.exists());
    }
}
