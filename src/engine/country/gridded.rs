//! A country as squares or hexes.

use super::ranges::{BREADTH, from_crest};
use super::{Country, Town};
use crate::engine::board::shapes::inside;
use crate::engine::board::{Lattice, Point, Rect, Tiling};
use crate::engine::campaign::Cover;

/// On a coarser grid a range is as broad as a nation, and has no peaks that cannot be entered.
const FEWEST_CELLS_FOR_PEAKS: usize = 380;
/// In cells. On a coarse grid the brooks would otherwise leave no dry ground.
const SHORTEST_RIVER: usize = 4;

pub struct Gridded {
    /// In the country's own measure.
    pub cover: Lattice<Cover>,
    pub nations: Lattice<Option<usize>>,
    /// Each town's cell.
    pub towns: Vec<usize>,
}

/// A cell for each town: the nearest that is free, and if possible in play and in its own nation.
fn seated(towns: &[Town], cover: &Lattice<Cover>, nations: &Lattice<Option<usize>>) -> Vec<usize> {
    let middles = cover.sampling(|at| at).cells;
    let mut seats = Vec::new();
    let mut is_taken = vec![false; middles.len()];
    for town in towns {
        let misfit = |&cell: &usize| {
            let is_foreign = nations.cells[cell] != Some(town.nation);
            (
                is_taken[cell],
                cover.cells[cell].terrain().is_none(),
                is_foreign,
                (middles[cell] - town.at).length().to_bits(),
            )
        };
        let seat = (0..middles.len()).min_by_key(misfit).unwrap_or_default();
        is_taken[seat] = true;
        seats.push(seat);
    }
    seats
}

/// What cannot be reached goes out of play, and what is cut off from its nation's heart goes to a neighbour.
fn in_one_piece(
    nations: &Lattice<Option<usize>>,
    hearts: &[usize],
    cover: &mut Lattice<Cover>,
) -> Lattice<Option<usize>> {
    let reached = cover.spread(&hearts[..1], |_, next| cover.cells[next].terrain().is_some());
    for (cell, reached) in cover.cells.iter_mut().zip(&reached) {
        *cell = if cell.terrain().is_some() && reached.is_none() { Cover::Beyond } else { *cell };
    }
    nations.with(|cell, &nation| reached[cell].and(nation)).joined_to(hearts).filled(|cell| reached[cell].is_some())
}

impl Country {
    /// Lays a grid over `area`, and moves each town to the middle of a cell. If it `is_all_open`, every cell can be
    /// entered. `None` if a nation would be cut in two.
    pub fn gridded(
        &mut self,
        (tiling, columns, rows): (Tiling, usize, usize),
        area: Rect,
        is_all_open: bool,
    ) -> Option<Gridded> {
        let cells = Lattice { area, ..Lattice::grid(tiling, columns, rows) };
        let mut cover = self.cover_of(&cells, is_all_open);
        let homeland = |at: Point| Some(self.towns[(*self.territory.at(at)?)?].nation);
        let homelands = cells.sampling(homeland);
        let dry = cover.clone();
        self.open_the_roads(&mut cover);
        let capitals: Vec<_> = self.towns.iter().filter(|town| town.is_capital).cloned().collect();
        let hearts = seated(&capitals, &dry, &homelands);
        let mut nations = homelands;
        hearts.iter().enumerate().for_each(|(nation, &heart)| nations.cells[heart] = Some(nation));
        let nations = in_one_piece(&nations, &hearts, &mut cover.clone());
        let towns = seated(&self.towns, &dry, &nations);
        self.move_towns(&towns.iter().map(|&cell| cells.middle(cell)).collect::<Vec<_>>());
        self.open_the_roads(&mut cover);
        let nations = in_one_piece(&nations, &hearts, &mut cover);
        let is_at_home = self.towns.iter().zip(&towns).all(|(town, &cell)| nations.cells[cell] == Some(town.nation));
        let sizes = || (0..hearts.len()).map(|nation| nations.numbers_where(|&own| own == Some(nation)).len());
        let is_even = sizes().max()? <= 2 * sizes().min()?;
        (is_at_home && is_even).then_some(Gridded { cover, nations, towns })
    }

    /// Wherever a road goes, an army can.
    fn open_the_roads(&self, cover: &mut Lattice<Cover>) {
        for road in &self.roads {
            for cell in cover.along(&road.line) {
                cover.cells[cell] = match cover.cells[cell] {
                    Cover::Peaks => Cover::Mountains,
                    Cover::Water | Cover::Beyond => Cover::Open,
                    other => other,
                };
            }
        }
    }

    fn cover_of(&self, cells: &Lattice<()>, is_all_open: bool) -> Lattice<Cover> {
        let mut is_inside = inside(&self.coasts);
        let furniture = self.furniture.boxes();
        let side = cells.area.height / cells.rows as f32;
        let mut cover = cells.sampling(|at| match () {
            _ if !is_all_open && !self.coasts.is_empty() && !is_inside(at) => Cover::Water,
            _ if furniture.iter().any(|rect| rect.grown(side * 0.4).contains(at)) => Cover::Beyond,
            _ => match from_crest(&self.ranges, at) {
                near if near < BREADTH * 0.6 && !is_all_open && cells.cells.len() >= FEWEST_CELLS_FOR_PEAKS => {
                    Cover::Peaks
                }
                near if near < BREADTH * 1.15 => Cover::Mountains,
                _ => self.cover.at(at).copied().unwrap_or(Cover::Open),
            },
        });
        for cell in self
            .rivers
            .iter()
            .map(|river| cells.along(&river.course))
            .filter(|course| course.len() >= SHORTEST_RIVER)
            .flatten()
        {
            if matches!(cover.cells[cell], Cover::Open) {
                cover.cells[cell] = Cover::River;
            }
        }
        cover
    }

    /// Their roads bend to follow them.
    fn move_towns(&mut self, spots: &[Point]) {
        for road in &mut self.roads {
            let [start, end] = [road.towns.0, road.towns.1].map(|town| spots[town] - self.towns[town].at);
            let last = (road.line.len() - 1).max(1) as f32;
            for (index, at) in road.line.iter_mut().enumerate() {
                let along = index as f32 / last;
                *at = *at + start * ((1.0 - along) * (1.0 - along)) + end * (along * along);
            }
        }
        self.towns.iter_mut().zip(spots).for_each(|(town, &at)| town.at = at);
    }
}
