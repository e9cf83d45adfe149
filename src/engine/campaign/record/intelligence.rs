//! What one side learns in the fog, rightly or not, and what it does to learn more or to mislead.

use super::Named;
use crate::engine::campaign::{FormationId, PlaceId, RoughSize};

#[derive(Clone, Debug, PartialEq)]
pub enum Intelligence {
    Sighted {
        formation: Named<FormationId>,
        at: Named<PlaceId>,
        size: RoughSize,
    },
    Scouted {
        at: Named<PlaceId>,
    },
    /// Its own dummy has moved.
    Feint {
        formation: Named<FormationId>,
        at: Named<PlaceId>,
    },
    Unmasked {
        at: Named<PlaceId>,
    },
    /// Of a battle between others.
    Rumour {
        battle: String,
        winner: Option<String>,
    },
}
