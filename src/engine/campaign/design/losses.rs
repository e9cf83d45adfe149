//! What becomes of losses.

use serde::Deserialize;

use crate::engine::fault::Findings;
use crate::engine::rules::Strength;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recovery {
    /// Losses are permanent.
    #[default]
    None,
    /// Every battle starts at full strength.
    Full,
    /// A whole turn without moving or fighting restores everything.
    Rest,
    /// A third of a battle's loss returns at once, and another two turns later.
    Thirds,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Losses {
    /// What each side has to draw replacements from. With none there is no limit.
    pub pool: Option<Strength>,
    pub pool_gains_a_month: Strength,
    /// A unit that ends so many lost battles under strength turns poor.
    pub poor_after: Option<u8>,
    /// A beaten formation with this share of its full strength, or less, is struck off.
    pub struck_off_at: Option<[u8; 2]>,
}

impl Losses {
    pub fn check(self, recovery: Recovery, found: &mut Findings) {
        if self.struck_off_at.is_some_and(|[part, whole]| part >= whole) {
            found.add("losses.struck-off-at", "This is not a share. For a third, write [1, 3].");
        }
        found.within("losses.pool", self.pool.unwrap_or_default().0, 0..=100_000);
        found.within("losses.pool-gains-a-month", self.pool_gains_a_month.0, 0..=10_000);
        if self.pool.is_some() && recovery != Recovery::Thirds {
            found.add(
                "losses.pool",
                "Only the recovery \"thirds\" draws on a pool. Remove this, or change the recovery.",
            );
        }
    }
}
