//! The towns that are shut up.

use crate::engine::campaign::{PlaceId, SideId, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Siege {
    pub place: PlaceId,
    /// Its formations there, and its allies', are shut in.
    pub holder: SideId,
    pub since: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SiegeTask {
    /// Ends the siege of a place, if nobody is left on one side of its walls.
    Review(PlaceId),
}
