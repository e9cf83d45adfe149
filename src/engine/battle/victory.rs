//! When a battle is over.

use std::cmp::Ordering;

use super::{Battle, BattleResult, BattleState, Cause, Engagement, Fact, Phase, Remains, UnitIx, Verdict};
use crate::engine::board::Area;
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{RuleSet, Strength};

/// Rules with no nightfall still end, should a house rule leave neither side able to hit.
const STALEMATE: u16 = 200;

/// How near a side is to being beaten by its losses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Toll {
    pub lost: u32,
    pub limit: u32,
    /// It is counted in units, and not in strength.
    pub in_units: bool,
    pub exhausted_at: Option<u32>,
}

impl Engagement {
    pub(super) fn break_point(&self, rules: &RuleSet, side: Role, start: Strength) -> Option<Strength> {
        let own = self.terms.sides[side].breaks_at.map(|[part, whole]| start.share(part.into(), whole.into()));
        own.or(rules.victory.break_point(start))
    }

    pub fn toll(&self, rules: &RuleSet, remains: &[Remains], side: Role) -> Toll {
        let start = self.forces[side].strength();
        let troops = self.forces[side].troop_count();
        let is_out = |unit: &UnitIx| !self.unit(*unit).is_general() && remains[unit.index()].strength.is_none();
        let exhausted_at = rules.victory.exhaustion_point(start).map(|point| point.0);
        match (self.terms.sides[side.other()].destroys, self.break_point(rules, side, start)) {
            (None, Some(limit)) => {
                Toll { lost: self.lost(remains, side).0, limit: limit.0, in_units: false, exhausted_at }
            }
            (wanted, _) => Toll {
                lost: self.side(side).filter(is_out).count() as u32,
                limit: wanted.unwrap_or(rules.victory.units_to_lose(troops)) as u32,
                in_units: true,
                exhausted_at: None,
            },
        }
    }
}

impl Battle {
    pub fn last_turn(&self) -> u16 {
        self.engagement.terms.nightfall.or(self.rules.victory.nightfall).unwrap_or(STALEMATE)
    }

    pub(super) fn strength(&self, state: &BattleState, side: Role) -> Strength {
        self.real(side).map(|unit| state[unit].remains.strength).sum()
    }

    pub fn lost(&self, state: &BattleState, side: Role) -> Strength {
        self.starting[side] - self.strength(state, side)
    }

    /// About how much more strength a side can lose before it is beaten.
    pub fn endurance(&self, state: &BattleState, side: Role) -> Strength {
        let troops = || self.real(side).filter(|&unit| self.troop(unit).is_soldier).count();
        let by_units = || self.starting[side].share(self.rolls[side].units_to_lose as u32, troops() as u32);
        self.rolls[side].break_point.unwrap_or_else(by_units) - self.lost(state, side)
    }

    pub fn is_exhausted(&self, state: &BattleState, side: Role) -> bool {
        state.is_exhausted[side]
    }

    #[cold]
    fn destroyed(&self, state: &BattleState, side: Role) -> usize {
        self.real(side).filter(|&unit| self.troop(unit).is_soldier && !self.is_present(state, unit)).count()
    }

    /// Whether a scenario still holds a side to its ground.
    #[inline]
    pub fn must_stand(&self, state: &BattleState, side: Role) -> bool {
        state.turn < self.engagement.terms.sides[side].stands_until && self.destroyed(state, side.other()) == 0
    }

    /// The strength that a side has lost, and whether its losses have broken it.
    fn losses(&self, state: &BattleState, side: Role) -> (Strength, bool) {
        let roll = &self.rolls[side];
        let real = self.counters(state, side).filter(|(_, troop, _)| !troop.is_blank);
        let (left, out) = real.fold((Strength::NONE, 0), |(left, out), (_, troop, own)| {
            (left + own.remains.strength, out + usize::from(own.remains.strength.is_none() & troop.is_soldier))
        });
        let lost = self.starting[side] - left;
        (lost, roll.break_point.is_some_and(|point| lost >= point) || out >= roll.units_to_lose)
    }

