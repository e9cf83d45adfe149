//! One combat: each side's modifiers, the number needed and the chance, and then the dice.

use egui::{Frame, Margin, RichText, Ui};

use crate::engine::army::{Banner, Colour};
use crate::engine::battle::{Correction, Fight, Phase, UnitIx};
use crate::engine::board::Rect;
use crate::engine::combat::{Combat, CombatStage, Fighter, Volley};
use crate::engine::game::{Game, Need, Role};
use crate::engine::play::Answer;
use crate::engine::rules::RuleSet;
use crate::engine::text::{daggered, signed};
use crate::engine::view::Fighting;
use crate::present::draw::{Paint, Typeface, symbols};
use crate::present::prompts::Prompt;
use crate::present::prose;
use crate::present::prose::{chance_in_words, needed};
use crate::window::canvas::picture;
use crate::window::dice;
use crate::window::dice::DieMeaning;
use crate::window::intent::Intents;
use crate::window::offers::buttons;
use crate::window::shortcuts;
use crate::window::theme::{BODY, palette};
use crate::window::widgets::{self, bold, link, muted, split};

pub fn show(ui: &mut Ui, fighting: &Fighting, fight: &Fight, prompt: &Prompt, intents: &mut Intents) {
    let rules = &fighting.battle.rules;
    let combat = &fight.combat;
    let is_open = fighting.mode.keeps_the_books() && !combat.has_begun();
    let sides = |ui: &mut Ui, add: &mut dyn FnMut(&mut Ui, Role)| {
        ui.columns(2, |columns| {
            columns.iter_mut().zip(Role::BOTH).for_each(|(ui, role)| drop(ui.vertical(|ui| add(ui, role))))
        });
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        sides(ui, &mut |ui, role| name_plate(ui, fighting, fight.units[role]));
        // The ticks stay, greyed, once a die is down, so that the dice do not move under the pointer.
        if fighting.mode.keeps_the_books() {
            ui.add_enabled_ui(is_open, |ui| {
                sides(ui, &mut |ui, role| {
                    ticks(
                        ui,
                        fighting,
                        (fight.units[role], role),
                        combat.strikes(rules, role).then_some(&combat.fighters[role]),
                        intents,
                    )
                })
            });
            ui.separator();
        }
        sides(ui, &mut |ui, role| modifiers(ui, fighting, fight, role));
        sides(ui, &mut |ui, role| number_needed(ui, fighting, fight, role));
    });
    let words_end = ui.cursor().top() + 46.0;
    let mut heading = |which: String, by: Role| {
        widgets::line(ui, bold(format!("{which} for {}", fighting.name(fight.units[by]))));
        muted(
            ui,
            if rules.attack(combat.attack).die.0 > 10 {
                "Click it, type them all, or Space to roll."
            } else {
                "Click it, press its key, or Space to roll."
            },
        );
    };
    let meaning = match combat.stage {
        CombatStage::Strike { by, dice_left, volley } => {
            let dice = combat.dice(rules, by);
            let score = combat.score_of(rules, by, volley);
            let which = match volley {
                Volley::Opening => format!("Volley, die {} of {dice} at {},", dice - dice_left + 1, needed(score)),
                Volley::Again => "A miss thrown again".to_owned(),
                Volley::Main if dice > 1 => format!("Die {} of {dice}", dice - dice_left + 1),
                Volley::Main => "The die".to_owned(),
            };
            heading(which, by);
            Some(match score.or_under {
                true => DieMeaning { low: "hit", high: "miss", from: score.needs + 1 },
                false if rules.attack(combat.attack).is_die_the_hits() => {
                    DieMeaning { low: "no hits", high: "hits", from: score.needs }
                }
                false => DieMeaning { low: "miss", high: "hit", from: score.needs },
            })
        }
        CombatStage::Total { by: Role::Attacker, .. } => {
            heading("The die".to_owned(), Role::Attacker);
            None
        }
        CombatStage::Total { by, earlier } => {
            heading(format!("Against {earlier}, the die"), by);
            let from = (earlier - combat.score(rules, by).added() + 1).clamp(1, u8::MAX.into()) as u8;
            Some(DieMeaning { low: "level or lower", high: "higher", from })
        }
        stage => {
            ui.label(&prompt.text);
            match stage {
                CombatStage::Settle { on } => {
                    Some(DieMeaning { low: "a loss", high: "may retreat", from: combat.loses_up_to(rules, on) + 1 })
                }
                CombatStage::Save { on } => {
                    Some(DieMeaning { low: "casualty", high: "saved", from: combat.fighters[on].save })
                }
                _ => None,
            }
        }
    };
    ui.add_space((words_end - ui.cursor().top()).max(0.0));
    answer(ui, fighting, prompt, meaning, intents);
    ways_out(ui, prompt, intents);
}

