//! The replacements that are owed, and the pools that they are drawn from.

use crate::engine::campaign::{FormationId, Turn};
use crate::engine::rules::Strength;

/// How many turns later the second third comes.
const DELAY: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReplacementTask {
    FillPools {
        months: u32,
    },
    /// The first that is due. Its owner is asked only if he has a choice.
    ShareOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Replacement {
    pub formation: FormationId,
    pub strength: Strength,
    pub due: Turn,
    /// How much of it has been given out so far.
    pub allotted: Strength,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReplacementState {
    /// What each side has left to draw on; empty if there is no limit.
    pub pools: Vec<Strength>,
    pub owed: Vec<Replacement>,
}

/// A third of a loss rounded up, at once, and a third rounded to the nearest, later.
pub fn thirds(lost: Strength) -> [Strength; 2] {
    [lost.share(1, 3), Strength((lost.0 + 1) / 3)]
}

impl ReplacementState {
    pub const MOST_IN_POOL: Strength = Strength(1_000_000);

    /// Opens or closes the pools, as a design asks. Those that are open keep what they have.
    pub fn follow(&mut self, pool: Option<Strength>, sides: usize) {
        match pool {
            Some(pool) => self.pools.resize(sides, pool),
            None => self.pools.clear(),
        }
    }

    pub fn order(&mut self, formation: FormationId, lost: Strength, now: Turn) {
        for (strength, due) in thirds(lost).into_iter().zip([now, now.plus(DELAY)]) {
            if !strength.is_none() {
                self.owed.push(Replacement { formation, strength, due, allotted: Strength::NONE });
            }
        }
    }
}
