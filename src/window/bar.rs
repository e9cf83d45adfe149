//! The bar along the top: the menu, the title, the tabs, undo and redo.

use egui::{Frame, Id, Margin, Panel, Ui, UiBuilder, vec2};

use super::canvas::{paint_in, picture};
use super::command::{Command, ScreenCommand};
use super::home::{Preferences, Theme};
use super::intent::{Intent, Intents, PlayIntent, Show};
use super::screen::Screen;
use super::tab::Tab;
use super::theme::{BODY, HEADING, palette, rgb};
use super::undo::{self, Direction};
use super::war::WarScreen;
use super::widgets::{flush_right, line, muted, serif, split, surface};
use crate::engine::army::Colour;
use crate::present::draw::{Paint, Palette, Typeface, symbols};

const HEIGHT: f32 = 54.0;
/// A bar narrower than this has the tick without the word "Saved".
const ROOMY: f32 = 1170.0;

/// `desk` is what the print screen shows, and where it was opened from.
pub fn show(
    ui: &mut Ui,
    screen: Option<Screen>,
    desk: Option<(&str, Option<Screen>)>,
    war: Option<&WarScreen>,
    preferences: &Preferences,
    intents: &mut Intents,
) {
    let frame = Frame::new().fill(rgb(palette(ui).panel)).inner_margin(Margin::symmetric(12, 0));
    let shown = war.filter(|_| screen.is_none());
    let (title, dateline) = match (shown, screen) {
        (Some(war), _) => (war.session.view().design().name.clone(), war.session.view().dateline()),
        (_, Some(Screen::Terrain)) => ("Terrain".to_owned(), "The workshop".to_owned()),
        (_, Some(Screen::SingleBattle)) => ("An evening of battles".to_owned(), "No campaign needed".to_owned()),
        (_, Some(Screen::Armies)) => ("Army lists".to_owned(), "For every campaign".to_owned()),
        (_, Some(Screen::Designer)) => ("The designer".to_owned(), "Campaigns, scenarios and house rules".to_owned()),
        (_, Some(Screen::Lab)) => ("The rules lab".to_owned(), "Evidence from thousands of battles".to_owned()),
        (_, Some(Screen::Print)) => ("Print".to_owned(), desk.unwrap_or_default().0.to_owned()),
        _ => ("Adjutant".to_owned(), "Campaigns for the tabletop".to_owned()),
    };
    for command in Command::WATCHED {
        intents.when(command.is_pressed(ui), command);
    }
    Panel::top("bar").exact_size(HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = HEIGHT;
        let right = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 32.0;
            let is_roomy = ui.available_width() > ROOMY;
            flush_right(ui, |ui| {
                controls(ui, screen, desk.and_then(|(_, from)| from), war, is_roomy, intents);
                menu_button(ui, preferences, war.is_some(), intents);
            });
        };
        split(ui, right, |ui| {
            picture(ui, 38.0, 38.0, |drawing, rect| {
                symbols::emblem(drawing, rect.centre(), 19.0, Palette::LIGHT.ink, Palette::LIGHT.gold)
            });
            if ui.available_width() > 110.0 {
                line(ui, serif(title, HEADING));
            }
            if ui.available_width() > 90.0 {
                picture(ui, 9.0, 26.0, |drawing, rect| {
                    drawing.line([rect.at(0.5, 0.0), rect.at(0.5, 1.0)], 1.0, Palette::LIGHT.rule)
                });
                let is_too_long = Typeface::Sans.style(BODY, Colour::BLACK).width(&dateline) > ui.available_width();
                line(ui, shown.filter(|_| is_too_long).map_or(dateline, |war| war.session.view().brief_dateline()));
            }
        });
    });
}

