//! Both sides throw, and the totals are compared.

use super::{Blow, Combat, CombatStage, Harm};
use crate::engine::dice::Face;
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Opposed, Retreat, RuleSet, Strength, Tie};

const ONE_LOST: Harm = Harm { lose: Strength::ONE, retreat: Retreat::No };

impl Combat {
    /// `None` for a tie that must be thrown off.
    pub(super) fn harms(&self, method: &Opposed, totals: Pair<i16>) -> Option<Pair<Harm>> {
        match method.tie {
            Tie::ThrowOff if totals.attacker == totals.defender => return None,
            Tie::NoEffect if totals.attacker == totals.defender => return Some(Pair::default()),
            _ => {}
        }
        Some(Pair::each(|role| {
            let fighter = &self.fighters[role];
            let own = totals[role];
            let enemy = totals[role.other()];
            let is_spared = fighter.words.has_any(method.unharmed) || method.one_sided && own < enemy;
            let winner = self.fighters[role.other()].words;
            match method.results.iter().rfind(|row| row.fits(own, enemy) && row.is_between(fighter.words, winner)) {
                _ if own > enemy || role == Role::Attacker && is_spared => Harm::default(),
                Some(row) if own < enemy => Harm {
                    lose: if row.removed { fighter.strength } else { row.lose },
                    retreat: if fighter.words.has_any(method.gives_way) { Retreat::Also } else { row.retreat },
                },
                _ => ONE_LOST,
            }
        }))
    }

    pub(super) fn total(&mut self, rules: &RuleSet, by: Role, face: Face, facts: &mut impl Sink<Blow>) {
        let score = self.score(rules, by);
        facts.note(Blow::Total { by, face, score });
        let total = i16::from(face.0) + score.added();
        let CombatStage::Total { by: Role::Defender, earlier } = self.stage else {
            return self.stage = CombatStage::Total { by: Role::Defender, earlier: total };
        };
        let totals = Pair::new(earlier, total);
        facts.note(Blow::Compared { totals });
        match rules.attack(self.attack).opposed().and_then(|method| self.harms(method, totals)) {
            Some(harms) => {
                self.harms = harms;
                self.next_task(rules, facts);
            }
            None => self.stage = CombatStage::ThrowOff { earlier: None },
        }
    }

    pub(super) fn throw_off(
        &mut self,
        rules: &RuleSet,
        earlier: Option<Face>,
        face: Face,
        facts: &mut impl Sink<Blow>,
    ) {
        let Some(earlier) = earlier else { return self.stage = CombatStage::ThrowOff { earlier: Some(face) } };
        facts.note(Blow::ThrowOff { faces: Pair::new(earlier, face) });
        if earlier == face {
            self.stage = CombatStage::ThrowOff { earlier: None };
        } else {
            self.harms[if earlier < face { Role::Attacker } else { Role::Defender }] = ONE_LOST;
            self.next_task(rules, facts);
        }
    }

    /// In an opposed throw, how many of the pairs of faces give each side the higher total. The rest are level.
    pub fn winning_throws(&self, rules: &RuleSet) -> Pair<u16> {
        let scores = Pair::each(|role| self.score(rules, role));
        let wins = |role: Role| {
            let die = scores[role].die;
            let lead = scores[role].added() - scores[role.other()].added();
            die.faces().map(|face| (i16::from(face.0) + lead - 1).clamp(0, die.0.into()) as u16).sum()
        };
        Pair::each(wins)
    }
}
