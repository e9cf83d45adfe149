//! Fire, close combat and hits, compiled to flags and numbers.

use serde::{Deserialize, Serialize};

use super::{Ours, Words};
use crate::dice::Die;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attack {
    Fire,
    Melee,
}

impl Attack {
    pub fn name(self) -> &'static str {
        match self {
            Attack::Fire => "Fire",
            Attack::Melee => "Close combat",
        }
    }

    pub fn other(self) -> Attack {
        match self {
            Attack::Fire => Attack::Melee,
            Attack::Melee => Attack::Fire,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Modifier {
    pub name: String,
    pub add: i8,
    pub ours: bool,
    pub own: Words,
    pub own_not: Words,
    pub enemy: Words,
    pub enemy_not: Words,
}

impl Modifier {
    pub fn applies(&self, own: Words, enemy: Words) -> bool {
        own.has_all(self.own)
            && !own.has_any(self.own_not)
            && enemy.has_all(self.enemy)
            && !enemy.has_any(self.enemy_not)
    }
}

/// Each die hits on a modified score.
#[derive(Clone, Debug)]
pub struct ToHit {
    pub die: Die,
    pub need: u8,
    /// Other scores, for units that carry a word, with that word's id.
    pub needs: Vec<(String, Words, u8)>,
    /// Faces up to this miss whatever the modifiers.
    pub always_misses: u8,
    /// A unit with this word strikes before one without it.
    pub strikes_first: Words,
    /// A unit with this word is not struck back.
    pub unanswered: Words,
    pub modifiers: Vec<Modifier>,
    pub ours: Ours,
}

impl ToHit {
    pub const MOST_MODIFIERS: usize = 64;
}

#[derive(Clone, Debug)]
pub enum HitRule {
    /// A die for each hit: a low one costs strength, and on a higher the owner may retreat instead.
    /// There is one entry for each quality, in the rule set's order.
    Settle { die: Die, loses_up_to: Vec<(Words, u8)>, ours: Ours },
    /// Any hit removes the unit.
    Remove { ours: Ours },
}
