//! Perfect play, for any game between two players that has no dice and no draws.

use std::collections::HashMap;
use std::convert::Infallible;

use super::{Game, Need, Unrecorded};

/// A game that somebody always wins, and in which no position can come round again.
pub trait Decisive: Game<Subgame = Infallible> {
    /// `None` while there is a choice to be made.
    fn winner(&self, state: &Self::State) -> Option<Self::Player>;
}

/// Who wins with best play, and in how many moves of either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution<Player> {
    pub winner: Player,
    pub plies: u16,
}

impl<Player: Copy + Eq> Solution<Player> {
    /// A win is best soonest, and a loss latest.
    pub fn worth_to(self, player: Player) -> i32 {
        (i32::from(u16::MAX) - i32::from(self.plies)) * if self.winner == player { 1 } else { -1 }
    }
}

pub struct Solver<G: Decisive> {
    game: G,
    known: HashMap<G::State, Solution<G::Player>>,
}

impl<G: Decisive> Solver<G> {
    pub fn new(game: G) -> Self {
        Self { game, known: HashMap::new() }
    }

    /// `None` only if the game breaks its word, and stops with no winner.
    pub fn solve(&mut self, state: &G::State) -> Option<Solution<G::Player>> {
        if let Some(&known) = self.known.get(state) {
            return Some(known);
        }
        let Need::Choice(player) = self.game.need(state) else {
            return Some(Solution { winner: self.game.winner(state)?, plies: 0 });
        };
        let replies = self.game.legal(state).into_iter().filter_map(|choice| self.solve_after(state, choice));
        let best = replies.max_by_key(|reply| reply.worth_to(player))?;
        let solution = Solution { plies: best.plies + 1, ..best };
        self.known.insert(state.clone(), solution);
        Some(solution)
    }

    pub fn solve_after(&mut self, state: &G::State, choice: G::Choice) -> Option<Solution<G::Player>> {
        let mut next = state.clone();
        self.game.choose(&mut next, choice, &mut Unrecorded);
        self.solve(&next)
    }
}
