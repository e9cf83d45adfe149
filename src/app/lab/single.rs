//! A battle outside any campaign.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::army::Army;
use crate::engine::battle::{Battle, Engagement, Fact, Outcome, Scenario, Venue};
use crate::engine::board::{Board, BoardId, Ground};
use crate::engine::dice::{Die, Purpose, Roller, Seed};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::game::Pair;
use crate::engine::opponent::{Commander, Forecast, Luck, PlayStyle, Watch, exact, fight_out, forecast};
use crate::engine::terrain::TerrainTable;
use crate::engine::view::Seat;
use crate::storage::files::Rules;

/// An exact solution gives up here, at about 500 MB.
const MOST_POSITIONS: usize = 7_000_000;

/// A single battle, ready to be put in the battle book.
pub struct Arrangement {
    pub engagement: Engagement,
    pub rules: Rules,
    pub seats: Pair<Seat>,
}

#[derive(Clone)]
pub struct SingleBattle {
    pub scenario: Scenario,
    pub rules: Rules,
    /// Throws the ground, unless the scenario has its own. With neither, the field is open.
    pub table: Option<TerrainTable>,
}

impl SingleBattle {
    pub fn of(scenario: Scenario, rules: Rules) -> Result<Self> {
        Ok(Self { table: rules.terrain_table(scenario.board)?, scenario, rules })
    }

    /// The first army attacks.
    pub fn between(armies: Pair<Army>, rules: Rules, board: Option<BoardId>) -> Result<Self> {
        if board.is_some() && !rules.set.has_grid() {
            let how = if rules.set.has_sectors() { "in sectors" } else { "on an open table" };
            refuse!("{} is fought {how}, so it takes no board.", rules.set.name);
        }
        Self::of(Scenario::between(armies, board.unwrap_or(rules.set.board())), rules)
    }

    pub fn on(self, ground: Ground) -> Result<Self> {
        if !self.rules.set.has_grid() {
            refuse!("{} is not fought on a grid, so it takes no map.", self.rules.set.name);
        }
        Ok(Self { scenario: Scenario { board: ground.board, ground: Some(ground), ..self.scenario }, ..self })
    }

    /// The ground for one run. Run 0 has the map that the terrain table gives for this seed.
    pub fn ground(&self, seed: Seed, run: u64) -> Result<Ground> {
        let board = self.scenario.board;
        match (&self.scenario.ground, &self.table) {
            (Some(ground), _) => Ok(ground.clone()),
            (None, Some(table)) => thrown(table, &board.board(), seed, run),
            (None, None) => Ok(Ground::open(board)),
        }
    }

    fn battle(&self, ground: Ground) -> Result<Battle> {
        Battle::new(self.rules.set.clone(), Arc::new(self.scenario.engagement(ground)), Venue::Board)
    }

    /// With `dice_for_attack`, a D6 each decides which army attacks, as the rules have it for a lone game.
    pub fn arrangement(&self, seats: Pair<Seat>, dice_for_attack: bool, seed: Seed) -> Result<Arrangement> {
        let mut engagement = Arc::unwrap_or_clone(self.battle(self.ground(seed, 0)?)?.engagement);
        let mut roller = Roller::new(seed, Purpose::Dice, 0);
        let mut throws = std::iter::repeat_with(|| roller.throw(Die::D6).cmp(&roller.throw(Die::D6)));
        let changes_ends = dice_for_attack
            && !engagement.terms.binds_sides()
            && throws.find(|order| order.is_ne()).is_some_and(|order| order.is_lt());
        if changes_ends {
            engagement.forces = engagement.forces.swapped();
        }
        Ok(Arrangement {
            engagement,
            rules: self.rules.clone(),
            seats: if changes_ends { seats.swapped() } else { seats },
        })
    }

    /// The computer fights it once.
    pub fn fight(&self, commanders: Pair<Commander>, seed: Seed) -> Result<(Battle, Outcome, Vec<Fact>)> {
        let battle = self.battle(self.ground(seed, 0)?)?;
        let mut facts = Vec::new();
        let mut state = battle.start(&mut facts);
        fight_out(&battle, &mut state, commanders, &mut Luck::new(seed, 0), &Watch::default(), &mut facts);
        let outcome = battle.outcome(&state).ok_or_else(|| Fault::new("The battle stopped with no result."))?;
        Ok((battle, outcome, facts))
    }

    /// The computer fights it many times, each on its own ground.
    pub fn forecast(
        &self,
        runs: Range<u64>,
        commanders: Pair<Commander>,
        seed: Seed,
        watch: &Watch,
    ) -> Result<Forecast> {
        let battle = self.battle(self.ground(seed, 0)?)?;
        let table = self.table.as_ref().filter(|_| self.scenario.ground.is_none());
        let ground = |run| table.map(|table| thrown(table, &battle.board, seed, run)).transpose();
        forecast(&battle, (runs, seed), commanders, ground, watch)
    }

    /// Each side's exact chance of winning, on the ground of this seed.
    pub fn exact(&self, styles: Pair<PlayStyle>, seed: Seed) -> Result<Pair<f64>> {
        exact(&self.battle(self.ground(seed, 0)?)?, styles, MOST_POSITIONS, &Watch::default())
    }
}

fn thrown(table: &TerrainTable, board: &Board, seed: Seed, run: u64) -> Result<Ground> {
    Ok(table.rolled(board, false, &mut Roller::new(seed, Purpose::Terrain, run))?.ground)
}
