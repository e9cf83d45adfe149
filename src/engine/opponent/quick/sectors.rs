//! The `quick` commander in sectors: it looks for the duels that it is likeliest to win.

use crate::engine::battle::{Battle, BattleState, Choice, Phase, UnitIx};
use crate::engine::board::Area;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Attack;

pub(super) fn value(battle: &Battle, state: &BattleState, choice: Choice) -> f32 {
    match (state.phase, choice) {
        (Phase::Deploy { side, unit: None }, Choice::Unit(unit)) => {
            let empty = battle.board.baseline(side).iter().filter(|&&area| !battle.is_held(state, side, area));
            empty.map(|&area| prospects(battle, state, unit, area)).fold(f32::MIN, f32::max)
        }
        (Phase::Deploy { unit: Some(unit), .. }, Choice::Area(to))
        | (Phase::Replace { to, .. }, Choice::Unit(unit)) => prospects(battle, state, unit, to),
        (Phase::Outflank { unit }, Choice::Attack(target)) => {
            let units = Pair::new(unit, target);
            let combat = battle.combat(state, Attack::Melee, units, Pair::each(|role| state[units[role]].at));
            // Of two equal shots, take the enemy that is doing best in its own sector.
            let menace = state[target].at.map_or(0.0, |at| prospects(battle, state, target, at));
            combat.score(&battle.rules, Role::Attacker).chance() * (2.0 + menace)
        }
        (Phase::Sector { side }, Choice::Sector(sector)) => {
            match [side, side.other()].map(|side| battle.in_sector(state, side, sector)) {
                [Some(unit), Some(_)] => state[unit].at.map_or(0.0, |at| prospects(battle, state, unit, at)),
                [Some(_), None] => 1.0,
                _ => -1.0,
            }
        }
        _ => 0.0,
    }
}

/// A unit's edge over the enemy in a sector or, if that is not yet known, over any that may come.
fn prospects(battle: &Battle, state: &BattleState, unit: UnitIx, area: Area) -> f32 {
    let enemy = battle.troop(unit).side.other();
    if let Some(facing) = battle.in_sector(state, enemy, battle.board.cell(area).column) {
        return edge(battle, state, Pair::new(unit, facing), Pair::new(Some(area), state[facing].at));
    }
    let edges: Vec<f32> = battle
        .fighting(state, enemy)
        .map(|other| edge(battle, state, Pair::new(unit, other), Pair::new(Some(area), None)))
        .collect();
    edges.iter().sum::<f32>() / edges.len().max(1) as f32
}

/// The chance of outliving an enemy, less the chance of being outlived.
fn edge(battle: &Battle, state: &BattleState, units: Pair<UnitIx>, areas: Pair<Option<Area>>) -> f32 {
    let rules = &battle.rules;
    let combat = battle.combat(state, Attack::Melee, units, areas);
    let hit = Pair::each(|role| combat.score(rules, role).chance());
    let kills = |role: Role| hit[role] * if combat.strikes_first(rules, role) { 1.0 } else { 1.0 - hit[role.other()] };
    let decisive = 1.0 - (1.0 - hit.attacker) * (1.0 - hit.defender);
    (kills(Role::Attacker) - kills(Role::Defender)) / decisive.max(f32::EPSILON)
}
