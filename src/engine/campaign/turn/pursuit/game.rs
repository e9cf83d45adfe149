//! The old game of hare and hounds: one piece moves one link, and nobody fights.

use std::convert::Infallible;

use smallvec::SmallVec;

use crate::engine::campaign::{MapDesign, PlaceId, PursuitRules, SideId};
use crate::engine::dice::Face;
use crate::engine::game::{Decisive, Game, Need, Sink};

#[derive(Clone, Copy)]
pub struct Pursuit<'a> {
    pub map: &'a MapDesign,
    pub rules: &'a PursuitRules,
}

/// All that matters of a pursuit, small enough to search.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chase {
    /// Sorted, since one hound is as good as another.
    pub hounds: SmallVec<[PlaceId; 3]>,
    pub hare: PlaceId,
    pub stalls: u8,
    pub to_move: SideId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub from: PlaceId,
    pub to: PlaceId,
}

impl Pursuit<'_> {
    pub fn other(self, side: SideId) -> SideId {
        if side == self.rules.hounds { self.rules.hare } else { self.rules.hounds }
    }

    fn gain_east(self, bound: Bound) -> f32 {
        self.map.place(bound.to).at.x - self.map.place(bound.from).at.x
    }

    pub fn is_backwards(self, side: SideId, bound: Bound) -> bool {
        side == self.rules.hounds && self.gain_east(bound) < 0.0
    }

    fn bounds(self, chase: &Chase) -> impl Iterator<Item = Bound> {
        let is_hounds = chase.to_move == self.rules.hounds;
        let pieces = if is_hounds { &chase.hounds[..] } else { std::slice::from_ref(&chase.hare) };
        let all =
            pieces.iter().flat_map(move |&from| self.map.place(from).links.iter().map(move |&to| Bound { from, to }));
        let free = all.filter(|bound| bound.to != chase.hare && !chase.hounds.contains(&bound.to));
        free.filter(move |&bound| !self.is_backwards(chase.to_move, bound))
    }
}

impl Game for Pursuit<'_> {
    type Player = SideId;
    type Subgame = Infallible;
    type State = Chase;
    type Choice = Bound;
    type Fact = Infallible;

    fn need(&self, chase: &Chase) -> Need<SideId> {
        if self.winner(chase).is_some() { Need::Nothing } else { Need::Choice(chase.to_move) }
    }

    fn choices(&self, chase: &Chase, choices: &mut Vec<Bound>) {
        choices.extend(self.bounds(chase));
    }

    fn choose(&self, chase: &mut Chase, bound: Bound, _: &mut impl Sink<Infallible>) {
        for piece in chase.hounds.iter_mut().chain([&mut chase.hare]).filter(|piece| **piece == bound.from) {
            *piece = bound.to;
        }
        chase.hounds.sort_unstable();
        if chase.to_move == self.rules.hounds {
            chase.stalls = if self.gain_east(bound) > 0.0 { 0 } else { chase.stalls + 1 };
        }
        chase.to_move = self.other(chase.to_move);
    }

    fn throw(&self, _: &mut Chase, _: Face, _: &mut impl Sink<Infallible>) {
        debug_assert!(false, "a pursuit has no dice");
    }
}

/// Hounds never go back and may stall only so long, so no position can come round again.
impl Decisive for Pursuit<'_> {
    /// A side that cannot move has lost, even if its enemy has just stalled once too often.
    fn winner(&self, chase: &Chase) -> Option<SideId> {
        if chase.hare == self.rules.goal {
            Some(self.rules.hare)
        } else if self.bounds(chase).next().is_none() {
            Some(self.other(chase.to_move))
        } else {
            (chase.stalls >= self.rules.stalls).then_some(self.rules.hare)
        }
    }
}