/// The controls at the right, in reading order.
fn controls(
    ui: &mut Ui,
    screen: Option<Screen>,
    printed_from: Option<Screen>,
    war: Option<&WarScreen>,
    is_roomy: bool,
    intents: &mut Intents,
) {
    if let Some(from) = printed_from.filter(|&from| screen == Some(Screen::Print) && from != Screen::Start) {
        intents.when(ui.button("Back").clicked(), Intent::Go(from));
    }
    if screen.is_some_and(|screen| screen != Screen::Start) {
        intents.when(ui.button("Start screen").clicked(), Intent::Go(Screen::Start));
    }
    let Some(war) = war else { return };
    if screen.is_some() {
        let name = Typeface::Sans.style(BODY, Colour::BLACK).shortened(&war.session.view().design().name, 200.0);
        let label = format!("Back to {name}");
        return intents.when(ui.button(label).clicked(), Show::WhatIsDue);
    }
    tabs(ui, war, intents);
    intents.when(ScreenCommand::Print.is_pressed(ui), Show::Tab(Tab::Print));
    match undo::buttons(ui, war.session.undoable() > 0, war.session.redoable() > 0) {
        Some(Direction::Undo) => intents.push(PlayIntent::Undo),
        Some(Direction::Redo) => intents.push(PlayIntent::Redo),
        None => {}
    }
    saved_mark(ui, war, is_roomy);
}

fn tabs(ui: &mut Ui, war: &WarScreen, intents: &mut Intents) {
    let palette = palette(ui);
    let gap = std::mem::take(&mut ui.spacing_mut().item_spacing.x);
    for &tab in war.tabs() {
        let is_open = tab == war.tab;
        let width = Typeface::Bold.style(15.5, palette.ink).width(tab.name()) + 18.0;
        let (rect, response) = surface(ui, vec2(width, HEIGHT - 1.0), tab.name(), is_open);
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
        intents.when(response.clicked(), Show::Tab(tab));
    }
    ui.spacing_mut().item_spacing.x = gap;
    ui.add_space(gap + 10.0);
}

fn saved_mark(ui: &mut Ui, war: &WarScreen, has_word: bool) {
    let palette = palette(ui);
    let saved = format!("Every step is saved as it happens, in {}", war.session.path().display());
    let tick = picture(ui, 18.0, 18.0, |drawing, rect| {
        drawing.circle(rect.centre(), 9.0, Paint::fill(palette.wood));
        symbols::tick(drawing, rect.grown(-4.0), Colour::WHITE);
    });
    tick.on_hover_text(&saved);
    if has_word {
        muted(ui, "Saved").on_hover_text(saved);
    }
}

fn menu_button(ui: &mut Ui, preferences: &Preferences, has_war: bool, intents: &mut Intents) {
    // With an id of its own it keeps the focus, whatever comes and goes before it.
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique("menu")), |ui| {
        ui.menu_button("Menu", |ui| {
            let height = ui.ctx().content_rect().height() - 80.0;
            let area = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
            super::widgets::scrolling_in(area, ui, |ui| menu(ui, preferences, has_war, intents))
        })
    });
}

fn menu(ui: &mut Ui, preferences: &Preferences, has_war: bool, intents: &mut Intents) {
    ui.set_min_width(250.0);
    ui.spacing_mut().interact_size.y = 24.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    let items = |ui: &mut Ui, commands: &[Command], intents: &mut Intents| {
        for &command in commands {
            intents.when(command.menu_item(ui), command);
        }
    };
    items(ui, &[Command::Go(Screen::Start), Command::Open], intents);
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
    ui.add_enabled_ui(has_war, |ui| items(ui, &[Command::SaveACopy, Command::Backups, Command::Story], intents));
    items(ui, &[Command::CopyMap, Command::HomeFolder], intents);
    ui.separator();
    items(
        ui,
        &[
            Command::Go(Screen::SingleBattle),
            Command::Go(Screen::Terrain),
            Command::Go(Screen::Armies),
            Command::Go(Screen::Lab),
            Command::Go(Screen::Designer),
        ],
        intents,
    );
    ui.separator();
    let mut changed = preferences.clone();
    let mut is_dark = preferences.theme == Theme::Dark;
    ui.checkbox(&mut changed.rolls_for_me, "Roll my dice without asking")
        .on_hover_text("Except when assisting a real table");
    ui.checkbox(&mut changed.hides_odds, "Hide the odds");
    ui.checkbox(&mut is_dark, "Dark theme");
    changed.theme = if is_dark { Theme::Dark } else { Theme::Light };
    intents.when(changed != *preferences, Intent::Prefer(changed));
    items(ui, &[Command::Larger, Command::Smaller, Command::UsualSize], intents);
    ui.separator();
    items(ui, &[Command::Help, Command::Guide, Command::About, Command::Quit], intents);
}
