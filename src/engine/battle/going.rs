//! All that follows from a battle's ground, worked out once.

use crate::engine::game::Pair;
use crate::engine::rules::Words;

/// What an area's terrain does under the rules.
#[derive(Clone, Copy, Debug)]
pub struct Going {
    pub cover: bool,
    pub high: bool,
    pub river: bool,
    pub impassable: bool,
    /// Units that start in it are hidden.
    pub hides: bool,
    /// It is one of the areas that a side fights for.
    pub counts_for: Pair<bool>,
    /// Areas crossed on foot to the nearest of them.
    pub walk_to_objective: Pair<u8>,
    pub(super) road: bool,
    pub(super) halts: bool,
    pub(super) slows: bool,
    pub(super) blocks_sight: bool,
    /// What is said in a combat of a unit that stands in it.
    pub(super) words: Words,
}

impl Going {
    pub(super) const OPEN: Going = Going {
        cover: false,
        high: false,
        river: false,
        impassable: false,
        hides: false,
        counts_for: Pair { attacker: false, defender: false },
        walk_to_objective: Pair { attacker: u8::MAX, defender: u8::MAX },
        road: false,
        halts: false,
        slows: false,
        blocks_sight: false,
        words: Words::NONE,
    };
}
