//! Trees, hills, houses and water, drawn as by hand. The jitter is seeded, so nothing shimmers.

use std::f32::consts::TAU;

use super::curves::{Blob, beside};
use super::{Drawing, Paint, Palette};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, point};
use crate::engine::dice::{Purpose, Roller, Seed};

pub struct Pen<'a> {
    pub drawing: &'a mut Drawing,
    pub palette: Palette,
    pub roller: Roller,
}

/// Details grow more slowly than the square that holds them, so a large wood has more trees as well as bigger ones.
fn grain(rect: Rect) -> f32 {
    rect.width.min(rect.height * 1.3).sqrt() * 0.16
}

impl<'a> Pen<'a> {
    pub fn new(drawing: &'a mut Drawing, palette: &Palette, seed: Seed, index: u64) -> Self {
        Self { drawing, palette: *palette, roller: Roller::new(seed, Purpose::Drawing, index) }
    }

    pub(super) fn jitter(&mut self, most: f32) -> Point {
        point(self.roller.between(-most, most), self.roller.between(-most, most))
    }

    /// The dark of outlines, which stays dark in every palette.
    fn shade(&self, colour: Colour, depth: f32) -> Colour {
        colour.mix(if self.palette.is_dark { Colour::hex(0x14110D) } else { self.palette.ink }, depth)
    }

    fn tree(&mut self, at: Point, radius: f32) {
        let leaf = self.palette.wood.mix(self.palette.gold, self.roller.between(0.0, 0.16));
        let turn = self.roller.between(0.0, TAU);
        let crown = (0..35).map(|step| {
            let lobe = libm::sinf((step % 5) as f32 / 5.0 * TAU / 2.0);
            at + Point::towards(turn + step as f32 / 35.0 * TAU) * (radius * (0.82 + 0.2 * lobe))
        });
        self.drawing.line([at, at.offset(0.0, radius * 1.42)], radius * 0.2, self.shade(self.palette.hill, 0.65));
        self.drawing.polygon(crown.collect(), Paint::fill(leaf).edged(radius * 0.11, self.shade(leaf, 0.55)));
        self.drawing.circle(
            at.offset(-0.2 * radius, -0.22 * radius),
            radius * 0.4,
            Paint::fill(leaf.mix(Colour::WHITE, 0.25)),
        );
    }

    /// Woods that adjoin, as one. Each area has its box, and each pair that touch has one more between them.
    pub fn forest(&mut self, boxes: &[Rect], is_jungle: bool) {
        let Some(radius) = boxes.first().map(|&rect| 5.2 * grain(rect)) else { return };
        for rect in boxes {
            let floor = Blob::new(*rect, &mut self.roller).ring(1.12);
            self.drawing
                .polygon(floor, Paint::fill(self.palette.wash(self.palette.wood, if is_jungle { 0.34 } else { 0.2 })));
        }
        let whole = Rect::holding(boxes.iter().flat_map(|rect| rect.corners()));
        let step = radius * if is_jungle { 1.42 } else { 1.7 };
        for row in 0..=(whole.height / step / 0.85) as u16 {
            for column in 0..=(whole.width / step) as u16 {
                let at = whole
                    .at(0.0, 0.0)
                    .offset((f32::from(column) + f32::from(row % 2) / 2.0) * step, f32::from(row) * step * 0.85)
                    + self.jitter(radius * 0.3);
                let holds = |rect: &Rect| {
                    point(
                        (at.x - rect.centre().x) / (rect.width / 2.0 - radius * 0.5),
                        (at.y - rect.centre().y) / (rect.height / 2.0 - radius * 0.6),
                    )
                    .length()
                        <= 1.0
                };
                if boxes.iter().any(holds) {
                    let size = self.roller.between(if is_jungle { 0.7 } else { 0.88 }, 1.1);
                    self.tree(at.offset(0.0, -0.25 * radius), radius * size);
                }
            }
        }
    }

