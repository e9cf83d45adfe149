//! A turn on the map begins and ends: its first question, late formations, and the count at the last.

use super::{MapClerk, MapWar, Phase};
use crate::engine::campaign::{Ending, Event, Ledger, MapDesign, Moves, PlaceId, SideId, Status, Turn};
use crate::engine::dice::Face;

impl MapWar {
    /// In a war of dice, every turn but the first opens with each side's event.
    pub(super) fn open_turn(&mut self, map: &MapDesign, ledger: &Ledger) {
        for fortune in &mut self.fortunes {
            (fortune.throws, fortune.is_storm_bound) = (Vec::new(), false);
        }
        self.phase = match &map.moves {
            Moves::Dice { .. } | Moves::InTurn { .. } if !map.events.is_empty() && ledger.turn > Turn(1) => {
                Phase::Event(SideId::default())
            }
            Moves::Dice { .. } | Moves::InTurn { .. } => self.open_marches(map, ledger),
            Moves::Cards(rules) => {
                self.pack.new_turn(rules.cards_on(ledger.date));
                Phase::Draw
            }
            Moves::Pursuit(rules) => {
                self.moves_left = 1;
                match self.chase(rules, ledger, rules.first).winner(map, rules) {
                    Some(winner) => Phase::Over { winner: Some(winner) },
                    None => Phase::March(rules.first),
                }
            }
        };
    }

    /// The throw for who marches first or, where the sides take turns, the marches of the first that has anyone to march.
    pub(super) fn open_marches(&mut self, map: &MapDesign, ledger: &Ledger) -> Phase {
        let Moves::InTurn { marches } = map.moves else { return Phase::Initiative(SideId::default()) };
        self.waiting = ledger.sides().filter(|&side| ledger.in_field().any(|(_, one, _)| one.side == side)).collect();
        self.waiting.reverse();
        let side = self.waiting.pop().unwrap_or_default();
        self.allow_in_turn(ledger, side, marches);
        Phase::March(side)
    }

    pub(super) fn allow_in_turn(&mut self, ledger: &Ledger, side: SideId, marches: Option<u8>) {
        let all = ledger.movers(side).count().min(200) as u8;
        self.moves_left = marches
            .map_or(all, |marches| marches + std::mem::take(&mut self.fortunes[side.index()].extra_marches))
            .min(all);
    }
}

impl MapClerk<'_> {
    pub fn throw(&mut self, face: Face) {
        match (self.war.phase, &self.map.moves) {
            (Phase::Initiative(side), _) => self.throw_initiative(side, face),
            (Phase::MoveDie(side), _) => self.throw_moves(side, face),
            (Phase::Draw, Moves::Cards(rules)) => self.draw(rules, face),
            (Phase::Event(side), _) => self.throw_event(side, face),
            (Phase::Crossing { formation, to }, _) => self.throw_crossing(formation, to, face),
            (Phase::Summons(formation), _) => {
                let due = Turn(self.clerk.ledger.turn.0 + u32::from(face.0));
                self.clerk.ledger[formation].status = Status::Awaited { due: Some(due) };
                self.clerk.note(Event::Summoned {
                    formation: self.named(formation),
                    face,
                    due: self.clerk.date_of(due),
                });
                self.summon();
            }
            _ => {}
        }
    }

    pub(super) fn end_turn(&mut self) {
        self.clerk.close_turn();
        let ledger = &*self.clerk.ledger;
        let is_spent = ledger.in_field().next().is_none()
            && ledger.formations().all(|(_, one)| !matches!(one.status, Status::Awaited { .. }));
        if self.clerk.is_last_turn() || is_spent { self.count_towns() } else { self.summon() }
    }

    fn count_towns(&mut self) {
        let ledger = &*self.clerk.ledger;
        let towns: Vec<usize> = ledger.sides().map(|side| self.war.towns(side)).collect();
        let leads =
            |side: &SideId| ledger.sides().all(|other| other == *side || towns[other.index()] < towns[side.index()]);
        self.end(ledger.sides().find(leads), Ending::Time(towns.clone()));
    }

    pub(super) fn end(&mut self, winner: Option<SideId>, ending: Ending) {
        self.war.phase = Phase::Over { winner };
        self.clerk.end(winner, ending);
    }

    /// Asks for each late formation's die once its time has come, then begins the next turn.
    pub(super) fn summon(&mut self) {
        let uncalled =
            self.clerk.ledger.formations().find(|(_, formation)| formation.status == Status::Awaited { due: None });
        match uncalled.filter(|_| self.clerk.ledger.turn >= self.map.summons_turn) {
            Some((id, _)) => self.war.phase = Phase::Summons(id),
            None => self.begin_turn(),
        }
    }

    fn begin_turn(&mut self) {
        self.clerk.next_turn(None);
        for id in self.clerk.ledger.formation_ids() {
            let ledger = &*self.clerk.ledger;
            let (side, is_due) = (
                ledger[id].side,
                matches!(ledger[id].status, Status::Awaited { due: Some(due) } if due <= ledger.turn),
            );
            let has_room =
                |&capital: &PlaceId| self.war.owner(capital) == Some(side) && ledger.field_force_at(capital).is_none();
            if let Some(capital) = is_due.then(|| self.map.capital(side)).flatten().filter(has_room) {
                self.clerk.ledger[id].status = Status::At(capital);
                self.clerk.note(Event::Arrived { formation: self.named(id), to: self.place(capital) });
            }
        }
        self.war.open_turn(self.map, self.clerk.ledger);
    }
}
