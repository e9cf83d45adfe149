//! A map of squares, written as rows of letters.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Place, PlaceId};
use crate::board::{Terrain, point};
use crate::campaign::design::{Side, find_side};
use crate::fault::Findings;

const MOST_COLUMNS: usize = 26;
const MOST_ROWS: usize = 99;

/// Each letter's terrain, and whether an army can enter it.
const LETTERS: [(char, Option<Terrain>, bool); 8] = [
    ('.', Some(Terrain::Open), true),
    ('f', Some(Terrain::Wood), true),
    ('h', Some(Terrain::Hill), true),
    ('m', Some(Terrain::Mountain), true),
    ('r', Some(Terrain::River), true),
    ('s', Some(Terrain::Lake), true),
    ('^', Some(Terrain::Mountain), false),
    ('~', None, false),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GridFile {
    rows: Vec<String>,
    /// Each side's first and last column.
    #[serde(default)]
    countries: BTreeMap<String, [char; 2]>,
}

#[derive(Debug)]
pub struct Squares {
    pub columns: u8,
    pub rows: u8,
    /// The middle of each square that is drawn as mountains and cannot be entered.
    pub peaks: Vec<[f32; 2]>,
    pub waters: Vec<[f32; 2]>,
}

impl GridFile {
    /// A place for each square that can be entered, linked across its edges.
    pub(super) fn lay_out(self, sides: &[Side], found: &mut Findings) -> (Squares, Vec<Place>) {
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
            columns: columns.min(MOST_COLUMNS) as u8,
            rows: rows.len() as u8,
            peaks: Vec::new(),
            waters: Vec::new(),
        };
        let (mut places, mut ids) = (Vec::<Place>::new(), BTreeMap::<(usize, usize), PlaceId>::new());
        for (row, letters) in rows.iter().enumerate() {
            if letters.len() != columns {
                found.add(
                    format!("map.grid.rows.{row}"),
                    format!("This row has {} squares, and the first has {columns}. Make them agree.", letters.len()),
                );
            }
            for ((column, &letter), name) in letters.iter().enumerate().zip('A'..='Z') {
                let middle = [column as f32 + 0.5, row as f32 + 0.5];
                match LETTERS.iter().find(|known| known.0 == letter) {
                    None => found.add(
                        format!("map.grid.rows.{row}"),
                        format!("\"{letter}\" is not a square. Use . open, f forest, h hills, m mountains, r river, s marsh, ^ peaks or ~ water."),
                    ),
                    Some(&(_, Some(terrain), true)) => {
                        let (id, label) = (PlaceId(places.len() as u16), format!("{name}{}", row + 1));
                        let side = countries.iter().find(|(_, [first, last])| (*first..=*last).contains(&name)).map(|country| country.0);
                        places.push(Place { side, terrain, ..Place::new(label.clone(), label, point(middle[0], middle[1])) });
                        ids.insert((row, column), id);
                        for &before in [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1))].iter().filter_map(|at| ids.get(at)) {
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
