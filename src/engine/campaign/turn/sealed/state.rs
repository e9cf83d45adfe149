//! The orders that have been given, and not yet carried out.

use crate::engine::campaign::{FormationId, Order, PlaceId, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SealedTask {
    Open,
    /// Takes orders until every side has sealed its own.
    Desk,
    /// Every formation on the march has one more step to take.
    Round,
    /// The next of them takes it.
    Stride,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    pub formation: FormationId,
    /// Those that it has yet to reach, in order.
    pub places: Vec<PlaceId>,
    pub has_set_out: bool,
    pub has_step_due: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SealedState {
    /// Marches, depots and assaults. Any other order is obeyed at once.
    pub orders: Vec<(SideId, Order)>,
    pub sealed: Vec<SideId>,
    pub routes: Vec<Route>,
    /// Only in a side's copy: that side.
    pub at_desk: Option<SideId>,
}
