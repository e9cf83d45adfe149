//! The result of a tabletop game, entered unit by unit.

use egui::{Ui, vec2};

use super::UnitRow;
use crate::battle::{BattleResult, Remains};
use crate::game::Role;
use crate::play::{Answer, Fighting, Prompt};
use crate::prose::{result_headline, unit_name};
use crate::rules::Arm;
use crate::text::capitalised;
use crate::ui::intent::Intents;
use crate::ui::theme::{palette, rgb};
use crate::ui::widgets::{self, bold, card, eyebrow, muted, serif, split, wide};

pub fn show(ui: &mut Ui, fighting: &Fighting, prompt: &Prompt, intents: &mut Intents) {
    let (engagement, Some(form)) = (&fighting.battle.engagement, &fighting.form) else { return };
    widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
        card(ui, Some(palette(ui).accent), |ui| {
            eyebrow(ui, &engagement.name);
            ui.label(serif(&prompt.title, 27.0));
            ui.label("Mark the strength that each unit had left. Then say how it ended, and the battle is recorded.");
            let possible = engagement.possible_results(&form.remains);
            for result in BattleResult::ALL {
                let button = ui
                    .add_enabled_ui(possible.contains(&result), |ui| wide(ui, &result_headline(engagement, result)))
                    .inner;
                intents.answer_when(
                    button.on_disabled_hover_text("It has no units left").clicked(),
                    Answer::Result(result),
                );
            }
            intents.answer_when(widgets::link(ui, "Go back").clicked(), Answer::Back);
        });
        ui.add_space(6.0);
        if fighting.battle.rules.uses_ground() {
            super::table::ground(ui, engagement);
        }
    });
    let width = (ui.available_width() - widgets::GAP) / 2.0;
    widgets::left_column(ui, "attacker", width, |ui| side(ui, fighting, &form.remains, Role::Attacker, intents));
    side(ui, fighting, &form.remains, Role::Defender, intents);
}

fn side(ui: &mut Ui, fighting: &Fighting, remains: &[Remains], side: Role, intents: &mut Intents) {
    let engagement = &fighting.battle.engagement;
    let (force, lost) = (&engagement.forces[side], engagement.lost(remains, side));
    widgets::tall_card(ui, Some(force.banner.colour), |ui| {
        split(
            ui,
            |ui| drop(ui.label(bold(format!("Lost {lost} SP")))),
            |ui| {
                widgets::token(ui, &force.banner, Arm::General, 24.0);
                widgets::line(ui, serif(&force.name, 23.0).color(rgb(palette(ui).legible(force.banner.colour))));
            },
        );
        muted(ui, format!("{} · beaten at {} lost", force.banner.name, fighting.battle.break_point(side)));
        widgets::scrolling(ui, side.id(), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for unit in engagement.side(side) {
                let (data, mut now) = (engagement.unit(unit), remains[unit.index()]);
                let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 27.0), egui::Sense::hover());
                UnitRow { unit: data, banner: &force.banner, remains: now, note: &data.distinctions().to_lowercase() }
                    .paint(ui, rect);
                let labels: Vec<_> = fighting
                    .possible_remains(unit)
                    .into_iter()
                    .map(|(_, label, remains)| (remains, capitalised(&label)))
                    .collect();
                let options: Vec<_> = labels.iter().map(|(remains, label)| (*remains, label.as_str())).collect();
                ui.spacing_mut().button_padding.y = 2.0;
                let row = egui::Frame::new().inner_margin(egui::Margin { left: 34, bottom: 5, ..egui::Margin::ZERO });
                if row.show(ui, |ui| widgets::choice(ui, &unit_name(engagement, unit), &mut now, &options)).inner {
                    intents.answer(Answer::Report { unit, remains: now });
                }
            }
        });
    });
}
