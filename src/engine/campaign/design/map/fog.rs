//! How much of the enemy a side can see.

use serde::Deserialize;

use super::manoeuvre::AmountInFile;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FogRules {
    /// In steps; one, if it is left out.
    pub sees: Option<AmountInFile>,
    /// How many parties a side may send in a turn.
    pub scouts: usize,
    /// How many a side may have at once.
    pub dummies: usize,
}

impl Default for FogRules {
    fn default() -> Self {
        Self { sees: None, scouts: 1, dummies: 1 }
    }
}
