//! Makes a campaign's battlefield follow its map.

use super::ways::Surveyor;
use super::{TerrainTable, can_be_crossed};
use crate::engine::board::{Board, Compass, Ground, Terrain};
use crate::engine::dice::Roller;
use crate::engine::fault::Result;
use crate::engine::game::Role;

/// Another throw nearly always makes room for a road that the last could not.
const MOST_TRIES: usize = 12;

/// How the land lies at a place, with north at the top.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub country: Terrain,
    pub has_town: bool,
    /// The sides that roads leave by.
    pub roads: Vec<Compass>,
    /// A river runs from north to south unless the map says otherwise, since armies mostly meet from east and west.
    pub river_runs_east: bool,
}

impl TerrainTable {
    pub fn for_place(&self, board: &Board, surroundings: &Surroundings, roller: &mut Roller) -> Result<Ground> {
        let mut tries = 0;
        loop {
            let mut ground = self.rolled(board, surroundings.has_town, roller)?.ground;
            let mut site = Surveyor { board, ground: &mut ground, fixed: &[], roller };
            site.take_character(surroundings);
            let has_roads = surroundings.roads.is_empty() || site.lead_roads(&surroundings.roads);
            self.owned.trim(site.ground, &[], |areas| site.roller.pick(areas));
            // Only now, since a box that is short of roads takes their bridges off too.
            site.ensure_crossing();
            site.ground.own_pieces.clear();
            self.owned.hand_out(site.ground, &[], site.roller);
            tries += 1;
            if has_roads || tries == MOST_TRIES {
                return Ok(ground);
            }
        }
    }
}

impl Surveyor<'_> {
    /// What cannot be entered goes only in a corner, so the field stays open.
    fn take_character(&mut self, surroundings: &Surroundings) {
        let board = self.board;
        let (scattered, corner) = match surroundings.country {
            Terrain::Open | Terrain::BuiltUp => return,
            Terrain::River => {
                return self.lead_river(if surroundings.river_runs_east { Compass::West } else { Compass::North });
            }
            Terrain::Mountain => (Terrain::Hill, Some(Terrain::Mountain)),
            Terrain::Lake => (Terrain::Scrub, Some(Terrain::Lake)),
            other => (other, None),
        };
        let ends = Role::BOTH
            .into_iter()
            .flat_map(|side| [board.baseline(side).first(), board.baseline(side).last()])
            .flatten();
        let ends: Vec<_> = ends
            .copied()
            .filter(|area| !self.ground.roads.contains(area) && self.ground.terrain(*area) != Terrain::River)
            .collect();
        if let Some((area, terrain)) = self.roller.pick(&ends).zip(corner) {
            let before = std::mem::replace(&mut self.ground.areas[area.index()], terrain);
            self.ground.areas[area.index()] = if can_be_crossed(board, self.ground) { terrain } else { before };
        }
        for _ in 0..board.field().len() / 4 {
            let open: Vec<_> = self.ground.all_of(Terrain::Open).collect();
            if let Some(area) = self.roller.pick(&open) {
                self.ground.areas[area.index()] = scattered;
            }
        }
    }

    /// It takes the place of any water that the table threw.
    fn lead_river(&mut self, from: Compass) {
        self.ground
            .areas
            .iter_mut()
            .filter(|terrain| matches!(terrain, Terrain::River | Terrain::Lake))
            .for_each(|terrain| *terrain = Terrain::Open);
        (self.ground.fords, self.ground.roads, self.ground.exits) = Default::default();
        self.river_course(from).into_iter().flatten().for_each(|area| self.ground.areas[area.index()] = Terrain::River);
    }

    /// Says whether every one could be laid. They meet in the town or the middle, and take in any other settlement.
    fn lead_roads(&mut self, sides: &[Compass]) -> bool {
        (self.ground.roads, self.ground.exits) = Default::default();
        let middle = self.road_from(self.ground.town.unwrap_or(self.board.centre()));
        self.ground.roads.extend(middle.into_iter().flatten());
        for &side in sides {
            if let Some((exit, road)) = self.road_from_edge(side, 0.5) {
                self.ground.roads.extend(road);
                self.ground.exits.push((exit, side));
            }
        }
        for place in self.ground.all_of(Terrain::BuiltUp).collect::<Vec<_>>() {
            let road = self.road_from(place);
            self.ground.roads.extend(road.into_iter().flatten());
        }
        self.ground.exits.len() == sides.len() && self.are_crossings_sound()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::BoardId;
    use crate::engine::dice::{Purpose, Seed};

    #[test]
    fn a_river_can_be_crossed_though_the_box_has_no_roads() {
        let text = "name = 'Bare'\nthrows = { method = 'each-square', die = 6, results = [] }";
        let mut table: TerrainTable = toml::from_str(text).unwrap();
        table.owned = "0 roads".parse().unwrap();
        let board = BoardId { columns: 8, rows: 8, ..BoardId::SMALL }.board();
        let surroundings = Surroundings {
            country: Terrain::River,
            roads: vec![Compass::West, Compass::East],
            ..Surroundings::default()
        };
        for seed in 0..10 {
            let ground =
                table.for_place(&board, &surroundings, &mut Roller::new(Seed(seed), Purpose::Terrain, 0)).unwrap();
            assert_eq!((ground.roads.len(), ground.fords.len()), (0, 1), "seed {seed}");
        }
    }
}
