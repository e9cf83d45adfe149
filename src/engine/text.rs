//! Small jobs on words that every room needs.

use unicode_normalization::UnicodeNormalization;

/// A name as an id: `Melee infantry` and `melee_infantry.` both give `melee-infantry`.
pub fn slug(name: &str) -> String {
    let lower =
        if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfkc().collect::<String>().to_lowercase() };
    rejoined(&lower, |c| !c.is_alphanumeric(), '-')
}

/// The text with one `link` for each run of separators, and none at either end.
fn rejoined(text: &str, is_separator: impl Fn(char) -> bool, link: char) -> String {
    let mut whole = String::with_capacity(text.len());
    for part in text.split(is_separator).filter(|part| !part.is_empty()) {
        if !whole.is_empty() {
            whole.push(link);
        }
        whole.push_str(part);
    }
    whole
}

/// Text to search in: lower case, with no accents and plain apostrophes.
pub fn folded(text: &str) -> String {
    let bare = text.nfkd().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
    bare.collect::<String>().to_lowercase().replace('’', "'")
}

/// Text on one line, with single spaces and composed accents.
pub fn tidy(text: &str) -> String {
    let spaced = |visible: &str| rejoined(visible, |c| c.is_whitespace() || c.is_control(), ' ');
    match text.is_ascii() {
        true => spaced(text),
        false => spaced(&text.nfc().filter(|c| !matches!(c, '\u{200b}' | '\u{feff}')).collect::<String>()),
    }
}

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = slug(word);
    let letters = word.chars().count();
    let allowed = (letters / 3).max(1);
    let slugs = known.into_iter().map(|other| (slug(other), other));
    let of_like_length = slugs.filter(|(slug, _)| slug.chars().count().abs_diff(letters) <= allowed);
    let slips = of_like_length.map(|(slug, other)| (strsim::damerau_levenshtein(&word, &slug), other));
    slips.filter(|(count, _)| *count <= allowed).min_by_key(|(count, _)| *count).map(|(_, other)| other)
}

/// What to try in place of an unknown word: the likely one, then all that are known.
pub fn advice<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let guess = nearest(word, known.iter().copied()).map(|other| format!("Did you mean \"{other}\"? "));
    match known.as_slice() {
        [] => "There are none to choose from.".to_owned(),
        all => format!("{}Use {}.", guess.unwrap_or_default(), joined(all, "or")),
    }
}

/// `a, b and c`, with the given last link.
pub fn joined(items: &[impl AsRef<str>], link: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} {link} {last}", rest.join(", ")),
    }
}

/// `1 unit`, `2 units`, `2 dice`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!("{count} {}", plural(count, noun))
}

const NUMBERS: [&str; 13] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// `Ostrau’s`, `Gauls’`.
pub fn possessive(name: &str) -> String {
    format!("{name}’{}", if name.ends_with('s') { "" } else { "s" })
}

/// `Ostrau’s 2nd Army`. A name that says whose it is already gives `the Morland Field Force`.
pub fn owned(owner: &str, name: &str) -> String {
    let words = |text: &str| format!("-{}-", slug(text.strip_prefix("The ").unwrap_or(text)));
    match words(name).contains(&words(owner)) {
        true => with_article(name),
        false => format!("{} {}", possessive(owner), name.strip_prefix("The ").unwrap_or(name)),
    }
}

/// `the Grenadiers`, but `A Battery`, `Rifles 2`, `Legio IV` and `Roth’s Horse`.
pub fn with_article(name: &str) -> String {
    let is_mark = |word: &str| {
        let is_figures = word.trim_matches(['(', ')']).parse::<u32>().is_ok();
        is_figures || word.chars().count() == 1 || word.chars().all(|letter| "IVX".contains(letter))
    };
    let (first, last) = (name.split(' ').next().unwrap_or(name), name.rsplit(' ').next().unwrap_or(name));
    let is_owned = name.split(' ').any(|word| ["’s", "'s", "s’"].iter().any(|ending| word.ends_with(ending)));
    match name.strip_prefix("The ").or(name.strip_prefix("the ")) {
        Some(rest) => format!("the {rest}"),
        None if is_mark(first) || is_mark(last) || is_owned => name.to_owned(),
        None => format!("the {name}"),
    }
}

