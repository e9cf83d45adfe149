//! Cuts text at its commas, dashes and brackets, and never inside a bracket or a number.

use super::amount::{Lead, is_points_word};

const DIVIDERS: [(&str, Lead); 16] = [
    (" - ", Lead::Dash),
    (" – ", Lead::Dash),
    ("—", Lead::Dash),
    (" | ", Lead::Dash),
    ("..", Lead::Dash),
    ("…", Lead::Dash),
    (": ", Lead::Dash),
    ("@", Lead::At),
    (" = ", Lead::Equals),
    (" armed with ", Lead::With),
    (" equipped with ", Lead::With),
    (" with ", Lead::With),
    (" w/", Lead::With),
    (" under ", Lead::With),
    (" led by ", Lead::With),
    (" commanded by ", Lead::With),
];

/// For each byte, whether it is a bracket or inside one. A bracket with no partner is only a mark.
fn bracketed(text: &str) -> Vec<bool> {
    let mut steps = vec![0_i32; text.len() + 1];
    let mut open = Vec::new();
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' => open.push(at),
            b')' | b']' | b'}' => {
                if let Some(start) = open.pop() {
                    steps[start] += 1;
                    steps[at + 1] -= 1;
                }
            }
            _ => {}
        }
    }
    let depths = steps.into_iter().scan(0, |depth, step| {
        *depth += step;
        Some(*depth > 0)
    });
    depths.collect()
}

/// The text before and after its first colon, unless that is in a bracket or a time of day.
pub fn label(text: &str) -> Option<(&str, &str)> {
    text.find(':')?;
    let inside = bracketed(text);
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_time = |at: usize| at > 0 && is_digit(at - 1) && is_digit(at + 1) && is_digit(at + 2);
    let at = text.match_indices(':').map(|(at, _)| at).find(|&at| !inside[at] && !is_time(at))?;
    Some((text[..at].trim(), text[at + 1..].trim()))
}

fn digits_at_start(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The comma of `2,000` or of `5,5 pts`.
fn is_in_number(before: &str, after: &str) -> bool {
    let digits = digits_at_start(after);
    let whole = before.rsplit([' ', '(', '@']).next().unwrap_or_default();
    let is_after_number = !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    let is_price = || is_points_word(after[digits..].split_whitespace().next().unwrap_or_default());
    is_after_number && (digits == 3 || digits > 0 && is_price())
}

/// The plus of `save 4+` or of `Heavy Cavalry +1`.
fn is_sign(before: &str, after: &str) -> bool {
    let digits = digits_at_start(after);
    before.ends_with(|last: char| last.is_ascii_digit()) && digits == 0
        || digits > 0 && after[digits..].chars().next().is_none_or(|next| ",;".contains(next))
}

/// The parts between commas, semicolons and plus signs.
pub fn parts(text: &str) -> Vec<&str> {
    let inside = bracketed(text);
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, mark) in text.match_indices([',', ';', '+']).filter(|&(at, _)| !inside[at]) {
        let before = &text[start..at];
        let after = &text[at + 1..];
        if !(mark == "," && is_in_number(before, after) || mark == "+" && is_sign(before, after)) {
            parts.push(before);
            start = at + 1;
        }
    }
    parts.push(&text[start..]);
    parts.into_iter().map(str::trim).filter(|part| part.chars().any(char::is_alphanumeric)).collect()
}

/// Each place where a word that joins two things stands outside any bracket: its start and its end.
pub fn links(text: &str) -> Vec<(usize, usize)> {
    let found = [" and ", " & ", " plus ", " with ", " / ", " under ", " led by ", " commanded by "]
        .into_iter()
        .flat_map(|link| text.match_indices(link));
    let mut links: Vec<(usize, usize)> = found.map(|(at, link)| (at, at + link.len())).collect();
    if !links.is_empty() {
        let inside = bracketed(text);
        links.retain(|&(at, _)| !inside[at]);
        links.sort_unstable();
    }
    links
}

/// A phrase's own words, and then each thing that is said of it.
pub fn fragments(text: &str) -> Vec<(Lead, &str)> {
    let inside = bracketed(text);
    let mut fragments = Vec::new();
    let mut lead = Lead::Nothing;
    let mut start = 0;
    let mut at = 0;
    while let Some(letter) = text[at..].chars().next() {
        if inside[at] {
            let end = at + 1 + closing(&text[at + 1..], &inside[at + 1..]);
            fragments.push((lead, &text[start..at]));
            fragments.push((Lead::Bracket, text.get(at + 1..end).unwrap_or_default()));
            at = (end + 1).min(text.len());
            start = at;
        } else if let Some((divider, next)) = DIVIDERS.iter().find(|(divider, _)| text[at..].starts_with(divider)) {
            fragments.push((lead, &text[start..at]));
            lead = *next;
            at += divider.len();
            start = at;
        } else {
            at += letter.len_utf8();
        }
    }
    fragments.push((lead, &text[start..]));
    let trimmed = fragments.into_iter().map(|(lead, text)| (lead, text.trim_start_matches(['.', '…']).trim()));
    trimmed.filter(|(_, text)| text.chars().any(char::is_alphanumeric)).collect()
}

/// Where a bracket that has just opened closes.
fn closing(text: &str, inside: &[bool]) -> usize {
    let mut depth = 1;
    let is_partner = |&(at, byte): &(usize, u8)| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth == 0 || !inside[at]
    };
    text.bytes().enumerate().find(is_partner).map_or(text.len(), |(at, _)| at)
}
