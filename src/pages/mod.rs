//! Sheets laid out as shapes, in points. The preview and the PDF are the same drawings.

mod blocks;
mod map_sheet;
mod reference;
mod roster;
mod rule_words;
mod sheet;

pub use map_sheet::{map_caption, map_sheets};
pub use reference::{SheetSize, quick_reference};
pub use roster::{Roster, RosterGroup, rosters};
pub use sheet::{Document, Paper};
