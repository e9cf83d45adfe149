//! What the diary must know besides the record.

use super::phrases::OwnPhrases;
use super::threads::Rewrites;
use crate::engine::dice::Seed;
use crate::engine::view::View;

#[derive(Clone, Copy)]
pub struct DiarySetting<'a> {
    /// The reader's. The entries must be those that he has heard of.
    pub view: &'a View,
    pub seed: Seed,
    pub phrases: &'a OwnPhrases,
    pub rewrites: &'a Rewrites,
}

impl DiarySetting<'_> {
    /// Whether things may have happened that the reader has not heard of, so that nothing can be counted up.
    pub(super) fn has_gaps(self) -> bool {
        self.view.sides().any(|side| self.view.is_in_fog(side))
    }

    /// Whether a turn is so short that its weekday means something.
    pub(super) fn goes_by_days(self) -> bool {
        let calendar = self.view.design().calendar;
        calendar.is_some_and(|own| own.years_a_turn == 0 && own.months_a_turn == 0 && own.days_a_turn <= 3)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Telling {
    /// What mattered, for a reader who never saw the game.
    Story,
    /// Every event in brief, with its figures, for the player.
    Chronicle,
}
