//! A beaten defender falls back one link by land, or surrenders if it cannot.

mod state;

pub use state::RetreatTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::theatre::ContactTask;
use crate::engine::campaign::{Due, Event, FormationId, Input, Mechanism, Order, PlaceId, Situation};
use crate::engine::fault::Result;

pub struct Retreats;

/// Places linked by land, with room and no enemy. The attacker still holds the road that it came by.
fn lines_of_retreat(now: Situation, formation: FormationId) -> Vec<PlaceId> {
    let state = now.state;
    let Some((map, at)) = now.map().zip(state[formation].place()) else { return Vec::new() };
    let is_open =
        |&to: &PlaceId| !map.is_by_sea(at, to) && state.field_force_at(to).is_none() && !state.is_attack(formation, to);
    map.place(at).links.iter().copied().filter(is_open).collect()
}

impl Mechanism for Retreats {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if let Moment::Stormed(place) = moment {
            plan.extend(now.state.field_force_at(place).map(|beaten| Task::Retreats(RetreatTask::FallBack(beaten))));
        }
    }

    /// A garrison that leaves the field gives up its town, so it has nothing to gain by it.
    fn shape(&self, Muster { engagement, formations, .. }: &mut Muster, now: Situation) {
        let can_retire = |&id: &FormationId| !now.state[id].is_garrison() && !lines_of_retreat(now, id).is_empty();
        engagement.forces.attacker.has_way_back = true;
        engagement.forces.defender.has_way_back = formations.defender.iter().all(can_retire);
    }
}

impl Work for RetreatTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let RetreatTask::FallBack(formation) = *self;
        (lines_of_retreat(now, formation).len() > 1)
            .then_some(Due::Retreat { side: now.state[formation].side, formation })
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        let RetreatTask::FallBack(formation) = *self;
        orders.extend(lines_of_retreat(now, formation).into_iter().map(|to| Order::Retreat { formation, to }));
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let RetreatTask::FallBack(beaten) = *self;
        match order {
            Order::Retreat { formation, to } if formation == beaten && lines_of_retreat(now, beaten).contains(&to) => {
                Ok(())
            }
            Order::Retreat { .. } => Err(Refusal::NoLineOfRetreat(beaten)),
            _ => Err(Refusal::NotNow),
        }
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let RetreatTask::FallBack(formation) = *self;
        let to = match input {
            Input::Order(Order::Retreat { to, .. }) => Some(to),
            Input::None => lines_of_retreat(clerk.now(), formation).pop(),
            _ => return self.cannot_use(input),
        };
        let Some(place) = to else {
            clerk.surrender(formation);
            return Ok(());
        };
        clerk.state[formation].has_moved = true;
        clerk.note(Event::Retreated {
            formation: clerk.named(formation),
            from: clerk.named_place(clerk.place_of(formation)?)?,
            to: clerk.named_place(place)?,
        });
        clerk.plan([Task::Contact(ContactTask::Enter { formation, place })]);
        Ok(())
    }
}
