//! The turn: its periods, and each side's part in them. It needs no positions, so it serves board and table alike.

mod close;
mod initiative;
mod lots;
mod open_table;

use super::roll_call::RollEntry;
use super::task::BattleTask;
use super::{Battle, BattleState, Fact, Period, Phase, Troop, UnitIx, Venue};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Attack, Occasion, TurnRule};

impl Battle {
    pub(super) fn begin_turn(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        if state.turn >= self.last_turn() {
            return Some(self.nightfall(state, facts));
        }
        state.turn += 1;
        (state.activations, state.lot) = Default::default();
        state.drawn.clear();
        facts.note(Fact::Turn(state.turn));
        self.bring_on_arrivals(state, facts);
        self.refresh(state);
        let has_guns = |side| {
            self.grid_has(|grid| grid.guns_first) && self.fighting(state, side).any(|unit| self.fires_first(unit))
        };
        match self.rules.turn {
            _ if !self.keeps_sequence => {
                state.period = Period::Action;
                self.call_side(state, Role::Attacker);
            }
            TurnRule::OpenTable { .. } => self.begin_shooting(state, facts),
            _ if Role::BOTH.into_iter().any(has_guns) => self.begin_period(state, Period::Guns, Role::Attacker, facts),
            _ => return self.open_action(state, facts),
        }
        None
    }

    /// Nobody has done anything yet.
    pub(super) fn refresh(&self, state: &mut BattleState) {
        for unit in state.all_mut() {
            unit.called = false;
            unit.acted = false;
            unit.spent = false;
            unit.round_due = false;
            unit.begin_activation();
        }
    }

    /// The main part of the turn, after the guns.
    fn open_action(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        state.period = Period::Action;
        self.refresh(state);
        match self.rules.turn {
            TurnRule::Sectors { .. } => self.open_sector_turn(state, facts),
            TurnRule::ActivationCards { .. } | TurnRule::FormationCards {} | TurnRule::ChitCup { .. } => {
                self.open_draws(state)
            }
            TurnRule::SidesInTurn { attacker_first: true } => {
                state.first = Role::Attacker;
                self.begin_part(state, Role::Attacker, None, facts);
                None
            }
            _ => Some(Phase::Initiative { side: Role::Attacker }),
        }
    }

    /// A period in which each side has one part, `first` before the other.
    fn begin_period(&self, state: &mut BattleState, period: Period, first: Role, facts: &mut impl Sink<Fact>) {
        state.period = period;
        state.first = first;
        facts.note(Fact::Period(period));
        self.call_side(state, first);
    }

    /// Whether both sides act in one part, because at a table it would be tedious to say each time whose go it is.
    pub fn is_free_for_all(&self, state: &BattleState) -> bool {
        let alternates = matches!(self.rules.turn, TurnRule::AlternateUnits {} | TurnRule::OpenTable { .. });
        self.venue == Venue::Table && (alternates || state.period == Period::Guns || !self.keeps_sequence)
    }

    fn call_side(&self, state: &mut BattleState, side: Role) {
        let is_for_all = self.is_free_for_all(state);
        let period = state.period;
        state.active = side;
        state.is_counted = matches!(period, Period::Movement | Period::Combat);
        let is_due = |unit| period != Period::Guns || self.fires_first(unit);
        self.call(state, |unit, troop| (troop.side == side || is_for_all) && is_due(unit));
    }

    /// Says which units may be activated now.
    fn call(&self, state: &mut BattleState, is_called: impl Fn(UnitIx, &Troop) -> bool) {
        for ((own, troop), index) in state.all_mut().zip(&self.troops).zip(0..) {
            own.called = !troop.is_blank
                && is_called(UnitIx(index), troop)
                && own.remains.is_present(troop.is_general)
                && !own.is_awaited;
        }
    }

    /// A side acts with all its units, or with so many. Its engaged units fight first.
    pub(super) fn begin_part(
        &self,
        state: &mut BattleState,
        side: Role,
        activations: Option<u8>,
        facts: &mut impl Sink<Fact>,
    ) {
        facts.note(Fact::Part { side, activations });
        self.call_side(state, side);
        state.is_counted = activations.is_some();
        state.activations[side] = activations.unwrap_or(state.activations[side]);
        for unit in self.real(side) {
            let engaged = state.is_engaged(unit);
            state[unit].spent = engaged;
            state[unit].round_due = engaged;
        }
    }

