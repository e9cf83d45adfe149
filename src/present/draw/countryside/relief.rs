//! Peaks, hills, trees and marsh as an engraver scatters them, from the back of the map to the front.

use super::Countryside;
use crate::engine::army::Colour;
use crate::engine::board::shapes::{dotted, inside};
use crate::engine::board::{Compass, Lattice, Point, Rect, point};
use crate::engine::campaign::Cover;
use crate::present::draw::Paint;
use crate::present::draw::curves::{beside, smooth};
use crate::present::draw::room::Room;
use crate::present::draw::scenery::Pen;

/// One symbol: what it is of, the middle of its foot, and its width.
type Glyph = (Cover, Point, f32);

/// For each kind, how far apart its symbols stand, and their width.
const SCATTERS: [(Cover, f32, f32); 5] = [
    (Cover::Forest, 8.6, 7.4),
    (Cover::Hills, 23.0, 21.0),
    (Cover::Marsh, 13.0, 12.0),
    (Cover::Mountains, 21.0, 26.0),
    (Cover::Peaks, 22.0, 38.0),
];

impl Countryside<'_> {
    /// Nothing stands in the sea, or on what is `clear`.
    pub fn relief(&self, pen: &mut Pen, clear: &Room) {
        let mut glyphs = self.cover().map(|cover| self.scattered(pen, &cover)).unwrap_or_default();
        for range in self.scenery.ranges.iter().filter(|_| self.grid.is_none()) {
            glyphs.extend(self.range(pen, &range.line));
        }
        let land = self.land();
        // By whole rows, so that the land is quick to ask about.
        let row = |foot: Point| (foot.y / 3.0).round() * 3.0;
        glyphs.sort_by(|one, two| one.1.y.total_cmp(&two.1.y));
        let mut is_dry = inside(&land);
        for (cover, foot, width) in glyphs {
            let body = Rect::new(foot.x - width * 0.38, foot.y - width * 0.5, width * 0.76, width * 0.5);
            let is_on_land = [-0.7, 0.7].into_iter().all(|out| is_dry(point(foot.x + out * width, row(foot) - 3.0)));
            if is_on_land && self.sheet.contains(foot.offset(0.0, -width * 0.9)) && clear.is_free(body) {
                match cover {
                    Cover::Forest => pen.engraved_tree(foot, width),
                    Cover::Hills => pen.knoll(foot, width),
                    Cover::Marsh => pen.reeds(foot, width),
                    _ => pen.peak(foot, width, cover == Cover::Peaks),
                }
            }
        }
    }

    fn scattered(&self, pen: &mut Pen, cover: &Lattice<Cover>) -> Vec<Glyph> {
        let grain = self.grain();
        let area = self.rect(cover.area);
        let cell = self.cell_of(cover).y;
        // A grid's cells are played on, so they only lose their corners. Any other's are blurred.
        let (blur, corner) = if self.grid.is_some() { (0.07 * cell, 0.24 * cell) } else { (0.4 * cell, 0.0) };
        let mut glyphs = Vec::new();
        for (kind, apart, width) in SCATTERS.into_iter().filter(|scatter| cover.cells.contains(&scatter.0)) {
            let (apart, width) = (apart * grain, width * grain);
            let step = point(apart, apart * if kind == Cover::Forest { 0.8 } else { 0.62 });
            for row in 0..=(area.height / step.y) as usize {
                for column in 0..=(area.width / step.x) as usize {
                    let middle = area
                        .at(0.0, 0.0)
                        .offset((column as f32 + (row % 2) as f32 / 2.0) * step.x, row as f32 * step.y);
                    let probe = middle + point(libm::sinf(middle.y / 7.0), libm::sinf(middle.x / 7.0)) * blur;
                    let is_own =
                        |way: Point| cover.at(area.carried_to(cover.area, probe + way * corner)) == Some(&kind);
                    if is_own(Point::default())
                        && Compass::ALL.into_iter().filter(|side| is_own(side.way())).count() >= 3
                    {
                        let foot = middle + pen.jitter(apart * 0.22) + point(0.0, width * 0.3);
                        glyphs.push((kind, foot, width * pen.roller.between(0.82, 1.12)));
                    }
                }
            }
        }
        glyphs
    }

    /// Tall along the crest, and lower on its flanks and towards its ends.
    fn range(&self, pen: &mut Pen, line: &[[f32; 2]]) -> Vec<Glyph> {
        let grain = self.grain();
        let crest = dotted(&smooth(&self.spots(line), 4), 2.0);
        let crest = crate::engine::board::shapes::thinned(&crest, 15.0 * grain);
        let mut glyphs = Vec::new();
        for (out, width, cover) in
            [(0.0, 40.0, Cover::Peaks), (-17.0, 26.0, Cover::Mountains), (17.0, 26.0, Cover::Mountains)]
        {
            for (index, at) in beside(&crest, out * grain).into_iter().enumerate() {
                let from_end = index.min(crest.len() - 1 - index) as f32;
                let width = width * grain * (0.62 + 0.13 * from_end).min(1.0) * pen.roller.between(0.75, 1.15);
                if cover == Cover::Peaks || from_end > 0.0 && pen.roller.below(5) > 0 {
                    glyphs.push((cover, at + pen.jitter(4.5 * grain) + point(0.0, width * 0.25), width));
                }
            }
        }
        glyphs
    }
}

