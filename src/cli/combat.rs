//! `combat`: one combat with given dice, or its exact odds.

use serde_json::json;

use super::args::{Combat, CombatKind};
use super::{Reply, aligned};
use crate::combat::{Effect, Response, described, odds, with_dice};
use crate::dice::parse_faces;
use crate::fault::{Result, refuse};
use crate::files::Rules;
use crate::game::{Pair, Role};
use crate::prose::combat_steps;
use crate::rules::Attack;
use crate::text::{capitalised, joined};

pub(super) fn combat(args: Combat) -> Result<Reply> {
    let rules = Rules::find(&args.rules)?.set;
    let attack = match args.kind {
        CombatKind::Fire => Attack::Fire,
        CombatKind::Melee => Attack::Melee,
        CombatKind::Morale => refuse!("{} has no morale test. Use fire or melee.", rules.name),
    };
    let combat = described(&rules, attack, Pair::new(&args.attacker, args.defender.as_deref().unwrap_or_default()))?;
    let response = if args.stand { Response::Stand } else { Response::Retreat };
    let Some(dice) = args.dice else {
        let odds = odds(&rules, combat, response);
        let percent = |chance| format!("{:.1}%", 100.0 * crate::game::as_fraction(chance));
        let rows: Vec<_> =
            odds.iter().map(|(effects, chance)| vec![chance.to_string(), percent(chance), summary(*effects)]).collect();
        let outcome = |(effects, chance): &(Pair<Effect>, crate::game::Chance)| json!({ "p": format!("{}/{}", chance.numer(), chance.denom()), "attacker": effects.attacker, "defender": effects.defender });
        return Ok(Reply::new(aligned(&rows), json!({ "outcomes": odds.iter().map(outcome).collect::<Vec<_>>() })));
    };
    let (effects, blows) = with_dice(&rules, combat, &parse_faces(&dice)?, response)?;
    let steps = combat_steps(&rules, attack, &Pair::each(|role| format!("the {}", role.id())), &blows);
    let json = json!({ "attacker": effects.attacker, "defender": effects.defender, "steps": steps });
    Ok(Reply::new(steps.into_iter().chain([summary(effects)]), json))
}

fn summary(effects: Pair<Effect>) -> String {
    let side = |role: Role| {
        let Effect { lost, retreats, removed, general_killed } = effects[role];
        let all = [
            (!lost.is_none(), format!("loses {lost}")),
            (retreats, "retreats".into()),
            (removed, "is removed".into()),
            (general_killed, "has its general killed".into()),
        ];
        let parts: Vec<String> = all.into_iter().filter(|(happened, _)| *happened).map(|(_, words)| words).collect();
        (!parts.is_empty()).then(|| capitalised(&format!("the {} {}.", role.id(), joined(&parts, "and"))))
    };
    let sentences: Vec<String> = Role::BOTH.into_iter().filter_map(side).collect();
    if sentences.is_empty() { "No effect.".to_owned() } else { sentences.join(" ") }
}
