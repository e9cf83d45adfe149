//! Hills or lakes that adjoin, drawn as one: every point within some distance of a skeleton that joins their middles.

use std::f32::consts::TAU;

use super::Paint;
use super::scenery::Pen;
use crate::engine::board::{Point, point};

pub(super) struct Skeleton {
    pub bones: Vec<[Point; 2]>,
    pub radius: f32,
}

impl Skeleton {
    /// Moves a point a little, and its neighbours nearly as much, so that outlines waver and still meet.
    fn waver(&self, at: Point) -> Point {
        let wave = |along: f32, across: f32| {
            libm::sinf(along / self.radius * 1.7 + 1.9 * libm::sinf(across / self.radius * 1.2))
        };
        at + point(wave(at.y, at.x), wave(at.x + 40.0, at.y)) * (self.radius * 0.1)
    }

    /// Points about `pitch` apart round one bone, at a share of the radius: each as its foot on the bone and its way out.
    fn round(&self, [from, to]: [Point; 2], out: f32, pitch: f32) -> Vec<(Point, Point)> {
        let half = |start: Point, end: Point| {
            let way = (end - start).unit();
            let steps = ((end - start).length() / pitch) as u16;
            let turns = (self.radius * out * TAU / 2.0 / pitch).max(3.0) as u16;
            let side =
                (0..steps).map(move |step| (start.lerp(end, f32::from(step) / f32::from(steps)), way.across() * -1.0));
            let cap = (0..turns)
                .map(move |turn| Point::towards(f32::from(turn) / f32::from(turns) * TAU / 2.0))
                .map(move |turn| (end, way * turn.y - way.across() * turn.x));
            side.chain(cap)
        };
        half(from, to).chain(half(to, from)).collect()
    }

    fn fill(&self, pen: &mut Pen, out: f32, paint: Paint) {
        for &bone in &self.bones {
            let ring = self
                .round(bone, out, self.radius / 6.0)
                .into_iter()
                .map(|(foot, way)| self.waver(foot + way * (self.radius * out)));
            pen.drawing.polygon(ring.collect(), paint);
        }
    }

    /// The points of the outline at a share of the radius, each from one bone only.
    fn outline(&self, out: f32, pitch: f32) -> Vec<(Point, Point)> {
        let gap = |at: Point, [from, to]: [Point; 2]| {
            (from.lerp(to, ((at - from).dot(to - from) / (to - from).dot(to - from)).clamp(0.0, 1.0)) - at).length()
        };
        let reach = self.radius * out;
        let own = |(index, &bone): (usize, &[Point; 2])| {
            let is_clear = move |&(foot, way): &(Point, Point)| {
                self.bones.iter().enumerate().all(|(other, &rival)| {
                    other == index || gap(foot + way * reach, rival) > reach * if other < index { 1.002 } else { 0.998 }
                })
            };
            self.round(bone, out, pitch).into_iter().filter(is_clear)
        };
        self.bones.iter().enumerate().flat_map(own).collect()
    }
}

impl Pen<'_> {
    /// As [`Pen::hill`].
    pub(super) fn ridge(&mut self, skeleton: &Skeleton) {
        let palette = self.palette;
        let grain = (skeleton.radius * 2.0).sqrt() * 0.16;
        let bands: u8 = if grain > 1.5 { 3 } else { 2 };
        let out = |band: u8| 1.0 - 0.76 * f32::from(band) / f32::from(bands);
        for band in 0..=bands {
            skeleton.fill(
                self,
                out(band),
                Paint::fill(
                    palette.wash(palette.hill, if band == bands { 0.14 } else { 0.2 + 0.07 * f32::from(band) }),
                ),
            );
        }
        for band in 0..bands {
            for (spine, way) in skeleton.outline(out(band), 3.3 * grain.sqrt()) {
                let short = self.roller.between(0.0, 0.19 / f32::from(bands));
                let [top, foot] =
                    [out(band + 1), out(band) - short].map(|out| skeleton.waver(spine + way * (skeleton.radius * out)));
                self.hachure(top, foot, way, grain, band.into());
            }
        }
    }

    /// As [`Pen::lake`].
    pub(super) fn long_lake(&mut self, skeleton: &Skeleton) {
        let water = self.palette.water;
        let line = 0.13 * (skeleton.radius * 2.0).sqrt() / skeleton.radius;
        for (out, edge) in
            [(0.9, self.shore()), (0.68, self.palette.wash(water, 0.92)), (0.46, self.palette.wash(water, 0.82))]
        {
            skeleton.fill(self, out, Paint::fill(edge));
            skeleton.fill(self, out - line, Paint::fill(self.palette.wash(water, 0.6)));
        }
    }
}
