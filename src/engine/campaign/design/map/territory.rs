//! The ground that goes with each place, and so who holds it.

use std::collections::{BTreeSet, VecDeque};

use serde::Deserialize;

use super::MapDesign;
use crate::engine::board::shapes::{Ring, inside};
use crate::engine::board::{Lattice, Tiling};
use crate::engine::campaign::PlaceId;
use crate::engine::fault::Findings;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerritoryFile {
    /// Runs of places' ids, over the whole extent.
    rows: Vec<String>,
    /// Each place's ground is a province: its border is drawn, and it is linked to those that it touches.
    #[serde(default)]
    pub provinces: bool,
}

impl TerritoryFile {
    pub fn check(&self, map: &MapDesign, found: &mut Findings) -> Option<Lattice<Option<PlaceId>>> {
        let Some(extent) = map.scenery.extent.filter(|_| map.squares.is_none()) else {
            found.add("map.territory", "This is for a map with an extent and no grid. Remove it, or add an extent.");
            return None;
        };
        let shape = (Tiling::Squares, Some(extent.into()));
        Some(Lattice::from_runs(("map.territory.rows", &self.rows), shape, |id| map.find(id), found))
    }
}

impl<T: Copy + Ord> Lattice<Option<T>> {
    /// The pairs that have a border on land. With no coasts, all is land.
    pub fn touching(&self, coasts: &[Ring]) -> BTreeSet<(T, T)> {
        let is_land = self.sampling(inside(coasts));
        let on_land = |index: usize| self.cells[index].filter(|_| coasts.is_empty() || is_land.cells[index]);
        let mut pairs = BTreeSet::new();
        for (index, own) in (0..self.cells.len()).filter_map(|index| Some((index, on_land(index)?))) {
            pairs.extend(
                self.neighbours(index).filter_map(on_land).filter(|&other| own < other).map(|other| (own, other)),
            );
        }
        pairs
    }
}

impl MapDesign {
    /// The town that a place is ruled from: itself, or the nearest of its own country. Whoever holds that holds it.
    pub fn seat(&self, id: PlaceId) -> Option<PlaceId> {
        let seats = self.seats.get_or_init(|| {
            let mut seats = vec![None; self.places.len()];
            let towns = self.places().filter(|(_, place)| place.rank.is_some());
            let mut open: VecDeque<(PlaceId, PlaceId)> = towns.map(|(id, _)| (id, id)).collect();
            while let Some((id, seat)) = open.pop_front() {
                if seats[id.index()].is_none() && self.place(id).side == self.place(seat).side {
                    seats[id.index()] = Some(seat);
                    open.extend(self.place(id).links.iter().map(|&next| (next, seat)));
                }
            }
            seats
        });
        seats[id.index()]
    }
}
