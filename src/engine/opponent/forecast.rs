//! Many runs of one battle. Each run's luck comes from its index, so threads never change the result.

use std::ops::Range;

use rayon::prelude::*;

use super::{Commander, Forecast, Luck, Watch, fight_out};
use crate::engine::battle::{Battle, BattleResult, Phase};
use crate::engine::board::Ground;
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::game::{Pair, Role, Unrecorded};

/// `ground_for` gives a run its own ground, if each is thrown afresh. A cancelled forecast has the runs that finished.
pub fn forecast(
    battle: &Battle,
    (runs, seed): (Range<u64>, Seed),
    commanders: Pair<Commander>,
    ground_for: impl Fn(u64) -> Result<Option<Ground>> + Sync,
    watch: &Watch,
) -> Result<Forecast> {
    let run = |(mut battle, mut tally): (Box<Battle>, Forecast), index: u64| -> Result<_> {
        if let Some(ground) = ground_for(index)? {
            battle.move_to(ground)?;
        }
        tally.join_run(&battle, commanders, &mut Luck::new(seed, index), watch);
        Ok((battle, tally))
    };
    let wanted = runs.into_par_iter().take_any_while(|_| !watch.is_cancelled());
    let parts = wanted.try_fold(|| (Box::new(battle.clone()), Forecast::default()), run);
    parts.map(|part| part.map(|(_, tally)| tally)).try_reduce(Forecast::default, |mut one, two| {
        one.join(&two);
        Ok(one)
    })
}

impl Forecast {
    fn join_run(&mut self, battle: &Battle, commanders: Pair<Commander>, luck: &mut Luck, watch: &Watch) {
        let mut state = battle.start(&mut Unrecorded);
        let steps = fight_out(battle, &mut state, commanders, luck, watch, &mut Unrecorded);
        let Phase::Over(verdict) = state.phase else { return };
        *match verdict.result {
            BattleResult::Attacker => &mut self.attacker,
            BattleResult::Defender => &mut self.defender,
            BattleResult::Draw => &mut self.draw,
        } += 1;
        self.steps += steps;
        self.turns.count(state.turn.into(), 1);
        Role::BOTH.into_iter().for_each(|side| self.losses[side].count(battle.lost(&state, side).0 as usize, 1));
        watch.count();
    }
}
