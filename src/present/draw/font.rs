//! The embedded fonts, those borrowed for other letters, and how wide text is. With no kerning, every back end agrees.

use std::sync::{LazyLock, OnceLock};

use ttf_parser::Face;

use crate::engine::army::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Typeface {
    Sans,
    Bold,
    Serif,
    Italic,
}

static FACES: LazyLock<[Option<Face>; 4]> =
    LazyLock::new(|| Typeface::ALL.map(|face| Face::parse(face.bytes(), 0).ok()));

/// Laying out a long roster asks for these over and over.
static ASCII_ADVANCES: LazyLock<[[Option<f32>; 128]; 4]> =
    LazyLock::new(|| Typeface::ALL.map(|face| std::array::from_fn(|code| face.look_up(char::from(code as u8)))));

/// Finds a font that has a letter.
type Lender = fn(char) -> Option<&'static Face<'static>>;

static LENDER: OnceLock<Lender> = OnceLock::new();

/// Says whom to ask for letters that no embedded font has, since nothing here may read a file.
pub fn borrow_fonts_from(lender: Lender) {
    LENDER.get_or_init(|| lender);
}

fn borrowed_font(letter: char) -> Option<&'static Face<'static>> {
    if letter.is_control() {
        return None;
    }
    LENDER.get()?(letter)
}

fn advance_in(font: &Face, letter: char) -> Option<f32> {
    Some(f32::from(font.glyph_hor_advance(font.glyph_index(letter)?)?) / f32::from(font.units_per_em()))
}

impl Typeface {
    pub const ALL: [Typeface; 4] = [Typeface::Sans, Typeface::Bold, Typeface::Serif, Typeface::Italic];

    pub fn bytes(self) -> &'static [u8] {
        match self {
            Typeface::Sans => include_bytes!("../../../assets/fonts/NotoSans-Regular.ttf"),
            Typeface::Bold => include_bytes!("../../../assets/fonts/NotoSans-Bold.ttf"),
            Typeface::Serif => include_bytes!("../../../assets/fonts/EBGaramond-Regular.ttf"),
            Typeface::Italic => include_bytes!("../../../assets/fonts/EBGaramond-Italic.ttf"),
        }
    }

    /// This face, then those that stand in for letters that it lacks.
    pub fn with_stand_ins(self) -> &'static [Typeface] {
        match self {
            Typeface::Sans => &[Typeface::Sans, Typeface::Serif],
            Typeface::Bold => &[Typeface::Bold, Typeface::Serif],
            Typeface::Serif => &[Typeface::Serif, Typeface::Sans],
            Typeface::Italic => &[Typeface::Italic, Typeface::Serif, Typeface::Sans],
        }
    }

    /// A letter's advance in ems, if this face has it.
    fn advance(self, letter: char) -> Option<f32> {
        ASCII_ADVANCES[self as usize].get(letter as usize).copied().unwrap_or_else(|| self.look_up(letter))
    }

    fn look_up(self, letter: char) -> Option<f32> {
        advance_in(FACES[self as usize].as_ref()?, letter)
    }

    fn font_for(self, letter: char) -> Option<&'static Face<'static>> {
        match self.for_letter(letter) {
            Some(face) => FACES[face as usize].as_ref(),
            None => borrowed_font(letter),
        }
    }

    pub fn can_draw(self, letter: char) -> bool {
        self.font_for(letter).is_some()
    }

    /// Traces a letter, or a question mark if no font has it, in font units with y upwards. Returns how many of those
    /// make an em.
    pub fn trace(self, letter: char, tracer: &mut dyn ttf_parser::OutlineBuilder) -> Option<f32> {
        let letter = if self.can_draw(letter) { letter } else { '?' };
        let font = self.font_for(letter)?;
        font.outline_glyph(font.glyph_index(letter)?, tracer)?;
        Some(font.units_per_em().into())
    }

    /// The embedded face that will draw a letter, if any can.
    pub fn for_letter(self, letter: char) -> Option<Typeface> {
        self.with_stand_ins().iter().copied().find(|face| face.advance(letter).is_some())
    }

    pub fn style(self, size: f32, colour: Colour) -> Style {
        Style { face: self, size, colour, anchor: Anchor::Start, tracking: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// How much of the text lies before its anchor.
    pub fn share(self) -> f32 {
        match self {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub face: Typeface,
    pub size: f32,
    pub colour: Colour,
    pub anchor: Anchor,
    /// Extra space after each letter, in ems.
    pub tracking: f32,
}

impl Style {
    pub fn centred(self) -> Self {
        Self { anchor: Anchor::Middle, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { anchor: Anchor::End, ..self }
    }

    pub fn spaced(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub fn letter_width(self, letter: char) -> f32 {
        const UNKNOWN: f32 = 1.0;
        let embedded = self.face.with_stand_ins().iter().find_map(|face| face.advance(letter));
        let advance = embedded.or_else(|| advance_in(borrowed_font(letter)?, letter));
        (advance.unwrap_or(UNKNOWN) + self.tracking) * self.size
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|letter| self.letter_width(letter)).sum()
    }

    /// The longest start of the text that fits, but at least one letter.
    fn prefix(self, text: &str, width: f32) -> &str {
        let mut used = 0.0;
        let overflows = text.char_indices().find(|&(index, letter)| {
            used += self.letter_width(letter);
            index > 0 && used > width
        });
        overflows.map_or(text, |(index, _)| &text[..index])
    }

    pub fn shortened(self, text: &str, width: f32) -> String {
        match self.prefix(text, width).len() == text.len() {
            true => text.to_owned(),
            false => format!("{}…", self.prefix(text, width - self.width("…")).trim_end()),
        }
    }

    /// Lines no wider than `width`. A word too long for a line is broken.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut rest = paragraph.trim();
            while !rest.is_empty() {
                let fits = self.prefix(rest, width);
                let ends_a_word = rest[fits.len()..].chars().next().is_none_or(|next| next == ' ');
                let end = if ends_a_word { fits.len() } else { fits.rfind(' ').unwrap_or(fits.len()) };
                lines.push(rest[..end].trim_end().to_owned());
                rest = rest[end..].trim_start();
            }
        }
        lines
    }
}