/// A test of morale, with what the player can tick for it at a table.
pub fn morale(ui: &mut Ui, fighting: &Fighting, unit: UnitIx, prompt: &Prompt, intents: &mut Intents) {
    name_plate(ui, fighting, unit);
    ui.label(&prompt.text);
    if let Phase::Morale { test, .. } = fighting.state.phase
        && fighting.mode.keeps_the_books()
    {
        ui.add_enabled_ui(test.thrown == 0, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ticks(ui, fighting, (unit, Role::Attacker), Some(&test.fighter), intents);
        });
    }
    answer(ui, fighting, prompt, None, intents);
    ways_out(ui, prompt, intents);
}

fn ways_out(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    let mut offers = prompt
        .also
        .iter()
        .filter(|offer| matches!(offer.answer, Answer::Correct(Correction::Switch | Correction::CallOff)))
        .peekable();
    if offers.peek().is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for offer in offers {
                let is_typed = shortcuts::before(ui, &offer.label);
                intents.answer_when(link(ui, &offer.label).clicked() || is_typed, offer.answer);
            }
        });
    }
}

fn answer(ui: &mut Ui, fighting: &Fighting, prompt: &Prompt, meaning: Option<DieMeaning>, intents: &mut Intents) {
    match fighting.battle.need(&fighting.state) {
        Need::Throw(_, die) => dice::ask(ui, die, meaning, intents),
        _ => buttons(ui, &prompt.options.iter().collect::<Vec<_>>(), intents),
    }
}

fn banner(fighting: &Fighting, unit: UnitIx) -> &Banner {
    &fighting.battle.engagement.forces[fighting.battle.troop(unit).side].banner
}

fn name_plate(ui: &mut Ui, fighting: &Fighting, unit: UnitIx) {
    let (unit, banner) = (fighting.battle.engagement.unit(unit), banner(fighting, unit));
    let fill = palette(ui).side_fill(banner.colour);
    picture(ui, ui.available_width(), 30.0, |drawing, rect| {
        drawing.polygon(symbols::outline(banner.outline, rect), Paint::fill(fill));
        symbols::arm(drawing, unit.arm, Rect::around(rect.at(0.0, 0.5).offset(21.0, 0.0), 22.0, 14.0), Colour::WHITE);
        drawing.fitted_text(
            rect.at(0.0, 0.68).offset(39.0, 0.0),
            &unit.name,
            Typeface::Bold.style(BODY, Colour::WHITE),
            rect.width - 45.0,
        );
    });
}

/// `thrower` is the unit, if it throws and so can have a modifier of the player's own.
fn ticks(
    ui: &mut Ui,
    fighting: &Fighting,
    (unit, role): (UnitIx, Role),
    thrower: Option<&Fighter>,
    intents: &mut Intents,
) {
    let name = fighting.name(unit);
    for mut tick in fighting.battle.ticks(&fighting.state, role) {
        let change = Correction::Tick { role, word: tick.word, on: !tick.on };
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            let is_typed = ui.is_enabled() && shortcuts::before(ui, tick.name);
            if !ui.is_enabled() {
                ui.add_space(shortcuts::KEY_CAP - 1.0);
            }
            let tick_box = ui.checkbox(&mut tick.on, tick.name).accessible_name(format!("{name}: {}", tick.name));
            intents.answer_when(tick_box.changed() || is_typed, Answer::Correct(change));
        });
    }
    let Some(fighter) = thrower else { return };
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(5.0, 0.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        muted(ui, "Other");
        for change in [-1, 1] {
            let button = ui.button(signed(change)).accessible_name(format!("{name}: other {}", signed(change)));
            intents.answer_when(
                button.clicked(),
                Answer::Correct(Correction::Extra { role, add: fighter.extra + change }),
            );
        }
        if fighting.battle.takes_own_need() && matches!(fighting.state.phase, Phase::Fight(_)) {
            let needs = [None].into_iter().chain((1..=fighting.battle.rules.melee.die.0).map(Some));
            let menu = ui.menu_button("Set…", |ui| {
                for need in needs {
                    let label = need.map_or("As the rules say".to_owned(), |need| format!("Needs {need} or less"));
                    intents.answer_when(
                        ui.selectable_label(need == fighter.need, label).clicked(),
                        Answer::Correct(Correction::Need { role, need }),
                    );
                }
            });
            menu.response.accessible_name(format!("{name}: set the number needed"));
        }
    });
}

