//! What ends a battle.

use super::{Block, Sentences, blocks, share, table};
use crate::engine::rules::RuleSet;
use crate::engine::text::{daggered, spelt};

pub(super) fn victory(rules: &RuleSet) -> Vec<Block> {
    let victory = &rules.victory;
    let measure = rules.measure.name();
    let on_grid = rules.has_grid();
    let row = |text: String, key: &str, result: &str| [daggered(text, victory.ours.has(key)), result.to_owned()];
    let by_strength = victory.lost_share.map(|part| {
        let floor = if victory.lost_at_least.is_none() {
            String::new()
        } else {
            format!(" (at least {})", victory.lost_at_least)
        };
        // Where both sides shoot together, losses are judged only when both have done.
        let is_at_once = rules.grid.as_ref().is_some_and(|grid| !grid.guns_first);
        let lead = if is_at_once { "As soon as the" } else { "The" };
        let text = match victory.lost_more {
            true => format!("{lead} enemy has lost more than {} of its {measure}{floor}", share(part)),
            false => format!("{lead} enemy has lost {} of its {measure}, rounded up{floor}", share(part)),
        };
        row(text, "lost-share", "Win")
    });
    let squares = victory.baseline_squares.zip(rules.grid.as_ref().map(|grid| grid.board.noun()));
    let rows = [
        by_strength,
        victory.units_share.map(|part| {
            let shaken = if rules.has_stamina() { " or shaken" } else { "" };
            row(format!("The enemy has {} of its units removed{shaken}", share(part)), "units-share", "Win")
        }),
        (victory.units_left > 0)
            .then(|| row(format!("The enemy is down to {}", spelt(victory.units_left, "unit")), "units-left", "Win")),
        victory
            .exhausted_share
            .map(|_| [daggered("Both are exhausted, and you have lost the smaller share", true), "Win".to_owned()]),
        squares.map(|(count, noun)| {
            row(format!("You end a turn in {} of its baseline", spelt(count, noun)), "baseline-squares", "Win")
        }),
        squares.filter(|_| victory.town_garrison > 0).map(|_| {
            row(
                format!("Or, against up to {} holding a town, in the town", spelt(victory.town_garrison, "unit")),
                "town-garrison",
                "Win",
            )
        }),
        on_grid.then(|| [daggered("You withdraw at the end of a turn", true), "Loss".to_owned()]),
        Some([daggered("Both sides are beaten at once", !rules.has_sectors()), "Draw".to_owned()]),
        victory.nightfall.map(|turn| row(format!("Night falls after turn {turn}"), "nightfall", "Draw")),
    ];
    let mut text = Sentences::default();
    if let Some(part) = victory.exhausted_share {
        let rule = format!(
            "A side that has lost {} of its {measure}, rounded up, is exhausted: it may not move towards the enemy or start a close combat",
            share(part)
        );
        text.say(rule, victory.ours.has("exhausted-share"));
    }
    blocks([text.block(), table(&["When", "Result"], rows.into_iter().flatten())])
}
