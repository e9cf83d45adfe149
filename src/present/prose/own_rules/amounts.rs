//! An amount in English: as a value, or as so much of something.

use super::clauses::Phrasebook;
use crate::engine::campaign::rulebook::AmountTerm;
use crate::engine::campaign::{Amount, Count, Factor, HolderKind, Keyword, Reach, TallyRef, UnitLine};
use crate::engine::text::{counted, joined, possessive};

fn whose(reach: Option<Reach>) -> String {
    reach.map_or("its".to_owned(), |reach| possessive(reach.who()))
}

/// It only takes away.
pub(super) fn is_a_loss(amount: &Amount) -> bool {
    amount.terms.iter().all(|term| term.is_taken_away)
}

/// A loss as so much lost.
pub(super) fn unsigned(amount: &Amount) -> Amount {
    let turned =
        |term: &AmountTerm| AmountTerm { is_taken_away: term.is_taken_away && !is_a_loss(amount), ..term.clone() };
    Amount { terms: amount.terms.iter().map(turned).collect() }
}

impl Phrasebook<'_> {
    pub(super) fn noun(self, named: &TallyRef) -> String {
        self.design.rulebook.tally(named.key).map_or_else(|| named.id.replace('_', " "), |tally| tally.noun())
    }

    /// Whose tally it is, where that is not the subject's own.
    pub(super) fn owner(self, named: &TallyRef) -> Option<Reach> {
        let kind = self.design.rulebook.tally(named.key).map(|tally| tally.of).filter(|&kind| kind != self.subject);
        named.reach.or_else(|| Reach::find(kind?.id()))
    }

    pub(super) fn is_the_wars(self, named: &TallyRef) -> bool {
        self.design.rulebook.tally(named.key).is_some_and(|tally| tally.of == HolderKind::War)
    }

    /// `a D6`, `its number of towns`, `the enemy’s gold`.
    pub fn factor(self, factor: &Factor) -> String {
        match factor {
            Factor::Dice { count: 1, die } => format!("a {die}"),
            Factor::Number(_) | Factor::Dice { .. } => factor.to_string(),
            Factor::Count(_, count) if count.words().verb.is_empty() => format!("the {}", count.words().value),
            Factor::Count(reach, count) => format!("{} {}", whose(*reach), count.words().value),
            Factor::Tally(named) if self.is_the_wars(named) => format!("the {}", self.noun(named)),
            Factor::Tally(named) => format!("{} {}", whose(self.owner(named)), self.noun(named)),
        }
    }

    fn term(self, term: &AmountTerm) -> String {
        let plain = self.factor(&term.factor);
        match (term.times, term.over) {
            (1, 1) => plain,
            (2, 1) => format!("twice {plain}"),
            (1, 2) => format!("half {plain}"),
            (times, 1) => format!("{times} times {plain}"),
            (1, over) => format!("{plain} divided by {over}"),
            (times, over) => format!("{times} times {plain} divided by {over}"),
        }
    }

    /// `2D6 plus its number of towns`.
    pub fn value(self, amount: &Amount) -> String {
        let signed = |(index, term): (usize, &AmountTerm)| {
            let sign = match (index, term.is_taken_away) {
                (0, false) => "",
                (0, true) => "minus ",
                (_, false) => " plus ",
                (_, true) => " less ",
            };
            format!("{sign}{}", self.term(term))
        };
        amount.terms.iter().enumerate().map(signed).collect()
    }

    /// `for each town`, `for every 3 SP that the enemy lost`.
    fn rate(self, term: &AmountTerm) -> Option<String> {
        let (one, many, tail) = match &term.factor {
            Factor::Number(_) | Factor::Dice { .. } => return None,
            Factor::Tally(_) => ("point", "points", format!(" of {}", self.factor(&term.factor))),
            Factor::Count(reach, count) => {
                let words = count.words();
                let goes_without_saying = reach.is_none()
                    && matches!(count, Count::Wins | Count::Towns | Count::Formations | Count::Units | Count::Horse);
                let who = reach.map_or("it", Reach::who);
                let tail = if words.verb.is_empty() || goes_without_saying {
                    String::new()
                } else {
                    format!(" that {who} {}", words.verb)
                };
                (words.one, words.many, tail)
            }
        };
        Some(if term.over == 1 {
            format!("for each {one}{tail}")
        } else {
            format!("for every {} {many}{tail}", term.over)
        })
    }

    /// `2 gold for each town, and a D6`. The noun has no plural.
    pub fn quantity(self, amount: &Amount, noun: &str) -> String {
        self.so_much(amount, |_| noun.to_owned())
    }

    /// The same of something that has a plural.
    pub(super) fn number_of(self, amount: &Amount, noun: &str) -> String {
        self.so_much(amount, |count| counted(count, noun).split_once(' ').map_or(noun, |parts| parts.1).to_owned())
    }

    fn so_much(self, amount: &Amount, noun: impl Fn(i32) -> String) -> String {
        if amount.terms.iter().all(|term| self.rate(term).is_none()) {
            let count = amount.constant().map_or(2, |count| count.clamp(0, 2) as i32);
            return format!("{} {}", self.value(amount).trim_start_matches("a "), noun(count));
        }
        let part = |(index, term): (usize, &AmountTerm)| match (index, self.rate(term)) {
            (0, rate) => {
                let (figure, count) = match (&rate, &term.factor) {
                    (Some(_), _) => (term.times.to_string(), term.times),
                    (None, Factor::Number(number)) => (self.term(term), *number),
                    (None, _) => (self.term(term).trim_start_matches("a ").to_owned(), 2),
                };
                let sign = if term.is_taken_away { "minus " } else { "" };
                format!("{sign}{figure} {} {}", noun(count), rate.unwrap_or_default()).trim_end().to_owned()
            }
            (_, rate) => {
                let link = if term.is_taken_away { "less" } else { "and" };
                format!(", {link} {}", rate.map_or_else(|| self.term(term), |rate| format!("{} {rate}", term.times)))
            }
        };
        amount.terms.iter().enumerate().map(part).collect()
    }

    /// `3 infantry and D3 cavalry`.
    pub fn line(self, line: &UnitLine) -> String {
        joined(&line.0.iter().map(|part| self.quantity(&part.count, &part.troops)).collect::<Vec<_>>(), "and")
    }
}
