//! The keyboard's shortcuts, and when a key belongs to the screen.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

pub const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
pub const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);
pub const REDO_TOO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
pub const NEW: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::N);
pub const BEGIN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Enter);
pub const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
pub const PRINT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::P);
pub const COPY_MAP: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::M);
pub const HELP: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F1);
pub const QUIT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Q);

/// Takes the key press, so that nothing drawn later sees it. A text field keeps its own, and behind a dialog
/// only Quit works.
pub fn pressed(ui: &Ui, shortcut: KeyboardShortcut) -> bool {
    let is_free = is_typing_free(ui) || shortcut == QUIT && !ui.ctx().text_edit_focused();
    is_free && ui.input_mut(|input| input.consume_shortcut(&shortcut))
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
