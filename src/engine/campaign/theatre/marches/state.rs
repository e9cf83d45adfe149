//! The marches that a side has in hand.

use crate::engine::campaign::ids::PerSide;
use crate::engine::campaign::{FormationId, PlaceId, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MarchTask {
    /// A side's part goes on if it has a march left, and otherwise ends by itself.
    GoOn(SideId),
    Orders(SideId),
    Arrive {
        formation: FormationId,
        to: PlaceId,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MarchState {
    /// To the side that is moving.
    pub left: u8,
    /// To be added to each side's next allowance.
    pub extra: PerSide<i8>,
}

impl MarchState {
    /// An allowance with whatever a side has had added to it, or taken off.
    pub fn adjusted(&mut self, side: SideId, allowance: u8) -> u8 {
        allowance.saturating_add_signed(std::mem::take(&mut self.extra[side]))
    }
}
