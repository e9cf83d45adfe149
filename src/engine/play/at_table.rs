//! What need not be asked of a player at a real table.

use crate::engine::battle::{BattleState, Choice, Phase, UnitIx, Venue};
use crate::engine::combat::{CombatStage, Response};
use crate::engine::dice::Die;
use crate::engine::game::{Game, Need, Pair, Unrecorded};
use crate::engine::opponent::best_blow;
use crate::engine::view::Fighting;

impl Fighting {
    /// The one sensible answer to the question, if there is only one.
    pub fn plain_choice(&self) -> Option<Choice> {
        let (battle, state) = (&self.battle, &self.state);
        if !self.mode.keeps_the_books() || !matches!(battle.need(state), Need::Choice(_)) {
            return None;
        }
        match (state.phase, &battle.legal(state)[..]) {
            // The player may still be moving figures; and a unit is answered together with its place or its target.
            (Phase::Pick | Phase::Supply | Phase::Deploy { .. } | Phase::Act { .. }, _) => None,
            (Phase::Fight(fight), _) if matches!(fight.combat.stage, CombatStage::Respond { .. }) => {
                (!fight.combat.could_stand(&battle.rules)).then_some(Choice::Respond(Response::Retreat))
            }
            // A side can withdraw whenever it likes, without being asked.
            (Phase::Withdrawal { .. }, _) => Some(Choice::Withdraw(false)),
            (_, [only]) => Some(*only),
            _ => None,
        }
    }

    /// The answers that would pass to the next die with nothing else decided, and the battle as it would then stand.
    /// A player who throws that die has given them.
    pub fn way_to_next_die(&self) -> Option<(Vec<Choice>, BattleState, Die)> {
        let mut state = self.state.clone();
        let mut passes = Vec::new();
        while self.battle.venue() == Venue::Table {
            let pass = match (self.battle.need(&state), state.phase) {
                (Need::Throw(_, die), phase) if !passes.is_empty() && !matches!(phase, Phase::Draw { .. }) => {
                    return Some((passes, state, die));
                }
                (_, Phase::Pick) if passes.is_empty() => Choice::Done,
                (_, Phase::Ground) => Choice::Holding(Pair::default()),
                _ => return None,
            };
            self.battle.choose(&mut state, pass, &mut Unrecorded);
            passes.push(pass);
        }
        None
    }

    /// Whether the computer would pick this unit's target, from among those that the player says are in reach.
    pub fn picks_targets_for(&self, unit: UnitIx) -> bool {
        self.battle.venue() == Venue::Table && self.seats[self.battle.troop(unit).side].is_computer()
    }

    pub fn best_of(&self, unit: UnitIx, blows: Vec<Choice>) -> Option<Choice> {
        best_blow(&self.battle, &self.state, unit, blows)
    }

    /// How many of the side's activations have gone on combats. Those that went on moves only the player knows.
    pub fn combats_begun(&self) -> u8 {
        let has_fought = |&unit: &UnitIx| self.state[unit].acted && self.state[unit].activation.has_fought;
        self.battle.engagement.side(self.state.active).filter(has_fought).count().min(u8::MAX.into()) as u8
    }
}
