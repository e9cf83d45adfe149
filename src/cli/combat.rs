//! `combat`: one combat or test of morale with given dice, or its exact odds.

use serde_json::{Value, json};

use super::args::{CombatArgs, CombatKind};
use super::reply::{Reply, aligned};
use crate::engine::combat::{
    CombatEffect, Morale, Nerve, Response, described, described_test, morale_odds, odds, with_dice,
};
use crate::engine::dice::{Face, parse_faces};
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Chance, Pair, Role, as_fraction};
use crate::engine::rules::{Attack, RuleSet};
use crate::engine::text::{capitalised, joined};
use crate::present::prose::{combat_steps, morale_step};
use crate::storage::files::Rules;

pub(super) fn combat(args: CombatArgs) -> Result<Reply> {
    let rules = Rules::find(&args.rules)?.set;
    let dice = args.dice.as_deref().map(parse_faces).transpose()?;
    let attack = match args.kind {
        CombatKind::Fire => Attack::Fire,
        CombatKind::Melee => Attack::Melee,
        CombatKind::Morale => return morale(&rules, &args.attacker, dice),
    };
    let combat = described(&rules, attack, Pair::new(&args.attacker, args.defender.as_deref().unwrap_or_default()))?;
    let response = if args.stand { Response::Stand } else { Response::Retreat };
    let sides = |effects: Pair<CombatEffect>| json!({ "attacker": effects.attacker, "defender": effects.defender });
    let Some(dice) = dice else {
        return Ok(odds_reply(
            odds(&rules, combat, response)
                .into_iter()
                .map(|(effects, chance)| (chance, summary(effects), sides(effects))),
        ));
    };
    let (end, blows) = with_dice(&*rules, combat, &dice, response)?;
    let steps = combat_steps(&rules, attack, &Pair::each(|role| format!("the {}", role.id())), &blows);
    let mut json = sides(end.effects);
    json["steps"] = json!(steps);
    Ok(Reply::new(steps.into_iter().chain([summary(end.effects)]), json))
}

fn morale(rules: &RuleSet, unit: &str, dice: Option<Vec<Face>>) -> Result<Reply> {
    let Some(morale) = Morale::of(rules) else { refuse!("{} has no morale test. Use fire or melee.", rules.name) };
    let test = described_test(rules, unit)?;
    let Some(dice) = dice else {
        let row = |(nerve, chance): (Nerve, Chance)| (chance, format!("{nerve:?}."), json!({ "result": nerve }));
        return Ok(odds_reply(morale_odds(morale, test).into_iter().map(row)));
    };
    let (end, throws) = with_dice(&morale, test, &dice, Response::Stand)?;
    let step = morale_step(rules, "the unit", &throws);
    Ok(Reply::new([step.clone()], json!({ "result": morale.result(&end), "steps": [step] })))
}

/// Each outcome is its chance, its words and its JSON.
fn odds_reply(outcomes: impl Iterator<Item = (Chance, String, Value)>) -> Reply {
    let mut rows = Vec::new();
    let mut listed = Vec::new();
    for (chance, words, mut json) in outcomes {
        let exact = format!("{}/{}", chance.numer(), chance.denom());
        // A fraction of twenty dice is no use to a person.
        let short = if exact.len() > 15 { String::new() } else { exact.clone() };
        rows.push(vec![short, format!("{:.1}%", 100.0 * as_fraction(&chance)), words]);
        json["p"] = json!(exact);
        listed.push(json);
    }
    Reply::new(aligned(&rows), json!({ "outcomes": listed }))
}

fn summary(effects: Pair<CombatEffect>) -> String {
    let side = |role: Role| {
        let CombatEffect { lost, retreats, removed, general_killed, jammed } = effects[role];
        let all = [
            (!lost.is_none(), format!("loses {lost}")),
            (retreats, "retreats".into()),
            (removed, "is removed".into()),
            (general_killed, "has its general killed".into()),
            (jammed, "jams".into()),
        ];
        let parts: Vec<String> = all.into_iter().filter(|(happened, _)| *happened).map(|(_, words)| words).collect();
        (!parts.is_empty()).then(|| capitalised(&format!("the {} {}.", role.id(), joined(&parts, "and"))))
    };
    let sentences: Vec<String> = Role::BOTH.into_iter().filter_map(side).collect();
    if sentences.is_empty() { "No effect.".to_owned() } else { sentences.join(" ") }
}
