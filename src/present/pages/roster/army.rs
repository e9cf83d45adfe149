//! An army as a roster lists it.

use crate::engine::army::{Banner, SpecialRule, Unit};
use crate::engine::rules::Points;

/// One army's part of a roster.
#[derive(Clone, Debug)]
pub struct Roster {
    /// The war or the rules that it belongs to.
    pub context: String,
    pub title: String,
    pub banner: Banner,
    pub groups: Vec<RosterGroup>,
    /// The most that the army may cost.
    pub limit: Option<Points>,
    /// The headings of the notes that the player wants as columns. Without these, they are those that fit.
    pub columns: Option<Vec<String>>,
    pub special_rules: Vec<SpecialRule>,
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
    pub(super) fn new(context: &str, title: String, banner: Banner, groups: Vec<RosterGroup>) -> Self {
        Self {
            context: context.to_owned(),
            title,
            banner,
            groups,
            limit: None,
            columns: None,
            special_rules: Vec::new(),
        }
    }

    /// Each with its formation's name.
    pub fn units(&self) -> impl Iterator<Item = (&str, &Unit)> + Clone {
        self.groups.iter().flat_map(|group| group.units.iter().map(|unit| (group.name.as_str(), unit)))
    }
}
