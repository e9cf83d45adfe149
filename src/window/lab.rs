//! The rules lab: variations of a battle at the left, and what came of them at the right.

use std::path::Path;
use std::sync::Arc;

use egui::{Context, Ui};

use super::background::Background;
use super::canvas::picture;
use super::chooser::FilePurpose;
use super::home::Home;
use super::intent::{Intent, Intents};
use super::theme::{SUBHEADING, palette};
use super::widgets::{self, card, eyebrow, menu_choice, primary, small_link, wide};
use crate::app::lab::{Lab, Variation, usual_armies};
use crate::engine::board::NAMED_BOARDS;
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::game::Role;
use crate::engine::opponent::{Commander, Forecast};
use crate::engine::text::{capitalised, grouped};
use crate::present::draw::Palette;
use crate::present::draw::comparison::comparison;
use crate::storage::files::{self, FileKind, Rules, Shelf, Source};
use crate::storage::output::FileFormat;

const RUNS: [u64; 4] = [200, 2000, 10_000, 100_000];

/// The tallies so far, and whether they are the last.
type LabNews = (Vec<Forecast>, bool);

struct Run {
    lab: Lab,
    tallies: Vec<Forecast>,
    work: Option<Background<LabNews>>,
}

#[derive(Default)]
pub struct LabScreen {
    variations: Vec<Variation>,
    /// The one whose settings are open.
    open: usize,
    runs: u64,
    rule_sets: Vec<(String, String)>,
    armies: Vec<(String, String)>,
    scenarios: Vec<(Option<String>, String)>,
    run: Option<Run>,
}

impl LabScreen {
    pub fn look_at(&mut self, home: &Home) -> Result<()> {
        self.rule_sets = Shelf::Rules.with_built_ins(&home.folder);
        self.armies =
            Shelf::Armies.with_built_ins(&home.folder).into_iter().map(|(_, name)| (name.clone(), name)).collect();
        let scenarios = Shelf::Scenarios.with_built_ins(&home.folder).into_iter().map(|(id, name)| (Some(id), name));
        self.scenarios = [(None, "Any two armies".to_owned())].into_iter().chain(scenarios).collect();
        if self.variations.is_empty() {
            let first = Variation::under(Rules::usual()?);
            let second = Variation { board: "3x4".parse().ok(), ..first.clone() };
            self.variations = vec![first, second];
            self.open = 1;
            self.runs = RUNS[1];
        }
        Ok(())
    }

    pub fn use_rules(&mut self, path: &Path) -> Result<()> {
        Rules::read(Source::open(path)?).map(|rules| change_rules(&mut self.variations[self.open], rules))
    }

    pub fn compare(&mut self, context: &Context, variations: Vec<Variation>, home: &Home) -> Result<()> {
        let lab = Lab::new(&variations, self.runs, Seed::fresh(), &home.folder)?;
        let theirs = lab.clone();
        let work = Background::start(context, move |watch, post| {
            Ok((theirs.run(&watch, &|tallies| post((tallies.to_vec(), false)))?, true))
        });
        self.open = self.open.min(variations.len() - 1);
        self.variations = variations;
        self.run = Some(Run { lab, tallies: Vec::new(), work: Some(work) });
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, intents: &mut Intents) {
        if let Some(run) = &mut self.run
            && let Some(news) = run.work.as_ref().and_then(Background::latest)
        {
            let (tallies, is_last) = intents.unless_refused(news).unwrap_or((Vec::new(), true));
            run.tallies = tallies;
            run.work = run.work.take().filter(|_| !is_last);
        }
        widgets::left_column(ui, "lab", 380.0, |ui| {
            widgets::bottom_row(ui, "run", 106.0, |ui| {
                widgets::tall_card(ui, Some(palette(ui).accent), |ui| self.controls(ui, home, intents))
            });
            widgets::scrolling(ui, "variations", |ui| self.cards(ui, intents));
        });
        match self.run.as_ref().filter(|run| !run.tallies.is_empty()) {
            Some(run) => results(ui, run, intents),
            None => widgets::empty(
                ui,
                "What would happen if…",
                "Change one thing in the second variation, and fight them both.",
            ),
        }
    }

    fn controls(&mut self, ui: &mut Ui, home: &Home, intents: &mut Intents) {
        if let Some((work, all)) = self.run.as_ref().and_then(|run| Some((run.work.as_ref()?, run.lab.all_runs()))) {
            work.show_progress(ui, all, "battles");
            if wide(ui, "Cancel").clicked() {
                work.watch.cancel();
            }
            return;
        }
        let labels = RUNS.map(grouped);
        let options: Vec<_> = RUNS.into_iter().zip(labels.iter().map(String::as_str)).collect();
        ui.horizontal(|ui| {
            ui.label("Each");
            ui.spacing_mut().button_padding.x = 6.0;
            widgets::choice(ui, "Battles", &mut self.runs, &options);
        });
        ui.add_space(4.0);
        if primary(ui, "Fight them").clicked() {
            intents.unless_refused(self.compare(ui.ctx(), self.variations.clone(), home));
        }
    }

