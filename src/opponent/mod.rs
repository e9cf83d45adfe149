//! Computer players, and forecasts made by letting them play.

mod forecast;
mod marshal;
mod pursuer;
mod quick_grid;
mod quick_line;
mod quick_sectors;
mod strategist;

use std::str::FromStr;

pub use forecast::{Tally, forecast};
pub use pursuer::Solver;
pub use strategist::campaign_order;

use crate::battle::{Battle, BattleState, Choice, Fact};
use crate::dice::{Purpose, Roller, Seed};
use crate::fault::{Fault, refuse};
use crate::game::{Game, Need, Pair, Role, Sink};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Commander {
    /// Any legal choice but giving up.
    Random,
    /// Looks one move ahead.
    #[default]
    Quick,
    /// Always the first choice: units in list order, into the lowest-numbered sector.
    Listed,
}

impl FromStr for Commander {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        match name.trim() {
            "random" => Ok(Self::Random),
            "quick" => Ok(Self::Quick),
            "listed" => Ok(Self::Listed),
            other => {
                refuse!("\"{other}\" is not a commander. {}", crate::text::advice(other, ["random", "quick", "listed"]))
            }
        }
    }
}

impl Commander {
    /// Picks one of `choices`, the legal ones, knowing only what its side can see.
    pub fn choose(self, battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Choice {
        let side = match battle.need(state) {
            Need::Choice(side) if choices.len() > 1 => side,
            _ => return choices.first().copied().unwrap_or(Choice::Done),
        };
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
            (Self::Quick, _) if battle.rules.has_grid() => quick_grid::choose(battle, state, choices, roller),
            (Self::Quick, _) if !battle.rules.has_sectors() => quick_line::choose(battle, state, choices, roller),
            (Self::Quick, _) => quick_sectors::choose(battle, state, choices, roller),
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

/// Plays a battle to its end, and returns how many decisions and dice that took.
pub fn fight_out(
    battle: &Battle,
    state: &mut BattleState,
    commanders: Pair<Commander>,
    luck: &mut Luck,
    facts: &mut impl Sink<Fact>,
) -> u64 {
    let (mut choices, mut steps) = (Vec::new(), 0);
    loop {
        match battle.need(state) {
            Need::Nothing => return steps,
            Need::Throw(_, die) => battle.throw(state, luck.dice.throw(die), facts),
            Need::Choice(side) => {
                choices.clear();
                battle.choices(state, &mut choices);
                let choice = commanders[side].choose(battle, state, &choices, &mut luck.computer);
                battle.choose(state, choice, facts);
            }
        }
        steps += 1;
    }
}

/// Whether a side should leave the field to save its army.
fn is_hopeless(battle: &Battle, state: &BattleState, side: Role) -> bool {
    let (own, enemy) = (battle.endurance(state, side).0, battle.endurance(state, side.other()).0);
    let unit = battle.rules.types.first().map_or(2, |kind| kind.strength.0).max(2);
    let has_suffered = !battle.lost(state, side).is_none();
    battle.engagement.forces[side].has_way_back && has_suffered && own <= unit && enemy >= own + 2 * unit
}

/// The option of highest value. A little noise breaks ties, so that list order never decides.
fn best<T: Copy>(options: &[T], noise: f32, roller: &mut Roller, mut value: impl FnMut(T) -> f32) -> Option<T> {
    let valued = options.iter().map(|&option| (option, value(option) + roller.between(0.0, noise)));
    valued.max_by(|one, two| one.1.total_cmp(&two.1)).map(|(option, _)| option)
}
