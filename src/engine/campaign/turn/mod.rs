//! The frame of every turn, and the ways in which the sides on a map take their moves.

mod cards;
mod dice;
mod in_turn;
mod pursuit;
mod sealed;

pub use cards::{CardState, CardTask, MovesByCards, PackCard};
pub use dice::{DiceTask, MovesByDice, can_be_rearranged};
pub use in_turn::{InTurnTask, MovesInTurn};
pub use pursuit::{Bound, MovesInPursuit, PursuitTask};
pub use sealed::{MovesSealed, Route, SealedState, SealedTask};

use super::clerk::{Clerk, Work};
use super::design::months_between;
use super::state::{Moment, Task, TurnTask};
use super::{Due, Input, Situation};
use crate::engine::fault::Result;

impl Work for TurnTask {
    fn question(&self, _: Situation) -> Option<Due> {
        match *self {
            TurnTask::Over { winner } => Some(Due::Over { winner }),
            TurnTask::Begin | TurnTask::Announce(_) | TurnTask::Next => None,
        }
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match *self {
            TurnTask::Begin => clerk.plan([
                Task::announce(Moment::TurnStart),
                Task::announce(Moment::Moves),
                Task::announce(Moment::TurnEnd),
                Task::Turn(TurnTask::Next),
            ]),
            TurnTask::Announce(moment) => clerk.announce(moment),
            TurnTask::Next => next_turn(clerk),
            TurnTask::Over { .. } => return self.cannot_use(input),
        }
        Ok(())
    }
}

/// On the calendar's date, unless the battle that a chain has come to has its own.
fn next_turn(clerk: &mut Clerk) {
    let turn = clerk.state.turn.plus(1);
    let own_date = clerk.design().chain().and_then(|chain| clerk.state.chain.stage(chain)?.date);
    let date = own_date.map_or(clerk.now().date_of(turn), |date| date.0).max(clerk.state.date);
    let months = months_between(clerk.state.date, date);
    clerk.state.turn = turn;
    clerk.state.date = date;
    clerk.state.freshen();
    clerk.state.sentences.begin_turn(turn);
    clerk.plan([Task::announce(Moment::NewDate { months }), Task::Turn(TurnTask::Begin)]);
}
