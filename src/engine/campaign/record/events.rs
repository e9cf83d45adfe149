//! What a campaign reports. Each event carries the names of its day, so the diary needs nothing else.

use super::{ClubNews, Intelligence};
use super::{Manoeuvre, Named};
use chrono::NaiveDate;
use serde::Serialize;

use super::LoggedGame;
use crate::engine::army::Fate;
use crate::engine::battle::{Battle, Engagement, Outcome, Venue};
use crate::engine::campaign::effects::NamesOfTheDay;
use crate::engine::campaign::viewer::Audience;
use crate::engine::campaign::{BattleNumber, Effect, FormationId, PackCard, PlaceId, SideId, Turn, UnitId};
use crate::engine::dice::Face;
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Strength;

/// An entry's number in its file. It is the same on every branch that has the entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct EntryId(pub i64);

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: EntryId,
    pub turn: Turn,
    pub date: NaiveDate,
    pub audience: Audience,
    pub event: Event,
}

impl Entry {
    /// Gives each battle its corrected outcome, and each game its corrected score and names. Drops each game that has been struck out.
    pub fn as_corrected(mut entries: Vec<Entry>) -> Vec<Entry> {
        let is_correction = |event: &&Event| {
            matches!(
                event,
                Event::Corrected { .. } | Event::StruckOut { .. } | Event::Club { news: ClubNews::Amended { .. } }
            )
        };
        for correction in entries.iter().map(|entry| &entry.event).filter(is_correction).cloned().collect::<Vec<_>>() {
            entries.retain_mut(|entry| match (&correction, &mut entry.event) {
                (Event::Corrected { number, outcome, .. }, Event::Battle(report)) if report.number == *number => {
                    report.outcome = outcome.clone();
                    report.is_corrected = true;
                    true
                }
                (Event::Club { news: ClubNews::Amended { game, corrected } }, Event::Game(old))
                    if entry.turn == *game =>
                {
                    old.clone_from(corrected);
                    true
                }
                (Event::StruckOut { game, .. }, Event::Game(_)) => entry.turn != *game,
                _ => true,
            });
        }
        for index in 0..entries.len() {
            if let Event::Club { news: ClubNews::Merged { from, into } } = entries[index].event.clone() {
                let names = entries[..index].iter_mut().flat_map(|entry| entry.event.players());
                names.filter(|name| super::is_same(name, &from)).for_each(|name| name.clone_from(&into));
            }
        }
        entries
    }

