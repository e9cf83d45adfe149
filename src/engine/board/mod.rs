//! A board is a graph of areas, each with a polygon. The defender's baseline is at the top.

mod area;
mod facing;
mod geometry;
mod ground;
mod id;
mod lattice;
mod layouts;
mod open_table;
mod real_size;
mod regions;
pub mod shapes;
mod sight;
mod tiling;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use area::Area;
pub use facing::Facing;
pub use geometry::{Point, Rect, point};
pub use ground::{Compass, Ground, Terrain};
pub use id::{BoardId, BoardLayout, NAMED_BOARDS};
pub use lattice::Lattice;
pub use open_table::PlacedPiece;
pub use real_size::{RealSize, RealUnit};
pub use tiling::{Tiling, column_name};

use crate::engine::game::{Pair, Role};

/// An area of the field. Rows and columns count from 0 at the top left.
#[derive(Debug)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
    pub centre: Point,
    pub polygon: Vec<Point>,
    neighbours: Vec<Area>,
    // Worked out when first asked for: a 40x40 board has too many pairs to do them all.
    distances: OnceLock<Vec<u8>>,
    sight_lines: OnceLock<Vec<OnceLock<Line>>>,
}

/// The field's areas in reading order, then the reserves, if it has any.
#[derive(Debug)]
pub struct Board {
    pub id: BoardId,
    /// What the field's polygons fill.
    pub bounds: Rect,
    /// The pieces that each reserve is drawn as, where it is more than a plain strip.
    pub reserve_shapes: Pair<Vec<Vec<Point>>>,
    cells: Vec<Cell>,
    baselines: Pair<Vec<Area>>,
    depths: Pair<Vec<u8>>,
    far_depths: Pair<i16>,
}

impl BoardId {
    /// Each board is laid out once, so that every battle on it shares its distances and lines of sight.
    pub fn board(self) -> Arc<Board> {
        static LAID_OUT: Mutex<Vec<Arc<Board>>> = Mutex::new(Vec::new());
        let mut boards = LAID_OUT.lock().unwrap_or_else(PoisonError::into_inner);
        boards.iter().find(|board| board.id == self).cloned().unwrap_or_else(|| {
            let board = Arc::new(Board::new(self));
            boards.push(board.clone());
            board
        })
    }
}

impl Board {
    fn new(id: BoardId) -> Self {
        let (mut tiles, reserve) = layouts::tiles(id);
        tiles.sort_by_key(|&(row, column, _)| (row, column));
        let bounds = Rect::holding(tiles.iter().flat_map(|tile| tile.2.iter().copied()));
        let cell = |((row, column, polygon), neighbours): (layouts::Tile, Vec<Area>)| Cell {
            row,
            column,
            centre: Rect::holding(polygon.iter().copied()).centre(),
            polygon,
            neighbours,
            distances: OnceLock::new(),
            sight_lines: OnceLock::new(),
        };
        let neighbours = neighbours(id, &tiles);
        let cells: Vec<Cell> = tiles.into_iter().zip(neighbours).map(cell).collect();
        let mirrored = |shape: &Vec<Point>| {
            shape.iter().rev().map(|corner| point(corner.x, bounds.top + bounds.bottom() - corner.y)).collect()
        };
        let reserve_shapes = Pair::new(reserve.iter().map(mirrored).collect(), reserve);
        let (baselines, depths, far_depths) = Default::default();
        let mut board = Self { id, bounds, reserve_shapes, cells, baselines, depths, far_depths };
        board.baselines = Pair::each(|side| board.edge(side));
        board.depths = Pair::each(|side| board.distances(&board.baselines[side], |_| true));
        board.far_depths =
            Pair::each(|side| board.baseline(side.other()).first().map_or(0, |&far| board.depth(side, far)));
        board
    }

    /// The areas at a side's end of the field, from left to right.
    fn edge(&self, side: Role) -> Vec<Area> {
        let slack = if self.id.layout == BoardLayout::HalfHex { 0.1 } else { 0.6 };
        let is_at_end = |area: &Area| match (side, Rect::holding(self.cell(*area).polygon.iter().copied())) {
            (Role::Defender, rect) => rect.top < self.bounds.top + slack,
            (Role::Attacker, rect) => rect.bottom() > self.bounds.bottom() - slack,
        };
        let mut areas: Vec<Area> = self.field().filter(is_at_end).collect();
        let off_centre = |area: Area| (self.cell(area).centre.y - self.bounds.centre().y).abs();
        areas.sort_by(|&one, &two| {
            self.cell(one).column.cmp(&self.cell(two).column).then(off_centre(two).total_cmp(&off_centre(one)))
        });
        areas.dedup_by_key(|area| self.cell(*area).column);
        areas
    }

    pub fn field(&self) -> impl ExactSizeIterator<Item = Area> + Clone + use<> {
        (0..self.cells.len() as u16).map(Area)
    }

    /// The cell of an area of the field.
    pub fn cell(&self, area: Area) -> &Cell {
        &self.cells[area.index()]
    }

    pub fn is_field(&self, area: Area) -> bool {
        area.index() < self.cells.len()
    }

    /// The middle area; of several as near, the first.
    pub fn centre(&self) -> Area {
        let off_centre =
            |&area: &Area| ((self.cell(area).centre - self.bounds.centre()).length() * 100.0).round() as u32;
        self.field().min_by_key(off_centre).unwrap_or(Area(0))
    }

