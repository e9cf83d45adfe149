//! A step that the strong commander is working out on another thread. Its moves are shown as it makes them.

use std::time::{Duration, Instant};

use egui::Ui;

use super::StepCache;
use crate::engine::battle::Fact;
use crate::engine::play::{Answer, Step};
use crate::engine::view::View;
use crate::window::background::Background;
use crate::window::battle::Live;
use crate::window::intent::{Intents, PlayIntent};
use crate::window::theme::{HEADING, palette};
use crate::window::widgets::{self, card, eyebrow, muted, serif, wide};

/// Most steps need no thought, and the screen should not flicker for them.
pub const PATIENCE: Duration = Duration::from_millis(120);

pub enum ThinkingNews {
    Glimpse(Box<View>, Vec<Fact>),
    Done(Box<Step>),
}

pub(super) struct Thinking {
    pub work: Background<ThinkingNews>,
    pub answers: Vec<Answer>,
    /// How many more turns are to be played after this step.
    pub turns_left: u32,
    pub glimpse: Option<(Box<View>, Live)>,
    pub since: Instant,
}

impl Thinking {
    pub fn is_noticeable(&self) -> bool {
        self.since.elapsed() >= PATIENCE
    }

    /// The battle as far as it has got, if there is one to look at.
    pub fn glimpse<'a>(&'a self, view: &'a View, cache: &'a StepCache) -> Option<(&'a View, &'a Live)> {
        let own = self.glimpse.as_ref().map(|(view, live)| (&**view, live));
        own.or(cache.live.as_ref().map(|live| (view, live)))
    }
}

pub fn thinking_card(ui: &mut Ui, intents: &mut Intents) {
    card(ui, Some(palette(ui).accent), |ui| {
        eyebrow(ui, "What happens next");
        ui.label(serif("The computer is thinking", HEADING));
        muted(ui, "It plays each move out, hundreds of times.");
        intents.when(wide(ui, "Stop, and take my answer back").clicked(), PlayIntent::StopThinking);
    });
    ui.add_space(widgets::GAP - ui.spacing().item_spacing.y);
}
