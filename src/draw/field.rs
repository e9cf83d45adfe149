//! A battlefield's terrain, at any size.

use super::curves::smooth;
use super::ornament::{FRAME, frame};
use super::scenery::Pen;
use super::ways::{self, edges};
use super::{Drawing, Paint, Palette, Typeface};
use crate::board::{Area, Board, BoardId, Ground, Point, Rect, Terrain};
use crate::dice::{Purpose, Roller, Seed};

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

fn pen<'a>(drawing: &'a mut Drawing, palette: &Palette, seed: Seed, index: u64) -> Pen<'a> {
    Pen { drawing, palette: *palette, roller: Roller::new(seed, Purpose::Drawing, index) }
}

/// `picture` gives the part of a square that its terrain is drawn in, to leave room for counters.
pub(super) fn terrain(
    drawing: &mut Drawing,
    ground: &Ground,
    rect: Rect,
    palette: &Palette,
    seed: Seed,
    picture: impl Fn(Rect) -> Rect,
) {
    let board = ground.board.board();
    for area in board.field() {
        let (mut pen, square) = (pen(drawing, palette, seed, area.0.into()), square(&board, area, rect));
        match ground.terrain(area) {
            Terrain::River => ways::river(&mut pen, ground, &board, area, rect),
            Terrain::Open if ground.roads.contains(&area) => {}
            terrain => feature(&mut pen, terrain, picture(square)),
        }
    }
    for &area in &ground.roads {
        ways::road(&mut pen(drawing, palette, seed, area.0.into()), ground, &board, area, rect);
    }
}

/// One kind of terrain by itself, as in a key.
pub fn sample(drawing: &mut Drawing, terrain: Terrain, rect: Rect, palette: &Palette) {
    feature(&mut pen(drawing, palette, Seed(1), terrain as u64), terrain, rect);
}

pub(super) fn feature(pen: &mut Pen, terrain: Terrain, rect: Rect) {
    let part = |width: f32, height: f32| Rect::around(rect.centre(), rect.width * width, rect.height * height);
    match terrain {
        Terrain::Open => {
            pen.tufts(rect, if rect.width > 80.0 { 4 } else { 1 }, 0.6);
            if pen.roller.below(5) == 0 {
                let centre = rect.at(pen.roller.between(0.36, 0.64), pen.roller.between(0.36, 0.64));
                let width = (rect.width * 0.56).min(rect.width.sqrt() * 5.0);
                pen.crops(Rect::around(centre, width, width * 0.6));
            }
        }
        Terrain::Hill => pen.hill(part(0.98, 0.94)),
        Terrain::Wood => pen.wood(part(0.92, 0.88)),
        Terrain::WoodedHill => {
            pen.hill(part(1.0, 0.96));
            pen.trees(part(0.6, 0.6), rect.width.sqrt() * 0.68, 1.5);
        }
        Terrain::Jungle => {
            pen.wood(part(1.0, 0.96));
            pen.trees(part(0.9, 0.86), rect.width.sqrt() * 0.5, 2.6);
        }
        Terrain::Scrub => {
            pen.tufts(rect, 12, 0.9);
            pen.trees(part(0.9, 0.8), rect.width.sqrt() * 0.36, 4.6);
        }
        Terrain::BuiltUp => pen.village(part(0.92, 0.86)),
        Terrain::Fort => pen.ramparts(rect.centre(), rect.width.min(rect.height) * 0.45),
        Terrain::Lake => pen.lake(part(0.94, 0.8)),
        Terrain::Mountain => pen.mountain(part(0.9, 0.9)),
        Terrain::River => {
            let bends = [(0.0, 0.6), (0.3, 0.36), (0.7, 0.62), (1.0, 0.4)].map(|(across, down)| rect.at(across, down));
            pen.river(&smooth(&bends, 8), rect.height * 0.24);
        }
    }
}

/// Every edge between two areas, once; and round hexes the outer edges too.
pub(super) fn grid(drawing: &mut Drawing, ground: &Ground, rect: Rect, mut line: impl FnMut(&mut Drawing, [Point; 2])) {
    let board = ground.board.board();
    if ground.board.is_square() {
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
pub(super) fn name(drawing: &mut Drawing, board: &Board, area: Area, rect: Rect, palette: &Palette) {
    let square = square(board, area, rect);
    let style = Typeface::Bold.style((square.height.min(square.width).sqrt() * 1.2).min(15.0), palette.muted);
    match board.id.is_square() {
        true => drawing.text(square.at(0.0, 0.0).offset(style.size * 0.45, style.size * 1.25), board.name(area), style),
        false => drawing.text(square.at(0.5, 0.0).offset(0.0, style.size * 0.7), board.name(area), style.centred()),
    }
}

/// The size of a board's map, about 720 across.
pub fn blank_map(id: BoardId) -> Drawing {
    let bounds = id.board().bounds;
    let side = (690.0 / bounds.width.max(bounds.height)).max(48.0);
    Drawing::new(side * bounds.width + 2.0 * FRAME, side * bounds.height + 2.0 * FRAME)
}

/// A framed map with its areas named.
pub fn terrain_map(ground: &Ground, palette: &Palette, seed: Seed) -> Drawing {
    let (board, mut drawing) = (ground.board.board(), blank_map(ground.board));
    let rect = drawing.bounds().grown(-FRAME);
    backing(&mut drawing, &board, rect, palette);
    terrain(&mut drawing, ground, rect, palette, seed, |square| square.grown(-square.height.min(square.width) * 0.06));
    grid(&mut drawing, ground, rect, |drawing, ends| drawing.dashed(&ends, 6.0, 1.0, palette.muted));
    board.field().for_each(|area| name(&mut drawing, &board, area, rect, palette));
    frame(&mut drawing, palette);
    drawing
}
