//! Who stands where on a board, and where a unit may go.

use smallvec::SmallVec;

use super::{Battle, BattleState, Fact, Motion, Remains, UnitIx};
use crate::army::Fate;
use crate::board::Area;
use crate::game::{Role, Sink};

impl Battle {
    fn standing_in<'a>(
        &self,
        state: &'a BattleState,
        side: Role,
        area: Area,
    ) -> impl Iterator<Item = UnitIx> + use<'a> {
        self.engagement.side(side).filter(move |&unit| state[unit].at == Some(area))
    }

    /// A side's units in an area, without its general.
    pub fn units_in<'a>(&'a self, state: &'a BattleState, side: Role, area: Area) -> impl Iterator<Item = UnitIx> + 'a {
        self.standing_in(state, side, area).filter(|&unit| !self.troop(unit).is_general)
    }

    pub fn is_held(&self, state: &BattleState, side: Role, area: Area) -> bool {
        self.units_in(state, side, area).next().is_some()
    }

    pub fn general_in(&self, state: &BattleState, side: Role, area: Area) -> Option<UnitIx> {
        self.standing_in(state, side, area).find(|&unit| self.troop(unit).is_general)
    }

    /// Whether friends leave a place for this unit. A reserve holds any number.
    pub(super) fn has_room(&self, state: &BattleState, unit: UnitIx, area: Area) -> bool {
        let troop = self.troop(unit);
        match troop.is_general {
            _ if !self.board.is_field(area) => true,
            true => self.general_in(state, troop.side, area).is_none(),
            false => self.units_in(state, troop.side, area).count() < self.stacking(),
        }
    }

    /// Where a unit can end its move. It passes through friends, and never goes back into reserve.
    pub(super) fn reach(&self, state: &BattleState, unit: UnitIx) -> SmallVec<[Area; 16]> {
        let mut reached = SmallVec::<[Area; 16]>::new();
        let Some(start) = state[unit].at else { return reached };
        let (enemy, is_general) = (self.troop(unit).side.other(), self.troop(unit).is_general);
        let mut edge = SmallVec::<[Area; 16]>::from_slice(&[start]);
        for _ in 0..self.unit_type(unit).pace {
            for from in std::mem::take(&mut edge) {
                for &area in self.board.neighbours(from) {
                    let going = self.going(area);
                    if area == start || going.impassable || reached.contains(&area) || self.is_held(state, enemy, area)
                    {
                        continue;
                    }
                    let lone_general = self.general_in(state, enemy, area).is_some();
                    if !(lone_general && is_general) {
                        reached.push(area);
                        edge.extend((!going.halts && !lone_general).then_some(area));
                    }
                }
            }
        }
        reached.retain(|area| self.has_room(state, unit, *area));
        reached
    }

    /// One area further from the enemy, with room and no enemy in it. Its own reserve always will do.
    pub(super) fn retreats<'a>(
        &'a self,
        state: &'a BattleState,
        unit: UnitIx,
        enemy_at: Area,
    ) -> impl Iterator<Item = Area> + 'a {
        let side = self.troop(unit).side;
        state[unit].at.into_iter().flat_map(move |from| {
            let open = move |&area: &Area| {
                self.board.distance(enemy_at, area) > self.board.distance(enemy_at, from)
                    && !self.going(area).impassable
                    && self.has_room(state, unit, area)
                    && self.standing_in(state, side.other(), area).next().is_none()
            };
            let reserve = self.board.reserve(side).filter(|_| self.board.depth(side, from) == 0);
            self.board.neighbours(from).iter().copied().filter(open).chain(reserve)
        })
    }

    /// Puts a unit in an area. An enemy general alone there is captured.
    pub(super) fn put(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        to: Area,
        how: Motion,
        facts: &mut impl Sink<Fact>,
    ) {
        state[unit].at = Some(to);
        facts.note(Fact::Moved { unit, to, how });
        if let Some(general) = self.general_in(state, self.troop(unit).side.other(), to) {
            self.reduce(state, general, Remains::fallen(Fate::Captured), facts);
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
        self.put(state, unit, to, how, facts);
        let left_alone = from.filter(|&from| !self.is_held(state, side, from));
        let general = left_alone.and_then(|from| self.general_in(state, side, from));
        if let Some(general) = general.filter(|&general| self.has_room(state, general, to)) {
            self.put(state, general, to, Motion::Accompanies, facts);
        }
    }
}
