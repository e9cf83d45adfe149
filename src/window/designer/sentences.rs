//! A rule's conditions and effects, each under its own words in English.

use egui::Ui;
use toml::Value;

use super::amounts::amount_editor;
use super::form::{FieldSlot, Filling};
use super::inputs::one_of;
use crate::app::editor::RuleMenus;
use crate::engine::campaign::rulebook::{Comparison, Verb};
use crate::engine::campaign::{Claim, Condition, Keyword, Reach};
use crate::engine::text::capitalised;
use crate::window::theme::{palette, rgb};
use crate::window::widgets::{self, bold, menu_choice};

impl<'a> Filling<'a> {
    /// `None` while the design cannot be read at all.
    pub(super) fn menus(&self, key: &str) -> Option<RuleMenus<'a>> {
        Some(RuleMenus::at(self.draft.design()?, &self.rules?.set, self.tree, key))
    }

    pub(super) fn read_back(&self, key: &str) -> Option<String> {
        self.menus(key)?.read_back(self.tree, key)
    }

    pub(super) fn show_read_back(&self, ui: &mut Ui, slot: &FieldSlot) {
        let words = self.read_back(slot.key.trim_end_matches('.')).unwrap_or_default();
        ui.label(egui::RichText::new(words).color(rgb(palette(ui).accent)));
    }

    /// A file may give one where it could give a list.
    fn items_of(&mut self, key: &str) -> Vec<String> {
        if let Some(only) = self.tree.get(key).filter(|value| !value.is_array()).cloned() {
            self.tree.set(key, vec![only]);
        }
        self.tree.keys_of(key).collect()
    }

    pub(super) fn conditions(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let Some(menus) = self.menus(&slot.key) else { return };
        ui.label(bold(&slot.label));
        for item in self.items_of(&slot.key) {
            let title = self.read_back(&item).unwrap_or_else(|| "A condition to put right".to_owned());
            if !self.item(ui, slot, &item, (&title, ""), |filling, ui| filling.condition(ui, &item, &menus)) {
                break;
            }
        }
        let first = menus.factors().into_iter().next().map_or("1".to_owned(), |factor| factor.0);
        let comparisons = [
            ("D6 >= 4".to_owned(), "A throw of the dice…".to_owned()),
            (format!("{first} >= 2"), "Compare two numbers…".to_owned()),
        ];
        if let Some(condition) =
            widgets::pick(ui, "Add a condition", &slot.about, &[&comparisons[..], &menus.claims(None)].concat())
        {
            *self.open = self.tree.push(&slot.key, condition);
        }
    }

    fn condition(&mut self, ui: &mut Ui, key: &str, menus: &RuleMenus) {
        let Ok(before) = Condition::parse(self.tree.text(key)) else { return };
        let mut condition = before.clone();
        match &mut condition.claim {
            Claim::Compare(left, sign, right) => {
                let factors = menus.factors();
                ui.push_id("left", |ui| amount_editor(ui, "This", left, &factors, true));
                let signs: Vec<_> = Comparison::ALL.iter().map(|&sign| (sign, capitalised(sign.phrase()))).collect();
                menu_choice(ui, "Comparison", sign, &signs);
                ui.push_id("right", |ui| amount_editor(ui, "That", right, &factors, true));
            }
            Claim::Word { reach, id, .. } => {
                let whom = [vec![(String::new(), "Itself".to_owned())], menus.reaches(|_| true)].concat();
                if let Some(new) = one_of(ui, ["About", "Condition: about"], reach.map_or("", Reach::id), whom) {
                    *reach = Reach::find(&new);
                }
                *id = one_of(ui, ["That", "Condition: that"], id, menus.claims(*reach)).unwrap_or(id.clone());
            }
        }
        ui.checkbox(&mut condition.is_negated, "The opposite must be so");
        if condition != before {
            self.tree.set(key, condition.to_string());
        }
    }

    pub(super) fn actions(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let Some(menus) = self.menus(&slot.key) else { return };
        ui.label(bold(&slot.label));
        for item in self.items_of(&slot.key) {
            let verb = self.tree.get(&item).and_then(Value::as_table).and_then(Verb::in_table);
            let title =
                self.read_back(&item).unwrap_or_else(|| verb.map_or("An effect to put right", Verb::label).to_owned());
            let fields = |filling: &mut Self, ui: &mut Ui| {
                filling.fields(ui, &item, filling.form.group(&verb.map(group_of).unwrap_or_default()), "Effect");
                filling.fields(ui, &item, filling.form.group("any-effect"), "Effect");
            };
            if !self.item(ui, slot, &item, (&title, ""), fields) {
                break;
            }
        }
        if let Some(verb) =
            widgets::pick(ui, "Add an effect", &slot.about, &menus.verbs()).as_deref().and_then(Verb::find)
        {
            self.add_action(&slot.key, verb);
        }
    }

    /// Each of its fields starts as is usual, or as its first choice.
    fn add_action(&mut self, list: &str, verb: Verb) {
        let item = self.tree.push(list, toml::Table::from_iter([(verb.id().to_owned(), true.into())]));
        for field in self.form.group(&group_of(verb)) {
            let slot = FieldSlot { field, key: field.under(&item), label: String::new(), about: String::new() };
            let value = field.usual.clone().or_else(|| Some(self.choices(&slot).into_iter().next()?.0.into()));
            value.into_iter().for_each(|value| self.tree.set(&slot.key, value));
        }
        *self.open = item;
    }

    /// A menu of the names and figures that can go into some words.
    pub(super) fn blanks(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let blanks = self.menus(&slot.key).map(|menus| menus.blanks()).unwrap_or_default();
        if let Some(blank) = widgets::pick(ui, "Put in a name or a number", &slot.about, &blanks) {
            self.tree.set(&slot.key, format!("{} {{{blank}}}", self.tree.text(&slot.key).trim_end()).trim_start());
        }
    }
}

fn group_of(verb: Verb) -> String {
    format!("effect-{}", verb.id())
}
