//! The controls that only a campaign's form has: events, packs, pasted lists, and the forces and sequels of a chain.

use egui::Ui;
use toml::Value;

use super::form::{FieldSlot, Filling};
use super::inputs::{MenuEntries, figure, one_of, ticks};
use crate::app::editor::{paste_cards, paste_rows};
use crate::storage::files::Pack;
use crate::window::widgets::{labelled, muted, text_box};

impl Filling<'_> {
    /// An effect is a word, or a word with a number.
    pub(super) fn effect(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let counted =
            self.tree.get(&slot.key).and_then(Value::as_table).and_then(|effect| effect.keys().next().cloned());
        let now = counted.as_deref().or(self.tree.get(&slot.key).and_then(Value::as_str)).unwrap_or("nothing");
        match one_of(ui, [&slot.label, &slot.about], now, self.choices(slot)) {
            Some(word) if ["nothing", "garrison", "storms"].contains(&word.as_str()) => self.tree.set(&slot.key, word),
            Some(word) => self.tree.set(&slot.key, toml::Table::from_iter([(word, 2.into())])),
            None => counted.map(|word| format!("{}.{word}", slot.key)).into_iter().for_each(|key| {
                labelled(ui, "How much", |ui| {
                    if let Some(new) = figure(
                        ui,
                        &format!("{}: how much", slot.about),
                        self.tree.number(&key).unwrap_or(1.0),
                        [1, 30],
                        0,
                    ) {
                        self.tree.set_number(&key, new);
                    }
                })
            }),
        }
    }

    pub(super) fn packs(&mut self, ui: &mut Ui) {
        static PACKS: std::sync::LazyLock<Vec<Pack>> = std::sync::LazyLock::new(Pack::all);
        let Some(design) = self.draft.design() else { return };
        muted(ui, "Each puts a few tallies, rules and tables on the other pages, where you can change them.");
        for pack in PACKS.iter().filter(|pack| pack.suits(design) || pack.is_in(design)) {
            let mut is_in = pack.is_in(design);
            match ui.checkbox(&mut is_in, &pack.name).changed() {
                true if is_in => self.fault = pack.add_to(self.tree, design).err(),
                true => pack.remove_from(self.tree),
                false => {}
            }
            ui.indent(&pack.id, |ui| muted(ui, &pack.about));
        }
    }

    pub(super) fn ways(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let own = self.tree.text(&slot.key).to_owned();
        let names: Vec<_> =
            self.tree.column("map.places", "id").into_iter().zip(self.tree.column("map.places", "name")).collect();
        for key in self.tree.keys_of("map.links").collect::<Vec<_>>() {
            let link = self.tree.texts(&key);
            let [one, two, kind @ ..] = &link[..] else { continue };
            let Some(other) = [(one, two), (two, one)].into_iter().find(|ends| *ends.0 == own).map(|ends| ends.1)
            else {
                continue;
            };
            let label = format!("To {}", names.iter().find(|place| place.0 == *other).map_or(other, |place| &place.1));
            if let Some(kind) = one_of(
                ui,
                [&label, &format!("{label}: its kind")],
                kind.first().map_or("road", String::as_str),
                self.choices(slot),
            ) {
                self.tree.set(&key, vec![one.clone(), two.clone(), kind]);
            }
        }
    }

    pub(super) fn months(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let name = |month: u8| Some((month.to_string(), chrono::Month::try_from(month).ok()?.name().to_owned()));
        let mut ticked: Vec<String> = self.tree.list(&slot.key).iter().map(Value::to_string).collect();
        if ticks(ui, [&slot.label, &slot.about, "None"], &mut ticked, &(1..=12).filter_map(name).collect()) {
            match ticked.iter().filter_map(|month| month.parse().ok()).collect::<Vec<i64>>() {
                months if months.is_empty() => _ = self.tree.remove(&slot.key),
                months => self.tree.set(&slot.key, months),
            }
        }
    }

    pub(super) fn paste(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let id = ui.scope_id().with("pasted");
        let mut pasted = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_default();
        let owner = slot.key.rsplit_once('.').map_or("", |(owner, _)| owner);
        ui.label(&slot.label);
        text_box(ui, "pasted", &slot.field.hint, &mut pasted, 2).accessible_name(&slot.about);
        if !pasted.trim().is_empty() && ui.button("Use these lines").clicked() {
            let mut tree = self.tree.clone();
            match if owner.starts_with("decks") {
                paste_cards(&mut tree, owner, &pasted)
            } else {
                paste_rows(&mut tree, owner, &pasted)
            } {
                Ok(()) => (*self.tree, pasted) = (tree, String::new()),
                Err(fault) => self.fault = Some(fault),
            }
        }
        ui.data_mut(|data| data.insert_temp(id, pasted));
    }

    pub(super) fn force(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let mut names = self.tree.texts(&slot.key);
        let side = if names.is_empty() { String::new() } else { names.remove(0) };
        let formations = self.tree.column("formations", "side").into_iter().zip(self.tree.column("formations", "name"));
        let of = |side: &str| {
            formations
                .clone()
                .filter(|(own, _)| own == side)
                .map(|(_, name)| (name.clone(), name))
                .collect::<MenuEntries>()
        };
        if let Some(side) = one_of(ui, [&slot.label, &slot.about], &side, self.choices(slot)) {
            let first = of(&side).into_iter().take(1).map(|(name, _)| name);
            self.tree.set(&slot.key, [side].into_iter().chain(first).collect::<Vec<_>>());
        } else if ticks(ui, ["With", &format!("{}: formations", slot.about), "Nobody"], &mut names, &of(&side)) {
            self.tree.set(&slot.key, [vec![side], names].concat());
        }
    }

    pub(super) fn next(&mut self, ui: &mut Ui, slot: &FieldSlot) {
        let stage = slot.key.trim_end_matches(".next");
        let results = ["attacker", "defender"].map(|role| {
            (self.tree.text(&format!("{stage}.{role}.0")).to_owned(), format!("If the {role} wins"), "Not yet said")
        });
        for (result, label, none) in
            results.into_iter().chain([("draw".to_owned(), "If drawn".to_owned(), "As the defender’s")])
        {
            let key = format!("{}.{result}", slot.key);
            let choices = [vec![(String::new(), none.to_owned())], self.choices(slot)].concat();
            match one_of(ui, [&label, &label], self.tree.text(&key), choices) {
                Some(next) if next.is_empty() => _ = self.tree.remove(&key),
                Some(next) if !result.is_empty() => self.tree.set(&key, next),
                _ => {}
            }
        }
    }
}
