//! Each side's chance of winning with best play, for a game that is small enough to be walked whole.
//! Positions that lead back to each other are found by Tarjan's method, and their values are iterated until they settle.

use std::collections::hash_map::Entry;

use nohash_hasher::IntMap;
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
    type Continuation;

    /// The same for positions that must have the same odds, and as good as random otherwise. It is its own hash, so
    /// positions whose keys end nearly alike are kept side by side.
    fn key(&mut self, state: &Self::State) -> u64;
    /// Adds the ways out, each with its chance.
    fn fork(&mut self, state: &Self::State, ways: &mut Vec<(f64, Self::Continuation)>) -> Fork;
    /// Makes `next` the position that a way leads to.
    fn follow(&mut self, state: &Self::State, way: Self::Continuation, next: &mut Self::State);
}

/// `None` if `goes_on`, which is told how many positions there are so far, gives up.
pub fn solve<P: Puzzle>(puzzle: &mut P, start: &P::State, goes_on: &dyn Fn(usize) -> bool) -> Option<Pair<f64>> {
    let (known, wins, is_final, open, ways, pending, spare) = Default::default();
    let mut walk = Walk { puzzle, goes_on, known, wins, is_final, open, ways, pending, spare };
    let key = walk.puzzle.key(start);
    let (position, _) = walk.visit(start, key, 0)?;
    Some(walk.wins[position as usize])
}

/// A position's number, in order of discovery.
type Number = u32;

/// A position whose loop has not been closed.
struct OpenLoop {
    number: Number,
    fork: Fork,
    onward: SmallVec<[(f64, Number); 4]>,
}

/// A position that is waiting to be visited.
struct Next<State> {
    chance: f64,
    state: Box<State>,
    key: u64,
    known: Option<Number>,
}

struct Walk<'a, P: Puzzle> {
    puzzle: &'a mut P,
    goes_on: &'a dyn Fn(usize) -> bool,
    known: IntMap<u64, Number>,
    wins: Vec<Pair<f64>>,
    /// Apart from `wins`, so that it stays in the processor's cache.
    is_final: Vec<bool>,
    open: Vec<OpenLoop>,
    ways: Vec<(f64, P::Continuation)>,
    pending: Vec<Next<P::State>>,
    spare: Vec<Box<P::State>>,
}

impl<P: Puzzle> Walk<'_, P> {
    /// The position's number, and the earliest open position that it leads to.
    fn visit(&mut self, state: &P::State, key: u64, depth: usize) -> Option<(Number, Number)> {
        let number = self.wins.len() as Number;
        match self.known.entry(key) {
            Entry::Occupied(known) => {
                let known = *known.get();
                return Some(self.revisit(known));
            }
            Entry::Vacant(_) if depth > DEEPEST || !(self.goes_on)(self.wins.len()) => return None,
            Entry::Vacant(unknown) => unknown.insert(number),
        };
        self.wins.push(Pair::default());
        self.is_final.push(false);
        let first_open = self.open.len();
        let first_next = self.pending.len();
        let fork = self.branch(state);
        let mut onward = SmallVec::new();
        let mut earliest = number;
        while self.pending.len() > first_next {
            let next = self.pending.pop()?;
            let (position, reaches) = match next.known {
                Some(known) => self.revisit(known),
                None => self.visit(&next.state, next.key, depth + 1)?,
            };
            onward.push((next.chance, position));
            earliest = earliest.min(reaches);
            self.spare.push(next.state);
        }
        self.open.push(OpenLoop { number, fork, onward });
        if earliest == number {
            self.settle(first_open);
        }
        Some((number, earliest))
    }

    fn revisit(&self, known: Number) -> (Number, Number) {
        (known, if self.is_final[known as usize] { Number::MAX } else { known })
    }

    /// Adds the positions that follow to `pending`. They are looked up together, because each look waits on memory
    /// and the waits then overlap.
    fn branch(&mut self, state: &P::State) -> Fork {
        let first = self.pending.len();
        let fork = self.puzzle.fork(state, &mut self.ways);
        for (chance, way) in self.ways.drain(..) {
            let mut next = self.spare.pop().unwrap_or_else(|| Box::new(state.clone()));
            self.puzzle.follow(state, way, &mut next);
            self.pending.push(Next { chance, key: self.puzzle.key(&next), known: None, state: next });
        }
        self.pending[first..].iter_mut().for_each(|next| next.known = self.known.get(&next.key).copied());
        fork
    }

    /// The values start from nothing, so a loop that neither side will leave comes out as a draw.
    fn settle(&mut self, first_open: usize) {
        let is_alone = matches!(&self.open[first_open..], [only] if only.onward.iter().all(|way| way.1 != only.number));
        for _ in 0..100_000 {
            let mut change: f64 = 0.0;
            for open in &self.open[first_open..] {
                let wins = self.worth(open);
                let old = std::mem::replace(&mut self.wins[open.number as usize], wins);
                change = change.max((wins.attacker - old.attacker).abs()).max((wins.defender - old.defender).abs());
            }
            if change < SETTLED || is_alone {
                break;
            }
        }
        self.open.drain(first_open..).for_each(|open| self.is_final[open.number as usize] = true);
    }

    fn worth(&self, open: &OpenLoop) -> Pair<f64> {
        let onward = open.onward.iter().map(|&(chance, next)| (chance, self.wins[next as usize]));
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
