//! The numbers in a phrase. Each is a count, a strength, a price or anything else only where it is written as one.

use crate::engine::army::vocabulary::EVERYDAY;
use crate::engine::text::number_in;

const TIMES: [char; 4] = ['x', 'X', '×', '*'];
const TEENS: [&str; 8] = ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"];

/// What brings in a piece of a phrase, which decides what a number in it means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    /// It is among the phrase's own words.
    Nothing,
    Bracket,
    /// Or a colon, or a row of dots.
    Dash,
    At,
    Equals,
    With,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Units,
    Strength,
    Figures,
    Men,
    Bases,
    Points,
}

/// Whether an amount is for each unit of several, or for them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Each,
    InAll,
}

#[derive(Clone, Copy, Debug)]
pub struct WrittenAmount {
    pub quantity: Quantity,
    pub number: f64,
    pub basis: Basis,
    /// The basis is what is usual, and was not written.
    pub is_presumed: bool,
}

impl WrittenAmount {
    /// A price that stands in the open after a line of units is the line's. Anything else is each unit's.
    pub fn new(quantity: Quantity, number: f64, lead: Lead) -> Self {
        let is_for_line =
            lead == Lead::Equals || quantity == Quantity::Points && ![Lead::At, Lead::Bracket].contains(&lead);
        let basis = if is_for_line { Basis::InAll } else { Basis::Each };
        Self { quantity, number, basis, is_presumed: ![Lead::At, Lead::Equals].contains(&lead) }
    }

    pub fn each(self, count: usize) -> f64 {
        if self.basis == Basis::InAll { self.number / count.max(1) as f64 } else { self.number }
    }
}

fn quantity(word: &str) -> Option<Quantity> {
    Some(match word.trim_matches(['.', ':', ',', '-']).to_ascii_lowercase().as_str() {
        "sp" | "sps" | "s.p" | "sp's" | "strength" | "str" | "hits" | "stamina" => Quantity::Strength,
        "figure" | "figures" | "fig" | "figs" | "model" | "models" | "minis" | "miniatures" | "strong" => {
            Quantity::Figures
        }
        "men" | "man" | "sabres" | "bayonets" => Quantity::Men,
        "base" | "bases" | "stand" | "stands" => Quantity::Bases,
        "pt" | "pts" | "point" | "points" | "cost" | "ap" => Quantity::Points,
        _ => return None,
    })
}

pub fn is_points_word(word: &str) -> bool {
    quantity(word.trim_end_matches([')', ']', ';'])) == Some(Quantity::Points)
}

/// The number that a word starts with, as in `2,000`, `5.5` or `12pdr`, and the rest of the word.
pub fn leading_number(word: &str) -> Option<(f64, &str)> {
    let end = word.find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter)).unwrap_or(word.len());
    let figures = word[..end].trim_end_matches(['.', ',']);
    let is_grouped = figures.rsplit_once(',').is_some_and(|(_, last)| last.len() >= 3);
    let number = figures.replace(',', if is_grouped { "" } else { "." }).parse().ok()?;
    figures.starts_with(|first: char| first.is_ascii_digit()).then_some((number, &word[figures.len()..]))
}

pub fn bare_number(word: &str) -> Option<f64> {
    leading_number(word).filter(|(_, rest)| ["", "."].contains(rest)).map(|(number, _)| number)
}

