//! The diary in full: to read, to search, and to put in the player's own words.

use egui::{RichText, Ui};

use super::notes::Notebook;
use super::phrases::PhraseEditor;
use crate::engine::campaign::EntryId;
use crate::engine::fault::Result;
use crate::engine::text::counted;
use crate::present::draw::Typeface;
use crate::present::prose::{BattleFigures, Day, Paragraph};
use crate::storage::store::Subject;
use crate::window::intent::{Intents, JournalIntent, Show};
use crate::window::theme::{BODY, SUBHEADING, font, palette, rgb};
use crate::window::widgets::{self, eyebrow, link, muted, serif, small_link, split, text_box, text_field};

/// So many of the latest days are shown at first, and as many more each time that they are asked for.
const DAYS_AT_ONCE: usize = 200;

#[derive(Default)]
pub struct Reader {
    /// Every event is shown, in place of the story.
    pub tells_all: bool,
    phrase_editor: Option<PhraseEditor>,
    search: String,
    /// The days that were found, with the words that found them.
    found: Option<(String, Vec<usize>)>,
    more_days: usize,
    /// The paragraph being rewritten, by its first sentence, and each sentence as typed.
    rewriting: Option<(EntryId, Vec<String>)>,
}

impl Reader {
    pub fn forget_finds(&mut self) {
        self.found = None;
    }

