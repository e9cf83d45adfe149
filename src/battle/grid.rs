//! An activation on a board: targets, the situation that the ground gives, and what follows a combat.

use serde::{Deserialize, Serialize};

use super::{Battle, BattleState, Choice, Fact, Fight, Motion, Phase, UnitIx, Venue};
use crate::board::Area;
use crate::game::{Pair, Role, Sink};
use crate::rules::{Attack, Words};

/// A finished combat whose retreats and advance are still to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Aftermath {
    attack: Attack,
    units: Pair<UnitIx>,
    areas: Pair<Area>,
    to_retreat: Pair<bool>,
    gone: Pair<bool>,
}

impl Aftermath {
    fn role(self, unit: UnitIx) -> Role {
        if self.units.attacker == unit { Role::Attacker } else { Role::Defender }
    }

    pub(super) fn enemy_area(self, unit: UnitIx) -> Area {
        self.areas[self.role(unit).other()]
    }
}

impl Battle {
    /// Nobody fights before the first turn, from the reserve, or after a round as an engaged unit.
    pub fn may_start_combat(&self, state: &BattleState, unit: UnitIx) -> bool {
        state.turn > 0 && !self.troop(unit).is_general && (self.venue == Venue::Table || !state[unit].spent)
    }

    /// The enemy units that `within` allows from the unit's area; on a table, all of them.
    fn targets<'a>(
        &'a self,
        state: &'a BattleState,
        unit: UnitIx,
        within: impl Fn(Area, Area) -> bool + 'a,
    ) -> impl Iterator<Item = UnitIx> + 'a {
        let on_field = |unit: UnitIx| state[unit].at.filter(|&area| self.board.is_field(area));
        let (allowed, from) = (self.may_start_combat(state, unit), on_field(unit));
        self.fighting(state, self.troop(unit).side.other()).filter(move |&enemy| {
            allowed
                && (self.venue == Venue::Table || from.zip(on_field(enemy)).is_some_and(|(from, to)| within(from, to)))
        })
    }

    pub(super) fn attacks<'a>(&'a self, state: &'a BattleState, unit: UnitIx) -> impl Iterator<Item = Choice> + 'a {
        self.targets(state, unit, |from, to| self.board.neighbours(from).contains(&to)).map(Choice::Attack)
    }

    pub(super) fn shots<'a>(&'a self, state: &'a BattleState, unit: UnitIx) -> impl Iterator<Item = Choice> + 'a {
        let can_fire = self.unit_type(unit).can_fire() && !state.is_engaged(unit);
        let targets =
            can_fire.then(|| self.targets(state, unit, move |from, to| self.can_shoot(state, unit, from, to)));
        targets.into_iter().flatten().map(Choice::Fire)
    }

    /// Whether one area is in range and in sight of another, for this unit.
    pub fn can_shoot(&self, state: &BattleState, unit: UnitIx, from: Area, to: Area) -> bool {
        let kind = self.unit_type(unit);
        let crowded = |area| !kind.sees_over_units && Role::BOTH.iter().any(|&side| self.is_held(state, side, area));
        self.board.distance(from, to) <= kind.range
            && self.board.in_sight(from, to, |area| self.going(area).blocks_sight || crowded(area))
    }

    /// What the board says of a unit in a combat.
    pub(super) fn situation(&self, state: &BattleState, unit: UnitIx, role: Role, areas: Pair<Area>) -> Words {
        let (senses, side) = (&self.rules.senses, self.troop(unit).side);
        let (own, enemy) = (areas[role], areas[role.other()]);
        let going = self.going(own);
        // Every unit faces the enemy's baseline, so an attacker that is level with it or past it is on its flank.
        let flanking = role == Role::Attacker && self.board.depth(side, own) >= self.board.depth(side, enemy);
        senses.general.when(self.general_in(state, side, own).is_some())
            | senses.cover.when(going.cover)
            | senses.uphill.when(going.high && !self.going(enemy).high)
            | senses.in_river.when(going.river)
            | senses.flanking.when(flanking)
    }

    pub(super) fn march(&self, state: &mut BattleState, unit: UnitIx, to: Area, facts: &mut impl Sink<Fact>) {
        let general = state[unit].at.and_then(|from| self.general_in(state, self.troop(unit).side, from));
        self.put(state, unit, to, Motion::Moves, facts);
        match general.filter(|&general| !state[general].acted && self.has_room(state, general, to)) {
            Some(general) if !self.troop(unit).is_general => state.phase = Phase::Escort { unit, general },
            _ => self.escort(state, unit, None, facts),
        }
    }

    pub(super) fn escort(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        general: Option<UnitIx>,
        facts: &mut impl Sink<Fact>,
    ) {
        if let Some((general, to)) = general.zip(state[unit].at) {
            state[general].acted = true;
            self.put(state, general, to, Motion::Accompanies, facts);
        }
        // A captured general may have been the loss that beats his side.
        if self.end_if_beaten(state, facts) {
            return;
        }
        if self.attacks(state, unit).next().is_some() {
            state.phase = Phase::FollowUp { unit };
        } else {
            self.resume_part(state, facts);
        }
    }

    pub(super) fn after_grid_fight(
        &self,
        state: &mut BattleState,
        fight: Fight,
        areas: Pair<Area>,
        facts: &mut impl Sink<Fact>,
    ) {
        let effects = fight.combat.effects;
        let (to_retreat, gone) = (Pair::each(|role| effects[role].retreats), Pair::each(|role| effects[role].gone()));
        self.clear_up(
            state,
            Aftermath { attack: fight.combat.attack, units: fight.units, areas, to_retreat, gone },
            facts,
        );
    }

    fn clear_up(&self, state: &mut BattleState, after: Aftermath, facts: &mut impl Sink<Fact>) {
        if let Some(role) = [Role::Defender, Role::Attacker].into_iter().find(|&role| after.to_retreat[role]) {
            let unit = after.units[role];
            let ways: smallvec::SmallVec<[Area; 6]> = self.retreats(state, unit, after.enemy_area(unit)).collect();
            match ways[..] {
                [] => self.retreat(state, unit, after.areas[role], after, facts),
                [only] => self.retreat(state, unit, only, after, facts),
                _ => state.phase = Phase::Retreat { unit, after },
            }
            return;
        }
        let winner = Role::BOTH.into_iter().find(|&role| !after.gone[role] && after.gone[role.other()]);
        let advance = winner.map(|role| (after.units[role], after.areas[role.other()])).filter(|&(unit, to)| {
            let emptied = !self.is_held(state, self.troop(unit).side.other(), to);
            after.attack == Attack::Melee && emptied && !state.is_engaged(unit)
        });
        match advance {
            Some((unit, to)) => state.phase = Phase::Advance { unit, to },
            None => self.resume_part(state, facts),
        }
    }

    pub(super) fn retreat(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        to: Area,
        mut after: Aftermath,
        facts: &mut impl Sink<Fact>,
    ) {
        self.shift(state, unit, to, Motion::Retreats, facts);
        let role = after.role(unit);
        after.to_retreat[role] = false;
        self.clear_up(state, after, facts);
    }

    pub(super) fn advance(&self, state: &mut BattleState, unit: UnitIx, to: Option<Area>, facts: &mut impl Sink<Fact>) {
        if let Some(to) = to {
            self.shift(state, unit, to, Motion::Advances, facts);
        }
        if !self.end_if_beaten(state, facts) {
            self.resume_part(state, facts);
        }
    }
}
