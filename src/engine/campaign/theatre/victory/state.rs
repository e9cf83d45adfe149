//! The times at which a war on a map may be won.

use crate::engine::campaign::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VictoryTask {
    /// A side has just taken a town.
    Conquest(SideId),
    TurnEnd,
}
