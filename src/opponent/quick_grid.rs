//! The `quick` commander on a grid. It values each square and each blow, in rough strength points.

use super::best;
use crate::battle::{Battle, BattleState, Choice, Fight, Phase, UnitIx};
use crate::board::Area;
use crate::combat::{Response, Stage};
use crate::dice::Roller;
use crate::game::{Game, Need, Pair, Role, Unrecorded};
use crate::rules::{Attack, Strength};

const NOISE: f32 = 0.03;
/// An even fight is worth starting: nightfall wins nothing.
const EAGERNESS: Pair<f32> = Pair { attacker: 0.12, defender: 0.06 };
const FORWARD: Pair<f32> = Pair { attacker: 0.3, defender: 0.16 };
const OBJECTIVE: f32 = 0.5;
const WINNING: f32 = 1.5;
const GUARD: f32 = 0.3;

pub(super) fn choose(battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Option<Choice> {
    let Need::Choice(side) = battle.need(state) else { return None };
    let view = View { battle, state, side };
    best(choices, NOISE, roller, |choice| view.value(choice))
}

struct View<'a> {
    battle: &'a Battle,
    state: &'a BattleState,
    side: Role,
}

impl View<'_> {
    fn value(&self, choice: Choice) -> f32 {
        let preferring = |wanted: bool, given: bool| f32::from(wanted == given);
        match (self.state.phase, choice) {
            (Phase::Deploy { unit: Some(unit), .. }, Choice::Area(area)) => self.posting(unit, area),
            (Phase::Deploy { .. }, Choice::Unit(unit)) => self.deployment_priority(unit),
            (Phase::Pick, Choice::Unit(unit)) => self.best_after(choice, |next| self.action(unit, next)),
            (Phase::Pick, _) => NOISE,
            (Phase::Act { unit } | Phase::FollowUp { unit } | Phase::Foe { unit }, _) => self.action(unit, choice),
            (Phase::Escort { unit, general }, Choice::TakeGeneral(take)) => {
                self.state[if take { unit } else { general }].at.map_or(0.0, |area| self.command_post(area))
            }
            (Phase::Fight(fight), Choice::Respond(response)) => {
                preferring(self.should_stand(fight), response == Response::Stand)
            }
            (Phase::Retreat { unit, .. }, Choice::Area(to)) | (Phase::Advance { unit, to }, Choice::Advance(true)) => {
                self.gain(unit, to)
            }
            (_, Choice::GoFirst(first)) => preferring(true, first),
            (_, Choice::Withdraw(withdraw)) => preferring(self.is_hopeless(), withdraw),
            _ => 0.0,
        }
    }

    /// The value of the best choice that follows this one.
    fn best_after(&self, choice: Choice, value: impl Fn(Choice) -> f32) -> f32 {
        let mut next = self.state.clone();
        self.battle.choose(&mut next, choice, &mut Unrecorded);
        self.battle.legal(&next).into_iter().map(value).fold(f32::MIN, f32::max)
    }

    fn action(&self, unit: UnitIx, action: Choice) -> f32 {
        let Some(at) = self.state[unit].at else { return 0.0 };
        match action {
            Choice::Fire(target) => self.blow(Attack::Fire, unit, at, target),
            Choice::Attack(target) => self.blow(Attack::Melee, unit, at, target),
            Choice::Area(to) if self.battle.may_start_combat(self.state, unit) => {
                let around = self.battle.board.neighbours(to).iter();
                let enemies = around.flat_map(|&area| self.battle.units_in(self.state, self.side.other(), area));
                self.gain(unit, to) + enemies.map(|enemy| self.blow(Attack::Melee, unit, to, enemy)).fold(0.0, f32::max)
            }
            Choice::Area(to) => self.gain(unit, to),
            _ => 0.0,
        }
    }

    /// Harm expected for the enemy, less harm expected in return.
    fn blow(&self, attack: Attack, unit: UnitIx, from: Area, target: UnitIx) -> f32 {
        let Some(to) = self.state[target].at else { return 0.0 };
        let rules = &self.battle.rules;
        let combat = self.battle.combat(self.state, attack, Pair::new(unit, target), Some(Pair::new(from, to)));
        let hits = |by| f32::from(combat.dice(rules, by)) * combat.score(rules, by).chance();
        let harm = hits(Role::Attacker) * (1.0 + self.frailty(target) + self.urgency(to));
        match attack {
            Attack::Fire => harm,
            Attack::Melee => {
                let silenced = if self.battle.unit_type(unit).can_fire() { 0.2 } else { 0.0 };
                harm - hits(Role::Defender) * (1.0 + self.frailty(unit)) + EAGERNESS[self.side] - silenced
            }
        }
    }

    fn frailty(&self, unit: UnitIx) -> f32 {
        if self.state[unit].remains.strength == Strength::ONE { 0.25 } else { 0.0 }
    }

    /// How much it matters to clear the enemy from an area.
    fn urgency(&self, area: Area) -> f32 {
        let counts_for = |side| self.battle.objective(side).is_some_and(|(areas, _)| areas.contains(&area));
        match (counts_for(self.side.other()), counts_for(self.side)) {
            (true, _) if self.shortfall(self.side.other(), None) == 0 => 3.0,
            (true, _) => 0.8,
            (_, true) => 0.4,
            _ => 0.0,
        }
    }

    /// How many more areas a side needs in order to win, not counting one of its units.
    fn shortfall(&self, side: Role, without: Option<UnitIx>) -> usize {
        self.battle.objective(side).map_or(usize::MAX, |(areas, needed)| {
            let held = |&&area: &&Area| self.battle.units_in(self.state, side, area).any(|unit| Some(unit) != without);
            needed.saturating_sub(areas.iter().filter(held).count())
        })
    }

    fn gain(&self, unit: UnitIx, to: Area) -> f32 {
        self.position(unit, to) - self.state[unit].at.map_or(0.0, |from| self.position(unit, from))
    }

    fn is_alone(&self, unit: UnitIx, area: Area) -> bool {
        self.battle.units_in(self.state, self.side, area).all(|other| other == unit)
    }

    fn position(&self, unit: UnitIx, area: Area) -> f32 {
        let (battle, enemy) = (self.battle, self.side.other());
        if battle.troop(unit).is_general {
            return self.command_post(area);
        } else if !battle.board.is_field(area) {
            return -0.4;
        }
        let going = battle.going(area);
        let mut value = 0.08 * f32::from(going.cover) + 0.08 * f32::from(going.high) - 0.1 * f32::from(going.river);
        let goals = battle.objective(self.side).map_or(battle.board.baseline(enemy), |(areas, _)| areas);
        let open_goals = goals.iter().filter(|&&goal| self.is_alone(unit, goal));
        let distance = open_goals.map(|&goal| battle.board.distance(area, goal)).min().unwrap_or(0);
        let keenness = match (battle.unit_type(unit).can_fire(), battle.town_to_take()) {
            (_, Some(_)) if self.side == Role::Defender => 0.0,
            (true, _) => 0.4,
            (false, _) => 1.0,
        };
        value += FORWARD[self.side] * keenness * (f32::from(battle.board.id.rows) - 1.0 - f32::from(distance));
        if self.has_a_shot(unit, area) {
            value += 0.2;
        }
        if self.is_alone(unit, area) && battle.objective(self.side).is_some() && goals.contains(&area) {
            value += if self.shortfall(self.side, Some(unit)) <= 1 { WINNING } else { OBJECTIVE };
        }
        if battle.objective(enemy).is_some_and(|(areas, _)| areas.contains(&area)) {
            value += self.guard_value(unit, area);
        }
        value
    }

    /// The worth of standing on ground that the enemy needs.
    fn guard_value(&self, unit: UnitIx, area: Area) -> f32 {
        let (battle, enemy) = (self.battle, self.side.other());
        let threatens = |other: UnitIx| {
            let at = self.state[other].at.filter(|&at| battle.board.is_field(at));
            at.is_some_and(|at| battle.board.distance(at, area) <= battle.unit_type(other).pace)
        };
        if Some(area) == battle.town_to_take() {
            WINNING
        } else if self.is_alone(unit, area) && battle.fighting(self.state, enemy).any(threatens) {
            if self.shortfall(enemy, None) <= 1 { 3.0 * GUARD } else { GUARD }
        } else {
            0.0
        }
    }

    fn has_a_shot(&self, unit: UnitIx, from: Area) -> bool {
        let targets = self.battle.fighting(self.state, self.side.other()).filter_map(|enemy| self.state[enemy].at);
        let mut on_field = targets.filter(|&at| self.battle.board.is_field(at));
        self.battle.unit_type(unit).can_fire() && on_field.any(|at| self.battle.can_shoot(self.state, unit, from, at))
    }

    /// A general is worth most beside units that are fighting, and is in danger alone.
    fn command_post(&self, area: Area) -> f32 {
        if !self.battle.board.is_field(area) {
            return 0.0;
        }
        let help = |unit| 0.08 + if self.state.is_engaged(unit) { 0.25 } else { 0.0 };
        let units: f32 = self.battle.units_in(self.state, self.side, area).map(help).sum();
        if units > 0.0 { units + 0.1 * f32::from(self.battle.board.depth(self.side, area)) } else { -0.3 }
    }

    /// Guns are placed first, to get the open lanes, and the general last, to find the best company.
    fn deployment_priority(&self, unit: UnitIx) -> f32 {
        if self.battle.troop(unit).is_general { 1.0 } else { 2.0 + f32::from(self.battle.unit_type(unit).can_fire()) }
    }

    fn posting(&self, unit: UnitIx, area: Area) -> f32 {
        let spread = !self.battle.troop(unit).is_general && self.is_alone(unit, area);
        self.position(unit, area) + if spread { 0.25 } else { 0.0 }
    }

    /// A strength point is paid only for ground that is worth more, and never when it would lose the battle.
    fn should_stand(&self, fight: Fight) -> bool {
        let Stage::Respond { on } = fight.combat.stage else { return false };
        let unit = fight.units[on];
        let Some(at) = self.state[unit].at else { return false };
        let can_afford = fight.combat.strength_left(on) > Strength::ONE
            && self.battle.endurance(self.state, self.side) - fight.combat.effects[on].lost > Strength::ONE;
        can_afford && self.is_alone(unit, at) && self.position(unit, at) > 1.2
    }

    fn is_hopeless(&self) -> bool {
        let endurance = |side| self.battle.endurance(self.state, side).0;
        let (own, enemy) = (endurance(self.side), endurance(self.side.other()));
        let has_suffered = !self.battle.lost(self.state, self.side).is_none();
        self.battle.engagement.forces[self.side].has_way_back && has_suffered && own <= 2 && enemy >= own + 4
    }
}
