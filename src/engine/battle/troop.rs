//! What the rules need to know of each unit, worked out once.

use crate::engine::combat::Fighter;
use crate::engine::game::Role;

#[derive(Clone, Copy, Debug)]
pub struct Troop {
    pub side: Role,
    pub is_general: bool,
    pub is_blank: bool,
    /// It stands on the board and holds ground: it is no general and no aircraft.
    pub is_soldier: bool,
    /// Its formation's place in [`Battle::formations`].
    pub formation: u16,
    pub fighter: Fighter,
    pub pace: u8,
    /// It is artillery among half-hexes, which fills one and cannot cross an upright edge.
    pub(super) is_unwieldy: bool,
    /// It is of a type that its side's objective can be held by.
    pub(super) suits_objective: bool,
    pub(super) opens_with_one_formation: bool,
    pub(super) combat_rating: Option<u8>,
}
