//! The optional rules of a rule set, as boxes to tick.

use egui::Ui;

use crate::fault::Result;
use crate::files::Rules;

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
