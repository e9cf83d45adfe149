//! A chain of battles, in which each result picks the next.

mod state;

pub use state::{ChainState, ChainTask};

use crate::engine::battle::BattleResult;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Due, Ending, Input, Link, Mechanism, SideId, Situation};
use crate::engine::fault::{Fault, Result};
use crate::engine::game::{Pair, Role};

pub struct Chain;

impl Mechanism for Chain {
    fn plan(&self, moment: Moment, _: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::Moves {
            plan.push(Task::Chain(ChainTask::Fight));
        }
    }
}

impl Work for ChainTask {
    /// A side with nobody left for a stage gives it up, but only once its replacements are in.
    fn question(&self, now: Situation) -> Option<Due> {
        let muster = self.muster(now)?;
        let is_contested = Role::BOTH.into_iter().all(|role| muster.has_troops(role));
        let sides = now.state.chain.stage(now.design().chain()?)?.sides;
        (is_contested || now.state.replacement_due().is_some()).then_some(Due::Battle(Some(sides)))
    }

    fn users(&self, now: Situation) -> Vec<SideId> {
        let stage = now.design().chain().and_then(|chain| now.state.chain.stage(chain));
        stage.map(|stage| vec![stage.sides.attacker, stage.sides.defender]).unwrap_or_default()
    }

    fn muster(&self, now: Situation) -> Option<Muster> {
        let index = now.state.chain.stage_index().filter(|_| *self == ChainTask::Fight)?;
        let stage = now.state.chain.stage(now.design().chain()?)?;
        let heirs = |role: Role| {
            let mut heirs = Vec::new();
            for heir in stage.formations[role].iter().map(|&id| now.state.heir(id)) {
                if !heirs.contains(&heir) {
                    heirs.push(heir);
                }
            }
            heirs
        };
        Muster::at_meeting(now, index, &stage.meeting, Pair::each(heirs))
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let result = match (*self, input) {
            (ChainTask::Fight, Input::Battle(result)) => Some(result),
            (ChainTask::Fight, Input::None) => self.muster(clerk.now()).and_then(|muster| clerk.concede(&muster)),
            (ChainTask::Onward(result), Input::None) => return go_on(clerk, result),
            _ => None,
        };
        let Some(result) = result else { return self.cannot_use(input) };
        clerk.plan([Task::Chain(ChainTask::Onward(result))]);
        Ok(())
    }
}

fn go_on(clerk: &mut Clerk, result: BattleResult) -> Result<()> {
    let Some((chain, index)) = clerk.design().chain().zip(clerk.state.chain.stage_index()) else {
        return Err(Fault::broken("a battle was fought at no stage of a chain"));
    };
    let next = chain.stages[index].next(result);
    clerk.state.chain.path.push((index, result));
    clerk.state.chain.now = Some(next);
    match next {
        Link::Ending(ending) => {
            clerk.end(chain.endings[ending].winner, Ending::Told(chain.endings[ending].story.clone()))
        }
        Link::Stage(next) if chain.stages[next].is_twin => clerk.plan([Task::Chain(ChainTask::Fight)]),
        // A design with rules of its own sees its last turn out.
        Link::Stage(_) if clerk.design().rulebook.is_written() || clerk.design().victory.most.is_some() => {}
        Link::Stage(_) if clerk.now().is_last_turn() => {
            clerk.state.chain.now = None;
            clerk.end(None, Ending::Time(Vec::new()));
        }
        Link::Stage(_) => {}
    }
    Ok(())
}
