//! The battle's question, with its answers and the ways out.

use egui::Ui;

use super::at_table::{announcements, computers_target, throw_ahead};
use super::combat;
use super::live::{Live, step};
use crate::engine::army::Colour;
use crate::engine::battle::{Choice, Correction, Lot, Phase, Venue};
use crate::engine::campaign::FightMode;
use crate::engine::game::{Game, Need};
use crate::engine::play::Answer;
use crate::engine::text::joined;
use crate::engine::view::{Fighting, Seat, View};
use crate::present::draw::Typeface;
use crate::present::prompts::{Aim, Offer, Prompt, TargetPlan};
use crate::window::intent::{Intent, Intents, PlayIntent, Show};
use crate::window::offers::buttons;
use crate::window::theme::{BODY, HEADING};
use crate::window::widgets::{self, bold, eyebrow, link, muted, primary, serif, split, wide};
use crate::window::{dice, keys, shortcuts};

/// What is kept free below the card for the log.
const LEAST_BELOW: f32 = 130.0;

pub fn show(ui: &mut Ui, view: &View, fighting: &Fighting, prompt: &Prompt, live: &mut Live, intents: &mut Intents) {
    let state = &fighting.state;
    let need = fighting.battle.need(&fighting.state);
    let is_assisted_combat =
        fighting.mode.keeps_the_books() && matches!(state.phase, Phase::Fight(_) | Phase::Morale { .. });
    let spare =
        if is_assisted_combat || !live.announcements.is_empty() || widgets::is_low(ui) { 0.0 } else { LEAST_BELOW };
    widgets::lead_card(ui, "question", spare, |ui| {
        let when = if state.turn == 0 { "Set-up".to_owned() } else { turn_of(fighting) };
        let sector =
            (fighting.battle.rules.has_sectors() && state.turn > 0).then(|| format!(" · sector {}", state.sector + 1));
        split(
            ui,
            |ui| drop(ui.menu_button("More…", |ui| exits(ui, prompt, intents)).response.accessible_name("Battle menu")),
            |ui| {
                eyebrow(ui, &(when + &sector.unwrap_or_default()));
            },
        );
        ui.add_space(-8.0);
        widgets::line(ui, serif(&prompt.title, HEADING));
        // A combat at a table names its own units, and its dice must not move under the pointer.
        if !is_assisted_combat {
            announcements(ui, &live.announcements);
        }
        match (state.phase, need) {
            _ if view.is_unattended() && need != Need::Nothing => unattended(ui, prompt, intents),
            (Phase::Fight(fight), _) => combat::show(ui, fighting, &fight, prompt, intents),
            (Phase::Morale { unit, .. }, _) => combat::morale(ui, fighting, unit, prompt, intents),
            (Phase::Draw { .. }, _) => {
                ui.label(&prompt.text);
                draw(ui, matches!(fighting.battle.lots(state).first(), Some(Lot::Dealt(..))), prompt, intents);
            }
            (_, Need::Throw(_, die)) => {
                ui.label(&prompt.text);
                dice::ask(ui, die, None, intents);
            }
            _ => {
                ui.label(&prompt.text);
                choices(ui, fighting, prompt, live, intents);
            }
        }
        if is_assisted_combat {
            announcements(ui, &live.announcements);
        }
        throw_ahead(ui, fighting, live, intents);
        if fighting.battle.venue() == Venue::Board && matches!(need, Need::Choice(_)) && !view.is_unattended() {
            suggestion(ui, fighting, live, intents);
        }
        if matches!(state.phase, Phase::Pick | Phase::Deploy { .. } | Phase::Ground) {
            fighting.standing_orders().into_iter().for_each(|line| drop(muted(ui, line)));
        }
    });
}

fn turn_of(fighting: &Fighting) -> String {
    let last = fighting.battle.engagement.terms.nightfall.map(|last| format!(" of {last}"));
    format!("Turn {}{}", fighting.state.turn, last.unwrap_or_default())
}

fn exits(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    let is_exit = |offer: &&Offer| {
        matches!(
            offer.answer,
            Answer::Fight(_)
                | Answer::Order(_)
                | Answer::Command { .. }
                | Answer::Correct(Correction::Withdraw(_) | Correction::Turn(_))
        )
    };
    for offer in prompt.also.iter().filter(is_exit) {
        intents.answer_when(ui.button(&offer.label).clicked(), offer.answer);
    }
    ui.separator();
    intents.when(ui.button("Earlier battles").clicked(), Show::BattleList);
}

fn unattended(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    ui.label("The computer has both sides.");
    intents.answer_when(primary(ui, "Play one move").clicked(), Answer::ComputerMove);
    for offer in prompt.also.iter().filter(|offer| {
        matches!(offer.answer, Answer::Command { seat: Seat::Person, .. } | Answer::Fight(FightMode::Resolve))
    }) {
        intents.answer_when(wide(ui, &offer.label).clicked(), offer.answer);
    }
}

