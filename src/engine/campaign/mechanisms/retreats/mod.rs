//! A beaten defender falls back to the next place with room, or surrenders if it cannot.

mod state;

pub use state::RetreatTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::Task;
use crate::engine::campaign::theatre::ContactTask;
use crate::engine::campaign::{Due, Event, FormationId, FormationKind, Input, Mechanism, Order, PlaceId, Situation};
use crate::engine::fault::Result;

pub struct Retreats;

impl Situation<'_> {
    pub fn passes_friends(self) -> bool {
        self.map().and_then(|map| map.contact.through_friends).unwrap_or(self.state.contact.passes_friends)
    }

    /// The nearest places with room, no enemy and no battle. The attacker still holds the road that it came by.
    pub fn lines_of_retreat(self, formation: FormationId) -> Vec<PlaceId> {
        let state = self.state;
        let own = &state[formation];
        let Some((map, start)) = self.map().zip(own.place()) else { return Vec::new() };
        let is_fleet = own.kind == FormationKind::Fleet;
        let is_clear = |from: PlaceId, to: PlaceId| {
            map.is_by_sea(from, to) == is_fleet
                && to != start
                && !state.is_attack(formation, to)
                && state.contact.find(to, is_fleet).is_none()
                && own.keeps_to.is_none_or(|way| map.has_way(from, to, way))
        };

        let mut passed = vec![start];
        let mut done = 0;
        while done < passed.len() && (done == 0 || self.passes_friends()) {
            let mut next: Vec<PlaceId> = Vec::new();
            for &from in &passed[done..] {
                let links = map.place(from).links.iter().filter(|&&to| is_clear(from, to) && !passed.contains(&to));
                let fresh: Vec<PlaceId> = links.copied().filter(|to| !next.contains(to)).collect();
                next.extend(fresh);
            }
            let open: Vec<PlaceId> =
                next.iter().copied().filter(|&to| is_fleet || self.has_room(own.side, to)).collect();
            if !open.is_empty() {
                return open;
            }
            done = passed.len();
            passed.extend(next);
        }
        Vec::new()
    }
}

impl Mechanism for Retreats {
    /// A garrison that leaves the field gives up its town, so it has nothing to gain by it.
    fn shape(&self, Muster { engagement, formations, .. }: &mut Muster, now: Situation) {
        let can_retire = |&id: &FormationId| {
            !now.state[id].is_garrison() && !now.state.is_shut_in(id) && !now.lines_of_retreat(id).is_empty()
        };
        engagement.forces.attacker.has_way_back = true;
        engagement.forces.defender.has_way_back = formations.defender.iter().all(can_retire);
    }
}

impl Work for RetreatTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let RetreatTask::FallBack(formation) = *self;
        (now.lines_of_retreat(formation).len() > 1)
            .then_some(Due::Retreat { side: now.state[formation].side, formation })
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        let RetreatTask::FallBack(formation) = *self;
        orders.extend(now.lines_of_retreat(formation).into_iter().map(|to| Order::Retreat { formation, to }));
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let RetreatTask::FallBack(beaten) = *self;
        match order {
            Order::Retreat { formation, to } if formation == beaten && now.lines_of_retreat(beaten).contains(&to) => {
                Ok(())
            }
            Order::Retreat { .. } => Err(Refusal::NoLineOfRetreat(beaten)),
            _ => Err(Refusal::NotNow),
        }
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        let RetreatTask::FallBack(formation) = *self;
        if !clerk.state[formation].is_active() {
            return Ok(());
        }
        let to = match input {
            Input::Order(Order::Retreat { to, .. }) => Some(to),
            Input::None => clerk.now().lines_of_retreat(formation).pop(),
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
