//! Tallies, sentences, tables, decks and seasons as they are written.

use toml::{Table, Value};

use super::action::Deed;
use super::amount::{Amount, Factor, LARGEST, TallyRef};
use super::key::RuleKey;
use super::keys::{KeyReader, amount_of, keyword_of, number_of, text_of};
use super::keywords::{HolderKind, Keyword, Trigger, Verb};
use super::parts::{Deck, DeckCard, DiceTable, Rulebook, Season, Sentence, Tally};
use super::script_file::{ScriptReader, words_of};
use crate::engine::campaign::design::calendar::WrittenDate;
use crate::engine::campaign::design::map::MapDesign;
use crate::engine::campaign::design::sides::Side;
use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::text::{capitalised, joined, slug};

const MOST_OF_A_KIND: usize = 500;
const MOST_ROWS: usize = 500;
/// A card is drawn as a die with a face for each that is left.
const MOST_CARDS: usize = 250;

pub struct RulebookFile {
    pub tallies: Vec<Table>,
    pub when: Vec<Table>,
    pub tables: Vec<Table>,
    pub decks: Vec<Table>,
    pub seasons: Vec<Table>,
}

fn readers<'a>(items: &'a [Table], list: &str, noun: &str, found: &mut Findings) -> Vec<KeyReader<'a>> {
    if items.len() > MOST_OF_A_KIND {
        found.add(
            format!("{list}.{MOST_OF_A_KIND}"),
            format!("A campaign may have {MOST_OF_A_KIND} of these. Remove some."),
        );
    }
    items
        .iter()
        .take(MOST_OF_A_KIND)
        .enumerate()
        .map(|(index, table)| KeyReader::named(table, list, index, noun))
        .collect()
}

fn ids(all: &[KeyReader], list: &str, found: &mut Findings) -> Vec<String> {
    let id = |keys: &KeyReader| {
        keys.required(("id", &format!("\"{}\"", slug(&keys.owner))), words_of, found).unwrap_or_default()
    };
    let ids: Vec<String> = all.iter().map(id).collect();
    found.distinct(list, ids.iter().map(String::as_str));
    ids
}

fn within(range: std::ops::RangeInclusive<i32>) -> impl Fn(&Value) -> Result<i32> {
    move |value| match number_of(value)? {
        number if range.contains(&number) => Ok(number),
        number => refuse!("This cannot be {number}. Use a number from {} to {}.", range.start(), range.end()),
    }
}

impl RulebookFile {
    /// `book` has the design's shorthand in it already.
    pub fn read(&self, mut book: Rulebook, sides: &[Side], map: Option<&MapDesign>, found: &mut Findings) -> Rulebook {
        let tallies = readers(&self.tallies, "tallies", "Tally", found);
        let sentences = readers(&self.when, "when", "Sentence", found);
        let tables = readers(&self.tables, "tables", "Table", found);
        let decks = readers(&self.decks, "decks", "Deck", found);
        let seasons = readers(&self.seasons, "seasons", "Season", found);
        for keys in [&tallies, &sentences, &tables, &decks, &seasons].into_iter().flatten() {
            let pack = keys.optional("pack", words_of, found).filter(|pack| !book.packs.contains(pack));
            book.packs.extend(pack);
        }
        for (keys, id) in tallies.iter().zip(ids(&tallies, "tallies", found)) {
            book.tallies.push(tally(keys, &id, &book.tallies, found));
        }
        for (keys, id) in seasons.iter().zip(ids(&seasons, "seasons", found)) {
            book.seasons.push(season(keys, &id, found));
        }
        let table_ids = ids(&tables, "tables", found);
        let deck_ids = ids(&decks, "decks", found);
        let mut reader =
            ScriptReader { book, sides, map, table_ids: table_ids.clone(), deck_ids: deck_ids.clone(), found };
        sentences.iter().for_each(|keys| reader.sentence(keys));
        tables.iter().zip(table_ids).for_each(|(keys, id)| reader.table(keys, id));
        decks.iter().zip(deck_ids).for_each(|(keys, id)| reader.deck(keys, id));
        reader.book
    }
}

