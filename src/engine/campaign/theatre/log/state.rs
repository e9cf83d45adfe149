//! What a log or a book of battles keeps in hand.

use std::sync::Arc;

use crate::engine::battle::Engagement;
use crate::engine::campaign::BattleNumber;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LogTask {
    /// For the players, and for ever.
    Wait,
    Battle,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LogState {
    /// The last single battle that was set up. It is kept for a rematch.
    pub battle: Option<Arc<Engagement>>,
    /// How many games have been written down.
    pub games: u32,
    /// Battles that have been set aside, with the numbers that they keep.
    pub set_aside: Vec<(BattleNumber, Arc<Engagement>)>,
    /// The number of the battle in hand, if it is one of those.
    pub resumed: Option<BattleNumber>,
    /// Of any battle, once one has been set aside.
    pub highest_number: u32,
}

impl LogState {
    /// No later battle may have it.
    pub fn retire_number(&mut self, number: BattleNumber, battles_before: u32) {
        self.resumed = None;
        if number.0 > battles_before + 1 {
            self.highest_number = self.highest_number.max(number.0);
        }
    }
}
