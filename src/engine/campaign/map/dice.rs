//! A turn of dice: a throw for who goes first, and each side's throw for its marches.

use super::{MapClerk, Phase, halves_moves};
use crate::engine::campaign::{Event, SideId};
use crate::engine::dice::Face;

impl MapClerk<'_> {
    pub(super) fn throw_initiative(&mut self, side: SideId, face: Face) {
        let (fortunes, ledger) = (&mut self.war.fortunes, &*self.clerk.ledger);
        fortunes[side.index()].throws.push(face);
        let throws = |side: &SideId| &fortunes[side.index()].throws;
        // A side throws while its dice so far could not be told from another's.
        let is_tied =
            |side: &SideId| ledger.sides().any(|other| other != *side && throws(&other).starts_with(throws(side)));
        if let Some(next) = ledger.sides().filter(is_tied).min_by_key(|side| throws(side).len()) {
            return self.war.phase = Phase::Initiative(next);
        }
        self.war.waiting = ledger.sides().collect();
        self.war.waiting.sort_by_key(throws);
        let faces = self.war.waiting.iter().rev().filter_map(|&side| self.war.initiative(side)).collect();
        if let Some(&first) = self.war.waiting.last() {
            self.clerk.note(Event::Initiative { first: self.clerk.ledger.named_side(first), faces });
        }
        self.next_side();
    }

    pub(super) fn throw_moves(&mut self, side: SideId, face: Face) {
        let thrown = if halves_moves(self.map, self.clerk.ledger, side) { face.0 / 2 } else { face.0 };
        let moves = thrown + std::mem::take(&mut self.war.fortunes[side.index()].extra_marches);
        self.war.moves_left = moves;
        self.clerk.note(Event::Allowance { side: self.clerk.ledger.named_side(side), face, moves });
        self.go_on_marching(side);
    }

    pub(super) fn next_side(&mut self) {
        match self.war.waiting.pop() {
            Some(side) if self.clerk.ledger.in_field().any(|(_, formation, _)| formation.side == side) => {
                match self.map.moves {
                    crate::engine::campaign::Moves::InTurn { marches } => {
                        self.war.allow_in_turn(self.clerk.ledger, side, marches);
                        self.go_on_marching(side)
                    }
                    _ => self.war.phase = Phase::MoveDie(side),
                }
            }
            Some(_) => self.next_side(),
            None => self.end_turn(),
        }
    }
}
