//! What beats a side.

use serde::Deserialize;

use super::Strength;
use super::ours::Ours;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct VictoryRule {
    /// The share of its starting strength, as `[1, 2]`, whose loss beats a side.
    pub lost_share: Option<[u8; 2]>,
    /// It must lose more than that share.
    pub lost_more: bool,
    pub lost_at_least: Strength,
    /// The share whose loss stops a side from attacking. The battle ends when both have lost it.
    pub exhausted_share: Option<[u8; 2]>,
    /// The share of its units which, removed or shaken, beats a side.
    pub units_share: Option<[u8; 2]>,
    /// A side down to this many units has lost.
    pub units_left: usize,
    /// How many of the enemy's baseline squares win at the end of a turn.
    pub baseline_squares: Option<usize>,
    /// Against a town held by this many units or fewer, the town replaces the baseline.
    pub town_garrison: usize,
    pub nightfall: Option<u16>,
    pub ours: Ours,
}

impl VictoryRule {
    /// Lost strength at which a side is beaten, if these rules count it.
    pub fn break_point(&self, start: Strength) -> Option<Strength> {
        let [part, whole] = self.lost_share?.map(u32::from);
        let share = if self.lost_more { Strength(start.0 * part / whole + 1) } else { start.share(part, whole) };
        Some(share.max(self.lost_at_least).min(start))
    }

    /// Lost strength at which a side stops attacking.
    pub fn exhaustion_point(&self, start: Strength) -> Option<Strength> {
        self.exhausted_share.map(|[part, whole]| start.share(part.into(), whole.into()))
    }

    /// How many of its units, removed or shaken, beat a side.
    pub fn units_to_lose(&self, units: usize) -> usize {
        let by_share = self.units_share.map(|[part, whole]| (units * usize::from(part)).div_ceil(whole.into()));
        units.saturating_sub(self.units_left).min(by_share.unwrap_or(units)).max(1)
    }
}
