//! How often a design's own rules fired in a trial, and how its tallies ran.

use serde::Serialize;

use crate::engine::campaign::{Design, RuleKey};
use crate::engine::view::View;

#[derive(Clone, Debug, Default)]
pub struct RuleTrial {
    pub firings: Vec<Firings>,
    pub runs: Vec<TallyRun>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Firings {
    pub name: String,
    /// In all the wars together.
    pub fired: u64,
    /// A table's are its rows, and a deck's its cards.
    #[serde(skip)]
    scripts: Vec<RuleKey>,
}

/// As each turn ended, whoever held it.
#[derive(Clone, Debug, Serialize)]
pub struct TallyRun {
    pub name: String,
    pub least: Option<i32>,
    pub most: Option<i32>,
    /// Of its values when the wars ended, and how many those were.
    #[serde(skip)]
    sum_at_end: i64,
    #[serde(skip)]
    count_at_end: i64,
}

impl TallyRun {
    fn take_in(&mut self, value: i32) {
        self.least = Some(self.least.map_or(value, |least| least.min(value)));
        self.most = self.most.max(Some(value));
    }
}

fn values(view: &View, index: usize) -> impl Iterator<Item = i32> {
    let now = view.situation();
    let tally = &view.design().rulebook.tallies[index];
    now.holders(tally.of).into_iter().map(move |holder| now.tally(tally, holder))
}

impl RuleTrial {
    pub(super) fn of(design: &Design) -> Self {
        let book = &design.rulebook;
        let sentences = book.own_sentences().map(|(sentence, script)| (&script.cause, vec![sentence.script]));
        let tables = book.own_tables().map(|table| (&table.name, table.rows.iter().map(|row| row.1).collect()));
        let decks = book.decks.iter().map(|deck| (&deck.name, deck.cards.iter().map(|card| card.script).collect()));
        let firings = sentences.chain(tables).chain(decks).map(|(name, scripts)| Firings {
            name: name.clone(),
            fired: 0,
            scripts,
        });
        let run =
            |name: &String| TallyRun { name: name.clone(), least: None, most: None, sum_at_end: 0, count_at_end: 0 };
        Self { firings: firings.collect(), runs: book.tallies.iter().map(|tally| run(&tally.name)).collect() }
    }

    pub(super) fn watch(&mut self, view: &View) {
        for (index, run) in self.runs.iter_mut().enumerate() {
            values(view, index).for_each(|value| run.take_in(value));
        }
    }

    pub(super) fn ended(mut self, view: &View) -> Self {
        for rule in &mut self.firings {
            rule.fired = rule
                .scripts
                .iter()
                .filter_map(|script| view.sentences.times_fired.get(script))
                .map(|&times| u64::from(times))
                .sum();
        }
        for (index, run) in self.runs.iter_mut().enumerate() {
            run.sum_at_end = values(view, index).map(i64::from).sum();
            run.count_at_end = values(view, index).count() as i64;
        }
        self
    }

    pub(super) fn add(&mut self, war: &Self) {
        self.firings.iter_mut().zip(&war.firings).for_each(|(all, one)| all.fired += one.fired);
        for (all, one) in self.runs.iter_mut().zip(&war.runs) {
            one.least.into_iter().chain(one.most).for_each(|value| all.take_in(value));
            all.sum_at_end = all.sum_at_end.saturating_add(one.sum_at_end);
            all.count_at_end += one.count_at_end;
        }
    }

    pub(super) fn report(&self, wars: u64) -> Vec<String> {
        let firings = self.firings.iter().map(|rule| match rule.fired as f64 / wars.max(1) as f64 {
            _ if rule.fired == 0 => format!("“{}” never came into play.", rule.name),
            ..0.1 => format!("“{}” came into play in fewer than one war in ten.", rule.name),
            often => format!("“{}” came into play {often:.1} times a war.", rule.name),
        });
        let runs = self.runs.iter().filter_map(|run| {
            let mean = run.sum_at_end as f64 / run.count_at_end.max(1) as f64;
            Some(format!("{} ran from {} to {}, and ended at {mean:.1} on average.", run.name, run.least?, run.most?))
        });
        firings.chain(runs).collect()
    }
}
