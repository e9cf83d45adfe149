//! The control for each kind of value in a form. None changes a value that the player has not touched.

use egui::{DragValue, Ui};
use toml::Value;

use super::form::{FieldSlot, Filling};
use crate::app::editor::{InputKind, with_side_blanks, with_side_names};
use crate::engine::army::Colour;
use crate::engine::text::{slug, tidy};
use crate::storage::files::Tree;
use crate::window::widgets::{self, labelled, menu_choice, muted, small_link, text_box, text_field};

pub(super) type MenuEntries = Vec<(String, String)>;

pub(super) fn figure(
    ui: &mut Ui,
    about: &str,
    mut number: f64,
    [least, most]: [i64; 2],
    decimals: usize,
) -> Option<f64> {
    let drag = DragValue::new(&mut number)
        .range(least..=most)
        .clamp_existing_to_range(false)
        .speed(0.06)
        .max_decimals(decimals);
    let is_changed = ui.add_sized([58.0, 26.0], drag.update_while_editing(false)).accessible_name(about).changed();
    is_changed.then(|| if decimals == 0 { number.round() } else { number })
}

/// A drop-down list at the right of its label. A value that is not among the choices is shown as it is written.
pub(super) fn one_of(ui: &mut Ui, [label, about]: [&str; 2], now: &str, mut choices: MenuEntries) -> Option<String> {
    if choices.iter().all(|(id, _)| id != now) {
        choices.push((now.to_owned(), crate::engine::text::capitalised(now)));
    }
    let mut value = now.to_owned();
    let width = (ui.available_width() * if label.len() < 6 { 0.8 } else { 0.56 }).floor();
    labelled(ui, label, |ui| _ = widgets::cell(ui, width, |ui| menu_choice(ui, about, &mut value, &choices)));
    (value != now).then_some(value)
}

/// A drop-down list of boxes to tick. Returns whether any changed.
pub(super) fn ticks(
    ui: &mut Ui,
    [label, about, none]: [&str; 3],
    ticked: &mut Vec<String>,
    choices: &MenuEntries,
) -> bool {
    let before = ticked.clone();
    let width = (ui.available_width() * 0.56).floor();
    let name = |id: &String| choices.iter().find(|choice| choice.0 == *id).map_or(id, |choice| &choice.1).clone();
    let all = if ticked.is_empty() { none.to_owned() } else { ticked.iter().map(name).collect::<Vec<_>>().join(", ") };
    let list = egui::ComboBox::from_id_salt(about).selected_text(&all).width(width).truncate();
    let boxes = |ui: &mut Ui| {
        for (id, name) in choices {
            let mut is_on = ticked.contains(id);
            if ui.checkbox(&mut is_on, name).changed() {
                ticked.retain(|other| other != id);
                ticked.extend(is_on.then(|| id.clone()));
            }
        }
    };
    let shown =
        |ui: &mut Ui| list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, boxes).response;
    labelled(ui, label, |ui| drop(widgets::cell(ui, width, shown).accessible_name(about).on_hover_text(&all)));
    *ticked != before
}

