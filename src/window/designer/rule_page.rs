//! Beside the pages for a campaign's own rules: all of them, read back in English.

use egui::Ui;

use crate::engine::text::counted;
use crate::present::prose::Phrasebook;
use crate::window::theme::SUBHEADING;
use crate::window::widgets::{self, bold, muted, serif};

const ADVICE: &str = "Start with a tally, such as gold or glory. Then write a rule that changes it, or tick a pack.";

/// One thing of the design: its key, its name and its words.
type ReadBack = (String, String, Vec<String>);

/// Returns the key of anything that was clicked.
pub fn show(ui: &mut Ui, words: Phrasebook, open: &str) -> Option<String> {
    let book = &words.design.rulebook;
    if !book.is_written() {
        widgets::empty(ui, "No rules of its own yet", ADVICE);
        return None;
    }
    let tallies = book
        .tallies
        .iter()
        .enumerate()
        .map(|(index, tally)| (format!("tallies.{index}"), tally.name.clone(), vec![words.tally(tally)]));
    let sentences = book
        .own_sentences()
        .map(|(sentence, script)| (script.source.clone(), script.cause.clone(), vec![words.sentence(sentence)]));
    let tables = book.own_tables().enumerate().map(|(index, table)| {
        let rows = words.rows(table).into_iter().map(|(totals, text)| format!("{totals}: {text}"));
        let throw = format!("Throw {}.", words.using(table.key).value(&table.dice));
        (format!("tables.{index}"), table.name.clone(), [throw].into_iter().chain(rows).collect())
    });
    let decks = book.decks.iter().enumerate().map(|(index, deck)| {
        let words = words.using(deck.key);
        let size = format!("{}.", counted(deck.cards.iter().map(|card| card.copies).sum::<usize>(), "card"));
        let cards = deck.cards.iter().map(|card| format!("{}: {}", card.name, words.card(card)));
        (format!("decks.{index}"), deck.name.clone(), [size].into_iter().chain(cards).collect())
    });
    let mut parts: [(&str, Vec<ReadBack>); 4] = [
        ("Tallies", tallies.collect()),
        ("Rules", sentences.collect()),
        ("Tables", tables.collect()),
        ("Decks", decks.collect()),
    ];
    let is_open = |key: &str| open == key || open.starts_with(&format!("{key}."));
    // The kind that is being worked on comes first.
    parts.sort_by_key(|(_, all)| !all.iter().any(|reading| reading.0.split('.').next() == open.split('.').next()));
    let mut clicked = None;
    widgets::scrolling_card(ui, None, "read back", |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (title, all) in parts.iter().filter(|(_, all)| !all.is_empty()) {
            ui.label(serif(*title, SUBHEADING));
            for (key, name, lines) in all {
                let heading = ui.push_id(key, |ui| ui.selectable_label(is_open(key), bold(name))).inner;
                clicked =
                    heading.accessible_name(format!("Go to: {name}")).clicked().then(|| key.clone()).or(clicked.take());
                ui.indent(key, |ui| {
                    lines.iter().for_each(|line| drop(if is_open(key) { ui.label(line) } else { muted(ui, line) }))
                });
            }
            ui.add_space(8.0);
        }
    });
    clicked
}
