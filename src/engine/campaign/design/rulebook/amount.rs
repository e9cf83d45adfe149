//! An amount: a sum of terms such as `2 * towns + D6`. Nothing nests.

use std::fmt;

use super::key::RuleKey;
use super::keywords::{Count, Keyword, Reach};
use crate::engine::dice::{Die, Face};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::advice;

/// No number in a sentence, and no tally, is further from nought than this.
pub const LARGEST: i32 = 1_000_000_000;
const MOST_TERMS: usize = 20;
const MOST_DICE: usize = 100;
const MOST_FACES: u8 = 100;

/// A tally as a sentence names it.
#[derive(Clone, Debug, PartialEq)]
pub struct TallyRef {
    pub reach: Option<Reach>,
    pub id: String,
    pub key: RuleKey,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Factor {
    Number(i32),
    Dice { count: u8, die: Die },
    Count(Option<Reach>, Count),
    Tally(TallyRef),
}

#[derive(Clone, Debug, PartialEq)]
pub struct AmountTerm {
    pub is_taken_away: bool,
    pub times: i32,
    pub factor: Factor,
    /// At least 1. The result is rounded down.
    pub over: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amount {
    pub terms: Vec<AmountTerm>,
}

/// `enemy.gold` as its reach and its name.
pub fn reached(name: &str) -> Result<(Option<Reach>, &str)> {
    match name.split_once('.').map(|(reach, rest)| (Reach::find(reach), reach, rest)) {
        None => Ok((None, name)),
        Some((Some(reach), _, rest)) if !rest.is_empty() && !rest.contains('.') => Ok((Some(reach), rest)),
        Some((Some(_), ..)) => refuse!("\"{name}\" cannot be followed. Use one full stop, as in enemy.gold."),
        Some((None, reach, _)) => {
            refuse!("\"{reach}\" is nobody that a sentence can reach. {}", advice(reach, Reach::ids()))
        }
    }
}

pub(super) fn with_reach(reach: Option<Reach>, name: &str) -> String {
    reach.map_or(name.to_owned(), |reach| format!("{}.{name}", reach.id()))
}

impl TallyRef {
    pub fn new(reach: Option<Reach>, id: &str) -> Self {
        Self { reach, id: id.to_lowercase(), key: RuleKey::of("tallies", &id.to_lowercase()) }
    }

    pub fn parse(name: &str) -> Result<Self> {
        let name = name.trim().to_lowercase();
        reached(&name).map(|(reach, id)| Self::new(reach, id))
    }
}

impl fmt::Display for TallyRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_reach(self.reach, &self.id).fmt(f)
    }
}

fn is_figures(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn number(word: &str) -> Result<i32> {
    match word.parse() {
        Ok(number @ 0..=LARGEST) => Ok(number),
        _ if is_figures(word) => refuse!("{word} is too large. A number may be up to {LARGEST}."),
        _ => refuse!("\"{word}\" is not a whole number. Only a number may multiply or divide, as in 2 * towns / 3."),
    }
}

impl Factor {
    pub fn parse(word: &str) -> Result<Self> {
        let word = word.to_lowercase();
        let dice =
            word.split_once('d').filter(|(count, faces)| is_figures(faces) && (count.is_empty() || is_figures(count)));
        if let Some((count, faces)) = dice {
            return match (if count.is_empty() { Ok(1) } else { count.parse() }, faces.parse()) {
                (_, Ok(66)) => refuse!("A D66 is two dice. Write it as 10 * D6 + D6."),
                (Ok(count @ 1..), Ok(faces @ 2..=MOST_FACES)) => Ok(Factor::Dice { count, die: Die(faces) }),
                _ => refuse!("\"{word}\" cannot be thrown. Use 1 to {MOST_DICE} dice, of 2 to {MOST_FACES} faces."),
            };
        } else if word.starts_with(|letter: char| letter.is_ascii_digit()) {
            return number(&word).map(Factor::Number);
        }
        let (reach, name) = reached(&word)?;
        Ok(Count::find(name)
            .map_or_else(|| Factor::Tally(TallyRef::new(reach, name)), |count| Factor::Count(reach, count)))
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Factor::Number(number) => number.fmt(f),
            Factor::Dice { count: 1, die } => die.fmt(f),
            Factor::Dice { count, die } => write!(f, "{count}{die}"),
            Factor::Count(reach, count) => with_reach(*reach, count.id()).fmt(f),
            Factor::Tally(tally) => tally.fmt(f),
        }
    }
}

impl From<Factor> for AmountTerm {
    fn from(factor: Factor) -> Self {
        Self { is_taken_away: false, times: 1, factor, over: 1 }
    }
}

/// What is still to be read.
struct Unread<'a>(&'a str);

