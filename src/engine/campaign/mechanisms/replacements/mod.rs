//! Replacements are shared out among a formation's units before any other question but a retreat.

mod state;

pub use state::{Replacement, ReplacementState, ReplacementTask, thirds};

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Due, Event, FormationId, Input, Mechanism, Order, SideId, Situation, WarState};
use crate::engine::fault::Result;
use crate::engine::rules::Strength;

const SHARE_OUT: Task = Task::Replacements(ReplacementTask::ShareOut);

pub struct Replacements;

/// A replacement whose turn has come.
#[derive(Clone, Copy)]
pub struct ReplacementDue {
    /// Its place among those that are owed.
    index: usize,
    pub formation: FormationId,
    /// How much of it the pool and the formation can still take.
    pub left: Strength,
}

impl WarState {
    pub fn pool(&self, side: SideId) -> Option<Strength> {
        self.replacements.pools.get(side.index()).copied()
    }

    pub fn replacement_due(&self) -> Option<ReplacementDue> {
        let (index, owed) = self.replacements.owed.iter().enumerate().find(|(_, owed)| owed.due <= self.turn)?;
        let formation = &self[owed.formation];
        let room = if formation.is_active() { formation.shortfall() } else { Strength::NONE };
        let left = (owed.strength - owed.allotted).min(room).min(self.pool(formation.side).unwrap_or(room));
        Some(ReplacementDue { index, formation: owed.formation, left })
    }
}

impl ReplacementDue {
    fn leaves_a_choice(self, state: &WarState) -> bool {
        let formation = &state[self.formation];
        !self.left.is_none() && self.left < formation.shortfall() && formation.depleted().count() > 1
    }

    fn pay(self, state: &mut WarState, strength: Strength) {
        let side = state[self.formation].side;
        if let Some(pool) = state.replacements.pools.get_mut(side.index()) {
            *pool = *pool - strength;
        }
        let owed = &mut state.replacements.owed[self.index];
        owed.allotted = owed.allotted + strength;
    }
}

impl Mechanism for Replacements {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        match moment {
            Moment::NewDate { months: months @ 1.. } => {
                plan.push(Task::Replacements(ReplacementTask::FillPools { months }))
            }
            Moment::Pause => {
                let Some(due) = now.state.replacement_due() else { return };
                let may_ask = || !matches!(now.due(), Due::Allot { .. } | Due::Retreat { .. } | Due::Over { .. });
                if !due.leaves_a_choice(now.state) || may_ask() {
                    plan.push(SHARE_OUT);
                }
            }
            _ => {}
        }
    }
}

impl Work for ReplacementTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let due = now.state.replacement_due().filter(|_| *self == ReplacementTask::ShareOut)?;
        let question = Due::Allot { side: now.state[due.formation].side, formation: due.formation, left: due.left };
        due.leaves_a_choice(now.state).then_some(question)
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        orders.push(Order::AllotRest);
        if let Some(due) = now.state.replacement_due() {
            orders.extend(now.state[due.formation].depleted().map(|(member, _)| Order::Allot { member }));
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        self.is_candidate(order, now)
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, clerk.state.replacement_due(), input) {
            (ReplacementTask::FillPools { months }, ..) => {
                let gain = Strength(clerk.design().losses.pool_gains_a_month.0.saturating_mul(months).min(100_000));
                for pool in &mut clerk.state.replacements.pools {
                    *pool = (*pool + gain).min(ReplacementState::MOST_IN_POOL);
                }
            }
            // The umpire has put the calendar back.
            (ReplacementTask::ShareOut, None, _) => {}
            (ReplacementTask::ShareOut, Some(due), Input::Order(Order::Allot { member })) => {
                let unit = &mut clerk.state[due.formation].members[member].unit;
                unit.strength = unit.strength + Strength::ONE;
                due.pay(clerk.state, Strength::ONE);
            }
            (ReplacementTask::ShareOut, Some(due), _) => give_the_rest(clerk, due),
        }
        Ok(())
    }
}

/// To the weakest first.
fn give_the_rest(clerk: &mut Clerk, due: ReplacementDue) {
    clerk.state[due.formation].reinforce(due.left);
    due.pay(clerk.state, due.left);
    let strength = clerk.state.replacements.owed.remove(due.index).allotted;
    if !strength.is_none() {
        clerk.note(Event::Replaced { formation: clerk.named(due.formation), strength });
    }
}