    /// Ends the battle if losses have beaten a side, and says whether it is over. Losses that are applied together
    /// are judged together.
    pub(super) fn end_if_beaten(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> bool {
        let has_no_victory = self.rules.is_stand_in && self.venue == super::Venue::Table;
        if state.period.is_simultaneous() || has_no_victory || state.is_over() {
            return state.is_over();
        }
        let is_hunted_down = |side: Role| {
            self.engagement.terms.sides[side.other()]
                .destroys
                .is_some_and(|wanted| self.destroyed(state, side) >= wanted)
        };
        let losses = Pair::each(|side| self.losses(state, side));
        let broken = Pair::each(|side| losses[side].1);
        let hunted = Pair::each(is_hunted_down);
        if let Some(result) = BattleResult::when_beaten(Pair::each(|side| broken[side] || hunted[side])) {
            self.end(state, result, if broken == Pair::default() { Cause::Kills } else { Cause::Losses }, facts);
            return true;
        }
        for side in Role::BOTH {
            let is_so = self.rolls[side].exhaustion_point.is_some_and(|point| losses[side].0 >= point);
            if !std::mem::replace(&mut state.is_exhausted[side], is_so) && is_so {
                facts.note(Fact::Exhausted(side));
            }
        }
        state.is_judged = true;
        false
    }

    /// The town, if it is so thinly held that the attacker must take it instead of the baseline.
    pub fn town_to_take(&self) -> Option<Area> {
        self.town_to_take
    }

    /// The areas that a side fights for, and how many of them it must stand in at the end of a turn.
    #[inline(always)]
    pub fn objective(&self, side: Role) -> Option<(&[Area], usize)> {
        self.objectives[side].as_ref().map(|(areas, needed)| (&areas[..], *needed))
    }

    /// Whether each side makes for the other's baseline, with no town or scenario to change that.
    pub fn is_for_the_baselines(&self) -> bool {
        self.is_for_the_baselines
    }

    pub(super) fn find_objective(&self, side: Role) -> Option<(&[Area], usize)> {
        let terms = &self.engagement.terms.sides;
        match (&terms[side].objective, &terms[side.other()].withdraws_if_lost[..], side) {
            (Some(objective), ..) => Some((&objective.areas, objective.needed)),
            (None, lost @ [_, ..], _) => Some((lost, 1)),
            (None, [], Role::Attacker) if self.town_to_take.is_some() => Some((self.town_to_take.as_slice(), 1)),
            _ => Some((
                self.board.baseline(side.other()),
                self.rules.victory.baseline_squares.filter(|_| self.rules.has_grid())?,
            )),
        }
    }

    /// Whether this unit counts towards its side's objective.
    pub fn can_hold(&self, unit: UnitIx) -> bool {
        let troop = self.troop(unit);
        troop.is_soldier && !troop.is_blank && troop.suits_objective
    }

    pub(super) fn holds_objective(&self, state: &BattleState, side: Role) -> bool {
        let counts = |unit: UnitIx| self.can_hold(unit) && state[unit].retreated_on != Some(state.turn);
        let is_held = |&&area: &&Area| self.units_in(state, side, area).any(counts);
        self.objective(side).is_some_and(|(areas, needed)| areas.iter().filter(is_held).count() >= needed)
    }

    pub(super) fn verdict_at_end_of_turn(&self, state: &BattleState) -> Option<(BattleResult, Cause)> {
        let terms = &self.engagement.terms.sides;
        let counts = |unit: UnitIx| !self.troop(unit).is_blank && state[unit].retreated_on != Some(state.turn);
        let is_lost = |side: Role, area: &Area| self.units_in(state, side.other(), *area).any(counts);
        let leaves = Pair::each(|side| terms[side].withdraws_if_lost.iter().any(|area| is_lost(side, area)));
        let has_won = Pair::each(|side| {
            state.held[side] >= terms[side].objective.as_ref().map_or(1, |objective| objective.turns)
        });
        if let Some(result) = BattleResult::when_beaten(leaves) {
            return Some((result, Cause::Withdrawal));
        } else if let Some(result) = BattleResult::when_beaten(has_won.swapped()) {
            let cause = match result.winner() {
                Some(side) if terms[side].objective.is_some() => Cause::Objective,
                Some(side) if !terms[side.other()].withdraws_if_lost.is_empty() => Cause::Withdrawal,
                Some(Role::Attacker) if self.town_to_take.is_some() => Cause::Town,
                _ => Cause::Baseline,
            };
            return Some((result, cause));
        }
        let share = |side: Role| self.lost(state, side).0 * self.starting[side.other()].0;
        let result = match share(Role::Attacker).cmp(&share(Role::Defender)) {
            Ordering::Less => BattleResult::Attacker,
            Ordering::Equal => BattleResult::Draw,
            Ordering::Greater => BattleResult::Defender,
        };
        (state.is_exhausted == Pair::new(true, true)).then_some((result, Cause::Exhaustion))
    }

    pub(super) fn nightfall(&self, state: &mut BattleState, facts: &mut impl Sink<Fact>) -> Phase {
        let outlasted = Pair::each(|side| self.engagement.terms.sides[side.other()].wins_at_nightfall);
        self.end(state, BattleResult::when_beaten(outlasted).unwrap_or(BattleResult::Draw), Cause::Nightfall, facts)
    }

    pub(super) fn end(
        &self,
        state: &mut BattleState,
        result: BattleResult,
        cause: Cause,
        facts: &mut impl Sink<Fact>,
    ) -> Phase {
        let verdict = Verdict { result, cause };
        facts.note(Fact::Ended(verdict));
        state.agenda.clear();
        state.phase = Phase::Over(verdict);
        state.phase
    }
}
