//! The `quick` commander on a grid. It values each area and each blow, in rough strength points.

mod blows;
mod enemies;
mod ground;

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::giving_up::is_hopeless;
use crate::engine::battle::{Battle, BattleState, Choice, Fight, Lot, Period, Phase, UnitIx, Veil};
use crate::engine::board::{Area, Facing};
use crate::engine::combat::{CombatStage, Response};
use crate::engine::dice::Roller;
use crate::engine::game::{Game, Need, Pair, Role};
use crate::engine::opponent::choosing::best;
use crate::engine::rules::{Attack, Strength, TurnRule};

const NOISE: f32 = 0.03;
/// With more units than this to pick from, their moves are not all weighed against each other.
const MOST_WEIGHED: usize = 40;

pub(super) fn choose(battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Option<Choice> {
    if let Phase::Deploy { unit: None, .. } = state.phase {
        return best(choices, NOISE, roller, |choice| deployment_priority(battle, choice));
    }
    let view = Outlook::of(battle, state)?;
    // On a small field with no objective of its own, the units in front are the ones that matter.
    let is_plain = choices.len() <= 8
        && view.objectives[view.side].is_some()
        && battle.engagement.terms.sides[view.side].objective.is_none();
    let is_nearly_enough = state.period == Period::Action
        && (is_plain || 2 * usize::from(state.activations[view.side]) + 1 >= choices.len());
    let has_time_for_all = !state.is_counted
        || is_nearly_enough
        || choices.len() > MOST_WEIGHED
        || matches!(battle.rules.turn, TurnRule::AlternateUnits {});
    match state.phase {
        Phase::Pick if has_time_for_all => Some(view.next_to_act(choices, is_plain, roller)),
        Phase::Act { unit } => best(choices, NOISE, roller, |choice| view.action(unit, choice)),
        _ => best(choices, NOISE, roller, |choice| view.value(choice)),
    }
}

#[derive(Default)]
struct Enemies {
    /// Of those that hold ground.
    areas: SmallVec<[Area; 12]>,
    targets: SmallVec<[(UnitIx, Area); 12]>,
}

pub(super) struct Outlook<'a> {
    battle: &'a Battle,
    state: &'a BattleState,
    side: Role,
    objectives: Pair<Option<(&'a [Area], usize)>>,
    /// Only some of its units can hold its objective, and the rest must get them there.
    is_escorting: bool,
    /// The last unit whose present position was valued.
    standing: Cell<Option<(UnitIx, f32)>>,
    enemies: OnceCell<Enemies>,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub(super) fn of(battle: &'a Battle, state: &'a BattleState) -> Option<Self> {
        let Need::Choice(side) = battle.need(state) else { return None };
        let objective = battle.engagement.terms.sides[side].objective.as_ref();
        Some(Self {
            is_escorting: objective.is_some_and(|objective| objective.by.is_some()),
            battle,
            state,
            side,
            objectives: Pair::each(|side| battle.objective(side)),
            standing: Cell::new(None),
            enemies: OnceCell::new(),
        })
    }

    /// Where most units will have their go, the one nearest the enemy that has anything worth doing is next.
    /// On the commander's chit it is one near him, since then all those near him may follow.
    fn next_to_act(&self, choices: &[Choice], is_plain: bool, roller: &mut Roller) -> Choice {
        let battle = self.battle;
        let state = self.state;
        let is_chief = |&unit: &UnitIx| battle.troop(unit).is_general && !battle.unit_type(unit).brigadier;
        let chief =
            (state.lot == Some(Lot::Commander)).then(|| battle.present(state, self.side).find(is_chief)).flatten();
        let order = |unit: UnitIx| {
            let gap = battle.on_field(state, unit).and_then(|at| {
                match chief.and_then(|chief| battle.on_field(state, chief)) {
                    Some(post) => Some(battle.board.distance(at, post)),
                    None if is_plain => Some(battle.board.depth(self.side.other(), at) as u8),
                    None => self.least_to_enemy(battle.board.distances_from(at)),
                }
            });
            (
                battle.troop(unit).is_general,
                gap.map_or(u8::MAX, |gap| {
                    gap.saturating_sub(if chief.is_some() { 0 } else { battle.troop(unit).fighter.reach() })
                }),
            )
        };
        let mut units = SmallVec::<[_; 8]>::new();
        for &choice in choices {
            if let Choice::Unit(unit) = choice {
                let (is_general, gap) = order(unit);
                units.push((u32::from_be_bytes([0, is_general.into(), gap, roller.below(256) as u8]), unit));
            }
        }
        units.sort_unstable_by_key(|entry| entry.0);
        units.iter().map(|entry| entry.1).find(|&unit| self.has_work(unit)).map_or(Choice::Done, Choice::Unit)
    }

    pub(super) fn value(&self, choice: Choice) -> f32 {
        let preferring = |wanted: bool, given: bool| f32::from(wanted == given);
        match (self.state.phase, choice) {
            (Phase::Deploy { unit: Some(unit), .. }, Choice::Area(area)) => self.posting(unit, area),
            (Phase::Deploy { .. }, _) => deployment_priority(self.battle, choice),
            (Phase::Pick, Choice::Unit(unit)) if self.state.period == Period::Movement => {
                Some(self.best_action(unit)).filter(|&value| value > self.standing_shot(unit)).unwrap_or(-1.0)
            }
            (Phase::Pick, Choice::Unit(unit)) => self.best_action(unit),
            (Phase::Pick, _) if self.state.period == Period::Movement => self.last_shot_paid_for().max(NOISE),
            (Phase::Pick | Phase::FollowUp { .. } | Phase::Retire { .. }, Choice::Done) => NOISE,
            (Phase::Act { unit } | Phase::FollowUp { unit } | Phase::Foe { unit }, _) => self.action(unit, choice),
            (Phase::Escort { unit, companion }, Choice::Accompany(goes)) => {
                self.state[if goes { unit } else { companion }].at.map_or(0.0, |area| self.position(companion, area))
            }
            (Phase::Fight(fight), Choice::Respond(response)) => {
                preferring(self.should_stand(&fight), response == Response::Stand)
            }
            (Phase::Retreat { unit, .. } | Phase::Retire { unit, .. }, Choice::Area(to))
            | (Phase::Advance { unit, to }, Choice::Advance(true)) => self.gain(unit, to),
            (_, Choice::GoFirst(first)) => preferring(true, first),
            (_, Choice::Withdraw(withdraw)) => preferring(is_hopeless(self.battle, self.state, self.side), withdraw),
            _ => 0.0,
        }
    }

    #[inline(never)]
    fn best_action(&self, unit: UnitIx) -> f32 {
        let mut best = f32::MIN;
        self.battle.each_action(self.state, unit, |action| best = best.max(self.action(unit, action)));
        best
    }

    fn has_work(&self, unit: UnitIx) -> bool {
        // What may follow a move can only add to its worth.
        let is_worth_it = |action| {
            matches!(action, Choice::Area(to) if self.battle.rules.hiding.is_none() && self.gain(unit, to) > NOISE)
                || self.action(unit, action) > NOISE
        };
        self.battle.any_action(self.state, unit, is_worth_it)
    }

    fn standing_shot(&self, unit: UnitIx) -> f32 {
        self.best_shot(unit, self.state[unit].at, 0, None)
    }

    /// What the side's last order would be worth if it were kept for a unit that fires without moving.
    #[inline(never)]
    fn last_shot_paid_for(&self) -> f32 {
        let waiting = self.battle.present(self.state, self.side).filter(|&unit| self.state[unit].called);
        let mut shots: Vec<f32> = waiting.map(|unit| self.standing_shot(unit)).collect();
        shots.sort_by(|one, two| two.total_cmp(one));
        shots.get(usize::from(self.state.activations[self.side]).saturating_sub(1)).copied().unwrap_or(0.0)
    }

    #[inline(always)]
    fn action(&self, unit: UnitIx, action: Choice) -> f32 {
        let at = self.state[unit].at;
        match action {
            Choice::Fire(target) => self.blow(Attack::Fire, unit, at, target),
            Choice::Attack(target) => self.blow(Attack::Melee, unit, at, target),
            Choice::Area(to) => self.march(unit, to),
            Choice::Face(facing) => self.turn(unit, facing),
            _ => 0.0,
        }
    }

    /// A move, with the best blow that could follow it.
    #[inline(never)]
    fn march(&self, unit: UnitIx, to: Area) -> f32 {
        let battle = self.battle;
        let state = self.state;
        let enemy = self.side.other();
        if battle.is_held(state, enemy, to)
            && battle.units_in(state, enemy, to).any(|other| state[other].veil == Veil::Hidden)
        {
            return self.gain(unit, to) - 0.25;
        }
        let mut charge: f32 = 0.0;
        if battle.is_beside(state, enemy, to) && battle.may_charge(state, unit) {
            for &area in battle.board.neighbours(to).iter().filter(|&&area| battle.is_held(state, enemy, area)) {
                let weakest = battle.units_in(state, enemy, area).min_by_key(|&target| state[target].remains.strength);
                charge = charge.max(weakest.map_or(0.0, |target| self.blow(Attack::Melee, unit, Some(to), target)));
            }
        }
        if battle.troop(unit).fighter.range.is_none() {
            return self.gain(unit, to) + charge;
        }
        let moved = battle.on_field(state, unit).map_or(1, |from| battle.board.distance(from, to));
        let may_fire = state.period == Period::Movement || battle.may_fire(state, unit, moved);
        self.gain(unit, to) + charge.max(if may_fire { self.best_shot(unit, Some(to), moved, None) } else { 0.0 })
    }

    /// Turning is worth the shot that it brings to bear, and a little for facing the nearest enemy.
    #[inline(never)]
    fn turn(&self, unit: UnitIx, facing: Facing) -> f32 {
        let (battle, state, Some(at)) = (self.battle, self.state, self.battle.on_field(self.state, unit)) else {
            return 0.0;
        };
        let moved = state[unit].activation.moved;
        let shot = |facing| {
            if battle.may_fire(state, unit, moved) { self.best_shot(unit, Some(at), moved, Some(facing)) } else { 0.0 }
        };
        let gaps = battle.board.distances_from(at);
        let nearest = self.enemies().areas.iter().copied().min_by_key(|&area| (gaps[area.index()], area));
        let is_facing = |facing| nearest.is_some_and(|enemy| battle.board.is_in_arc(at, facing, enemy));
        let now = shot(state[unit].facing);
        let then = shot(facing);
        (if then > now { then } else { 0.0 })
            + if is_facing(facing) && !is_facing(state[unit].facing) { 0.08 } else { -0.08 }
    }

    /// A strength point is paid only for ground that is worth more, and never when it would lose the battle.
    fn should_stand(&self, fight: &Fight) -> bool {
        let CombatStage::Respond { on, price } = fight.combat.stage else { return false };
        let unit = fight.units[on];
        let lost = fight.combat.effects[on].lost;
        let can_afford = fight.combat.could_stand(&self.battle.rules)
            && self.battle.endurance(self.state, self.side) - lost > price.max(Strength::ONE);
        can_afford && self.state[unit].at.is_some_and(|at| self.is_alone(unit, at) && self.stakes(unit, at) > 0.85)
    }
}

/// Guns are placed first, to get the open lanes, and the general last, to find the best company.
fn deployment_priority(battle: &Battle, choice: Choice) -> f32 {
    let Choice::Unit(unit) = choice else { return 0.0 };
    let troop = battle.troop(unit);
    if troop.is_general || troop.is_blank { 1.0 } else { 2.0 + 0.2 * f32::from(troop.fighter.range.unwrap_or(0)) }
}
