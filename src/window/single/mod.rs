//! Sets up a battle with no campaign: a scenario, or rules, two armies and a map.

mod army_card;
mod screen;

use std::path::Path;

use super::home::{Home, Preferences};
use super::rule_options::own_file_name;
use crate::app::lab::SingleBattle;
use crate::engine::army::{Army, describe_line, parse_line};
use crate::engine::battle::Scenario;
use crate::engine::board::Ground;
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result};
use crate::engine::game::{Pair, Role};
use crate::engine::terrain::{TerrainBox, TerrainTable};
use crate::engine::view::Seat;
use crate::storage::files::{self, FileKind, Listing, Rules, Shelf, Source, listings};

/// One side as the player has filled it in.
#[derive(Default)]
struct Entrant {
    name: String,
    line: String,
    /// An army that was picked whole. It is dropped once the line is edited.
    picked: Option<Army>,
    seat: Seat,
}

pub struct SingleScreen {
    scenarios: Vec<(Option<String>, String)>,
    rule_sets: Vec<(String, String)>,
    built_in_armies: Vec<Listing>,
    tables: Vec<TerrainTable>,
    /// The files of the player's own armies.
    library: Vec<std::path::PathBuf>,
    /// A map from the workshop, in place of the board and the table.
    map: Option<Ground>,
    scenario_id: Option<String>,
    scenario: Option<Scenario>,
    rules_id: String,
    rules: Result<Rules>,
    armies: Pair<Entrant>,
    /// `None` is the rules' own.
    board: Option<&'static str>,
    /// `None` is the rules' own, and one past the last is open ground.
    table: Option<usize>,
    dice_for_attack: bool,
    seed: Seed,
    odds: super::odds::OddsPanel,
}

impl Default for SingleScreen {
    fn default() -> Self {
        let draft = |name: &str, seat| Entrant { name: name.to_owned(), seat, ..Entrant::default() };
        let rules = Rules::usual();
        Self {
            scenarios: Vec::new(),
            rule_sets: Vec::new(),
            built_in_armies: listings(FileKind::Armies),
            tables: Vec::new(),
            library: Vec::new(),
            map: None,
            scenario_id: None,
            scenario: None,
            rules_id: rules.as_ref().map(|rules| rules.source.label.clone()).unwrap_or_default(),
            rules,
            armies: Pair::new(draft("Blue", Seat::Person), draft("Red", Seat::Computer)),
            board: None,
            table: None,
            dice_for_attack: false,
            seed: Seed::fresh(),
            odds: Default::default(),
        }
    }
}

impl SingleScreen {
    pub fn look_at(&mut self, home: &Home) {
        let scenarios = Shelf::Scenarios.with_built_ins(&home.folder).into_iter().map(|(id, name)| (Some(id), name));
        self.scenarios = [(None, "My own battle".to_owned())].into_iter().chain(scenarios).collect();
        self.rule_sets = Shelf::Rules.with_built_ins(&home.folder);
        self.library = Shelf::Armies.files(&home.folder);
        super::terrain::relist_tables(home, &mut self.tables, &mut self.table);
    }

    pub fn use_rules(&mut self, path: &Path) -> Result<()> {
        let rules = Rules::read(Source::open(path)?)?;
        self.rules_id.clone_from(&rules.source.label);
        self.rule_sets.retain(|(id, _)| *id != self.rules_id);
        self.rule_sets.push((self.rules_id.clone(), own_file_name(&rules)));
        self.change_rules(Ok(rules));
        Ok(())
    }

    pub fn use_map(&mut self, ground: Ground) {
        self.leave_scenario();
        self.map = Some(ground);
    }

    /// Returns whatever was guessed or set aside in reading it.
    pub fn use_army(&mut self, side: Role, id_or_path: &str) -> Result<Vec<String>> {
        let read = files::find_army(id_or_path, Some(&self.rules.clone()?))?;
        self.pick(side, read.army);
        self.leave_scenario();
        Ok(read.warnings.into_iter().chain(read.account).collect())
    }

    pub fn use_draft(&mut self, draft: crate::app::editor::ArmyDraft) {
        self.rules_id.clone_from(&draft.rules.source.label);
        self.change_rules(Ok(draft.rules));
        self.pick(Role::Attacker, draft.army);
    }

