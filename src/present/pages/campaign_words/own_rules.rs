//! A campaign's tallies, sentences, tables, decks and seasons, on its sheet.

use crate::engine::campaign::rulebook::Season;
use crate::engine::campaign::{Deck, DiceTable, FreshTroops};
use crate::engine::text::{counted, joined, spelt};
use crate::present::pages::rule_words::{Block, Sentences, blocks, table};
use crate::present::prose::Phrasebook;

pub(super) fn parts(words: Phrasebook) -> Vec<(String, Vec<Block>)> {
    let book = &words.design.rulebook;
    let tallies = book.tallies.iter().map(|tally| Block::Entry(format!("{}.", tally.name), words.tally(tally)));
    let sentences = |is_asked: bool| {
        let own = book.own_sentences().filter(|(sentence, _)| sentence.is_asked() == is_asked);
        own.map(|(sentence, script)| Block::Entry(format!("{}.", script.cause), words.sentence(sentence)))
            .collect::<Vec<_>>()
    };
    let packs = (!book.packs.is_empty())
        .then(|| Block::Text(format!("These include our own packs †: {}.", joined(&book.packs, "and"))));
    let mut parts = vec![
        ("Seasons".to_owned(), book.seasons.iter().map(season).collect()),
        ("Tallies".to_owned(), tallies.collect()),
        ("Rules of this war".to_owned(), packs.into_iter().chain(sentences(false)).collect()),
        ("What a player may do".to_owned(), sentences(true)),
    ];
    parts.extend(book.own_tables().map(|own| (own.name.clone(), rows(own, words))));
    parts.extend(book.decks.iter().map(|deck| (deck.name.clone(), cards(deck, words))));
    parts
}

fn season(season: &Season) -> Block {
    let month = |&month: &u32| Some(chrono::Month::try_from(month as u8).ok()?.name());
    let span = match season.turns {
        0 => joined(&season.months.iter().filter_map(month).collect::<Vec<_>>(), "and"),
        turns => format!("{} of each round", counted(turns, "turn")),
    };
    Block::Entry(format!("{}.", season.name), format!("{span}."))
}

fn rows(own: &DiceTable, words: Phrasebook) -> Vec<Block> {
    let is_open_ended = own.dice.terms.len() > 1;
    let ends = if is_open_ended { " A total beyond the ends takes the end row." } else { "" };
    let throw = Block::Text(format!("Throw {}.{ends}", words.using(own.key).value(&own.dice)));
    blocks([Some(throw), table(&["Result", "Total"], words.rows(own).into_iter().map(|(totals, text)| [text, totals]))])
}

fn cards(deck: &Deck, words: Phrasebook) -> Vec<Block> {
    let mut about = Sentences::default();
    let size: usize = deck.cards.iter().map(|card| card.copies).sum();
    about.say(format!("A deck of {}, shuffled when it runs out", counted(size, "card")), false);
    about.say_if(
        deck.hand.is_some(),
        format!("A side keeps {} at most: one more, and its oldest goes", spelt(deck.hand.unwrap_or(0), "card")),
        false,
    );
    let words = words.using(deck.key);
    let cards = deck.cards.iter().map(|card| {
        let copies = if card.copies > 1 { format!(" ({})", card.copies) } else { String::new() };
        Block::Entry(format!("{}{copies}.", card.name), words.card(card))
    });
    about.block().into_iter().chain(cards).collect()
}

pub(super) fn muster(words: Phrasebook) -> Vec<Block> {
    let rules = &words.design.muster;
    let mut said = Sentences::default();
    match &rules.fresh {
        Some(FreshTroops::Line(line)) => {
            said.say(format!("For each battle an army musters {} afresh, the attacker first", words.line(line)), false)
        }
        Some(FreshTroops::Random) => {
            said.say("For each battle an army is thrown afresh on the rules’ table of random armies", false)
        }
        None => {}
    }
    said.say_if(rules.fresh.is_some(), "Generals stay, and so do units that were gained in the war", true);
    let limits = [rules.pick.map(|most| spelt(most, "unit")), rules.points.map(|most| format!("{most} points"))];
    let limits: Vec<String> = limits.into_iter().flatten().collect();
    said.say_if(
        !limits.is_empty(),
        format!("Each side picks no more than {} from its roster", joined(&limits, "and")),
        false,
    );
    if let Some(owned) = &rules.owned {
        said.say(format!("A side fields no more than the figures to hand ({owned}). Both sides shrink in proportion, and losses are scaled back"), true);
    }
    blocks([said.block()])
}
