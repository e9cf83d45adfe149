//! How far formations march, what happens when they meet, and how they are fed.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::engine::board::Terrain;
use crate::engine::campaign::design::rulebook::{Amount, amount_of};
use crate::engine::fault::Fault;

/// Of an allowance, a cost or a line of supply.
pub const LONGEST_MARCH: u32 = 200;

/// What a link by land is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Road,
    Rail,
    River,
    Track,
}

impl Way {
    pub const ALL: [Way; 4] = [Way::Road, Way::Rail, Way::River, Way::Track];

    pub fn id(self) -> &'static str {
        ["road", "rail", "river", "track"][self as usize]
    }

    pub fn find(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.id() == id)
    }
}

/// An amount as a file has it: a number, or a sum in words.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct AmountInFile(pub Amount);

impl TryFrom<toml::Value> for AmountInFile {
    type Error = Fault;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        amount_of(&value).map(Self)
    }
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct MarchRules {
    /// With none, a march is one step.
    pub allowance: Option<AmountInFile>,
    pub costs: BTreeMap<Terrain, u32>,
    /// Each takes the place of the terrain's cost.
    pub link_costs: BTreeMap<Way, u32>,
    /// How many formations of a side a place holds.
    pub stacking: usize,
    /// What a forced march needs on a D6.
    pub forced: Option<u8>,
    detach: bool,
}

impl Default for MarchRules {
    fn default() -> Self {
        let (costs, link_costs) = Default::default();
        Self { allowance: None, costs, link_costs, stacking: 1, forced: None, detach: false }
    }
}

/// When the battles of a turn are fought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BattleTiming {
    #[default]
    AtOnce,
    AfterMarches,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ContactRules {
    pub battles: BattleTiming,
    pub guns: bool,
    pub guns_bonus: Option<AmountInFile>,
    pub declining: bool,
    /// If it is left out, it is so in every war but those of format 1.
    pub through_friends: Option<bool>,
    pub sieges: bool,
    /// What fleets fight under, if not the war's own battle rules.
    pub sea_rules: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SupplyRules {
    /// With none, everyone is always fed.
    pub reach: Option<u32>,
    /// How many a side may have at once.
    pub depots: usize,
}

impl MarchRules {
    /// Whether players may split, merge and leave garrisons.
    pub fn lets_reorganise(&self) -> bool {
        self.detach || self.stacking > 1
    }

    pub fn allowance(&self) -> Option<&Amount> {
        self.allowance.as_ref().map(|written| &written.0)
    }
}

impl ContactRules {
    pub fn is_after_marches(&self) -> bool {
        self.battles == BattleTiming::AfterMarches
    }

    pub fn guns_bonus(&self) -> Option<&Amount> {
        self.guns_bonus.as_ref().map(|written| &written.0)
    }
}
