//! The guide, the rules in force, and the credits.

use egui::Context;

use super::guide::GuideReader;
use super::widgets::{self, muted};
use crate::app::printing::{PrintOptions, Printable, Sheet};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::view::View;
use crate::present::pages::Document;

pub enum Help {
    Guide(GuideReader),
    /// With a number that tells this sheet from any other.
    Rules(Document, u64),
    About,
}

impl Help {
    pub fn guide() -> Self {
        Self::Guide(GuideReader::open())
    }

    /// In a battle, its rules; on the map, the campaign's.
    pub fn with(view: &View) -> Result<Self> {
        let sheet = if view.engagement().is_some() || view.design().is_book() { Sheet::Rules } else { Sheet::Campaign };
        let printable = Printable::of_campaign(view, view.rules().clone());
        Ok(Self::Rules(printable.document(sheet, PrintOptions::default())?, Seed::fresh().0))
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, context: &Context) -> bool {
        let mut wants_guide = false;
        let is_open = match self {
            Self::Guide(reader) => reader.show(context),
            Self::Rules(sheet, key) => widgets::dialog(context, "The rules in force", 800.0, |ui| {
                wants_guide = widgets::link(ui, "For how to use Adjutant, read the guide for players").clicked();
                let size = egui::vec2(ui.available_width(), context.content_rect().height() - 180.0);
                ui.allocate_ui(size, |ui| super::print::pages(ui, sheet, None, *key));
            }),
            Self::About => widgets::dialog(context, &format!("Adjutant {}", env!("CARGO_PKG_VERSION")), 480.0, |ui| {
                ui.label("An unofficial aid to games by Bob Cordery, Mark Cordone, Steve Parker, Maudlin Jack Tar and others, each credited on its sheet. They have not endorsed it; please buy their books.");
                ui.label("A dagger (†) marks a ruling of our own, made where the published account is silent.");
                muted(ui, "MIT licence. The fonts are EB Garamond and Noto Sans, under the SIL Open Font License.");
            }),
        };
        if wants_guide {
            *self = Self::guide();
        }
        is_open
    }
}