    pub fn wood(&mut self, rect: Rect) {
        let floor = Blob::new(rect, &mut self.roller).ring(1.05);
        self.drawing.polygon(floor, Paint::fill(self.palette.wash(self.palette.wood, 0.2)));
        self.trees(rect, 5.2 * grain(rect), 1.66);
    }

    /// On a jittered hex grid, from back to front.
    pub fn trees(&mut self, rect: Rect, radius: f32, spacing: f32) {
        let step = radius * spacing;
        let half = point(rect.width / 2.0 - radius * 0.7, rect.height / 2.0 - radius * 0.8);
        let (rows, columns) = ((half.y / step / 0.85) as i32, (half.x / step) as i32 + 1);
        for (row, column) in (-rows..=rows).flat_map(|row| (-columns..=columns).map(move |column| (row, column))) {
            let spot = point((column as f32 + (row & 1) as f32 / 2.0) * step, row as f32 * step * 0.85);
            if point(spot.x / half.x, spot.y / half.y).length() <= 1.0 {
                let at = rect.centre() + spot + self.jitter(radius * 0.22);
                let size = self.roller.between(0.88, 1.08);
                self.tree(at.offset(0.0, -0.25 * radius), radius * size);
            }
        }
    }

    /// Bands of tapered hachures, heavier to the south-east.
    pub fn hill(&mut self, rect: Rect) {
        let blob = Blob::new(rect, &mut self.roller);
        let grain = grain(rect);
        let palette = self.palette;
        let bands = if grain > 1.5 { 3 } else { 2 };
        let depth = 0.76 / bands as f32;
        let out = |band: usize| 1.0 - depth * band as f32;
        for band in 0..bands {
            self.drawing
                .polygon(blob.ring(out(band)), Paint::fill(palette.wash(palette.hill, 0.2 + 0.07 * band as f32)));
        }
        self.drawing.polygon(blob.ring(out(bands)), Paint::fill(palette.wash(palette.hill, 0.14)));
        for band in 0..bands {
            let count = ((rect.width + rect.height) * out(band) * 0.46 / grain.sqrt()) as usize;
            for step in 0..count {
                let round = (step as f32 + self.roller.between(-0.15, 0.15)) / count as f32;
                let top = blob.at(round, out(band + 1));
                let foot = blob.at(round, out(band) - self.roller.between(0.0, depth * 0.25));
                self.hachure(top, foot, Point::towards(round * TAU), grain, band);
            }
        }
    }

    pub(super) fn hachure(&mut self, top: Point, foot: Point, slope: Point, grain: f32, band: usize) {
        let half = (foot - top).unit().across() * ((0.5 + 0.22 * slope.dot(point(0.7, 0.7))) * grain.sqrt());
        let colour = self.palette.hill.mix(self.palette.ink, 0.22 + 0.16 * band as f32);
        self.drawing.polygon(vec![top - half, foot, top + half], Paint::fill(colour));
    }

    pub fn mountain(&mut self, rect: Rect) {
        let edge = self.shade(self.palette.hill, 0.7);
        for (across, foot, size) in [(0.5, 0.72, 0.62), (0.27, 0.86, 0.44), (0.72, 0.9, 0.48)] {
            let base = rect.at(across, foot);
            let half = rect.width * size / 2.0;
            let peak = base.offset(0.0, -rect.height * size) + self.jitter(half * 0.08);
            let left = base.offset(-half, 0.0);
            let right = base.offset(half, 0.0);
            self.drawing.polygon(vec![left, peak, right], Paint::fill(self.palette.wash(self.palette.hill, 0.3)));
            self.drawing.polygon(vec![peak, right, base.offset(half * 0.2, 0.0)], Paint::fill(self.palette.hill));
            self.drawing.line([left, peak, right], 0.7 * grain(rect), edge);
        }
    }

    pub fn shore(&self) -> Colour {
        self.palette.water.mix(self.palette.ink, 0.3)
    }

