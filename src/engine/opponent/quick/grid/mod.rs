//! The `quick` commander on a grid. It values each area and each blow, in rough strength points.

mod blows;
mod enemies;
mod ground;
mod picking;
mod small_board;

use std::cell::{Cell, OnceCell};

use super::giving_up::is_hopeless;
use crate::engine::battle::{Battle, BattleState, Choice, Fight, Period, Phase, SideTerms, UnitIx, Veil};
use crate::engine::board::{Area, Facing};
use crate::engine::combat::{CombatStage, Response};
use crate::engine::dice::Roller;
use crate::engine::game::{Game, Need, Role};
use crate::engine::opponent::choosing::best;
use crate::engine::rules::{Attack, Strength};

const NOISE: f32 = 0.03;

/// A unit and what it is to do, or the end of a side's part.
pub type Intention = (Choice, Option<Choice>);

pub(super) fn choose(battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Option<Choice> {
    let view = Outlook::of(battle, state)?;
    let first = view.intention(roller).map(|(first, _)| first).filter(|first| choices.contains(first));
    first.or_else(|| best(choices.iter().copied(), NOISE, roller, |choice| view.value(choice)))
}

/// It can mostly answer without a list of the choices. When it names a unit, it knows by then what that unit will do.
#[inline(always)]
pub fn intention(battle: &Battle, state: &BattleState, roller: &mut Roller) -> Option<Intention> {
    if !battle.rules.has_grid() {
        return None;
    }
    Outlook::of(battle, state)?.intention(roller)
}

pub(super) struct Outlook<'a> {
    battle: &'a Battle,
    state: &'a BattleState,
    side: Role,
    terms: &'a SideTerms,
    /// The last unit whose present position was valued.
    standing: Cell<Option<(UnitIx, f32)>>,
    /// Where the enemy holds ground.
    enemies: OnceCell<Vec<Area>>,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub(super) fn of(battle: &'a Battle, state: &'a BattleState) -> Option<Self> {
        let Need::Choice(side) = battle.need(state) else { return None };
        let terms = &battle.engagement.terms.sides[side];
        Some(Self { battle, state, side, terms, standing: Cell::new(None), enemies: OnceCell::new() })
    }

    /// Its answer to a question of yes or no that needs no weighing of ground.
    #[inline(always)]
    fn plain_answer(&self) -> Option<Choice> {
        Some(match self.state.phase {
            Phase::Fight(ref fight) if self.should_stand(fight) => Choice::Respond(Response::Stand),
            Phase::Fight(_) => Choice::Respond(Response::Retreat),
            Phase::Order { .. } => Choice::GoFirst(true),
            Phase::Withdrawal { .. } => Choice::Withdraw(is_hopeless(self.battle, self.state, self.side)),
            _ => return None,
        })
    }

    pub(super) fn value(&self, choice: Choice) -> f32 {
        match (self.state.phase, choice) {
            (Phase::Deploy { unit: Some(unit), .. }, Choice::Area(area)) => self.posting(unit, area),
            (Phase::Deploy { .. }, Choice::Unit(unit)) => {
                1.0 + 0.2 * f32::from(self.haste_to_deploy(self.battle.troop(unit)))
            }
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
            (Phase::Retreat { unit, .. }, Choice::Area(to)) => self.position(unit, to),
            (Phase::Retire { unit, .. }, Choice::Area(to)) | (Phase::Advance { unit, to }, Choice::Advance(true)) => {
                self.gain(unit, to)
            }
            _ => f32::from(self.plain_answer() == Some(choice)),
        }
    }

    #[inline(never)]
    fn best_action(&self, unit: UnitIx) -> f32 {
        let mut best = f32::MIN;
        self.battle.each_action(self.state, unit, |action| best = best.max(self.action(unit, action)));
        best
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
            Choice::Area(to) => self.gain(unit, to) + self.blow_after_move(unit, to),
            Choice::Face(facing) => self.turn(unit, facing),
            _ => 0.0,
        }
    }

    /// The best that could follow a move.
    #[inline(never)]
    fn blow_after_move(&self, unit: UnitIx, to: Area) -> f32 {
        let battle = self.battle;
        let state = self.state;
        let enemy = self.side.other();
        if battle.is_held(state, enemy, to)
            && battle.units_in(state, enemy, to).any(|other| state[other].veil == Veil::Hidden)
        {
            return -0.25;
        }
        let mut charge: f32 = 0.0;
        if battle.is_beside(state, enemy, to) && battle.may_charge(state, unit) {
            for &area in battle.board.neighbours(to).iter().filter(|&&area| battle.is_held(state, enemy, area)) {
                let weakest = battle.units_in(state, enemy, area).min_by_key(|&target| state[target].remains.strength);
                charge = charge.max(weakest.map_or(0.0, |target| self.blow(Attack::Melee, unit, Some(to), target)));
            }
        }
        if battle.troop(unit).fighter.range.is_none() {
            return charge;
        }
        let moved = battle.on_field(state, unit).map_or(1, |from| battle.board.distance(from, to));
        let may_fire = state.period == Period::Movement || battle.may_fire(state, unit, moved);
        charge.max(if may_fire { self.best_shot(unit, Some(to), moved, None) } else { 0.0 })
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
        let nearest = self.enemies().iter().copied().min_by_key(|&area| (gaps[area.index()], area));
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
