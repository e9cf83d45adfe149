//! What a turn of a contest has still to do.

use crate::engine::battle::BattleResult;
use crate::engine::campaign::{PlaceId, SideId};
use crate::engine::game::Pair;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ContestTask {
    /// A side picks a place. If it has been paired with another, that is one of the other's.
    Choose {
        attacker: SideId,
        defender: Option<SideId>,
    },
    Battle {
        sides: Pair<SideId>,
        place: Option<PlaceId>,
    },
    Aftermath {
        sides: Pair<SideId>,
        place: Option<PlaceId>,
        result: BattleResult,
    },
}
