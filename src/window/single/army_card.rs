//! One side of a single battle: its name, its units, what they cost and who plays it.

use egui::Ui;

use super::SingleScreen;
use crate::engine::army::{Army, Banner, sample_line};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Arm;
use crate::engine::text::capitalised;
use crate::storage::files::title_of;
use crate::window::chooser::FilePurpose;
use crate::window::home::Preferences;
use crate::window::intent::{Intent, Intents};
use crate::window::theme::SUBHEADING;
use crate::window::widgets::{self, bold, card, muted, serif, text_field};

impl SingleScreen {
    pub(super) fn army_card(&mut self, ui: &mut Ui, side: Role, preferences: &Preferences, intents: &mut Intents) {
        let plain = Army::default();
        let banner = &Banner::of(Pair::each(|side| self.armies[side].picked.as_ref().unwrap_or(&plain)))[side];
        let role = capitalised(side.id());
        let mut wanted = None;
        let mut is_random = false;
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
                        widgets::scrolling_in(egui::ScrollArea::vertical().max_height(420.0), ui, |ui| list(ui, false))
                    });
                    if !self.library.is_empty() {
                        ui.menu_button("From my library", |ui| {
                            for path in &self.library {
                                wanted = ui
                                    .button(title_of(path))
                                    .clicked()
                                    .then(|| path.display().to_string())
                                    .or(wanted.take());
                            }
                        });
                    }
                    let has_table = self.rules.as_ref().is_ok_and(|rules| rules.set.army.random.is_some());
                    is_random = has_table && ui.button("A random army").clicked();
                    intents.when(ui.button("From a file…").clicked(), Intent::Choose(FilePurpose::OpenArmy(side)));
                });
                menu.response.accessible_name(format!("{role}: pick an army"));
            };
            let draft = &mut self.armies[side];
            widgets::split(ui, pick, |ui| {
                widgets::token(ui, banner, Arm::Foot, 24.0);
                ui.label(serif(&role, SUBHEADING));
                text_field(ui, &format!("{role}’s name"), "Name", &mut draft.name, ui.available_width());
            });
            let hint = self.rules.as_ref().map(|rules| format!("Type it in a line: {}", sample_line(&rules.set)));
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
