//! The land between a campaign's places: seas, rivers, the frontier, roads, and hills and woods in the gaps.

use super::campaign_map::MapLayout;
use super::curves::{beside, crossing, smooth};
use super::ornament::FRAME;
use super::scenery::Pen;
use super::{Drawing, Paint, Palette, Typeface};
use crate::army::Banner;
use crate::board::{Point, Rect, point};
use crate::campaign::Feature;
use crate::dice::{Purpose, Roller, Seed};

impl MapLayout<'_> {
    pub fn country(&self, sides: &[Banner], palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        drawing.rect(drawing.bounds(), Paint::fill(palette.paper));
        let mut pen =
            Pen { drawing: &mut drawing, palette: *palette, roller: Roller::new(Seed(1), Purpose::Drawing, 0) };
        let scenery = &self.map.scenery;
        let roads: Vec<Vec<Point>> = self.map.links().map(|(from, to)| self.road(from, to)).collect();
        let rivers: Vec<Vec<Point>> = scenery.rivers.iter().map(|river| self.course(&river.line)).collect();
        let frontier = self.course(&scenery.frontier);
        let mut taken: Vec<Rect> = self.furniture();
        scenery.seas.iter().for_each(|sea| taken.extend(self.sea(&mut pen, sea)));
        self.frontier(&mut pen, &frontier, sides);
        rivers.iter().for_each(|course| pen.river(course, 8.5));
        let named =
            scenery.rivers.iter().map(|river| river.name.as_str()).zip(&rivers).chain([("Frontier", &frontier)]);
        for (name, course) in named {
            self.name_beside(pen.drawing, name, course, &roads, &mut taken, palette);
        }
        for (width, colour) in [(6.4, palette.muted), (4.4, palette.panel)] {
            roads.iter().for_each(|road| pen.drawing.line(road.as_slice(), width, colour));
        }
        for (at, way) in roads.iter().flat_map(|road| rivers.iter().filter_map(|river| crossing(road, river))) {
            bridge(pen.drawing, at, way, palette);
        }
        let lines = roads.iter().chain(&rivers).chain([&frontier]).flatten();
        taken.extend(lines.map(|&spot| Rect::around(spot, 14.0, 14.0)));
        pen.palette = palette.faded();
        self.fill_gaps(&mut pen, taken);
        drawing
    }

    fn inner(&self) -> Rect {
        self.blank().bounds().grown(-FRAME / 2.0)
    }

    /// A line of the design, smoothed and cut off under the frame.
    fn course(&self, line: &[[f32; 2]]) -> Vec<Point> {
        let points: Vec<Point> = line.iter().map(|&[x, y]| self.spot(point(x, y))).collect();
        smooth(&points, 32).into_iter().filter(|&spot| self.inner().contains(spot)).collect()
    }

    /// Draws a sea, and returns the space that it takes.
    fn sea(&self, pen: &mut Pen, sea: &Feature) -> Vec<Rect> {
        let (inner, palette, coast) = (self.inner(), pen.palette, self.course(&sea.line));
        let Some((&first, &last)) = coast.first().zip(coast.last()) else { return Vec::new() };
        // Edges count clockwise from the top; edge n ends at corner n + 1.
        let edge = |spot: Point| {
            let gaps = [spot.y - inner.top, inner.right() - spot.x, inner.bottom() - spot.y, spot.x - inner.left];
            (0..4).min_by(|&one, &two| gaps[one].total_cmp(&gaps[two])).unwrap_or(0)
        };
        let turns = (edge(first) + 4 - edge(last)) % 4;
        let corners: Vec<Point> = (1..=turns).map(|turn| inner.corners()[(edge(last) + turn) % 4]).collect();
        pen.drawing.polygon([coast.as_slice(), &corners].concat(), Paint::fill(palette.wash(palette.water, 0.36)));
        for (out, strength) in [(5.0, 0.85), (11.0, 0.7), (18.0, 0.58), (27.0, 0.48)] {
            let ripple: Vec<Point> = beside(&coast, out).into_iter().filter(|&spot| inner.contains(spot)).collect();
            pen.drawing.line(ripple, 0.8, palette.wash(palette.water, strength));
        }
        pen.drawing.line(coast.as_slice(), 1.4, pen.shore());
        let deep = corners.first().copied().unwrap_or(first.lerp(last, 0.5));
        let style = Typeface::Italic.style(18.0, palette.ink.mix(palette.water, 0.35)).centred();
        let middle = coast[coast.len() / 2].lerp(deep, 0.52);
        let half = style.width(&sea.name) / 2.0 + FRAME;
        pen.drawing.text(point(middle.x.max(inner.left + half).min(inner.right() - half), middle.y), &sea.name, style);
        let span = |spot: &Point| {
            Rect::around(spot.lerp(deep, 0.5), (spot.x - deep.x).abs() + 8.0, (spot.y - deep.y).abs() + 8.0)
        };
        coast.iter().step_by(4).map(span).collect()
    }

    /// Each hand is tinted for the side whose place is nearest to it.
    fn frontier(&self, pen: &mut Pen, line: &[Point], sides: &[Banner]) {
        for band in [-4.0, 4.0].map(|out| beside(line, out)) {
            let owned = self.map.places().filter_map(|(id, place)| Some((self.card(id).centre(), place.side?)));
            let middle = line.len() / 2;
            let Some(probe) = band.get(middle).map(|&edge| line[middle].lerp(edge, 40.0)) else { continue };
            let nearest = owned.min_by(|one, two| (one.0 - probe).length().total_cmp(&(two.0 - probe).length()));
            if let Some(side) = nearest.and_then(|(_, side)| sides.get(side.index())) {
                pen.drawing.line(band, 8.0, pen.palette.wash(side.colour, 0.24));
            }
        }
        pen.drawing.dashed(line, 7.0, 1.4, pen.palette.ink);
    }

    /// Writes a name along the last stretch of a line that has room for it.
    fn name_beside(
        &self,
        drawing: &mut Drawing,
        name: &str,
        line: &[Point],
        roads: &[Vec<Point>],
        taken: &mut Vec<Rect>,
        palette: &Palette,
    ) {
        let style = Typeface::Italic.style(17.0, palette.muted).centred();
        let half = style.width(name) / 2.0;
        let stretches = (8..line.len().saturating_sub(8)).rev().flat_map(|index| [(index, 26.0), (index, -17.0)]);
        let mut places = stretches.map(|(index, out)| {
            let way = (line[index + 8] - line[index - 8]).unit();
            (line[index] + way.across() * out, way)
        });
        let boxes = |at: Point, way: Point| {
            [-1.0, -0.5, 0.0, 0.5, 1.0]
                .map(|share| Rect::around(at + way * (half * share) - way.across() * 5.0, 16.0, 16.0))
        };
        let is_free = |rect: &Rect| {
            self.inner().grown(-12.0).contains(rect.centre())
                && !taken.iter().any(|other| other.overlaps(*rect))
                && !roads.iter().flatten().any(|&spot| rect.grown(4.0).contains(spot))
        };
        if let Some((at, way)) = places.find(|&(at, way)| boxes(at, way).iter().all(is_free)) {
            drawing.slanted_text(at, name, style, libm::atan2f(way.y, way.x));
            taken.extend(boxes(at, way));
        }
    }

    fn fill_gaps(&self, pen: &mut Pen, mut taken: Vec<Rect>) {
        let inner = self.inner().grown(-8.0);
        let tries = ((inner.width * inner.height / 900.0) as usize).min(3000);
        let mut drawn = 0;
        for attempt in 0..tries {
            let width = 104.0 - 62.0 * attempt as f32 / tries as f32;
            let rect =
                Rect::around(inner.at(pen.roller.between(0.0, 1.0), pen.roller.between(0.0, 1.0)), width, width * 0.62);
            if rect.corners().into_iter().all(|corner| inner.contains(corner))
                && !taken.iter().any(|other| other.overlaps(rect))
            {
                match drawn % 5 {
                    0 | 3 => pen.hill(rect),
                    1 | 4 => pen.wood(rect),
                    _ => pen.tufts(rect, 3, 0.8),
                }
                taken.push(rect.grown(14.0));
                drawn += 1;
            }
        }
    }
}

fn bridge(drawing: &mut Drawing, at: Point, way: Point, palette: &Palette) {
    for hand in [-1.0, 1.0] {
        let parapet = [(-11.0, 8.0), (-7.0, 4.2), (7.0, 4.2), (11.0, 8.0)];
        drawing.line(parapet.map(|(along, aside)| at + way * along + way.across() * (aside * hand)), 1.8, palette.ink);
    }
}
