//! Sets the computer thinking, and takes what it sends back.

use std::time::Instant;

use egui::Context;

use super::WarScreen;
use super::thinking::{PATIENCE, Thinking, ThinkingNews};
use crate::engine::fault::Result;
use crate::engine::play::Answer;
use crate::window::background::Background;
use crate::window::battle::Live;

impl WarScreen {
    pub(super) fn think(&mut self, context: &Context, answers: Vec<Answer>, turns_left: u32) {
        let mut step = self.session.next_step();
        let given = answers.clone();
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
                let latest = facts.len();
                let live = view.fighting().map(|fighting| Live::new(fighting, facts, latest));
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
