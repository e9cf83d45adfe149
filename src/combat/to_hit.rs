//! The score that an attack die needs.

use serde::{Deserialize, Serialize};

use super::Combat;
use crate::dice::{Die, Face};
use crate::game::Role;
use crate::rules::{Modifier, RuleSet, ToHit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub die: Die,
    /// The modified score that hits.
    pub basic: u8,
    /// One bit for each of the rule's modifiers that applies.
    applied: u64,
    pub extra: i8,
    /// All the modifiers together.
    pub total: i16,
    /// The lowest face that hits; above the die's faces if none does.
    pub needs: u8,
}

impl Score {
    pub fn hits(self, face: Face) -> bool {
        face.0 >= self.needs
    }

    pub fn hitting_faces(self) -> u8 {
        (self.die.0 + 1).saturating_sub(self.needs)
    }

    pub fn chance(self) -> f32 {
        f32::from(self.hitting_faces()) / f32::from(self.die.0)
    }

    pub fn modifiers(self, method: &ToHit) -> impl Iterator<Item = &Modifier> {
        method.modifiers.iter().enumerate().filter(move |(bit, _)| self.applied >> bit & 1 == 1).map(|(_, one)| one)
    }
}

impl Combat {
    pub fn method<'a>(&self, rules: &'a RuleSet) -> &'a ToHit {
        rules.attack(self.attack).unwrap_or(&rules.melee)
    }

    pub fn score(&self, rules: &RuleSet, by: Role) -> Score {
        let method = self.method(rules);
        let (own, enemy) = (self.fighters[by], self.fighters[by.other()]);
        let basic =
            method.needs.iter().find(|(_, word, _)| own.words.has_any(*word)).map_or(method.need, |need| need.2);
        let (mut applied, mut total) = (0, i16::from(own.extra));
        for (bit, modifier) in method.modifiers.iter().enumerate() {
            if modifier.applies(own.words, enemy.words) {
                applied |= 1 << bit;
                total += i16::from(modifier.add);
            }
        }
        let needs = (i16::from(basic) - total).clamp(i16::from(method.always_misses) + 1, u8::MAX.into()) as u8;
        Score { die: method.die, basic, applied, extra: own.extra, total, needs }
    }
}
