//! What a side must do to win a battle, and how one ended.

use crate::battle::{Battle, BattleResult, Cause, Engagement, Verdict};
use crate::game::Role;
use crate::text::{joined, spelt};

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
    let (winner, loser) = (&engagement.forces[side].banner.name, &engagement.forces[side.other()].banner.name);
    match verdict.cause {
        Cause::Losses => format!("{winner} won: {loser} had lost too many to go on."),
        Cause::Baseline => format!("{winner} won by breaking through to the enemy’s baseline."),
        Cause::Town => format!("{winner} won by storming the town."),
        Cause::Withdrawal => format!("{winner} won: {loser} withdrew from the field."),
        Cause::Objective => {
            let objective = engagement.terms.sides[side].objective.as_ref();
            format!("{winner} won by reaching {}.", objective.map_or("its objective", |objective| &objective.name))
        }
        Cause::Kills => format!("{winner} won: it had destroyed as many units as it came for."),
        Cause::Exhaustion => format!("{winner} won: both sides were exhausted, but {loser} had suffered more."),
        Cause::Nightfall => format!("{winner} won by holding out until nightfall."),
        Cause::Reported => format!("{winner} won the day."),
    }
}

/// `two squares of Ostrau’s baseline` or `the town`, if ground can win the battle.
pub fn objective(battle: &Battle, side: Role) -> Option<String> {
    let ((areas, needed), terms) = (battle.objective(side)?, &battle.engagement.terms.sides);
    let (noun, names) = (battle.board.id.noun(), areas.iter().map(|&area| battle.board.name(area)).collect::<Vec<_>>());
    Some(match (&terms[side].objective, side) {
        (Some(objective), _) => {
            let some = if needed > 1 { format!("{} of ", spelt(needed, noun)) } else { String::new() };
            let by =
                objective.by.as_ref().map(|kind| format!(" with its {}", kind.replace('-', " "))).unwrap_or_default();
            let turns = if objective.turns > 1 {
                format!(" for {} running", spelt(objective.turns, "turn"))
            } else {
                String::new()
            };
            format!("{some}{}{by}{turns}", objective.name)
        }
        (None, _) if !terms[side.other()].withdraws_if_lost.is_empty() => joined(&names, "or"),
        (None, Role::Attacker) if battle.town_to_take().is_some() => "the town".to_owned(),
        _ => format!("{} of {}’s baseline", spelt(needed, noun), battle.engagement.forces[side.other()].banner.name),
    })
}

/// A sentence for each side that has a way to win other than breaking the enemy.
pub fn aims(battle: &Battle) -> Vec<String> {
    let aim = |side: Role| {
        let terms = &battle.engagement.terms.sides[side];
        let ways = [
            objective(battle, side).map(|ground| format!("standing in {ground}")),
            terms.destroys.map(|count| format!("destroying {}", spelt(count, "unit"))),
            terms.wins_at_nightfall.then(|| format!("lasting {}", spelt(battle.last_turn(), "turn"))),
        ];
        let ways: Vec<String> = ways.into_iter().flatten().collect();
        (!ways.is_empty())
            .then(|| format!("{} wins by {}.", battle.engagement.forces[side].banner.name, joined(&ways, "or by")))
    };
    Role::BOTH.into_iter().filter_map(aim).collect()
}

/// What must be said of a battle that the app has fought under rules with no board.
pub fn estimate_note(rules: &crate::rules::RuleSet) -> Option<String> {
    let how = if rules.is_stand_in { "with a plain throw of ours in place of your rules" } else { "with no manoeuvre" };
    (!rules.has_board()).then(|| format!("This is an estimate: the units were lined up against each other, {how} †."))
}

/// As [`result_headline`], with the score if there is one, the winner's first.
pub fn report_headline(report: &crate::campaign::Report) -> String {
    let result = report.outcome.verdict.result;
    let first = result.winner().unwrap_or(Role::Attacker);
    let score = report.outcome.score.map(|score| format!(", {}–{}", score[first], score[first.other()]));
    result_headline(&report.engagement, result) + &score.unwrap_or_default()
}

/// A paragraph for each side that a scenario binds in some way: where it starts, who comes late, and its own rules.
pub fn special_terms(battle: &Battle) -> Vec<String> {
    let (engagement, board) = (&battle.engagement, &battle.board);
    let names = |areas: &[crate::board::Area], link| {
        joined(&areas.iter().map(|&area| board.name(area)).collect::<Vec<_>>(), link)
    };
    let paragraph = |side: Role| {
        let terms = &engagement.terms.sides[side];
        let post = |(unit, post): (crate::battle::UnitIx, &crate::battle::Post)| {
            let (name, at) = (&engagement.unit(unit).name, post.at.map(|area| format!(" at {}", board.name(area))));
            match post.arrives {
                0 | 1 => Some(format!("{name}{}", at?)),
                turn => Some(format!("{name} on turn {turn}{}", at.unwrap_or_default())),
            }
        };
        let posts: Vec<String> = engagement.side(side).zip(&terms.posts).filter_map(post).collect();
        let bonus = |bonus: &crate::battle::Bonus| {
            let when = if bonus.when.is_empty() { String::new() } else { format!(" ({})", joined(&bonus.when, "and")) };
            format!("Its units have {} when attacked{when}.", crate::text::signed(bonus.add))
        };
        let sentences = [
            (!terms.deploys_in.is_empty()).then(|| format!("It deploys in {}.", names(&terms.deploys_in, "or"))),
            (!posts.is_empty()).then(|| format!("It has {}.", joined(&posts, "and"))),
            battle.base(side).map(|base| format!("Its supply base is {}.", board.name(base))),
            terms.dummies.filter(|&count| count > 0).map(|count| format!("It may add {}.", spelt(count, "blank"))),
            terms.defence_bonus.as_ref().map(bonus),
            (terms.stands_until > 1).then(|| {
                format!(
                    "Until turn {} it neither moves nor charges, unless it has destroyed a unit.",
                    terms.stands_until
                )
            }),
            (!terms.withdraws_if_lost.is_empty())
                .then(|| format!("It withdraws if it loses {}.", names(&terms.withdraws_if_lost, "or"))),
        ];
        let sentences: Vec<String> = sentences.into_iter().flatten().collect();
        (!sentences.is_empty()).then(|| format!("{}. {}", engagement.forces[side].name, sentences.join(" ")))
    };
    Role::BOTH.into_iter().filter_map(paragraph).collect()
}
