//! Scouts and dummies. Neither takes a march.

use super::Dummy;
use crate::engine::campaign::{
    Clerk, FormationId, FormationKind, Holder, Intelligence, Order, PlaceId, SideId, Situation,
};
use crate::engine::fault::Result;

/// How much further than it can see an army sends its scouts.
pub const SCOUTS_RIDE: u32 = 2;

impl Situation<'_> {
    pub fn has_scouts_left(self, side: SideId) -> bool {
        let sent = self.state.fog.scouts.iter().filter(|party| party.0 == side).count();
        self.design().marching_map().and_then(|map| map.fog.as_ref()).is_some_and(|fog| sent < fog.scouts)
    }

    pub fn scouting_grounds(self, side: SideId) -> Vec<PlaceId> {
        let Some(map) = self.map().filter(|_| self.has_scouts_left(side)) else { return Vec::new() };
        let armies = self.state.in_field().filter(|&(id, one, _)| one.side == side && !self.state.is_shut_in(id));
        let ranges: Vec<_> =
            armies.map(|(id, _, at)| (map.distances(at), self.sight_of(Holder::Formation(id)) + SCOUTS_RIDE)).collect();
        let is_in_range = |place: &PlaceId| ranges.iter().any(|(distances, range)| distances[place.index()] <= *range);
        let is_own = |place| self.state.is_held_for(side, place) || self.state.armies_at(side, place).next().is_some();
        map.places().map(|(id, _)| id).filter(is_in_range).filter(|&place| !is_own(place)).collect()
    }

    /// Where the dummy that passes for an army could go: from where it stands, or a new one from the army itself.
    pub fn dummy_grounds(self, id: FormationId) -> Vec<PlaceId> {
        let (state, own) = (self.state, &self.state[id]);
        let Some((map, at)) = self.map().zip(own.place()) else { return Vec::new() };
        let out = state.fog.dummies.iter().filter(|dummy| state[dummy.passes_for].side == own.side).count();
        let from = match state.fog.dummy_of(id) {
            _ if own.kind != FormationKind::Army || state.is_shut_in(id) => return Vec::new(),
            Some(dummy) if dummy.last_moved < state.turn => dummy.place,
            None if map.fog.as_ref().is_some_and(|fog| out < fog.dummies) => at,
            _ => return Vec::new(),
        };
        let is_open = |&to: &PlaceId| !map.is_by_sea(from, to) && to != at && !self.looks_like_attack(id, to);
        map.place(from).links.iter().copied().filter(is_open).collect()
    }

    pub fn dummy_orders(self, formation: FormationId) -> Vec<Order> {
        let recall =
            self.state.fog.dummy_of(formation).filter(|dummy| dummy.last_moved < self.state.turn).map(|_| None);
        self.dummy_grounds(formation)
            .into_iter()
            .map(Some)
            .chain(recall)
            .map(|to| Order::Dummy { formation, to })
            .collect()
    }
}

impl Clerk<'_> {
    pub fn send_scouts(&mut self, side: SideId, place: PlaceId) -> Result<()> {
        self.state.fog.scouts.push((side, place));
        self.inform(side, Intelligence::Scouted { at: self.named_place(place)? });
        Ok(())
    }

    pub fn move_dummy(&mut self, passes_for: FormationId, to: Option<PlaceId>) -> Result<()> {
        self.state.fog.dummies.retain(|dummy| dummy.passes_for != passes_for);
        if let Some(place) = to {
            self.state.fog.dummies.push(Dummy { passes_for, place, last_moved: self.state.turn });
            let news = Intelligence::Feint { formation: self.named(passes_for), at: self.named_place(place)? };
            self.inform(self.state[passes_for].side, news);
        }
        Ok(())
    }
}
