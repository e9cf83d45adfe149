//! The bar along the top: the menu, the title, the tabs, undo and redo.

use egui::{Button, Frame, Key, KeyboardShortcut, Margin, Modifiers, Panel, Ui, vec2};

use super::canvas::{paint_in, picture};
use super::chooser::Errand;
use super::home::{Preferences, Theme};
use super::intent::{Intent, Intents, Place};
use super::theme::{palette, rgb};
use super::war::War;
use super::widgets::{line, muted, serif, split, surface};
use crate::army::Colour;
use crate::draw::{Paint, Palette, Typeface, symbols};

const HEIGHT: f32 = 54.0;
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);
const REDO_TOO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
const NEW: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::N);
const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
const PRINT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::P);
const COPY_MAP: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::M);
const HELP: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F1);
const QUIT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Q);

fn pressed(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_shortcut(&shortcut))
}

/// `desk` is what the print screen shows, and where it was opened from.
pub fn show(
    ui: &mut Ui,
    place: Option<Place>,
    desk: Option<(&str, Option<Place>)>,
    war: Option<&War>,
    preferences: &Preferences,
    intents: &mut Intents,
) {
    let frame = Frame::new().fill(rgb(palette(ui).panel)).inner_margin(Margin::symmetric(12, 0));
    let shown = war.filter(|_| place.is_none());
    let (title, dateline) = match (shown, place) {
        (Some(war), _) => (war.session.position().design().name.clone(), war.session.position().dateline()),
        (_, Some(Place::Terrain)) => ("Terrain".to_owned(), "The workshop".to_owned()),
        (_, Some(Place::SingleBattle)) => ("An evening of battles".to_owned(), "No campaign needed".to_owned()),
        (_, Some(Place::Armies)) => ("Army lists".to_owned(), "For every campaign".to_owned()),
        (_, Some(Place::Designer)) => ("The designer".to_owned(), "Campaigns, scenarios and house rules".to_owned()),
        (_, Some(Place::Lab)) => ("The rules lab".to_owned(), "Evidence from thousands of battles".to_owned()),
        (_, Some(Place::Print)) => ("Print".to_owned(), desk.unwrap_or_default().0.to_owned()),
        _ => ("Adjutant".to_owned(), "Campaigns for the tabletop".to_owned()),
    };
    intents.when(pressed(ui, NEW), Intent::Go(Place::Start));
    intents.when(pressed(ui, OPEN), Intent::Choose(Errand::OpenCampaign));
    intents.when(pressed(ui, HELP), Intent::Help);
    intents.when(pressed(ui, COPY_MAP), Intent::CopyMap);
    if pressed(ui, QUIT) {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
    }
    Panel::top("bar").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = HEIGHT;
        let right = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 32.0;
            ui.menu_button("Menu", |ui| {
                let height = ui.ctx().content_rect().height() - 80.0;
                let area = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
                area.show(ui, |ui| menu(ui, preferences, war.is_some(), intents))
            });
            match (shown, war) {
                (Some(war), _) => war_controls(ui, war, intents),
                (None, Some(war)) => {
                    let label = format!("Back to {}", war.session.position().design().name);
                    intents.when(ui.button(label).clicked(), Intent::Continue);
                }
                (None, None) => {}
            }
            if place.is_some_and(|place| place != Place::Start) {
                intents.when(ui.button("Start screen").clicked(), Intent::Go(Place::Start));
            }
            if let (Some(Place::Print), Some((_, Some(from)))) = (place, desk)
                && from != Place::Start
            {
                intents.when(ui.button("Back").clicked(), Intent::Go(from));
            }
        };
        split(ui, right, |ui| {
            picture(ui, 38.0, 38.0, |drawing, rect| {
                symbols::emblem(drawing, rect.centre(), 19.0, Palette::LIGHT.ink, Palette::LIGHT.gold)
            });
            line(ui, serif(title, 26.0));
            if ui.available_width() > 90.0 {
                picture(ui, 9.0, 26.0, |drawing, rect| {
                    drawing.line([rect.at(0.5, 0.0), rect.at(0.5, 1.0)], 1.0, Palette::LIGHT.rule)
                });
                line(ui, dateline);
            }
        });
    });
}

/// Laid out from right to left, with their keys.
pub fn undo_and_redo(ui: &mut Ui, can_undo: bool, can_redo: bool) -> Option<Intent> {
    let mut is_asked = |label: &str, is_possible: bool, keys: &[KeyboardShortcut]| {
        let clicked =
            ui.add_enabled(is_possible, Button::new(label)).on_hover_text(ui.ctx().format_shortcut(&keys[0])).clicked();
        (keys.iter().any(|&key| pressed(ui, key)) || clicked) && is_possible
    };
    let redo = is_asked("Redo", can_redo, &[REDO, REDO_TOO]).then_some(Intent::Redo);
    is_asked("Undo", can_undo, &[UNDO]).then_some(Intent::Undo).or(redo)
}

