//! What is asked of a country.

use super::rivers::River;
use crate::engine::board::shapes::Ring;
use crate::engine::board::{Lattice, Point, Rect};
use crate::engine::campaign::Cover;

const AREA: f32 = 384.0;

/// What a player may ask of a country's land, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nature {
    /// Of the map. Without it, the seed decides.
    pub sea: Option<u8>,
    /// Of the most that there can be.
    pub mountains: u8,
    pub woods: u8,
}

impl Nature {
    pub const USUAL: Nature = Nature { sea: None, mountains: 50, woods: 50 };
    pub const MOST_SEA: u8 = 70;
}

/// The parts of an earlier country that stay while the rest is thrown again.
#[derive(Clone, Debug, Default)]
pub struct Locked {
    /// With no outlines, all is land.
    pub coasts: Option<Vec<Ring>>,
    pub ranges: Option<Vec<Vec<Point>>>,
    pub rivers: Option<Vec<River>>,
    pub cover: Option<Lattice<Cover>>,
}

#[derive(Clone, Debug)]
pub struct Wishes {
    pub nature: Nature,
    pub nations: usize,
    pub towns: usize,
    /// Its width over its height.
    pub aspect: f32,
    pub has_furniture: bool,
    pub locked: Locked,
}

impl Wishes {
    pub fn extent(&self) -> Rect {
        // In steps, so that grids of nearly one shape share a country.
        let aspect = ((self.aspect * 4.0).round() / 4.0).clamp(0.5, 2.5);
        Rect::new(0.0, 0.0, (AREA * aspect).sqrt(), (AREA / aspect).sqrt())
    }
}
