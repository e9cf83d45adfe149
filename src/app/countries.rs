//! Six new countries to choose between.

use std::hash::BuildHasher;

use rayon::prelude::*;

use super::editor::{Names, Recipe};
use crate::engine::board::point;
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result};
use crate::engine::view::View;
use crate::present::draw::{Drawing, Paint, Palette, Typeface};
use crate::present::pages::ASPECT;
use crate::storage::files::{Source, Template};

pub const ON_A_SHEET: usize = 6;

pub struct NewCountry {
    pub design: Source,
    /// Without its armies.
    pub picture: Drawing,
    pub name: String,
    pub seed: Seed,
    /// Tells it from any other.
    pub number: u64,
}

/// From the recipe's seed and the next five. `scale` is that of the screen, or `None` for paper.
pub fn candidates(recipe: Recipe, names: &Names, scale: Option<f32>, palette: &Palette) -> Result<Vec<NewCountry>> {
    let candidate = |index: u64| {
        let seed = recipe.seed.plus(index);
        let design = Recipe { seed, ..recipe }.cook(names)?;
        let view = View::unplayed(Template::read(design.clone())?, None, seed)?;
        let layout = view.scene().layout(ASPECT).ok_or_else(|| Fault::new("This has no map."))?;
        let picture = layout.layer(&|drawing| {
            layout.ground(drawing, palette);
            layout.fixtures(drawing, palette);
            layout.names(drawing, scale, palette);
        });
        let number = rustc_hash::FxBuildHasher.hash_one((&design.text, palette));
        Ok(NewCountry { name: view.design().name.clone(), seed, design, picture, number })
    };
    (0..ON_A_SHEET as u64).into_par_iter().map(candidate).collect()
}

/// Two across, each with its name and seed.
pub fn contact_sheet(candidates: &[NewCountry]) -> Drawing {
    const WIDTH: f32 = 760.0;
    const GAP: f32 = 14.0;
    let height = candidates.first().map_or(0.0, |first| WIDTH * first.picture.height / first.picture.width) + 26.0;
    let rows = candidates.len().div_ceil(2) as f32;
    let mut sheet = Drawing::new(2.0 * WIDTH + 3.0 * GAP, rows * (height + GAP) + GAP);
    sheet.rect(sheet.bounds(), Paint::fill(Palette::LIGHT.panel));
    for (index, NewCountry { picture, name, seed, .. }) in candidates.iter().enumerate() {
        let corner = point(GAP + (index % 2) as f32 * (WIDTH + GAP), GAP + (index / 2) as f32 * (height + GAP));
        sheet.place(picture, corner, WIDTH / picture.width);
        sheet.text(
            corner.offset(WIDTH / 2.0, height - 6.0),
            format!("{name} · seed {seed}"),
            Typeface::Sans.style(15.0, Palette::LIGHT.ink).centred(),
        );
    }
    sheet
}
