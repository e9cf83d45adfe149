//! Tallies beside their owners, the cards in each hand, and why a tally has changed.

use egui::{Button, ScrollArea, Ui, vec2};

use super::own_rules::card_face;
use crate::app::session::{LedgerLine, Session};
use crate::engine::campaign::{Effect, Holder, HolderKind, RuleKey, SideId};
use crate::engine::fault::Result;
use crate::engine::rules::Arm;
use crate::engine::text::capitalised;
use crate::engine::view::View;
use crate::present::draw::cards::{own_card, playing_card};
use crate::window::canvas::paint_in;
use crate::window::intent::{Intents, PlayIntent, Show};
use crate::window::theme::{palette, side_ink};
use crate::window::widgets::{self, bold, muted};

/// The command line has the rest.
const MOST_CHANGES: usize = 200;

/// One holder's tally, with its changes, newest first.
pub struct Ledger {
    title: String,
    about: String,
    prices: Option<String>,
    changes: Vec<LedgerLine>,
}

impl Ledger {
    pub fn of(session: &Session, key: RuleKey, holder: Holder) -> Result<Option<Self>> {
        let view = session.view();
        let Some(tally) = view.design().rulebook.tally(key) else { return Ok(None) };
        let changes = session.ledger()?.into_iter().rev().filter(|line| line.is_of(tally, holder));
        Ok(Some(Self {
            title: capitalised(&format!(
                "{}: {} {}",
                view.holder_name(holder),
                tally.noun(),
                view.situation().tally(tally, holder)
            )),
            about: view.phrasebook().tally(tally),
            prices: view.phrasebook().prices_in(tally),
            changes: changes.take(MOST_CHANGES).collect(),
        }))
    }

    /// Returns whether it is still open.
    pub fn show(&self, context: &egui::Context) -> bool {
        widgets::dialog(context, &self.title, 560.0, |ui| {
            muted(ui, &self.about);
            if let Some(prices) = &self.prices {
                ui.label(prices);
            }
            ui.separator();
            if self.changes.is_empty() {
                ui.label("It has not changed yet.");
            }
            for change in &self.changes {
                ui.horizontal_top(|ui| {
                    ui.allocate_ui(vec2(72.0, 0.0), |ui| {
                        (ui.set_width(72.0), muted(ui, format!("Turn {}", change.turn)))
                    });
                    ui.vertical(|ui| ui.label(change.words()));
                });
            }
        })
    }
}

/// A button for each, which says why it stands where it does.
pub fn chips(ui: &mut Ui, view: &View, holder: Holder, intents: &mut Intents) {
    for (tally, value) in view.tallies_of(holder) {
        let button = Button::new(format!("{} {value}", tally.name)).small().wrap_mode(egui::TextWrapMode::Extend);
        let response = ui.add(button).accessible_name(format!("{}: {} {value}", view.holder_name(holder), tally.name));
        intents.when(response.on_hover_text("See why it has changed").clicked(), Show::Ledger(tally.key, holder));
    }
}

pub fn hand(ui: &mut Ui, view: &View, side: SideId) {
    let palette = palette(ui);
    for card in view.hand_of(side) {
        let (rect, response) = ui.allocate_exact_size(vec2(22.0, 30.0), egui::Sense::hover());
        let name = card.map_or("A card, face down", |card| &card.name);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, name));
        paint_in(ui, rect, |drawing, rect| match card {
            Some(card) => own_card(drawing, rect, &card.name, palette),
            None => playing_card(drawing, rect, None, palette),
        });
        response.on_hover_ui(|ui| {
            ui.set_width(260.0);
            match card {
                Some(card) => card_face(ui, view, card, |_| {}),
                None => drop(ui.label(name)),
            }
        });
    }
}

/// Above the map, in a war that has anything to put in it.
pub fn strip(ui: &mut Ui, view: &View, intents: &mut Intents) {
    let book = &view.design().rulebook;
    let has_tables = book.own_tables().next().is_some() || !book.decks.is_empty();
    let has_something =
        |&side: &SideId| !view.tallies_of(Holder::Side(side)).is_empty() || !view.hand_of(side).is_empty();
    let sides: Vec<SideId> = view.sides_at_war().filter(has_something).collect();
    if !has_tables && sides.is_empty() && view.tallies_of(Holder::War).is_empty() {
        return;
    }
    widgets::top_row(ui, "tallies", 32.0, |ui| {
        let mut consulted = None;
        let tables = |ui: &mut Ui| consulted = (has_tables && !view.is_over()).then(|| consult(ui, view)).flatten();
        widgets::split(ui, tables, |ui| {
            widgets::scrolling_in(ScrollArea::horizontal().id_salt("tallies"), ui, |ui| {
                ui.set_height(32.0);
                ui.spacing_mut().item_spacing.x = 5.0;
                for side in sides {
                    widgets::token(ui, &view[side], Arm::General, 20.0);
                    ui.label(bold(&view[side].name).color(side_ink(ui, view[side].colour)));
                    chips(ui, view, Holder::Side(side), intents);
                    hand(ui, view, side);
                    ui.add_space(14.0);
                }
                chips(ui, view, Holder::War, intents);
            })
        });
        intents.0.extend(consulted.map(|effect| PlayIntent::Umpire(Box::new(effect.into())).into()));
    });
}

/// Those that are for a formation or a place are under the Umpire tab.
fn consult(ui: &mut Ui, view: &View) -> Option<Effect> {
    let mut picked = None;
    ui.menu_button("Throw or draw…", |ui| {
        widgets::scrolling_in(ScrollArea::vertical().max_height(400.0), ui, |ui| {
            for (key, name) in view.design().rulebook.tables_and_decks() {
                let subjects: Vec<(Holder, String)> = match view.design().consulted_by(key) {
                    HolderKind::War => vec![(Holder::War, name.to_owned())],
                    HolderKind::Side => view
                        .sides_at_war()
                        .map(|side| (Holder::Side(side), format!("{name}, for {}", view[side].name)))
                        .collect(),
                    _ => Vec::new(),
                };
                for (subject, label) in subjects {
                    picked = ui
                        .button(label)
                        .clicked()
                        .then(|| Effect::Consult { key, name: name.to_owned(), subject })
                        .or(picked.take());
                }
            }
            muted(ui, "The Umpire tab has them all.");
        })
    });
    picked
}
