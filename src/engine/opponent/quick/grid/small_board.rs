//! A handful of units a side on a board like the 3 x 3, each side making for the other's baseline. Forecasts and searches
//! fight this battle by the thousand, so it is played by rules of thumb. Their weights were found by trial against the
//! more careful play of the other modules, which they match.

use super::picking::Precedence;
use super::{Intention, NOISE, Outlook};
use crate::engine::battle::{Choice, Period, Phase, Troop, UnitIx, Venue};
use crate::engine::board::Area;
use crate::engine::dice::Roller;
use crate::engine::game::Pair;
use crate::engine::opponent::choosing::Favourite;
use crate::engine::rules::{Strength, TurnRule};

const MOST_UNITS: usize = 7;
const MOST_AREAS: usize = 12;

// What draws a unit to a target.
const SHOT: f32 = 2.5;
const INTRUDER: f32 = 0.75;
const ON_A_GOAL: f32 = 0.4;
const SHELTERED: f32 = 0.5;
const FLANK: f32 = 0.95;
/// A charge that the rules make worth less than this is not made.
const WORST_CHARGE: f32 = -0.25;

// What an area is worth to a unit.
const STEP_FORWARD: Pair<f32> = Pair { attacker: 0.3, defender: 1.2 };
const GUNS_HASTE: f32 = 0.45;
const IN_RESERVE: f32 = 1.0;
const SHELTER: f32 = 0.05;
const RIVER: f32 = 0.7;
const GOAL: f32 = 0.6;
const LAST_GOAL: f32 = 3.0;
const GUARD: f32 = 0.25;
const SPREAD: f32 = 0.08;
const WING: f32 = 0.22;

// And to a general.
const UNGUARDED: f32 = 0.65;
const COMPANY: f32 = 0.12;
const COMPANY_IN_ACTION: f32 = 0.15;
const TO_THE_FRONT: f32 = 0.18;

/// After so many turns it no longer waits for the enemy to cross a river.
const PATIENCE: u16 = 4;
/// With victory near, a move that gains so much is made before any blow.
const DECISIVE: f32 = 0.6;

fn worth_if(is_so: bool, worth: f32) -> f32 {
    if is_so { worth } else { 0.0 }
}

