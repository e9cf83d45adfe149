//! A step that the strong commander is working out on another thread. Its moves are shown as it makes them.

use std::time::{Duration, Instant};

use egui::{Context, Ui};

use super::{StepCache, WarScreen};
use crate::engine::battle::Fact;
use crate::engine::fault::Result;
use crate::engine::play::{Answer, Step};
use crate::engine::view::View;
use crate::window::background::Background;
use crate::window::battle::Live;
use crate::window::intent::{Intent, Intents};
use crate::window::theme::palette;
use crate::window::widgets::{self, card, eyebrow, muted, serif, wide};

/// Most steps need no thought, and the screen should not flicker for them.
const PATIENCE: Duration = Duration::from_millis(120);

enum ThinkingNews {
    Glimpse(Box<View>, Vec<Fact>),
    Done(Box<Step>),
}

pub(super) struct Thinking {
    work: Background<ThinkingNews>,
    answers: Vec<Answer>,
    /// How many more turns are to be played after this step.
    turns_left: u32,
    glimpse: Option<(Box<View>, Live)>,
    since: Instant,
}

impl WarScreen {
    pub(super) fn think(&mut self, context: &Context, answers: Vec<Answer>, turns_left: u32) {
        let (mut step, given) = (self.session.next_step(), answers.clone());
        let work = Background::start(context, move |watch, post| {
            step.watch = watch;
            step.onlooker =
                Some(Box::new(move |view, facts| post(ThinkingNews::Glimpse(Box::new(view), facts.to_vec()))));
            given.into_iter().try_for_each(|answer| step.answer(answer))?;
            Ok(ThinkingNews::Done(Box::new(step)))
        });
        self.thinking = Some(Thinking { work, answers, turns_left, glimpse: None, since: Instant::now() });
        context.request_repaint_after(PATIENCE);
    }

    /// Takes whatever the other thread has sent.
    pub fn attend(&mut self, context: &Context) -> Result<()> {
        let Some((news, mut thinking)) = self
            .thinking
            .as_ref()
            .and_then(|one| one.work.latest())
            .and_then(|news| Some((news, self.thinking.take()?)))
        else {
            return Ok(());
        };
        match news? {
            ThinkingNews::Glimpse(view, facts) => {
                let facts = [self.session.current_facts()?, facts].concat();
                let live = view.fighting().map(|fighting| Live::new(fighting, facts));
                thinking.glimpse = live.map(|live| (view, live));
                self.thinking = Some(thinking);
            }
            ThinkingNews::Done(step) => {
                self.answered(&thinking.answers, |session| session.keep(*step, &thinking.answers))?;
                if thinking.turns_left > 0 && self.session.view().has_more_to_play() {
                    self.think(context, vec![Answer::ComputerTurn], thinking.turns_left - 1);
                }
            }
        }
        Ok(())
    }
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
        ui.label(serif("The computer is thinking", 27.0));
        muted(ui, "It tries each move in thousands of battles.");
        intents.when(wide(ui, "Stop, and take my answer back").clicked(), Intent::StopThinking);
    });
    ui.add_space(widgets::GAP - ui.spacing().item_spacing.y);
}
