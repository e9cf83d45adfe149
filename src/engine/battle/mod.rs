//! A battle, from deployment to verdict: on a grid, in sectors, or on a real table that the app cannot see.

mod actions;
mod activation;
mod agenda;
mod asking;
mod concealment;
mod corrections;
mod deployment;
mod engagement;
mod facts;
mod fight;
mod going;
mod lot;
mod morale;
mod movement;
mod occupancy;
mod phase;
mod preparation;
mod retreat;
mod roll;
mod roll_call;
mod scenario;
mod sectors;
mod situation;
mod state;
mod supply;
mod table;
mod tableau;
mod task;
mod terms;
mod trials;
mod troop;
mod turn;
mod veil;
mod victory;

use std::sync::{Arc, OnceLock};

pub use concealment::Guise;
pub use corrections::Correction;
pub use engagement::{BattleResult, Cause, Engagement, Force, Outcome, Remains, Remark, UnitIx, Verdict};
pub use facts::{Fact, Motion, News};
pub use going::Going;
pub use lot::Lot;
pub use phase::{Choice, Fight, Period, Phase, Trial};
pub use scenario::{Scenario, ScenarioFile};
pub use state::{Activation, BattleState, UnitState};
pub use tableau::Tableau;
pub use task::{BattleTask, MoraleCall};
pub use terms::{Bonus, Objective, Post, SideTerms, Terms};
pub use troop::Troop;
pub use veil::Veil;
pub use victory::Toll;

use crate::engine::board::{Area, Board, BoardLayout};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Pair, Role, Sink};
use crate::engine::rules::{GridRules, RuleSet, Strength, UnitType};

/// The most units, with generals, that one battle may hold.
const MOST_IN_BATTLE: usize = 400;

/// Whether the app knows where the units stand. Sectors are always known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    Board,
    Table,
    /// Rules with no board, fought by the app: the units are lined up against each other, for an estimate.
    Line,
}

/// The fixed part of a battle.
#[derive(Clone, Debug)]
pub struct Battle {
    pub rules: Arc<RuleSet>,
    pub engagement: Arc<Engagement>,
    pub board: Arc<Board>,
    venue: Venue,
    /// Otherwise the player follows the sequence of play alone, and any unit may fight at any time.
    keeps_sequence: bool,
    troops: Vec<Troop>,
    /// Each side's real units and then its blanks.
    counters: Pair<Vec<UnitIx>>,
    rolls: Pair<roll::SideUnits>,
    stacking: usize,
    /// Some counters take more room than others, or none.
    is_room_uneven: bool,
    /// A unit's losses, friends, supply or weather can make a difference in a combat.
    minds_condition: bool,
    /// Each formation's first unit.
    formations: Vec<UnitIx>,
    /// A plain unit for each guise, if anything can be veiled.
    stand_ins: Vec<Pair<Troop>>,
    going: Vec<Going>,
    deployment: Pair<Vec<Area>>,
    starting: Pair<Strength>,
    town_to_take: Option<Area>,
    is_for_the_baselines: bool,
    objectives: Pair<Option<(Vec<Area>, usize)>>,
    /// For each area, how far every other is from it on foot.
    walks: Arc<[OnceLock<Vec<u8>>]>,
}

impl Battle {
    pub fn new(rules: Arc<RuleSet>, engagement: Arc<Engagement>, venue: Venue) -> Result<Self> {
        if engagement.unit_count() > MOST_IN_BATTLE {
            refuse!("A battle may have {MOST_IN_BATTLE} units, and this has {}.", engagement.unit_count());
        }
        let battle = Self::of_any_size(rules, engagement, venue)?;
        battle.check_lots()?;
        Ok(battle)
    }

    /// It may be too large to fight, and good only for entering a result.
    pub fn of_any_size(rules: Arc<RuleSet>, engagement: Arc<Engagement>, venue: Venue) -> Result<Self> {
        let id = engagement.ground.board;
        if rules.has_sectors() != id.is_sectors() {
            refuse!("{} cannot be fought on a {id} board. Its own is {}.", rules.name, rules.board());
        }
        let venue = match venue {
            _ if rules.has_sectors() => Venue::Board,
            Venue::Board if !rules.has_grid() => Venue::Line,
            other => other,
        };
        let mut battle = Self {
            starting: Pair::each(|side| engagement.forces[side].strength()),
            counters: Pair::each(|side| engagement.side(side).collect()),
            board: id.board(),
            rolls: Pair::default(),
            stacking: rules.grid.as_ref().map_or(1, |grid| {
                grid.stacking.min(if id.layout == BoardLayout::HalfHex { 2 } else { u8::MAX }).into()
            }),
            keeps_sequence: true,
            is_room_uneven: false,
            minds_condition: rules.senses.has_conditions() || !rules.weather.is_empty(),
            town_to_take: None,
            is_for_the_baselines: false,
            objectives: Pair::default(),
            going: Vec::new(),
            walks: Arc::default(),
            troops: Vec::new(),
            formations: Vec::new(),
            stand_ins: Vec::new(),
            deployment: Pair::default(),
            rules,
            engagement,
            venue,
        };
        battle.enrol()?;
        if venue == Venue::Board {
            battle.add_blanks();
        }
        battle.is_room_uneven = battle.has_secrets() || id.layout == BoardLayout::HalfHex;
        battle.dress_the_line();
        battle.call_the_roll();
        battle.survey(false)?;
        Ok(battle)
    }

