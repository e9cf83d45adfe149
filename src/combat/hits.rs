//! What a hit does to a unit, and to the general with it.

use super::{Blow, Combat, Response, Stage};
use crate::dice::{Die, Face};
use crate::game::{Role, Sink};
use crate::rules::{HitRule, RuleSet, Strength};

pub(super) fn die(rules: &RuleSet) -> Die {
    match rules.hits {
        HitRule::Settle { die, .. } => die,
        HitRule::Remove { .. } => Die::D6,
    }
}

impl Combat {
    /// The highest face on which a hit costs this unit strength with no choice.
    pub fn loses_up_to(&self, rules: &RuleSet, on: Role) -> u8 {
        let HitRule::Settle { loses_up_to, .. } = &rules.hits else { return 0 };
        let own = loses_up_to.iter().find(|(quality, _)| self.fighters[on].words.has_any(*quality));
        own.or(loses_up_to.first()).map_or(0, |&(_, face)| face)
    }

    pub fn strength_left(&self, role: Role) -> Strength {
        self.fighters[role].strength - self.effects[role].lost
    }

    /// Hits left over once a unit has retreated or gone are dropped.
    pub(super) fn take_next_hit(&mut self, rules: &RuleSet, on: Role, facts: &mut impl Sink<Blow>) -> Option<Stage> {
        if self.hits[on] == 0 || self.effects[on].gone() {
            self.hits[on] = 0;
            return None;
        }
        self.hits[on] -= 1;
        match rules.hits {
            HitRule::Settle { .. } => Some(Stage::Settle { on }),
            HitRule::Remove { .. } => self.lose(rules, on, self.strength_left(on), facts),
        }
    }

    pub(super) fn settle(&mut self, rules: &RuleSet, on: Role, face: Face, facts: &mut impl Sink<Blow>) {
        let loses_up_to = self.loses_up_to(rules, on);
        facts.note(Blow::Settle { on, face, loses_up_to });
        if face.0 <= loses_up_to {
            self.pay(rules, on, facts);
        } else if self.fighters[on].can_retreat {
            self.stage = Stage::Respond { on };
        } else {
            self.respond(rules, on, Response::Stand, facts);
        }
    }

    pub(super) fn respond(&mut self, rules: &RuleSet, on: Role, response: Response, facts: &mut impl Sink<Blow>) {
        match response {
            Response::Stand => {
                facts.note(Blow::Stands { on, had_no_way_back: !self.fighters[on].can_retreat });
                self.pay(rules, on, facts);
            }
            Response::Retreat => {
                facts.note(Blow::Retreats { on });
                self.effects[on].retreats = true;
                self.go_on(rules, facts);
            }
        }
    }

    fn pay(&mut self, rules: &RuleSet, on: Role, facts: &mut impl Sink<Blow>) {
        match self.lose(rules, on, Strength::ONE, facts) {
            Some(stage) => self.stage = stage,
            None => self.go_on(rules, facts),
        }
    }

    /// Takes the loss, and returns the general's test if one follows.
    fn lose(&mut self, rules: &RuleSet, on: Role, lost: Strength, facts: &mut impl Sink<Blow>) -> Option<Stage> {
        self.effects[on].lost = self.effects[on].lost + lost;
        let left = self.strength_left(on);
        self.effects[on].removed = left.is_none();
        facts.note(Blow::Loses { on, lost, left });
        let has_general = self.fighters[on].words.has_any(rules.senses.general) && !self.effects[on].general_killed;
        (has_general && rules.generals.is_some()).then_some(Stage::RiskGeneral { on, faces: [None; 3] })
    }

    pub(super) fn risk_general(
        &mut self,
        rules: &RuleSet,
        on: Role,
        mut earlier: [Option<Face>; 3],
        face: Face,
        facts: &mut impl Sink<Blow>,
    ) {
        let Some(risk) = &rules.generals else { return };
        let thrown = earlier.iter().flatten().count();
        if let Some(slot) = earlier.get_mut(thrown).filter(|_| thrown + 1 < usize::from(risk.dice)) {
            *slot = Some(face);
            self.stage = Stage::RiskGeneral { on, faces: earlier };
            return;
        }
        let faces: Vec<Face> = earlier.into_iter().flatten().chain([face]).collect();
        let killed = faces.iter().map(|face| face.0).sum::<u8>() >= risk.killed_on;
        self.effects[on].general_killed = killed;
        facts.note(Blow::GeneralRisked { on, faces, killed });
        self.go_on(rules, facts);
    }
}
