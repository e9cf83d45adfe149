//! A die each, and who goes first.

use std::cmp::Ordering;

use crate::engine::battle::task::BattleTask;
use crate::engine::battle::{Battle, BattleState, Fact, Period, Phase, Venue};
use crate::engine::dice::{Die, Face};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::TurnRule;

impl Battle {
    pub(in crate::engine::battle) fn initiative_die(&self) -> Die {
        match self.rules.turn {
            TurnRule::ActivationDice { die, .. } | TurnRule::Phases { die } => die,
            _ => Die::D6,
        }
    }

    /// Whether the throw is also how many units may act.
    pub fn initiative_counts(&self) -> bool {
        matches!(self.rules.turn, TurnRule::ActivationDice { .. } | TurnRule::Phases { .. })
    }

    pub(in crate::engine::battle) fn throw_initiative(
        &self,
        state: &mut BattleState,
        side: Role,
        face: Face,
        facts: &mut impl Sink<Fact>,
    ) {
        state.activations[side] = face.0;
        if side == Role::Attacker {
            return state.phase = Phase::Initiative { side: Role::Defender };
        }
        let thrown = state.activations;
        facts.note(Fact::Initiative(Pair::each(|side| Face(thrown[side]))));
        let higher = if thrown.attacker > thrown.defender { Role::Attacker } else { Role::Defender };
        match (&self.rules.turn, thrown.attacker.cmp(&thrown.defender)) {
            // The dice do not decide who starts the first turn, so a tie stands.
            (TurnRule::ActivationDice { .. }, _) if state.turn == 1 => self.begin_parts(state, Role::Attacker, facts),
            (_, Ordering::Equal) => state.phase = Phase::Initiative { side: Role::Attacker },
            (TurnRule::ActivationDice { .. } | TurnRule::AlternateUnits {}, _) => {
                state.phase = Phase::Order { side: higher }
            }
            _ => self.begin_parts(state, higher, facts),
        }
    }

    pub(in crate::engine::battle) fn begin_parts(
        &self,
        state: &mut BattleState,
        first: Role,
        facts: &mut impl Sink<Fact>,
    ) {
        state.first = first;
        match self.rules.turn {
            TurnRule::Phases { .. } => self.begin_period(state, Period::Movement, first, facts),
            TurnRule::AlternateUnits {} if self.venue == Venue::Board => self.alternate(state, first),
            TurnRule::AlternateUnits {} => self.call_side(state, first),
            _ => self.begin_part(state, first, self.initiative_counts().then_some(state.activations[first]), facts),
        }
        self.proceed(state, facts);
    }

    /// One unit for this side, or if it has none left, for the other. With none at all the period is over.
    pub(super) fn alternate(&self, state: &mut BattleState, side: Role) {
        for side in [side, side.other()] {
            state.active = side;
            state.activations[side] = 1;
            state.is_counted = true;
            state.lot = None;
            let rested: Vec<bool> = state.all().map(|unit| !unit.acted).collect();
            self.call(state, |unit, troop| troop.side == side && rested[unit.index()]);
            if self.is_any_ready(state) {
                return;
            }
        }
        state.plan([BattleTask::EndPeriod]);
    }
}
