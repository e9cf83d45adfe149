//! A rule file as it is written. `check` turns it into a `RuleSet`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Grade, Points, Strength, UnitType};
use crate::board::{BoardId, Terrain};
use crate::dice::Die;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFile {
    pub name: String,
    #[serde(default)]
    pub subtitle: String,
    #[serde(default)]
    pub credit: String,
    #[serde(default)]
    pub army: ArmyLimits,
    pub types: Vec<UnitType>,
    pub qualities: Vec<Grade>,
    #[serde(default)]
    pub traits: Vec<Grade>,
    #[serde(default)]
    pub situations: Vec<Situation>,
    pub turn: TurnRule,
    #[serde(default)]
    pub ground: GroundRules,
    pub fire: Option<AttackFile>,
    pub melee: AttackFile,
    pub hits: HitsFile,
    pub generals: Option<GeneralRisk>,
    pub victory: VictoryRule,
    #[serde(default)]
    pub notes: Vec<Note>,
}

/// The keys of a table that are our own rulings.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Ours(pub(super) Vec<String>);

impl Ours {
    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|ours| ours == key)
    }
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
    #[serde(default)]
    pub ours: Ours,
}

/// Something true of a unit in one combat. At a real table the player ticks it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Situation {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub attacker_only: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum TurnRule {
    /// Each side throws a die and activates that many units on a grid.
    ActivationDice {
        board: BoardId,
        /// The terrain table for a battle that has no map of its own.
        terrain: Option<String>,
        #[serde(default = "d6")]
        die: Die,
        stacking: u8,
        #[serde(default)]
        ours: Ours,
    },
    /// Nothing moves; each sector fights in turn.
    Sectors {
        sectors: u8,
        #[serde(default)]
        ours: Ours,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GroundRules {
    pub cover: Vec<Terrain>,
    pub high: Vec<Terrain>,
    /// Entering one of these ends a move.
    pub halts: Vec<Terrain>,
    pub blocks_sight: Vec<Terrain>,
    pub impassable: Vec<Terrain>,
    pub ours: Ours,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum AttackFile {
    ToHit {
        #[serde(default = "d6")]
        die: Die,
        need: u8,
        #[serde(default)]
        needs: BTreeMap<String, u8>,
        #[serde(default)]
        always_misses: u8,
        strikes_first: Option<String>,
        unanswered: Option<String>,
        #[serde(default)]
        modifiers: Vec<ModifierFile>,
        #[serde(default)]
        ours: Ours,
    },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ModifierFile {
    pub name: String,
    pub add: i8,
    #[serde(default)]
    pub own: Vec<String>,
    #[serde(default)]
    pub own_not: Vec<String>,
    #[serde(default)]
    pub enemy: Vec<String>,
    #[serde(default)]
    pub enemy_not: Vec<String>,
    #[serde(default)]
    pub ours: bool,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum HitsFile {
    Settle {
        #[serde(default = "d6")]
        die: Die,
        loses_up_to: BTreeMap<String, u8>,
        #[serde(default)]
        ours: Ours,
    },
    Remove {
        #[serde(default)]
        ours: Ours,
    },
}

/// The throw for a general each time a unit with him loses strength.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct GeneralRisk {
    pub dice: u8,
    #[serde(default = "d6")]
    pub die: Die,
    /// The total, or more, that kills him.
    pub killed_on: u8,
    #[serde(default)]
    pub ours: Ours,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct VictoryRule {
    /// The share of its starting strength, as `[1, 2]`, whose loss beats a side.
    pub lost_share: Option<[u8; 2]>,
    pub lost_at_least: Strength,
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
        let [part, whole] = self.lost_share?;
        Some(start.share(part.into(), whole.into()).max(self.lost_at_least).min(start))
    }

    /// The break point, or under rules that count units, all but those whose survival saves nothing.
    pub fn beaten_after(&self, start: Strength) -> Strength {
        self.break_point(start).unwrap_or(start - Strength(self.units_left as u32)).max(Strength::ONE)
    }
}

/// A paragraph of the player's own for the quick-reference sheet.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub text: String,
    #[serde(default)]
    pub ours: bool,
}

fn d6() -> Die {
    Die::D6
}
