//! Fills the gaps in a side's copy of the state with a guess, from its sightings and from how the war is known to have begun.

use crate::engine::army::UnitEntry;
use crate::engine::campaign::{
    Formation, FormationId, FormationKind, Knowledge, MapDesign, PlaceId, Rank, RoughSize, RuleKey, SideId, Situation,
    Status, Turn, WarState,
};
use crate::engine::dice::Roller;

/// An army that is out of sight is not looked for further than this from where it was.
const MOST_STEPS: u32 = 6;

impl Situation<'_> {
    /// This must be the side's own copy. Each enemy that it cannot see is put somewhere that it could be.
    pub fn guess_at_fog(self, side: SideId, roller: &mut Roller) -> WarState {
        let mut guess = self.state.clone();
        let Some(map) = self.map().filter(|_| self.is_foggy()) else { return guess };
        let in_view = self.field_of_view(side);
        for id in self.state.formation_ids().filter(|&id| self.state[id].known == Knowledge::Nothing) {
            let unseen = &self.state[id];
            let Some((start, since, size)) = self.last_heard_of(map, id) else { continue };
            let mut place = start;
            if !unseen.is_garrison() {
                for _ in
                    0..self.state.turn.0.saturating_sub(since.0).min(MOST_STEPS) + u32::from(in_view[start.index()])
                {
                    let onward =
                        map.place(place).links.iter().filter(|&&to| !in_view[to.index()] && !map.is_by_sea(place, to));
                    place = roller.pick(&onward.copied().chain([place]).collect::<Vec<_>>()).unwrap_or(place);
                }
            }
            let is_lost = unseen.is_garrison() && self.state.owner(place) != Some(unseen.side);
            let is_taken = guess.enemies_at(unseen.side, place).next().is_some()
                || unseen.kind == FormationKind::Army && !self.war.at(&guess).has_room(unseen.side, place);
            if !in_view[place.index()] && !is_lost && !is_taken {
                let members = self.stand_ins(unseen.kind, size).into();
                guess[id] = Formation { members, ..Formation::new("", unseen.side, unseen.kind, Status::At(place)) };
            }
        }
        guess
    }

    /// As a guess at the fog, and made so that the war can be played on from it by every side.
    pub fn playable_guess(self, side: SideId, roller: &mut Roller) -> WarState {
        let mut guess = self.guess_at_fog(side, roller);
        guess.fog.due = None;
        guess.sealed.at_desk = None;
        guess
            .sealed
            .sealed
            .retain(|&other| self.state.relations.are_friends(side, other) || self.state.gone.contains(&other));
        guess.sentences.hands.retain(|held| held.1 != RuleKey::UNSEEN);
        for id in self.state.formation_ids() {
            guess[id].known = Knowledge::Wholly;
            // Stand-ins have no numbers of their own.
            if guess[id].members.iter().any(|member| member.id.0 == 0) {
                for member in std::mem::take(&mut *guess[id].members) {
                    guess.enlist(id, member.unit);
                }
            }
        }
        guess
    }

    /// Where it was, when, and about how large.
    fn last_heard_of(self, map: &MapDesign, id: FormationId) -> Option<(PlaceId, Turn, RoughSize)> {
        let size = |entries: &[UnitEntry]| RoughSize::of(entries.iter().map(|entry| entry.count.unwrap_or(1)).sum());
        if let Some(seen) = self.state.fog.sightings.iter().find(|seen| seen.formation == id) {
            return Some((seen.place, seen.turn, seen.size));
        } else if let FormationKind::Garrison(town) = self.state[id].kind {
            let is_capital = map.place(town).rank == Some(Rank::Capital);
            return Some((town, Turn(1), size(if is_capital { &map.garrisons.capital } else { &map.garrisons.town })));
        }
        let planned = self.design().formations.get(id.0 as usize)?;
        let since = planned.arrives.unwrap_or(if planned.place.is_some() { Turn(1) } else { map.summons_turn });
        let place = planned.place.or(map.capital(planned.side)).filter(|_| since <= self.state.turn)?;
        Some((place, since, RoughSize(size(&planned.units).0.max(RoughSize::of(3).0))))
    }
}
