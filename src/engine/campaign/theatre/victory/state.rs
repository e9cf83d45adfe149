//! The times at which a war may be won.

use crate::engine::campaign::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VictoryTask {
    /// A side has just taken a town.
    Conquest(SideId),
    /// A side has just left.
    Survivors,
    TurnEnd,
}
