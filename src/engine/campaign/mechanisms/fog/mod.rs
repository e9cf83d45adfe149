//! Fog on the map. A side knows its own team's forces, and of the enemy's only what it sees or once saw.

mod guessing;
mod hiding;
mod news;
mod ruses;
mod sight;
mod state;

pub use ruses::SCOUTS_RIDE;
pub use state::{Dummy, FogState, FogTask, OldOwner, Sighting};

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Event, Input, Mechanism, SideId, Situation, WarState};
use crate::engine::fault::Result;

pub struct Fog;

impl Mechanism for Fog {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        match moment {
            Moment::TurnStart => plan.push(Task::Fog(FogTask::RecallScouts)),
            Moment::Pause | Moment::Entered { .. } if now.observed() != now.state.fog => {
                plan.push(Task::Fog(FogTask::Observe))
            }
            _ => {}
        }
    }

    fn hide(&self, side: SideId, seen: &mut WarState, now: Situation) {
        if now.is_foggy() {
            now.veil(side, seen);
        }
    }

    fn hides_event(&self, side: SideId, event: &Event, now: Situation) -> bool {
        !now.would_hear(side, event)
    }
}

impl Work for FogTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        match self {
            FogTask::Observe => return clerk.observe(),
            // Those sent with sealed orders watch through the marches, and so are out for a whole turn too.
            FogTask::RecallScouts => clerk.state.fog.scouts.clear(),
        }
        Ok(())
    }
}
