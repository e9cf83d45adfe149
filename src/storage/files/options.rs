//! A rule file's options. Each holds changes that are laid over the rest of the file while it is `on`.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// An option adds to these lists, and replaces any other.
const ADDED_TO: [&str; 3] = ["modifiers", "notes", "ours"];

fn options<'a, 'i>(table: &'a DeTable<'i>) -> impl Iterator<Item = &'a DeTable<'i>> {
    let listed = table.get("options").and_then(|options| options.get_ref().as_array()).into_iter().flatten();
    listed.filter_map(|option| option.get_ref().as_table())
}

fn id<'a>(table: &'a DeTable) -> Option<&'a str> {
    table.get("id")?.get_ref().as_str()
}

/// Each option's id, and where its `true` or `false` stands.
pub(super) fn switches(table: &DeTable) -> Vec<(String, Range<usize>)> {
    options(table).filter_map(|option| Some((id(option)?.to_owned(), option.get("on")?.span()))).collect()
}

/// The values keep their places in the text, so a fault in a change is still given its own line.
pub(super) fn apply(table: &mut DeTable) {
    let is_on = |option: &&DeTable| option.get("on").and_then(|on| on.get_ref().as_bool()) == Some(true);
    let changes: Vec<DeTable> = options(table)
        .filter(is_on)
        .filter_map(|option| option.get("changes")?.get_ref().as_table().cloned())
        .collect();
    changes.into_iter().for_each(|changes| overlay(table, changes));
}

fn overlay<'i>(table: &mut DeTable<'i>, changes: DeTable<'i>) {
    for (key, change) in changes {
        let span = change.span();
        let is_added_to = ADDED_TO.contains(&key.get_ref().as_ref());
        match (table.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut), change.into_inner()) {
            // Another method takes other keys, so its table starts afresh.
            (Some(DeValue::Table(old)), DeValue::Table(new)) if !new.contains_key("method") => overlay(old, new),
            (Some(DeValue::Array(old)), DeValue::Array(new))
                if is_added_to || new.iter().all(|one| entry_id(one).is_some()) && !new.is_empty() =>
            {
                for entry in new {
                    let same =
                        old.iter_mut().find(|known| entry_id(known).is_some() && entry_id(known) == entry_id(&entry));
                    match (same.map(Spanned::get_mut), entry.get_ref().as_table()) {
                        (Some(DeValue::Table(known)), Some(changes)) => overlay(known, changes.clone()),
                        _ => old.push(entry),
                    }
                }
            }
            (_, change) => _ = table.insert(key, Spanned::new(span, change)),
        }
    }
}

fn entry_id<'a>(entry: &'a Spanned<DeValue>) -> Option<&'a str> {
    id(entry.get_ref().as_table()?)
}
