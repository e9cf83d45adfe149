//! The computer's levels, and a battle played out by two of them.

use std::fmt;
use std::str::FromStr;

use super::strong::{self, Playouts};
use super::{Watch, quick};
use crate::engine::battle::{Battle, BattleState, Choice, Fact};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::{Fault, refuse};
use crate::engine::game::{Game, Need, Pair, Role, Sink};
use crate::engine::text::advice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Commander {
    /// Any legal choice but giving up.
    Random,
    /// Looks one move ahead.
    #[default]
    Quick,
    /// Searches.
    Strong(Playouts),
    /// Always the first choice: units in list order, into the lowest-numbered sector.
    Listed,
}

impl FromStr for Commander {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        if let Some(budget) = name.trim().strip_prefix("strong:") {
            return match budget.parse().ok().filter(|playouts| (1..=Playouts::MOST.0).contains(playouts)) {
                Some(playouts) => Ok(Self::Strong(Playouts(playouts))),
                None => refuse!("\"{budget}\" is not a number of playouts. Give one from 1 to {}.", Playouts::MOST.0),
            };
        }
        let known = [Self::Random, Self::Quick, Self::STRONG, Self::Listed].map(|one| (one.to_string(), one));
        match known.iter().find(|(id, _)| id == name.trim()) {
            Some(&(_, commander)) => Ok(commander),
            None => refuse!("\"{name}\" is not a commander. {}", advice(name, known.iter().map(|(id, _)| id.as_str()))),
        }
    }
}

impl fmt::Display for Commander {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Random => f.write_str("random"),
            Self::Quick => f.write_str("quick"),
            Self::STRONG => f.write_str("strong"),
            Self::Strong(Playouts(playouts)) => write!(f, "strong:{playouts}"),
            Self::Listed => f.write_str("listed"),
        }
    }
}

impl Commander {
    pub const STRONG: Commander = Commander::Strong(Playouts::USUAL);

    /// Picks one of `choices`, the legal ones, knowing only what its side can see.
    pub fn choose(self, battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Choice {
        match battle.need(state) {
            Need::Choice(side) => self.choose_for(side, battle, state, choices, roller),
            _ => Choice::Done,
        }
    }

    fn choose_for(
        self,
        side: Role,
        battle: &Battle,
        state: &BattleState,
        choices: &[Choice],
        roller: &mut Roller,
    ) -> Choice {
        if let [only] = choices {
            return *only;
        }
        let Some((battle, state)) = battle.seen_by(side, state) else {
            return self.decide(battle, state, choices, roller);
        };
        // Targets come in the order of the enemy's list, which would tell a real unit from a blank.
        let mut choices = choices.to_vec();
        choices.sort_by_key(|choice| match *choice {
            Choice::Attack(target) => (0, state[target].at, battle.guise(&state, target)),
            Choice::Fire(target) => (1, state[target].at, battle.guise(&state, target)),
            _ => (2, None, None),
        });
        self.decide(&battle, &state, &choices, roller)
    }

    fn decide(self, battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Choice {
        let choice = match (self, choices) {
            (Self::Listed, _) | (Self::Random, [Choice::Withdraw(_), ..]) => choices.first().copied(),
            (Self::Random, _) => roller.pick(choices),
            (Self::Quick, _) => quick::choose(battle, state, choices, roller),
            (Self::Strong(playouts), _) => strong::choose(battle, state, choices, playouts, roller),
        };
        choice.unwrap_or(Choice::Done)
    }
}

/// The streams that one step, or one run of a forecast, draws on.
pub struct Luck {
    pub dice: Roller,
    pub computer: Roller,
}

impl Luck {
    pub fn new(seed: Seed, index: u64) -> Self {
        Self { dice: Roller::new(seed, Purpose::Dice, index), computer: Roller::new(seed, Purpose::Computer, index) }
    }
}

/// Plays a battle to its end, or until `watch` is cancelled, and returns how many decisions and dice that took.
pub fn fight_out(
    battle: &Battle,
    state: &mut BattleState,
    commanders: Pair<Commander>,
    luck: &mut Luck,
    watch: &Watch,
    facts: &mut impl Sink<Fact>,
) -> u64 {
    let mut choices = Vec::new();
    let mut steps = 0;
    loop {
        match battle.need(state) {
            Need::Nothing => return steps,
            Need::Choice(_) if watch.is_cancelled() => return steps,
            Need::Throw(_, die) => battle.throw(state, luck.dice.throw(die), facts),
            Need::Choice(side)
                if commanders[side] == Commander::Quick
                    && !battle.has_secrets()
                    && let Some((first, second)) = quick::intention(battle, state, &mut luck.computer) =>
            {
                battle.choose(state, first, facts);
                if let Some(second) = second {
                    battle.choose(state, second, facts);
                    steps += 1;
                }
            }
            Need::Choice(side) => {
                choices.clear();
                battle.choices(state, &mut choices);
                let choice = commanders[side].choose_for(side, battle, state, &choices, &mut luck.computer);
                battle.choose(state, choice, facts);
            }
        }
        steps += 1;
    }
}
