//! Where a unit may go on a board.

use smallvec::SmallVec;

use super::state::Crowd;
use super::veil::Veil;
use super::{Battle, BattleState, Period, UnitIx, Venue};
use crate::engine::board::Area;

/// The last step of a way to an area, and what the whole way costs.
#[derive(Clone, Copy, Debug)]
pub struct MoveStep {
    pub to: Area,
    pub(super) from: Area,
    pub cost: u8,
    leads_on: bool,
}

pub(super) type MoveSteps = SmallVec<[MoveStep; 16]>;

impl Battle {
    /// How far a unit may move now.
    #[inline(always)]
    pub fn allowance(&self, state: &BattleState, unit: UnitIx) -> u8 {
        let own = &state[unit];
        if own.activation.moved > 0 || self.venue != Venue::Board || self.must_stand(state, self.troop(unit).side) {
            return 0;
        }
        let may_be_slowed = state.weather.is_some() || self.rules.supply.is_some();
        let pace = if may_be_slowed { self.slowed_pace(state, unit) } else { self.troop(unit).pace };
        let has_fired = own.last_shot.is_some_and(|(_, turn)| turn == state.turn)
            && (own.activation.has_fought || self.fires_first(unit));
        match state.period {
            Period::Combat if own.activation.has_fought && self.unit_type(unit).moves_after_attack => pace,
            Period::SetUp | Period::Action | Period::Movement if has_fired => {
                pace.min(self.unit_type(unit).move_and_fire)
            }
            Period::SetUp | Period::Action | Period::Movement if !own.activation.has_fought => pace,
            _ => 0,
        }
    }

    /// A unit that weather and hunger leave with no move at all gets an area every other turn.
    #[inline(never)]
    fn slowed_pace(&self, state: &BattleState, unit: UnitIx) -> u8 {
        let weather = state.weather.and_then(|row| self.rules.weather.get(usize::from(row))).map_or(0, |row| row.slows);
        let hunger = self.rules.supply.filter(|_| self.is_cut_off(state, unit)).map_or(0, |supply| supply.slows);
        let usual = self.troop(unit).pace;
        match usual.saturating_sub(weather.saturating_add(hunger)) {
            0 => u8::from(usual > 0 && state[unit].last_move.is_none_or(|turn| turn + 1 < state.turn)),
            pace => pace,
        }
    }

    /// Where a unit can end its move. It passes through friends, and never goes back into reserve.
    #[inline(never)]
    pub fn reach(&self, state: &BattleState, unit: UnitIx) -> MoveSteps {
        let mut steps = MoveSteps::new();
        self.paths(state, unit, None, &mut steps);
        steps.retain(|step| self.can_end_at(state, unit, step.to));
        steps
    }

    #[inline(always)]
    pub fn each_move(&self, state: &BattleState, unit: UnitIx, mut take: impl FnMut(Area)) {
        let allowance = self.allowance(state, unit);
        let Some(from) = state[unit].at.filter(|_| allowance > 0) else { return };
        if allowance > 1 || self.going(from).road {
            return self.reach(state, unit).iter().for_each(|step| take(step.to));
        }
        for &to in self.board.neighbours(from) {
            if self.can_enter(state, unit, from, to) && self.can_end_at(state, unit, to) {
                take(to);
            }
        }
    }

    #[inline(always)]
    fn can_enter(&self, state: &BattleState, unit: UnitIx, from: Area, to: Area) -> bool {
        self.enemy_bar(state, unit, to).is_some() && self.can_step(unit, from, to)
    }

    /// One step nearly always settles it, with no search.
    #[inline(always)]
    pub(super) fn can_move(&self, state: &BattleState, unit: UnitIx) -> bool {
        let allowance = self.allowance(state, unit);
        let Some(from) = state[unit].at.filter(|_| allowance > 0) else { return false };
        let mut leads_on = false;
        for &to in self.board.neighbours(from) {
            if self.can_enter(state, unit, from, to) {
                if self.can_end_at(state, unit, to) {
                    return true;
                }
                leads_on = true;
            }
        }
        leads_on && (allowance > 1 || self.going(from).road) && !self.reach(state, unit).is_empty()
    }

    #[inline(always)]
    pub(super) fn can_end_at(&self, state: &BattleState, unit: UnitIx, to: Area) -> bool {
        let is_spent = self.is_exhausted(state, self.troop(unit).side) && self.troop(unit).is_soldier;
        self.has_room(state, unit, to) && !(is_spent && self.would_close(state, unit, to))
    }

    /// Whether an area is nearer the enemy than the unit is.
    #[inline(never)]
    fn would_close(&self, state: &BattleState, unit: UnitIx, to: Area) -> bool {
        let gap = |area| self.nearest_enemy(state, self.troop(unit).side, area).map_or(0, |(_, distance)| distance);
        gap(to) < self.on_field(state, unit).map_or(u8::MAX, gap)
    }

