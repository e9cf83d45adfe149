//! Unit types, qualities and traits.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::Ours;
use crate::text::slug;

/// Strength points. Taking away more than there are leaves none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Strength(pub u32);

impl Strength {
    pub const NONE: Strength = Strength(0);
    pub const ONE: Strength = Strength(1);
    /// The most that one unit may have.
    pub const MOST: Strength = Strength(60);

    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    /// This times `part` over `whole`, rounded up.
    pub fn share(self, part: u32, whole: u32) -> Strength {
        Strength((self.0 * part).div_ceil(whole.max(1)))
    }
}

impl Add for Strength {
    type Output = Strength;

    fn add(self, other: Strength) -> Strength {
        Strength(self.0 + other.0)
    }
}

impl Sub for Strength {
    type Output = Strength;

    fn sub(self, other: Strength) -> Strength {
        Strength(self.0.saturating_sub(other.0))
    }
}

impl Sum for Strength {
    fn sum<I: Iterator<Item = Strength>>(strengths: I) -> Strength {
        strengths.fold(Strength::NONE, Add::add)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a unit costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Points(pub u32);

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(costs: I) -> Points {
        Points(costs.map(|cost| cost.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A broad kind of troops. It picks a counter's symbol, and the nearest type under other rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    Foot,
    Bows,
    Horse,
    HorseBows,
    Guns,
    MachineGuns,
    Train,
    General,
}

impl Arm {
    /// The arms that can stand for this one, best first.
    pub(super) fn likeness(self) -> &'static [Arm] {
        match self {
            Arm::Foot => &[Arm::Foot, Arm::Bows],
            Arm::Bows => &[Arm::Bows, Arm::Foot],
            Arm::Horse => &[Arm::Horse, Arm::HorseBows],
            Arm::HorseBows => &[Arm::HorseBows, Arm::Horse],
            Arm::Guns => &[Arm::Guns, Arm::MachineGuns, Arm::Bows],
            Arm::MachineGuns => &[Arm::MachineGuns, Arm::Guns, Arm::Bows],
            Arm::Train => &[Arm::Train, Arm::Foot],
            Arm::General => &[Arm::General],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TypeId(pub(super) u8);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct UnitType {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub also: Vec<String>,
    pub arm: Arm,
    pub strength: Strength,
    #[serde(default, rename = "move")]
    pub pace: u8,
    #[serde(default)]
    pub range: u8,
    #[serde(default)]
    pub fire_dice: u8,
    #[serde(default)]
    pub sees_over_units: bool,
    pub points: Option<Points>,
    /// Words that it shares with other types, such as `missile`.
    #[serde(default)]
    pub classes: Vec<String>,
    #[serde(default)]
    pub ours: Ours,
}

impl UnitType {
    pub(super) fn answers_to(&self, wanted: &str) -> bool {
        let names = [&self.id, &self.name].into_iter().chain(&self.also);
        names.map(|name| slug(name)).any(|name| name == wanted || wanted.strip_suffix('s') == Some(&name))
    }

    pub fn can_fire(&self) -> bool {
        self.range > 0 && self.fire_dice > 0
    }
}

/// A quality, of which a unit has one, or a trait, of which it has any number.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub also: Vec<String>,
    #[serde(default)]
    pub points: Points,
}

impl Grade {
    pub(super) fn answers_to(&self, wanted: &str) -> bool {
        let wanted = slug(wanted);
        [&self.id, &self.name].into_iter().chain(&self.also).any(|name| slug(name) == wanted)
    }
}
