//! Perfect play in a pursuit. Hounds never go back and may stall only so long, so no position can come round again.

use std::collections::HashMap;

use crate::engine::campaign::{Chase, MapDesign, PursuitRules, SideId};

/// Who wins with best play, and in how many moves of either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution {
    pub winner: SideId,
    pub plies: u16,
}

impl Solution {
    /// A win is best soonest, and a loss latest.
    pub(super) fn worth_to(self, side: SideId) -> i32 {
        (i32::from(u16::MAX) - i32::from(self.plies)) * if self.winner == side { 1 } else { -1 }
    }
}

pub struct Solver<'a> {
    map: &'a MapDesign,
    rules: &'a PursuitRules,
    known: HashMap<Chase, Solution>,
}

impl<'a> Solver<'a> {
    pub fn new(map: &'a MapDesign, rules: &'a PursuitRules) -> Self {
        Self { map, rules, known: HashMap::new() }
    }

    pub fn solve(&mut self, chase: &Chase) -> Solution {
        let (map, rules) = (self.map, self.rules);
        if let Some(&known) = self.known.get(chase) {
            return known;
        } else if let Some(winner) = chase.winner(map, rules) {
            return Solution { winner, plies: 0 };
        }
        let replies = chase.steps(map, rules).map(|step| self.solve(&chase.after(map, rules, step)));
        let best = replies
            .max_by_key(|reply| reply.worth_to(chase.to_move))
            .unwrap_or(Solution { winner: rules.hare, plies: 0 });
        let solution = Solution { plies: best.plies + 1, ..best };
        self.known.insert(chase.clone(), solution);
        solution
    }
}
