//! What an activated unit may do.

use super::{Battle, BattleState, Choice, Lot, Period, UnitIx, Veil, Venue};
use crate::board::Area;
use crate::game::Role;
use crate::rules::Arm;

impl Battle {
    /// Fights come first, so that the first choice is never an idle one.
    pub fn actions<'a>(&'a self, state: &'a BattleState, unit: UnitIx) -> impl Iterator<Item = Choice> + 'a {
        let moves = std::iter::once_with(move || self.reach(state, unit)).flatten().map(|step| Choice::Area(step.to));
        let turns =
            self.may_turn(state, unit).then(|| self.board.facings().filter(move |&way| way != state[unit].facing));
        self.attacks(state, unit)
            .chain(self.shots(state, unit))
            .chain(moves)
            .chain(turns.into_iter().flatten().map(Choice::Face))
    }

    fn may_turn(&self, state: &BattleState, unit: UnitIx) -> bool {
        let is_placed = self.troop(unit).is_soldier && self.on_field(state, unit).is_some();
        self.grid_has(|grid| grid.facing) && is_placed && !state[unit].doings.has_turned && state.period != Period::Guns
    }

    /// Nobody fights before the first turn, twice in an activation, or after a round as an engaged unit.
    pub fn may_start_combat(&self, state: &BattleState, unit: UnitIx) -> bool {
        let (own, is_table) = (&state[unit], self.venue == Venue::Table);
        let is_period = !matches!(state.period, Period::SetUp | Period::Movement);
        let is_armed = (!self.troop(unit).is_general || self.unit_type(unit).fights) && !self.rules.is_stand_in
            || self.venue == Venue::Line && self.troop(unit).is_soldier;
        let is_free = is_table || !own.spent && !own.doings.has_fought;
        is_period && is_armed && is_free && !matches!(state.lot, Some(Lot::Brigade(_)))
    }

    /// Whether a unit that has paid so much for its move may fire.
    pub fn may_fire(&self, state: &BattleState, unit: UnitIx, moved: u8) -> bool {
        let is_period = match state.period {
            Period::Charges => false,
            Period::Guns => true,
            _ => !self.fires_first(unit),
        };
        is_period && self.is_able_to_fire(state, unit, moved) && self.may_start_combat(state, unit)
    }

    /// As [`Battle::may_fire`], whatever the period. A weapon that is used only in contact allows no move.
    pub fn is_able_to_fire(&self, state: &BattleState, unit: UnitIx, moved: u8) -> bool {
        let (own, Some(range)) = (&state[unit], self.troop(unit).fighter.range) else { return false };
        let is_steady = moved <= if range == 0 { 0 } else { self.unit_type(unit).move_and_fire };
        is_steady && own.ammunition != Some(0) && own.idle_until < state.turn && !state.is_engaged(unit)
    }

    /// Whether it is artillery that fires before anything else.
    pub(super) fn fires_first(&self, unit: UnitIx) -> bool {
        self.grid_has(|grid| grid.guns_first) && self.unit_type(unit).arm == Arm::Guns
    }

    pub fn may_charge(&self, state: &BattleState, unit: UnitIx) -> bool {
        let (own, side) = (&state[unit], self.troop(unit).side);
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
    pub fn targets<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.present(state, side).filter(move |&enemy| {
            let is_alone = || state[enemy].at.is_none_or(|at| !self.is_held(state, side, at));
            let is_target = self.troop(enemy).is_soldier || self.unit_type(enemy).fights && is_alone();
            let is_there = self.venue != Venue::Board || self.on_field(state, enemy).is_some();
            is_target && is_there && !state[enemy].is_awaited && state[enemy].veil != Veil::Hidden
        })
    }

    fn attacks<'a>(&'a self, state: &'a BattleState, unit: UnitIx) -> impl Iterator<Item = Choice> + 'a {
        let is_within = move |&enemy: &UnitIx| match (self.venue, self.on_field(state, unit).zip(state[enemy].at)) {
            (Venue::Board, areas) => areas.is_some_and(|(from, to)| self.board.neighbours(from).contains(&to)),
            (Venue::Table, _) => true,
            (Venue::Line, _) => self.can_charge_in_line(state, unit, enemy),
        };
        let targets = self.may_charge(state, unit).then(|| self.targets(state, self.troop(unit).side.other()));
        targets.into_iter().flatten().filter(is_within).map(Choice::Attack)
    }

    fn shots<'a>(&'a self, state: &'a BattleState, unit: UnitIx) -> impl Iterator<Item = Choice> + 'a {
        let is_within = move |&enemy: &UnitIx| match (self.venue, self.on_field(state, unit), state[enemy].at) {
            (Venue::Board, _, Some(to)) if self.unit_type(unit).off_board => self.can_shoot(state, unit, to, to),
            (Venue::Board, Some(from), Some(to)) => {
                let is_ahead = !self.grid_has(|grid| grid.facing) || self.board.is_in_arc(from, state[unit].facing, to);
                is_ahead && self.can_shoot(state, unit, from, to)
            }
            (Venue::Board, ..) => false,
            (Venue::Table, ..) => true,
            (Venue::Line, ..) => self.can_shoot_in_line(state, unit, enemy),
        };
        let may_fire = self.may_fire(state, unit, state[unit].doings.moved);
        let targets = may_fire.then(|| self.targets(state, self.troop(unit).side.other()));
        targets.into_iter().flatten().filter(is_within).map(Choice::Fire)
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
        let is_other = |other: UnitIx| other != unit;
        let crowded =
            |area| !sees_over && Role::BOTH.iter().any(|&side| self.units_in(state, side, area).any(is_other));
        self.board.in_sight(from, to, |area| self.going(area).blocks_sight || crowded(area))
    }
}
