//! Squares and hexes in rows and columns, each one unit tall.

use super::{Point, point};

/// Hexes are flat-topped, with every second column half a hex lower.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tiling {
    Squares,
    Hexes,
}

/// From a hex's middle to a corner.
const RADIUS: f32 = 0.577_350_3;

/// A corner in whole steps, so that the cells which share it agree on it exactly.
pub(super) type Corner = (i32, i32);

/// A to Z, then AA, AB and so on.
pub fn column_name(column: usize) -> String {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    (column / 26).checked_sub(1).map(letter).into_iter().chain([letter(column)]).collect()
}

impl Tiling {
    pub fn of(has_hexes: bool) -> Self {
        if has_hexes { Self::Hexes } else { Self::Squares }
    }

    pub fn middle(self, column: usize, row: usize) -> Point {
        match self {
            Self::Squares => point(column as f32 + 0.5, row as f32 + 0.5),
            Self::Hexes => point(RADIUS * (1.0 + 1.5 * column as f32), row as f32 + 0.5 + 0.5 * (column % 2) as f32),
        }
    }

    /// The bottom right corner of a grid.
    pub fn size(self, columns: usize, rows: usize) -> Point {
        match self {
            Self::Squares => point(columns as f32, rows as f32),
            Self::Hexes => point(RADIUS * (0.5 + 1.5 * columns as f32), rows as f32 + 0.5),
        }
    }

    /// A cell's corners, drawn `height` tall.
    pub fn outline(self, middle: Point, height: f32) -> Vec<Point> {
        let corners = (0..self.sides()).map(|corner| self.position(self.corner(0, 0, corner)));
        corners.map(|corner| middle + (corner - self.middle(0, 0)) * height).collect()
    }

    pub(super) fn sides(self) -> usize {
        if self == Self::Hexes { 6 } else { 4 }
    }

    /// Clockwise. A side runs from the corner of the same number to the next.
    pub(super) fn corner(self, column: i32, row: i32, number: usize) -> Corner {
        match self {
            Self::Squares => {
                let (across, down) = [(0, 0), (1, 0), (1, 1), (0, 1)][number % 4];
                (column + across, row + down)
            }
            Self::Hexes => {
                let (across, down) = [(0, 1), (1, 0), (3, 0), (4, 1), (3, 2), (1, 2)][number % 6];
                (3 * column + across, 2 * row + (column & 1) + down)
            }
        }
    }

    pub(super) fn position(self, (across, down): Corner) -> Point {
        match self {
            Self::Squares => point(across as f32, down as f32),
            Self::Hexes => point(across as f32 * RADIUS / 2.0, down as f32 / 2.0),
        }
    }

    /// The column and row of the cell on the other side of a side.
    pub(super) fn beyond(self, column: i32, row: i32, side: usize) -> (i32, i32) {
        let low = column & 1;
        let (across, down) = match self {
            Self::Squares => [(0, -1), (1, 0), (0, 1), (-1, 0)][side],
            Self::Hexes => [(-1, low - 1), (0, -1), (1, low - 1), (1, low), (0, 1), (-1, low)][side],
        };
        (column + across, row + down)
    }

    /// The column and row of the cell that holds a point.
    pub(super) fn cell_at(self, at: Point) -> (i32, i32) {
        if self == Self::Squares {
            return (at.x.floor() as i32, at.y.floor() as i32);
        }
        let in_column = |column: i32| {
            let drop = 0.5 * (column & 1) as f32;
            let row = (at.y - drop).floor();
            let middle = point(RADIUS * (1.0 + 1.5 * column as f32), row + 0.5 + drop);
            ((middle - at).length(), (column, row as i32))
        };
        let left = ((at.x / RADIUS - 1.0) / 1.5).floor() as i32;
        let [one, two] = [left, left.saturating_add(1)].map(in_column);
        if one.0 <= two.0 { one.1 } else { two.1 }
    }
}
