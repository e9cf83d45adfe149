//! A day of the diary, once it has been put into words.

use chrono::NaiveDate;

use super::threads::Rewrite;
use crate::engine::campaign::{BattleNumber, EntryId, Report, Turn};
use crate::engine::game::{Pair, Role};
use crate::engine::rules::Strength;
use crate::engine::text::{capitalised, folded};

#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    pub turn: Turn,
    pub date: NaiveDate,
    pub paragraphs: Vec<Paragraph>,
    /// A few words to head it.
    pub title: String,
    /// What mattered most, in a sentence or two.
    pub headline: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Paragraph {
    pub sentences: Vec<DiarySentence>,
    /// The battle that it tells of, with its name.
    pub battle: Option<(BattleNumber, String)>,
    pub figures: Option<BattleFigures>,
}

/// What is said of one event, or of a run of like ones. A battle takes several sentences of English.
#[derive(Clone, Debug, PartialEq)]
pub struct DiarySentence {
    pub id: EntryId,
    /// The first event of each of its threads, and how many that has.
    pub(super) threads: Vec<(EntryId, u32)>,
    pub text: String,
    /// As the diary wrote it.
    pub original: String,
}

/// The numbers that the story leaves to a table.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleFigures {
    forces: Pair<String>,
    winner: Option<Role>,
    engaged: Pair<Strength>,
    lost: Pair<Strength>,
    /// Each formation that surrendered afterwards, with its strength if that is on record.
    pub(super) surrendered: Pair<Vec<Option<Strength>>>,
    /// 0 if only the result is known.
    pub turns: u16,
}

impl BattleFigures {
    pub(super) fn of(report: &Report, forces: Pair<String>) -> Self {
        Self {
            forces,
            winner: report.outcome.verdict.result.winner(),
            engaged: Pair::each(|role| report.engagement.forces[role].strength()),
            lost: Pair::each(|role| report.lost(role)),
            surrendered: Pair::default(),
            turns: report.outcome.turns,
        }
    }

    /// Its heads, and a row for each side.
    pub fn table(&self) -> (Vec<&'static str>, [Vec<String>; 2]) {
        let has_prisoners = self.surrendered != Pair::default();
        let mut heads = vec!["Force", "Result", "Strength", "Lost"];
        heads.extend(has_prisoners.then_some("Surrendered"));
        let row = |side: Role| {
            let result = match (self.winner, self.turns) {
                (None, 0) => "Drew".to_owned(),
                (None, turns) => format!("Drew on turn {turns}"),
                (Some(winner), _) if winner != side => "Beaten".to_owned(),
                (Some(_), 0) => "Won".to_owned(),
                (Some(_), turns) => format!("Won on turn {turns}"),
            };
            let prisoners: Option<Strength> = self.surrendered[side].iter().copied().sum();
            let mut row = vec![
                capitalised(&self.forces[side]),
                result,
                self.engaged[side].to_string(),
                self.lost[side].to_string(),
            ];
            row.extend(has_prisoners.then(|| prisoners.map_or("not counted".to_owned(), |all| all.to_string())));
            row
        };
        (heads, Role::BOTH.map(row))
    }
}

impl DiarySentence {
    /// What to keep when the player has typed this in its place. The first thread has the words.
    pub fn rewritten(&self, text: &str) -> Vec<(EntryId, Option<Rewrite>)> {
        let is_changed = text.trim() != self.original;
        let words = [text.trim()].into_iter().chain(std::iter::repeat(""));
        let rewrite = |(&(id, covers), text): (&(EntryId, u32), &str)| {
            (id, is_changed.then(|| Rewrite { covers, text: text.to_owned() }))
        };
        self.threads.iter().zip(words).map(rewrite).collect()
    }
}

impl Paragraph {
    pub fn text(&self) -> String {
        let sentences = self.sentences.iter().map(|sentence| sentence.text.as_str());
        sentences.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl Day {
    pub fn has_battles(&self) -> bool {
        self.paragraphs.iter().any(|paragraph| paragraph.battle.is_some())
    }

    /// Whether every word is somewhere in the day or in `more`, whatever its case or accents.
    pub fn mentions(&self, words: &str, more: &str) -> bool {
        let battles = self.paragraphs.iter().filter_map(|paragraph| Some(paragraph.battle.clone()?.1));
        let all: Vec<String> = self.paragraphs.iter().map(Paragraph::text).chain(battles).collect();
        let all = folded(&format!("{} {more}", all.join(" ")));
        folded(words).split_whitespace().all(|word| all.contains(word))
    }
}
