//! Undo and Redo: their buttons, and what counts as one change to a draft.

use egui::{Button, Ui};

use super::command::ScreenCommand;
use crate::app::editor::Undoable;

#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
}

impl Direction {
    /// Says whether the draft changed.
    pub fn apply<T: Clone + PartialEq>(self, draft: &mut Undoable<T>) -> bool {
        match self {
            Self::Undo => draft.undo(),
            Self::Redo => draft.redo(),
        }
    }
}

/// With their keys. Undo is at the left, whichever way the row is laid out.
pub fn buttons(ui: &mut Ui, can_undo: bool, can_redo: bool) -> Option<Direction> {
    // Redo's keys are taken first, since Undo's would match with Shift held too.
    let redo_pressed = ScreenCommand::Redo.is_pressed(ui);
    let mut both = [
        (Direction::Undo, ScreenCommand::Undo, can_undo, ScreenCommand::Undo.is_pressed(ui)),
        (Direction::Redo, ScreenCommand::Redo, can_redo, redo_pressed),
    ];
    if ui.layout().prefer_right_to_left() {
        both.reverse();
    }
    let mut asked = None;
    for (direction, command, is_possible, is_pressed) in both {
        let button = ui.add_enabled(is_possible, Button::new(command.label())).on_hover_text(command.keys(ui));
        if is_possible && (is_pressed || button.clicked()) {
            asked = Some(direction);
        }
    }
    asked
}

/// The field that is being typed in or dragged.
pub fn field_in_hand(ui: &Ui) -> Option<egui::Id> {
    ui.ctx().dragged_id().or(ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused()))
}

/// Takes a new version, and says whether it is a change. What is typed in one field, or dragged in one go, is undone
/// together; `field` remembers which that was.
pub fn set_from_field<T: Clone + PartialEq>(
    ui: &Ui,
    draft: &mut Undoable<T>,
    value: T,
    field: &mut Option<egui::Id>,
) -> bool {
    let in_hand = field_in_hand(ui);
    let is_change = draft.set(value, in_hand.is_some() && in_hand == *field);
    *field = in_hand.filter(|_| is_change || in_hand == *field);
    is_change
}