    pub fn reserve(&self, side: Role) -> Option<Area> {
        self.id.reserves.then_some(Area(self.cells.len() as u16 + side as u16))
    }

    /// The areas along one side of the field, with north at the top, in order along it.
    pub fn rim(&self, side: Compass) -> Vec<Area> {
        let out = |area: &Area| self.cell(*area).centre.dot(side.way());
        let furthest = self.field().map(|area| out(&area)).fold(f32::MIN, f32::max);
        match side {
            Compass::North => self.baselines.defender.clone(),
            Compass::South => self.baselines.attacker.clone(),
            _ => self.field().filter(|area| out(area) > furthest - 0.6).collect(),
        }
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

    /// Areas forward of a side's baseline; a reserve is at −1.
    pub fn depth(&self, side: Role, area: Area) -> i16 {
        self.depths[side].get(area.index()).map_or(-1, |&depth| depth.into())
    }

    /// How far forward of a side's baseline the other is.
    pub fn far_depth(&self, side: Role) -> i16 {
        self.far_depths[side]
    }

    /// Edges crossed between two areas of the field.
    pub fn distance(&self, from: Area, to: Area) -> u8 {
        self.distances_from(from)[to.index()]
    }

    /// The same to every area of the field.
    pub fn distances_from(&self, from: Area) -> &[u8] {
        self.cell(from).distances.get_or_init(|| self.distances(&[from], |_| true))
    }

    /// As [`Board::distance`], but among squares a diagonal counts as one step.
    pub fn distance_with_corners(&self, from: Area, to: Area) -> u8 {
        let (one, two) = (self.cell(from), self.cell(to));
        match self.id.is_square() {
            true => one.row.abs_diff(two.row).max(one.column.abs_diff(two.column)),
            false => self.distance(from, to),
        }
    }

    /// Edges crossed from the nearest of `starts` to each area, over `open` ones. `u8::MAX` if there is no way.
    pub fn distances(&self, starts: &[Area], open: impl Fn(Area) -> bool) -> Vec<u8> {
        let mut distances = vec![u8::MAX; self.cells.len()];
        let mut reached = Vec::with_capacity(self.cells.len());
        let mut reach = |area: Area, distance: u8, reached: &mut Vec<(Area, u8)>| {
            if let Some(known @ &mut u8::MAX) = distances.get_mut(area.index())
                && open(area)
            {
                *known = distance;
                reached.push((area, distance));
            }
        };
        starts.iter().for_each(|&start| reach(start, 0, &mut reached));
        let mut done = 0;
        while let Some(&(area, distance)) = reached.get(done) {
            self.neighbours(area).iter().for_each(|&next| reach(next, (distance + 1).min(u8::MAX - 1), &mut reached));
            done += 1;
        }
        distances
    }

    /// Whether a step between half-hexes leaves the hex across an upright edge.
    pub fn crosses_upright(&self, from: Area, to: Area) -> bool {
        let cells = self.cells.get(from.index()).zip(self.cells.get(to.index()));
        self.id.layout == BoardLayout::HalfHex
            && cells.is_some_and(|(one, two)| one.row / 2 == two.row / 2 && one.column != two.column)
    }

    /// `B2`: the column's letter and the row's number from the top.
    pub fn name(&self, area: Area) -> String {
        match self.cells.get(area.index()) {
            Some(cell) => format!("{}{}", column_name(cell.column.into()), cell.row + 1),
            None => "the reserve".to_owned(),
        }
    }

    pub fn find(&self, name: &str) -> Option<Area> {
        self.field().find(|&area| self.name(area).eq_ignore_ascii_case(name.trim()))
    }
}

/// Two areas are neighbours if they share two corners.
fn neighbours(id: BoardId, tiles: &[layouts::Tile]) -> Vec<Vec<Area>> {
    // Along each axis the corners lie at whole steps, of a half or of half a hex's side, so rounding cannot split one.
    const HALF_SIDE: f32 = 0.288_675_13;
    let step = match id.layout {
        BoardLayout::Squares | BoardLayout::Sectors => point(0.5, 0.5),
        BoardLayout::Hexes | BoardLayout::HexFlat | BoardLayout::HexNine => point(HALF_SIDE, 0.5),
        BoardLayout::HexPointy | BoardLayout::HalfHex => point(0.5, HALF_SIDE),
    };
    let key = |corner: &Point| [corner.x / step.x, corner.y / step.y].map(|steps| steps.round() as i32);
    let mut meeting = BTreeMap::<[i32; 2], Vec<Area>>::new();
    for (index, (.., polygon)) in tiles.iter().enumerate() {
        polygon.iter().for_each(|corner| meeting.entry(key(corner)).or_default().push(Area(index as u16)));
    }
    let of = |(index, (.., polygon)): (usize, &layouts::Tile)| {
        let mut shared = BTreeMap::<Area, u8>::new();
        polygon
            .iter()
            .flat_map(|corner| &meeting[&key(corner)])
            .for_each(|&area| *shared.entry(area).or_default() += 1);
        shared
            .into_iter()
            .filter(|&(area, corners)| corners > 1 && area.index() != index)
            .map(|(area, _)| area)
            .collect()
    };
    tiles.iter().enumerate().map(of).collect()
}

/// The areas crossed just left and just right of the line. They differ only along an edge or at a corner.
pub type Line = [Vec<Area>; 2];
