//! What a die needs, or what is added to it.

use super::Fighter;
use crate::engine::dice::{Die, Face};
use crate::engine::game::Role;
use crate::engine::rules::{AttackRule, Modifier, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub die: Die,
    /// The modified score that hits; in an opposed throw, the unit's own figure.
    pub basic: u8,
    /// A general's power, in an opposed throw.
    pub general: u8,
    /// One bit for each of the rule's modifiers that applies.
    pub applied: u64,
    pub extra: i16,
    /// All the modifiers together.
    pub total: i16,
    /// The lowest face that hits, or with `or_under` the highest. It is off the die if none does.
    pub needs: u8,
    pub or_under: bool,
}

impl Score {
    /// The modifiers alone.
    #[inline(always)]
    pub(super) fn modified<'a>(
        die: Die,
        modifiers: impl Iterator<Item = (usize, &'a Modifier)>,
        role: Role,
        own: &Fighter,
        enemy: Words,
    ) -> Self {
        let bonus = if own.words.has_all(own.bonus.0) { own.bonus.1 } else { 0 };
        let extra = i16::from(own.extra) + i16::from(bonus);
        let mut score = Self { die, basic: 0, general: 0, applied: 0, extra, total: extra, needs: 0, or_under: false };
        for (bit, modifier) in modifiers {
            if modifier.applies(role, own.words, enemy) {
                score.applied |= 1 << bit;
                score.total += i16::from(modifier.add);
            }
        }
        score
    }

    pub fn hits(self, face: Face) -> bool {
        if self.or_under { face.0 <= self.needs } else { face.0 >= self.needs }
    }

    /// The hits that one die scores, before any halving or doubling.
    #[inline(always)]
    pub fn hits_scored(self, rule: &AttackRule, face: Face) -> u8 {
        match rule.is_die_the_hits() {
            true => (i16::from(face.0) + self.total).clamp(0, u8::MAX.into()) as u8,
            false => self.hits(face).into(),
        }
    }

    /// The hits that a handful scores in the end.
    pub fn hits_from(self, rule: &AttackRule, faces: &[Face]) -> u8 {
        let scored = faces.iter().fold(0_u8, |hits, &face| hits.saturating_add(self.hits_scored(rule, face)));
        rule.scaled(scored, self.applied)
    }

    /// What one die scores on average.
    #[inline(always)]
    pub fn mean_hits(self, rule: &AttackRule) -> f32 {
        match rule.doublings(self.applied) {
            _ if rule.is_die_the_hits() => {
                let all: f32 = self.die.faces().map(|face| f32::from(self.hits_from(rule, &[face]))).sum();
                all / f32::from(self.die.0)
            }
            0 => self.chance(),
            doublings => self.chance() * 2.0_f32.powi(doublings),
        }
    }

    pub fn hitting_faces(self) -> u8 {
        if self.or_under { self.needs.min(self.die.0) } else { (self.die.0 + 1).saturating_sub(self.needs) }
    }

    pub fn chance(self) -> f32 {
        f32::from(self.hitting_faces()) / f32::from(self.die.0)
    }

    /// All that is added to the die in an opposed throw.
    pub fn added(self) -> i16 {
        i16::from(self.basic) + i16::from(self.general) + self.total
    }

    pub fn modifiers(self, all: &[Modifier]) -> impl Iterator<Item = &Modifier> {
        all.iter().enumerate().filter(move |(bit, _)| self.applied >> bit & 1 == 1).map(|(_, one)| one)
    }
}
