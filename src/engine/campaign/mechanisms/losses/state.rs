//! The reckoning after a battle.

use crate::engine::campaign::FormationId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LossTask {
    Reckon { formation: FormationId, is_beaten: bool },
}
