//! Runs of events that are always told together. A player's rewriting is kept by a thread's first event and its length,
//! so what makes a thread must never change.

use std::collections::BTreeMap;

use crate::engine::campaign::{Entry, EntryId, Event, MapDesign, PackCard};

/// The player's words for the sentence that told of so many events.
#[derive(Clone, Debug, PartialEq)]
pub struct Rewrite {
    pub covers: u32,
    pub text: String,
}

pub type Rewrites = BTreeMap<EntryId, Rewrite>;

/// Never empty.
#[derive(Clone)]
pub(super) struct Thread<'a>(pub Vec<&'a Entry>);

impl<'a> Thread<'a> {
    pub fn id(&self) -> EntryId {
        self.0[0].id
    }

    pub fn first(&self) -> &'a Event {
        &self.0[0].event
    }

    pub fn last(&self) -> &'a Event {
        &self.0[self.0.len() - 1].event
    }

    pub fn events(&self) -> impl Iterator<Item = &'a Event> {
        self.0.iter().map(|entry| &entry.event)
    }
}

fn is_plain_card(event: &Event) -> bool {
    matches!(event, Event::Drew { card: PackCard::Plain(_), is_ignored: false, .. })
}

/// A formation's squares, a run of cards, or drafts that come together. One that has been rewritten takes in no more.
pub(super) fn threads<'a>(entries: &'a [Entry], map: Option<&MapDesign>, rewrites: &Rewrites) -> Vec<Thread<'a>> {
    let is_by_cards = map.is_some_and(MapDesign::is_by_cards);
    let mut threads: Vec<Thread> = Vec::new();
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
        let has_room =
            |thread: &Thread| rewrites.get(&thread.id()).is_none_or(|rewrite| thread.0.len() < rewrite.covers as usize);
        let is_passable = |event: &Event| is_plain_card(event) || matches!(event, Event::Marched { .. });
        let within_reach = threads.iter().rev().take_while(|thread| is_passable(thread.first())).count().max(1);
        let like = threads.iter_mut().rev().take(within_reach).find(|thread| is_like(thread.first()));
        match like.filter(|thread| has_room(thread)) {
            Some(thread) => thread.0.push(entry),
            None => threads.push(Thread(vec![entry])),
        }
    }
    threads
}
