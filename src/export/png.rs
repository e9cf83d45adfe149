//! Pixels, by way of the SVG.

use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver, FontStyle};

use super::svg;
use crate::board::Rect;
use crate::draw::{Drawing, Typeface};
use crate::fault::{Fault, Result};
use crate::pages::Picture;

/// Sharp on a blog, without being huge for the largest boards.
const LONGEST_SIDE: f32 = 4000.0;

pub(super) fn render(drawing: &Drawing) -> Result<Vec<u8>> {
    pixmap(drawing, (LONGEST_SIDE / drawing.width.max(drawing.height)).min(2.0))?.encode_png().map_err(failed)
}

/// The size, and red, green, blue and alpha for each pixel.
pub fn pixels(drawing: &Drawing, scale: f32) -> Result<([usize; 2], Vec<u8>)> {
    let pixmap = pixmap(drawing, scale.min(LONGEST_SIDE / drawing.width.max(drawing.height)))?;
    let plain = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    Ok((
        [pixmap.width() as usize, pixmap.height() as usize],
        plain.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect(),
    ))
}

/// A drawing in pixels, so that what is slow to draw can be drawn once and have other things laid over it.
pub struct Raster {
    pixmap: Pixmap,
    scale: f32,
}

impl Raster {
    pub fn of(drawing: &Drawing, scale: f32) -> Result<Self> {
        let scale = scale.min(LONGEST_SIDE / drawing.width.max(drawing.height));
        Ok(Self { pixmap: pixmap(drawing, scale)?, scale })
    }

    /// A part of it, with another drawing of the same size on top.
    pub fn picture(&self, part: Option<Rect>, top: &Drawing) -> Result<Picture> {
        let [left, upper, width, height] = part.map_or([0, 0, self.pixmap.width(), self.pixmap.height()], |rect| {
            [rect.left, rect.top, rect.width, rect.height].map(|side| (side * self.scale) as u32)
        });
        let cut =
            IntRect::from_xywh(left as i32, upper as i32, width, height).and_then(|rect| self.pixmap.clone_rect(rect));
        let mut cut = cut.ok_or_else(|| failed("it has no size"))?;
        if !top.shapes.is_empty() {
            resvg::render(
                &tree(top)?,
                Transform::from_scale(self.scale, self.scale).post_translate(-(left as f32), -(upper as f32)),
                &mut cut.as_mut(),
            );
        }
        let on_white = |pixel: &[u8]| [0, 1, 2].map(|channel| pixel[channel].saturating_add(255 - pixel[3]));
        crate::files::jpeg(cut.width(), cut.height(), cut.data().chunks_exact(4).flat_map(on_white).collect())
    }
}

fn tree(drawing: &Drawing) -> Result<usvg::Tree> {
    let resolvers = usvg::Resolvers { font: &EmbeddedFonts, ..usvg::Resolvers::default() };
    usvg::Tree::from_str(&svg::render(drawing), &usvg::Options::default(), &resolvers).map_err(failed)
}

fn pixmap(drawing: &Drawing, scale: f32) -> Result<Pixmap> {
    let tree = tree(drawing)?;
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
