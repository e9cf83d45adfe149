//! Formations that come late. Each throws for its turn, and then musters at its capital as soon as there is room.

mod state;

pub use state::ReinforcementTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Due, Event, FormationId, Input, Mechanism, PlaceId, Situation, Status, Throw};
use crate::engine::dice::Die;
use crate::engine::fault::Result;

const UNCALLED: Status = Status::Awaited { due: None };

pub struct Reinforcements;

impl Mechanism for Reinforcements {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        let state = now.state;
        match moment {
            Moment::TurnEnd if now.map().is_some_and(|map| state.turn >= map.summons_turn) => {
                let uncalled = state.formation_ids().filter(|&id| state[id].status == UNCALLED);
                plan.extend(uncalled.map(|id| Task::Reinforcements(ReinforcementTask::Summon(id))));
            }
            Moment::NewDate { .. } => {
                let is_due = |&id: &FormationId| matches!(state[id].status, Status::Awaited { due: Some(due) } if due <= state.turn);
                plan.extend(
                    state.formation_ids().filter(is_due).map(|id| Task::Reinforcements(ReinforcementTask::Muster(id))),
                );
            }
            _ => {}
        }
    }
}

impl Work for ReinforcementTask {
    fn question(&self, now: Situation) -> Option<Due> {
        match *self {
            ReinforcementTask::Summon(id) if now.state[id].status == UNCALLED => {
                Some(Due::Throw { side: now.state[id].side, die: Die::D6, purpose: Throw::Summons(id) })
            }
            _ => None,
        }
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, input) {
            // The umpire has dealt with it.
            (ReinforcementTask::Summon(_), Input::None) => {}
            (ReinforcementTask::Summon(id), Input::Die(face)) => {
                let due = clerk.state.turn.plus(face.0.into());
                clerk.state[id].status = Status::Awaited { due: Some(due) };
                clerk.note(Event::Summoned { formation: clerk.named(id), face, due: clerk.now().date_of(due) });
            }
            (ReinforcementTask::Muster(id), Input::None) => {
                let side = clerk.state[id].side;
                let has_room = |&capital: &PlaceId| {
                    clerk.state.is_held_for(side, capital)
                        && clerk.now().has_room(side, capital)
                        && clerk.state.siege_of(capital).is_none()
                        && clerk.state.enemies_at(side, capital).next().is_none()
                };
                if let Some(capital) = clerk.map()?.capital(side).filter(has_room) {
                    clerk.state[id].status = Status::At(capital);
                    clerk.note(Event::Arrived { formation: clerk.named(id), to: clerk.named_place(capital)? });
                }
            }
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}
