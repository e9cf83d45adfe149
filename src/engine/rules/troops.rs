//! Strength, unit types, qualities and traits.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::ours::Ours;
use super::{Distances, Measurements, Points, Tariff};
use crate::engine::board::Terrain;
use crate::engine::dice::Die;
use crate::engine::text::{counted, slug};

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

/// What a unit's strength is counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    #[default]
    Sp,
    Hits,
    Power,
    Stamina,
    Figures,
}

impl Measure {
    /// `2 SP` or `1 figure`.
    pub fn of(self, amount: Strength) -> String {
        let noun = match self {
            Measure::Hits => "hit",
            Measure::Figures => "figure",
            other => other.name(),
        };
        counted(amount.0, noun)
    }

    pub fn name(self) -> &'static str {
        match self {
            Measure::Sp => "SP",
            Measure::Hits => "hits",
            Measure::Power => "power",
            Measure::Stamina => "stamina",
            Measure::Figures => "figures",
        }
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
    Air,
    General,
}

impl Arm {
    pub fn is_like(self, other: Arm) -> bool {
        self.likeness().iter().take(2).any(|&like| like == other)
    }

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
            Arm::Air => &[Arm::Air, Arm::Guns, Arm::Bows],
            Arm::General => &[Arm::General],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub u8);

/// A figure that a unit has of its own, where the rules give it one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stat {
    Melee,
    Shoot,
    Inches,
    /// The score needed; 0 for none.
    Save,
    Bases,
    Command,
    Combat,
}

impl Stat {
    pub const ALL: [Stat; 7] =
        [Stat::Melee, Stat::Shoot, Stat::Inches, Stat::Save, Stat::Bases, Stat::Command, Stat::Combat];

    pub fn id(self) -> &'static str {
        match self {
            Stat::Melee => "melee",
            Stat::Shoot => "shoot",
            Stat::Inches => "inches",
            Stat::Save => "save",
            Stat::Bases => "bases",
            Stat::Command => "command",
            Stat::Combat => "combat",
        }
    }

    pub fn bounds(self) -> std::ops::RangeInclusive<u8> {
        match self {
            Stat::Melee | Stat::Shoot => 0..=30,
            Stat::Inches => 0..=240,
            Stat::Save => 0..=6,
            Stat::Bases => 1..=15,
            Stat::Command => 1..=20,
            Stat::Combat => 1..=4,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct UnitType {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub also: Vec<String>,
    pub arm: Arm,
    pub strength: Strength,
    /// Other strengths, by quality.
    #[serde(default)]
    pub strengths: BTreeMap<String, Strength>,
    /// The next three are in areas once the rules are read, and this keeps them as they were written.
    #[serde(skip)]
    pub measured: Measurements,
    #[serde(default, rename = "move")]
    pub pace: u8,
    /// How far it may move in a turn in which it fires.
    #[serde(default)]
    pub move_and_fire: u8,
    #[serde(default)]
    pub range: u8,
    #[serde(default)]
    pub fire_dice: u8,
    #[serde(default)]
    pub attack: u8,
    #[serde(default)]
    pub defence: u8,
    /// What it adds to an opposed throw, unless it has a factor against its enemy's type or class.
    #[serde(default)]
    pub factor: u8,
    #[serde(default)]
    pub factors: BTreeMap<String, u8>,
    #[serde(default)]
    pub sees_over_units: bool,
    #[serde(default)]
    pub fires_unseen: bool,
    /// It may not start a close combat.
    #[serde(default)]
    pub never_charges: bool,
    /// It may fall back one area after a close combat.
    #[serde(default)]
    pub retires: bool,
    #[serde(default)]
    pub moves_after_attack: bool,
    /// The score on a D6 with which it slips away from a charge.
    pub evades_on: Option<u8>,
    /// So many 1s in a volley jam it for the next turn.
    pub jams_on_ones: Option<u8>,
    /// How often it may fire in a battle.
    pub ammunition: Option<u8>,
    /// The same, thrown for at the start.
    pub ammunition_die: Option<Die>,
    /// It never stands on the board, and cannot be attacked.
    #[serde(default)]
    pub off_board: bool,
    /// Ground that it cannot fire at.
    #[serde(default)]
    pub never_at: Vec<Terrain>,
    pub bogs: Option<Bogging>,
    /// A general who attacks and may be attacked.
    #[serde(default)]
    pub fights: bool,
    /// A general who leads one formation, and not the army.
    #[serde(default)]
    pub brigadier: bool,
    /// What one base takes, for a unit that is counted in bases.
    pub hits_per_base: Option<u8>,
    /// The figures that each unit may have of its own, with the usual ones.
    #[serde(default)]
    pub stats: BTreeMap<Stat, u8>,
    pub points: Option<Points>,
    pub tariff: Option<Tariff>,
    /// Words that it shares with other types, such as `missile`.
    #[serde(default)]
    pub classes: Vec<String>,
    #[serde(default)]
    pub ours: Ours,
}

/// Ground that a type can move in only after a throw.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bogging {
    #[serde(rename = "in")]
    pub ground: Vec<Terrain>,
    pub need: u8,
}

impl UnitType {
    pub(super) fn in_areas(mut self, ruler: Option<Distances>) -> UnitType {
        self.measured = Measurements { pace: self.pace, move_and_fire: self.move_and_fire, range: self.range };
        if let Some(ruler) = ruler {
            self.pace = ruler.areas(self.pace);
            self.move_and_fire = ruler.areas(self.move_and_fire);
            self.range = ruler.areas(self.range);
        }
        self
    }

    pub(super) fn answers_to(&self, wanted: &str) -> bool {
        let names = [&self.id, &self.name].into_iter().chain(&self.also);
        names.map(|name| slug(name)).any(|name| name == wanted || wanted.strip_suffix('s') == Some(&name))
    }

    pub fn strength_at(&self, quality: &str) -> Strength {
        self.strengths.get(quality).copied().unwrap_or(self.strength)
    }

    /// Only a general who does not fight may have none.
    pub fn least_strength(&self) -> Strength {
        Strength((self.arm != Arm::General || self.fights).into())
    }

    /// Whether a unit of this type may have such a figure of its own.
    pub fn has_stat(&self, stat: Stat) -> bool {
        self.stats.contains_key(&stat) || stat == Stat::Bases && self.hits_per_base.is_some()
    }

    pub fn is_costed(&self) -> bool {
        self.points.is_some() || self.tariff.is_some()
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
    /// A weapon's range as it is written, in place of the type's.
    pub range: Option<u8>,
    /// What it means, for the end of a roster.
    #[serde(default)]
    pub text: String,
}

impl Grade {
    pub(super) fn answers_to(&self, wanted: &str) -> bool {
        let wanted = slug(wanted);
        [&self.id, &self.name].into_iter().chain(&self.also).any(|name| slug(name) == wanted)
    }
}
