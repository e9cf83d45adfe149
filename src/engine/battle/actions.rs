//! What an activated unit may do.

use super::veil::Veil;
use super::{Battle, BattleState, Choice, Lot, Period, UnitIx, Venue};
use crate::engine::board::{Area, Facing};
use crate::engine::game::Role;
use crate::engine::rules::Arm;

impl Battle {
    /// Fights come first, so that the first choice is never an idle one.
    #[inline(always)]
    pub fn each_action(&self, state: &BattleState, unit: UnitIx, mut take: impl FnMut(Choice)) {
        self.each_blow(state, unit, &mut take);
        self.each_move(state, unit, |to| take(Choice::Area(to)));
        self.each_turn(state, unit, take);
    }

    #[inline(always)]
    pub fn each_blow(&self, state: &BattleState, unit: UnitIx, mut take: impl FnMut(Choice)) {
        self.any_blow(
            state,
            unit,
            #[inline(always)]
            |blow| {
                take(blow);
                false
            },
        );
    }

    #[inline(always)]
    pub fn each_turn(&self, state: &BattleState, unit: UnitIx, take: impl FnMut(Choice)) {
        if self.may_turn(state, unit) {
            self.board.facings().filter(|&way| way != state[unit].facing).map(Choice::Face).for_each(take);
        }
    }

    #[inline(never)]
    pub(super) fn has_action(&self, state: &BattleState, unit: UnitIx, turning_counts: bool) -> bool {
        turning_counts && self.may_turn(state, unit)
            || self.can_move(state, unit)
            || self.any_blow(state, unit, |_| true)
    }

    #[inline(always)]
    fn may_turn(&self, state: &BattleState, unit: UnitIx) -> bool {
        let is_placed = || self.troop(unit).is_soldier && self.on_field(state, unit).is_some();
        self.grid_has(|grid| grid.facing)
            && is_placed()
            && !state[unit].activation.has_turned
            && state.period != Period::Guns
    }

    /// Nobody fights before the first turn, twice in an activation, or after a round as an engaged unit.
    #[inline(always)]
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
    #[inline(always)]
    pub fn may_fire(&self, state: &BattleState, unit: UnitIx, moved: u8) -> bool {
        let is_period = || match state.period {
            Period::Charges => false,
            Period::Guns => true,
            _ => !self.fires_first(unit),
        };
        self.is_able_to_fire(state, unit, moved) && is_period() && self.may_start_combat(state, unit)
    }

    /// As [`Battle::may_fire`], whatever the period. A weapon that is used only in contact allows no move.
    #[inline(always)]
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

    /// Whether a counter that is in the battle, and has come on, can be attacked at all.
    #[inline(always)]
    fn is_target(&self, state: &BattleState, enemy: UnitIx) -> bool {
        (self.troop(enemy).is_soldier || self.fights_alone(state, enemy)) && state[enemy].veil != Veil::Hidden
    }

    /// Offers each enemy that can be attacked within so many areas of one, with where it stands, until one is taken.
    #[inline(always)]
    fn any_target_near(
        &self,
        state: &BattleState,
        enemy: Role,
        (from, reach): (Area, u8),
        mut takes: impl FnMut(UnitIx, Area) -> bool,
    ) -> bool {
        let gaps = self.board.distances_from(from);
        for (target, _, own) in self.counters(state, enemy) {
            if let Some(at) = own.at
                && let Some(&gap) = gaps.get(at.index())
                && gap <= reach
                && self.is_target(state, target)
                && takes(target, at)
            {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn fights_alone(&self, state: &BattleState, unit: UnitIx) -> bool {
        self.unit_type(unit).fights && state[unit].at.is_none_or(|at| !self.is_held(state, self.troop(unit).side, at))
    }

    /// Offers each charge and then each shot, until one is taken.
    #[inline(always)]
    fn any_blow(&self, state: &BattleState, unit: UnitIx, mut takes: impl FnMut(Choice) -> bool) -> bool {
        if !self.may_start_combat(state, unit) {
            return false;
        } else if self.venue != Venue::Board {
            return self.any_blow_without_board(state, unit, takes);
        }
        let enemy = self.troop(unit).side.other();
        let from = self.on_field(state, unit);
        if let Some(from) = from
            && self.is_met(state, enemy, from)
            && self.may_charge(state, unit)
            && self.any_target_near(state, enemy, (from, 1), |target, at| at != from && takes(Choice::Attack(target)))
        {
            return true;
        }
        let facing = || Some(state[unit].facing).filter(|_| self.grid_has(|grid| grid.facing));
        self.may_fire(state, unit, state[unit].activation.moved)
            && self.any_in_range(state, unit, from, facing(), |target| takes(Choice::Fire(target)))
    }

    #[inline(never)]
    fn any_blow_without_board(&self, state: &BattleState, unit: UnitIx, mut takes: impl FnMut(Choice) -> bool) -> bool {
        let is_table = self.venue == Venue::Table;
        let enemies = self.present(state, self.troop(unit).side.other());
        let targets = enemies.filter(|&enemy| !state[enemy].is_awaited && self.is_target(state, enemy));
        let mut near = targets.clone().filter(|&target| is_table || self.can_charge_in_line(state, unit, target));
        let mut in_range = targets.filter(|&target| is_table || self.can_shoot_in_line(state, unit, target));
        self.may_charge(state, unit) && near.any(|target| takes(Choice::Attack(target)))
            || self.may_fire(state, unit, state[unit].activation.moved)
                && in_range.any(|target| takes(Choice::Fire(target)))
    }

    /// Offers each enemy that a unit could shoot from an area of the field, until one is taken. With a facing, only those
    /// in its arc count. With no area, only a unit that strikes from off the board has any.
    #[inline(always)]
    pub fn any_in_range(
        &self,
        state: &BattleState,
        unit: UnitIx,
        from: Option<Area>,
        facing: Option<Facing>,
        mut takes: impl FnMut(UnitIx) -> bool,
    ) -> bool {
        let troop = self.troop(unit);
        let kind = self.unit_type(unit);
        // From off the board everything is in reach, so any area will do to measure from.
        let (from, reach) = match from {
            _ if kind.off_board => (Area(0), u8::MAX),
            Some(from) => (from, troop.fighter.reach()),
            None => return false,
        };
        self.any_target_near(state, troop.side.other(), (from, reach), |target, to| {
            let is_clear = || {
                facing.is_none_or(|facing| self.board.is_in_arc(from, facing, to))
                    && (kind.fires_unseen || self.can_see(state, unit, from, to))
            };
            (kind.never_at.is_empty() || !kind.never_at.contains(&self.engagement.ground.terrain(to)))
                && (kind.off_board || is_clear())
                && takes(target)
        })
    }

    pub(super) fn can_see(&self, state: &BattleState, unit: UnitIx, from: Area, to: Area) -> bool {
        let sees_over = self.unit_type(unit).sees_over_units;
        let enemy = self.troop(unit).side.other();
        let crowded = |area| !sees_over && (self.is_held(state, enemy, area) || self.has_another(state, unit, area));
        self.board.in_sight(from, to, |area| self.going(area).blocks_sight || crowded(area))
    }
}
