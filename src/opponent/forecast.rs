//! Many runs of one battle. Each run's luck comes from its index, so threads never change the result.

use rayon::prelude::*;

use super::{Commander, Luck, fight_out};
use crate::battle::{Battle, BattleResult};
use crate::dice::Seed;
use crate::fault::Result;
use crate::game::{Pair, Unrecorded};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub attacker: u64,
    pub defender: u64,
    pub draw: u64,
    pub turns: u64,
    /// Decisions and dice.
    pub steps: u64,
}

impl Tally {
    pub fn runs(self) -> u64 {
        self.attacker + self.defender + self.draw
    }

    pub fn share(self, count: u64) -> f64 {
        count as f64 / self.runs().max(1) as f64
    }

    /// The widest 95% margin of the three shares, by Wilson's interval, which holds near 0 and 1 as well.
    pub fn margin(self) -> f64 {
        const Z: f64 = 1.96;
        let runs = self.runs().max(1) as f64;
        let margin = |share: f64| Z * (runs * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (runs + Z * Z);
        [self.attacker, self.defender, self.draw].map(|count| margin(self.share(count))).into_iter().fold(0.0, f64::max)
    }

    fn plus(self, other: Tally) -> Tally {
        Tally {
            attacker: self.attacker + other.attacker,
            defender: self.defender + other.defender,
            draw: self.draw + other.draw,
            turns: self.turns + other.turns,
            steps: self.steps + other.steps,
        }
    }
}

/// `battle_for` gives each run's battle, since each may be on freshly thrown ground.
pub fn forecast<B: std::borrow::Borrow<Battle>>(
    runs: u64,
    seed: Seed,
    commanders: Pair<Commander>,
    battle_for: impl Fn(u64) -> Result<B> + Sync,
) -> Result<Tally> {
    let run = |index: u64| {
        let battle = battle_for(index)?;
        let battle = battle.borrow();
        let mut state = battle.start(&mut Unrecorded);
        let steps = fight_out(battle, &mut state, commanders, &mut Luck::new(seed, index), &mut Unrecorded);
        let result = battle.outcome(&state).map(|outcome| outcome.verdict.result);
        let [attacker, defender, draw] = BattleResult::ALL.map(|kind| u64::from(result == Some(kind)));
        Ok(Tally { attacker, defender, draw, turns: state.turn.into(), steps })
    };
    (0..runs).into_par_iter().map(run).try_reduce(Tally::default, |one, two| Ok(one.plus(two)))
}
