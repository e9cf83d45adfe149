//! Rivers and roads. Each area's piece meets its neighbours' at the middle of their edge, so the pieces join.

use super::Paint;
use super::curves::beside;
use super::field::{spot, square};
use super::scenery::Pen;
use crate::engine::board::{Area, Board, Ground, Point, Rect, Terrain, point};

pub(super) struct AreaEdge {
    pub ends: [Point; 2],
    /// `None` at the edge of the board.
    pub beyond: Option<Area>,
}

impl AreaEdge {
    fn middle(&self) -> Point {
        self.ends[0].lerp(self.ends[1], 0.5)
    }
}

pub(super) fn edges(board: &Board, area: Area) -> impl Iterator<Item = AreaEdge> {
    let polygon = &board.cell(area).polygon;
    let has = |other: Area, end: Point| board.cell(other).polygon.iter().any(|&corner| (corner - end).length() < 0.01);
    let ends = polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&one, &two)| [one, two]);
    ends.map(move |ends| AreaEdge {
        ends,
        beyond: board.neighbours(area).iter().copied().find(|&other| ends.iter().all(|&end| has(other, end))),
    })
}

/// Where a way leaves an area: towards each neighbour that it joins and, if it would end here, off the board.
fn exits(board: &Board, area: Area, joins: impl Fn(Area) -> bool) -> Vec<Point> {
    let centre = board.cell(area).centre;
    let mut exits: Vec<Point> =
        edges(board, area).filter(|edge| edge.beyond.is_some_and(&joins)).map(|edge| edge.middle()).collect();
    let furthest_along = |way: Point, is_fit: &dyn Fn(&AreaEdge) -> bool| {
        let along = |at: &Point| (*at - centre).unit().dot(way);
        edges(board, area)
            .filter(is_fit)
            .map(|edge| edge.middle())
            .filter(|at| along(at) > -0.1)
            .max_by(|one, two| along(one).total_cmp(&along(two)))
    };
    match exits[..] {
        [] => exits.extend([-1.0, 1.0].into_iter().filter_map(|east| furthest_along(point(east, 0.01), &|_| true))),
        [only] => exits.push(furthest_along((centre - only).unit(), &|edge| edge.beyond.is_none()).unwrap_or(centre)),
        _ => {}
    }
    exits
}

/// A curve from the first exit to each of the others, bent through the middle and swung a little aside.
fn courses(board: &Board, area: Area, exits: &[Point], swing: f32, rect: Rect) -> Vec<Vec<Point>> {
    let centre = board.cell(area).centre;
    let course = |(index, &end): (usize, &Point)| {
        let start =
            if index == 0 { exits[0] } else { exits[0].lerp(centre, 0.5).lerp(centre.lerp(exits[1], 0.5), 0.5) };
        let aside = (end - start).unit().across() * swing;
        let at = |along: f32| {
            let wave = (1.0 - libm::cosf(along * std::f32::consts::TAU)) / 2.0;
            start.lerp(centre, along).lerp(centre.lerp(end, along), along) + aside * wave
        };
        (-1..=25).map(|step| spot(board, at((step as f32 / 24.0).clamp(-0.004, 1.004)), rect)).collect()
    };
    exits.iter().skip(1).enumerate().rev().map(course).collect()
}

fn size(board: &Board, area: Area, rect: Rect) -> f32 {
    let square = square(board, area, rect);
    if board.id.is_square() { square.width.min(square.height) } else { rect.height / board.bounds.height }
}

