//! Who stands where on a board, and putting a unit somewhere else.

use super::state::Crowd;
use super::{Battle, BattleState, Fact, Motion, Remains, UnitIx};
use crate::engine::army::Fate;
use crate::engine::board::Area;
use crate::engine::game::{Role, Sink};

impl Battle {
    pub(super) fn standing_in<'a>(
        &'a self,
        state: &'a BattleState,
        side: Role,
        area: Area,
    ) -> impl Iterator<Item = UnitIx> + 'a {
        let counters = if self.is_clear_of(state, side, area) { &[][..] } else { &self.counters[side] };
        counters.iter().copied().filter(move |&unit| state[unit].at == Some(area))
    }

    /// A side's units and blanks in an area, without its general.
    pub fn units_in<'a>(&'a self, state: &'a BattleState, side: Role, area: Area) -> impl Iterator<Item = UnitIx> + 'a {
        let units = if self.is_held(state, side, area) { &self.rolls[side].units[..] } else { &[] };
        units.iter().copied().filter(move |&unit| state[unit].at == Some(area))
    }

    /// How many they are.
    pub fn count_in(&self, state: &BattleState, side: Role, area: Area) -> u16 {
        state.crowd(side, area).units
    }

    pub fn is_held(&self, state: &BattleState, side: Role, area: Area) -> bool {
        state.crowd(side, area).units > 0
    }

    /// Whether a side has nobody in an area, not even a general.
    pub(super) fn is_clear_of(&self, state: &BattleState, side: Role, area: Area) -> bool {
        state.crowd(side, area) == Crowd::default()
    }

    /// Whether a side has a unit in an area besides this one.
    #[inline(always)]
    pub fn has_another(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let troop = self.troop(unit);
        state.crowd(troop.side, area).units > u16::from((state[unit].at == Some(area)) & !troop.is_general)
    }

    /// Counts who stands where and who is engaged, for a state that is new or has been read from a file.
    pub fn recount(&self, state: &mut BattleState) {
        state.crowds = vec![Default::default(); self.board.field().len() + Role::BOTH.len()];
        for unit in self.counters.attacker.iter().chain(&self.counters.defender).copied() {
            let at = state[unit].at.take();
            self.locate(state, unit, at);
            state[unit].foe_count = state.foes(unit).count() as u16;
        }
    }

    /// The one way to change where a counter is.
    pub(super) fn locate(&self, state: &mut BattleState, unit: UnitIx, to: Option<Area>) {
        let troop = self.troop(unit);
        for (area, change) in [(std::mem::replace(&mut state[unit].at, to), -1), (to, 1)] {
            if let Some(crowd) = area.map(|area| &mut state.crowds[area.index()][troop.side as usize]) {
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
        if self.troop(unit).is_unwieldy { self.stacking() } else { 1 }
    }

    /// Whether friends leave a place for this unit. A reserve holds any number, and once the battle has begun a blank
    /// gives way to a real unit.
    #[inline(always)]
    pub(super) fn has_room(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let troop = self.troop(unit);
        let crowd = state.crowd(self.troop(unit).side, area);
        let fits = match troop.is_general {
            true => crowd.generals == 0,
            false if self.is_room_uneven => self.has_room_by_bulk(state, unit, area),
            false => usize::from(crowd.units) < self.stacking,
        };
        fits || !self.board.is_field(area)
    }

    /// Whether an area has room for this unit, and no enemy in it.
    #[inline(always)]
    pub(super) fn is_free_for(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        self.has_room(state, unit, area) && self.is_clear_of(state, self.troop(unit).side.other(), area)
    }

    #[inline(never)]
    fn has_room_by_bulk(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let counts = |&other: &UnitIx| state.turn == 0 || !self.troop(other).is_blank;
        let friends = self.units_in(state, self.troop(unit).side, area).filter(counts);
        friends.chain([unit]).map(|one| self.bulk(one)).sum::<usize>() <= self.stacking()
    }

    /// Whether a side has anyone next to an area, if only a general.
    #[inline(always)]
    pub(super) fn is_met(&self, state: &BattleState, side: Role, area: Area) -> bool {
        self.board.neighbours(area).iter().fold(false, |is_any, &next| is_any | !self.is_clear_of(state, side, next))
    }

    /// Whether a side has a unit next to an area.
    pub fn is_beside(&self, state: &BattleState, side: Role, area: Area) -> bool {
        self.board.is_field(area)
            && self.board.neighbours(area).iter().fold(false, |is_any, &next| is_any | self.is_held(state, side, next))
    }

    /// The area of the enemy counter nearest to one of a side's, and how far it is.
    pub fn nearest_enemy(&self, state: &BattleState, side: Role, from: Area) -> Option<(Area, u8)> {
        let areas = self.placed(state, side.other()).map(|(_, area)| area);
        let gaps = self.board.distances_from(from);
        areas.map(|area| (area, gaps[area.index()])).min_by_key(|&(area, distance)| (distance, area))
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
        while self.has_secrets()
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
        let side = self.troop(unit).side;
        let from = state[unit].at;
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
