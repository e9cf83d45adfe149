//! What a campaign's file holds, apart from the types that the program works with.
//!
//! A type here may gain a variant, or a field with a default. Any other change would strand a war: keep the old type,
//! as `format_1` does, and upgrade it on reading.

mod answers;
mod army;
mod battle;
mod combat;
mod diary;
mod engagement;
mod facts;
mod json;
mod mirror;

pub use battle::SavedFighting;
pub use diary::SavedEntry;
pub use engagement::{SavedEngagement, SavedOutcome};
pub use facts::SavedFact;
pub use json::{
    from_json, read_battlefields, read_entry, read_facts, to_json, write_answers, write_battlefields, write_entry,
    write_facts,
};
pub use mirror::Frozen;
