//! A combat as a game: what it needs next, and what each answer does.

use std::convert::Infallible;

use super::{Blow, Combat, CombatStage, Response, hits};
use crate::engine::dice::{Die, Face};
use crate::engine::game::{Game, Need, Role, Sink};
use crate::engine::rules::RuleSet;

impl Game for RuleSet {
    type Player = Role;
    type Subgame = Infallible;
    type State = Combat;
    type Choice = Response;
    type Fact = Blow;

    fn need(&self, combat: &Combat) -> Need {
        let die = self.attack(combat.attack).die;
        match combat.stage {
            CombatStage::Strike { by, .. } | CombatStage::Total { by, .. } => Need::Throw(by, die),
            CombatStage::ThrowOff { earlier } => Need::Throw(earlier.map_or(Role::Attacker, |_| Role::Defender), die),
            CombatStage::Settle { on } | CombatStage::Save { on } => Need::Throw(on, hits::die(self)),
            CombatStage::Respond { on, .. } => Need::Choice(on),
            CombatStage::RiskGeneral { on, .. } => {
                Need::Throw(on, self.generals.as_ref().map_or(Die::D6, |risk| risk.die))
            }
            CombatStage::Over => Need::Nothing,
        }
    }

    fn choices(&self, combat: &Combat, choices: &mut Vec<Response>) {
        if let CombatStage::Respond { .. } = combat.stage {
            choices.extend([Response::Retreat, Response::Stand]);
        }
    }

    fn choose(&self, combat: &mut Combat, response: Response, facts: &mut impl Sink<Blow>) {
        combat.respond(self, response, facts);
    }

    fn throw(&self, combat: &mut Combat, face: Face, facts: &mut impl Sink<Blow>) {
        combat.begun = true;
        match combat.stage {
            CombatStage::Strike { by, dice_left, volley } => combat.strike(self, (by, dice_left, volley), face, facts),
            CombatStage::Total { by, .. } => combat.total(self, by, face, facts),
            CombatStage::ThrowOff { earlier } => combat.throw_off(self, earlier, face, facts),
            CombatStage::Settle { on } => combat.settle(self, on, face, facts),
            CombatStage::Save { on } => combat.save(self, on, face, facts),
            CombatStage::RiskGeneral { on, faces } => combat.risk_general(self, on, faces, face, facts),
            CombatStage::Respond { .. } | CombatStage::Over => {}
        }
    }
}
