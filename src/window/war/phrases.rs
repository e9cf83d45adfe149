//! The player's own phrases for the diary.

use egui::Ui;

use crate::present::prose::{OwnPhrases, PhraseGroup, PhraseSet};
use crate::window::intent::{Intent, Intents};
use crate::window::widgets::{self, bold, entered, menu_choice, muted, small_link, text_field, warning};

#[derive(Default)]
pub struct PhraseEditor {
    group: usize,
    set: usize,
    typed: String,
    /// A blank has been clicked in, which took the keyboard from the field.
    wants_focus: bool,
    /// Why what was typed cannot be added.
    refusal: Option<String>,
}

impl PhraseEditor {
    /// Returns whether it is still open.
    pub fn show(&mut self, context: &egui::Context, own: &OwnPhrases, intents: &mut Intents) -> bool {
        widgets::dialog(context, "Your own phrases", 760.0, |ui| {
            // So that it does not jump about as sets are chosen.
            ui.set_min_height(context.content_rect().height() - 120.0);
            ui.label("The diary takes turns with your phrases and its own, in all your wars, past days included.");
            let Some(set) = self.choose_set(ui) else { return };
            ui.separator();
            ui.label(bold(&set.when));
            self.write(ui, set, own, intents);
            for (index, phrase) in own.of(set).iter().enumerate() {
                ui.horizontal_wrapped(|ui| {
                    ui.label(phrase);
                    let remove = small_link(ui, "Remove", &format!("phrase {}", index + 1));
                    intents.when(remove.clicked(), Intent::RemovePhrase(set, phrase.clone()));
                });
            }
            ui.separator();
            ui.label(bold("What the diary says already"));
            set.phrases.iter().for_each(|phrase| drop(muted(ui, phrase)));
        })
    }

    fn choose_set(&mut self, ui: &mut Ui) -> Option<&'static PhraseSet> {
        let groups = PhraseGroup::all();
        let names: Vec<_> = groups.iter().map(|group| group.name.clone()).enumerate().collect();
        if menu_choice(ui, "Part of the diary", &mut self.group, &names) {
            self.set = 0;
        }
        let sets = &groups.get(self.group)?.sets;
        let names: Vec<_> = sets.iter().map(|set| set.when.clone()).enumerate().collect();
        menu_choice(ui, "When", &mut self.set, &names);
        sets.get(self.set)
    }

    fn write(&mut self, ui: &mut Ui, set: &'static PhraseSet, own: &OwnPhrases, intents: &mut Intents) {
        let field = text_field(ui, "Your phrase", "Type a phrase of your own", &mut self.typed, ui.available_width());
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        let blanks = set.blanks();
        if !blanks.is_empty() {
            muted(ui, "Click a blank to put it in. The diary fills it from the record.");
        }
        ui.horizontal_wrapped(|ui| {
            for (name, about) in blanks {
                if ui.button(format!("[{name}]")).on_hover_text(about).clicked() {
                    self.typed = format!("{} [{name}] ", self.typed.trim_end()).trim_start().to_owned();
                    let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
                    let end = egui::text::CCursor::new(self.typed.chars().count());
                    state.cursor.set_char_range(Some(egui::text::CCursorRange::one(end)));
                    state.store(ui.ctx(), field.id);
                    self.wants_focus = true;
                    ui.ctx().request_repaint();
                }
            }
        });
        if ui.button("Add this phrase").clicked() || entered(&field) {
            // A blank that was clicked in has a space after it, which a stop or a comma does not want.
            let phrase = [".", ",", "!", "?", ":", ";", "’s", "'s"]
                .iter()
                .fold(self.typed.clone(), |text, mark| text.replace(&format!("] {mark}"), &format!("]{mark}")));
            self.refusal = own.clone().add(set, &phrase).err().map(|fault| fault.to_string());
            if self.refusal.is_none() {
                self.typed.clear();
                intents.push(Intent::AddPhrase(set, phrase));
            }
        }
        if let Some(refusal) = &self.refusal {
            warning(ui, refusal);
        }
    }
}
