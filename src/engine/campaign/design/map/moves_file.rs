//! Who may march when, as it is written, and its checks.

use serde::Deserialize;

use super::{Attackers, CardRules, ContestRules, EventEffect, EventRow, MapDesign, Moves, PursuitRules, Targets};
use crate::engine::campaign::design::formations::FormationDesign;
use crate::engine::campaign::design::sides::{Side, find_side};
use crate::engine::campaign::{FormationKind, PlaceId, SideId};
use crate::engine::dice::Die;
use crate::engine::fault::Findings;

#[derive(Debug, Deserialize)]
#[serde(tag = "method", deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum MovesFile {
    Dice {
        #[serde(default)]
        halve_up_to: usize,
    },
    InTurn {
        marches: Option<u8>,
    },
    Sealed {},
    Cards {
        red: String,
        black: String,
        cards_by_month: [u8; 12],
        number: u8,
        jack: u8,
        queen: u8,
        king: u8,
    },
    Pursuit {
        hounds: String,
        first: String,
        goal: String,
        stalls: u8,
    },
    Contest {
        #[serde(default)]
        attacker: Attackers,
        #[serde(default)]
        target: Targets,
    },
}

impl MovesFile {
    pub fn check(self, sides: &[Side], map: &MapDesign, found: &mut Findings) -> Moves {
        let mut side =
            |key: &str, id: &str| found.take(format!("map.moves.{key}"), find_side(sides, id)).unwrap_or_default();
        match self {
            MovesFile::Dice { halve_up_to } => Moves::Dice { halve_up_to },
            MovesFile::Sealed {} => Moves::Sealed,
            MovesFile::Contest { attacker, target } => Moves::Contest(ContestRules { attacker, target }),
            MovesFile::InTurn { marches } => {
                found.within("map.moves.marches", marches.unwrap_or(1), 1..=100);
                Moves::InTurn { marches }
            }
            MovesFile::Cards { red, black, cards_by_month, number, jack, queen, king } => {
                let red = side("red", &red);
                let black = side("black", &black);
                if red == black || sides.len() != 2 {
                    found.add("map.moves.black", "Cards move two sides, one red and one black. Name each once.");
                }
                cards_by_month.iter().for_each(|&cards| found.within("map.moves.cards-by-month", cards, 1..=20));
                [("number", number), ("jack", jack), ("queen", queen), ("king", king)]
                    .into_iter()
                    .for_each(|(key, squares)| found.within(format!("map.moves.{key}"), squares, 0..=30));
                Moves::Cards(CardRules { red, black, cards_by_month, squares: [number, jack, queen, king] })
            }
            MovesFile::Pursuit { hounds, first, goal, stalls } => {
                let hounds = side("hounds", &hounds);
                let first = side("first", &first);
                found.within("map.moves.stalls", stalls, 1..=20);
                let goal = found.take("map.moves.goal", map.find(&goal)).unwrap_or(PlaceId(0));
                Moves::Pursuit(PursuitRules {
                    hounds,
                    hare: SideId::at(usize::from(hounds.index() == 0)),
                    first,
                    goal,
                    stalls,
                })
            }
        }
    }
}

impl PursuitRules {
    /// The game is solved outright, which bounds its size.
    pub fn check_pieces(&self, map: &MapDesign, pieces: &[FormationDesign], found: &mut Findings) {
        let placed = pieces.iter().filter(|piece| piece.kind == FormationKind::Piece && piece.place.is_some());
        let count = |side| placed.clone().filter(|piece| piece.side == side).count();
        let is_sound =
            (1..=3).contains(&count(self.hounds)) && count(self.hare) == 1 && count(self.hounds) + 1 == pieces.len();
        if !is_sound || map.places().count() > 20 {
            found.add(
                "map.moves",
                "A pursuit has one hare and up to three hounds, each with a place, on up to 20 places.",
            );
        }
    }
}

pub fn check_events(events: &[EventRow], moves: &Moves, found: &mut Findings) {
    let faces = events.iter().flat_map(|row| row.on.iter().copied());
    if !events.is_empty() && !Die::D6.has_just(faces) {
        found.add("map.events", "Events are thrown on a D6. Give each face from 1 to 6 exactly one row.");
    }
    for (index, row) in events.iter().enumerate() {
        let key = format!("map.events.{index}.effect");
        match (row.effect, moves) {
            (_, Moves::Pursuit(_)) => found.add(key, "A pursuit has no events. Remove them."),
            (
                EventEffect::IgnoreCards(_),
                Moves::Dice { .. } | Moves::InTurn { .. } | Moves::Sealed | Moves::Contest(_),
            ) => found.add(key, "This campaign has no cards to ignore. Use another effect."),
            (EventEffect::Sickness(strength) | EventEffect::Recruits(strength), _) => {
                found.within(key, strength.0, 1..=1000)
            }
            (EventEffect::IgnoreCards(count) | EventEffect::ForcedMarch(count), _) => found.within(key, count, 1..=30),
            _ => {}
        }
    }
}
