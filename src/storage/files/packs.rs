//! Packs: a few tallies, sentences, tables and decks, which are copied into a design and are then its own.

use serde::Deserialize;
use toml::{Table, Value};

use super::library::TEMPLATES;
use super::{Source, Tree, kept_design};
use crate::engine::campaign::{Design, Keyword, Provision};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::{advice, slug};

/// The lists of a design that a pack may add to.
const LISTS: [&str; 5] = ["tallies", "seasons", "when", "tables", "decks"];

#[derive(Clone, Debug, Deserialize)]
pub struct Pack {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub about: String,
    listed: u8,

    #[serde(flatten)]
    parts: Table,
}

/// A pack, or any table in one, may have `needs` and `unless`: lists of what a war must have, and must not.
fn suits(part: &Table, provisions: &[Provision]) -> bool {
    let listed = |key| part.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    let is_there = |id: &str| provisions.iter().any(|provision| provision.id() == id);
    listed("needs").all(is_there) && !listed("unless").any(is_there)
}

fn prune(value: &mut Value, provisions: &[Provision]) {
    match value {
        Value::Array(list) => {
            list.retain(|item| item.as_table().is_none_or(|part| suits(part, provisions)));
            list.iter_mut().for_each(|item| prune(item, provisions));
        }
        Value::Table(part) => {
            part.retain(|key, _| !["needs", "unless"].contains(&key));
            part.iter_mut().for_each(|(_, inner)| prune(inner, provisions));
        }
        _ => {}
    }
}

impl Pack {
    pub fn all() -> Vec<Pack> {
        let read = |file: &include_dir::File| {
            let id = file.path().file_stem()?.to_str()?.to_owned();
            Some(Pack { id, ..toml::from_str(file.contents_utf8()?).ok()? })
        };
        let mut packs: Vec<Pack> =
            TEMPLATES.get_dir("packs").into_iter().flat_map(|folder| folder.files()).filter_map(read).collect();
        packs.sort_by_key(|pack| pack.listed);
        packs
    }

    /// By its id or its name.
    pub fn find(wanted: &str) -> Result<Pack> {
        let all = Self::all();
        match all.iter().find(|pack| pack.id == slug(wanted) || slug(&pack.name) == slug(wanted)) {
            Some(pack) => Ok(pack.clone()),
            None => refuse!("\"{wanted}\" is not a pack. {}", advice(wanted, all.iter().map(|pack| pack.id.as_str()))),
        }
    }

    pub fn suits(&self, design: &Design) -> bool {
        suits(&self.parts, &design.provisions())
    }

    pub fn is_in(&self, design: &Design) -> bool {
        design.rulebook.packs.contains(&self.id)
    }

    /// A tally that the design has already is shared with the pack. Each of its `sets` names a key of the design, and
    /// sets it `to` a value, gives it a `default`, or with neither removes it.
    pub fn add_to(&self, tree: &mut Tree, design: &Design) -> Result<()> {
        if self.is_in(design) {
            refuse!("{} already has the pack {}.", design.name, self.name);
        } else if !self.suits(design) {
            refuse!(
                "The pack {} makes no sense in a campaign like {}. `list packs` says what each is for.",
                self.name,
                design.name
            );
        }
        let mut parts = Value::Table(self.parts.clone());
        prune(&mut parts, &design.provisions());
        for list in LISTS {
            let taken = tree.column(list, "id");
            for part in parts.get(list).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table) {
                let id = part
                    .get("id")
                    .and_then(Value::as_str)
                    .filter(|id| taken.iter().any(|own| own.eq_ignore_ascii_case(id)));
                let mut part = part.clone();
                match (id, list) {
                    (Some(_), "tallies") => continue,
                    (Some(id), "when") => _ = part.insert("id".to_owned(), format!("{}-{id}", self.id).into()),
                    (Some(id), _) => refuse!(
                        "{} has a \"{id}\" of its own, and so has the pack {}. Rename yours first.",
                        design.name,
                        self.name
                    ),
                    (None, _) => {}
                }
                part.insert("pack".to_owned(), self.id.as_str().into());
                tree.push(list, part);
            }
        }
        for setting in parts.get("sets").and_then(Value::as_array).into_iter().flatten() {
            let key = setting.get("key").and_then(Value::as_str).unwrap_or_default();
            match (setting.get("to"), setting.get("default")) {
                (Some(value), _) => tree.set(key, value.clone()),
                (_, Some(value)) if !tree.has(key) => tree.set(key, value.clone()),
                (_, Some(_)) => {}
                (None, None) => _ = tree.remove(key),
            }
        }
        Ok(())
    }

    pub fn remove_from(&self, tree: &mut Tree) {
        for list in LISTS {
            tree.retain(list, |part| part.get("pack").and_then(Value::as_str) != Some(&self.id));
            if tree.list(list).is_empty() {
                tree.remove(list);
            }
        }
    }
}

impl Source {
    /// Of a campaign's design.
    pub fn with_pack(&self, pack: &Pack) -> Result<Self> {
        let mut tree = self.tree()?;
        pack.add_to(&mut tree, &kept_design(&self.text)?)?;
        self.rewritten(&tree)
    }
}
