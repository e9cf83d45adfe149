//! What stands on a board's areas.

use serde::{Deserialize, Serialize};

use super::{Area, BoardId};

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
}

impl Ground {
    pub fn open(board: BoardId) -> Self {
        Self { board, areas: vec![Terrain::Open; usize::from(board.rows) * usize::from(board.columns)], town: None }
    }

    /// A reserve counts as open ground.
    pub fn terrain(&self, area: Area) -> Terrain {
        self.areas.get(area.index()).copied().unwrap_or_default()
    }

    /// This north-up ground, turned so that an attacker who comes from `side` starts at the bottom.
    pub fn entered_from(&self, side: Compass) -> Ground {
        let quarter_turns = match side {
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
