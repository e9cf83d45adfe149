//! A table on its way into the library: how each column, word and row was understood, for the player to correct.

use egui::{DragValue, RichText, Ui};

use crate::app::editor::ArmyDraft;
use crate::engine::army::Army;
use crate::engine::fault::{Fault, Result};
use crate::engine::text::capitalised;
use crate::present::draw::Typeface;
use crate::storage::files::{Column, Corrections, LineMeaning, Reading, RowUse, Rules, Source, rules_for_table};
use crate::window::theme::{BODY, HEADING, palette, rgb};
use crate::window::widgets::{self, bold, cell, eyebrow, labelled, line, menu_choice, muted, serif, warning};

const MEANING: f32 = 196.0;
/// What a menu needs beside its words.
const MENU_TRIM: f32 = 46.0;

pub struct Import {
    source: Source,
    rules: Rules,
    corrections: Corrections,
    reading: Reading,
    /// In place of the one that the file gives.
    name: String,
    /// Why the rules that were last picked are not the ones in use.
    refused_rules: Option<Fault>,
}

pub enum ImportDecision {
    Keep(Box<ArmyDraft>),
    Cancel,
}

impl Import {
    pub fn new(source: Source) -> Result<Self> {
        let corrections = Corrections::default();
        let rules = rules_for_table(&source, &corrections)?;
        Ok(Self {
            reading: Reading::of(&source, &rules.set, &corrections)?,
            source,
            rules,
            corrections,
            name: String::new(),
            refused_rules: None,
        })
    }

