//! What a turn in list order has still to do.

use crate::engine::campaign::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InTurnTask {
    /// It is asked even if it can only halt, so that no turn goes by unseen.
    FirstPart(SideId),
    Part(SideId),
}
