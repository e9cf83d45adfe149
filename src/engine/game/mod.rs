//! A game is a state machine that asks. Whoever runs it supplies the choices and the dice.

mod odds;
mod perfect;
mod role;
mod search;
mod solve;

use std::convert::Infallible;
use std::hash::Hash;

pub use odds::{Chance, as_fraction, endings, fewest_dice};
pub use perfect::{Decisive, Solver};
pub use role::{Pair, Role};
pub use search::{Effort, Guide, search};
pub use solve::{Fork, Puzzle, solve};

use crate::engine::dice::{Die, Face};

/// What a game wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need<Player = Role, Subgame = Infallible> {
    Choice(Player),
    Throw(Player, Die),
    /// The outcome of another game.
    Subgame(Subgame),
    Nothing,
}

/// The fixed part of a game: its rules, board and forces. All that changes is in its `State`.
pub trait Game {
    /// Whoever can be asked. There may be any number of them.
    type Player: Copy + Eq;
    /// Another game that this one may wait for, as a war does for a battle. `Infallible` if there is none.
    type Subgame: Eq;
    type State: Clone + Eq + Hash;
    type Choice: Copy + Eq;
    type Fact;

    fn need(&self, state: &Self::State) -> Need<Self::Player, Self::Subgame>;

    /// Adds the legal choices to `choices`. There is at least one whenever a choice is needed.
    fn choices(&self, state: &Self::State, choices: &mut Vec<Self::Choice>);

    /// Applies one of the legal choices.
    fn choose(&self, state: &mut Self::State, choice: Self::Choice, facts: &mut impl Sink<Self::Fact>);

    /// Applies a face of the die that is needed.
    fn throw(&self, state: &mut Self::State, face: Face, facts: &mut impl Sink<Self::Fact>);

    fn legal(&self, state: &Self::State) -> Vec<Self::Choice> {
        let mut choices = Vec::new();
        self.choices(state, &mut choices);
        choices
    }
}

/// Where a game reports what happened.
pub trait Sink<Fact> {
    fn note(&mut self, fact: Fact);
}

impl<Fact> Sink<Fact> for Vec<Fact> {
    fn note(&mut self, fact: Fact) {
        self.push(fact);
    }
}

/// The sink for forecasts and previews.
pub struct Unrecorded;

impl<Fact> Sink<Fact> for Unrecorded {
    fn note(&mut self, _: Fact) {}
}
