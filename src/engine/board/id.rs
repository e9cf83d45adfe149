//! The boards that can be asked for by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Point, RealSize};
use crate::engine::fault::{Fault, refuse};

pub const NAMED_BOARDS: [(&str, &str); 14] = [
    ("3x3", "3 × 3 with reserves"),
    ("3x3-bare", "3 × 3 without reserves"),
    ("3x4", "3 × 4 with reserves"),
    ("6x6", "6 × 6"),
    ("8x8", "8 × 8"),
    ("6x6-hex", "6 × 6 hexes"),
    ("8x8-hex", "8 × 8 hexes"),
    ("hex-flat", "Ten flat-topped hexes"),
    ("hex-pointy", "Ten pointed hexes"),
    ("hex-nine", "Eight hexes and two halves"),
    ("half-hex", "Half-hexes"),
    ("6x4ft", "An open table, 6 × 4 feet"),
    ("4x3ft", "An open table, 4 × 3 feet"),
    ("180x120cm", "An open table, 180 × 120 cm"),
];

const SIDES: std::ops::RangeInclusive<u8> = 2..=40;
const TABLE_INCHES: std::ops::RangeInclusive<f32> = 17.5..=360.0;

/// The small boards with a shape of their own.
const SMALL_HEXES: [(&str, BoardLayout); 4] = [
    ("hex-flat", BoardLayout::HexFlat),
    ("hex-pointy", BoardLayout::HexPointy),
    ("hex-nine", BoardLayout::HexNine),
    ("half-hex", BoardLayout::HalfHex),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardLayout {
    Squares,
    /// Flat-topped, so that a unit can face the enemy's baseline across an edge.
    Hexes,
    /// Two lines that face each other and never move.
    Sectors,
    HexFlat,
    HexPointy,
    HexNine,
    HalfHex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BoardId {
    pub layout: BoardLayout,
    pub columns: u8,
    pub rows: u8,
    pub reserves: bool,
    /// An open table's size. It has no grid that a player sees, but its ground is kept in squares of about a foot.
    pub table: Option<RealSize>,
}

impl BoardId {
    pub const SMALL: BoardId =
        BoardId { layout: BoardLayout::Squares, columns: 3, rows: 3, reserves: true, table: None };

    pub fn sectors(count: u8) -> Self {
        Self { layout: BoardLayout::Sectors, columns: count, rows: 2, ..Self::SMALL }
    }

    /// `None` if it is too small or too large to be a table.
    pub fn open_table(size: RealSize) -> Option<Self> {
        let Point { x, y } = size.inches();
        let [columns, rows] = [x, y].map(|inches| (inches / 12.0).round().max(3.0) as u8);
        let is_sound = TABLE_INCHES.contains(&x) && TABLE_INCHES.contains(&y);
        is_sound.then_some(Self { columns, rows, reserves: false, table: Some(size), ..Self::SMALL })
    }

    pub fn is_sectors(self) -> bool {
        self.layout == BoardLayout::Sectors
    }

    /// Whether its areas are rectangles.
    pub fn is_square(self) -> bool {
        matches!(self.layout, BoardLayout::Squares | BoardLayout::Sectors)
    }

    /// What a player calls one of its areas.
    pub fn noun(self) -> &'static str {
        match self.layout {
            BoardLayout::Squares => "square",
            BoardLayout::Sectors => "sector",
            BoardLayout::HalfHex | BoardLayout::HexNine => "area",
            BoardLayout::Hexes | BoardLayout::HexFlat | BoardLayout::HexPointy => "hex",
        }
    }

    fn usually_has_reserves(self) -> bool {
        matches!((self.columns, self.rows), (3, 3 | 4))
    }

    fn parse(id: &str) -> Option<Self> {
        if let Some(&(_, layout)) = SMALL_HEXES.iter().find(|(name, _)| *name == id) {
            return Some(Self { layout, ..Self::SMALL });
        } else if let Some(size) = RealSize::parse(id, None) {
            return Self::open_table(size);
        } else if let Some(count) = id.strip_suffix("-sectors") {
            return count.parse().ok().filter(|count| SIDES.contains(count)).map(Self::sectors);
        }
        let mut parts = id.split('-');
        let (columns, rows) = parts.next()?.split_once('x')?;
        let mut board = Self { columns: columns.parse().ok()?, rows: rows.parse().ok()?, ..Self::SMALL };
        board.reserves = board.usually_has_reserves();
        for part in parts {
            match part {
                "hex" => board.layout = BoardLayout::Hexes,
                "bare" => board.reserves = false,
                "reserves" => board.reserves = true,
                _ => return None,
            }
        }
        (SIDES.contains(&board.columns) && SIDES.contains(&board.rows)).then_some(board)
    }
}

impl FromStr for BoardId {
    type Err = Fault;

    fn from_str(id: &str) -> Result<Self, Fault> {
        match Self::parse(&id.trim().to_lowercase().replace('×', "x")) {
            Some(board) => Ok(board),
            None => refuse!(
                "\"{id}\" is not a board. Use 3x3, 3x3-bare, 3x4, hex-flat, hex-pointy, hex-nine, half-hex, \
                 or columns by rows from 2x2 to 40x40, with -hex for hexes. An open table is from 18 inches to 30 feet \
                 each way, such as 6x4ft, 72x48in or 180x120cm."
            ),
        }
    }
}

impl fmt::Display for BoardId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = SMALL_HEXES.iter().find(|(_, layout)| *layout == self.layout) {
            return f.write_str(name);
        } else if let Some(size) = self.table {
            return size.fmt(f);
        } else if self.is_sectors() {
            return write!(f, "{}-sectors", self.columns);
        }
        let hex = if self.layout == BoardLayout::Hexes { "-hex" } else { "" };
        let reserves = match (self.reserves, self.usually_has_reserves()) {
            (false, true) => "-bare",
            (true, false) => "-reserves",
            _ => "",
        };
        write!(f, "{}x{}{hex}{reserves}", self.columns, self.rows)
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
