//! A list on its way into the library: how each column, word and row was understood, for the player to correct.

use egui::{DragValue, RichText, Ui};

use super::import_rows;
use crate::app::editor::ArmyDraft;
use crate::engine::army::Army;
use crate::engine::fault::{Fault, Result};
use crate::engine::text::{capitalised, counted};
use crate::storage::files::{Column, Corrections, LineMeaning, Reading, Rules, Source, TextEncoding, rules_for_table};
use crate::window::theme::{HEADING, palette, rgb};
use crate::window::widgets::{self, bold, cell, eyebrow, labelled, line, menu_choice, muted, serif, warning};

const EXAMPLE: &str = "1st Brigade (General Foy)\n  3 x Line infantry (4 SP each)\n  Hussars, elite, 40 pts";

pub struct Import {
    source: Source,
    /// The text, while the player is writing it or may change it.
    text: Option<String>,
    rules: Rules,
    /// Until the player picks the rules, they follow what is typed.
    are_rules_picked: bool,
    corrections: Corrections,
    reading: Result<Reading>,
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
        let rules = rules_for_table(&source, &Corrections::default())?;
        let reading = Reading::of(&source, &rules.set, &Corrections::default())?;
        Ok(Self::of(source, rules, Ok(reading)))
    }

    /// With nothing in it yet.
    pub fn typed() -> Result<Self> {
        let import = Self::of(Source::embedded("my army", ""), Rules::usual()?, Err(Fault::new("")));
        Ok(Self { text: Some(String::new()), ..import })
    }

    fn of(source: Source, rules: Rules, reading: Result<Reading>) -> Self {
        Self {
            source,
            text: None,
            rules,
            are_rules_picked: false,
            corrections: Corrections::default(),
            reading,
            name: String::new(),
            refused_rules: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rule_sets: &[(String, String)]) -> Option<ImportDecision> {
        let corrections_before = self.corrections.clone();
        let rules_before = self.rules.clone();
        let mut verdict = None;
        let mut is_retyped = false;
        widgets::right_column(ui, "import", 330.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                widgets::bottom_row(ui, "verdict", 104.0, |ui| verdict = self.verdict(ui));
                widgets::scrolling(ui, "import", |ui| {
                    self.settings(ui, rule_sets);
                    self.findings(ui);
                    self.words(ui);
                });
            });
        });
        widgets::tall_card(ui, None, |ui| {
            is_retyped = self.typing(ui);
            if let Ok(reading) = &self.reading {
                import_rows::show(ui, reading, &mut self.corrections, &self.rules.set);
            }
        });
        if is_retyped || self.corrections != corrections_before || self.rules != rules_before {
            self.read_again();
            ui.ctx().request_repaint();
        }
        verdict
    }

    fn read_again(&mut self) {
        match (Reading::of(&self.source, &self.rules.set, &self.corrections), &mut self.reading) {
            // The rows stay on the screen, so that the correction can be taken back.
            (Err(fault), Ok(reading)) if self.text.is_none() => reading.army = Err(fault),
            (reading, _) => self.reading = reading,
        }
    }

    /// Returns whether the text changed.
    fn typing(&mut self, ui: &mut Ui) -> bool {
        let Some(text) = &mut self.text else { return false };
        let mut is_changed = false;
        let height = ui.available_height() * 0.4;
        widgets::scrolling_in(egui::ScrollArea::vertical().id_salt("typed").max_height(height), ui, |ui| {
            is_changed = widgets::text_box(ui, "The list", EXAMPLE, text, (height / 22.0) as usize).changed();
        });
        ui.separator();
        if is_changed {
            self.source = Source::embedded("my army", text.as_str());
            // Its rows have new numbers.
            self.corrections =
                Corrections { words: std::mem::take(&mut self.corrections.words), ..Corrections::default() };
            let is_whole =
                Reading::of(&self.source, &self.rules.set, &self.corrections).is_ok_and(|reading| reading.is_whole());
            if !self.are_rules_picked && !is_whole && text.ends_with('\n') {
                self.rules = rules_for_table(&self.source, &self.corrections).unwrap_or(self.rules.clone());
            }
        }
        is_changed
    }

    fn army(&self) -> Option<&Army> {
        self.reading.as_ref().ok()?.army.as_ref().ok()
    }

    fn verdict(&self, ui: &mut Ui) -> Option<ImportDecision> {
        let army = self.army();
        let lacking = if self.source.text.is_empty() && self.text.is_some() {
            "No units yet"
        } else {
            "Something needs putting right"
        };
        line(ui, bold(army.map_or(lacking.to_owned(), |army| army.summary(&self.rules.set))));
        let label = match self.reading.as_ref().map_or(0, |reading| reading.faults.len()) {
            0 => "Add to my library".to_owned(),
            unread => format!("Add it, without {}", counted(unread, "row")),
        };
        let is_kept = ui.add_enabled_ui(army.is_some(), |ui| widgets::primary(ui, &label)).inner.clicked();
        let keep = |army: &Army| {
            let name = if self.name.trim().is_empty() { &army.name } else { &self.name }.clone();
            ImportDecision::Keep(Box::new(ArmyDraft { army: Army { name, ..army.clone() }, rules: self.rules.clone() }))
        };
        widgets::wide(ui, "Cancel").clicked().then_some(ImportDecision::Cancel).or(army.filter(|_| is_kept).map(keep))
    }

    fn settings(&mut self, ui: &mut Ui, rule_sets: &[(String, String)]) {
        eyebrow(ui, "Import");
        ui.label(serif(if self.text.is_some() { "Write your army" } else { "Is this right?" }, HEADING));
        let name = self.army().map_or("The army’s name".to_owned(), |army| army.name.clone());
        widgets::text_field(ui, "The army’s name", &name, &mut self.name, ui.available_width());
        match crate::window::rule_options::choose(ui, "Read it under", &self.rules, rule_sets) {
            Some(Ok(rules)) => {
                self.rules = rules;
                self.are_rules_picked = true;
                self.corrections.words = Vec::new();
                self.refused_rules = None;
                let columns = Column::all(&self.rules.set);
                self.corrections.columns.retain(|(_, id)| columns.iter().any(|column| column.id() == id));
            }
            Some(Err(fault)) => self.refused_rules = Some(fault),
            None => {}
        }
        if let Some(fault) = &self.refused_rules {
            warning(ui, fault.to_string());
        }
        if self.source.guessed_encoding().is_some() {
            let ways = TextEncoding::ALL.map(|(encoding, name)| (Some(encoding), format!("Accents: {name}")));
            let ways: Vec<_> = [(None, "Accents: as they seem to be".to_owned())].into_iter().chain(ways).collect();
            menu_choice(ui, "How the file was saved", &mut self.corrections.encoding, &ways);
        }
        let Some(reading) = self.reading.as_ref().ok().filter(|reading| !reading.is_list) else { return };
        let mut sheet = reading.sheet.clone();
        let sheets: Vec<_> = reading.sheets.iter().map(|name| (name.clone(), format!("Sheet: {name}"))).collect();
        if sheets.len() > 1 && menu_choice(ui, "Sheet", &mut sheet, &sheets) {
            self.corrections = Corrections { sheet: Some(sheet), ..Corrections::default() };
        }
        let found = reading.lines.iter().find(|(_, meaning)| matches!(meaning, LineMeaning::Header));
        let mut header = self.corrections.header.unwrap_or(found.map_or(0, |(row, _)| row.number));
        labelled(ui, "The header’s row (0 for none)", |ui| {
            let field = DragValue::new(&mut header).range(0..=999).speed(0.05);
            if ui.add(field).accessible_name("The header’s row").changed() {
                self.corrections.header = Some(header);
                self.corrections.columns = Vec::new();
            }
        });
    }

    /// What could not be read, and then what was guessed.
    fn findings(&self, ui: &mut Ui) {
        let bare = |fault: &Fault| {
            let text = fault.to_string();
            capitalised(
                text.strip_prefix(self.source.label.as_str()).unwrap_or(&text).trim_start_matches([',', ':', ' ']),
            )
        };
        match &self.reading {
            Err(_) if self.source.text.trim().is_empty() => {
                muted(
                    ui,
                    "Write it as you would for a friend, with a unit or several on each line. What Adjutant makes of it appears underneath.",
                );
            }
            Err(fault) => warning(ui, bare(fault)),
            Ok(reading) => {
                let whole = reading.army.as_ref().err().filter(|_| reading.faults.is_empty());
                reading.faults.iter().take(3).chain(whole).for_each(|fault| warning(ui, bare(fault)));
                if !reading.faults.is_empty() {
                    muted(ui, "Click any cell to type in it.");
                }
                reading.warnings.iter().take(8).chain(&reading.account()).for_each(|guess| drop(muted(ui, guess)));
            }
        }
    }

    /// Those that are not known come first.
    fn words(&mut self, ui: &mut Ui) {
        let Ok(reading) = &self.reading else { return };
        let rules = &self.rules.set;
        let types: Vec<_> = rules.types.iter().map(|kind| (Some(kind.id.clone()), kind.name.clone())).collect();
        let grades = rules.qualities.iter().chain(&rules.traits);
        let grades: Vec<_> = grades.map(|grade| (Some(grade.id.clone()), capitalised(&grade.name))).collect();
        let mut terms: Vec<_> = reading.terms.iter().filter(|_| !rules.takes_any_type).take(200).collect();
        terms.sort_by_key(|term| term.meant.is_some());
        if !terms.is_empty() {
            eyebrow(ui, "What its words mean");
        }
        for term in terms {
            let unknown = term.meant.is_none().then(|| (None, "Choose…".to_owned()));
            let known: Vec<_> =
                unknown.into_iter().chain(if term.is_type { &types } else { &grades }.iter().cloned()).collect();
            let mut meant = term.meant.clone();
            ui.horizontal(|ui| {
                let colour = if meant.is_some() { palette(ui).ink } else { palette(ui).accent };
                cell(ui, 120.0, |ui| line(ui, RichText::new(&term.written).color(rgb(colour))));
                let about = format!("“{}” means", term.written);
                if ui.push_id(term.is_type, |ui| menu_choice(ui, &about, &mut meant, &known)).inner {
                    self.corrections.words.extend(meant.map(|meant| (term.written.clone(), meant)));
                }
            });
        }
    }
}