/// Laid out from right to left.
fn war_controls(ui: &mut Ui, war: &War, intents: &mut Intents) {
    let (palette, session) = (palette(ui), &war.session);
    let saved = format!("Every step is saved as it happens, in {}", session.path().display());
    if ui.available_width() > 1100.0 {
        muted(ui, "Saved").on_hover_text(&saved);
    }
    let tick = picture(ui, 18.0, 18.0, |drawing, rect| {
        drawing.circle(rect.centre(), 9.0, Paint::fill(palette.wood));
        symbols::tick(drawing, rect.grown(-4.0), Colour::WHITE);
    });
    tick.on_hover_text(saved);
    intents.0.extend(undo_and_redo(ui, session.undoable() > 0, session.redoable() > 0));
    intents.when(pressed(ui, PRINT), Intent::Show(super::war::Tab::Print));
    ui.add_space(10.0);
    ui.spacing_mut().item_spacing.x = 0.0;
    for &tab in war.tabs().iter().rev() {
        let is_open = tab == war.tab;
        let (rect, response) = surface(
            ui,
            vec2(Typeface::Bold.style(15.5, palette.ink).width(tab.name()) + 18.0, HEIGHT - 1.0),
            tab.name(),
            is_open,
        );
        paint_in(ui, rect, |drawing, rect| {
            let style = if is_open {
                Typeface::Bold.style(15.5, palette.accent)
            } else {
                Typeface::Sans.style(15.5, palette.ink)
            };
            drawing.text(rect.at(0.5, 0.62), tab.name(), style.centred());
            if is_open {
                drawing.rule(0.0, rect.width, rect.height - 1.5, 3.0, palette.accent);
            }
        });
        intents.when(response.clicked(), Intent::Show(tab));
    }
    ui.spacing_mut().item_spacing.x = 8.0;
}

fn menu(ui: &mut Ui, preferences: &Preferences, has_war: bool, intents: &mut Intents) {
    ui.set_min_width(250.0);
    ui.spacing_mut().interact_size.y = 24.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    let item = |ui: &mut Ui, label: &str, key: Option<KeyboardShortcut>| {
        ui.add(Button::new(label).shortcut_text(key.map(|key| ui.ctx().format_shortcut(&key)).unwrap_or_default()))
            .accessible_name(label)
            .clicked()
    };
    intents.when(item(ui, "New campaign", Some(NEW)), Intent::Go(Place::Start));
    intents.when(item(ui, "Open…", Some(OPEN)), Intent::Choose(Errand::OpenCampaign));
    ui.add_enabled_ui(!preferences.recent.is_empty(), |ui| {
        ui.menu_button("Recent", |ui| {
            for path in &preferences.recent {
                intents.when(
                    ui.button(path.file_stem().unwrap_or_default().to_string_lossy()).clicked(),
                    Intent::Open(path.clone()),
                );
            }
        })
    });
    ui.separator();
    ui.add_enabled_ui(has_war, |ui| {
        intents.when(item(ui, "Save a copy…", None), Intent::SaveACopy);
        intents.when(item(ui, "Backups…", None), Intent::ShowBackups);
        intents.when(item(ui, "The story so far", None), Intent::ShowStory);
    });
    intents.when(item(ui, "Copy this map", Some(COPY_MAP)), Intent::CopyMap);
    ui.separator();
    intents.when(item(ui, "Single battle", None), Intent::Go(Place::SingleBattle));
    intents.when(item(ui, "Terrain maps", None), Intent::Go(Place::Terrain));
    intents.when(item(ui, "Army lists", None), Intent::Go(Place::Armies));
    intents.when(item(ui, "Rules lab", None), Intent::Go(Place::Lab));
    intents.when(item(ui, "Designer", None), Intent::Go(Place::Designer));
    ui.separator();
    let (mut changed, mut is_dark) = (preferences.clone(), preferences.theme == Theme::Dark);
    ui.checkbox(&mut changed.rolls_for_me, "Roll my dice without asking")
        .on_hover_text("Except when assisting a real table");
    ui.checkbox(&mut changed.hides_odds, "Hide the odds");
    ui.checkbox(&mut is_dark, "Dark theme");
    changed.theme = if is_dark { Theme::Dark } else { Theme::Light };
    intents.when(changed != *preferences, Intent::Prefer(changed));
    egui::gui_zoom::zoom_menu_buttons(ui);
    ui.separator();
    intents.when(item(ui, "Help", Some(HELP)), Intent::Help);
    intents.when(item(ui, "About Adjutant", None), Intent::About);
    if item(ui, "Quit", Some(QUIT)) {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
    }
}
