//! What a line says, going by itself alone.

use super::amount::{Lead, Quantity, WrittenAmount, bare_number, opening, take_amounts};
use super::phrase::Phrase;
use super::pieces::{fragments, label, links, parts};
use crate::engine::army::vocabulary::{EVERYDAY, keys};
use crate::engine::army::{Lexicon, SpecialRule, Troops};
use crate::engine::rules::Arm;

const TOTALS: &str =
    "total totals subtotal sub-total grand-total army-total overall altogether in-all sum totaux summe gesamt";
const LIMITS: &str = "limit points-limit point-limit max maximum points-allowed game-size";
const TITLES: &str = "army army-name list name title";
const ASIDES: &str = "from to cc sent date subject re fwd posted source by author player period era scale game game-system \
    system faction catalogue rule-set ruleset scenario terrain objective deployment victory exhaustion exhaustion-point ep \
    break-point breakpoint army-break-point ps p-s nb n-b http https created-with exported-with";
const DETAILS: &str = "equipment equipped weapon weapons armament arms gear wargear kit armour armor special special-rule \
    special-rules rules traits abilities quality morale class grade type upgrades options selections categories notes note";
const GLOSSARIES: &str = "special-rules rules abilities traits glossary special rule-summary army-rules";
const GREETINGS: &str = "hi hello hey dear morning evening afternoon";
const FAREWELLS: &str =
    "cheers regards kind-regards best-regards best-wishes all-the-best best thanks many-thanks yours see-you sent-from";
/// Words that only a sentence has.
const SENTENCE_WORDS: &str = "i we you he they it is are was were will would can could should may has have had am be been \
    here this these that let please hope think ve ll wrote consists comprises comprised consisted fielded fields brought";
/// A list may follow one of these in a sentence.
const BRINGERS: &str = "has have had with of is are was were field fields fielded fielding bring brings bringing brought \
    take takes taking took comprises comprised comprising got use using used deployed mustered be";

fn is_among(list: &str, key: &str) -> bool {
    list.contains(key) && list.split_ascii_whitespace().any(|known| known == key)
}

fn opens_with(list: &str, keys: &[String]) -> bool {
    (1..=keys.len().min(3)).any(|length| is_among(list, &keys[..length].join("-")))
}

#[derive(Clone, Debug)]
pub enum Statement {
    Units(Vec<Phrase>),
    /// `phrase` is what it would be as a unit, should nothing stand under it.
    Heading {
        name: String,
        phrase: Box<Phrase>,
        units: Vec<Phrase>,
    },
    /// More about the unit above, under a heading for its notes.
    Detail {
        heading: String,
        text: String,
    },
    Title(String),
    Total(Vec<WrittenAmount>),
    Limit(f64),
    /// The special rules follow, with their texts.
    Glossary,
    /// What follows is the writer's name and address.
    Farewell,
    /// `units` are those of a list that a sentence ends in.
    Remark {
        units: Vec<Phrase>,
        tells_of_troops: bool,
    },
}

const ASIDE: Statement = Statement::Remark { units: Vec::new(), tells_of_troops: false };

/// `Stubborn: it may throw again`.
pub fn special_rule(text: &str) -> Option<SpecialRule> {
    let (name, text) = label(text).or_else(|| text.split_once(" - ")).or_else(|| text.split_once(" – "))?;
    let is_name = (1..=60).contains(&name.chars().count());
    (is_name && !text.is_empty()).then(|| SpecialRule { name: name.to_owned(), text: text.to_owned() })
}

impl Statement {
    pub fn read(text: &str, lexicon: &Lexicon) -> Self {
        let first = parts(text).first().copied().unwrap_or_default();
        if let Some((name, rest)) = label(text).filter(|(name, _)| first.contains(':') || is_sentence(name))
            && let Some(statement) = Self::labelled(name, rest, lexicon)
        {
            return statement;
        }
        let own = fragments(first).first().map_or("", |(_, own)| own);
        let words = keys(own);
        let is_unit =
            || lexicon.troops(own).is_known() && opening(own).count.is_some() || is_named_unit(first, lexicon);
        match words.join("-") {
            _ if is_named_unit(first, lexicon) => Self::Units(phrases(text, lexicon)),
            _ if opens_with(TOTALS, &words) => Self::Total(totalled(text)),
            key if is_among(GLOSSARIES, &key) && own == text => Self::Glossary,
            _ if opens_with(FAREWELLS, &words) && !lexicon.troops(own).is_known() => Self::Farewell,
            _ if opens_with(GREETINGS, &words) && !lexicon.troops(own).is_known() || text.contains("://") => ASIDE,
            _ if opens_with("exhaustion break-point breakpoint created-with exported-with", &words) => ASIDE,
            _ if is_sentence(own) || !is_unit() && own == first && reads_on(text) => Self::sentences(text, lexicon),
            _ => Self::listed(phrases(text, lexicon), lexicon),
        }
    }

