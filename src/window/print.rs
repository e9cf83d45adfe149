//! The print screen: a choice of sheets, with a preview of the very pages that are saved.

use std::sync::Arc;

use egui::{DragValue, Sense, Ui, vec2};

use super::canvas::Canvas;
use super::chooser::FilePurpose;
use super::home::Preferences;
use super::intent::{Intent, Intents};
use super::theme::{HEADING, palette, rgb};
use super::widgets::{self, choice, eyebrow, labelled, muted, primary, serif, text_field};
use crate::app::printing::{PrintOptions, Printable, Sheet};
use crate::engine::board::{BoardId, Ground};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::text::counted;
use crate::present::pages::{Bases, Document, Length, PackLength, Paper, SheetSize, usual_area};
use crate::storage::files::{FileKind, Rules, listings};
use crate::storage::output::FileFormat;

#[derive(Clone, Default, PartialEq)]
struct PrintChoices {
    /// `None` is the first that there is.
    sheet: Option<Sheet>,
    options: PrintOptions,
    /// What is typed. Each may be empty, for the usual.
    area: String,
    board: String,
    frontage: String,
    depths: [String; 3],
}

#[derive(Default)]
pub struct PrintScreen {
    choices: PrintChoices,
    preview: Option<(PrintChoices, Result<Arc<Document>>, Seed)>,
}

/// The print screen outside a campaign.
pub struct PrintDesk {
    printable: Printable,
    screen: PrintScreen,
    /// To choose from, when no army or battle has brought its own.
    rule_sets: Vec<(String, String)>,
    rules: Option<Rules>,
}

impl PrintDesk {
    pub fn of(printable: Printable, sheet: Option<Sheet>) -> Self {
        let screen = PrintScreen { choices: PrintChoices { sheet, ..PrintChoices::default() }, preview: None };
        Self { printable, screen, rule_sets: Vec::new(), rules: None }
    }

    pub fn of_any_rules() -> Result<Self> {
        let rules = Rules::usual()?;
        let listed = listings(FileKind::Rules);
        let rule_sets = listed.into_iter().map(|listed| (listed.id.to_owned(), listed.name)).collect();
        Ok(Self { rule_sets, rules: Some(rules.clone()), ..Self::of(Printable::of_rules(rules.set), None) })
    }

    pub fn name(&self) -> &str {
        &self.printable.name
    }

    pub fn show(&mut self, ui: &mut Ui, preferences: &Preferences, intents: &mut Intents) {
        let mut changed = None;
        self.screen.show(ui, &self.printable, preferences, intents, |ui| {
            changed =
                self.rules.as_ref().and_then(|rules| super::rule_options::choose(ui, "Rules", rules, &self.rule_sets));
        });
        if let Some(rules) = changed.and_then(|rules| intents.unless_refused(rules)) {
            self.printable = Printable::of_rules(rules.set.clone());
            self.rules = Some(rules);
            self.screen.forget();
        }
    }
}

impl PrintChoices {
    fn document(&self, printable: &Printable, sheet: Sheet) -> Result<Document> {
        let given = |text: &str| Some(text.trim().to_owned()).filter(|text| sheet == Sheet::Board && !text.is_empty());
        let area = given(&self.area).map(|area| Length::parse(&area, Length::CM)).transpose()?;
        let bases =
            if sheet == Sheet::Counters { Bases::typed(&self.frontage, &self.depths)? } else { Bases::default() };
        let options = PrintOptions { area, bases, ..self.options };
        match given(&self.board).map(|board| board.parse::<BoardId>()).transpose()? {
            Some(board) if Some(board) != printable.board() => {
                printable.clone().on(Ground::open(board), Seed(0)).document(sheet, options)
            }
            _ => printable.document(sheet, options),
        }
    }

