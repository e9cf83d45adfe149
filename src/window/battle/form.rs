//! The result of a tabletop game, entered unit by unit.

use egui::{Ui, vec2};

use super::UnitRow;
use crate::engine::battle::{BattleResult, Engagement, Remains, Remark};
use crate::engine::game::Role;
use crate::engine::play::Answer;
use crate::engine::rules::Arm;
use crate::engine::text::{capitalised, counted};
use crate::engine::view::Fighting;
use crate::present::prompts::{Prompt, parse_score};
use crate::present::prose::{result_headline, unit_name};
use crate::window::intent::{Intent, Intents, PlayIntent};
use crate::window::theme::{HEADING, SUBHEADING, side_ink};
use crate::window::widgets::{self, bold, eyebrow, muted, serif, split, wide};

pub fn show(ui: &mut Ui, fighting: &Fighting, prompt: &Prompt, intents: &mut Intents) {
    let (engagement, Some(form)) = (&fighting.battle.engagement, &fighting.form) else { return };
    widgets::right_column(ui, "next", widgets::CARD_COLUMN, |ui| {
        widgets::lead_card(ui, "result", 0.0, |ui| {
            eyebrow(ui, &engagement.name);
            ui.label(serif(&prompt.title, HEADING));
            ui.label("Mark the strength that each unit had left. Then say how it ended, and the battle is recorded.");
            let possible = engagement.possible_results(&form.remains);
            let hint = format!("A score, if any: {} first, as 20-12", engagement.forces.attacker.banner.name);
            let score = parse_score(&typed(ui, "Score", &hint, ""));
            let remark = remark(ui, engagement, &form.remark, intents);
            for result in BattleResult::ALL {
                let button = ui
                    .add_enabled_ui(possible.contains(&result), |ui| wide(ui, &result_headline(engagement, result)))
                    .inner;
                if button.on_disabled_hover_text("It has no units left").clicked() {
                    intents.when(score.is_ok() && remark != form.remark, PlayIntent::Remark(remark.clone()));
                    intents.push(match &score {
                        Ok(score) => {
                            PlayIntent::Answer(vec![Answer::Score(score.or(form.score)), Answer::Result(result)]).into()
                        }
                        Err(fault) => Intent::Refuse(fault.clone()),
                    });
                }
            }
            intents.answer_when(widgets::link(ui, "Go back").clicked(), Answer::Back);
        });
        if fighting.battle.rules.has_grid() {
            super::table::ground(ui, engagement);
        }
    });
    widgets::left_half(ui, "attacker", |ui| side(ui, fighting, &form.remains, Role::Attacker, intents));
    side(ui, fighting, &form.remains, Role::Defender, intents);
}

/// A field of the form, as it is typed. It is forgotten once the form has been off the screen.
fn typed(ui: &mut Ui, about: &str, hint: &str, at_first: &str) -> String {
    let id = egui::Id::unique(("result form", about));
    let pass = ui.ctx().cumulative_pass_nr();
    let kept: Option<(u64, String)> = ui.data(|data| data.get_temp(id));
    let mut typed = kept.filter(|(then, _)| then + 2 >= pass).map_or(at_first.to_owned(), |(_, typed)| typed);
    widgets::text_field(ui, about, hint, &mut typed, ui.available_width());
    ui.data_mut(|data| data.insert_temp(id, (pass, typed.clone())));
    typed
}

/// The line is kept when the result is given, and the unit as soon as it is chosen.
fn remark(ui: &mut Ui, engagement: &Engagement, kept: &Remark, intents: &mut Intents) -> Remark {
    let line = typed(ui, "Your line for the diary", "A line of your own for the diary", &kept.line);
    let mut remark = Remark { line, mention: kept.mention };
    let units = engagement.all().map(|unit| (Some(unit), format!("Mention {}", unit_name(engagement, unit))));
    let units: Vec<_> = [(None, "No unit to mention".to_owned())].into_iter().chain(units).collect();
    if widgets::menu_choice(ui, "A unit to mention in the diary", &mut remark.mention, &units) {
        intents.push(PlayIntent::Remark(remark.clone()));
    }
    remark
}

fn side(ui: &mut Ui, fighting: &Fighting, remains: &[Remains], side: Role, intents: &mut Intents) {
    let engagement = &fighting.battle.engagement;
    let force = &engagement.forces[side];
    let lost = engagement.lost(remains, side);
    widgets::tall_card(ui, Some(force.banner.colour), |ui| {
        split(
            ui,
            |ui| drop(ui.label(bold(format!("Lost {}", fighting.battle.rules.measure.of(lost))))),
            |ui| {
                widgets::token(ui, &force.banner, Arm::General, 24.0);
                widgets::line(ui, serif(&force.name, SUBHEADING).color(side_ink(ui, force.banner.colour)));
            },
        );
        let toll = engagement.toll(&fighting.battle.rules, remains, side);
        let limit = if toll.in_units { counted(toll.limit, "unit") } else { toll.limit.to_string() };
        let beaten =
            if fighting.battle.rules.is_stand_in { String::new() } else { format!(" · beaten at {limit} lost") };
        muted(ui, format!("{}{beaten}", force.banner.name));
        widgets::scrolling(ui, side.id(), |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for unit in engagement.side(side) {
                let data = engagement.unit(unit);
                let mut now = remains[unit.index()];
                let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 27.0), egui::Sense::hover());
                UnitRow { unit: data, banner: &force.banner, remains: now, note: &data.distinctions().to_lowercase() }
                    .paint(ui, rect);
                let labels: Vec<_> = fighting
                    .possible_remains(unit)
                    .into_iter()
                    .map(|(_, label, remains)| (remains, capitalised(&label)))
                    .collect();
                let options: Vec<_> = labels.iter().map(|(remains, label)| (*remains, label.as_str())).collect();
                now.is_shaken &= now.strength.is_none();
                let name = unit_name(engagement, unit);
                let ask = |ui: &mut Ui| match options.len() {
                    ..=5 => widgets::choice(ui, &name, &mut now, &options),
                    _ => widgets::menu_choice(ui, &format!("{name}: what is left"), &mut now, &labels),
                };
                ui.spacing_mut().button_padding.y = 2.0;
                let row = egui::Frame::new().inner_margin(egui::Margin { left: 34, bottom: 5, ..egui::Margin::ZERO });
                if ui.push_id(unit, |ui| row.show(ui, ask).inner).inner {
                    intents.answer(Answer::Report { unit, remains: now });
                }
            }
        });
    });
}
