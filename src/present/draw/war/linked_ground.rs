//! The land between linked battlefields: seas, rivers, the frontier and roads.

use super::MapLayout;
use super::lines::Draughtsman;
use super::linked::Linked;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::Feature;
use crate::present::draw::countryside::bridges;
use crate::present::draw::curves::{beside, smooth};
use crate::present::draw::lettering::Lettering;
use crate::present::draw::ornament::FRAME;
use crate::present::draw::scenery::Pen;
use crate::present::draw::{Drawing, Paint, Palette, Typeface};

impl Linked<'_> {
    pub(super) fn country(&self, drawing: &mut Drawing, palette: &Palette) {
        let scenery = &self.map.scenery;
        let mut hand = Draughtsman::new(drawing, palette, self.furniture().into_iter().collect());
        let lines = self.map.links().map(|link| (link, self.road(link.0, link.1)));
        let roads: Vec<Vec<Point>> =
            lines.filter(|(link, line)| hand.other_ways(self.map, *link, line)).map(|(_, line)| line).collect();
        let mut lines: Vec<Vec<Point>> = scenery.rivers.iter().map(|river| self.course(&river.line)).collect();
        let frontier = self.course(&scenery.frontier);
        scenery.seas.iter().for_each(|sea| hand.taken.extend(self.sea(&mut hand.pen, sea)));
        let owned = self
            .map
            .places()
            .filter_map(|(id, place)| Some((self.card(id).centre(), self.scene.view[place.side?].colour)));
        hand.frontier(&frontier, &owned.collect::<Vec<_>>());
        let rivers = || {
            scenery.rivers.iter().zip(&lines).map(|(river, course)| (river, course, 8.5 * river.width.unwrap_or(1.0)))
        };
        rivers().for_each(|(_, course, width)| hand.pen.river(course, width));
        hand.pen.roads(&roads, 6.4);
        hand.keep_clear_of(&roads);
        let mut lettering = Lettering::new(hand.inner().grown(-8.0), std::mem::take(&mut hand.taken));
        lines.iter().chain([&frontier]).for_each(|line| lettering.lines.take_line(line, 6.0));
        let style = Typeface::Italic.style(17.0, palette.muted).centred();
        for (river, course, width) in rivers() {
            bridges(&mut hand.pen, &roads, course, width, 1.0);
            lettering.along(hand.pen.drawing, &river.name, course, 4.0 + width / 2.0, style);
        }
        lettering.along(hand.pen.drawing, "Frontier", &frontier, 10.0, style);
        hand.taken = lettering.taken;
        lines.push(frontier);
        hand.keep_clear_of(&lines);
        hand.fill_gaps();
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
        let inner = self.inner();
        let palette = pen.palette;
        let coast = self.course(&sea.line);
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
}
