//! A throw on the table of events.

use crate::engine::campaign::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventTask {
    Throw(SideId),
}
