//! The controls that only a campaign's form has: events, and the forces and sequels of a chain.

use egui::Ui;
use toml::Value;

use super::form::{FieldSlot, Filling};
use super::inputs::{MenuEntries, figure, one_of, ticks};
use crate::window::widgets::labelled;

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
