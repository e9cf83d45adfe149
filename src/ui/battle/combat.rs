//! One combat: each side's modifiers, the number needed and the chance, and then the dice.

use egui::{Frame, Margin, RichText, Ui};

use super::card::buttons;
use crate::army::Colour;
use crate::battle::{Correction, Fight};
use crate::board::Rect;
use crate::campaign::Way;
use crate::combat::Stage;
use crate::draw::{Paint, Typeface, symbols};
use crate::game::{Game, Need, Role};
use crate::play::{Answer, Fighting, Prompt};
use crate::prose::{chance_in_words, needed};
use crate::text::{daggered, signed};
use crate::ui::canvas::picture;
use crate::ui::dice::{self, Meaning};
use crate::ui::intent::Intents;
use crate::ui::theme::{BODY, palette};
use crate::ui::widgets::{bold, link, muted, split};

pub fn show(ui: &mut Ui, fighting: &Fighting, fight: &Fight, prompt: &Prompt, intents: &mut Intents) {
    let (rules, combat) = (&fighting.battle.rules, &fight.combat);
    let is_open = fighting.way == Way::Assist && !combat.has_begun();
    let sides = |ui: &mut Ui, add: &mut dyn FnMut(&mut Ui, Role)| {
        ui.columns(2, |columns| {
            columns.iter_mut().zip(Role::BOTH).for_each(|(ui, role)| drop(ui.vertical(|ui| add(ui, role))))
        });
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        sides(ui, &mut |ui, role| name_plate(ui, fighting, fight, role));
        // The ticks stay, greyed, once a die is down, so that the dice do not move under the pointer.
        if fighting.way == Way::Assist {
            ui.add_enabled_ui(is_open, |ui| sides(ui, &mut |ui, role| ticks(ui, fighting, fight, role, intents)));
            ui.separator();
        }
        sides(ui, &mut |ui, role| modifiers(ui, fighting, fight, role));
        sides(ui, &mut |ui, role| number_needed(ui, fighting, fight, role));
    });
    let words_end = ui.cursor().top() + 46.0;
    let meaning = match combat.stage {
        Stage::Strike { by, dice_left } => {
            let dice = combat.dice(rules, by);
            let which = if dice > 1 { format!("Die {} of {dice}", dice - dice_left + 1) } else { "The die".to_owned() };
            ui.label(bold(format!(
                "{which} for {}",
                crate::prose::unit_name(&fighting.battle.engagement, fight.units[by])
            )));
            muted(ui, "Click it, press its key, or Space to roll.");
            Some(Meaning { low: "miss", high: "hit", from: combat.score(rules, by).needs })
        }
        stage => {
            ui.label(&prompt.text);
            let settling = if let Stage::Settle { on } = stage { Some(on) } else { None };
            settling.map(|on| Meaning {
                low: "lose 1 SP",
                high: "may retreat",
                from: combat.loses_up_to(rules, on) + 1,
            })
        }
    };
    ui.add_space((words_end - ui.cursor().top()).max(0.0));
    answer(ui, fighting, prompt, meaning, intents);
    if is_open {
        ui.horizontal(|ui| {
            for offer in prompt
                .also
                .iter()
                .filter(|offer| matches!(offer.answer, Answer::Correct(Correction::Switch | Correction::CallOff)))
            {
                intents.answer_when(link(ui, &offer.label).clicked(), offer.answer);
            }
        });
    }
}

fn answer(ui: &mut Ui, fighting: &Fighting, prompt: &Prompt, meaning: Option<Meaning>, intents: &mut Intents) {
    match fighting.battle.need(&fighting.state) {
        Need::Throw(_, die) => dice::ask(ui, die, meaning, intents),
        _ => buttons(ui, &prompt.options.iter().collect::<Vec<_>>(), intents),
    }
}

fn colour(fighting: &Fighting, fight: &Fight, role: Role) -> Colour {
    let engagement = &fighting.battle.engagement;
    engagement.forces[engagement.side_of(fight.units[role])].banner.colour
}

