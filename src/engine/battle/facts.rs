//! What a battle reports. The log and the replay are made from these alone.

use super::phase::Trial;
use super::veil::Veil;
use super::{Lot, Period, Remains, UnitIx, Verdict};
use crate::engine::board::{Area, Facing};
use crate::engine::combat::{Blow, Tested};
use crate::engine::dice::{Die, Face};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Attack;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Deploys,
    Moves,
    Accompanies,
    Retreats,
    Retires,
    Advances,
    ComesUp,
    Arrives,
    IsPlaced,
}

/// Something that befalls a unit with no throw of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Arrived,
    Ambushed,
    /// It had to retreat, and could not.
    Cornered,
    PushedBack,
    OutOfAmmunition,
    Unsupplied,
    CutOff,
    Resupplied,
    Returned,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// The units are set out afresh, in their reserves if the board has them.
    SetUp,
    /// The units are lined up against each other, for an estimate.
    LinedUp,
    Turn(u16),
    Period(Period),
    Initiative(Pair<Face>),
    /// A card or a chit, and the side that it is for.
    Drew {
        side: Role,
        lot: Lot,
    },
    /// The formation of this unit acts on its card.
    Formation(UnitIx),
    /// `None` where every unit may act.
    Part {
        side: Role,
        activations: Option<u8>,
    },
    Moved {
        unit: UnitIx,
        to: Area,
        how: Motion,
    },
    Faced {
        unit: UnitIx,
        facing: Facing,
        is_deliberate: bool,
    },
    /// A blank that is seen is gone.
    Veiled {
        unit: UnitIx,
        veil: Veil,
    },
    /// Noted with a combat's first die, since until then a player may change or call it off.
    Fight {
        attack: Attack,
        units: Pair<UnitIx>,
        was_engaged: bool,
    },
    Blow(Blow),
    Morale {
        unit: UnitIx,
        tested: Tested,
    },
    Tried {
        side: Role,
        trial: Trial,
        face: Face,
        need: Option<u8>,
    },
    /// A die that the player threw for rules of their own.
    Threw {
        die: Die,
        face: Face,
    },
    News {
        unit: UnitIx,
        news: News,
    },
    Exhausted(Role),
    /// A unit's strength or a general's fate after a combat or a capture.
    Reduced {
        unit: UnitIx,
        remains: Remains,
    },
    /// The same, by the player's hand.
    Corrected {
        unit: UnitIx,
        remains: Remains,
    },
    Ended(Verdict),
}
