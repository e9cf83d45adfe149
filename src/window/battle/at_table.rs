//! The parts of a battle's card that only a player at a real table needs.

use egui::Ui;

use super::live::{Live, step};
use crate::engine::battle::UnitIx;
use crate::engine::play::Answer;
use crate::engine::view::Fighting;
use crate::window::intent::{Intents, PlayIntent};
use crate::window::theme::{chosen, palette};
use crate::window::widgets::{bold, eyebrow, muted, primary, wide};
use crate::window::{dice, shortcuts};

pub fn announcements(ui: &mut Ui, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    let wash =
        egui::Frame::new().fill(chosen(palette(ui))).inner_margin(egui::Margin::symmetric(8, 5)).corner_radius(3);
    wash.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        eyebrow(ui, "On your table");
        lines.iter().for_each(|line| _ = ui.label(bold(line)));
    });
}

/// Throwing the next die says that there is nothing more to do before it.
pub fn throw_ahead(ui: &mut Ui, fighting: &Fighting, live: &Live, intents: &mut Intents) {
    let Some((passes, die, purpose)) = live.next_die.as_ref().filter(|_| live.selected == fighting.unit_in_hand())
    else {
        return;
    };
    if die.0 <= 10 {
        muted(ui, format!("Or just type the next die, for {purpose}."));
    }
    if let Some(face) = dice::typed_ahead(ui, *die) {
        intents
            .push(PlayIntent::Answer(passes.iter().copied().map(Answer::Choice).chain([Answer::Die(face)]).collect()));
    }
}

/// The player marks the targets that one of the computer's units can reach, and it picks.
pub fn computers_target(ui: &mut Ui, fighting: &Fighting, unit: UnitIx, live: &mut Live, intents: &mut Intents) {
    let Some(marked) = &live.in_reach else {
        let label = "More than one is in reach…";
        let button = wide(ui, label).on_hover_text("Mark them, and the computer will pick its own target");
        live.in_reach = shortcuts::pressed(ui, &button, label).then(Vec::new);
        return;
    };
    muted(ui, "Mark every enemy that it could attack.");
    if !marked.is_empty() {
        let label = "Let it choose";
        let button = primary(ui, label);
        if shortcuts::pressed(ui, &button, label) {
            intents
                .0
                .extend(fighting.plan_among(unit, |target| marked.contains(&target)).map(|plan| step(&plan.choices)));
        }
    }
}
