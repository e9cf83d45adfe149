//! Terrain maps in whichever format a file's name asks for.

use std::path::{Path, PathBuf};

use super::{Format, save_pdf, save_picture};
use crate::dice::Seed;
use crate::draw::{Palette, field};
use crate::fault::Result;
use crate::pages::{Paper, map_sheets};
use crate::terrain::{TerrainTable, Thrown};

/// A PDF has a page for each map. Several pictures are numbered: `map-1.png`, `map-2.png`. Returns the files.
pub fn save_maps(table: &TerrainTable, maps: &[Thrown], paper: Paper, path: &Path) -> Result<Vec<PathBuf>> {
    let format = Format::of(path)?;
    if format == Format::Pdf {
        save_pdf(&map_sheets(table, maps, paper), path)?;
        return Ok(vec![path.to_owned()]);
    }
    let save = |(index, map): (usize, &Thrown)| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = path.with_file_name(format!("{stem}-{}.{}", index + 1, format.extension()));
        let path = if maps.len() > 1 { numbered } else { path.to_owned() };
        let picture = field::terrain_map(&map.ground, &Palette::LIGHT, map.seed.unwrap_or(Seed(0)));
        save_picture(&picture, &path).map(|()| path)
    };
    maps.iter().enumerate().map(save).collect()
}
