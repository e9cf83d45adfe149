//! Letters that stand for answers. Each is given out afresh in every frame, to the first control that asks for it.

use egui::{Align2, Event, Id, Rect, Response, Stroke, StrokeKind, Ui, vec2};

use super::keys;
use super::theme::{font, palette, rgb};
use crate::present::draw::Typeface;

/// The room that a letter takes beside its control.
pub const KEY_CAP: f32 = 22.0;

#[derive(Clone, Default)]
struct LettersGiven {
    pass: u64,
    letters: Vec<char>,
}

/// The first letter of a label that is still free, or else of the alphabet. Initials are tried first.
pub fn claim(ui: &Ui, label: &str) -> Option<char> {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| {
        let given: &mut LettersGiven = data.get_temp_mut_or_default(Id::unique("letters"));
        if given.pass != pass {
            *given = LettersGiven { pass, letters: Vec::new() };
        }
        let initials = label.split(' ').filter_map(|word| word.chars().next());
        let mut wanted = initials.chain(label.chars()).chain('A'..='Z').map(|letter| letter.to_ascii_uppercase());
        let letter = wanted.find(|letter| letter.is_ascii_uppercase() && !given.letters.contains(letter))?;
        given.letters.push(letter);
        Some(letter)
    })
}

/// Draws a letter as a key in the middle of `place`, and says whether it was typed.
pub fn show(ui: &Ui, letter: char, place: Rect) -> bool {
    let palette = palette(ui);
    let cap = Rect::from_center_size(place.center(), vec2(18.0, 18.0));
    ui.painter().rect(cap, 3, rgb(palette.panel), Stroke::new(1.0, rgb(palette.rule)), StrokeKind::Inside);
    ui.painter().text(cap.center(), Align2::CENTER_CENTER, letter, font(Typeface::Bold, 13.0), rgb(palette.muted));
    let is_letter =
        |event: &Event| matches!(event, Event::Text(text) if text.eq_ignore_ascii_case(&letter.to_string()));
    ui.is_enabled() && keys::is_typing_free(ui) && ui.input(|input| input.events.iter().any(is_letter))
}

/// Whether a wide button was clicked, or the letter at its end was typed.
pub fn pressed(ui: &Ui, button: &Response, label: &str) -> bool {
    let end = Rect::from_center_size(button.rect.right_center() - vec2(0.7 * KEY_CAP, 0.0), vec2(KEY_CAP, KEY_CAP));
    claim(ui, label).is_some_and(|letter| show(ui, letter, end)) || button.clicked()
}

/// A letter that goes before a small control, in a row. Says whether it was typed.
pub fn before(ui: &mut Ui, label: &str) -> bool {
    let (place, _) = ui.allocate_exact_size(vec2(KEY_CAP - 4.0, KEY_CAP - 4.0), egui::Sense::hover());
    claim(ui, label).is_some_and(|letter| show(ui, letter, place))
}
