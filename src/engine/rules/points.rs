//! What units cost, and the tariff that prices a unit by its own figures.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

use super::ours::Ours;

/// Kept in hundredths, since a shooting die may cost a half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "f64")]
pub struct Points(i64);

impl Points {
    pub const NONE: Points = Points(0);
    pub const MOST: Points = Points(10_000 * 100);

    pub fn times(self, count: impl Into<i64>) -> Points {
        Points(self.0 * count.into())
    }

    /// One of so many shares, from 0. The odd hundredths go to the first, so that the shares make the whole.
    pub fn share(self, index: usize, shares: usize) -> Points {
        let shares = shares.max(1) as i64;
        Points(self.0.div_euclid(shares) + i64::from((index as i64) < self.0.rem_euclid(shares)))
    }

    /// `1 point` or `44.5 points`.
    pub fn in_words(self) -> String {
        format!("{self} point{}", if self.0 == 100 { "" } else { "s" })
    }

    pub fn is_none(&self) -> bool {
        self.0 == 0
    }
}

impl From<f64> for Points {
    fn from(points: f64) -> Self {
        Self((points.clamp(-1e9, 1e9) * 100.0).round() as i64)
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        points.0 as f64 / 100.0
    }
}

impl Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_i64(self.0 / 100),
            _ => serializer.serialize_f64((*self).into()),
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(costs: I) -> Points {
        Points(costs.map(|cost| cost.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

/// What a type pays for each pip of its figures.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tariff {
    pub melee: Points,
    pub save: Points,
    pub stamina: Points,
    /// Paid instead of the price of its shooting dice.
    pub flat_range: Option<FlatRange>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlatRange {
    pub inches: u8,
    pub points: Points,
    pub most: Points,
}

/// How inches of range become squares and points.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Conversion {
    /// The inches from which a weapon reaches one square, two, and so on.
    pub squares_from: Vec<u8>,
    /// Beyond this, each further `step` or part of one is another square.
    pub longest: u8,
    pub step: u8,
    /// The price of a shooting die, for each `step` of range.
    pub shooting_die: Vec<Points>,
    #[serde(default)]
    pub ours: Ours,
}

impl Conversion {
    pub fn squares(&self, inches: u8) -> u8 {
        let listed = self.squares_from.iter().filter(|&&from| inches >= from).count() as u8;
        listed.saturating_add(inches.saturating_sub(self.longest).div_ceil(self.step))
    }

    /// A range beyond the table costs as its last row.
    pub fn die_price(&self, inches: u8) -> Points {
        let row = usize::from(inches.div_ceil(self.step).saturating_sub(1));
        self.shooting_die.get(row).or(self.shooting_die.last()).copied().unwrap_or_default()
    }
}
