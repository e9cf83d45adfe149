//! Where the sides stand on a track.

use crate::engine::army::Unit;
use crate::engine::campaign::SideId;
use crate::engine::campaign::ids::PerSide;
use crate::engine::campaign::shared::Shared;

/// A meeting goes by its place in the design's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrackTask {
    Throw(SideId),
    Battle {
        meeting: usize,
        attacker: SideId,
    },
    Aftermath {
        meeting: usize,
        winner: Option<SideId>,
    },
    Recruit(SideId),
    /// If the last turn comes first, the last battle is fought as things stand, and whoever leads attacks.
    WatchTheTime,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TrackState {
    pub squares: PerSide<u16>,
    /// For each battle square that has been fought over, its winner.
    pub fought: Vec<(u16, Option<SideId>)>,
    /// The design's recruits, raised under its own rules.
    pub recruits: Shared<Vec<Unit>>,
}

impl TrackState {
    pub fn square(&self, side: SideId) -> u16 {
        self.squares[side]
    }
}
