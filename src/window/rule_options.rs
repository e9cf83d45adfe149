//! The optional rules of a rule set, as boxes to tick.

use egui::Ui;

use crate::engine::fault::Result;
use crate::storage::files::Rules;

/// Returns the rules as they now are, if a box was changed.
pub fn show(ui: &mut Ui, rules: &Rules) -> Option<Result<Rules>> {
    let mut changed = None;
    if !rules.set.options.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 2.0;
            for option in &rules.set.options {
                let mut on = option.on;
                if ui.checkbox(&mut on, &option.name).on_hover_text(&option.about).changed() {
                    changed = Some(rules.with_option(&option.id, on));
                }
            }
        });
    }
    changed
}

/// A list of rule sets, by id or path, with the options of the one in hand. Returns the rules if they were changed.
pub fn choose(ui: &mut Ui, about: &str, rules: &Rules, listed: &[(String, String)]) -> Option<Result<Rules>> {
    let mut id = rules.source.label.clone();
    let unlisted = listed.iter().all(|(other, _)| *other != id).then(|| (id.clone(), rules.set.name.clone()));
    let listed: Vec<_> = listed.iter().cloned().chain(unlisted).collect();
    let other = super::widgets::menu_choice(ui, about, &mut id, &listed).then(|| Rules::find(&id));
    show(ui, rules).or(other)
}

/// How a rule file from outside the library is listed.
pub fn own_file_name(rules: &Rules) -> String {
    format!("{} (your file)", rules.set.name)
}
