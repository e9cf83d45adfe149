//! What each editor asks for. The forms are data, in `templates/forms`, and name the same keys as the files.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Value;

use super::posts::free_post;
use super::values::{livery, unused};
use crate::engine::campaign::Factor;
use crate::engine::fault::{Fault, Result};
use crate::engine::text::{capitalised, slug, tidy};
use crate::storage::files::{FileKind, Tree};

const OWN_RULES: &str = include_str!("../../../templates/forms/own-rules.toml");
const UNIT: &str = include_str!("../../../templates/forms/unit.toml");

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum InputKind {
    #[default]
    Number,
    Decimal,
    Text,
    Prose,
    Flag,
    One,
    Some,
    Colour,
    /// So many parts in so many.
    Share,
    Numbers,
    Names,
    /// Names that the file needs as ids.
    Ids,
    /// A number for each of some choices.
    Each,
    Table,
    List,
    Units,
    Effect,
    /// A side, and some of its formations.
    Force,
    /// What follows each result of a battle.
    Next,
    /// The switches of a rule file's options.
    Options,
    Amount,
    Conditions,
    Actions,
    /// Prose for the diary, with blanks for names.
    Words,
    /// What it stands in, in English. It has no key.
    ReadBack,
    /// A box to paste its list from.
    Paste,
    /// The kind of each link of the place whose id it is.
    Ways,
    Months,
    Packs,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Field {
    pub key: String,
    pub label: String,
    pub is: InputKind,
    pub hint: String,
    pub range: [i64; 2],
    /// What its figure counts, such as `formations`.
    pub unit: String,
    pub has_no_dice: bool,
    /// Its items are taken in order, so they can be moved.
    pub is_ordered: bool,
    /// Its choices, each perhaps with a colon and its words; or the name of a list of them that depends on the design.
    pub choices: Vec<String>,
    pub from: String,
    /// What it starts as: when it is switched on, or when an item is added to its list.
    pub usual: Option<Value>,
    /// It may be left out, and the label then says what that means.
    pub none: Option<String>,
    /// The fields of a table, or of each item of a list.
    group: String,
    /// It belongs only with these methods.
    when: Vec<String>,
    /// It is asked for only in a design that meets this: see `meets`.
    needs: String,
    /// It is measured in the rules' own unit of distance.
    pub is_distance: bool,
    /// What a new item is given: a `name`, an `id`, a `word` for an id, a `side`, a `place` or the next total `from`.
    pub gives: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormPage {
    pub name: String,
    #[serde(default)]
    pub fields: Vec<Field>,
    #[serde(default)]
    needs: String,
    /// It is the page for the map, the board or the rulings.
    #[serde(default)]
    pub shows: String,
}

#[derive(Debug, Deserialize)]
pub struct Form {
    pages: Vec<FormPage>,
    groups: BTreeMap<String, Vec<Field>>,
}

/// A field that carries a dagger.
pub struct Ruling<'a> {
    pub heading: String,
    /// The table that it is in.
    pub parent: String,
    pub field: &'a Field,
}

/// `grid | distances` is met by either key, `melee.adds = factor` by that value, and `!= ` by any other. A key that starts
/// with a full stop is in the table in hand.
fn meets(tree: &Tree, parent: &str, needs: &str) -> bool {
    let whole = |key: &str| if key.starts_with('.') { format!("{parent}{key}") } else { key.to_owned() };
    needs.split(" | ").any(|need| match (need.split_once(" = "), need.split_once(" != ")) {
        (Some((key, value)), _) => tree.text(&whole(key)) == value,
        (_, Some((key, value))) => tree.has(&whole(key)) && tree.text(&whole(key)) != value,
        _ => tree.has(&whole(need)),
    })
}

/// One word, which is not a number, a die or a count.
fn tally_id(name: &str) -> String {
    let id = slug(name).replace('-', "_");
    if id != "all" && matches!(Factor::parse(&id), Ok(Factor::Tally(_))) { id } else { format!("my_{id}") }
}

impl Field {
    /// With its unit, if it is a distance.
    pub fn label_in(&self, tree: &Tree) -> String {
        match tree.text("distances.in") {
            _ if !self.is_distance => self.label.clone(),
            "" => format!("{}, in squares", self.label),
            unit => format!("{}, in {unit}", self.label),
        }
    }

    pub fn under(&self, parent: &str) -> String {
        if parent.is_empty() { self.key.clone() } else { format!("{parent}.{}", self.key) }
    }

    pub fn applies(&self, tree: &Tree, parent: &str) -> bool {
        meets(tree, parent, &self.needs)
            && (self.when.is_empty() || self.when.iter().any(|method| method == tree.text(&format!("{parent}.method"))))
    }

    /// Adds an item to its list, and returns the item's key.
    pub fn add(&self, tree: &mut Tree, list: &str, name: &str) -> String {
        let name = Some(tidy(name)).filter(|name| !slug(name).is_empty()).unwrap_or_else(|| capitalised(&self.hint));
        let mut item = toml::Table::new();
        for key in &self.gives {
            let taken = tree.column(list, key);
            match key.as_str() {
                "id" => item.insert(key.clone(), unused(&slug(&name), "-", &taken).into()),
                "word" => item.insert("id".to_owned(), unused(&tally_id(&name), "_", &tree.column(list, "id")).into()),
                "from" => {
                    let ends = tree
                        .keys_of(list)
                        .flat_map(|row| ["from", "to"].map(|end| tree.number(&format!("{row}.{end}"))));
                    item.insert(key.clone(), Tree::figure(ends.flatten().fold(0.0, f64::max) + 1.0))
                }
                "place" => {
                    free_post(tree, tree.text("sides.0.id")).and_then(|post| item.insert(key.clone(), post.into()))
                }
                "side" => item.insert(key.clone(), tree.text("sides.0.id").into()),
                _ => item.insert(key.clone(), unused(&name, " ", &taken).into()),
            };
        }
        item.extend(self.usual.iter().filter_map(Value::as_table).flat_map(|usual| usual.clone()));
        for key in ["each", "of"].into_iter().filter(|_| !tree.has("sides")) {
            item.get_mut(key).into_iter().for_each(|kind| *kind = "war".into());
        }
        if list == "sides" {
            item.extend(livery(tree));
        }
        tree.push(list, item)
    }
}

impl Ruling<'_> {
    /// The player has put the book's rule in place of ours.
    pub fn take_off_dagger(&self, tree: &mut Tree) {
        let ours = format!("{}.ours", self.parent);
        if tree.is_on(&ours) {
            tree.remove(&ours);
        }
        tree.retain(&ours, |key| key.as_str() != Some(&self.field.key));
    }
}

