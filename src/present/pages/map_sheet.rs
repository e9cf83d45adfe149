//! Terrain maps, each starting a page.

use super::flow::Flow;
use super::laying_out::laying_out;
use super::sheet::{INK, MARGIN, MASTHEAD, Masthead, body, bold, matter_area, number_pages};
use super::{Document, Paper};
use crate::engine::board::{Ground, Terrain, point};
use crate::engine::dice::Seed;
use crate::engine::terrain::{KeptMap, pieces_in_words};
use crate::engine::text::{capitalised, joined};
use crate::present::draw::{Drawing, Paint, Palette, Typeface, field};

/// With more pieces than this, an open table's list runs on, and is not one to a line.
const MOST_LISTED: usize = 22;
/// A long list goes on to a second page, rather than make the map smaller than this.
const LEAST_MAP: f32 = 300.0;

/// `Hill: A1 and C2. Wood: B3.`
pub fn map_caption(ground: &Ground) -> String {
    if ground.table().is_some() {
        return laying_out(ground).join(" ");
    }
    let board = ground.board.board();
    let described = |area| (ground.terrain(area), ground.describe(area));
    let kinds: std::collections::BTreeSet<_> =
        board.field().map(described).filter(|(_, name)| name != Terrain::Open.name()).collect();
    let listed = kinds.iter().map(|kind| {
        let squares: Vec<String> = board
            .field()
            .filter(|&area| described(area) == *kind)
            .map(|area| board.name(area) + &ground.name_of(area).map(|name| format!(" ({name})")).unwrap_or_default())
            .collect();
        format!("{}: {}.", capitalised(&kind.1), joined(&squares, "and"))
    });
    if kinds.is_empty() { "Open ground throughout.".to_owned() } else { listed.collect::<Vec<_>>().join(" ") }
}

impl KeptMap {
    pub fn picture(&self, palette: &Palette) -> Drawing {
        field::terrain_map(&self.map.ground, palette, self.map.seed.unwrap_or(Seed(0)))
    }
}

/// Maps in small, four to a row, each with its seed.
pub fn contact_sheet(maps: &[KeptMap], palette: &Palette) -> Drawing {
    const CELL: f32 = 300.0;
    let pictures: Vec<Drawing> = maps.iter().map(|map| map.picture(palette)).collect();
    let scale = pictures.first().map_or(1.0, |first| (CELL - 12.0) / first.width.max(first.height));
    let rows = maps.len().div_ceil(4);
    let pitch = pictures.first().map_or(CELL, |first| first.height * scale + 30.0);
    let mut sheet = Drawing::new(4.0 * CELL + 12.0, rows as f32 * pitch + 10.0);
    sheet.rect(sheet.bounds(), Paint::fill(palette.panel));
    for (index, (kept, picture)) in maps.iter().zip(&pictures).enumerate() {
        let corner = point(12.0 + (index % 4) as f32 * CELL, 10.0 + (index / 4) as f32 * pitch);
        sheet.place(picture, corner, scale);
        let label = kept.map.seed.map(|seed| format!("Seed {seed}")).unwrap_or_default();
        sheet.text(
            corner.offset(picture.width * scale / 2.0, pitch - 13.0),
            label,
            Typeface::Sans.style(14.0, palette.muted).centred(),
        );
    }
    sheet
}

pub fn map_sheets(maps: &[KeptMap], credit: &str, palette: &Palette, paper: Paper) -> Document {
    let mut document = Document::new(maps.first().map_or("", |first| &first.name), Vec::new());
    for kept in maps {
        document.add_section(&origin(kept), pages(kept, palette, paper));
    }
    let note = if credit.is_empty() { String::new() } else { format!("Unofficial. Table: {credit}") };
    number_pages(&mut document.pages, &note);
    document
}

fn origin(kept: &KeptMap) -> String {
    kept.map.seed.map_or("From your own dice".to_owned(), |seed| format!("Seed {seed}"))
}

pub fn contact_pages(maps: &[KeptMap], palette: &Palette, paper: Paper) -> Document {
    let page = |maps: &[KeptMap]| {
        let mut page = Masthead { above: &maps[0].table, title: "Battlefields", beside: "" }.page(paper.size());
        let sheet = contact_sheet(maps, palette);
        page.place(&sheet, point(MARGIN, MARGIN + MASTHEAD), (page.width - 2.0 * MARGIN) / sheet.width);
        page
    };
    let mut pages: Vec<Drawing> = maps.chunks(16).map(page).collect();
    number_pages(&mut pages, "");
    Document::new("Battlefields", pages)
}

fn pages(kept: &KeptMap, palette: &Palette, paper: Paper) -> Vec<Drawing> {
    const END: f32 = 22.0;
    let map = &kept.map;
    let is_open = map.ground.table().is_some();
    let list = laying_out(&map.ground);
    let list = if is_open && list.len() <= MOST_LISTED { list.join("\n") } else { map_caption(&map.ground) };
    let words = |flow: &mut Flow| {
        flow.skip(8.0);
        flow.paragraph(&format!("To lay out: {}", pieces_in_words(&map.ground)), bold());
        flow.paragraph(&list, body());
    };
    let mut flow = Flow::new(matter_area(paper.size(), MASTHEAD), 1.0);
    let mut measured = Flow::endless(flow.width());
    words(&mut measured);
    let picture = kept.picture(palette);
    let height = (flow.room() - 2.0 * END - measured.used().max(110.0)).max(LEAST_MAP);
    let scale = (flow.width() / picture.width).min(height / picture.height);
    let italic = Typeface::Italic.style(13.0, INK.ink).centred();
    flow.draw(END, |strip, rect| strip.text(rect.at(0.5, 0.68), "Defender’s baseline", italic));
    flow.draw(picture.height * scale, |strip, rect| {
        strip.place(&picture, point((rect.width - picture.width * scale) / 2.0, 0.0), scale);
    });
    flow.draw(END, |strip, rect| strip.text(rect.at(0.5, 0.72), "Attacker’s baseline", italic));
    words(&mut flow);
    let above = format!("{} · {} {}", kept.table, map.ground.board, if is_open { "table" } else { "board" });
    flow.onto(&Masthead { above: &above, title: &kept.name, beside: &origin(kept) }.page(paper.size()))
}
