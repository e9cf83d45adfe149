//! One unit, or several alike, with all that is said of it.

use super::ListedUnits;
use super::amount::{Basis, Lead, Quantity, WrittenAmount, bare_number, opening, take_amounts};
use super::pieces::{fragments, label, parts};
use crate::engine::army::vocabulary::EVERYDAY;
use crate::engine::army::{Figures, Lexicon, Troops, UnitEntry};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::{Measure, Stat, Strength};
use crate::engine::text::{capitalised, tidy};

/// From here up, a number before troops is more often their figures than a count of units.
const MANY: usize = 12;
/// And from here up, their men or their year.
const VERY_MANY: usize = 100;
/// Brackets within brackets are read only so far.
const DEEPEST: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub written: String,
    /// Given before a colon.
    pub name: Option<String>,
    /// Its own words, without their numbers.
    pub words: String,
    pub count: Option<usize>,
    is_count_bare: bool,
    /// It says how many units, and not of what: "2 units of 16".
    is_size_only: bool,
    pub troops: Troops,
    /// Its type was said apart from its own words.
    is_type_given: bool,
    pub amounts: Vec<WrittenAmount>,
    figures: Vec<(String, String)>,
    notes: Vec<(String, String)>,
    pub doubts: Vec<String>,
}

impl Phrase {
    pub fn read(written: &str, lexicon: &Lexicon) -> Self {
        let (name, text) = label(written).map_or((None, written), |(name, text)| (Some(name), text));
        let mut phrase = Self::unlabelled(text, lexicon);
        let Some(name) = name else { return phrase };
        let named = Self::unlabelled(name, lexicon);
        let is_of_general = named.troops.is_general() && named.count.is_none() && !phrase.words.is_empty();
        if phrase.troops.is_exact && !(is_of_general && named.troops.is_exact && !phrase.troops.is_general()) {
            phrase.name = Some(name.to_owned());
        } else if is_of_general
            && named
                .words
                .split(' ')
                .all(|word| EVERYDAY.sense_of(word).signs != 0 || EVERYDAY.sense_of(word).formation.is_some())
        {
            // "Commander: Napoleon".
            phrase.troops = Troops { is_exact: false, ..named.troops };
        } else if phrase.is_detail(lexicon)
            || phrase.words.is_empty()
            || named.count.is_some()
            || !named.amounts.is_empty()
        {
            phrase = named;
            phrase.add(text, Lead::Dash, lexicon);
        } else {
            phrase.name = Some(name.to_owned());
            if !phrase.troops.is_known() && named.troops.is_known() {
                phrase.notes.push(("Notes".to_owned(), std::mem::replace(&mut phrase.words, named.words)));
                phrase.troops = named.troops;
            }
        }
        Self { written: written.to_owned(), ..phrase }
    }

    fn unlabelled(text: &str, lexicon: &Lexicon) -> Self {
        let mut phrase = Self { written: text.to_owned(), ..Self::default() };
        let (own, details): (Vec<_>, Vec<_>) =
            fragments(text).into_iter().partition(|(lead, _)| *lead == Lead::Nothing);
        let own: Vec<&str> = own.into_iter().map(|(_, words)| words).collect();
        let mut own = own.join(" ");
        let mut details = details.as_slice();
        // "3 - Infantry", or a count and its troops in two columns.
        if let [(Lead::Dash, troops), rest @ ..] = details
            && bare_number(own.trim_end_matches(['x', '×']).trim()).is_some()
        {
            own = format!("{own} {troops}");
            details = rest;
        }
        phrase.read_own_words(own.trim_end_matches(['.', '!']), lexicon);
        for &(lead, detail) in details {
            phrase.add(detail, lead, lexicon);
        }
        phrase
    }

