//! Where each area of a board is drawn.

use crate::engine::board::{Area, Board, Point, Rect};

/// Where a point of the board lies when the whole field fills `rect`.
pub fn spot(board: &Board, at: Point, rect: Rect) -> Point {
    rect.at((at.x - board.bounds.left) / board.bounds.width, (at.y - board.bounds.top) / board.bounds.height)
}

pub fn outline(board: &Board, area: Area, rect: Rect) -> Vec<Point> {
    board.cell(area).polygon.iter().map(|&corner| spot(board, corner, rect)).collect()
}

/// The box that an area's contents go in: a whole square, or the middle of a hex.
pub fn square(board: &Board, area: Area, rect: Rect) -> Rect {
    let corners = outline(board, area, rect);
    let whole = Rect::holding(corners.iter().copied());
    if board.id.is_square() {
        return whole;
    }
    let middle = corners.iter().fold(Point::default(), |sum, &corner| sum + corner) * (1.0 / corners.len() as f32);
    let (across, down) =
        if whole.width > whole.height && whole.width < 1.3 * whole.height { (0.76, 0.86) } else { (0.88, 0.76) };
    Rect::around(whole.centre().lerp(middle, 0.8), whole.width * across, whole.height * down)
}
