//! The one card that always says what happens next, and offers it.

use egui::Ui;

use super::{StepCache, cards, own_rules};
use crate::engine::battle::Engagement;
use crate::engine::campaign::{Due, FightMode, Order};
use crate::engine::game::Role;
use crate::engine::play::Answer;
use crate::engine::rules::Arm;
use crate::engine::text::counted;
use crate::engine::view::View;
use crate::present::prompts::Prompt;
use crate::window::dice;
use crate::window::focus::{Call, invite};
use crate::window::intent::{Intent, Intents, PlayIntent, Show};
use crate::window::odds::OddsPanel;
use crate::window::screen::Screen;
use crate::window::tab::Tab;
use crate::window::theme::{HEADING, font, side_ink};
use crate::window::widgets::{self, bold, eyebrow, muted, primary, serif, two_line_button, wide};

pub fn show(ui: &mut Ui, view: &View, cache: &mut StepCache, intents: &mut Intents) {
    if cache.is_thinking {
        return super::thinking_card(ui, intents);
    }
    let shared = cache.prompt.clone();
    let prompt = &*shared;
    let mut odds = std::mem::take(&mut cache.odds);
    widgets::lead_card(ui, "next", 0.0, |ui| match (view.due(), &cache.engagement.clone()) {
        (_, Some(engagement)) if view.fighting().is_some() => {
            heading(ui, "What happens next", &engagement.name, "The battle is still being fought.");
            intents.when(primary(ui, "Back to the battle").clicked(), Show::WhatIsDue);
        }
        (_, Some(engagement)) if !view.is_unattended() => {
            battle_due(ui, view, engagement, prompt, &mut odds, intents);
            intents.when(widgets::link(ui, "See the ground and the rosters").clicked(), Show::WhatIsDue);
        }
        (Due::Over { .. }, _) => {
            heading(ui, "The end", &prompt.title, cache.recent_days.last().map_or(&prompt.text, |day| &day.headline));
            intents.when(primary(ui, "Read the diary").clicked(), Show::Tab(Tab::Diary));
            intents.when(wide(ui, "Start another campaign").clicked(), Intent::Go(Screen::Start));
        }
        _ if view.is_unattended() => {
            heading(
                ui,
                "What happens next",
                "The computer has both sides",
                "Watch it play, or take a side back under Armies.",
            );
            intents.when(primary(ui, "Play one turn").clicked(), PlayIntent::PlayTurns(1));
            until_contact(ui, prompt, intents);
            intents.when(wide(ui, "Play to the end").clicked(), PlayIntent::PlayTurns(u32::MAX));
        }
        (Due::Throw { die, .. }, _) => {
            heading(ui, "What happens next", &prompt.title, &prompt.text);
            thrown_so_far(ui, view);
            dice::ask(ui, die, None, intents);
            until_contact(ui, prompt, intents);
            if cache.orders.iter().any(|order| order.movement().is_some()) {
                muted(ui, "Before the first throw, you may move formations to other places on their own side.");
            }
            own_rules::uses(ui, view, prompt, intents);
        }
        (Due::Rule { asks, .. }, _) => {
            heading(ui, "What happens next", &prompt.title, &prompt.text);
            own_rules::ask(ui, view, asks, prompt, intents);
            until_contact(ui, prompt, intents);
        }
        (Due::Attack { .. }, _) => {
            heading(ui, "What happens next", &prompt.title, &prompt.text);
            muted(ui, "Click one that is lit on the map, or here.");
            ui.horizontal_wrapped(|ui| {
                for offer in
                    prompt.options.iter().filter(|offer| matches!(offer.answer, Answer::Order(Order::Attack(_))))
                {
                    let response = ui.add(egui::Button::new(&offer.label).wrap_mode(egui::TextWrapMode::Extend));
                    invite(&response, Some(Call::Aim));
                    intents.answer_when(response.clicked(), offer.answer);
                }
            });
            suggestion(ui, view, cache, intents);
            own_rules::uses(ui, view, prompt, intents);
        }
        (Due::Battles, _) => {
            heading(ui, "What happens next", &prompt.title, &prompt.text);
            super::marching::waiting_battles(ui, cache, intents);
        }
        (Due::Allot { .. } | Due::Recruit { .. } | Due::Stance { .. }, _) => {
            heading(ui, "What happens next", &prompt.title, &prompt.text);
            crate::window::offers::buttons(ui, &prompt.options.iter().collect::<Vec<_>>(), intents);
        }
        (due, _) => {
            widgets::split(
                ui,
                |ui| cards::hand(ui, &view.cards),
                |ui| {
                    ui.vertical(|ui| {
                        eyebrow(ui, "What happens next");
                        widgets::line(ui, serif(&prompt.title, HEADING));
                    });
                },
            );
            ui.label(&prompt.text);
            match due {
                Due::Draw(_) => cards::ask(ui, view, intents),
                _ => {
                    // It comes first, so that no order slides under the pointer when it opens.
                    suggestion(ui, view, cache, intents);
                    super::marching::orders(ui, view, cache, intents);
                }
            }
            until_contact(ui, prompt, intents);
            own_rules::uses(ui, view, prompt, intents);
        }
    });
    cache.odds = odds;
}

