//! The `quick` commander in an estimate: it takes every shot, and any charge that is not plainly a bad one.

use super::giving_up::is_hopeless;
use crate::engine::battle::{Battle, BattleState, Choice, Phase, UnitIx};
use crate::engine::game::Pair;
use crate::engine::rules::Attack;

pub(super) fn value(battle: &Battle, state: &BattleState, choice: Choice) -> f32 {
    // Patience wears out, so that two wary armies still come to blows.
    let boldness = 1.0 + 0.15 * f32::from(state.turn);
    let value = |unit: UnitIx, action: Choice| match action {
        Choice::Attack(target) => {
            let harm = battle.expected_harm(state, Attack::Melee, Pair::new(unit, target), Pair::default());
            boldness * harm.defender - harm.attacker
        }
        _ => 1.0,
    };
    match (state.phase, choice) {
        (Phase::Pick, Choice::Unit(unit)) => {
            let mut best = f32::MIN;
            battle.each_action(state, unit, |action| best = best.max(value(unit, action)));
            best
        }
        (Phase::Act { unit }, _) => value(unit, choice),
        (Phase::Withdrawal { side, .. }, Choice::Withdraw(withdraws)) => {
            f32::from(withdraws == is_hopeless(battle, state, side))
        }
        _ => 0.0,
    }
}