    pub fn show(&mut self, ui: &mut Ui, notebook: Notebook, days: &Result<Vec<Day>>, intents: &mut Intents) {
        let days = match days {
            Ok(days) if days.is_empty() => {
                return widgets::empty(ui, "Nothing is written yet", "The diary writes itself as you play.");
            }
            Ok(days) => days,
            Err(fault) => return widgets::empty(ui, "The diary cannot be read", &fault.to_string()),
        };
        let is_found = |&index: &usize| {
            self.search.is_empty() || notebook.session.is_found_in(&days[index], notebook.notes, &self.search)
        };
        let (words, found) = self
            .found
            .take()
            .filter(|(words, _)| *words == self.search)
            .unwrap_or_else(|| (self.search.clone(), (0..days.len()).filter(is_found).collect()));
        let told_all = self.tells_all;
        self.phrase_editor.take_if(|editor| !editor.show(ui.ctx(), &notebook.session.phrases, intents));
        widgets::centred_column(ui, 880.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                let search = |ui: &mut Ui| {
                    text_field(ui, "Search the diary", "Search", &mut self.search, 220.0);
                    (!words.is_empty()).then(|| muted(ui, format!("Found in {}", counted(found.len(), "turn"))));
                };
                split(ui, search, |ui| eyebrow(ui, "The diary"));
                ui.horizontal_wrapped(|ui| {
                    widgets::choice(ui, "Show", &mut self.tells_all, &[(false, "The story"), (true, "Every event")]);
                    if link(ui, "Add your own phrases…").clicked() {
                        self.phrase_editor = Some(PhraseEditor::default());
                    }
                });
                widgets::scrolling(ui, ("diary", &words), |ui| {
                    egui::Frame::new().inner_margin(egui::Margin::symmetric(30, 6)).show(ui, |ui| {
                        let hidden = found.len().saturating_sub(DAYS_AT_ONCE + self.more_days);
                        if hidden > 0
                            && link(ui, &format!("Show {} before these", counted(hidden.min(DAYS_AT_ONCE), "turn")))
                                .clicked()
                        {
                            self.more_days += DAYS_AT_ONCE;
                        }
                        found[hidden..].iter().for_each(|&index| {
                            _ = ui.push_id(index, |ui| self.day(ui, notebook, &days[index], intents))
                        });
                    });
                });
            });
        });
        self.found = (self.tells_all == told_all).then_some((words, found));
    }

    fn day(&mut self, ui: &mut Ui, notebook: Notebook, day: &Day, intents: &mut Intents) {
        let view = notebook.session.view();
        let turn = format!("{} {}", if view.design().is_book() { "Game" } else { "Turn" }, day.turn);
        ui.separator();
        let number = |ui: &mut Ui| match view.design().is_book() {
            true => _ = muted(ui, &turn),
            false => intents.when(
                small_link(ui, &turn, "see its map").on_hover_text("See its map").clicked(),
                Show::Turn(day.turn),
            ),
        };
        split(ui, number, |ui| drop(ui.label(serif(view.when(day.date), SUBHEADING).color(rgb(palette(ui).accent)))));
        for (index, paragraph) in day.paragraphs.iter().enumerate() {
            if let Some((number, name)) = &paragraph.battle {
                let heading = ui.link(RichText::new(name).font(font(Typeface::Italic, 21.0)).underline());
                intents.when(heading.on_hover_text("See the battle").clicked(), Show::Battle(*number));
            }
            self.paragraph(ui, paragraph, &format!("{turn}, paragraph {}", index + 1), intents);
            if let Some(figures) = paragraph.figures.as_ref().filter(|_| !self.tells_all) {
                table(ui, figures);
            }
            let has_notes = |subject: &Subject| notebook.notes.iter().any(|note| note.subject == *subject);
            if let Some((subject, name)) = paragraph
                .battle
                .as_ref()
                .map(|(number, name)| (Subject::Battle(*number), name))
                .filter(|(subject, _)| has_notes(subject))
            {
                notebook.show(ui, subject, name, intents);
            }
        }
        notebook.show(ui, Subject::Turn(day.turn), &turn, intents);
    }

    fn paragraph(&mut self, ui: &mut Ui, paragraph: &Paragraph, about: &str, intents: &mut Intents) {
        let (sentences, Some(first)) = (&paragraph.sentences, paragraph.sentences.first()) else { return };
        let Some((_, typed)) = self.rewriting.as_mut().filter(|(id, _)| *id == first.id && !self.tells_all) else {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(paragraph.text()).font(font(Typeface::Sans, 16.0)).line_height(Some(24.0)));
                if !self.tells_all && small_link(ui, "Rewrite", about).clicked() {
                    self.rewriting = Some((first.id, sentences.iter().map(|sentence| sentence.text.clone()).collect()));
                }
            });
            return;
        };
        for (index, (sentence, text)) in sentences.iter().zip(typed.iter_mut()).enumerate() {
            text_box(ui, &format!("Sentence {}", index + 1), "Left out", text, 1);
            if *text != sentence.original
                && small_link(ui, "Bring back the diary’s words", &(index + 1).to_string()).clicked()
            {
                text.clone_from(&sentence.original);
            }
        }
        let (is_kept, is_dropped) =
            ui.horizontal(|ui| (ui.button("Keep my words").clicked(), ui.button("Cancel").clicked())).inner;
        let changed = sentences.iter().zip(typed.iter()).filter(|(sentence, text)| sentence.text != **text);
        intents.when(
            is_kept,
            JournalIntent::Rewrite(changed.flat_map(|(sentence, text)| sentence.rewritten(text)).collect()),
        );
        self.rewriting.take_if(|_| is_dropped);
    }

    /// Once the words are safely saved.
    pub(super) fn end_rewriting(&mut self) {
        self.rewriting = None;
    }
}

/// A battle's figures, with the forces' names taking what room is left.
fn table(ui: &mut Ui, figures: &BattleFigures) {
    let (heads, rows) = figures.table();
    let heads: Vec<String> = heads.into_iter().map(str::to_owned).collect();
    let others = &[124.0, 72.0, 40.0, 100.0][..heads.len() - 1];
    let taken: f32 = others.iter().map(|width| width + ui.spacing().item_spacing.x).sum();
    let widths = [&[(ui.available_width() - taken - 4.0).clamp(60.0, 380.0)], others].concat();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 20.0;
        for (index, row) in [&heads].into_iter().chain(&rows).enumerate() {
            ui.horizontal_top(|ui| {
                for (text, &width) in row.iter().zip(&widths) {
                    let text = if index == 0 { widgets::bold(text) } else { RichText::new(text) };
                    let cell = egui::Label::new(text.size(BODY).color(rgb(palette(ui).muted))).wrap();
                    ui.vertical(|ui| {
                        ui.set_width(width);
                        ui.add(cell);
                    });
                }
            });
        }
    });
}
