//! A line without its bullet, its number, its quoting and its emphasis.

use crate::engine::text::tidy;

const BULLETS: &str = "-*•·●○◦▪▫■□‣⁃–—➢➤►▶✓✔\u{f0b7}\u{f0a7}";
/// Word processors use these for the second level of a list.
const INNER_BULLETS: &str = "○◦▪▫□\u{f0a7}";
const TAB: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct ListLine {
    pub number: usize,
    pub text: String,
    /// Greater for a line that is set further in, or has a bullet.
    pub depth: usize,
    pub has_bullet: bool,
    /// It is marked as a heading, as by `#`, bold type or a line under it.
    pub is_emphasised: bool,
    pub follows_gap: bool,
}

/// Those that have any words or numbers.
pub fn lines(text: &str) -> Vec<ListLine> {
    let is_numbered = is_numbered_list(text);
    let mut lines: Vec<ListLine> = Vec::new();
    let mut follows_gap = true;
    for (raw, number) in text.lines().zip(1..) {
        let raw = unquoted(raw);
        if raw.chars().any(char::is_alphanumeric) {
            lines.push(ListLine { number, follows_gap, ..bare(raw, is_numbered) });
            follows_gap = false;
            continue;
        }
        let is_underline = raw.trim().len() >= 3 && raw.trim().chars().all(|mark| "=-~".contains(mark));
        if let Some(above) = lines.last_mut().filter(|above| is_underline && !follows_gap && above.follows_gap) {
            above.is_emphasised = true;
        }
        follows_gap = true;
    }
    lines
}

/// Without the marks of a quoted e-mail.
fn unquoted(mut raw: &str) -> &str {
    while let Some(rest) = raw.trim_start().strip_prefix('>') {
        raw = rest.strip_prefix(' ').unwrap_or(rest);
    }
    raw
}

/// The number in `3. Hussars`, and what follows it.
fn after_number(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.split_once('.')?;
    Some((number.parse().ok()?, rest.strip_prefix(char::is_whitespace)?))
}

/// "1." may begin a German regiment's name, so numbers are taken off only if they run in order.
fn is_numbered_list(text: &str) -> bool {
    let numbers: Vec<usize> =
        text.lines().filter_map(|raw| Some(after_number(unquoted(raw).trim_start())?.0)).collect();
    numbers.len() > 1 && numbers[0] == 1 && numbers.windows(2).all(|pair| pair[1] == 1 || pair[1] == pair[0] + 1)
}

/// What follows a bullet or a list's own number, and whether that is of an inner level.
fn after_bullet(text: &str, is_numbered: bool) -> Option<(&str, bool)> {
    let (mark, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let first = text.chars().next()?;
    let label = mark.strip_suffix(')').map(|label| label.trim_start_matches('('));
    let is_letter = |label: &str| label.len() == 1 && label.chars().all(|letter| letter.is_ascii_lowercase());
    match mark {
        "o" | "." | "--" => Some((rest, true)),
        "+" if !text.ends_with('+') => Some((rest, false)),
        _ if text.starts_with("**") || first == '*' && text.ends_with('*') => None,
        _ if BULLETS.contains(first) => Some((&text[first.len_utf8()..], INNER_BULLETS.contains(first))),
        _ if label.is_some_and(|label| label.parse::<u16>().is_ok()) => Some((rest, false)),
        _ if label.or(mark.strip_suffix('.')).is_some_and(is_letter) => Some((rest, true)),
        _ => after_number(text).filter(|_| is_numbered).map(|(_, rest)| (rest, false)),
    }
}

fn bare(raw: &str, is_numbered: bool) -> ListLine {
    let margin = raw.chars().take_while(|letter| letter.is_whitespace());
    let indent: usize = margin.map(|space| if space == '\t' { TAB } else { 1 }).sum();
    // One stray space is no indent.
    let mut line = ListLine { depth: 4 * (indent / 2), ..ListLine::default() };
    let mut text = raw.trim();
    while let Some((rest, is_inner)) =
        after_bullet(text, is_numbered && !line.has_bullet).filter(|(rest, _)| !rest.is_empty())
    {
        line.depth += 1 + usize::from(is_inner);
        line.has_bullet = true;
        text = rest.trim_start();
    }
    let mut plain = text.replace('\t', " | ");
    for tag in ["[b]", "[/b]", "[B]", "[/B]", "__"] {
        plain = plain.replace(tag, "**");
    }
    for tag in ["[i]", "[/i]", "[u]", "[/u]"] {
        plain = plain.replace(tag, "");
    }
    let is_wrapped =
        ['*', '+', '='].iter().any(|&mark| plain.starts_with(mark) && plain.trim_end_matches(':').ends_with(mark));
    line.is_emphasised = is_wrapped && !line.has_bullet || plain.starts_with('#');
    let plain = plain.replace("**", "");
    let plain = if is_wrapped { plain.trim_matches(['*', '+', '=']) } else { &plain };
    line.text = tidy(plain.trim_start_matches('#').trim_end_matches(['-', '|', ' ']));
    line
}
