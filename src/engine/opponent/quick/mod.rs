//! The `quick` commander, who looks one move ahead.

mod giving_up;
mod grid;
mod line;
mod sectors;

pub(super) use self::grid::intention;
use super::choosing::best;
use crate::engine::battle::{Battle, BattleState, Choice};
use crate::engine::dice::Roller;

pub(super) fn choose(battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Option<Choice> {
    match choices {
        [only] => Some(*only),
        _ if battle.rules.has_grid() => grid::choose(battle, state, choices, roller),
        _ => best(choices.iter().copied(), 0.01, roller, |choice| value(battle, state, choice)),
    }
}

/// Its own choice, and then the rest from best to worst. Giving up is left out unless that is its choice.
pub(super) fn ranked(battle: &Battle, state: &BattleState, choices: &[Choice], roller: &mut Roller) -> Vec<Choice> {
    let first = choose(battle, state, choices, roller);
    let others = choices.iter().filter(|&&choice| Some(choice) != first && !matches!(choice, Choice::Withdraw(_)));
    let mut others: Vec<_> =
        others.map(|&choice| (choice, value(battle, state, choice) + roller.between(0.0, 0.01))).collect();
    others.sort_by(|one, two| two.1.total_cmp(&one.1));
    first.into_iter().chain(others.into_iter().map(|(choice, _)| choice)).collect()
}

fn value(battle: &Battle, state: &BattleState, choice: Choice) -> f32 {
    match (battle.rules.has_grid(), battle.rules.has_sectors()) {
        (true, _) => grid::Outlook::of(battle, state).map_or(0.0, |view| view.value(choice)),
        (_, true) => sectors::value(battle, state, choice),
        _ => line::value(battle, state, choice),
    }
}
