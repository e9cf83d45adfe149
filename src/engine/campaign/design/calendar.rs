//! A campaign's dates. They are kept as the astronomers count, so 1 BC is the year 0, and are never shown so.

use chrono::{Datelike, Days, Months, NaiveDate};
use serde::Deserialize;

use super::rulebook::{Amount, Factor};
use crate::engine::campaign::Turn;
use crate::engine::dice::Die;
use crate::engine::fault::{Fault, Findings, refuse};

/// A date as a file gives it: `1810-03-01`, `1 March 1810` or `431-04-01 BC`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct WrittenDate(pub NaiveDate);

impl std::fmt::Display for WrittenDate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (is_common_era, year) = self.0.year_ce();
        write!(f, "{year}-{}{}", self.0.format("%m-%d"), if is_common_era { "" } else { " BC" })
    }
}

/// The year, month and day of `Thursday 1st March 1810` or `March 1, 1810`.
fn in_words(written: &str) -> Option<Vec<u32>> {
    let is_needed = |word: &&str| !["", "AD"].contains(word) && word.parse::<chrono::Weekday>().is_err();
    let words: Vec<&str> = written.split([' ', ',']).filter(is_needed).collect();
    let [first, second, year] = words[..] else { return None };
    let read = |day: &str, month: &str| {
        let day = day.trim_end_matches(char::is_alphabetic).parse().ok()?;
        Some(vec![year.parse().ok()?, month.parse::<chrono::Month>().ok()?.number_from_month(), day])
    };
    read(first, second).or_else(|| read(second, first))
}

impl TryFrom<String> for WrittenDate {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        let before_christ = text.trim().strip_suffix("BC").or(text.trim().strip_suffix("BCE"));
        let written = before_christ.unwrap_or(&text).trim();
        let in_figures: Option<Vec<u32>> = written.split('-').map(|part| part.parse().ok()).collect();
        let parts = in_figures.or_else(|| in_words(written));
        let date = match parts.as_deref() {
            Some(&[0, _, _]) => refuse!("There is no year 0: 1 BC is followed by AD 1. Use one of those."),
            Some(&[year @ 1..=9999, month, day]) => {
                NaiveDate::from_ymd_opt(if before_christ.is_some() { 1 - year as i32 } else { year as i32 }, month, day)
            }
            _ => None,
        };
        match date {
            Some(date) => Ok(Self(date)),
            None => refuse!("\"{text}\" is not a date. Write it like 1 March 1810, 1810-03-01 or 1 April 431 BC."),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Calendar {
    start: WrittenDate,
    #[serde(default)]
    pub days_a_turn: u16,
    #[serde(default)]
    pub years_a_turn: u16,
    #[serde(default)]
    pub months_a_turn: u16,
    #[serde(default)]
    pub turns_a_day: u16,
    /// More days that pass with each turn.
    pub diced_days: Option<DicedDays>,
    pub last_turn: Turn,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct DicedDays {
    count: u8,
    die: Die,
}

impl TryFrom<String> for DicedDays {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        match Factor::parse(text.trim()) {
            Ok(Factor::Dice { count: count @ ..=100, die }) => Ok(Self { count, die }),
            _ => refuse!("\"{text}\" is not a throw. Write one such as \"D6\" or \"2D6\"."),
        }
    }
}

impl DicedDays {
    pub fn amount(self) -> Amount {
        Amount { terms: vec![Factor::Dice { count: self.count, die: self.die }.into()] }
    }
}

impl Calendar {
    pub fn check(self, found: &mut Findings) {
        match (self.days_a_turn, self.months_a_turn, self.years_a_turn, self.turns_a_day) {
            (0, 0, 0, 0) if self.diced_days.is_some() => {}
            (days, 0, 0, 0) => found.within("calendar.days-a-turn", days, 1..=3660),
            (0, months, 0, 0) => found.within("calendar.months-a-turn", months, 1..=120),
            (0, 0, years, 0) => found.within("calendar.years-a-turn", years, 1..=100),
            (0, 0, 0, turns) => found.within("calendar.turns-a-day", turns, 1..=96),
            _ => found.add(
                "calendar.years-a-turn",
                "A turn is counted in days, months or years, or is part of a day. Keep one of them.",
            ),
        }
        found.within("calendar.last-turn", self.last_turn.0, 1..=100_000);
    }

    pub fn start(self) -> NaiveDate {
        self.start.0
    }

    /// The turn that a day falls in.
    pub fn turn_of(self, day: NaiveDate) -> Option<Turn> {
        (1..=self.last_turn.0).map(Turn).find(|turn| self.date(Turn(turn.0 + 1)) > day).filter(|_| day >= self.start())
    }

    /// The start that would make a turn begin on this day.
    pub fn start_for(self, turn: Turn, day: NaiveDate) -> Option<WrittenDate> {
        let (months, days) = self.time_before(turn);
        day.checked_sub_months(months)?.checked_sub_days(days).map(WrittenDate)
    }

    fn time_before(self, turn: Turn) -> (Months, Days) {
        let turns = turn.0.saturating_sub(1);
        let months = turns.saturating_mul(12 * u32::from(self.years_a_turn) + u32::from(self.months_a_turn));
        let whole_days = turns.checked_div(self.turns_a_day.into()).unwrap_or(0);
        (Months::new(months), Days::new(u64::from(turns) * u64::from(self.days_a_turn) + u64::from(whole_days)))
    }

    /// The first day of a turn.
    pub fn date(self, turn: Turn) -> NaiveDate {
        let (months, days) = self.time_before(turn);
        self.start.0.checked_add_months(months).and_then(|date| date.checked_add_days(days)).unwrap_or(NaiveDate::MAX)
    }
}

/// How many first days of a month come after one date, up to and including another.
pub fn months_between(from: NaiveDate, to: NaiveDate) -> u32 {
    ((to.year() - from.year()) * 12 + to.month() as i32 - from.month() as i32).max(0) as u32
}
