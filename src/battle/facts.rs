//! What a battle reports. The log and the replay are made from these alone.

use serde::{Deserialize, Serialize};

use super::{Remains, UnitIx, Verdict};
use crate::board::Area;
use crate::combat::Blow;
use crate::dice::Face;
use crate::game::{Pair, Role};
use crate::rules::Attack;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Motion {
    Deploys,
    Moves,
    Accompanies,
    Retreats,
    Advances,
    ComesUp,
    IsPlaced,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fact {
    /// The units are set out afresh, in their reserves if the board has them.
    SetUp,
    Turn(u16),
    Initiative(Pair<Face>),
    Part {
        side: Role,
        activations: u8,
    },
    Moved {
        unit: UnitIx,
        to: Area,
        how: Motion,
    },
    /// Noted with a combat's first die, since until then a player may change or call it off.
    Fight {
        attack: Attack,
        units: Pair<UnitIx>,
        was_engaged: bool,
    },
    Blow(Blow),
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
