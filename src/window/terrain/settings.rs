//! What a map is thrown from: the table and its numbers, the board, the player's box, and a seed or dice.

use egui::{CollapsingHeader, Slider, Ui};

use super::own_pieces::{size_fields, terrain_box};
use crate::app::editor::Sketch;
use crate::engine::board::{BoardId, NAMED_BOARDS};
use crate::engine::dice::{Seed, parse_faces};
use crate::engine::fault::{Fault, Result};
use crate::engine::terrain::{TerrainBox, TerrainTable, Thrown};
use crate::engine::text::capitalised;
use crate::storage::files::{self, FileKind, Shelf, Source, listings};
use crate::storage::output::write_whole;
use crate::window::home::{Home, Preferences};
use crate::window::intent::{Intent, Intents};
use crate::window::widgets::{self, bold, choice, eyebrow, menu_choice, muted, text_field};

const FIRST_BOARD: BoardId = BoardId { columns: 8, rows: 8, reserves: false, ..BoardId::SMALL };

/// Those that are built in, and then the player's own.
fn all_tables(home: &Home) -> Vec<TerrainTable> {
    let built_in =
        listings(FileKind::Terrain).into_iter().map(|listed| Source::find(FileKind::Terrain, listed.id, None));
    let sources =
        built_in.chain(Shelf::Tables.files(&home.folder).iter().map(|path| Source::open(path)).collect::<Vec<_>>());
    sources.filter_map(|source| files::terrain_table(&source.ok()?).ok()).collect()
}

/// Reads the tables again, and keeps `chosen` on the same one. A choice just past the end stays just past it.
pub fn relist_tables(home: &Home, tables: &mut Vec<TerrainTable>, chosen: &mut Option<usize>) {
    let old = std::mem::replace(tables, all_tables(home));
    *chosen = chosen.and_then(|index| match old.get(index) {
        Some(own) if tables.get(index).is_some_and(|table| table.name == own.name) => Some(index),
        Some(own) => tables.iter().position(|table| table.name == own.name),
        None => Some(tables.len()),
    });
}

pub struct TerrainSettings {
    tables: Vec<TerrainTable>,
    table: usize,
    /// The table's numbers as they are typed.
    numbers: Vec<(String, String)>,
    pub board: BoardId,
    town: bool,
    seed: String,
    dice: String,
}

impl TerrainSettings {
    pub fn new(home: &Home) -> Self {
        let tables = all_tables(home);
        let table = tables.iter().position(|table| table.density().is_some()).unwrap_or(0);
        Self {
            numbers: tables[table].numbers(),
            tables,
            table,
            board: FIRST_BOARD,
            town: false,
            seed: Seed::fresh().to_string(),
            dice: String::new(),
        }
    }

    pub fn table_name(&self) -> String {
        self.tables[self.table].name.clone()
    }

    pub fn credit(&self) -> String {
        self.tables[self.table].credit.clone()
    }

    pub fn reseed(&mut self, seed: Seed) {
        self.seed = seed.to_string();
        self.dice = String::new();
    }

    pub fn follow(&mut self, map: &Thrown) {
        self.board = map.ground.board;
        if let Some(seed) = map.seed {
            self.reseed(seed);
        }
    }

    pub fn seed(&self) -> Result<Seed> {
        self.seed.trim().parse().map(Seed).map_err(|_| Fault::new("A map’s number is a whole number, such as 1234."))
    }

    fn edited(&self, preferences: &Preferences) -> Result<TerrainTable> {
        let mut table = self.tables[self.table].with_numbers(&self.numbers)?;
        table.owned = preferences.terrain_box.clone();
        Ok(table)
    }

    /// What is locked stays, unless the board has changed.
    pub fn seeded(&self, old: &Sketch, seed: Seed, preferences: &Preferences) -> Result<Sketch> {
        let table = self.edited(preferences)?;
        match old.map.ground.board == self.board {
            true => old.thrown_again(&table, self.town, seed),
            false => table.seeded(&self.board.board(), self.town, seed).map(Sketch::from),
        }
    }

    pub fn throw(&self, old: &Sketch, preferences: &Preferences) -> Result<Sketch> {
        match parse_faces(&self.dice)? {
            dice if dice.is_empty() => self.seeded(old, self.seed()?, preferences),
            dice => self.edited(preferences)?.typed(&self.board.board(), self.town, &dice).map(Sketch::from),
        }
    }

