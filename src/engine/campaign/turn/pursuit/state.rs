//! What a turn of a pursuit has still to do.

use crate::engine::campaign::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PursuitTask {
    Move(SideId),
}
