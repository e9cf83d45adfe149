//! What happened in a battle, as it is saved.

use super::battle::{SavedLot, SavedPeriod, SavedTrial, SavedVeil};
use super::combat::{SavedAttack, SavedBlow, SavedTested};
use super::engagement::{SavedRemains, SavedRole, SavedVerdict};
use super::mirror::{SavedPair, saved_enum};
use crate::engine::battle::{Fact, Motion, News};

saved_enum! {
    SavedMotion for Motion { Deploys, Moves, Accompanies, Retreats, Retires, Advances, ComesUp, Arrives, IsPlaced }
}

saved_enum! {
    SavedNews for News {
        Arrived, Ambushed, Cornered, PushedBack, OutOfAmmunition, Unsupplied, CutOff, Resupplied, Returned,
    }
}

saved_enum! {
    SavedFact for Fact {
        SetUp,
        LinedUp,
        Turn(turn: u16),
        Period(period: SavedPeriod),
        Initiative(faces: SavedPair<u8>),
        Drew { side: SavedRole, lot: SavedLot },
        Formation(unit: u16),
        Part { side: SavedRole, activations: Option<u8> },
        Moved { unit: u16, to: u16, how: SavedMotion },
        Faced { unit: u16, facing: u8, is_deliberate: bool },
        Veiled { unit: u16, veil: SavedVeil },
        Fight { attack: SavedAttack, units: SavedPair<u16>, was_engaged: bool },
        Blow(blow: SavedBlow),
        Morale { unit: u16, tested: SavedTested },
        Tried { side: SavedRole, trial: SavedTrial, face: u8, need: Option<u8> },
        Threw { die: u8, face: u8 },
        News { unit: u16, news: SavedNews },
        Exhausted(side: SavedRole),
        Reduced { unit: u16, remains: SavedRemains },
        Corrected { unit: u16, remains: SavedRemains },
        Ended(verdict: SavedVerdict),
    }
}
