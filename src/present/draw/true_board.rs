//! A board to play on, at the size that the figures need.

use super::{Drawing, Paint, Palette, Typeface, field};
use crate::engine::board::{Board, Ground, Point, Rect, point};
use crate::engine::dice::Seed;
use crate::engine::game::Role;

/// Scenery is drawn for an area of this size and then scaled, so that it looks the same at every size.
const SCENERY: f32 = 200.0;

/// The pieces of a side's reserve, in areas.
fn reserve(board: &Board, side: Role) -> Vec<Vec<Point>> {
    let strip = Rect::new(
        board.bounds.left,
        [board.bounds.bottom(), board.bounds.top - 1.0][side as usize],
        board.bounds.width,
        1.0,
    );
    match &board.reserve_shapes[side] {
        shapes if shapes.is_empty() && board.id.reserves => vec![strip.corners()],
        shapes => shapes.clone(),
    }
}

/// The field and its reserves, in areas.
pub fn extent(board: &Board) -> Rect {
    Rect::holding(Role::BOTH.into_iter().flat_map(|side| reserve(board, side)).flatten().chain(board.bounds.corners()))
}

/// `across` is the side of a square, or a hex from flat to flat. With no seed there is no scenery, only the grid.
pub fn true_board(ground: &Ground, scenery: Option<Seed>, across: f32, palette: &Palette) -> Drawing {
    let board = ground.board.board();
    let line = Paint::line(1.0, palette.ink);
    let whole = extent(&board);
    let at = |spot: Point| (spot - whole.at(0.0, 0.0)) * across;
    let mut drawing = Drawing::new(whole.width * across, whole.height * across);
    let rect = Rect::holding(board.bounds.corners().into_iter().map(at));
    for side in Role::BOTH {
        let shapes: Vec<Vec<Point>> =
            reserve(&board, side).into_iter().map(|shape| shape.into_iter().map(at).collect()).collect();
        shapes.iter().for_each(|shape| {
            drawing.polygon(shape.clone(), Paint { fill: Some(palette.wash(palette.rule, 0.25)), ..line })
        });
        if let Some(middle) = shapes.get(shapes.len() / 2).map(|shape| Rect::holding(shape.iter().copied())) {
            let style = Typeface::Italic.style((across / 9.0).min(20.0), palette.muted).centred();
            let name = format!("{}’s reserve", crate::engine::text::capitalised(side.id()));
            drawing.fitted_text(middle.centre().offset(0.0, style.size * 0.3), &name, style, middle.width * 0.8);
        }
    }
    if let Some(seed) = scenery {
        board.field().for_each(|area| drawing.polygon(field::outline(&board, area, rect), Paint::fill(palette.paper)));
        let mut picture = Drawing::new(board.bounds.width * SCENERY, board.bounds.height * SCENERY);
        let bounds = picture.bounds();
        field::terrain(&mut picture, ground, bounds, palette, seed, field::within_margin);
        drawing.place(&picture, point(rect.left, rect.top), across / SCENERY);
    }
    for area in board.field() {
        drawing.polygon(field::outline(&board, area, rect), line);
        if !ground.board.is_sectors() {
            field::name(&mut drawing, ground, &board, area, rect, palette);
        } else {
            let style = Typeface::Italic.style((across / 12.0).min(18.0), palette.muted);
            let corner = field::square(&board, area, rect).at(0.0, 0.0).offset(style.size * 0.5, style.size * 1.3);
            drawing.text(corner, format!("Sector {}", board.cell(area).column + 1), style);
        }
    }
    if scenery.is_some() {
        field::feature_names(&mut drawing, ground, rect, palette);
    }
    drawing
}
