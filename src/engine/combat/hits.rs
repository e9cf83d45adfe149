//! What a hit does to a unit, and to the general with it.

use super::{Blow, Combat, CombatStage, Harm, Response};
use crate::engine::dice::{Die, Face};
use crate::engine::game::{Role, Sink};
use crate::engine::rules::{HitMethod, Retreat, RuleSet, Strength};

pub(super) fn die(rules: &RuleSet) -> Die {
    match rules.hits.method {
        HitMethod::Settle { die, .. } | HitMethod::Save { die } => die,
        _ => Die::D6,
    }
}

impl Combat {
    /// Whether the unit that is asked to stand or retreat would outlive standing.
    pub fn could_stand(&self, rules: &RuleSet) -> bool {
        matches!(self.stage, CombatStage::Respond { on, price } if !rules.hits.sudden_death && self.strength_left(on) > price)
    }

    /// The highest face on which a hit costs this unit strength with no choice.
    pub fn loses_up_to(&self, rules: &RuleSet, on: Role) -> u8 {
        let HitMethod::Settle { loses_up_to, .. } = &rules.hits.method else { return 0 };
        let own = loses_up_to.iter().find(|(quality, _)| self.fighters[on].words.has_any(*quality));
        own.or(loses_up_to.first()).map_or(0, |&(_, face)| face)
    }

    pub fn strength_left(&self, role: Role) -> Strength {
        self.fighters[role].strength - self.effects[role].lost
    }

    /// The hits that a unit has yet to answer for.
    pub fn hits_on(&self, role: Role) -> u8 {
        self.hits[role]
    }

    /// Whether a beaten unit must keep going until no enemy is adjacent.
    pub fn must_get_clear(&self, role: Role) -> bool {
        self.harms[role].retreat == Retreat::UntilClear
    }

    /// Whether a unit has nothing coming.
    pub(super) fn is_unscathed(&self, role: Role) -> bool {
        self.hits[role] == 0 && self.harms[role] == Harm::default()
    }

    /// Takes what a unit has coming, up to the next thing that must be asked.
    /// Hits left over once it has retreated or gone are dropped.
    #[inline(never)]
    pub(super) fn suffer(&mut self, rules: &RuleSet, on: Role, facts: &mut impl Sink<Blow>) -> Option<CombatStage> {
        loop {
            if self.effects[on].gone() {
                self.hits[on] = 0;
                return None;
            }
            let stage = if self.harms[on] != Harm::default() {
                self.take_harm(rules, on, facts)
            } else if self.hits[on] > 0 {
                self.take_hit(rules, on, facts)
            } else {
                return None;
            };
            if stage.is_some() {
                return stage;
            }
        }
    }

    fn take_harm(&mut self, rules: &RuleSet, on: Role, facts: &mut impl Sink<Blow>) -> Option<CombatStage> {
        let Harm { lose, retreat } = self.harms[on];
        if retreat == Retreat::Instead {
            self.harms[on] = Harm::default();
            self.offer_retreat(rules, on, lose, facts)
        } else if !lose.is_none() {
            self.harms[on].lose = Strength::NONE;
            self.lose(rules, on, lose, facts)
        } else if self.fighters[on].can_retreat {
            self.retreat(on, facts);
            None
        } else {
            self.harms[on] = Harm::default();
            self.offer_retreat(rules, on, Strength::ONE, facts)
        }
    }

    fn take_hit(&mut self, rules: &RuleSet, on: Role, facts: &mut impl Sink<Blow>) -> Option<CombatStage> {
        let hits = self.hits[on];
        self.hits[on] -= 1;
        match rules.hits.method {
            HitMethod::Settle { .. } => Some(CombatStage::Settle { on }),
            HitMethod::Save { .. } if self.fighters[on].save > 0 => Some(CombatStage::Save { on }),
            HitMethod::Choose => self.offer_retreat(rules, on, Strength::ONE, facts),
            HitMethod::Remove => self.lose(rules, on, self.strength_left(on), facts),
            HitMethod::Lose | HitMethod::Save { .. } => {
                self.hits[on] = 0;
                self.lose(rules, on, Strength(hits.into()), facts)
            }
        }
    }

