//! What a side learnt in the fog.

use super::battles::battle_in_a_sentence;
use super::outline::Item;
use super::phrases::{blank, in_mid_sentence};
use super::setting::Telling;
use super::teller::DiaryTeller;
use crate::engine::campaign::{Event, Intelligence};
use crate::engine::text::joined;

impl DiaryTeller<'_> {
    pub(super) fn sightings(&mut self, item: &Item) -> String {
        let Event::Reported { to, news } = item.first() else { return String::new() };
        if item.threads.len() == 1 {
            return self.intelligence(&to.name, news);
        }
        let mut each = Vec::new();
        for event in item.events() {
            let Event::Reported { news: Intelligence::Sighted { formation, at, size }, .. } = event else { continue };
            let size = if self.telling == Telling::Chronicle { format!(" ({})", size.words()) } else { String::new() };
            let force = in_mid_sentence(&self.in_full(&formation.name));
            each.push(format!("{force} {}{size}", self.at(Some(at.id), &at.name)));
        }
        self.forget_owner();
        self.say("sightings", &blank("side", to).with("force", joined(&each, "and")))
    }

    pub(super) fn intelligence(&mut self, side: &str, news: &Intelligence) -> String {
        self.forget_owner();
        let blanks = blank("side", side);
        let (set, blanks) = match news {
            Intelligence::Sighted { formation, at, size } => {
                let blanks = blanks.with("force", self.in_full(&formation.name)).with("size", size.words());
                ("sighted", blanks.with("at", self.at(Some(at.id), &at.name)))
            }
            Intelligence::Scouted { at } => ("scouted", blanks.with("place", self.spot(at))),
            Intelligence::Feint { formation, at } => (
                "feint",
                blanks.with("force", self.in_full(&formation.name)).with("at", self.at(Some(at.id), &at.name)),
            ),
            Intelligence::Unmasked { at } => ("unmasked", blanks.with("at", self.at(Some(at.id), &at.name))),
            Intelligence::Rumour { battle, winner } => (
                if winner.is_some() { "rumour" } else { "rumour-of-draw" },
                blanks.with("battle", battle_in_a_sentence(battle)).with_any("winner", winner.as_ref()),
            ),
        };
        self.say(set, &blanks)
    }
}
