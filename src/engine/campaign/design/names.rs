//! What a side, a place or a formation may be called.

use std::collections::BTreeSet;

use crate::engine::fault::{Findings, Result, refuse};
use crate::engine::text::{slug, tidy};

const LONGEST_NAME: usize = 200;

pub fn checked_name(name: &str) -> Result<String> {
    match tidy(name) {
        name if slug(&name).is_empty() => refuse!("A name needs at least one letter or figure."),
        name if name.chars().count() > LONGEST_NAME => refuse!("A name may have up to {LONGEST_NAME} letters."),
        name => Ok(name),
    }
}

/// Those of the entries of a list, no two of which may be alike.
pub fn check_names<'a>(list: &str, noun: &str, names: impl Iterator<Item = &'a str>, found: &mut Findings) {
    let mut seen = BTreeSet::new();
    for (index, name) in names.enumerate() {
        let key = format!("{list}.{index}.name");
        if found.take(&key, checked_name(name)).is_some() && !seen.insert(slug(name)) {
            found.add(key, format!("Another {noun} is called {}. Give each its own name.", tidy(name)));
        }
    }
}
