//! Words in the window's own faces and colours.

use egui::{Label, Response, RichText, Ui};

use crate::present::draw::Typeface;
use crate::window::theme::{BODY, HEADING, font, palette, rgb};

pub fn serif(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(font(Typeface::Serif, size))
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font(Typeface::Bold, BODY))
}

pub fn muted(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).color(rgb(palette(ui).muted)))
}

/// The small capitals above a heading.
pub fn eyebrow(ui: &mut Ui, text: &str) {
    let text = RichText::new(text.to_uppercase()).font(font(Typeface::Bold, 13.0)).extra_letter_spacing(1.2);
    let label = Label::new(text.color(rgb(palette(ui).accent)));
    ui.add(if ui.layout().is_horizontal() { label.truncate() } else { label });
}

/// Text on one line, cut short if need be.
pub fn line(ui: &mut Ui, text: impl Into<egui::WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// Something that the player should put right.
pub fn warning(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).color(rgb(palette(ui).accent)));
}

/// What to say where there is nothing yet.
pub fn empty(ui: &mut Ui, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(70.0);
        ui.label(serif(title, HEADING));
        muted(ui, advice);
    });
}