    /// Adds every area that a unit can get to or through, each by its cheapest way. It may stop once it has
    /// found `goal`.
    #[inline(always)]
    pub(super) fn paths(&self, state: &BattleState, unit: UnitIx, goal: Option<Area>, steps: &mut MoveSteps) {
        let allowance = self.allowance(state, unit);
        let Some(start) = state[unit].at.filter(|_| allowance > 0) else { return };
        match self.going(start).road {
            true => self.paths_from_road(state, unit, (start, allowance), steps),
            false => self.explore::<false>(state, unit, (start, allowance), goal, steps),
        }
    }

    /// A way that keeps to the road is the one taken, where there is one.
    #[inline(never)]
    fn paths_from_road(
        &self,
        state: &BattleState,
        unit: UnitIx,
        (start, allowance): (Area, u8),
        steps: &mut MoveSteps,
    ) {
        let mut by_road = MoveSteps::new();
        let bonus = self.rules.grid.as_ref().map_or(0, |grid| grid.road_bonus);
        self.explore::<false>(state, unit, (start, allowance), None, steps);
        self.explore::<true>(state, unit, (start, allowance + bonus), None, &mut by_road);
        for step in by_road.into_iter().map(|step| MoveStep { cost: step.cost.saturating_sub(bonus), ..step }) {
            steps.retain(|other| other.to != step.to);
            steps.push(step);
        }
    }

    fn explore<const BY_ROAD: bool>(
        &self,
        state: &BattleState,
        unit: UnitIx,
        (start, allowance): (Area, u8),
        goal: Option<Area>,
        steps: &mut MoveSteps,
    ) {
        // Areas are gone on from in order of what they cost, and then of when they were found.
        let mut from = start;
        let mut paid = 0;
        let mut searched = 0;
        loop {
            let around = self.board.neighbours(from);
            let last_step = goal.filter(|goal| paid == 0 && around.contains(goal));
            for &to in if last_step.is_some() { last_step.as_slice() } else { around } {
                let Some(must_stop) = self.enemy_bar(state, unit, to) else { continue };
                let going = self.going(to);
                let cost = paid + 1 + u8::from(going.slows && !BY_ROAD);
                // A unit can always make one step, however steep.
                let is_barred = paid > 0 && (cost > allowance || to == start || steps.iter().any(|step| step.to == to));
                if !is_barred && (going.road || !BY_ROAD) && self.can_step(unit, from, to) {
                    let leads_on = !must_stop && (BY_ROAD || !going.halts);
                    steps.push(MoveStep { to, from, cost: cost.min(allowance), leads_on });
                    if Some(to) == goal {
                        return;
                    }
                }
            }
            if allowance == 1 {
                return;
            }
            from = loop {
                if let Some(index) = steps[searched..].iter().position(|step| step.cost == paid && step.leads_on) {
                    searched += index + 1;
                    break steps[searched - 1].to;
                }
                paid += 1;
                searched = 0;
                if paid >= allowance {
                    return;
                }
            };
        }
    }

    #[inline(always)]
    pub(super) fn can_step(&self, unit: UnitIx, from: Area, to: Area) -> bool {
        !(self.going(to).impassable || self.troop(unit).is_unwieldy && self.board.crosses_upright(from, to))
    }

    /// `None` if the enemy bars an area, and otherwise whether it makes a unit stop there.
    #[inline(always)]
    fn enemy_bar(&self, state: &BattleState, unit: UnitIx, area: Area) -> Option<bool> {
        let enemy = self.troop(unit).side.other();
        match state.crowd(enemy, area) {
            Crowd { units: 0, generals: 0 } => {
                Some(self.grid_has(|grid| grid.stops_at_enemy) && self.is_beside(state, enemy, area))
            }
            Crowd { units: 1.., .. } if self.rules.hiding.is_none() => None,
            _ => self.can_walk_in(state, unit, area).then_some(true),
        }
    }

    /// Troops may enter an area whose only enemies are hidden, or are generals who do not fight.
    #[inline(never)]
    fn can_walk_in(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let is_no_bar = |other: UnitIx| {
            self.troop(other).is_general && !self.unit_type(other).fights || state[other].veil == Veil::Hidden
        };
        self.troop(unit).is_soldier && self.standing_in(state, self.troop(unit).side.other(), area).all(is_no_bar)
    }

    /// Areas crossed on foot between two areas of the field, whoever stands in the way.
    pub fn walk(&self, from: Area, to: Area) -> u8 {
        self.walks_to(to)[from.index()]
    }

    /// The same from every area of the field.
    pub fn walks_to(&self, to: Area) -> &[u8] {
        self.walks[to.index()].get_or_init(|| self.board.distances(&[to], |area| !self.going(area).impassable))
    }
}
