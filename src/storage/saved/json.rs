//! Each part of a war, to and from the JSON that its file holds.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::answers::SavedAnswer;
use super::engagement::SavedBattlefields;
use super::{Frozen, SavedEntry, SavedFact};
use crate::engine::battle::Fact;
use crate::engine::campaign::{Battlefields, Entry, Viewer};
use crate::engine::fault::{Fault, Result};
use crate::engine::play::Answer;

pub fn to_json(saved: &impl Serialize) -> Result<String> {
    serde_json::to_string(saved).map_err(|error| Fault::new(format!("This step could not be saved: {error}.")))
}

pub fn from_json<Saved: DeserializeOwned>(json: &str) -> Result<Saved> {
    serde_json::from_str(json).map_err(|error| Fault::new(format!("A saved step could not be read: {error}.")))
}

pub fn write_entry(entry: &Entry) -> Result<String> {
    to_json(&SavedEntry::freeze(entry))
}

pub fn read_entry(json: &str) -> Result<Entry> {
    from_json::<SavedEntry>(json)?.thaw()
}

pub fn write_facts(facts: &[Fact]) -> Result<String> {
    to_json(&facts.iter().map(SavedFact::freeze).collect::<Vec<_>>())
}

pub fn read_facts(json: &str) -> Result<Vec<Fact>> {
    from_json::<Vec<SavedFact>>(json)?.thaw()
}

pub fn write_battlefields(battlefields: &Battlefields) -> Result<String> {
    to_json(&SavedBattlefields::freeze(battlefields))
}

pub fn read_battlefields(json: &str) -> Result<Battlefields> {
    from_json::<SavedBattlefields>(json)?.thaw()
}

/// With the side that gave them, if it was not the umpire.
pub fn write_answers(by: Viewer, answers: &[Answer]) -> Result<String> {
    let answers: Vec<SavedAnswer> = answers.iter().map(Frozen::freeze).collect();
    match by {
        Viewer::Umpire => to_json(&answers),
        Viewer::Side(side) => to_json(&serde_json::json!({ "side": side.0, "answers": answers })),
    }
}
