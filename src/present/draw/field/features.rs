//! What grows, rises and flows in a battlefield's areas.

use super::areas::square;
use crate::engine::board::{Area, Board, Ground, Point, Rect, Terrain};
use crate::engine::dice::{Roller, Seed};
use crate::present::draw::curves::smooth;
use crate::present::draw::ridge::Skeleton;
use crate::present::draw::scenery::Pen;
use crate::present::draw::{Drawing, Palette, ways};

/// `picture` gives the part of a square that its terrain is drawn in, to leave room for counters.
pub(in crate::present::draw) fn terrain(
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
        .for_each(|area| ways::river(&mut Pen::new(drawing, palette, seed, area.0.into()), ground, &board, area, rect));
    if let Some(table) = ground.table() {
        return on_open_table(drawing, ground, (table, rect), palette, seed);
    }
    let is_arid = ground.areas.iter().any(|terrain| matches!(terrain, Terrain::Scrub | Terrain::Jungle));
    let mut is_drawn = vec![false; ground.areas.len()];
    for area in board.field() {
        let mut pen = Pen::new(drawing, palette, seed, area.0.into());
        let terrain = ground.terrain(area);
        let is_joinable = |other: Area| !ground.stands_alone(area) && !ground.stands_alone(other);
        let kin = |other: Area| {
            is_joinable(other) && family(ground.terrain(other)).is_some_and(|own| Some(own) == family(terrain))
        };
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
    ways::roads(&mut Pen::new(drawing, palette, seed, 0), ground, &board, rect);
    for area in ground.all_of(Terrain::BuiltUp).chain(ground.all_of(Terrain::Fort)) {
        feature(&mut Pen::new(drawing, palette, seed, area.0.into()), ground.terrain(area), frame_of(area));
    }
}

/// Each piece at its real size, over the roads. The rivers have been drawn.
fn on_open_table(drawing: &mut Drawing, ground: &Ground, (table, rect): (Rect, Rect), palette: &Palette, seed: Seed) {
    let board = ground.board.board();
    for area in ground.all_of(Terrain::Open).filter(|area| !ground.roads.contains(area)) {
        Pen::new(drawing, palette, seed, area.0.into()).tufts(square(&board, area, rect), 3, 0.5);
    }
    ways::roads(&mut Pen::new(drawing, palette, seed, 0), ground, &board, rect);
    for placed in ground.placements().into_iter().filter(|placed| placed.terrain != Terrain::River) {
        let base = Rect::holding(placed.rect.corners().into_iter().map(|corner| table.carried_to(rect, corner)));
        // A symbol leaves a margin in its box, and a piece fills its base.
        let base = Rect::around(base.centre(), base.width * 1.08, base.height * 1.1);
        feature(&mut Pen::new(drawing, palette, seed, placed.areas[0].0.into()), placed.terrain, base);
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
    let frames_of =
        |terrain| group.iter().filter(move |&&area| ground.terrain(area) == terrain).map(|&area| frame_of(area));
    match ground.terrain(group[0]) {
        Terrain::Lake => pen.long_lake(&skeleton),
        terrain @ (Terrain::Wood | Terrain::Jungle) => {
            let frames: Vec<Rect> = group.iter().map(|&area| frame_of(area)).collect();
            let boxes = forest_boxes(&mut pen.roller, &frames, &skeleton, board.id.is_square());
            pen.forest(&boxes, terrain == Terrain::Jungle)
        }
        _ => {
            pen.ridge(&skeleton);
            for rect in frames_of(Terrain::WoodedHill) {
                pen.trees(rect.grown(-rect.width * 0.18), rect.width.sqrt() * 0.68, 1.5);
            }
            frames_of(Terrain::Mountain).for_each(|rect| feature(pen, Terrain::Mountain, rect));
        }
    }
}

/// A box for each of a forest's areas, and smaller ones that close the gaps between them.
fn forest_boxes(roller: &mut Roller, frames: &[Rect], skeleton: &Skeleton, is_on_squares: bool) -> Vec<Rect> {
    let first = frames[0];
    let mut boxes: Vec<Rect> =
        frames.iter().map(|frame| frame.grown(first.width * roller.between(0.0, 0.08))).collect();
    let waists: Vec<Point> = skeleton.bones.iter().map(|[from, to]| from.lerp(*to, 0.5)).collect();
    // Four squares would leave a clearing where their corners meet.
    let is_among_four = |middle: &Point| {
        let reach = first.width.max(first.height) * 0.7;
        waists.iter().filter(|&&waist| (waist - *middle).length() < reach).count() >= 4
    };
    let clearings = frames.iter().filter(|_| is_on_squares && frames.len() < 60).filter_map(|frame| {
        let centre = frame.centre();
        let middles = frames.iter().map(|other| centre.lerp(other.centre(), 0.5));
        middles.filter(|middle| middle.x > centre.x + 1.0 && middle.y > centre.y + 1.0).find(is_among_four)
    });
    for middle in waists.iter().copied().chain(clearings) {
        let share = roller.between(0.66, 0.86);
        boxes.push(Rect::around(middle, first.width * share, first.height * share));
    }
    boxes
}

/// One kind of terrain by itself, as in a key.
pub fn sample(drawing: &mut Drawing, terrain: Terrain, rect: Rect, palette: &Palette) {
    feature(&mut Pen::new(drawing, palette, Seed(1), terrain as u64), terrain, rect);
}

pub(in crate::present::draw) fn feature(pen: &mut Pen, terrain: Terrain, rect: Rect) {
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