    fn read_own_words(&mut self, text: &str, lexicon: &Lexicon) {
        let text = self.take_keyed_figures(text);
        let opening = opening(&text);
        self.count = opening.count;
        self.is_count_bare = opening.is_bare;
        let figures = opening.figures.map(|figures| WrittenAmount::new(Quantity::Figures, figures as f64, Lead::At));
        self.amounts.extend(figures);
        let words = self.take_amounts(opening.rest, Lead::Nothing);
        // Some rules have a type that is called just that.
        let says_nothing = |rest: &&str| lexicon.troops(rest).is_known() || !lexicon.troops(&words).is_exact;
        let words = words.strip_suffix(" units").or(words.strip_suffix(" unit")).filter(says_nothing).unwrap_or(&words);
        self.words = words.trim_matches([' ', '-', ',']).to_owned();
        self.is_size_only = self.words.is_empty() && !opening.is_bare;
        self.troops = lexicon.troops(&self.words);
        if !self.troops.is_known() && !opening.collective.is_empty() {
            let by_collective = lexicon.troops(opening.collective);
            self.troops.kind = by_collective.kind;
            self.troops.arm = by_collective.arm;
            if self.words.is_empty() && self.troops.is_known() {
                opening.collective.clone_into(&mut self.words);
            }
        }
        self.read_closing_count(lexicon);
    }

    /// "infantry 4" and "elite 2 infantry" are typed counts, but "Infantry 4" is a name.
    fn read_closing_count(&mut self, lexicon: &Lexicon) {
        if self.count.is_some() || !self.words.starts_with(char::is_lowercase) {
            return;
        }
        let (numbers, words): (Vec<&str>, Vec<&str>) =
            self.words.split(' ').partition(|word| word.parse::<usize>().is_ok());
        let [number] = numbers[..] else { return };
        let words = words.join(" ");
        let troops = lexicon.troops(&words);
        if troops.is_exact {
            self.doubts.push(format!("{number} was read as how many units there are"));
            self.count = number.parse().ok();
            self.troops = troops;
            self.words = words;
        }
    }

    /// Such as `melee=6`.
    fn take_keyed_figures(&mut self, text: &str) -> String {
        let mut left = Vec::new();
        for word in text.split(' ') {
            match word.split_once('=').filter(|(key, figure)| !key.is_empty() && !figure.is_empty()) {
                Some((key, figure)) => match take_amounts(&format!("{key} {figure}"), Lead::At) {
                    (amounts, rest) if rest.is_empty() && !["bases", "stamina"].contains(&key) => {
                        self.amounts.extend(amounts)
                    }
                    _ => self.figures.push((key.to_owned(), figure.to_owned())),
                },
                None => left.push(word),
            }
        }
        left.join(" ")
    }

    fn take_amounts(&mut self, text: &str, lead: Lead) -> String {
        let (amounts, left) = take_amounts(text, lead);
        for amount in amounts {
            match amount.quantity {
                Quantity::Units if self.count.is_none() => self.count = Some(amount.number as usize),
                // "2 x Hoplites x 12".
                Quantity::Units => self.amounts.push(WrittenAmount::new(Quantity::Figures, amount.number, Lead::At)),
                _ => self.amounts.push(amount),
            }
        }
        left
    }

    /// The first of its kind: a second is only the same again for the whole line.
    pub fn amount(&self, quantity: Quantity) -> Option<WrittenAmount> {
        self.amounts.iter().find(|amount| amount.quantity == quantity).copied()
    }

    /// Takes in something more that is said of it.
    pub fn add(&mut self, text: &str, lead: Lead, lexicon: &Lexicon) {
        self.add_under("Notes", text, lead, lexicon);
    }

    pub fn add_under(&mut self, heading: &str, text: &str, lead: Lead, lexicon: &Lexicon) {
        for piece in parts(text) {
            if let Some(note) = self.add_piece(piece.trim_end_matches('.'), lead, lexicon) {
                self.note(heading, &note);
            }
        }
    }

    pub fn note(&mut self, heading: &str, text: &str) {
        match self.notes.iter_mut().find(|(own, _)| own == heading) {
            Some((_, earlier)) => earlier.extend([", ", text]),
            None => self.notes.push((heading.to_owned(), text.to_owned())),
        }
    }