fn tally(keys: &KeyReader, id: &str, earlier: &[Tally], found: &mut Findings) -> Tally {
    keys.only(&["id", "name", "of", "start", "least", "most", "secret", "quiet", "bad", "character", "pack"], found);
    let own = TallyRef::new(None, id);
    let as_read = Amount::parse(id).ok().map(|amount| amount.terms);
    if own.id == "all" || as_read != Some(vec![Factor::Tally(own.clone()).into()]) {
        let fix = slug(id).replace('-', "_");
        let fix = if fix == own.id || fix.starts_with(|letter: char| letter.is_numeric()) {
            format!("my_{fix}")
        } else {
            fix
        };
        let fault =
            format!("A tally's id is one word, which is not a number, a die or a count. Use one such as \"{fix}\".");
        keys.fault("id", fault, found);
    } else if own.id != id && earlier.iter().any(|other| other.id == own.id) {
        keys.fault("id", format!("\"{id}\" is used twice. Give each its own id."), found);
    }
    let least = keys.optional("least", number_of, found).unwrap_or(-LARGEST);
    let most = keys.optional("most", number_of, found).unwrap_or(LARGEST);
    let start = keys.optional("start", amount_of, found);
    if least > most {
        keys.fault("most", format!("Its most, {most}, is under its least, {least}. Change one of them."), found);
    }
    let of = keys.required(("of", "\"side\""), keyword_of, found).unwrap_or(HolderKind::Side);
    let is_character = keys.flag("character", found);
    if is_character && (of != HolderKind::General || keys.get("least").is_none() || keys.get("most").is_none()) {
        keys.fault(
            "character",
            "Only a general's tally can be a character. Keep it for generals, and give it a least and a most.",
            found,
        );
    }
    Tally {
        key: own.key,
        id: own.id,
        name: capitalised(&keys.owner),
        of,
        start: start.unwrap_or(Amount::of(0)),
        range: least..=most,
        is_secret: keys.flag("secret", found),
        is_quiet: keys.flag("quiet", found),
        is_bad: keys.flag("bad", found),
        is_character,
    }
}

fn season(keys: &KeyReader, id: &str, found: &mut Findings) -> Season {
    keys.only(&["id", "name", "months", "turns", "pack"], found);
    let month = |value| within(1..=12)(value).map_err(|fault| keys.fault("months", fault, found)).ok();
    let written = keys.list("months", 12, &mut Findings::default());
    let months: Vec<u32> = written.iter().filter_map(month).map(|month| month as u32).collect();
    let turns = keys.optional("turns", within(1..=1000), found).unwrap_or(0) as u32;
    if written.is_empty() == keys.get("turns").is_none() {
        keys.fault("", "A season has its months, or else a number of turns. Give it one of the two.", found);
    }
    Season { id: id.to_lowercase(), name: capitalised(&keys.owner), months, turns }
}