impl Form {
    pub fn of(kind: FileKind) -> Result<Self> {
        let text = match kind {
            FileKind::Rules => include_str!("../../../templates/forms/rules.toml").to_owned(),
            FileKind::Scenarios => [include_str!("../../../templates/forms/scenario.toml"), UNIT].concat(),
            _ => [include_str!("../../../templates/forms/campaign.toml"), UNIT, OWN_RULES].concat(),
        };
        toml::from_str(&text).map_err(|error| Fault::new(format!("The editor’s own form is faulty: {error}")))
    }

    pub fn pages<'a>(&'a self, tree: &Tree) -> Vec<&'a FormPage> {
        self.pages.iter().filter(|page| meets(tree, "", &page.needs)).collect()
    }

    /// The page that a dotted key is changed on.
    pub fn page_of(&self, tree: &Tree, key: &str) -> Option<usize> {
        let pages = self.pages(tree);
        let is_within =
            |one: &str, other: &str| !other.is_empty() && (one == other || one.starts_with(&format!("{other}.")));
        let has = |page: &&FormPage| page.fields.iter().any(|field| is_within(key, &field.key));
        let is_drawn = ["map", "chain", "track"].iter().any(|theatre| is_within(key, theatre));
        let has_part = |page: &&FormPage| {
            if is_drawn { page.shows == "plan" } else { page.fields.iter().any(|field| is_within(&field.key, key)) }
        };
        pages.iter().position(has).or_else(|| pages.iter().position(has_part))
    }

    pub fn group(&self, name: &str) -> &[Field] {
        self.groups.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn inside(&self, field: &Field) -> &[Field] {
        self.group(if field.is == InputKind::Units { "unit" } else { &field.group })
    }

    /// A table's method has changed: the keys of the old one go, and those that the new one needs come.
    pub fn change_method(tree: &mut Tree, parent: &str, fields: &[Field]) {
        for field in fields.iter().filter(|field| !field.when.is_empty()) {
            let key = field.under(parent);
            if !fields.iter().any(|other| other.key == field.key && other.applies(tree, parent)) {
                tree.remove(&key);
                tree.retain(&format!("{parent}.ours"), |ours| ours.as_str() != Some(&field.key));
            } else if field.applies(tree, parent) && field.none.is_none() && !tree.has(&key) {
                // The two ends of a pack of cards start as different sides.
                let side = (field.from == "sides")
                    .then(|| tree.text(&format!("sides.{}.id", u8::from(field.key == "black"))).into());
                let usual =
                    side.or(field.usual.clone().filter(|usual| field.is != InputKind::List || usual.is_array()));
                usual.into_iter().for_each(|usual| tree.set(&key, usual));
            }
        }
    }

    pub fn rulings<'a>(&'a self, tree: &Tree) -> Vec<Ruling<'a>> {
        let mut rulings = Vec::new();
        self.pages.iter().for_each(|page| self.gather(tree, ("", ""), &page.fields, &mut rulings));
        rulings
    }

    fn gather<'a>(
        &'a self,
        tree: &Tree,
        (parent, heading): (&str, &str),
        fields: &'a [Field],
        rulings: &mut Vec<Ruling<'a>>,
    ) {
        let ours = format!("{parent}.ours");
        for field in fields.iter().filter(|field| field.applies(tree, parent)) {
            let key = field.under(parent);
            if tree.texts(&ours).contains(&field.key)
                || tree.is_on(&ours) && ["add", "text"].contains(&field.key.as_str())
            {
                rulings.push(Ruling { heading: heading.to_owned(), parent: parent.to_owned(), field });
            } else if field.is == InputKind::Table {
                self.gather(tree, (&key, &field.label), self.inside(field), rulings);
            } else if field.is == InputKind::List {
                for item in tree.keys_of(&key) {
                    let name = Some(tree.text(&format!("{item}.name")))
                        .filter(|name| !name.is_empty())
                        .unwrap_or(&field.label);
                    let heading = if heading.is_empty() { name.to_owned() } else { format!("{heading}: {name}") };
                    self.gather(tree, (&item, &heading), self.inside(field), rulings);
                }
            }
        }
    }
}
