//! A rule file as it is written. `check` turns it into a `RuleSet`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::attack::ModifierFile;
use super::morale::MoraleFile;
use super::ours::{Ours, d6};
use super::{
    Addend, CommandRule, Conversion, Distances, FogRule, GeneralRisk, Grade, GridRules, GroundRules, HidingRule,
    Measure, Points, Retreat, Strength, SupplyRule, Tie, TurnRule, UnitType, VictoryRule, Weather,
};
use crate::engine::dice::Die;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct RuleFile {
    pub name: String,
    #[serde(default)]
    pub subtitle: String,
    #[serde(default)]
    pub credit: String,
    pub based_on: Option<String>,
    #[serde(default)]
    pub counts: Measure,
    #[serde(default)]
    pub stand_in: bool,
    #[serde(default)]
    pub any_type: bool,
    #[serde(default)]
    pub starting_point: bool,
    pub distances: Option<Distances>,
    #[serde(default)]
    pub army: ArmyLimits,
    pub types: Vec<UnitType>,
    pub qualities: Vec<Grade>,
    #[serde(default)]
    pub traits: Vec<Grade>,
    #[serde(default)]
    pub situations: Vec<Circumstance>,
    pub turn: TurnRule,
    pub grid: Option<GridRules>,
    #[serde(default)]
    pub ground: GroundRules,
    pub fire: Option<AttackFile>,
    pub melee: AttackFile,
    pub hits: Option<HitsFile>,
    pub generals: Option<GeneralRisk>,
    pub morale: Option<MoraleFile>,
    pub command: Option<CommandRule>,
    pub fog: Option<FogRule>,
    pub hiding: Option<HidingRule>,
    pub supply: Option<SupplyRule>,
    #[serde(default)]
    pub weather: Vec<Weather>,
    pub conversion: Option<Conversion>,
    pub victory: VictoryRule,
    #[serde(default)]
    pub notes: Vec<SheetNote>,
    #[serde(default)]
    pub options: Vec<RuleOption>,
}

/// An optional rule. Whoever read the file has already laid the changes of those that are on over the rest.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleOption {
    pub id: String,
    pub name: String,
    pub about: String,
    pub on: bool,
    #[serde(rename = "changes")]
    _changes: serde::de::IgnoredAny,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ArmyLimits {
    pub fewest_units: Option<usize>,
    pub most_units: Option<usize>,
    pub most_generals: Option<usize>,
    pub points: Option<Points>,
    /// The type that makes a campaign force up to the fewest units.
    pub levy: Option<String>,
    pub random: Option<RandomArmy>,
    #[serde(default)]
    pub ours: Ours,
}

/// Units drawn from a pool, with none put back, while the points allow. Both lists are typed as a line.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RandomArmy {
    pub draw: usize,
    pub from: String,
    #[serde(default)]
    pub always: String,
}

/// Something true of a unit in one combat. At a real table the player ticks it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Circumstance {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub also: Vec<String>,
    #[serde(default)]
    pub attacker_only: bool,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum AttackFile {
    ToHit(ToHitFile),
    DieIsHits(DieIsHitsFile),
    Opposed(OpposedFile),
    /// Fire is thrown for as close combat is.
    AsMelee {},
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ToHitFile {
    #[serde(default = "d6")]
    pub die: Die,
    pub need: u8,
    #[serde(default)]
    pub needs: BTreeMap<String, u8>,
    #[serde(default)]
    pub or_under: bool,
    #[serde(default)]
    pub always_misses: u8,
    pub always_hits: Option<u8>,
    pub figures_a_die: Option<u8>,
    #[serde(default)]
    pub general_rerolls: bool,
    pub strikes_first: Option<String>,
    pub unanswered: Option<String>,
    pub volley: Option<VolleyFile>,
    #[serde(default)]
    pub one_sided: bool,
    #[serde(default)]
    pub rounds_down: bool,
    #[serde(default)]
    pub modifiers: Vec<ModifierFile>,
    #[serde(default)]
    pub ours: Ours,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct DieIsHitsFile {
    #[serde(default = "d6")]
    pub die: Die,
    #[serde(default)]
    pub one_sided: bool,
    #[serde(default)]
    pub rounds_down: bool,
    #[serde(default)]
    pub modifiers: Vec<ModifierFile>,
    #[serde(default)]
    pub ours: Ours,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VolleyFile {
    pub troops: String,
    pub need: u8,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct OpposedFile {
    #[serde(default = "d6")]
    pub die: Die,
    #[serde(default)]
    pub adds: Addend,
    #[serde(default)]
    pub tie: Tie,
    #[serde(default)]
    pub one_sided: bool,
    pub unharmed: Option<String>,
    pub gives_way: Option<String>,
    pub results: Vec<DefeatFile>,
    #[serde(default)]
    pub modifiers: Vec<ModifierFile>,
    #[serde(default)]
    pub ours: Ours,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct DefeatFile {
    pub under: Option<[u8; 2]>,
    pub at_most: Option<[u8; 2]>,
    pub loser: Vec<String>,
    pub winner: Vec<String>,
    pub lose: Strength,
    pub removed: bool,
    pub retreat: Retreat,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct HitsFile {
    pub method: HitsMethodFile,
    #[serde(default = "d6")]
    pub die: Die,
    #[serde(default)]
    pub loses_up_to: BTreeMap<String, u8>,
    #[serde(default)]
    pub sudden_death: bool,
    #[serde(default)]
    pub ours: Ours,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HitsMethodFile {
    Settle,
    Remove,
    Lose,
    Choose,
    Save,
}

/// A paragraph of the player's own for the quick-reference sheet.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SheetNote {
    pub text: String,
    #[serde(default)]
    pub ours: bool,
}
