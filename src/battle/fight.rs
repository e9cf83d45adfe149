//! A combat inside a battle: setting it up, and taking its losses.

use super::{Battle, BattleState, Fact, Fight, Phase, Remains, UnitIx, Venue};
use crate::army::Fate;
use crate::board::Area;
use crate::combat::{Blow, Combat, Fighter, Stage};
use crate::game::{Pair, Role, Sink};
use crate::rules::{Attack, Words};

/// Passes a combat's blows on as facts of the battle.
pub(super) struct Blows<'a, S>(&'a mut S);

impl<S: Sink<Fact>> Sink<Blow> for Blows<'_, S> {
    fn note(&mut self, blow: Blow) {
        self.0.note(Fact::Blow(blow));
    }
}

impl Battle {
    /// The combat that these units would fight, if they stood in these areas. On a table there are none.
    pub fn combat(
        &self,
        state: &BattleState,
        attack: Attack,
        units: Pair<UnitIx>,
        areas: Option<Pair<Area>>,
    ) -> Combat {
        let senses = &self.rules.senses;
        let fighter = |role: Role| {
            let unit = units[role];
            let situation = match areas {
                Some(areas) if self.rules.uses_ground() => self.situation(state, unit, role, areas),
                Some(areas) => senses.flanking.when(role == Role::Attacker && self.is_outflanking(areas)),
                None => self.remembered_ticks(state, unit, role),
            };
            // A unit that fires has not moved: its activation is one or the other.
            let again = state[unit].last_shot == Some((units.defender, state.turn.wrapping_sub(1)));
            let aim = (senses.stationary | senses.same_target.when(again))
                .when(attack == Attack::Fire && role == Role::Attacker);
            let (troop, strength) = (self.troop(unit), state[unit].remains.strength);
            let can_retreat = self.venue == Venue::Table;
            Fighter { kind: troop.kind, strength, words: troop.words | situation | aim, extra: 0, can_retreat }
        };
        Combat::new(&self.rules, attack, Pair::each(fighter))
    }

    pub fn areas_of(&self, state: &BattleState, units: Pair<UnitIx>) -> Option<Pair<Area>> {
        Some(Pair::new(state[units.attacker].at?, state[units.defender].at?))
    }

    pub(super) fn close_with(&self, state: &mut BattleState, unit: UnitIx, target: UnitIx) {
        self.begin_fight(state, Attack::Melee, Pair::new(unit, target));
    }

    pub(super) fn fire_at(&self, state: &mut BattleState, unit: UnitIx, target: UnitIx) {
        self.begin_fight(state, Attack::Fire, Pair::new(unit, target));
    }

    pub(super) fn begin_fight(&self, state: &mut BattleState, attack: Attack, units: Pair<UnitIx>) {
        let areas = self.areas_of(state, units);
        let mut combat = self.combat(state, attack, units, areas);
        if let Some(areas) = areas.filter(|_| self.rules.uses_ground()) {
            for role in Role::BOTH {
                combat.fighters[role].can_retreat =
                    self.retreats(state, units[role], areas[role.other()]).next().is_some();
            }
        }
        state.phase = Phase::Fight(Fight { units, combat });
    }

    pub(super) fn step_fight<S: Sink<Fact>>(
        &self,
        state: &mut BattleState,
        mut fight: Fight,
        facts: &mut S,
        step: impl FnOnce(&mut Combat, &mut Blows<S>),
    ) {
        let units = fight.units;
        if !fight.combat.has_begun() {
            let was_engaged = state.foes(units.attacker).any(|foe| foe == units.defender);
            facts.note(Fact::Fight { attack: fight.combat.attack, units, was_engaged });
        }
        step(&mut fight.combat, &mut Blows(facts));
        state.phase = Phase::Fight(fight);
        if fight.combat.stage == Stage::Over {
            self.end_fight(state, fight, facts);
        }
    }

    fn end_fight(&self, state: &mut BattleState, fight: Fight, facts: &mut impl Sink<Fact>) {
        let Fight { units, combat } = fight;
        let areas = self.areas_of(state, units);
        match combat.attack {
            Attack::Fire => state[units.attacker].last_shot = Some((units.defender, state.turn)),
            Attack::Melee => state.set_engaged(units.attacker, units.defender, self.rules.uses_ground()),
        }
        for role in [Role::Defender, Role::Attacker] {
            let (unit, effect) = (units[role], combat.effects[role]);
            if let Some(general) = self.general_with(state, unit).filter(|_| effect.general_killed) {
                self.reduce(state, general, Remains::fallen(Fate::Killed), facts);
            }
            if !effect.lost.is_none() {
                self.reduce(state, unit, Remains::left(combat.strength_left(role)), facts);
            }
            if effect.retreats {
                state.disengage(unit);
            }
        }
        if self.end_if_beaten(state, facts) {
            return;
        }
        match areas {
            Some(areas) if self.rules.uses_ground() => self.after_grid_fight(state, fight, areas, facts),
            Some(_) => self.refill_sectors(state, state.sector + 1, facts),
            None => {
                self.remember_ticks(state, fight);
                self.resume_part(state, facts);
            }
        }
    }

    /// On a table, where the app cannot see him, it is the side's first general still in the battle.
    pub(super) fn general_with(&self, state: &BattleState, unit: UnitIx) -> Option<UnitIx> {
        let beside = |&other: &UnitIx| self.troop(other).is_general && state[other].at == state[unit].at;
        self.present(state, self.troop(unit).side).find(beside)
    }

    pub(super) fn reduce(&self, state: &mut BattleState, unit: UnitIx, remains: Remains, facts: &mut impl Sink<Fact>) {
        self.set_remains(state, unit, remains);
        facts.note(Fact::Reduced { unit, remains });
    }

    pub(super) fn set_remains(&self, state: &mut BattleState, unit: UnitIx, remains: Remains) {
        state[unit].remains = remains;
        if !self.is_present(state, unit) {
            (state[unit].at, state[unit].ticks) = (None, Words::NONE);
            state.disengage(unit);
        }
    }
}
