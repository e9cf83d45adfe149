//! Strips set one under another, on as many pages as they need.

use super::sheet::INK;
use crate::engine::board::{Rect, point};
use crate::present::draw::{Drawing, Paint, Style, Typeface};

/// Matter is made smaller, down to the last of these, to save a page.
pub(super) const SCALES: [f32; 3] = [1.0, 0.92, 0.85];
const WRITING_LINE: f32 = 22.0;

/// Its lengths are those of its strips, before they are scaled.
#[derive(Clone)]
pub(super) struct Flow {
    area: Rect,
    scale: f32,
    done: Vec<Drawing>,
    page: Drawing,
    used: f32,
}

impl Flow {
    pub fn new(area: Rect, scale: f32) -> Self {
        Self { area, scale, done: Vec::new(), page: Drawing::default(), used: 0.0 }
    }

    /// One that never turns a page, to become a single strip.
    pub fn endless(width: f32) -> Self {
        Self::new(Rect::new(0.0, 0.0, width, f32::INFINITY), 1.0)
    }

    /// In the largest type that takes the fewest pages. A long document is not worth the squinting.
    pub fn shortest(area: Rect, fill: impl Fn(&mut Flow)) -> Self {
        let filled = |scale| {
            let mut flow = Self::new(area, scale);
            fill(&mut flow);
            flow
        };
        let mut best = filled(SCALES[0]);
        for &scale in &SCALES[1..] {
            if (2..=4).contains(&best.page_count()) {
                best = std::cmp::min_by_key(best, filled(scale), Flow::page_count);
            }
        }
        best
    }

    /// Goes on from the same place in another size.
    pub fn at_scale(self, scale: f32) -> Self {
        Self { used: self.used * self.scale / scale, scale, ..self }
    }

    pub fn width(&self) -> f32 {
        self.area.width / self.scale
    }

    pub fn page_height(&self) -> f32 {
        self.area.height / self.scale
    }

    pub fn used(&self) -> f32 {
        self.used
    }

    pub fn room(&self) -> f32 {
        self.page_height() - self.used
    }

    pub fn page_count(&self) -> usize {
        self.done.len() + 1
    }

    /// How many pages it has filled, and what share of the last.
    pub fn length(&self) -> f32 {
        self.done.len() as f32 + (self.used / self.page_height()).min(1.0)
    }

    pub fn turn_page(&mut self) {
        self.done.push(std::mem::take(&mut self.page));
        self.used = 0.0;
    }

    /// Says whether it had to turn the page.
    pub fn make_room(&mut self, height: f32) -> bool {
        let is_full = height > self.room() + 0.01 && self.used > 0.0;
        if is_full {
            self.turn_page();
        }
        is_full
    }

    pub fn skip(&mut self, height: f32) {
        self.used += height;
    }

    pub fn add(&mut self, strip: &Drawing) {
        self.make_room(strip.height);
        self.page.place(strip, point(self.area.left, self.area.top + self.used * self.scale), self.scale);
        self.used += strip.height;
    }

    pub fn draw(&mut self, height: f32, draw: impl FnOnce(&mut Drawing, Rect)) {
        let mut strip = Drawing::new(self.width(), height);
        let rect = strip.bounds();
        draw(&mut strip, rect);
        self.add(&strip);
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        for line in style.wrap(text, self.width()) {
            self.draw(style.size * 1.3, |strip, rect| strip.text(rect.at(0.0, 0.78), line, style));
        }
        self.skip(if text.is_empty() { 0.0 } else { 5.0 });
    }

    /// Draws a box round all that has been added to this page since so much of it was used.
    pub fn frame(&mut self, since: f32) {
        let top = self.area.top + since * self.scale;
        let rect = Rect { top, height: (self.used - since) * self.scale, ..self.area };
        self.page.rect(rect, Paint::line(0.8, INK.ink));
    }

    /// Lines to write on, down what is left of the page.
    pub fn ruled(&mut self, title: &str) {
        let style = Typeface::Serif.style(14.0, INK.ink);
        if self.room() >= 2.0 * WRITING_LINE {
            self.draw(WRITING_LINE, |strip, rect| {
                strip.text(rect.at(0.0, 1.0), title, style);
                strip.rule(style.width(title) + 8.0, rect.right(), rect.bottom(), 0.4, INK.rule);
            });
            while self.room() >= WRITING_LINE {
                self.draw(WRITING_LINE, |strip, rect| strip.rule(0.0, rect.right(), rect.bottom(), 0.4, INK.rule));
            }
        }
    }

    /// Fills two columns, each from here downwards, and goes on under the longer.
    pub fn side_by_side(&mut self, gutter: f32, fill: impl Fn(usize, &mut Flow)) {
        let width = (self.area.width - gutter) / 2.0;
        let columns = [0, 1].map(|index| {
            let area = Rect { left: self.area.left + index as f32 * (width + gutter), width, ..self.area };
            let mut column = Flow { used: self.used, ..Flow::new(area, self.scale) };
            fill(index, &mut column);
            column
        });
        let count = columns[0].page_count().max(columns[1].page_count());
        let ends = columns.iter().filter(|column| column.page_count() == count).map(Flow::used);
        let end = ends.fold(0.0, f32::max);
        let mut pages = columns.map(|column| column.done.into_iter().chain([column.page]));
        for index in 0..count {
            if index > 0 {
                self.turn_page();
            }
            self.page.shapes.extend(pages.iter_mut().filter_map(Iterator::next).flat_map(|page| page.shapes));
        }
        self.used = end;
    }

    /// Its first page, as tall as what is on it.
    pub fn into_strip(self) -> Drawing {
        Drawing { width: self.area.width, height: self.used * self.scale, ..self.page }
    }

    /// Each page, on a copy of this one.
    pub fn onto(self, blank: &Drawing) -> Vec<Drawing> {
        let onto_blank = |matter: Drawing| {
            let mut page = blank.clone();
            page.shapes.extend(matter.shapes);
            page
        };
        self.done.into_iter().chain([self.page]).map(onto_blank).collect()
    }
}
