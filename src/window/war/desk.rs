//! The host's desk: who has sent orders, the box that they are pasted in, and the dispatches that go out.

use egui::Ui;

use crate::app::session::{Session, UmpireChange};
use crate::engine::campaign::{Amendment, Order, SideId};
use crate::engine::fault::Result;
use crate::engine::play::Answer;
use crate::engine::rules::Arm;
use crate::window::intent::{Intent, Intents, PlayIntent, Show};
use crate::window::theme::{HEADING, SUBHEADING, palette, side_ink};
use crate::window::widgets::{self, bold, eyebrow, muted, primary, serif, wide};

/// What a message would do, and what of it would be passed over.
type MessageRead = Result<(Vec<(String, Vec<String>)>, Vec<String>)>;

#[derive(Default)]
pub struct Inbox {
    message: String,
    /// With the message and the step that it was made for.
    read: Option<((String, u32), MessageRead)>,
    /// Each player's name while it is being typed.
    names: Vec<(SideId, String)>,
}

impl Inbox {
    pub fn clear(&mut self) {
        self.message.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, intents: &mut Intents) {
        widgets::text_box(ui, "The message", "Paste a whole message here, or several", &mut self.message, 5);
        if self.message.trim().is_empty() {
            return;
        }
        let key = (self.message.clone(), session.undoable());
        self.read.take_if(|read| read.0 != key);
        let read = || session.read_post(&self.message, None).map(|delivery| (delivery.meaning, delivery.passed_over));
        match &self.read.get_or_insert_with(|| (key, read())).1 {
            Err(fault) => widgets::warning(ui, fault.to_string()),
            Ok((meaning, passed_over)) => {
                intents.when(primary(ui, "Accept").clicked(), PlayIntent::Post(self.message.clone()));
                for (heading, lines) in meaning {
                    ui.label(bold(heading));
                    lines.iter().for_each(|line| drop(ui.label(line)));
                }
                passed_over.iter().for_each(|line| drop(muted(ui, format!("Passed over: {line}"))));
            }
        }
    }

    pub fn desk(&mut self, ui: &mut Ui, session: &Session, intents: &mut Intents) {
        let view = session.view();
        widgets::right_column(ui, "post", 400.0, |ui| {
            widgets::scrolling_card(ui, Some(palette(ui).accent), "post", |ui| {
                eyebrow(ui, "Out");
                intents.when(wide(ui, "Write every dispatch, for phones").clicked(), Intent::Dispatches("html"));
                intents.when(wide(ui, "Write every dispatch, to print").clicked(), Intent::Dispatches("pdf"));
                ui.add_space(widgets::GAP);
                eyebrow(ui, "In: orders and results");
                self.show(ui, session, intents);
            })
        });
        widgets::scrolling_card(ui, None, "desk", |ui| {
            let prompt = view.prompt();
            ui.label(serif(if view.is_at_the_desk() { "Orders are awaited" } else { &prompt.title }, HEADING));
            if !view.is_at_the_desk() {
                ui.label(&prompt.text);
                for offer in prompt.also.iter().filter(|offer| offer.answer == Answer::LesserChoices) {
                    intents.answer_when(widgets::link(ui, &offer.label).clicked(), offer.answer);
                }
                intents.when(widgets::link(ui, "Go to what is due").clicked(), Show::WhatIsDue);
            }
            for side in view.sides_at_war() {
                ui.separator();
                let is_awaited = prompt.also.iter().any(|offer| offer.answer == Answer::StandIn(side));
                let state = match (view.seat(side).is_computer(), is_awaited) {
                    (true, _) => "The computer",
                    (_, true) => "Awaited",
                    _ if view.is_at_the_desk() => "Orders are in",
                    _ => "Nothing due",
                };
                widgets::split(
                    ui,
                    |ui| drop(ui.label(bold(state))),
                    |ui| {
                        widgets::token(ui, &view[side], Arm::Foot, 22.0);
                        widgets::line(ui, serif(&view[side].name, SUBHEADING).color(side_ink(ui, view[side].colour)));
                    },
                );
                ui.horizontal_wrapped(|ui| {
                    self.player(ui, session, side, intents);
                    let about = &view[side].name;
                    if is_awaited && view.is_at_the_desk() {
                        let standing = widgets::small_link(ui, "Use its standing orders", about);
                        intents.answer_when(standing.clicked(), Answer::Order(Order::Seal(side)));
                    }
                    if is_awaited {
                        intents.answer_when(
                            widgets::small_link(ui, "Let the computer stand in", about).clicked(),
                            Answer::StandIn(side),
                        );
                    }
                });
            }
        });
    }

    fn player(&mut self, ui: &mut Ui, session: &Session, side: SideId, intents: &mut Intents) {
        let kept = &session.view().design().sides[side.index()].player;
        let typing = self.names.extract_if(.., |typed| typed.0 == side).next();
        let mut name = typing.map_or(kept.clone(), |typed| typed.1);
        let field =
            widgets::text_field(ui, &format!("Player of side {}", side.index() + 1), "Player’s name", &mut name, 170.0);
        if field.has_focus() {
            self.names.push((side, name));
        } else if name.trim() != kept {
            intents.push(PlayIntent::Umpire(Box::new(UmpireChange::from(Amendment::Player(side, name)))));
        }
    }
}
