//! The times at which losses may come back.

use crate::engine::campaign::FormationId;
use crate::engine::rules::Strength;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecoveryTask {
    MakeGood { formation: FormationId, lost: Strength },
    Rest,
}
