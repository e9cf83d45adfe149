//! A campaign's own rules, once they have been read: its tallies, sentences, tables, decks and seasons.

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDate};
use rustc_hash::FxHashMap;

use super::action::Action;
use super::amount::{Amount, TallyRef};
use super::condition::Condition;
use super::key::RuleKey;
use super::keywords::{HolderKind, Once, Trigger};
use crate::engine::campaign::Turn;
use crate::engine::campaign::design::character::Character;

/// The words that are true of a date, from December on, where a design names no seasons of its own.
pub const NATURAL_SEASONS: [&str; 4] = ["winter", "spring", "summer", "autumn"];

#[derive(Debug)]
pub struct Tally {
    pub key: RuleKey,
    pub id: String,
    pub name: String,
    pub of: HolderKind,
    pub start: Amount,
    pub range: RangeInclusive<i32>,
    /// Only its holder's team knows it.
    pub is_secret: bool,
    /// It is mere book-keeping, and stays out of the diary and the rosters.
    pub is_quiet: bool,
    /// Less of it is better.
    pub is_bad: bool,
    /// It gives a general his character: cautious at the foot of its range, and bold at the top.
    pub is_character: bool,
}

/// Conditions, and what is done if they hold.
#[derive(Debug, Default)]
pub struct Script {
    /// Where it stands in the file, such as `tables.0.rows.2`. Shorthand stands nowhere.
    pub source: String,
    /// The name of the sentence, table or card that it is part of.
    pub cause: String,
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    /// The diary tells only its own words.
    pub is_quiet: bool,
    pub is_ours: bool,
}

#[derive(Debug)]
pub struct Sentence {
    pub script: RuleKey,
    /// For its option, if it is asked for.
    pub id: String,
    pub at: Trigger,
    pub each: HolderKind,
    /// Outside a battle, garrisons are otherwise passed over.
    pub has_garrisons: bool,
    pub cost: Vec<(TallyRef, Amount)>,
    pub once: Option<Once>,
    pub on: Option<NaiveDate>,
}

#[derive(Debug)]
pub struct DiceTable {
    pub key: RuleKey,
    pub id: String,
    pub name: String,
    pub dice: Amount,
    /// From the lowest up, with no gaps.
    pub rows: Vec<(RangeInclusive<i32>, RuleKey)>,
    pub is_shorthand: bool,
}

#[derive(Debug)]
pub struct DeckCard {
    pub script: RuleKey,
    pub id: String,
    pub name: String,
    pub text: String,
    pub copies: usize,
    /// When it may be played, if it does not take effect as it is drawn.
    pub keep: Option<Trigger>,
}

#[derive(Debug)]
pub struct Deck {
    pub key: RuleKey,
    pub id: String,
    pub name: String,
    /// The most of its cards that a side may hold. One more, and the oldest goes.
    pub hand: Option<usize>,
    pub cards: Vec<DeckCard>,
}

/// It is either some months of every year, or so many turns of a round of phases.
#[derive(Debug)]
pub struct Season {
    pub id: String,
    pub name: String,
    pub months: Vec<u32>,
    pub turns: u32,
}

#[derive(Debug, Default)]
pub struct Rulebook {
    pub tallies: Vec<Tally>,
    /// Those that the design's shorthand stands for come first.
    pub sentences: Vec<Sentence>,
    pub tables: Vec<DiceTable>,
    pub decks: Vec<Deck>,
    pub seasons: Vec<Season>,
    /// The ids of the packs that its parts came from.
    pub packs: Vec<String>,
    pub(super) scripts: FxHashMap<RuleKey, Script>,
}

impl Script {
    pub fn is_shorthand(&self) -> bool {
        self.source.is_empty()
    }
}

impl Sentence {
    pub fn is_asked(&self) -> bool {
        self.at == Trigger::Asked
    }
}

impl Tally {
    /// What a general with so much of it is like, by sixths of its range. `None` if he is like his side.
    pub fn character(&self, value: i32) -> Option<Character> {
        let (least, most) = (i64::from(*self.range.start()), i64::from(*self.range.end()));
        match (6 * (i64::from(value) - least) + 3) / (most - least + 1).max(1) {
            _ if !self.is_character => None,
            ..=1 => Some(Character::Cautious),
            2 => Some(Character::Erratic),
            3 => None,
            _ => Some(Character::Bold),
        }
    }