    pub fn lake(&mut self, rect: Rect) {
        let blob = Blob::new(rect, &mut self.roller);
        let grain = grain(rect);
        let water = self.palette.water;
        self.drawing
            .polygon(blob.ring(1.0), Paint::fill(self.palette.wash(water, 0.6)).edged(0.8 * grain, self.shore()));
        for out in [0.8, 0.6, 0.4] {
            self.drawing.polygon(blob.ring(out), Paint::line(0.45 * grain, self.palette.wash(water, 0.55 + out / 2.0)));
        }
    }

    /// A dark stroke under a narrower light one.
    pub fn river(&mut self, course: &[Point], width: f32) {
        self.drawing.line(course, width, self.shore());
        self.drawing.line(course, width - (width * 0.16).clamp(1.4, 2.6), self.palette.wash(self.palette.water, 0.68));
        if width > 14.0 {
            self.drawing.dashed(&beside(course, width * 0.1), width * 0.5, 0.9, self.palette.panel);
        }
    }

    fn house(&mut self, foot: Point, size: f32) {
        let edge = self.shade(self.palette.hill, 0.85);
        let walls = Rect::new(foot.x - size / 2.0, foot.y - size * 0.55, size, size * 0.55);
        let roof =
            [(-0.12, 0.0), (0.14, -0.75), (0.86, -0.75), (1.12, 0.0)].map(|(across, down)| walls.at(across, down));
        self.drawing.rect(walls, Paint::fill(self.wall()).edged(size * 0.065, edge));
        self.drawing.polygon(roof.to_vec(), Paint::fill(self.shade(self.palette.hill, 0.22)).edged(size * 0.065, edge));
        self.drawing.rect(Rect::around(walls.at(0.5, 0.68), size * 0.17, size * 0.34), Paint::fill(edge));
    }

    fn wall(&self) -> Colour {
        if self.palette.is_dark { self.palette.muted } else { self.palette.panel }
    }

    fn church(&mut self, foot: Point, size: f32) {
        let edge = self.shade(self.palette.hill, 0.85);
        let slate = self.shade(self.wall(), 0.6);
        let stone = Paint::fill(self.wall()).edged(size * 0.065, edge);
        let roof = Paint::fill(slate).edged(size * 0.065, edge);
        let nave = Rect::new(foot.x - size * 0.2, foot.y - size * 0.6, size * 1.1, size * 0.6);
        let tower = Rect::new(foot.x - size * 0.7, foot.y - size * 1.3, size * 0.5, size * 1.3);
        self.drawing.rect(nave, stone);
        self.drawing
            .polygon([(0.0, 0.0), (0.0, -0.65), (0.82, -0.65), (1.08, 0.0)].map(|(x, y)| nave.at(x, y)).to_vec(), roof);
        self.drawing.rect(tower, stone);
        self.drawing.polygon(vec![tower.at(-0.12, 0.0), tower.at(0.5, -0.7), tower.at(1.12, 0.0)], roof);
        for window in [tower.at(0.5, 0.25), tower.at(0.5, 0.85), nave.at(0.33, 0.5), nave.at(0.68, 0.5)] {
            self.drawing.rect(Rect::around(window, size * 0.13, size * 0.28), Paint::fill(edge));
        }
    }

    pub fn village(&mut self, rect: Rect) {
        let green = Blob::new(rect, &mut self.roller).ring(1.05);
        self.drawing.polygon(green, Paint::fill(self.palette.wash(self.palette.hill, 0.2)));
        let size = (rect.width * 0.22).min(rect.height * 0.27).min(13.0 * grain(rect));
        let back: &[(f32, f32)] = if rect.width > 6.0 * size {
            &[(0.14, 0.56), (0.3, 0.34), (0.68, 0.33), (0.86, 0.55)]
        } else {
            &[(0.76, 0.4)]
        };
        for &(across, down) in back {
            let foot = rect.at(across, down) + self.jitter(size * 0.1);
            self.house(foot, size * 0.9);
        }
        self.church(rect.at(0.47, 0.63), size);
        for (across, down) in [(0.22, 0.84), (0.52, 0.95), (0.79, 0.82)] {
            let foot = rect.at(across, down) + self.jitter(size * 0.08);
            self.house(foot, size * 0.95);
        }
    }

