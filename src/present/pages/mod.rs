//! Sheets laid out as shapes, in points. The preview and the PDF are the same drawings.

mod article;
mod blocks;
mod board;
mod book;
mod campaign_words;
mod club_sheets;
mod dispatch;
mod figures;
mod flow;
mod laying_out;
mod length;
mod map_sheet;
mod pack;
mod pieces;
mod reference;
mod roster;
mod rule_words;
mod sheet;
mod tiles;
mod war_map;

pub use article::{Album, Article, ArticlePart, Illustration, PhotographId, Table};
pub use board::{board_sheets, usual_area};
pub use book::book;
pub use club_sheets::{pairings_sheet, score_slips, standings_sheet};
pub use dispatch::{Dispatch, FormAnswer, FormQuestion};
pub use laying_out::laying_out;
pub use length::Length;
pub use map_sheet::{contact_pages, contact_sheet, map_caption, map_sheets};
pub use pack::{PackLength, battle_pack};
pub use pieces::{Bases, Stock, battle_lots, campaign_pack, counters, own_decks, unit_cards, unit_chits};
pub use reference::{SheetSize, campaign_reference, quick_reference, rules_in_parts};
pub use roster::{Roster, army_roster, battle_rosters, campaign_rosters, fleet_rosters, rosters, spare_rosters};
pub use sheet::{Bookmark, Document, Paper, Plate};
pub use war_map::{ASPECT, map_picture, map_poster};
