//! The Timeline tab: the map and the armies at any turn, each side's strength, and the lines of play.

use egui::{Button, Key, Sense, Slider, Ui};

use super::notes::Notebook;
use super::paint_map;
use crate::app::session::{Past, Session};
use crate::engine::board::point;
use crate::engine::campaign::{Holder, Turn};
use crate::engine::fault::Result;
use crate::engine::play::Milestone;
use crate::engine::text::counted;
use crate::present::draw::turn_chart::{ChartLine, turn_chart};
use crate::present::draw::war::Highlight;
use crate::storage::store::{Branch, Subject};
use crate::window::canvas::{Canvas, picture};
use crate::window::command::Command;
use crate::window::intent::{Intents, PlayIntent, Show};
use crate::window::keys;
use crate::window::theme::{HEADING, SUBHEADING, palette, side_ink};
use crate::window::widgets::{self, bold, card, eyebrow, muted, primary, serif, split};

/// Only the latest of the branches that Undo has set aside are offered.
const MOST_SET_ASIDE: usize = 8;

pub struct History {
    pub past: Past,
    timeline: Vec<Milestone>,
    branches: Vec<Branch>,
    /// Each tally's name, and its lines.
    tallies: Vec<(String, Vec<ChartLine>)>,
}

impl History {
    /// With no turn, the last that has ended.
    pub fn at(session: &Session, turn: Option<Turn>) -> Result<Self> {
        let timeline = session.timeline()?;
        let latest = &timeline[timeline.len().saturating_sub(if session.view().is_over() { 1 } else { 2 })];
        let ledger = session.ledger()?;
        let tallies = session.view().design().rulebook.tallies.iter().filter(|tally| !tally.is_quiet);
        let tallies = tallies.map(|tally| (tally.name.clone(), session.tally_lines(tally, &ledger))).collect();
        Ok(Self { past: session.past(turn.unwrap_or(latest.turn))?, branches: session.branches()?, timeline, tallies })
    }

