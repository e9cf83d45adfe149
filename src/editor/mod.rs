//! Drafts that a player is working on, with undo.

mod sketch;
mod undo;

pub use sketch::{Brush, Sketch};
pub use undo::Undoable;
