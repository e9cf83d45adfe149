//! Terrain maps in whichever format a file's name asks for.

use std::path::{Path, PathBuf};

use super::{Format, save_pdf, save_picture, write_whole};
use crate::draw::Palette;
use crate::fault::{Result, refuse};
use crate::files::{self, Source};
use crate::pages::{Paper, contact_pages, contact_sheet, map_sheets};
use crate::terrain::{KeptFile, KeptMap};

#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pub maps: Vec<KeptMap>,
    /// For the table that threw them.
    pub credit: String,
    pub is_black_and_white: bool,
    /// All together in small, and not each by itself.
    pub is_contact_sheet: bool,
}

/// It takes the place of nothing but another kept map.
pub fn keep_map(map: &KeptMap, path: &Path) -> Result<()> {
    if path.exists() && Source::open(path).and_then(|source| files::kept_map(&source)).is_err() {
        refuse!("{}: this is not a kept map, and has been left as it is. Choose another name.", path.display());
    }
    write_whole(path, files::written(&KeptFile::from(map))?.as_bytes())
}

impl Atlas {
    /// A PDF has a page for each map. Several other files are numbered: `map-1.png`, `map-2.png`. Returns the files.
    pub fn save(&self, paper: Paper, path: &Path) -> Result<Vec<PathBuf>> {
        let (palette, ending) = (
            if self.is_black_and_white { &Palette::PRINT } else { &Palette::LIGHT },
            path.extension().unwrap_or_default(),
        );
        let format = (!ending.eq_ignore_ascii_case("toml")).then(|| Format::of(path)).transpose()?;
        let save = |(index, map): (usize, &KeptMap)| {
            let numbered = path.with_file_name(format!(
                "{}-{}.{}",
                path.file_stem().unwrap_or_default().display(),
                index + 1,
                ending.display()
            ));
            let path = if self.maps.len() > 1 { numbered } else { path.to_owned() };
            if format.is_some() { save_picture(&map.picture(palette), &path) } else { keep_map(map, &path) }
                .map(|()| path)
        };
        match (format, self.is_contact_sheet) {
            (Some(Format::Pdf), true) => _ = save_pdf(&contact_pages(&self.maps, palette, paper), path)?,
            (Some(Format::Pdf), false) => _ = save_pdf(&map_sheets(&self.maps, &self.credit, palette, paper), path)?,
            (Some(_), true) => save_picture(&contact_sheet(&self.maps, palette), path)?,
            _ => return self.maps.iter().enumerate().map(save).collect(),
        }
        Ok(vec![path.to_owned()])
    }
}
