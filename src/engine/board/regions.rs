//! The outlines of a lattice's regions, and the borders between them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::shapes::Ring;
use super::tiling::Corner;
use super::{Lattice, Point};

pub struct Regions<T> {
    /// Outlines run clockwise, and holes the other way.
    pub outlines: BTreeMap<T, Vec<Ring>>,
    /// Each once, with what lies on either side.
    pub borders: Vec<([T; 2], Vec<Point>)>,
}

/// A side of a cell that has something else beyond it, or the lattice's edge.
struct Boundary<T> {
    ends: [Corner; 2],
    inside: T,
    beyond: Option<T>,
}

impl<T: Copy + Ord> Lattice<T> {
    /// The steps of the cells are rubbed down `smoothing` times. Neighbouring regions still fit exactly.
    pub fn regions(&self, smoothing: usize) -> Regions<T> {
        let boundaries = self.boundaries();
        let mut leaving = FxHashMap::<Corner, SmallVec<[usize; 4]>>::default();
        for (index, boundary) in boundaries.iter().enumerate() {
            leaving.entry(boundary.ends[0]).or_default().push(index);
        }
        let starts = self.smoothed(&boundaries, &leaving, smoothing);
        let mut is_traced = vec![false; boundaries.len()];
        let mut regions = Regions { outlines: BTreeMap::<T, Vec<Ring>>::new(), borders: Vec::new() };
        for first in 0..boundaries.len() {
            let inside = boundaries[first].inside;
            let mut ring = Vec::new();
            let mut next = Some(first).filter(|&first| !is_traced[first]);
            while let Some(index) = next {
                is_traced[index] = true;
                ring.push(index);
                let mut onward = leaving[&boundaries[index].ends[1]].iter().copied();
                next = onward.find(|&other| !is_traced[other] && boundaries[other].inside == inside);
            }
            for run in ring.chunk_by(|&one, &two| boundaries[one].beyond == boundaries[two].beyond) {
                if let Some(beyond) = boundaries[run[0]].beyond.filter(|&beyond| beyond > inside) {
                    let end = leaving[&boundaries[run[run.len() - 1]].ends[1]][0];
                    let line = run.iter().chain([&end]).map(|&index| starts[index]).collect();
                    regions.borders.push(([inside, beyond], line));
                }
            }
            if !ring.is_empty() {
                regions.outlines.entry(inside).or_default().push(ring.iter().map(|&index| starts[index]).collect());
            }
        }
        regions
    }

    fn boundaries(&self) -> Vec<Boundary<T>> {
        let mut boundaries = Vec::new();
        for (index, &inside) in self.cells.iter().enumerate() {
            let (column, row) = self.column_and_row(index);
            for side in 0..self.tiling.sides() {
                let beyond = self.index_of(self.tiling.beyond(column, row, side)).map(|other| self.cells[other]);
                if beyond != Some(inside) {
                    let ends = [side, side + 1].map(|corner| self.tiling.corner(column, row, corner));
                    boundaries.push(Boundary { ends, inside, beyond });
                }
            }
        }
        boundaries
    }

    /// Where each boundary starts. A corner where three regions meet, or on the edge, stays where it is.
    fn smoothed(
        &self,
        boundaries: &[Boundary<T>],
        leaving: &FxHashMap<Corner, SmallVec<[usize; 4]>>,
        times: usize,
    ) -> Vec<Point> {
        let own = self.unstretched();
        let start = |boundary: &Boundary<T>| own.carried_to(self.area, self.tiling.position(boundary.ends[0]));
        let between = |boundary: &Boundary<T>| match leaving[&boundary.ends[0]][..] {
            [one, two] if boundaries[one].beyond.and(boundaries[two].beyond).is_some() => {
                Some([one, two].map(|way| leaving[&boundaries[way].ends[1]][0]))
            }
            _ => None,
        };
        let neighbours: Vec<Option<[usize; 2]>> = boundaries.iter().map(between).collect();
        (0..times).fold(boundaries.iter().map(start).collect(), |starts: Vec<Point>, _| {
            let rubbed = |(&at, neighbours): (&Point, &Option<[usize; 2]>)| {
                neighbours.map_or(at, |[one, two]| at.lerp(starts[one].lerp(starts[two], 0.5), 0.5))
            };
            starts.iter().zip(&neighbours).map(rubbed).collect()
        })
    }
}
