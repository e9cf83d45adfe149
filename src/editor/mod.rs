//! Drafts that a player is working on, with undo.

mod army;
mod sketch;
mod undo;

pub use army::{ArmyDraft, Post};
pub use sketch::{Brush, Sketch};
pub use undo::Undoable;
