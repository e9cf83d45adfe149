//! How a battle ended.

use crate::engine::battle::{BattleResult, Cause, Engagement, Verdict};
use crate::engine::game::Role;

/// `Valmont won` or `A draw`.
pub fn result_headline(engagement: &Engagement, result: BattleResult) -> String {
    result.winner().map_or("A draw".to_owned(), |side| format!("{} won", engagement.forces[side].banner.name))
}

pub fn verdict_sentence(engagement: &Engagement, verdict: Verdict) -> String {
    let Some(side) = verdict.result.winner() else {
        let reason = match verdict.cause {
            Cause::Exhaustion => "Both sides were exhausted, and had suffered alike",
            Cause::Losses | Cause::Kills => "Both sides broke at the same moment",
            Cause::Baseline | Cause::Town | Cause::Objective => "Each side had taken the other’s ground",
            Cause::Withdrawal => "Both sides withdrew",
            Cause::Nightfall => "Night fell with neither side beaten",
            Cause::Reported => "Neither side could claim the field",
        };
        return format!("{reason}: a draw.");
    };
    let winner = &engagement.forces[side].banner.name;
    let loser = &engagement.forces[side.other()].banner.name;
    match verdict.cause {
        Cause::Losses => format!("{winner} won: {loser} had lost too many to go on."),
        Cause::Baseline => format!("{winner} won by breaking through to the enemy’s baseline."),
        Cause::Town => format!("{winner} won by storming the town."),
        Cause::Withdrawal => format!("{winner} won: {loser} withdrew from the field."),
        Cause::Objective => {
            let objective = engagement.terms.sides[side].objective.as_ref();
            format!("{winner} won by reaching {}.", objective.map_or("its objective", |objective| &objective.name))
        }
        Cause::Kills => format!("{winner} won by destroying enough of the enemy’s units."),
        Cause::Exhaustion => format!("{winner} won: both sides were exhausted, but {loser} had suffered more."),
        Cause::Nightfall => format!("{winner} won by holding out until nightfall."),
        Cause::Reported => format!("{winner} won the day."),
    }
}

/// What must be said of a battle that the app has fought under rules with no board.
pub fn estimate_note(rules: &crate::engine::rules::RuleSet) -> Option<String> {
    let how = if rules.is_stand_in { "with a plain throw of ours in place of your rules" } else { "with no manoeuvre" };
    (!rules.has_board()).then(|| format!("This is an estimate: the units were lined up against each other, {how} †."))
}

/// As [`result_headline`], with the score if there is one, the winner's first.
pub fn report_headline(report: &crate::engine::campaign::Report) -> String {
    let result = report.outcome.verdict.result;
    let first = result.winner().unwrap_or(Role::Attacker);
    let score = report.outcome.score.map(|score| format!(", {}–{}", score[first], score[first.other()]));
    result_headline(&report.engagement, result) + &score.unwrap_or_default()
}
