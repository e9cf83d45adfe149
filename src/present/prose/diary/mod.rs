//! The campaign diary: a day's events as a few short paragraphs.

mod battles;
mod manoeuvres;
mod marches;
mod secrets;
mod sentences;

use std::collections::BTreeMap;

use chrono::NaiveDate;

use self::sentences::DiaryTeller;
use crate::engine::campaign::{BattleNumber, CardUse, Entry, EntryId, Event, MapDesign, PackCard, Turn};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::text::{capitalised, folded};

/// The player's words for the sentence that told of so many events.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub covers: u32,
    pub text: String,
}

pub type Rewrites = BTreeMap<EntryId, Rewrite>;

#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    pub turn: Turn,
    pub date: NaiveDate,
    pub paragraphs: Vec<Paragraph>,
    /// A few words to head it.
    pub title: String,
    /// The sentence that mattered most.
    pub headline: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Paragraph {
    pub sentences: Vec<DiarySentence>,
    /// The battle that it tells of, with its name.
    pub battle: Option<(BattleNumber, String)>,
}

/// What is said of one event, or of a run of like ones. A battle takes several sentences of English.
#[derive(Clone, Debug, PartialEq)]
pub struct DiarySentence {
    pub id: EntryId,
    pub covers: u32,
    pub text: String,
    /// As the diary wrote it.
    pub original: String,
    /// The same, with a battle told in a line.
    brief: String,
}

impl DiarySentence {
    /// What to keep when the player has typed this in its place.
    pub fn rewritten(&self, text: &str) -> (EntryId, Option<Rewrite>) {
        (self.id, (text.trim() != self.original).then(|| Rewrite { covers: self.covers, text: text.trim().to_owned() }))
    }
}

impl Paragraph {
    pub fn text(&self) -> String {
        self.run_on(|sentence| &sentence.text)
    }

    pub fn brief(&self) -> String {
        self.run_on(|sentence| &sentence.brief)
    }

