//! Exact odds, by playing every face of every die. The game must never return to an earlier state.

use std::collections::HashMap;

use num_rational::BigRational;

use super::{Game, Need, Unrecorded};

pub type Chance = BigRational;

/// A chance to the nearest millionth, for display.
pub fn as_fraction(chance: &Chance) -> f64 {
    let millionths = (chance * Chance::from_integer(1_000_000.into())).round().to_integer();
    f64::from(u32::try_from(millionths).unwrap_or(0)) / 1e6
}

/// Every state in which the game can end, with its chance. `decide` makes the choices.
pub fn endings<G: Game>(game: &G, start: G::State, decide: impl Fn(&G::State) -> G::Choice) -> Vec<(G::State, Chance)> {
    let mut ended = Vec::new();
    let mut open = vec![(start, Chance::from_integer(1.into()))];
    while !open.is_empty() {
        // The map only finds equal states; the list keeps the order, so that results repeat.
        let mut next: Vec<(G::State, Chance)> = Vec::new();
        let mut seen: HashMap<G::State, usize> = HashMap::new();
        for (state, chance) in open {
            let following = successors(game, &state, &decide);
            if following.is_empty() {
                ended.push((state, chance));
                continue;
            }
            let share = chance / Chance::from_integer(following.len().into());
            for state in following {
                let index = *seen.entry(state.clone()).or_insert(next.len());
                match next.get_mut(index) {
                    Some((_, total)) => *total += &share,
                    None => next.push((state, share.clone())),
                }
            }
        }
        open = next;
    }
    ended
}

/// The fewest dice that could finish the game from here.
pub fn fewest_dice<G: Game>(game: &G, start: G::State, decide: impl Fn(&G::State) -> G::Choice) -> usize {
    let settled = |mut state: G::State| {
        while let Need::Choice(_) = game.need(&state) {
            let choice = decide(&state);
            game.choose(&mut state, choice, &mut Unrecorded);
        }
        state
    };
    let mut open = std::collections::HashSet::from([settled(start)]);
    let mut dice = 0;
    while open.iter().all(|state| game.need(state) != Need::Nothing) {
        open = open.iter().flat_map(|state| successors(game, state, &decide)).map(settled).collect();
        dice += 1;
    }
    dice
}

/// The equally likely states that follow this one.
fn successors<G: Game>(game: &G, state: &G::State, decide: &impl Fn(&G::State) -> G::Choice) -> Vec<G::State> {
    let after = |step: &dyn Fn(&mut G::State)| {
        let mut next = state.clone();
        step(&mut next);
        next
    };
    match game.need(state) {
        Need::Nothing => Vec::new(),
        Need::Choice(_) => vec![after(&|next| game.choose(next, decide(state), &mut Unrecorded))],
        Need::Throw(_, die) => die.faces().map(|face| after(&|next| game.throw(next, face, &mut Unrecorded))).collect(),
    }
}
