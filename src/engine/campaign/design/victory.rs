//! What wins a war.

use serde::Deserialize;

use super::rulebook::{Amount, HolderKind, Provision, Rulebook, Trigger, amount_of};
use crate::engine::fault::Findings;

/// What the fall of a side's capital does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CapitalRule {
    #[default]
    Wins,
    /// That side leaves, and the war goes on.
    Eliminates,
    Nothing,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VictoryFile {
    pub capital: CapitalRule,
    most: Option<toml::Value>,
}

#[derive(Debug, Default)]
pub struct VictoryTerms {
    pub capital: CapitalRule,
    /// What decides at the last turn. Without it, whatever the theatre goes by.
    pub most: Option<Amount>,
}

impl VictoryFile {
    pub fn read(self, found: &mut Findings) -> VictoryTerms {
        VictoryTerms {
            capital: self.capital,
            most: self.most.and_then(|most| found.take("victory.most", amount_of(&most))),
        }
    }
}

impl VictoryTerms {
    pub fn check(&self, book: &Rulebook, provisions: &[Provision], found: &mut Findings) {
        let Some(most) = &self.most else { return };
        found.take("victory.most", book.setting(provisions, HolderKind::Side, Some(Trigger::TurnEnd)).amount(most));
        if most.dice().next().is_some() {
            found.add("victory.most", "The last count has no dice. Throw them in a sentence, and add them to a tally.");
        } else if !provisions.contains(&Provision::Armies) {
            found.add(
                "victory.most",
                "This kind of campaign has no last count. Remove it, and write a sentence that wins.",
            );
        }
    }
}
