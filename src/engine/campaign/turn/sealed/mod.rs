//! A turn of sealed orders: the sides give theirs in any order, and then all march together.

mod marching;
mod state;

pub use state::{Route, SealedState, SealedTask};

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Due, FormationId, Input, Mechanism, Order, SideId, Situation, WarState};
use crate::engine::fault::Result;

pub struct MovesSealed;

impl WarState {
    pub fn is_at_the_desk(&self) -> bool {
        self.agenda.last() == Some(&Task::Sealed(SealedTask::Desk))
    }

    /// The sides whose orders are still awaited.
    pub fn unsealed(&self) -> impl Iterator<Item = SideId> {
        self.sides_at_war().filter(|side| !self.sealed.sealed.contains(side))
    }

    pub fn sealed_order(&self, formation: FormationId) -> Option<Order> {
        let mut orders = self.sealed.orders.iter().map(|given| given.1);
        orders.find(|order| order.formation(self) == Some(formation))
    }
}

impl Mechanism for MovesSealed {
    fn plan(&self, moment: Moment, _: Situation, plan: &mut Vec<Task>) {
        if moment == Moment::Moves {
            plan.extend([SealedTask::Open, SealedTask::Desk].map(Task::Sealed));
        }
    }

    fn forbid(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let state = now.state;
        let Order::March { formation, to } = order else { return Ok(()) };
        let side = state[formation].side;
        let is_bound_there = |&(id, other, at): &(FormationId, &crate::engine::campaign::Formation, _)| {
            let end = state.sealed_order(id).and_then(Order::movement).map_or(at, |march| march.1);
            id != formation && other.side == side && end == to
        };
        let there: Vec<FormationId> = state.in_field().filter(is_bound_there).map(|(id, ..)| id).collect();
        let is_full = state[formation].can_fight() && there.len() >= now.map().map_or(1, |map| map.marches.stacking);
        match there.first() {
            _ if state[formation].has_marched => Err(Refusal::HasMarched(formation)),
            _ if now.marches_left(side, formation) == 0 => Err(Refusal::NoMarchesLeft),
            Some(&by) if is_full && !now.looks_like_attack(formation, to) => Err(Refusal::Occupied { by, place: to }),
            _ => Ok(()),
        }
    }

    fn hide(&self, side: SideId, seen: &mut WarState, now: Situation) {
        let state = now.state;
        let is_ours = |id: FormationId| state.relations.are_friends(side, state[id].side);
        seen.sealed.at_desk = Some(side);
        seen.sealed.orders.retain(|given| state.relations.are_friends(side, given.0));
        seen.sealed.routes.retain(|route| is_ours(route.formation));
        seen.marches.goals.retain(|goal| is_ours(goal.0));
    }
}

impl Situation<'_> {
    /// All may march, unless a rule has taken marches away. One formation's own order is not counted.
    fn marches_left(self, side: SideId, except: FormationId) -> usize {
        let state = self.state;
        let is_march =
            |given: &&(SideId, Order)| given.0 == side && given.1.movement().is_some_and(|march| march.0 != except);
        let all = state.movers(side).count().saturating_add_signed(state.marches.extra[side].min(0).into());
        all.saturating_sub(state.sealed.orders.iter().filter(is_march).count())
    }

    fn side_at_desk(self) -> Option<SideId> {
        self.state.unsealed().next().map(|first| self.state.sealed.at_desk.unwrap_or(first))
    }
}

impl Work for SealedTask {
    fn question(&self, now: Situation) -> Option<Due> {
        let side = now.side_at_desk().filter(|_| *self == SealedTask::Desk)?;
        Some(match now.state.unsealed().any(|other| other == side) {
            true => Due::March { side, moves_left: now.state.marches.left },
            false => Due::Others(None),
        })
    }

