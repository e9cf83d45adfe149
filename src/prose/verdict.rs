//! What a side must do to win a battle, and how one ended.

use crate::battle::{Battle, BattleResult, Cause, Engagement, Verdict};
use crate::game::Role;
use crate::text::spelt;

/// `Valmont won` or `A draw`.
pub fn result_headline(engagement: &Engagement, result: BattleResult) -> String {
    result.winner().map_or("A draw".to_owned(), |side| format!("{} won", engagement.forces[side].banner.name))
}

pub fn verdict_sentence(engagement: &Engagement, verdict: Verdict) -> String {
    let Some(side) = verdict.result.winner() else {
        let reason = match verdict.cause {
            Cause::Losses => "Both sides broke at the same moment",
            Cause::Baseline | Cause::Town => "Each side had taken the other’s ground",
            Cause::Withdrawal => "Both sides withdrew",
            Cause::Nightfall => "Night fell with neither side beaten",
            Cause::Reported => "Neither side could claim the field",
        };
        return format!("{reason}: a draw.");
    };
    let (winner, loser) = (&engagement.forces[side].banner.name, &engagement.forces[side.other()].banner.name);
    match verdict.cause {
        Cause::Losses => format!("{winner} won: {loser} had lost too many to go on."),
        Cause::Baseline => format!("{winner} won by breaking through to the enemy’s baseline."),
        Cause::Town => format!("{winner} won by storming the town."),
        Cause::Withdrawal => format!("{winner} won: {loser} withdrew from the field."),
        Cause::Nightfall | Cause::Reported => format!("{winner} won the day."),
    }
}

/// `two of Ostrau’s baseline squares` or `the town`, if ground can win the battle.
pub fn objective(battle: &Battle, side: Role) -> Option<String> {
    let (_, needed) = battle.objective(side)?;
    Some(match (side, battle.town_to_take()) {
        (Role::Attacker, Some(_)) => "the town".to_owned(),
        _ => {
            format!("{} of {}’s baseline", spelt(needed, "square"), battle.engagement.forces[side.other()].banner.name)
        }
    })
}
