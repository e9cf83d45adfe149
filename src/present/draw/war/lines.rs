//! What both kinds of map are dressed with: roads, the frontier, and scenery in the gaps.

use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect};
use crate::engine::campaign::{MapDesign, PlaceId, Way};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::present::draw::curves::{beside, smooth};
use crate::present::draw::ornament::FRAME;
use crate::present::draw::room::Room;
use crate::present::draw::scenery::Pen;
use crate::present::draw::{Drawing, Paint, Palette};

/// A pen that knows which parts of the sheet are in use.
pub(super) struct Draughtsman<'a> {
    pub pen: Pen<'a>,
    pub taken: Room,
}

/// The same gentle bend from either end.
pub(super) fn road(ends: [PlaceId; 2], spot: impl Fn(PlaceId) -> Point) -> Vec<Point> {
    let low = ends[0].min(ends[1]);
    let high = ends[0].max(ends[1]);
    let start = spot(low);
    let end = spot(high);
    let mut roller = Roller::new(Seed(low.index() as u64), Purpose::Drawing, high.index() as u64);
    let swing =
        (end - start).unit().across() * (roller.between(3.0, 6.0) * if roller.below(2) == 0 { 1.0 } else { -1.0 });
    smooth(&[start, start.lerp(end, 0.36) + swing, start.lerp(end, 0.64) - swing, end], 12)
}

pub(super) fn light_up(drawing: &mut Drawing, line: &[Point], palette: &Palette) {
    drawing.line(line, 10.0, palette.accent);
    drawing.line(line, 7.4, palette.gold);
}

impl<'a> Draughtsman<'a> {
    /// On a sheet of blank paper.
    pub fn new(drawing: &'a mut Drawing, palette: &Palette, taken: Room) -> Self {
        drawing.rect(drawing.bounds(), Paint::fill(palette.paper));
        Self { pen: Pen::new(drawing, palette, Seed(1), 0), taken }
    }

    /// As far as the middle of the frame.
    pub fn inner(&self) -> Rect {
        self.pen.drawing.bounds().grown(-FRAME / 2.0)
    }

    /// Draws a link's railway, river or track. Says whether it needs a road as well.
    pub fn other_ways(&mut self, map: &MapDesign, (from, to): (PlaceId, PlaceId), line: &[Point]) -> bool {
        let has = |way| map.has_way(from, to, way);
        let (ink, paper) = (self.pen.palette.ink, self.pen.palette.paper);
        let aside = if has(Way::Road) { 9.0 } else { 0.0 };
        if has(Way::River) {
            self.pen.river(&beside(line, -aside), 7.0);
        }
        if has(Way::Rail) {
            self.pen.drawing.line(beside(line, aside), 5.4, ink);
            self.pen.drawing.dashed(&beside(line, aside), 9.0, 2.8, paper);
        }
        if has(Way::Track) && !has(Way::Road) {
            self.pen.drawing.dashed(line, 5.0, 2.2, self.pen.palette.muted);
        }
        let needs_road = has(Way::Road) || map.is_by_sea(from, to);
        if !needs_road {
            self.taken.take_line(line, 10.0);
        }
        needs_road
    }

    pub fn keep_clear_of(&mut self, lines: &[Vec<Point>]) {
        lines.iter().for_each(|line| self.taken.take_line(line, 14.0));
    }

    /// Each edge is tinted for the side whose place is nearest to it.
    pub fn frontier(&mut self, line: &[Point], places: &[(Point, Colour)]) {
        for band in [-4.0, 4.0].map(|out| beside(line, out)) {
            let middle = line.len() / 2;
            let Some(probe) = band.get(middle).map(|&edge| line[middle].lerp(edge, 40.0)) else { continue };
            let nearest =
                places.iter().min_by(|one, two| (one.0 - probe).length().total_cmp(&(two.0 - probe).length()));
            if let Some((_, colour)) = &nearest {
                self.pen.drawing.line(band, 8.0, self.pen.palette.wash(self.pen.palette.legible(*colour), 0.24));
            }
        }
        self.pen.drawing.dashed(line, 7.0, 1.4, self.pen.palette.ink);
    }

    /// Faint hills and woods wherever there is room.
    pub fn fill_gaps(mut self) {
        let inner = self.inner().grown(-8.0);
        let tries = ((inner.width * inner.height / 900.0) as usize).min(3000);
        let pen = &mut self.pen;
        let mut drawn = 0;
        pen.palette = pen.palette.faded();
        for attempt in 0..tries {
            let width = 104.0 - 62.0 * attempt as f32 / tries as f32;
            let rect =
                Rect::around(inner.at(pen.roller.between(0.0, 1.0), pen.roller.between(0.0, 1.0)), width, width * 0.62);
            if rect.corners().into_iter().all(|corner| inner.contains(corner)) && self.taken.is_free(rect) {
                match drawn % 5 {
                    0 | 3 => pen.hill(rect),
                    1 | 4 => pen.wood(rect),
                    _ => pen.tufts(rect, 3, 0.8),
                }
                self.taken.take(rect.grown(14.0));
                drawn += 1;
            }
        }
    }
}
