//! What each side can see.

use super::{Dummy, FogState, OldOwner, Sighting};
use crate::engine::campaign::design::LONGEST_MARCH;
use crate::engine::campaign::{
    Clash, Clerk, Event, FormationId, Holder, Intelligence, Named, PlaceId, RoughSize, SideId, Situation, Topic,
};
use crate::engine::fault::Result;

/// Where a team watches from, each with how many steps it sees.
pub(super) struct Lookouts(Vec<(PlaceId, u32)>);

impl Situation<'_> {
    pub fn has_fog(self) -> bool {
        self.map().is_some_and(|map| map.fog.is_some())
    }

    /// It lifts when the war ends.
    pub fn is_foggy(self) -> bool {
        self.has_fog() && !self.state.is_over()
    }

    pub fn sight_of(self, watcher: Holder) -> u32 {
        let sees = self.map().and_then(|map| map.fog.as_ref()?.sees.as_ref());
        let steps = sees
            .map_or(1, |sees| sees.0.constant().unwrap_or_else(|| self.reckoner(Topic::of(watcher)).figure(&sees.0)));
        steps.clamp(0, LONGEST_MARCH.into()) as u32
    }

    pub(super) fn lookouts(self, side: SideId) -> Lookouts {
        let state = self.state;
        let is_friend = |other| state.relations.are_friends(side, other);
        let forces = state.formations().filter(|(_, one)| is_friend(one.side));
        let forces = forces.filter_map(|(id, one)| Some((one.place()?, self.sight_of(Holder::Formation(id)))));
        let towns = (0..).map(PlaceId).zip(state.owners.iter()).filter(|(_, owner)| owner.is_some_and(is_friend));
        let towns = towns.map(|(town, _)| (town, self.sight_of(Holder::Place(town))));
        let scouts = state.fog.scouts.iter().filter(|party| is_friend(party.0)).map(|party| (party.1, 1));
        Lookouts(forces.chain(towns).chain(scouts).collect())
    }

    pub(super) fn is_watched(self, lookouts: &Lookouts, place: PlaceId) -> bool {
        let Some(map) = self.map() else { return false };
        let distances = map.distances(place);
        lookouts.0.iter().any(|&(post, sees)| distances[post.index()] <= sees)
    }

    pub fn sees(self, side: SideId, place: PlaceId) -> bool {
        !self.is_foggy() || self.is_watched(&self.lookouts(side), place)
    }

    /// For each place, whether a side sees it.
    pub fn field_of_view(self, side: SideId) -> Vec<bool> {
        let mut is_seen = vec![false; self.state.owners.len()];
        let Some(map) = self.map() else { return is_seen };
        for (post, sees) in self.lookouts(side).0 {
            let distances = map.distances(post).iter();
            is_seen.iter_mut().zip(distances).for_each(|(is_seen, &distance)| *is_seen |= distance <= sees);
        }
        is_seen
    }

    /// Whether a march would bring on a battle, for all that its side can tell.
    pub fn looks_like_attack(self, formation: FormationId, to: PlaceId) -> bool {
        let (state, own) = (self.state, &self.state[formation]);
        if !self.is_foggy() || !own.can_fight() {
            return state.is_attack(formation, to);
        }
        state.fog.in_sight_of(own.side).any(|seen| seen.place == to && state.bars_the_way(seen.formation, own.side))
    }

    pub fn has_part_in(self, side: SideId, clash: &Clash) -> bool {
        let state = self.state;
        let parties = state.defenders(clash).into_iter().chain(clash.columns.iter().map(|column| column.formation));
        parties.into_iter().any(|id| state.relations.are_friends(side, state[id].side))
    }

    pub fn knows_of(self, side: SideId, clash: &Clash) -> bool {
        self.has_part_in(side, clash) || self.sees(side, clash.place)
    }

    pub(super) fn rough_size(self, formation: FormationId) -> RoughSize {
        RoughSize::of(self.state[formation].troops().filter(|(_, unit)| !unit.strength.is_none()).count())
    }

    /// It is found out by anyone who marches into it, scouts its place, or sees the real formation at the same time.
    fn is_found_out(self, dummy: &Dummy, lookouts: &[Lookouts]) -> bool {
        let state = self.state;
        let real = &state[dummy.passes_for];
        let Some(at) = real.place().filter(|_| !state.is_shut_in(dummy.passes_for)) else { return true };
        let sees_through = |enemy: SideId| {
            let sees_both = [at, dummy.place].iter().all(|&place| self.is_watched(&lookouts[enemy.index()], place));
            sees_both && at != dummy.place || state.fog.scouts.contains(&(enemy, dummy.place))
        };
        state.enemies_at(real.side, dummy.place).next().is_some()
            || state.relations.enemies_of(real.side).any(sees_through)
    }

    /// Everyone's knowledge, as it would be after a look round.
    pub(super) fn observed(self) -> FogState {
        let state = self.state;
        let lookouts: Vec<Lookouts> = state.sides().map(|side| self.lookouts(side)).collect();
        let is_watched = |side: SideId, place| self.is_watched(&lookouts[side.index()], place);
        let mut fog = state.fog.clone();
        fog.dummies.retain(|dummy| !self.is_found_out(dummy, &lookouts));
        fog.old_owners.retain(|old| {
            let was_or_is_ours = [old.owner, state.owner(old.place)]
                .into_iter()
                .flatten()
                .any(|owner| state.relations.are_friends(owner, old.believed_by));
            !was_or_is_ours && !is_watched(old.believed_by, old.place)
        });
        // What ends in plain sight is not looked for again.
        fog.sightings.retain(|seen| {
            let real = &state[seen.formation];
            state.relations.are_enemies(seen.by, real.side)
                && !state.gone.contains(&real.side)
                && (real.is_active() || !seen.is_current)
        });
        fog.sightings.iter_mut().for_each(|seen| seen.is_current = false);
        for (formation, real) in state.formations() {
            let dummy = fog.dummy_of(formation).map(|dummy| dummy.place);
            for by in state.relations.enemies_of(real.side) {
                let Some(place) = real.place().into_iter().chain(dummy).find(|&place| is_watched(by, place)) else {
                    continue;
                };
                let size = self.rough_size(formation);
                let fresh = Sighting {
                    by,
                    formation,
                    name: real.name.clone(),
                    place,
                    turn: state.turn,
                    size,
                    is_current: true,
                };
                match fog.sightings.iter_mut().find(|seen| (seen.by, seen.formation) == (by, formation)) {
                    Some(old) => *old = fresh,
                    None => fog.sightings.push(fresh),
                }
            }
        }
        fog
    }
}

