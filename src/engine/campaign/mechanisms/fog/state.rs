//! What each side has seen, and what it has done to see more or to mislead.

use std::sync::Arc;

use crate::engine::campaign::{Due, FormationId, PlaceId, RoughSize, SideId, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FogTask {
    /// Brings every side's sightings up to date.
    Observe,
    RecallScouts,
}

/// The last that one side saw of an enemy formation, or of a dummy that passed for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sighting {
    pub by: SideId,
    pub formation: FormationId,
    pub name: Arc<str>,
    pub place: PlaceId,
    pub turn: Turn,
    pub size: RoughSize,
    /// It is still in sight.
    pub is_current: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dummy {
    pub passes_for: FormationId,
    pub place: PlaceId,
    pub last_moved: Turn,
}

/// Who a side still thinks holds a town that has changed hands out of its sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OldOwner {
    pub believed_by: SideId,
    pub place: PlaceId,
    pub owner: Option<SideId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FogState {
    pub sightings: Vec<Sighting>,
    /// This turn's.
    pub scouts: Vec<(SideId, PlaceId)>,
    pub dummies: Vec<Dummy>,
    pub old_owners: Vec<OldOwner>,
    /// Only in a side's copy, which may lack what it takes to work the question out.
    pub due: Option<Due>,
}

impl FogState {
    pub fn in_sight_of(&self, side: SideId) -> impl Iterator<Item = &Sighting> {
        self.sightings.iter().filter(move |sighting| sighting.by == side && sighting.is_current)
    }

    pub fn dummy_of(&self, formation: FormationId) -> Option<&Dummy> {
        self.dummies.iter().find(|dummy| dummy.passes_for == formation)
    }
}
