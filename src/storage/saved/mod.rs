//! What a campaign's file holds, apart from the types that the program works with.
//!
//! A type here may gain a variant, or a field with a default. Any other change would strand a war: keep the old type,
//! as `format_1` does, and upgrade it on reading.

mod agenda;
mod answers;
mod army;
mod battle;
mod combat;
mod diary;
mod effects;
mod engagement;
mod facts;
mod format_1;
mod json;
mod manoeuvre;
mod mirror;
mod secrets;
mod sentences;
mod snapshot;
mod war;

pub use battle::SavedFighting;
pub use diary::SavedEntry;
pub use engagement::{SavedEngagement, SavedOutcome};
pub use facts::SavedFact;
pub use json::{
    from_json, read_battlefields, read_entry, read_facts, to_json, write_answers, write_battlefields, write_entry,
    write_facts,
};
pub use mirror::Frozen;
pub use snapshot::{Snapshot, resaved, write_war};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_of_all_that_is_saved() {
        type Parts = (
            war::SavedWar,
            format_1::OldWar,
            battle::SavedFighting,
            engagement::SavedBattlefields,
            diary::SavedEntry,
            facts::SavedFact,
            answers::SavedAnswer,
        );
        let schema = schemars::schema_for!(Parts).to_value();
        let mut lines: Vec<String> =
            schema["$defs"].as_object().unwrap().iter().map(|(name, shape)| format!("{name} {shape}")).collect();
        lines.sort();
        insta::with_settings!({ snapshot_path => "../../../tests/all/snapshots", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!("saved-schema", lines.join("\n"));
        });
    }
}
