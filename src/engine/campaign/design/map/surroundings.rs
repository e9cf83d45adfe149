//! What a map says of each place's battlefield, and what the battlefields say back.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{Feature, MapDesign, Place};
use crate::engine::board::{Compass, Ground, Point, Terrain, Tiling, point};
use crate::engine::campaign::PlaceId;
use crate::engine::terrain::Surroundings;

impl MapDesign {
    /// Roads leave towards the places linked by land. Among squares they follow the roads that are drawn.
    pub fn surroundings(&self) -> Vec<Surroundings> {
        let is_squared = self.squares.as_ref().is_some_and(|grid| grid.tiling == Tiling::Squares);
        let [roads, rivers] = [&self.scenery.roads, &self.scenery.rivers]
            .map(|features| if is_squared { crossings(features) } else { Crossings::new() });
        let surroundings = |(id, place): (PlaceId, &Place)| {
            let sides = |crossings: &Crossings| crossings.get(&square_of(place.at)).cloned().unwrap_or_default();
            let by_land = place.links.iter().filter(|&&to| !self.is_by_sea(id, to)).map(|&to| self.approach(to, id));
            let drawn = sides(&roads);
            let water = sides(&rivers);
            let wanted: Vec<Compass> =
                if self.squares.is_none() || drawn.is_empty() && place.is_named() { by_land.collect() } else { drawn };
            let river_runs_east =
                2 * water.iter().filter(|side| matches!(side, Compass::East | Compass::West)).count() > water.len();
            let roads = [Compass::West, Compass::East, Compass::North, Compass::South]
                .into_iter()
                .filter(|side| wanted.contains(side))
                .collect();
            Surroundings { country: place.terrain, has_town: place.rank.is_some(), roads, river_runs_east }
        };
        self.places().map(surroundings).collect()
    }

    /// The links that end on a mountain, in the square nearest to their other end. None is cut if that would leave a
    /// place out of reach.
    pub fn links_cut_by(&self, grounds: &[Ground]) -> Vec<(PlaceId, PlaceId)> {
        let is_barred = |at: PlaceId, towards: PlaceId| {
            let ground = &grounds[at.index()];
            let way = (self.place(towards).at - self.place(at).at).unit();
            let board = ground.board.board();
            let aim = |area| (board.cell(area).centre - board.bounds.centre() - way * 1.2).length();
            board
                .field()
                .min_by(|&one, &two| aim(one).total_cmp(&aim(two)))
                .is_some_and(|area| ground.terrain(area) == Terrain::Mountain)
        };
        let mut cut = BTreeSet::new();
        let mut in_order = Vec::new();
        for (one, two) in self.links().filter(|&(one, two)| {
            self.squares.is_none() && !self.is_by_sea(one, two) && (is_barred(one, two) || is_barred(two, one))
        }) {
            cut.insert((one, two));
            match self.are_joined(one, two, &cut) {
                true => in_order.push((one, two)),
                false => _ = cut.remove(&(one, two)),
            }
        }
        in_order
    }

    fn are_joined(&self, from: PlaceId, to: PlaceId, cut: &BTreeSet<(PlaceId, PlaceId)>) -> bool {
        let mut reached = BTreeSet::from([from]);
        let mut open = VecDeque::from([from]);
        while let Some(at) = open.pop_front().filter(|_| !reached.contains(&to)) {
            let links = self.place(at).links.iter().copied();
            open.extend(links.filter(|&next| !cut.contains(&(at.min(next), at.max(next))) && reached.insert(next)));
        }
        reached.contains(&to)
    }
}

/// For each square that a line enters or leaves, the sides that it crosses.
type Crossings = BTreeMap<[i32; 2], Vec<Compass>>;

fn square_of(at: Point) -> [i32; 2] {
    [at.x.floor() as i32, at.y.floor() as i32]
}

fn crossings(features: &[Feature]) -> Crossings {
    const STEPS_A_SQUARE: f32 = 8.0;
    let mut found = Crossings::new();
    for ends in features.iter().flat_map(|feature| feature.line.windows(2)) {
        let [from, to] = [ends[0], ends[1]].map(|[x, y]| point(x, y));
        let steps = ((to - from).length() * STEPS_A_SQUARE).ceil().max(1.0);
        let square = |step: u32| from.lerp(to, step as f32 / steps);
        let middles: Vec<Point> =
            (0..=steps as u32).map(square).map(|at| point(at.x.floor() + 0.5, at.y.floor() + 0.5)).collect();
        for pair in middles.windows(2) {
            if let Some(side) = [Compass::East, Compass::West, Compass::North, Compass::South]
                .into_iter()
                .find(|side| (pair[1] - pair[0]).dot(side.way()) > 0.5)
            {
                found.entry(square_of(pair[0])).or_default().push(side);
                found.entry(square_of(pair[1])).or_default().push(side.turned(2));
            }
        }
    }
    found
}
