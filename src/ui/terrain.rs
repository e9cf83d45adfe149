//! Throws terrain maps, and saves them.

use egui::{Key, Ui};

use super::canvas::Canvas;
use super::chooser::Errand;
use super::intent::{Intent, Intents};
use super::theme::{palette, rgb};
use super::widgets::{self, bold, eyebrow, muted, primary, serif, text_field};
use crate::board::BoardId;
use crate::dice::{Seed, parse_faces};
use crate::draw::field::terrain_map;
use crate::export::Format;
use crate::fault::{Fault, Result};
use crate::files::{self, Kind, Source, listings};
use crate::pages::map_caption;
use crate::terrain::{TerrainTable, Thrown};

pub struct TerrainScreen {
    tables: Vec<TerrainTable>,
    table: usize,
    board: &'static str,
    town: bool,
    seed: String,
    dice: String,
    /// The last good map stays up while the player is still typing.
    map: Option<Thrown>,
    fault: Option<Fault>,
}

/// Every built-in table.
pub fn built_in_tables() -> Vec<TerrainTable> {
    let read = |id| files::terrain_table(&Source::find(Kind::Terrain, id, None)?);
    listings(Kind::Terrain).into_iter().filter_map(|listed| read(listed.id).ok()).collect()
}

impl Default for TerrainScreen {
    fn default() -> Self {
        let (tables, seed) = (built_in_tables(), Seed::fresh().to_string());
        let table = tables.len().saturating_sub(1);
        Self { tables, table, board: "3x3", town: false, seed, dice: String::new(), map: None, fault: None }
    }
}

impl TerrainScreen {
    fn throw(&self) -> Result<Thrown> {
        let (table, board) = (&self.tables[self.table], self.board.parse::<BoardId>()?.board());
        match (parse_faces(&self.dice)?, self.seed.trim().parse()) {
            (dice, _) if !dice.is_empty() => table.typed(&board, self.town, &dice),
            (_, Ok(seed)) => table.seeded(&board, self.town, Seed(seed)),
            (_, Err(_)) => Err(Fault::new("A map’s number is a whole number, such as 1234.")),
        }
    }

    pub fn picture(&self) -> Option<crate::draw::Drawing> {
        self.map.as_ref().map(|map| terrain_map(&map.ground, &crate::draw::Palette::LIGHT, map.seed.unwrap_or(Seed(0))))
    }

    pub fn show(&mut self, ui: &mut Ui, intents: &mut Intents) {
        widgets::right_column(ui, "terrain", widgets::CARD_COLUMN, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                widgets::scrolling(ui, "terrain", |ui| {
                    if self.controls(ui) || self.map.is_none() && self.fault.is_none() {
                        self.fault = self.throw().map(|map| self.map = Some(map)).err();
                    }
                    self.result(ui, intents);
                });
            });
        });
        let Some(map) = &self.map else { return };
        let (palette, seed) = (palette(ui), map.seed.unwrap_or(Seed(0)));
        ui.vertical_centered(|ui| muted(ui, "The defender’s baseline is at the top"));
        let (canvas, _) = Canvas::zoomable(ui, "Terrain map", &crate::draw::field::blank_map(map.ground.board));
        canvas.paint_kept(ui, "ground", (&map.ground, seed.0), || terrain_map(&map.ground, palette, seed));
    }

    /// Returns whether anything changed.
    fn controls(&mut self, ui: &mut Ui) -> bool {
        let names: Vec<(usize, &str)> = self.tables.iter().map(|table| table.name.as_str()).enumerate().collect();
        eyebrow(ui, "Table");
        let table_changed = widgets::choice(ui, "Table", &mut self.table, &names);
        let table = &self.tables[self.table];
        muted(ui, format!("{} ({})", table.summary, table.credit));
        let suits = |id: &str| id.parse().is_ok_and(|board| table.suits(board));
        let shown = [
            ("3x3", "3 × 3"),
            ("6x6", "6 × 6"),
            ("8x8", "8 × 8"),
            ("6x6-hex", "6 × 6 hexes"),
            ("8x8-hex", "8 × 8 hexes"),
        ];
        let boards: Vec<_> = shown.into_iter().filter(|(id, _)| suits(id)).collect();
        self.board = if suits(self.board) { self.board } else { "3x3" };
        eyebrow(ui, "Board");
        let mut changed = table_changed | widgets::choice(ui, "Board", &mut self.board, &boards);
        if changed {
            self.dice.clear();
        }
        changed |= ui.checkbox(&mut self.town, "A town in the centre").changed();
        let is_space = widgets::keys_are_free(ui) && ui.input(|input| input.key_pressed(Key::Space));
        if primary(ui, "Throw another map").on_hover_text("Space").clicked() || is_space {
            (self.seed, self.dice, changed) = (Seed::fresh().to_string(), String::new(), true);
        }
        ui.columns(2, |columns| {
            let width = columns[0].available_width();
            columns[0].label(bold("Map number"));
            changed |= text_field(&mut columns[0], "Map number", "", &mut self.seed, width)
                .on_hover_text("The same number always gives the same map")
                .changed();
            columns[1].label(bold(format!("Or your own {}s", table.die())));
            changed |= text_field(&mut columns[1], "Your own dice", "3 7", &mut self.dice, width).changed();
        });
        changed
    }

    fn result(&self, ui: &mut Ui, intents: &mut Intents) {
        let warning = self.fault.as_ref().map(Fault::to_string).or_else(|| self.map.as_ref()?.warning.clone());
        warning.inspect(|text| drop(ui.label(bold(text).color(rgb(palette(ui).accent)))));
        let Some(map) = self.map.as_ref().filter(|_| self.fault.is_none()) else { return };
        ui.separator();
        ui.columns(Format::ALL.len(), |columns| {
            for (ui, format) in columns.iter_mut().zip(Format::ALL) {
                if widgets::wide(ui, &format!("Save {}", format.extension().to_uppercase())).clicked() {
                    intents.push(Intent::Choose(Errand::SaveMap(
                        Box::new((self.tables[self.table].clone(), map.clone())),
                        format,
                    )));
                }
            }
        });
        ui.label(serif("To lay out", 22.0));
        ui.label(map_caption(&map.ground));
        let dice: Vec<String> = map.dice.iter().map(ToString::to_string).collect();
        muted(ui, format!("Dice: {}", dice.join(" ")));
    }
}
