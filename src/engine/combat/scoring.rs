//! Works out the score of each die in a combat.

use super::{Combat, Score, Volley};
use crate::engine::game::Role;
use crate::engine::rules::{Addend, Method, RuleSet};

impl Combat {
    #[inline(always)]
    pub fn score(&self, rules: &RuleSet, by: Role) -> Score {
        self.score_of(rules, by, Volley::Main)
    }

    #[inline(always)]
    pub fn score_of(&self, rules: &RuleSet, by: Role, volley: Volley) -> Score {
        let rule = rules.attack(self.attack);
        let own = &self.fighters[by];
        let enemy = &self.fighters[by.other()];
        let is_plain = own.need.is_some() || volley == Volley::Opening;
        let modifiers = rule.likely_modifiers(own.words, enemy.words).take_while(|_| !is_plain);
        let score = Score::modified(rule.die, modifiers, by, own, enemy.words);
        match &rule.method {
            Method::ToHit(method) => {
                let basic = match method.volley.filter(|_| volley == Volley::Opening) {
                    Some((_, need)) => need,
                    None => own.need.unwrap_or_else(|| method.need_of(own.words)),
                };
                let needs = match method.or_under {
                    true => (i16::from(basic) + score.total).clamp(0, rule.die.0.into()),
                    false => (i16::from(basic) - score.total)
                        .clamp(i16::from(method.always_misses) + 1, method.always_hits.unwrap_or(u8::MAX).into()),
                };
                Score { basic, needs: needs as u8, or_under: method.or_under, ..score }
            }
            Method::Opposed(method) => {
                let kind = rules.unit_type(own.kind);
                let (basic, general) = match (method.adds, by) {
                    (Addend::Nothing, _) => (0, 0),
                    (Addend::AttackAndDefence, Role::Attacker) => (kind.attack, 0),
                    (Addend::AttackAndDefence, Role::Defender) => (kind.defence, 0),
                    (Addend::Factor, _) => (rules.factor(own.kind, enemy.words), 0),
                    (Addend::Strength, _) => (own.strength.0 as u8, own.general_rating(rules)),
                    (Addend::LeadInStrength, _) => ((own.strength - enemy.strength).0 as u8, 0),
                };
                Score { basic, general, ..score }
            }
        }
    }
}
