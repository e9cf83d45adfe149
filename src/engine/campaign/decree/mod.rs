//! The umpire's hand: changes that no rule brings about. Each is told in the diary.

mod correction;
mod forces;

use chrono::NaiveDate;

use super::clerk::Clerk;
use super::{
    Campaign, Design, Driver, Due, Entry, Event, Fixture, FormationId, FormationKind, Ledger, Link, PlaceId, Report,
    SideId, Status, Turn, UnitId, map,
};
use crate::engine::army::Unit;
use crate::engine::battle::{BattleResult, Remains};
use crate::engine::dates::long_date;
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::Strength;
use crate::engine::text::possessive;

#[derive(Clone, Debug)]
pub enum Decree {
    Move {
        formation: FormationId,
        to: PlaceId,
    },
    RenameFormation {
        formation: FormationId,
        name: String,
    },
    RenameUnit {
        unit: UnitId,
        name: String,
    },
    AddFormation {
        side: SideId,
        name: String,
        place: Option<PlaceId>,
        units: Vec<Unit>,
    },
    AddUnits {
        formation: FormationId,
        units: Vec<Unit>,
    },
    Split {
        units: Vec<UnitId>,
        name: String,
        place: Option<PlaceId>,
    },
    Merge {
        formation: FormationId,
        into: FormationId,
    },
    Transfer {
        unit: UnitId,
        to: FormationId,
    },
    /// Weakest first.
    Reinforce {
        formation: FormationId,
        strength: Strength,
    },
    Strengths(Vec<(UnitId, Strength)>),
    RemoveFormation(FormationId),
    RemoveUnit(UnitId),
    Honour {
        unit: UnitId,
        honour: String,
    },
    Owner {
        place: PlaceId,
        side: Option<SideId>,
    },
    Pool {
        side: SideId,
        strength: Strength,
    },
    Square {
        side: SideId,
        square: u16,
    },
    Stage(usize),
    Date {
        turn: Turn,
        date: NaiveDate,
    },
    Correct {
        report: Box<Report>,
        result: BattleResult,
        remains: Vec<Remains>,
    },
    StrikeOut {
        game: Turn,
        summary: String,
    },
    /// The design or the battle rules have been changed, as told.
    Amended(String),
}

impl Campaign {
    pub fn decree(&mut self, theatre: Fixture, decree: Decree, diary: &mut Vec<Entry>) -> Result<()> {
        let (design, turn) = (theatre.design, self.ledger.turn);
        if self.war().is_some_and(map::MapWar::is_in_mid_move) {
            refuse!("A retreat or a crossing is half done. Finish it first.");
        }
        // A design may begin with more, and its umpire must still be able to work.
        let most_members = self.largest_formation().max(forces::MOST_MEMBERS);
        let event = match decree {
            Decree::Correct { report, result, remains } => {
                Clerk { ledger: &mut self.ledger, theatre, diary }.correct(&report, result, &remains)?
            }
            Decree::StrikeOut { game, summary } => {
                Event::StruckOut { game, story: format!("A game was struck from the record: {summary}") }
            }
            other => Event::Decreed { story: self.rearrange(theatre, other, diary)? },
        };
        if self.largest_formation() > most_members {
            refuse!("A formation holds at most {most_members} units.");
        }
        self.check_forces(design)?;
        diary.push(self.ledger.entry(event));
        if let (Driver::Map(war), Some(map)) = (&mut self.driver, &design.map) {
            let is_new_turn = self.ledger.turn != turn;
            map::MapClerk { war, map, clerk: Clerk { ledger: &mut self.ledger, theatre, diary } }.resume(is_new_turn);
        }
        self.tidy_up(theatre, diary);
        Ok(())
    }