impl Pen<'_> {
    fn burin(&self) -> Colour {
        self.palette.hill.mix(self.palette.ink, if self.palette.is_dark { 0.3 } else { 0.68 })
    }

    fn engraved_tree(&mut self, foot: Point, width: f32) {
        let palette = self.palette;
        let edge = palette.wood.mix(palette.ink, if palette.is_dark { 0.1 } else { 0.42 });
        let leaf = palette.wash(palette.wood, self.roller.between(0.42, 0.7));
        self.drawing.line([foot.offset(0.0, -width * 0.4), foot, foot.offset(width * 0.42, 0.0)], width * 0.11, edge);
        self.drawing.circle(foot.offset(0.0, -width * 0.72), width / 2.0, Paint::fill(leaf).edged(width * 0.09, edge));
    }

    /// A low mound, shaded on the east.
    fn knoll(&mut self, foot: Point, width: f32) {
        let height = width * self.roller.between(0.3, 0.4);
        let skyline = |along: f32| {
            let rise = libm::sinf(along * std::f32::consts::PI);
            foot.offset((along - 0.5) * width, -height * rise * (0.35 + 0.65 * rise))
        };
        let outline: Vec<Point> = (0..=10).map(|step| skyline(step as f32 / 10.0)).collect();
        let ink = self.burin().mix(self.palette.paper, 0.22);
        self.drawing.polygon(outline.clone(), Paint::fill(self.palette.wash(self.palette.hill, 0.24)));
        self.drawing.line(outline, width * 0.04, ink);
        for along in [0.6, 0.7, 0.8] {
            let top = skyline(along);
            self.drawing.line([top, point(top.x - width * 0.07, foot.y - height * 0.12)], width * 0.028, ink);
        }
    }

    /// Lit from the west, with a spur that divides the light from the shade.
    fn peak(&mut self, foot: Point, width: f32, is_high: bool) {
        let height = width * if is_high { self.roller.between(0.68, 0.82) } else { self.roller.between(0.55, 0.68) };
        let mut spot = |across: f32, up: f32| foot.offset(across * width, -up * height) + self.jitter(width * 0.035);
        let summit = spot(0.0, 1.0);
        let west = [spot(-0.5, 0.0), spot(-0.3, 0.36), spot(-0.16, 0.62), summit];
        let east = [spot(0.17, 0.64), spot(0.3, 0.4), spot(0.52, 0.0)];
        let spur = [spot(0.1, -0.1), spot(-0.03, 0.28), spot(0.05, 0.58), summit];
        let skyline = [&west[..], &east].concat();
        let palette = self.palette;
        let ink = self.burin();
        self.drawing.polygon([&skyline[..], &spur[..1]].concat(), Paint::fill(palette.panel.mix(palette.hill, 0.2)));
        self.drawing.polygon([&east[..], &spur].concat(), Paint::fill(palette.wash(palette.hill, 0.72)));
        for along in [0.2, 0.38, 0.56, 0.74] {
            let top = summit.lerp(east[2], along).offset(-width * 0.03, 0.0);
            let end = summit.lerp(spur[0], along + 0.2).offset(width * 0.05, 0.0);
            self.drawing.line([top, end], 0.35 + width * 0.008, ink);
        }
        self.drawing.line(spur, 0.3 + width * 0.012, ink);
        self.drawing.line(skyline, 0.5 + width * 0.018, ink);
    }

    fn reeds(&mut self, foot: Point, width: f32) {
        let water = self.palette.water.mix(self.palette.ink, 0.25);
        self.drawing.rule(foot.x - width / 2.0, foot.x + width / 2.0, foot.y, width * 0.07, water);
        for lean in [-1.0, 0.0, 1.0_f32] {
            let blade = [
                foot.offset(lean * width * 0.12, -1.0),
                foot.offset(lean * width * 0.26, width * (0.1 * lean.abs() - 0.42)),
            ];
            self.drawing.line(blade, width * 0.06, self.palette.wood);
        }
    }
}
