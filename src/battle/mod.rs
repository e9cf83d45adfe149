//! A battle, from deployment to verdict: on a grid, in sectors, or on a real table that the app cannot see.

mod corrections;
mod deployment;
mod engagement;
mod facts;
mod fight;
mod grid;
mod movement;
mod scenario;
mod sectors;
mod state;
mod table;
mod tableau;
mod turn;
mod victory;

use std::sync::Arc;

pub use corrections::Correction;
pub use engagement::{BattleResult, Cause, Engagement, Force, Outcome, Remains, UnitIx, Verdict};
pub use facts::{Fact, Motion};
pub use scenario::{Scenario, ScenarioFile};
pub use state::{BattleState, Choice, Fight, Phase};
pub use tableau::Tableau;

use crate::board::{Area, Board, Terrain};
use crate::dice::Face;
use crate::fault::{Result, refuse};
use crate::game::{Game, Need, Pair, Role, Sink};
use crate::rules::{RuleSet, Strength, TurnRule, TypeId, UnitType, Words};

/// The most units, with generals, that one battle may hold.
const MOST_IN_BATTLE: usize = 400;

/// Whether the app knows where the units stand. Sectors are always known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    Board,
    Table,
}

/// What the rules need to know of a unit, worked out once.
#[derive(Clone, Copy, Debug)]
pub struct Troop {
    pub side: Role,
    pub kind: TypeId,
    pub is_general: bool,
    words: Words,
}

/// What an area's terrain does under the rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Going {
    pub cover: bool,
    pub high: bool,
    pub river: bool,
    pub impassable: bool,
    halts: bool,
    blocks_sight: bool,
}

/// The fixed part of a battle.
#[derive(Debug)]
pub struct Battle {
    pub rules: Arc<RuleSet>,
    pub engagement: Arc<Engagement>,
    pub board: Board,
    venue: Venue,
    troops: Vec<Troop>,
    going: Vec<Going>,
    deployment: Pair<Vec<Area>>,
    starting: Pair<Strength>,
}

impl Battle {
    pub fn new(rules: Arc<RuleSet>, engagement: Arc<Engagement>, venue: Venue) -> Result<Self> {
        if engagement.unit_count() > MOST_IN_BATTLE {
            refuse!("A battle may have {MOST_IN_BATTLE} units, and this has {}.", engagement.unit_count());
        }
        if rules.uses_ground() == engagement.is_in_sectors() {
            refuse!(
                "{} cannot be fought on a {} board. Its own is {}.",
                rules.name,
                engagement.ground.board,
                rules.board()
            );
        }
        let mut troops = Vec::new();
        for side in Role::BOTH {
            let force = &engagement.forces[side];
            if force.units.iter().all(|unit| unit.is_general()) {
                refuse!("{} has no troops. Give it at least one unit.", force.name);
            }
            for unit in &force.units {
                let Some(kind) = rules.find_type(&unit.kind) else {
                    refuse!("{} is of a type that {} lacks.", unit.name, rules.name);
                };
                let is_general = unit.is_general();
                let words = (rules.type_words(kind) | unit.grades(&rules)).when(!is_general);
                troops.push(Troop { side, kind, is_general, words });
            }
        }
        let going = engagement.ground.areas.iter().map(|&terrain| going(&rules, terrain)).collect();
        let board = engagement.ground.board.board();
        let venue = if rules.uses_ground() { venue } else { Venue::Board };
        let starting = Pair::each(|side| engagement.forces[side].strength());
        let mut battle = Self { rules, engagement, board, venue, troops, going, deployment: Pair::default(), starting };
        if venue == Venue::Board {
            battle.deployment =
                Pair::new(battle.deployment_zone(Role::Attacker)?, battle.deployment_zone(Role::Defender)?);
        }
        Ok(battle)
    }

    /// The battle about to begin.
    pub fn start(&self, facts: &mut impl Sink<Fact>) -> BattleState {
        self.start_with(&self.engagement.untouched(), facts)
    }

    /// The battle set up afresh with losses already taken, as when the app finishes a game begun on a table.
    pub fn start_with(&self, remains: &[Remains], facts: &mut impl Sink<Fact>) -> BattleState {
        let mut state = BattleState::new(remains);
        match self.venue {
            Venue::Board => self.begin_deployment(&mut state, facts),
            Venue::Table => self.begin_turn(&mut state, facts),
        }
        state
    }

    pub fn venue(&self) -> Venue {
        self.venue
    }

    pub fn troop(&self, unit: UnitIx) -> &Troop {
        &self.troops[unit.index()]
    }

    pub fn unit_type(&self, unit: UnitIx) -> &UnitType {
        self.rules.unit_type(self.troop(unit).kind)
    }

    pub fn going(&self, area: Area) -> Going {
        self.going.get(area.index()).copied().unwrap_or_default()
    }

    /// A side's units and generals that are still in the battle.
    pub fn present<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.engagement.side(side).filter(|&unit| self.is_present(state, unit))
    }

    /// As [`Battle::present`], without the generals.
    pub fn fighting<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + 'a {
        self.present(state, side).filter(|&unit| !self.troop(unit).is_general)
    }

    pub fn is_present(&self, state: &BattleState, unit: UnitIx) -> bool {
        state[unit].remains.is_present(self.troop(unit).is_general)
    }

    /// How many units one area holds, besides a general.
    fn stacking(&self) -> usize {
        match self.rules.turn {
            TurnRule::ActivationDice { stacking, .. } => stacking.into(),
            TurnRule::Sectors { .. } => 1,
        }
    }
}

