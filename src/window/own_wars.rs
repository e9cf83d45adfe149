//! The player's own wars on the start screen, each with its map, its date and what is due.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Sense, Ui, vec2};

use super::canvas::Canvas;
use super::home::Preferences;
use super::intent::{Intent, Intents};
use super::theme::{HEADING, SUBHEADING, palette, rgb};
use super::war::paint_map;
use super::widgets::{self, bold, eyebrow, muted, primary, serif};
use crate::app::session::{Glance, Session};
use crate::engine::fault::Result;
use crate::present::draw::war::Highlight;
use crate::storage::files::title_of;

/// The height of an earlier war's map, and the most that the latest one's may have.
const SMALL_MAP: f32 = 130.0;
const LARGE_MAP: f32 = 380.0;

#[derive(Default)]
pub struct OwnWars {
    /// Each file is read when its card first comes into sight.
    glances: HashMap<PathBuf, Result<Glance>>,
}

/// Latest first. A file that is out of reach stays, so that its card can say why.
pub fn recent_wars(preferences: &Preferences) -> Vec<&Path> {
    preferences.recent.iter().map(PathBuf::as_path).filter(|path| path.try_exists().unwrap_or(true)).collect()
}

fn last_played(path: &Path) -> Option<String> {
    let changed = chrono::DateTime::<chrono::Local>::from(path.metadata().and_then(|file| file.modified()).ok()?);
    Some(changed.format("Last played on %-d %B %Y").to_string())
}

impl OwnWars {
    pub fn show(&mut self, ui: &mut Ui, wars: &[&Path], intents: &mut Intents) {
        // The next card shows a little, so that it is plain that there are more.
        let spare = if wars.len() > 1 { 130.0 } else { 36.0 };
        let large = (ui.available_height() - spare).clamp(SMALL_MAP, LARGE_MAP);
        widgets::scrolling(ui, "own wars", |ui| {
            for (index, path) in wars.iter().enumerate() {
                let is_latest = index == 0;
                ui.push_id(path, |ui| {
                    self.card(ui, path, if is_latest { large } else { SMALL_MAP }, is_latest, intents)
                });
            }
        });
    }

    fn card(&mut self, ui: &mut Ui, path: &Path, height: f32, is_latest: bool, intents: &mut Intents) {
        widgets::card(ui, is_latest.then_some(palette(ui).accent), |ui| {
            ui.horizontal_top(|ui| {
                let size = vec2((height * 1.45).min(ui.available_width() * 0.56), height);
                let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
                if ui.is_rect_visible(rect) && !self.glances.contains_key(path) {
                    self.glances.insert(path.to_owned(), Session::open(path).and_then(Session::glance));
                }
                let glance = self.glances.get(path);
                if let Some(Ok(glance)) = glance.filter(|_| ui.is_rect_visible(rect)) {
                    map(ui, rect, path, glance);
                }
                ui.add_space(6.0);
                ui.vertical(|ui| particulars(ui, path, glance, is_latest, intents));
            });
        });
    }
}

fn map(ui: &Ui, rect: egui::Rect, path: &Path, glance: &Glance) {
    let shown = glance.map.as_ref().and_then(|(view, seed)| Some((view, *seed, view.scene().layout(0.0)?)));
    match shown {
        Some((view, seed, layout)) => {
            let canvas = Canvas::fitted(ui, ("own war", path), rect, &layout.blank());
            paint_map(ui, &canvas, &*layout, view, seed, &Highlight::default());
        }
        None => {
            let words = if glance.map.is_some() { "A record of games" } else { "The map is secret" };
            let font = egui::TextStyle::Body.resolve(ui.style());
            ui.painter().rect_filled(rect, 3, rgb(palette(ui).paper));
            ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, words, font, rgb(palette(ui).muted));
        }
    }
}

fn particulars(ui: &mut Ui, path: &Path, glance: Option<&Result<Glance>>, is_latest: bool, intents: &mut Intents) {
    let title = title_of(path);
    let is_roomy = is_latest && !widgets::is_low(ui);
    ui.spacing_mut().item_spacing.y = if is_roomy { 8.0 } else { 3.0 };
    if is_roomy {
        eyebrow(ui, "Your latest war");
    }
    let name = ui.link(serif(&title, if is_roomy { HEADING } else { SUBHEADING }).color(rgb(palette(ui).ink)));
    let mut is_opened = name.on_hover_text(path.display().to_string()).clicked();
    if let Some(Ok(glance)) = glance {
        let is_renamed = !title.starts_with(&glance.name);
        ui.label(bold(if is_renamed {
            format!("{} · {}", glance.name, glance.dateline)
        } else {
            glance.dateline.clone()
        }));
    }
    let mut button = |ui: &mut Ui| {
        let button = if is_latest { primary(ui, "Carry on") } else { ui.button("Carry on") };
        is_opened |= button.accessible_name(format!("Carry on with {title}")).clicked();
    };
    // However low the window, the button is in sight.
    if is_latest && !is_roomy {
        button(ui);
    }
    match glance {
        Some(Ok(glance)) => drop(ui.label(&glance.due)),
        Some(Err(fault)) => widgets::warning(ui, fault.to_string()),
        None => {}
    }
    let played = last_played(path).unwrap_or_default();
    if is_latest {
        is_roomy.then(|| button(ui));
        muted(ui, played);
        if let Some(lately) = glance.and_then(|glance| glance.as_ref().ok()?.lately.as_ref()).filter(|_| is_roomy) {
            ui.label(serif("Lately", SUBHEADING));
            ui.label(lately);
        }
    } else {
        ui.horizontal_wrapped(|ui| {
            button(ui);
            muted(ui, played);
        });
    }
    intents.when(is_opened, Intent::Open(path.to_owned()));
}
