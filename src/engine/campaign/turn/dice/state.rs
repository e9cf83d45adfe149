//! What a turn of dice has still to do.

use crate::engine::campaign::SideId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DiceTask {
    ForgetThrows,
    Initiative(SideId),
    /// A side's part of the turn, if it has anyone to march.
    Part(SideId),
    Allowance(SideId),
}