    fn candidates(&self, now: Situation, orders: &mut Vec<Order>) {
        match self.question(now) {
            Some(Due::March { side, .. }) => {
                orders.extend(now.marches_within_reach(side, |_| true));
                orders.extend(
                    now.assaults(side).into_iter().filter(|&order| !now.state.sealed.orders.contains(&(side, order))),
                );
                orders.push(Order::Seal(side));
            }
            Some(_) => {
                orders.extend(now.side_at_desk().filter(|side| !now.state.gone.contains(side)).map(Order::Unseal))
            }
            None => {}
        }
    }

    fn accepts_all_candidates(&self) -> bool {
        true
    }

    fn accepts(&self, order: Order, now: Situation) -> Result<(), Refusal> {
        let state = now.state;
        let Some(side) = now.giver_at_desk(order).filter(|side| !state.gone.contains(side)) else {
            return Err(Refusal::NotNow);
        };
        match (order, state.sealed.sealed.contains(&side)) {
            (Order::Unseal(_), true) | (Order::Seal(_), false) => Ok(()),
            (Order::Unseal(_), false) => Err(Refusal::NotNow),
            (_, true) => Err(Refusal::Sealed(side)),
            (_, false) => now.check_own_order(side, order),
        }
    }

    fn users(&self, now: Situation) -> Vec<SideId> {
        now.state.unsealed().filter(|_| *self == SealedTask::Desk).collect()
    }

    fn carry_out(&self, clerk: &mut Clerk, input: Input) -> Result<()> {
        match (self, input) {
            (SealedTask::Open, _) => {
                let now = clerk.now();
                let is_idle = |&side: &SideId| {
                    now.state.movers(side).next().is_none() && !now.can_use(side) && now.state.sieges.is_empty()
                };
                let sealed = now.state.sides().filter(is_idle).collect();
                clerk.state.sealed = SealedState { sealed, ..SealedState::default() };
                clerk.state.marches.left = u8::MAX;
            }
            (SealedTask::Desk, Input::Order(order)) => {
                clerk.plan([Task::Sealed(SealedTask::Desk)]);
                take_order(clerk, order)?;
            }
            (SealedTask::Desk, _) => clerk.break_seals()?,
            (SealedTask::Round, _) => clerk.begin_round(),
            (SealedTask::Stride, _) => clerk.stride(),
        }
        Ok(())
    }
}

impl Situation<'_> {
    pub fn giver_at_desk(self, order: Order) -> Option<SideId> {
        match order {
            Order::Seal(side) | Order::Unseal(side) | Order::Scout { side, .. } | Order::Assault { side, .. } => {
                Some(side)
            }
            _ => order.formation(self.state).map(|id| self.state[id].side),
        }
    }
}

fn take_order(clerk: &mut Clerk, order: Order) -> Result<()> {
    let Some(side) = clerk.now().giver_at_desk(order) else { return Ok(()) };
    let supersedes = matches!(
        order,
        Order::March { .. } | Order::Depot(_) | Order::Hold(_) | Order::Head { to: Some(_), .. } | Order::Merge { .. }
    );
    if let Some(formation) = order.formation(clerk.state).filter(|_| supersedes) {
        let old = clerk.state.sealed_order(formation);
        let at = clerk.state[formation].place();
        let is_its_assault = |given: Order| matches!((given, order), (Order::Assault { place, .. }, Order::Hold(_)) if Some(place) == at);
        clerk.state.sealed.orders.retain(|given| Some(given.1) != old && !(given.0 == side && is_its_assault(given.1)));
        clerk.state.marches.set_goal(formation, None);
    }
    match order {
        Order::Seal(_) => clerk.state.sealed.sealed.push(side),
        Order::Unseal(_) => clerk.state.sealed.sealed.retain(|&other| other != side),
        Order::March { .. } | Order::Depot(_) | Order::Assault { .. } => clerk.state.sealed.orders.push((side, order)),
        Order::Hold(_) => {}
        Order::Head { formation, to } => clerk.state.marches.set_goal(formation, to),
        _ => clerk.obey_at_once(order)?,
    }
    Ok(())
}
