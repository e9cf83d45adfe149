//! All march together, a step at a time. Whoever has a clear road goes first, so an enemy who is leaving gets away.

use super::{Route, SealedTask};
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::{Clerk, Event, FormationId, MarchTask, Order, PlaceId, SideId};
use crate::engine::fault::Result;

/// In the order in which such steps are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WayAhead {
    Clear,
    /// An enemy is there, and is staying.
    Defended,
    /// An enemy is there who has yet to take its own step: they would pass on the road.
    Oncoming,
    /// Its own side's armies fill the place.
    Full,
}

impl Clerk<'_> {
    pub(super) fn break_seals(&mut self) -> Result<()> {
        let now = self.now();
        let state = now.state;
        let mut marches: Vec<(FormationId, PlaceId)> = Vec::new();
        // The umpire may have changed things since an order was given.
        let is_sound = |given: &&(SideId, Order)| {
            now.check_own_order(given.0, given.1).is_ok()
                || matches!(given.1, Order::Depot(id) if now.can_make_depot(id))
        };
        let mut orders: Vec<(SideId, Order)> = state.sealed.orders.iter().filter(is_sound).copied().collect();
        orders.sort_by_key(|given| given.0);
        marches.extend(orders.iter().filter_map(|given| given.1.movement()));
        marches.extend(state.marches.goals.iter().filter_map(|goal| Some((goal.0, now.next_halt(goal.0)?))));
        marches.sort();
        let route = |(formation, to)| {
            let places = now.route(formation, to).iter().map(|leg| leg.to).collect();
            Route { formation, places, has_set_out: false, has_step_due: false }
        };
        let routes: Vec<Route> = marches.into_iter().map(route).collect();

        routes.iter().for_each(|route| self.spend_march(route.formation));
        self.state.sealed.routes = routes;
        self.state.sealed.orders.clear();
        self.state.marches.extra.0.fill(0);
        self.plan([Task::Sealed(SealedTask::Round)]);
        for (side, order) in orders {
            self.state.marches.left = u8::MAX;
            match order {
                Order::Assault { place, .. } => self.assault(side, place)?,
                Order::Depot(formation) if self.state[formation].is_active() => self.make_depot(formation)?,
                _ => {}
            }
        }
        self.state.marches.left = 0;
        for side in self.state.sides_at_war().collect::<Vec<_>>() {
            if self.state.formations.iter().all(|formation| formation.side != side || !formation.has_marched) {
                self.note(Event::StoodFast { side: self.named_side(side) });
            }
        }
        Ok(())
    }

    pub(super) fn begin_round(&mut self) {
        let routes = &mut self.state.sealed.routes;
        routes.retain(|route| !route.places.is_empty());
        routes.iter_mut().for_each(|route| route.has_step_due = true);
        if !routes.is_empty() {
            self.plan([SealedTask::Stride, SealedTask::Round].map(Task::Sealed));
        }
    }

    fn way_ahead(&self, formation: FormationId, to: PlaceId) -> WayAhead {
        let state = &*self.state;
        let side = state[formation].side;
        let is_leaving = |id| state.sealed.routes.iter().any(|route| route.formation == id && route.has_step_due);
        let is_an_enemy_leaving = || {
            state.formation_ids().any(|id| {
                state[id].place() == Some(to) && state.relations.are_enemies(side, state[id].side) && is_leaving(id)
            })
        };
        match state.is_attack(formation, to) {
            true if is_an_enemy_leaving() => WayAhead::Oncoming,
            true => WayAhead::Defended,
            false if self.now().has_room(side, to) => WayAhead::Clear,
            false => WayAhead::Full,
        }
    }

    /// Where enemies would enter one place, whoever holds it or else the weaker is there first. On the road, the stronger attacks.
    pub(super) fn stride(&mut self) {
        let now = self.now();
        let can_go = |route: &&Route| {
            now.state[route.formation].is_active()
                && !now.state.is_engaged(route.formation)
                && !now.state.is_shut_in(route.formation)
        };
        self.state.sealed.routes = now.state.sealed.routes.iter().filter(can_go).cloned().collect();
        let state = &*self.state;
        let precedence = |&index: &usize| {
            let route = &state.sealed.routes[index];
            let (own, to) = (&state[route.formation], route.places[0]);
            let way = self.way_ahead(route.formation, to);
            let strength = i64::from(own.strength().0);
            let by_turns = (own.side.index() + state.turn.0 as usize) % state.sides().count();
            (way, !state.is_held_for(own.side, to), if way == WayAhead::Clear { strength } else { -strength }, by_turns)
        };
        let due = (0..state.sealed.routes.len()).filter(|&index| state.sealed.routes[index].has_step_due);
        let Some(index) = due.min_by_key(precedence) else { return };

        let route = &mut self.state.sealed.routes[index];
        let formation = route.formation;
        let to = route.places.remove(0);
        route.has_step_due = false;
        let setting_out = (!std::mem::replace(&mut route.has_set_out, true))
            .then(|| Task::announce(Moment::SetOut { formation, to }));
        self.plan(
            setting_out
                .into_iter()
                .chain([MarchTask::Arrive { formation, to }.into(), Task::Sealed(SealedTask::Stride)]),
        );
    }
}
