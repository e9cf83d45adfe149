//! The boards that can be asked for by name, and how each is laid out.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Area, Board, Cell, Rect};
use crate::fault::{Fault, refuse};
use crate::game::Pair;

pub const NAMED_BOARDS: [(&str, &str); 5] = [
    ("3x3", "3 × 3 with reserves"),
    ("3x3-bare", "3 × 3 without reserves"),
    ("3x4", "3 × 4 with reserves"),
    ("6x6", "6 × 6"),
    ("8x8", "8 × 8"),
];

const SIDES: std::ops::RangeInclusive<u8> = 2..=40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BoardId {
    pub columns: u8,
    pub rows: u8,
    pub reserves: bool,
}

impl BoardId {
    pub const SMALL: BoardId = BoardId { columns: 3, rows: 3, reserves: true };

    /// Two lines facing each other, with a reserve behind each.
    pub fn sectors(count: u8) -> Self {
        Self { columns: count, rows: 2, reserves: true }
    }

    fn usually_has_reserves(self) -> bool {
        matches!((self.columns, self.rows), (3, 3 | 4))
    }

    pub fn board(self) -> Board {
        let (rows, columns) = (i16::from(self.rows), i16::from(self.columns));
        let area = move |row: i16, column: i16| {
            ((0..rows).contains(&row) && (0..columns).contains(&column)).then(|| Area((row * columns + column) as u16))
        };
        let cell = |row: i16, column: i16| {
            let square = Rect::new(column.into(), row.into(), 1.0, 1.0);
            let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
            Cell {
                row: row as u8,
                column: column as u8,
                centre: square.centre(),
                polygon: square.corners(),
                neighbours: steps.iter().filter_map(|(down, across)| area(row + down, column + across)).collect(),
                distances: OnceLock::new(),
                sight_lines: OnceLock::new(),
            }
        };
        let line = |row| (0..columns).filter_map(|column| area(row, column)).collect();
        Board {
            id: self,
            cells: (0..rows * columns).map(|index| cell(index / columns, index % columns)).collect(),
            baselines: Pair::new(line(rows - 1), line(0)),
        }
    }
}

impl FromStr for BoardId {
    type Err = Fault;

    fn from_str(id: &str) -> Result<Self, Fault> {
        let parsed = || {
            let tidy = id.trim().to_lowercase().replace('×', "x");
            let (size, suffix) = tidy.split_once('-').unwrap_or((&tidy, ""));
            let (columns, rows) = size.split_once('x')?;
            let size = Self { columns: columns.parse().ok()?, rows: rows.parse().ok()?, reserves: false };
            let reserves = match suffix {
                "" => size.usually_has_reserves(),
                "bare" => false,
                "reserves" => true,
                _ => return None,
            };
            (SIDES.contains(&size.columns) && SIDES.contains(&size.rows)).then_some(Self { reserves, ..size })
        };
        match parsed() {
            Some(board) => Ok(board),
            None => refuse!("\"{id}\" is not a board. Use 3x3, 3x3-bare, 3x4, or columns by rows from 2x2 to 40x40."),
        }
    }
}

impl fmt::Display for BoardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match (self.reserves, self.usually_has_reserves()) {
            (false, true) => "-bare",
            (true, false) => "-reserves",
            _ => "",
        };
        write!(f, "{}x{}{suffix}", self.columns, self.rows)
    }
}

impl TryFrom<String> for BoardId {
    type Error = Fault;

    fn try_from(id: String) -> Result<Self, Fault> {
        id.parse()
    }
}

impl From<BoardId> for String {
    fn from(id: BoardId) -> String {
        id.to_string()
    }
}
