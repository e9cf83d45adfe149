//! The depots that stand on a map.

use crate::engine::campaign::{FormationId, PlaceId, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Depot {
    pub place: PlaceId,
    pub side: SideId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SupplyTask {
    /// A formation has come upon an enemy's depot.
    Seize(FormationId),
}
