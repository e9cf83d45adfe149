//! The campaign diary. `threads` and `outline` settle what is told, `bouts`, `exploits` and `memory` find what mattered,
//! and the `teller` puts it into `phrases`.

mod battles;
mod bouts;
mod cast;
mod day;
mod exploits;
mod manoeuvres;
mod marches;
mod memory;
mod numbers;
mod outline;
mod phrases;
mod secrets;
mod sentences;
mod setting;
mod teller;
mod threads;
mod titles;
mod writing;

use std::collections::HashMap;

pub use day::{BattleFigures, Day, Paragraph};
pub use phrases::{OwnPhrases, PhraseGroup, PhraseSet};
pub use setting::DiarySetting;
pub use threads::{Rewrite, Rewrites};

use self::bouts::Course;
use self::setting::Telling;
use self::teller::DiaryTeller;
use crate::engine::battle::Fact;
use crate::engine::campaign::{Entry, Report};
use crate::engine::fault::Result;

fn days(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    entries.chunk_by(|one, two| one.turn == two.turn)
}

/// The story of a war, for a reader who never saw the game. It needs the entries from the start.
pub fn diary(
    entries: &[Entry],
    setting: DiarySetting,
    facts_of: impl Fn(&Report) -> Result<Vec<Fact>>,
) -> Result<Vec<Day>> {
    let mut teller = DiaryTeller::new(setting, Telling::Story);
    // The blows of a battle that the umpire has corrected no longer add up to its result.
    let course = |report: &Report| {
        let facts = if report.is_corrected { Vec::new() } else { facts_of(report)? };
        Ok((report.number, Course::of(&report.engagement, &facts)))
    };
    let mut told = Vec::new();
    for day in days(entries) {
        let courses = day.iter().filter_map(Entry::report).map(course).collect::<Result<_>>()?;
        told.push(teller.day(day, &courses));
    }
    Ok(told)
}

/// Every event in brief, with its figures. A day is worded the same however much of the record is given.
pub fn chronicle(entries: &[Entry], setting: DiarySetting) -> Vec<Day> {
    let mut teller = DiaryTeller::new(setting, Telling::Chronicle);
    days(entries).map(|day| teller.day(day, &HashMap::new())).collect()
}
