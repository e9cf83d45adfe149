//! What follows a battle on the map: retreats, surrenders and captured towns.

use super::{MapClerk, Phase};
use crate::engine::battle::{BattleResult, Outcome};
use crate::engine::campaign::{Ending, Event, FormationId, PlaceId, SideId, Status};

impl MapClerk<'_> {
    pub fn settle(&mut self, outcome: &Outcome) {
        let muster = self.war.muster(self.map, self.clerk.ledger, self.clerk.theatre);
        let Some((muster, (attacker, place))) = muster.zip(self.war.battle_due()) else { return };
        let came_from = self.clerk.ledger[attacker].place();
        self.war.battles[place.index()] += 1;
        self.clerk.take_losses(&muster, outcome);
        match (outcome.verdict.result, self.clerk.ledger[attacker].place()) {
            (BattleResult::Attacker, Some(_)) => self.drive_out(attacker, place),
            (_, origin) => {
                if let Some(origin) = origin {
                    self.clerk.note(Event::Repulsed { formation: self.named(attacker), to: self.place(origin) });
                }
                came_from.inspect(|&origin| self.carry(attacker, place, origin));
                self.go_on_marching(self.clerk.ledger[attacker].side);
            }
        }
    }

    fn drive_out(&mut self, attacker: FormationId, place: PlaceId) {
        let Some(beaten) = self.clerk.ledger.field_force_at(place) else { return self.march_in(attacker, place) };
        match self.war.retreats(self.map, self.clerk.ledger, beaten)[..] {
            [] => {
                self.surrender(beaten);
                self.march_in(attacker, place);
            }
            [only] => self.retreat(beaten, only, attacker, place),
            _ => self.war.phase = Phase::Retreat { formation: beaten, attacker, place },
        }
    }

    pub(super) fn retreat(&mut self, beaten: FormationId, to: PlaceId, attacker: FormationId, place: PlaceId) {
        self.clerk.note(Event::Retreated {
            formation: self.named(beaten),
            from: self.place(place),
            to: self.place(to),
        });
        if !self.occupy(beaten, to) {
            self.march_in(attacker, place);
        }
    }

    pub(super) fn march_in(&mut self, attacker: FormationId, place: PlaceId) {
        if !self.occupy(attacker, place) {
            self.go_on_marching(self.clerk.ledger[attacker].side);
        }
    }

    fn surrender(&mut self, id: FormationId) {
        if self.clerk.ledger[id].has_troops() {
            self.clerk.note(Event::Surrendered {
                formation: self.named(id),
                is_garrison: self.clerk.ledger[id].is_garrison(),
            });
        }
        self.clerk.ledger[id].strike_off(Status::Surrendered);
    }

    /// Puts a formation at a place, and takes the town if there is one. Says whether that ends the war.
    pub(super) fn occupy(&mut self, id: FormationId, place: PlaceId) -> bool {
        let (side, town) = (self.clerk.ledger[id].side, self.map.place(place));
        self.clerk.ledger[id].status = Status::At(place);
        if town.rank.is_none() || self.war.owner(place) == Some(side) {
            return false;
        }
        self.war.owners[place.index()] = Some(side);
        let is_recovered = town.side == Some(side);
        if let Some(garrison) = self.clerk.ledger.garrison_of(place) {
            if is_recovered {
                self.clerk.raise_again(garrison, place);
            } else {
                self.surrender(garrison);
            }
        }
        self.clerk.note(Event::Taken {
            place: self.place(place),
            side: self.clerk.ledger.named_side(side),
            is_recovered,
        });
        let ending =
            self.clerk.ledger.sides().filter(|&enemy| enemy != side).find_map(|enemy| self.conquest(side, enemy));
        ending.map(|ending| self.end(Some(side), ending)).is_some()
    }

    /// How a side has beaten an enemy, if it has.
    fn conquest(&self, side: SideId, enemy: SideId) -> Option<Ending> {
        let towns = || self.map.places().filter(|(_, place)| place.side == Some(enemy) && place.rank.is_some());
        let (taken, capital) =
            (towns().filter(|(id, _)| self.war.owner(*id) == Some(side)).count(), self.map.capital(enemy)?);
        if self.war.owner(capital) == Some(side) && (!self.map.towns_before_capital || taken == towns().count()) {
            return Some(Ending::Capital(self.map.place(capital).name.clone()));
        }
        self.map.towns_to_win.filter(|&needed| taken >= needed).map(|_| Ending::Towns(taken))
    }
}
