//! Plain words, made from facts.

mod battle_log;
mod blows;
mod diary;
mod dice_luck;
mod verdict;

use chrono::NaiveDate;

pub use battle_log::{Mark, Passage, battle_log, unit_name};
pub use blows::{chance_in_words, combat_steps, needed};
pub use diary::{Day, diary};
pub use dice_luck::{DiceTally, dice_tally};
pub use verdict::{objective, result_headline, verdict_sentence};

/// `Monday 1 May 1882`.
pub fn long_date(date: NaiveDate) -> String {
    date.format("%A %-d %B %Y").to_string()
}

/// `1 May`.
pub fn short_date(date: NaiveDate) -> String {
    date.format("%-d %b").to_string()
}
