//! A message that stays until the player does something else. It has a strip of its own, so that it covers nothing.

use std::path::PathBuf;

use egui::{Frame, Margin, Panel, Stroke, Ui};

use super::chooser::FilePurpose;
use super::command::Command;
use super::home::Home;
use super::intent::{Intent, Intents};
use super::theme::{palette, rgb};
use super::widgets::{self, link, split};
use crate::engine::fault::{Fault, Remedy};

const MOST_LINES: usize = 6;

pub struct Notice {
    text: String,
    is_refusal: bool,
    offer: Option<NoticeButton>,
}

enum NoticeButton {
    SaveACopy,
    AnotherHome,
    /// A file or a folder that has just been saved.
    Open(PathBuf),
}

impl Notice {
    pub fn refusal(fault: &Fault, home: &Home) -> Self {
        let offer = match fault.remedy() {
            Some(Remedy::SaveACopy) => Some(NoticeButton::SaveACopy),
            Some(Remedy::AnotherFolder(folder)) if folder.starts_with(&home.folder) => Some(NoticeButton::AnotherHome),
            Some(Remedy::AnotherFolder(_) | Remedy::Restore(_) | Remedy::AnswerTheQuestion | Remedy::Mend(_))
            | None => None,
        };
        Self { text: fault.to_string(), is_refusal: true, offer }
    }

    pub fn news(text: impl Into<String>, file: Option<PathBuf>) -> Self {
        Self { text: text.into().trim().to_owned(), is_refusal: false, offer: file.map(NoticeButton::Open) }
    }

    /// Returns what is to be shown next time.
    pub fn show(self, ui: &mut Ui, intents: &mut Intents) -> Option<Self> {
        let palette = palette(ui);
        let mut is_read = ui.input(|input| input.key_pressed(egui::Key::Escape));
        let colour = if self.is_refusal { palette.accent } else { palette.wood };
        let frame = Frame::new().fill(rgb(palette.panel.mix(colour, 0.14))).inner_margin(Margin::symmetric(16, 7));
        let strip = Panel::bottom("notice").resizable(false).show_separator_line(false).frame(frame);
        let shown = strip.show(ui, |ui| {
            let buttons = |ui: &mut Ui| {
                is_read |= ui.button("Close").clicked();
                self.offer(ui, intents);
            };
            split(ui, buttons, |ui| self.words(ui));
        });
        let rect = shown.response.rect;
        ui.painter().hline(rect.x_range(), rect.top() + 1.0, Stroke::new(2.0, rgb(colour)));
        if is_read {
            ui.ctx().request_repaint();
        }
        (!is_read).then_some(self)
    }

    fn offer(&self, ui: &mut Ui, intents: &mut Intents) {
        match &self.offer {
            Some(NoticeButton::SaveACopy) => intents.when(ui.button("Save a copy…").clicked(), Command::SaveACopy),
            Some(NoticeButton::AnotherHome) => {
                intents.when(ui.button("Choose another folder…").clicked(), Intent::Choose(FilePurpose::HomeFolder))
            }
            Some(NoticeButton::Open(file)) => {
                intents.when(link(ui, "Open it").clicked(), Intent::OpenOutside(file.clone()))
            }
            None => {}
        }
    }

    fn words(&self, ui: &mut Ui) {
        let mut lines: Vec<&str> = self.text.lines().take(MOST_LINES).collect();
        if self.text.lines().count() > MOST_LINES {
            lines.push("And more like these.");
        }
        let most = ui.ctx().content_rect().height() / 5.0;
        ui.vertical(|ui| {
            ui.add_space(4.0);
            let area = egui::ScrollArea::vertical().max_height(most).min_scrolled_height(most);
            widgets::scrolling_in(area, ui, |ui| _ = ui.add(egui::Label::new(lines.join("\n")).wrap()));
        });
    }
}
