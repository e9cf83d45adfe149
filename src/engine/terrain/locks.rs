//! The part of a map that is to stay while the rest is thrown again.

use crate::engine::board::{Area, Board, Ground, Terrain};

pub struct Locks {
    pub(super) ground: Ground,
    pub(super) areas: Vec<Area>,
    pub(super) holds_river: bool,
    pub(super) holds_roads: bool,
}

impl Locks {
    pub(super) fn none(board: &Board) -> Self {
        let ground = Ground::open_areas(board.id, board.field().len());
        Self { ground, areas: Vec::new(), holds_river: false, holds_roads: false }
    }

    /// Part of a river keeps all of it, with its lake. Part of a road keeps every road, and the river too.
    pub fn on(ground: &Ground, locked: &[Area]) -> Self {
        let board = ground.board.board();
        let mut areas = locked.to_vec();
        let holds_roads = locked.iter().any(|area| ground.roads.contains(area));
        let holds_river = holds_roads || locked.iter().any(|&area| ground.terrain(area) == Terrain::River);
        areas.extend(ground.roads.iter().filter(|_| holds_roads));
        for area in ground.all_of(Terrain::River).filter(|_| holds_river) {
            areas.extend(
                board.neighbours(area).iter().filter(|&&next| ground.terrain(next) == Terrain::Lake).chain([&area]),
            );
        }
        Self { ground: ground.clone(), areas, holds_river, holds_roads }
    }

    pub(super) fn lay_over(&self, ground: &mut Ground) {
        if self.areas.is_empty() {
            return;
        }
        let old = &self.ground;
        self.areas.iter().for_each(|area| ground.areas[area.index()] = old.terrain(*area));
        ground.town =
            old.town.filter(|town| self.areas.contains(town)).or(ground.town.filter(|town| !self.areas.contains(town)));
        ground.names = old.names.iter().filter(|(area, _)| self.areas.contains(area)).cloned().collect();
        ground.own_pieces = old.own_pieces.iter().filter(|(area, _)| self.areas.contains(area)).copied().collect();
        if self.holds_river {
            ground.fords.clone_from(&old.fords);
        }
        if self.holds_roads {
            ground.roads = old.roads.clone();
            ground.exits = old.exits.clone();
        }
    }
}