    /// Returns whatever can only be kept as a note.
    fn add_piece(&mut self, piece: &str, lead: Lead, lexicon: &Lexicon) -> Option<String> {
        if let Some(figure) = Figures::in_words(piece, lexicon.rules) {
            self.figures.push(figure);
            return None;
        }
        let mut piece = self.take_keyed_figures(piece);
        let (own, others): (Vec<_>, Vec<_>) =
            fragments(&piece).into_iter().partition(|(inner, _)| *inner == Lead::Nothing);
        let has_amount = |&(inner, text): &(Lead, &str)| {
            inner == Lead::At || inner != Lead::With && !take_amounts(text, inner).0.is_empty()
        };
        if others.iter().any(has_amount) && piece.matches(['(', '[', '{']).count() < DEEPEST {
            others.iter().for_each(|&(inner, text)| self.add(text, inner, lexicon));
            piece = own.iter().map(|(_, words)| *words).collect::<Vec<_>>().join(" ");
        }
        let size = opening(&piece);
        if self.count.is_none() && !size.is_bare && size.count.is_some() && take_amounts(size.rest, lead).1.is_empty() {
            self.count = size.count;
            self.amounts
                .extend(size.figures.map(|figures| WrittenAmount::new(Quantity::Figures, figures as f64, Lead::At)));
            piece = size.rest.to_owned();
        }
        let left = self.take_amounts(&piece, lead);
        let value = label(&left).map_or(left.as_str(), |(_, value)| value);
        if left.is_empty() || left == "each" {
            return None;
        } else if let Some(number) = bare_number(left.trim_end_matches(" each")) {
            return self.add_number(number, lead).then_some(left);
        } else if let Some(grades) = lexicon.grades_only(value) {
            self.troops.grades.extend(grades);
            return None;
        }
        if self.is_his_name(&left, lead, lexicon) {
            self.name = Some(left);
            return None;
        }
        let is_typed = lead != Lead::With && self.add_type(value, lexicon);
        (!is_typed).then_some(left)
    }

