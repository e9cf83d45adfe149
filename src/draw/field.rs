//! A battlefield's terrain, at any size.

use super::curves::{rounded, smooth};
use super::ornament::{FRAME, frame};
use super::ridge::Skeleton;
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
    let frame_of = |area| picture(square(&board, area, rect));
    ground
        .all_of(Terrain::River)
        .for_each(|area| ways::river(&mut pen(drawing, palette, seed, area.0.into()), ground, &board, area, rect));
    let is_arid = ground.areas.iter().any(|terrain| matches!(terrain, Terrain::Scrub | Terrain::Jungle));
    let mut is_drawn = vec![false; ground.areas.len()];
    for area in board.field() {
        let (mut pen, terrain) = (pen(drawing, palette, seed, area.0.into()), ground.terrain(area));
        let kin = |other: Area| family(ground.terrain(other)).is_some_and(|own| Some(own) == family(terrain));
        if board.neighbours(area).iter().any(|&next| kin(next)) && !ground.board.is_sectors() {
            if !is_drawn[area.index()] {
                let distances = board.distances(&[area], kin);
                let group: Vec<Area> = board.field().filter(|other| distances[other.index()] != u8::MAX).collect();
                group.iter().for_each(|area| is_drawn[area.index()] = true);
                joined_features(&mut pen, ground, &board, &group, &frame_of);
            }
        } else if !matches!(terrain, Terrain::River | Terrain::BuiltUp | Terrain::Fort)
            && (terrain != Terrain::Open || !ground.roads.contains(&area))
        {
            match terrain {
                Terrain::Open if is_arid => pen.tufts(frame_of(area), 1, 0.6),
                _ => feature(&mut pen, terrain, frame_of(area)),
            }
        }
    }
    ways::roads(&mut pen(drawing, palette, seed, 0), ground, &board, rect);
    for area in ground.all_of(Terrain::BuiltUp).chain(ground.all_of(Terrain::Fort)) {
        feature(&mut pen(drawing, palette, seed, area.0.into()), ground.terrain(area), frame_of(area));
    }
}

/// What a kind of terrain runs together with.
fn family(terrain: Terrain) -> Option<Terrain> {
    match terrain {
        Terrain::Hill | Terrain::WoodedHill | Terrain::Mountain => Some(Terrain::Hill),
        Terrain::Wood | Terrain::Jungle | Terrain::Lake => Some(terrain),
        _ => None,
    }
}

/// A ridge, a forest or a long lake.
fn joined_features(pen: &mut Pen, ground: &Ground, board: &Board, group: &[Area], frame_of: &dyn Fn(Area) -> Rect) {
    let pairs = group.iter().flat_map(|&area| {
        board
            .neighbours(area)
            .iter()
            .filter(move |&&next| next > area && group.contains(&next))
            .map(move |&next| [area, next])
    });
    let (bones, first): (Vec<[Point; 2]>, _) =
        (pairs.map(|pair| pair.map(|area| frame_of(area).centre())).collect(), frame_of(group[0]));
    let skeleton =
        Skeleton { bones, radius: first.width.min(first.height) * if board.id.is_square() { 0.47 } else { 0.55 } };
    match ground.terrain(group[0]) {
        Terrain::Lake => pen.long_lake(&skeleton),
        terrain @ (Terrain::Wood | Terrain::Jungle) => {
            let mut boxes: Vec<Rect> =
                group.iter().map(|&area| frame_of(area).grown(first.width * pen.roller.between(0.0, 0.08))).collect();
            let waists: Vec<Point> = skeleton.bones.iter().map(|[from, to]| from.lerp(*to, 0.5)).collect();
            // Four squares would leave a clearing where their corners meet.
            let corners = group.iter().map(|&area| frame_of(area).centre()).filter_map(|corner| {
                let opposite = group
                    .iter()
                    .map(|&other| corner.lerp(frame_of(other).centre(), 0.5))
                    .filter(|middle| middle.x > corner.x + 1.0 && middle.y > corner.y + 1.0);
                opposite.into_iter().find(|middle| {
                    waists
                        .iter()
                        .filter(|&&waist| (waist - *middle).length() < first.width.max(first.height) * 0.7)
                        .count()
                        >= 4
                })
            });
            for middle in waists
                .iter()
                .copied()
                .chain(corners.filter(|_| board.id.is_square() && group.len() < 60))
                .collect::<Vec<_>>()
            {
                let share = pen.roller.between(0.66, 0.86);
                boxes.push(Rect::around(middle, first.width * share, first.height * share));
            }
            pen.forest(&boxes, terrain == Terrain::Jungle)
        }
        _ => {
            pen.ridge(&skeleton);
            for rect in
                group.iter().filter(|&&area| ground.terrain(area) == Terrain::WoodedHill).map(|&area| frame_of(area))
            {
                pen.trees(rect.grown(-rect.width * 0.18), rect.width.sqrt() * 0.68, 1.5);
            }
            group
                .iter()
                .filter(|&&area| ground.terrain(area) == Terrain::Mountain)
                .for_each(|&area| feature(pen, Terrain::Mountain, frame_of(area)));
        }
    }
}

/// The player's names for features, each on a slip at the foot of its area.
pub(super) fn feature_names(drawing: &mut Drawing, ground: &Ground, rect: Rect, palette: &Palette) {
    let board = ground.board.board();
    for (area, name) in &ground.names {
        let square = square(&board, *area, rect);
        let style = Typeface::Italic.style((square.width.sqrt() * 1.9).min(26.0), palette.ink).centred();
        let (width, foot) = (
            (style.width(name) + 10.0).min(square.width * 2.2).min(rect.width),
            square.at(0.5, 1.0).offset(0.0, -style.size * 0.65),
        );
        let slip = Rect::around(
            crate::board::point(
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
pub(super) fn name(drawing: &mut Drawing, ground: &Ground, board: &Board, area: Area, rect: Rect, palette: &Palette) {
    let square = square(board, area, rect);
    let style = Typeface::Bold.style((square.height.min(square.width).sqrt() * 1.2).min(15.0), palette.muted);
    let (name, width) = (board.name(area), style.width(&board.name(area)));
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
    let bounds = id.board().bounds;
    let side = (690.0 / bounds.width.max(bounds.height)).max(48.0);
    Drawing::new(side * bounds.width + 2.0 * FRAME, side * bounds.height + 2.0 * FRAME)
}

/// Where the field lies in its map.
pub fn field_of(map: &Drawing) -> Rect {
    map.bounds().grown(-FRAME)
}

/// A framed map with its areas named.
pub fn terrain_map(ground: &Ground, palette: &Palette, seed: Seed) -> Drawing {
    let (board, mut drawing) = (ground.board.board(), blank_map(ground.board));
    let rect = field_of(&drawing);
    backing(&mut drawing, &board, rect, palette);
    terrain(&mut drawing, ground, rect, palette, seed, |square| square.grown(-square.height.min(square.width) * 0.06));
    grid(&mut drawing, ground, rect, |drawing, ends| drawing.dashed(&ends, 6.0, 1.0, palette.muted));
    board.field().for_each(|area| name(&mut drawing, ground, &board, area, rect, palette));
    feature_names(&mut drawing, ground, rect, palette);
    frame(&mut drawing, palette);
    drawing
}
