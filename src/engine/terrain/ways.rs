//! Lays a river or roads, each along the cheapest course over ground whose costs are partly chance.
//!
//! A cheapest course never runs beside itself, so its areas join up in only one way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::passage::{is_passable, is_settled};
use crate::engine::board::{Area, Board, Compass, Ground, Terrain};
use crate::engine::dice::Roller;

/// What it costs to go along the edge of the board, where a way would be half lost.
const EDGE: u32 = 40;

pub(super) struct Surveyor<'a> {
    pub board: &'a Board,
    pub ground: &'a mut Ground,
    /// Areas that must stay as they are.
    pub fixed: &'a [Area],
    pub roller: &'a mut Roller,
}

/// A step goes to an area, perhaps over a river area on the way.
type WayStep = (Area, Option<Area>);

fn cheapest(
    starts: &[Area],
    costs: &[u32],
    steps: impl Fn(Area) -> Vec<WayStep>,
    is_end: impl Fn(Area) -> bool,
) -> Option<Vec<Area>> {
    let mut came_by: Vec<Option<(Option<Area>, Option<Area>)>> = vec![None; costs.len()];
    let mut open: BinaryHeap<_> =
        starts.iter().map(|&start| Reverse((costs[start.index()], start, None, None))).collect();
    while let Some(Reverse((cost, area, from, over))) = open.pop() {
        if came_by[area.index()].is_some() {
            continue;
        }
        came_by[area.index()] = Some((from, over));
        if is_end(area) {
            let mut course = vec![area];
            while let Some((Some(from), over)) = came_by[course[course.len() - 1].index()] {
                course.extend(over.into_iter().chain([from]));
            }
            course.reverse();
            return Some(course);
        }
        for (next, over) in steps(area) {
            open.push(Reverse((
                cost + costs[next.index()] + over.map_or(0, |over| costs[over.index()]),
                next,
                Some(area),
                over,
            )));
        }
    }
    None
}

