//! Lines and closed outlines on a map.

use i_overlay::core::fill_rule::FillRule;
pub use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::clip::FloatClip;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::OutlineStyle;
use i_overlay::string::clip::ClipRule;

use super::Point;

pub type Ring = Vec<Point>;
/// An outline, and then its holes.
pub type Patch = Vec<Ring>;

pub fn points(pairs: &[[f32; 2]]) -> Vec<Point> {
    pairs.iter().copied().map(Point::from).collect()
}

fn pairs(lines: &[Vec<Point>]) -> Vec<Vec<[f32; 2]>> {
    lines.iter().map(|line| line.iter().map(|&at| at.into()).collect()).collect()
}

fn patches(shapes: Vec<Vec<Vec<[f32; 2]>>>) -> Vec<Patch> {
    shapes.iter().map(|shape| shape.iter().map(|ring| points(ring)).collect()).collect()
}

/// A ring inside another is a hole in it.
pub fn combined(one: &[Ring], rule: OverlayRule, two: &[Ring]) -> Vec<Patch> {
    patches(pairs(one).overlay(&pairs(two), rule, FillRule::EvenOdd))
}

/// What is left of a patch that [`combined`] made, when a margin is taken off all round.
pub fn shrunk(patch: &Patch, margin: f32) -> Vec<Patch> {
    patches(pairs(patch).outline(&OutlineStyle::new(-margin)))
}

/// The stretches of some lines that lie inside the rings.
pub fn within(lines: &[Vec<Point>], rings: &[Ring]) -> Vec<Vec<Point>> {
    let rule = ClipRule { invert: false, boundary_included: true };
    pairs(lines).clip_by(&pairs(rings), FillRule::EvenOdd, rule).iter().map(|line| points(line)).collect()
}

fn sides(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Where the rings cross a level, from left to right. What has an odd number of them to its left is inside.
pub fn crossings(rings: &[Ring], y: f32) -> Vec<f32> {
    let across = rings.iter().flat_map(|ring| sides(ring)).filter(|(from, to)| (from.y > y) != (to.y > y));
    let mut crossings: Vec<f32> = across.map(|(from, to)| from.lerp(to, (y - from.y) / (to.y - from.y)).x).collect();
    crossings.sort_by(f32::total_cmp);
    crossings
}

/// Tells what is inside the rings. It is quick for points that come level with the one before.
pub fn inside(rings: &[Ring]) -> impl FnMut(Point) -> bool {
    let mut level = (f32::NAN, Vec::new());
    move |at| {
        if level.0 != at.y {
            level = (at.y, crossings(rings, at.y));
        }
        level.1.partition_point(|&x| x < at.x) % 2 == 1
    }
}

/// Above nought if the ring runs clockwise.
pub fn area(ring: &[Point]) -> f32 {
    sides(ring).map(|(from, to)| from.across().dot(to)).sum::<f32>() / 2.0
}

pub fn length(line: &[Point]) -> f32 {
    line.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}

/// How far a point is from a line.
pub fn gap(line: &[Point], at: Point) -> f32 {
    let to_stretch = |ends: &[Point]| {
        let way = ends[1] - ends[0];
        let share = ((at - ends[0]).dot(way) / way.dot(way).max(f32::EPSILON)).clamp(0.0, 1.0);
        (ends[0] + way * share - at).length()
    };
    line.windows(2).map(to_stretch).fold(line.first().map_or(f32::MAX, |&only| (only - at).length()), f32::min)
}

/// The line with more points, so that none is over `step` from the last.
pub fn dotted(line: &[Point], step: f32) -> Vec<Point> {
    /// So that a line from a faulty file cannot take all the memory.
    const MOST_IN_A_STRETCH: f32 = 2000.0;
    let stretch = |ends: &[Point]| {
        let (from, to) = (ends[0], ends[1]);
        let count = ((to - from).length() / step).ceil().clamp(1.0, MOST_IN_A_STRETCH);
        (0..count as usize).map(move |dot| from.lerp(to, dot as f32 / count))
    };
    line.windows(2).flat_map(stretch).chain(line.last().copied()).collect()
}

/// The line with fewer points, so that none but the last is under `step` from the one before.
pub fn thinned(line: &[Point], step: f32) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for (index, &at) in line.iter().enumerate() {
        if kept.last().is_none_or(|&last| (at - last).length() >= step || index + 1 == line.len() && at != last) {
            kept.push(at);
        }
    }
    kept
}

/// The line with its corners eased. Its ends stay.
pub fn eased(line: &[Point]) -> Vec<Point> {
    let middles = line.windows(3).map(|three| three[1].lerp(three[0].lerp(three[2], 0.5), 0.5));
    line.first().copied().into_iter().chain(middles).chain(line.last().copied().filter(|_| line.len() > 1)).collect()
}
