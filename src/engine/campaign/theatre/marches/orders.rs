//! Which orders a side may give in its part of a turn.

use super::MarchTask;
use crate::engine::campaign::due::Refusal;
use crate::engine::campaign::{Formation, FormationId, FormationKind, Order, PlaceId, SideId, Situation};

impl Situation<'_> {
    /// Whether a place could hold another of a side's armies.
    pub fn has_room(self, side: SideId, place: PlaceId) -> bool {
        self.state.armies_at(side, place).count() < self.map().map_or(1, |map| map.marches.stacking)
    }

    /// Whether it is a side's own part of the turn, or its sealed orders are awaited.
    pub fn is_taking_orders(self, side: SideId) -> bool {
        let state = self.state;
        state.agenda.last() == Some(&MarchTask::Orders(side).into())
            || state.is_at_the_desk() && state.unsealed().any(|other| other == side)
    }

    /// Whether it could still be given a march, wherever that might go.
    pub fn is_free(self, id: FormationId) -> bool {
        self.state.marches.left > 0 && !self.state[id].has_marched && !self.is_halted(id) && !self.state.is_engaged(id)
    }

    /// Every march that a side's formations have the legs for.
    pub fn marches_within_reach(self, side: SideId, is_wanted: fn(&Formation) -> bool) -> impl Iterator<Item = Order> {
        let movers = self.state.movers(side).filter(move |(_, one, _)| is_wanted(one));
        movers.flat_map(move |(formation, ..)| {
            self.reach(formation).0.into_iter().map(move |leg| Order::March { formation, to: leg.to })
        })
    }

    /// The places that a formation could be ordered to, were it its side's part.
    pub fn destinations(self, formation: FormationId) -> Vec<PlaceId> {
        let places = self.reach(formation).0.into_iter().map(|leg| leg.to);
        places.filter(|&to| self.objections(Order::March { formation, to }).is_ok()).collect()
    }

    /// Those that have not yet marched are tried first, since one of them nearly always can.
    pub(super) fn can_march(self, side: SideId) -> bool {
        let turns: [fn(&Formation) -> bool; 2] = [|one| !one.has_marched, |one| one.has_marched];
        let mut marches = turns.into_iter().flat_map(|is_wanted| self.marches_within_reach(side, is_wanted));
        // Where battles wait, one that is hemmed in by them still has its march, and may be given other orders.
        let is_unspent = |(id, ..): (FormationId, &Formation, PlaceId)| self.is_free(id) && !self.state.is_shut_in(id);
        self.has_battle_list() && self.state.movers(side).any(is_unspent)
            || marches.any(|order| self.objections(order).is_ok())
            || !self.assaults(side).is_empty()
    }

    /// What else a formation could be told to do, besides marching. None of it keeps a side's part from ending.
    pub fn manoeuvres(self, id: FormationId) -> Vec<Order> {
        let state = self.state;
        let is_its_part = self.is_taking_orders(state[id].side);
        let Some(map) = self.map().filter(|_| is_its_part) else { return Vec::new() };
        let can_go = state[id].kind == FormationKind::Army && state[id].is_active() && self.is_free(id);
        let can_go = can_go && !state.is_shut_in(id);
        let has_forced = state.marches.forced.iter().any(|tried| tried.0 == id);
        let own = [
            (can_go && map.marches.forced.is_some() && !has_forced).then_some(Order::Force(id)),
            (can_go && self.can_make_depot(id)).then_some(Order::Depot(id)),
            state.marches.goal_of(id).map(|_| Order::Head { formation: id, to: None }),
        ];
        let is_assaulting = |given: &(SideId, Order)| matches!(given.1, Order::Assault { side, place } if side == state[id].side && state[id].place() == Some(place));
        let hold = (state.sealed_order(id).is_some() || state.sealed.orders.iter().any(is_assaulting))
            .then_some(Order::Hold(id));
        own.into_iter().flatten().chain(hold).chain(self.dummy_orders(id)).chain(self.reorganisations(id)).collect()
    }

    /// Where its standing orders would take a formation now. They never bring on a battle.
    pub fn next_halt(self, formation: FormationId) -> Option<PlaceId> {
        let way = self.long_way(formation, self.state.marches.goal_of(formation)?)?;
        let open = self.destinations(formation);
        let is_peaceful =
            |&to: &PlaceId| !self.looks_like_attack(formation, to) && !self.state.contact.is_fought_for(to);
        way.iter().rev().map(|leg| leg.to).filter(is_peaceful).find(|to| open.contains(to))
    }

    pub fn check_own_order(self, side: SideId, order: Order) -> Result<(), Refusal> {
        let state = self.state;
        let provided = |is_so: bool, refusal| if is_so { Ok(()) } else { Err(refusal) };
        match (order, order.formation(state)) {
            (Order::Halt, _) => Ok(()),
            (Order::Scout { side: own, to }, _) => {
                provided(own == side && self.scouting_grounds(side).contains(&to), Refusal::CannotScout(to))
            }
            (Order::Assault { place, .. }, _) => {
                provided(self.assaults(side).contains(&order), Refusal::NoAssault(place))
            }
            (Order::Retreat { .. } | Order::Station { .. }, _) | (_, None) => Err(Refusal::NotNow),
            (_, Some(formation)) if state[formation].side != side => Err(Refusal::OtherSidesMove(side)),
            (Order::March { formation, to }, _) => self.check_reach(formation, to),
            (Order::Head { formation, to: Some(to) }, _) => {
                let is_army = state[formation].kind == FormationKind::Army && state[formation].is_active();
                provided(is_army, Refusal::NotInTheField(formation))?;
                provided(state[formation].place() != Some(to), Refusal::AlreadyThere(formation, to))?;
                provided(self.long_way(formation, to).is_some(), Refusal::NoWay(formation, to))
            }
            (_, Some(formation)) => {
                provided(self.manoeuvres(formation).contains(&order), Refusal::CannotManoeuvre(formation))
            }
        }
    }

    fn check_reach(self, formation: FormationId, to: PlaceId) -> Result<(), Refusal> {
        let Some(from) = self.state[formation].place() else { return Err(Refusal::NotInTheField(formation)) };
        if self.reach(formation).0.iter().any(|leg| leg.to == to) {
            return Ok(());
        }
        let cost = self.long_way(formation, to).and_then(|way| Some(way.last()?.cost));
        match (self.allowance(formation), cost) {
            (Some(_), _) if self.state[formation].has_marched => Err(Refusal::HasMarched(formation)),
            (Some(allowance), Some(cost)) => Err(Refusal::TooFar { formation, to, cost, allowance }),
            (None, _) if self.state[formation].keeps_to.is_none() => Err(Refusal::NotLinked { from, to }),
            _ => Err(Refusal::NoWay(formation, to)),
        }
    }
}