    fn show(&mut self, ui: &mut Ui, printable: &Printable, sheet: Sheet) {
        muted(ui, about(sheet));
        let field = |ui: &mut Ui, label: &str, hint: String, text: &mut String| {
            labelled(ui, label, |ui| drop(text_field(ui, label, &hint, text, 130.0)))
        };
        let options = &mut self.options;
        match sheet {
            Sheet::Rules | Sheet::Campaign => {
                let sizes = [(SheetSize::Page, "One page"), (SheetSize::A5, "A5"), (SheetSize::Card, "Cards")];
                choice(ui, "Size", &mut options.size, &sizes);
            }
            Sheet::Pack | Sheet::Packs => {
                let lengths = [(PackLength::Short, "Fewest pages"), (PackLength::Long, "A page for each part")];
                choice(ui, "Length", &mut options.length, &lengths);
            }
            Sheet::Map => {
                _ = choice(ui, "Size", &mut options.is_poster, &[(false, "One sheet"), (true, "A poster of four")])
            }
            Sheet::Board => {
                let board = self.board.trim().parse().ok().or(printable.board()).unwrap_or(BoardId::SMALL);
                field(ui, "Board", board.to_string(), &mut self.board);
                field(ui, "Each square or hex", usual_area(board).to_string(), &mut self.area);
                ui.checkbox(&mut options.is_bare, "Only the grid, for my own scenery");
            }
            Sheet::Counters => {
                field(ui, "Frontage", Bases::default().frontage.to_string(), &mut self.frontage);
                for ((arm, usual), text) in
                    ["foot", "horse", "guns"].into_iter().zip(Bases::default().depths).zip(&mut self.depths)
                {
                    field(ui, &format!("Depth of {arm}"), usual.to_string(), text);
                }
                let mut blanks = options.blanks.unwrap_or(printable.blanks(0));
                labelled(ui, "Blanks for each side", |ui| {
                    if ui.add(DragValue::new(&mut blanks).range(0..=40).speed(0.1)).accessible_name("Blanks").changed()
                    {
                        options.blanks = Some(blanks);
                    }
                });
            }
            _ => {}
        }
        if !matches!(
            sheet,
            Sheet::Roster
                | Sheet::Rules
                | Sheet::Campaign
                | Sheet::Map
                | Sheet::Pairings
                | Sheet::Standings
                | Sheet::Slips
        ) {
            ui.checkbox(&mut options.is_black_and_white, "Black and white");
        }
    }
}

fn about(sheet: Sheet) -> &'static str {
    match sheet {
        Sheet::Pack => {
            "The map, briefing, rosters, turn track, result slip and rules. Print on both sides: a small battle is one sheet."
        }
        Sheet::Roster => "A box for each strength point, with today’s losses crossed off.",
        Sheet::Packs => "The pack of each battle that is waiting, one after another.",
        Sheet::Pairings => "Who meets whom in this round, and at which table.",
        Sheet::Standings => "As they are today.",
        Sheet::Slips => "One for each table, to cut apart.",
        Sheet::UnitCards => "A card for each unit, to cut out.",
        Sheet::Rules | Sheet::Campaign => "A quick reference to the very rules that Adjutant plays by.",
        Sheet::Map => "As things stand today.",
        Sheet::Deck => "The cards that move the armies.",
        Sheet::Board => "At true scale: print at 100%, and check the ruler.",
        Sheet::Counters => "At the size of real bases. With blanks, for fog of war, each unit also gets a cover.",
        Sheet::Chits => "What the rules draw to see who acts, or else a chit for each unit.",
    }
}

impl PrintScreen {
    /// What is printed has changed.
    pub fn forget(&mut self) {
        self.preview = None;
    }

