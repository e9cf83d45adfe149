//! The entries of the diary, as they are saved. The file's views read them, and so does the JSON that is exported.

use chrono::NaiveDate;

use super::army::SavedFate;
use super::battle::SavedFightMode;
use super::effects::{SavedConsequence, SavedDecree};
use super::engagement::SavedResult;
use super::mirror::{Frozen, SavedPair, saved_as_number, saved_enum, saved_struct, saved_type};
use super::{SavedEngagement, SavedOutcome};
use crate::engine::campaign::{
    Audience, BattleNumber, CardUse, Ending, Entry, EntryId, Event, FormationId, LoggedGame, Manoeuvre, Named,
    PackCard, PlaceId, Report, SideId, Turn, UnitId,
};
use crate::engine::campaign::{ClubNews, Intelligence, Round};
use crate::engine::fault::Result;

saved_as_number!(SideId: u8, FormationId: u32, PlaceId: u16, UnitId: u32, Turn: u32, BattleNumber: u32);

saved_type! {
    pub struct SavedName<Id> {
        id: Id,
        name: String,
    }
}

impl<Id, Number: Frozen<Id>> Frozen<Named<Id>> for SavedName<Number> {
    fn freeze(named: &Named<Id>) -> Self {
        Self { id: Number::freeze(&named.id), name: named.name.clone() }
    }

    fn thaw(self) -> Result<Named<Id>> {
        Ok(Named { id: self.id.thaw()?, name: self.name })
    }
}

impl Frozen<Audience> for Vec<u8> {
    fn freeze(audience: &Audience) -> Self {
        Frozen::freeze(&audience.left_out)
    }

    fn thaw(self) -> Result<Audience> {
        Ok(Audience { left_out: self.thaw()? })
    }
}

type NamedSide = SavedName<u8>;
type NamedPlace = SavedName<u16>;
type NamedFormation = SavedName<u32>;

saved_enum!(SavedCardUse for CardUse { Drawn, Kept, Played });
saved_enum!(SavedPackCard for PackCard { Plain(card: u8), Joker { is_red: bool } });

saved_enum! {
    SavedManoeuvre for Manoeuvre {
        Forced,
        Straggled { lost: u32 },
        Detached { unit: String, to: NamedFormation },
        Transferred { unit: String, to: NamedFormation },
        Merged { into: NamedFormation },
        Garrisoned { unit: String },
        Guns { turn: Option<u16> },
        Declined,
        Sheltered,
        Besieged,
        Stormed,
        Sallied,
        Relieved,
        MadeDepot,
        TookDepot,
    }
}

saved_enum! {
    SavedEnding for Ending {
        Capital(name: String),
        Time(towns: Vec<usize>),
        Towns(taken: usize),
        Most { of: String, scores: Vec<i64> },
        ByRule(name: String),
        Unopposed,
        Told(story: String),
    }
}

saved_struct! {
    SavedReport for Report {
        number: u32,
        place: Option<u16>,
        way as mode: SavedFightMode,
        engagement: SavedEngagement,
        outcome: SavedOutcome,
        units: Vec<Option<u32>>,
    }
    fresh { is_corrected: false }
}

saved_struct! {
    SavedGame for LoggedGame {
        date: NaiveDate,
        players: SavedPair<String>,
        armies: SavedPair<String>,
        rules: String,
        result: SavedResult,
        score: Option<SavedPair<u16>>,
        notes: String,
    }
}

saved_enum! {
    #[serde(tag = "kind")]
    SavedEvent for Event {
        Opened { story: String },
        Stationed { formation: NamedFormation, to: NamedPlace },
        Initiative { first: NamedSide, faces: Vec<u8> },
        Allowance { side: NamedSide, face: u8, moves: u8 },
        StoodFast { side: NamedSide },
        Marched { formation: NamedFormation, from: NamedPlace, to: NamedPlace },
        Attacked { formation: NamedFormation, from: NamedPlace, to: NamedPlace },
        Manoeuvred { formation: NamedFormation, at: NamedPlace, deed: SavedManoeuvre },
        Battle(report: Box<SavedReport>),
        Repulsed { formation: NamedFormation, to: NamedPlace },
        Retreated { formation: NamedFormation, from: NamedPlace, to: NamedPlace },
        Surrendered {
            formation: NamedFormation,
            is_garrison: bool,
            #[serde(default, skip_serializing_if = "Option::is_none")]
            strength: Option<u32>,
        },
        Destroyed { formation: NamedFormation },
        Taken { place: NamedPlace, side: NamedSide, is_recovered: bool },
        Succeeded { formation: NamedFormation, fallen: String, fate: SavedFate, successor: String },
        Rested { formation: NamedFormation, regained: u32 },
        Summoned { formation: NamedFormation, face: u8, due: NaiveDate },
        Arrived { formation: NamedFormation, to: NamedPlace },
        Drew { side: NamedSide, card: SavedPackCard, is_ignored: bool },
        Told { story: String },
        Sickened { formation: NamedFormation, lost: u32 },
        Joined { formation: NamedFormation, unit: String },
        Replaced { formation: NamedFormation, strength: u32 },
        Demoralised { formation: NamedFormation, units: Vec<String> },
        Disbanded { formation: NamedFormation },
        Sailed { formation: NamedFormation, from: NamedPlace, to: NamedPlace },
        Weatherbound { formation: NamedFormation, at: NamedPlace },
        Advanced { side: NamedSide, face: Option<u8>, from: u16, square: u16 },
        Brought(consequence: Box<SavedConsequence>),
        Card { side: Option<NamedSide>, deck: String, card: String, text: String, used: SavedCardUse },
        Mustered { formation: NamedFormation, units: Vec<(String, usize)> },
        Conceded { side: NamedSide, battle: String },
        Game(game: Box<SavedGame>),
        Club { news: SavedClubNews },
        Reported { to: NamedSide, news: SavedIntelligence },
        Decreed(decree: Box<SavedDecree>),
        Corrected { number: u32, outcome: SavedOutcome, story: String },
        StruckOut { game: u32, story: String },
        Ended { winner: Option<NamedSide>, ending: SavedEnding },
    }
}

saved_struct! {
    SavedEntry for Entry {
        turn: u32,
        date: NaiveDate,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        hidden_from as audience: Vec<u8>,
        event: SavedEvent,
    }
    fresh { id: EntryId::default() }
}

saved_struct!(SavedRound for Round { number: usize, tables: Vec<SavedPair<String>>, bye: Option<String> });

saved_enum! {
    SavedClubNews for ClubNews {
        Entered(names: Vec<String>),
        Withdrew(name: String),
        Paired(round: SavedRound),
        Amended { game: u32, corrected: Box<SavedGame> },
        Merged { from: String, into: String },
    }
}

saved_enum! {
    SavedIntelligence for Intelligence {
        Sighted { formation: NamedFormation, at: NamedPlace, size: u8 },
        Scouted { at: NamedPlace },
        Feint { formation: NamedFormation, at: NamedPlace },
        Unmasked { at: NamedPlace },
        Rumour { battle: String, winner: Option<String> },
    }
}
