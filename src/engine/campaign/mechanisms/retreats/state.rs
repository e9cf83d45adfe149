//! A beaten formation that has yet to leave.

use crate::engine::campaign::FormationId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RetreatTask {
    /// Its owner is asked only if he has a choice.
    FallBack(FormationId),
}