    pub fn show(&mut self, ui: &mut Ui, rule_sets: &[(String, String)]) -> Option<ImportDecision> {
        let before = (self.corrections.clone(), self.rules.clone());
        let mut verdict = None;
        widgets::right_column(ui, "import", 330.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                widgets::bottom_row(ui, "verdict", 104.0, |ui| verdict = self.verdict(ui));
                widgets::scrolling(ui, "import", |ui| {
                    self.settings(ui, rule_sets);
                    self.words(ui);
                });
            });
        });
        widgets::tall_card(ui, None, |ui| self.table(ui));
        if (&self.corrections, &self.rules) != (&before.0, &before.1) {
            match Reading::of(&self.source, &self.rules.set, &self.corrections) {
                Ok(reading) => self.reading = reading,
                Err(fault) => self.reading.army = Err(fault),
            }
            ui.ctx().request_repaint();
        }
        verdict
    }

    fn verdict(&self, ui: &mut Ui) -> Option<ImportDecision> {
        let army = self.reading.army.as_ref().ok();
        line(ui, bold(army.map_or("Something needs putting right".to_owned(), |army| army.summary(&self.rules.set))));
        let is_kept = ui.add_enabled_ui(army.is_some(), |ui| widgets::primary(ui, "Add to my library")).inner.clicked();
        let keep = |army: &Army| {
            let name = if self.name.trim().is_empty() { &army.name } else { &self.name }.clone();
            ImportDecision::Keep(Box::new(ArmyDraft { army: Army { name, ..army.clone() }, rules: self.rules.clone() }))
        };
        widgets::wide(ui, "Cancel").clicked().then_some(ImportDecision::Cancel).or(army.filter(|_| is_kept).map(keep))
    }

    fn settings(&mut self, ui: &mut Ui, rule_sets: &[(String, String)]) {
        eyebrow(ui, "Import");
        ui.label(serif("Is this right?", HEADING));
        let name = self.reading.army.as_ref().map_or("The army’s name", |army| &army.name);
        widgets::text_field(ui, "The army’s name", name, &mut self.name, ui.available_width());
        match crate::window::rule_options::choose(ui, "Read it under", &self.rules, rule_sets) {
            Some(Ok(rules)) => {
                self.rules = rules;
                self.corrections.words = Vec::new();
                self.refused_rules = None;
                let columns = Column::all(&self.rules.set);
                self.corrections.columns.retain(|(_, id)| columns.iter().any(|column| column.id() == id));
            }
            Some(Err(fault)) => self.refused_rules = Some(fault),
            None => {}
        }
        if let Some(fault) = &self.refused_rules {
            widgets::warning(ui, fault.to_string());
        }
        let (mut sheet, sheets): (_, Vec<_>) = (
            self.reading.sheet.clone(),
            self.reading.sheets.iter().map(|name| (name.clone(), format!("Sheet: {name}"))).collect(),
        );
        if sheets.len() > 1 && menu_choice(ui, "Sheet", &mut sheet, &sheets) {
            self.corrections = Corrections { sheet: Some(sheet), ..Corrections::default() };
        }
        let found = self
            .reading
            .lines
            .iter()
            .find(|(_, meaning)| matches!(meaning, LineMeaning::Header))
            .map_or(0, |(row, _)| row.number);
        let mut header = self.corrections.header.unwrap_or(found);
        labelled(ui, "The header’s row (0 for none)", |ui| {
            if ui
                .add(DragValue::new(&mut header).range(0..=999).speed(0.05))
                .accessible_name("The header’s row")
                .changed()
            {
                self.corrections.header = Some(header);
                self.corrections.columns = Vec::new();
            }
        });
        let faults = self.reading.army.as_ref().err().map(ToString::to_string).unwrap_or_default();
        let at_row =
            |fault: &str| capitalised(fault.find("row ").filter(|&at| at > 0).map_or(fault, |at| &fault[at..]));
        faults
            .lines()
            .take(3)
            .for_each(|fault| warning(ui, at_row(fault.strip_prefix(self.source.label.as_str()).unwrap_or(fault))));
        self.reading.warnings.iter().take(8).chain(&self.reading.account()).for_each(|guess| drop(muted(ui, guess)));
    }

    /// Those that are not known come first.
    fn words(&mut self, ui: &mut Ui) {
        let rules = &self.rules.set;
        let types: Vec<_> = rules.types.iter().map(|kind| (Some(kind.id.clone()), kind.name.clone())).collect();
        let grades: Vec<_> = rules
            .qualities
            .iter()
            .chain(&rules.traits)
            .map(|grade| (Some(grade.id.clone()), capitalised(&grade.name)))
            .collect();
        let mut terms: Vec<_> = self.reading.terms.iter().filter(|_| !rules.takes_any_type).take(200).collect();
        terms.sort_by_key(|term| term.meant.is_some());
        if !terms.is_empty() {
            eyebrow(ui, "What its words mean");
        }
        for term in terms {
            let unknown = term.meant.is_none().then(|| (None, "Choose…".to_owned()));
            let (mut meant, known): (_, Vec<_>) = (
                term.meant.clone(),
                unknown.into_iter().chain(if term.is_type { &types } else { &grades }.iter().cloned()).collect(),
            );
            ui.horizontal(|ui| {
                let colour = if meant.is_some() { palette(ui).ink } else { palette(ui).accent };
                cell(ui, 120.0, |ui| line(ui, RichText::new(&term.written).color(rgb(colour))));
                if ui
                    .push_id(term.is_type, |ui| {
                        menu_choice(ui, &format!("“{}” means", term.written), &mut meant, &known)
                    })
                    .inner
                {
                    self.corrections.words.extend(meant.map(|meant| (term.written.clone(), meant)));
                }
            });
        }
    }

    fn table(&mut self, ui: &mut Ui) {
        let Self { reading, corrections, rules, .. } = self;
        let columns: Vec<_> = reading.headings.iter().enumerate().filter(|(_, heading)| heading.is_used).collect();
        let share = ((ui.available_width() - MEANING - 60.0) / columns.len().max(1) as f32 - 8.0).clamp(88.0, 220.0);
        let style = Typeface::Sans.style(BODY, palette(ui).ink);
        let width_of = |column: Column| share.max(style.width(&column.name()) + MENU_TRIM);
        widgets::scrolling_in(egui::ScrollArea::horizontal().auto_shrink(false), ui, |ui| {
            ui.horizontal(|ui| {
                cell(ui, 34.0, |ui| muted(ui, "Row"));
                cell(ui, MEANING, |ui| muted(ui, "Read as (click to change)"));
                for &(index, heading) in &columns {
                    let mut uses: Vec<_> =
                        Column::all(&rules.set).into_iter().map(|column| (column, column.name())).collect();
                    uses.extend(
                        matches!(heading.column, Column::OfArmy(_)).then(|| (heading.column, heading.column.name())),
                    );
                    let mut column = heading.column;
                    if cell(ui, width_of(column), |ui| {
                        menu_choice(ui, &format!("Column “{}”", heading.text), &mut column, &uses)
                    }) {
                        corrections.columns.push(((index + 1).to_string(), column.id().to_owned()));
                    }
                }
            });
            let area = egui::ScrollArea::vertical().auto_shrink([true, false]);
            widgets::scrolling_rows(area, ui, 28.0, reading.lines.len(), |ui, index| {
                let (row, meaning) = &reading.lines[index];
                let colour = rgb(match meaning {
                    LineMeaning::Units(..) | LineMeaning::Heading => palette(ui).ink,
                    LineMeaning::Faulty(_) => palette(ui).accent,
                    _ => palette(ui).muted,
                });
                ui.horizontal(|ui| {
                    cell(ui, 34.0, |ui| muted(ui, row.number.to_string()));
                    let words = RichText::new(capitalised(&meaning.in_words())).color(colour);
                    let button = cell(ui, MEANING, |ui| ui.add(egui::Button::new(words).frame(false).truncate()));
                    egui::Popup::menu(&button.accessible_name(format!("Row {}: {}", row.number, meaning.in_words())))
                        .show(|ui| {
                            let mut used = corrections.rows.remove(&row.number);
                            for (way, label) in [
                                (None, "As it reads"),
                                (Some(RowUse::Heading), "A formation’s heading"),
                                (Some(RowUse::LeftOut), "Leave it out"),
                            ] {
                                ui.selectable_value(&mut used, way, label);
                            }
                            corrections.rows.extend(used.map(|used| (row.number, used)));
                        });
                    if let (LineMeaning::Title | LineMeaning::Remark, Some(text)) = (meaning, row.lone_cell()) {
                        let width = columns.iter().map(|(_, heading)| width_of(heading.column)).sum();
                        return drop(cell(ui, width, |ui| line(ui, RichText::new(text).color(colour))));
                    }
                    for &(index, heading) in &columns {
                        let text = if matches!(meaning, LineMeaning::Header) {
                            bold(row.cell(index))
                        } else {
                            RichText::new(row.cell(index)).color(colour)
                        };
                        cell(ui, width_of(heading.column), |ui| line(ui, text));
                    }
                });
            });
        });
    }
}
