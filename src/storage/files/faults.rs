//! A fault in a file, put into the player's words and given its line.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Source;
use crate::engine::fault::{Fault, Findings, MOST_SHOWN, Remedy, Result, refuse};
use crate::engine::text::{advice, capitalised, slug};

impl Source {
    /// Puts serde's complaint into the player's words.
    pub(super) fn misfit(&self, error: &toml::de::Error) -> Fault {
        let message = error.message().trim();
        let mut quoted = message.split('`').skip(1).step_by(2);
        let word = quoted.next().unwrap_or_default();
        let start = error.span().map_or(0, |span| span.start);
        // Inside a table that picks a mechanism, serde knows only where the table starts.
        let span = self.table().ok().and_then(|table| find_word(table.get_ref(), word, start));
        let (span, text) = match message.split_once(' ') {
            Some(("unknown", rest)) if rest.starts_with("field") => {
                (span, format!("\"{word}\" is not a key that belongs here. {}", advice(word, quoted)))
            }
            Some(("unknown", _)) => {
                (span, format!("\"{word}\" is not one of the choices here. {}", advice(word, quoted)))
            }
            Some(("missing", _)) => (None, format!("The key \"{word}\" is missing from this table. Add it.")),
            Some(("invalid", _)) => (None, wrong_sort(message)),
            _ => (None, capitalised(&format!("{}.", message.trim_end_matches('.')))),
        };
        self.at_offset(span.or(error.span()), Fault::new(text))
    }

    /// The value, or its findings as one fault with a line for each.
    pub(super) fn checked<T>(&self, result: std::result::Result<T, Findings>) -> Result<T> {
        result.or_else(|findings| {
            let table = self.table()?;
            let locate = |(index, (key, fault)): (usize, (String, Fault))| {
                if index < MOST_SHOWN { self.at_offset(find_key(table.get_ref(), &key), fault) } else { fault }
            };
            let keys = findings
                .0
                .iter()
                .flat_map(|(key, fault)| vec![key.clone(); fault.to_string().lines().count()])
                .collect();
            Fault::unless_none(findings.0.into_iter().enumerate().map(locate).collect())
                .map_err(|fault| fault.with_remedy(Some(Remedy::Mend(keys))))?;
            refuse!("{} is faulty.", self.label)
        })
    }

    pub(super) fn at_key(&self, key: &str, fault: Fault) -> Fault {
        self.at_offset(self.table().ok().and_then(|table| find_key(table.get_ref(), key)), fault)
    }

    pub(super) fn at_offset(&self, span: Option<Range<usize>>, fault: Fault) -> Fault {
        let before = self.text.bytes().take(span.map_or(0, |span| span.start));
        fault.at(format!("{}, line {}", self.label, before.filter(|&byte| byte == b'\n').count() + 1))
    }
}

fn wrong_sort(message: &str) -> String {
    let (found, wanted) = message.split_once(", expected ").unwrap_or((message, ""));
    let found = found.split_once(": ").map_or(found, |(_, found)| found).replace('`', "").replace("string", "the text");
    let wanted = match wanted {
        "u8" | "u16" | "u32" | "usize" => "a small whole number, 0 or more, with no quotes",
        "i8" => "a small whole number with no quotes",
        "f32" | "f64" => "a number",
        "a string" => "text in quotes",
        "a boolean" => "true or false",
        "a sequence" => "a list in square brackets",
        other if slug(other).contains("struct") => "a table of keys",
        other => other,
    };
    format!("This has {found}, where it needs {wanted}.")
}

/// Where a dotted key stands, or failing that the nearest table that should have held it.
fn find_key(table: &DeTable, key: &str) -> Option<Range<usize>> {
    let mut parts = key.split('.');
    let mut value = table.get(parts.next()?)?;
    for part in parts {
        let inner = match value.get_ref() {
            DeValue::Table(table) => table.get(part),
            DeValue::Array(array) => part.parse().ok().and_then(|index: usize| array.get(index)),
            _ => None,
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    Some(value.span())
}

/// The first key or text from `start` on that is this word.
fn find_word(table: &DeTable, word: &str, start: usize) -> Option<Range<usize>> {
    fn in_value(value: &Spanned<DeValue>, word: &str, start: usize) -> Option<Range<usize>> {
        match value.get_ref() {
            DeValue::String(text) => (text == word && value.span().start >= start).then(|| value.span()),
            DeValue::Table(table) => find_word(table, word, start),
            DeValue::Array(array) => array.iter().find_map(|item| in_value(item, word, start)),
            _ => None,
        }
    }
    let each = table.iter().filter_map(|(key, value)| {
        (key.get_ref() == word && key.span().start >= start)
            .then(|| key.span())
            .or_else(|| in_value(value, word, start))
    });
    each.min_by_key(|span| span.start)
}
