//! What a formation does on a map, other than marching and fighting.

use super::Named;
use crate::engine::campaign::FormationId;
use crate::engine::rules::Strength;

#[derive(Clone, Debug, PartialEq)]
pub enum Manoeuvre {
    Forced,
    /// Its forced march failed.
    Straggled {
        lost: Strength,
    },
    Detached {
        unit: String,
        to: Named<FormationId>,
    },
    Transferred {
        unit: String,
        to: Named<FormationId>,
    },
    Merged {
        into: Named<FormationId>,
    },
    Garrisoned {
        unit: String,
    },
    /// It marched to the guns, and comes on this turn of the battle or not at all.
    Guns {
        turn: Option<u16>,
    },
    Declined,
    Sheltered,
    Besieged,
    Stormed,
    Sallied,
    /// It is shut in no longer.
    Relieved,
    MadeDepot,
    TookDepot,
}
