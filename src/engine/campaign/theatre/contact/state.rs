//! What is left to do when a march meets the enemy, or reaches a town.

use crate::engine::battle::BattleResult;
use crate::engine::campaign::{FormationId, PlaceId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ContactTask {
    /// The attacker stays where it was until the battle is settled.
    Battle {
        attacker: FormationId,
        place: PlaceId,
    },
    Aftermath {
        attacker: FormationId,
        origin: PlaceId,
        place: PlaceId,
        result: BattleResult,
    },
    Enter {
        formation: FormationId,
        place: PlaceId,
    },
}
