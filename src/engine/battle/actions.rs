//! What an activated unit may do.

use super::veil::Veil;
use super::{Battle, BattleState, Choice, Lot, Period, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::game::Role;
use crate::engine::rules::Arm;

impl Battle {
    /// Fights come first, so that the first choice is never an idle one.
    pub fn each_action(&self, state: &BattleState, unit: UnitIx, mut take: impl FnMut(Choice)) {
        self.any_action(state, unit, |action| {
            take(action);
            false
        });
    }

    /// Offers each action in that order, until one is taken.
    pub fn any_action(&self, state: &BattleState, unit: UnitIx, mut takes: impl FnMut(Choice) -> bool) -> bool {
        if self.any_blow(state, unit, &mut takes) {
            return true;
        }
        let mut steps = super::movement::MoveSteps::new();
        self.paths(state, unit, None, &mut steps);
        steps.iter().any(|step| self.can_end_at(state, unit, step.to) && takes(Choice::Area(step.to)))
            || self.may_turn(state, unit)
                && self.board.facings().any(|way| way != state[unit].facing && takes(Choice::Face(way)))
    }

    #[inline(always)]
    pub(super) fn has_action(&self, state: &BattleState, unit: UnitIx, turning_counts: bool) -> bool {
        turning_counts && self.may_turn(state, unit)
            || self.can_move(state, unit)
            || self.any_blow(state, unit, |_| true)
    }

    fn may_turn(&self, state: &BattleState, unit: UnitIx) -> bool {
        let is_placed = || self.troop(unit).is_soldier && self.on_field(state, unit).is_some();
        self.grid_has(|grid| grid.facing)
            && is_placed()
            && !state[unit].activation.has_turned
            && state.period != Period::Guns
    }

    /// Nobody fights before the first turn, twice in an activation, or after a round as an engaged unit.
    pub fn may_start_combat(&self, state: &BattleState, unit: UnitIx) -> bool {
        let own = &state[unit];
        let is_table = self.venue == Venue::Table;
        let is_period = !matches!(state.period, Period::SetUp | Period::Movement);
        let is_armed = (!self.troop(unit).is_general || self.unit_type(unit).fights) && !self.rules.is_stand_in
            || self.venue == Venue::Line && self.troop(unit).is_soldier;
        let is_free = is_table || !own.spent && !own.activation.has_fought;
        is_period && is_armed && is_free && !matches!(state.lot, Some(Lot::Brigade(_)))
    }

    /// Whether a unit that has paid so much for its move may fire.
    #[inline]
    pub fn may_fire(&self, state: &BattleState, unit: UnitIx, moved: u8) -> bool {
        let is_period = || match state.period {
            Period::Charges => false,
            Period::Guns => true,
            _ => !self.fires_first(unit),
        };
        self.is_able_to_fire(state, unit, moved) && is_period() && self.may_start_combat(state, unit)
    }

    /// As [`Battle::may_fire`], whatever the period. A weapon that is used only in contact allows no move.
    pub fn is_able_to_fire(&self, state: &BattleState, unit: UnitIx, moved: u8) -> bool {
        let (own, Some(range)) = (&state[unit], self.troop(unit).fighter.range) else { return false };
        let is_steady = moved <= if range == 0 { 0 } else { self.unit_type(unit).move_and_fire };
        is_steady && own.ammunition != Some(0) && own.idle_until < state.turn && !state.is_engaged(unit)
    }

    /// Whether it is artillery that fires before anything else.
    pub(super) fn fires_first(&self, unit: UnitIx) -> bool {
        self.grid_has(|grid| grid.guns_first) && self.unit_type(unit).arm == Arm::Guns && self.keeps_sequence
    }

    pub fn may_charge(&self, state: &BattleState, unit: UnitIx) -> bool {
        let own = &state[unit];
        let side = self.troop(unit).side;
        let is_spent = own.remains.is_shaken && self.rules.has_stamina() || self.is_exhausted(state, side);
        matches!(state.period, Period::Action | Period::Charges)
            && !(self.rules.is_one_combat
                || self.unit_type(unit).never_charges
                || is_spent
                || self.must_stand(state, side))
            && self.may_start_combat(state, unit)
            && (self.rules.has_grid() || self.is_fit_to_charge(state, unit))
    }

    /// The enemy counters that can be attacked at all.
    fn targets<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.counters[side].iter().copied().filter(move |&enemy| self.is_target(state, enemy))
    }

    #[inline(always)]
    pub fn is_target(&self, state: &BattleState, enemy: UnitIx) -> bool {
        (self.on_field(state, enemy).is_some() || self.venue != Venue::Board)
            && (self.troop(enemy).is_soldier || self.fights_alone(state, enemy))
            && self.is_present(state, enemy)
            && !state[enemy].is_awaited
            && state[enemy].veil != Veil::Hidden
    }

    #[inline(never)]
    fn fights_alone(&self, state: &BattleState, unit: UnitIx) -> bool {
        self.unit_type(unit).fights && state[unit].at.is_none_or(|at| !self.is_held(state, self.troop(unit).side, at))
    }

    /// Offers each charge and then each shot, until one is taken.
    fn any_blow(&self, state: &BattleState, unit: UnitIx, mut takes: impl FnMut(Choice) -> bool) -> bool {
        let enemy = self.troop(unit).side.other();
        let from = self.on_field(state, unit);
        let reach = self.troop(unit).fighter.reach();
        let is_met = |from: Area| self.board.neighbours(from).iter().any(|&next| !self.is_clear_of(state, enemy, next));
        let is_beside = |target: UnitIx| match (self.venue, from.zip(state[target].at)) {
            (Venue::Board, areas) => areas.is_some_and(|(from, to)| self.board.neighbours(from).contains(&to)),
            (Venue::Table, _) => true,
            (Venue::Line, _) => self.can_charge_in_line(state, unit, target),
        };
        let is_in_range = |target: UnitIx| match (self.venue, from, state[target].at) {
            (Venue::Board, _, Some(to)) if self.unit_type(unit).off_board => self.can_shoot(state, unit, to, to),
            (Venue::Board, Some(from), Some(to)) => {
                let is_ahead =
                    || !self.grid_has(|grid| grid.facing) || self.board.is_in_arc(from, state[unit].facing, to);
                self.board.distance(from, to) <= reach && is_ahead() && self.can_shoot(state, unit, from, to)
            }
            (Venue::Board, ..) => false,
            (Venue::Table, ..) => true,
            (Venue::Line, ..) => self.can_shoot_in_line(state, unit, target),
        };
        let may_charge = (self.venue != Venue::Board || from.is_some_and(is_met)) && self.may_charge(state, unit);
        may_charge
            && self.counters[enemy]
                .iter()
                .any(|&target| is_beside(target) && self.is_target(state, target) && takes(Choice::Attack(target)))
            || self.may_fire(state, unit, state[unit].activation.moved)
                && self.targets(state, enemy).any(|target| is_in_range(target) && takes(Choice::Fire(target)))
    }

    /// Whether one area is in range and in sight of another for this unit, whichever way it faces.
    pub fn can_shoot(&self, state: &BattleState, unit: UnitIx, from: Area, to: Area) -> bool {
        let kind = self.unit_type(unit);
        self.board.distance(from, to) <= self.troop(unit).fighter.reach()
            && !kind.never_at.contains(&self.engagement.ground.terrain(to))
            && (kind.fires_unseen || kind.off_board || self.can_see(state, unit, from, to))
    }

    pub(super) fn can_see(&self, state: &BattleState, unit: UnitIx, from: Area, to: Area) -> bool {
        let sees_over = self.unit_type(unit).sees_over_units;
        let enemy = self.troop(unit).side.other();
        let crowded = |area| !sees_over && (self.is_held(state, enemy, area) || self.has_another(state, unit, area));
        self.board.in_sight(from, to, |area| self.going(area).blocks_sight || crowded(area))
    }
}