impl ScriptReader<'_> {
    fn sentence(&mut self, keys: &KeyReader) {
        let known =
            ["name", "at", "each", "if", "do", "id", "cost", "once", "on", "garrisons", "quiet", "ours", "pack"];
        keys.only(&known, self.found);
        let at = keys.required(("at", "\"turn-end\""), keyword_of, self.found);
        let usual = match at {
            Some(Trigger::Entered | Trigger::Regroup) => HolderKind::Formation,
            Some(Trigger::Taken) => HolderKind::Place,
            _ if self.sides.is_empty() => HolderKind::War,
            _ => HolderKind::Side,
        };
        let each = keys.optional("each", keyword_of, self.found);
        let id = slug(&keys.optional("id", words_of, self.found).unwrap_or_else(|| keys.owner.clone()));
        let is_asked = at == Some(Trigger::Asked);
        if is_asked && self.book.sentences.iter().any(|other| other.at == Trigger::Asked && other.id == id) {
            keys.fault("id", format!("\"{id}\" is used twice. Give each its own id."), self.found);
        } else if at.is_some() && !is_asked && keys.get("cost").is_some() {
            keys.fault(
                "cost",
                "Only what a side asks for has a cost. Remove it, or take it off the tally as an effect.",
                self.found,
            );
        }
        if keys.list("do", usize::MAX, self.found).is_empty() {
            keys.fault("do", "It does nothing. Add an effect.", self.found);
        }
        let cost = keys.optional("cost", cost_of, self.found).unwrap_or_default();
        let once = keys.optional("once", keyword_of, self.found);
        let on = keys.optional("on", |value| WrittenDate::try_from(text_of(value)?), self.found).map(|date| date.0);
        let has_garrisons = keys.flag("garrisons", self.found);
        let is_quiet = keys.flag("quiet", self.found);
        let script = self.script(keys, RuleKey::of("when", &keys.owner), is_quiet);
        // One whose moment or subject is not known is left out, so that no further fault is made of a guess.
        if let Some(at) = at.filter(|_| each.is_some() || keys.get("each").is_none()) {
            self.book.sentences.push(Sentence {
                script,
                id,
                at,
                each: each.unwrap_or(usual),
                has_garrisons,
                cost,
                once,
                on,
            });
        }
    }

    fn table(&mut self, keys: &KeyReader, id: String) {
        keys.only(&["id", "name", "dice", "rows", "quiet", "pack"], self.found);
        let key = RuleKey::of("tables", &id);
        let is_quiet = keys.flag("quiet", self.found);
        let mut rows = Vec::new();
        for (index, row) in keys.tables("rows", MOST_ROWS, self.found).into_iter().enumerate() {
            row.only(&["from", "to", "if", "do", "ours"], self.found);
            let from = row.required(("from", "1"), number_of, self.found).unwrap_or_default();
            let to = row.optional("to", number_of, self.found).unwrap_or(from);
            let script = self.script(&row, key.part(&index.to_string()), is_quiet);
            rows.push((from..=to, script, row));
        }
        rows.sort_by_key(|(totals, ..)| *totals.start());
        let mut next = None;
        for (totals, _, row) in &rows {
            let (&from, &to) = (totals.start(), totals.end());
            match next.replace(to + 1) {
                _ if to < from => {
                    row.fault("to", format!("A row runs from {from} down to {to}. Put the lower first."), self.found)
                }
                Some(next) if from < next => {
                    row.fault("from", format!("Two rows have a {from}. Change one of them."), self.found)
                }
                Some(next) if from > next => {
                    row.fault("from", format!("No row has a {next}. Widen one, or add one."), self.found)
                }
                _ => {}
            }
        }
        if rows.is_empty() {
            keys.fault("rows", "It has no rows. Add one.", self.found);
        }
        let dice = keys.required(("dice", "\"2D6\""), amount_of, self.found).unwrap_or_default();
        let rows = rows.into_iter().map(|(totals, script, _)| (totals, script)).collect();
        self.book.add_at_will(key, &keys.owner, Verb::Table, Deed::Table(key));
        self.book.tables.push(DiceTable { key, id, name: keys.owner.clone(), dice, rows, is_shorthand: false });
    }

    fn deck(&mut self, keys: &KeyReader, id: String) {
        keys.only(&["id", "name", "hand", "cards", "pack"], self.found);
        let key = RuleKey::of("decks", &id);
        let mut cards: Vec<DeckCard> = Vec::new();
        for mut card in keys.tables("cards", MOST_CARDS, self.found) {
            let Some(name) = card.required(("name", "\"Desertion\""), words_of, self.found) else { continue };
            card.owner.clone_from(&name);
            card.only(&["name", "text", "count", "keep", "if", "do", "ours"], self.found);
            if cards.iter().any(|other| other.id == slug(&name)) {
                card.fault(
                    "name",
                    "Two cards have this name. Rename one, or keep one and give it a count.",
                    self.found,
                );
            }
            let keep = card.optional("keep", keyword_of::<Trigger>, self.found);
            if keep.is_some_and(|at| !at.suits_a_card()) {
                let moments: Vec<&str> = Trigger::ALL.iter().filter(|at| at.suits_a_card()).map(|at| at.id()).collect();
                card.fault(
                    "keep",
                    format!("A card cannot be kept for that. Use {}.", joined(&moments, "or")),
                    self.found,
                );
            }
            cards.push(DeckCard {
                script: self.script(&card, key.part(&name), false),
                id: slug(&name),
                text: card.optional("text", text_of, self.found).unwrap_or_default(),
                copies: card.optional("count", within(1..=MOST_CARDS as i32), self.found).unwrap_or(1) as usize,
                keep,
                name,
            });
        }
        if !(1..=MOST_CARDS).contains(&cards.iter().map(|card| card.copies).sum()) {
            keys.fault("cards", format!("A deck has from 1 to {MOST_CARDS} cards. Add or remove some."), self.found);
        }
        let hand = keys.optional("hand", within(1..=MOST_CARDS as i32), self.found).map(|most| most as usize);
        self.book.add_at_will(key, &keys.owner, Verb::Draw, Deed::Draw(key));
        self.book.decks.push(Deck { key, id, name: keys.owner.clone(), hand, cards });
    }
}

fn cost_of(value: &Value) -> Result<Vec<(TallyRef, Amount)>> {
    let Some(prices) = value.as_table() else { refuse!("A cost is written like cost = {{ gold = 5 }}.") };
    let price = |(tally, price): (&String, &Value)| match amount_of(price)? {
        price if price.dice().next().is_some() => refuse!("A cost must be known beforehand. Take the dice out of it."),
        price if price.constant().is_some_and(|price| price < 0) => {
            refuse!("A cost cannot be under 0. Make it an effect that adds.")
        }
        price => Ok((TallyRef::parse(tally)?, price)),
    };
    prices.iter().map(price).collect()
}
