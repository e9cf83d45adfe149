//! Pixels, by way of the SVG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver, FontStyle};

use super::svg;
use crate::draw::{Drawing, Typeface};
use crate::fault::{Fault, Result};

/// Sharp on a blog, without being huge for the largest boards.
const LONGEST_SIDE: f32 = 4000.0;

pub(super) fn render(drawing: &Drawing) -> Result<Vec<u8>> {
    pixmap(drawing, (LONGEST_SIDE / drawing.width.max(drawing.height)).min(2.0))?.encode_png().map_err(failed)
}

/// Red, green, blue and alpha for each pixel, at one pixel to a unit.
pub fn pixels(drawing: &Drawing) -> Result<Vec<u8>> {
    let pixmap = pixmap(drawing, 1.0)?;
    let plain = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    Ok(plain.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect())
}

fn pixmap(drawing: &Drawing, scale: f32) -> Result<Pixmap> {
    let resolvers = usvg::Resolvers { font: &EmbeddedFonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&svg::render(drawing), &usvg::Options::default(), &resolvers).map_err(failed)?;
    let [width, height] = [drawing.width, drawing.height].map(|side| (side * scale).round() as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

fn failed(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("The picture could not be drawn: {cause}."))
}

struct EmbeddedFonts;

fn typeface(font: &Font) -> Typeface {
    let is_serif = font.families().iter().any(|family| matches!(family, FontFamily::Named(name) if name == svg::SERIF));
    match (is_serif, font.style() == FontStyle::Italic, font.weight() > 500) {
        (true, true, _) => Typeface::Italic,
        (true, false, _) => Typeface::Serif,
        (false, _, true) => Typeface::Bold,
        (false, _, false) => Typeface::Sans,
    }
}

impl FontResolver for EmbeddedFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(typeface(font) as u64))
    }

    fn select_fallback(&self, letter: char, font: &Font, _: &[FontKey]) -> Option<FontKey> {
        typeface(font).for_letter(letter).map(|face| FontKey(face as u64))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Typeface::ALL.get(key.0 as usize).map(|face| FontData::new(face.bytes(), 0))
    }
}
