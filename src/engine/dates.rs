//! Dates in words. There is no year 0, and nobody before Christ knew the weekday.

use chrono::{Datelike, NaiveDate};

/// `1882`, `AD 9` or `431 BC`.
pub fn year_name(date: NaiveDate) -> String {
    match date.year() {
        year @ ..=0 => format!("{} BC", 1 - year),
        year @ ..=999 => format!("AD {year}"),
        year => year.to_string(),
    }
}

/// `Monday 1 May 1882` or `1 April 431 BC`.
pub fn long_date(date: NaiveDate) -> String {
    format!("{} {}", date.format(if date.year() > 0 { "%A %-d %B" } else { "%-d %B" }), year_name(date))
}

/// `1 May`.
pub fn short_date(date: NaiveDate) -> String {
    date.format("%-d %b").to_string()
}

/// `Spring 1882`.
pub fn season(date: NaiveDate) -> String {
    format!("{} {}", ["Winter", "Spring", "Summer", "Autumn"][date.month() as usize / 3 % 4], year_name(date))
}