    fn pick(&mut self, side: Role, army: Army) {
        let line = self.rules.as_ref().map(|rules| describe_line(&army, &rules.set)).unwrap_or_default();
        self.armies[side] = Entrant { name: army.name.clone(), line, picked: Some(army), seat: self.armies[side].seat };
    }

    fn leave_scenario(&mut self) {
        self.scenario_id = None;
        self.scenario = None;
    }

    /// Armies that made sense under the old rules become their nearest types under the new.
    fn change_rules(&mut self, rules: Result<Rules>) {
        let armies = Role::BOTH.map(|side| self.army(side).ok());
        self.rules = rules;
        self.board = None;
        self.table = None;
        self.leave_scenario();
        for (side, army) in Role::BOTH.into_iter().zip(armies) {
            if let Some((army, rules)) = army.zip(self.rules.clone().ok()) {
                self.pick(side, army.under(&rules.set));
            }
        }
    }

    /// An option may change what a unit's strength is, or how many sectors there are.
    fn change_options(&mut self, rules: Result<Rules>) {
        if let Ok(rules) = &rules {
            let picked = Role::BOTH
                .into_iter()
                .filter_map(|side| Some((side, self.armies[side].picked.as_ref()?.under(&rules.set))));
            picked.collect::<Vec<_>>().into_iter().for_each(|(side, army)| self.armies[side].picked = Some(army));
            if let Some(scenario) = self.scenario.as_mut().filter(|_| rules.set.has_sectors()) {
                scenario.board = rules.set.board();
                scenario.ground = None;
            }
        }
        self.rules = rules;
    }

    /// A scenario of the player's own.
    pub fn use_scenario(&mut self, path: &Path) -> Result<()> {
        self.load_scenario(&path.to_string_lossy())?;
        self.scenario_id = Some(path.display().to_string())
            .filter(|id| self.scenarios.iter().any(|(listed, _)| listed.as_ref() == Some(id)));
        Ok(())
    }

    fn draw_army(&mut self, side: Role, preferences: &Preferences) -> Result<()> {
        let rules = self.rules.clone()?;
        let army =
            rules.random_army(Seed::fresh(), 0, preferences.figures.get(&rules.set.name).map_or("", String::as_str))?;
        self.pick(side, Army { name: ["Blue", "Red"][side as usize].to_owned(), ..army });
        self.leave_scenario();
        Ok(())
    }

    fn load_scenario(&mut self, id: &str) -> Result<()> {
        let (scenario, rules) = files::scenario(&Source::find(FileKind::Scenarios, id, None)?)?;
        if self.rule_sets.iter().all(|(id, _)| *id != rules.source.label) {
            self.rule_sets.push((rules.source.label.clone(), rules.set.name.clone()));
        }
        self.rules_id = rules.source.label.clone();
        self.rules = Ok(rules);
        Role::BOTH.into_iter().for_each(|side| self.pick(side, scenario.armies[side].clone()));
        self.scenario = Some(scenario);
        self.dice_for_attack = false;
        Ok(())
    }

    fn army(&self, side: Role) -> Result<Army> {
        let draft = &self.armies[side];
        let rules = self.rules.as_ref().map_err(Fault::clone)?;
        let name = Some(crate::engine::text::tidy(&draft.name))
            .filter(|name| !name.is_empty())
            .unwrap_or(crate::engine::text::capitalised(side.id()));
        match &draft.picked {
            Some(army) => Ok(Army { name, ..army.clone() }),
            None => Ok(Army::of(name, parse_line(&draft.line, &rules.set)?)),
        }
    }

    fn battle(&self, owned: &TerrainBox) -> Result<SingleBattle> {
        let rules = self.rules.clone()?;
        let armies = Pair::new(self.army(Role::Attacker)?, self.army(Role::Defender)?);
        if let Some(scenario) = &self.scenario {
            return SingleBattle::of(Scenario { armies, ..scenario.clone() }, rules);
        }
        let table = self.table.filter(|_| rules.set.has_grid()).map(|index| self.tables.get(index).cloned());
        let battle = SingleBattle::between(armies, rules, self.board.map(str::parse).transpose()?)?;
        let mut table = table.unwrap_or(battle.table.clone());
        table.iter_mut().for_each(|table| table.owned = owned.clone());
        match self.map.clone().filter(|_| battle.rules.set.has_grid()) {
            Some(ground) => battle.on(ground),
            None => Ok(SingleBattle { table, ..battle }),
        }
    }
}
