//! Sets up a battle with no campaign: a scenario, or rules, two armies and a map.

use std::path::Path;

use egui::Ui;

use super::canvas::Canvas;
use super::chooser::Errand;
use super::home::{Home, Preferences};
use super::intent::{Intent, Intents};
use super::print::PrintDesk;
use super::theme::palette;
use super::widgets::{self, bold, card, eyebrow, menu_choice, muted, primary, serif, text_field};
use crate::army::{Army, Banner, describe_line, parse_line};
use crate::battle::{Engagement, Fact, Scenario, Tableau};
use crate::board::{Ground, NAMED_BOARDS};
use crate::dice::Seed;
use crate::draw::battle_map::{BattleLayout, Lights};
use crate::fault::{Fault, Result};
use crate::files::{self, Kind, Listing, Rules, Shelf, Source, listings};
use crate::game::{Pair, Role};
use crate::play::{Arrangement, Printable, Seat, SingleBattle};
use crate::rules::{Arm, RuleSet};
use crate::terrain::{TerrainBox, TerrainTable};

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
            built_in_armies: listings(Kind::Armies),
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
        (self.rule_sets, self.library) = (Shelf::Rules.with_built_ins(&home.folder), Shelf::Armies.files(&home.folder));
        self.tables = super::terrain::all_tables(home);
    }

    /// Returns the file's path and the name to list it by.
    pub fn use_rules(&mut self, path: &Path) -> Result<(String, String)> {
        let rules = Rules::read(Source::open(path)?)?;
        let listed = (rules.source.label.clone(), format!("{} (your file)", rules.set.name));
        self.rule_sets.retain(|(id, _)| *id != listed.0);
        self.rule_sets.push(listed.clone());
        self.rules_id.clone_from(&listed.0);
        self.change_rules(Ok(rules));
        Ok(listed)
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

    pub fn use_draft(&mut self, draft: crate::editor::ArmyDraft) {
        self.rules_id.clone_from(&draft.rules.source.label);
        self.change_rules(Ok(draft.rules));
        self.pick(Role::Attacker, draft.army);
    }

    fn pick(&mut self, side: Role, army: Army) {
        let line = self.rules.as_ref().map(|rules| describe_line(&army, &rules.set)).unwrap_or_default();
        self.armies[side] = Entrant { name: army.name.clone(), line, picked: Some(army), seat: self.armies[side].seat };
    }

    fn leave_scenario(&mut self) {
        (self.scenario_id, self.scenario) = (None, None);
    }

    /// Armies that made sense under the old rules become their nearest types under the new.
    fn change_rules(&mut self, rules: Result<Rules>) {
        let armies = Role::BOTH.map(|side| self.army(side).ok());
        (self.rules, self.board, self.table) = (rules, None, None);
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
                (scenario.board, scenario.ground) = (rules.set.board(), None);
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
        let (scenario, rules) = files::scenario(&Source::find(Kind::Scenarios, id, None)?)?;
        if self.rule_sets.iter().all(|(id, _)| *id != rules.source.label) {
            self.rule_sets.push((rules.source.label.clone(), rules.set.name.clone()));
        }
        (self.rules_id, self.rules) = (rules.source.label.clone(), Ok(rules));
        Role::BOTH.into_iter().for_each(|side| self.pick(side, scenario.armies[side].clone()));
        (self.scenario, self.dice_for_attack) = (Some(scenario), false);
        Ok(())
    }

    fn army(&self, side: Role) -> Result<Army> {
        let (draft, rules) = (&self.armies[side], self.rules.as_ref().map_err(Fault::clone)?);
        let name = Some(crate::text::tidy(&draft.name))
            .filter(|name| !name.is_empty())
            .unwrap_or(crate::text::capitalised(side.id()));
        match &draft.picked {
            Some(army) => Ok(Army { name, ..army.clone() }),
            None => Ok(Army::of(name, parse_line(&draft.line, &rules.set)?)),
        }
    }

    fn battle(&self, owned: &TerrainBox) -> Result<SingleBattle> {
        let (rules, armies) = (self.rules.clone()?, Pair::new(self.army(Role::Attacker)?, self.army(Role::Defender)?));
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

    pub fn show(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences, intents: &mut Intents) {
        widgets::left_column(ui, "single", (ui.available_width() * 0.5).min(640.0), |ui| {
            widgets::scrolling(ui, "single", |ui| {
                card(ui, None, |ui| self.scenario_and_rules(ui, intents));
                Role::BOTH.into_iter().for_each(|side| self.army_card(ui, side, preferences, intents));
            });
        });
        let seats = Pair::each(|side| self.armies[side].seat);
        let battle = self.battle(&preferences.terrain_box);
        let arranged = battle.clone().and_then(|battle| battle.arrangement(seats, false, self.seed));
        widgets::bottom_row(ui, "begin", 108.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                let has_book = home.battle_book().exists();
                let book = |ui: &mut Ui| {
                    if let Some(one) = arranged.as_ref().ok().filter(|_| widgets::link(ui, "Print…").clicked()) {
                        let printable = Printable::of_battle(one.engagement.clone().into(), one.rules.set.clone());
                        intents.push(Intent::Print(Box::new(PrintDesk::of(printable, None))));
                    }
                    intents.when(
                        has_book && widgets::link(ui, "Open the battle book").clicked(),
                        Intent::Open(home.battle_book()),
                    )
                };
                widgets::split(ui, book, |ui| drop(ui.checkbox(&mut self.dice_for_attack, "Throw for who attacks")));
                ui.add_space(8.0);
                if ui.add_enabled_ui(arranged.is_ok(), |ui| primary(ui, "To battle")).inner.clicked() {
                    let arrangement =
                        battle.clone().and_then(|battle| battle.arrangement(seats, self.dice_for_attack, self.seed));
                    intents.attempt(arrangement.map(|one| Intent::Arrange(Box::new(one))));
                }
            });
        });
        match arranged {
            Ok(Arrangement { engagement, rules, .. }) => {
                self.odds.is_hidden = preferences.hides_odds;
                widgets::bottom_row(ui, "odds", if preferences.hides_odds { 22.0 } else { 68.0 }, |ui| {
                    self.odds.show(ui, &rules.set, &engagement, intents)
                });
                preview(ui, &engagement, &rules.set)
            }
            Err(_) if Role::BOTH.iter().any(|&side| self.army(side).is_err()) => {
                widgets::empty(ui, "Raise two armies", "Pick a scenario, pick ready-made armies, or type your own.");
            }
            Err(fault) => widgets::empty(ui, "This battle cannot be fought", &fault.to_string()),
        }
    }

    fn scenario_and_rules(&mut self, ui: &mut Ui, intents: &mut Intents) {
        ui.columns(2, |columns| {
            let from_file = |ui: &mut Ui| {
                intents.when(
                    widgets::link(ui, "From a file…").accessible_name("Scenario from a file").clicked(),
                    Intent::Choose(Errand::OpenScenario),
                )
            };
            widgets::split(&mut columns[0], from_file, |ui| eyebrow(ui, "Scenario"));
            if menu_choice(&mut columns[0], "Scenario", &mut self.scenario_id, &self.scenarios) {
                self.scenario = None;
                let loaded = self.scenario_id.clone().map_or(Ok(()), |id| self.load_scenario(&id));
                intents.unless_refused(loaded);
            }
            let from_file = |ui: &mut Ui| {
                intents.when(widgets::link(ui, "From a file…").clicked(), Intent::Choose(Errand::OpenRules))
            };
            widgets::split(&mut columns[1], from_file, |ui| eyebrow(ui, "Rules"));
            if menu_choice(&mut columns[1], "Rules", &mut self.rules_id, &self.rule_sets) {
                self.change_rules(Rules::find(&self.rules_id));
            }
        });
        if let Some(changed) = self.rules.as_ref().ok().and_then(|rules| super::rule_options::show(ui, rules)) {
            self.change_options(changed);
        }
        if let Some(scenario) = &self.scenario {
            ui.label(&scenario.terms.briefing);
            muted(ui, &scenario.credit);
        } else if self.rules.as_ref().is_ok_and(|rules| rules.set.has_grid()) {
            self.map_choice(ui);
        }
    }

    fn map_choice(&mut self, ui: &mut Ui) {
        if self.map.is_some() {
            let mut is_dropped = false;
            widgets::split(
                ui,
                |ui| is_dropped = widgets::link(ui, "Throw another instead").clicked(),
                |ui| drop(ui.label("On your map from the workshop.")),
            );
            return drop(self.map.take_if(|_| is_dropped));
        }
        let named = NAMED_BOARDS.into_iter().map(|(id, name)| (Some(id), name.to_owned()));
        let boards: Vec<_> = [(None, "The rules’ own board".to_owned())].into_iter().chain(named).collect();
        let thrown =
            self.tables.iter().enumerate().map(|(index, table)| (Some(index), format!("Terrain: {}", table.name)));
        let (own, open) =
            ((None, "The rules’ own terrain".to_owned()), (Some(self.tables.len()), "Open ground".to_owned()));
        let tables: Vec<_> = [own].into_iter().chain(thrown).chain([open]).collect();
        ui.columns(2, |columns| {
            menu_choice(&mut columns[0], "Board", &mut self.board, &boards);
            menu_choice(&mut columns[1], "Terrain", &mut self.table, &tables);
        });
        if widgets::link(ui, "Throw the terrain again").clicked() {
            self.seed = Seed::fresh();
        }
    }

    fn army_card(&mut self, ui: &mut Ui, side: Role, preferences: &Preferences, intents: &mut Intents) {
        let plain = Army::default();
        let (banner, role) = (
            &Banner::of(Pair::each(|side| self.armies[side].picked.as_ref().unwrap_or(&plain)))[side],
            crate::text::capitalised(side.id()),
        );
        let (mut wanted, mut is_random) = (None, false);
        card(ui, Some(banner.colour), |ui| {
            let pick = |ui: &mut Ui| {
                let menu = ui.menu_button("Pick an army", |ui| {
                    let mut list = |ui: &mut Ui, are_own: bool| {
                        for army in self
                            .built_in_armies
                            .iter()
                            .filter(|army| (army.rules.as_ref() == Some(&self.rules_id)) == are_own)
                        {
                            wanted = ui.button(&army.name).clicked().then(|| army.id.to_owned()).or(wanted.take());
                        }
                    };
                    list(ui, true);
                    ui.menu_button("From other rules", |ui| {
                        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| list(ui, false))
                    });
                    if !self.library.is_empty() {
                        ui.menu_button("From my library", |ui| {
                            for path in &self.library {
                                wanted = ui
                                    .button(files::title_of(path))
                                    .clicked()
                                    .then(|| path.display().to_string())
                                    .or(wanted.take());
                            }
                        });
                    }
                    let has_table = self.rules.as_ref().is_ok_and(|rules| rules.set.army.random.is_some());
                    is_random = has_table && ui.button("A random army").clicked();
                    intents.when(ui.button("From a file…").clicked(), Intent::Choose(Errand::OpenArmy(side)));
                });
                menu.response.accessible_name(format!("{role}: pick an army"));
            };
            let draft = &mut self.armies[side];
            widgets::split(ui, pick, |ui| {
                widgets::token(ui, banner, Arm::Foot, 24.0);
                ui.label(serif(&role, 22.0));
                text_field(ui, &format!("{role}’s name"), "Name", &mut draft.name, ui.available_width());
            });
            let hint =
                self.rules.as_ref().map(|rules| format!("Type it in a line: {}", crate::army::sample_line(&rules.set)));
            let field = egui::TextEdit::multiline(&mut draft.line)
                .id_salt(side.id())
                .desired_rows(2)
                .desired_width(f32::INFINITY);
            let scroll = egui::ScrollArea::vertical().id_salt(side.id()).max_height(66.0).min_scrolled_height(66.0);
            let response = scroll.show(ui, |ui| ui.add(field.hint_text(hint.unwrap_or_default()))).inner;
            if response.accessible_name(format!("{role}’s units")).changed() {
                draft.picked = None;
                self.leave_scenario();
            }
            self.cost(ui, side);
            widgets::seat_choice(ui, &role, &mut self.armies[side].seat);
        });
        let raised = if is_random {
            self.draw_army(side, preferences)
        } else {
            wanted.map_or(Ok(()), |id| self.use_army(side, &id).map(drop))
        };
        intents.unless_refused(raised);
    }

    fn cost(&self, ui: &mut Ui, side: Role) {
        match (self.army(side), &self.rules) {
            (Ok(army), Ok(rules)) => {
                ui.horizontal_wrapped(|ui| {
                    ui.label(bold(army.summary(&rules.set)));
                    army.warnings(&rules.set).into_iter().for_each(|warning| widgets::warning(ui, warning));
                });
            }
            (Err(_), _) if self.armies[side].line.trim().is_empty() => drop(muted(ui, "It is costed as you type.")),
            (Err(fault), _) => widgets::warning(ui, fault.to_string()),
            (_, Err(fault)) => widgets::warning(ui, fault.to_string()),
        }
    }
}
