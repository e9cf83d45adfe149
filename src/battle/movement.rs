//! Who stands where on a board, and where a unit may go.

use smallvec::SmallVec;

use super::state::Crowd;
use super::{Battle, BattleState, Fact, Motion, Period, Remains, UnitIx, Veil, Venue};
use crate::army::Fate;
use crate::board::{Area, Layout};
use crate::game::{Role, Sink};
use crate::rules::Arm;

/// The last step of a way to an area, and what the whole way costs.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub to: Area,
    pub(super) from: Area,
    pub cost: u8,
    leads_on: bool,
}

pub(super) type Steps = SmallVec<[Step; 16]>;

impl Battle {
    pub(super) fn standing_in<'a>(
        &'a self,
        state: &'a BattleState,
        side: Role,
        area: Area,
    ) -> impl Iterator<Item = UnitIx> + 'a {
        let counters = if state.crowd(side, area) == Crowd::default() { &[][..] } else { &self.counters[side] };
        counters.iter().copied().filter(move |&unit| state[unit].at == Some(area))
    }

    /// A side's units and blanks in an area, without its general.
    pub fn units_in<'a>(&'a self, state: &'a BattleState, side: Role, area: Area) -> impl Iterator<Item = UnitIx> + 'a {
        let units = if self.is_held(state, side, area) { &self.rolls[side].units[..] } else { &[] };
        units.iter().copied().filter(move |&unit| state[unit].at == Some(area))
    }

    pub fn is_held(&self, state: &BattleState, side: Role, area: Area) -> bool {
        state.crowd(side, area).units > 0
    }

    /// Whether a side has a unit in an area besides this one.
    pub fn has_another(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let troop = self.troop(unit);
        state.crowd(troop.side, area).units > u16::from(state[unit].at == Some(area) && !troop.is_general)
    }

    /// Counts who stands where, for a state that is new or has been read from a file.
    pub fn recount(&self, state: &mut BattleState) {
        state.crowds = vec![Default::default(); self.board.field().len() + Role::BOTH.len()];
        for unit in self.counters.attacker.iter().chain(&self.counters.defender).copied() {
            let at = state[unit].at.take();
            self.locate(state, unit, at);
        }
    }

    /// The one way to change where a counter is.
    pub(super) fn locate(&self, state: &mut BattleState, unit: UnitIx, to: Option<Area>) {
        let troop = self.troop(unit);
        for (area, change) in [(std::mem::replace(&mut state[unit].at, to), -1), (to, 1)] {
            if let Some(crowd) = area.map(|area| &mut state.crowds[area.index()][troop.side]) {
                let count = if troop.is_general { &mut crowd.generals } else { &mut crowd.units };
                *count = count.saturating_add_signed(change);
            }
        }
    }

    pub fn general_in(&self, state: &BattleState, side: Role, area: Area) -> Option<UnitIx> {
        let generals = if state.crowd(side, area).generals > 0 { &self.rolls[side].generals[..] } else { &[] };
        generals.iter().copied().find(|&general| state[general].at == Some(area))
    }

    /// How many units one area holds, besides a general.
    pub fn stacking(&self) -> usize {
        self.stacking
    }

    /// How much of an area a unit fills. Artillery needs a whole half-hex.
    pub(super) fn bulk(&self, unit: UnitIx) -> usize {
        let fills_it = self.board.id.layout == Layout::HalfHex && self.unit_type(unit).arm == Arm::Guns;
        if fills_it { self.stacking() } else { 1 }
    }

    /// Whether friends leave a place for this unit. A reserve holds any number, and once the battle has begun a blank
    /// gives way to a real unit.
    #[inline(always)]
    pub(super) fn has_room(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let troop = self.troop(unit);
        match troop.is_general {
            _ if !self.board.is_field(area) => true,
            true => state.crowd(troop.side, area).generals == 0,
            false if self.stand_ins.is_empty() && self.board.id.layout != Layout::HalfHex => {
                usize::from(state.crowd(troop.side, area).units) < self.stacking
            }
            false => self.has_room_by_bulk(state, unit, area),
        }
    }

    fn has_room_by_bulk(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let counts = |&other: &UnitIx| state.turn == 0 || !self.troop(other).is_blank;
        let friends = self.units_in(state, self.troop(unit).side, area).filter(counts);
        friends.chain([unit]).map(|one| self.bulk(one)).sum::<usize>() <= self.stacking()
    }

    /// How far a unit may move now. One that the weather leaves with no move at all gets an area every other turn.
    pub fn allowance(&self, state: &BattleState, unit: UnitIx) -> u8 {
        let own = &state[unit];
        if own.doings.moved > 0 || self.venue != Venue::Board || self.must_stand(state, self.troop(unit).side) {
            return 0;
        }
        let kind = self.unit_type(unit);
        let weather = state.weather.and_then(|row| self.rules.weather.get(usize::from(row))).map_or(0, |row| row.slows);
        let hunger = self.rules.supply.filter(|_| self.is_cut_off(state, unit)).map_or(0, |supply| supply.slows);
        let pace = match kind.pace.saturating_sub(weather.saturating_add(hunger)) {
            0 => u8::from(kind.pace > 0 && own.last_move.is_none_or(|turn| turn + 1 < state.turn)),
            pace => pace,
        };
        let has_fired = own.last_shot.is_some_and(|(_, turn)| turn == state.turn)
            && (own.doings.has_fought || self.fires_first(unit));
        match state.period {
            Period::Combat if own.doings.has_fought && kind.moves_after_attack => pace,
            Period::SetUp | Period::Action | Period::Movement if has_fired => pace.min(kind.move_and_fire),
            Period::SetUp | Period::Action | Period::Movement if !own.doings.has_fought => pace,
            _ => 0,
        }
    }

    /// Where a unit can end its move. It passes through friends, and never goes back into reserve.
    pub fn reach(&self, state: &BattleState, unit: UnitIx) -> Steps {
        let mut steps = Steps::new();
        self.paths(state, unit, &mut steps);
        steps.retain(|step| self.can_end_at(state, unit, step.to));
        steps
    }

    /// One step nearly always settles it, with no search.
    pub(super) fn can_move(&self, state: &BattleState, unit: UnitIx) -> bool {
        let Some(from) = state[unit].at.filter(|_| self.allowance(state, unit) > 0) else { return false };
        let is_open = |&to: &Area| {
            self.can_end_at(state, unit, to)
                && self.can_step(unit, from, to)
                && self.enemy_bar(state, unit, to).is_some()
        };
        self.board.neighbours(from).iter().any(is_open) || !self.reach(state, unit).is_empty()
    }

    #[inline(always)]
    pub(super) fn can_end_at(&self, state: &BattleState, unit: UnitIx, to: Area) -> bool {
        let side = self.troop(unit).side;
        let gap = |area| self.nearest_enemy(state, side, area).map_or(0, |(_, distance)| distance);
        let is_spent = self.is_exhausted(state, side) && self.troop(unit).is_soldier;
        self.has_room(state, unit, to) && !(is_spent && gap(to) < self.on_field(state, unit).map_or(u8::MAX, gap))
    }

    /// Adds every area that a unit can get to or through, each by its cheapest way.
    pub(super) fn paths(&self, state: &BattleState, unit: UnitIx, steps: &mut Steps) {
        let allowance = self.allowance(state, unit);
        let Some(start) = state[unit].at.filter(|_| allowance > 0) else { return };
        self.explore(state, unit, (start, allowance, false), steps);
        if self.going(start).road {
            let (mut by_road, bonus) = (Steps::new(), self.rules.grid.as_ref().map_or(0, |grid| grid.road_bonus));
            self.explore(state, unit, (start, allowance + bonus, true), &mut by_road);
            for step in by_road.into_iter().map(|step| Step { cost: step.cost.saturating_sub(bonus), ..step }) {
                steps.retain(|other| other.to != step.to);
                steps.push(step);
            }
        }
    }

    fn explore(
        &self,
        state: &BattleState,
        unit: UnitIx,
        (start, allowance, by_road): (Area, u8, bool),
        steps: &mut Steps,
    ) {
        let spread = |steps: &mut Steps, from: Area, paid: u8| {
            for &to in self.board.neighbours(from) {
                let going = &self.going[to.index()];
                let cost = paid + 1 + u8::from(going.slows && !by_road);
                // A unit can always make one step, however steep.
                let is_barred = paid > 0 && (cost > allowance || to == start || steps.iter().any(|step| step.to == to));
                if !is_barred
                    && (going.road || !by_road)
                    && self.can_step(unit, from, to)
                    && let Some(must_stop) = self.enemy_bar(state, unit, to)
                {
                    steps.push(Step {
                        to,
                        from,
                        cost: cost.min(allowance),
                        leads_on: !must_stop && (by_road || !going.halts),
                    });
                }
            }
        };
        spread(steps, start, 0);
        for paid in 1..allowance {
            for index in 0..steps.len() {
                let step = steps[index];
                if step.cost == paid && step.leads_on {
                    spread(steps, step.to, paid);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn can_step(&self, unit: UnitIx, from: Area, to: Area) -> bool {
        let is_barred_to_guns = self.board.id.layout == Layout::HalfHex
            && self.board.crosses_upright(from, to)
            && self.unit_type(unit).arm == Arm::Guns;
        !(self.going(to).impassable || is_barred_to_guns)
    }

    /// `None` if the enemy bars an area, and otherwise whether it makes a unit stop there.
    #[inline(always)]
    fn enemy_bar(&self, state: &BattleState, unit: UnitIx, area: Area) -> Option<bool> {
        let (enemy, mut is_met) = (self.troop(unit).side.other(), false);
        let crowd = state.crowd(enemy, area);
        if crowd.units > 0 && self.rules.hiding.is_none() {
            return None;
        }
        for other in self.standing_in(state, enemy, area).take(usize::from(crowd.units + crowd.generals)) {
            let is_prey = self.troop(other).is_general && !self.unit_type(other).fights;
            if !self.troop(unit).is_soldier || !is_prey && state[other].veil != Veil::Hidden {
                return None;
            }
            is_met = true;
        }
        Some(is_met || self.grid_has(|grid| grid.stops_at_enemy) && self.is_beside(state, enemy, area))
    }

    /// Whether a side has a unit next to an area.
    pub fn is_beside(&self, state: &BattleState, side: Role, area: Area) -> bool {
        self.board.is_field(area) && self.board.neighbours(area).iter().any(|&next| self.is_held(state, side, next))
    }

    /// The area of the enemy counter nearest to one of a side's, and how far it is.
    pub fn nearest_enemy(&self, state: &BattleState, side: Role, from: Area) -> Option<(Area, u8)> {
        let areas = self.fighting(state, side.other()).filter_map(|enemy| self.on_field(state, enemy));
        areas.map(|area| (area, self.board.distance(from, area))).min_by_key(|&(area, distance)| (distance, area))
    }

    /// Areas crossed on foot between two areas of the field, whoever stands in the way.
    pub fn walk(&self, from: Area, to: Area) -> u8 {
        self.walks_to(to)[from.index()]
    }

    /// The same from every area of the field.
    pub fn walks_to(&self, to: Area) -> &[u8] {
        self.walks[to.index()].get_or_init(|| self.board.distances(&[to], |area| !self.going(area).impassable))
    }

    /// A unit that has moved faces the nearest enemy, until its owner says otherwise.
    pub(super) fn face_enemy(&self, state: &mut BattleState, unit: UnitIx, facts: &mut impl Sink<Fact>) {
        let from = self.on_field(state, unit).filter(|_| self.grid_has(|grid| grid.facing));
        if let Some((enemy, _)) = from.and_then(|from| self.nearest_enemy(state, self.troop(unit).side, from)) {
            self.turn_towards(state, unit, enemy, facts);
        }
    }

    pub(super) fn turn_towards(&self, state: &mut BattleState, unit: UnitIx, to: Area, facts: &mut impl Sink<Fact>) {
        let turns = self.grid_has(|grid| grid.facing) && self.troop(unit).is_soldier;
        let facing = self.on_field(state, unit).filter(|_| turns).map(|from| self.board.bearing(from, to));
        if let Some(facing) = facing.filter(|&facing| facing != state[unit].facing) {
            state[unit].facing = facing;
            facts.note(Fact::Faced { unit, facing, is_deliberate: false });
        }
    }

    /// Puts a unit in an area. An enemy general alone there is captured, and a blank in its way is lifted.
    pub(super) fn put(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        to: Area,
        how: Motion,
        facts: &mut impl Sink<Fact>,
    ) {
        let side = self.troop(unit).side;
        self.locate(state, unit, Some(to));
        facts.note(Fact::Moved { unit, to, how });
        if let Some(general) = self.general_in(state, side.other(), to) {
            self.reduce(state, general, Remains::fallen(Fate::Captured), facts);
        }
        while !self.stand_ins.is_empty()
            && self.board.is_field(to)
            && self.units_in(state, side, to).map(|one| self.bulk(one)).sum::<usize>() > self.stacking()
        {
            let Some(blank) = self.units_in(state, side, to).find(|&other| self.troop(other).is_blank) else { break };
            self.reveal(state, blank, facts);
        }
    }

    /// As [`Battle::put`], for a move that a combat brings about. A general goes with the last unit to leave.
    pub(super) fn shift(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        to: Area,
        how: Motion,
        facts: &mut impl Sink<Fact>,
    ) {
        let (side, from) = (self.troop(unit).side, state[unit].at);
        state.disengage(unit);
        self.reveal(state, unit, facts);
        self.put(state, unit, to, how, facts);
        let left_alone = from.filter(|&from| !self.is_held(state, side, from));
        let general = left_alone.and_then(|from| self.general_in(state, side, from));
        if let Some(general) = general.filter(|&general| self.has_room(state, general, to)) {
            self.put(state, general, to, Motion::Accompanies, facts);
        }
    }
}