    fn cards(&mut self, ui: &mut Ui, intents: &mut Intents) {
        let mut removed = None;
        let count = self.variations.len();
        for index in 0..count {
            let name = format!("Variation {}", index + 1);
            card(ui, None, |ui| {
                let links = |ui: &mut Ui| {
                    removed = (count > 1 && small_link(ui, "Remove", &name).clicked()).then_some(index).or(removed);
                    if index != self.open && small_link(ui, "Change", &name).clicked() {
                        self.open = index;
                    }
                };
                widgets::split(ui, links, |ui| eyebrow(ui, &name));
                let one = &self.variations[index];
                if index == self.open {
                    let changed = self.settings(ui, intents);
                    intents.unless_refused(changed);
                } else {
                    widgets::line(
                        ui,
                        format!("{} · {}", one.rules.set.full_name(), one.board.unwrap_or(one.rules.set.board())),
                    );
                }
            });
        }
        if count < Lab::MOST_VARIATIONS && wide(ui, "Add a variation").clicked() {
            self.variations.push(self.variations[self.open].clone());
            self.open = count;
        }
        if let Some(index) = removed {
            self.variations.remove(index);
            self.open = (self.open - usize::from(index < self.open)).min(count - 2);
        }
    }

    fn settings(&mut self, ui: &mut Ui, intents: &mut Intents) -> Result<()> {
        let one = &mut self.variations[self.open];
        let other_rules = super::rule_options::choose(ui, "Rules", &one.rules, &self.rule_sets);
        intents.when(small_link(ui, "From a file…", "rules").clicked(), Intent::Choose(FilePurpose::OpenRules));
        let is_another_scenario = menu_choice(ui, "Scenario", &mut one.scenario, &self.scenarios);
        for side in Role::BOTH {
            let role = capitalised(side.id());
            let levels = [Commander::Random, Commander::Quick, Commander::STRONG]
                .map(|one| (one, capitalised(&one.to_string())));
            let controls = |ui: &mut Ui| {
                widgets::cell(ui, 96.0, |ui| {
                    menu_choice(ui, &format!("{role}: level"), &mut one.commanders[side], &levels)
                });
                if one.scenario.is_none() {
                    widgets::pick(ui, "Pick an army", &role, &self.armies)
                        .into_iter()
                        .for_each(|army| one.armies[side] = army);
                }
            };
            widgets::labelled(ui, &role, controls);
            if one.scenario.is_none() {
                widgets::text_field(
                    ui,
                    &format!("{role}’s army"),
                    "An army, or a line of units",
                    &mut one.armies[side],
                    ui.available_width(),
                );
            }
        }
        if one.scenario.is_none() && one.rules.set.has_grid() {
            let named = NAMED_BOARDS.into_iter().map(|(id, name)| (id.parse().ok(), name.to_owned()));
            menu_choice(
                ui,
                "Board",
                &mut one.board,
                &[(None, "The rules’ own board".to_owned())].into_iter().chain(named).collect::<Vec<_>>(),
            );
        }
        if let Some(rules) = other_rules.transpose()? {
            change_rules(one, rules);
        }
        if let Some(scenario) = one.scenario.as_ref().filter(|_| is_another_scenario) {
            one.rules = files::scenario(&Source::find(FileKind::Scenarios, scenario, None)?)?.1;
        }
        Ok(())
    }
}

fn change_rules(variation: &mut Variation, rules: Rules) {
    variation.board = variation.board.filter(|_| rules.set.has_grid());
    // Armies that the player has not picked follow the rules.
    if variation.armies == usual_armies(&variation.rules) {
        variation.armies = usual_armies(&rules);
    }
    variation.rules = rules;
}

fn results(ui: &mut Ui, run: &Run, intents: &mut Intents) {
    let rows = run.lab.rows(&run.tallies);
    let title = &run.lab.title;
    let save = |ui: &mut Ui| {
        if widgets::link(ui, "Save the plots…").clicked() {
            let plots = ("Rules lab".to_owned(), comparison(title, &rows, 900.0, &Palette::LIGHT));
            intents.push(Intent::Choose(FilePurpose::SavePicture(Arc::new(plots), FileFormat::Png)));
        }
    };
    widgets::split(ui, save, |ui| drop(widgets::line(ui, widgets::serif(title, SUBHEADING))));
    widgets::scrolling(ui, "plots", |ui| {
        let plots = comparison("", &rows, ui.available_width(), palette(ui));
        let told: Vec<String> = plots.texts().map(|text| text.text.clone()).collect();
        let shown = picture(ui, plots.width, plots.height, |drawing, _| drawing.shapes = plots.shapes);
        shown.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, told.join(". ")));
    });
}
