//! A combat, throw by throw. The past tense spares us from knowing whether a unit's name is plural.

use crate::combat::{Blow, Score};
use crate::game::Pair;
use crate::rules::{Attack, RuleSet};
use crate::text::{capitalised, daggered, joined, signed};

/// One line for each throw: the modifiers, the number needed and what happened.
pub fn combat_steps<'a>(
    rules: &RuleSet,
    attack: Attack,
    names: &Pair<String>,
    blows: impl IntoIterator<Item = &'a Blow>,
) -> Vec<String> {
    let mut steps: Vec<String> = Vec::new();
    for blow in blows {
        let (is_throw, text) = match blow {
            Blow::Strike { by, face, score } => {
                let result = if score.hits(*face) { "a hit" } else { "a miss" };
                let reasons = reasons(rules, attack, *score);
                (true, format!("{} needed {}{reasons} and threw {face}: {result}.", names[*by], needed(*score)))
            }
            Blow::Settle { on, face, loses_up_to } => {
                (true, format!("{} threw {face} for the hit, needing over {loses_up_to} to give ground.", names[*on]))
            }
            Blow::GeneralRisked { on, faces, killed } => {
                let faces: Vec<String> = faces.iter().map(ToString::to_string).collect();
                let result = if *killed { "killed" } else { "unhurt" };
                (true, format!("The general with {} threw {}: {result}.", names[*on], joined(&faces, "and")))
            }
            Blow::Stands { had_no_way_back: true, .. } => (false, "There was no way back.".to_owned()),
            Blow::Stands { .. } => (false, "They stood their ground.".to_owned()),
            Blow::Retreats { .. } => (false, "They retreated.".to_owned()),
            Blow::Loses { on, left, .. } if left.is_none() => (false, format!("That was the end of {}.", names[*on])),
            Blow::Loses { lost, left, .. } => (false, format!("They lost {lost} SP, leaving {left}.")),
        };
        match steps.last_mut().filter(|_| !is_throw) {
            Some(step) => *step = format!("{step} {text}"),
            None => steps.push(capitalised(&text)),
        }
    }
    steps
}

/// `4+`, or `7` where no face of the die is enough.
pub fn needed(score: Score) -> String {
    if score.needs < score.die.0 { format!("{}+", score.needs) } else { score.needs.to_string() }
}

/// `2 in 6 · 33.3%`.
pub fn chance_in_words(score: Score) -> String {
    let percent = format!("{:.1}", score.chance() * 100.0);
    format!("{} in {} · {}%", score.hitting_faces(), score.die.0, percent.trim_end_matches(".0"))
}

fn reasons(rules: &RuleSet, attack: Attack, score: Score) -> String {
    let modifiers = rules.attack(attack).into_iter().flat_map(|method| score.modifiers(method));
    let named = modifiers.map(|one| daggered(format!("{} {}", one.name.to_lowercase(), signed(one.add)), one.ours));
    let reasons: Vec<String> =
        named.chain((score.extra != 0).then(|| format!("other {}", signed(score.extra)))).collect();
    if reasons.is_empty() { String::new() } else { format!(" ({})", reasons.join(", ")) }
}