    /// At a real table, whatever its rules, with turns that hold nothing but the combats that the player asks for.
    pub fn without_sequence(self) -> Self {
        Self { venue: Venue::Table, keeps_sequence: false, ..self }
    }

    pub fn keeps_sequence(&self) -> bool {
        self.keeps_sequence
    }

    /// The battle about to begin.
    pub fn start(&self, facts: &mut impl Sink<Fact>) -> BattleState {
        self.start_with(&self.engagement.untouched(), facts)
    }

    /// Everyone as they came, with nothing begun.
    pub fn unstarted(&self) -> BattleState {
        let mut state = self.fresh_state(&self.engagement.untouched());
        state.phase = Phase::Over(Verdict { result: BattleResult::Draw, cause: Cause::Reported });
        state
    }

    fn fresh_state(&self, remains: &[Remains]) -> BattleState {
        let blanks = (remains.len()..self.troops.len()).map(|_| Remains::left(Strength::NONE));
        let mut state = BattleState::new(remains.iter().copied().chain(blanks));
        self.recount(&mut state);
        state
    }

    /// The battle set up afresh with losses already taken, as when the app finishes a game begun on a table.
    pub fn start_with(&self, remains: &[Remains], facts: &mut impl Sink<Fact>) -> BattleState {
        let mut state = self.fresh_state(remains);
        state.agenda.push(BattleTask::SetUp);
        for unit in self.engagement.all().rev() {
            let kind = self.unit_type(unit);
            state[unit].ammunition = kind.ammunition;
            state[unit].is_awaited = self.post(unit).arrives > 1;
            if kind.ammunition_die.is_some() && self.is_present(&state, unit) {
                state.agenda.push(BattleTask::Try(self.troop(unit).side, Trial::Ammunition(unit)));
            }
        }
        state
            .agenda
            .extend((!self.rules.weather.is_empty()).then_some(BattleTask::Try(Role::Attacker, Trial::Weather)));
        self.proceed(&mut state, facts);
        state
    }

    pub fn venue(&self) -> Venue {
        self.venue
    }

    pub fn troop(&self, unit: UnitIx) -> &Troop {
        &self.troops[unit.index()]
    }

    pub fn unit_type(&self, unit: UnitIx) -> &UnitType {
        self.rules.unit_type(self.troop(unit).fighter.kind)
    }

    /// A reserve counts as open ground.
    pub fn going(&self, area: Area) -> &Going {
        self.going.get(area.index()).unwrap_or(&Going::OPEN)
    }

    /// Whether the rules have a grid, and it has this feature.
    pub fn grid_has(&self, feature: impl Fn(&GridRules) -> bool) -> bool {
        self.rules.grid.as_ref().is_some_and(feature)
    }

    /// Each formation's first unit.
    pub fn formations(&self) -> &[UnitIx] {
        &self.formations
    }

    /// A side's units, generals and blanks that are still in the battle.
    pub fn present<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + Clone + 'a {
        self.counters[side].iter().copied().filter(|&unit| self.is_present(state, unit))
    }

    /// As [`Battle::present`], but only those that hold ground or seem to.
    pub fn fighting<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = UnitIx> + Clone + 'a {
        let is_here = |&unit: &UnitIx| state[unit].remains.is_present(false) && !state[unit].is_awaited;
        self.rolls[side].soldiers.iter().copied().filter(is_here)
    }

    /// Those of them that stand on the field, and where.
    #[inline(always)]
    pub fn placed<'a>(&'a self, state: &'a BattleState, side: Role) -> impl Iterator<Item = (UnitIx, Area)> + 'a {
        let soldiers = self.counters(state, side).filter(|(_, troop, _)| troop.is_soldier);
        soldiers.filter_map(|(unit, _, own)| Some((unit, own.at.filter(|&area| self.board.is_field(area))?)))
    }

    #[inline(always)]
    pub fn is_present(&self, state: &BattleState, unit: UnitIx) -> bool {
        state[unit].remains.is_present(self.troop(unit).is_general)
    }

    /// Where a unit stands, unless it is in reserve or off the board.
    pub fn on_field(&self, state: &BattleState, unit: UnitIx) -> Option<Area> {
        state[unit].at.filter(|&area| self.board.is_field(area))
    }

    /// What is left of every real unit.
    pub fn remains(&self, state: &BattleState) -> Vec<Remains> {
        self.engagement.all().map(|unit| state[unit].remains).collect()
    }

    pub fn outcome(&self, state: &BattleState) -> Option<Outcome> {
        let Phase::Over(verdict) = state.phase else { return None };
        Some(Outcome {
            verdict,
            turns: state.turn,
            remains: self.remains(state),
            score: None,
            remark: Remark::default(),
        })
    }

    fn post(&self, unit: UnitIx) -> terms::Post {
        let side = self.troop(unit).side;
        match &self.engagement.terms.sides[side].posts[..] {
            posts if posts.is_empty() || self.engagement.is_blank(unit) => terms::Post::default(),
            posts => {
                let first = self.engagement.side(side).next().unwrap_or(unit);
                posts.get(unit.index() - first.index()).copied().unwrap_or_default()
            }
        }
    }
}
