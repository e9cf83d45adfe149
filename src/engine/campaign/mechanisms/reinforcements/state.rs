//! A late formation's call, and its coming.

use crate::engine::campaign::FormationId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReinforcementTask {
    Summon(FormationId),
    Muster(FormationId),
}
