//! The driver for a chain of battles, in which each result picks the next.

mod design;

use serde::{Deserialize, Serialize};

pub(super) use design::ChainFile;
pub use design::{ChainDesign, Link, Stage};

use super::clerk::Clerk;
use super::muster::Muster;
use super::{Due, Ending, Event, Fixture, Ledger};
use crate::engine::battle::{BattleResult, Outcome};
use crate::engine::game::{Pair, Role};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainWar {
    /// The stages that have been fought, and how each went.
    pub path: Vec<(usize, BattleResult)>,
    /// `None` if the last turn came first.
    pub now: Option<Link>,
}

impl ChainWar {
    pub(super) fn new() -> Self {
        Self { path: Vec::new(), now: Some(Link::Stage(0)) }
    }

    pub(super) fn due(&self, chain: &ChainDesign) -> Due {
        match self.now {
            Some(Link::Stage(index)) => Due::Battle(Some(chain.stages[index].sides)),
            Some(Link::Ending(index)) => Due::Over { winner: chain.endings[index].winner },
            None => Due::Over { winner: None },
        }
    }

    pub(super) fn muster(&self, chain: &ChainDesign, ledger: &Ledger, theatre: Fixture) -> Option<Muster> {
        let Link::Stage(index) = self.now? else { return None };
        let stage = &chain.stages[index];
        let heirs = |role: Role| {
            let mut heirs = Vec::new();
            for heir in stage.formations[role].iter().map(|&id| ledger.heir(id)) {
                heirs.extend((!heirs.contains(&heir)).then_some(heir));
            }
            heirs
        };
        Muster::at_meeting(ledger, theatre, index, &stage.meeting, Pair::each(heirs))
    }

    pub(super) fn settle(&mut self, chain: &ChainDesign, clerk: &mut Clerk, outcome: &Outcome) {
        self.muster(chain, clerk.ledger, clerk.theatre).inspect(|muster| clerk.take_losses(muster, outcome));
        self.go_on(chain, clerk, outcome.verdict.result);
    }

    /// A side with nobody left for a stage gives it up. It is asked only once its replacements are in.
    pub(super) fn walk_over(&mut self, chain: &ChainDesign, clerk: &mut Clerk) -> bool {
        let Some(muster) = self.muster(chain, clerk.ledger, clerk.theatre) else { return false };
        let Some(result) = BattleResult::when_beaten(Pair::each(|role| !muster.has_troops(role))) else { return false };
        for role in Role::BOTH.into_iter().filter(|&role| !muster.has_troops(role)) {
            let side = clerk.ledger.named_side(clerk.ledger[muster.formations[role][0]].side);
            clerk.note(Event::Conceded { side, battle: muster.engagement.name.clone() });
        }
        self.go_on(chain, clerk, result);
        true
    }

    fn go_on(&mut self, chain: &ChainDesign, clerk: &mut Clerk, result: BattleResult) {
        let Some(Link::Stage(index)) = self.now else { return };
        self.path.push((index, result));
        self.now = Some(chain.stages[index].next(result));
        match chain.stages[index].next(result) {
            Link::Ending(ending) => {
                clerk.end(chain.endings[ending].winner, Ending::Told(chain.endings[ending].story.clone()))
            }
            Link::Stage(next) if chain.stages[next].is_twin => {}
            Link::Stage(_) if clerk.is_last_turn() => {
                self.now = None;
                clerk.end(None, Ending::Time(Vec::new()));
            }
            Link::Stage(next) => {
                clerk.close_turn();
                clerk.next_turn(chain.stages[next].date.map(|date| date.0));
            }
        }
    }
}
