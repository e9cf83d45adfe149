//! A file's values, reached by dotted keys such as `sides.0.name`.

use toml::{Table, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Tree(pub(super) Value);

impl From<Table> for Tree {
    fn from(table: Table) -> Self {
        Self(Value::Table(table))
    }
}

fn parts(key: &str) -> impl Iterator<Item = &str> {
    key.split('.').filter(|part| !part.is_empty())
}

fn inner<'a>(value: &'a mut Value, part: &str) -> Option<&'a mut Value> {
    match value {
        Value::Array(list) => list.get_mut(part.parse::<usize>().ok()?),
        other => other.get_mut(part),
    }
}

impl Tree {
    pub fn get(&self, key: &str) -> Option<&Value> {
        parts(key).try_fold(&self.0, |value, part| match value {
            Value::Array(list) => list.get(part.parse::<usize>().ok()?),
            other => other.get(part),
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn text(&self, key: &str) -> &str {
        self.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key).and_then(|value| value.as_float().or(value.as_integer().map(|number| number as f64)))
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key).and_then(Value::as_bool) == Some(true)
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    pub fn texts(&self, key: &str) -> Vec<String> {
        self.list(key).iter().filter_map(Value::as_str).map(str::to_owned).collect()
    }

    /// The key of each item of a list.
    pub fn keys_of(&self, list: &str) -> impl DoubleEndedIterator<Item = String> + Clone + use<> {
        let list = list.to_owned();
        (0..self.list(&list).len()).map(move |index| format!("{list}.{index}"))
    }

    /// One text of each item of a list.
    pub fn column(&self, list: &str, key: &str) -> Vec<String> {
        self.keys_of(list).map(|item| self.text(&format!("{item}.{key}")).to_owned()).collect()
    }

    /// The key of the first item of a list whose `key` is this text.
    pub fn find(&self, list: &str, key: &str, wanted: &str) -> Option<String> {
        let index = self.list(list).iter().position(|item| item.get(key).and_then(Value::as_str) == Some(wanted))?;
        Some(format!("{list}.{index}"))
    }

    /// Tables on the way are made if need be.
    fn slot(&mut self, key: &str) -> Option<&mut Value> {
        parts(key).try_fold(&mut self.0, |value, part| match value {
            Value::Table(table) => Some(table.entry(part).or_insert_with(|| Table::new().into())),
            other => inner(other, part),
        })
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        if let Some(slot) = self.slot(key) {
            *slot = value.into();
        }
    }

    /// A whole number is written as one, and any other to two places.
    pub fn set_number(&mut self, key: &str, number: f64) {
        self.set(key, Self::figure(number));
    }

    pub fn figure(number: f64) -> Value {
        let rounded = (number * 100.0).round() / 100.0;
        if rounded.fract() == 0.0 { Value::Integer(rounded as i64) } else { Value::Float(rounded) }
    }

    /// Returns the new item's key.
    pub fn push(&mut self, list: &str, value: impl Into<Value>) -> String {
        let index = self.list(list).len();
        match self.slot(list) {
            Some(Value::Array(items)) => items.push(value.into()),
            Some(other) => *other = vec![value.into()].into(),
            None => {}
        }
        format!("{list}.{index}")
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let (parent, last) = key.rsplit_once('.').unwrap_or(("", key));
        match parts(parent).try_fold(&mut self.0, inner)? {
            Value::Table(table) => table.remove(last),
            Value::Array(list) => {
                last.parse().ok().filter(|&index: &usize| index < list.len()).map(|index| list.remove(index))
            }
            _ => None,
        }
    }

    /// Puts an item of a list before the one above it, and returns its new key.
    pub fn move_up(&mut self, item: &str) -> Option<String> {
        let (list, index) = item.rsplit_once('.')?;
        let above = index.parse::<usize>().ok()?.checked_sub(1)?;
        parts(list).try_fold(&mut self.0, inner)?.as_array_mut()?.get_mut(above..above + 2)?.reverse();
        Some(format!("{list}.{above}"))
    }

    pub fn retain(&mut self, list: &str, stays: impl FnMut(&Value) -> bool) {
        if let Some(Value::Array(items)) = parts(list).try_fold(&mut self.0, inner) {
            items.retain(stays);
        }
    }
}
