//! The reckoning after a battle.

use crate::engine::army::Fate;
use crate::engine::campaign::{FormationId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LossTask {
    Reckon {
        formation: FormationId,
        is_beaten: bool,
    },
    /// For a general whom a rule has carried off, once the diary has been told of that.
    Succeed {
        general: UnitId,
        fate: Fate,
    },
}
