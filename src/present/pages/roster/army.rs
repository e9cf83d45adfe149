//! An army as a roster lists it.

use crate::engine::army::{Banner, Unit};

/// One army's part of a roster. It starts on a page of its own.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The war or the rules that it belongs to.
    pub context: String,
    pub title: String,
    pub banner: Banner,
    pub groups: Vec<RosterGroup>,
}

#[derive(Clone, Debug)]
pub struct RosterGroup {
    pub name: String,
    pub whereabouts: String,
    pub units: Vec<Unit>,
    /// Whether it counts towards the army's totals: one that has yet to arrive does not.
    pub is_counted: bool,
}

impl Roster {
    /// Each with its formation's name.
    pub fn units(&self) -> impl Iterator<Item = (&str, &Unit)> + Clone {
        self.groups.iter().flat_map(|group| group.units.iter().map(|unit| (group.name.as_str(), unit)))
    }
}
