//! The polygons of each kind of board. A square's side is 1, and so is a hex from flat to flat.

use super::{BoardId, BoardLayout, Point, Rect, point};

/// From a hex's centre to a corner.
const RADIUS: f32 = 0.577_350_26;
const PITCH: f32 = 1.5 * RADIUS;

/// An area's row, column and clockwise corners.
pub(super) type Tile = (u8, u8, Vec<Point>);

/// The field, and the pieces of the defender's reserve. The attacker's reserve is its mirror image.
pub(super) fn tiles(id: BoardId) -> (Vec<Tile>, Vec<Vec<Point>>) {
    let each = |tile: &dyn Fn(u8, u8) -> Vec<Point>| {
        (0..id.rows).flat_map(|row| (0..id.columns).map(move |column| (row, column, tile(row, column)))).collect()
    };
    match id.layout {
        BoardLayout::Squares | BoardLayout::Sectors => {
            (each(&|row, column| Rect::new(column.into(), row.into(), 1.0, 1.0).corners()), Vec::new())
        }
        BoardLayout::Hexes => (each(&|row, column| flat(column, f32::from(row) + stagger(column))), Vec::new()),
        BoardLayout::HexFlat => {
            let hex = |column: u8, row: f32| flat(column, row - stagger(column));
            let field =
                (0..3).flat_map(|column| (0..3 + column % 2).map(move |row| (row, column, hex(column, row.into()))));
            (field.collect(), (0..3).map(|column| hex(column, -1.0)).collect())
        }
        BoardLayout::HexNine => {
            let area = |row: u8, column: u8| {
                let hex = flat(column, f32::from(row) - stagger(column));
                match (row, column) {
                    (0, 1) => corners(&hex, &[3, 4, 5, 0]),
                    (3, _) => corners(&hex, &[0, 1, 2, 3]),
                    _ => hex,
                }
            };
            let field = (0..3).flat_map(|column| (0..3 + column % 2).map(move |row| (row, column, area(row, column))));
            let outer = |column| corners(&flat(column, -1.0), &[3, 4, 5, 0]);
            (field.collect(), vec![outer(0), corners(&flat(1, -0.5), &[0, 1, 2, 3]), outer(2)])
        }
        BoardLayout::HexPointy => {
            let field =
                (0..3).flat_map(|row| (0..3 + row % 2).map(move |column| (row, column, pointed(row as i8, column))));
            (field.collect(), (0..4).map(|column| pointed(-1, column)).collect())
        }
        BoardLayout::HalfHex => {
            let halves = |row: u8, column: u8| {
                let cut = with_waist(&pointed(row as i8, column));
                match column == 3 + row % 2 {
                    true => vec![(2 * row, column, corners(&cut, &[0, 4, 5, 6, 7]))],
                    false => vec![
                        (2 * row, column, corners(&cut, &[0, 1, 2, 6, 7])),
                        (2 * row + 1, column, corners(&cut, &[2, 3, 4, 5, 6])),
                    ],
                }
            };
            let field = (0..3).flat_map(|row| (0..4 + row % 2).flat_map(move |column| halves(row, column)));
            let reserve = (0..4).map(|column| corners(&with_waist(&pointed(-1, column)), &[2, 3, 4, 5, 6]));
            (field.collect(), reserve.collect())
        }
    }
}

fn stagger(column: u8) -> f32 {
    f32::from(column % 2) / 2.0
}

/// A flat-topped hex, from its left corner.
fn flat(column: u8, down: f32) -> Vec<Point> {
    let centre = point(f32::from(column) * PITCH, down);
    let shape = [(-1.0, 0.0), (-0.5, -0.5), (0.5, -0.5), (1.0, 0.0), (0.5, 0.5), (-0.5, 0.5)];
    shape.map(|(x, y)| centre.offset(x * RADIUS, y)).to_vec()
}

/// A pointed hex, from its top corner. The odd rows stand half a hex to the left.
fn pointed(row: i8, column: u8) -> Vec<Point> {
    let centre = point(f32::from(column) - stagger(row.unsigned_abs()), f32::from(row) * PITCH);
    let shape = [(0.0, -1.0), (0.5, -0.5), (0.5, 0.5), (0.0, 1.0), (-0.5, 0.5), (-0.5, -0.5)];
    shape.map(|(x, y)| centre.offset(x, y * RADIUS)).to_vec()
}

/// A pointed hex with a corner added halfway down each upright edge.
fn with_waist(hex: &[Point]) -> Vec<Point> {
    vec![hex[0], hex[1], hex[1].lerp(hex[2], 0.5), hex[2], hex[3], hex[4], hex[4].lerp(hex[5], 0.5), hex[5]]
}

fn corners(polygon: &[Point], wanted: &[usize]) -> Vec<Point> {
    wanted.iter().map(|&index| polygon[index]).collect()
}
