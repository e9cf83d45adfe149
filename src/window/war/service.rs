//! A unit's or a general's page.

use egui::{Grid, Ui};

use super::notes::Notebook;
use crate::engine::campaign::{Holder, Service};
use crate::engine::text::{capitalised, counted, owned};
use crate::storage::store::Subject;
use crate::window::intent::{Intents, Show};
use crate::window::tab::Tab;
use crate::window::theme::{SUBHEADING, TITLE, side_ink};
use crate::window::widgets::{self, bold, eyebrow, link, muted, serif, split};

pub fn show(ui: &mut Ui, notebook: Notebook, service: &Service, intents: &mut Intents) {
    let banner = &notebook.session.view()[service.side];
    let unit = &service.unit;
    widgets::centred_column(ui, 860.0, |ui| {
        widgets::tall_card(ui, Some(banner.colour), |ui| {
            split(
                ui,
                |ui| intents.when(link(ui, "Back to the armies").clicked(), Show::Tab(Tab::Armies)),
                |ui| eyebrow(ui, "Record of service"),
            );
            ui.horizontal(|ui| {
                widgets::token(ui, banner, unit.arm, 36.0);
                widgets::line(ui, serif(&unit.name, TITLE).color(side_ink(ui, banner.colour)));
            });
            let kind = capitalised(&unit.description());
            muted(ui, format!("{kind}, of {}", owned(&banner.name, &service.formation)));
            ui.label(bold(format!(
                "{} · {} of {} SP · {} · {} SP lost",
                service.fate,
                unit.strength,
                unit.full,
                counted(service.battles.len(), "battle"),
                service.lost
            )));
            if !notebook.session.view().tallies_of(Holder::Unit(service.id)).is_empty() {
                ui.horizontal_wrapped(|ui| {
                    super::tallies::chips(ui, notebook.session.view(), Holder::Unit(service.id), intents)
                });
            }
            widgets::scrolling(ui, "service", |ui| {
                part(ui, "Honours");
                ui.label(if service.honours.is_empty() {
                    "None yet. Each victory that it sees out is one.".to_owned()
                } else {
                    service.honours.join(" · ")
                });
                part(ui, "Battles");
                battles(ui, notebook, service, intents);
                part(ui, "Notes and photographs");
                notebook.show(ui, Subject::Unit(service.id), &unit.name, intents);
            });
        });
    });
}

fn part(ui: &mut Ui, title: &str) {
    ui.separator();
    ui.label(serif(title, SUBHEADING));
}

fn battles(ui: &mut Ui, notebook: Notebook, service: &Service, intents: &mut Intents) {
    if service.battles.is_empty() {
        return drop(ui.label("It has not yet been in action."));
    }
    Grid::new("actions").striped(true).spacing([28.0, 4.0]).show(ui, |ui| {
        for action in &service.battles {
            muted(ui, notebook.session.view().when(action.date));
            intents.when(link(ui, &action.name).clicked(), Show::Battle(action.number));
            ui.label(capitalised(action.result));
            ui.label(match (action.after.fate, action.before - action.after.strength) {
                (Some(fate), _) => capitalised(fate.name()),
                (None, lost) if lost.is_none() => "No loss".to_owned(),
                (None, lost) => format!("Lost {lost} of {} SP", action.before),
            });
            ui.end_row();
        }
    });
}