    pub fn report(&self) -> Option<&Report> {
        match &self.event {
            Event::Battle(report) => Some(report),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Opened {
        story: String,
    },
    Stationed {
        formation: Named<FormationId>,
        to: Named<PlaceId>,
    },
    Initiative {
        first: Named<SideId>,
        faces: Vec<Face>,
    },
    Allowance {
        side: Named<SideId>,
        face: Face,
        moves: u8,
    },
    /// A side that could have marched did not.
    StoodFast {
        side: Named<SideId>,
    },
    Marched {
        formation: Named<FormationId>,
        from: Named<PlaceId>,
        to: Named<PlaceId>,
    },
    Attacked {
        formation: Named<FormationId>,
        from: Named<PlaceId>,
        to: Named<PlaceId>,
    },
    Manoeuvred {
        formation: Named<FormationId>,
        at: Named<PlaceId>,
        deed: Manoeuvre,
    },
    Battle(Box<Report>),
    /// An attacker goes back where it came from.
    Repulsed {
        formation: Named<FormationId>,
        to: Named<PlaceId>,
    },
    Retreated {
        formation: Named<FormationId>,
        from: Named<PlaceId>,
        to: Named<PlaceId>,
    },
    Surrendered {
        formation: Named<FormationId>,
        is_garrison: bool,
        /// The first release did not keep it.
        strength: Option<Strength>,
    },
    Destroyed {
        formation: Named<FormationId>,
    },
    Taken {
        place: Named<PlaceId>,
        side: Named<SideId>,
        is_recovered: bool,
    },
    Succeeded {
        formation: Named<FormationId>,
        fallen: String,
        fate: Fate,
        successor: String,
    },
    Rested {
        formation: Named<FormationId>,
        regained: Strength,
    },
    Summoned {
        formation: Named<FormationId>,
        face: Face,
        due: NaiveDate,
    },
    Arrived {
        formation: Named<FormationId>,
        to: Named<PlaceId>,
    },
    Drew {
        side: Named<SideId>,
        card: PackCard,
        is_ignored: bool,
    },
    /// Something from the design's own words: an event, a ladder, or the story of a stage.
    Told {
        story: String,
    },
    Sickened {
        formation: Named<FormationId>,
        lost: Strength,
    },
    Joined {
        formation: Named<FormationId>,
        unit: String,
    },
    Replaced {
        formation: Named<FormationId>,
        strength: Strength,
    },
    Demoralised {
        formation: Named<FormationId>,
        units: Vec<String>,
    },
    /// A beaten formation that was too weak to go on.
    Disbanded {
        formation: Named<FormationId>,
    },
    Sailed {
        formation: Named<FormationId>,
        from: Named<PlaceId>,
        to: Named<PlaceId>,
    },
    /// It failed its throw to cross the sea.
    Weatherbound {
        formation: Named<FormationId>,
        at: Named<PlaceId>,
    },
    /// A move along a track; with no die, the winner's move after a battle.
    Advanced {
        side: Named<SideId>,
        face: Option<Face>,
        from: u16,
        square: u16,
    },
    /// One of the design's own rules has changed something.
    Brought(Box<Consequence>),
    /// A card of one of the design's own decks.
    Card {
        side: Option<Named<SideId>>,
        deck: String,
        card: String,
        text: String,
        used: CardUse,
    },
    /// Troops raised for one battle: each kind, and how many.
    Mustered {
        formation: Named<FormationId>,
        units: Vec<(String, usize)>,
    },
    /// A side had nobody left to fight a battle with.
    Conceded {
        side: Named<SideId>,
        battle: String,
    },
    Game(Box<LoggedGame>),
    Club {
        news: ClubNews,
    },
    /// Only for that side, until the war is over.
    Reported {
        to: Named<SideId>,
        news: Intelligence,
    },
    /// The umpire has changed something.
    Decreed(Box<Decree>),
    Corrected {
        number: BattleNumber,
        outcome: Outcome,
        story: String,
    },
    /// A game of a log goes by the turn that it was written down in.
    StruckOut {
        game: Turn,
        story: String,
    },
    Ended {
        winner: Option<Named<SideId>>,
        ending: Ending,
    },
}

impl Event {
    /// The names in it that count as players in a log.
    fn players(&mut self) -> Vec<&mut String> {
        match self {
            Event::Game(game) => vec![&mut game.players.attacker, &mut game.players.defender],
            Event::Battle(report) => {
                let forces = &mut report.engagement.forces;
                vec![&mut forces.attacker.banner.name, &mut forces.defender.banner.name]
            }
            Event::Club { news: ClubNews::Entered(names) } => names.iter_mut().collect(),
            Event::Club { news: ClubNews::Withdrew(name) } => vec![name],
            Event::Club { news: ClubNews::Paired(round) } => {
                let seated = round.tables.iter_mut().flat_map(|table| [&mut table.attacker, &mut table.defender]);
                seated.chain(&mut round.bye).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Those that go with its effect.
    pub fn names(&self) -> Option<&NamesOfTheDay> {
        match self {
            Event::Brought(consequence) => Some(&consequence.names),
            Event::Decreed(decree) if let Decree::Effect(_, names) = &**decree => Some(names),
            _ => None,
        }
    }

    /// Of the umpire's, or of a rule's.
    pub fn effect(&self) -> Option<&Effect> {
        match self {
            Event::Brought(consequence) => Some(&consequence.effect),
            Event::Decreed(decree) if let Decree::Effect(effect, _) = &**decree => Some(effect),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Consequence {
    /// The name of the sentence, table or card.
    pub cause: String,
    pub dice: Vec<Face>,
    /// It is on the record, but the diary does not tell it.
    pub is_quiet: bool,
    /// Its rule has words of its own for the diary.
    pub has_own_words: bool,
    pub effect: Effect,
    pub names: NamesOfTheDay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardUse {
    /// And it took effect at once.
    Drawn,
    Kept,
    Played,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decree {
    Effect(Effect, NamesOfTheDay),
    /// All that format 1 kept of a change.
    InWords(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Capital(String),
    /// The last turn came; each side's count of towns, with its allies', in order.
    Time(Vec<usize>),
    /// It took so many of the enemy's towns.
    Towns(usize),
    /// The last turn came, and something other than towns was counted.
    Most {
        of: String,
        scores: Vec<i64>,
    },
    /// By the sentence, table or card of this name.
    ByRule(String),
    /// No enemy was left in the war, or held any place.
    Unopposed,
    /// In the design's own words.
    Told(String),
}

/// The ways to fight a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FightMode {
    Enter,
    /// At a real table, with only the rosters and the turn kept, and a combat worked out when it is wanted.
    Rosters,
    Assist,
    /// On a real grid that the screen mirrors, so that the computer can play the enemy. The player throws every die.
    Opponent,
    Screen,
    Resolve,
}

impl FightMode {
    pub fn venue(self) -> Venue {
        match self {
            FightMode::Enter | FightMode::Rosters | FightMode::Assist => Venue::Table,
            FightMode::Opponent | FightMode::Screen | FightMode::Resolve => Venue::Board,
        }
    }

    /// Whether the game is the player's own, and the app only keeps its books, which can be corrected by hand.
    pub fn keeps_the_books(self) -> bool {
        matches!(self, FightMode::Rosters | FightMode::Assist)
    }

    /// A battle that was made for this way's venue, as this way fights it.
    pub fn adapt(self, battle: Battle) -> Battle {
        if self == FightMode::Rosters { battle.without_sequence() } else { battle }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub number: BattleNumber,
    pub place: Option<PlaceId>,
    pub mode: FightMode,
    pub engagement: Engagement,
    pub outcome: Outcome,
    /// The campaign's id for each unit of the battle that it has one for.
    pub units: Vec<Option<UnitId>>,
    pub is_corrected: bool,
}

impl Report {
    pub fn lost(&self, side: Role) -> Strength {
        self.engagement.lost(&self.outcome.remains, side)
    }
}

impl LoggedGame {
    /// The game of a diary entry. A battle fought in the app counts as one between its two sides.
    pub fn of(entry: &Entry) -> Option<Self> {
        match &entry.event {
            Event::Game(game) => Some((**game).clone()),
            Event::Battle(report) => Some(Self {
                date: entry.date,
                players: Pair::each(|role| report.engagement.forces[role].banner.name.clone()),
                armies: Pair::default(),
                rules: String::new(),
                result: report.outcome.verdict.result,
                score: report.outcome.score,
                notes: report.engagement.name.clone(),
            }),
            _ => None,
        }
    }
}