    /// `None` if the label is only a unit's name.
    fn labelled(name: &str, rest: &str, lexicon: &Lexicon) -> Option<Self> {
        let key = keys(name).join("-");
        let first = parts(rest).first().copied().unwrap_or_default();
        let opener = Phrase::read(first, lexicon);
        let is_counted = opener.count.is_some() && !opener.words.is_empty();
        let named = Phrase::read(name, lexicon);
        if opener.troops.is_exact
            && !is_counted
            && opener.name.is_none()
            && key != "type"
            && parts(rest).iter().skip(1).all(|part| named.troops.formation.is_none() || part.contains(':'))
        {
            return None;
        }
        let is_amount = !take_amounts(&format!("{name} 1"), Lead::Dash).0.is_empty()
            && named.amounts.is_empty()
            && !named.troops.is_known()
            || key == "sp";
        Some(match () {
            _ if is_among(LIMITS, &key) => {
                Self::Limit(take_amounts(rest, Lead::Dash).0.first().map(|amount| amount.number).or(bare_number(rest))?)
            }
            _ if opens_with(TOTALS, &keys(name)) || key.ends_with("-total") => {
                Self::Total(totalled(&format!("{name} {rest}")))
            }
            _ if rest.is_empty() && is_among(GLOSSARIES, &key) => Self::Glossary,
            _ if is_among(ASIDES, &key) || rest.is_empty() && is_among(DETAILS, &key) => ASIDE,
            _ if is_among(TITLES, &key) && !is_counted && !rest.is_empty() => Self::Title(rest.to_owned()),
            _ if is_among(DETAILS, &key) => Self::Detail { heading: name.to_owned(), text: rest.to_owned() },
            _ if is_amount && keys(name).len() <= 2 => {
                Self::Detail { heading: "Notes".to_owned(), text: format!("{name} {rest}") }
            }
            _ if is_sentence(name) && (is_counted || rest.is_empty() || opener.troops.is_known()) => {
                Self::Remark { units: phrases(rest, lexicon), tells_of_troops: false }
            }
            _ if is_sentence(first) => Self::sentences(rest, lexicon),
            _ => {
                let units = phrases(rest, lexicon);
                let is_of_several = units.len() > 1 && units.iter().all(|unit| unit.name.is_none());
                let is_kind =
                    named.troops.is_known() && !named.troops.is_general() && named.words.split(' ').count() <= 2;
                let has_units = units.iter().any(|unit| {
                    !unit.is_detail(lexicon) && !unit.words.is_empty() && (unit.count.is_some() || !unit.is_equipment())
                });
                let is_heading = rest.is_empty()
                    || named.count.is_none()
                        && (named.troops.formation.is_some() && (has_units || !named.troops.is_known())
                            || has_units
                                && named.amounts.is_empty()
                                && (is_of_several && (is_counted || is_kind)
                                    || is_counted
                                        && (is_kind || named.troops.is_general() || !opener.troops.is_exact)));
                return is_heading.then(|| Self::heading(named, units, lexicon));
            }
        })
    }

    fn listed(mut units: Vec<Phrase>, lexicon: &Lexicon) -> Self {
        match units.first() {
            Some(first) if first.troops.formation.is_some() && first.count.is_none() && first.name.is_none() => {
                Self::heading(units.remove(0), units, lexicon)
            }
            _ => Self::Units(units),
        }
    }

    /// "1st Brigade (General Foy) – 3 infantry" names its general and its units as well.
    pub fn heading(phrase: Phrase, mut units: Vec<Phrase>, lexicon: &Lexicon) -> Self {
        let mut name = phrase.words.clone();
        let mut own = Vec::new();
        for (_, text) in fragments(&phrase.written).into_iter().filter(|(lead, _)| *lead != Lead::Nothing) {
            let said = phrases(text, lexicon);
            if said.iter().all(|one| one.troops.is_general() || one.count.is_some() && !one.words.is_empty()) {
                own.extend(said);
            } else if said.iter().any(|one| !one.words.is_empty()) {
                name = format!("{name} ({text})");
            }
        }
        units.retain(|unit| !unit.words.is_empty() || unit.name.is_some());
        if phrase.troops.is_general() && phrase.troops.formation.is_none() && !phrase.troops.is_exact {
            own = vec![phrase.clone()];
        }
        own.extend(units);
        let name = phrase.count.filter(|_| !name.is_empty()).map_or(name.clone(), |number| format!("{number} {name}"));
        Self::Heading { name, phrase: Box::new(phrase), units: own }
    }

