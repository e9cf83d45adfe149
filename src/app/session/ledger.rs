//! Every change to every tally, with its reason.

use serde::Serialize;

use super::Session;
use crate::engine::campaign::{Effect, Entry, Event, Holder, Tally, Turn};
use crate::engine::dice::Face;
use crate::engine::fault::Result;
use crate::engine::text::{joined, signed};
use crate::present::draw::turn_chart::ChartLine;

/// More would be a tangle.
const MOST_LINES: usize = 8;

#[derive(Clone, Debug, Serialize)]
pub struct LedgerLine {
    pub turn: Turn,
    pub tally: String,
    #[serde(skip)]
    pub holder: Holder,
    pub of: String,
    pub from: Option<i32>,
    pub to: i32,
    /// The name of the rule, table or card.
    pub cause: String,
    pub dice: Vec<Face>,
}

impl LedgerLine {
    fn of(entry: &Entry) -> Option<Self> {
        let Effect::Tally { id, holder, from, to, .. } = entry.event.effect()? else { return None };
        let (cause, dice) = match &entry.event {
            Event::Brought(consequence) => (consequence.cause.clone(), consequence.dice.clone()),
            _ => ("The umpire".to_owned(), Vec::new()),
        };
        let of = entry.event.names()?.of((*holder).into()).to_owned();
        Some(Self { turn: entry.turn, tally: id.clone(), holder: *holder, of, from: *from, to: *to, cause, dice })
    }

    pub fn is_of(&self, tally: &Tally, holder: Holder) -> bool {
        self.tally == tally.id && self.holder == holder
    }

    /// `Taxes, on a throw of 4: +8, making 18`.
    pub fn words(&self) -> String {
        let faces: Vec<String> = self.dice.iter().map(ToString::to_string).collect();
        let throw = if faces.is_empty() { String::new() } else { format!(", on a throw of {}", joined(&faces, "and")) };
        match self.from {
            Some(from) => {
                format!("{}{throw}: {}, making {}", self.cause, signed(self.to.saturating_sub(from)), self.to)
            }
            None => format!("At the start{throw}: {}", self.to),
        }
    }
}

impl Session {
    /// Oldest first.
    pub fn ledger(&self) -> Result<Vec<LedgerLine>> {
        let tallies = &self.view.design().rulebook.tallies;
        let entries = if tallies.is_empty() { Vec::new() } else { self.entries()? };
        let is_shown = |line: &LedgerLine| {
            tallies.iter().any(|tally| tally.id == line.tally && self.view.shows(tally, line.holder))
        };
        Ok(entries.iter().filter_map(LedgerLine::of).filter(is_shown).collect())
    }

    /// A line for each holder, of its value as each turn ended. Where there are many, it is those that changed most.
    pub fn tally_lines(&self, tally: &Tally, ledger: &[LedgerLine]) -> Vec<ChartLine> {
        let view = &self.view;
        let now = view.situation();
        let changes = |holder| ledger.iter().filter(move |line| line.is_of(tally, holder));
        let mut holders: Vec<Holder> =
            now.holders(tally.of).into_iter().filter(|&holder| view.shows(tally, holder)).collect();
        if holders.len() > MOST_LINES {
            holders.sort_by_cached_key(|&holder| std::cmp::Reverse(changes(holder).count()));
            holders.truncate(MOST_LINES);
        }
        let line = |holder: Holder| {
            let mut later = changes(holder).peekable();
            let mut value = later.peek().map_or(now.tally(tally, holder), |first| first.from.unwrap_or(first.to));
            let at_end_of = |turn: Turn| {
                while let Some(change) = later.next_if(|change| change.turn <= turn) {
                    value = change.to;
                }
                (turn, i64::from(value))
            };
            ChartLine {
                name: if holder == Holder::War {
                    tally.name.clone()
                } else {
                    now.name_of(holder.into()).unwrap_or_default()
                },
                banner: now.side_of(holder).map(|side| view[side].clone()),
                points: (0..=view.turn.0).map(Turn).map(at_end_of).collect(),
            }
        };
        holders.into_iter().map(line).collect()
    }
}
