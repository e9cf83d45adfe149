//! Terrain maps, one to a page.

use super::sheet::{FOOTER, INK, MARGIN, MASTHEAD, Masthead, body, bold, number_pages, paragraph};
use super::{Document, Paper};
use crate::board::{Ground, Terrain, point};
use crate::dice::Seed;
use crate::draw::{Drawing, Palette, Typeface, field};
use crate::terrain::{TerrainTable, Thrown};
use crate::text::{capitalised, joined};

/// `Hill: A1 and C2. Wood: B3.`
pub fn map_caption(ground: &Ground) -> String {
    let board = ground.board.board();
    let described = |area| (ground.terrain(area), ground.describe(area));
    let kinds: std::collections::BTreeSet<_> =
        board.field().map(described).filter(|(_, name)| name != Terrain::Open.name()).collect();
    let listed = kinds.iter().map(|kind| {
        let squares: Vec<String> =
            board.field().filter(|&area| described(area) == *kind).map(|area| board.name(area)).collect();
        format!("{}: {}.", capitalised(&kind.1), joined(&squares, "and"))
    });
    if kinds.is_empty() { "Open ground throughout.".to_owned() } else { listed.collect::<Vec<_>>().join(" ") }
}

pub fn map_sheets(table: &TerrainTable, maps: &[Thrown], paper: Paper) -> Document {
    let mut pages: Vec<Drawing> = maps.iter().map(|map| page(table, map, paper)).collect();
    let credit = if table.credit.is_empty() { String::new() } else { format!("Unofficial. Table: {}", table.credit) };
    number_pages(&mut pages, &credit);
    Document::new(format!("{} terrain", table.name), pages)
}

fn page(table: &TerrainTable, map: &Thrown, paper: Paper) -> Drawing {
    let source = map.seed.map_or("From your own dice".to_owned(), |seed| format!("Seed {seed}"));
    let above = format!("{} · {} board", table.name, map.ground.board);
    let mut page = Masthead { above: &above, title: "The battlefield", beside: &source }.page(paper.size());
    let picture = field::terrain_map(&map.ground, &Palette::LIGHT, map.seed.unwrap_or(Seed(0)));
    let (width, top) = (page.width - 2.0 * MARGIN, MARGIN + MASTHEAD + 18.0);
    let scale = (width / picture.width).min((page.height - MARGIN - FOOTER - top - 110.0) / picture.height);
    let (bottom, italic) = (top + picture.height * scale, Typeface::Italic.style(13.0, INK.ink).centred());
    page.place(&picture, point((page.width - picture.width * scale) / 2.0, top), scale);
    page.text(point(page.width / 2.0, top - 7.0), "Defender’s baseline", italic);
    page.text(point(page.width / 2.0, bottom + 16.0), "Attacker’s baseline", italic);
    page.text(point(MARGIN, bottom + 42.0), "To lay out", bold());
    paragraph(
        &mut page,
        point(MARGIN, bottom + 58.0),
        &body().shortened(&map_caption(&map.ground), 3.6 * width),
        body(),
        width,
        14.0,
    );
    page
}
