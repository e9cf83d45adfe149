//! The computer's choices at a real table, where it knows the rosters and the ticks but not where anything stands.

use crate::engine::battle::{Battle, BattleState, Choice, Fight, Phase, UnitIx};
use crate::engine::combat::{CombatStage, Response};
use crate::engine::game::{Game, Pair};
use crate::engine::rules::{Attack, Strength};

/// How much more it is worth to hit a unit that one hit could finish.
const FINISHING: f32 = 1.5;

/// `None` for a question that only the player, who sees the table, can answer.
pub fn table_choice(battle: &Battle, state: &BattleState) -> Option<Choice> {
    match state.phase {
        // Engaged units fight first and for nothing, so it is never worth waiting.
        Phase::Order { .. } => Some(Choice::GoFirst(true)),
        Phase::Foe { unit } => best_blow(battle, state, unit, battle.legal(state)),
        Phase::Fight(fight) if matches!(fight.combat.stage, CombatStage::Respond { .. }) => {
            Some(Choice::Respond(if holds_good_ground(battle, state, &fight) {
                Response::Stand
            } else {
                Response::Retreat
            }))
        }
        _ => None,
    }
}

/// It pays to stay in cover or on a hill, if the price neither finishes the unit nor brings the army near to breaking.
fn holds_good_ground(battle: &Battle, state: &BattleState, fight: &Fight) -> bool {
    let CombatStage::Respond { on, price } = fight.combat.stage else { return false };
    let senses = &battle.rules.senses;
    let to_spare = battle.endurance(state, battle.troop(fight.units[on]).side) - fight.combat.effects[on].lost;
    fight.combat.fighters[on].words.has_any(senses.cover | senses.uphill)
        && fight.combat.could_stand(&battle.rules)
        && to_spare > price + Strength::ONE
}

/// Of the shots and charges that the player says are within its reach. Where they are alike, the weakest enemy is picked.
pub fn best_blow(battle: &Battle, state: &BattleState, unit: UnitIx, blows: Vec<Choice>) -> Option<Choice> {
    let worth = |blow: Choice| {
        let (attack, target) = match blow {
            Choice::Fire(target) => (Attack::Fire, target),
            Choice::Attack(target) => (Attack::Melee, target),
            _ => return None,
        };
        let harm = battle.expected_harm(state, attack, Pair::new(unit, target), Pair::default());
        let left = state[target].remains.strength;
        let dealt = harm.defender * if left <= Strength::ONE { FINISHING } else { 1.0 };
        Some((blow, dealt - harm.attacker - 0.001 * left.0 as f32))
    };
    blows
        .into_iter()
        .filter_map(worth)
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|best| best.0)
}