fn modifiers(ui: &mut Ui, fighting: &Fighting, fight: &Fight, role: Role) {
    let rules = &fighting.battle.rules;
    let combat = &fight.combat;
    if !combat.strikes(rules, role) {
        return;
    }
    let score = combat.score(rules, role);
    let rule = rules.attack(combat.attack);
    let basic = rule.to_hit().filter(|method| !method.is_die_the_hits).map(|_| {
        (
            daggered("Basic score", rule.ours.has("need")),
            format!("{}{}", score.basic, if score.or_under { "" } else { "+" }),
        )
    });
    let reasons = if rule.to_hit().is_some() {
        prose::modifiers(&rule.modifiers, score)
    } else {
        prose::addends(rules, rule, role, score)
    };
    Frame::new().inner_margin(Margin::symmetric(3, 0)).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        for (name, figure) in basic.into_iter().chain(reasons) {
            let words = RichText::new(name).size(14.0).line_height(Some(17.0));
            split(ui, |ui| drop(ui.label(bold(figure))), |ui| drop(ui.add(egui::Label::new(words).wrap())));
        }
    });
}

/// A word, the figure that matters, and the chance.
fn prospect(rules: &RuleSet, combat: &Combat, role: Role) -> [String; 3] {
    let score = combat.score(rules, role);
    let dice = combat.dice(rules, role);
    if rules.attack(combat.attack).opposed().is_some() {
        let wins = chance_in_words(combat.winning_throws(rules)[role], u16::from(score.die.0).pow(2));
        return [
            score.die.to_string(),
            if score.added() == 0 { "+0".to_owned() } else { signed(score.added()) },
            format!("Wins {wins}"),
        ];
    }
    let rule = rules.attack(combat.attack);
    if rule.is_die_the_hits() {
        let handful = if dice > 1 { format!("Each of {dice}{}", score.die) } else { score.die.to_string() };
        let added = if score.total == 0 { "+0".to_owned() } else { signed(score.total) };
        return [handful, added, prose::range_of_hits(rule, score)];
    }
    let verb = match dice {
        2.. => format!("{dice} dice at"),
        _ if combat.strikes_first(rules, role) && combat.strikes(rules, role.other()) => "First, needs".to_owned(),
        _ => "Needs".to_owned(),
    };
    let figure = if score.or_under { format!("1–{}", score.needs) } else { needed(score) };
    [
        verb,
        if score.needs <= 1 && score.or_under { score.needs.to_string() } else { figure },
        chance_in_words(score.hitting_faces(), score.die.0),
    ]
}

fn number_needed(ui: &mut Ui, fighting: &Fighting, fight: &Fight, role: Role) {
    let rules = &fighting.battle.rules;
    let combat = &fight.combat;
    let palette = palette(ui);
    let colour = banner(fighting, fight.units[role]).colour;
    let [verb, number, chance] = prospect(rules, combat, role);
    let is_throwing =
        matches!(combat.stage, CombatStage::Strike { by, .. } | CombatStage::Total { by, .. } if by == role);
    let response = picture(ui, ui.available_width(), 56.0, |drawing, rect| {
        let plain = Typeface::Sans.style(BODY, palette.ink);
        let wash = Paint::fill(palette.panel.mix(colour, if palette.is_dark { 0.3 } else { 0.15 }));
        drawing.rect(rect, if is_throwing { wash.edged(2.5, palette.gold) } else { wash });
        if !combat.strikes(rules, role) {
            return drawing.text(rect.at(0.5, 0.6), "Does not strike", plain.coloured(palette.muted).centred());
        }
        let figure = Typeface::Bold.style(27.0, palette.legible(colour));
        let start = rect.at(0.5, 0.5).offset(-(plain.width(&verb) + 6.0 + figure.width(&number)) / 2.0, 0.0);
        drawing.text(start, &verb, plain);
        drawing.text(start.offset(plain.width(&verb) + 6.0, 0.0), &number, figure);
        drawing.fitted_text(rect.at(0.5, 0.86), &chance, plain.centred(), rect.width - 6.0);
    });
    let label = format!("The {} {} {number}: {chance}", role.id(), verb.to_lowercase());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, if combat.strikes(rules, role) { &label } else { "" })
    });
}
