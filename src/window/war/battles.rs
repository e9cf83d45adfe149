//! Every battle fought, newest first.

use egui::{Ui, vec2};

use super::{StepCache, another_battle};
use crate::engine::campaign::{Entry, Report};
use crate::engine::fault::Result;
use crate::engine::game::Role;
use crate::engine::text::counted;
use crate::engine::view::View;
use crate::present::draw::{Paint, Typeface, symbols};
use crate::present::prose::report_headline;
use crate::window::canvas::paint_in;
use crate::window::intent::{Intents, Show};
use crate::window::theme::{BODY, HEADING, SUBHEADING, palette};
use crate::window::widgets::{self, card, eyebrow, muted, primary, serif, split, surface};

const ROW: f32 = 62.0;

pub fn show(ui: &mut Ui, view: &View, cache: &StepCache, battles: &Result<Vec<Entry>>, intents: &mut Intents) {
    let is_book = view.design().is_book();
    if is_book || cache.engagement.is_some() {
        widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
            card(ui, Some(palette(ui).accent), |ui| {
                eyebrow(ui, "What happens next");
                ui.label(serif(
                    cache.engagement.as_ref().map_or(&cache.prompt.title, |engagement| &engagement.name),
                    HEADING,
                ));
                match cache.engagement {
                    Some(_) => intents.when(primary(ui, "Back to the battle").clicked(), Show::WhatIsDue),
                    None => another_battle(ui, view, &cache.prompt, intents),
                }
            });
        });
    }
    let advice = if is_book {
        "Each one that you fight is kept here."
    } else if view.design().map().is_none() {
        "They are listed here as they are fought."
    } else {
        "March a formation on a place that the enemy holds."
    };
    let battles = match battles {
        Ok(battles) if battles.is_empty() => return widgets::empty(ui, "No battles yet", advice),
        Ok(battles) => battles,
        Err(fault) => return widgets::empty(ui, "The battles cannot be read", &fault.to_string()),
    };
    widgets::centred_column(ui, 960.0, |ui| {
        widgets::tall_card(ui, None, |ui| {
            split(
                ui,
                |ui| drop(muted(ui, "Click one to go through it again")),
                |ui| drop(ui.label(serif(counted(battles.len(), "battle"), HEADING))),
            );
            let area = egui::ScrollArea::vertical().id_salt("battles").auto_shrink(false);
            widgets::scrolling_rows(area, ui, ROW, battles.len(), |ui, index| {
                let entry = &battles[battles.len() - 1 - index];
                if let Some(report) = entry.report() {
                    let response = row(ui, &view.when(entry.date), report);
                    intents.when(response.clicked(), Show::Battle(report.number));
                }
            });
        });
    });
}

fn row(ui: &mut Ui, date: &str, report: &Report) -> egui::Response {
    let palette = palette(ui);
    let engagement = &report.engagement;
    let result = report.outcome.verdict.result;
    let (rect, response) = surface(ui, vec2(ui.available_width(), ROW), &engagement.name, false);
    let colour = result.winner().map_or(palette.muted, |side| engagement.forces[side].banner.colour);
    paint_in(ui, rect, |drawing, rect| {
        let plain = Typeface::Sans.style(BODY, palette.muted);
        let room = rect.width * 0.38;
        let [upper, lower] = [0.44, 0.8].map(|down| rect.at(0.0, down));
        drawing.rule(0.0, rect.width, 0.5, 1.0, palette.wash(palette.rule, 0.7));
        symbols::battle_badge(
            drawing,
            rect.at(0.0, 0.5).offset(22.0, 0.0),
            16.0,
            Paint::fill(palette.side_fill(colour)),
            crate::engine::army::Colour::WHITE,
        );
        drawing.fitted_text(
            upper.offset(50.0, 0.0),
            &engagement.name,
            Typeface::Serif.style(SUBHEADING, palette.ink),
            room - 10.0,
        );
        drawing.fitted_text(lower.offset(50.0, 0.0), date, plain, room);
        for (side, line) in [(Role::Attacker, upper), (Role::Defender, lower)] {
            let text = format!(
                "{} lost {}",
                crate::engine::text::capitalised(&engagement.forces[side].title),
                report.lost(side)
            );
            drawing.fitted_text(line.offset(50.0 + room, 0.0), &text, plain.coloured(palette.ink), rect.width * 0.38);
        }
        let style = Typeface::Bold.style(BODY, palette.legible(colour)).flush_right();
        drawing.fitted_text(
            rect.at(1.0, 0.6).offset(-10.0, 0.0),
            &report_headline(report),
            style,
            rect.width * 0.24 - 64.0,
        );
    });
    response
}
