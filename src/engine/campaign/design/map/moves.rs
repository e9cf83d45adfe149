//! Who may march when, and the events that dice may bring.

use serde::Deserialize;

use crate::engine::campaign::{PlaceId, SideId};
use crate::engine::dice::Face;
use crate::engine::rules::Strength;

#[derive(Debug)]
pub enum Moves {
    /// A D6 each for who goes first, and another for how many formations march. A side with so few halves it.
    Dice {
        halve_up_to: usize,
    },
    /// The sides move in the order that they are listed, each with so many formations or with all.
    InTurn {
        marches: Option<u8>,
    },
    /// Each side gives its orders unseen, and all march together.
    Sealed,
    Cards(CardRules),
    Pursuit(PursuitRules),
    /// Nobody marches: a side picks a place, and the armies meet there.
    Contest(ContestRules),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ContestRules {
    pub attacker: Attackers,
    pub target: Targets,
}

/// Who attacks, after the first turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attackers {
    /// After a draw, the defender.
    #[default]
    Winner,
    InTurn,
    Dice,
    /// Every side fights in each turn.
    Pairs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Targets {
    #[default]
    Adjacent,
    Any,
    /// One of those that are adjacent, by a throw.
    Dice,
}

#[derive(Debug)]
pub struct CardRules {
    pub red: SideId,
    pub black: SideId,
    /// How many cards a turn draws, from January.
    pub cards_by_month: [u8; 12],
    /// The squares that a card from two to ten gives, and a jack, a queen and a king. An ace moves everyone.
    pub squares: [u8; 4],
}

#[derive(Debug)]
pub struct PursuitRules {
    pub hounds: SideId,
    pub hare: SideId,
    pub first: SideId,
    /// Where the hare is safe.
    pub goal: PlaceId,
    /// So many moves running with no advance lose the game for the hounds.
    pub stalls: u8,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventRow {
    pub on: Vec<Face>,
    /// For the diary; `{side}` is the side that threw.
    pub story: String,
    #[serde(default)]
    pub effect: EventEffect,
    #[serde(default)]
    pub ours: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EventEffect {
    #[default]
    Nothing,
    IgnoreCards(u8),
    /// Its strongest formation loses so much.
    Sickness(Strength),
    /// So much goes into its pool or, with none, to its weakest formation.
    Recruits(Strength),
    /// It has so many squares to move, or so many more marches.
    ForcedMarch(u8),
    /// Its weakest garrison gains a unit.
    Garrison,
    /// Its fleet cannot sail this turn.
    Storms,
}