fn heading(ui: &mut Ui, above: &str, title: &str, text: &str) {
    eyebrow(ui, above);
    ui.label(serif(title, HEADING));
    ui.label(text);
}

fn suggestion(ui: &mut Ui, view: &View, cache: &mut StepCache, intents: &mut Intents) {
    match &cache.suggestion {
        None if view.due().orderer().is_some() && widgets::link(ui, "Suggest a move").clicked() => {
            cache.suggestion = view.suggestion();
            let order = cache.suggestion.as_ref().map(|suggestion| suggestion.offer.answer);
            if let Some(Answer::Order(order)) = order {
                cache.selected = order.formation(view);
            }
        }
        None => {}
        Some(suggestion) => {
            let words = |ui: &mut Ui| {
                ui.vertical(|ui| ui.label(bold(format!("Suggested: {}.", suggestion.offer.label))));
            };
            widgets::split(ui, |ui| intents.answer_when(ui.button("Do it").clicked(), suggestion.offer.answer), words);
            muted(ui, &suggestion.reason);
        }
    }
}

fn until_contact(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    if let Some(offer) = prompt.also.iter().find(|offer| offer.answer == Answer::UntilContact) {
        let button =
            wide(ui, &offer.label).on_hover_text("The computer plays every side until there could be a battle");
        intents.answer_when(button.clicked(), offer.answer);
    }
}

fn thrown_so_far(ui: &mut Ui, view: &View) {
    let thrown = view.sides().filter_map(|side| Some(format!("{} {}", view[side].name, view.initiative[side].last()?)));
    let thrown: Vec<String> = thrown.collect();
    if !thrown.is_empty() {
        muted(ui, format!("Initiative: {}.", thrown.join(", ")));
    }
}

pub fn battle_due(
    ui: &mut Ui,
    view: &View,
    engagement: &Engagement,
    prompt: &Prompt,
    odds: &mut OddsPanel,
    intents: &mut Intents,
) {
    let briefing = &engagement.terms.briefing;
    heading(ui, "What happens next", &prompt.title, if briefing.is_empty() { &prompt.text } else { briefing });
    ui.separator();
    for force in Role::BOTH.map(|side| &engagement.forces[side]) {
        let strength = |ui: &mut Ui| {
            ui.label(bold(force.strength().to_string()).font(font(crate::present::draw::Typeface::Bold, 19.0)));
            muted(ui, format!("{} · strength", counted(force.troop_count(), "unit")));
        };
        widgets::split(ui, strength, |ui| {
            widgets::token(ui, &force.banner, Arm::Foot, 28.0);
            widgets::line(ui, bold(&force.name).color(side_ink(ui, force.banner.colour)));
        });
    }
    odds.show(ui, view.rules_in_hand(), engagement, intents);
    ui.separator();
    let modes = [
        (FightMode::Enter, "I fought it myself"),
        (FightMode::Rosters, "Boxes to cross off"),
        (FightMode::Assist, "I move, it counts"),
        (FightMode::Opponent, "On my own grid"),
        (FightMode::Screen, "No table needed"),
        (FightMode::Resolve, "Settle it at once"),
    ];
    let offer_of = |mode| prompt.options.iter().chain(&prompt.also).find(|offer| offer.answer == Answer::Fight(mode));
    let ways: Vec<_> = modes.into_iter().filter_map(|(mode, note)| Some((offer_of(mode)?, note))).collect();
    for pair in ways.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, &(offer, note)) in columns.iter_mut().zip(pair) {
                let is_usual = offer.answer == Answer::Fight(FightMode::Assist);
                intents.answer_when(two_line_button(ui, &offer.label, note, is_usual).clicked(), offer.answer);
            }
        });
    }
    if let Some(offer) = prompt.also.iter().find(|offer| offer.answer == Answer::Back) {
        intents.answer_when(widgets::link(ui, &offer.label).clicked(), offer.answer);
    }
    ui.horizontal_wrapped(|ui| {
        super::set_aside(ui, prompt, intents);
        intents.when(widgets::link(ui, "Paste a result…").clicked(), Show::Inbox);
    });
    own_rules::uses(ui, view, prompt, intents);
}

/// What follows a single battle.
pub fn another_battle(ui: &mut Ui, view: &View, prompt: &Prompt, intents: &mut Intents) {
    let (again, waiting): (Vec<_>, Vec<_>) =
        prompt.options.iter().partition(|offer| matches!(offer.answer, Answer::Rematch { .. }));
    for offer in waiting.into_iter().filter(|offer| matches!(offer.answer, Answer::Order(Order::Battle(_)))) {
        intents.answer_when(wide(ui, &offer.label).clicked(), offer.answer);
    }
    let has_computer = (0..2).any(|side| view.seat(crate::engine::campaign::SideId::at(side)).is_computer());
    let notes = ["The same again", if has_computer { "Take the other army" } else { "The other attacks" }];
    if !again.is_empty() {
        ui.columns(2, |columns| {
            for (index, (ui, offer)) in columns.iter_mut().zip(again).enumerate() {
                intents
                    .answer_when(two_line_button(ui, &offer.label, notes[index], index == 0).clicked(), offer.answer);
            }
        });
    }
    intents.when(wide(ui, "Set up a new battle").clicked(), Intent::Go(Screen::SingleBattle));
}
