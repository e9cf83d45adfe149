//! A battlefield at any size: where its areas lie, and its grid and names.

mod areas;
mod features;
mod rulers;

pub use areas::{outline, spot, square};
pub use features::sample;
pub(super) use features::{feature, terrain};
pub(super) use rulers::measures;

use super::curves::rounded;
use super::ornament::{FRAME, frame};
use super::ways::edges;
use super::{Drawing, Paint, Palette, Typeface};
use crate::engine::board::{Area, Board, BoardId, Ground, PlacedPiece, Point, Rect, Terrain, point};
use crate::engine::dice::Seed;

/// The part of an area's box that its terrain fills on a map with no counters.
pub(super) fn within_margin(square: Rect) -> Rect {
    square.grown(-square.height.min(square.width) * 0.06)
}

/// The player's names for features, each on a slip at the foot of its area.
pub(super) fn feature_names(drawing: &mut Drawing, ground: &Ground, rect: Rect, palette: &Palette) {
    let board = ground.board.board();
    let placements = ground.placements();
    for (area, name) in &ground.names {
        let piece = placements.iter().find(|placed| placed.areas.contains(area)).zip(ground.table());
        let on_map = |(placed, table): (&PlacedPiece, Rect)| {
            Rect::holding(placed.rect.corners().into_iter().map(|corner| table.carried_to(rect, corner)))
        };
        let square = piece.map_or(square(&board, *area, rect), on_map);
        let style = Typeface::Italic.style((square.width.sqrt() * 1.9).min(26.0), palette.ink).centred();
        let width = (style.width(name) + 10.0).min(square.width * 2.2).min(rect.width);
        let foot = square.at(0.5, 1.0).offset(0.0, -style.size * 0.65);
        let slip = Rect::around(
            point(
                foot.x.clamp(rect.left + width / 2.0, (rect.right() - width / 2.0).max(rect.left + width / 2.0)),
                foot.y,
            ),
            width,
            style.size * 1.15,
        );
        drawing.polygon(rounded(slip, 4.0), Paint::fill(palette.panel).edged(0.7, palette.rule));
        drawing.fitted_text(slip.at(0.5, 0.76), name, style, width - 6.0);
    }
}

/// Every edge between two areas, once; and round hexes the outer edges too. An open table has none.
pub(super) fn grid(drawing: &mut Drawing, ground: &Ground, rect: Rect, mut line: impl FnMut(&mut Drawing, [Point; 2])) {
    let board = ground.board.board();
    if ground.board.table.is_some() {
        return;
    } else if ground.board.is_square() {
        let shares = |count: u8| (1..count).map(move |index| f32::from(index) / f32::from(count));
        shares(ground.board.columns).for_each(|across| line(drawing, [rect.at(across, 0.0), rect.at(across, 1.0)]));
        return shares(ground.board.rows).for_each(|down| line(drawing, [rect.at(0.0, down), rect.at(1.0, down)]));
    }
    for area in board.field() {
        for edge in edges(&board, area).filter(|edge| edge.beyond.is_none_or(|beyond| beyond > area)) {
            line(drawing, edge.ends.map(|end| spot(&board, end, rect)));
        }
    }
}

/// Hexes do not fill their frame, so what lies round them is shaded.
pub(super) fn backing(drawing: &mut Drawing, board: &Board, rect: Rect, palette: &Palette) {
    let is_square = board.id.is_square();
    drawing
        .rect(drawing.bounds(), Paint::fill(if is_square { palette.paper } else { palette.wash(palette.rule, 0.4) }));
    for area in board.field().filter(|_| !is_square) {
        drawing.polygon(outline(board, area, rect), Paint::fill(palette.paper).edged(1.0, palette.paper));
    }
}

/// An area's name, in its top left corner or under a hex's top edge.
pub(super) fn name(drawing: &mut Drawing, ground: &Ground, board: &Board, area: Area, rect: Rect, palette: &Palette) {
    let square = square(board, area, rect);
    let style = Typeface::Bold.style((square.height.min(square.width).sqrt() * 1.2).min(15.0), palette.muted);
    let name = board.name(area);
    let width = style.width(&board.name(area));
    let at = match board.id.is_square() {
        true => square.at(0.0, 0.0).offset(style.size * 0.45, style.size * 1.25),
        false => square.at(0.5, 0.0).offset(-width / 2.0, style.size * 0.7),
    };
    if matches!(ground.terrain(area), Terrain::Wood | Terrain::Jungle) {
        drawing.polygon(
            rounded(Rect::new(at.x, at.y - style.size * 0.75, width, style.size * 0.75).grown(2.5), 3.0),
            Paint::fill(palette.paper),
        );
    }
    drawing.text(at, name, style);
}

/// The size of a board's map, about 720 across.
pub fn blank_map(id: BoardId) -> Drawing {
    let bounds =
        id.table.map_or(id.board().bounds, |size| Rect::new(0.0, 0.0, size.inches().x / 12.0, size.inches().y / 12.0));
    let side = (690.0 / bounds.width.max(bounds.height)).max(48.0);
    Drawing::new(side * bounds.width + 2.0 * FRAME, side * bounds.height + 2.0 * FRAME)
}

/// Where the field lies in its map.
pub fn field_of(map: &Drawing) -> Rect {
    map.bounds().grown(-FRAME)
}

/// A framed map with its areas named, or with rulers.
pub fn terrain_map(ground: &Ground, palette: &Palette, seed: Seed) -> Drawing {
    let board = ground.board.board();
    let mut drawing = blank_map(ground.board);
    let rect = field_of(&drawing);
    backing(&mut drawing, &board, rect, palette);
    terrain(&mut drawing, ground, rect, palette, seed, within_margin);
    grid(&mut drawing, ground, rect, |drawing, ends| drawing.dashed(&ends, 6.0, 1.0, palette.muted));
    board
        .field()
        .filter(|_| ground.table().is_none())
        .for_each(|area| name(&mut drawing, ground, &board, area, rect, palette));
    measures(&mut drawing, ground, rect, palette);
    feature_names(&mut drawing, ground, rect, palette);
    frame(&mut drawing, palette);
    drawing
}