fn choices(ui: &mut Ui, fighting: &Fighting, prompt: &Prompt, live: &mut Live, intents: &mut Intents) {
    let battle = &fighting.battle;
    let selected = live.selected;
    if let Some(unit) = selected.filter(|_| live.in_reach.is_some()) {
        return computers_target(ui, fighting, unit, live, intents);
    }
    let own = || live.plans.iter().filter(|plan| Some(plan.unit) == selected);
    let label =
        |plan: &TargetPlan| plan.choices.last().map(|&choice| fighting.choice_offer(choice).label).unwrap_or_default();
    // Pointing at an enemy means fire where a unit could do either, so close combat needs a button.
    let could_fire = |target| battle.venue() == Venue::Board && own().any(|plan| plan.aim == Aim::Fire(target));
    for plan in own().filter(|plan| matches!(plan.aim, Aim::Attack(target) if could_fire(target))) {
        intents.when(wide(ui, &format!("{} instead of firing", label(plan))).clicked(), step(&plan.choices));
    }
    if let Some(unit) = selected.filter(|_| fighting.unit_in_hand() != selected) {
        let next = match (battle.venue(), fighting.state.turn) {
            (Venue::Board, 0) => "now pick a lit place",
            (Venue::Board, _) => "now pick a lit place or enemy",
            _ => "now pick its target",
        };
        ui.label(bold(format!("{}: {next}.", battle.engagement.unit(unit).name)));
        if fighting.state.phase == Phase::Pick && own().any(TargetPlan::passes_first) {
            muted(
                ui,
                format!("That will end the turn for {}.", battle.engagement.forces[fighting.state.active].banner.name),
            );
        }
    }
    small_buttons(
        ui,
        own().filter(|plan| matches!(plan.aim, Aim::Face(_))).map(|plan| (label(plan), step(&plan.choices))),
        intents,
    );
    let choice = |offer: &Offer| if let Answer::Choice(choice) = offer.answer { Some(choice) } else { None };
    let is_aim = |offer: &&Offer| matches!(choice(offer), Some(Choice::Area(_) | Choice::Fire(_) | Choice::Attack(_)));
    let are_aims_few = prompt.options.iter().filter(is_aim).count() <= 3;
    let has_button = |offer: &&Offer| match choice(offer) {
        Some(Choice::Unit(_)) => matches!(fighting.state.phase, Phase::Replace { .. }),
        Some(Choice::Face(_) | Choice::Throw(_)) => false,
        _ => are_aims_few || !is_aim(offer),
    };
    let deploy = prompt.also.iter().filter(|offer| offer.answer == Answer::ComputerDeploy);
    buttons(ui, &deploy.chain(prompt.options.iter().filter(has_button)).collect::<Vec<_>>(), intents);
    let dice = prompt
        .options
        .iter()
        .filter_map(|offer| Some((offer, choice(offer).filter(|choice| matches!(choice, Choice::Throw(_)))?)));
    small_buttons(
        ui,
        dice.map(|(offer, throw)| {
            (offer.label.clone(), PlayIntent::Answer(vec![Answer::Choice(throw), Answer::Roll]).into())
        }),
        intents,
    );
    if !battle.keeps_sequence() && fighting.state.phase == Phase::Pick {
        let label = "End the battle…";
        let button = wide(ui, label).on_hover_text("Say who won. The losses are filled in already");
        intents.answer_when(shortcuts::pressed(ui, &button, label), Answer::Fight(FightMode::Enter));
    }
    if let Some(unit) = selected.filter(|&unit| fighting.picks_targets_for(unit)) {
        computers_target(ui, fighting, unit, live, intents);
    }
    let blank = live.plans.iter().map(|plan| plan.unit).find(|&unit| battle.troop(unit).is_blank);
    if blank.is_some() && blank != selected && wide(ui, "Place a blank").clicked() {
        live.selected = blank;
    }
}

fn small_buttons(ui: &mut Ui, all: impl Iterator<Item = (String, Intent)>, intents: &mut Intents) {
    let mut all = all.peekable();
    if all.peek().is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            ui.spacing_mut().button_padding = egui::vec2(7.0, 2.0);
            let room = ui.available_width() - 30.0;
            for (label, intent) in all {
                let is_long = Typeface::Sans.style(BODY, Colour::BLACK).width(&label) > room;
                if is_long {
                    ui.end_row();
                }
                let wrapping = if is_long { egui::TextWrapMode::Wrap } else { egui::TextWrapMode::Extend };
                intents.when(ui.add(egui::Button::new(label).wrap_mode(wrapping)).clicked(), intent);
            }
        });
    }
}

/// A card or a chit: the app draws it, or the player says which came out.
fn draw(ui: &mut Ui, is_from_pack: bool, prompt: &Prompt, intents: &mut Intents) {
    let is_space = keys::tapped(ui, egui::Key::Space);
    intents.answer_when(primary(ui, "Draw for me").on_hover_text("Space").clicked() || is_space, Answer::Roll);
    muted(ui, "Or say what you drew:");
    let lots = prompt.options.iter().filter(|offer| offer.answer != Answer::Roll);
    if !is_from_pack {
        return small_buttons(
            ui,
            lots.map(|offer| (offer.label.clone(), PlayIntent::Answer(vec![offer.answer]).into())),
            intents,
        );
    }
    ui.horizontal(|ui| {
        for suit in ["Clubs", "Diamonds", "Hearts", "Spades"] {
            let of_suit = lots.clone().filter(|offer| offer.label.ends_with(&suit.to_lowercase()));
            ui.menu_button(suit, |ui| {
                of_suit.for_each(|offer| intents.answer_when(ui.button(&offer.label).clicked(), offer.answer))
            });
        }
    });
}

fn suggestion(ui: &mut Ui, fighting: &Fighting, live: &mut Live, intents: &mut Intents) {
    if live.suggestion.is_empty() {
        if link(ui, "Suggest a move").clicked() {
            live.suggestion = fighting.suggestion();
            live.selected = live
                .plans
                .iter()
                .find(|plan| plan.choices == live.suggestion)
                .map(|plan| plan.unit)
                .or(fighting.unit_in_hand());
        }
        return;
    }
    let labels: Vec<String> = live.suggestion.iter().map(|&choice| fighting.choice_offer(choice).label).collect();
    let advice = format!("Suggested: {}.", joined(&labels, "·"));
    split(
        ui,
        |ui| intents.when(ui.button("Do it").clicked(), step(&live.suggestion)),
        |ui| drop(ui.vertical(|ui| muted(ui, advice))),
    );
}
