//! The small values that a design's file is made of, for its generators and its editors alike.

use toml::{Table, Value};

use crate::engine::board::Point;
use crate::engine::text::slug;
use crate::storage::files::Tree;

const LIVERIES: [(&str, &str); 6] = [
    ("#1F4E8C", "square"),
    ("#A8322A", "octagon"),
    ("#2F6B3C", "rounded"),
    ("#6A3D8A", "shield"),
    ("#9A5B13", "hexagon"),
    ("#262B33", "gable"),
];

pub(super) fn table<const N: usize>(pairs: [(&str, Value); N]) -> Table {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The colour and the outline for the next side.
pub(super) fn livery(outlines: &[String]) -> Table {
    let (colour, outline) =
        LIVERIES.into_iter().find(|livery| !outlines.iter().any(|taken| taken == livery.1)).unwrap_or(LIVERIES[0]);
    table([("colour", colour.into()), ("outline", outline.into())])
}

pub(super) fn coordinates(at: Point) -> Value {
    vec![Tree::figure(at.x.into()), Tree::figure(at.y.into())].into()
}

pub(super) fn battle_at(place: &str) -> Table {
    table([("name", format!("Battle of {place}").into()), ("place", place.into())])
}

pub(super) fn row_text(letters: &[char]) -> String {
    letters.iter().map(char::to_string).collect::<Vec<_>>().join(" ")
}

pub(super) fn letters(row: &str) -> Vec<char> {
    row.chars().filter(|letter| !letter.is_whitespace()).take(26).collect()
}

/// The name, with a number after `gap` if it is taken.
pub(super) fn unused(name: &str, gap: &str, taken: &[String]) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}{gap}{number}")));
    names.find(|name| !taken.iter().any(|other| slug(other) == slug(name))).unwrap_or_default()
}
