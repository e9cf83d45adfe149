//! A unit as one combat sees it.

use crate::engine::army::Unit;
use crate::engine::game::Pair;
use crate::engine::rules::{RuleSet, Stat, Strength, TypeId, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub kind: TypeId,
    pub strength: Strength,
    /// What it began the battle with.
    pub started: Strength,
    pub words: Words,
    /// Added to its throw, by the player.
    pub extra: i8,
    /// Added by a scenario, if it has all these words.
    pub bonus: (Words, i8),
    /// The number that the player says it needs, in place of the rules' own.
    pub need: Option<u8>,
    pub can_retreat: bool,
    /// `None` if it cannot shoot; 0 for a weapon that is used only in contact.
    pub range: Option<u8>,
    pub melee_dice: u8,
    pub fire_dice: u8,
    /// 0 for none.
    pub save: u8,
    /// What each of its bases takes, if it is counted in bases.
    pub hits_per_base: Option<u8>,
    /// The rating of the general who is with it, if it has that word.
    pub general: u8,
}

impl Fighter {
    /// The unit with nothing said of its situation.
    pub fn of(unit: &Unit, kind: TypeId, rules: &RuleSet) -> Self {
        let own = rules.unit_type(kind);
        let stat = |stat| unit.stat(stat, rules);
        Self {
            kind,
            strength: unit.strength,
            started: unit.strength,
            words: (rules.type_words(kind) | unit.grades(rules)).when(!unit.is_general()),
            extra: 0,
            bonus: (Words::NONE, 0),
            need: None,
            can_retreat: true,
            range: unit.range(rules).or(own.fights.then_some(1)),
            melee_dice: stat(Stat::Melee).unwrap_or(1),
            fire_dice: stat(Stat::Shoot).unwrap_or(own.fire_dice.max(1)),
            save: stat(Stat::Save).unwrap_or(0),
            hits_per_base: own.hits_per_base.filter(|_| unit.stats.contains_key(&Stat::Bases)),
            general: 0,
        }
    }

    /// What a general lends to a unit: his combat rating, or else his own strength.
    pub fn rating(combat: Option<u8>, strength: Strength) -> u8 {
        combat.unwrap_or(strength.0 as u8)
    }

    /// How many areas off it can strike. Anything can strike the next.
    pub fn reach(&self) -> u8 {
        self.range.unwrap_or(0).max(1)
    }

    /// The same unit at another strength, with the words that follow from it.
    pub fn at_strength(mut self, strength: Strength, rules: &RuleSet) -> Self {
        self.strength = strength;
        self.words |= rules.senses.half_strength.when(strength.0 * 2 <= self.started.0)
            | rules.senses.shaken.when(rules.has_stamina() && strength.is_none());
        self
    }

    pub(super) fn general_rating(&self, rules: &RuleSet) -> u8 {
        if self.words.has_any(rules.senses.general) { self.general } else { 0 }
    }
}

/// What the distance to its target says of an attacker.
pub fn range_words(rules: &RuleSet, fighters: &Pair<Fighter>, range: u8) -> Words {
    let senses = &rules.senses;
    senses.point_blank.when(range <= 1)
        | senses.long_range.when(range > fighters.attacker.reach().div_ceil(2))
        | senses.out_of_reach.when(range > fighters.defender.reach())
}
