//! A message that stays until the player does something else.

use std::path::PathBuf;

use egui::{Align2, Frame, Id, Stroke, Ui};

use super::intent::{Intent, Intents};
use super::theme::{palette, rgb};
use super::widgets::{link, split};
use crate::fault::Fault;

pub struct Notice {
    text: String,
    is_refusal: bool,
    offers_a_copy: bool,
    /// A file or a folder that has just been saved.
    file: Option<PathBuf>,
}

impl Notice {
    pub fn refusal(fault: &Fault) -> Self {
        Self {
            text: fault.to_string(),
            is_refusal: true,
            offers_a_copy: fault.remedy() == Some(&crate::fault::Remedy::SaveACopy),
            file: None,
        }
    }

    pub fn news(text: impl Into<String>, file: Option<PathBuf>) -> Self {
        Self { text: text.into().trim().to_owned(), is_refusal: false, offers_a_copy: false, file }
    }

    /// Returns what is to be shown next time.
    pub fn show(self, ui: &Ui, intents: &mut Intents) -> Option<Self> {
        let (palette, mut is_read, mut is_unopened) =
            (palette(ui), ui.input(|input| input.key_pressed(egui::Key::Escape)), false);
        let edge = Stroke::new(2.0, rgb(if self.is_refusal { palette.accent } else { palette.wood }));
        egui::Area::new(Id::unique("notice"))
            .anchor(Align2::CENTER_BOTTOM, [0.0, -20.0])
            .order(egui::Order::Foreground)
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).stroke(edge).inner_margin(12).show(ui, |ui| {
                    ui.set_width(560.0);
                    let buttons = |ui: &mut Ui| {
                        is_read |= ui.button("Close").clicked();
                        intents.when(self.offers_a_copy && ui.button("Save a copy…").clicked(), Intent::SaveACopy);
                        is_unopened = self
                            .file
                            .as_ref()
                            .is_some_and(|file| link(ui, "Open it").clicked() && open::that_detached(file).is_err());
                    };
                    let lines: Vec<&str> = self
                        .text
                        .lines()
                        .take(6)
                        .chain(self.text.lines().nth(6).map(|_| "And more like these."))
                        .collect();
                    split(ui, buttons, |ui| drop(ui.add(egui::Label::new(lines.join("\n")).wrap())));
                });
            });
        if is_unopened {
            Some(Self::refusal(&Fault::new("No program here opens that kind of file.")))
        } else {
            (!is_read).then_some(self)
        }
    }
}