    fn run_on(&self, part: fn(&DiarySentence) -> &String) -> String {
        self.sentences
            .iter()
            .map(|sentence| part(sentence).as_str())
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Day {
    /// Whether every word is somewhere in the day or in `more`, whatever its case or accents.
    pub fn mentions(&self, words: &str, more: &str) -> bool {
        let battles = self.paragraphs.iter().filter_map(|paragraph| Some(paragraph.battle.clone()?.1));
        let all = folded(
            &self
                .paragraphs
                .iter()
                .map(Paragraph::text)
                .chain(battles)
                .chain([more.to_owned()])
                .collect::<Vec<_>>()
                .join(" "),
        );
        folded(words).split_whitespace().all(|word| all.contains(word))
    }
}

/// A day is worded the same way every time, however much of the diary is asked for.
pub fn diary(entries: &[Entry], seed: Seed, map: Option<&MapDesign>, rewrites: &Rewrites) -> Vec<Day> {
    entries.chunk_by(|one, two| one.turn == two.turn).map(|entries| day(entries, seed, map, rewrites)).collect()
}

fn day(entries: &[Entry], seed: Seed, map: Option<&MapDesign>, rewrites: &Rewrites) -> Day {
    let turn = entries[0].turn;
    let date = entries[0].date;
    let mut teller = DiaryTeller::new(Roller::new(seed, Purpose::Prose, turn.0.into()), map);
    let mut day = Day { turn, date, paragraphs: Vec::new(), title: String::new(), headline: String::new() };
    let threads = threads(entries, map, rewrites);
    let mut heaviest = 0;
    let mut last_kind = None;
    for (index, thread) in threads.iter().enumerate() {
        let event = &thread[0].event;
        let next = threads.get(index + 1).map(|next| next[0]);
        // An attack opens the paragraph of the battle that it brings on.
        let report = thread[0].report().or(next
            .and_then(Entry::report)
            .filter(|report| matches!(event, Event::Attacked { to, .. } if report.place == Some(to.id))));
        let battle = report.map(|report| (report.number, report.engagement.name.clone()));
        let is_same_battle = battle.is_some() && day.paragraphs.last().is_some_and(|last| last.battle == battle);
        let kind = match kind(event) {
            _ if battle.is_some() => ParagraphKind::Aftermath,
            ParagraphKind::Aftermath if last_kind != Some(ParagraphKind::Aftermath) => ParagraphKind::March,
            kind => kind,
        };
        let is_fresh = !is_same_battle && (battle.is_some() || last_kind != Some(kind) || kind == ParagraphKind::Alone);
        // A rule need not be named where its own words, or its card, have just been told.
        let last = index.checked_sub(1).map(|last| &threads[last][0].event);
        let is_introduced = match (last, event) {
            (Some(Event::Card { card, .. }), Event::Brought(consequence)) => *card == consequence.cause,
            (Some(Event::Told { .. }), Event::Brought(consequence)) => consequence.has_own_words,
            _ => is_same_battle,
        };
        let original = capitalised(&teller.tell(thread, is_fresh, is_introduced));
        if original.is_empty() {
            continue;
        }
        let rewrite = rewrites.get(&thread[0].id).map(|rewrite| rewrite.text.clone());
        let brief = match event {
            Event::Battle(report) => battles::headline(report),
            Event::Attacked { .. } if battle.is_some() => String::new(),
            _ => original.clone(),
        };
        let (text, brief) = rewrite.map_or((original.clone(), brief), |text| (text.clone(), text));
        if weight(event) >= heaviest && !brief.is_empty() {
            heaviest = weight(event);
            day.headline = brief.clone();
            day.title = teller.title(thread);
        }
        day.paragraphs.extend(is_fresh.then(|| Paragraph { sentences: Vec::new(), battle }));
        let sentence = DiarySentence { id: thread[0].id, covers: thread.len() as u32, text, original, brief };
        day.paragraphs.last_mut().into_iter().for_each(|last| last.sentences.push(sentence.clone()));
        last_kind = Some(kind);
    }
    day
}

/// Events that are told in one sentence: a formation's squares, a run of cards, or drafts that come together.
/// A sentence that the player has rewritten takes in no more.
fn threads<'a>(entries: &'a [Entry], map: Option<&MapDesign>, rewrites: &Rewrites) -> Vec<Vec<&'a Entry>> {
    let is_by_cards = map.is_some_and(MapDesign::is_by_cards);
    let is_plain_card =
        |event: &Event| matches!(event, Event::Drew { card: PackCard::Plain(_), is_ignored: false, .. });
    let mut threads: Vec<Vec<&Entry>> = Vec::new();
    let is_told = |entry: &&Entry| match &entry.event {
        Event::StoodFast { .. } => !is_by_cards,
        Event::Brought(consequence) => !consequence.is_quiet,
        _ => true,
    };
    for entry in entries.iter().filter(is_told) {
        let is_like = |first: &Event| match (first, &entry.event) {
            (Event::Marched { formation: one, .. }, Event::Marched { formation: two, .. }) => one.id == two.id,
            (Event::Replaced { .. }, Event::Replaced { .. }) => true,
            (Event::Brought(one), Event::Brought(two)) => one.cause == two.cause,
            (one, two) => is_plain_card(one) && is_plain_card(two),
        };
        let has_room = |thread: &[&Entry]| {
            rewrites.get(&thread[0].id).is_none_or(|rewrite| thread.len() < rewrite.covers as usize)
        };
        let is_passable = |event: &Event| is_plain_card(event) || matches!(event, Event::Marched { .. });
        let within_reach = threads.iter().rev().take_while(|thread| is_passable(&thread[0].event)).count().max(1);
        match threads
            .iter_mut()
            .rev()
            .take(within_reach)
            .find(|thread| is_like(&thread[0].event))
            .filter(|thread| has_room(thread))
        {
            Some(thread) => thread.push(entry),
            None => threads.push(vec![entry]),
        }
    }
    threads
}

/// Sentences of one kind share a paragraph.
#[derive(Clone, Copy, PartialEq)]
enum ParagraphKind {
    March,
    Aftermath,
    Umpire,
    Alone,
}

fn kind(event: &Event) -> ParagraphKind {
    use Event::*;
    match event {
        Opened { .. } | Ended { .. } | Game(_) | Club { .. } => ParagraphKind::Alone,
        Decreed { .. } | Corrected { .. } | StruckOut { .. } => ParagraphKind::Umpire,
        Repulsed { .. }
        | Retreated { .. }
        | Surrendered { .. }
        | Destroyed { .. }
        | Succeeded { .. }
        | Taken { .. }
        | Disbanded { .. }
        | Demoralised { .. }
        | Brought(_)
        | Replaced { .. } => ParagraphKind::Aftermath,
        _ => ParagraphKind::March,
    }
}

fn weight(event: &Event) -> u8 {
    use Event::*;
    match event {
        Ended { .. } => 8,
        Taken { .. } => 7,
        Battle(_) | Game(_) | Conceded { .. } => 6,
        Opened { .. } => 5,
        Told { .. }
        | Card { used: CardUse::Drawn | CardUse::Played, .. }
        | Attacked { .. }
        | Manoeuvred {
            deed: crate::engine::campaign::Manoeuvre::Besieged | crate::engine::campaign::Manoeuvre::Relieved,
            ..
        }
        | Arrived { .. }
        | Decreed { .. }
        | Corrected { .. } => 4,
        Marched { .. } | Advanced { .. } | Sailed { .. } | Weatherbound { .. } => 3,
        StoodFast { .. } | Allowance { .. } | Rested { .. } | Replaced { .. } | Sickened { .. } | Brought(_) => 2,
        _ => 1,
    }
}
