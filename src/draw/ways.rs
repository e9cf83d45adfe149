//! Rivers and roads. Each area's piece meets its neighbours' at the middle of their edge, so the pieces join.

use super::Paint;
use super::curves::beside;
use super::field::{spot, square};
use super::scenery::Pen;
use crate::board::{Area, Board, Ground, Point, Rect, Terrain, point};

pub(super) struct Edge {
    pub ends: [Point; 2],
    /// `None` at the edge of the board.
    pub beyond: Option<Area>,
}

impl Edge {
    fn middle(&self) -> Point {
        self.ends[0].lerp(self.ends[1], 0.5)
    }
}

pub(super) fn edges(board: &Board, area: Area) -> impl Iterator<Item = Edge> {
    let polygon = &board.cell(area).polygon;
    let has = |other: Area, end: Point| board.cell(other).polygon.iter().any(|&corner| (corner - end).length() < 0.01);
    let ends = polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&one, &two)| [one, two]);
    ends.map(move |ends| Edge {
        ends,
        beyond: board.neighbours(area).iter().copied().find(|&other| ends.iter().all(|&end| has(other, end))),
    })
}

/// Where a way leaves an area: towards each neighbour that it joins and, if it would end here, off the board.
fn exits(board: &Board, area: Area, joins: impl Fn(Area) -> bool) -> Vec<Point> {
    let centre = board.cell(area).centre;
    let mut exits: Vec<Point> =
        edges(board, area).filter(|edge| edge.beyond.is_some_and(&joins)).map(|edge| edge.middle()).collect();
    let furthest_along = |way: Point, is_fit: &dyn Fn(&Edge) -> bool| {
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
    let (cell, size) = (board.cell(area), size(board, area, rect));
    let exits = exits(board, area, |other| ground.terrain(other) == Terrain::River);
    let is_straight = board.id.is_square() && !ground.roads.contains(&area);
    let swing = pen.roller.between(0.07, 0.13)
        * f32::from(is_straight)
        * if (cell.row + cell.column) % 2 == 0 { 1.0 } else { -1.0 };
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

pub(super) fn road(pen: &mut Pen, ground: &Ground, board: &Board, area: Area, rect: Rect) {
    let (palette, width) = (pen.palette, size(board, area, rect) * 0.085);
    let courses = courses(board, area, &exits(board, area, |other| ground.roads.contains(&other)), 0.0, rect);
    // Among buildings the road is lost to sight, so only its ends are drawn.
    let is_covered = matches!(ground.terrain(area), Terrain::BuiltUp | Terrain::Fort);
    let pieces = || {
        courses.iter().flat_map(|course| if is_covered { vec![&course[..5], &course[22..]] } else { vec![&course[..]] })
    };
    pieces().for_each(|piece| pen.drawing.line(piece, width, palette.wash(palette.hill, 0.95)));
    pieces().for_each(|piece| pen.drawing.line(piece, width * 0.66, palette.wash(palette.hill, 0.22)));
    if let Some(course) = courses.last().filter(|_| ground.terrain(area) == Terrain::River) {
        [-0.7, 0.7]
            .into_iter()
            .for_each(|side| pen.drawing.line(beside(&course[8..19], side * width), width * 0.3, palette.ink));
    }
}