    /// Its name in the middle of a sentence. Capitals after its first letter are the player's own.
    pub fn noun(&self) -> String {
        crate::engine::text::uncapitalised(&self.name)
    }

    pub fn held(&self, value: i64) -> i32 {
        value.min((*self.range.end()).into()).max((*self.range.start()).into()) as i32
    }
}

impl DiceTable {
    /// A total beyond the ends takes the end row.
    pub fn row(&self, total: i64) -> Option<RuleKey> {
        self.rows.iter().find(|(totals, _)| total <= (*totals.end()).into()).or(self.rows.last()).map(|row| row.1)
    }
}

impl Rulebook {
    /// `None` if the umpire has taken it out of the rules.
    pub fn script(&self, key: RuleKey) -> Option<&Script> {
        self.scripts.get(&key)
    }

    /// In the order of the file, near enough.
    pub fn scripts(&self) -> Vec<(RuleKey, &Script)> {
        let mut all: Vec<_> = self.scripts.iter().map(|(&key, script)| (key, script)).collect();
        all.sort_by_key(|&(key, script)| (&script.source, key));
        all
    }

    pub fn tally(&self, key: RuleKey) -> Option<&Tally> {
        self.tallies.iter().find(|tally| tally.key == key)
    }

    pub fn sentence(&self, script: RuleKey) -> Option<&Sentence> {
        self.sentences.iter().find(|sentence| sentence.script == script)
    }

    pub fn table(&self, key: RuleKey) -> Option<&DiceTable> {
        self.tables.iter().find(|table| table.key == key)
    }

    pub fn deck(&self, key: RuleKey) -> Option<&Deck> {
        self.decks.iter().find(|deck| deck.key == key)
    }

    pub fn cards(&self) -> impl Iterator<Item = (&Deck, &DeckCard)> {
        self.decks.iter().flat_map(|deck| deck.cards.iter().map(move |card| (deck, card)))
    }

    pub fn card(&self, script: RuleKey) -> Option<(&Deck, &DeckCard)> {
        self.cards().find(|(_, card)| card.script == script)
    }

    /// Those that are written out, with their scripts.
    pub fn own_sentences(&self) -> impl Iterator<Item = (&Sentence, &Script)> {
        let all = self.sentences.iter().filter_map(|sentence| Some((sentence, self.script(sentence.script)?)));
        all.filter(|(_, script)| !script.is_shorthand())
    }

    pub fn own_tables(&self) -> impl Iterator<Item = &DiceTable> {
        self.tables.iter().filter(|table| !table.is_shorthand)
    }

    /// All that can be called for at will, with their names.
    pub fn tables_and_decks(&self) -> impl Iterator<Item = (RuleKey, &str)> {
        self.own_tables()
            .map(|table| (table.key, &*table.name))
            .chain(self.decks.iter().map(|deck| (deck.key, &*deck.name)))
    }

    /// Whether it is more than shorthand.
    pub fn is_written(&self) -> bool {
        let has_rules = self.own_sentences().next().is_some() || self.own_tables().next().is_some();
        has_rules || !self.tallies.is_empty() || !self.decks.is_empty()
    }

    /// The design's own seasons and phases that a turn falls in.
    pub fn seasons_of(&self, turn: Turn, date: NaiveDate) -> impl Iterator<Item = &Season> {
        let round: u32 = self.seasons.iter().map(|season| season.turns).sum();
        let place = turn.0.saturating_sub(1) % round.max(1);
        let mut passed = 0;
        self.seasons.iter().filter(move |season| {
            passed += season.turns;
            season.months.contains(&date.month()) || (passed - season.turns..passed).contains(&place)
        })
    }

    pub fn season_name(&self, turn: Turn, date: NaiveDate) -> &str {
        self.seasons_of(turn, date).next().map_or(NATURAL_SEASONS[date.month() as usize / 3 % 4], |season| &season.name)
    }

    /// The script that throws on a table, or draws from a deck, when no sentence has called for it.
    pub fn at_will(key: RuleKey) -> RuleKey {
        key.part("at will")
    }

    pub fn is_season(&self, id: &str, turn: Turn, date: NaiveDate) -> bool {
        match self.seasons.iter().any(|season| season.id == id) {
            true => self.seasons_of(turn, date).any(|season| season.id == id),
            false => NATURAL_SEASONS[date.month() as usize / 3 % 4] == id,
        }
    }
}
