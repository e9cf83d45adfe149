//! Curves as runs of points.

use std::f32::consts::TAU;

use crate::engine::board::{Point, Rect, point};
use crate::engine::dice::Roller;

/// A Catmull–Rom curve through the points.
pub fn smooth(points: &[Point], pieces: usize) -> Vec<Point> {
    let at = |index: isize| points[index.clamp(0, points.len() as isize - 1) as usize];
    let span = |index: isize| {
        let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| at(index + offset));
        (0..pieces).map(move |piece| {
            let t = piece as f32 / pieces as f32;
            let square = a * 2.0 - b * 5.0 + c * 4.0 - d;
            let cube = (b - c) * 3.0 + d - a;
            b + ((c - a) * t + square * (t * t) + cube * (t * t * t)) * 0.5
        })
    };
    (0..points.len() as isize - 1).flat_map(span).chain(points.last().copied()).collect()
}

/// The line moved sideways, to its right hand.
pub fn beside(points: &[Point], distance: f32) -> Vec<Point> {
    let heading = |index: usize| points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
    points.iter().enumerate().map(|(index, &spot)| spot + heading(index).unit().across() * distance).collect()
}

pub fn dashes(points: &[Point], dash: f32, gap: f32) -> Vec<Vec<Point>> {
    let mut pieces = Vec::new();
    let mut piece = Vec::from_iter(points.first().copied());
    let mut left = dash;
    let mut is_drawing = true;
    for pair in points.windows(2) {
        let (mut from, to) = (pair[0], pair[1]);
        while (to - from).length() > left {
            let next = from + (to - from).unit() * left;
            // Far enough from the origin, a whole dash is lost in rounding.
            if next == from && left >= dash.min(gap) {
                break;
            }
            from = next;
            piece.push(from);
            pieces.extend(Some(std::mem::replace(&mut piece, vec![from])).filter(|_| is_drawing));
            left = if is_drawing { gap } else { dash };
            is_drawing = !is_drawing;
        }
        left -= (to - from).length();
        piece.push(to);
    }
    pieces.extend(is_drawing.then_some(piece));
    pieces
}

/// Where two lines first cross, and the way that the first is heading there.
pub fn crossing(one: &[Point], two: &[Point]) -> Option<(Point, Point)> {
    let meet = |a: &[Point], b: &[Point]| {
        let along = a[1] - a[0];
        let other = b[1] - b[0];
        let share = |across: Point| (b[0] - a[0]).dot(across) / along.dot(other.across());
        let t = share(other.across());
        let u = share(along.across());
        ((0.0..=1.0).contains(&t) && (0.0..=1.0).contains(&u)).then(|| (a[0] + along * t, along.unit()))
    };
    one.windows(2).find_map(|a| two.windows(2).find_map(|b| meet(a, b)))
}

pub fn rounded(rect: Rect, radius: f32) -> Vec<Point> {
    let centres = rect.grown(-radius).corners().into_iter().enumerate();
    let arc = |(corner, centre): (usize, Point)| {
        (0..=5).map(move |step| centre + Point::towards((corner as f32 + 2.0 + step as f32 / 5.0) * TAU / 4.0) * radius)
    };
    centres.flat_map(arc).collect()
}

/// A wobbled ellipse.
pub struct Blob {
    rect: Rect,
    waves: [(f32, f32); 3],
}

impl Blob {
    pub fn new(rect: Rect, roller: &mut Roller) -> Self {
        Self {
            rect,
            waves: [0.06, 0.05, 0.025].map(|most| (roller.between(most / 2.0, most), roller.between(0.0, TAU))),
        }
    }

    /// The point at a share of the way round, and a share of the way out from the centre.
    pub fn at(&self, round: f32, out: f32) -> Point {
        let waves = self.waves.iter().zip([2.0, 3.0, 5.0]);
        let wobble: f32 = waves.map(|((height, phase), count)| height * libm::sinf(count * round * TAU + phase)).sum();
        let way = Point::towards(round * TAU) * (out * (0.9 + wobble) / 2.0);
        self.rect.centre() + point(way.x * self.rect.width, way.y * self.rect.height)
    }

    pub fn ring(&self, out: f32) -> Vec<Point> {
        (0..40).map(|step| self.at(step as f32 / 40.0, out)).collect()
    }
}

/// A closed Catmull–Rom curve through the points.
pub fn smooth_ring(points: &[Point], pieces: usize) -> Vec<Point> {
    let round_again: Vec<Point> = points.iter().cycle().take(points.len() + 3).copied().collect();
    smooth(&round_again, pieces).into_iter().skip(pieces).take(points.len() * pieces).collect()
}

/// The part of a polygon that lies in a box, by Sutherland and Hodgman's method.
pub fn clipped(polygon: &[Point], rect: Rect) -> Vec<Point> {
    let edges = [
        (point(1.0, 0.0), rect.left),
        (point(-1.0, 0.0), -rect.right()),
        (point(0.0, 1.0), rect.top),
        (point(0.0, -1.0), -rect.bottom()),
    ];
    edges.into_iter().fold(polygon.to_vec(), |polygon, (inward, limit)| {
        let depth = |spot: Point| spot.dot(inward) - limit;
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(from));
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                kept.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
            }
        }
        kept
    })
}

/// The stretches of a line that lie in a box.
pub fn runs_inside(line: &[Point], rect: Rect) -> impl Iterator<Item = &[Point]> {
    line.split(move |&spot| !rect.contains(spot)).filter(|run| run.len() > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_far_from_the_origin_is_left_whole() {
        let line = [point(4.8e9, 0.0), point(4.8e9 + 2048.0, 0.0)];
        assert_eq!(dashes(&line, 6.0, 5.4), [line]);
    }
}