/// The amount that these words start with, and how many of them it takes.
fn amount_at(words: &[&str], is_first: bool, lead: Lead) -> Option<(Quantity, f64, usize)> {
    let word = |index: usize| words.get(index).copied().unwrap_or_default();
    let is_own_words = lead == Lead::Nothing;
    if let Some(count) = word(0).strip_prefix(TIMES).and_then(bare_number) {
        return Some((Quantity::Units, count, 1));
    } else if let Some(count) = bare_number(word(1)).filter(|_| ["x", "×"].contains(&word(0)) && words.len() == 2) {
        return Some((Quantity::Units, count, 2));
    }
    let Some((number, ending)) = leading_number(word(0)) else {
        // "SP 4", "SP4" or "Strength points 4".
        let (name, joined) =
            word(0).split_at(word(0).find(|letter: char| letter.is_ascii_digit()).unwrap_or(word(0).len()));
        let named = quantity(name).filter(|&named| named != Quantity::Men && !name.eq_ignore_ascii_case("strong"))?;
        let place = 1 + usize::from(named == Quantity::Strength && is_points_word(word(1)));
        let found = bare_number(joined)
            .map(|number| (number, 1))
            .or(bare_number(word(place)).map(|number| (number, place + 1)));
        return found.map(|(number, length)| (named, number, length));
    };
    if !ending.is_empty() && ending.chars().all(|letter| TIMES.contains(&letter)) {
        return Some((Quantity::Units, number, 1));
    }
    let (name, length) = if ending.is_empty() { (word(1), 2) } else { (ending, 1) };
    let named = quantity(name)?;
    let is_troops = match named {
        // "4Sp" are spearmen in De Bellis Antiquitatis.
        Quantity::Strength => is_own_words && is_first && name == "Sp",
        Quantity::Men => word(length).eq_ignore_ascii_case("at"),
        _ => false,
    };
    let has_second_word = named == Quantity::Strength && is_points_word(word(length));
    (!is_troops).then_some((named, number, length + usize::from(has_second_word)))
}

/// The amounts in some words, and the words that are left.
pub fn take_amounts(text: &str, lead: Lead) -> (Vec<WrittenAmount>, String) {
    // "3x6" is so many units of so many figures, and is read as "3x" and "x6".
    let halves = |word: &'_ str| {
        word.find(TIMES).filter(|_| explicit_count(word).is_some_and(|(_, rest)| bare_number(rest).is_some()))
    };
    let mut words: Vec<&str> = Vec::new();
    for word in text.split(' ') {
        match halves(word) {
            Some(at) => words.extend([word.trim_end_matches(|last: char| last.is_ascii_digit()), &word[at..]]),
            None => words.push(word),
        }
    }
    let mut amounts = Vec::new();
    let mut left: Vec<&str> = Vec::new();
    let mut at = 0;
    while at < words.len() {
        let Some((quantity, number, length)) = amount_at(&words[at..], at == 0, lead) else {
            left.push(words[at]);
            at += 1;
            continue;
        };
        at += length;
        let before = left
            .pop_if(|word| ["of", "at", "for", "each", "total", "about"].contains(&word.to_ascii_lowercase().as_str()));
        let before = before.or(left.pop_if(|word| word.eq_ignore_ascii_case("each"))).unwrap_or_default();
        let after: Vec<String> =
            words[at..].iter().take(2).map(|word| word.trim_end_matches('.').to_ascii_lowercase()).collect();
        let after: Vec<&str> = after.iter().map(String::as_str).collect();
        let (basis, length) = match after[..] {
            ["each" | "ea" | "apiece", ..] => (Some(Basis::Each), 1),
            ["per" | "a", "unit"] => (Some(Basis::Each), 2),
            ["total" | "altogether", ..] => (Some(Basis::InAll), 1),
            ["in", "all" | "total"] => (Some(Basis::InAll), 2),
            ["of", ..] if left.is_empty() => (None, 1),
            _ if before.eq_ignore_ascii_case("total") => (Some(Basis::InAll), 0),
            _ if ["each", "at"].contains(&before.to_ascii_lowercase().as_str()) => (Some(Basis::Each), 0),
            _ => (None, 0),
        };
        left.pop_if(|word| word.eq_ignore_ascii_case("each"));
        at += length;
        let usual = WrittenAmount::new(quantity, number, lead);
        amounts.push(basis.map_or(usual, |basis| WrittenAmount { basis, is_presumed: false, ..usual }));
    }
    (amounts, left.join(" "))
}

