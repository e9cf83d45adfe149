//! One value of a file changed, with the rest of its text as it was.

use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::Source;
use crate::engine::fault::{Fault, Result, refuse};

impl Source {
    fn amended(&self, change: impl FnOnce(&mut Item) -> Result<()>) -> Result<Self> {
        let mut document: DocumentMut =
            self.text.parse().map_err(|_| Fault::new("The campaign’s own file cannot be read."))?;
        change(document.as_item_mut())?;
        Ok(Self::embedded(&self.label, document.to_string()))
    }

    /// `key` is dotted, as `calendar.last-turn` or `sides.0.name`. What is not a TOML value is taken as text.
    pub fn with_value(&self, key: &str, typed: &str) -> Result<Self> {
        self.amended(|root| set(root, key, typed.trim().parse().unwrap_or_else(|_| typed.into())))
    }

    pub fn without(&self, key: &str) -> Result<Self> {
        self.amended(|root| find(root, key).map(|item| *item = Item::None))
    }

    pub fn with_text(&self, key: &str, text: &str) -> Result<Self> {
        self.amended(|root| set(root, key, text.into()))
    }

    pub(super) fn without_links(&self, is_cut: impl Fn([&str; 2]) -> bool) -> Result<Self> {
        let stays = |link: &Value| {
            let end = |index| link.as_array().and_then(|ends| ends.get(index)?.as_str()).unwrap_or_default();
            !is_cut([end(0), end(1)])
        };
        self.amended(|root| {
            find(root, "map.links").map(|links| links.as_array_mut().into_iter().for_each(|links| links.retain(&stays)))
        })
    }

    /// A square that had no name is added to the list of places.
    pub fn with_place_name(&self, id: &str, name: &str) -> Result<Self> {
        self.amended(|root| {
            let places = find(root, "map.places")?;
            *places = std::mem::take(places).into_value().map_or(Item::None, Item::Value);
            let Some(places) = places.as_array_mut() else { refuse!("This campaign has no places.") };
            let is_it = |place: &&mut InlineTable| {
                place.get("id").and_then(Value::as_str).is_some_and(|own| own.eq_ignore_ascii_case(id))
            };
            let known = places
                .iter_mut()
                .filter_map(Value::as_inline_table_mut)
                .find(is_it)
                .map(|place| place.insert("name", name.into()));
            if known.is_none() {
                places.push(InlineTable::from_iter([("id", id), ("name", name)]));
            }
            Ok(())
        })
    }
}

fn find<'a>(root: &'a mut Item, key: &str) -> Result<&'a mut Item> {
    let step = |item: &'a mut Item, part: &str| match part.parse::<usize>() {
        Ok(index) => item.get_mut(index),
        Err(_) => item.get_mut(part),
    };
    match key.split('.').try_fold(root, step) {
        Some(item) => Ok(item),
        None => refuse!("\"{key}\" is not a key of this campaign. Use one such as recovery or calendar.last-turn."),
    }
}

fn set(root: &mut Item, key: &str, value: Value) -> Result<()> {
    find(root, key).map(|item| *item = Item::Value(value))
}
