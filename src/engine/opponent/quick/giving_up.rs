//! When a battle is no longer worth fighting.

use crate::engine::battle::{Battle, BattleState};
use crate::engine::game::Role;

/// Whether a side should leave the field to save its army.
pub fn is_hopeless(battle: &Battle, state: &BattleState, side: Role) -> bool {
    if !battle.engagement.forces[side].has_way_back {
        return false;
    }
    let own = battle.endurance(state, side).0;
    let enemy = battle.endurance(state, side.other()).0;
    let unit = battle.rules.types.first().map_or(2, |kind| kind.strength.0).max(2);
    let has_suffered = !battle.lost(state, side).is_none();
    has_suffered && own <= unit && enemy >= own + 2 * unit
}
