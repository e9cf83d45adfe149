//! A turn in which the sides move in the order that they are listed, each with so many formations or with all.

mod state;

pub use state::InTurnTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::theatre::{MarchTask, one_march_each};
use crate::engine::campaign::{Input, Mechanism, Moves, Order, SideId, Situation};
use crate::engine::fault::Result;

pub struct MovesInTurn;

impl Mechanism for MovesInTurn {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::Moves {
            let mut sides = now.state.sides().filter(|&side| now.state.count_in_field(side) > 0);
            plan.push(Task::InTurn(InTurnTask::FirstPart(sides.next().unwrap_or(SideId::at(0)))));
            plan.extend(sides.map(|side| Task::InTurn(InTurnTask::Part(side))));
        }
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        one_march_each(order, now)
    }
}

impl Work for InTurnTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        let (side, first_task) = match *self {
            InTurnTask::FirstPart(side) => (side, MarchTask::Orders(side)),
            InTurnTask::Part(side) if clerk.state.count_in_field(side) > 0 || clerk.now().can_use(side) => {
                (side, MarchTask::GoOn(side))
            }
            InTurnTask::Part(_) => return Ok(()),
        };
        // Where all may march, so may any that are split off, and garrisons that sally.
        let has_more = clerk.war.design.map().is_some_and(|map| map.marches.lets_reorganise() || map.contact.sieges);
        let is_unlimited = has_more && clerk.state.marches.extra[side] >= 0;
        let all = if is_unlimited { u8::MAX } else { clerk.state.movers(side).count().min(200) as u8 };
        let marches = &mut clerk.state.marches;
        marches.left = match clerk.war.design.map().map(|map| &map.moves) {
            Some(Moves::InTurn { marches: Some(each) }) => all.min(marches.adjusted(side, *each)),
            _ => all.min(marches.adjusted(side, all)),
        };
        clerk.plan([Task::March(first_task)]);
        Ok(())
    }
}
