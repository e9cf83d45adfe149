//! The choices at the left, and the battle that they make at the right.

use egui::Ui;

use super::SingleScreen;
use crate::app::lab::Arrangement;
use crate::app::printing::Printable;
use crate::engine::board::NAMED_BOARDS;
use crate::engine::dice::Seed;
use crate::engine::game::{Pair, Role};
use crate::storage::files::Rules;
use crate::window::battle::preview;
use crate::window::chooser::FilePurpose;
use crate::window::command::ScreenCommand;
use crate::window::home::{Home, Preferences};
use crate::window::intent::{Intent, Intents};
use crate::window::rule_options;
use crate::window::theme::palette;
use crate::window::widgets::{self, card, eyebrow, menu_choice, muted, primary};

impl SingleScreen {
    pub fn show(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences, intents: &mut Intents) {
        widgets::left_column(ui, "single", (ui.available_width() * 0.5).clamp(540.0, 640.0), |ui| {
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
                    let is_printed = |ui: &mut Ui| {
                        widgets::link(ui, ScreenCommand::Print.label()).clicked() || ScreenCommand::Print.is_pressed(ui)
                    };
                    if let Some(one) = arranged.as_ref().ok().filter(|_| is_printed(ui)) {
                        let printable = Printable::of_battle(one.engagement.clone().into(), one.rules.set.clone());
                        intents.push(Intent::Print(Box::new(printable), None));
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
                    Intent::Choose(FilePurpose::OpenScenario),
                )
            };
            widgets::split(&mut columns[0], from_file, |ui| eyebrow(ui, "Scenario"));
            if menu_choice(&mut columns[0], "Scenario", &mut self.scenario_id, &self.scenarios) {
                self.scenario = None;
                let loaded = self.scenario_id.clone().map_or(Ok(()), |id| self.load_scenario(&id));
                intents.unless_refused(loaded);
            }
            let from_file = |ui: &mut Ui| {
                intents.when(widgets::link(ui, "From a file…").clicked(), Intent::Choose(FilePurpose::OpenRules))
            };
            widgets::split(&mut columns[1], from_file, |ui| eyebrow(ui, "Rules"));
            if menu_choice(&mut columns[1], "Rules", &mut self.rules_id, &self.rule_sets) {
                self.change_rules(Rules::find(&self.rules_id));
            }
        });
        if let Some(changed) = self.rules.as_ref().ok().and_then(|rules| rule_options::show(ui, rules)) {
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
                |ui| drop(widgets::line(ui, "On your map from the workshop.")),
            );
            return drop(self.map.take_if(|_| is_dropped));
        }
        let named = NAMED_BOARDS.into_iter().map(|(id, name)| (Some(id), name.to_owned()));
        let boards: Vec<_> = [(None, "The rules’ own board".to_owned())].into_iter().chain(named).collect();
        let thrown =
            self.tables.iter().enumerate().map(|(index, table)| (Some(index), format!("Terrain: {}", table.name)));
        let own = (None, "The rules’ own terrain".to_owned());
        let open = (Some(self.tables.len()), "Open ground".to_owned());
        let tables: Vec<_> = [own].into_iter().chain(thrown).chain([open]).collect();
        ui.columns(2, |columns| {
            menu_choice(&mut columns[0], "Board", &mut self.board, &boards);
            menu_choice(&mut columns[1], "Terrain", &mut self.table, &tables);
        });
        if widgets::link(ui, "Throw the terrain again").clicked() {
            self.seed = Seed::fresh();
        }
    }
}
