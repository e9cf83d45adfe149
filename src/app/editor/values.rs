//! The small values that a design's file is made of, for its generators and its editors alike.

use toml::{Table, Value};

use crate::engine::board::{Point, Rect};
use crate::engine::campaign::SideId;
use crate::engine::text::slug;
use crate::storage::files::Tree;

const COLOURS: [&str; SideId::MOST] = [
    "#1F4E8C", "#A8322A", "#2F6B3C", "#6A3D8A", "#9A5B13", "#262B33", "#0E7480", "#A3286E", "#6B7015", "#3F72C4",
    "#C2511A", "#1C8560", "#701C33", "#56607A", "#5A3B1E", "#3B2F96",
];
const OUTLINES: [&str; 6] = ["square", "octagon", "rounded", "shield", "hexagon", "gable"];

pub(super) fn table<const N: usize>(pairs: [(&str, Value); N]) -> Table {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The colour and the outline for the next side: one that is free, or else the least used.
pub(super) fn livery(tree: &Tree) -> Table {
    let rarest = |key: &str, choices: &[&str]| {
        let taken = tree.column("sides", key);
        let uses = |choice: &&&str| taken.iter().filter(|own| own.eq_ignore_ascii_case(choice)).count();
        Value::from(choices.iter().min_by_key(uses).copied().unwrap_or_default())
    };
    table([("colour", rarest("colour", &COLOURS)), ("outline", rarest("outline", &OUTLINES))])
}

pub(super) fn edges(rect: Rect) -> Value {
    [rect.left, rect.top, rect.right(), rect.bottom()].map(|edge| Tree::figure(edge.into())).to_vec().into()
}

pub(super) fn line(points: &[Point]) -> Value {
    points.iter().copied().map(coordinates).collect::<Vec<_>>().into()
}

pub(super) fn coordinates(at: Point) -> Value {
    vec![Tree::figure(at.x.into()), Tree::figure(at.y.into())].into()
}

pub(super) fn battle_at(place: &str) -> Table {
    table([("name", format!("Battle of {place}").into()), ("place", place.into())])
}

/// The name, with a number after `gap` if it is taken.
pub(super) fn unused(name: &str, gap: &str, taken: &[String]) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}{gap}{number}")));
    let taken: Vec<String> = taken.iter().map(|other| slug(other)).collect();
    names.find(|name| !taken.contains(&slug(name))).unwrap_or_default()
}

/// A design's own words with the names of its sides in place of their blanks.
pub fn with_side_names(tree: &Tree, words: &str) -> String {
    let sides = tree.column("sides", "id").into_iter().zip(tree.column("sides", "name"));
    sides.fold(words.to_owned(), |words, (id, name)| words.replace(&format!("{{{id}}}"), &name))
}

/// The other way about, so that the words follow a side that is renamed. Only a whole name counts.
pub fn with_side_blanks(tree: &Tree, words: &str) -> String {
    let sides: Vec<_> = tree
        .column("sides", "id")
        .into_iter()
        .zip(tree.column("sides", "name"))
        .filter(|side| !side.1.is_empty())
        .collect();
    let mut done = String::new();
    let mut rest = words;
    while let Some(letter) = rest.chars().next() {
        let is_whole =
            |name: &String| rest.strip_prefix(name).is_some_and(|after| !after.starts_with(char::is_alphanumeric));
        let named = sides
            .iter()
            .filter(|side| !done.ends_with(char::is_alphanumeric) && is_whole(&side.1))
            .max_by_key(|side| side.1.len());
        done += &named.map_or(letter.to_string(), |(id, _)| format!("{{{id}}}"));
        rest = &rest[named.map_or(letter.len_utf8(), |(_, name)| name.len())..];
    }
    done
}
