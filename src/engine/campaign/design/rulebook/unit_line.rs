//! A line of units in which each count is an amount: `3 infantry, D3 cavalry`.

use std::fmt;

use super::amount::{Amount, Factor};
use super::keywords::Count;
use crate::engine::army::{Unit, parse_parts};
use crate::engine::dice::Face;
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::RuleSet;

/// The most units that one line can bring, and that the rules will let a formation grow to.
pub const MOST_RAISED: usize = 150;
const MOST_PARTS: usize = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct LinePart {
    pub count: Amount,
    /// In everyday words, or those of the battle rules.
    pub troops: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitLine(pub Vec<LinePart>);

impl LinePart {
    /// It stands for any unit, where units are to be taken away.
    pub fn is_any(&self) -> bool {
        ["unit", "units"].contains(&self.troops.as_str())
    }
}

impl UnitLine {
    /// `is_tally` tells `gold infantry`, which has a count, from `elite infantry`, which has none.
    pub fn parse(line: &str, is_tally: impl Fn(&str) -> bool) -> Result<Self> {
        let is_count = |amount: &Amount| match &amount.terms[0].factor {
            Factor::Tally(tally) => is_tally(&tally.id) || tally.reach.is_some(),
            Factor::Count(None, Count::Horse) => amount.to_string() != "horse",
            _ => true,
        };
        let part = |text: &str| match Amount::at_start_of(text) {
            Ok((count, rest)) if is_count(&count) => match rest.strip_prefix("x ").unwrap_or(rest).trim() {
                "" => refuse!("\"{text}\" does not say what units. Write it like \"{text} infantry\"."),
                troops => Ok(LinePart { count, troops: troops.to_owned() }),
            },
            _ => Ok(LinePart { count: Amount::of(1), troops: text.to_owned() }),
        };
        let parts: Vec<&str> = line.split(',').map(str::trim).filter(|text| !text.is_empty()).collect();
        if !(1..=MOST_PARTS).contains(&parts.len()) {
            refuse!("A line has from 1 to {MOST_PARTS} kinds of unit, such as \"3 infantry, D3 cavalry\".");
        }
        parts.into_iter().map(part).collect::<Result<_>>().map(Self)
    }

    pub fn amounts(&self) -> impl Iterator<Item = &Amount> + Clone {
        self.0.iter().map(|part| &part.count)
    }

    /// How many there are of each part.
    pub fn counts(&self, faces: &[Face], read: impl Fn(&Factor) -> i32) -> Vec<usize> {
        let mut faces = faces.iter();
        self.amounts().map(|count| count.total(&mut faces, &read).clamp(0, MOST_RAISED as i64) as usize).collect()
    }

    /// `called` gives the troops that some words stand for.
    pub fn units(&self, counts: &[usize], called: impl Fn(&str) -> Vec<Unit>) -> Vec<Unit> {
        let of_part = |(part, &count): (&LinePart, &usize)| std::iter::repeat_n(called(&part.troops), count).flatten();
        self.0.iter().zip(counts).flat_map(of_part).take(MOST_RAISED).collect()
    }

    pub fn check(&self, rules: &RuleSet) -> Result<()> {
        for part in self.0.iter().filter(|part| !part.is_any()) {
            if parse_parts(&part.troops, rules)?.is_empty() {
                refuse!(
                    "\"{}\" names no troops of {}. Use a word such as {}.",
                    part.troops,
                    rules.name,
                    rules.types[0].id
                );
            }
        }
        Ok(())
    }
}

impl fmt::Display for UnitLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.0.iter().map(|part| format!("{} {}", part.count, part.troops)).collect();
        parts.join(", ").fmt(f)
    }
}
