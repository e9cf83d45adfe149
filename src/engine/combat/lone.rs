//! A combat or a test by itself, outside any battle. Owners always give the same response.

use std::collections::BTreeMap;
use std::convert::Infallible;

use super::{Combat, CombatEffect, Morale, MoraleTest, Nerve, Response};
use crate::engine::dice::Face;
use crate::engine::fault::{Result, refuse};
use crate::engine::game::{Chance, Game, Need, Pair, Role, endings, fewest_dice};
use crate::engine::rules::RuleSet;
use crate::engine::text::counted;

fn distinct<G: Game<Player = Role, Subgame = Infallible, Choice = Response>, K: Ord>(
    game: &G,
    start: G::State,
    response: Response,
    outcome: impl Fn(&G::State) -> K,
) -> BTreeMap<K, Chance> {
    let mut outcomes = BTreeMap::<K, Chance>::new();
    for (end, chance) in endings(game, start, |_| response) {
        *outcomes.entry(outcome(&end)).or_default() += chance;
    }
    outcomes
}

/// Every distinct outcome with its exact chance.
pub fn odds(rules: &RuleSet, combat: Combat, response: Response) -> Vec<(Pair<CombatEffect>, Chance)> {
    let outcomes = distinct(rules, combat, response, |end| (end.effects.attacker, end.effects.defender));
    outcomes.into_iter().map(|((attacker, defender), chance)| (Pair::new(attacker, defender), chance)).collect()
}

pub fn morale_odds(morale: Morale, test: MoraleTest) -> Vec<(Nerve, Chance)> {
    let outcomes = distinct(&morale, test, Response::Stand, |end| morale.result(end));
    outcomes.into_iter().filter_map(|(nerve, chance)| Some((nerve?, chance))).collect()
}

/// Plays it out with exactly these dice.
pub fn with_dice<G: Game<Player = Role, Subgame = Infallible, Choice = Response>>(
    game: &G,
    mut state: G::State,
    dice: &[Face],
    response: Response,
) -> Result<(G::State, Vec<G::Fact>)> {
    let mut facts = Vec::new();
    let mut used = 0;
    loop {
        match (game.need(&state), dice.get(used)) {
            (Need::Choice(_), _) => game.choose(&mut state, response, &mut facts),
            (Need::Throw(_, die), Some(&face)) => {
                game.throw(&mut state, die.showing(face)?, &mut facts);
                used += 1;
            }
            (Need::Throw(role, die), None) => {
                let wanted = counted(used + fewest_dice(game, state, |_| response), "die");
                refuse!(
                    "Too few dice: this wanted at least {wanted}, not {used}. The next is the {}'s {die}.",
                    role.id()
                );
            }
            (Need::Nothing, Some(_)) => {
                refuse!("Too many dice: this wanted {}, not {}.", counted(used, "die"), dice.len())
            }
            (Need::Nothing, None) => return Ok((state, facts)),
        }
    }
}
