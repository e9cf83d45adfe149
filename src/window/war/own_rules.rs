//! What a campaign's own rules ask in play, and what they offer: dice, cards, choices and purchases.

use egui::{Frame, Margin, RichText, Stroke, Ui};

use crate::engine::campaign::{DeckCard, Holder, Order, RuleAsk, RuleKey};
use crate::engine::play::Answer;
use crate::engine::text::capitalised;
use crate::engine::view::View;
use crate::present::prompts::{Offer, Prompt};
use crate::window::intent::{Intents, Show};
use crate::window::tab::Tab;
use crate::window::theme::{SUBHEADING, palette, rgb};
use crate::window::widgets::{self, bold, eyebrow, muted, primary, serif, wide};
use crate::window::{dice, keys};

pub fn ask(ui: &mut Ui, view: &View, asks: RuleAsk, prompt: &Prompt, intents: &mut Intents) {
    match asks {
        RuleAsk::Die { die, .. } => dice::ask(ui, die, None, intents),
        RuleAsk::Card(_) => draw(ui, prompt, intents),
        RuleAsk::Choice | RuleAsk::Notice => choices(ui, view, prompt, intents),
    }
    if let Some(offer) = prompt.also.iter().find(|offer| offer.answer == Answer::RollAll) {
        intents.answer_when(widgets::link(ui, &offer.label).clicked(), offer.answer);
    }
    for (totals, text) in view.table_in_hand().into_iter().flatten() {
        ui.horizontal_top(|ui| {
            ui.allocate_ui(egui::vec2(52.0, 0.0), |ui| (ui.set_width(52.0), ui.label(bold(totals))));
            ui.vertical(|ui| muted(ui, text));
        });
    }
    if view.is_asking_the_umpire() {
        intents.when(wide(ui, "Open the umpire’s hand").clicked(), Show::Tab(Tab::Umpire));
    }
}

fn draw(ui: &mut Ui, prompt: &Prompt, intents: &mut Intents) {
    let cards = prompt.options.iter().filter(|offer| offer.answer != Answer::Roll);
    let is_space = keys::tapped(ui, egui::Key::Space);
    ui.horizontal(|ui| {
        ui.set_height(38.0);
        pick(ui, "I drew…", cards.map(|offer| (offer.label.clone(), offer.answer)).collect(), intents);
        intents.answer_when(primary(ui, "Draw for me").on_hover_text("Space").clicked() || is_space, Answer::Roll);
    });
}

fn pick(ui: &mut Ui, label: &str, answers: Vec<(String, Answer)>, intents: &mut Intents) {
    let listed: Vec<(String, String)> =
        answers.iter().enumerate().map(|(index, (name, _))| (index.to_string(), name.clone())).collect();
    let picked = widgets::pick(ui, label, "which", &listed).and_then(|index| answers.get(index.parse::<usize>().ok()?));
    picked.into_iter().for_each(|(_, answer)| intents.answer(*answer));
}

fn choices(ui: &mut Ui, view: &View, prompt: &Prompt, intents: &mut Intents) {
    for offer in &prompt.options {
        match offer.answer {
            Answer::Order(Order::Play { card, .. }) => playable(ui, view, card, offer, intents),
            Answer::Order(Order::Halt) => intents.answer_when(primary(ui, &offer.label).clicked(), offer.answer),
            Answer::Order(Order::Choose(index)) => {
                intents.answer_when(wide(ui, &offer.label).clicked(), offer.answer);
                view.option_words(index).into_iter().for_each(|words| drop(muted(ui, words)));
            }
            _ => {}
        }
    }
}

/// `foot` goes at the bottom of it.
pub fn card_face(ui: &mut Ui, view: &View, card: &DeckCard, foot: impl FnOnce(&mut Ui)) {
    let palette = palette(ui);
    let frame = Frame::new().fill(rgb(palette.paper)).stroke(Stroke::new(1.5, rgb(palette.accent))).corner_radius(8);
    frame.inner_margin(Margin::symmetric(12, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(serif(&card.name, SUBHEADING));
        if !card.text.is_empty() {
            ui.label(RichText::new(&card.text).italics().color(rgb(palette.muted)));
        }
        ui.label(view.phrasebook().card(card));
        foot(ui);
    });
}

fn playable(ui: &mut Ui, view: &View, key: RuleKey, offer: &Offer, intents: &mut Intents) {
    if let Some((_, card)) = view.design().rulebook.card(key) {
        card_face(ui, view, card, |ui| intents.answer_when(wide(ui, &offer.label).clicked(), offer.answer));
    }
}

/// What people may buy, or play from their hands, before they answer what is due.
pub fn uses(ui: &mut Ui, view: &View, prompt: &Prompt, intents: &mut Intents) {
    let offers = prompt.options.iter().chain(&prompt.also).filter_map(|offer| match offer.answer {
        Answer::Order(order) if order.is_use() => Some((view.giver_of(order)?, order, offer)),
        _ => None,
    });
    let offers: Vec<_> = offers.filter(|(side, ..)| !view.seat(*side).is_computer()).collect();
    let sentence = |order: Order| if let Order::Use { sentence, .. } = order { Some(sentence) } else { None };
    for of_side in offers.chunk_by(|one, two| one.0 == two.0) {
        let side = of_side[0].0;
        ui.add_space(2.0);
        eyebrow(ui, &format!("{} may also", view[side].name));
        for alike in of_side.chunk_by(|one, two| sentence(one.1).is_some() && sentence(one.1) == sentence(two.1)) {
            ui.push_id((side, &alike[0].2.id), |ui| match alike[0] {
                (_, Order::Play { card, .. }, offer) => playable(ui, view, card, offer, intents),
                (_, Order::Use { sentence, subject }, offer) => {
                    let label = view.use_label(sentence, subject);
                    if subject == Holder::Side(side) {
                        let about =
                            view.design().rulebook.sentence(sentence).map(|own| view.phrasebook().sentence(own));
                        intents.answer_when(
                            wide(ui, &label).on_hover_text(about.unwrap_or_default()).clicked(),
                            offer.answer,
                        );
                    } else {
                        let name = |order| {
                            if let Order::Use { subject, .. } = order {
                                view.holder_name(subject)
                            } else {
                                String::new()
                            }
                        };
                        let subjects =
                            alike.iter().map(|&(_, order, offer)| (capitalised(&name(order)), offer.answer)).collect();
                        ui.vertical_centered_justified(|ui| pick(ui, &format!("{label}…"), subjects, intents));
                    }
                }
                _ => {}
            });
        }
    }
}
