//! A combat by itself, outside any battle. Owners always give the same response.

use std::collections::BTreeMap;

use super::{Blow, Combat, Effect, Response};
use crate::dice::Face;
use crate::fault::{Result, refuse};
use crate::game::{Chance, Game, Need, Pair, endings, fewest_dice};
use crate::rules::RuleSet;
use crate::text::counted;

/// Every distinct outcome with its exact chance.
pub fn odds(rules: &RuleSet, combat: Combat, response: Response) -> Vec<(Pair<Effect>, Chance)> {
    let mut outcomes = BTreeMap::<(Effect, Effect), Chance>::new();
    for (end, chance) in endings(rules, combat, |_| response) {
        *outcomes.entry((end.effects.attacker, end.effects.defender)).or_default() += chance;
    }
    outcomes.into_iter().map(|((attacker, defender), chance)| (Pair::new(attacker, defender), chance)).collect()
}

/// Fights it with exactly these dice.
pub fn with_dice(
    rules: &RuleSet,
    mut combat: Combat,
    dice: &[Face],
    response: Response,
) -> Result<(Pair<Effect>, Vec<Blow>)> {
    let (mut blows, mut used) = (Vec::new(), 0);
    loop {
        match (rules.need(&combat), dice.get(used)) {
            (Need::Choice(_), _) => rules.choose(&mut combat, response, &mut blows),
            (Need::Throw(_, die), Some(&face)) => {
                rules.throw(&mut combat, die.showing(face)?, &mut blows);
                used += 1;
            }
            (Need::Throw(role, die), None) => {
                let wanted = counted(used + fewest_dice(rules, combat, |_| response), "die");
                refuse!(
                    "Too few dice: this combat wanted at least {wanted}, not {used}. The next is the {}'s {die}.",
                    role.id()
                );
            }
            (Need::Nothing, Some(_)) => {
                refuse!("Too many dice: this combat wanted {}, not {}.", counted(used, "die"), dice.len())
            }
            (Need::Nothing, None) => return Ok((combat.effects, blows)),
        }
    }
}
