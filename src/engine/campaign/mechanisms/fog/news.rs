//! Which events a side hears of through the fog.

use crate::engine::campaign::{
    Amendment, Decree, Effect, Event, FormationId, Holder, Manoeuvre, Mention, PlaceId, SideId, Situation, UnitId,
};

impl Situation<'_> {
    fn side_of_unit(self, unit: UnitId) -> Option<SideId> {
        let retired = || self.state.retired.iter().find(|retired| retired.1.id == unit).map(|retired| retired.0);
        self.state.locate(unit).map(|found| found.0).or_else(retired).map(|id| self.state[id].side)
    }

    /// It has seen it, or the town was or is its team's.
    fn has_news_of(self, side: SideId, place: PlaceId) -> bool {
        let old = self.state.fog.old_owners.iter().find(|old| (old.believed_by, old.place) == (side, place));
        let was_ours = old.and_then(|old| old.owner).is_some_and(|owner| self.state.relations.are_friends(side, owner));
        was_ours || self.design().is_contest() || self.sees(side, place)
    }

    fn would_hear_of(self, side: SideId, effect: &Effect) -> bool {
        let is_friend = |other| self.state.relations.are_friends(side, other);
        match effect {
            Effect::Alliance { .. }
            | Effect::Leave { .. }
            | Effect::Amend(Amendment::RenameSide(..) | Amendment::RenamePlace(..)) => true,
            Effect::Tally { holder: Holder::War | Holder::Side(_) | Holder::Place(_), .. } => true,
            Effect::Owner { place, .. } => self.has_news_of(side, *place),
            Effect::Defect { formation, side: to } => {
                is_friend(*to) || self.state[*formation].place().is_some_and(|at| self.sees(side, at))
            }
            _ => effect.mentions().into_iter().all(|mention| match mention {
                Mention::War | Mention::Site(_) => true,
                Mention::Side(other) => is_friend(other),
                Mention::Place(place) => self.sees(side, place),
                Mention::Formation(id) => is_friend(self.state[id].side),
                Mention::Unit(unit) | Mention::FormationOf(unit) => self.side_of_unit(unit).is_some_and(is_friend),
            }),
        }
    }

    pub(super) fn would_hear(self, side: SideId, event: &Event) -> bool {
        use Event::*;
        let state = self.state;
        let is_friend = |other| state.relations.are_friends(side, other);
        let is_ours = |id: FormationId| is_friend(state[id].side);
        let is_watched = |id: FormationId| is_ours(id) || state[id].place().is_some_and(|at| self.sees(side, at));
        match event {
            Opened { .. }
            | Initiative { .. }
            | Drew { .. }
            | Told { .. }
            | Advanced { .. }
            | Conceded { .. }
            | Game(_)
            | Club { .. }
            | StruckOut { .. }
            | Ended { .. } => true,
            Reported { to, .. } => to.id == side,
            Allowance { side: own, .. } | StoodFast { side: own } => is_friend(own.id),
            Card { side: own, .. } => own.as_ref().is_none_or(|own| is_friend(own.id)),
            Attacked { formation, to, .. } => is_ours(formation.id) || self.sees(side, to.id),
            Manoeuvred { formation, at, deed } => {
                use Manoeuvre::*;
                let is_plain_to_see = matches!(
                    deed,
                    Declined | Sheltered | Besieged | Stormed | Sallied | Relieved | TookDepot | Guns { turn: Some(_) }
                );
                is_ours(formation.id) || is_plain_to_see && self.sees(side, at.id)
            }
            Battle(report) => report.units.iter().flatten().any(|&unit| self.side_of_unit(unit).is_some_and(is_friend)),
            Corrected { .. } => state.sides().count() == 2,
            Taken { place, .. } => self.has_news_of(side, place.id),
            Retreated { formation, .. } | Repulsed { formation, .. } | Surrendered { formation, .. } => {
                is_watched(formation.id)
            }
            Destroyed { formation } | Disbanded { formation } => {
                is_ours(formation.id) || state.fog.in_sight_of(side).any(|seen| seen.formation == formation.id)
            }
            // An enemy's march is known only by its sightings, as a dummy's is.
            Stationed { formation, .. }
            | Marched { formation, .. }
            | Sailed { formation, .. }
            | Weatherbound { formation, .. }
            | Succeeded { formation, .. }
            | Rested { formation, .. }
            | Summoned { formation, .. }
            | Arrived { formation, .. }
            | Sickened { formation, .. }
            | Joined { formation, .. }
            | Replaced { formation, .. }
            | Demoralised { formation, .. }
            | Mustered { formation, .. } => is_ours(formation.id),
            Brought(consequence) => self.would_hear_of(side, &consequence.effect),
            Decreed(decree) => matches!(&**decree, Decree::Effect(effect, _) if self.would_hear_of(side, effect)),
        }
    }
}