    /// Six bastions and a wet ditch.
    pub fn ramparts(&mut self, centre: Point, radius: f32) {
        let bastion = [(-0.2, 0.68), (-0.24, 0.84), (0.0, 1.0), (0.24, 0.84), (0.2, 0.68)];
        let corner = |side: usize| {
            bastion.map(|(turn, out)| centre + Point::towards(side as f32 * TAU / 6.0 + turn) * (radius * out))
        };
        let trace: Vec<Point> = (0..6).flat_map(corner).collect();
        let edge = self.shade(self.palette.hill, 0.8);
        let palette = self.palette;
        self.drawing.polygon(trace.clone(), Paint::line(radius * 0.13, palette.wash(palette.water, 0.7)));
        self.drawing.polygon(trace, Paint::fill(palette.wash(palette.hill, 0.5)).edged(radius * 0.03, edge));
        let yard = (0..6).map(|side| centre + Point::towards(side as f32 * TAU / 6.0) * (radius * 0.62));
        self.drawing.polygon(yard.collect(), Paint::fill(palette.panel).edged(radius * 0.02, edge));
    }

    pub fn tufts(&mut self, rect: Rect, count: usize, strength: f32) {
        let size = 2.5 * grain(rect).min(1.6);
        let colour = self.palette.wash(self.palette.wood, strength);
        for _ in 0..count {
            let foot = rect.at(self.roller.between(0.15, 0.85), self.roller.between(0.2, 0.85));
            for lean in [-1.0, 0.0, 1.0_f32] {
                let blade = [
                    foot.offset(lean * size * 0.6, 0.0),
                    foot.offset(lean * size * 1.2, size * (0.4 * lean.abs() - 1.4)),
                ];
                self.drawing.line(blade, size * 0.17, colour);
            }
        }
    }

    pub fn marsh(&mut self, rect: Rect) {
        let pool = Blob::new(rect, &mut self.roller).ring(1.05);
        self.drawing.polygon(pool, Paint::fill(self.palette.wash(self.palette.water, 0.2)));
        for row in 0..5 {
            let middle = rect.at(self.roller.between(0.35, 0.65), 0.22 + 0.14 * row as f32);
            let half = rect.width * 0.2;
            self.drawing.rule(middle.x - half, middle.x + half, middle.y, 0.9, self.palette.water);
        }
        self.tufts(rect.grown(-rect.width * 0.1), (rect.width / 9.0) as usize, 1.0);
    }

    /// A fine line with a pale middle.
    pub fn roads(&mut self, roads: &[Vec<Point>], width: f32) {
        for (width, colour) in [(width, self.palette.muted), (width * 0.66, self.palette.panel)] {
            roads.iter().for_each(|road| self.drawing.line(road.as_slice(), width, colour));
        }
    }

    /// Two strips of plough.
    pub fn crops(&mut self, rect: Rect) {
        let along = Point::towards(self.roller.between(-0.25, 0.25));
        let at = |across: f32, down: f32| {
            rect.centre() + along * (across * rect.width) + along.across() * (down * rect.height)
        };
        for (left, right, top, tint) in [(-0.5, 0.04, -0.5, self.palette.gold), (0.08, 0.5, -0.36, self.palette.wood)] {
            let furrow = self.palette.wash(self.palette.hill, 0.45);
            let width = 0.34 * grain(rect).max(1.0);
            let strip = vec![at(left, top), at(right, top), at(right, 0.5), at(left, 0.5)];
            self.drawing.polygon(strip, Paint::fill(self.palette.wash(tint, 0.15)).edged(width, furrow));
            let furrows = (rect.width / 9.0).clamp(3.0, 7.0).floor();
            for share in (1..furrows as u8).map(|step| f32::from(step) / furrows) {
                let (x, y) = (left + (right - left) * share, top + (0.5 - top) * share);
                let line = if left < 0.0 { [at(left, y), at(right, y)] } else { [at(x, top), at(x, 0.5)] };
                self.drawing.line(line, width, furrow);
            }
        }
    }
}
