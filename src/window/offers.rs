//! A button for each answer that is on offer.

use egui::Ui;

use super::intent::Intents;
use super::shortcuts;
use super::widgets::{primary, wide};
use crate::present::prompts::Offer;

/// The first is the usual answer.
pub fn buttons(ui: &mut Ui, offers: &[&Offer], intents: &mut Intents) {
    for (index, offer) in offers.iter().enumerate() {
        let button = if index == 0 { primary(ui, &offer.label) } else { wide(ui, &offer.label) };
        intents.answer_when(shortcuts::pressed(ui, &button, &offer.label), offer.answer);
    }
}
