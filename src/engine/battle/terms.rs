//! A scenario's own rules: where units start, and what wins.

use serde::{Deserialize, Serialize};

use crate::engine::board::Area;
use crate::engine::game::Pair;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Terms {
    pub briefing: String,
    /// In place of the rules' own.
    pub nightfall: Option<u16>,
    pub sides: Pair<SideTerms>,
    /// It is between a war's fleets, which may have rules of their own.
    pub is_at_sea: bool,
}

impl Terms {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the two ends of the battle differ, so that the armies cannot simply change places.
    pub fn binds_sides(&self) -> bool {
        self.sides != Pair::default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SideTerms {
    /// It wins by lasting until nightfall.
    pub wins_at_nightfall: bool,
    pub objective: Option<Objective>,
    /// It wins by destroying so many units.
    pub destroys: Option<usize>,
    /// The share of its strength whose loss beats it, in place of the rules' own.
    pub breaks_at: Option<[u8; 2]>,
    /// It leaves the field if the enemy stands in one of these at the end of a turn.
    pub withdraws_if_lost: Vec<Area>,
    /// Empty for the usual place.
    pub deploys_in: Vec<Area>,
    pub base: Option<Area>,
    pub dummies: Option<u8>,
    pub defence_bonus: Option<Bonus>,
    /// Added to all its units' throws in combat, by a campaign's own rules.
    pub modifier: i8,
    /// True of all its units, such as `tired`. The battle rules may have a modifier for each, or none.
    pub words: Vec<String>,
    /// Before this turn it neither moves nor charges, unless the enemy has lost a unit.
    pub stands_until: u16,
    /// It uses one formation only, of its player's choice, until the first close combat.
    pub opens_with_one_formation: bool,
    /// One for each unit, or none.
    pub posts: Vec<Post>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Objective {
    /// As in a sentence: `the Nubian camp`.
    pub name: String,
    pub areas: Vec<Area>,
    /// How many of them it must stand in, and at the end of how many turns running.
    pub needed: usize,
    pub turns: u8,
    /// Only units of this type count.
    pub by: Option<String>,
}

/// Added to the throws of a side's units when they are attacked, if they have all these words.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub add: i8,
    #[serde(default)]
    pub when: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Post {
    /// Where it starts or comes on. Otherwise its owner chooses.
    pub at: Option<Area>,
    /// The turn on which it comes on; 0 if it is there from the start.
    pub arrives: u16,
    /// The side of the field that it comes on by, as the map has it.
    pub from: Option<crate::engine::board::Compass>,
}
