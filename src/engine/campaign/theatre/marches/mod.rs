//! A side's part of a turn on a map: one march of one link at a time, until it halts or has none left.

mod state;

pub use state::{MarchState, MarchTask};

use super::ContactTask;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Due, Event, Formation, FormationId, FormationKind, Input, Mechanism, Order, PlaceId, SideId, Situation,
};
use crate::engine::fault::Result;

/// A place holds one formation. An army may march on one that the enemy holds.
pub struct Stacking;

impl Mechanism for Stacking {
    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let Order::March { formation, to } = order else { return Ok(()) };
        let state = now.state;
        let is_in_the_way = |other: &FormationId| match state[formation].kind {
            FormationKind::Piece => true,
            FormationKind::Fleet => false,
            FormationKind::Army | FormationKind::Garrison(_) => {
                state.relations.are_friends(state[formation].side, state[*other].side)
            }
        };
        match state.field_force_at(to).filter(is_in_the_way) {
            Some(by) => Err(Refusal::Occupied { by, place: to }),
            None => Ok(()),
        }
    }
}

/// For turns in which a side has so many marches, and no formation may have two.
pub fn one_march_each(order: Order, now: Situation) -> Result<(), Refusal> {
    match order {
        Order::March { formation, .. } if now.state[formation].has_marched => Err(Refusal::HasMarched(formation)),
        Order::March { .. } if now.state.marches.left == 0 => Err(Refusal::NoMarchesLeft),
        _ => Ok(()),
    }
}

fn marches_of(now: Situation, side: SideId, is_wanted: impl Fn(&Formation) -> bool) -> impl Iterator<Item = Order> {
    now.state.movers(side).filter(move |(_, one, _)| is_wanted(one)).flat_map(move |(formation, _, at)| {
        let links = now.map().map_or(&[][..], |map| &map.place(at).links);
        links.iter().map(move |&to| Order::March { formation, to })
    })
}

/// Those that have not yet marched are tried first, since one of them nearly always can.
fn can_march(now: Situation, side: SideId) -> bool {
    let is_allowed = |order| now.would_allow(&MarchTask::Orders(side), order).is_ok();
    [false, true]
        .into_iter()
        .any(|has_marched| marches_of(now, side, move |one| one.has_marched == has_marched).any(is_allowed))
}

impl Work for MarchTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let MarchTask::Orders(side) = *self else { return None };
        Some(Due::March { side, moves_left: now.state.marches.left })
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        if let MarchTask::Orders(side) = *self {
            orders.extend(marches_of(now, side, |_| true));
            orders.push(Order::Halt);
        }
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let (MarchTask::Orders(side), Some(map)) = (*self, now.map()) else { return Err(Refusal::NotNow) };
        match order {
            Order::Halt => Ok(()),
            Order::March { formation, .. } if now.state[formation].side != side => Err(Refusal::OtherSidesMove(side)),
            Order::March { formation, to } => match now.state[formation].place() {
                Some(from) if map.place(from).links.contains(&to) => Ok(()),
                Some(from) => Err(Refusal::NotLinked { from, to }),
                None => Err(Refusal::NotInTheField(formation)),
            },
            _ => Err(Refusal::NotNow),
        }
    }

    fn users(&self, now: Situation) -> Vec<SideId> {
        let MarchTask::Orders(side) = *self else { return Vec::new() };
        Vec::from_iter(now.design().has_battles().then_some(side))
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, input) {
            (MarchTask::GoOn(side), Input::None) => {
                let now = clerk.now();
                if can_march(now, side) || now.can_use(side) {
                    clerk.plan([Task::March(MarchTask::Orders(side))]);
                } else {
                    clerk.state.marches.left = 0;
                }
            }
            (MarchTask::Orders(side), Input::Order(Order::Halt)) => {
                if clerk.state.formations.iter().all(|formation| formation.side != side || !formation.has_marched) {
                    clerk.note(Event::StoodFast { side: clerk.named_side(side) });
                }
                clerk.state.marches.left = 0;
            }
            (MarchTask::Orders(side), Input::Order(Order::March { formation, to })) => {
                set_out(clerk, side, formation, to)
            }
            (MarchTask::Arrive { formation, to }, Input::None) => arrive(clerk, formation, to)?,
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}

fn set_out(clerk: &mut Clerk, side: SideId, formation: FormationId, to: PlaceId) {
    let state = &mut *clerk.state;
    // Where the turn lets a formation attack after it has moved, the attack costs nothing more.
    if !(state[formation].has_marched && state.is_attack(formation, to)) {
        state.marches.left -= 1;
    }
    state[formation].has_marched = true;
    state[formation].has_moved = true;
    state[formation].is_tired = true;
    clerk.plan([
        Task::announce(Moment::SetOut { formation, to }),
        Task::March(MarchTask::Arrive { formation, to }),
        Task::March(MarchTask::GoOn(side)),
    ]);
}

fn arrive(clerk: &mut Clerk, id: FormationId, place: PlaceId) -> Result<()> {
    let formation = clerk.named(id);
    let from = clerk.named_place(clerk.place_of(id)?)?;
    let to = clerk.named_place(place)?;
    if clerk.state.is_attack(id, place) {
        clerk.note(Event::Attacked { formation, from, to });
        clerk.plan([Task::Contact(ContactTask::Battle { attacker: id, place })]);
    } else {
        clerk.note(Event::Marched { formation, from, to });
        clerk.plan([Task::Contact(ContactTask::Enter { formation: id, place })]);
    }
    Ok(())
}

impl Clerk<'_> {
    /// A formation that has set out will not arrive by marching.
    pub fn call_off_march(&mut self, id: FormationId) {
        self.state
            .agenda
            .retain(|task| !matches!(task, Task::March(MarchTask::Arrive { formation, .. }) if *formation == id));
    }
}
