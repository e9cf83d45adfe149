//! The odds of a battle that is about to be fought.

use std::sync::Arc;

use crate::engine::battle::{Battle, Engagement, Venue};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::game::Pair;
use crate::engine::opponent::{Forecast, PlayStyle, Watch, exact, forecast};
use crate::engine::rules::RuleSet;
use crate::present::prose::Odds;

/// The forecast stops at this many runs, or sooner at about a second's decisions and dice.
const RUNS: u64 = 2400;
const STEPS: u64 = 400_000;
const USUAL_UNITS: u64 = 14;
const POSITIONS: usize = 1_500_000;

/// It is the same every time, and has nothing to do with the dice that the battle will get.
pub fn odds_of(rules: Arc<RuleSet>, engagement: Arc<Engagement>, watch: &Watch) -> Result<Odds> {
    let battle = Battle::new(rules, engagement, Venue::Board)?;
    let mut tally = Forecast::default();
    // A decision weighs every enemy, so a larger battle gets fewer.
    let steps = STEPS * USUAL_UNITS / USUAL_UNITS.max(battle.engagement.unit_count() as u64);
    while tally.runs() < RUNS && tally.steps < steps && !watch.is_cancelled() {
        // Two first, and then as many as the steps left will pay for, so that a large battle keeps to its time.
        let affordable = (steps - tally.steps) * tally.runs() / tally.steps.max(1);
        let runs = tally.runs()..RUNS.min(tally.runs() + affordable.clamp(2, 50));
        tally.join(&forecast(&battle, (runs, Seed(0)), Pair::default(), |_| Ok(None), watch)?);
    }
    Ok(Odds {
        exact: exact(&battle, Pair::new(PlayStyle::Best, PlayStyle::Best), POSITIONS, watch).ok(),
        names: Pair::each(|side| battle.engagement.forces[side].name.clone()),
        measure: battle.rules.measure,
        is_estimate: !battle.rules.has_board(),
        tally,
    })
}
