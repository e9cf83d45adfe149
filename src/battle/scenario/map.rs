//! A scenario's map and areas as they are written.

use crate::board::{Area, Board, Ground, Terrain};
use crate::fault::{Findings, Result, refuse};
use crate::text::{advice, counted};

const WAYS: [&str; 4] = [".", "road", "bridge", "ford"];

/// Each row is a word for each of its areas. A road over other terrain is joined to it with a plus.
pub(super) fn ground(board: &Board, rows: &[String], found: &mut Findings) -> Ground {
    let mut ground = Ground::open(board.id);
    let row_count = board.field().map(|area| usize::from(board.cell(area).row) + 1).max().unwrap_or(0);
    if rows.len() != row_count {
        found.add(
            "ground",
            format!("A {} board has {}, and this has {}.", board.id, counted(row_count, "row"), rows.len()),
        );
    }
    for (row, text) in rows.iter().enumerate().take(row_count) {
        let areas: Vec<Area> = board.field().filter(|&area| usize::from(board.cell(area).row) == row).collect();
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.len() != areas.len() {
            let message = format!(
                "This row needs {}, and has {}. Write . for open ground.",
                counted(areas.len(), "word"),
                words.len()
            );
            found.add(format!("ground.{row}"), message);
        }
        for (&area, word) in areas.iter().zip(words) {
            for part in word.split('+') {
                found.take(format!("ground.{row}"), lay(&mut ground, area, part));
            }
        }
    }
    ground
}

fn lay(ground: &mut Ground, area: Area, word: &str) -> Result<()> {
    ground.roads.extend(matches!(word, "road" | "bridge").then_some(area));
    ground.fords.extend((word == "ford").then_some(area));
    match (word, Terrain::ALL.into_iter().find(|terrain| terrain.id() == word)) {
        (_, Some(terrain)) => ground.areas[area.index()] = terrain,
        ("bridge" | "ford", _) => ground.areas[area.index()] = Terrain::River,
        ("." | "road", _) => {}
        _ => refuse!(
            "\"{word}\" is not a kind of terrain. {}",
            advice(word, Terrain::ALL.map(Terrain::id).into_iter().chain(WAYS))
        ),
    }
    Ok(())
}

pub(super) fn area(board: &Board, name: &str) -> Result<Area> {
    match (board.find(name), board.field().last()) {
        (Some(area), _) => Ok(area),
        (None, last) => refuse!(
            "\"{name}\" is not on a {} board. Use a name from A1 to {}.",
            board.id,
            board.name(last.unwrap_or(Area(0)))
        ),
    }
}

/// Each entry is an area, or a block between two corners, such as `A1-C2`.
pub(super) fn areas(board: &Board, names: &[String]) -> Result<Vec<Area>> {
    let mut all = Vec::new();
    for name in names {
        let (first, last) = name.split_once(['-', '–']).unwrap_or((name, name));
        let (one, two) = (board.cell(area(board, first)?), board.cell(area(board, last)?));
        let between = |at: u8, from: u8, to: u8| (from.min(to)..=from.max(to)).contains(&at);
        let is_inside = |area: &Area| {
            between(board.cell(*area).row, one.row, two.row)
                && between(board.cell(*area).column, one.column, two.column)
        };
        all.extend(board.field().filter(is_inside));
    }
    all.sort_unstable();
    all.dedup();
    Ok(all)
}
