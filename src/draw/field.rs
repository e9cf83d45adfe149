//! A battlefield's terrain, at any size.

use super::curves::smooth;
use super::ornament::{FRAME, frame};
use super::scenery::Pen;
use super::{Drawing, Paint, Palette, Typeface};
use crate::board::{Area, Board, BoardId, Ground, Rect, Terrain};
use crate::dice::{Purpose, Roller, Seed};

/// Where an area of the field lies when the whole field fills `rect`.
pub fn square(board: &Board, area: Area, rect: Rect) -> Rect {
    let (cell, id) = (board.cell(area), board.id);
    let (width, height) = (rect.width / f32::from(id.columns), rect.height / f32::from(id.rows));
    Rect::new(rect.left + f32::from(cell.column) * width, rect.top + f32::from(cell.row) * height, width, height)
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
            Terrain::River => river(&mut pen, ground, &board, area, rect),
            terrain => feature(&mut pen, terrain, picture(square)),
        }
    }
}

/// One kind of terrain by itself, as in a key.
pub fn sample(drawing: &mut Drawing, terrain: Terrain, rect: Rect, palette: &Palette) {
    feature(&mut pen(drawing, palette, Seed(1), terrain as u64), terrain, rect);
}

fn feature(pen: &mut Pen, terrain: Terrain, rect: Rect) {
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

/// Each square's reach meets its neighbours' square on, at the middle of their edge, so the pieces join.
fn river(pen: &mut Pen, ground: &Ground, board: &Board, area: Area, rect: Rect) {
    let is_river = |area: &Area| ground.terrain(*area) == Terrain::River;
    let in_line = |line: fn(&Board, Area) -> u8| {
        board.field().filter(|&other| line(board, other) == line(board, area)).filter(is_river).count()
    };
    let runs_across = in_line(|board, area| board.cell(area).row) >= in_line(|board, area| board.cell(area).column);
    let (square, cell) = (square(board, area, rect), board.cell(area));
    let swing = pen.roller.between(0.07, 0.13) * if (cell.row + cell.column) % 2 == 0 { 1.0 } else { -1.0 };
    let course: Vec<_> = (-1..=25)
        .map(|step| {
            let along = (step as f32 / 24.0).clamp(-0.002, 1.002);
            let aside = 0.5 + swing * (1.0 - libm::cosf(along * std::f32::consts::TAU)) / 2.0;
            if runs_across { square.at(along, aside) } else { square.at(aside, along) }
        })
        .collect();
    pen.river(&course, square.width.min(square.height) * 0.17);
}

pub(super) fn grid(
    drawing: &mut Drawing,
    ground: &Ground,
    rect: Rect,
    mut line: impl FnMut(&mut Drawing, [crate::board::Point; 2]),
) {
    let shares = |count: u8| (1..count).map(move |index| f32::from(index) / f32::from(count));
    shares(ground.board.columns).for_each(|across| line(drawing, [rect.at(across, 0.0), rect.at(across, 1.0)]));
    shares(ground.board.rows).for_each(|down| line(drawing, [rect.at(0.0, down), rect.at(1.0, down)]));
}

/// The size of a board's map, about 720 across.
pub fn blank_map(id: BoardId) -> Drawing {
    let side = (690.0 / f32::from(id.columns.max(id.rows))).max(48.0);
    Drawing::new(side * f32::from(id.columns) + 2.0 * FRAME, side * f32::from(id.rows) + 2.0 * FRAME)
}

/// A framed map with its squares named.
pub fn terrain_map(ground: &Ground, palette: &Palette, seed: Seed) -> Drawing {
    let (board, mut drawing) = (ground.board.board(), blank_map(ground.board));
    let rect = drawing.bounds().grown(-FRAME);
    let side = rect.width / f32::from(ground.board.columns);
    drawing.rect(drawing.bounds(), Paint::fill(palette.paper));
    terrain(&mut drawing, ground, rect, palette, seed, |square| square.grown(-side * 0.06));
    grid(&mut drawing, ground, rect, |drawing, ends| drawing.dashed(&ends, 6.0, 1.0, palette.muted));
    let style = Typeface::Bold.style(side.sqrt().min(15.0), palette.muted);
    for area in board.field() {
        drawing.text(
            square(&board, area, rect).at(0.0, 0.0).offset(style.size * 0.45, style.size * 1.25),
            board.name(area),
            style,
        );
    }
    frame(&mut drawing, palette);
    drawing
}
