//! Reads what users write and what ships with the program: rules, armies, scenarios, terrain tables and campaigns.

mod amend;
mod armies;
mod checking;
mod disk;
mod enclosure;
mod encoding;
mod faults;
mod guide;
mod home;
mod kinds;
mod library;
mod names;
mod options;
mod packs;
mod phrases;
mod rewrite;
mod rules;
mod saving;
mod shelves;
mod source;
mod table;
mod template;
mod tree;

mod photograph;
mod scenarios;

pub use armies::{
    ReadArmy, army, army_draft, army_or_typed, army_source, army_text, army_text_over, find_army, find_units,
    rules_for_table, unit_list,
};
pub use checking::check;
pub use disk::{MOST_BYTES, explain, folder_of, is_database, why_unreadable};
pub use enclosure::{Enclosed, PICTURE_KEY};
pub use encoding::TextEncoding;
pub use guide::{GuideChapter, GuidePart, emphasised, guide, guide_picture};
pub use home::{
    NAMES_FILE, chosen_home, furnish_home, home_folder, keep_setting, remember_home, settings_folder, usual_home,
};
pub use kinds::{amended_design, check_new_units, design, kept_design, kept_map, terrain_table};
pub use library::{FileKind, Listing, listings};
pub use names::{file_stem, title_of, unused};
pub use packs::Pack;
pub use photograph::{photograph, scan};
pub use phrases::{change_phrases, own_phrases};
pub use rules::Rules;
pub use saving::{
    keep_new, keep_over, make_folder, refuses_to_sync, rename, scratch_beside, scratch_folder_beside, unreplaced,
};
pub use scenarios::{scenario, scenario_under};
pub use shelves::{CAMPAIGN_ENDING, Shelf};
pub use source::{SHARED_ENDING, Source, written};
pub use table::{Column, Corrections, LineMeaning, Reading, Row, RowUse, army_table};
pub use template::Template;
pub use tree::Tree;
