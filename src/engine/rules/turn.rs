//! Who acts when, how units move on a grid, and what else a turn may bring.

use serde::Deserialize;

use super::ours::{Ours, d6};
use crate::engine::board::{BoardId, Terrain};
use crate::engine::dice::{Die, Face};

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum TurnRule {
    /// Each side throws a die and activates that many units.
    ActivationDice {
        #[serde(default = "d6")]
        die: Die,
        #[serde(default)]
        ours: Ours,
    },
    /// The higher die acts with all its units, and then the other side.
    SidesInTurn {
        /// Nobody throws: the attacker always acts first.
        #[serde(default)]
        attacker_first: bool,
    },
    /// Each card lets a side act with about half its units, until the Joker.
    ActivationCards {
        /// How many of each card there are.
        copies: u8,
    },
    /// The sides activate one unit each in turn.
    AlternateUnits {},
    /// Each side throws for how many units act; both move, and then both fight.
    Phases {
        #[serde(default = "d6")]
        die: Die,
    },
    /// Formations act in the order of the cards dealt to them.
    FormationCards {},
    /// Each side draws from a cup of its own.
    ChitCup {
        /// How many squares a brigadier's order carries, and the army commander's.
        brigadier_reach: u8,
        commander_reach: u8,
    },
    /// Nothing moves; each sector fights in turn.
    Sectors {
        sectors: u8,
        /// Each side picks one sector to fight.
        #[serde(default)]
        chosen: bool,
        /// The terrain table for the two lines.
        terrain: Option<String>,
        #[serde(default)]
        ours: Ours,
    },
    /// There is no grid: both sides shoot, and then charge and fight.
    OpenTable {
        /// Troops with this word charge others only in the flank, unless they have the second word.
        skirmishers: Option<String>,
        bold: Option<String>,
        /// In an estimate the units line up by type, and not as they are listed.
        #[serde(default)]
        line_by_type: bool,
    },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct GridRules {
    pub board: BoardId,
    /// The terrain table for a battle that has no map of its own.
    pub terrain: Option<String>,
    pub stacking: u8,
    /// Units that fight stay engaged until one goes.
    #[serde(default)]
    pub engages: bool,
    #[serde(default)]
    pub winner_advances: bool,
    /// Units face an edge, and fire into the 90° ahead.
    #[serde(default)]
    pub facing: bool,
    #[serde(default)]
    pub stops_at_enemy: bool,
    #[serde(default)]
    pub road_bonus: u8,
    /// One activation moves all the units of an area.
    #[serde(default)]
    pub group_moves: bool,
    /// Artillery fires before anything else, all at once.
    #[serde(default)]
    pub guns_first: bool,
    /// The defender may move one unit before the first turn.
    #[serde(default)]
    pub opening_move: bool,
    /// A retreat goes towards the unit's own baseline where it can, and takes no objective on that turn.
    #[serde(default)]
    pub retreats_homeward: bool,
    /// How many areas off a general still helps; 0 is the same area.
    #[serde(default)]
    pub general_reach: u8,
    #[serde(default)]
    pub ours: Ours,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GroundRules {
    pub cover: Vec<Terrain>,
    pub high: Vec<Terrain>,
    /// Entering one of these ends a move.
    pub halts: Vec<Terrain>,
    /// Entering one of these costs one more.
    pub slows: Vec<Terrain>,
    pub blocks_sight: Vec<Terrain>,
    /// A river among these can still be crossed at a bridge or a ford.
    pub impassable: Vec<Terrain>,
    pub ours: Ours,
}

/// A unit shows the enemy only foot, horse or guns until it moves or fights.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FogRule {
    /// How many blank counters each side may add.
    pub blanks: u8,
}

/// Units and dummies that start in some ground cannot be attacked until they are spotted.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct HidingRule {
    #[serde(rename = "in")]
    pub ground: Vec<Terrain>,
    pub spotted_on: u8,
    pub dummies: u8,
    #[serde(default)]
    pub ours: Ours,
}

/// A row of the weather table, which is thrown on at the start.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Weather {
    pub on: Vec<Face>,
    /// A situation with this id holds in every combat.
    pub id: String,
    pub name: String,
    /// What it takes off every move.
    #[serde(default)]
    pub slows: u8,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SupplyRule {
    /// The turns without a path to its base after which a unit is cut off.
    pub cut_off_after: u8,
    pub slows: u8,
    /// Taking the enemy's base brings back a D6 of lost units, divided by this and rounded down.
    pub returns_divided_by: u8,
}

/// A unit with no general near it must throw to act, and a general activates one more.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandRule {
    pub need: u8,
}
