//! A campaign is a ledger, and a driver that brings its battles about.

mod design;
mod events;
mod ledger;
mod map;
mod map_design;
mod muster;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

pub use design::{Design, DesignFile, Recovery};
pub use events::{BattleNumber, Ending, Entry, Event, Named, Report, Way};
pub use ledger::{Formation, FormationId, Ledger, SideId, Status, Turn};
pub use map::{MapWar, Order};
pub use map_design::{Feature, MapDesign, PlaceId, Rank};

use crate::battle::{Engagement, Outcome};
use crate::board::Ground;
use crate::dice::{Die, Face};
use crate::fault::{Result, refuse};
use crate::game::Pair;
use crate::rules::RuleSet;

/// The fixed part of a campaign.
#[derive(Clone, Copy)]
pub struct Theatre<'a> {
    pub design: &'a Design,
    /// The rules that its battles are fought under.
    pub rules: &'a RuleSet,
    /// Each place's battlefield, north up.
    pub fields: &'a [Ground],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub ledger: Ledger,
    driver: Driver,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Driver {
    Map(MapWar),
    /// The player sets up each battle. The last one is kept for a rematch.
    Log {
        battle: Option<Box<Engagement>>,
        is_due: bool,
    },
}

/// Why a side throws a die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Throw {
    Initiative { again: bool },
    Moves { halved: bool },
    Summons(FormationId),
}

/// What a campaign is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    Throw {
        side: SideId,
        die: Die,
        purpose: Throw,
    },
    March {
        side: SideId,
        moves_left: u8,
    },
    Retreat {
        side: SideId,
        formation: FormationId,
    },
    /// The sides that meet; `None` outside a war.
    Battle(Option<Pair<SideId>>),
    /// The player may set up a battle.
    Arrangement,
    Over {
        winner: Option<SideId>,
    },
}

impl Campaign {
    /// `raised_under` is the design's own rule set, to which its units' types belong.
    pub fn open(design: &Design, raised_under: &RuleSet, today: NaiveDate, diary: &mut Vec<Entry>) -> Self {
        let ledger = design.raise(raised_under, today, &mut Default::default());
        if !design.opening.is_empty() {
            diary.push(ledger.entry(Event::Opened { story: design.opening.clone() }));
        }
        let driver = match &design.map {
            Some(map) => Driver::Map(MapWar::new(map, &ledger)),
            None => Driver::Log { battle: None, is_due: false },
        };
        Self { ledger, driver }
    }

    pub fn war(&self) -> Option<&MapWar> {
        match &self.driver {
            Driver::Map(war) => Some(war),
            Driver::Log { .. } => None,
        }
    }

    fn on_map<'a>(&'a mut self, theatre: Theatre<'a>, diary: &'a mut Vec<Entry>) -> Result<map::Umpire<'a>> {
        match (&mut self.driver, &theatre.design.map) {
            (Driver::Map(war), Some(map)) => Ok(map::Umpire { war, ledger: &mut self.ledger, map, theatre, diary }),
            _ => refuse!("This file has no campaign map."),
        }
    }

    pub fn due(&self, design: &Design) -> Due {
        match (&self.driver, &design.map) {
            (Driver::Map(war), Some(map)) => war.due(map, &self.ledger),
            (Driver::Log { is_due: true, .. }, _) => Due::Battle(None),
            _ => Due::Arrangement,
        }
    }

    /// The orders that answer a march or a retreat; before the first die, those that rearrange the armies.
    pub fn orders(&self, design: &Design) -> Vec<Order> {
        self.war().zip(design.map.as_ref()).map(|(war, map)| war.orders(map, &self.ledger)).unwrap_or_default()
    }

    pub fn order(&mut self, theatre: Theatre, order: Order, diary: &mut Vec<Entry>) -> Result<()> {
        self.on_map(theatre, diary)?.order(order)
    }

    pub fn throw(&mut self, theatre: Theatre, face: Face, diary: &mut Vec<Entry>) -> Result<()> {
        self.on_map(theatre, diary)?.throw(face);
        Ok(())
    }

    /// Makes a single battle due, on the day that it is played.
    pub fn arrange(&mut self, engagement: Engagement, today: NaiveDate) -> Result<()> {
        if !matches!(self.driver, Driver::Log { .. }) {
            refuse!("A campaign brings about its own battles. Single battles are kept in the battle book.");
        }
        self.driver = Driver::Log { battle: Some(Box::new(engagement)), is_due: true };
        (self.ledger.turn, self.ledger.date) = (Turn(self.ledger.battles + 1), today);
        Ok(())
    }

    /// Drops a single battle that has not been fought.
    pub fn call_off(&mut self) {
        if let Driver::Log { is_due, .. } = &mut self.driver {
            *is_due = false;
        }
    }

    /// The last single battle that was set up.
    pub fn last_arranged(&self) -> Option<&Engagement> {
        match &self.driver {
            Driver::Log { battle, .. } => battle.as_deref(),
            Driver::Map(_) => None,
        }
    }

    /// The battle that is due.
    pub fn engagement(&self, theatre: Theatre) -> Option<Engagement> {
        match &self.driver {
            Driver::Map(war) => Some(muster::muster(war, &self.ledger, theatre)?.engagement),
            Driver::Log { battle, is_due } => battle.as_deref().filter(|_| *is_due).cloned(),
        }
    }

    pub fn next_battle(&self) -> BattleNumber {
        BattleNumber(self.ledger.battles + 1)
    }

    /// Records the battle that was due, and all that follows from it.
    pub fn settle(&mut self, theatre: Theatre, outcome: Outcome, way: Way, diary: &mut Vec<Entry>) -> Result<()> {
        let Some(engagement) = self.engagement(theatre) else { refuse!("No battle is due.") };
        let place = self.war().and_then(MapWar::battle_due).map(|(_, place)| place);
        let report = Report { number: self.next_battle(), place, way, engagement, outcome: outcome.clone() };
        diary.push(self.ledger.entry(Event::Battle(Box::new(report))));
        self.ledger.battles += 1;
        match self.driver {
            Driver::Map(_) => self.on_map(theatre, diary)?.settle(&outcome),
            Driver::Log { .. } => self.call_off(),
        }
        Ok(())
    }
}
