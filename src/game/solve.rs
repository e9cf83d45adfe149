//! Each side's chance of winning with best play, for a game that is small enough to be walked whole.
//! Positions that lead back to each other are found by Tarjan's method, and their values are iterated until they settle.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Pair, Role};

/// The walk is recursive, and this many positions fit any thread's stack.
const DEEPEST: usize = 300;
const SETTLED: f64 = 1e-15;

/// What decides between the ways out of a position.
#[derive(Clone, Copy)]
pub enum Fork {
    Chance,
    /// A side takes the way on which its wins most exceed its losses.
    Choice(Role),
    /// With the winner, if there is one.
    End(Option<Role>),
}

pub trait Puzzle {
    type State: Clone;
    type Way;

    /// The same for positions that must have the same odds, and as good as random otherwise.
    fn key(&mut self, state: &Self::State) -> u128;
    /// Adds the ways out, each with its chance.
    fn fork(&mut self, state: &Self::State, ways: &mut Vec<(f64, Self::Way)>) -> Fork;
    /// Makes `next` the position that a way leads to.
    fn follow(&mut self, state: &Self::State, way: Self::Way, next: &mut Self::State);
}

/// `None` if `goes_on`, which is told how many positions there are so far, gives up.
pub fn solve<P: Puzzle>(puzzle: &mut P, start: &P::State, goes_on: &dyn Fn(usize) -> bool) -> Option<Pair<f64>> {
    let (known, values, open, ways, spare) = Default::default();
    let mut walk = Walk { puzzle, goes_on, known, values, open, ways, spare };
    let (position, _) = walk.visit(start, 0)?;
    Some(walk.values[position as usize].wins)
}

/// A position's number, in order of discovery.
type Number = u32;

struct Value {
    wins: Pair<f64>,
    is_final: bool,
}

/// A position whose loop has not been closed.
struct Open {
    number: Number,
    fork: Fork,
    onward: SmallVec<[(f64, Number); 4]>,
}

struct Walk<'a, P: Puzzle> {
    puzzle: &'a mut P,
    goes_on: &'a dyn Fn(usize) -> bool,
    known: FxHashMap<[u32; 3], Number>,
    values: Vec<Value>,
    open: Vec<Open>,
    ways: Vec<(f64, P::Way)>,
    spare: Vec<Box<P::State>>,
}

impl<P: Puzzle> Walk<'_, P> {
    /// The position's number, and the earliest open position that it leads to.
    fn visit(&mut self, state: &P::State, depth: usize) -> Option<(Number, Number)> {
        let number = self.values.len() as Number;
        let key = self.puzzle.key(state);
        match self.known.entry([0, 32, 64].map(|shift| (key >> shift) as u32)) {
            Entry::Occupied(known) if self.values[*known.get() as usize].is_final => {
                return Some((*known.get(), Number::MAX));
            }
            Entry::Occupied(known) => return Some((*known.get(), *known.get())),
            Entry::Vacant(_) if depth > DEEPEST || !(self.goes_on)(self.values.len()) => return None,
            Entry::Vacant(unknown) => unknown.insert(number),
        };
        self.values.push(Value { wins: Pair::default(), is_final: false });
        let (first_open, first_way) = (self.open.len(), self.ways.len());
        let fork = self.puzzle.fork(state, &mut self.ways);
        let (mut onward, mut earliest) = (SmallVec::new(), number);
        let mut scratch = self.spare.pop().unwrap_or_else(|| Box::new(state.clone()));
        while self.ways.len() > first_way {
            let (chance, way) = self.ways.pop()?;
            self.puzzle.follow(state, way, &mut scratch);
            let (next, reaches) = self.visit(&scratch, depth + 1)?;
            onward.push((chance, next));
            earliest = earliest.min(reaches);
        }
        self.spare.push(scratch);
        self.open.push(Open { number, fork, onward });
        if earliest == number {
            self.settle(first_open);
        }
        Some((number, earliest))
    }

    /// The values start from nothing, so a loop that neither side will leave comes out as a draw.
    fn settle(&mut self, first_open: usize) {
        let is_alone = matches!(&self.open[first_open..], [only] if only.onward.iter().all(|way| way.1 != only.number));
        for _ in 0..100_000 {
            let mut change: f64 = 0.0;
            for open in &self.open[first_open..] {
                let wins = self.worth(open);
                let old = std::mem::replace(&mut self.values[open.number as usize].wins, wins);
                change = change.max((wins.attacker - old.attacker).abs()).max((wins.defender - old.defender).abs());
            }
            if change < SETTLED || is_alone {
                break;
            }
        }
        self.open.drain(first_open..).for_each(|open| self.values[open.number as usize].is_final = true);
    }

    fn worth(&self, open: &Open) -> Pair<f64> {
        let onward = open.onward.iter().map(|&(chance, next)| (chance, self.values[next as usize].wins));
        match open.fork {
            Fork::End(winner) => Pair::each(|side| f64::from(winner == Some(side))),
            Fork::Chance => onward.fold(Pair::default(), |sum: Pair<f64>, (chance, wins)| {
                Pair::new(sum.attacker + chance * wins.attacker, sum.defender + chance * wins.defender)
            }),
            Fork::Choice(side) => {
                let lead = |wins: &Pair<f64>| wins[side] - wins[side.other()];
                onward.map(|(_, wins)| wins).max_by(|one, two| lead(one).total_cmp(&lead(two))).unwrap_or_default()
            }
        }
    }
}
