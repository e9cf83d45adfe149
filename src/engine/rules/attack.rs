//! Fire, close combat, hits and the risk to generals, as flags and numbers.

use serde::{Deserialize, Serialize};

use super::ours::{Ours, d6};
use super::words::each_bit;
use super::{Strength, Vocabulary, Word, Words};
use crate::engine::dice::Die;
use crate::engine::game::Role;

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
    pub scale: Option<Scale>,
    pub ours: bool,
    /// It counts only for the unit that attacks, or only for its target.
    pub only: Option<Role>,
    pub own: Words,
    pub own_not: Words,
    pub enemy: Words,
    pub enemy_not: Words,
}

/// What a modifier does to the hits that a unit scores.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    Halved,
    Doubled,
}

impl Scale {
    pub fn name(self) -> &'static str {
        match self {
            Scale::Halved => "halved",
            Scale::Doubled => "doubled",
        }
    }
}

impl Modifier {
    pub const MOST: usize = 64;

    pub fn applies(&self, role: Role, own: Words, enemy: Words) -> bool {
        own.has_all(self.own)
            && enemy.has_all(self.enemy)
            && !own.has_any(self.own_not)
            && !enemy.has_any(self.enemy_not)
            && self.only != Some(role.other())
    }
}

/// For each word, a bit for each modifier that is filed under it.
#[derive(Clone, Debug)]
struct ModifierIndex {
    words: Words,
    bits: [u64; Vocabulary::CAPACITY],
}

impl ModifierIndex {
    const EMPTY: Self = Self { words: Words::NONE, bits: [0; Vocabulary::CAPACITY] };

    fn file(&mut self, word: Word, bit: u32) {
        self.words |= word.into();
        self.bits[usize::from(word.0)] |= 1 << bit;
    }

    #[inline(always)]
    fn under(&self, words: Words) -> u64 {
        (words & self.words).each().fold(0, |bits, word| bits | self.bits[usize::from(word.0)])
    }
}

#[derive(Clone, Debug)]
pub struct AttackRule {
    pub die: Die,
    pub method: Method,
    pub modifiers: Vec<Modifier>,
    /// Most throws have no modifier, so each is filed under a word that it needs: the unit's own, or else its enemy's.
    by_own_word: ModifierIndex,
    by_enemy_word: ModifierIndex,
    /// A bit for each that needs no word.
    unfiled: u64,
    /// A bit for each modifier that halves the hits, and for each that doubles them.
    halving: u64,
    doubling: u64,
    pub ours: Ours,
}

impl AttackRule {
    pub(super) fn new(die: Die, method: Method, modifiers: Vec<Modifier>, ours: Ours) -> Self {
        let mut by_own_word = ModifierIndex::EMPTY;
        let mut by_enemy_word = ModifierIndex::EMPTY;
        let mut unfiled = 0;
        for (modifier, bit) in modifiers.iter().zip(0..u64::BITS) {
            match (modifier.own.each().last(), modifier.enemy.each().last()) {
                (Some(word), _) => by_own_word.file(word, bit),
                (None, Some(word)) => by_enemy_word.file(word, bit),
                (None, None) => unfiled |= 1 << bit,
            }
        }
        let bits = |scale: Scale| {
            let scaling = modifiers.iter().zip(0..u64::BITS).filter(|(one, _)| one.scale == Some(scale));
            scaling.fold(0, |bits, (_, bit)| bits | 1 << bit)
        };
        let (halving, doubling) = (bits(Scale::Halved), bits(Scale::Doubled));
        Self { die, method, modifiers, by_own_word, by_enemy_word, unfiled, halving, doubling, ours }
    }

    /// How many more times the hits are doubled than halved. `applied` has a bit for each modifier that applies.
    #[inline(always)]
    pub fn doublings(&self, applied: u64) -> i32 {
        if applied & (self.doubling | self.halving) == 0 {
            return 0;
        }
        (applied & self.doubling).count_ones() as i32 - (applied & self.halving).count_ones() as i32
    }

    /// Hits after all halving and doubling, rounded once.
    pub fn scaled(&self, hits: u8, applied: u64) -> u8 {
        let doublings = self.doublings(applied).clamp(-8, 8);
        let factor = 1_u32 << doublings.unsigned_abs();
        let hits = u32::from(hits);
        let scaled = match self.to_hit() {
            _ if doublings >= 0 => hits * factor,
            Some(method) if method.rounds_down => hits / factor,
            _ => hits.div_ceil(factor),
        };
        u8::try_from(scaled).unwrap_or(u8::MAX)
    }

    /// Whether a die's modified score is itself the number of hits.
    pub fn is_die_the_hits(&self) -> bool {
        self.to_hit().is_some_and(|method| method.is_die_the_hits)
    }

    /// The modifiers that might apply between units with these words, each with its place in the list.
    #[inline(always)]
    pub fn likely_modifiers(&self, own: Words, enemy: Words) -> impl Iterator<Item = (usize, &Modifier)> {
        let bits = self.unfiled | self.by_own_word.under(own) | self.by_enemy_word.under(enemy);
        each_bit(bits).map(|bit| (bit, &self.modifiers[bit]))
    }

    pub fn to_hit(&self) -> Option<&ToHit> {
        match &self.method {
            Method::ToHit(rule) => Some(rule),
            Method::Opposed(_) => None,
        }
    }

