//! What every printed page shares: its size, masthead and footer.

use serde::{Deserialize, Serialize};

use super::Illustration;
use crate::engine::army::Flag;
use crate::engine::board::{Point, Rect, point};
use crate::present::draw::{Drawing, Misprints, Paint, Palette, Style, Typeface, symbols};

pub(super) const INK: &Palette = &Palette::PRINT;
pub(super) const MARGIN: f32 = 42.0;
/// Nothing comes nearer than this to the edge of the paper: a little over 10 mm.
pub(super) const EDGE: f32 = 30.0;
/// From the top margin to where a page's own matter starts.
pub(super) const MASTHEAD: f32 = 70.0;
/// The same, on a page that needs all the room that it can get.
pub(super) const LOW_MASTHEAD: f32 = 44.0;
/// Text in a box is cut short rather than made smaller than this.
const SMALLEST: f32 = 5.5;
pub(super) const FOOTER: f32 = 26.0;

pub(super) fn body() -> Style {
    Typeface::Sans.style(10.5, INK.ink)
}

pub(super) fn bold() -> Style {
    Typeface::Bold.style(10.5, INK.ink)
}

pub(super) fn small() -> Style {
    Typeface::Sans.style(9.0, INK.muted)
}

pub(super) fn capitals() -> Style {
    Typeface::Bold.style(8.0, INK.muted).spaced(0.1)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    pub fn size(self) -> Point {
        match self {
            Paper::A4 => point(595.28, 841.89),
            Paper::Letter => point(612.0, 792.0),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub title: String,
    pub pages: Vec<Drawing>,
    pub plates: Vec<Plate>,
    /// Noted before the plates became pixels.
    pub misprints_in_plates: Misprints,
    pub bookmarks: Vec<Bookmark>,
    /// It will be measured or fitted to something, so a printer must not shrink it.
    pub is_true_scale: bool,
}

/// Where a part of a document starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub title: String,
    pub page: usize,
    pub is_subsection: bool,
}

/// A photograph, or a map too intricate to draw on every page.
#[derive(Clone, Debug, PartialEq)]
pub struct Plate {
    pub page: usize,
    pub rect: Rect,
    pub picture: Illustration,
}

impl Document {
    pub(super) fn new(title: impl Into<String>, pages: Vec<Drawing>) -> Self {
        Self { title: title.into(), pages, ..Self::default() }
    }

    /// Adds pages, with a bookmark at the first.
    pub fn add_section(&mut self, title: &str, pages: Vec<Drawing>) {
        if !pages.is_empty() {
            self.bookmarks.push(Bookmark { title: title.to_owned(), page: self.pages.len(), is_subsection: false });
            self.pages.extend(pages);
        }
    }

    pub fn misprints(&self) -> Misprints {
        let mut misprints = self.misprints_in_plates.clone();
        for page in &self.pages {
            misprints.look_through(page);
            for text in page.texts().filter(|text| text.style.size <= SMALLEST && text.text.ends_with('…')) {
                misprints.note_cut_short(&text.text);
            }
        }
        misprints
    }
}

pub(super) struct Masthead<'a> {
    pub above: &'a str,
    pub title: &'a str,
    pub beside: &'a str,
}

impl Masthead<'_> {
    pub fn page(&self, size: Point) -> Drawing {
        self.page_under(None, size)
    }

    pub fn low_page(&self, size: Point) -> Drawing {
        let mut page = Drawing::new(size.x, size.y);
        let right = size.x - MARGIN;
        let width = right - MARGIN;
        let title = Typeface::Serif.style(23.0, INK.ink);
        let beside = Typeface::Italic.style(13.0, INK.ink).flush_right();
        page.fitted_text(point(MARGIN, MARGIN + 3.0), &self.above.to_uppercase(), capitals().spaced(0.16), width);
        boxed(&mut page, Rect::new(MARGIN, MARGIN + 5.5, width, 26.5), self.title, title);
        if title.width(self.title) + beside.width(self.beside) + 16.0 < width {
            page.text(point(right, MARGIN + 25.6), self.beside, beside);
        }
        page.rule(MARGIN, right, MARGIN + 33.5, 1.5, INK.ink);
        page.rule(MARGIN, right, MARGIN + 36.5, 0.5, INK.ink);
        page
    }

    /// A flag takes the emblem's place.
    pub fn page_under(&self, flag: Option<Flag>, size: Point) -> Drawing {
        let mut page = Drawing::new(size.x, size.y);
        let right = size.x - MARGIN;
        let width = size.x - 2.0 * MARGIN;
        let title = Typeface::Serif.style(30.0, INK.ink);
        let beside = Typeface::Italic.style(14.0, INK.ink).flush_right();
        let has_room = title.width(self.title) + beside.width(self.beside) + 16.0 < width;
        page.fitted_text(
            point(MARGIN, MARGIN + 8.0),
            &self.above.to_uppercase(),
            capitals().spaced(0.16),
            width - 42.0,
        );
        match title.width(self.title) <= width - 42.0 {
            true => page.text(point(MARGIN, MARGIN + 39.0), self.title, title),
            false => boxed(&mut page, Rect::new(MARGIN, MARGIN + 13.0, width - 42.0, 36.0), self.title, title),
        }
        page.text(point(right, MARGIN + 39.0), if has_room { self.beside } else { "" }, beside);
        match flag {
            Some(flag) => symbols::colours(&mut page, flag, Rect::new(right - 36.0, MARGIN - 3.0, 36.0, 24.0), INK.ink),
            None => symbols::emblem(&mut page, point(right - 11.0, MARGIN + 10.0), 13.0, INK.paper, INK.ink),
        }
        page.rule(MARGIN, right, MARGIN + 52.0, 1.5, INK.ink);
        page.rule(MARGIN, right, MARGIN + 55.5, 0.5, INK.ink);
        page
    }
}