/// A count in figures or in words.
pub fn number_in(word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    word.parse()
        .ok()
        .or(NUMBERS.iter().position(|number| *number == word))
        .or(["a", "an"].contains(&word.as_str()).then_some(1))
}

/// As [`counted`], with small numbers in words, for prose.
pub fn spelt(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    match NUMBERS[..=10].get(count as usize) {
        Some(number) => format!("{number} {}", plural(count, noun)),
        None => counted(count, noun),
    }
}

fn plural(count: u64, noun: &str) -> String {
    match (count, noun) {
        (1, _) => noun.to_owned(),
        (_, "die") => "dice".to_owned(),
        _ if noun.ends_with('x') || noun.ends_with("ch") => format!("{noun}es"),
        (_, "casualty") => "casualties".to_owned(),
        (_, "SP" | "power" | "stamina") => noun.to_owned(),
        _ => format!("{noun}s"),
    }
}

/// `First`, `Second` and so on, then `11th`, `22nd`.
pub fn ordinal(number: u32) -> String {
    const WORDS: [&str; 10] =
        ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"];
    if let Some(word) = number.checked_sub(1).and_then(|index| WORDS.get(index as usize)) {
        return (*word).to_owned();
    }
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// `Days of bread` gives `days of bread`, but `VP` stays as it is.
pub fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !letters.clone().any(char::is_uppercase) => first.to_lowercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

/// With a capital, and with a full stop unless it has an end already.
pub fn as_sentence(text: &str) -> String {
    let has_end = text.trim_end_matches(['"', '”', '’', '\'', ')', ' ']).ends_with(['.', '!', '?', '…', '。']);
    capitalised(text.trim()) + if has_end { "" } else { "." }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// `12,000`.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `55%`. What is possible is never shown as 0%, nor what is doubtful as 100%.
pub fn percentage(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 1e-9 && percent < 0.5 => "<1%".to_owned(),
        percent if (99.5..100.0 - 1e-9).contains(&percent) => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// `+1`, `–2` or `0`.
pub fn signed(number: impl Into<i32>) -> String {
    match number.into() {
        0 => "0".to_owned(),
        gain if gain > 0 => format!("+{gain}"),
        loss => format!("–{}", loss.unsigned_abs()),
    }
}

/// Whether a spreadsheet would take it for a formula, once any apostrophes that guard it were gone.
pub fn is_like_formula(text: &str) -> bool {
    text.trim_start().trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Marks one of our own rulings with a dagger.
pub fn daggered(text: impl Into<String>, ours: bool) -> String {
    let text = text.into();
    if ours { format!("{text}\u{a0}†") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_guesses_only_near_misses() {
        assert_eq!(advice("Cavlary", ["infantry", "cavalry"]), "Did you mean \"cavalry\"? Use infantry or cavalry.");
        assert_eq!(advice("elephant", ["infantry", "cavalry"]), "Use infantry or cavalry.");
    }

    #[test]
    fn a_name_that_ends_in_s_takes_only_an_apostrophe() {
        assert_eq!(["Ostrau", "Gauls"].map(possessive), ["Ostrau’s", "Gauls’"]);
    }

    #[test]
    fn a_side_is_not_named_twice_in_what_it_owns() {
        let pairs = [("Morland", "Morland Field Force"), ("The Huns", "Horde of the Huns"), ("Red", "The Redcoats")];
        assert_eq!(
            pairs.map(|(owner, name)| owned(owner, name)),
            ["the Morland Field Force", "the Horde of the Huns", "Red’s Redcoats"]
        );
    }

    #[test]
    fn a_name_with_a_number_a_letter_or_an_owner_takes_no_article() {
        for name in ["A Battery", "Rifles 2", "Legio IV", "II Corps", "Roth’s Horse"] {
            assert_eq!(with_article(name), name);
        }
        assert_eq!(["5th Fusiliers", "The Buffs"].map(with_article), ["the 5th Fusiliers", "the Buffs"]);
    }

    #[test]
    fn ordinals_take_the_right_ending() {
        assert_eq!([2, 11, 21, 112, 123].map(ordinal), ["Second", "11th", "21st", "112th", "123rd"]);
    }
}
