//! Whose eyes a war with secrets is seen through, and the curtain between two players at one screen.

use egui::Ui;

use crate::engine::campaign::{SideId, Viewer};
use crate::engine::rules::Arm;
use crate::engine::view::View;
use crate::window::intent::{Intents, Show};
use crate::window::theme::{TITLE, side_ink};
use crate::window::widgets::{self, muted, primary, serif};

/// `None` is whoever's turn it is.
pub fn choice(ui: &mut Ui, view: &View, mut chosen: Option<Viewer>, intents: &mut Intents) {
    let own = match view.viewer() {
        Viewer::Side(side) if chosen.is_none() && view.people().count() > 1 => {
            format!("Whoever’s turn it is: {}", view[side].name)
        }
        _ if view.people().count() > 1 => "Whoever’s turn it is".to_owned(),
        _ => "You".to_owned(),
    };
    let umpire = if view.situation().is_foggy() { "The umpire, with the fog lifted" } else { "The umpire" };
    let sides = view.sides().map(|side| (Some(Viewer::Side(side)), view[side].name.clone()));
    let options: Vec<_> = [(None, own), (Some(Viewer::Umpire), umpire.to_owned())].into_iter().chain(sides).collect();
    ui.horizontal(|ui| {
        muted(ui, "Seen by");
        intents.when(widgets::menu_choice(ui, "Seen by", &mut chosen, &options), Show::As(chosen));
    });
}

/// Returns whether it is still drawn.
pub fn curtain(ui: &mut Ui, view: &View, side: SideId) -> bool {
    let mut is_drawn = true;
    widgets::centred_column(ui, 460.0, |ui| {
        ui.add_space(ui.available_height() / 5.0);
        widgets::card(ui, Some(view[side].colour), |ui| {
            widgets::token(ui, &view[side], Arm::General, 44.0);
            ui.label(serif(format!("For {} only", view[side].name), TITLE).color(side_ink(ui, view[side].colour)));
            ui.label("Everyone else should look away.");
            is_drawn = !primary(ui, "Show my map").clicked();
        });
    });
    is_drawn
}

/// In place of what only the umpire may see.
pub fn hidden(ui: &mut Ui, is_the_desk: bool, intents: &mut Intents) {
    widgets::centred_column(ui, 460.0, |ui| {
        widgets::card(ui, None, |ui| {
            let (title, text) = match is_the_desk {
                true => (
                    "Hosting by message",
                    "The host sends each player a dispatch, and takes their orders. He sees everything.",
                ),
                false => (
                    "The umpire sees everything",
                    "You are looking as one side. If you lift the fog, the diary will say so.",
                ),
            };
            ui.label(serif(title, TITLE));
            ui.label(text);
            intents.when(primary(ui, "Look as the umpire").clicked(), Show::As(Some(Viewer::Umpire)));
        });
    });
}
