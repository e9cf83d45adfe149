//! Typing into a field as people do, a letter a frame.

use egui::accesskit::{Action, Role};
use egui::{Event, Key, Modifiers};

use super::screen::{Part, Screen};
use crate::driver::Window;

/// Types over what is in the field, and then puts that back. Returns what went wrong, if anything did.
pub fn fault(window: &mut Window, field: &Part) -> Option<String> {
    let (id, is_figure) = (field.widget.id, field.role == Role::SpinButton);
    let has_focus = |window: &Window| window.harness.ctx.memory(|memory| memory.has_focus(id));
    let written = |window: &Window| Screen::of(window).part(id).map(|part| part.value.clone());
    window.ask_of(field, Action::ScrollIntoView);
    window.ask_of(field, Action::Focus);
    let before = written(window).unwrap_or_default();
    window.press(Modifiers::COMMAND, Key::A);
    let letters = if is_figure { "03" } else { "Z é" };
    for letter in letters.chars() {
        window.harness.event(Event::Text(letter.to_string()));
        window.harness.step();
    }
    window.harness.run_ok();
    let (is_kept, after) = (has_focus(window), written(window));
    if !is_kept {
        return Some(format!("“{}” loses the focus", field.kind));
    }
    window.press(Modifiers::COMMAND, Key::A);
    if before.is_empty() {
        window.press(Modifiers::NONE, Key::Backspace);
    } else {
        window.harness.event(Event::Text(before));
        window.harness.run_ok();
    }
    window.harness.ctx.memory_mut(|memory| memory.surrender_focus(id));
    window.harness.run_steps(2);
    (after.as_deref() != Some(letters)).then(|| format!("“{}” shows {after:?} for {letters:?}", field.kind))
}