impl Filling<'_> {
    pub(super) fn choices(&self, slot: &FieldSlot) -> MenuEntries {
        let from = &slot.field.from;
        let of_rules = from.starts_with("rule-").then(|| self.menus(&slot.key)?.choices(from, self.tree, &slot.key));
        of_rules.flatten().unwrap_or_else(|| self.offers.choices(slot.field, self.tree, self.rules))
    }

    /// An empty value is left out, where that is allowed.
    fn put(&mut self, slot: &FieldSlot, value: impl Into<Value>, is_empty: bool) {
        if is_empty && slot.field.usual == Some(true.into()) {
            self.tree.set(&slot.key, true)
        } else if is_empty && slot.field.none.is_some() {
            _ = self.tree.remove(&slot.key)
        } else {
            self.tree.set(&slot.key, value)
        }
    }

    pub(super) fn input(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        match slot.field.is {
            InputKind::Number | InputKind::Decimal | InputKind::Share => self.figures(ui, slot),
            InputKind::Text | InputKind::Prose | InputKind::Numbers | InputKind::Names | InputKind::Ids => {
                self.typed(ui, slot)
            }
            InputKind::Words => {
                self.typed(ui, slot);
                self.blanks(ui, slot);
            }
            InputKind::Amount => self.amount(ui, slot),
            InputKind::Conditions => self.conditions(ui, slot),
            InputKind::Actions => self.actions(ui, slot),
            InputKind::ReadBack => self.show_read_back(ui, slot),
            InputKind::Paste => self.paste(ui, slot),
            InputKind::Ways => self.ways(ui, slot),
            InputKind::Months => self.months(ui, slot),
            InputKind::Packs => self.packs(ui),
            InputKind::Flag if slot.field.usual == Some(true.into()) && !self.tree.has(&slot.key) => {
                if ui.checkbox(&mut true, &slot.label).changed() {
                    self.tree.set(&slot.key, false);
                }
            }
            InputKind::Flag => self.flag(ui, &slot.key, &slot.label),
            InputKind::One => self.one(ui, slot),
            InputKind::Some => self.some(ui, slot),
            InputKind::Each => self.each(ui, slot),
            InputKind::Effect => self.effect(ui, slot),
            InputKind::Force => self.force(ui, slot),
            InputKind::Next => self.next(ui, slot),
            InputKind::Options => {
                for option in self.tree.keys_of(&slot.key) {
                    let [name, about] =
                        ["name", "about"].map(|key| self.tree.text(&format!("{option}.{key}")).to_owned());
                    self.flag(ui, &format!("{option}.on"), &name);
                    ui.indent(&option, |ui| muted(ui, about));
                }
            }
            InputKind::Colour => labelled(ui, &slot.label, |ui| {
                let mut colour = Colour::try_from(self.tree.text(&slot.key).to_owned()).unwrap_or(Colour::BLACK);
                if widgets::colour_choice(ui, &slot.about, &mut colour) {
                    self.tree.set(&slot.key, colour.deepened().to_string());
                }
            }),
            InputKind::Table | InputKind::List | InputKind::Units => {}
        }
        // In a field that is typed into, the hint stands inside.
        use InputKind::{Amount, Flag, Number, One, Options, Share};
        if matches!(slot.field.is, One | Options | Number | Share | Flag | Amount) && !slot.field.hint.is_empty() {
            muted(ui, &slot.field.hint);
        }
    }

    fn flag(&mut self, ui: &mut Ui, key: &str, label: &str) {
        let mut is_on = self.tree.is_on(key);
        if ui.checkbox(&mut is_on, label).changed() {
            self.tree.set(key, is_on);
        }
    }

    fn figures(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let field = slot.field;
        let key = &slot.key;
        let usual = field.usual.as_ref().and_then(Value::as_integer).unwrap_or(0) as f64;
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if !field.unit.is_empty() && (self.tree.has(key) || field.none.is_none()) {
                    ui.add_sized([0.0, 26.0], egui::Label::new(&field.unit).extend());
                }
                let mut edit = |ui: &mut Ui, key: &str, about: &str, range| {
                    let now = self.tree.number(key);
                    let new = (now.is_some() || field.none.is_none()).then(|| {
                        figure(
                            ui,
                            about,
                            now.unwrap_or(usual),
                            range,
                            if field.is == InputKind::Decimal { 2 } else { 0 },
                        )
                    });
                    if let Some(new) = new.flatten() {
                        self.tree.set_number(key, new);
                    }
                    now.is_some()
                };
                if field.is != InputKind::Share {
                    edit(ui, key, &slot.about, field.range);
                } else if edit(ui, &format!("{key}.1"), &format!("{}, of", slot.about), [1, 100]) {
                    ui.label("in");
                    edit(ui, &format!("{key}.0"), &slot.about, [1, 100]);
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                    if field.none.is_some() { _ = self.switch(ui, slot) } else { _ = ui.label(&slot.label) }
                });
            });
        });
    }

    /// While a list is being typed its text is kept as it is, since a comma or a space means nothing yet.
    fn typed(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let field = slot.field;
        let id = ui.scope_id().with("typed");
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let written = match self.tree.get(&slot.key) {
            Some(Value::Array(list)) => list.iter().map(plain).collect::<Vec<_>>().join(", "),
            other => other.map(plain).unwrap_or_default(),
        };
        let names_sides = field.from == "sides";
        let written = if names_sides { with_side_names(self.tree, &written) } else { written };
        let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or(written);
        let hint = if field.hint.is_empty() { field.none.as_deref().unwrap_or_default() } else { &field.hint };
        // A slot is called after its owner, whose name may be the very thing that is being typed.
        let mut edit = |ui: &mut Ui, width: f32| {
            let response = match field.is {
                InputKind::Prose | InputKind::Words => text_box(ui, &field.key, hint, &mut text, 2),
                _ => text_field(ui, &field.key, hint, &mut text, width),
            };
            response.accessible_name(&slot.about)
        };
        let mut response = None;
        if field.is == InputKind::Text && slot.label.len() < 20 {
            let width = (ui.available_width() * 0.7).floor();
            labelled(ui, &slot.label, |ui| response = Some(edit(ui, width)));
        } else {
            ui.label(&slot.label);
            response = Some(edit(ui, ui.available_width()));
        }
        let numbers =
            text.split([',', ' ', ';']).filter_map(|part| part.replace('–', "-").parse().ok()).map(Tree::figure);
        match field.is {
            _ if !response.as_ref().is_some_and(egui::Response::changed) => {}
            InputKind::Numbers => self.put(slot, numbers.collect::<Vec<_>>(), false),
            InputKind::Names => {
                self.put(slot, text.split(',').map(tidy).filter(|name| !name.is_empty()).collect::<Vec<_>>(), false)
            }
            InputKind::Ids => {
                self.put(slot, text.split(',').map(slug).filter(|id| !id.is_empty()).collect::<Vec<_>>(), false)
            }
            _ if names_sides => self.put(slot, with_side_blanks(self.tree, &text), false),
            _ => self.put(slot, text.as_str(), text.trim().is_empty()),
        }
        if response.is_some_and(|response| response.has_focus()) {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
    }

    fn one(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let none = slot.field.none.iter().map(|label| (String::new(), label.clone()));
        let choices: MenuEntries = none.chain(self.choices(slot)).collect();
        if slot.field.from == "rule-targets" && choices.len() == 1 && !self.tree.has(&slot.key) {
            return;
        }
        let usual = slot.field.usual.as_ref().and_then(Value::as_str).filter(|_| !self.tree.has(&slot.key));
        let now = usual.unwrap_or(self.tree.text(&slot.key)).to_owned();
        let rules = self.rules.filter(|_| slot.field.from == "rules");
        let (bare, options) = now.split_at(rules.and(now.find('+')).unwrap_or(now.len()));
        if let Some(new) = one_of(ui, [&slot.label, &slot.about], bare, choices) {
            self.put(slot, new.as_str(), new.is_empty());
        }
        if rules.is_none_or(|rules| rules.set.options.is_empty()) {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            // An option that the rule file itself switches on is not the campaign's to switch off.
            for option in rules.iter().flat_map(|rules| &rules.set.options) {
                let mut is_on = option.on;
                let mut on = options.split('+').filter(|id| !id.is_empty()).collect::<Vec<_>>();
                let is_ours = !is_on || on.contains(&option.id.as_str());
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                if ui
                    .add_enabled(is_ours, egui::Checkbox::new(&mut is_on, &option.name))
                    .on_hover_text(&option.about)
                    .changed()
                {
                    on.retain(|id| *id != option.id);
                    on.extend(is_on.then_some(option.id.as_str()));
                    self.tree.set(&slot.key, [&[bare], &on[..]].concat().join("+"));
                }
            }
        });
    }

    fn some(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let mut ticked = self.tree.texts(&slot.key);
        let choices = self.choices(slot);
        if !choices.is_empty()
            && ticks(
                ui,
                [&slot.label, &slot.about, slot.field.none.as_deref().unwrap_or("None")],
                &mut ticked,
                &choices,
            )
        {
            self.put(slot, ticked.clone(), ticked.is_empty());
        }
    }

    fn each(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let (given, free): (MenuEntries, MenuEntries) =
            self.choices(slot).into_iter().partition(|(id, _)| self.tree.has(&format!("{}.{id}", slot.key)));
        let mut added = None;
        labelled(ui, &slot.label, |ui| {
            added = (!free.is_empty()).then(|| widgets::pick(ui, "Add", &slot.about, &free)).flatten()
        });
        ui.indent("each", |ui| {
            for (id, name) in given {
                let key = format!("{}.{id}", slot.key);
                labelled(ui, &name, |ui| {
                    if let Some(new) = figure(
                        ui,
                        &format!("{}: {name}", slot.about),
                        self.tree.number(&key).unwrap_or(0.0),
                        slot.field.range,
                        0,
                    ) {
                        self.tree.set_number(&key, new);
                    }
                    if small_link(ui, "Remove", &format!("{}: {name}", slot.about)).clicked() {
                        self.tree.remove(&key);
                    }
                });
            }
        });
        if let Some(id) = &added {
            self.tree
                .set(&format!("{}.{id}", slot.key), slot.field.usual.as_ref().and_then(Value::as_integer).unwrap_or(3));
        }
    }
}
