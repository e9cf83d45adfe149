//! Typing into a field as people do, a letter a frame.

use egui::accesskit::{Action, Role};
use egui::{Event, Key, Modifiers};

use super::screen::{Part, Screen};
use crate::driver::Window;

fn stroke(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}

/// Types over what is in the field, and then puts that back. Returns what went wrong, if anything did.
pub fn fault(window: &mut Window, field: &Part) -> Option<String> {
    let (id, is_figure) = (field.widget.id, field.role == Role::SpinButton);
    let has_focus = |window: &Window| window.harness.ctx.memory(|memory| memory.has_focus(id));
    let written = |window: &Window| Screen::of(window).part(id).map(|part| part.value.clone());
    window.ask_of(field, &[Action::ScrollIntoView, Action::Focus]);
    let before = written(window).unwrap_or_default();
    window.at_once(stroke(Modifiers::COMMAND, Key::A));
    let letters = if is_figure { "03" } else { "Z é" };
    letters.chars().for_each(|letter| window.at_once([Event::Text(letter.to_string())]));
    window.harness.run_ok();
    let (is_kept, after) = (has_focus(window), written(window));
    if !is_kept {
        return Some(format!("“{}” loses the focus", field.kind));
    }
    let cleared = [stroke(Modifiers::COMMAND, Key::A), stroke(Modifiers::NONE, Key::Backspace)];
    window.at_once(cleared.into_iter().flatten().chain([Event::Text(before)]));
    window.harness.ctx.memory_mut(|memory| memory.surrender_focus(id));
    window.harness.run_steps(2);
    (after.as_deref() != Some(letters)).then(|| format!("“{}” shows {after:?} for {letters:?}", field.kind))
}
