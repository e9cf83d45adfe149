//! How losses come back, by the design's `recovery`.

mod state;

pub use state::RecoveryTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Event, FormationId, Input, Mechanism, Recovery, Situation};
use crate::engine::fault::Result;
use crate::engine::rules::Strength;

pub struct Recovering;

impl Mechanism for Recovering {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        match moment {
            Moment::AfterBattle { formation, lost, .. } => {
                plan.push(Task::Recovery(RecoveryTask::MakeGood { formation, lost }))
            }
            Moment::TurnEnd if now.design().recovery == Recovery::Rest => plan.push(Task::Recovery(RecoveryTask::Rest)),
            _ => {}
        }
    }
}

impl Work for RecoveryTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        match *self {
            RecoveryTask::MakeGood { formation, lost } => clerk.make_good(formation, lost),
            RecoveryTask::Rest => rest(clerk),
        }
        Ok(())
    }
}

/// For those who have neither moved nor fought.
fn rest(clerk: &mut Clerk) {
    for id in clerk.state.formation_ids() {
        let formation = &mut clerk.state[id];
        if formation.is_active() && !formation.is_tired {
            let regained = formation.restore();
            if !regained.is_none() {
                clerk.note(Event::Rested { formation: clerk.named(id), regained });
            }
        }
    }
}

impl Clerk<'_> {
    /// Whatever a loss earns without resting. One that has been struck off earns nothing.
    pub fn make_good(&mut self, formation: FormationId, lost: Strength) {
        match self.design().recovery {
            _ if !self.state[formation].is_active() => {}
            Recovery::Full => _ = self.state[formation].restore(),
            Recovery::Thirds => self.state.replacements.order(formation, lost, self.state.turn),
            Recovery::None | Recovery::Rest => {}
        }
    }
}