impl Outlook<'_> {
    #[inline(always)]
    pub(super) fn is_on_a_small_board(&self) -> bool {
        let battle = self.battle;
        let is_simple = battle.grid_has(|grid| !grid.facing && grid.general_reach == 0)
            && matches!(battle.rules.turn, TurnRule::ActivationDice { .. })
            && battle.rules.supply.is_none()
            && battle.venue() == Venue::Board
            && !battle.has_secrets();
        is_simple
            && battle.board.field().len() <= MOST_AREAS
            && battle.engagement.forces[self.side].units.len() <= MOST_UNITS
            && battle.is_for_the_baselines()
    }

    /// `None` for the rarer questions, which are weighed as on any board.
    #[inline(always)]
    pub(super) fn rule_of_thumb(&self, roller: &mut Roller) -> Option<Intention> {
        let answer = match self.state.phase {
            Phase::Deploy { unit: None, .. } => {
                let unit = self.next_to_deploy(roller)?;
                return Some((Choice::Unit(unit), Some(self.place_for(unit, roller)?)));
            }
            Phase::Pick if matches!(self.state.period, Period::SetUp | Period::Action) => {
                return Some(self.foremost_to_act(roller));
            }
            Phase::Deploy { unit: Some(unit), .. } => self.place_for(unit, roller)?,
            Phase::Act { unit } => self.action_for(unit, roller)?,
            Phase::FollowUp { unit } => self.action_for(unit, roller).unwrap_or(Choice::Done),
            Phase::Advance { unit, to } => Choice::Advance(self.is_better_off(unit, to)),
            Phase::Escort { unit, companion } => Choice::Accompany(self.is_better_off(companion, self.state[unit].at?)),
            _ => return None,
        };
        Some((answer, None))
    }

    #[inline(never)]
    fn place_for(&self, unit: UnitIx, roller: &mut Roller) -> Option<Choice> {
        let board = &self.battle.board;
        let troop = self.battle.troop(unit);
        let mut favourite = Favourite::with_noise(NOISE);
        self.battle.each_place_for(self.state, unit, |area| {
            let spread = worth_if(!troop.is_general && self.is_alone(unit, area), SPREAD);
            let wing = WING * (board.cell(area).centre.x - board.bounds.centre().x).abs();
            favourite.weigh(area, self.worth_of(unit, troop, area) + spread + wing, roller);
        });
        favourite.option.map(Choice::Area)
    }

    /// Guns go first and generals last. Between them it is those in front, and of those the unhurt.
    #[inline(never)]
    fn foremost_to_act(&self, roller: &mut Roller) -> Intention {
        let lot = roller.below(1 << 16) as u32;
        let mut queue = [Precedence::LAST; MOST_UNITS];
        let mut slots = queue.iter_mut();
        self.battle.any_called(self.state, |(unit, troop, own)| {
            let walk = own.at.map_or(u8::MAX, |at| self.battle.going(at).walk_to_objective[self.side]);
            let is_frail = own.remains.strength <= Strength::ONE;
            let rank = 2 * walk.min(3) + u8::from(is_frail) + if is_gun(troop) { 0 } else { 5 };
            slots.next().map(|slot| *slot = Precedence::of(unit, [troop.is_general.into(), rank], lot)).is_none()
        });
        loop {
            let next = queue.into_iter().fold(Precedence::LAST, Precedence::min);
            if next == Precedence::LAST {
                return (Choice::Done, None);
            } else if let Some(action) = self.action_for(next.unit(), roller) {
                return (Choice::Unit(next.unit()), Some(action));
            }
            queue = queue.map(|place| if place == next { Precedence::LAST } else { place });
        }
    }

    #[inline(always)]
    fn action_for(&self, unit: UnitIx, roller: &mut Roller) -> Option<Choice> {
        if !self.battle.troop(unit).is_general
            && self.is_one_goal_short(unit)
            && let Some(winning) = self.move_for(unit, DECISIVE, roller)
        {
            return Some(winning);
        }
        self.blow_for(unit, roller).or_else(|| self.move_for(unit, NOISE, roller))
    }

    /// Only the likeliest charge is worked out by the rules.
    #[inline(never)]
    fn blow_for(&self, unit: UnitIx, roller: &mut Roller) -> Option<Choice> {
        let mut likeliest = Favourite::with_noise(NOISE);
        self.battle.each_blow(self.state, unit, |blow| likeliest.weigh(blow, self.appeal(unit, blow), roller));
        likeliest.option.filter(|&blow| matches!(blow, Choice::Fire(_)) || self.action(unit, blow) > WORST_CHARGE)
    }

    #[inline(always)]
    fn appeal(&self, unit: UnitIx, blow: Choice) -> f32 {
        let (Choice::Attack(target) | Choice::Fire(target)) = blow else { return 0.0 };
        let Some(at) = self.state[target].at else { return 0.0 };
        let depth = |area| self.battle.board.depth(self.side, area);
        let going = self.battle.going(at);
        let approach = match blow {
            Choice::Fire(_) => SHOT,
            _ => worth_if(self.state[unit].at.is_some_and(|from| depth(from) >= depth(at)), FLANK),
        };
        approach
            + worth_if(going.counts_for[self.side.other()], INTRUDER)
            + worth_if(going.counts_for[self.side], ON_A_GOAL)
            - worth_if(going.cover || going.high, SHELTERED)
    }

    /// Its best move, if that gains more than `least`.
    #[inline(never)]
    fn move_for(&self, unit: UnitIx, least: f32, roller: &mut Roller) -> Option<Choice> {
        let troop = self.battle.troop(unit);
        let mut favourite = Favourite::with_noise(NOISE);
        self.battle.each_move(self.state, unit, |to| favourite.weigh(to, self.worth_of(unit, troop, to), roller));
        let to = favourite.option?;
        (favourite.most - self.worth_of(unit, troop, self.state[unit].at?) > least).then_some(Choice::Area(to))
    }

    #[inline(never)]
    fn is_better_off(&self, unit: UnitIx, to: Area) -> bool {
        let troop = self.battle.troop(unit);
        self.state[unit].at.is_some_and(|from| self.worth_of(unit, troop, to) >= self.worth_of(unit, troop, from))
    }

    #[inline(never)]
    fn worth_of(&self, unit: UnitIx, troop: &Troop, area: Area) -> f32 {
        let battle = self.battle;
        let enemy = self.side.other();
        if troop.is_general {
            return self.worth_to_a_general(area);
        }
        let going = battle.going(area);
        let haste = STEP_FORWARD[self.side] * if is_gun(troop) { GUNS_HASTE } else { 1.0 };
        if !battle.board.is_field(area) {
            return -haste * f32::from(battle.board.far_depth(self.side) + 1) - IN_RESERVE;
        }
        let ground = worth_if(going.cover || going.high, SHELTER)
            - worth_if(going.river && self.state.turn <= PATIENCE, RIVER)
            - haste * f32::from(going.walk_to_objective[self.side].min(MOST_AREAS as u8));
        if self.state.turn == 0 || !self.is_alone(unit, area) {
            ground
        } else if going.counts_for[self.side] {
            ground + if self.is_one_goal_short(unit) { LAST_GOAL } else { GOAL }
        } else {
            ground + worth_if(going.counts_for[enemy] && battle.is_beside(self.state, enemy, area), GUARD)
        }
    }

    #[inline(never)]
    fn worth_to_a_general(&self, area: Area) -> f32 {
        let battle = self.battle;
        match battle.count_in(self.state, self.side, area) {
            _ if !battle.board.is_field(area) => 0.0,
            0 => -UNGUARDED,
            company => {
                let is_in_action = battle.is_beside(self.state, self.side.other(), area);
                f32::from(company) * (COMPANY + worth_if(is_in_action, COMPANY_IN_ACTION))
                    + TO_THE_FRONT * f32::from(battle.board.depth(self.side, area))
            }
        }
    }

    /// Whether the others hold so much of the enemy's baseline that this unit could win the battle.
    #[inline(always)]
    fn is_one_goal_short(&self, unit: UnitIx) -> bool {
        self.battle.objective(self.side).is_some_and(|(goals, needed)| {
            let own = self.state[unit].at;
            let mut held = 0;
            for &goal in goals {
                held += usize::from(self.battle.count_in(self.state, self.side, goal) > u16::from(own == Some(goal)));
            }
            held + 1 >= needed
        })
    }
}

fn is_gun(troop: &Troop) -> bool {
    troop.fighter.reach() > 1
}
