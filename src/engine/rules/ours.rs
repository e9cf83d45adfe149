//! What most parts of a rule file share: which of their keys are our own rulings, and the usual die.

use serde::Deserialize;

use crate::engine::dice::Die;

/// The keys of a table that are our own rulings.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Ours(pub(super) Vec<String>);

impl Ours {
    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|ours| ours == key)
    }
}

pub(super) fn d6() -> Die {
    Die::D6
}
