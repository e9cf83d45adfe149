//! The old game of hare and hounds: one piece moves one link, and nobody fights.

use smallvec::SmallVec;

use super::{MapClerk, MapWar, Phase};
use crate::engine::campaign::{Ending, Ledger, MapDesign, PlaceId, PursuitRules, SideId};

impl PursuitRules {
    pub(super) fn may_step(&self, map: &MapDesign, side: SideId, from: PlaceId, to: PlaceId) -> bool {
        side != self.hounds || map.place(to).at.x >= map.place(from).at.x
    }

    pub(super) fn stalls_after(&self, map: &MapDesign, stalls: u8, side: SideId, from: PlaceId, to: PlaceId) -> u8 {
        match side == self.hounds {
            true if map.place(to).at.x > map.place(from).at.x => 0,
            true => stalls + 1,
            false => stalls,
        }
    }

    fn other(&self, side: SideId) -> SideId {
        if side == self.hounds { self.hare } else { self.hounds }
    }
}

/// All that matters of a pursuit, small enough to search.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chase {
    /// Sorted, since one hound is as good as another.
    hounds: SmallVec<[PlaceId; 3]>,
    hare: PlaceId,
    stalls: u8,
    pub to_move: SideId,
}

impl Chase {
    /// Each move as the place left and the place entered.
    pub fn steps<'a>(
        &'a self,
        map: &'a MapDesign,
        rules: &'a PursuitRules,
    ) -> impl Iterator<Item = (PlaceId, PlaceId)> + 'a {
        let pieces = if self.to_move == rules.hounds { &self.hounds[..] } else { std::slice::from_ref(&self.hare) };
        let all = pieces.iter().flat_map(|&from| map.place(from).links.iter().map(move |&to| (from, to)));
        all.filter(|&(from, to)| {
            to != self.hare && !self.hounds.contains(&to) && rules.may_step(map, self.to_move, from, to)
        })
    }

    pub fn after(&self, map: &MapDesign, rules: &PursuitRules, (from, to): (PlaceId, PlaceId)) -> Chase {
        let moved = |at: PlaceId| if at == from { to } else { at };
        let mut hounds: SmallVec<[PlaceId; 3]> = self.hounds.iter().copied().map(moved).collect();
        hounds.sort_unstable();
        let stalls = rules.stalls_after(map, self.stalls, self.to_move, from, to);
        Chase { hounds, hare: moved(self.hare), stalls, to_move: rules.other(self.to_move) }
    }

    /// A side that cannot move has lost, even if its enemy has just stalled once too often.
    pub fn winner(&self, map: &MapDesign, rules: &PursuitRules) -> Option<SideId> {
        match self.steps(map, rules).next() {
            _ if self.hare == rules.goal => Some(rules.hare),
            None => Some(rules.other(self.to_move)),
            Some(_) => (self.stalls >= rules.stalls).then_some(rules.hare),
        }
    }
}

impl MapWar {
    pub fn chase(&self, rules: &PursuitRules, ledger: &Ledger, to_move: SideId) -> Chase {
        let of = |side| ledger.in_field().filter(move |(_, piece, _)| piece.side == side).map(|(.., at)| at);
        let mut hounds: SmallVec<[PlaceId; 3]> = of(rules.hounds).collect();
        hounds.sort_unstable();
        Chase { hounds, hare: of(rules.hare).next().unwrap_or(rules.goal), stalls: self.stalls, to_move }
    }

    pub fn stalls(&self) -> u8 {
        self.stalls
    }
}

impl MapClerk<'_> {
    pub(super) fn after_step(&mut self, rules: &PursuitRules, side: SideId) {
        let chase = self.war.chase(rules, self.clerk.ledger, rules.other(side));
        let story = match chase.winner(self.map, rules) {
            None if side == rules.first => {
                return (self.war.phase, self.war.moves_left) = (Phase::March(chase.to_move), 1);
            }
            None => return self.end_turn(),
            Some(winner) if winner == rules.hounds => "The hare had nowhere left to run, and the hounds had won.",
            Some(_) if chase.hare == rules.goal => "The hare had slipped through the pack, and was home.",
            Some(_) => "The hounds could get no further, and the hare had won.",
        };
        self.end(chase.winner(self.map, rules), Ending::Told(story.to_owned()));
    }
}
