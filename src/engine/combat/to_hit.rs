//! Dice thrown to hit: how many, and the volleys that they come in.

use super::{Blow, Combat, CombatStage, Volley};
use crate::engine::dice::Face;
use crate::engine::game::{Role, Sink};
use crate::engine::rules::{Attack, RuleSet};

impl Combat {
    #[inline(always)]
    pub fn dice(&self, rules: &RuleSet, role: Role) -> u8 {
        let fighter = &self.fighters[role];
        let Some(method) = rules.attack(self.attack).to_hit() else { return 1 };
        match (method.figures_a_die, fighter.hits_per_base, self.attack) {
            (Some(_), Some(hits), _) => 2 * (fighter.strength.0 as u8).div_ceil(hits),
            (Some(figures), None, _) => (fighter.strength.0 as u8 / figures).max(1),
            (None, _, Attack::Fire) => fighter.fire_dice,
            (None, _, Attack::Melee) => fighter.melee_dice,
        }
    }

    pub fn has_opening_volley(&self, rules: &RuleSet, role: Role) -> bool {
        let volley = rules.attack(self.attack).to_hit().and_then(|method| method.volley);
        self.fighters.attacker.words.has_any(rules.senses.first_round)
            && volley.is_some_and(|(word, _)| self.fighters[role].words.has_any(word))
    }

    /// `None` for a unit with no dice to throw.
    pub(super) fn first_volley(&self, rules: &RuleSet, by: Role) -> Option<CombatStage> {
        let volley = if self.has_opening_volley(rules, by) { Volley::Opening } else { Volley::Main };
        Some(self.dice(rules, by)).filter(|&dice| dice > 0).map(|dice_left| CombatStage::Strike {
            by,
            dice_left,
            volley,
        })
    }

    pub(super) fn strike(
        &mut self,
        rules: &RuleSet,
        (by, dice_left, volley): (Role, u8, Volley),
        face: Face,
        facts: &mut impl Sink<Blow>,
    ) {
        let score = self.score_of(rules, by, volley);
        let fighter = &self.fighters[by];
        facts.note(Blow::Strike { by, face, score, volley });
        let rule = rules.attack(self.attack);
        self.hits[by.other()] = self.hits[by.other()].saturating_add(score.hits_scored(rule, face));
        let rerolls = rule.to_hit().is_some_and(|method| method.general_rerolls);
        if rerolls && volley == Volley::Main && !score.hits(face) {
            self.misses = (self.misses + 1).min(fighter.general_rating(rules));
        }
        let jams_on = rules.unit_type(fighter.kind).jams_on_ones.filter(|_| self.attack == Attack::Fire);
        self.ones += u8::from(jams_on.is_some() && face == Face(1));
        self.stage = match volley {
            _ if dice_left > 1 => CombatStage::Strike { by, dice_left: dice_left - 1, volley },
            Volley::Opening => CombatStage::Strike { by, dice_left: self.dice(rules, by), volley: Volley::Main },
            _ if self.misses > 0 => {
                CombatStage::Strike { by, dice_left: std::mem::take(&mut self.misses), volley: Volley::Again }
            }
            _ => {
                if rule.doublings(score.applied) != 0 {
                    self.hits[by.other()] = rule.scaled(self.hits[by.other()], score.applied);
                }
                if jams_on.is_some_and(|ones| std::mem::take(&mut self.ones) >= ones) {
                    self.effects[by].jammed = true;
                    facts.note(Blow::Jams { by });
                }
                return self.next_task(rules, facts);
            }
        };
    }
}