    /// Returns whether anything changed.
    pub fn show(&mut self, ui: &mut Ui, home: &Home, owned: &mut TerrainBox, intents: &mut Intents) -> bool {
        let mut changed = self.table_choice(ui);
        let table = &self.tables[self.table];
        let named = NAMED_BOARDS.into_iter().filter_map(|(id, name)| Some((id.parse().ok()?, name.to_owned())));
        let mut boards: Vec<(BoardId, String)> = named.filter(|(board, _)| table.suits(*board)).collect();
        self.board = if changed && !table.suits(self.board) { BoardId::SMALL } else { self.board };
        boards
            .extend(boards.iter().all(|(board, _)| *board != self.board).then(|| (self.board, self.board.to_string())));
        eyebrow(ui, "Board");
        changed |= menu_choice(ui, "Board", &mut self.board, &boards);
        if let Some(size) = self.board.table {
            let resized = BoardId::open_table(size_fields(ui, "The table", size)).filter(|&board| board != self.board);
            changed |= resized.inspect(|&board| self.board = board).is_some();
        } else if table.suits(FIRST_BOARD)
            && matches!(
                self.board.layout,
                crate::engine::board::BoardLayout::Squares | crate::engine::board::BoardLayout::Hexes
            )
        {
            ui.horizontal(|ui| {
                for (label, count) in [("Columns", &mut self.board.columns), ("Rows", &mut self.board.rows)] {
                    muted(ui, label);
                    changed |=
                        ui.add(egui::DragValue::new(count).range(2..=40).speed(0.05)).accessible_name(label).changed();
                }
            });
        }
        if changed {
            self.dice.clear();
        }
        changed |= ui.checkbox(&mut self.town, "A town in the centre").changed();
        ui.columns(2, |columns| {
            let width = columns[0].available_width();
            columns[0].label(bold("Map number"));
            changed |= text_field(&mut columns[0], "Map number", "", &mut self.seed, width)
                .on_hover_text("The same number always gives the same map")
                .changed();
            columns[1].label(bold(format!("Or your {}s", table.die())));
            changed |= text_field(&mut columns[1], "Your own dice", "3 7", &mut self.dice, width).changed();
        });
        let title = if owned.counts.is_empty() { "My terrain box" } else { "My terrain box (in use)" };
        let unit = self.board.table.map(|size| size.unit.on_a_tape());
        CollapsingHeader::new(bold(title))
            .id_salt("box")
            .show_unindented(ui, |ui| changed |= terrain_box(ui, owned, unit));
        CollapsingHeader::new(bold("The table’s numbers"))
            .show_unindented(ui, |ui| changed |= self.numbers(ui, home, intents));
        changed
    }

    fn table_choice(&mut self, ui: &mut Ui) -> bool {
        let names: Vec<(usize, String)> = self.tables.iter().map(|table| table.name.clone()).enumerate().collect();
        eyebrow(ui, "Table");
        let mut is_other = menu_choice(ui, "Table", &mut self.table, &names);
        let table = &mut self.tables[self.table];
        muted(ui, format!("{} ({})", table.summary, table.credit));
        let mut presets: Vec<(String, String)> = table.presets().map(|id| (id.to_owned(), capitalised(id))).collect();
        let mut preset = presets.first().map(|(id, _)| id.clone()).unwrap_or_default();
        let mut density = table.density();
        let mut is_denser = false;
        if let Some(density) = &mut density {
            presets.sort_by(|one, two| two.cmp(one));
            is_other |= choice(
                ui,
                "Preset",
                &mut preset,
                &presets.iter().map(|(id, name)| (id.clone(), name.as_str())).collect::<Vec<_>>(),
            );
            ui.horizontal(|ui| {
                muted(ui, "Density");
                ui.spacing_mut().slider_width = ui.available_width() - 72.0;
                is_denser = ui
                    .add(Slider::new(density, 20..=200).step_by(10.0).suffix("%"))
                    .accessible_name("Density")
                    .changed();
            });
            is_denser &= table.tune(None, Some(*density)).is_ok();
            is_other &= table.tune(Some(&preset), None).is_ok();
        }
        if is_other {
            self.numbers = table.numbers();
        }
        is_other || is_denser
    }

    fn numbers(&mut self, ui: &mut Ui, home: &Home, intents: &mut Intents) -> bool {
        let mut changed = false;
        for (label, typed) in &mut self.numbers {
            widgets::labelled(ui, label, |ui| {
                changed |= text_field(ui, &format!("Number: {label}"), "", typed, 70.0).changed()
            });
        }
        let usual = self.tables[self.table].numbers();
        if self.numbers != usual {
            if widgets::wide(ui, "Keep as my own table").clicked() {
                intents.attempt(self.keep_table(home).map(Intent::Tell));
            }
            if widgets::link(ui, "Put them back").clicked() {
                self.numbers = usual;
                changed = true;
            }
        }
        changed
    }

    fn keep_table(&mut self, home: &Home) -> Result<String> {
        let mut table = self.tables[self.table].with_numbers(&self.numbers)?;
        let path = Shelf::Tables.unused(&home.folder, &format!("My {}", table.name.trim_start_matches("My ")))?;
        table.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        table.summary =
            table.numbers().into_iter().map(|(label, value)| format!("{label} {value}.")).collect::<Vec<_>>().join(" ");
        table.credit = format!("your own numbers, on {}", self.table_name());
        write_whole(&path, files::written(&table)?.as_bytes())?;
        self.table = self.tables.len();
        self.tables.push(table);
        Ok(format!("Kept as {}.", path.display()))
    }
}
