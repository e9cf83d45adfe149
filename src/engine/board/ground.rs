//! What stands on a board's areas.

use serde::{Deserialize, Serialize};

use super::{Area, BoardId, Point, RealSize, point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Terrain {
    #[default]
    Open,
    Hill,
    Wood,
    WoodedHill,
    BuiltUp,
    Fort,
    River,
    Lake,
    Mountain,
    Jungle,
    Scrub,
}

impl Terrain {
    pub const ALL: [Terrain; 11] = [
        Terrain::Open,
        Terrain::Hill,
        Terrain::Wood,
        Terrain::WoodedHill,
        Terrain::BuiltUp,
        Terrain::Fort,
        Terrain::River,
        Terrain::Lake,
        Terrain::Mountain,
        Terrain::Jungle,
        Terrain::Scrub,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Terrain::Open => "open",
            Terrain::WoodedHill => "wooded-hill",
            Terrain::BuiltUp => "built-up",
            other => other.name(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Terrain::Open => "open ground",
            Terrain::Hill => "hill",
            Terrain::Wood => "wood",
            Terrain::WoodedHill => "wooded hill",
            Terrain::BuiltUp => "built-up area",
            Terrain::Fort => "fort",
            Terrain::River => "river",
            Terrain::Lake => "lake",
            Terrain::Mountain => "mountain",
            Terrain::Jungle => "jungle",
            Terrain::Scrub => "scrub",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    pub const ALL: [Compass; 4] = [Compass::North, Compass::East, Compass::South, Compass::West];

    /// After so many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Compass {
        Self::ALL[(self as usize + quarters) % 4]
    }

    pub fn way(self) -> Point {
        [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)][self as usize]
    }

    pub fn name(self) -> &'static str {
        match self {
            Compass::North => "north",
            Compass::East => "east",
            Compass::South => "south",
            Compass::West => "west",
        }
    }
}

/// A battlefield: a board and the terrain of each area of its field, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ground {
    pub board: BoardId,
    pub areas: Vec<Terrain>,
    pub town: Option<Area>,
    /// A road on a river is a bridge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roads: Vec<Area>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fords: Vec<Area>,
    /// Where roads leave the board. With none, a road runs off wherever it ends at an edge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exits: Vec<(Area, Compass)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<(Area, String)>,
    /// The pieces from a player's box that do not join their neighbours, each with its size if he gave one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_pieces: Vec<(Area, Option<RealSize>)>,
}

impl Ground {
    pub fn open(board: BoardId) -> Self {
        Self::open_areas(board, board.board().field().len())
    }

    /// For a caller that knows how many areas the board has, since looking it up takes a lock.
    pub fn open_areas(board: BoardId, count: usize) -> Self {
        let areas = vec![Terrain::Open; count];
        let (roads, fords, exits, names, own_pieces) = Default::default();
        Self { board, areas, town: None, roads, fords, exits, names, own_pieces }
    }

    /// A reserve counts as open ground.
    pub fn terrain(&self, area: Area) -> Terrain {
        self.areas.get(area.index()).copied().unwrap_or_default()
    }

    pub fn all_of(&self, terrain: Terrain) -> impl Iterator<Item = Area> {
        (0..self.areas.len() as u16).map(Area).filter(move |&area| self.terrain(area) == terrain)
    }

    pub fn stands_alone(&self, area: Area) -> bool {
        self.own_pieces.iter().any(|(own, _)| *own == area)
    }

    pub fn name_of(&self, area: Area) -> Option<&str> {
        self.names.iter().find(|(named, _)| *named == area).map(|(_, name)| name.as_str())
    }

    /// `wood`, `bridge` or `hill, road`.
    pub fn describe(&self, area: Area) -> String {
        match (self.terrain(area), self.roads.contains(&area)) {
            (Terrain::River, _) if self.fords.contains(&area) => "ford".to_owned(),
            (Terrain::River, true) => "bridge".to_owned(),
            (Terrain::Open, true) => "road".to_owned(),
            (terrain, true) => format!("{}, road", terrain.name()),
            (terrain, false) => terrain.name().to_owned(),
        }
    }

    /// The hills and buildings of the two baselines, stretched along the two lines of a battle in sectors.
    pub fn in_sectors(&self, count: u8) -> Ground {
        let mut lines = Ground::open(BoardId::sectors(count));
        let own = self.board.board();
        for side in crate::engine::game::Role::BOTH {
            let baseline = own.baseline(side);
            for (sector, area) in lines.board.board().baseline(side).iter().enumerate() {
                lines.areas[area.index()] = match self.terrain(baseline[sector * baseline.len() / usize::from(count)]) {
                    Terrain::Hill | Terrain::WoodedHill => Terrain::Hill,
                    Terrain::BuiltUp | Terrain::Fort => Terrain::Fort,
                    _ => Terrain::Open,
                };
            }
        }
        lines
    }

    /// This north-up ground, turned so that an attacker who comes from `side` starts at the bottom.
    /// Hexes do not survive a quarter turn, and stay as they are. Nobody fights down the length of an open table.
    pub fn entered_from(&self, side: Compass) -> Ground {
        let quarter_turns = match side {
            _ if !self.board.is_square() => 0,
            Compass::East | Compass::West if self.board.table.is_some() => 0,
            Compass::South => 0,
            Compass::East => 1,
            Compass::North => 2,
            Compass::West => 3,
        };
        (0..quarter_turns).fold(self.clone(), |ground, _| ground.turned_clockwise())
    }

    fn turned_clockwise(&self) -> Ground {
        let (rows, columns) = (u16::from(self.board.rows), u16::from(self.board.columns));
        let moved = |area: Area| Area((area.0 % columns) * rows + (rows - 1 - area.0 / columns));
        let mut turned = Ground::open(BoardId { columns: self.board.rows, rows: self.board.columns, ..self.board });
        for (index, &terrain) in self.areas.iter().enumerate() {
            turned.areas[moved(Area(index as u16)).index()] = terrain;
        }
        turned.town = self.town.map(moved);
        turned.roads = self.roads.iter().copied().map(moved).collect();
        turned.fords = self.fords.iter().copied().map(moved).collect();
        turned.exits = self.exits.iter().map(|&(area, side)| (moved(area), side.turned(1))).collect();
        turned.names = self.names.iter().map(|(area, name)| (moved(*area), name.clone())).collect();
        turned.own_pieces = self.own_pieces.iter().map(|&(area, size)| (moved(area), size)).collect();
        turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edge_that_the_attacker_comes_from_becomes_the_bottom_row() {
        for (side, middle_of_edge) in [(Compass::North, 1), (Compass::West, 3), (Compass::East, 5), (Compass::South, 7)]
        {
            let mut ground = Ground::open(BoardId::SMALL);
            ground.areas[middle_of_edge] = Terrain::Wood;
            assert_eq!(ground.entered_from(side).terrain(Area(7)), Terrain::Wood, "{side:?}");
        }
    }
}