impl Clerk<'_> {
    pub(super) fn observe(&mut self) -> Result<()> {
        let fresh = self.now().observed();
        let old = std::mem::replace(&mut self.state.fog, fresh.clone());
        for dummy in old.dummies.iter().filter(|dummy| fresh.dummy_of(dummy.passes_for).is_none()) {
            let was_taken_in =
                |seen: &&Sighting| seen.is_current && (seen.formation, seen.place) == (dummy.passes_for, dummy.place);
            let taken_in = old.sightings.iter().filter(was_taken_in).map(|seen| seen.by);
            for side in taken_in.chain([self.state[dummy.passes_for].side]) {
                self.inform(side, Intelligence::Unmasked { at: self.named_place(dummy.place)? });
            }
        }
        for seen in fresh.sightings.iter().filter(|seen| seen.is_current) {
            let is_news =
                old.in_sight_of(seen.by).all(|last| (last.formation, last.place) != (seen.formation, seen.place));
            if is_news && !self.state[seen.formation].is_garrison() {
                let formation: Named<FormationId> = self.named(seen.formation);
                self.inform(
                    seen.by,
                    Intelligence::Sighted { formation, at: self.named_place(seen.place)?, size: seen.size },
                );
            }
        }
        Ok(())
    }

    pub fn inform(&mut self, side: SideId, news: Intelligence) {
        self.note(Event::Reported { to: self.named_side(side), news });
    }

    /// For a town that is about to change hands. A contest is fought in the open.
    pub fn remember_owner(&mut self, place: PlaceId) {
        let owner = self.state.owner(place);
        let is_secret = self.now().has_fog() && !self.design().is_contest();
        for believed_by in self.state.sides().filter(|_| is_secret) {
            let old_owners = &mut self.state.fog.old_owners;
            if old_owners.iter().all(|old| (old.believed_by, old.place) != (believed_by, place)) {
                old_owners.push(OldOwner { believed_by, place, owner });
            }
        }
    }
}
