//! The end of a turn: morale, supply, the ground that is held, and whether anyone withdraws.

use crate::engine::battle::task::BattleTask;
use crate::engine::battle::{Battle, BattleResult, BattleState, Cause, Fact, Phase, Venue};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::Occasion;

impl Battle {
    pub(super) fn close_turn(&self, state: &mut BattleState) {
        state.lot = None;
        state.plan(self.rules.supply.map(|_| BattleTask::Supply).into_iter().chain([BattleTask::EndTurn]));
        let after_losing = self.rules.morale.as_ref().map(|morale| morale.after_losing).unwrap_or_default();
        self.call_tests(state, Occasion::Battered, |state, unit| {
            self.engagement.unit(unit).full - state[unit].remains.strength >= after_losing
        });
    }

    pub(in crate::engine::battle) fn end_turn(
        &self,
        state: &mut BattleState,
        facts: &mut impl Sink<Fact>,
    ) -> Option<Phase> {
        if self.venue == Venue::Table && Role::BOTH.iter().any(|&side| self.objective(side).is_some()) {
            return Some(Phase::Ground);
        }
        self.after_ground(state, Pair::each(|side| self.holds_objective(state, side)), facts)
    }

    pub(in crate::engine::battle) fn judge_ground(
        &self,
        state: &mut BattleState,
        holding: Pair<bool>,
        facts: &mut impl Sink<Fact>,
    ) {
        let question = self.after_ground(state, holding, facts);
        self.ask(state, question, facts);
    }

    fn after_ground(&self, state: &mut BattleState, holding: Pair<bool>, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        state.held = Pair::each(|side| if holding[side] { state.held[side].saturating_add(1) } else { 0 });
        match self.verdict_at_end_of_turn(state) {
            Some((result, cause)) => Some(self.end(state, result, cause, facts)),
            // On a table the player withdraws when they please, so there is no need to ask every turn.
            None if self.venue == Venue::Table || state.turn >= self.last_turn() => self.begin_turn(state, facts),
            None => Some(Phase::Withdrawal { side: Role::Attacker, attacker_withdraws: false }),
        }
    }

    pub(in crate::engine::battle) fn answer_withdrawal(
        &self,
        state: &mut BattleState,
        side: Role,
        attacker_withdraws: bool,
        withdraws: bool,
        facts: &mut impl Sink<Fact>,
    ) {
        let question = match BattleResult::when_beaten(Pair::new(attacker_withdraws, withdraws)) {
            _ if side == Role::Attacker => {
                Some(Phase::Withdrawal { side: Role::Defender, attacker_withdraws: withdraws })
            }
            Some(result) => Some(self.end(state, result, Cause::Withdrawal, facts)),
            None => self.begin_turn(state, facts),
        };
        self.ask(state, question, facts);
    }
}
