//! A side's part of a turn on a map: one march at a time, until it halts or has none left.

mod orders;
mod reorganising;
mod routes;
mod state;

pub use routes::{Presence, Ways};
pub use state::{MarchState, MarchTask};

use super::ContactTask;
use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{
    Due, Event, FormationId, FormationKind, Input, Manoeuvre, Mechanism, Order, PlaceId, SideId, Situation, Throw,
};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::Result;
use crate::engine::rules::Strength;

impl From<MarchTask> for Task {
    fn from(task: MarchTask) -> Self {
        Task::March(task)
    }
}

/// A place holds only so many of a side's armies, and their allowances may have to be thrown for.
pub struct Marching;

/// The next die of a formation's allowance that has not been thrown.
fn next_pace(now: Situation, id: FormationId) -> Option<Die> {
    now.map()?.marches.allowance()?.dice().nth(now.state.marches.dice_of(id).len())
}

impl Mechanism for Marching {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::Pause && now.map().is_some_and(|map| map.marches.allowance.is_some()) {
            let mut armies =
                now.state.in_field().filter(|(_, one, _)| now.is_taking_orders(one.side)).map(|(id, ..)| id);
            let unthrown =
                armies.find(|&id| next_pace(now, id).is_some() && now.is_free(id) && !now.state.is_shut_in(id));
            plan.extend(unthrown.map(|id| MarchTask::Pace(id).into()));
        }
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let Order::March { formation, to } = order else { return Ok(()) };
        let own = &now.state[formation];
        let in_the_way = match own.kind {
            FormationKind::Piece => now.state.field_force_at(to),
            // Under sealed orders it is where they will end that counts.
            FormationKind::Army if !now.map().is_some_and(|map| map.is_sealed()) && !now.has_room(own.side, to) => {
                now.state.armies_at(own.side, to).next()
            }
            _ => None,
        };
        in_the_way.map_or(Ok(()), |by| Err(Refusal::Occupied { by, place: to }))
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

impl Work for MarchTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let throw = |id: FormationId, die, purpose| Due::Throw { side: now.state[id].side, die, purpose };
        match *self {
            MarchTask::Orders(side) => Some(Due::March { side, moves_left: now.state.marches.left }),
            MarchTask::Pace(id) => Some(throw(id, next_pace(now, id)?, Throw::Pace(id))),
            MarchTask::Force(id) => {
                Some(throw(id, Die::D6, Throw::Forced { formation: id, need: now.map()?.marches.forced? }))
            }
            _ => None,
        }
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        if let MarchTask::Orders(side) = *self {
            orders.extend(now.marches_within_reach(side, |_| true));
            orders.extend(now.assaults(side));
            orders.push(Order::Halt);
        }
    }

    fn accepts_all_candidates(&self) -> bool {
        true
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let MarchTask::Orders(side) = *self else { return Err(Refusal::NotNow) };
        now.check_own_order(side, order)
    }

    fn users(&self, now: Situation) -> Vec<SideId> {
        let MarchTask::Orders(side) = *self else { return Vec::new() };
        Vec::from_iter(now.design().has_battles().then_some(side))
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (*self, input) {
            (MarchTask::GoOn(side), Input::None) => {
                let now = clerk.now();
                if now.can_march(side) || now.can_use(side) {
                    clerk.plan([MarchTask::Orders(side).into()]);
                } else {
                    clerk.state.marches.left = 0;
                }
            }
            (MarchTask::Orders(side), Input::Order(order)) => obey(clerk, side, order)?,
            (MarchTask::End(side), Input::None) => {
                if clerk.state.formations.iter().all(|formation| formation.side != side || !formation.has_marched) {
                    clerk.note(Event::StoodFast { side: clerk.named_side(side) });
                }
                clerk.state.marches.left = 0;
            }
            (MarchTask::Follow(formation), Input::None) => {
                clerk.now().next_halt(formation).into_iter().for_each(|to| set_out(clerk, formation, to))
            }
            (MarchTask::Arrive { formation, to }, Input::None) => arrive(clerk, formation, to)?,
            (MarchTask::Pace(formation), Input::Die(face)) => clerk.state.marches.paces.push((formation, face)),
            (MarchTask::Force(formation), Input::Die(face)) => force(clerk, formation, face)?,
            // The umpire has changed the rule.
            (MarchTask::Pace(_) | MarchTask::Force(_), Input::None) => {}
            _ => return self.cannot_use(input),
        }
        Ok(())
    }
}