    /// Goes on with the active side's part. Says whether it has come to a question.
    #[inline(never)]
    pub(super) fn resume_part(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> bool {
        let mut due = None;
        for &(one, two) in state.engagements() {
            let unit = if self.troop(one).side == state.active { one } else { two };
            if state[unit].round_due && due.is_none_or(|earlier| unit < earlier) {
                due = Some(unit);
            }
        }
        let question = if let Some(unit) = due {
            state[unit].round_due = false;
            let only_foe = state.foes(unit).next().filter(|_| state[unit].foe_count == 1);
            match only_foe {
                Some(foe) => self.begin_fight(state, Attack::Melee, Pair::new(unit, foe), facts),
                None => Some(Phase::Foe { unit }),
            }
        } else if self.is_any_ready(state) || self.venue == Venue::Table && self.waits_for_player(state) {
            state.phase = Phase::Pick;
            return true;
        } else {
            self.end_part(state, facts)
        };
        question.map(|phase| state.phase = phase).is_some()
    }

    /// At a table only the player knows when the moving is done; but a period of fire with nobody to fire is skipped.
    fn waits_for_player(&self, state: &BattleState) -> bool {
        !matches!(state.period, Period::Guns | Period::Combat)
    }

    /// Whether any unit may be activated now.
    pub fn is_any_ready(&self, state: &BattleState) -> bool {
        self.any_called(state, |(unit, ..)| self.has_action(state, unit, true))
    }

    /// Offers each unit whose go it might be, whether or not it has anything to do, until one is taken.
    #[inline(always)]
    pub fn any_called(&self, state: &BattleState, mut takes: impl FnMut(RollEntry) -> bool) -> bool {
        let is_table = self.venue == Venue::Table;
        let has_orders = !state.is_counted || state.activations[state.active] > 0 || is_table;
        if !has_orders && state.period != Period::Combat {
            return false;
        }
        let span = if is_table { 0..self.troops.len() } else { self.rolls[state.active].span.clone() };
        for (unit, troop, own) in self.counters_in(state, span) {
            if own.called
                && (is_table || own.foe_count == 0 && troop.side == state.active && !troop.is_blank)
                && (has_orders || own.acted)
                // Where effects are applied together, a unit that has just been destroyed still has its shot.
                && (own.remains.is_present(troop.is_general) || state.period.is_simultaneous())
                && !(troop.opens_with_one_formation && self.is_held_back(state, unit))
                && takes((unit, troop, own))
            {
                return true;
            }
        }
        false
    }

    /// A side that opens with one formation is bound to the first that it uses, until the armies meet or that one is gone.
    #[inline(never)]
    fn is_held_back(&self, state: &BattleState, unit: UnitIx) -> bool {
        let troop = self.troop(unit);
        let has_stirred = |&other: &UnitIx| state[other].last_shot.is_some() || state[other].last_move.is_some();
        let leader = self.fighting(state, troop.side).find(has_stirred);
        !state.have_met && leader.is_some_and(|leader| self.troop(leader).formation != troop.formation)
    }

    pub(super) fn spend_activation(&self, state: &mut BattleState, unit: UnitIx) {
        let side = state.active;
        let was_ordered = state.period == Period::Combat && state[unit].acted;
        state[unit].acted = true;
        if self.venue == Venue::Table {
            return state[unit].called &= !state.period.is_simultaneous();
        }
        state[unit].called = false;
        if state.is_counted && !was_ordered {
            state.activations[side] -= 1;
        }
        self.narrow_call(state, unit);
    }

    /// The side has no more to do in this part.
    pub(super) fn pass(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) {
        let is_bonus = state.lot.is_some();
        if matches!(self.rules.turn, TurnRule::AlternateUnits {}) && state.period == Period::Action && !is_bonus {
            self.real(state.active).for_each(|unit| state[unit].acted = true);
        }
        let question = self.end_part(state, facts);
        self.ask(state, question, facts);
    }

    fn end_part(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        let is_last = state.active != state.first || self.is_free_for_all(state);
        let other = state.active.other();
        state.all_mut().for_each(|unit| unit.called = false);
        match (state.period, &self.rules.turn) {
            (Period::SetUp, _) => return self.begin_turn(state, facts),
            _ if !self.keeps_sequence => return self.begin_turn(state, facts),
            (Period::Action, TurnRule::AlternateUnits {}) if self.venue == Venue::Board => self.alternate(state, other),
            (
                Period::Action,
                TurnRule::ActivationCards { .. } | TurnRule::FormationCards {} | TurnRule::ChitCup { .. },
            ) => {
                return self.next_draw(state, facts);
            }
            (Period::Action, _) if !is_last => {
                self.begin_part(state, other, state.is_counted.then_some(state.activations[other]), facts)
            }
            _ if !is_last => self.call_side(state, other),
            (Period::Guns | Period::Shooting, _) => {
                let shots: Vec<BattleTask> =
                    state.declared.drain(..).map(|units| BattleTask::Fight(Attack::Fire, units)).collect();
                state.plan(shots.into_iter().chain([BattleTask::EndVolleys]));
            }
            _ => state.plan([BattleTask::EndPeriod]),
        }
        None
    }

    /// Units that were shot at test once, when all the shooting is done.
    pub(super) fn end_volleys(&self, state: &mut BattleState) -> Option<Phase> {
        state.plan([BattleTask::EndPeriod]);
        self.call_tests(state, Occasion::Shot, |state, unit| {
            state[unit].remains.strength < state[unit].activation.strength
        });
        None
    }

    pub(super) fn next_period(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Option<Phase> {
        let ended = std::mem::replace(&mut state.period, Period::Close);
        match ended {
            _ if self.end_if_beaten(state, facts) => return Some(state.phase),
            Period::Guns => return self.open_action(state, facts),
            Period::Movement => self.begin_period(state, Period::Combat, state.first, facts),
            Period::Shooting => self.begin_charges(state, facts),
            _ => self.close_turn(state),
        }
        None
    }
}
