//! The table of events, which a Joker calls for, or in a war of dice each new turn.

use super::{MapClerk, Phase};
use crate::engine::campaign::{Event, EventEffect, Formation, FormationId, FormationKind, Moves, SideId};
use crate::engine::dice::Face;
use crate::engine::rules::Strength;

impl MapClerk<'_> {
    pub(super) fn throw_event(&mut self, side: SideId, face: Face) {
        let Some(row) = self.map.events.iter().find(|row| row.on.contains(&face)) else { return };
        let is_by_cards = matches!(self.map.moves, Moves::Cards(_));
        self.clerk.tell(&row.story, side);
        let fortune = &mut self.war.fortunes[side.index()];
        match row.effect {
            EventEffect::Nothing => {}
            EventEffect::IgnoreCards(cards) => fortune.cards_to_ignore = cards,
            EventEffect::Storms => fortune.is_storm_bound = true,
            EventEffect::ForcedMarch(squares) if is_by_cards => return self.play_card(side, Some(squares)),
            EventEffect::ForcedMarch(marches) => fortune.extra_marches = marches,
            EventEffect::Sickness(strength) => self.sicken(side, strength),
            EventEffect::Recruits(strength) => self.recruit(side, strength),
            EventEffect::Garrison => self.strengthen_garrison(side),
        }
        match self.clerk.ledger.sides().find(|&next| next > side) {
            _ if is_by_cards => self.next_card(),
            Some(next) => self.war.phase = Phase::Event(next),
            None => self.war.phase = self.war.open_marches(self.map, self.clerk.ledger),
        }
    }

    /// A side's formations on the map that are of some kind, weakest first.
    fn by_strength(&self, side: SideId, is_wanted: fn(&Formation) -> bool) -> Vec<FormationId> {
        let ledger = &*self.clerk.ledger;
        let mut own: Vec<_> = ledger
            .formations()
            .filter(|(_, one)| one.side == side && one.is_active() && is_wanted(one))
            .map(|(id, _)| id)
            .collect();
        own.sort_by_key(|&id| ledger[id].strength());
        own
    }

    /// It falls on the strongest units of the strongest formation, and never takes its last man.
    fn sicken(&mut self, side: SideId, strength: Strength) {
        let Some(&id) = self.by_strength(side, |one| one.kind == FormationKind::Army).last() else { return };
        let formation = &mut self.clerk.ledger[id];
        let lost = strength.min(formation.troop_strength() - Strength::ONE);
        for _ in 0..lost.0 {
            let strongest =
                formation.troops().max_by_key(|(_, unit)| unit.strength).map(|(index, unit)| (index, unit.strength));
            strongest.inspect(|&(index, had)| formation.members[index].unit.strength = had - Strength::ONE);
        }
        formation.is_tired = true;
        self.clerk.note(Event::Sickened { formation: self.named(id), lost });
    }

    fn recruit(&mut self, side: SideId, strength: Strength) {
        let worn =
            self.by_strength(side, |one| one.kind == FormationKind::Army && one.strength() < one.full_strength());
        match (self.clerk.ledger.pools.get_mut(side.index()), worn.first()) {
            (Some(pool), _) => *pool = *pool + strength,
            (None, Some(&id)) => {
                let before = self.clerk.ledger[id].strength();
                self.clerk.top_up(id, strength);
                self.clerk.note(Event::Replaced {
                    formation: self.named(id),
                    strength: self.clerk.ledger[id].strength() - before,
                });
            }
            (None, None) => {}
        }
    }

    fn strengthen_garrison(&mut self, side: SideId) {
        let Some(&id) = self.by_strength(side, Formation::is_garrison).first() else { return };
        let garrison = &self.clerk.ledger[id];
        let Some((_, pattern)) = garrison.troops().next() else { return };
        let name = format!(
            "{} {}",
            pattern.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end(),
            garrison.members.len() + 1
        );
        let unit = crate::engine::army::Unit { name: name.clone(), strength: pattern.full, ..pattern.clone() };
        let member = self.clerk.ledger.member(unit);
        self.clerk.ledger[id].members.push(member);
        self.clerk.note(Event::Joined { formation: self.named(id), unit: name });
    }
}
