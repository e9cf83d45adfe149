//! A board is a graph of areas, each with a polygon. The defender's baseline is the top row.

mod geometry;
mod ground;
mod layouts;
mod sight;

use std::collections::VecDeque;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use geometry::{Point, Rect, point};
pub use ground::{Compass, Ground, Terrain};
pub use layouts::{BoardId, NAMED_BOARDS};

use crate::game::{Pair, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Area(pub u16);

impl Area {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// An area of the field. Rows and columns count from 0 at the top left, and a square's side is 1.
#[derive(Debug)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
    pub centre: Point,
    pub polygon: Vec<Point>,
    neighbours: Vec<Area>,
    // Worked out when first asked for: a 40x40 board has too many pairs to do them all.
    distances: OnceLock<Vec<u8>>,
    sight_lines: OnceLock<Vec<OnceLock<sight::Line>>>,
}

/// The field's areas in reading order, then the reserves, if it has any.
#[derive(Debug)]
pub struct Board {
    pub id: BoardId,
    cells: Vec<Cell>,
    baselines: Pair<Vec<Area>>,
}

impl Board {
    pub fn field(&self) -> impl Iterator<Item = Area> + use<> {
        (0..self.cells.len() as u16).map(Area)
    }

    /// The cell of an area of the field.
    pub fn cell(&self, area: Area) -> &Cell {
        &self.cells[area.index()]
    }

    pub fn is_field(&self, area: Area) -> bool {
        area.index() < self.cells.len()
    }

    pub fn at(&self, row: u8, column: u8) -> Area {
        Area(u16::from(row) * u16::from(self.id.columns) + u16::from(column))
    }

    /// The middle area; on an even board, the top left of the middle four.
    pub fn centre(&self) -> Area {
        self.at((self.id.rows - 1) / 2, (self.id.columns - 1) / 2)
    }

    pub fn reserve(&self, side: Role) -> Option<Area> {
        self.id.reserves.then_some(Area(self.cells.len() as u16 + side as u16))
    }

    pub fn baseline(&self, side: Role) -> &[Area] {
        &self.baselines[side]
    }

    /// The areas of the field across an edge. A reserve borders its whole baseline.
    pub fn neighbours(&self, area: Area) -> &[Area] {
        match self.cells.get(area.index()) {
            Some(cell) => &cell.neighbours,
            None if Some(area) == self.reserve(Role::Attacker) => &self.baselines.attacker,
            None => &self.baselines.defender,
        }
    }

    /// Rows forward of a side's baseline; its reserve is at −1.
    pub fn depth(&self, side: Role, area: Area) -> i16 {
        match (self.cells.get(area.index()), side) {
            (None, _) => -1,
            (Some(cell), Role::Defender) => cell.row.into(),
            (Some(cell), Role::Attacker) => (self.id.rows - 1 - cell.row).into(),
        }
    }

    /// Edges crossed between two areas of the field.
    pub fn distance(&self, from: Area, to: Area) -> u8 {
        self.cell(from).distances.get_or_init(|| self.distances(&[from], |_| true))[to.index()]
    }

    /// Edges crossed from the nearest of `starts` to each area, over `open` ones. `u8::MAX` if there is no way.
    pub fn distances(&self, starts: &[Area], open: impl Fn(Area) -> bool) -> Vec<u8> {
        let mut distances = vec![u8::MAX; self.cells.len()];
        let mut queue: VecDeque<(Area, u8)> = starts.iter().map(|&start| (start, 0)).collect();
        while let Some((area, distance)) = queue.pop_front() {
            if distances[area.index()] == u8::MAX && open(area) {
                distances[area.index()] = distance;
                queue.extend(self.neighbours(area).iter().map(|&next| (next, (distance + 1).min(u8::MAX - 1))));
            }
        }
        distances
    }

    /// `B2`: the column's letter and the row's number from the top.
    pub fn name(&self, area: Area) -> String {
        match self.cells.get(area.index()) {
            Some(cell) => format!("{}{}", column_name(cell.column), cell.row + 1),
            None => "the reserve".to_owned(),
        }
    }
}

fn column_name(column: u8) -> String {
    let letter = char::from(b'A' + column % 26);
    if column < 26 { letter.to_string() } else { format!("A{letter}") }
}
