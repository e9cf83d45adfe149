//! A combat inside a battle: setting it up, and taking its losses.

use super::task::BattleTask;
use super::{Battle, BattleState, Fact, Fight, News, Phase, Remains, UnitIx, Venue};
use crate::engine::army::Fate;
use crate::engine::combat::{Blow, Combat, CombatStage};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{Attack, Strength, Words};

/// Passes a combat's blows on as facts of the battle.
pub(super) struct Blows<'a, S>(&'a mut S);

impl<S: Sink<Fact>> Sink<Blow> for Blows<'_, S> {
    fn note(&mut self, blow: Blow) {
        self.0.note(Fact::Blow(blow));
    }
}

impl Battle {
    pub(super) fn close_with(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        target: UnitIx,
        facts: &mut impl Sink<Fact>,
    ) {
        let question = self.begin_fight(state, Attack::Melee, Pair::new(unit, target), facts);
        self.ask(state, question, facts);
    }

    /// `None` if there is nobody left to fight. Where effects are applied together, a unit that has been hit still
    /// fires from where it stood, and a target that has left is missed.
    pub(super) fn begin_fight(
        &self,
        state: &mut BattleState,
        attack: Attack,
        units: Pair<UnitIx>,
        facts: &mut impl Sink<Fact>,
    ) -> Option<Phase> {
        if self.has_secrets() {
            Role::BOTH.into_iter().for_each(|role| self.reveal(state, units[role], facts));
        }
        let mut areas = Pair::each(|role| state[units[role]].at);
        let is_on = if state.period.is_simultaneous() {
            areas.attacker = state[units.attacker].activation.from;
            areas.defender == state[units.defender].activation.from
        } else {
            self.is_present(state, units.attacker)
        };
        if !is_on || !self.is_present(state, units.defender) {
            return None;
        }
        let mut combat = self.combat(state, attack, units, areas);
        if self.venue == Venue::Board && self.rules.has_grid() {
            combat.fighters.attacker.can_retreat = self.could_give_way(state, units.attacker, areas.defender);
            combat.fighters.defender.can_retreat = self.could_give_way(state, units.defender, areas.attacker);
        }
        (combat.stage != CombatStage::Over).then_some(Phase::Fight(Fight { units, combat, areas }))
    }

    pub(super) fn step_fight<S: Sink<Fact>>(
        &self,
        state: &mut BattleState,
        facts: &mut S,
        step: impl FnOnce(&mut Combat, &mut Blows<S>),
    ) {
        if let Phase::Fight(Fight { units, ref combat, .. }) = state.phase
            && !combat.has_begun()
        {
            let was_engaged = state.foes(units.attacker).any(|foe| foe == units.defender);
            facts.note(Fact::Fight { attack: combat.attack, units, was_engaged });
        }
        let Phase::Fight(fight) = &mut state.phase else { return };
        step(&mut fight.combat, &mut Blows(facts));
        if fight.combat.stage == CombatStage::Over {
            let fight = *fight;
            self.end_fight(state, &fight, facts);
            self.proceed(state, facts);
        }
    }

    /// Ends the waiting combat as it was thrown elsewhere.
    pub fn conclude_fight(&self, state: &mut BattleState, thrown: &Combat) {
        self.step_fight(state, &mut crate::engine::game::Unrecorded, |combat, _| *combat = *thrown);
    }

    fn end_fight(&self, state: &mut BattleState, fight: &Fight, facts: &mut impl Sink<Fact>) {
        let &Fight { units, ref combat, areas } = fight;
        let engages = self.rules.grid.as_ref().map_or(!self.rules.has_sectors(), |grid| grid.engages);
        match combat.attack {
            Attack::Fire => self.note_shot(state, fight, facts),
            Attack::Melee => {
                state.set_engaged(units.attacker, units.defender, engages && self.keeps_sequence);
                let terms = &self.engagement.terms.sides;
                state.have_met = terms.attacker.opens_with_one_formation || terms.defender.opens_with_one_formation;
            }
        }
        for role in [Role::Defender, Role::Attacker] {
            let unit = units[role];
            let effect = combat.effects[role];
            if let Some(general) = effect.general_killed.then(|| self.general_near(state, unit)).flatten() {
                self.reduce(state, general, Remains::fallen(Fate::Killed), facts);
            }
            if !effect.lost.is_none() && self.is_present(state, unit) {
                let remains = self.remains_with(state, unit, state[unit].remains.strength - effect.lost);
                self.reduce(state, unit, remains, facts);
            }
            if effect.retreats {
                state.disengage(unit);
            }
        }
        if self.venue == Venue::Table {
            self.remember_ticks(state, fight);
        }
        if combat.attack == Attack::Melee && self.rules.has_grid() {
            if let Some(from) = areas.attacker.filter(|_| !self.is_pinned_in_front(state, units.defender)) {
                self.turn_towards(state, units.defender, from, facts);
            }
            state.plan([BattleTask::Aftermath { units, areas }]);
        }
        self.call_tests_after(state, fight);
        // The defender's is planned last, and so is made first.
        for role in Role::BOTH {
            if combat.effects[role].retreats {
                let until_clear = combat.must_get_clear(role);
                state.plan([BattleTask::Retreat { unit: units[role], from: areas[role.other()], until_clear }]);
            }
        }
    }

    /// A unit that is attacked turns to face its attacker afterwards, unless it has another enemy to its front.
    fn is_pinned_in_front(&self, state: &BattleState, unit: UnitIx) -> bool {
        let enemy = self.troop(unit).side.other();
        let facing = state[unit].facing;
        self.on_field(state, unit).filter(|_| self.grid_has(|grid| grid.facing)).is_some_and(|at| {
            self.board
                .neighbours(at)
                .iter()
                .any(|&next| self.is_held(state, enemy, next) && !self.board.is_on_flank(at, facing, next))
        })
    }

    fn note_shot(&self, state: &mut BattleState, fight: &Fight, facts: &mut impl Sink<Fact>) {
        let unit = fight.units.attacker;
        let turn = state.turn;
        let own = &mut state[unit];
        own.last_shot = Some((fight.units.defender, turn));
        own.ammunition = own.ammunition.map(|rounds| rounds.saturating_sub(1));
        if fight.combat.effects.attacker.jammed {
            own.idle_until = turn + 1;
        }
        if own.ammunition == Some(0) && !self.unit_type(unit).off_board {
            facts.note(Fact::News { unit, news: News::OutOfAmmunition });
        }
    }

    /// What is left of a unit that is down to this strength.
    pub(super) fn remains_with(&self, state: &BattleState, unit: UnitIx, strength: Strength) -> Remains {
        match strength {
            Strength::NONE if self.troop(unit).is_general => Remains::fallen(Fate::Killed),
            Strength::NONE => Remains { is_shaken: self.rules.has_stamina(), ..Remains::left(strength) },
            _ => Remains { strength, ..state[unit].remains },
        }
    }

    pub(super) fn reduce(&self, state: &mut BattleState, unit: UnitIx, remains: Remains, facts: &mut impl Sink<Fact>) {
        self.set_remains(state, unit, remains);
        facts.note(Fact::Reduced { unit, remains });
    }

    pub(super) fn set_remains(&self, state: &mut BattleState, unit: UnitIx, remains: Remains) {
        state[unit].remains = remains;
        state.is_judged = false;
        if !self.is_present(state, unit) {
            state[unit].ticks = Words::NONE;
            self.locate(state, unit, None);
            state.disengage(unit);
        }
    }
}