    fn offer_retreat(
        &mut self,
        rules: &RuleSet,
        on: Role,
        price: Strength,
        facts: &mut impl Sink<Blow>,
    ) -> Option<CombatStage> {
        if self.fighters[on].can_retreat {
            return Some(CombatStage::Respond { on, price });
        }
        facts.note(Blow::Stands { on, had_no_way_back: true });
        self.lose(rules, on, price, facts)
    }

    fn retreat(&mut self, on: Role, facts: &mut impl Sink<Blow>) {
        facts.note(Blow::Retreats { on });
        self.effects[on].retreats = true;
    }

    pub(super) fn settle(&mut self, rules: &RuleSet, on: Role, face: Face, facts: &mut impl Sink<Blow>) {
        let loses_up_to = self.loses_up_to(rules, on);
        facts.note(Blow::Settle { on, face, loses_up_to });
        let stage = match face.0 <= loses_up_to {
            true => self.lose(rules, on, Strength::ONE, facts),
            false => self.offer_retreat(rules, on, Strength::ONE, facts),
        };
        self.ask_or_go_on(stage, rules, facts);
    }

    pub(super) fn save(&mut self, rules: &RuleSet, on: Role, face: Face, facts: &mut impl Sink<Blow>) {
        let needs = self.fighters[on].save;
        facts.note(Blow::Save { on, face, needs });
        let stage = if face.0 < needs { self.lose(rules, on, Strength::ONE, facts) } else { None };
        self.ask_or_go_on(stage, rules, facts);
    }

    pub(super) fn respond(&mut self, rules: &RuleSet, response: Response, facts: &mut impl Sink<Blow>) {
        let CombatStage::Respond { on, price } = self.stage else { return };
        let stage = match response {
            Response::Stand => {
                facts.note(Blow::Stands { on, had_no_way_back: false });
                self.lose(rules, on, price, facts)
            }
            Response::Retreat => {
                self.retreat(on, facts);
                None
            }
        };
        self.ask_or_go_on(stage, rules, facts);
    }

    fn ask_or_go_on(&mut self, stage: Option<CombatStage>, rules: &RuleSet, facts: &mut impl Sink<Blow>) {
        match stage {
            Some(stage) => self.stage = stage,
            None => self.go_on(rules, facts),
        }
    }

    /// Takes the loss, and returns the general's test if one follows.
    fn lose(&mut self, rules: &RuleSet, on: Role, lost: Strength, facts: &mut impl Sink<Blow>) -> Option<CombatStage> {
        let lost = match self.strength_left(on) {
            _ if rules.has_stamina() => lost,
            left if rules.hits.sudden_death => left,
            left => lost.min(left),
        };
        self.effects[on].lost = self.effects[on].lost + lost;
        let left = self.strength_left(on);
        self.effects[on].removed = left.is_none() && !rules.has_stamina();
        facts.note(Blow::Loses { on, lost, left });
        let has_general = self.fighters[on].words.has_any(rules.senses.general) && !self.effects[on].general_killed;
        (has_general && rules.generals.is_some()).then_some(CombatStage::RiskGeneral { on, faces: [None; 3] })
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
            self.stage = CombatStage::RiskGeneral { on, faces: earlier };
            return;
        }
        let faces: Vec<Face> = earlier.into_iter().flatten().chain([face]).collect();
        let killed = risk.kills(faces.iter().map(|face| face.0).sum(), self.effects[on].removed);
        self.effects[on].general_killed = killed;
        facts.note(Blow::GeneralRisked { on, faces, killed });
        self.go_on(rules, facts);
    }
}