    /// "The French had 4 infantry, 2 cavalry and a gun."
    fn sentences(text: &str, lexicon: &Lexicon) -> Self {
        let mut units = Vec::new();
        let mut tells_of_troops = false;
        for sentence in text.split_inclusive(['!', '?']).flat_map(|part| part.split_inclusive(". ")) {
            let words: Vec<&str> = sentence.split_whitespace().collect();
            let is_troops = |at: usize| {
                opening(words[at]).count.is_some() || words[at].starts_with(|first: char| first.is_ascii_digit())
            };
            let start = (0..words.len())
                .find(|&at| is_troops(at) && (at == 0 || is_among(BRINGERS, &words[at - 1].to_lowercase())));
            let listed = start.map(|at| phrases(&words[at..].join(" "), lexicon)).unwrap_or_default();
            let is_unit =
                |one: &Phrase| one.troops.is_known() && one.words.split(' ').count() <= 4 && !is_sentence(&one.words);
            if !listed.is_empty() && listed.iter().all(is_unit) {
                units.extend(listed);
            } else {
                let is_counted = |at: usize| is_troops(at) && words[at].len() != 1 || bare_number(words[at]).is_some();
                let has_troops_after =
                    |at: usize| words[at + 1..].iter().take(4).any(|word| EVERYDAY.sense_of(word).signs != 0);
                tells_of_troops |= (0..words.len()).any(|at| is_counted(at) && has_troops_after(at));
            }
        }
        Self::Remark { units, tells_of_troops }
    }

    /// What a heading says of the troops under it.
    pub fn troops_under(phrase: &Phrase, lexicon: &Lexicon) -> Troops {
        let is_of_officers = ["command", "commanders", "generals", "leaders", "officers", "characters", "hq"];
        match phrase.words.to_lowercase() {
            words if is_of_officers.contains(&words.as_str()) => lexicon.troops("general"),
            _ if phrase.troops.is_general() => Troops::default(),
            _ => phrase.troops.clone(),
        }
    }
}

/// `Old Guard: elite infantry`, whatever its name may look like.
fn is_named_unit(part: &str, lexicon: &Lexicon) -> bool {
    label(part).is_some_and(|(_, rest)| Phrase::read(rest, lexicon).troops.is_exact)
}

fn is_sentence(text: &str) -> bool {
    let words: Vec<&str> = text.split([' ', '\'', '’']).collect();
    let is_telling = |at: usize| {
        let is_small = |word: &str| word.starts_with(char::is_lowercase);
        let is_opener = at == 0 && words.get(1).is_some_and(|next| is_small(next));
        (is_small(words[at]) || is_opener)
            && is_among(SENTENCE_WORDS, &words[at].trim_matches(['.', ',']).to_lowercase())
    };
    words.len() >= 3 && (0..words.len()).any(is_telling)
}

/// A long line that ends as a sentence does.
fn reads_on(text: &str) -> bool {
    let small = text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    text.ends_with(['!', '?']) && small >= 2 || text.ends_with('.') && small >= 4 && parts(text).len() <= 2
}

