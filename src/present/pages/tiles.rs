//! A picture too large for one sheet, spread over several that overlap and are joined.

use super::sheet::{EDGE, INK, bold, small};
use super::{Length, Paper};
use crate::engine::board::{Point, Rect, point};
use crate::present::draw::{Drawing, Paint};

const OVERLAP: f32 = Length::CM.points();
const FOOT: f32 = 52.0;

#[derive(Clone, Copy)]
pub(super) struct PageTiling {
    page: Point,
    columns: usize,
    rows: usize,
}

impl PageTiling {
    fn room(page: Point) -> Rect {
        Rect::new(EDGE, EDGE, page.x - 2.0 * EDGE, page.y - 2.0 * EDGE - FOOT)
    }

    /// The largest picture that a square of sheets can hold, with so many across.
    pub fn capacity(page: Point, across: f32) -> Point {
        let room = Self::room(page);
        point(room.width - OVERLAP, room.height - OVERLAP) * across + point(OVERLAP, OVERLAP)
    }

    /// Upright or on its side, whichever takes fewer sheets.
    pub fn of(size: Point, paper: Paper) -> Self {
        let on = |page: Point| {
            let count =
                |length: f32, room: f32| ((length - OVERLAP - 0.05) / (room - OVERLAP)).ceil().max(1.0) as usize;
            Self { page, columns: count(size.x, Self::room(page).width), rows: count(size.y, Self::room(page).height) }
        };
        std::cmp::min_by_key(on(paper.size()), on(point(paper.size().y, paper.size().x)), Self::sheets)
    }

    pub fn sheets(&self) -> usize {
        self.columns.saturating_mul(self.rows)
    }

    /// A sheet on which nothing would fall is left out.
    pub fn pages(&self, picture: &Drawing, caption: &str, has_ruler: bool) -> Vec<Drawing> {
        let room = Self::room(self.page);
        let places: Vec<(usize, usize)> =
            (0..self.sheets()).map(|index| (index % self.columns, index / self.columns)).collect();
        let window = |&(column, row): &(usize, usize)| {
            let (left, top) = (column as f32 * (room.width - OVERLAP), row as f32 * (room.height - OVERLAP));
            Rect::new(left, top, room.width.min(picture.width - left), room.height.min(picture.height - top))
        };
        let views = picture.seen_through(&places.iter().map(window).collect::<Vec<_>>());
        let page = |(view, place): (Drawing, (usize, usize))| {
            let mut page = Drawing::new(self.page.x, self.page.y);
            let slack = if self.sheets() == 1 {
                point(room.width - view.width, room.height - view.height) * 0.5
            } else {
                Point::default()
            };
            page.place(&view, room.at(0.0, 0.0) + slack, 1.0);
            self.marks(&mut page, view.bounds().moved(room.left, room.top), place);
            self.foot(&mut page, caption, has_ruler, place);
            page
        };
        views.into_iter().zip(places).filter(|(view, _)| !view.shapes.is_empty()).map(page).collect()
    }

    /// A line to trim along, and a dashed one where the next sheet's edge is to lie. Each overlap has two crosses, which
    /// come together when the sheets are true.
    fn marks(&self, page: &mut Drawing, view: Rect, (column, row): (usize, usize)) {
        let strips = [
            (column > 0, view.at(0.0, 0.0), false, true),
            (column + 1 < self.columns, view.at(1.0, 0.0).offset(-OVERLAP, 0.0), false, false),
            (row > 0, view.at(0.0, 0.0), true, true),
            (row + 1 < self.rows, view.at(0.0, 1.0).offset(0.0, -OVERLAP), true, false),
        ];
        for (_, start, is_level, is_trimmed) in strips.into_iter().filter(|strip| strip.0) {
            let (along, inward) = if is_level {
                (point(view.width, 0.0), point(0.0, 1.0))
            } else {
                (point(0.0, view.height), point(1.0, 0.0))
            };
            match is_trimmed {
                true => page.line([start, start + along], 0.3, INK.muted),
                false => page.dashed(&[start, start + along], 4.0, 0.5, INK.muted),
            }
            for centre in [0.25, 0.75].map(|share| start + along * share + inward * (OVERLAP / 2.0)) {
                page.circle(centre, 3.2, Paint::line(0.35, INK.muted));
                [point(5.5, 0.0), point(0.0, 5.5)]
                    .into_iter()
                    .for_each(|arm| page.line([centre - arm, centre + arm], 0.35, INK.muted));
            }
        }
    }

    fn foot(&self, page: &mut Drawing, caption: &str, has_ruler: bool, (column, row): (usize, usize)) {
        let foot = Rect::new(EDGE, self.page.y - EDGE - FOOT + 8.0, self.page.x - 2.0 * EDGE, FOOT - 8.0);
        let style = small().sized(8.0);
        let width = foot.width - 56.0;
        page.fitted_text(foot.at(0.0, 1.0).offset(0.0, -2.0), &format!("Adjutant · {caption}"), style, width);
        let left = foot.left + if has_ruler { ruler(page, foot.at(0.0, 0.0)) + 14.0 } else { 0.0 };
        let place = format!("Row {} of {}, column {} of {}", row + 1, self.rows, column + 1, self.columns);
        let joining = "Trim at the thin line. Lay it on the dashed one.";
        let lines = [
            (self.sheets() > 1, &*place, bold().sized(8.0)),
            (self.sheets() > 1, joining, style),
            (has_ruler, "Print at 100%: the ruler must measure 10 cm.", style),
        ];
        for (index, (_, text, style)) in lines.into_iter().filter(|line| line.0).enumerate() {
            page.fitted_text(point(left, foot.top + 7.0 + 10.0 * index as f32), text, style, foot.left + width - left);
        }
        let cell = (foot.height / self.rows.max(self.columns) as f32).min(12.0);
        for index in (0..self.sheets()).filter(|_| self.sheets() > 1) {
            let (across, down) = (index % self.columns, index / self.columns);
            let square = Rect::new(
                foot.right() - (self.columns - across) as f32 * cell,
                foot.top + down as f32 * cell,
                cell,
                cell,
            );
            page.rect(
                square,
                Paint { fill: ((across, down) == (column, row)).then_some(INK.ink), ..Paint::line(0.4, INK.muted) },
            );
        }
    }
}

/// Ten centimetres, in millimetres. Returns its length.
fn ruler(page: &mut Drawing, corner: Point) -> f32 {
    let length = Length::mm(100).points();
    page.rule(corner.x, corner.x + length, corner.y, 0.6, INK.ink);
    for millimetre in 0..=100 {
        let top = corner.offset(Length::mm(millimetre).points(), 0.0);
        let tick = if millimetre % 10 == 0 {
            10.0
        } else if millimetre % 5 == 0 {
            7.0
        } else {
            4.0
        };
        page.line([top, top.offset(0.0, tick)], 0.35, INK.ink);
        if millimetre % 10 == 0 {
            let style = small().sized(7.5);
            page.text(
                top.offset(0.0, 19.0),
                (millimetre / 10).to_string(),
                if millimetre == 0 { style } else { style.centred() },
            );
        }
    }
    length
}
