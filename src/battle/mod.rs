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
mod morale;
mod movement;
mod phase;
mod retreat;
mod roll;
mod scenario;
mod sectors;
mod situation;
mod state;
mod supply;
mod table;
mod tableau;
mod terms;
mod trials;
mod turn;
mod victory;

use std::sync::{Arc, OnceLock};

pub use concealment::{Guise, Veil};
pub use corrections::Correction;
pub use engagement::{BattleResult, Cause, Engagement, Force, Outcome, Remains, UnitIx, Verdict};
pub use facts::{Fact, Motion, News};
pub use phase::{Choice, Fight, Period, Phase};
pub use scenario::{Scenario, ScenarioFile};
pub use state::BattleState;
pub use tableau::Tableau;
pub use terms::{Bonus, Objective, Post, Terms};
pub use trials::Trial;
pub use turn::Lot;
pub use victory::Toll;

use self::agenda::Task;
use crate::board::{Area, Board, Ground, Layout, Terrain};
use crate::combat::Fighter;
use crate::fault::{Result, refuse};
use crate::game::{Pair, Role, Sink};
use crate::rules::{GridRules, RuleSet, Stat, Strength, UnitType, Words};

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

/// What the rules need to know of a unit, worked out once.
#[derive(Clone, Copy, Debug)]
pub struct Troop {
    pub side: Role,
    pub is_general: bool,
    pub is_blank: bool,
    /// It stands on the board and holds ground: it is no general and no aircraft.
    pub is_soldier: bool,
    /// Its formation's place in [`Battle::formations`].
    pub formation: u16,
    pub fighter: Fighter,
    combat_rating: Option<u8>,
}

/// What an area's terrain does under the rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct Going {
    pub cover: bool,
    pub high: bool,
    pub river: bool,
    pub impassable: bool,
    /// Units that start in it are hidden.
    pub hides: bool,
    road: bool,
    halts: bool,
    slows: bool,
    blocks_sight: bool,
    /// The situation that is named after its terrain, if there is one.
    word: Words,
}

/// The fixed part of a battle.
#[derive(Clone, Debug)]
pub struct Battle {
    pub rules: Arc<RuleSet>,
    pub engagement: Arc<Engagement>,
    pub board: Arc<Board>,
    venue: Venue,
    troops: Vec<Troop>,
    /// Each side's real units and then its blanks.
    counters: Pair<Vec<UnitIx>>,
    rolls: Pair<roll::Roll>,
    everyone: Vec<UnitIx>,
    stacking: usize,
    /// Each formation's first unit.
    formations: Vec<UnitIx>,
    /// A plain unit for each guise, if anything can be veiled.
    stand_ins: Vec<Fighter>,
    going: Vec<Going>,
    deployment: Pair<Vec<Area>>,
    starting: Pair<Strength>,
    town_to_take: Option<Area>,
    /// For each area, how far every other is from it on foot.
    walks: Arc<[OnceLock<Vec<u8>>]>,
}

