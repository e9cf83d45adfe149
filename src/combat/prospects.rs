//! What each unit can expect to lose, for a commander who weighs a combat before he starts it.

use super::Combat;
use crate::game::{Pair, Role};
use crate::rules::{HitMethod, Method, RuleSet};

impl Combat {
    /// A retreat counts as the strength point that it saves.
    pub fn expected_harm(&self, rules: &RuleSet) -> Pair<f32> {
        let rule = rules.attack(self.attack);
        let Method::Opposed(method) = &rule.method else {
            let harm = |on: Role| self.expected_hits(rules, on.other()) * self.unsaved(rules, on);
            return Pair::new(harm(Role::Attacker), harm(Role::Defender));
        };
        let (added, faces) = (Pair::each(|role| self.score(rules, role).added()), f32::from(rule.die.0));
        let mut expected = Pair::<f32>::default();
        for (one, two) in rule.die.faces().flat_map(|one| rule.die.faces().map(move |two| (one, two))) {
            let harms =
                self.harms(method, Pair::new(added.attacker + i16::from(one.0), added.defender + i16::from(two.0)));
            for role in Role::BOTH {
                let lost = harms.map_or(0.5, |harms| harms[role].lose.min(self.fighters[role].strength).0 as f32);
                expected[role] += lost / (faces * faces);
            }
        }
        expected
    }

    #[inline(always)]
    fn expected_hits(&self, rules: &RuleSet, by: Role) -> f32 {
        if !self.strikes(rules, by) {
            return 0.0;
        }
        let is_forestalled = matches!(rules.hits.method, HitMethod::Remove) && self.strikes_first(rules, by.other());
        let lives = if is_forestalled { 1.0 - self.score(rules, by.other()).chance() } else { 1.0 };
        lives * f32::from(self.dice(rules, by)) * self.score(rules, by).chance()
    }

    fn unsaved(&self, rules: &RuleSet, on: Role) -> f32 {
        match (&rules.hits.method, self.fighters[on].save) {
            (HitMethod::Save { die }, save @ 1..) => (f32::from(save - 1) / f32::from(die.0)).min(1.0),
            _ => 1.0,
        }
    }
}