/// "And" parts two units, but not the Argyll and Sutherland Highlanders, nor pike and shot.
fn linked<'a>(part: &'a str, lexicon: &Lexicon) -> Vec<&'a str> {
    let part = part.strip_prefix("and ").or(part.strip_prefix("plus ")).unwrap_or(part);
    let after_label = label(part).map_or(0, |(name, _)| name.len());
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, end) in links(part).into_iter().filter(|&(at, _)| at > after_label).take(100) {
        let Some(before) = part.get(start..at) else { continue };
        let next = links(&part[end..]).first().map_or(part.len(), |&(next, _)| end + next);
        let left = Phrase::read(before, lexicon);
        let right = Phrase::read(&part[end..next], lexicon);
        let is_counted = right.count.is_some() && !right.words.is_empty();
        let is_apart = match &part[at..end] {
            " with " => {
                is_counted
                    && right.troops.is_known()
                    && !right.is_equipment()
                    && (left.troops.is_general() || left.troops.formation.is_some())
            }
            " under " | " led by " | " commanded by " => right.troops.is_general() && left.troops.formation.is_none(),
            _ if before.contains(" with ") => is_counted && !right.is_equipment(),
            " / " => is_counted && left.count.is_some(),
            _ => {
                let is_one_phrase =
                    left.words.to_lowercase().ends_with("pike") && right.words.to_lowercase().starts_with("shot");
                let is_plain = right.troops.is_exact && !right.words.contains(' ')
                    || right.words.starts_with(char::is_lowercase)
                    || right.troops.is_general();
                is_counted || left.troops.is_known() && right.troops.is_known() && is_plain && !is_one_phrase
            }
        };
        if is_apart {
            pieces.push(before);
            start = end;
        }
    }
    pieces.push(&part[start..]);
    pieces
}

/// The units of a line. What follows a comma may be another, or more about the one before.
pub fn phrases(text: &str, lexicon: &Lexicon) -> Vec<Phrase> {
    let pieces = parts(text).into_iter().flat_map(|part| linked(part, lexicon));
    let all: Vec<Phrase> = pieces.map(|piece| Phrase::read(piece, lexicon)).collect();
    let details: Vec<bool> = all.iter().map(|phrase| phrase.is_detail(lexicon)).collect();
    let is_one_unit =
        all.iter().skip(1).all(|phrase| phrase.name.is_none() && (phrase.count.is_none() || phrase.words.is_empty()));
    let is_described = is_one_unit && details.iter().skip(1).any(|&is_detail| is_detail);
    let mut units: Vec<Phrase> = Vec::new();
    for (phrase, is_detail) in all.into_iter().zip(details) {
        let Some(last) = units.last_mut().filter(|last| !is_total(last) && !is_total(&phrase)) else {
            units.push(phrase);
            continue;
        };
        let is_plain = phrase.count.is_none() && phrase.name.is_none();
        let is_weapon = phrase.is_equipment()
            && (is_described || last.written.contains(" with ") || last.amount(Quantity::Figures).is_some());
        // "Old Guard, infantry, 4 SP".
        let is_its_type = is_one_unit
            && phrase.troops.is_exact
            && last.count.is_none()
            && !last.troops.is_exact
            && last.words.starts_with(|first: char| !first.is_lowercase())
            && (is_described || !last.troops.is_known() || last.troops.kind == phrase.troops.kind)
            && last.written == last.words;
        let is_remark = !phrase.troops.is_known()
            && phrase.troops.slip.is_none()
            && (is_described || last.troops.is_general() && phrase.words.len() <= 3)
            || is_sentence(&phrase.words);
        // "Royal Artillery, 2 x 6pdr".
        let is_its_guns = last.count.is_none()
            && !last.troops.is_exact
            && last.troops.arm == Some(Arm::Guns)
            && phrase.words.split(' ').all(|word| EVERYDAY.sense_of(word).is_calibre || bare_number(word).is_some());
        if is_detail || is_its_guns || is_plain && (is_weapon || is_its_type || is_remark) {
            let is_more_words = last.written.contains(" with ");
            last.add(&phrase.written, if is_more_words && !is_detail { Lead::With } else { Lead::Comma }, lexicon);
            last.written = format!("{}, {}", last.written, phrase.written);
        } else {
            units.push(phrase);
        }
    }
    units
}

/// A total may close a run of units.
pub fn is_total(phrase: &Phrase) -> bool {
    !phrase.troops.is_exact && opens_with(TOTALS, &keys(&phrase.written))
}

/// "Total: 995/1000 points" has a limit too, which is its second amount of points.
pub fn totalled(text: &str) -> Vec<WrittenAmount> {
    let spaced = text.replace(['/', ':', '=', '(', ')', '[', ']'], " ").replace(" out of ", " ").replace(", ", " ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let (mut amounts, _) = take_amounts(&words.join(" "), Lead::Equals);
    let numbers: Vec<f64> =
        words.iter().filter_map(|word| super::amount::leading_number(word)).map(|(number, _)| number).collect();
    let is_of_points = amounts.iter().all(|amount| amount.quantity == Quantity::Points);
    if is_of_points && (text.contains('/') || text.contains(" out of ")) {
        amounts =
            numbers.into_iter().map(|number| WrittenAmount::new(Quantity::Points, number, Lead::Equals)).collect();
    }
    amounts
}
