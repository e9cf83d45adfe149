//! A campaign is a ledger, and a driver that brings its battles about.

mod calendar;
mod chain;
mod clerk;
mod decree;
mod design;
mod drafts;
mod due;
mod events;
mod ledger;
mod log;
mod lookup;
mod map;
mod map_design;
mod muster;
mod service;
mod track;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

pub use calendar::{Calendar, WrittenDate};
pub use chain::{ChainDesign, ChainWar, Link, Stage};
pub use decree::Decree;
pub use design::{Design, DesignFile, Recovery};
pub use drafts::thirds;
pub use due::{Due, Order, Throw};
pub use events::{BattleNumber, Ending, Entry, EntryId, Event, FightMode, Named, Report};
pub use ledger::{Formation, FormationId, FormationKind, Ledger, Member, Replacement, SideId, Status, Turn, UnitId};
pub use log::{LogRules, LoggedGame, Standing};
pub use map::{Chase, MapWar, PackCard};
pub use map_design::{
    CardRules, EventEffect, EventRow, Feature, LETTERS, MapDesign, Moves, Place, PlaceId, PursuitRules, Rank, Squares,
    Tiling,
};
pub use muster::Meeting;
pub use service::{Service, services};
pub use track::{TrackDesign, TrackWar};

use self::clerk::Clerk;
use crate::engine::army::UnitEntry;
use crate::engine::battle::{Engagement, Outcome};
use crate::engine::board::Ground;
use crate::engine::dice::{Face, Seed};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::RuleSet;

/// What is thrown or read once, when a campaign begins, and kept in its file.
#[derive(Clone, Debug, Default)]
pub struct Battlefields {
    /// The battlefield of each place or meeting, north up.
    pub grounds: Vec<Ground>,
    /// Each meeting's scenario, if it has one.
    pub scenarios: Vec<Option<Engagement>>,
    /// What lies under the map.
    pub picture: Option<std::sync::Arc<crate::engine::picture::Picture>>,
}

/// The fixed part of a campaign.
#[derive(Clone, Copy)]
pub struct Fixture<'a> {
    pub design: &'a Design,
    /// The rules that its battles are fought under.
    pub rules: &'a std::sync::Arc<RuleSet>,
    pub fields: &'a Battlefields,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub ledger: Ledger,
    driver: Driver,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Driver {
    Map(Box<MapWar>),
    Chain(ChainWar),
    Track(TrackWar),
    /// The player sets up each battle, or writes down a game. The last battle is kept for a rematch.
    Log {
        battle: Option<Box<Engagement>>,
        is_due: bool,
        games: u32,
    },
}

impl Campaign {
    /// `raised_under` is the design's own rule set, to which its units' types belong.
    pub fn open(design: &Design, raised_under: &RuleSet, today: NaiveDate, seed: Seed, diary: &mut Vec<Entry>) -> Self {
        let ledger = design.raise(raised_under, today, seed, &mut Default::default());
        if !design.opening.is_empty() {
            diary.push(ledger.entry(Event::Opened { story: design.opening.clone() }));
        }
        let driver = match (&design.map, &design.chain, &design.track) {
            (Some(map), ..) => Driver::Map(Box::new(MapWar::new(map, &ledger))),
            (_, Some(_), _) => Driver::Chain(ChainWar::new()),
            (.., Some(track)) => Driver::Track(TrackWar::new(UnitEntry::enlist_all(
                &track.recruits,
                raised_under,
                "",
                &mut Default::default(),
            ))),
            _ => Driver::Log { battle: None, is_due: false, games: 0 },
        };
        Self { ledger, driver }
    }

    pub fn war(&self) -> Option<&MapWar> {
        if let Driver::Map(war) = &self.driver { Some(war) } else { None }
    }

    pub fn chain(&self) -> Option<&ChainWar> {
        if let Driver::Chain(chain) = &self.driver { Some(chain) } else { None }
    }

    pub fn track(&self) -> Option<&TrackWar> {
        if let Driver::Track(track) = &self.driver { Some(track) } else { None }
    }