impl Battle {
    pub fn new(rules: Arc<RuleSet>, engagement: Arc<Engagement>, venue: Venue) -> Result<Self> {
        let id = engagement.ground.board;
        if engagement.unit_count() > MOST_IN_BATTLE {
            refuse!("A battle may have {MOST_IN_BATTLE} units, and this has {}.", engagement.unit_count());
        } else if rules.has_sectors() != id.is_sectors() {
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
            everyone: Vec::new(),
            stacking: rules
                .grid
                .as_ref()
                .map_or(1, |grid| grid.stacking.min(if id.layout == Layout::HalfHex { 2 } else { u8::MAX }).into()),
            town_to_take: None,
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
        battle.check_lots()?;
        if venue == Venue::Board {
            battle.add_blanks();
        }
        battle.call_the_roll();
        battle.survey()?;
        Ok(battle)
    }

    /// The same battle on other ground of the same board.
    pub fn move_to(&mut self, ground: Ground) -> Result<()> {
        if ground == self.engagement.ground {
            return Ok(());
        }
        Arc::make_mut(&mut self.engagement).ground = ground;
        self.survey()
    }

    /// Works out all that follows from the ground.
    fn survey(&mut self) -> Result<()> {
        let (rules, engagement) = (&self.rules, &self.engagement);
        let is_thinly_held = engagement.forces.defender.troop_count() <= rules.victory.town_garrison;
        let going: Vec<Going> = self.board.field().map(|area| going(rules, engagement, area)).collect();
        if going.iter().map(|area| area.impassable).ne(self.going.iter().map(|area| area.impassable)) {
            self.walks = self.board.field().map(|_| OnceLock::new()).collect();
        }
        self.going = going;
        self.town_to_take =
            engagement.ground.town.filter(|_| is_thinly_held && rules.victory.baseline_squares.is_some());
        if self.venue == Venue::Board {
            self.deployment = Pair::new(self.deployment_zone(Role::Attacker)?, self.deployment_zone(Role::Defender)?);
        }
        Ok(())
    }

    fn enrol(&mut self) -> Result<()> {
        let (rules, engagement) = (&self.rules, &self.engagement);
        for index in engagement.all() {
            let (unit, side) = (engagement.unit(index), engagement.side_of(index));
            let Some(kind) = rules.find_type(&unit.kind) else {
                refuse!("{} is of a type that {} lacks.", unit.name, rules.name);
            };
            let is_with = |&first: &UnitIx| {
                engagement.side_of(first) == side && engagement.unit(first).formation == unit.formation
            };
            let formation = self.formations.iter().position(is_with).unwrap_or(self.formations.len());
            self.formations.extend((formation == self.formations.len()).then_some(index));
            self.troops.push(Troop {
                side,
                is_general: unit.is_general(),
                is_blank: false,
                is_soldier: !unit.is_general() && !rules.unit_type(kind).off_board,
                formation: formation as u16,
                fighter: Fighter::of(unit, kind, rules),
                combat_rating: unit.stat(Stat::Combat, rules),
            });
        }
        match Role::BOTH.into_iter().find(|&side| engagement.side(side).all(|unit| !self.troop(unit).is_soldier)) {
            Some(side) => refuse!("{} has no troops. Give it at least one unit.", engagement.forces[side].name),
            None => Ok(()),
        }
    }

    /// The battle about to begin.
    pub fn start(&self, facts: &mut impl Sink<Fact>) -> BattleState {
        self.start_with(&self.engagement.untouched(), facts)
    }

    /// The battle set up afresh with losses already taken, as when the app finishes a game begun on a table.
    pub fn start_with(&self, remains: &[Remains], facts: &mut impl Sink<Fact>) -> BattleState {
        let blanks = (remains.len()..self.troops.len()).map(|_| Remains::left(Strength::NONE));
        let mut state = BattleState::new(remains.iter().copied().chain(blanks));
        self.recount(&mut state);
        state.agenda.push(Task::SetUp);
        for unit in self.engagement.all().rev() {
            let kind = self.unit_type(unit);
            (state[unit].ammunition, state[unit].is_awaited) = (kind.ammunition, self.post(unit).arrives > 1);
            let throws = kind.ammunition_die.is_some() && self.is_present(&state, unit);
            state.agenda.extend(throws.then_some(Task::Try(self.troop(unit).side, Trial::Ammunition(unit))));
        }
        state.agenda.extend((!self.rules.weather.is_empty()).then_some(Task::Try(Role::Attacker, Trial::Weather)));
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

    pub fn going(&self, area: Area) -> Going {
        self.going.get(area.index()).copied().unwrap_or_default()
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
        Some(Outcome { verdict, turns: state.turn, remains: self.remains(state), score: None })
    }

    fn post(&self, unit: UnitIx) -> terms::Post {
        let side = self.troop(unit).side;
        let place = unit.index() - self.counters[side][0].index();
        self.engagement.terms.sides[side]
            .posts
            .get(place)
            .filter(|_| !self.engagement.is_blank(unit))
            .copied()
            .unwrap_or_default()
    }
}

fn going(rules: &RuleSet, engagement: &Engagement, area: Area) -> Going {
    let (lists, terrain, road) =
        (&rules.ground, engagement.ground.terrain(area), engagement.ground.roads.contains(&area));
    let is_bridge = terrain == Terrain::River && road;
    Going {
        cover: lists.cover.contains(&terrain),
        high: lists.high.contains(&terrain),
        river: terrain == Terrain::River && !is_bridge,
        impassable: lists.impassable.contains(&terrain) && !road && !engagement.ground.fords.contains(&area),
        hides: rules.hiding.as_ref().is_some_and(|hiding| hiding.ground.contains(&terrain)),
        road,
        halts: lists.halts.contains(&terrain) && !is_bridge,
        slows: lists.slows.contains(&terrain),
        blocks_sight: lists.blocks_sight.contains(&terrain),
        word: rules.terrain_word(terrain),
    }
}