    /// "Commander (Julius Caesar)", but not "General (Aggressive)".
    fn is_his_name(&self, words: &str, lead: Lead, lexicon: &Lexicon) -> bool {
        let is_nameless = self.troops.is_general()
            && self.troops.is_exact
            && self.name.is_none()
            && self.count.is_none_or(|count| count == 1);
        let is_proper = words.starts_with(char::is_uppercase)
            && words.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_uppercase));
        let is_man =
            || Some(lexicon.troops(words)).is_some_and(|said| said.is_general() && !said.is_exact || !said.is_known());
        is_nameless && is_proper && (lead == Lead::Dash || lead == Lead::Bracket && words.contains(' ')) && is_man()
    }

    /// Says whether it is left for a note.
    fn add_number(&mut self, number: f64, lead: Lead) -> bool {
        let is_count =
            self.count.is_none() && number.fract() == 0.0 && (number as usize) < MANY && self.troops.is_known();
        match lead {
            Lead::Equals if !self.amounts.is_empty() => {}
            Lead::At | Lead::Equals => {
                self.doubts.push(format!("{number} was read as points; write \"{number} SP\" if it is a strength"));
                self.amounts.push(WrittenAmount::new(Quantity::Points, number, lead));
            }
            Lead::Dash if is_count => {
                self.doubts.push(format!("{number} was read as how many units there are"));
                self.count = Some(number as usize);
            }
            _ => {
                let ways = format!("\"x{number}\", \"{number} SP\", \"{number} figures\" or \"{number} points\"");
                self.doubts.push(format!("{number} does not say what it is, and is kept as a note; write {ways}"));
                return true;
            }
        }
        false
    }

    /// "Camel Corps (infantry)". Says whether the words have told nothing besides.
    fn add_type(&mut self, words: &str, lexicon: &Lexicon) -> bool {
        let said = lexicon.troops(words);
        let is_aside = EVERYDAY.is_equipment(words) || self.troops.is_general() || said.is_general();
        let is_under_it = opening(words).count.is_some() || said.is_general() && self.troops.formation.is_some();
        if !said.is_known() || is_under_it || self.troops.is_known() && is_aside {
            return false;
        }
        // "Cavalry (light)".
        let together = lexicon.troops(&format!("{words} {}", self.words));
        let is_narrowing = self.troops.is_known() && (!said.is_exact || together.is_exact);
        let is_whole = said.is_exact && !is_narrowing;
        let mut grades = std::mem::take(&mut self.troops.grades);
        grades.extend(said.grades.iter().cloned());
        self.troops = Troops { grades, is_exact: false, formation: None, ..if is_narrowing { together } else { said } };
        self.is_type_given = true;
        is_whole
    }

    pub fn is_equipment(&self) -> bool {
        self.name.is_none() && EVERYDAY.is_equipment(&self.words)
    }

    /// Whether it can only be more about another unit.
    pub fn is_detail(&self, lexicon: &Lexicon) -> bool {
        let is_grade =
            || lexicon.grades_only(&self.words).is_some() || EVERYDAY.sense_of(&self.words).quality.is_some();
        let is_said_of = || self.words.is_empty() || !self.troops.is_known() && (is_grade() || self.is_equipment());
        self.name.is_none() && (self.is_size_only || self.count.is_none() && is_said_of())
            || Figures::in_words(&self.written, lexicon.rules).is_some()
    }

    /// A large number before troops may be their figures, their men or their year.
    fn settle_count(&mut self, is_typed_line: bool) {
        let Some(count) = self.count.filter(|&count| count >= MANY) else { return };
        let is_priced = self.amount(Quantity::Points).is_some();
        let is_sized = self.amounts.iter().any(|amount| amount.quantity != Quantity::Points);
        if is_sized || !self.is_count_bare || self.troops.is_exact && !is_priced && (is_typed_line || count < VERY_MANY)
        {
            self.doubts.extend(((is_priced || self.is_count_bare && !is_typed_line) && !is_sized).then(|| {
                format!("{count} was read as how many units there are; write \"{count} figures\" if it is one")
            }));
            return;
        }
        self.count = None;
        let advice = format!("write \"{count} x\" for so many units");
        if count < VERY_MANY {
            self.doubts.push(format!("{count} was read as the figures of one unit; {advice}"));
            self.amounts.push(WrittenAmount::new(Quantity::Figures, count as f64, Lead::At));
        } else {
            self.doubts.push(format!("{count} was read as part of one unit’s name; {advice}"));
            self.name.get_or_insert_with(|| format!("{count} {}", self.words));
        }
    }

    /// Its name in the player's words. A grade that is typed before the rules' own word is no part of it.
    fn own_name(&self, lexicon: &Lexicon) -> String {
        let is_whole_type = self.troops.grades.is_empty() || !self.troops.is_exact;
        let is_proper = self.words.split(' ').all(|word| word.starts_with(char::is_uppercase));
        if is_whole_type || is_proper {
            return capitalised(&self.words);
        }
        let words: Vec<&str> = self.words.split(' ').collect();
        let is_type =
            |from: usize| from + 1 < words.len() && lexicon.rules.find_type(&words[from..].join(" ")).is_some();
        let kept = words.iter().enumerate().filter(|&(at, word)| !lexicon.is_own_grade(word) || is_type(at));
        let name = kept.map(|(_, word)| *word).collect::<Vec<_>>().join(" ");
        capitalised(if name.is_empty() { &self.words } else { &name })
    }

    /// `heading` is what the heading above it says of its troops.
    pub fn into_units(
        mut self,
        heading: &Troops,
        is_typed_line: bool,
        lexicon: &Lexicon,
    ) -> (ListedUnits, Vec<String>) {
        self.settle_count(is_typed_line);
        let name = self.name.as_deref().map_or_else(|| self.own_name(lexicon), tidy);
        let mut entry = UnitEntry { name: Some(name), count: self.count, ..UnitEntry::default() };
        let kind = self.type_id(heading, lexicon);
        entry.kind = kind.clone().unwrap_or_else(|_| self.words.clone());
        self.give_amounts(&mut entry, lexicon);
        entry.traits = self.troops.grades;
        entry.figures.0.extend(self.figures);
        entry.notes.0.extend(self.notes);
        let is_nearest = !self.troops.is_exact && !self.is_type_given && self.troops.kind.is_some();
        (ListedUnits { entry, is_nearest, fault: kind.err() }, self.doubts)
    }

    fn type_id(&mut self, heading: &Troops, lexicon: &Lexicon) -> Result<String> {
        let rules = lexicon.rules;
        self.troops.slip.take().map_or(Ok(()), Err)?;
        if self.count == Some(0) {
            refuse!("\"{}\" gives no units. Use a count of 1 or more, or take it out.", self.written);
        } else if self.words.is_empty() && self.name.is_none()
            || !self.troops.is_known() && lexicon.grades_only(&self.words).is_some() && !heading.is_known()
        {
            let example = rules.types[0].name.to_lowercase();
            refuse!("\"{}\" does not say what troops they are. Add a type, such as {example}.", self.written);
        } else if self.troops.is_general() && self.troops.kind.is_none() {
            refuse!(
                "\"{}\" is a general, and {} has none. Take him out, or use other rules.",
                self.written,
                rules.name
            );
        }
        // Under "Cavalry", "1st Regiment" and "Guards" are horsemen.
        let is_vague =
            || !self.troops.is_exact && !self.is_type_given && !heading.is_general() && EVERYDAY.is_vague(&self.words);
        if heading.kind.is_some() && (!self.troops.is_known() || is_vague()) {
            self.troops.kind = heading.kind;
        }
        let first = self.words.split(' ').next().unwrap_or_default();
        let is_numbered = first.starts_with(|first: char| first.is_ascii_digit())
            && ["st", "nd", "rd", "th"].iter().any(|end| first.ends_with(end));
        if self.troops.kind.is_none() && is_numbered && !rules.takes_any_type {
            self.doubts.push(format!("\"{}\" does not say what troops they are, and was read as infantry", self.words));
            self.troops.kind = lexicon.troops("infantry").kind;
        }
        match self.troops.kind {
            Some(kind) => Ok(rules.unit_type(kind).id.clone()),
            None if rules.takes_any_type => Ok(String::new()),
            None => Err(UnitEntry::unknown_type(&self.words, rules)),
        }
    }

    fn give_amounts(&mut self, entry: &mut UnitEntry, lexicon: &Lexicon) {
        let rules = lexicon.rules;
        let count = self.count.unwrap_or(1);
        let [strength, figures, men, bases] = [Quantity::Strength, Quantity::Figures, Quantity::Men, Quantity::Bases]
            .map(|quantity| self.amount(quantity).map(|amount| amount.each(count)));
        let is_in_figures = rules.measure == Measure::Figures || rules.is_stand_in && !self.troops.is_general();
        let by_figures = figures.filter(|&figures| is_in_figures && figures <= Strength::MOST.0.into());
        if let Some(strength) = strength.or(by_figures) {
            self.doubts.extend((strength.fract() != 0.0).then(|| format!("a strength of {strength:.1} was rounded")));
            entry.strength = Some(strength.round() as u32);
        }
        let has_bases = self.troops.kind.is_some_and(|kind| rules.unit_type(kind).has_stat(Stat::Bases));
        let is_shown = by_figures.is_some() && strength.is_none() && rules.measure == Measure::Figures;
        for (heading, number) in [("Figures", figures.filter(|_| !is_shown)), ("Men", men), ("Bases", bases)] {
            let kept = if heading == "Bases" && has_bases { &mut entry.figures } else { &mut entry.notes };
            kept.0.extend(number.map(|number| (heading.to_owned(), number.to_string())));
        }
        if let Some(price) = self.amount(Quantity::Points) {
            let is_shared = price.basis == Basis::InAll && count > 1;
            entry.figures.0.push(Figures::price(price.number.into(), is_shared));
            if price.is_presumed && count > 1 {
                let (how, other) = if is_shared { ("them all", "each") } else { ("each", "in all") };
                self.doubts.push(format!(
                    "{} points was read as the cost of {how}; add \"{other}\" if it is not",
                    price.number
                ));
            }
        }
    }
}
