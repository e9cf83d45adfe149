//! Retreats, and what else follows a combat on a board.

use smallvec::SmallVec;

use super::task::BattleTask;
use super::{Battle, BattleState, Fact, Motion, News, Phase, Remains, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::Strength;

impl Battle {
    /// One area further from the enemy, with room and no enemy in it. Its own reserve always will do.
    pub(super) fn ways_out(&self, state: &BattleState, unit: UnitIx, enemy_at: Area) -> SmallVec<[Area; 8]> {
        let Some(from) = self.on_field(state, unit) else { return SmallVec::new() };
        let mut ways = SmallVec::<[Area; 8]>::new();
        self.any_way_back(state, unit, [from, enemy_at], |area| {
            ways.push(area);
            false
        });
        self.reserve_behind(unit, from).into_iter().for_each(|area| ways.push(area));
        ways
    }

    /// Those of its ways out that a unit which is forced back may take.
    pub(super) fn retreats(&self, state: &BattleState, unit: UnitIx, enemy_at: Area) -> SmallVec<[Area; 8]> {
        let mut ways = self.ways_out(state, unit, enemy_at);
        let Some(from) = self.on_field(state, unit) else { return ways };
        let side = self.troop(unit).side;
        let is_homeward = |to: Area| self.board.depth(side, to) < self.board.depth(side, from);
        if self.grid_has(|grid| grid.retreats_homeward) && ways.iter().any(|&to| is_homeward(to)) {
            ways.retain(|to| is_homeward(*to));
        }
        ways
    }

    #[inline(never)]
    pub(super) fn could_give_way(&self, state: &BattleState, unit: UnitIx, enemy: Option<Area>) -> bool {
        let Some(enemy_at) = self.threat(state, unit, enemy) else { return false };
        self.can_retreat(state, unit, enemy_at)
    }

    #[inline(always)]
    pub(super) fn can_retreat(&self, state: &BattleState, unit: UnitIx, enemy_at: Area) -> bool {
        let Some(from) = self.on_field(state, unit) else { return false };
        self.reserve_behind(unit, from).is_some() || self.any_way_back(state, unit, [from, enemy_at], |_| true)
    }

    fn reserve_behind(&self, unit: UnitIx, area: Area) -> Option<Area> {
        let side = self.troop(unit).side;
        self.board.reserve(side).filter(|_| self.board.depth(side, area) == 0)
    }

    /// Offers each on the field, until one is taken.
    #[inline(always)]
    fn any_way_back(
        &self,
        state: &BattleState,
        unit: UnitIx,
        [from, enemy_at]: [Area; 2],
        mut takes: impl FnMut(Area) -> bool,
    ) -> bool {
        let gaps = self.board.distances_from(enemy_at);
        let gap = gaps[from.index()];
        for &to in self.board.neighbours(from) {
            if gaps[to.index()] > gap && self.is_free_for(state, unit, to) && self.can_step(unit, from, to) && takes(to)
            {
                return true;
            }
        }
        false
    }

    /// Where a unit retreats from: the enemy that caused it, or else the nearest, or else the enemy's baseline.
    #[inline(always)]
    fn threat(&self, state: &BattleState, unit: UnitIx, enemy: Option<Area>) -> Option<Area> {
        let from = self.on_field(state, unit)?;
        enemy
            .filter(|&area| self.board.is_field(area))
            .or_else(|| self.nearest_threat(state, self.troop(unit).side, from))
    }

    #[inline(never)]
    fn nearest_threat(&self, state: &BattleState, side: Role, from: Area) -> Option<Area> {
        let baseline =
            || self.board.baseline(side.other()).iter().copied().min_by_key(|&area| self.board.distance(from, area));
        self.nearest_enemy(state, side, from).map(|(area, _)| area).or_else(baseline)
    }

    pub(super) fn retreat(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        from: Option<Area>,
        until_clear: bool,
        facts: &mut impl Sink<Fact>,
    ) -> Option<Phase> {
        if self.venue != Venue::Board {
            state.disengage(unit);
        }
        let from = self.threat(state, unit, from)?;
        match self.retreats(state, unit, from)[..] {
            [] => self.corner(state, unit, facts),
            [only] => self.fall_back(state, unit, [from, only], until_clear, facts),
            _ => return Some(Phase::Retreat { unit, from, until_clear }),
        }
        None
    }

    pub(super) fn fall_back(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        [from, to]: [Area; 2],
        until_clear: bool,
        facts: &mut impl Sink<Fact>,
    ) {
        self.shift(state, unit, to, Motion::Retreats, facts);
        state[unit].retreated_on = self.grid_has(|grid| grid.retreats_homeward).then_some(state.turn);
        // Every step is away from the same enemy, so that it cannot be passed to and fro for ever.
        if until_clear && self.is_beside(state, self.troop(unit).side.other(), to) {
            state.plan([BattleTask::Retreat { unit, from: Some(from), until_clear }]);
        }
    }

    /// A unit that cannot retreat loses a strength point instead.
    fn corner(&self, state: &mut BattleState, unit: UnitIx, facts: &mut impl Sink<Fact>) {
        facts.note(Fact::News { unit, news: News::Cornered });
        let remains = match state[unit].remains.strength {
            Strength::NONE => Remains::left(Strength::NONE),
            strength => self.remains_with(state, unit, strength - Strength::ONE),
        };
        self.reduce(state, unit, remains, facts);
    }

    /// The winner of a close combat may take the emptied area, and cavalry that stays may then retire.
    pub(super) fn aftermath(
        &self,
        state: &mut BattleState,
        units: Pair<UnitIx>,
        areas: Pair<Option<Area>>,
    ) -> Option<Phase> {
        let areas = Pair::new(areas.attacker?, areas.defender?);
        let stayed = Pair::each(|role| state[units[role]].at == Some(areas[role]));
        for role in Role::BOTH {
            if self.unit_type(units[role]).retires && stayed[role] {
                state.plan([BattleTask::Retire { unit: units[role], from: areas[role.other()] }]);
            }
        }
        if stayed.attacker == stayed.defender {
            return None;
        }
        let winner = if stayed.attacker { Role::Attacker } else { Role::Defender };
        let unit = units[winner];
        let to = areas[winner.other()];
        let side = self.troop(units[winner]).side;
        let is_open = !self.is_held(state, side.other(), to)
            && self.can_step(unit, areas[winner], to)
            && self.has_room(state, unit, to);
        let is_willing = !state.is_engaged(unit) && !self.is_exhausted(state, side) && self.troop(unit).is_soldier;
        (self.grid_has(|grid| grid.winner_advances) && is_open && is_willing).then_some(Phase::Advance { unit, to })
    }
}