    fn drivers_due(&self, design: &Design) -> Due {
        match (&self.driver, &design.map, &design.chain) {
            (Driver::Map(war), Some(map), _) => war.due(map, &self.ledger),
            (Driver::Chain(war), _, Some(chain)) => war.due(chain),
            (Driver::Track(war), ..) => war.due(),
            (Driver::Log { is_due: true, .. }, ..) => Due::Battle(None),
            _ => Due::Arrangement,
        }
    }

    /// Replacements are shared out before anything else but a retreat.
    pub fn due(&self, design: &Design) -> Due {
        match (self.drivers_due(design), self.ledger.draft_due()) {
            (due @ (Due::Retreat { .. } | Due::Over { .. }), _) | (due, None) => due,
            (_, Some((Replacement { formation, .. }, left))) => {
                Due::Allot { side: self.ledger[formation].side, formation, left }
            }
        }
    }

    /// The orders that answer what is due; before the first die, those that rearrange the armies.
    pub fn orders(&self, design: &Design) -> Vec<Order> {
        match (self.due(design), &self.driver, &design.map) {
            (Due::Allot { .. }, ..) => self.ledger.allotments(),
            (_, Driver::Map(war), Some(map)) => war.orders(map, &self.ledger),
            (_, Driver::Track(war), _) => war.orders(),
            _ => Vec::new(),
        }
    }

    pub fn order(&mut self, theatre: Fixture, order: Order, diary: &mut Vec<Entry>) -> Result<()> {
        let (design, due) = (theatre.design, self.due(theatre.design));
        let mut clerk = Clerk { ledger: &mut self.ledger, theatre, diary };
        match (due, &mut self.driver, &design.map, &design.track) {
            (Due::Allot { .. }, ..) => clerk.allot(order)?,
            (_, Driver::Map(war), Some(map), _) => map::MapClerk { war, map, clerk }.order(order)?,
            (_, Driver::Track(war), _, Some(track)) => war.recruit(track, &mut clerk, order)?,
            _ => refuse!("There is nothing to give an order to just now."),
        }
        self.tidy_up(theatre, diary);
        Ok(())
    }

    /// A die, or for a draw the place of a card among those that are left.
    pub fn throw(&mut self, theatre: Fixture, face: Face, diary: &mut Vec<Entry>) {
        let mut clerk = Clerk { ledger: &mut self.ledger, theatre, diary };
        match (&mut self.driver, &theatre.design.map, &theatre.design.track) {
            (Driver::Map(war), Some(map), _) => map::MapClerk { war, map, clerk }.throw(face),
            (Driver::Track(war), _, Some(track)) => war.throw(track, &mut clerk, face),
            _ => {}
        }
        self.tidy_up(theatre, diary);
    }

    /// Does all that needs no answer from anyone.
    fn tidy_up(&mut self, theatre: Fixture, diary: &mut Vec<Entry>) {
        let mut clerk = Clerk { ledger: &mut self.ledger, theatre, diary };
        loop {
            clerk.settle_drafts();
            let (Driver::Chain(war), Some(chain), None) =
                (&mut self.driver, &theatre.design.chain, clerk.ledger.draft_due())
            else {
                return;
            };
            if !war.walk_over(chain, &mut clerk) {
                return;
            }
        }
    }

    /// Each battle or game in a book is a turn of its own, on the day that it is played.
    fn open_page(&mut self, day: NaiveDate) -> Result<()> {
        let Driver::Log { games, .. } = self.driver else {
            refuse!("A campaign brings about its own battles. Single battles and games are kept in a battle log.");
        };
        (self.ledger.turn, self.ledger.date) = (Turn(self.ledger.battles + games + 1), day);
        Ok(())
    }

    /// Makes a single battle due.
    pub fn arrange(&mut self, engagement: Engagement, today: NaiveDate) -> Result<()> {
        self.open_page(today)?;
        if let Driver::Log { battle, is_due, .. } = &mut self.driver {
            (*battle, *is_due) = (Some(Box::new(engagement)), true);
        }
        Ok(())
    }