    pub fn show(&self, ui: &mut Ui, notebook: Notebook, intents: &mut Intents) {
        let index = self.timeline.iter().position(|at| at.turn == self.past.turn).unwrap_or_default();
        widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
            card(ui, Some(palette(ui).accent), |ui| self.controls(ui, index, intents));
            ui.add_space(6.0);
            widgets::tall_card(ui, None, |ui| {
                widgets::scrolling(ui, "that turn", |ui| self.that_turn(ui, notebook, intents))
            });
        });
        widgets::bottom_row(ui, "strengths", 150.0, |ui| {
            card(ui, None, |ui| drop(ui.horizontal_top(|ui| self.chart(ui))))
        });
        let view = &self.past.view;
        let scene = self.past.view.scene();
        let Some(layout) = scene.layout(ui.available_rect_before_wrap().aspect_ratio()) else { return };
        let (canvas, _) = Canvas::zoomable(ui, "The map at that turn", &layout.blank());
        paint_map(ui, &canvas, &*layout, view, notebook.session.seed(), &Highlight::default());
        canvas.paint(&layout.layer(&|drawing| scene.trails(drawing, &*layout, &self.past.trails, palette(ui))));
        for (id, rect) in layout.counters() {
            let response = canvas.spot(ui, id, rect, &view.named(id).name, Sense::hover());
            response.on_hover_ui(|ui| _ = super::armies::formation_summary(ui, view, id));
        }
    }

    fn chart(&self, ui: &mut Ui) {
        let id = egui::Id::unique("charted");
        let mut charted: Option<usize> =
            ui.data(|data| data.get_temp(id)).flatten().filter(|&index| index < self.tallies.len());
        if !self.tallies.is_empty() {
            let tallies = self.tallies.iter().enumerate().map(|(index, tally)| (Some(index), tally.0.clone()));
            let all: Vec<_> = [(None, "Strength".to_owned())].into_iter().chain(tallies).collect();
            widgets::cell(ui, 130.0, |ui| widgets::menu_choice(ui, "Chart of", &mut charted, &all));
            ui.data_mut(|data| data.insert_temp(id, charted));
        }
        let size = point(ui.available_width(), 126.0);
        let palette = palette(ui);
        let marked = Some(self.past.turn);
        let tally = charted.map(|index| &self.tallies[index]);
        let chart = picture(ui, size.x, size.y, |drawing, _| {
            *drawing = match tally {
                Some((_, lines)) => turn_chart(size, lines, marked, palette),
                None => self.past.view.strength_chart(size, &self.timeline, marked, palette),
            }
        });
        let label = tally.map_or("Each side’s strength".to_owned(), |(name, _)| format!("{name}, turn by turn"));
        chart.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &label));
        chart.on_hover_text(if tally.is_some() { &label } else { "Each side’s strength in the field, in SP" });
    }

    fn controls(&self, ui: &mut Ui, index: usize, intents: &mut Intents) {
        let last = self.timeline.len() - 1;
        let at = &self.timeline[index];
        let mut wanted = index;
        let above = match index {
            0 => "The start".to_owned(),
            _ if index == last => format!("Turn {}, as it stands", at.turn),
            _ => format!("The end of turn {}", at.turn),
        };
        split(
            ui,
            |ui| intents.when(widgets::small_link(ui, "Copy the map", "that turn").clicked(), Command::CopyMap),
            |ui| eyebrow(ui, &above),
        );
        widgets::line(ui, serif(self.past.view.when(at.date), HEADING));
        ui.horizontal(|ui| {
            let is_asked = |ui: &mut Ui, label, key, is_possible| {
                ui.add_enabled(is_possible, Button::new(label)).clicked() || is_possible && keys::tapped(ui, key)
            };
            wanted -= usize::from(is_asked(ui, "Earlier", Key::ArrowLeft, index > 0));
            ui.spacing_mut().slider_width = ui.available_width() - 70.0;
            ui.add(Slider::new(&mut wanted, 0..=last).show_value(false).trailing_fill(true))
                .accessible_name("Turn to show");
            wanted += usize::from(is_asked(ui, "Later", Key::ArrowRight, index < last));
        });
        intents.when(wanted != index, Show::Turn(self.timeline[wanted.min(last)].turn));
        let button = ui.add_enabled_ui(index < last, |ui| primary(ui, "Play on from here")).inner;
        intents.when(
            button.on_hover_text("Starts a what-if, and keeps the war as it went").clicked(),
            PlayIntent::PlayOnFrom(at.turn),
        );
        let set_aside =
            self.branches.iter().rev().filter(|branch| branch.is_set_aside && !branch.is_current).take(MOST_SET_ASIDE);
        let offered = self.branches.iter().filter(|branch| !branch.is_set_aside || branch.is_current).chain(set_aside);
        let offered: Vec<_> =
            offered.map(|branch| (branch.id, format!("{} ({})", branch.name, counted(branch.steps, "step")))).collect();
        if let Some(mut current) =
            self.branches.iter().find(|branch| branch.is_current).map(|branch| branch.id).filter(|_| offered.len() > 1)
        {
            ui.horizontal(|ui| {
                muted(ui, "Playing");
                intents.when(
                    widgets::menu_choice(ui, "Line of play", &mut current, &offered),
                    PlayIntent::SwitchTo(current),
                );
            });
        }
    }

    fn that_turn(&self, ui: &mut Ui, notebook: Notebook, intents: &mut Intents) {
        let view = &self.past.view;
        if let Some(day) = &self.past.day {
            ui.label(serif(&day.title, SUBHEADING));
            day.paragraphs.iter().for_each(|paragraph| drop(ui.label(paragraph.text())));
            notebook.show(ui, Subject::Turn(day.turn), "that turn", intents);
            ui.separator();
        }
        for side in view.sides() {
            let name = bold(&view[side].name).color(side_ink(ui, view[side].colour));
            split(ui, |ui| drop(muted(ui, view.resources(side))), |ui| drop(widgets::line(ui, name)));
            Some(view.tally_line(Holder::Side(side)))
                .filter(|line| !line.is_empty())
                .into_iter()
                .for_each(|line| drop(muted(ui, line)));
            for (_, one) in view.formations().filter(|(_, one)| one.side == side && !one.is_garrison()) {
                let strength = if one.members.is_empty() {
                    String::new()
                } else {
                    format!("{} of {}", one.strength(), one.full_strength())
                };
                split(
                    ui,
                    |ui| drop(ui.label(strength)),
                    |ui| drop(widgets::line(ui, format!("{}, {}", one.name, view.whereabouts(one)))),
                );
            }
        }
    }
}
