//! An activation carried out: a move, a turn, a shot or a charge, and whoever goes along.

use smallvec::SmallVec;

use super::phase::Trial;
use super::task::{BattleTask, MoraleCall};
use super::{Battle, BattleState, Choice, Fact, Motion, Period, Phase, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::game::{Pair, Sink};
use crate::engine::rules::{Attack, Occasion};

impl Battle {
    /// An action may first have to pass a throw for orders, or for bad going.
    pub(super) fn act(&self, state: &mut BattleState, unit: UnitIx, action: Choice, facts: &mut impl Sink<Fact>) {
        let is_bogged = |to: Area| {
            let is_bad = |area: Area| {
                self.unit_type(unit)
                    .bogs
                    .as_ref()
                    .is_some_and(|bogs| bogs.ground.contains(&self.engagement.ground.terrain(area)))
            };
            is_bad(to) && !self.going(to).road
        };
        let trial = |trial| BattleTask::Try(self.troop(unit).side, trial);
        let is_unled =
            self.rules.command.is_some() && self.troop(unit).is_soldier && self.general_near(state, unit).is_none();
        let is_first = self.venue == Venue::Board && state.turn > 0 && matches!(state.phase, Phase::Act { .. });
        // The last to be pushed is the first to be done.
        if self.venue == Venue::Board {
            state.agenda.push(BattleTask::Continue(unit));
        }
        state.agenda.push(BattleTask::Do(unit, action));
        if matches!(action, Choice::Area(to) if is_bogged(to)) {
            state.agenda.push(trial(Trial::Going(Some(unit))));
        }
        if is_first && is_unled {
            state.agenda.push(trial(Trial::Orders(Some(unit))));
        }
        self.proceed(state, facts);
    }

    pub(super) fn perform(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        action: Choice,
        facts: &mut impl Sink<Fact>,
    ) -> Option<Phase> {
        match action {
            Choice::Area(to) => self.march(state, unit, to, facts),
            Choice::Face(facing) => {
                self.reveal(state, unit, facts);
                state[unit].facing = facing;
                state[unit].activation.has_turned = true;
                facts.note(Fact::Faced { unit, facing, is_deliberate: true });
            }
            Choice::Fire(target) => {
                state[unit].activation.has_fought = true;
                match (self.venue, state.period) {
                    (Venue::Board, Period::Guns) => state.declared.push(Pair::new(unit, target)),
                    _ => state.plan([BattleTask::Fight(Attack::Fire, Pair::new(unit, target))]),
                }
            }
            Choice::Attack(target) => self.charge(state, Pair::new(unit, target), facts),
            _ => {}
        }
        None
    }

    fn charge(&self, state: &mut BattleState, units: Pair<UnitIx>, facts: &mut impl Sink<Fact>) {
        let unit = units.attacker;
        let target = units.defender;
        state[unit].activation.has_fought = true;
        if let Some(to) = state[target].at {
            self.turn_towards(state, unit, to, facts);
        }
        if state.foes(unit).any(|foe| foe == target)
            || self.rules.morale.is_none() && self.unit_type(target).evades_on.is_none()
        {
            return state.plan([BattleTask::Fight(Attack::Melee, units)]);
        }
        let tests = [(unit, Occasion::Charging, target), (target, Occasion::Charged, unit)];
        let tests = tests.into_iter().filter(|test| self.rules.tests_on(test.1));
        let tests =
            tests.map(|(unit, occasion, enemy)| BattleTask::Morale(MoraleCall::new(unit, occasion, Some(enemy))));
        let evades = self.unit_type(target).evades_on.is_some() && !self.troop(target).is_blank;
        if evades {
            self.reveal(state, target, facts);
        }
        let evasion = evades.then_some(BattleTask::Try(self.troop(target).side, Trial::Evade(units)));
        state.plan(tests.chain(evasion).chain([BattleTask::Fight(Attack::Melee, units)]));
    }

    /// Drops the charge that is waiting on a test or an evasion, with any test still to come for it.
    pub(super) fn call_off_charge(&self, state: &mut BattleState) {
        if let Some(index) = state.agenda.iter().rposition(|task| matches!(task, BattleTask::Fight(Attack::Melee, _))) {
            state.agenda.truncate(index);
        }
    }

    fn march(&self, state: &mut BattleState, unit: UnitIx, to: Area, facts: &mut impl Sink<Fact>) {
        let side = self.troop(unit).side;
        let mut steps = super::movement::MoveSteps::new();
        self.paths(state, unit, Some(to), &mut steps);
        let Some((from, step)) = state[unit].at.zip(steps.iter().find(|step| step.to == to)) else { return };
        (state[unit].activation.moved, state[unit].last_move) = (step.cost.max(1), Some(state.turn));
        self.reveal(state, unit, facts);
        if self.is_held(state, side.other(), to) && self.walk_into_hidden(state, unit, &steps, *step, facts) {
            return;
        }

        self.put(state, unit, to, Motion::Moves, facts);
        self.face_enemy(state, unit, facts);
        self.look_for_hidden(state, unit);
        let is_group = self.grid_has(|grid| grid.group_moves) && self.board.is_field(from);
        let general = self.general_in(state, side, from);
        if self.troop(unit).is_soldier && (is_group || general.is_some()) {
            let others = self.units_in(state, side, from).filter(|&other| is_group && self.troop(other).is_soldier);
            let left: SmallVec<[UnitIx; 4]> = others.chain(general).collect();
            state.plan(left.into_iter().map(|companion| BattleTask::Invite { unit, companion }));
        }
    }

    pub(super) fn may_follow(&self, state: &BattleState, companion: UnitIx, unit: UnitIx) -> bool {
        let Some(to) = state[unit].at else { return false };
        match self.troop(companion).is_general {
            true => state[companion].activation.moved == 0 && self.has_room(state, companion, to),
            false => {
                let is_free =
                    state[companion].called && !state.is_engaged(companion) && !self.troop(companion).is_blank;
                is_free && self.reach(state, companion).iter().any(|step| step.to == to)
            }
        }
    }

    pub(super) fn escort(
        &self,
        state: &mut BattleState,
        unit: UnitIx,
        companion: Option<UnitIx>,
        facts: &mut impl Sink<Fact>,
    ) {
        if let Some((companion, to)) = companion.zip(state[unit].at) {
            state[companion].acted = true;
            state[companion].called = false;
            state[companion].activation.moved = state[unit].activation.moved;
            self.reveal(state, companion, facts);
            self.put(state, companion, to, Motion::Accompanies, facts);
            if self.troop(companion).is_soldier {
                // It attacks, if it will, once the general has said whether he comes.
                let after = state.agenda.iter().rposition(|task| *task == BattleTask::Continue(unit)).unwrap_or(0);
                state.agenda.insert(after, BattleTask::Continue(companion));
            }
        }
        self.proceed(state, facts);
    }

    /// A unit that has only turned, or only moved, may still turn; after a combat that alone is not worth asking.
    pub(super) fn go_on_with(&self, state: &mut BattleState, unit: UnitIx) -> Option<Phase> {
        let is_able = self.is_present(state, unit) && !state.is_engaged(unit) && state.period != Period::Guns;
        (is_able && self.has_action(state, unit, !state[unit].activation.has_fought))
            .then_some(Phase::FollowUp { unit })
    }
}
