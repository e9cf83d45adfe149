//! A card or a chit that says who may act.

use super::UnitIx;
use crate::engine::dice::Card;
use crate::engine::game::Role;

/// A formation goes by its first unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lot {
    /// A card that lets a side act with so many units.
    Activations(Role, u8),
    Joker,
    Dealt(UnitIx, Card),
    Unit(UnitIx),
    Brigade(UnitIx),
    Brigadier(UnitIx),
    Commander,
    /// A general has been activated, and may bring one more unit with him.
    Leadership(UnitIx),
}