fn name_plate(ui: &mut Ui, fighting: &Fighting, fight: &Fight, role: Role) {
    let engagement = &fighting.battle.engagement;
    let (unit, banner) =
        (engagement.unit(fight.units[role]), &engagement.forces[engagement.side_of(fight.units[role])].banner);
    picture(ui, ui.available_width(), 30.0, |drawing, rect| {
        drawing.polygon(symbols::outline(banner.outline, rect), Paint::fill(banner.colour));
        symbols::arm(drawing, unit.arm, Rect::around(rect.at(0.0, 0.5).offset(21.0, 0.0), 22.0, 14.0), Colour::WHITE);
        drawing.fitted_text(
            rect.at(0.0, 0.68).offset(39.0, 0.0),
            &unit.name,
            Typeface::Bold.style(BODY, Colour::WHITE),
            rect.width - 45.0,
        );
    });
}

fn ticks(ui: &mut Ui, fighting: &Fighting, fight: &Fight, role: Role, intents: &mut Intents) {
    let name = crate::prose::unit_name(&fighting.battle.engagement, fight.units[role]);
    for mut tick in fighting.battle.ticks(&fighting.state, fight, role) {
        let changed = ui.checkbox(&mut tick.on, tick.name).accessible_name(format!("{name}: {}", tick.name)).changed();
        intents.answer_when(changed, Answer::Correct(Correction::Tick { role, word: tick.word, on: tick.on }));
    }
    if fight.combat.strikes(&fighting.battle.rules, role) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.y = 0.0;
            ui.spacing_mut().item_spacing.x = 4.0;
            muted(ui, "Other");
            for change in [-1, 1] {
                let button = ui.button(signed(change)).accessible_name(format!("{name}: other {}", signed(change)));
                intents.answer_when(
                    button.clicked(),
                    Answer::Correct(Correction::Extra { role, add: fight.combat.fighters[role].extra + change }),
                );
            }
        });
    }
}

fn modifiers(ui: &mut Ui, fighting: &Fighting, fight: &Fight, role: Role) {
    let (rules, combat) = (&fighting.battle.rules, &fight.combat);
    if !combat.strikes(rules, role) {
        return;
    }
    let (score, method) = (combat.score(rules, role), combat.method(rules));
    let basic = (daggered("Basic score", method.ours.has("need")), format!("{}+", score.basic));
    let named = score.modifiers(method).map(|one| (daggered(&one.name, one.ours), signed(one.add)));
    let extra = (score.extra != 0).then(|| ("Other".to_owned(), signed(score.extra)));
    Frame::new().inner_margin(Margin::symmetric(3, 0)).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        for (name, figure) in [basic].into_iter().chain(named).chain(extra) {
            let words = RichText::new(name).size(14.0).line_height(Some(17.0));
            split(ui, |ui| drop(ui.label(bold(figure))), |ui| drop(ui.add(egui::Label::new(words).wrap())));
        }
    });
}

fn number_needed(ui: &mut Ui, fighting: &Fighting, fight: &Fight, role: Role) {
    let (rules, combat, palette) = (&fighting.battle.rules, &fight.combat, palette(ui));
    let (colour, score) = (colour(fighting, fight, role), combat.score(rules, role));
    let is_throwing = matches!(combat.stage, Stage::Strike { by, .. } if by == role);
    let response = picture(ui, ui.available_width(), 56.0, |drawing, rect| {
        let plain = Typeface::Sans.style(BODY, palette.ink);
        let wash = Paint::fill(palette.panel.mix(colour, if palette.is_dark { 0.3 } else { 0.15 }));
        drawing.rect(rect, if is_throwing { wash.edged(2.5, palette.gold) } else { wash });
        if !combat.strikes(rules, role) {
            return drawing.text(rect.at(0.5, 0.6), "Does not strike", plain.coloured(palette.muted).centred());
        }
        let verb = if combat.strikes_first(rules, role) && combat.strikes(rules, role.other()) {
            "First, needs"
        } else {
            "Needs"
        };
        let figure = Typeface::Bold.style(27.0, palette.legible(colour));
        let start = rect.at(0.5, 0.5).offset(-(plain.width(verb) + 6.0 + figure.width(&needed(score))) / 2.0, 0.0);
        drawing.text(start, verb, plain);
        drawing.text(start.offset(plain.width(verb) + 6.0, 0.0), needed(score), figure);
        drawing.text(rect.at(0.5, 0.86), chance_in_words(score), plain.centred());
    });
    let label = format!("The {} needs {}: {}", role.id(), needed(score), chance_in_words(score));
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, if combat.strikes(rules, role) { &label } else { "" })
    });
}
