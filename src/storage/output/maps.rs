//! Terrain maps in whichever format a file's name asks for.

use std::path::{Path, PathBuf};

use super::{FileFormat, save_pdf, save_picture, write_whole};
use crate::engine::fault::{Result, refuse};
use crate::engine::terrain::{KeptFile, KeptMap};
use crate::present::draw::Palette;
use crate::present::pages::{Paper, contact_pages, contact_sheet, map_sheets};
use crate::storage::files::{self, Source};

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

#[derive(Debug, Default)]
pub struct SavedMaps {
    pub files: Vec<PathBuf>,
    /// If some letters could not be drawn.
    pub warning: Option<String>,
}

impl Atlas {
    /// A PDF has a page for each map. Several other files are numbered: `map-1.png`, `map-2.png`.
    pub fn save(&self, paper: Paper, path: &Path) -> Result<SavedMaps> {
        let is_kept = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let format = if is_kept { None } else { Some(FileFormat::of(path)?) };
        let maps = &self.maps;
        let palette = self.palette();
        let warning = match (format, self.is_contact_sheet) {
            (Some(FileFormat::Pdf), true) => save_pdf(&contact_pages(maps, palette, paper), path)?,
            (Some(FileFormat::Pdf), false) => save_pdf(&map_sheets(maps, &self.credit, palette, paper), path)?,
            (Some(_), true) => save_picture(&contact_sheet(maps, palette), path)?,
            (Some(_), false) | (None, _) => return self.save_each(path, is_kept),
        };
        Ok(SavedMaps { files: vec![path.to_owned()], warning })
    }

    fn palette(&self) -> &'static Palette {
        if self.is_black_and_white { &Palette::PRINT } else { &Palette::LIGHT }
    }

    fn save_each(&self, path: &Path, is_kept: bool) -> Result<SavedMaps> {
        let mut saved = SavedMaps::default();
        for (index, map) in self.maps.iter().enumerate() {
            let file = if self.maps.len() > 1 { numbered(path, index + 1) } else { path.to_owned() };
            if is_kept {
                keep_map(map, &file)?;
            } else {
                let warning = save_picture(&map.picture(self.palette()), &file)?;
                saved.warning = saved.warning.or(warning);
            }
            saved.files.push(file);
        }
        Ok(saved)
    }
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let ending = path.extension().unwrap_or_default().display();
    path.with_file_name(format!("{stem}-{number}.{ending}"))
}
