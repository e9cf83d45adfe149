//! What can stand on a battle's agenda.

use super::phase::Trial;
use super::{Choice, UnitIx};
use crate::engine::board::Area;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{Attack, Occasion, Strength};

/// A call for a test of morale. The unit is looked at when its turn comes, since it may have moved or gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoraleCall {
    pub unit: UnitIx,
    pub occasion: Occasion,
    pub enemy: Option<UnitIx>,
    pub lost_by: u8,
    pub excess: Strength,
}

impl MoraleCall {
    pub fn new(unit: UnitIx, occasion: Occasion, enemy: Option<UnitIx>) -> Self {
        Self { unit, occasion, enemy, lost_by: 0, excess: Strength::NONE }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum BattleTask {
    SetUp,
    Try(Role, Trial),
    Do(UnitIx, Choice),
    /// Asks whether a companion goes with the unit that has left his area.
    Invite {
        unit: UnitIx,
        companion: UnitIx,
    },
    /// A unit goes on with its activation, if it has anything left to do.
    Continue(UnitIx),
    Fight(Attack, Pair<UnitIx>),
    /// Another round, if the two are still engaged.
    Round(Pair<UnitIx>),
    Ambush(Pair<UnitIx>),
    Morale(MoraleCall),
    Retreat {
        unit: UnitIx,
        from: Option<Area>,
        until_clear: bool,
    },
    /// The winner of a close combat may take the emptied area, and cavalry may retire.
    Aftermath {
        units: Pair<UnitIx>,
        areas: Pair<Option<Area>>,
    },
    Retire {
        unit: UnitIx,
        from: Area,
    },
    /// The rest of a period whose effects are applied together.
    EndVolleys,
    EndPeriod,
    Supply,
    EndTurn,
    /// Sectors are refilled, and the next one fights.
    Refill,
    SameRound,
    NextRound,
}
