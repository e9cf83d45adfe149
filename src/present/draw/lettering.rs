//! Finds room for a map's names, the greatest first. One that has none is left off, and never covers another.

use super::room::Room;
use super::{Drawing, Shape, Style, Text};
use crate::engine::board::shapes::dotted;
use crate::engine::board::{Point, Rect, point};

pub struct Lettering {
    sheet: Rect,
    /// What no name may cover.
    pub taken: Room,
    /// Roads, rivers, coasts and woods, which a name would rather not cross.
    pub lines: Room,
}

/// Boxes that cover a text, whatever its slant.
fn boxes(text: &Text) -> Vec<Rect> {
    let size = text.style.size;
    let way = Point::towards(text.angle);
    let start = text.start() - way.across() * (size * 0.28);
    let end = start + way * text.style.width(&text.text);
    match text.angle == 0.0 {
        true => vec![Rect::around(start.lerp(end, 0.5), end.x - start.x + size * 0.3, size * 1.05)],
        false => {
            dotted(&[start, end], size * 0.4).into_iter().map(|at| Rect::around(at, size * 1.05, size * 1.05)).collect()
        }
    }
}

impl Lettering {
    pub fn new(sheet: Rect, taken: Room) -> Self {
        Self { sheet, taken, lines: Room::default() }
    }

    fn is_free(&self, rect: Rect) -> bool {
        self.sheet.holds(rect) && self.taken.is_free(rect)
    }

    /// Takes a box of this size beside something: where it is `usual` if that is free, and otherwise where it crosses least.
    pub fn beside(&mut self, anchor: Rect, size: Point, usual: Option<Rect>) -> Option<Rect> {
        let ways = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)];
        let aslant = [0.55, 1.0].map(|out| [(out, 1.0), (-out, 1.0), (out, -1.0), (-out, -1.0)]);
        let reach = point(anchor.width + size.x, anchor.height + size.y) * 0.5 + point(1.5, 0.5);
        let spots = ways.into_iter().chain(aslant.into_iter().flatten());
        let spots = spots.map(|(x, y)| Rect::around(anchor.centre().offset(x * reach.x, y * reach.y), size.x, size.y));
        let fault = |&(order, rect): &(usize, Rect)| 2 * self.lines.overlapping(rect).count() + order;
        let best = || spots.enumerate().filter(|&(_, rect)| self.is_free(rect)).min_by_key(fault).map(|(_, rect)| rect);
        let rect = usual.filter(|&rect| self.is_free(rect)).or_else(best)?;
        self.taken.take(rect);
        Some(rect)
    }

    /// Writes the first of these that has room.
    fn first_free(
        &mut self,
        drawing: &mut Drawing,
        mut choices: impl Iterator<Item = Text>,
        crosses_lines: bool,
    ) -> bool {
        let is_clear = |rect: &Rect| self.is_free(*rect) && (crosses_lines || self.lines.is_free(rect.grown(-2.0)));
        let Some(text) = choices.find(|text| !text.text.is_empty() && boxes(text).iter().all(is_clear)) else {
            return false;
        };
        self.taken.extend(boxes(&text));
        drawing.shapes.push(Shape::Text(text));
        true
    }

    /// Writes a name where it is wanted, or near there, or a little smaller.
    pub fn near(&mut self, drawing: &mut Drawing, wanted: &Text) {
        let size = wanted.style.size;
        let shifts = [0.0, -0.45, 0.45, -0.9, 0.9, -1.4, 1.4].into_iter();
        let shifts = shifts.flat_map(|down| [0.0, -1.0, 1.0, -2.0, 2.0].map(|across| point(across, down) * size));
        let moved = |share: f32| {
            let style = wanted.style.sized(size * share);
            shifts.clone().map(move |shift| Text { at: wanted.at + shift, style, ..wanted.clone() })
        };
        self.first_free(drawing, [1.0, 0.8, 0.64].into_iter().flat_map(moved), true);
    }

    /// Writes a name `gap` from a line, along a straight stretch that has room, as near its middle as can be.
    pub fn along(&mut self, drawing: &mut Drawing, name: &str, line: &[Point], gap: f32, style: Style) {
        const STEP: f32 = 6.0;
        let line = dotted(&crate::engine::board::shapes::thinned(line, STEP), STEP * 1.5);
        let half = (style.width(name) / 2.0 / STEP) as usize + 1;
        let mut middles: Vec<usize> = (half..line.len().saturating_sub(half)).step_by(2).collect();
        middles.sort_by_key(|&index| index.abs_diff(line.len() * 3 / 5));
        let either_side = |index: usize| {
            let way = (line[index + half] - line[index - half]).unit();
            let way = if way.x < -0.2 { way * -1.0 } else { way };
            let angle = libm::atan2f(way.y, way.x);
            let text = |out: f32| Text { at: line[index] + way.across() * out, text: name.to_owned(), style, angle };
            [text(-gap - style.size * 0.3), text(gap + style.size * 0.85)]
        };
        self.first_free(drawing, middles.into_iter().flat_map(either_side), false);
    }
}
