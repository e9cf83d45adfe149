//! The sentences that `recovery`, `[[map.events]]` and a diced calendar stand for.

use super::action::{Action, Deed};
use super::amount::{Amount, Factor};
use super::condition::{Claim, Condition, Meaning};
use super::key::RuleKey;
use super::keywords::{Comparison, Count, HolderKind, Keyword, PlainWord, Trigger, Verb};
use super::parts::{DiceTable, Rulebook, Script, Sentence};
use crate::engine::campaign::design::losses::Recovery;
use crate::engine::campaign::design::map::{EventEffect, EventRow};
use crate::engine::dice::Die;

const EVENTS: &str = "Events";

fn action(verb: Verb, deed: Deed) -> Action {
    Action { verb, on: None, deed }
}

fn just(factor: Factor) -> Amount {
    Amount { terms: vec![factor.into()] }
}

impl Rulebook {
    fn abbreviate(&mut self, key: RuleKey, (at, each): (Trigger, HolderKind), script: Script) {
        self.scripts.insert(key, Script { is_quiet: true, ..script });
        let (id, cost) = Default::default();
        self.sentences.push(Sentence { script: key, id, at, each, has_garrisons: true, cost, once: None, on: None });
    }

    pub(super) fn add_at_will(&mut self, key: RuleKey, name: &str, verb: Verb, deed: Deed) {
        let script = Script { cause: name.to_owned(), actions: vec![action(verb, deed)], ..Script::default() };
        self.scripts.insert(Self::at_will(key), script);
    }

    pub fn add_recovery(&mut self, recovery: Recovery) {
        let rested = PlainWord::Rested;
        let rested = Claim::Word { reach: None, id: rested.id().to_owned(), meaning: Meaning::Plain(rested) };
        let (at, conditions, action) = match recovery {
            Recovery::None => return,
            Recovery::Full => (Trigger::Regroup, Vec::new(), action(Verb::Restore, Deed::Restore(None))),
            Recovery::Thirds => (
                Trigger::Regroup,
                Vec::new(),
                action(Verb::Thirds, Deed::Thirds(just(Factor::Count(None, Count::Lost)))),
            ),
            Recovery::Rest => {
                (Trigger::TurnEnd, vec![Condition { is_negated: false, claim: rested }], action(Verb::Rest, Deed::Rest))
            }
        };
        let script = Script { cause: "Recovery".to_owned(), conditions, actions: vec![action], ..Script::default() };
        self.abbreviate(RuleKey::of("shorthand", "recovery"), (at, HolderKind::Formation), script);
    }

    pub fn add_diced_days(&mut self, days: Amount) {
        let actions = vec![action(Verb::Days, Deed::Days(days))];
        let script = Script { cause: "The days that pass".to_owned(), actions, ..Script::default() };
        self.abbreviate(RuleKey::of("shorthand", "days"), (Trigger::TurnEnd, HolderKind::War), script);
    }

    /// A Joker calls for them, or in a war with no cards each turn after the first.
    pub fn add_events(&mut self, events: &[EventRow], is_by_cards: bool) {
        let key = RuleKey::EVENTS.part("table");
        let mut rows: Vec<(std::ops::RangeInclusive<i32>, RuleKey)> = Vec::new();
        for face in Die::D6.faces() {
            let Some(index) = events.iter().position(|row| row.on.contains(&face)) else { continue };
            let script = key.part(&index.to_string());
            let first = rows.pop_if(|row| row.1 == script).map_or(face.0.into(), |row| *row.0.start());
            rows.push((first..=face.0.into(), script));
            self.scripts.insert(script, events[index].script());
        }
        if rows.is_empty() {
            return;
        }
        let dice = just(Factor::Dice { count: 1, die: Die::D6 });
        self.tables.push(DiceTable { key, id: String::new(), name: EVENTS.to_owned(), dice, rows, is_shorthand: true });
        let is_later = Claim::Compare(just(Factor::Count(None, Count::Turn)), Comparison::AtLeast, Amount::of(2));
        let script = Script {
            cause: EVENTS.to_owned(),
            conditions: Vec::from_iter((!is_by_cards).then_some(Condition { is_negated: false, claim: is_later })),
            actions: vec![action(Verb::Table, Deed::Table(key))],
            ..Script::default()
        };
        self.abbreviate(
            RuleKey::EVENTS,
            (if is_by_cards { Trigger::Joker } else { Trigger::TurnStart }, HolderKind::Side),
            script,
        );
    }
}

impl EventRow {
    fn script(&self) -> Script {
        let effect = match self.effect {
            EventEffect::Nothing => None,
            EventEffect::IgnoreCards(cards) => {
                Some(action(Verb::IgnoreCards, Deed::IgnoreCards(Amount::of(cards.into()))))
            }
            EventEffect::Sickness(strength) => Some(action(Verb::Sicken, Deed::Sicken(Amount::of(strength.0 as i32)))),
            EventEffect::Recruits(strength) => {
                Some(action(Verb::Replacements, Deed::Replacements(Amount::of(strength.0 as i32))))
            }
            EventEffect::ForcedMarch(marches) => Some(action(Verb::Marches, Deed::Marches(Amount::of(marches.into())))),
            EventEffect::Garrison => Some(action(Verb::Garrison, Deed::Garrison)),
            EventEffect::Storms => Some(action(Verb::Storms, Deed::Storms)),
        };
        let story = (!self.story.trim().is_empty()).then(|| action(Verb::Tell, Deed::Tell(self.story.clone())));
        let actions = story.into_iter().chain(effect).collect();
        Script { cause: EVENTS.to_owned(), actions, is_quiet: true, is_ours: self.ours, ..Script::default() }
    }
}
