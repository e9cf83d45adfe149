//! A track as it is written, and its checks.

use serde::Deserialize;

use super::Meeting;
use super::formations::FormationDesign;
use super::sides::Side;
use crate::engine::army::UnitEntry;
use crate::engine::fault::Findings;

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
    pub fn meetings(&self) -> impl Iterator<Item = (String, &Meeting)> {
        let on_the_way = self
            .battles
            .iter()
            .enumerate()
            .map(|(index, square)| (format!("track.battles.{index}.battle"), &square.battle));
        on_the_way.chain([("track.last-battle".to_owned(), &self.last_battle)])
    }

    pub fn check(&self, sides: &[Side], formations: &[FormationDesign], found: &mut Findings) {
        found.within("track.squares", self.squares, 4..=400);
        found.within("track.recruits", self.recruits.len(), 1..=40);
        let leaps = self.leaps.iter().enumerate().map(|(index, leap)| (format!("track.leaps.{index}.from"), leap.from));
        let battles =
            self.battles.iter().enumerate().map(|(index, one)| (format!("track.battles.{index}.square"), one.square));
        let inner = 2..=self.squares.saturating_sub(1);
        let mut taken = Vec::new();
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
