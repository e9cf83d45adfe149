//! Orders carried out: marches, attacks and crossings of the sea.

use super::{MapClerk, Phase};
use crate::engine::campaign::{Event, FormationId, FormationKind, Moves, Order, PlaceId, SideId, Status};
use crate::engine::dice::Face;
use crate::engine::fault::Result;

impl MapClerk<'_> {
    pub fn order(&mut self, order: Order) -> Result<()> {
        self.war.allows(self.map, self.clerk.ledger, order)?;
        match (order, self.war.phase) {
            (Order::March { formation, to }, _) => self.set_out(formation, to),
            (Order::Station { formation, to }, _) => self.station(formation, to),
            (Order::Retreat { formation, to }, Phase::Retreat { attacker, place, .. }) => {
                self.retreat(formation, to, attacker, place)
            }
            (Order::Halt, Phase::March(side)) => {
                if self.clerk.ledger.formations().all(|(_, formation)| formation.side != side || !formation.has_marched)
                {
                    self.clerk.note(Event::StoodFast { side: self.clerk.ledger.named_side(side) });
                }
                self.end_marches(side);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn go_on_marching(&mut self, side: SideId) {
        self.war.phase = Phase::March(side);
        if self.war.orders(self.map, self.clerk.ledger) == [Order::Halt] {
            self.end_marches(side);
        }
    }

    fn end_marches(&mut self, side: SideId) {
        self.war.moves_left = 0;
        match &self.map.moves {
            Moves::Dice { .. } | Moves::InTurn { .. } => self.next_side(),
            Moves::Cards(_) => self.next_card(),
            Moves::Pursuit(rules) => self.after_step(rules, side),
        }
    }

    fn set_out(&mut self, id: FormationId, to: PlaceId) {
        let formation = &self.clerk.ledger[id];
        let (Some(from), side, kind) = (formation.place(), formation.side, formation.kind) else { return };
        let is_attack = kind == FormationKind::Army && self.clerk.ledger.enemies_at(side, to).next().is_some();
        self.war.moves_left -=
            if let Moves::Cards(_) = self.map.moves { self.war.pack.pay(formation, id, is_attack) } else { 1 };
        (self.clerk.ledger[id].has_marched, self.clerk.ledger[id].is_tired) = (true, true);
        match (kind, &self.map.moves) {
            (FormationKind::Fleet, _) => {
                self.sail(id, from, to);
                self.go_on_marching(side);
            }
            (_, Moves::Pursuit(rules)) => {
                self.war.stalls = rules.stalls_after(self.map, self.war.stalls, side, from, to);
                self.clerk.ledger[id].status = Status::At(to);
                self.clerk.note(Event::Marched {
                    formation: self.named(id),
                    from: self.place(from),
                    to: self.place(to),
                });
                self.end_marches(side);
            }
            _ if self.map.is_by_sea(from, to) => self.war.phase = Phase::Crossing { formation: id, to },
            _ => self.arrive(id, from, to),
        }
    }

    fn sail(&mut self, fleet: FormationId, from: PlaceId, to: PlaceId) {
        (self.clerk.ledger[fleet].status, self.clerk.ledger[fleet].has_marched) = (Status::At(to), true);
        self.clerk.note(Event::Sailed { formation: self.named(fleet), from: self.place(from), to: self.place(to) });
    }

    /// A fleet that has not yet sailed carries an army out. If the landing fails, one that has brings it back.
    pub(super) fn carry(&mut self, army: FormationId, from: PlaceId, to: PlaceId) {
        let is_return = self.clerk.ledger[army].place() == Some(to);
        let side = self.clerk.ledger[army].side;
        let in_port = self.clerk.ledger.fleets().filter(|&(_, fleet, at)| fleet.side == side && at == from);
        let fleet = in_port.min_by_key(|(_, fleet, _)| fleet.has_marched != is_return).map(|(id, ..)| id);
        if let Some(fleet) = fleet.filter(|_| self.map.is_by_sea(from, to)) {
            self.sail(fleet, from, to);
        }
    }

    pub(super) fn throw_crossing(&mut self, id: FormationId, to: PlaceId, face: Face) {
        let (side, Some(from)) = (self.clerk.ledger[id].side, self.clerk.ledger[id].place()) else { return };
        if face.0 >= self.map.crossing {
            self.carry(id, from, to);
            self.arrive(id, from, to);
        } else {
            self.clerk.note(Event::Weatherbound { formation: self.named(id), at: self.place(from) });
            self.go_on_marching(side);
        }
    }

    fn arrive(&mut self, id: FormationId, origin: PlaceId, place: PlaceId) {
        let (side, formation, from, to) =
            (self.clerk.ledger[id].side, self.named(id), self.place(origin), self.place(place));
        if self.clerk.ledger.enemies_at(side, place).next().is_some() {
            self.clerk.note(Event::Attacked { formation, from, to });
            self.war.phase = Phase::Battle { attacker: id, place };
        } else {
            self.clerk.note(Event::Marched { formation, from, to });
            self.march_in(id, place);
        }
    }

    fn station(&mut self, id: FormationId, to: PlaceId) {
        let displaced = self.clerk.ledger.field_force_at(to).zip(self.clerk.ledger[id].place());
        for (id, place) in [(id, to)].into_iter().chain(displaced) {
            self.clerk.ledger[id].status = Status::At(place);
            self.clerk.note(Event::Stationed { formation: self.named(id), to: self.place(place) });
        }
    }
}
