//! When a key belongs to the screen.

use egui::{Key, KeyboardShortcut, Ui};

/// Takes the key press, so that nothing drawn later sees it.
pub fn take(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    ui.input_mut(|input| input.consume_shortcut(&shortcut))
}

fn is_dialog_open(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether letters and figures belong to the screen. A button with the focus has no use for them.
pub fn is_typing_free(ui: &Ui) -> bool {
    !ui.ctx().text_edit_focused() && !is_dialog_open(ui)
}

/// Whether plain keys belong to the screen, and not to a focused widget or a dialog.
pub fn are_free(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none()) && !is_dialog_open(ui)
}

/// Whether a plain key was pressed, and is the screen's.
pub fn tapped(ui: &Ui, key: Key) -> bool {
    are_free(ui) && ui.input(|input| input.key_pressed(key))
}