impl Surveyor<'_> {
    pub fn is_at_edge(&self, area: Area) -> bool {
        self.board.neighbours(area).len() < self.board.cell(area).polygon.len()
    }

    fn is_free(&self, area: Area) -> bool {
        !self.fixed.contains(&area) && self.ground.town != Some(area)
    }

    fn are_opposite(&self, one: Area, middle: Area, two: Area) -> bool {
        let way = |area| (self.board.cell(area).centre - self.board.cell(middle).centre).unit();
        way(one).dot(way(two)) < -0.85
    }

    /// From one side to the other, winding about a wave.
    pub fn river_course(&mut self, from: Compass) -> Option<Vec<Area>> {
        let bounds = self.board.bounds;
        let along = from.way();
        let half = (bounds.at(1.0, 1.0) - bounds.centre()).dot(along.across()).abs();
        let room = (half - 1.5).max(0.0);
        let middle = self.roller.between(-0.55, 0.55) * room;
        let swing = self.roller.between(0.4, 0.8) * room.min(3.0);
        let phase = self.roller.between(0.0, std::f32::consts::TAU);
        let pace = self.roller.between(0.45, 0.8);
        let mut costs = Vec::new();
        for area in self.board.field() {
            let at = self.board.cell(area).centre - bounds.centre();
            let astray = at.dot(along.across()) - middle - swing * libm::sinf(phase + pace * at.dot(along));
            costs.push(
                2 + (astray * astray * 14.0) as u32
                    + self.roller.below(3) as u32
                    + EDGE * u32::from(self.is_at_edge(area)),
            );
        }
        let may_flow = |area: &Area| {
            self.is_free(*area)
                && self.board.neighbours(*area).iter().all(|&next| self.ground.terrain(next) != Terrain::Lake)
        };
        let (starts, ends): (Vec<Area>, _) =
            (self.board.rim(from).into_iter().filter(may_flow).collect(), self.board.rim(from.turned(2)));
        let steps =
            |area| self.board.neighbours(area).iter().copied().filter(may_flow).map(|next| (next, None)).collect();
        cheapest(&starts, &costs, steps, |area| ends.contains(&area))
    }

    /// Whether the river runs straight through an area, so that it can be crossed there.
    fn is_straight(&self, area: Area) -> bool {
        let water = self
            .board
            .neighbours(area)
            .iter()
            .filter(|&&next| matches!(self.ground.terrain(next), Terrain::River | Terrain::Lake));
        matches!(water.collect::<Vec<_>>()[..], [&up, &down] if self.are_opposite(up, area, down))
    }

    fn roads_beside(&self, area: Area) -> impl Iterator<Item = Area> {
        self.board.neighbours(area).iter().copied().filter(|next| self.ground.roads.contains(next))
    }

    fn is_dry(&self, area: Area) -> bool {
        let terrain = self.ground.terrain(area);
        terrain != Terrain::River && is_passable(terrain) && (!self.fixed.contains(&area) || is_settled(terrain))
    }

    /// A new road may touch the others at one area only, and never at a bridge.
    fn may_pave(&self, area: Area) -> bool {
        self.is_dry(area)
            && self.roads_beside(area).count() <= 1
            && self.roads_beside(area).all(|road| self.ground.terrain(road) != Terrain::River)
    }

    /// The areas that would join one to the roads. The first road is the area alone.
    pub fn road_from(&mut self, start: Area) -> Option<Vec<Area>> {
        if self.ground.roads.is_empty() || self.ground.roads.contains(&start) {
            return self.is_dry(start).then(|| Vec::from_iter(self.ground.roads.is_empty().then_some(start)));
        }
        let mut costs = Vec::new();
        for area in self.board.field() {
            let going = match self.ground.terrain(area) {
                terrain if is_settled(terrain) => 0,
                Terrain::Open => 6,
                _ => 16,
            };
            costs.push(1 + going + self.roller.below(4) as u32 + EDGE / 3 * u32::from(self.is_at_edge(area)));
        }
        let is_road = |area: Area| self.ground.roads.contains(&area);
        let crossing = |from: Area, river: Area| {
            let bank = self.board.neighbours(river).iter().copied().find(|&to| self.are_opposite(from, river, to))?;
            let is_sound = self.is_straight(river)
                && self.roads_beside(river).all(|road| road == bank)
                && (self.may_pave(bank) || is_road(bank) && self.is_dry(bank));
            is_sound.then_some((bank, Some(river)))
        };
        let step = |from: Area, next: Area| match self.ground.terrain(next) {
            Terrain::River => crossing(from, next),
            _ => self.may_pave(next).then_some((next, None)),
        };
        let steps = |area| self.board.neighbours(area).iter().filter_map(|&next| step(area, next)).collect();
        let mut course = cheapest(&Vec::from_iter(self.may_pave(start).then_some(start)), &costs, steps, |area| {
            is_road(area) || self.roads_beside(area).next().is_some()
        })?;
        course.retain(|&area| !is_road(area));
        Some(course)
    }

    /// A road from a side of the board, as near as may be to a share of the way along it. It starts at its first area.
    pub fn road_from_edge(&mut self, side: Compass, share: f32) -> Option<(Area, Vec<Area>)> {
        let mut rim: Vec<(usize, Area)> = self.board.rim(side).into_iter().enumerate().collect();
        let wanted = (share * rim.len() as f32) as usize;
        rim.sort_by_key(|(index, _)| index.abs_diff(wanted));
        rim.into_iter().find_map(|(_, start)| Some((start, self.road_from(start)?)))
    }

    /// Whether each road over the river goes straight from one bank to the other.
    pub fn are_crossings_sound(&self) -> bool {
        let mut crossings = self.ground.roads.iter().filter(|&&area| self.ground.terrain(area) == Terrain::River);
        crossings.all(|&area| match self.roads_beside(area).collect::<Vec<_>>()[..] {
            [one, two] => self.are_opposite(one, area, two) && self.is_dry(one),
            _ => false,
        })
    }

    /// Gives a river that nothing crosses a ford, near its middle.
    pub fn ensure_crossing(&mut self) {
        let river: Vec<Area> = self.ground.all_of(Terrain::River).collect();
        if river.iter().all(|area| !self.ground.roads.contains(area) && !self.ground.fords.contains(area)) {
            let ford = river
                .into_iter()
                .min_by_key(|&area| (!self.is_straight(area), self.board.distance(area, self.board.centre())));
            self.ground.fords.extend(ford);
        }
    }
}