fn obey(clerk: &mut Clerk, side: SideId, order: Order) -> Result<()> {
    clerk.plan([if order == Order::Halt { MarchTask::End(side) } else { MarchTask::GoOn(side) }.into()]);
    match order {
        Order::Halt => {
            let state = &*clerk.state;
            let bound = state.marches.goals.iter().filter(|goal| state[goal.0].side == side);
            clerk.plan(bound.map(|goal| MarchTask::Follow(goal.0).into()).collect::<Vec<_>>());
        }
        Order::March { formation, to } => {
            clerk.state.marches.set_goal(formation, None);
            set_out(clerk, formation, to);
        }
        Order::Head { formation, to } => {
            clerk.state.marches.set_goal(formation, to);
            clerk.plan([MarchTask::Follow(formation).into()]);
        }

        Order::Assault { place, .. } => clerk.assault(side, place)?,
        Order::Depot(formation) => clerk.make_depot(formation)?,
        _ => clerk.obey_at_once(order)?,
    }
    Ok(())
}

fn force(clerk: &mut Clerk, formation: FormationId, face: Face) -> Result<()> {
    let has_come_off = clerk.map()?.marches.forced.is_some_and(|need| face.0 >= need);
    clerk.state.marches.forced.push((formation, has_come_off));
    clerk.state[formation].is_tired = true;
    let deed = match has_come_off {
        true => Manoeuvre::Forced,
        false => Manoeuvre::Straggled { lost: clerk.state[formation].weaken(Strength::ONE) },
    };
    clerk.report(formation, clerk.place_of(formation)?, deed)
}

fn set_out(clerk: &mut Clerk, formation: FormationId, to: PlaceId) {
    let route = clerk.now().route(formation, to);
    // Where the turn lets a formation attack after it has moved, the attack costs nothing more.
    if !(clerk.state[formation].has_marched && clerk.now().looks_like_attack(formation, to)) {
        clerk.spend_march(formation);
    }
    clerk.plan(route.iter().map(|leg| MarchTask::Arrive { formation, to: leg.to }.into()));
    clerk.plan([Task::announce(Moment::SetOut { formation, to })]);
}

fn arrive(clerk: &mut Clerk, id: FormationId, place: PlaceId) -> Result<()> {
    // A rule of some place on the way may have stopped it.
    if !clerk.state[id].is_active() || clerk.now().is_halted(id) {
        clerk.call_off_march(id);
        return Ok(());
    }
    let formation = clerk.named(id);
    let from = clerk.named_place(clerk.place_of(id)?)?;
    let to = clerk.named_place(place)?;
    if clerk.state.is_attack(id, place) {
        clerk.call_off_march(id);
        clerk.note(Event::Attacked { formation, from, to });
        clerk.plan([ContactTask::Meet { attacker: id, place }.into()]);
    } else if clerk.now().has_room(clerk.state[id].side, place) {
        clerk.note(Event::Marched { formation, from, to });
        clerk.plan([ContactTask::Enter { formation: id, place }.into()]);
    }
    Ok(())
}

impl Clerk<'_> {
    /// One of the orders that take no march.
    pub fn obey_at_once(&mut self, order: Order) -> Result<()> {
        match order {
            Order::Force(formation) => self.plan([MarchTask::Force(formation).into()]),
            Order::Scout { side, to } => self.send_scouts(side, to)?,
            Order::Dummy { formation, to } => self.move_dummy(formation, to)?,
            _ => self.reorganise(order)?,
        }
        Ok(())
    }

    /// A formation that has set out will not arrive by marching.
    pub fn call_off_march(&mut self, id: FormationId) {
        self.state.sealed.routes.retain(|route| route.formation != id);
        self.state
            .agenda
            .retain(|task| !matches!(task, Task::March(MarchTask::Arrive { formation, .. }) if *formation == id));
    }

    pub fn spend_march(&mut self, id: FormationId) {
        self.state.marches.left = self.state.marches.left.saturating_sub(1);
        let formation = &mut self.state[id];
        formation.has_marched = true;
        formation.has_moved = true;
        formation.is_tired = true;
    }
}