impl<'a> Unread<'a> {
    fn takes(&mut self, signs: &[char]) -> bool {
        let rest = self.0.trim_start().strip_prefix(signs);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn word(&mut self) -> Result<&'a str> {
        let text = self.0.trim_start();
        let end = text.find(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter)).unwrap_or(text.len());
        match text.chars().next() {
            None => refuse!("An amount is missing, or stops short. Write one such as 3, D6 or 2 * towns + 1."),
            Some('(' | ')') => refuse!("An amount has no brackets. Multiply each term, as in 2 * towns + 2 * D6."),
            Some(sign) if end == 0 => {
                refuse!("\"{sign}\" has no meaning here. An amount is written like 2 * towns + D6.")
            }
            Some(_) => self.0 = &text[end..],
        }
        Ok(&text[..end])
    }

    fn term(&mut self, is_taken_away: bool) -> Result<AmountTerm> {
        let mut word = self.word()?;
        let mut times = 1;
        if self.takes(&['*', '×']) {
            let second = self.word()?;
            let (figure, named) = if is_figures(word) { (word, second) } else { (second, word) };
            times = number(figure)?;
            word = named;
        }
        let over = if self.takes(&['/', '÷']) { number(self.word()?)? } else { 1 };
        if over == 0 {
            refuse!("Nothing can be divided by 0. Use 1 or more.");
        }
        Ok(AmountTerm { is_taken_away, times, factor: Factor::parse(word)?, over })
    }
}

const MINUS: [char; 3] = ['-', '–', '−'];

impl Amount {
    pub fn of(number: i32) -> Self {
        let factor = Factor::Number(number.saturating_abs());
        Self { terms: vec![AmountTerm { is_taken_away: number < 0, ..factor.into() }] }
    }

    pub fn parse(text: &str) -> Result<Self> {
        match Self::at_start_of(text)? {
            (amount, "") => Ok(amount),
            (_, rest) => {
                refuse!("\"{rest}\" is left over in \"{text}\". Join terms with + or -, as in 2 * towns + D6.")
            }
        }
    }

    /// The amount that a text begins with, and the rest of the text.
    pub fn at_start_of(text: &str) -> Result<(Self, &str)> {
        let mut unread = Unread(text);
        let mut amount = Self::default();
        loop {
            let is_taken_away = unread.takes(&MINUS);
            if !is_taken_away && !unread.takes(&['+']) && !amount.terms.is_empty() {
                return Ok((amount, unread.0.trim()));
            }
            amount.terms.push(unread.term(is_taken_away)?);
            if amount.terms.len() > MOST_TERMS || amount.dice().count() > MOST_DICE {
                refuse!("An amount may have {MOST_TERMS} terms and {MOST_DICE} dice. Split this one in two.");
            }
        }
    }

    /// In the order that they are thrown.
    pub fn dice(&self) -> impl Iterator<Item = Die> + Clone {
        self.terms.iter().flat_map(|term| match term.factor {
            Factor::Dice { count, die } => std::iter::repeat_n(die, count.into()),
            _ => std::iter::repeat_n(Die::D6, 0),
        })
    }

    /// Its value, if that is always the same.
    pub fn constant(&self) -> Option<i64> {
        let is_fixed = self.terms.iter().all(|term| matches!(term.factor, Factor::Number(_)));
        is_fixed.then(|| self.total(&mut [].iter(), |_| 0))
    }

    /// Its dice are taken from `faces`, and any that are lacking count as 1. `read` gives each tally and count.
    pub fn total(&self, faces: &mut std::slice::Iter<Face>, read: impl Fn(&Factor) -> i32) -> i64 {
        let worth = |term: &AmountTerm| {
            let plain: i64 = match &term.factor {
                Factor::Number(number) => (*number).into(),
                Factor::Dice { count, .. } => {
                    (0..*count).map(|_| faces.next().map_or(1, |face| i64::from(face.0))).sum()
                }
                named => read(named).into(),
            };
            let scaled = (plain * i64::from(term.times)).div_euclid(term.over.into());
            if term.is_taken_away { -scaled } else { scaled }
        };
        self.terms.iter().map(worth).fold(0, i64::saturating_add)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, term) in self.terms.iter().enumerate() {
            f.write_str(match (index, term.is_taken_away) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            if term.times != 1 {
                write!(f, "{} * ", term.times)?;
            }
            write!(f, "{}", term.factor)?;
            if term.over != 1 {
                write!(f, " / {}", term.over)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(text: &str, faces: &[u8], named: i32) -> i64 {
        let faces: Vec<Face> = faces.iter().copied().map(Face).collect();
        Amount::parse(text).unwrap().total(&mut faces.iter(), |_| named)
    }

    #[test]
    fn each_term_is_multiplied_and_then_rounded_down_by_itself() {
        assert_eq!(total("2 * towns + D6", &[4], 2), 8);
        assert_eq!(total("3 * 2D6 / 4 - gold/2", &[2, 3], 5), 3 - 2);
        assert_eq!(total("-D3-1", &[2], 0), -3);
        assert_eq!(total("gold / 2", &[], -3), -2);
        assert_eq!(total("towns × 3 – 1", &[], 2), 5);
    }

    #[test]
    fn the_largest_sum_does_not_overflow() {
        assert_eq!(total(&["1000000000 * gold"; 20].join(" + "), &[], LARGEST), i64::MAX);
    }

    #[test]
    fn what_is_not_an_amount_is_told_how_to_be_one() {
        for (text, fix) in [
            ("2 * (towns + 1)", "no brackets"),
            ("gold * towns", "Only a number may multiply"),
            ("D6 / 0", "divided by 0"),
            ("2 towns", "Join terms"),
            ("1.5", "not a whole number"),
            ("enmy.gold", "Did you mean \"enemy\""),
            ("101D6", "100 dice"),
            ("D66", "10 * D6 + D6"),
            ("3 +", "stops short"),
        ] {
            let fault = Amount::parse(text).unwrap_err().to_string();
            assert!(fault.contains(fix), "{text}: {fault}");
        }
    }
}