    pub fn opposed(&self) -> Option<&Opposed> {
        match &self.method {
            Method::Opposed(rule) => Some(rule),
            Method::ToHit(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Method {
    ToHit(ToHit),
    Opposed(Opposed),
}

/// Each die hits on a modified score.
#[derive(Clone, Debug, Default)]
pub struct ToHit {
    /// A die scores a hit for each point of its modified score, and not one at most.
    pub is_die_the_hits: bool,
    /// Only the unit that attacks throws.
    pub one_sided: bool,
    /// Halved hits are rounded down, and not up.
    pub rounds_down: bool,
    pub need: u8,
    /// Other scores, for units that carry a word, with that word's id.
    pub needs: Vec<(String, Words, u8)>,
    /// A die hits at or under the number, which the modifiers raise.
    pub or_under: bool,
    /// Faces up to this miss whatever the modifiers.
    pub always_misses: u8,
    /// Faces from this hit whatever the modifiers.
    pub always_hits: Option<u8>,
    /// A unit throws a die for so many figures, or two for a base.
    pub figures_a_die: Option<u8>,
    /// A general lets his unit throw again as many misses as his rating.
    pub general_rerolls: bool,
    /// A unit with this word strikes before one without it.
    pub strikes_first: Words,
    /// A unit with this word is not struck back.
    pub unanswered: Words,
    /// A unit with this word opens the first round with a volley, which needs this score.
    pub volley: Option<(Words, u8)>,
}

impl ToHit {
    /// The score that a unit with these words needs, before modifiers.
    pub fn need_of(&self, words: Words) -> u8 {
        self.needs.iter().find(|(_, word, _)| words.has_any(*word)).map_or(self.need, |need| need.2)
    }
}

/// Both sides throw, and compare totals.
#[derive(Clone, Debug, Default)]
pub struct Opposed {
    pub adds: Addend,
    pub tie: Tie,
    /// An attacker with the lower total suffers nothing.
    pub one_sided: bool,
    /// A unit with this word is never harmed when it attacks.
    pub unharmed: Words,
    /// A beaten unit with this word retreats as well.
    pub gives_way: Words,
    /// The last that fits is the loser's fate.
    pub results: Vec<Defeat>,
}

/// What a unit adds to its die, besides the modifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Addend {
    #[default]
    Nothing,
    AttackAndDefence,
    /// Its own, and that of a general near it.
    Strength,
    /// As much as it is the stronger by.
    LeadInStrength,
    /// Its type's factor against that kind of enemy.
    Factor,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tie {
    #[default]
    BothLose,
    /// A die each, again if level; the lower loses one.
    ThrowOff,
    NoEffect,
}

/// A row of an opposed throw's table: by the loser's total as a share of the winner's, and by who they are.
#[derive(Clone, Copy, Debug)]
pub struct Defeat {
    pub under: Option<[u8; 2]>,
    pub at_most: Option<[u8; 2]>,
    pub loser: Words,
    pub winner: Words,
    pub lose: Strength,
    pub removed: bool,
    pub retreat: Retreat,
}

impl Defeat {
    /// A total counts as at least 1.
    pub fn fits(&self, loser: i16, winner: i16) -> bool {
        let order = |[part, whole]: [u8; 2]| {
            (i32::from(loser.max(1)) * i32::from(whole)).cmp(&(i32::from(winner.max(1)) * i32::from(part)))
        };
        self.under.is_none_or(|share| order(share).is_lt()) && self.at_most.is_none_or(|share| order(share).is_le())
    }

    pub fn is_between(&self, loser: Words, winner: Words) -> bool {
        loser.has_all(self.loser) && winner.has_all(self.winner)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Retreat {
    #[default]
    No,
    /// Its owner may retreat instead of taking the loss.
    Instead,
    Also,
    /// As well, and until no enemy is adjacent.
    UntilClear,
}

#[derive(Clone, Debug)]
pub struct HitRule {
    pub method: HitMethod,
    /// Any loss removes the unit.
    pub sudden_death: bool,
    pub ours: Ours,
}

#[derive(Clone, Debug)]
pub enum HitMethod {
    /// A die for each hit: a low one costs strength, and on a higher the owner may retreat instead.
    /// There is one entry for each quality, in the rule set's order.
    Settle { die: Die, loses_up_to: Vec<(Words, u8)> },
    /// Any hit removes the unit.
    Remove,
    /// Each hit costs one.
    Lose,
    /// The owner chooses between losing one and a retreat.
    Choose,
    /// Each hit gets a save. Casualties may pass a unit's stamina, at which it is shaken and not removed.
    Save { die: Die },
}

/// The throw for a general each time a unit with him loses strength.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct GeneralRisk {
    pub dice: u8,
    #[serde(default = "d6")]
    pub die: Die,
    /// The total, or more, that kills him.
    pub killed_on: Option<u8>,
    /// The total, or less, that kills him; and the same if the unit was removed.
    #[serde(default)]
    pub killed_up_to: u8,
    #[serde(default)]
    killed_up_to_if_removed: u8,
    #[serde(default)]
    pub ours: Ours,
}

impl GeneralRisk {
    /// The highest of the low totals that kill him.
    pub fn low(&self, is_removed: bool) -> u8 {
        if is_removed { self.killed_up_to.max(self.killed_up_to_if_removed) } else { self.killed_up_to }
    }

    pub fn kills(&self, total: u8, is_removed: bool) -> bool {
        total <= self.low(is_removed) || self.killed_on.is_some_and(|high| total >= high)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ModifierFile {
    pub name: String,
    #[serde(default)]
    pub add: i8,
    pub hits: Option<Scale>,
    pub only: Option<Role>,
    #[serde(default)]
    pub own: Vec<String>,
    #[serde(default)]
    pub own_not: Vec<String>,
    #[serde(default)]
    pub enemy: Vec<String>,
    #[serde(default)]
    pub enemy_not: Vec<String>,
    #[serde(default)]
    pub ours: bool,
}
