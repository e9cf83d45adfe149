//! Monte Carlo tree search for any game. The moves at the root are halved, round by round, on the same luck. Below
//! each grows a tree that follows the guide at first and widens as it is visited.

use std::convert::Infallible;

use rayon::prelude::*;

use super::{Game, Need, Unrecorded};
use crate::engine::dice::{Face, Purpose, Roller, Seed};

/// A position is visited this often before a second choice is tried there, four times as often before a third.
const WIDENS_AFTER: u32 = 48;
const EXPLORATION: f32 = 0.35;

/// What a search is told about a game besides its rules.
pub trait Guide<G: Game>: Sync {
    /// The choice of a sensible player who does not look ahead.
    fn usual(&self, state: &G::State, choices: &[G::Choice], roller: &mut Roller) -> G::Choice;
    /// The choices that are worth a look, with the usual one first. With none, playouts always make the usual one.
    fn ranked(&self, _state: &G::State, _roller: &mut Roller) -> Vec<G::Choice> {
        Vec::new()
    }
    /// Tells the die that is due from a playout's others. It then falls alike after every move, whatever came between.
    fn occasion(&self, _state: &G::State) -> Option<u32> {
        None
    }
    /// Whether a playout has gone far enough, though the game is not over.
    fn is_far_enough(&self, state: &G::State) -> bool;
    /// From 0 for a defeat to 1 for a victory.
    fn worth(&self, state: &G::State, side: G::Player) -> f32;
}

#[derive(Clone, Copy)]
pub struct Effort {
    pub playouts: u32,
    /// The usual move is kept unless another beats it by so many standard errors.
    pub doubt: f32,
}

/// The index of the best of so many moves, of which the first is the usual one. `after` gives the position after a move,
/// and may draw on a playout's luck to guess at what is hidden.
pub fn search<G: Game<Player: Sync, Subgame = Infallible, State: Send + Sync, Choice: Send> + Sync>(
    (game, guide): (&G, &impl Guide<G>),
    side: G::Player,
    (moves, after): (usize, impl Fn(usize, &mut Roller) -> G::State + Sync),
    Effort { playouts, doubt }: Effort,
    seed: Seed,
) -> usize {
    let arm = |index| Candidate { index, tree: vec![SearchNode::new()], worths: Vec::new() };
    let mut arms: Vec<Candidate<G::Choice>> = (0..moves).map(arm).collect();
    let rounds = moves.saturating_sub(1).next_power_of_two().ilog2() + 1;
    for _ in (0..rounds).filter(|_| moves > 1) {
        let each = (playouts / rounds / arms.len() as u32).max(2);
        arms.par_iter_mut().for_each(|arm| {
            for _ in 0..each {
                let playout = arm.worths.len() as u64;
                let state = after(arm.index, &mut Roller::new(seed, Purpose::Army, playout));
                let worth = arm.play_out(game, guide, side, state, (seed, playout));
                arm.worths.push(worth);
            }
        });
        arms[1..].sort_by(|one, two| two.total().total_cmp(&one.total()));
        arms.truncate(1 + (arms.len() - 1).div_ceil(2));
    }
    arms.get(1).filter(|rival| rival.beats(&arms[0], doubt)).map_or(0, |rival| rival.index)
}

#[derive(Clone, Copy, PartialEq)]
enum SearchEdge<C> {
    Chose(C),
    Threw(Face),
}

struct SearchNode<C> {
    visits: u32,
    /// To the searching side.
    worth: f32,
    children: Vec<(SearchEdge<C>, usize)>,
    ranked: Vec<C>,
}

impl<C> SearchNode<C> {
    fn new() -> Self {
        Self { visits: 0, worth: 0.0, children: Vec::new(), ranked: Vec::new() }
    }
}

struct Candidate<C> {
    index: usize,
    tree: Vec<SearchNode<C>>,
    worths: Vec<f32>,
}

impl<C: Copy + Eq> Candidate<C> {
    fn total(&self) -> f32 {
        self.worths.iter().sum()
    }

    fn beats(&self, other: &Self, doubt: f32) -> bool {
        let gains = self.worths.iter().zip(&other.worths).map(|(own, other)| own - other);
        let count = self.worths.len() as f32;
        let mean = gains.clone().sum::<f32>() / count;
        let variance = gains.map(|gain| (gain - mean) * (gain - mean)).sum::<f32>() / (count - 1.0);
        mean > doubt * (variance / count).sqrt()
    }

    fn child(&self, node: usize, edge: SearchEdge<C>) -> Option<usize> {
        self.tree[node].children.iter().find(|child| child.0 == edge).map(|child| child.1)
    }

    /// UCB1 among as many choices as the node's visits allow.
    fn select(&self, node: usize, is_own: bool) -> Option<C> {
        let SearchNode { visits, ranked, .. } = &self.tree[node];
        let bound = |&choice: &C| match self.child(node, SearchEdge::Chose(choice)).map(|child| &self.tree[child]) {
            None => f32::MAX,
            Some(child) => {
                let mean = child.worth / child.visits as f32;
                (if is_own { mean } else { 1.0 - mean })
                    + EXPLORATION * (libm::logf(*visits as f32) / child.visits as f32).sqrt()
            }
        };
        let width = 1 + (visits / WIDENS_AFTER).isqrt() as usize;
        ranked.iter().take(width).copied().max_by(|one, two| bound(one).total_cmp(&bound(two)))
    }

    /// One playout, which adds one node to the tree.
    fn play_out<G: Game<Choice = C, Subgame = Infallible>>(
        &mut self,
        game: &G,
        guide: &impl Guide<G>,
        side: G::Player,
        mut state: G::State,
        (seed, playout): (Seed, u64),
    ) -> f32 {
        let mut dice = Roller::new(seed, Purpose::Dice, playout);
        let mut thought = Roller::new(seed, Purpose::Computer, playout);
        let mut path = vec![0];
        let mut here = Some(0);
        let mut choices = Vec::new();
        while !guide.is_far_enough(&state) {
            let edge = match game.need(&state) {
                Need::Nothing => break,
                Need::Throw(_, die) => {
                    if let Some(occasion) = guide.occasion(&state) {
                        dice = Roller::new(seed, Purpose::Dice, u64::from(occasion) << 32 | playout);
                    }
                    SearchEdge::Threw(dice.throw(die))
                }
                Need::Choice(chooser) => {
                    let wide = here.filter(|&node| self.tree[node].visits >= WIDENS_AFTER);
                    if let Some(node) = wide.filter(|&node| self.tree[node].ranked.is_empty()) {
                        self.tree[node].ranked = guide.ranked(&state, &mut thought);
                    }
                    SearchEdge::Chose(wide.and_then(|node| self.select(node, chooser == side)).unwrap_or_else(|| {
                        choices.clear();
                        game.choices(&state, &mut choices);
                        guide.usual(&state, &choices, &mut thought)
                    }))
                }
            };
            match edge {
                SearchEdge::Chose(choice) => game.choose(&mut state, choice, &mut Unrecorded),
                SearchEdge::Threw(face) => game.throw(&mut state, face, &mut Unrecorded),
            }
            if let Some(node) = here {
                here = self.child(node, edge);
                path.push(here.unwrap_or_else(|| {
                    let new = self.tree.len();
                    self.tree[node].children.push((edge, new));
                    self.tree.push(SearchNode::new());
                    new
                }));
            }
        }
        let worth = guide.worth(&state, side);
        for node in path {
            self.tree[node].visits += 1;
            self.tree[node].worth += worth;
        }
        worth
    }
}
