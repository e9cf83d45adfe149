//! The first-run guide, the rules in force, and the credits.

use egui::{Context, Ui};

use super::command::ScreenCommand;
use super::widgets::{self, bold, muted};
use crate::app::printing::{PrintOptions, Printable, Sheet};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::view::View;
use crate::present::pages::Document;

fn guide(ui: &mut Ui) {
    let key = ScreenCommand::Begin.keys(ui);
    let begin = format!(
        "Hare & Hounds is the simplest. Press Begin the campaign, or {key}; the computer takes the other side."
    );
    let steps = [
        ("Begin a war.", begin.as_str()),
        (
            "Follow the card.",
            "The card at the right always says what happens next. Type your own dice, or press Space to roll.",
        ),
        (
            "Fight as you like.",
            "When forces meet, enter your table’s result, let Adjutant assist it, play on screen, or resolve it.",
        ),
        (
            "No need to save.",
            "Every step is kept as it happens, and Undo goes back any distance. F1 shows the rules in force.",
        ),
        ("Make it yours.", "Import your armies, print sheets for the table, and design your own wars and house rules."),
    ];
    for (step, advice) in steps {
        ui.add_space(8.0);
        ui.label(bold(step));
        ui.label(advice);
    }
}

pub enum Help {
    Guide,
    /// With a number that tells this sheet from any other.
    Rules(Document, u64),
    About,
}

impl Help {
    /// In a battle, its rules; on the map, the campaign's.
    pub fn with(view: &View) -> Result<Self> {
        let sheet = if view.engagement().is_some() || view.design().is_book() { Sheet::Rules } else { Sheet::Campaign };
        let printable = Printable::of_campaign(view, view.rules().clone());
        Ok(Self::Rules(printable.document(sheet, PrintOptions::default())?, Seed::fresh().0))
    }

    /// Returns whether it is still open.
    pub fn show(&self, context: &Context) -> bool {
        match self {
            Self::Guide => widgets::dialog(context, "Your first war", 560.0, guide),
            Self::Rules(sheet, key) => widgets::dialog(context, "The rules in force", 800.0, |ui| {
                let size = egui::vec2(ui.available_width(), context.content_rect().height() - 150.0);
                ui.allocate_ui(size, |ui| super::print::pages(ui, sheet, None, *key));
            }),
            Self::About => widgets::dialog(context, &format!("Adjutant {}", env!("CARGO_PKG_VERSION")), 480.0, |ui| {
                ui.label("An unofficial aid to games by Bob Cordery, Mark Cordone, Steve Parker, Maudlin Jack Tar and others, each credited on its sheet. They have not endorsed it; please buy their books.");
                ui.label("A dagger (†) marks a ruling of our own, made where the published account is silent.");
                muted(ui, "MIT licence. The fonts are EB Garamond and Noto Sans, under the SIL Open Font License.");
            }),
        }
    }
}
