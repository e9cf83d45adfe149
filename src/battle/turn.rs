//! The turn of activation dice. It needs no positions, so it serves the board and the table alike.

use super::{Battle, BattleResult, BattleState, Cause, Choice, Fact, Phase, UnitIx, Venue};
use crate::dice::{Die, Face};
use crate::game::{Pair, Role, Sink};
use crate::rules::TurnRule;

impl Battle {
    pub(super) fn activation_die(&self) -> Die {
        match self.rules.turn {
            TurnRule::ActivationDice { die, .. } => die,
            TurnRule::Sectors { .. } => Die::D6,
        }
    }

    pub(super) fn begin_turn(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        if state.turn >= self.last_turn() {
            return self.end(state, BattleResult::Draw, Cause::Nightfall, facts);
        }
        state.turn += 1;
        state.activations = Pair::default();
        facts.note(Fact::Turn(state.turn));
        match self.rules.turn {
            TurnRule::ActivationDice { .. } => state.phase = Phase::Initiative { side: Role::Attacker },
            TurnRule::Sectors { .. } => self.begin_round(state, 0, facts),
        }
    }

    pub(super) fn throw_initiative(
        &self,
        state: &mut BattleState,
        side: Role,
        face: Face,
        facts: &mut impl Sink<Fact>,
    ) {
        state.activations[side] = face.0;
        if side == Role::Attacker {
            state.phase = Phase::Initiative { side: Role::Defender };
            return;
        }
        let thrown = state.activations;
        facts.note(Fact::Initiative(Pair::each(|side| Face(thrown[side]))));
        match thrown.attacker.cmp(&thrown.defender) {
            // The dice do not decide who starts the first turn, so a tie stands.
            _ if state.turn == 1 => self.begin_parts(state, Role::Attacker, facts),
            std::cmp::Ordering::Equal => state.phase = Phase::Initiative { side: Role::Attacker },
            std::cmp::Ordering::Greater => state.phase = Phase::Order { side: Role::Attacker },
            std::cmp::Ordering::Less => state.phase = Phase::Order { side: Role::Defender },
        }
    }

    pub(super) fn begin_parts(&self, state: &mut BattleState, first: Role, facts: &mut impl Sink<Fact>) {
        state.first = first;
        self.begin_part(state, first, facts);
    }

    pub(super) fn begin_part(&self, state: &mut BattleState, side: Role, facts: &mut impl Sink<Fact>) {
        state.active = side;
        facts.note(Fact::Part { side, activations: state.activations[side] });
        state.all_mut().for_each(|unit| (unit.acted, unit.spent, unit.round_due) = (false, false, false));
        for unit in self.engagement.side(side) {
            let engaged = state.is_engaged(unit);
            (state[unit].spent, state[unit].round_due) = (engaged, engaged);
        }
        self.resume_part(state, facts);
    }

    /// Engaged units fight first; then the side activates others while it can.
    pub(super) fn resume_part(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        let due = self.engagement.side(state.active).find(|&unit| state[unit].round_due && state.is_engaged(unit));
        if let Some(unit) = due {
            state[unit].round_due = false;
            let only_foe = state.foes(unit).next().filter(|_| state.foes(unit).count() == 1);
            match only_foe {
                Some(foe) => self.close_with(state, unit, foe),
                None => state.phase = Phase::Foe { unit },
            }
        } else if self.venue == Venue::Table || self.ready_units(state).next().is_some() {
            // At a table only the player knows when the moving is done.
            state.phase = Phase::Pick;
        } else {
            self.end_part(state, facts);
        }
    }

    /// The units that the active side may activate now.
    pub(super) fn ready_units<'a>(&'a self, state: &'a BattleState) -> impl Iterator<Item = UnitIx> + 'a {
        self.present(state, state.active).filter(move |&unit| match self.venue {
            Venue::Table => !self.troop(unit).is_general,
            Venue::Board => {
                let free = state.activations[state.active] > 0 && !state[unit].acted && !state.is_engaged(unit);
                free && self.actions(state, unit).next().is_some()
            }
        })
    }

    pub(super) fn actions<'a>(&'a self, state: &'a BattleState, unit: UnitIx) -> impl Iterator<Item = Choice> + 'a {
        let moves = if self.venue == Venue::Board { self.reach(state, unit) } else { Default::default() };
        self.attacks(state, unit).chain(self.shots(state, unit)).chain(moves.into_iter().map(Choice::Area))
    }

    pub(super) fn act(&self, state: &mut BattleState, unit: UnitIx, action: Choice, facts: &mut impl Sink<Fact>) {
        if self.venue == Venue::Board {
            state.activations[state.active] -= 1;
        }
        state[unit].acted = true;
        match action {
            Choice::Area(to) => self.march(state, unit, to, facts),
            Choice::Fire(target) => self.fire_at(state, unit, target),
            Choice::Attack(target) => self.close_with(state, unit, target),
            _ => {}
        }
    }

    pub(super) fn end_part(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        if state.turn == 0 {
            self.begin_turn(state, facts);
        } else if state.active == state.first {
            self.begin_part(state, state.active.other(), facts);
        } else if self.venue == Venue::Table && self.rules.victory.baseline_squares.is_some() {
            state.phase = Phase::Ground;
        } else {
            self.judge_ground(state, Pair::each(|side| self.holds_winning_ground(state, side)), facts);
        }
    }

    pub(super) fn judge_ground(&self, state: &mut BattleState, holding: Pair<bool>, facts: &mut impl Sink<Fact>) {
        match BattleResult::when_beaten(holding.swapped()) {
            Some(result) => {
                let by_town = result == BattleResult::Attacker && self.town_to_take().is_some();
                self.end(state, result, if by_town { Cause::Town } else { Cause::Baseline }, facts);
            }
            // On a table the player withdraws when they please, so there is no need to ask every turn.
            None if self.venue == Venue::Table || state.turn >= self.last_turn() => self.begin_turn(state, facts),
            None => state.phase = Phase::Withdrawal { side: Role::Attacker, attacker_withdraws: false },
        }
    }

    pub(super) fn answer_withdrawal(
        &self,
        state: &mut BattleState,
        side: Role,
        attacker_withdraws: bool,
        withdraws: bool,
        facts: &mut impl Sink<Fact>,
    ) {
        if side == Role::Attacker {
            state.phase = Phase::Withdrawal { side: Role::Defender, attacker_withdraws: withdraws };
            return;
        }
        match BattleResult::when_beaten(Pair::new(attacker_withdraws, withdraws)) {
            Some(result) => self.end(state, result, Cause::Withdrawal, facts),
            None => self.begin_turn(state, facts),
        }
    }
}
