//! New values written into a file's text. Whatever has not changed stays as it was, comments and all.

use toml::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::{Source, Tree};
use crate::engine::fault::{Fault, Result};

/// What is longer than this is spread over several lines.
const LINE: usize = 100;

impl Source {
    pub fn tree(&self) -> Result<Tree> {
        self.table()?;
        self.text.parse::<toml::Table>().map(Tree::from).map_err(|error| self.unreadable(error.message()))
    }

    pub fn rewritten(&self, tree: &Tree) -> Result<Self> {
        let mut document = self.text.parse::<DocumentMut>().map_err(|error| self.unreadable(error.message()))?;
        update(document.as_item_mut(), &self.tree()?.0, &tree.0);
        let mut rewritten = self.clone();
        rewritten.text = document.to_string().into();
        Ok(rewritten)
    }

    fn unreadable(&self, cause: &str) -> Fault {
        Fault::new(format!("this cannot be read: {}. Check its numbers and quotes.", cause.trim())).at(&self.label)
    }
}

fn update(item: &mut Item, old: &Value, new: &Value) {
    match (old, new) {
        _ if old == new => {}
        (Value::Table(old), Value::Table(new)) => update_table(item, old, new),
        (Value::Array(old), Value::Array(new)) if !old.is_empty() && !new.is_empty() => update_list(item, old, new),
        _ => {
            let decor = item.as_value().map(|value| value.decor().clone());
            *item = if decor.is_some() { Item::Value(spread(new)) } else { laid_out(new) };
            if let Some((value, decor)) = item.as_value_mut().zip(decor) {
                *value.decor_mut() = decor;
            }
        }
    }
}

fn update_table(item: &mut Item, old: &toml::Table, new: &toml::Table) {
    let is_inline = item.is_value();
    let Some(table) = item.as_table_like_mut() else { return };
    old.keys().filter(|key| !new.contains_key(*key)).for_each(|key| _ = table.remove(key));
    for (key, value) in new {
        match old.get(key).zip(table.get_mut(key)) {
            Some((old, item)) => update(item, old, value),
            None => _ = table.insert(key, if is_inline { Item::Value(inline(value)) } else { laid_out(value) }),
        }
    }
    if is_inline && old.keys().ne(new.keys()) {
        table.fmt();
    }
}

/// The items that are the same at either end are left alone, and those between are changed, added or removed.
fn update_list(item: &mut Item, old: &[Value], new: &[Value]) {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let old_end = old.len() - tail;
    let new_end = new.len() - tail;
    let kept = old_end.min(new_end);
    for index in head..kept {
        item.get_mut(index).into_iter().for_each(|item| update(item, &old[index], &new[index]));
    }
    match item {
        Item::ArrayOfTables(list) => {
            let mut tables: Vec<Table> = std::mem::take(list).into_iter().collect();
            tables.splice(kept..old_end, new[kept..new_end].iter().filter_map(Value::as_table).map(section));
            *list = tables.into_iter().collect();
        }
        Item::Value(toml_edit::Value::Array(list)) => {
            let is_spread = list
                .iter()
                .any(|item| item.decor().prefix().and_then(|gap| gap.as_str()).is_some_and(|gap| gap.contains('\n')));
            (kept..old_end).rev().for_each(|index| _ = list.remove(index));
            for (index, value) in new.iter().enumerate().take(new_end).skip(kept) {
                list.insert_formatted(index, inline(value).decorated(if is_spread { "\n  " } else { " " }, ""));
            }
            if !is_spread && old.len() != new.len() {
                list.fmt();
                spread_if_long(list);
            }
        }
        _ => {}
    }
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(date) => date.to_string().parse().unwrap_or_else(|_| date.to_string().into()),
        Value::Array(list) => list.iter().map(inline).collect(),
        Value::Table(table) => table.iter().map(|(key, value)| (key.as_str(), inline(value))).collect(),
    }
}

/// Rows of a map stand one above the other, however short.
fn spread_if_long(list: &mut toml_edit::Array) {
    let is_row = |item: &toml_edit::Value| item.as_str().is_some_and(|row| row.contains(". ") || row.ends_with(" ."));
    if list.to_string().len() > LINE || list.iter().any(is_row) {
        list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
}

fn spread(value: &Value) -> toml_edit::Value {
    let mut value = inline(value);
    value.as_array_mut().into_iter().for_each(spread_if_long);
    value
}

fn section(table: &toml::Table) -> Table {
    table.iter().map(|(key, value)| (key.as_str(), laid_out(value))).collect()
}

/// A table gets a heading of its own if it would not fit on a line.
fn laid_out(value: &Value) -> Item {
    let is_long = |value: &Value| value.is_table() && inline(value).to_string().len() > LINE;
    match value {
        Value::Table(table) if is_long(value) => Item::Table(section(table)),
        Value::Array(list) if list.iter().all(Value::is_table) && list.iter().any(is_long) => {
            Item::ArrayOfTables(list.iter().filter_map(Value::as_table).map(section).collect::<ArrayOfTables>())
        }
        _ => Item::Value(spread(value)),
    }
}