pub(super) fn river(pen: &mut Pen, ground: &Ground, board: &Board, area: Area, rect: Rect) {
    let cell = board.cell(area);
    let size = size(board, area, rect);
    let is = |terrain| move |other: &Area| ground.terrain(*other) == terrain;
    let lake = board
        .neighbours(area)
        .iter()
        .copied()
        .find(is(Terrain::Lake))
        .filter(|_| board.neighbours(area).iter().copied().filter(is(Terrain::River)).count() < 2);
    let exits = exits(board, area, |other| is(Terrain::River)(&other) || Some(other) == lake);
    if let Some(lake) = lake.map(|lake| board.cell(lake).centre) {
        pen.river(&[cell.centre.lerp(lake, 0.49), lake].map(|at| spot(board, at, rect)), size * 0.17);
    }
    let hand = if board.id.is_square() { usize::from(cell.row + cell.column) } else { pen.roller.below(2) };
    let swing = pen.roller.between(0.06, 0.12) * f32::from(!ground.roads.contains(&area)) * [1.0, -1.0][hand % 2];
    let courses = courses(board, area, &exits, swing, rect);
    courses.iter().for_each(|course| pen.river(course, size * 0.17));
    if let Some(course) = courses.last().filter(|_| ground.fords.contains(&area)) {
        let across = (course[14] - course[12]).unit().across();
        for step in [-1.5, -0.5, 0.5, 1.5] {
            pen.drawing.circle(
                course[13] + across * (step * size * 0.075),
                size * 0.028,
                Paint::fill(pen.palette.panel).edged(1.0, pen.palette.ink),
            );
        }
    }
}

/// Where the roads leave an area. One that has come to no edge of the board ends in the middle.
fn road_exits(ground: &Ground, board: &Board, area: Area) -> Vec<Point> {
    let is_road = |other| ground.roads.contains(&other);
    let centre = board.cell(area).centre;
    if ground.exits.is_empty() {
        return exits(board, area, is_road);
    }
    let off = ground.exits.iter().filter(|(from, _)| *from == area).filter_map(|(_, side)| {
        let along = |at: &Point| (*at - centre).unit().dot(side.way());
        edges(board, area)
            .filter(|edge| edge.beyond.is_none())
            .map(|edge| edge.middle())
            .max_by(|one, two| along(one).total_cmp(&along(two)))
    });
    let mut all: Vec<Point> = edges(board, area)
        .filter(|edge| edge.beyond.is_some_and(is_road))
        .map(|edge| edge.middle())
        .chain(off)
        .collect();
    all.extend((all.len() == 1).then_some(centre));
    // The straightest pair is the through road, which the others join.
    let pairs = (0..all.len()).flat_map(|one| (one + 1..all.len()).map(move |two| (one, two)));
    if let Some((one, two)) = pairs.max_by_key(|&(one, two)| ((all[one] - all[two]).length() * 100.0) as u32) {
        all.swap(0, one);
        all.swap(1, two);
    }
    all
}

/// All the verges go down before any of the metal, so that junctions are clean.
pub(super) fn roads(pen: &mut Pen, ground: &Ground, board: &Board, rect: Rect) {
    let palette = pen.palette;
    let of = |&area: &Area| {
        let exits = road_exits(ground, board, area);
        let swing =
            pen.roller.between(-0.055, 0.055) * f32::from(exits.len() == 2 && ground.terrain(area) != Terrain::River);
        (area, size(board, area, rect) * 0.085, courses(board, area, &exits, swing, rect))
    };
    let all: Vec<_> = ground.roads.iter().map(of).collect();
    for (share, strength) in [(1.0, 0.95), (0.66, 0.22)] {
        for (area, width, course) in
            all.iter().flat_map(|(area, width, courses)| courses.iter().map(move |course| (area, width, course)))
        {
            let pieces =
                if ground.fords.contains(area) { vec![&course[..10], &course[17..]] } else { vec![&course[..]] };
            pieces
                .into_iter()
                .for_each(|piece| pen.drawing.line(piece, width * share, palette.wash(palette.hill, strength)));
        }
    }
    for (_, width, courses) in all.iter().filter(|(area, ..)| ground.describe(*area) == "bridge") {
        for (course, side) in courses.last().into_iter().flat_map(|course| [(course, -0.7), (course, 0.7)]) {
            pen.drawing.line(beside(&course[8..19], side * width), width * 0.3, palette.ink);
        }
    }
}
