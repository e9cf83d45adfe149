//! Telling the program's own words in a label from the names of units, places and the like, by reading its source.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use crate::support::files_under;

struct Phrases {
    /// In lower case, since headings are shown in capitals.
    whole: HashSet<String>,
    /// What stands beside a gap that is filled in, such as "Record of ". The longest are first.
    partial: Vec<String>,
}

static PHRASES: LazyLock<Phrases> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut whole, mut partial) = (HashSet::new(), Vec::new());
    let folders = ["src/window", "src/present/prompts", "src/app/editor", "src/app/session", "templates/forms"];
    for file in folders.into_iter().flat_map(|folder| files_under(&root.join(folder))) {
        let text = std::fs::read_to_string(file).unwrap().to_lowercase();
        let product = text.split("#[cfg(test)]").next().unwrap();
        for literal in product.lines().flat_map(|line| line.split('"').skip(1).step_by(2)) {
            let pieces = literal.split(['{', '}']).step_by(2).flat_map(|piece| piece.split(": "));
            for piece in pieces.filter(|piece| piece.contains(char::is_alphabetic)) {
                whole.insert(piece.to_owned());
                if literal.contains('{') && piece.contains(' ') && piece.trim().len() > 2 {
                    partial.push(piece.to_owned());
                }
            }
        }
    }
    partial.sort_by_key(|piece| (std::cmp::Reverse(piece.len()), piece.clone()));
    partial.dedup();
    Phrases { whole, partial }
});

thread_local! {
    static KNOWN: RefCell<HashMap<String, Wording>> = RefCell::default();
}

#[derive(Clone)]
pub struct Wording {
    pub own_words: String,
    pub is_nameless: bool,
}

impl Wording {
    pub fn of(label: &str) -> Self {
        KNOWN.with_borrow_mut(|known| known.entry(label.to_owned()).or_insert_with(|| Self::work_out(label)).clone())
    }

    fn work_out(label: &str) -> Self {
        let (mut own, mut is_nameless) = (Vec::new(), true);
        for piece in label.trim_end_matches(['†', ' ']).split(": ") {
            let lower = piece.to_lowercase();
            if PHRASES.whole.contains(&lower) {
                own.push(piece);
                continue;
            }
            is_nameless = false;
            let is_at_an_end = |part: &&String| lower.starts_with(*part) || lower.ends_with(*part);
            own.extend(PHRASES.partial.iter().find(is_at_an_end).map(|part| part.trim()));
        }
        Self { own_words: own.join(": "), is_nameless }
    }
}

#[test]
fn names_are_left_out_of_a_kind() {
    let kinds = ["Record of Grenadiers", "Valmont: Name", "Raven Pass"].map(|label| Wording::of(label).own_words);
    assert_eq!(kinds, ["record of", "Name", ""]);
}
