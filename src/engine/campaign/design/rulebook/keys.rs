//! Reads one table of a design key by key, so that every fault can name the sentence that it is in.

use toml::{Table, Value};

use super::amount::{Amount, LARGEST};
use super::keywords::Keyword;
use crate::engine::fault::{Fault, Findings, Result, refuse};
use crate::engine::text::{advice, tidy};

const LONGEST_TEXT: usize = 2000;

pub struct KeyReader<'a> {
    pub table: &'a Table,
    /// Its dotted key in the file.
    pub source: String,
    /// The name of what it belongs to.
    pub owner: String,
}

pub fn in_rule(owner: &str, fault: impl std::fmt::Display) -> String {
    format!("In “{owner}”: {fault}")
}

pub fn text_of(value: &Value) -> Result<String> {
    match value {
        Value::String(text) if text.chars().count() > LONGEST_TEXT => {
            refuse!("This is over {LONGEST_TEXT} letters. Shorten it.")
        }
        Value::String(text) => Ok(tidy(text)),
        Value::Datetime(date) => Ok(date.to_string()),
        _ => refuse!("This needs words in quotes."),
    }
}

pub fn number_of(value: &Value) -> Result<i32> {
    match value.as_integer().and_then(|number| i32::try_from(number).ok()) {
        Some(number) if (-LARGEST..=LARGEST).contains(&number) => Ok(number),
        _ => refuse!("This needs a whole number with no quotes, from -{LARGEST} to {LARGEST}."),
    }
}

pub fn amount_of(value: &Value) -> Result<Amount> {
    match value {
        Value::String(_) => Amount::parse(&text_of(value)?),
        Value::Integer(_) => number_of(value).map(Amount::of),
        _ => refuse!("This needs a whole number, or an amount in quotes such as \"2 * towns + D6\"."),
    }
}

pub fn keyword_of<K: Keyword>(value: &Value) -> Result<K> {
    let id = text_of(value)?;
    K::find(&id)
        .ok_or_else(|| Fault::new(format!("\"{id}\" is not one of the choices here. {}", advice(&id, K::ids()))))
}

impl<'a> KeyReader<'a> {
    /// It goes by its name, or else by its id, or else by its place in its list.
    pub fn named(table: &'a Table, list: &str, index: usize, noun: &str) -> Self {
        let name =
            ["name", "id"].into_iter().find_map(|key| text_of(table.get(key)?).ok().filter(|name| !name.is_empty()));
        Self {
            table,
            source: format!("{list}.{index}"),
            owner: name.unwrap_or_else(|| format!("{noun} {}", index + 1)),
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a Value> {
        self.table.get(key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.table.keys().map(String::as_str)
    }

    /// With no key, the fault is the whole table's.
    pub fn fault(&self, key: &str, fault: impl std::fmt::Display, found: &mut Findings) {
        found.add(format!("{}.{key}", self.source).trim_end_matches('.'), in_rule(&self.owner, fault));
    }

    pub fn only(&self, known: &[&str], found: &mut Findings) {
        for key in self.keys().filter(|key| !known.contains(key)) {
            self.fault(
                key,
                format!("\"{key}\" is not a key that belongs here. {}", advice(key, known.iter().copied())),
                found,
            );
        }
    }

    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&Value) -> Result<T>, found: &mut Findings) -> Option<T> {
        read(self.get(key)?).map_err(|fault| self.fault(key, fault, found)).ok()
    }

    /// `example` is a value that would do.
    pub fn required<T>(
        &self,
        (key, example): (&str, &str),
        read: impl FnOnce(&Value) -> Result<T>,
        found: &mut Findings,
    ) -> Option<T> {
        if self.get(key).is_none() {
            self.fault("", format!("The key \"{key}\" is missing. Add one such as {key} = {example}."), found);
        }
        self.optional(key, read, found)
    }

    pub fn flag(&self, key: &str, found: &mut Findings) -> bool {
        let read = |value: &Value| value.as_bool().ok_or_else(|| Fault::new("This needs true or false."));
        self.optional(key, read, found).unwrap_or(false)
    }

    /// A single value is taken as a list of one.
    pub fn list(&self, key: &str, most: usize, found: &mut Findings) -> &'a [Value] {
        let all =
            self.get(key).map_or(&[][..], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        if all.len() > most {
            self.fault(key, format!("This list may have {most} entries. Split it up."), found);
        }
        &all[..all.len().min(most)]
    }

    pub fn tables(&self, key: &str, most: usize, found: &mut Findings) -> Vec<KeyReader<'a>> {
        let mut tables = Vec::new();
        for (index, value) in self.list(key, most, found).iter().enumerate() {
            match value.as_table() {
                Some(table) => tables.push(Self {
                    table,
                    source: format!("{}.{key}.{index}", self.source),
                    owner: self.owner.clone(),
                }),
                None => self.fault(
                    &format!("{key}.{index}"),
                    "Each entry here is a table of keys, in curly brackets.",
                    found,
                ),
            }
        }
        tables
    }
}