    /// Returns what was done, in words.
    fn rearrange(&mut self, theatre: Fixture, decree: Decree, diary: &mut Vec<Entry>) -> Result<String> {
        let (design, is_over) = (theatre.design, matches!(self.due(theatre.design), Due::Over { .. }));
        let ledger = &mut self.ledger;
        Ok(match (decree, &mut self.driver) {
            (Decree::Amended(story), _) => {
                self.follow(design);
                story
            }
            (_, Driver::Log { .. }) => {
                refuse!("There are no armies or turns here to change. A battle can be corrected, or a game struck out.")
            }
            (Decree::Date { .. } | Decree::Square { .. } | Decree::Stage(_), _) if is_over => {
                refuse!("The campaign is over. Undo, or play on from an earlier turn.")
            }
            (Decree::Date { turn, date }, _) => {
                if turn != ledger.turn {
                    for id in ledger.formation_ids() {
                        (ledger[id].has_marched, ledger[id].is_tired) = (false, false);
                    }
                }
                (ledger.turn, ledger.date) = (turn, date);
                format!("The umpire set the date to {}, turn {turn}.", long_date(date))
            }
            (Decree::Pool { side, strength }, _) => match ledger.pools.get_mut(side.index()) {
                None => refuse!("This campaign has no pools of replacements."),
                Some(_) if strength > Ledger::MOST_IN_POOL => {
                    refuse!("A pool holds at most {} SP.", Ledger::MOST_IN_POOL)
                }
                Some(pool) => {
                    *pool = strength;
                    format!("The umpire set {} pool at {strength} SP.", possessive(&ledger[side].name))
                }
            },
            (Decree::Owner { place, side }, Driver::Map(war)) => {
                let Some(town) = design.map.as_ref().map(|map| map.place(place)).filter(|town| town.rank.is_some())
                else {
                    refuse!("Only a town or a capital has an owner.")
                };
                war.hand_over(place, side);
                if let Some(id) = ledger.garrison_of(place) {
                    if side != Some(ledger[id].side) {
                        ledger[id].strike_off(Status::Surrendered);
                    } else if !ledger[id].is_active() {
                        Clerk { ledger, theatre, diary }.raise_again(id, place);
                    }
                }
                format!("The umpire gave {} to {}.", town.name, side.map_or("nobody", |side| &ledger[side].name))
            }
            (Decree::Square { side, square }, Driver::Track(war)) => {
                let last = design.track.as_ref().map_or(1, |track| track.squares - 1);
                if !(1..=last).contains(&square) {
                    refuse!("There is no square {square} to stand on. Use one from 1 to {last}.");
                }
                war.put(side, square);
                format!("The umpire put {} on square {square}.", ledger[side].name)
            }
            (Decree::Stage(index), Driver::Chain(war)) => {
                let Some(stage) = design.chain.as_ref().and_then(|chain| chain.stages.get(index)) else {
                    refuse!("The chain has no such battle.")
                };
                war.now = Some(Link::Stage(index));
                format!("The umpire chose the next battle: {}.", stage.meeting.name)
            }
            (other, _) => Clerk { ledger, theatre, diary }.reorganise(other)?,
        })
    }

    /// Takes the names, the colours and the pools of a design that has been changed.
    fn follow(&mut self, design: &Design) {
        let ledger = &mut self.ledger;
        ledger.sides = design.banners();
        ledger
            .pools
            .resize(design.losses.pool.map_or(0, |_| design.sides.len()), design.losses.pool.unwrap_or_default());
        for id in ledger.formation_ids() {
            if let (FormationKind::Garrison(place), Some(map), true) =
                (ledger[id].kind, &design.map, ledger[id].name.ends_with(" garrison"))
            {
                ledger[id].name = map.place(place).garrison_name();
            }
        }
    }

    fn largest_formation(&self) -> usize {
        self.ledger.formations().map(|(_, formation)| formation.members.len()).max().unwrap_or(0)
    }

    /// What the drivers rely on.
    fn check_forces(&self, design: &Design) -> Result<()> {
        let ledger = &self.ledger;
        for (id, one) in ledger.formations().filter(|(_, one)| one.kind == FormationKind::Army) {
            let is_serving = one.is_active() || matches!(one.status, Status::Awaited { .. });
            let enemy = one.place().and_then(|place| ledger.enemies_at(one.side, place).next());
            match enemy {
                _ if is_serving && !one.has_troops() => refuse!(
                    "That would leave {} with no troops. Remove or merge the formation instead.",
                    ledger.named(id)
                ),
                Some((enemy, _)) => refuse!(
                    "That would put {} in the same place as {}. Move one, or change who holds the town, first.",
                    ledger.named(id),
                    ledger.named(enemy)
                ),
                None => {}
            }
        }
        let is_fought_out = design.track.is_none() || matches!(self.due(design), Due::Over { .. });
        match ledger.sides().find(|&side| !is_fought_out && ledger.strength_of(side).is_none()) {
            Some(side) => refuse!("That would leave {} with no army to race.", ledger[side].name),
            None => Ok(()),
        }
    }
}
