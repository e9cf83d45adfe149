//! The marches that a side has in hand.

use crate::engine::campaign::ids::PerSide;
use crate::engine::campaign::{FormationId, PlaceId, SideId};
use crate::engine::dice::Face;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MarchTask {
    /// A side's part goes on if it has a march left, and otherwise ends by itself.
    GoOn(SideId),
    Orders(SideId),
    /// One step of a march.
    Arrive {
        formation: FormationId,
        to: PlaceId,
    },
    /// A die of a formation's allowance.
    Pace(FormationId),
    Force(FormationId),
    /// It marches by its standing orders, if it can.
    Follow(FormationId),
    /// A side has halted.
    End(SideId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MarchState {
    /// To the side that is moving.
    pub left: u8,
    /// To be added to each side's next allowance.
    pub extra: PerSide<i8>,
    /// This turn's dice for each formation's allowance.
    pub paces: Vec<(FormationId, Face)>,
    /// Those that have tried a forced march this turn, and whether it came off.
    pub forced: Vec<(FormationId, bool)>,
    /// Standing orders.
    pub goals: Vec<(FormationId, PlaceId)>,
}

impl MarchState {
    pub fn new(sides: usize) -> Self {
        let (paces, forced, goals) = Default::default();
        Self { left: 0, extra: PerSide::alike(sides, 0), paces, forced, goals }
    }

    /// An allowance with whatever a side has had added to it, or taken off.
    pub fn adjusted(&mut self, side: SideId, allowance: u8) -> u8 {
        allowance.saturating_add_signed(std::mem::take(&mut self.extra[side]))
    }

    pub fn dice_of(&self, formation: FormationId) -> Vec<Face> {
        self.paces.iter().filter(|pace| pace.0 == formation).map(|pace| pace.1).collect()
    }

    pub fn goal_of(&self, formation: FormationId) -> Option<PlaceId> {
        self.goals.iter().find(|goal| goal.0 == formation).map(|goal| goal.1)
    }

    pub fn set_goal(&mut self, formation: FormationId, goal: Option<PlaceId>) {
        self.goals.retain(|goal| goal.0 != formation);
        self.goals.extend(goal.map(|place| (formation, place)));
    }
}
