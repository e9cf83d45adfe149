//! What is still to be done before the turn goes on. One action can set off a chain of retreats and tests, so each
//! link is a task, and any task may stop to ask something.

use super::{Battle, BattleState, BattleTask, Fact, Phase};
use crate::engine::game::Sink;

impl BattleState {
    /// Puts tasks ahead of all others, to be done in the order given.
    #[inline(always)]
    pub(super) fn plan(&mut self, tasks: impl IntoIterator<Item = BattleTask, IntoIter: DoubleEndedIterator>) {
        for task in tasks.into_iter().rev() {
            self.agenda.push(task);
        }
    }
}

impl Battle {
    /// Runs on to the next thing that must be asked.
    pub(super) fn proceed(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        loop {
            if (!state.is_judged || state.is_over()) && self.end_if_beaten(state, facts) {
                return;
            }
            let Some(task) = state.agenda.pop() else {
                if self.resume_part(state, facts) {
                    return;
                }
                continue;
            };
            if let Some(phase) = self.carry_out(state, task, facts) {
                return state.phase = phase;
            }
        }
    }

    /// Returns the question that the task has come to, if any.
    #[inline(never)]
    fn carry_out(&self, state: &mut BattleState, task: BattleTask, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        match task {
            BattleTask::SetUp => self.set_up(state, facts),
            BattleTask::Try(side, trial) => self.is_due(state, trial).then_some(Phase::Trial { side, trial }),
            BattleTask::Do(unit, action) => self.perform(state, unit, action, facts),
            BattleTask::Invite { unit, companion } => {
                self.may_follow(state, companion, unit).then_some(Phase::Escort { unit, companion })
            }
            BattleTask::Continue(unit) => self.go_on_with(state, unit),
            BattleTask::Fight(attack, units) => self.begin_fight(state, attack, units, facts),
            BattleTask::Round(units) => {
                self.round_if_engaged(state, units);
                None
            }
            BattleTask::Ambush(units) => self.spring_ambush(state, units, facts),
            BattleTask::Morale(summons) => self.call_test(state, summons),
            BattleTask::Retreat { unit, from, until_clear } => self.retreat(state, unit, from, until_clear, facts),
            BattleTask::Aftermath { units, areas } => self.aftermath(state, units, areas),
            BattleTask::Retire { unit, from } => {
                self.can_retreat(state, unit, from).then_some(Phase::Retire { unit, from })
            }
            BattleTask::EndVolleys => self.end_volleys(state),
            BattleTask::EndPeriod => self.next_period(state, facts),
            BattleTask::Supply => self.trace_supply(state, facts),
            BattleTask::EndTurn => self.end_turn(state, facts),
            BattleTask::Refill => self.refill_sectors(state, facts),
            BattleTask::SameRound => self.sector_fight(state, facts),
            BattleTask::NextRound => self.next_round(state, facts),
        }
    }

    /// Asks a question, or with none goes on with the agenda.
    pub(super) fn ask(&self, state: &mut BattleState, question: Option<Phase>, facts: &mut impl Sink<Fact>) {
        match question {
            Some(phase) => state.phase = phase,
            None => self.proceed(state, facts),
        }
    }
}
