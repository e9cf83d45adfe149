//! A map of squares or hexes, written as rows of letters.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::place::Place;
use crate::engine::board::{Lattice, Rect, Terrain, Tiling};
use crate::engine::campaign::{PlaceId, SideId};
use crate::engine::fault::{Findings, Result};

/// The columns, and the rows, that a grid may have.
pub const GRID_SPAN: RangeInclusive<usize> = 2..=99;

/// What a cell of a map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    Open,
    Forest,
    Hills,
    Mountains,
    River,
    Marsh,
    Peaks,
    Water,
    /// Land that is out of play.
    Beyond,
}

const KEY: &str = ". open, f forest, h hills, m mountains, r river, s marsh, ^ peaks, ~ water or _ out of play";

impl Cover {
    pub const ALL: [Cover; 9] = [
        Cover::Open,
        Cover::Forest,
        Cover::Hills,
        Cover::Mountains,
        Cover::River,
        Cover::Marsh,
        Cover::Peaks,
        Cover::Water,
        Cover::Beyond,
    ];

    fn letter(self) -> char {
        ['.', 'f', 'h', 'm', 'r', 's', '^', '~', '_'][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Open", "Forest", "Hills", "Mountains", "River", "Marsh", "Peaks", "Water", "Out of play"][self as usize]
    }

    /// What shapes a battlefield there. `None` where no army can go.
    pub fn terrain(self) -> Option<Terrain> {
        match self {
            Cover::Open => Some(Terrain::Open),
            Cover::Forest => Some(Terrain::Wood),
            Cover::Hills => Some(Terrain::Hill),
            Cover::Mountains => Some(Terrain::Mountain),
            Cover::River => Some(Terrain::River),
            Cover::Marsh => Some(Terrain::Lake),
            Cover::Peaks | Cover::Water | Cover::Beyond => None,
        }
    }
}

impl Lattice<Cover> {
    pub fn from_letters(
        (key, rows): (&str, &[String]),
        (tiling, area): (Tiling, Option<Rect>),
        found: &mut Findings,
    ) -> Self {
        let most = *GRID_SPAN.end();
        let letters = |row: &str| row.chars().filter(|letter| !letter.is_whitespace()).collect::<Vec<_>>();
        let columns = rows.first().map_or(0, |row| letters(row).len());
        if !GRID_SPAN.contains(&columns) || rows.len() > most {
            found.add(key, format!("A grid has 2 to {most} columns, and up to {most} rows."));
        }
        let read = |(index, row): (usize, &String)| {
            let letters = letters(row);
            if letters.len() != columns {
                let cause = format!("This row has {} squares, and the first has {columns}.", letters.len());
                found.add(format!("{key}.{index}"), format!("{cause} Make them agree."));
            }
            let cover = |letter: char| {
                Cover::ALL.into_iter().find(|cover| cover.letter() == letter).unwrap_or_else(|| {
                    found.add(format!("{key}.{index}"), format!("\"{letter}\" is not a square. Use {KEY}."));
                    Cover::Open
                })
            };
            letters.into_iter().take(most).map(cover).collect()
        };
        Self::of_rows(tiling, area, rows.iter().take(most).enumerate().map(read).collect(), Cover::Open)
    }

    pub fn letters(&self) -> Vec<String> {
        let row = |row: &[Cover]| row.iter().map(|cover| cover.letter().to_string()).collect::<Vec<_>>().join(" ");
        self.cells.chunks(self.columns).map(row).collect()
    }

    /// Each cell's own number, or for water and peaks that of the nearest cell in play.
    pub fn ruled_from(&self) -> Lattice<Option<usize>> {
        self.with(|index, cover| cover.terrain().map(|_| index)).filled(|index| self.cells[index] != Cover::Beyond)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GridFile {
    rows: Vec<String>,
    #[serde(default)]
    hexes: bool,
    /// Each side's first and last column, for a map whose countries are upright bands.
    #[serde(default)]
    countries: BTreeMap<String, [char; 2]>,
    /// Runs of sides' ids, for countries of any shape.
    #[serde(default)]
    sides: Vec<String>,
}

impl GridFile {
    pub fn cover(&self, found: &mut Findings) -> Lattice<Cover> {
        Lattice::from_letters(("map.grid.rows", &self.rows), (Tiling::of(self.hexes), None), found)
    }

    /// Whose country each cell lies in.
    pub fn countries(
        &self,
        cover: &Lattice<Cover>,
        find_side: impl Fn(&str) -> Result<SideId>,
        found: &mut Findings,
    ) -> Lattice<Option<SideId>> {
        let band = |(id, span): (&String, &[char; 2])| Some((found.take("map.grid.countries", find_side(id))?, *span));
        let bands: Vec<_> = self.countries.iter().filter_map(band).collect();
        let in_band = |column: usize| {
            let letter = ('A'..='Z').nth(column)?;
            bands.iter().find(|(_, [first, last])| (*first..=*last).contains(&letter)).map(|band| band.0)
        };
        if self.sides.is_empty() {
            return cover.with(|index, _| in_band(index % cover.columns));
        }
        let painted = Lattice::from_runs(("map.grid.sides", &self.sides), (cover.tiling, None), find_side, found);
        if (painted.columns, painted.rows) != (cover.columns, cover.rows) {
            found.add("map.grid.sides", "These rows are not the size of the grid. Make them agree.");
        }
        cover.sampling(|at| *painted.at(at)?)
    }
}

/// A place for each cell that can be entered, linked across its edges, and the place that each cell goes with.
pub fn lay_out(cover: &Lattice<Cover>, countries: &Lattice<Option<SideId>>) -> (Vec<Place>, Lattice<Option<PlaceId>>) {
    let mut places = Vec::<Place>::new();
    let mut ids: Vec<Option<PlaceId>> = vec![None; cover.cells.len()];
    for (index, terrain) in cover.cells.iter().enumerate().filter_map(|(index, cell)| Some((index, cell.terrain()?))) {
        let id = PlaceId(places.len() as u16);
        let label = cover.name(index);
        let side = countries.cells[index];
        places.push(Place { side, terrain, ..Place::new(label.clone(), label, cover.middle(index)) });
        ids[index] = Some(id);
        // Seeded wars depend on this order: above, to the left, and then aslant.
        let mut earlier: Vec<usize> = cover.neighbours(index).filter(|&other| other < index).collect();
        earlier.sort_by_key(|&other| {
            (other + cover.columns != index, other / cover.columns != index / cover.columns, other)
        });
        for before in earlier.into_iter().filter_map(|other| ids[other]) {
            places[id.index()].links.push(before);
            places[before.index()].links.push(id);
        }
    }
    (places, cover.ruled_from().with(|_, &cell| ids[cell?]))
}