/// Between a masthead of this height and the footer.
pub(super) fn matter_area(size: Point, masthead: f32) -> Rect {
    Rect::new(MARGIN, MARGIN + masthead, size.x - 2.0 * MARGIN, size.y - 2.0 * MARGIN - masthead - FOOTER)
}

/// Puts the footer on each page, once it is known how many there are.
pub(super) fn number_pages(pages: &mut [Drawing], note: &str) {
    let count = pages.len();
    let note = ["Adjutant", note].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
    for (index, page) in pages.iter_mut().enumerate() {
        let right = page.width - MARGIN;
        let foot = page.height - MARGIN;
        page.rule(MARGIN, right, foot - 16.0, 0.5, INK.muted);
        page.fitted_text(point(MARGIN, foot - 2.0), &note, small(), right - MARGIN - 80.0);
        page.text(
            point(right, foot - 2.0),
            format!("Page {} of {count}", index + 1),
            small().coloured(INK.ink).flush_right(),
        );
    }
}

/// Wrapped lines downwards from a first baseline. Returns how many there were.
pub(super) fn paragraph(drawing: &mut Drawing, at: Point, text: &str, style: Style, width: f32, leading: f32) -> usize {
    let lines = style.wrap(text, width);
    lines
        .iter()
        .enumerate()
        .for_each(|(index, line)| drawing.text(at.offset(0.0, index as f32 * leading), line, style));
    lines.len()
}

/// Text in the middle of a box, from top to bottom: wrapped, then made smaller, and only then cut short.
pub(super) fn boxed(drawing: &mut Drawing, rect: Rect, text: &str, largest: Style) {
    const LEADING: f32 = 1.14;
    let room = |style: Style| ((rect.height / (style.size * LEADING)) as usize).max(1);
    let fits = |style: &Style| {
        style.size <= rect.height
            && style.wrap(text, rect.width).len() <= room(*style)
            && text.split(' ').all(|word| style.width(word) <= rect.width)
    };
    let sizes = std::iter::successors(Some(largest), |style| Some(style.sized(style.size * 0.94)));
    let style = sizes.take_while(|style| style.size > SMALLEST).find(fits).unwrap_or(largest.sized(SMALLEST));
    let mut lines = style.wrap(text, rect.width);
    if lines.len() > room(style) {
        let rest = lines.split_off(room(style) - 1).join(" ");
        lines.push(style.shortened(&rest, rect.width));
    }
    let top = rect.centre().y - lines.len() as f32 * style.size * LEADING / 2.0;
    for (index, line) in lines.into_iter().enumerate() {
        drawing.text(
            point(rect.at(style.anchor.share(), 0.0).x, top + (index as f32 * LEADING + 0.87) * style.size),
            line,
            style,
        );
    }
}

/// A box for each point of a unit's strength, in rows, with those that it has lost crossed off.
pub(super) fn tick_boxes(
    drawing: &mut Drawing,
    corner: Point,
    unit: &crate::engine::army::Unit,
    side: f32,
    a_row: u32,
) {
    for index in 0..unit.full.0 {
        let (across, down) = ((index % a_row) as f32, (index / a_row) as f32);
        let square = Rect::new(corner.x + across * side * 1.3, corner.y + down * side * 1.23, side, side);
        drawing.rect(square, Paint::fill(INK.paper).edged(0.7, INK.ink));
        if index >= unit.strength.0 {
            let cross = square.grown(-side * 0.17);
            drawing.line([cross.at(0.0, 0.0), cross.at(1.0, 1.0)], side * 0.1, INK.ink);
            drawing.line([cross.at(1.0, 0.0), cross.at(0.0, 1.0)], side * 0.1, INK.ink);
        }
    }
}

/// A box to tick for each fate of a general, ending at a point on their baseline. Returns where they start.
pub(super) fn fate_boxes(drawing: &mut Drawing, end: Point) -> f32 {
    let style = small().sized(8.5).coloured(INK.ink).flush_right();
    let mut right = end.x;
    for fate in ["captured", "killed"] {
        drawing.text(point(right, end.y), fate, style);
        right -= style.width(fate) + 12.0;
        drawing.rect(Rect::new(right, end.y - 7.7, 9.0, 9.0), Paint::line(0.7, INK.ink));
        right -= 6.0;
    }
    right
}
