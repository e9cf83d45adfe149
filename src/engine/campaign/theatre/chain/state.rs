//! How far along its chain a war has come.

use crate::engine::battle::BattleResult;
use crate::engine::campaign::{ChainDesign, Link, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChainTask {
    Fight,
    Onward(BattleResult),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChainState {
    /// The stages that have been fought, and how each went.
    pub path: Vec<(usize, BattleResult)>,
    /// `None` if the last turn came first.
    pub now: Option<Link>,
}

impl ChainState {
    pub fn stage_index(&self) -> Option<usize> {
        if let Some(Link::Stage(index)) = self.now { Some(index) } else { None }
    }

    pub fn stage<'a>(&self, chain: &'a ChainDesign) -> Option<&'a Stage> {
        chain.stages.get(self.stage_index()?)
    }
}