    pub fn log_game(&mut self, game: LoggedGame, diary: &mut Vec<Entry>) -> Result<()> {
        self.open_page(game.date)?;
        match &mut self.driver {
            Driver::Log { is_due: false, games, .. } => *games += 1,
            _ => refuse!("A battle is set up here. Fight it, or call it off, before writing down a game."),
        }
        diary.push(self.ledger.entry(Event::Game(Box::new(game.tidied()?))));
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
        if let Driver::Log { battle, .. } = &self.driver { battle.as_deref() } else { None }
    }

    /// The battle that is due.
    pub fn engagement(&self, theatre: Fixture) -> Option<Engagement> {
        match &self.driver {
            Driver::Log { battle, is_due, .. } => battle.as_deref().filter(|_| *is_due).cloned(),
            _ => self.muster(theatre).map(|muster| muster.engagement),
        }
    }

    /// The battle that a march would bring on.
    pub fn attack(&self, theatre: Fixture, attacker: FormationId, place: PlaceId) -> Option<Engagement> {
        Some(self.war()?.muster_for(theatre.design.map.as_ref()?, &self.ledger, theatre, (attacker, place))?.engagement)
    }

    /// The two largest armies of different sides, on open ground.
    pub fn largest_battle(&self, rules: &std::sync::Arc<RuleSet>) -> Option<Engagement> {
        let armies = || self.ledger.formations().filter(|(_, one)| one.kind == FormationKind::Army);
        let (first, largest) = armies().max_by_key(|(_, one)| one.members.len())?;
        let enemies = armies().filter(|(_, one)| one.side != largest.side);
        let (second, _) = enemies.max_by_key(|(_, one)| one.members.len())?;
        let forces = crate::engine::game::Pair::new(vec![first], vec![second]);
        Some(muster::Muster::of(&self.ledger, rules, forces, Ground::open(rules.board()), None)?.engagement)
    }

    fn muster(&self, theatre: Fixture) -> Option<muster::Muster> {
        let (design, ledger) = (theatre.design, &self.ledger);
        match &self.driver {
            _ if !matches!(self.due(design), Due::Battle(_)) => None,
            Driver::Map(war) => war.muster(design.map.as_ref()?, ledger, theatre),
            Driver::Chain(war) => war.muster(design.chain.as_ref()?, ledger, theatre),
            Driver::Track(war) => war.muster(design.track.as_ref()?, ledger, theatre),
            Driver::Log { .. } => None,
        }
    }

    pub fn next_battle(&self) -> BattleNumber {
        BattleNumber(self.ledger.battles + 1)
    }

    /// Records the battle that was due, and all that follows from it.
    pub fn settle(
        &mut self,
        theatre: Fixture,
        outcome: Outcome,
        mode: FightMode,
        diary: &mut Vec<Entry>,
    ) -> Result<()> {
        let Some(engagement) = self.engagement(theatre) else { refuse!("No battle is due.") };
        let place = self.war().and_then(MapWar::battle_due).map(|(_, place)| place);
        let origins = self.muster(theatre).map(|muster| muster.origins).unwrap_or_default();
        let units =
            origins.into_iter().map(|origin| origin.map(|(id, index)| self.ledger[id].members[index].id)).collect();
        let report = Report {
            number: self.next_battle(),
            place,
            mode,
            engagement,
            outcome: outcome.clone(),
            units,
            is_corrected: false,
        };
        diary.push(self.ledger.entry(Event::Battle(Box::new(report))));
        self.ledger.battles += 1;
        let (design, mut clerk) = (theatre.design, Clerk { ledger: &mut self.ledger, theatre, diary });
        match (&mut self.driver, &design.map, &design.chain, &design.track) {
            (Driver::Map(war), Some(map), ..) => map::MapClerk { war, map, clerk }.settle(&outcome),
            (Driver::Chain(war), _, Some(chain), _) => war.settle(chain, &mut clerk, &outcome),
            (Driver::Track(war), .., Some(track)) => war.settle(track, &mut clerk, &outcome),
            _ => self.call_off(),
        }
        self.tidy_up(theatre, diary);
        Ok(())
    }
}
