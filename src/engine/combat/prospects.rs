//! What each unit can expect to lose, for a commander who weighs a combat before he starts it.

use super::Combat;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::{HitMethod, Method, Opposed, RuleSet};

impl Combat {
    /// A retreat counts as the strength point that it saves.
    #[inline(never)]
    pub fn expected_harm(&self, rules: &RuleSet) -> Pair<f32> {
        if let Method::Opposed(method) = &rules.attack(self.attack).method {
            return self.expected_of_opposed(rules, method);
        }
        let chance = Pair::new(self.chance_to_hit(rules, Role::Attacker), self.chance_to_hit(rules, Role::Defender));
        Pair::new(self.expected_loss(rules, Role::Attacker, chance), self.expected_loss(rules, Role::Defender, chance))
    }

    #[inline(never)]
    fn expected_of_opposed(&self, rules: &RuleSet, method: &Opposed) -> Pair<f32> {
        let die = rules.attack(self.attack).die;
        let added = Pair::each(|role| self.score(rules, role).added());
        let faces = f32::from(die.0);
        let mut expected = Pair::<f32>::default();
        for (one, two) in die.faces().flat_map(|one| die.faces().map(move |two| (one, two))) {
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
    fn chance_to_hit(&self, rules: &RuleSet, by: Role) -> f32 {
        if self.strikes(rules, by) { self.score(rules, by).mean_hits(rules.attack(self.attack)) } else { 0.0 }
    }

    #[inline(always)]
    fn expected_loss(&self, rules: &RuleSet, on: Role, chance: Pair<f32>) -> f32 {
        let forestalls = matches!(rules.hits.method, HitMethod::Remove) && self.strikes_first(rules, on);
        let enemy_lives = if forestalls { 1.0 - chance[on].min(1.0) } else { 1.0 };
        if chance[on.other()] == 0.0 {
            return 0.0;
        }
        enemy_lives * f32::from(self.dice(rules, on.other())) * chance[on.other()] * self.unsaved(rules, on)
    }

    #[inline(always)]
    fn unsaved(&self, rules: &RuleSet, on: Role) -> f32 {
        match (&rules.hits.method, self.fighters[on].save) {
            (HitMethod::Save { die }, save @ 1..) => (f32::from(save - 1) / f32::from(die.0)).min(1.0),
            _ => 1.0,
        }
    }
}
