//! A map and its areas as they are written, in a scenario or in a kept map.

use crate::engine::board::{Area, Board, Ground, Terrain};
use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::text::{advice, counted};

const WAYS: [&str; 4] = [".", "road", "bridge", "ford"];

/// Each row is a word for each of its areas. A road over other terrain is joined to it with a plus.
pub fn ground(board: &Board, rows: &[String], found: &mut Findings) -> Ground {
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

pub fn lay(ground: &mut Ground, area: Area, word: &str) -> Result<()> {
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

pub fn area(board: &Board, name: &str) -> Result<Area> {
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
pub fn areas(board: &Board, names: &[String]) -> Result<Vec<Area>> {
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

/// The rows that [`ground`] reads.
pub fn rows(ground: &Ground) -> Vec<String> {
    let board = ground.board.board();
    let word = |area| match (ground.terrain(area), ground.roads.contains(&area), ground.fords.contains(&area)) {
        (Terrain::River, has_road, true) => if has_road { "ford+road" } else { "ford" }.to_owned(),
        (Terrain::River, true, false) => "bridge".to_owned(),
        (Terrain::Open, has_road, _) => if has_road { "road" } else { "." }.to_owned(),
        (terrain, has_road, _) => format!("{}{}", terrain.id(), if has_road { "+road" } else { "" }),
    };
    let (areas, width): (Vec<Area>, _) =
        (board.field().collect(), board.field().map(|area| word(area).len()).max().unwrap_or(0));
    let row = |row: &[Area]| {
        row.iter().map(|&area| format!("{:width$} ", word(area))).collect::<String>().trim_end().to_owned()
    };
    areas.chunk_by(|&one, &two| board.cell(one).row == board.cell(two).row).map(row).collect()
}
