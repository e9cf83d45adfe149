//! Sheets laid out as shapes, in points. The preview and the PDF are the same drawings.

mod article;
mod blocks;
mod book;
mod campaign_words;
mod map_sheet;
mod reference;
mod roster;
mod rule_words;
mod sheet;
mod war_map;

pub use article::{Article, Picture, Piece, Table};
pub use book::book;
pub use map_sheet::{contact_pages, contact_sheet, map_caption, map_sheets};
pub use reference::{SheetSize, campaign_reference, quick_reference};
pub use roster::{Roster, RosterGroup, rosters};
pub use sheet::{Document, Paper, Plate};
pub use war_map::{ASPECT, map_picture, map_poster};
