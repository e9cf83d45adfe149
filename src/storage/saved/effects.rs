//! The changes that the umpire and a war's own rules make, as they are saved.

use chrono::NaiveDate;

use super::Frozen;
use super::army::{SavedFate, SavedUnit};
use super::engagement::SavedGround;
use super::mirror::{saved_enum, saved_type};
use super::sentences::{SavedBoon, SavedHolder};
use crate::engine::campaign::{Amendment, Consequence, Decree, Effect, Mention, NamesOfTheDay};
use crate::engine::fault::Result;
use crate::present::prose::{consequence_story, decree_story};

saved_enum! {
    SavedAmendment for Amendment {
        RenameWar(name: String),
        RenameSide(side: u8, name: String),
        RenamePlace(place: u16, name: String),
        Player(side: u8, name: String),
        Battlefield(site: usize, ground: SavedGround),
        Set { key: String, value: String },
        BattleRules(name: String),
        Pack(name: String),
        Design,
    }
}

saved_enum! {
    SavedEffect for Effect {
        Move { formation: u32, to: u16 },
        RenameFormation { formation: u32, name: String },
        RenameUnit { unit: u32, name: String },
        AddFormation { side: u8, name: String, place: Option<u16>, units: Vec<SavedUnit> },
        AddUnits { formation: u32, units: Vec<SavedUnit> },
        Split { units: Vec<u32>, name: String, place: Option<u16> },
        Merge { formation: u32, into: u32 },
        Transfer { unit: u32, to: u32 },
        Reinforce { formation: u32, strength: u32 },
        Weaken { formation: u32, strength: u32 },
        Strengths(strengths: Vec<(u32, u32)>),
        RemoveFormation(formation: u32),
        RemoveUnit(unit: u32),
        Honour { unit: u32, honour: String },
        Owner { place: u16, side: Option<u8> },
        Depot { place: u16, side: Option<u8> },
        Besiege { formation: u32, place: u16 },
        CallOff(place: u16),
        Pool { side: u8, strength: u32 },
        Alliance { side: u8, ally: Option<u8> },
        Storms(side: u8),
        IgnoreCards { side: u8, cards: u8 },
        ExtraMarches { side: u8, marches: i8 },
        MarchAgain(formation: u32),
        Halt { who: SavedHolder, turns: u32 },
        NextBattle { who: SavedHolder, boon: SavedBoon },
        Tally { id: String, name: String, holder: SavedHolder, from: Option<i32>, to: i32 },
        Quality { unit: u32, quality: String },
        Trait { unit: u32, name: String, is_gained: bool },
        Fall { general: u32, fate: SavedFate },
        Defect { formation: u32, side: u8 },
        Leave { side: u8, heir: Option<u8> },
        Consult { key: u64, name: String, subject: SavedHolder },
        Discard { side: u8, card: u64 },
        Square { side: u8, square: u16 },
        Stage(stage: usize),
        Date { turn: u32, date: NaiveDate },
        Amend(amendment: SavedAmendment),
    }
}

saved_enum! {
    SavedMention for Mention {
        War,
        Side(side: u8),
        Place(place: u16),
        Site(site: usize),
        Formation(formation: u32),
        Unit(unit: u32),
        FormationOf(unit: u32),
    }
}

saved_type! {
    pub struct SavedDecree {
        /// For programs that read the file or its export. We read it only where there is no effect.
        story: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        effect: Option<SavedEffect>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        names: Vec<(SavedMention, String)>,
    }
}

impl Frozen<Decree> for SavedDecree {
    fn freeze(decree: &Decree) -> Self {
        let story = decree_story(decree);
        match decree {
            Decree::Effect(effect, names) => {
                Self { story, effect: Some(Frozen::freeze(effect)), names: Frozen::freeze(&names.0) }
            }
            Decree::InWords(_) => Self { story, effect: None, names: Vec::new() },
        }
    }

    fn thaw(self) -> Result<Decree> {
        Ok(match self.effect {
            Some(effect) => Decree::Effect(effect.thaw()?, NamesOfTheDay(self.names.thaw()?)),
            None => Decree::InWords(self.story),
        })
    }
}

saved_type! {
    pub struct SavedConsequence {
        /// For programs that read the file or its export. We never read it.
        story: String,
        cause: String,
        dice: Vec<u8>,
        is_quiet: bool,
has_own_words: bool,
        effect: SavedEffect,
        names: Vec<(SavedMention, String)>,
    }
}

impl Frozen<Consequence> for SavedConsequence {
    fn freeze(consequence: &Consequence) -> Self {
        let Consequence { cause, dice, is_quiet, has_own_words, effect, names } = consequence;
        Self {
            story: consequence_story(consequence),
            cause: cause.clone(),
            dice: Frozen::freeze(dice),
            is_quiet: *is_quiet,
            has_own_words: *has_own_words,
            effect: Frozen::freeze(effect),
            names: Frozen::freeze(&names.0),
        }
    }

    fn thaw(self) -> Result<Consequence> {
        let Self { story: _, cause, dice, is_quiet, has_own_words, effect, names } = self;
        Ok(Consequence {
            cause,
            dice: dice.thaw()?,
            is_quiet,
            has_own_words,
            effect: effect.thaw()?,
            names: NamesOfTheDay(names.thaw()?),
        })
    }
}
