//! Web addresses in a player's text.

/// Text, cut into what is plain and what is an address.
pub(super) enum TextRun<'a> {
    Plain(&'a str),
    Address(&'a str),
}

/// An address has none of the marks that could take it out of a link, in HTML or in Markdown.
fn can_be_in_address(letter: char) -> bool {
    letter.is_alphanumeric() || "-._~:/?#@!$&()*+,;=%".contains(letter)
}

/// Without the punctuation of the sentence round it.
fn trimmed(mut address: &str) -> &str {
    loop {
        let has_stray_bracket = address.matches(')').count() > address.matches('(').count();
        match address.strip_suffix(|last| ".,;:!?".contains(last) || last == ')' && has_stray_bracket) {
            Some(shorter) => address = shorter,
            None => return address,
        }
    }
}

pub(super) fn runs(text: &str) -> Vec<TextRun<'_>> {
    let mut runs = Vec::new();
    let mut done = 0;
    for (start, _) in text.match_indices("http") {
        let Some(word) = text[start..].split(|letter| !can_be_in_address(letter)).next().filter(|_| start >= done)
        else {
            continue;
        };
        let address = trimmed(word);
        let host = address.strip_prefix("https://").or(address.strip_prefix("http://"));
        if host.is_some_and(|host| host.starts_with(char::is_alphanumeric)) {
            runs.extend([TextRun::Plain(&text[done..start]), TextRun::Address(address)]);
            done = start + address.len();
        }
    }
    runs.push(TextRun::Plain(&text[done..]));
    runs
}
