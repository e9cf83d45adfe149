//! A force that is being got ready for a battle.

use crate::engine::campaign::{FormationId, UnitId};
use crate::engine::dice::Face;
use crate::engine::game::Role;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MusterTask {
    /// New troops take the place of its old.
    Afresh {
        formation: FormationId,
        faces: Vec<Face>,
    },
    Pick {
        role: Role,
        chosen: Vec<UnitId>,
    },
}
