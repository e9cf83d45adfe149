//! This computer's fonts, for the letters that the built-in ones lack. They are the same that the window shows.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use egui::epaint::text::{FallbackRequest, FontData, FontFamily, FontProvider};
use egui_system_font_provider::SystemFontProvider;
use ttf_parser::{Face, Tag};

/// Listing the fonts is slow, so it waits for the first letter that needs one.
static FONTS: LazyLock<Mutex<SystemFonts>> = LazyLock::new(Mutex::default);

#[derive(Default)]
struct SystemFonts {
    provider: SystemFontProvider,
    by_name: BTreeMap<String, Option<&'static Face<'static>>>,
    by_letter: BTreeMap<char, Option<&'static Face<'static>>>,
}

/// From now on, text is measured and drawn with them.
pub fn use_system_fonts() {
    crate::present::draw::borrow_fonts_from(font_for);
}

fn font_for(letter: char) -> Option<&'static Face<'static>> {
    let mut fonts = FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&known) = fonts.by_letter.get(&letter) {
        return known;
    }
    let found = fonts.search(letter);
    fonts.by_letter.insert(letter, found);
    found
}

impl SystemFonts {
    fn search(&mut self, letter: char) -> Option<&'static Face<'static>> {
        let request = FallbackRequest { cluster: &letter.to_string(), family: &FontFamily::Proportional };
        let font = self.provider.font_for(&request)?;
        let face = (*self.by_name.entry(font.name).or_insert_with(|| load(font.data)))?;
        can_trace(face, letter).then_some(face)
    }
}

/// Like a built-in font, it stays until the program ends.
fn load(data: FontData) -> Option<&'static Face<'static>> {
    const REGULAR: f32 = 400.0;
    let data: &'static FontData = Box::leak(Box::new(data));
    let mut face = Face::parse(data.bytes(), data.index).ok()?;
    // A variable font may start at its thinnest.
    face.set_variation(Tag::from_bytes(b"wght"), REGULAR);
    Some(Box::leak(Box::new(face)))
}

/// A colour emoji may be only a bitmap, with no outline.
fn can_trace(face: &Face, letter: char) -> bool {
    let Some(glyph) = face.glyph_index(letter) else { return false };
    let is_blank = letter.is_whitespace() || face.glyph_hor_advance(glyph) == Some(0);
    is_blank || face.glyph_bounding_box(glyph).is_some()
}
