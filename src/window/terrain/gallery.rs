//! Maps in small, to pick from.

use std::path::PathBuf;

use egui::{Ui, vec2};

use crate::app::editor::Sketch;
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::terrain::{KeptMap, Thrown};
use crate::present::draw::field::{blank_map, terrain_map};
use crate::storage::files::{self, Shelf, Source};
use crate::window::canvas::Canvas;
use crate::window::home::Home;
use crate::window::theme::palette;
use crate::window::widgets::{self, muted};

pub type Shelved = (PathBuf, Result<KeptMap>);

pub enum Wish {
    Open(Box<KeptMap>),
    Delete(PathBuf),
}

pub fn shelve(home: &Home) -> Vec<Shelved> {
    Shelf::Maps
        .files(&home.folder)
        .into_iter()
        .map(|path| (path.clone(), Source::open(&path).and_then(|source| files::kept_map(&source))))
        .collect()
}

/// Returns whether it was clicked.
fn thumbnail(ui: &mut Ui, slot: usize, map: &Thrown, label: &str, height: f32) -> bool {
    let (rect, response) = widgets::surface(ui, vec2(ui.available_width(), height), label, false);
    if ui.is_rect_visible(rect) {
        let palette = palette(ui);
        let seed = map.seed.unwrap_or(Seed(0));
        let canvas = Canvas::fitted(ui, ("thumbnail", slot % 24), rect.shrink(4.0), &blank_map(map.ground.board));
        canvas.paint_kept(ui, "ground", (&map.ground, seed.0), || terrain_map(&map.ground, palette, seed));
    }
    response.on_hover_text(label).clicked()
}

pub fn sheet(ui: &mut Ui, sheet: &[Sketch]) -> Option<Sketch> {
    let mut picked = None;
    let height = (ui.available_height() / 3.0 - 8.0).min(ui.available_width() / 4.0 + 20.0);
    ui.spacing_mut().item_spacing.x = 0.0;
    for (row, sketches) in sheet.chunks(4).enumerate() {
        ui.columns(4, |columns| {
            for (index, (ui, sketch)) in columns.iter_mut().zip(sketches).enumerate() {
                if thumbnail(
                    ui,
                    4 * row + index,
                    &sketch.map,
                    &format!("Map {} of the twelve", 4 * row + index + 1),
                    height,
                ) {
                    picked = Some(sketch.clone());
                }
            }
        });
    }
    picked
}

pub fn library(ui: &mut Ui, shelf: &[Shelved]) -> Option<Wish> {
    let mut wish = None;
    if shelf.is_empty() {
        widgets::empty(ui, "No maps kept yet", "Give a map a name, and click Keep.");
    }
    widgets::scrolling(ui, "library", |ui| {
        for (row, maps) in shelf.chunks(3).enumerate() {
            ui.columns(3, |columns| {
                for (index, (ui, (path, kept))) in columns.iter_mut().zip(maps).enumerate() {
                    let Ok(kept) = kept.as_ref().inspect_err(|fault| drop(muted(ui, fault.to_string()))) else {
                        continue;
                    };
                    if thumbnail(ui, 3 * row + index, &kept.map, &format!("Open {}", kept.name), ui.available_width()) {
                        wish = Some(Wish::Open(Box::new(kept.clone())));
                    }
                    let more = |ui: &mut Ui| {
                        let menu = ui.menu_button("…", |ui| ui.button("Delete it for good").clicked());
                        menu.response.accessible_name(format!("More for {}", kept.name));
                        wish = menu
                            .inner
                            .filter(|&is_clicked| is_clicked)
                            .map(|_| Wish::Delete(path.clone()))
                            .or(wish.take());
                    };
                    widgets::split(ui, more, |ui| drop(widgets::line(ui, &kept.name)));
                }
            });
        }
    });
    wish
}
