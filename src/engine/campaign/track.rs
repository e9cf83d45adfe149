//! The driver for a race along one track, with ladders, snakes and battles on the way.

use serde::{Deserialize, Serialize};

use super::clerk::Clerk;
use super::design::{FormationDesign, Side};
use super::muster::Muster;
use super::{Due, Ending, Event, Fixture, FormationId, Ledger, Meeting, Order, SideId, Throw};
use crate::engine::army::{Unit, UnitEntry};
use crate::engine::battle::Outcome;
use crate::engine::dice::{Die, Face};
use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::game::Pair;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TrackDesign {
    pub terrain: String,
    /// Both sides start on square 1.
    pub squares: u16,
    /// How far the winner of a battle goes on.
    pub winner_goes_on: u8,
    /// Ladders lead up and snakes down.
    #[serde(default)]
    pub leaps: Vec<Leap>,
    #[serde(default)]
    pub battles: Vec<BattleSquare>,
    pub last_battle: Meeting,
    /// The first to the end adds one of these.
    pub recruits: Vec<UnitEntry>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leap {
    pub from: u16,
    pub to: u16,
    /// `{side}` is whoever lands on it.
    pub story: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleSquare {
    pub square: u16,
    pub battle: Meeting,
}

impl TrackDesign {
    /// How many squares a row has, so that the board is about twice as wide as it is tall.
    pub fn columns(squares: u16) -> u16 {
        ((f32::from(squares) * 2.25).sqrt().ceil() as u16).max(6)
    }

    /// The battle squares in order, and then the last battle.
    pub(super) fn meetings(&self) -> impl Iterator<Item = (String, &Meeting)> {
        let on_the_way = self
            .battles
            .iter()
            .enumerate()
            .map(|(index, square)| (format!("track.battles.{index}.battle"), &square.battle));
        on_the_way.chain([("track.last-battle".to_owned(), &self.last_battle)])
    }

    pub(super) fn check(&self, sides: &[Side], formations: &[FormationDesign], found: &mut Findings) {
        found.within("track.squares", self.squares, 4..=400);
        found.within("track.recruits", self.recruits.len(), 1..=40);
        let leaps = self.leaps.iter().enumerate().map(|(index, leap)| (format!("track.leaps.{index}.from"), leap.from));
        let battles =
            self.battles.iter().enumerate().map(|(index, one)| (format!("track.battles.{index}.square"), one.square));
        let (inner, mut taken) = (2..=self.squares.saturating_sub(1), Vec::new());
        for (key, square) in leaps.chain(battles) {
            found.within(&key, square, inner.clone());
            if taken.contains(&square) {
                found.add(key, format!("Square {square} already has a ladder, a snake or a battle. Use another."));
            }
            taken.push(square);
        }
        for (index, leap) in self.leaps.iter().enumerate() {
            found.within(format!("track.leaps.{index}.to"), leap.to, 1..=*inner.end());
            if taken.contains(&leap.to) {
                found.add(
                    format!("track.leaps.{index}.to"),
                    format!("Square {} has a ladder, a snake or a battle. End this on a plain square.", leap.to),
                );
            }
        }
        self.meetings().for_each(|(key, meeting)| meeting.check(&key, found));
        for (index, side) in
            sides.iter().enumerate().filter(|(index, _)| formations.iter().all(|one| one.side.index() != *index))
        {
            found.add(format!("sides.{index}"), format!("{} has no army. Add one under [[formations]].", side.name));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Phase {
    Throw,
    /// The meeting's place in the design's list, and who came to it.
    Battle {
        meeting: usize,
        attacker: SideId,
    },
    Recruit(SideId),
    Over {
        winner: Option<SideId>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrackWar {
    phase: Phase,
    /// Whose throw it is, or was last.
    mover: SideId,
    squares: [u16; 2],
    /// For each battle square that has been fought over, its winner.
    pub fought: Vec<(u16, Option<SideId>)>,
    /// The design's recruits, raised under its own rules.
    pub recruits: Vec<Unit>,
}

fn other(side: SideId) -> SideId {
    SideId::at(1 - side.index())
}

fn army(ledger: &Ledger, side: SideId) -> Vec<FormationId> {
    ledger.formations().filter(|(_, one)| one.side == side && one.is_active()).map(|(id, _)| id).collect()
}

impl TrackWar {
    pub(super) fn new(recruits: Vec<Unit>) -> Self {
        Self { phase: Phase::Throw, mover: SideId::default(), squares: [1; 2], fought: Vec::new(), recruits }
    }

    pub fn square(&self, side: SideId) -> u16 {
        self.squares[side.index()]
    }

    pub(super) fn put(&mut self, side: SideId, square: u16) {
        self.squares[side.index()] = square;
    }

    pub(super) fn due(&self) -> Due {
        match self.phase {
            Phase::Throw => Due::Throw { side: self.mover, die: Die::D6, purpose: Throw::Race },
            Phase::Battle { attacker, .. } => Due::Battle(Some(Pair::new(attacker, other(attacker)))),
            Phase::Recruit(side) => Due::Recruit { side },
            Phase::Over { winner } => Due::Over { winner },
        }
    }

    pub(super) fn orders(&self) -> Vec<Order> {
        (0..self.recruits.len()).filter(|_| matches!(self.phase, Phase::Recruit(_))).map(Order::Recruit).collect()
    }

    pub(super) fn muster(&self, track: &TrackDesign, ledger: &Ledger, theatre: Fixture) -> Option<Muster> {
        let Phase::Battle { meeting, attacker } = self.phase else { return None };
        let formations = Pair::new(army(ledger, attacker), army(ledger, other(attacker)));
        Muster::at_meeting(ledger, theatre, meeting, track.meetings().nth(meeting)?.1, formations)
    }

    pub(super) fn throw(&mut self, track: &TrackDesign, clerk: &mut Clerk, face: Face) {
        if self.phase == Phase::Throw {
            self.advance(track, clerk, self.mover, Some(face));
        }
    }

    /// With no die it is the move of a battle's winner. A move stops at the first battle square not yet fought over.
    fn advance(&mut self, track: &TrackDesign, clerk: &mut Clerk, side: SideId, face: Option<Face>) {
        let from = self.square(side);
        let furthest = (from + u16::from(face.map_or(track.winner_goes_on, |face| face.0))).min(track.squares);
        let is_in_the_way = |square: u16| {
            square > from && square <= furthest && self.fought.iter().all(|(fought, _)| *fought != square)
        };
        let battle = track
            .battles
            .iter()
            .enumerate()
            .filter(|(_, one)| is_in_the_way(one.square))
            .min_by_key(|(_, one)| one.square);
        let square = battle.map_or(furthest, |(_, one)| one.square);
        clerk.note(Event::Advanced { side: clerk.ledger.named_side(side), face, from, square });
        let leap = track.leaps.iter().find(|leap| leap.from == square);
        self.squares[side.index()] = leap.map_or(square, |leap| leap.to);
        if let Some(Leap { story, to, .. }) = leap {
            let way = if *to > square { "on" } else { "back" };
            clerk.tell(&format!("{story} It went {way} to square {to}."), side);
        }
        match battle {
            Some((meeting, _)) => self.phase = Phase::Battle { meeting, attacker: side },
            None if square == track.squares => self.phase = Phase::Recruit(side),
            None => self.pass_the_die(track, clerk),
        }
    }

    /// If the last turn comes first, the last battle is fought as things stand, and whoever leads attacks.
    fn pass_the_die(&mut self, track: &TrackDesign, clerk: &mut Clerk) {
        (self.mover, self.phase) = (other(self.mover), Phase::Throw);
        if self.mover == SideId::default() && clerk.is_last_turn() {
            let attacker = SideId::at(usize::from(self.squares[1] > self.squares[0]));
            self.phase = Phase::Battle { meeting: track.battles.len(), attacker };
        } else if self.mover == SideId::default() {
            clerk.close_turn();
            clerk.next_turn(None);
        }
    }

    pub(super) fn recruit(&mut self, track: &TrackDesign, clerk: &mut Clerk, order: Order) -> Result<()> {
        let (Phase::Recruit(side), Order::Recruit(index)) = (self.phase, order) else {
            refuse!("Nobody is choosing a unit just now.")
        };
        let Some((unit, &id)) = self.recruits.get(index).zip(army(clerk.ledger, side).first()) else {
            refuse!("There is no such unit to add.")
        };
        let member = clerk.ledger.member(unit.clone());
        clerk.ledger[id].members.push(member);
        clerk.note(Event::Joined { formation: clerk.ledger.named(id), unit: unit.name.clone() });
        self.phase = Phase::Battle { meeting: track.battles.len(), attacker: side };
        Ok(())
    }

    pub(super) fn settle(&mut self, track: &TrackDesign, clerk: &mut Clerk, outcome: &Outcome) {
        let Phase::Battle { meeting, attacker } = self.phase else { return };
        self.muster(track, clerk.ledger, clerk.theatre).inspect(|muster| clerk.take_losses(muster, outcome));
        let winner = outcome.verdict.result.winner().map(|role| Pair::new(attacker, other(attacker))[role]);
        let is_anyone_gone = [attacker, other(attacker)].iter().any(|&side| army(clerk.ledger, side).is_empty());
        let Some(square) = track.battles.get(meeting).filter(|_| !is_anyone_gone) else {
            self.phase = Phase::Over { winner };
            let story = winner.map_or("The last battle settled nothing, and the war was drawn.".to_owned(), |side| {
                format!("That battle decided it: {} had won the war.", clerk.ledger[side].name)
            });
            return clerk.end(winner, Ending::Told(story));
        };
        self.fought.push((square.square, winner));
        match winner.filter(|_| track.winner_goes_on > 0) {
            Some(side) => self.advance(track, clerk, side, None),
            None => self.pass_the_die(track, clerk),
        }
    }
}
