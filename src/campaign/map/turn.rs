//! A turn on the map: initiative, marches, rest and reinforcements.

use super::{Order, Phase, Umpire, halves_moves};
use crate::campaign::{Ending, Event, FormationId, PlaceId, Recovery, SideId, Status, Turn};
use crate::dice::Face;
use crate::fault::Result;

impl Umpire<'_> {
    pub fn throw(&mut self, face: Face) {
        match self.war.phase {
            Phase::Initiative(side) => self.throw_initiative(side, face),
            Phase::MoveDie(side) => {
                let moves = if halves_moves(self.map, self.ledger, side) { face.0 / 2 } else { face.0 };
                self.war.moves_left = moves;
                self.note(Event::Allowance { side: self.ledger.named_side(side), face, moves });
                self.go_on_marching(side);
            }
            Phase::Summons(formation) => {
                let due = Turn(self.ledger.turn.0 + u32::from(face.0));
                self.ledger[formation].status = Status::Awaited { due: Some(due) };
                self.note(Event::Summoned { formation: self.ledger.named(formation), face, due: self.date(due) });
                self.summon();
            }
            _ => {}
        }
    }

    pub fn order(&mut self, order: Order) -> Result<()> {
        self.war.allows(self.map, self.ledger, order)?;
        match (order, self.war.phase) {
            (Order::March { formation, to }, _) => self.march(formation, to),
            (Order::Station { formation, to }, _) => self.station(formation, to),
            (Order::Retreat { formation, to }, Phase::Retreat { attacker, place, .. }) => {
                self.retreat(formation, to, attacker, place);
            }
            (Order::Halt, Phase::March(side)) => {
                if self.ledger.formations().all(|(_, formation)| formation.side != side || !formation.has_marched) {
                    self.note(Event::StoodFast { side: self.ledger.named_side(side) });
                }
                self.next_side();
            }
            _ => {}
        }
        Ok(())
    }

    fn throw_initiative(&mut self, side: SideId, face: Face) {
        let throws = &mut self.war.throws;
        throws[side.index()].push(face);
        // A side throws while its dice so far could not be told from another's.
        let is_tied = |side: &SideId| {
            let own = &throws[side.index()];
            self.ledger.sides().any(|other| other != *side && throws[other.index()].starts_with(own))
        };
        if let Some(next) = self.ledger.sides().filter(is_tied).min_by_key(|side| throws[side.index()].len()) {
            self.war.phase = Phase::Initiative(next);
            return;
        }
        self.war.waiting = self.ledger.sides().collect();
        self.war.waiting.sort_by_key(|side| &throws[side.index()]);
        let faces = self.war.waiting.iter().rev().filter_map(|&side| self.war.initiative(side)).collect();
        if let Some(&first) = self.war.waiting.last() {
            self.note(Event::Initiative { first: self.ledger.named_side(first), faces });
        }
        self.next_side();
    }

    fn next_side(&mut self) {
        self.war.moves_left = 0;
        match self.war.waiting.pop() {
            Some(side) if self.ledger.in_field().any(|(_, formation, _)| formation.side == side) => {
                self.war.phase = Phase::MoveDie(side);
            }
            Some(_) => self.next_side(),
            None => self.end_turn(),
        }
    }

    pub(super) fn go_on_marching(&mut self, side: SideId) {
        self.war.phase = Phase::March(side);
        if self.war.moves_left == 0 || self.war.orders(self.map, self.ledger) == [Order::Halt] {
            self.next_side();
        }
    }

    fn march(&mut self, id: FormationId, place: PlaceId) {
        let Some(origin) = self.ledger[id].place() else { return };
        let side = self.ledger[id].side;
        self.war.moves_left -= 1;
        (self.ledger[id].has_marched, self.ledger[id].is_tired) = (true, true);
        let (formation, from, to) = (self.ledger.named(id), self.place(origin), self.place(place));
        if self.ledger.enemies_at(side, place).next().is_some() {
            self.note(Event::Attacked { formation, from, to });
            self.war.phase = Phase::Battle { attacker: id, place };
        } else {
            self.note(Event::Marched { formation, from, to });
            if !self.occupy(id, place) {
                self.go_on_marching(side);
            }
        }
    }

    fn station(&mut self, id: FormationId, to: PlaceId) {
        let displaced = self.ledger.field_force_at(to).zip(self.ledger[id].place());
        for (id, place) in [(id, to)].into_iter().chain(displaced) {
            self.ledger[id].status = Status::At(place);
            self.note(Event::Stationed { formation: self.ledger.named(id), to: self.place(place) });
        }
    }

    fn end_turn(&mut self) {
        for id in self.ledger.formation_ids() {
            let formation = &mut self.ledger[id];
            let rests =
                self.theatre.design.recovery == Recovery::Rest && formation.place().is_some() && !formation.is_tired;
            (formation.has_marched, formation.is_tired) = (false, false);
            if let Some(regained) = rests.then(|| formation.restore()).filter(|regained| !regained.is_none()) {
                self.note(Event::Rested { formation: self.ledger.named(id), regained });
            }
        }
        if self.theatre.design.calendar.is_none_or(|calendar| self.ledger.turn >= calendar.last_turn) {
            self.count_towns();
        } else {
            self.summon();
        }
    }

    fn count_towns(&mut self) {
        let towns: Vec<usize> = self.ledger.sides().map(|side| self.war.towns(side)).collect();
        let leads = |side: &SideId| {
            self.ledger.sides().all(|other| other == *side || towns[other.index()] < towns[side.index()])
        };
        let winner = self.ledger.sides().find(leads);
        self.end(winner, Ending::Time(towns));
    }

    pub(super) fn end(&mut self, winner: Option<SideId>, ending: Ending) {
        self.war.phase = Phase::Over { winner };
        self.note(Event::Ended { winner: winner.map(|side| self.ledger.named_side(side)), ending });
    }

    /// Asks for each late formation's die once its time has come, then begins the next turn.
    fn summon(&mut self) {
        let uncalled =
            self.ledger.formations().find(|(_, formation)| formation.status == Status::Awaited { due: None });
        match uncalled.filter(|_| self.ledger.turn >= self.map.summons_turn) {
            Some((id, _)) => self.war.phase = Phase::Summons(id),
            None => self.begin_turn(),
        }
    }

    fn begin_turn(&mut self) {
        self.ledger.turn.0 += 1;
        self.ledger.date = self.date(self.ledger.turn);
        for id in self.ledger.formation_ids() {
            let side = self.ledger[id].side;
            let is_due =
                matches!(self.ledger[id].status, Status::Awaited { due: Some(due) } if due <= self.ledger.turn);
            let has_room = |&capital: &PlaceId| {
                self.war.owner(capital) == Some(side) && self.ledger.field_force_at(capital).is_none()
            };
            if let Some(capital) = self.map.capital(side).filter(|capital| is_due && has_room(capital)) {
                self.ledger[id].status = Status::At(capital);
                self.note(Event::Arrived { formation: self.ledger.named(id), to: self.place(capital) });
            }
        }
        self.war.throws.iter_mut().for_each(Vec::clear);
        self.war.phase = Phase::Initiative(SideId::default());
    }

    fn date(&self, turn: Turn) -> chrono::NaiveDate {
        self.theatre.design.calendar.map_or(self.ledger.date, |calendar| calendar.date(turn))
    }
}
