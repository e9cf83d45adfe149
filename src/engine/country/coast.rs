//! Land and sea: inland, a coast, a peninsula or an island, by how much sea there is.

use std::f32::consts::TAU;

use super::noise::{Noise, level};
use crate::engine::board::shapes::{Ring, area, gap, inside, thinned};
use crate::engine::board::{Lattice, Point, Rect, point};
use crate::engine::dice::Roller;

/// Land runs on past the frame, so that no shore is drawn along it.
const OVERHANG: f32 = 0.9;
const CELLS: usize = 26_000;
/// The most sea, in hundredths, that a coast has, and that a peninsula has.
const MOST_BY_A_COAST: u8 = 38;
const MOST_ROUND_A_PENINSULA: u8 = 54;
const SMALLEST_ISLET: f32 = 0.14;

pub struct Coast {
    pub extent: Rect,
    pub outlines: Vec<Ring>,
    is_land: Lattice<bool>,
}

impl Coast {
    pub fn drawn(extent: Rect, outlines: &[Ring]) -> Self {
        let mut is_inside = inside(outlines);
        let is_land = Lattice::over(extent.grown(OVERHANG), CELLS).sampling(|at| outlines.is_empty() || is_inside(at));
        Self { extent, outlines: outlines.to_vec(), is_land }
    }

    /// `None` if the land falls into two.
    pub fn thrown(extent: Rect, sea: u8, roller: &mut Roller) -> Option<Self> {
        if sea == 0 {
            return Some(Self::drawn(extent, &[]));
        }
        let inland = Point::towards(roller.between(0.0, TAU));
        let [bays, east, south] = [(3.6, 5), (5.0, 2), (5.0, 2)].map(|(size, layers)| Noise::new(size, layers, roller));
        let height = |at: Point| {
            let from_middle = |at: Point| extent.shares(at) * 2.0 - point(1.0, 1.0);
            let bent = from_middle(at + point(east.at(at), south.at(at)) * 1.7);
            let near_frame = |at: Point| (at.x.abs().max(at.y.abs()) - 0.72).max(0.0);
            let lie = match sea {
                ..=MOST_BY_A_COAST => 0.75 * bent.dot(inland),
                _ if sea <= MOST_ROUND_A_PENINSULA => {
                    let tip = (-from_middle(at).dot(inland) + 0.3).clamp(0.0, 1.0);
                    -gap(&[inland * 1.8, inland * -0.35], bent) - 2.5 * tip * near_frame(from_middle(at))
                }
                _ => -0.8 * bent.length() - 3.0 * near_frame(from_middle(at)),
            };
            lie + 0.34 * bays.at(at)
        };
        let heights = Lattice::over(extent.grown(OVERHANG), CELLS).sampling(height);
        let on_the_map = (0..heights.cells.len()).filter(|&index| extent.contains(heights.middle(index)));
        let sea_level = level(on_the_map.map(|index| heights.cells[index]), sea.into());
        let mut outlines = heights.with(|_, &height| height >= sea_level).regions(3).outlines.remove(&true)?;
        // A hole runs the other way round, so lakes are filled in here too.
        outlines.retain(|ring| area(ring) > SMALLEST_ISLET);
        outlines.sort_by(|one, two| area(two).total_cmp(&area(one)));
        let mainland = outlines.first()?.clone();
        outlines.retain(|ring| *ring == mainland || !inside(std::slice::from_ref(&mainland))(ring[0]));
        let is_whole = outlines[1..].iter().map(|ring| area(ring)).sum::<f32>() < 0.05 * area(&mainland);
        is_whole.then(|| Self::drawn(extent, &outlines.iter().map(|ring| thinned(ring, 0.17)).collect::<Vec<_>>()))
    }

    pub fn is_land(&self, at: Point) -> bool {
        self.is_land.at(at) == Some(&true)
    }
}
