//! Picks up a turn after the umpire has changed things under it.

use super::{MapClerk, MapWar, Phase};
use crate::engine::campaign::{Ending, FormationKind, Moves, PlaceId, SideId, Status};

impl MapWar {
    /// Whether a move is half done, so that the umpire must wait for its end.
    pub(in crate::engine::campaign) fn is_in_mid_move(&self) -> bool {
        matches!(self.phase, Phase::Retreat { .. } | Phase::Crossing { .. })
    }

    pub(in crate::engine::campaign) fn hand_over(&mut self, place: PlaceId, side: Option<SideId>) {
        self.owners[place.index()] = side;
    }
}

impl MapClerk<'_> {
    pub fn resume(&mut self, is_new_turn: bool) {
        let ledger = &*self.clerk.ledger;
        match (self.war.phase, &self.map.moves) {
            (Phase::Over { .. }, _) => {}
            _ if is_new_turn => {
                self.war.pack.end_card();
                self.war.open_turn(self.map, ledger)
            }
            (Phase::March(side), Moves::Pursuit(rules)) => {
                if let Some(winner) = self.war.chase(rules, ledger, side).winner(self.map, rules) {
                    self.end(Some(winner), Ending::Told(format!("That left the game to {}.", ledger[winner].name)));
                }
            }
            (Phase::Battle { attacker, place }, _) => {
                let (side, from) = (ledger[attacker].side, ledger[attacker].place());
                let is_beside = from.is_some_and(|from| self.map.place(from).links.contains(&place));
                let has_friend_there = ledger
                    .in_field()
                    .any(|(_, one, at)| at == place && one.side == side && one.kind == FormationKind::Army);
                if !is_beside || has_friend_there || ledger.enemies_at(side, place).next().is_none() {
                    self.go_on_marching(side);
                }
            }
            (Phase::Summons(id), _) if ledger[id].status != (Status::Awaited { due: None }) => self.summon(),
            _ => {}
        }
    }
}