    /// `above` adds to the top of the controls.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        printable: &Printable,
        preferences: &Preferences,
        intents: &mut Intents,
        above: impl FnOnce(&mut Ui),
    ) {
        let sheets = printable.sheets();
        let choices = &mut self.choices;
        let Some(mut sheet) = choices.sheet.filter(|sheet| sheets.contains(sheet)).or(sheets.first().copied()) else {
            return widgets::empty(ui, "Nothing to print yet", "Set up a battle first.");
        };
        choices.sheet = Some(sheet);
        choices.options.paper = preferences.paper;
        self.preview.take_if(|(made_for, ..)| made_for != choices);
        let (_, document, key) = self
            .preview
            .get_or_insert_with(|| (choices.clone(), choices.document(printable, sheet).map(Arc::new), Seed::fresh()));
        widgets::right_column(ui, "print", widgets::CARD_COLUMN, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                widgets::bottom_row(ui, "save", 116.0, |ui| saving(ui, document.as_ref().ok(), preferences, intents));
                widgets::scrolling(ui, "sheets", |ui| {
                    eyebrow(ui, "For the table");
                    ui.label(serif("Print", HEADING));
                    above(ui);
                    choice(
                        ui,
                        "Sheet",
                        &mut sheet,
                        &sheets.iter().map(|&sheet| (sheet, sheet.name())).collect::<Vec<_>>(),
                    );
                    choices.show(ui, printable, sheet);
                    if matches!(sheet, Sheet::Pack | Sheet::Packs) {
                        for battle in printable.battles(sheet == Sheet::Packs) {
                            let label = if sheet == Sheet::Pack {
                                "Save as a page for a tablet".to_owned()
                            } else {
                                format!("{}, for a tablet", battle.name)
                            };
                            if widgets::wide(ui, &label).clicked() {
                                let purpose = |page| FilePurpose::SavePage(Arc::new((battle.name.clone(), page)));
                                intents.attempt(battle.battle_page().map(purpose).map(Intent::Choose));
                            }
                        }
                    }
                    for format in [FileFormat::Png, FileFormat::Svg].into_iter().filter(|_| sheet == Sheet::Map) {
                        if widgets::wide(ui, &format!("Save {}", format.extension().to_uppercase())).clicked() {
                            let purpose = |picture| {
                                FilePurpose::SavePicture(Arc::new((format!("{} map", printable.name), picture)), format)
                            };
                            intents.attempt(printable.map().map(purpose).map(Intent::Choose));
                        }
                    }
                });
            });
        });
        match document {
            Ok(document) => pages(ui, document, choices.sheet, key.0),
            Err(fault) => widgets::empty(ui, "This cannot be printed", &fault.to_string()),
        }
        choices.sheet = Some(sheet);
        if self.preview.as_ref().is_some_and(|(made_for, ..)| made_for != choices) {
            ui.ctx().request_repaint();
        }
    }
}

fn saving(ui: &mut Ui, document: Option<&Arc<Document>>, preferences: &Preferences, intents: &mut Intents) {
    let mut paper = preferences.paper;
    let count = document.map(|document| counted(document.pages.len(), "page"));
    widgets::split(
        ui,
        |ui| drop(muted(ui, count.unwrap_or_default())),
        |ui| {
            choice(ui, "Paper", &mut paper, &[(Paper::A4, "A4"), (Paper::Letter, "Letter")]);
        },
    );
    intents.when(paper != preferences.paper, Intent::Prefer(Preferences { paper, ..preferences.clone() }));
    if let Some(document) = document {
        intents.when(primary(ui, "Save PDF").clicked(), Intent::Choose(FilePurpose::SavePdf(document.clone())));
        intents.when(widgets::wide(ui, "Open to print").clicked(), Intent::OpenToPrint(document.clone()));
    }
}

/// `key` changes whenever the document does.
pub fn pages(ui: &mut Ui, document: &Document, sheet: Option<Sheet>, key: u64) {
    let across = if sheet == Some(Sheet::Board) { 3 } else { 1 };
    widgets::scrolling(ui, ("pages", sheet), |ui| {
        for (row, pages) in document.pages.chunks(across).enumerate() {
            let width = (ui.available_width() / across as f32 - 6.0).min(pages[0].width * 1.3);
            let size = vec2(width, width * pages[0].height / pages[0].width);
            let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y), Sense::hover());
            for (column, page) in pages.iter().enumerate().filter(|_| ui.is_rect_visible(room)) {
                let index = row * across + column;
                let offset = (column as f32 - (across - 1) as f32 / 2.0) * (width + 6.0);
                let rect = egui::Rect::from_center_size(room.center() + vec2(offset, 0.0), size);
                let edge = egui::Stroke::new(1.0, rgb(palette(ui).rule));
                ui.painter().rect(rect, 0, egui::Color32::WHITE, edge, egui::StrokeKind::Inside);
                Canvas::fitted(ui, ("page", index % (8 * across)), rect, page).paint_kept(
                    ui,
                    "page",
                    (key, index),
                    || page.clone(),
                );
            }
            ui.add_space(4.0);
        }
    });
}
