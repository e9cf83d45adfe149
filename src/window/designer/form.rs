//! A form drawn from its description: tables, lists, and the dagger on each of our rulings.

use egui::Ui;
use toml::Value;

use crate::app::editor::{Draft, Field, Form, InputKind, Offers, add_army, add_units};
use crate::engine::fault::Fault;
use crate::engine::text::{capitalised, daggered};
use crate::storage::files::{Rules, Tree, find_army};
use crate::window::widgets::{self, bold, entered, eyebrow, muted, small_link, text_field};

/// A form being filled in, for one frame.
pub struct Filling<'a> {
    pub form: &'a Form,
    /// As it stood before this frame.
    pub draft: &'a Draft,
    pub tree: &'a mut Tree,
    pub offers: &'a Offers,
    /// Those that the design's units belong to.
    pub rules: Option<&'a Rules>,
    /// The key of the item whose fields are showing. The items that hold it show theirs too.
    pub open: &'a mut String,
    pub fault: Option<Fault>,
}

/// Where a field stands, and what it is called.
pub struct FieldSlot<'a> {
    pub field: &'a Field,
    pub key: String,
    pub label: String,
    /// For a screen reader: its label, after that of what it belongs to.
    pub about: String,
}

impl Filling<'_> {
    pub fn fields(&mut self, ui: &mut Ui, parent: &str, fields: &[Field], owner: &str) {
        let method = format!("{parent}.method");
        let before = self.tree.text(&method).to_owned();
        for field in fields.iter().filter(|field| field.key != "ours") {
            if field.applies(self.tree, parent) {
                self.field(ui, parent, field, owner);
            }
        }
        if self.tree.text(&method) != before {
            Form::change_method(self.tree, parent, fields);
        }
    }

    pub fn field(&mut self, ui: &mut Ui, parent: &str, field: &Field, owner: &str) {
        let is_ours = self.tree.texts(&format!("{parent}.ours")).contains(&field.key);
        let about = if owner.is_empty() { field.label.clone() } else { format!("{owner}: {}", field.label) };
        let slot =
            FieldSlot { field, key: field.under(parent), label: daggered(field.label_in(self.tree), is_ours), about };
        ui.push_id(&slot.key, |ui| match field.is {
            InputKind::Table => self.table(ui, &slot, owner),
            InputKind::Units if self.tree.is_on(&format!("{parent}.fleet")) => {
                let on_land = self.rules;
                self.rules = self.draft.sea_rules().or(on_land);
                self.list(ui, &slot);
                self.rules = on_land;
            }
            InputKind::List | InputKind::Units => self.list(ui, &slot),
            _ => self.input(ui, &slot),
        });
    }

    fn table(&mut self, ui: &mut Ui, slot: &FieldSlot, owner: &str) {
        let fields = self.form.inside(slot.field);
        let owner = if slot.label.is_empty() { owner } else { &slot.field.label };
        if slot.field.none.is_none() {
            if !slot.label.is_empty() {
                ui.add_space(6.0);
                eyebrow(ui, &slot.label);
            }
            self.fields(ui, &slot.key, fields, owner);
        } else if self.switch(ui, slot) {
            ui.indent("table", |ui| self.fields(ui, &slot.key, fields, owner));
        }
    }

    /// A box that says whether a key is there at all. Returns whether it is.
    pub fn switch(&mut self, ui: &mut Ui, slot: &FieldSlot) -> bool {
        let mut is_on = self.tree.has(&slot.key);
        match (ui.checkbox(&mut is_on, &slot.label).changed(), &slot.field.usual) {
            (true, Some(usual)) if is_on => self.tree.set(&slot.key, usual.clone()),
            (true, _) => _ = self.tree.remove(&slot.key),
            _ => {}
        }
        self.tree.has(&slot.key)
    }

    /// What an item of a list is called, and what else is worth saying of it.
    fn summary(&self, slot: &FieldSlot, item: &str, number: usize) -> (String, String) {
        let text = |key: &str| self.tree.text(&format!("{item}.{key}"));
        if slot.field.gives.iter().any(|key| key == "from") {
            let [from, to] = ["from", "to"].map(|end| self.tree.number(&format!("{item}.{end}")));
            let span = format!(
                "{}{}",
                from.unwrap_or(0.0),
                to.filter(|_| to != from).map(|to| format!("–{to}")).unwrap_or_default()
            );
            return (format!("{span}: {}", self.read_back(item).unwrap_or_default()), String::new());
        }
        let name = ["name", "text", "story", "type"].into_iter().map(text).find(|name| !name.is_empty());
        let side =
            self.tree.find("sides", "id", text("side")).map(|side| self.tree.text(&format!("{side}.name")).to_owned());
        let figure = |key: &str| self.tree.number(&format!("{item}.{key}")).map(|number| number as i32);
        let faces: Vec<String> = self.tree.list(&format!("{item}.on")).iter().map(Value::to_string).collect();
        let note = side
            .or(Some(text("hits")).filter(|scale| !scale.is_empty()).map(str::to_owned))
            .or(figure("add").map(crate::engine::text::signed))
            .or(figure("count").filter(|&count| count > 1).map(|count| format!("× {count}")));
        let name = name.map_or_else(|| format!("{} {number}", capitalised(&slot.field.hint)), str::to_owned);
        (daggered(name, self.tree.is_on(&format!("{item}.ours"))), note.unwrap_or(faces.join(", ")))
    }

    /// One of a list, which opens to show its fields. Returns whether the list is still as it was.
    pub fn item(
        &mut self,
        ui: &mut Ui,
        slot: &FieldSlot,
        item: &str,
        (name, note): (&str, &str),
        fields: impl FnOnce(&mut Self, &mut Ui),
    ) -> bool {
        let is_open = self.open == item || self.open.starts_with(&format!("{item}."));
        let [mut is_clicked, mut is_removed, mut is_moved] = [false; 3];
        let right = |ui: &mut Ui| {
            is_removed = is_open && small_link(ui, "Remove", name).clicked();
            is_moved =
                is_open && slot.field.is_ordered && !item.ends_with(".0") && small_link(ui, "Up", name).clicked();
            muted(ui, note);
        };
        widgets::split(ui, right, |ui| is_clicked = widgets::fold(ui, name, is_open).clicked());
        if is_open {
            ui.indent(item, |ui| fields(self, ui));
        }
        if is_removed {
            self.tree.remove(item);
        }
        if is_moved {
            *self.open = self.tree.move_up(item).unwrap_or_default();
        } else if is_clicked || is_removed {
            *self.open = if is_open { slot.key.clone() } else { item.to_owned() };
        }
        !is_removed && !is_moved
    }

    fn list(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        ui.add_space(6.0);
        ui.label(bold(&slot.label));
        for (number, item) in (1..).zip(self.tree.keys_of(&slot.key)) {
            let (name, note) = self.summary(slot, &item, number);
            let fields =
                |filling: &mut Self, ui: &mut Ui| filling.fields(ui, &item, filling.form.inside(slot.field), &name);
            if !self.item(ui, slot, &item, (&name, &note), fields) {
                break;
            }
        }
        self.adder(ui, slot);
        ui.add_space(4.0);
    }

    /// An item is added by typing its name, and units by typing a line of them.
    fn adder(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        if slot.field.gives.iter().any(|key| key == "from") {
            if ui.button("Add a row").accessible_name(format!("Add: {}", slot.about)).clicked() {
                *self.open = slot.field.add(self.tree, &slot.key, "");
            }
            return;
        }
        let id = ui.scope_id().with("new");
        let is_units = slot.field.is == InputKind::Units;
        let mut typed = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
        let mut is_added = false;
        let mut is_entered = false;
        let hint = match self.rules.filter(|_| is_units) {
            Some(rules) => crate::engine::army::sample_line(&rules.set),
            None => format!("A new {}", slot.field.hint),
        };
        let add = |ui: &mut Ui| is_added = ui.button("Add").accessible_name(format!("Add: {}", slot.about)).clicked();
        widgets::split(ui, add, |ui| {
            is_entered =
                entered(&text_field(ui, &format!("New: {}", slot.about), &hint, &mut typed, ui.available_width()))
        });
        match self.rules.filter(|_| is_units) {
            _ if !(is_added || is_entered) => {}
            Some(rules) => match add_units(
                self.tree,
                &slot.key,
                if typed.is_empty() { &rules.set.types[0].id } else { &typed },
                &rules.set,
            ) {
                Ok(()) => typed.clear(),
                Err(fault) => self.fault = Some(fault),
            },
            None => *self.open = slot.field.add(self.tree, &slot.key, &std::mem::take(&mut typed)),
        }
        ui.data_mut(|data| data.insert_temp(id, typed));
        if let Some(rules) = self.rules.filter(|_| is_units)
            && let Some(army) = widgets::pick(ui, "Add an army from the library", &slot.about, &self.offers.armies)
        {
            self.fault =
                find_army(&army, Some(rules)).map(|read| add_army(self.tree, &slot.key, &read.army, &rules.set)).err();
        }
    }

    /// Every value that is a ruling of ours, wherever it stands in the file.
    pub fn rulings(&mut self, ui: &mut Ui) {
        let rulings = self.form.rulings(self.tree);
        muted(
            ui,
            match rulings.is_empty() {
                true => "No ruling of ours is left in these rules.",
                false => {
                    "Where the published account is silent, we chose these. If your book says otherwise, change the value and take its dagger off."
                }
            },
        );
        for group in rulings.chunk_by(|one, two| one.parent == two.parent) {
            let heading = &group[0].heading;
            ui.separator();
            let is_done = |ui: &mut Ui| {
                if small_link(ui, "Take † off", heading).clicked() {
                    group.iter().for_each(|ruling| ruling.take_off_dagger(self.tree));
                }
            };
            widgets::split(ui, is_done, |ui| drop(widgets::line(ui, bold(heading))));
            group.iter().for_each(|ruling| self.field(ui, &ruling.parent, ruling.field, heading));
        }
    }
}
