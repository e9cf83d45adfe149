//! Points and rectangles, with y running down.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector at an angle, clockwise from east.
    pub fn towards(radians: f32) -> Point {
        point(libm::cosf(radians), libm::sinf(radians))
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn unit(self) -> Point {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// Turned a quarter clockwise.
    pub fn across(self) -> Point {
        point(-self.y, self.x)
    }

    pub fn lerp(self, to: Point, share: f32) -> Point {
        self + (to - self) * share
    }

    pub fn offset(self, x: f32, y: f32) -> Point {
        self + point(x, y)
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, scale: f32) -> Point {
        point(self.x * scale, self.y * scale)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, width, height }
    }

    pub fn around(centre: Point, width: f32, height: f32) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    /// The smallest that holds all the points.
    pub fn holding(points: impl IntoIterator<Item = Point>) -> Self {
        let mut least = point(f32::MAX, f32::MAX);
        let mut most = point(f32::MIN, f32::MIN);
        for spot in points {
            least = point(least.x.min(spot.x), least.y.min(spot.y));
            most = point(most.x.max(spot.x), most.y.max(spot.y));
        }
        Self::new(least.x, least.y, most.x - least.x, most.y - least.y)
    }

    pub fn right(self) -> f32 {
        self.left + self.width
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }

    /// The point at shares of the width and height.
    pub fn at(self, across: f32, down: f32) -> Point {
        point(self.left + self.width * across, self.top + self.height * down)
    }

    /// The shares of the width and height at which a point lies.
    pub fn shares(self, spot: Point) -> Point {
        point((spot.x - self.left) / self.width, (spot.y - self.top) / self.height)
    }

    /// Where a point of this would lie in another, if this were stretched over it.
    pub fn carried_to(self, other: Rect, spot: Point) -> Point {
        let shares = self.shares(spot);
        other.at(shares.x, shares.y)
    }

    pub fn holds(self, other: Rect) -> bool {
        self.contains(other.at(0.0, 0.0)) && self.contains(other.at(1.0, 1.0))
    }

    pub fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self::around(self.centre(), self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self::new(self.left + x, self.top + y, self.width, self.height)
    }

    pub fn corners(self) -> Vec<Point> {
        vec![self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }

    pub fn contains(self, spot: Point) -> bool {
        (self.left..=self.right()).contains(&spot.x) && (self.top..=self.bottom()).contains(&spot.y)
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.left < other.right() && other.left < self.right() && self.top < other.bottom() && other.top < self.bottom()
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        point(x, y)
    }
}

impl From<Point> for [f32; 2] {
    fn from(at: Point) -> Self {
        [at.x, at.y]
    }
}

/// From left, top, right and bottom.
impl From<[f32; 4]> for Rect {
    fn from([left, top, right, bottom]: [f32; 4]) -> Self {
        Rect::new(left, top, right - left, bottom - top)
    }
}
