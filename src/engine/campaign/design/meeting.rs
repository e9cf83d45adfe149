//! A battle that a chain or a track has ready.

use serde::Deserialize;

use crate::engine::board::Terrain;
use crate::engine::fault::Findings;

/// A battle of a chain or a track.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Meeting {
    pub name: String,
    #[serde(default)]
    pub place: String,
    #[serde(default)]
    pub story: String,
    /// What shapes its ground, unless a scenario gives that.
    #[serde(default)]
    pub terrain: Terrain,
    #[serde(default)]
    pub town: bool,
    /// Only so many units of each side take part.
    pub most_units: Option<usize>,
    /// Its units are those of the same names in the formations that meet; the rest are lent for the day.
    pub scenario: Option<String>,
}

impl Meeting {
    pub fn check(&self, key: &str, found: &mut Findings) {
        found.within(format!("{key}.most-units"), self.most_units.unwrap_or(1), 1..=400);
    }
}