fn going(rules: &RuleSet, terrain: Terrain) -> Going {
    let ground = &rules.ground;
    Going {
        cover: ground.cover.contains(&terrain),
        high: ground.high.contains(&terrain),
        river: terrain == Terrain::River,
        impassable: ground.impassable.contains(&terrain),
        halts: ground.halts.contains(&terrain),
        blocks_sight: ground.blocks_sight.contains(&terrain),
    }
}

impl Game for Battle {
    type State = BattleState;
    type Choice = Choice;
    type Fact = Fact;

    fn need(&self, state: &BattleState) -> Need {
        match &state.phase {
            Phase::Initiative { side } => Need::Throw(*side, self.activation_die()),
            Phase::Fight(fight) => match self.rules.need(&fight.combat) {
                Need::Choice(role) => Need::Choice(self.troop(fight.units[role]).side),
                Need::Throw(role, die) => Need::Throw(self.troop(fight.units[role]).side, die),
                Need::Nothing => Need::Nothing,
            },
            Phase::Retreat { unit, .. } | Phase::Advance { unit, .. } | Phase::Outflank { unit } => {
                Need::Choice(self.troop(*unit).side)
            }
            Phase::Deploy { side, .. }
            | Phase::Order { side }
            | Phase::Withdrawal { side, .. }
            | Phase::Replace { side, .. } => Need::Choice(*side),
            Phase::Ground => Need::Choice(Role::Attacker),
            Phase::Pick | Phase::Act { .. } | Phase::Escort { .. } | Phase::FollowUp { .. } | Phase::Foe { .. } => {
                Need::Choice(state.active)
            }
            Phase::Over(_) => Need::Nothing,
        }
    }

    fn choices(&self, state: &BattleState, choices: &mut Vec<Choice>) {
        match state.phase {
            Phase::Deploy { side, unit } => self.deployment_choices(state, side, unit, choices),
            Phase::Order { .. } => choices.extend([Choice::GoFirst(true), Choice::GoFirst(false)]),
            Phase::Pick => choices.extend(self.ready_units(state).map(Choice::Unit).chain([Choice::Done])),
            Phase::Act { unit } => choices.extend(self.actions(state, unit)),
            Phase::Escort { .. } => choices.extend([Choice::TakeGeneral(true), Choice::TakeGeneral(false)]),
            Phase::FollowUp { unit } => choices.extend(self.attacks(state, unit).chain([Choice::Done])),
            Phase::Foe { unit } => choices.extend(state.foes(unit).map(Choice::Attack)),
            Phase::Fight(ref fight) => choices.extend(self.rules.legal(&fight.combat).into_iter().map(Choice::Respond)),
            Phase::Retreat { unit, after } => {
                choices.extend(self.retreats(state, unit, after.enemy_area(unit)).map(Choice::Area));
            }
            Phase::Advance { .. } => choices.extend([Choice::Advance(true), Choice::Advance(false)]),
            Phase::Ground => choices.extend(self.ground_answers()),
            Phase::Withdrawal { .. } => choices.extend([Choice::Withdraw(false), Choice::Withdraw(true)]),
            Phase::Outflank { unit } => choices.extend(self.outflanked(state, unit).into_iter().map(Choice::Attack)),
            Phase::Replace { side, .. } => choices.extend(self.reserves(state, side).map(Choice::Unit)),
            Phase::Initiative { .. } | Phase::Over(_) => {}
        }
    }

    fn choose(&self, state: &mut BattleState, choice: Choice, facts: &mut impl Sink<Fact>) {
        match (state.phase, choice) {
            (Phase::Deploy { side, unit }, _) => self.deploy(state, side, unit, choice, facts),
            (Phase::Order { side }, Choice::GoFirst(first)) => {
                self.begin_parts(state, if first { side } else { side.other() }, facts);
            }
            (Phase::Pick, Choice::Unit(unit)) => state.phase = Phase::Act { unit },
            (Phase::Pick, Choice::Done) => self.end_part(state, facts),
            (Phase::Act { unit }, _) => self.act(state, unit, choice, facts),
            (Phase::Escort { unit, general }, Choice::TakeGeneral(take)) => {
                self.escort(state, unit, take.then_some(general), facts);
            }
            (Phase::FollowUp { unit } | Phase::Foe { unit } | Phase::Outflank { unit }, Choice::Attack(target)) => {
                self.close_with(state, unit, target);
            }
            (Phase::FollowUp { .. }, Choice::Done) => self.resume_part(state, facts),
            (Phase::Fight(fight), Choice::Respond(response)) => {
                self.step_fight(state, fight, facts, |combat, blows| self.rules.choose(combat, response, blows));
            }
            (Phase::Retreat { unit, after }, Choice::Area(to)) => self.retreat(state, unit, to, after, facts),
            (Phase::Advance { unit, to }, Choice::Advance(advance)) => {
                self.advance(state, unit, advance.then_some(to), facts);
            }
            (Phase::Ground, Choice::Holding(holding)) => self.judge_ground(state, holding, facts),
            (Phase::Withdrawal { side, attacker_withdraws }, Choice::Withdraw(withdraws)) => {
                self.answer_withdrawal(state, side, attacker_withdraws, withdraws, facts);
            }
            (Phase::Replace { to, next, .. }, Choice::Unit(unit)) => {
                self.put(state, unit, to, Motion::ComesUp, facts);
                self.refill_sectors(state, next, facts);
            }
            _ => {}
        }
    }

    fn throw(&self, state: &mut BattleState, face: Face, facts: &mut impl Sink<Fact>) {
        match state.phase {
            Phase::Initiative { side } => self.throw_initiative(state, side, face, facts),
            Phase::Fight(fight) => {
                self.step_fight(state, fight, facts, |combat, blows| self.rules.throw(combat, face, blows));
            }
            _ => {}
        }
    }
}
