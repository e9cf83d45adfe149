//! What a battle can be waiting for, and the choices that answer it. They are matched at every step, which is quickest
//! when each has a tag of its own: hence `repr(u8)`.

use super::{UnitIx, Verdict};
use crate::engine::board::{Area, Facing};
use crate::engine::combat::{Combat, MoraleTest, Response};
use crate::engine::dice::Die;
use crate::engine::game::{Pair, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Choice {
    Unit(UnitIx),
    Area(Area),
    Face(Facing),
    Fire(UnitIx),
    Attack(UnitIx),
    /// No more deploying, no more activations, or nothing more for this unit.
    Done,
    GoFirst(bool),
    Accompany(bool),
    Respond(Response),
    Advance(bool),
    Sector(u8),
    /// Which sides hold the ground that wins, on a table that the app cannot see.
    Holding(Pair<bool>),
    /// On a table, a throw that a move has called for.
    Try(Role, Trial),
    /// On a table, a die for rules of the player's own.
    Throw(Die),
    Withdraw(bool),
}

/// A combat in progress. Its attacker may belong to either side of the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fight {
    pub units: Pair<UnitIx>,
    pub combat: Combat,
    /// Where they stood when it began.
    pub areas: Pair<Option<Area>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Phase {
    /// A unit to place, then its area.
    Deploy {
        side: Role,
        unit: Option<UnitIx>,
    },
    Initiative {
        side: Role,
    },
    /// The higher throw chooses who goes first.
    Order {
        side: Role,
    },
    /// A card or a chit. Each face of the die is one of those that are left.
    Draw {
        side: Role,
    },
    /// A unit to activate.
    Pick,
    Act {
        unit: UnitIx,
    },
    /// Whether a general, or a neighbour, goes with the unit that has just left his area.
    Escort {
        unit: UnitIx,
        companion: UnitIx,
    },
    /// What else a unit does in the same activation.
    FollowUp {
        unit: UnitIx,
    },
    /// Which of its enemies an engaged unit fights.
    Foe {
        unit: UnitIx,
    },
    Fight(Fight),
    /// `enemy` is where a retreat would lead away from.
    Morale {
        unit: UnitIx,
        test: MoraleTest,
        enemy: Option<Area>,
    },
    Trial {
        side: Role,
        trial: Trial,
    },
    OwnThrow(Die),
    Retreat {
        unit: UnitIx,
        from: Area,
        until_clear: bool,
    },
    /// Whether cavalry falls back after a close combat, and where.
    Retire {
        unit: UnitIx,
        from: Area,
    },
    Advance {
        unit: UnitIx,
        to: Area,
    },
    /// Which units have no path to their base, on a real table.
    Supply,
    /// Who holds what, on a real table.
    Ground,
    Withdrawal {
        side: Role,
        attacker_withdraws: bool,
    },
    /// Which sector fights next.
    Sector {
        side: Role,
    },
    /// Which of two equally near enemies a unit outflanks.
    Outflank {
        unit: UnitIx,
    },
    /// Which reserve fills an emptied sector.
    Replace {
        side: Role,
        to: Area,
    },
    Over(Verdict),
}

impl Phase {
    /// The unit that a choice is being asked about, if there is one.
    pub fn unit_in_hand(&self) -> Option<UnitIx> {
        match *self {
            Phase::Deploy { unit, .. } => unit,
            Phase::Act { unit }
            | Phase::Escort { unit, .. }
            | Phase::FollowUp { unit }
            | Phase::Foe { unit }
            | Phase::Retreat { unit, .. }
            | Phase::Retire { unit, .. }
            | Phase::Advance { unit, .. }
            | Phase::Outflank { unit } => Some(unit),
            _ => None,
        }
    }
}

/// The part of the turn, which says what an activated unit may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Period {
    SetUp,
    /// Artillery alone, with effects applied together.
    Guns,
    /// Moving and fighting, unit by unit.
    Action,
    Movement,
    Combat,
    /// On an open table, with effects applied together.
    Shooting,
    Charges,
    /// Morale, supply and victory.
    Close,
}

impl Period {
    pub fn is_simultaneous(self) -> bool {
        matches!(self, Period::Guns | Period::Shooting)
    }
}

/// Where the unit is `None`, the player has asked for the throw at a real table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trial {
    Weather,
    Ammunition(UnitIx),
    /// Whether a unit with no general near it acts.
    Orders(Option<UnitIx>),
    /// Whether a unit can move in bad ground.
    Going(Option<UnitIx>),
    /// Whether the attacker sees the hidden defender.
    Spot(Option<Pair<UnitIx>>),
    /// Whether the defender slips away from the attacker's charge.
    Evade(Pair<UnitIx>),
    /// How many lost units come back, for taking the enemy's base.
    Return,
}
