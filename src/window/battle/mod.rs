//! A battle in the window: about to begin, on screen, at a real table, being entered, or told again.

mod at_table;
mod board;
mod card;
mod combat;
mod form;
mod live;
mod log;
mod plain;
mod replay;
mod roster;
mod table;

use egui::Ui;

pub use self::board::preview;
pub use live::Live;
pub use replay::Replay;
pub use roster::UnitRow;

use self::live::ROSTER_COLUMN;
use self::roster::Rosters;
use super::intent::Intents;
use super::shortcuts;
use super::war::{StepCache, battle_due, recent_card, thinking_card};
use super::widgets::{self, CARD_COLUMN};
use crate::engine::battle::{Tableau, Venue};
use crate::engine::view::View;
use crate::present::draw::battle_map::Lights;

const LEAST_ROSTER: f32 = 200.0;
const LEAST_LOG: f32 = 150.0;

/// A battle that the computer is in the middle of answering. Nothing in it can be pointed at.
pub fn glimpse(ui: &mut Ui, view: &View, live: &Live, intents: &mut Intents) {
    let Some(engagement) = &view.engagement() else { return };
    widgets::right_column(ui, "next", CARD_COLUMN, |ui| {
        thinking_card(ui, intents);
        log::show(ui, engagement, &live.passages, &live.tallies);
    });
    let rules = view.rules_in_hand();
    let tableau = &live.tableau;
    let lights = Lights { trails: live.trails.clone(), ..Lights::default() };
    let rosters = Rosters { conditions: &live.conditions, ..Rosters::plain(engagement, rules, tableau) };
    widgets::left_column(ui, "rosters", ROSTER_COLUMN, |ui| _ = rosters.stacked(ui, intents));
    board::show(ui, engagement, rules, tableau, &lights);
}

pub fn show(ui: &mut Ui, view: &View, cache: &mut StepCache, intents: &mut Intents) {
    let Some(engagement) = cache.engagement.clone() else { return };
    let rosters = |tableau| Rosters::plain(&engagement, view.rules_in_hand(), tableau);
    let Some((fighting, live)) = view.fighting().zip(cache.live.as_mut()) else {
        widgets::right_column(ui, "next", CARD_COLUMN, |ui| {
            if cache.is_thinking {
                thinking_card(ui, intents);
            } else {
                widgets::lead_card(ui, "next", 0.0, |ui| {
                    battle_due(ui, view, &engagement, &cache.prompt, &mut cache.odds, intents)
                });
            }
            recent_card(ui, view, &cache.recent_days, intents);
        });
        let tableau = Tableau::opening(&engagement);
        widgets::left_column(ui, "rosters", ROSTER_COLUMN, |ui| _ = rosters(&tableau).stacked(ui, intents));
        board::show(ui, &engagement, view.rules_in_hand(), &tableau, &Lights::default());
        return;
    };
    if fighting.form.is_some() {
        return form::show(ui, fighting, &cache.prompt, intents);
    }
    let lights = live.lights(fighting);
    let tableau = live.tableau.clone();
    let conditions = live.conditions.clone();
    let mut letters = if fighting.mode.keeps_the_books() { live.letters(fighting) } else { Vec::new() };
    letters.retain(|&(_, letter)| shortcuts::claim(ui, &letter.to_string()) == Some(letter));
    let rosters = Rosters {
        letters: fighting.mode.keeps_the_books().then_some(letters),
        in_reach: live.in_reach.clone().unwrap_or_default(),
        lights: lights.clone(),
        conditions: &conditions,
        editor: Some(fighting).filter(|_| fighting.mode.keeps_the_books()),
        ..rosters(&tableau)
    };
    let is_on_board = fighting.battle.venue() == Venue::Board;
    widgets::right_column(ui, "next", CARD_COLUMN, |ui| {
        card::show(ui, view, fighting, &cache.prompt, live, intents);
        if is_on_board {
            log::show(ui, &engagement, &live.passages, &live.tallies);
        } else if !fighting.battle.keeps_sequence() {
            plain::sheet(ui, &live.sheet);
        } else if view.rules_in_hand().has_grid() || engagement.terms.binds_sides() {
            table::ground(ui, &engagement);
        }
    });
    let mut pointed = None;
    if is_on_board {
        let width = ROSTER_COLUMN + if rosters.editor.is_some() { 36.0 + shortcuts::KEY_CAP } else { 0.0 };
        widgets::left_column(ui, "rosters", width, |ui| pointed = rosters.stacked(ui, intents));
        pointed = board::show(ui, &engagement, view.rules_in_hand(), &tableau, &lights).or(pointed);
    } else if !fighting.battle.keeps_sequence() {
        plain::turn_track(ui, fighting, intents);
        // Only a player who asks for the sums has dice to be shown.
        let has_thrown = live.tallies.attacker.thrown() + live.tallies.defender.thrown() > 0;
        if has_thrown && ui.available_height() - LEAST_LOG >= 2.0 * LEAST_ROSTER {
            widgets::bottom_row(ui, "log", LEAST_LOG - widgets::GAP, |ui| {
                log::show(ui, &engagement, &live.passages, &live.tallies)
            });
        }
        pointed = rosters.abreast(ui, intents);
    } else {
        table::sequence(ui, fighting);
        let height = (ui.available_height() - rosters.height()).max(LEAST_LOG).min(ui.available_height() * 0.6);
        // The rosters are what is clicked, so the log gives way to them.
        if ui.available_height() - height >= LEAST_ROSTER {
            widgets::bottom_row(ui, "log", height - widgets::GAP, |ui| {
                log::show(ui, &engagement, &live.passages, &live.tallies)
            });
        }
        pointed = rosters.abreast(ui, intents);
    }
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        live.selected = fighting.unit_in_hand();
        live.suggestion = Vec::new();
        live.in_reach = None;
    }
    if let Some(pointed) = pointed {
        live.point(fighting, pointed, intents);
        ui.ctx().request_repaint();
    }
}
