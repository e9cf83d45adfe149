//! A map of squares or hexes, written as rows of letters.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::place::Place;
use crate::engine::board::{Point, Rect, Terrain, point};
use crate::engine::campaign::PlaceId;
use crate::engine::campaign::design::sides::{Side, find_side};
use crate::engine::fault::Findings;

const MOST_COLUMNS: usize = 26;
const MOST_ROWS: usize = 99;

/// Each letter's terrain, and whether an army can enter it.
pub const LETTERS: [(char, Option<Terrain>, bool); 8] = [
    ('.', Some(Terrain::Open), true),
    ('f', Some(Terrain::Wood), true),
    ('h', Some(Terrain::Hill), true),
    ('m', Some(Terrain::Mountain), true),
    ('r', Some(Terrain::River), true),
    ('s', Some(Terrain::Lake), true),
    ('^', Some(Terrain::Mountain), false),
    ('~', None, false),
];
const KEY: &str = ". open, f forest, h hills, m mountains, r river, s marsh, ^ peaks or ~ water";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GridFile {
    rows: Vec<String>,
    /// Flat-topped, with every second column half a hex lower.
    #[serde(default)]
    hexes: bool,
    /// Each side's first and last column.
    #[serde(default)]
    countries: BTreeMap<String, [char; 2]>,
}

#[derive(Debug)]
pub struct Squares {
    pub tiling: Tiling,
    pub columns: u8,
    pub rows: u8,
    /// The middle of each square that is drawn as mountains and cannot be entered.
    pub peaks: Vec<[f32; 2]>,
    pub waters: Vec<[f32; 2]>,
}

impl Squares {
    pub fn size(&self) -> Point {
        self.tiling.size(self.columns.into(), self.rows.into())
    }
}

/// The shape of a grid's cells, each of which is one unit tall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tiling {
    Squares,
    Hexes,
}

/// From a hex's middle to a corner.
const RADIUS: f32 = 0.577_350_3;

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
        let hex = [(-1.0, 0.0), (-0.5, -0.5), (0.5, -0.5), (1.0, 0.0), (0.5, 0.5), (-0.5, 0.5)];
        match self {
            Self::Squares => Rect::around(middle, height, height).corners(),
            Self::Hexes => hex.map(|(x, y)| middle + point(x * RADIUS, y) * height).to_vec(),
        }
    }

    /// The row and column of each neighbour that comes before a cell in reading order.
    fn earlier(self, column: usize, row: usize) -> Vec<(usize, usize)> {
        let up = row.wrapping_sub(1);
        let left = column.wrapping_sub(1);
        let aslant =
            [(up, left), (up, column + 1)].into_iter().filter(|_| self == Self::Hexes && column.is_multiple_of(2));
        [(up, column), (row, left)].into_iter().chain(aslant).collect()
    }
}

impl GridFile {
    /// A place for each square that can be entered, linked across its edges.
    pub fn lay_out(self, sides: &[Side], found: &mut Findings) -> (Squares, Vec<Place>) {
        let rows: Vec<Vec<char>> =
            self.rows.iter().take(MOST_ROWS).map(|row| row.chars().filter(|c| !c.is_whitespace()).collect()).collect();
        let columns = rows.first().map_or(0, Vec::len);
        if !(2..=MOST_COLUMNS).contains(&columns) || self.rows.len() > MOST_ROWS {
            found.add("map.grid.rows", format!("A grid has 2 to {MOST_COLUMNS} columns, and up to {MOST_ROWS} rows."));
        }
        let countries = self
            .countries
            .iter()
            .filter_map(|(id, span)| Some((found.take("map.grid.countries", find_side(sides, id))?, span)));
        let countries: Vec<_> = countries.collect();
        let mut squares = Squares {
            tiling: Tiling::of(self.hexes),
            columns: columns.min(MOST_COLUMNS) as u8,
            rows: rows.len() as u8,
            peaks: Vec::new(),
            waters: Vec::new(),
        };
        let mut places = Vec::<Place>::new();
        let mut ids = BTreeMap::<(usize, usize), PlaceId>::new();
        for (row, letters) in rows.iter().enumerate() {
            if letters.len() != columns {
                found.add(
                    format!("map.grid.rows.{row}"),
                    format!("This row has {} squares, and the first has {columns}. Make them agree.", letters.len()),
                );
            }
            for ((column, &letter), name) in letters.iter().enumerate().zip('A'..='Z') {
                let Point { x, y } = squares.tiling.middle(column, row);
                let middle = [x, y];
                match LETTERS.iter().find(|known| known.0 == letter) {
                    None => {
                        found.add(format!("map.grid.rows.{row}"), format!("\"{letter}\" is not a square. Use {KEY}."))
                    }
                    Some(&(_, Some(terrain), true)) => {
                        let id = PlaceId(places.len() as u16);
                        let label = format!("{name}{}", row + 1);
                        let side = countries
                            .iter()
                            .find(|(_, [first, last])| (*first..=*last).contains(&name))
                            .map(|country| country.0);
                        places.push(Place { side, terrain, ..Place::new(label.clone(), label, point(x, y)) });
                        ids.insert((row, column), id);
                        for &before in squares.tiling.earlier(column, row).iter().filter_map(|at| ids.get(at)) {
                            places[id.index()].links.push(before);
                            places[before.index()].links.push(id);
                        }
                    }
                    Some((_, Some(_), _)) => squares.peaks.push(middle),
                    Some(_) => squares.waters.push(middle),
                }
            }
        }
        (squares, places)
    }
}
