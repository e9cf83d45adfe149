//! Exact odds, by playing every face of every die. Equal states are merged, and loops are solved.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::convert::Infallible;

use num_rational::BigRational;

use super::{Game, Need, Unrecorded};

pub type Chance = BigRational;

pub fn as_fraction(chance: &Chance) -> f64 {
    num_traits::ToPrimitive::to_f64(chance).unwrap_or(0.0)
}

/// Every state in which the game can end, with its chance. `decide` makes the choices.
pub fn endings<G: Game<Subgame = Infallible>>(
    game: &G,
    start: G::State,
    decide: impl Fn(&G::State) -> G::Choice,
) -> Vec<(G::State, Chance)> {
    let one = || Chance::from_integer(1.into());
    // The map only finds equal states; the lists keep the order, so that results repeat.
    let mut states = vec![start.clone()];
    let mut seen = HashMap::from([(start, 0)]);
    let mut ways: Vec<BTreeMap<usize, Chance>> = Vec::new();
    while let Some(state) = states.get(ways.len()) {
        let following = successors(game, state, &decide);
        let count = following.len();
        let mut faces = BTreeMap::<usize, usize>::new();
        for next in following {
            let index = *seen.entry(next.clone()).or_insert(states.len());
            states.extend((index == states.len()).then_some(next));
            *faces.entry(index).or_default() += 1;
        }
        ways.push(faces.into_iter().map(|(index, faces)| (index, Chance::new(faces.into(), count.into()))).collect());
    }
    let is_end: Vec<bool> = ways.iter().map(BTreeMap::is_empty).collect();
    ways.push(BTreeMap::from([(0, one())]));
    let mut sources = vec![BTreeSet::new(); states.len()];
    for (from, row) in ways.iter().enumerate() {
        row.keys().for_each(|&to| _ = sources[to].insert(from));
    }
    // Each state in turn is cut out, and the ways into it are joined to the ways out. A way back to itself is a loop.
    for state in (0..states.len()).filter(|&state| !is_end[state]) {
        let mut onward = std::mem::take(&mut ways[state]);
        if let Some(again) = onward.remove(&state).filter(|again| *again != one()) {
            onward.values_mut().for_each(|chance| *chance /= one() - &again);
        }
        for from in std::mem::take(&mut sources[state]) {
            let Some(inward) = ways[from].remove(&state) else { continue };
            for (&to, chance) in &onward {
                *ways[from].entry(to).or_default() += &inward * chance;
                sources[to].insert(from);
            }
        }
    }
    ways.pop().into_iter().flatten().map(|(index, chance)| (states[index].clone(), chance)).collect()
}

/// The fewest dice that could finish the game from here.
pub fn fewest_dice<G: Game<Subgame = Infallible>>(
    game: &G,
    start: G::State,
    decide: impl Fn(&G::State) -> G::Choice,
) -> usize {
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
fn successors<G: Game<Subgame = Infallible>>(
    game: &G,
    state: &G::State,
    decide: &impl Fn(&G::State) -> G::Choice,
) -> Vec<G::State> {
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
