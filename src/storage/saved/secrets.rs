//! Fog and sealed orders, as they are saved.

use super::answers::SavedOrder;
use super::mirror::{saved_as_number, saved_enum, saved_struct};
use crate::engine::campaign::{
    Dummy, FogState, FogTask, OldOwner, RoughSize, Route, SealedState, SealedTask, Sighting,
};

saved_as_number!(RoughSize: u8);
saved_enum!(SavedFogTask for FogTask { Observe, RecallScouts });
saved_enum!(SavedSealedTask for SealedTask { Open, Desk, Round, Stride });
saved_struct!(SavedDummy for Dummy { passes_for: u32, place: u16, last_moved: u32 });
saved_struct!(SavedOldOwner for OldOwner { believed_by: u8, place: u16, owner: Option<u8> });
saved_struct!(SavedRoute for Route { formation: u32, places: Vec<u16>, has_set_out: bool, has_step_due: bool });

saved_struct! {
    SavedSighting for Sighting { by: u8, formation: u32, name: String, place: u16, turn: u32, size: u8, is_current: bool }
}

saved_struct! {
    #[derive(Default)]
    SavedFogState for FogState {
        sightings: Vec<SavedSighting>,
        scouts: Vec<(u8, u16)>,
        dummies: Vec<SavedDummy>,
        old_owners: Vec<SavedOldOwner>,
    }
    fresh { due: None }
}

saved_struct! {
    #[derive(Default)]
    SavedSealedState for SealedState { orders: Vec<(u8, SavedOrder)>, sealed: Vec<u8>, routes: Vec<SavedRoute> }
    fresh { at_desk: None }
}

impl SavedFogState {
    pub fn is_empty(&self) -> bool {
        self.sightings.is_empty() && self.scouts.is_empty() && self.dummies.is_empty() && self.old_owners.is_empty()
    }
}

impl SavedSealedState {
    pub fn is_empty(&self) -> bool {
        self.orders.is_empty() && self.sealed.is_empty() && self.routes.is_empty()
    }
}