/// The count in `3 x Pikes` or `3x4Bd`, and what follows it.
pub fn explicit_count(text: &str) -> Option<(usize, &str)> {
    let (figures, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let after = rest.trim_start().strip_prefix(TIMES)?;
    let is_word =
        rest.starts_with(' ') && rest.trim_start().starts_with(['x', 'X']) && after.starts_with(char::is_lowercase);
    let count = figures.parse().ok().or((!figures.is_empty()).then_some(usize::MAX))?;
    (!is_word).then_some((count, after.trim_start()))
}

/// A number that is the first word, and no size or other amount. It may still be no count.
fn opening_number(text: &str) -> Option<(usize, &str)> {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    let mut following = rest.split(' ');
    let next = following.next().unwrap_or_default();
    let after = following.next().unwrap_or_default();
    let in_words =
        || number_in(word).or_else(|| Some(13 + TEENS.iter().position(|teen| word.eq_ignore_ascii_case(teen))?));
    let in_figures = bare_number(word).filter(|number| number.fract() == 0.0 && !word.ends_with('.'));
    let number = in_figures.map(|number| number as usize).or_else(in_words)?;
    let is_size = match next.to_ascii_lowercase().as_str() {
        "gun" => !after.is_empty() && !["team", "crew"].contains(&after.trim_end_matches('s')),
        _ => !next.starts_with(|first: char| first.is_ascii_digit()) && EVERYDAY.sense_of(next).is_calibre,
    };
    let is_amount =
        amount_at(&[word, next, after], true, Lead::Nothing).is_some_and(|(named, ..)| named != Quantity::Units);
    let is_of_bases = quantity(next) == Some(Quantity::Bases) && after == "of";
    // "A Battery" and "No. 2 Company" are names.
    let is_name = word == "A" && next.starts_with(char::is_uppercase) && EVERYDAY.sense_of(next).is_collective
        || word.eq_ignore_ascii_case("no") && next.starts_with(|first: char| first.is_ascii_digit());
    (!is_size && !is_name && (!is_amount || is_of_bases)).then_some((number, rest))
}

/// How a phrase opens.
#[derive(Debug, Default)]
pub struct Opening<'a> {
    pub count: Option<usize>,
    /// The count is a number alone, with no `x` and no "units of".
    pub is_bare: bool,
    /// As in `2 x 6 hoplites`.
    pub figures: Option<usize>,
    /// The "battalions" of "2 battalions of Guards".
    pub collective: &'a str,
    pub rest: &'a str,
}

pub fn opening(text: &str) -> Opening<'_> {
    let explicit = explicit_count(text);
    let pair = text.strip_prefix("a pair of ").or(text.strip_prefix("A pair of ")).map(|rest| (2, rest));
    let Some((count, mut rest)) = explicit.or(pair).or_else(|| opening_number(text)) else {
        return Opening { rest: text, ..Opening::default() };
    };
    let mut opening = Opening { count: Some(count), is_bare: explicit.is_none(), ..Opening::default() };
    let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let of = after.strip_prefix("of ").or(after.strip_prefix("each of "));
    let is_plain = ["unit", "units"].contains(&word.to_ascii_lowercase().as_str());
    if let Some(after) = of.or(is_plain.then_some(after)).filter(|_| EVERYDAY.sense_of(word).is_collective) {
        opening = Opening { is_bare: false, collective: word, ..opening };
        rest = after;
    }
    let is_guns = |words: &str| ["guns", "cannon"].iter().any(|word| words.to_ascii_lowercase().starts_with(word));
    let second = opening_number(rest).filter(|&(_, words)| !opening.is_bare && !is_guns(words));
    if let Some((figures, words)) = second.filter(|&(figures, _)| (2..100).contains(&figures)) {
        opening.figures = Some(figures);
        rest = words;
    }
    Opening { rest, ..opening }
}
