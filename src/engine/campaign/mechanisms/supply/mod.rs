//! Lines of supply: so many steps to a town or a depot of a formation's own team, by places with no enemy.

mod state;

pub use state::{Depot, SupplyTask};

use crate::engine::campaign::clerk::{Clerk, Work};
use crate::engine::campaign::mustered::Muster;
use crate::engine::campaign::state::{Moment, Task};
use crate::engine::campaign::theatre::{Presence, Ways};
use crate::engine::campaign::{FormationId, Input, Manoeuvre, Mechanism, PlaceId, SideId, Situation, WarState};
use crate::engine::fault::Result;
use crate::engine::game::Role;

pub struct SupplyLines;

impl WarState {
    pub fn depot_at(&self, place: PlaceId) -> Option<SideId> {
        self.depots.iter().find(|depot| depot.place == place).map(|depot| depot.side)
    }

    pub fn set_depot(&mut self, place: PlaceId, side: Option<SideId>) {
        self.depots.retain(|depot| depot.place != place);
        self.depots.extend(side.map(|side| Depot { place, side }));
    }
}

impl Situation<'_> {
    pub fn has_supply(self) -> bool {
        self.map().is_some_and(|map| map.supply.reach.is_some())
    }

    fn feeds(self, side: SideId, place: PlaceId) -> bool {
        let state = self.state;
        let has_depot = state.depot_at(place).is_some_and(|owner| state.relations.are_friends(owner, side));
        has_depot || state.is_held_for(side, place) && state.siege_of(place).is_none()
    }

    /// The places from a formation's own to where it is fed from. `None` if it is cut off.
    pub fn supply_line(self, id: FormationId) -> Option<Vec<PlaceId>> {
        let (map, side) = (self.map()?, self.state[id].side);
        let start = self.state[id].place().filter(|_| !self.state.is_shut_in(id))?;
        if self.feeds(side, start) {
            return Some(vec![start]);
        }
        let presence = Presence::for_side(self.state, side);
        let steps = |at: PlaceId| {
            map.place(at).links.iter().filter(|&&to| !presence.has_enemy(to)).map(|&to| (to, 1)).collect()
        };
        let reach = map.supply.reach?;
        let legs = Ways::explore(start, steps).take_while(|leg| leg.cost <= reach);
        let way = Ways::way_to(legs, |place| self.feeds(side, place))?;
        Some([start].into_iter().chain(way.iter().map(|leg| leg.to)).collect())
    }

    /// Where there is no rule of supply, only a siege cuts anyone off.
    pub fn is_supplied(self, id: FormationId) -> bool {
        let own = &self.state[id];
        match self.has_supply() && own.can_fight() && own.place().is_some() {
            true => self.supply_line(id).is_some(),
            false => !self.state.is_shut_in(id),
        }
    }

    /// At the end of a line of supply, where there is neither town nor depot.
    pub fn can_make_depot(self, id: FormationId) -> bool {
        let is_bare = |(map, at): (&crate::engine::campaign::MapDesign, PlaceId)| {
            map.supply.depots > 0 && map.place(at).rank.is_none() && self.state.depot_at(at).is_none()
        };
        self.map().zip(self.state[id].place()).is_some_and(is_bare) && self.is_supplied(id)
    }
}

impl Mechanism for SupplyLines {
    fn plan(&self, moment: Moment, now: Situation, plan: &mut Vec<Task>) {
        if let Moment::Entered { formation, place: Some(place) } = moment {
            let owner = now.state.depot_at(place);
            let is_enemys =
                owner.is_some_and(|owner| now.state.relations.are_enemies(owner, now.state[formation].side));
            plan.extend(is_enemys.then_some(Task::Supply(SupplyTask::Seize(formation))));
        }
    }

    /// A force is hungry if most of its troops are.
    fn shape(&self, muster: &mut Muster, now: Situation) {
        for role in Role::BOTH.into_iter().filter(|_| now.has_supply()) {
            let cut_off: Vec<FormationId> =
                muster.formations[role].iter().copied().filter(|&id| !now.is_supplied(id)).collect();
            let troops = muster.troops(role);
            let is_hungry = |&index: &usize| muster.origin(role, index).is_some_and(|(id, _)| cut_off.contains(&id));
            let hungry: Vec<usize> = troops.iter().copied().filter(is_hungry).collect();
            let word = if 2 * hungry.len() > troops.len() { "unsupplied" } else { "supplied" };
            muster.engagement.terms.sides[role].words.push(word.to_owned());
            for index in hungry {
                muster.engagement.forces[role].units[index].notes.push(("Supply".to_owned(), "cut off".to_owned()));
            }
        }
    }
}

impl Work for SupplyTask {
    fn carry_out(&self, clerk: &mut Clerk, _: Input) -> Result<()> {
        let SupplyTask::Seize(formation) = *self;
        let place = clerk.place_of(formation)?;
        clerk.keep_depot(place, clerk.state[formation].side)?;
        clerk.report(formation, place, Manoeuvre::TookDepot)
    }
}

impl Clerk<'_> {
    /// It takes the formation's march.
    pub fn make_depot(&mut self, formation: FormationId) -> Result<()> {
        let place = self.place_of(formation)?;
        self.spend_march(formation);
        self.keep_depot(place, self.state[formation].side)?;
        self.report(formation, place, Manoeuvre::MadeDepot)
    }

    /// A side that has too many gives up its oldest.
    fn keep_depot(&mut self, place: PlaceId, side: SideId) -> Result<()> {
        self.state.set_depot(place, Some(side));
        let own: Vec<PlaceId> =
            self.state.depots.iter().filter(|depot| depot.side == side).map(|depot| depot.place).collect();
        if own.len() > self.map()?.supply.depots.max(1) {
            self.state.set_depot(own[0], None);
        }
        Ok(())
    }
}
