//! Links over the sea. An army needs a fleet to carry it, and a throw to get across.

mod state;

pub use state::SeaTask;

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Due, Event, FormationId, FormationKind, Input, Mechanism, Order, PlaceId, SideId, Situation, Status, Throw,
    WarState,
};
use crate::engine::dice::Die;
use crate::engine::fault::Result;

pub struct Sea;

impl Mechanism for Sea {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        let is_by_sea = |from, to| now.map().is_some_and(|map| map.is_by_sea(from, to));
        let task = match moment {
            Moment::TurnStart if now.state.is_storm_bound.0.contains(&true) => SeaTask::Calm,
            Moment::SetOut { formation, to } if now.state[formation].kind == FormationKind::Fleet => {
                if now.state.is_attack(formation, to) {
                    return;
                }
                SeaTask::Sail { fleet: formation, to }
            }
            Moment::SetOut { formation, to }
                if now.state[formation].place().is_some_and(|from| is_by_sea(from, to)) =>
            {
                SeaTask::Crossing { formation, to }
            }
            Moment::Repulsed { formation, place, origin } if is_by_sea(place, origin) => {
                SeaTask::TakeOff { formation, from: place, to: origin }
            }
            _ => return,
        };
        plan.push(Task::Sea(task));
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let Order::March { formation: id, to } = order else { return Ok(()) };
        let formation = &now.state[id];
        let Some((map, port)) = now.map().zip(formation.place()) else { return Ok(()) };
        let is_fleet = formation.kind == FormationKind::Fleet;
        let has_fleet = || {
            fleets_at(now.state, formation.side, port)
                .any(|fleet| !now.state[fleet].has_marched && !now.state.is_engaged(fleet))
        };
        match map.is_by_sea(port, to) {
            false if is_fleet => Err(Refusal::FleetNeedsSea(id)),
            true if now.state.is_storm_bound[formation.side] => Err(Refusal::StormBound(formation.side)),
            true if !is_fleet && !has_fleet() => Err(Refusal::NeedsFleet { formation: id, port }),
            true if now.state.is_blockaded(formation.side, to) && !(is_fleet && formation.has_troops()) => {
                Err(Refusal::Blockaded(to))
            }
            _ => Ok(()),
        }
    }
}

impl Work for SeaTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let SeaTask::Crossing { formation, to } = *self else { return None };
        let purpose = Throw::Crossing { formation, to, need: now.map()?.crossing };
        Some(Due::Throw { side: now.state[formation].side, die: Die::D6, purpose })
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, input) {
            (SeaTask::Calm, Input::None) => clerk.state.is_storm_bound.0.fill(false),
            (SeaTask::Sail { fleet, to }, Input::None) => {
                clerk.call_off_march(fleet);
                sail(clerk, fleet, to)?;
            }
            (SeaTask::Crossing { formation, to }, Input::Die(face)) => {
                let port = clerk.place_of(formation)?;
                if face.0 >= clerk.map()?.crossing {
                    carry(clerk, formation, port, to, false)?;
                } else {
                    clerk.call_off_march(formation);
                    clerk.note(Event::Weatherbound { formation: clerk.named(formation), at: clerk.named_place(port)? });
                }
            }
            (SeaTask::TakeOff { formation, from, to }, Input::None) => carry(clerk, formation, from, to, true)?,
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}

fn fleets_at(state: &WarState, side: SideId, port: PlaceId) -> impl Iterator<Item = FormationId> {
    state.fleets().filter(move |&(_, fleet, at)| fleet.side == side && at == port).map(|(id, ..)| id)
}

/// A fleet that has not yet sailed carries an army out. If the landing fails, one that has brings it back.
fn carry(clerk: &mut Clerk, army: FormationId, from: PlaceId, to: PlaceId, is_return: bool) -> Result<()> {
    let state = &*clerk.state;
    let fleet = fleets_at(state, state[army].side, from)
        .filter(|&fleet| !state.is_engaged(fleet))
        .min_by_key(|&fleet| state[fleet].has_marched != is_return);
    fleet.map_or(Ok(()), |fleet| sail(clerk, fleet, to))
}

fn sail(clerk: &mut Clerk, fleet: FormationId, to: PlaceId) -> Result<()> {
    let from = clerk.named_place(clerk.place_of(fleet)?)?;
    clerk.state[fleet].status = Status::At(to);
    clerk.state[fleet].has_marched = true;
    clerk.note(Event::Sailed { formation: clerk.named(fleet), from, to: clerk.named_place(to)? });
    Ok(())
}
