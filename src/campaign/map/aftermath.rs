//! What follows a battle on the map: losses, new generals, retreats and captured towns.

use super::{Phase, Umpire};
use crate::army::{Fate, Unit};
use crate::battle::{BattleResult, Outcome};
use crate::campaign::muster::muster;
use crate::campaign::{Ending, Event, FormationId, PlaceId, Rank, Recovery, SideId, Status};
use crate::text::ordinal;

impl Umpire<'_> {
    pub fn settle(&mut self, outcome: &Outcome) {
        let Some((muster, (attacker, place))) = muster(self.war, self.ledger, self.theatre).zip(self.war.battle_due())
        else {
            return;
        };
        self.war.battles[place.index()] += 1;
        let mut fallen = Vec::new();
        for ((unit, origin), remains) in muster.engagement.all().zip(&muster.origins).zip(&outcome.remains) {
            let Some((id, index)) = *origin else { continue };
            self.ledger[id].members[index].unit.suffer(muster.engagement.unit(unit), remains.surviving());
            fallen.extend(remains.fate.map(|fate| (id, index, fate)));
        }
        for (id, index, fate) in fallen {
            self.replace_general(id, index, fate);
        }
        for &id in muster.formations.attacker.iter().chain(&muster.formations.defender) {
            let formation = &mut self.ledger[id];
            formation.is_tired = true;
            if !formation.has_troops() && !formation.is_garrison() {
                formation.strike_off(Status::Destroyed);
                self.note(Event::Destroyed { formation: self.ledger.named(id) });
            } else if self.theatre.design.recovery == Recovery::Full {
                formation.restore();
            }
        }
        match (outcome.verdict.result, self.ledger[attacker].place()) {
            (BattleResult::Attacker, Some(_)) => self.drive_out(attacker, place),
            (_, origin) => {
                if let Some(origin) = origin {
                    self.note(Event::Repulsed { formation: self.ledger.named(attacker), to: self.place(origin) });
                }
                self.go_on_marching(self.ledger[attacker].side);
            }
        }
    }

    fn replace_general(&mut self, id: FormationId, index: usize, fate: Fate) {
        let side = self.ledger[id].side;
        let of_side = self.ledger.formations().filter(|(_, formation)| formation.side == side);
        let fallen_before = of_side.flat_map(|(_, formation)| &formation.members).filter(|m| m.fate.is_some()).count();
        let spares = &self.theatre.design.sides[side.index()].spare_generals;
        let name = spares
            .get(fallen_before)
            .cloned()
            .unwrap_or_else(|| format!("{} Deputy", ordinal((fallen_before - spares.len() + 1) as u32)));
        let member = &mut self.ledger[id].members[index];
        member.fate = Some(fate);
        let fallen = member.unit.clone();
        if self.ledger[id].has_troops() {
            let successor = self.ledger.member(Unit { name: name.clone(), strength: fallen.full, ..fallen.clone() });
            self.ledger[id].members.push(successor);
            self.note(Event::Succeeded {
                formation: self.ledger.named(id),
                fallen: fallen.name,
                fate,
                successor: name,
            });
        }
    }

    fn drive_out(&mut self, attacker: FormationId, place: PlaceId) {
        let Some(beaten) = self.ledger.field_force_at(place) else { return self.march_in(attacker, place) };
        match self.war.retreats(self.map, self.ledger, beaten)[..] {
            [] => {
                self.surrender(beaten);
                self.march_in(attacker, place);
            }
            [only] => self.retreat(beaten, only, attacker, place),
            _ => self.war.phase = Phase::Retreat { formation: beaten, attacker, place },
        }
    }

    pub(super) fn retreat(&mut self, beaten: FormationId, to: PlaceId, attacker: FormationId, place: PlaceId) {
        self.note(Event::Retreated {
            formation: self.ledger.named(beaten),
            from: self.place(place),
            to: self.place(to),
        });
        if !self.occupy(beaten, to) {
            self.march_in(attacker, place);
        }
    }

    fn march_in(&mut self, attacker: FormationId, place: PlaceId) {
        if !self.occupy(attacker, place) {
            self.go_on_marching(self.ledger[attacker].side);
        }
    }

    fn surrender(&mut self, id: FormationId) {
        if self.ledger[id].has_troops() {
            self.note(Event::Surrendered {
                formation: self.ledger.named(id),
                is_garrison: self.ledger[id].is_garrison(),
            });
        }
        self.ledger[id].strike_off(Status::Surrendered);
    }

    /// Puts a formation at a place, and takes the town if there is one. Says whether that ends the war.
    pub(super) fn occupy(&mut self, id: FormationId, place: PlaceId) -> bool {
        let (side, town) = (self.ledger[id].side, self.map.place(place));
        self.ledger[id].status = Status::At(place);
        if town.rank.is_none() || self.war.owner(place) == Some(side) {
            return false;
        }
        self.war.owners[place.index()] = Some(side);
        let is_recovered = town.side == Some(side);
        if let Some(garrison) = self.ledger.formation_ids().find(|&other| self.ledger[other].garrisons == Some(place)) {
            if is_recovered {
                // It is raised again from nothing, and fills up by the campaign's rule of recovery.
                (self.ledger[garrison].status, self.ledger[garrison].is_tired) = (Status::At(place), true);
                if self.theatre.design.recovery == Recovery::Full {
                    self.ledger[garrison].restore();
                }
            } else {
                self.surrender(garrison);
            }
        }
        self.note(Event::Taken { place: self.place(place), side: self.ledger.named_side(side), is_recovered });
        let conquered = self.ledger.sides().find(|&enemy| enemy != side && self.has_conquered(side, enemy));
        let capital = conquered.and_then(|enemy| self.map.capital(enemy));
        capital
            .inspect(|&capital| self.end(Some(side), Ending::Capital(self.map.place(capital).name.clone())))
            .is_some()
    }

    fn has_conquered(&self, side: SideId, enemy: SideId) -> bool {
        let needed = |rank: Rank| rank == Rank::Capital || self.map.towns_before_capital;
        let mut prizes =
            self.map.places().filter(|(_, place)| place.side == Some(enemy) && place.rank.is_some_and(needed));
        prizes.all(|(id, _)| self.war.owner(id) == Some(side))
    }
}
