//! What is left to do of a move by sea.

use crate::engine::campaign::{FormationId, PlaceId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SeaTask {
    /// Last turn's storms blow over.
    Calm,
    Sail {
        fleet: FormationId,
        to: PlaceId,
    },
    Crossing {
        formation: FormationId,
        to: PlaceId,
    },
    /// After a landing that has failed.
    TakeOff {
        formation: FormationId,
        from: PlaceId,
        to: PlaceId,
    },
}
