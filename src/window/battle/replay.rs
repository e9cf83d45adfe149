//! A finished battle, to be stepped through again.

use egui::{Button, Key, Ui};

use super::live::{ROSTER_COLUMN, trails};
use super::roster::Rosters;
use super::{board, log};
use crate::app::publish::Scope;
use crate::app::session::BattleRecord;
use crate::engine::battle::Tableau;
use crate::engine::campaign::{Due, FightMode};
use crate::engine::game::Pair;
use crate::engine::view::View;
use crate::present::draw::battle_map::Lights;
use crate::present::prompts::Prompt;
use crate::present::prose::{
    DiceTally, Passage, battle_log, dice_tally, estimate_note, report_headline, verdict_sentence,
};
use crate::storage::store::Subject;
use crate::window::intent::{Intent, Intents, Show};
use crate::window::keys;
use crate::window::theme::HEADING;
use crate::window::war::{Notebook, another_battle};
use crate::window::widgets::{self, eyebrow, link, muted, primary, serif, split};

/// What is kept free below the card for the log and the notes.
const LEAST_BELOW: f32 = 165.0;

pub struct Replay {
    record: BattleRecord,
    passages: Vec<Passage>,
    tallies: Pair<DiceTally>,
    /// How many passages have been told.
    told: usize,
    shows_notes: bool,
}

impl Replay {
    pub fn new(record: BattleRecord) -> Self {
        let engagement = &record.report.engagement;
        let passages = battle_log(engagement, &record.rules, &record.facts, None);
        let tallies = dice_tally(engagement, &record.facts);
        Self { told: passages.len(), shows_notes: false, record, passages, tallies }
    }

    fn facts_told(&self, passages: usize) -> usize {
        self.passages[..passages].last().map_or(0, |passage| passage.facts_told)
    }

    pub fn record(&self) -> &BattleRecord {
        &self.record
    }

    pub fn show(&mut self, ui: &mut Ui, notebook: Notebook, prompt: &Prompt, intents: &mut Intents) {
        let view = notebook.session.view();
        widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
            widgets::lead_card(ui, "replay", LEAST_BELOW, |ui| self.card(ui, view, prompt, intents));
            let report = &self.record.report;
            let subject = Subject::Battle(self.record.report.number);
            let notes = format!(
                "Notes and photographs ({})",
                notebook.notes.iter().filter(|note| note.subject == subject).count()
            );
            widgets::choice(ui, "Show", &mut self.shows_notes, &[(false, "The log"), (true, &notes)]);
            if !self.shows_notes {
                return log::show(ui, &report.engagement, &self.passages[..self.told], &self.tallies);
            }
            widgets::scrolling_card(ui, None, "notes", |ui| {
                intents.when(
                    widgets::wide(ui, "Copy for blog").clicked(),
                    Intent::CopyForBlog(Scope::Battle(report.number)),
                );
                notebook.show(ui, subject, "this battle", intents);
            });
        });
        let engagement = &self.record.report.engagement;
        let facts = &self.record.facts[..self.facts_told(self.told)];
        let tableau = Tableau::after(engagement, facts);
        let rosters = Rosters::plain(engagement, &self.record.rules, &tableau);
        if !self.record.rules.has_board() {
            rosters.abreast(ui, intents);
            return;
        }
        widgets::left_column(ui, "rosters", ROSTER_COLUMN, |ui| _ = rosters.stacked(ui, intents));
        let lights = Lights {
            trails: trails(engagement, facts, self.facts_told(self.told.saturating_sub(1))),
            ..Lights::default()
        };
        board::show(ui, engagement, &self.record.rules, &tableau, &lights);
    }

    fn card(&mut self, ui: &mut Ui, view: &View, prompt: &Prompt, intents: &mut Intents) {
        let report = &self.record.report;
        split(
            ui,
            |ui| intents.when(link(ui, "All battles").clicked(), Show::BattleList),
            |ui| eyebrow(ui, &view.when(self.record.date)),
        );
        ui.label(serif(&report.engagement.name, HEADING));
        ui.label(verdict_sentence(&report.engagement, report.outcome.verdict));
        if report.outcome.score.is_some() {
            ui.label(widgets::bold(report_headline(report)));
        }
        if let Some(note) = estimate_note(&self.record.rules).filter(|_| report.mode == FightMode::Resolve) {
            muted(ui, note);
        }
        if report.is_corrected {
            muted(ui, "The umpire has corrected the result. The log is as it was fought.");
        } else if report.mode == FightMode::Enter {
            muted(ui, "Fought on the table; the result was entered afterwards.");
        }
        let is_last = report.number.0 == view.battles;
        self.controls(ui);
        match view.due() {
            Due::Arrangement if is_last => another_battle(ui, view, prompt, intents),
            Due::Arrangement => intents.when(primary(ui, "Back to the list").clicked(), Show::BattleList),
            Due::Battle(_) => intents.when(primary(ui, "On to the next battle").clicked(), Show::WhatIsDue),
            _ => intents.when(primary(ui, "Back to the map").clicked(), Show::WhatIsDue),
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let told = self.told;
        let last = self.passages.len();
        let steps = [
            ("Start", 0, Key::Home),
            ("Back", told.saturating_sub(1), Key::ArrowLeft),
            ("Next", (told + 1).min(last), Key::ArrowRight),
            ("End", last, Key::End),
        ];

        ui.columns(steps.len(), |columns| {
            for (ui, (label, to, key)) in columns.iter_mut().zip(steps) {
                let button = ui
                    .add_enabled_ui(to != told, |ui| ui.add_sized([ui.available_width(), 30.0], Button::new(label)))
                    .inner;
                if button.on_hover_text(key.name()).clicked() || keys::tapped(ui, key) {
                    self.told = to;
                }
            }
        });
        ui.spacing_mut().slider_width = ui.available_width();
        ui.add(egui::Slider::new(&mut self.told, 0..=last).show_value(false).trailing_fill(true))
            .accessible_name("Moment of the battle");
    }
}
