//! What an area is worth to a unit.

use super::Outlook;
use crate::engine::battle::UnitIx;
use crate::engine::board::Area;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::TurnRule;

const FORWARD: Pair<f32> = Pair { attacker: 0.3, defender: 0.16 };
const OBJECTIVE: f32 = 0.5;
const WINNING: f32 = 1.5;
const GUARD: f32 = 0.3;

impl Outlook<'_> {
    /// How many more areas a side needs in order to win, not counting one of its units.
    #[inline(never)]
    pub(super) fn shortfall(&self, side: Role, without: Option<UnitIx>) -> usize {
        self.battle.objective(side).map_or(usize::MAX, |(areas, needed)| {
            let counts = |unit: UnitIx| Some(unit) != without && self.battle.can_hold(unit);
            needed.saturating_sub(
                areas.iter().filter(|&&area| self.battle.units_in(self.state, side, area).any(counts)).count(),
            )
        })
    }

    pub(super) fn gain(&self, unit: UnitIx, to: Area) -> f32 {
        let known = self.standing.get().filter(|known| known.0 == unit);
        let standing =
            known.unwrap_or_else(|| (unit, self.state[unit].at.map_or(0.0, |from| self.position(unit, from))));
        self.standing.set(Some(standing));
        self.position(unit, to) - standing.1
    }

    #[inline(always)]
    pub(super) fn is_alone(&self, unit: UnitIx, area: Area) -> bool {
        !self.battle.has_another(self.state, unit, area)
    }

    pub(super) fn position(&self, unit: UnitIx, area: Area) -> f32 {
        let battle = self.battle;
        let troop = self.battle.troop(unit);
        if troop.is_general {
            return self.command_post(unit, area);
        } else if !battle.board.is_field(area) {
            return if battle.objective(self.side).is_some() { -0.4 } else { -1.5 };
        }
        let going = battle.going(area);
        let footing =
            0.08 * f32::from(going.cover || going.hides) + 0.08 * f32::from(going.high) - 0.1 * f32::from(going.river);
        let has_a_shot = troop.fighter.range.is_some() && self.has_a_shot(unit, area);
        let (keenness, gap) = self.pull(unit, area, has_a_shot);
        let shot = if has_a_shot { 0.2 } else { 0.0 };
        footing - if self.is_escorting() { self.obstruction(unit, area) } else { 0.0 }
            + FORWARD[self.side] * keenness * (f32::from(battle.board.far_depth(self.side)) - f32::from(gap.min(80)))
            + shot
            + self.stakes(unit, area)
    }

    /// Only some of its units can hold its objective, and the rest must get them there.
    fn is_escorting(&self) -> bool {
        self.terms.objective.as_ref().is_some_and(|objective| objective.by.is_some())
    }

    /// An escort keeps out of the way of the unit that has to get through.
    #[inline(never)]
    fn obstruction(&self, unit: UnitIx, area: Area) -> f32 {
        let (battle, Some(objective)) = (self.battle, &self.terms.objective) else {
            return 0.0;
        };
        let is_on_its_way = |other: UnitIx| {
            let from = battle.on_field(self.state, other).filter(|_| battle.can_hold(other));
            from.is_some_and(|from| {
                objective.areas.iter().any(|&goal| {
                    battle.walk(from, area).saturating_add(battle.walk(area, goal)) == battle.walk(from, goal)
                })
            })
        };
        if !battle.can_hold(unit) && battle.fighting(self.state, self.side).any(is_on_its_way) { 0.8 } else { 0.0 }
    }

    /// How strongly a unit is drawn to its goal, and how far from it this area is. The goal is its side's objective,
    /// or else the ground that it must keep, or else the enemy.
    #[inline(always)]
    fn pull(&self, unit: UnitIx, area: Area, has_a_shot: bool) -> (f32, u8) {
        let battle = self.battle;
        let is_gun = || battle.troop(unit).fighter.reach() > 1 && battle.unit_type(unit).move_and_fire == 0;
        let keenness = if self.is_escorting() && battle.can_hold(unit) {
            3.0
        } else if is_gun() {
            0.4
        } else {
            1.0
        };
        match battle.objective(self.side) {
            _ if battle.town_to_take().is_some() && self.side == Role::Defender => (0.0, 0),
            Some((goals, _)) if battle.can_hold(unit) => (keenness, self.walk_to_free_goal(unit, area, goals)),
            _ => self.pull_without_objective(unit, area, keenness, has_a_shot),
        }
    }

    #[inline(never)]
    fn walk_to_free_goal(&self, unit: UnitIx, area: Area, goals: &[Area]) -> u8 {
        let walks = self.battle.walks_to(area);
        let walk = |&goal: &Area| if self.is_alone(unit, goal) { walks[goal.index()].into() } else { u16::MAX };
        u8::try_from(goals.iter().map(walk).fold(u16::MAX, u16::min)).unwrap_or(0)
    }

    #[inline(never)]
    fn pull_without_objective(&self, unit: UnitIx, area: Area, keenness: f32, has_a_shot: bool) -> (f32, u8) {
        let battle = self.battle;
        let state = self.state;
        let enemy = self.side.other();
        let need_only_last = self.terms.wins_at_nightfall;
        let nearest = |goals: &mut dyn Iterator<Item = Area>| goals.map(|goal| battle.walk(area, goal)).min();
        match battle.objective(enemy) {
            Some((posts, _)) if need_only_last => {
                (1.0, nearest(&mut posts.iter().copied()).unwrap_or(0).saturating_sub(1))
            }
            _ if need_only_last || state[unit].remains.is_shaken => (0.0, 0),
            _ => {
                let gap = self.least_to_enemy(battle.walks_to(area));
                let gap = gap.or_else(|| nearest(&mut battle.board.baseline(enemy).iter().copied())).unwrap_or(0);
                let is_content = has_a_shot && battle.is_able_to_fire(state, unit, 0);
                (keenness, if is_content { gap.max(battle.troop(unit).fighter.reach()) } else { gap })
            }
        }
    }

    /// The worth of standing on ground that either side needs.
    #[inline(always)]
    pub(super) fn stakes(&self, unit: UnitIx, area: Area) -> f32 {
        let battle = self.battle;
        let enemy = self.side.other();
        let counts_for = battle.going(area).counts_for;
        let taking = match counts_for[self.side] && self.is_alone(unit, area) {
            true if !battle.can_hold(unit) => -OBJECTIVE,
            true if self.shortfall(self.side, Some(unit)) <= 1 => WINNING,
            true => OBJECTIVE,
            false => 0.0,
        };
        let is_base = |side| battle.rules.supply.is_some() && battle.base(side) == Some(area);
        taking
            + if counts_for[enemy] { self.guard_value(unit, area) } else { 0.0 }
            + if is_base(enemy) { GUARD } else { 0.0 }
    }

    #[inline(always)]
    fn guard_value(&self, unit: UnitIx, area: Area) -> f32 {
        if Some(area) == self.battle.town_to_take() || self.terms.wins_at_nightfall {
            WINNING
        } else if self.state.turn > 0 && self.is_alone(unit, area) && self.is_threatened(area) {
            if self.shortfall(self.side.other(), None) <= 1 { 3.0 * GUARD } else { GUARD }
        } else {
            0.0
        }
    }

    #[inline(never)]
    fn is_threatened(&self, area: Area) -> bool {
        let gaps = self.battle.board.distances_from(area);
        self.battle.counters(self.state, self.side.other()).any(|(_, troop, own)| {
            troop.is_soldier && own.at.and_then(|at| gaps.get(at.index())).is_some_and(|&gap| gap <= troop.pace)
        })
    }

    #[inline(never)]
    fn has_a_shot(&self, unit: UnitIx, from: Area) -> bool {
        self.battle.any_in_range(self.state, unit, Some(from), None, |_| true)
    }

    /// A general is worth most near units that are fighting, and is in danger alone.
    #[inline(never)]
    fn command_post(&self, general: UnitIx, area: Area) -> f32 {
        let battle = self.battle;
        let state = self.state;
        if !battle.board.is_field(area) {
            return 0.0;
        }
        let reach = match battle.rules.turn {
            TurnRule::ChitCup { brigadier_reach, .. } if battle.unit_type(general).brigadier => brigadier_reach,
            TurnRule::ChitCup { commander_reach, .. } => commander_reach,
            _ => battle.rules.grid.as_ref().map_or(0, |grid| grid.general_reach),
        };
        let brigade = battle.unit_type(general).brigadier.then_some(battle.troop(general).formation);
        let mut help = 0.0;
        let mut nearest = u8::MAX;
        let gaps = battle.board.distances_from(area);
        for (unit, troop, own) in battle.counters(state, self.side) {
            let is_his =
                troop.is_soldier && !troop.is_blank && brigade.is_none_or(|brigade| troop.formation == brigade);
            let Some(at) = own.at.filter(|&at| is_his && battle.board.is_field(at)) else { continue };
            let distance = gaps[at.index()];
            nearest = nearest.min(distance);
            if distance <= reach {
                help += 0.08
                    + if state.is_engaged(unit) || battle.is_beside(state, self.side.other(), at) { 0.25 } else { 0.0 };
            }
        }
        let is_exposed = nearest > 0 && self.least_to_enemy(gaps).is_some_and(|gap| gap <= 3);
        match nearest <= reach {
            true => help + 0.1 * f32::from(battle.board.depth(self.side, area)) - if is_exposed { 0.6 } else { 0.0 },
            false => -0.3 - 0.1 * f32::from(nearest.min(20) - 1),
        }
    }

    /// Units spread out along the line, but not into its far corners.
    pub(super) fn posting(&self, unit: UnitIx, area: Area) -> f32 {
        let battle = self.battle;
        let troop = self.battle.troop(unit);
        let spread = if !troop.is_general && self.is_alone(unit, area) { 0.25 } else { 0.0 };
        let off_centre = ((battle.board.cell(area).centre.x - battle.board.bounds.centre().x).abs() - 1.0).max(0.0);
        let is_comrade = |other: UnitIx| other != unit && battle.troop(other).formation == troop.formation;
        let is_among_friends = battle.formations().len() > 2
            && battle
                .board
                .neighbours(area)
                .iter()
                .any(|&next| battle.units_in(self.state, self.side, next).any(is_comrade));
        let cohesion = if is_among_friends { 0.12 } else { 0.0 };
        self.position(unit, area) + spread + cohesion - 0.04 * off_centre
    }
}
