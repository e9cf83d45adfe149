//! The diary in full, and its last few days beside the map.

use chrono::NaiveDate;
use egui::{RichText, Ui};

use super::Tab;
use crate::draw::Typeface;
use crate::fault::Result;
use crate::play::Position;
use crate::prose::Day;
use crate::ui::canvas::picture;
use crate::ui::intent::{Intent, Intents};
use crate::ui::theme::{font, palette, rgb};
use crate::ui::widgets::{self, eyebrow, link, muted, serif, split};

pub fn show(ui: &mut Ui, position: &Position, days: &Result<Vec<Day>>, intents: &mut Intents) {
    let days = match days {
        Ok(days) if days.is_empty() => {
            return widgets::empty(ui, "Nothing is written yet", "The diary writes itself as you play.");
        }
        Ok(days) => days,
        Err(fault) => return widgets::empty(ui, "The diary cannot be read", &fault.to_string()),
    };
    widgets::centred_column(ui, 820.0, |ui| {
        widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
            widgets::scrolling(ui, "diary", |ui| {
                egui::Frame::new().inner_margin(egui::Margin::symmetric(36, 14)).show(ui, |ui| {
                    eyebrow(ui, "The diary of");
                    ui.label(serif(&position.design().name, 36.0));
                    days.iter().for_each(|day| whole_day(ui, position, day, intents));
                });
            });
        });
    });
}

fn whole_day(ui: &mut Ui, position: &Position, day: &Day, intents: &mut Intents) {
    ui.separator();
    let noun = if position.design().calendar.is_some() { "Turn" } else { "Game" };
    split(
        ui,
        |ui| drop(muted(ui, format!("{noun} {}", day.turn))),
        |ui| drop(ui.label(serif(position.when(day.date), 24.0).color(rgb(palette(ui).accent)))),
    );
    for paragraph in &day.paragraphs {
        if let Some((number, name)) = &paragraph.battle {
            let heading = ui.link(RichText::new(name).font(font(Typeface::Italic, 21.0)).underline());
            intents.when(heading.on_hover_text("See the battle").clicked(), Intent::ShowBattle(*number));
        }
        ui.label(RichText::new(&paragraph.text).font(font(Typeface::Sans, 16.0)).line_height(Some(24.0)));
        ui.add_space(4.0);
    }
}

/// The story so far, newest first. The last day is told in full, since it holds the computer's replies.
pub fn recent_card(ui: &mut Ui, position: &Position, days: &[Day], intents: &mut Intents) {
    widgets::tall_card(ui, None, |ui| {
        split(
            ui,
            |ui| intents.when(link(ui, "Open diary").clicked(), Intent::Show(Tab::Diary)),
            |ui| drop(ui.label(serif("The story so far", 22.0))),
        );
        widgets::scrolling(ui, ("recent", days.last().map(|day| day.turn)), |ui| {
            for (index, day) in days.iter().rev().enumerate() {
                ui.separator();
                ui.horizontal_top(|ui| {
                    date_block(ui, position, day.date);
                    ui.vertical(|ui| match index {
                        0 | 1 => day.paragraphs.iter().rev().for_each(|paragraph| drop(ui.label(&paragraph.brief))),
                        _ => drop(ui.label(&day.headline)),
                    });
                });
            }
        });
    });
}

fn date_block(ui: &mut Ui, position: &Position, date: NaiveDate) {
    let (palette, text) = (palette(ui), position.briefly(date));
    let (above, below) = text.split_once(' ').unwrap_or((&text, ""));
    picture(ui, 36.0, 40.0, |drawing, rect| {
        drawing.fitted_text(
            rect.at(0.5, 0.44),
            above,
            Typeface::Bold.style(20.0, palette.accent).centred(),
            rect.width,
        );
        drawing.text(rect.at(0.5, 0.9), below, Typeface::Sans.style(14.0, palette.muted).centred());
    });
}
