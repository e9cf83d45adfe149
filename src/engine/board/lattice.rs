//! Something for each cell of a grid that is stretched over part of a map.

use std::collections::VecDeque;

use super::{Point, Rect, Tiling, column_name};

#[derive(Clone, Debug, PartialEq)]
pub struct Lattice<T> {
    pub tiling: Tiling,
    pub columns: usize,
    pub rows: usize,
    pub area: Rect,
    /// In reading order.
    pub cells: Vec<T>,
}

impl Lattice<()> {
    /// Cells one unit tall, from the origin.
    pub fn grid(tiling: Tiling, columns: usize, rows: usize) -> Self {
        let size = tiling.size(columns, rows);
        Self { tiling, columns, rows, area: Rect::new(0.0, 0.0, size.x, size.y), cells: vec![(); columns * rows] }
    }

    /// About so many squares.
    pub fn over(area: Rect, count: usize) -> Self {
        let side = (area.width * area.height / count as f32).sqrt();
        let [columns, rows] = [area.width, area.height].map(|span| ((span / side).round() as usize).clamp(2, 400));
        Self { area, ..Self::grid(Tiling::Squares, columns, rows) }
    }
}

impl<T: Clone> Lattice<T> {
    /// Rows that are too short are filled out. Without an area the cells are one unit tall.
    pub fn of_rows(tiling: Tiling, area: Option<Rect>, rows: Vec<Vec<T>>, filler: T) -> Self {
        let grid = Lattice::grid(tiling, rows.first().map_or(1, Vec::len).max(1), rows.len().max(1));
        let cell = |index: usize| rows.get(index / grid.columns)?.get(index % grid.columns).cloned();
        Self { area: area.unwrap_or(grid.area), ..grid.with(|index, _| cell(index).unwrap_or(filler.clone())) }
    }
}

impl<T> Lattice<T> {
    /// The same cells with other contents, from each one's number and what it holds now.
    pub fn with<U>(&self, mut content: impl FnMut(usize, &T) -> U) -> Lattice<U> {
        let cells = self.cells.iter().enumerate().map(|(index, cell)| content(index, cell)).collect();
        Lattice { tiling: self.tiling, columns: self.columns, rows: self.rows, area: self.area, cells }
    }

    /// The same cells with other contents, from each one's middle.
    pub fn sampling<U>(&self, mut content: impl FnMut(Point) -> U) -> Lattice<U> {
        self.with(|index, _| content(self.middle(index)))
    }

    /// In the tiling's own units.
    pub(super) fn unstretched(&self) -> Rect {
        let size = self.tiling.size(self.columns, self.rows);
        Rect::new(0.0, 0.0, size.x, size.y)
    }

    pub fn middle(&self, index: usize) -> Point {
        let own = self.unstretched();
        let middle = self.tiling.middle(index % self.columns, index / self.columns);
        // Exactly, since a grid's places stand here.
        if own == self.area { middle } else { own.carried_to(self.area, middle) }
    }

    /// Such as `C4`.
    pub fn name(&self, index: usize) -> String {
        format!("{}{}", column_name(index % self.columns), index / self.columns + 1)
    }

    pub(super) fn index_of(&self, (column, row): (i32, i32)) -> Option<usize> {
        let is_inside = (0..self.columns as i32).contains(&column) && (0..self.rows as i32).contains(&row);
        is_inside.then(|| row as usize * self.columns + column as usize)
    }

    pub(super) fn column_and_row(&self, index: usize) -> (i32, i32) {
        ((index % self.columns) as i32, (index / self.columns) as i32)
    }

    pub fn index_at(&self, at: Point) -> Option<usize> {
        self.index_of(self.tiling.cell_at(self.area.carried_to(self.unstretched(), at)))
    }

    pub fn at(&self, at: Point) -> Option<&T> {
        self.index_at(at).map(|index| &self.cells[index])
    }

    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<'_, T> {
        let (column, row) = self.column_and_row(index);
        (0..self.tiling.sides()).filter_map(move |side| self.index_of(self.tiling.beyond(column, row, side)))
    }

    /// The cells that a line passes through, each next to the one before.
    pub fn along(&self, line: &[Point]) -> Vec<usize> {
        let step = (self.area.width / self.columns as f32).min(self.area.height / self.rows as f32) / 4.0;
        let mut cells: Vec<usize> = Vec::new();
        for cell in super::shapes::dotted(line, step).into_iter().filter_map(|at| self.index_at(at)) {
            let Some(&last) = cells.last().filter(|&&last| last != cell) else {
                cells.extend(cells.is_empty().then_some(cell));
                continue;
            };
            let touches = |other: usize| self.neighbours(other).any(|next| next == cell);
            cells.extend(self.neighbours(last).find(|&between| !touches(last) && touches(between)));
            cells.push(cell);
        }
        cells
    }

    /// For each cell, which of `starts` it is nearest to, by steps from cell to cell that are allowed.
    pub fn spread(&self, starts: &[usize], may_step: impl Fn(usize, usize) -> bool) -> Vec<Option<usize>> {
        let mut nearest = vec![None; self.cells.len()];
        starts.iter().for_each(|&start| nearest[start] = Some(start));
        let mut open: VecDeque<usize> = starts.iter().copied().collect();
        while let Some(cell) = open.pop_front() {
            for next in self.neighbours(cell) {
                if nearest[next].is_none() && may_step(cell, next) {
                    nearest[next] = nearest[cell];
                    open.push_back(next);
                }
            }
        }
        nearest
    }

    pub fn numbers_where(&self, is_wanted: impl Fn(&T) -> bool) -> Vec<usize> {
        (0..self.cells.len()).filter(|&index| is_wanted(&self.cells[index])).collect()
    }
}

impl<T: Copy + PartialEq> Lattice<Option<T>> {
    /// Each empty cell that may be filled takes what the nearest full one holds.
    pub fn filled(&self, may_fill: impl Fn(usize) -> bool) -> Self {
        let nearest = self.spread(&self.numbers_where(Option::is_some), |_, next| may_fill(next));
        self.with(|index, _| self.cells[nearest[index]?])
    }

    /// Empties every cell that is not joined by its like to one of `hearts`.
    pub fn joined_to(&self, hearts: &[usize]) -> Self {
        let reached = self.spread(hearts, |cell, next| self.cells[cell] == self.cells[next]);
        self.with(|index, &cell| reached[index].and(cell))
    }
}
