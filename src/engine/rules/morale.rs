//! Morale tests, and what calls for them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::attack::ModifierFile;
use super::ours::{Ours, d6};
use super::{Modifier, Strength, Words};
use crate::engine::dice::Die;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    /// It has just fallen to its last strength point.
    LastPoint,
    /// At the end of each turn, once it has lost `after-losing`.
    Battered,
    LostMelee,
    /// It has been shot beyond its stamina.
    Overwhelmed,
    /// It has lost anything to shooting.
    Shot,
    Charging,
    Charged,
    /// The enemy that it fought has fled.
    Pursuit,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MoraleFile {
    pub when: Vec<Occasion>,
    #[serde(default)]
    pub after_losing: Strength,
    pub dice: u8,
    #[serde(default = "d6")]
    pub die: Die,
    pub extra_die: Option<String>,
    pub steady: i8,
    #[serde(default)]
    pub steady_by_quality: BTreeMap<String, i8>,
    pub shaken: Option<i8>,
    pub retreat: Option<i8>,
    pub shaken_at_best: Option<String>,
    #[serde(default)]
    pub lost_by: Vec<i8>,
    #[serde(default)]
    pub less_excess: bool,
    pub head_count: Option<HeadCountFile>,
    #[serde(default)]
    pub holds_back_up_to: i8,
    #[serde(default)]
    pub modifiers: Vec<ModifierFile>,
    #[serde(default)]
    pub ours: Ours,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct HeadCountFile {
    pub troops: String,
    pub figures_a_die: u8,
}

#[derive(Clone, Debug)]
pub struct MoraleRule {
    pub when: Vec<Occasion>,
    pub after_losing: Strength,
    pub dice: u8,
    pub die: Die,
    /// A unit with this word throws one more, and drops the one that suits it least.
    pub extra_die: Words,
    /// The least total for each result. With no `retreat`, nothing routs.
    pub steady: i8,
    pub steady_by_quality: Vec<(Words, i8)>,
    pub shaken: Option<i8>,
    pub retreat: Option<i8>,
    pub shaken_at_best: Words,
    /// For losing a melee 2:1, 3:1 and so on; the last holds for anything worse.
    pub lost_by: Vec<i8>,
    /// Casualties beyond its stamina come off the total.
    pub less_excess: bool,
    /// A unit with this word throws a die for so many of its first figures, and must score under those left.
    pub head_count: Option<(Words, u8)>,
    /// The highest total with which a winner does not pursue.
    pub holds_back_up_to: i8,
    pub modifiers: Vec<Modifier>,
    pub ours: Ours,
}
