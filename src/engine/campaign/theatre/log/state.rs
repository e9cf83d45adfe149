//! What a log or a book of battles keeps in hand.

use std::sync::Arc;

use crate::engine::battle::Engagement;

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
}
