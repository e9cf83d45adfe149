//! How a side stands, in a line.

use crate::engine::campaign::{DeckCard, FormationKind, Holder, SideId, Tally};
use crate::engine::text::{counted, joined};
use crate::engine::view::View;

impl View {
    pub fn allies(&self, side: SideId) -> Vec<&str> {
        self.relations.team_of(side).filter(|&ally| ally != side).map(|ally| self[ally].name.as_str()).collect()
    }

    /// `64 SP · holds 5 towns · pool 10`.
    pub fn resources(&self, side: SideId) -> String {
        let design = self.design();
        let towns = design.map().map(|map| match map.contest() {
            Some(_) => format!("holds {}", counted(self.situation().places_held(side), "place")),
            None => format!("holds {}", counted(self.towns(side), "town")),
        });
        let allies: Vec<&str> = self.allies(side);
        let facts = [
            (design.muster.fresh.is_none() && !self.is_in_fog(side)).then(|| format!("{} SP", self.strength_of(side))),
            towns,
            self.pool(side).map(|pool| format!("pool {pool}")),
            (!allies.is_empty()).then(|| format!("allied with {}", joined(&allies, "and"))),
        ];
        facts.into_iter().flatten().filter(|_| self.design().has_battles()).collect::<Vec<_>>().join(" · ")
    }

    /// Those that a holder shows to this viewer, with their values.
    pub fn tallies_of(&self, holder: Holder) -> Vec<(&Tally, i32)> {
        let now = self.situation();
        let tallies = &self.design().rulebook.tallies;
        let kind = (!tallies.is_empty() && now.name_of(holder.into()).is_some()).then(|| self.kind_of(holder));
        let shown =
            tallies.iter().filter(|tally| Some(tally.of) == kind && !tally.is_quiet && self.shows(tally, holder));
        shown.map(|tally| (tally, now.tally(tally, holder))).collect()
    }

    /// The computer's secrets are kept from whoever plays against it, though he is the umpire too.
    pub fn shows(&self, tally: &Tally, holder: Holder) -> bool {
        let now = self.situation();
        let is_in_fog = matches!(holder, Holder::Formation(_) | Holder::Unit(_))
            && now.side_of(holder).is_none_or(|side| self.is_in_fog(side));
        !is_in_fog
            && now.may_know(self.viewer(), tally, holder)
            && !(tally.is_secret && now.side_of(holder).is_some_and(|side| self.keeps_secrets(side)))
    }

    pub fn keeps_secrets(&self, side: SideId) -> bool {
        let has_a_person = |side| self.relations.team_of(side).any(|ally| !self.seat(ally).is_computer());
        !has_a_person(side) && self.sides().any(has_a_person) && !self.is_over()
    }

    /// `None` is a card that is face down.
    pub fn hand_of(&self, side: SideId) -> Vec<Option<&DeckCard>> {
        let face = |card| self.design().rulebook.card(card).filter(|_| !self.keeps_secrets(side)).map(|(_, card)| card);
        self.sentences.hand(side).map(face).collect()
    }

    /// `Gold 10 · Glory 2`.
    pub fn tally_line(&self, holder: Holder) -> String {
        self.tallies_of(holder)
            .iter()
            .map(|(tally, value)| format!("{} {value}", tally.name))
            .collect::<Vec<_>>()
            .join(" · ")
    }

    pub fn standing(&self, side: SideId) -> String {
        let own = self.formations().filter(|(_, one)| one.side == side && one.is_active() && !one.is_garrison());
        let each = own.map(|(_, one)| match one.kind {
            FormationKind::Army if one.known == crate::engine::campaign::Knowledge::Wholly => {
                format!("{} {} ({} of {})", one.name, self.whereabouts(one), one.strength(), one.full_strength())
            }
            _ => format!("{} {}", one.name, self.whereabouts(one)),
        });
        let parts =
            [self.resources(side), self.tally_line(Holder::Side(side)), joined(&each.collect::<Vec<_>>(), "and")];
        parts.into_iter().filter(|part| !part.is_empty()).map(|part| part + ".").collect::<Vec<_>>().join(" ")
    }
}
