//! The army lists: the library, the army in hand, and lists on their way in.

mod details;
mod import;
mod import_rows;
mod units;

use std::path::{Path, PathBuf};

use egui::Ui;

use self::import::{Import, ImportDecision};
use super::chooser::FilePurpose;
use super::home::{Home, Preferences};
use super::intent::{Intent, Intents};
use super::theme::palette;
use super::undo;
use super::widgets::{self, eyebrow, muted, shelf_item, wide};
use crate::app::editor::{ArmyDraft, Undoable};
use crate::engine::fault::Result;
use crate::storage::files::{self, FileKind, Listing, Rules, Shelf, Source, listings, title_of};

struct OpenArmy {
    draft: Undoable<ArmyDraft>,
    /// `None` until a new or built-in army is first changed.
    file: Option<PathBuf>,
    /// Where a built-in one came from.
    id: &'static str,
    list: units::List,
    /// The field whose changes are undone together.
    field: Option<egui::Id>,
}

#[derive(Default)]
pub struct ArmyScreen {
    library: Vec<PathBuf>,
    built_in: Vec<Listing>,
    rule_sets: Vec<(String, String)>,
    open: Option<OpenArmy>,
    import: Option<Import>,
}

impl ArmyScreen {
    pub fn look_at(&mut self, home: &Home) {
        self.library = Shelf::Armies.files(&home.folder);
        self.built_in = listings(FileKind::Armies);
        self.rule_sets = Shelf::Rules.with_built_ins(&home.folder);
    }

    /// One that has not yet been kept stays on the screen.
    pub fn close_kept(&mut self) {
        self.open.take_if(|open| open.file.is_some());
    }

    fn take_up(&mut self, draft: ArmyDraft, file: Option<PathBuf>, id: &'static str) {
        self.open = Some(OpenArmy { draft: Undoable::new(draft), file, id, list: units::List::default(), field: None });
        self.import = None;
    }

    fn read(&mut self, source: Result<Source>, id: &'static str) -> Result<()> {
        let source = source?;
        let (army, rules) = files::army_draft(&source)?;
        self.take_up(ArmyDraft { army, rules }, source.path().map(Path::to_owned), id);
        Ok(())
    }

    fn add(&mut self, draft: ArmyDraft, home: &Home) -> Result<()> {
        let file = draft.keep(None, &home.folder)?;
        self.take_up(draft, Some(file), "");
        self.look_at(home);
        Ok(())
    }

    /// A table or a list is previewed first. The file itself is never changed.
    pub fn import(&mut self, source: Source, home: &Home) -> Result<()> {
        if source.is_toml() {
            let (army, rules) = files::army_draft(&source)?;
            return self.add(ArmyDraft { army, rules }, home);
        }
        Import::new(source).map(|import| self.import = Some(import))
    }

    pub fn paste(&mut self, cells: &str, home: &Home) -> Result<()> {
        self.import(Source::of_bytes("pasted list", cells.as_bytes())?, home)
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences, intents: &mut Intents) {
        let pasted =
            |event: &egui::Event| if let egui::Event::Paste(cells) = event { Some(cells.clone()) } else { None };
        if let Some(cells) =
            ui.input(|input| input.events.iter().find_map(pasted)).filter(|_| !ui.ctx().text_edit_focused())
        {
            intents.unless_refused(self.paste(&cells, home));
        }
        if let Some(import) = &mut self.import {
            match import.show(ui, &self.rule_sets) {
                Some(ImportDecision::Keep(draft)) => _ = intents.unless_refused(self.add(*draft, home)),
                Some(ImportDecision::Cancel) => self.import = None,
                None => {}
            }
            return;
        }
        widgets::left_column(ui, "library", 232.0, |ui| {
            widgets::tall_card(ui, None, |ui| {
                let opened = self.shelf(ui, intents);
                intents.unless_refused(opened);
            });
        });
        let edited = self.edit(ui, home, preferences, intents);
        intents.unless_refused(edited);
    }

    fn shelf(&mut self, ui: &mut Ui, intents: &mut Intents) -> Result<()> {
        let mut wanted = None;
        let open = self.open.as_ref();
        let is_new = wide(ui, "New army").clicked();
        intents.when(
            wide(ui, "Import a list…")
                .on_hover_text("Text, a spreadsheet, or a BattleScribe or New Recruit roster")
                .clicked(),
            Intent::Choose(FilePurpose::ImportArmy),
        );
        intents.when(
            wide(ui, "Paste a list").on_hover_text("Copied from a blog, an e-mail or a spreadsheet").clicked(),
            Intent::PasteCells,
        );
        let is_typed = wide(ui, "Type a list").on_hover_text("As you would write it for a friend").clicked();
        widgets::scrolling(ui, "library", |ui| {
            eyebrow(ui, "My library");
            ui.spacing_mut().item_spacing.y = 0.0;
            for path in &self.library {
                if shelf_item(ui, &title_of(path), open.is_some_and(|open| open.file.as_ref() == Some(path))).clicked()
                {
                    wanted = Some((Source::open(path), ""));
                }
            }
            if self.library.is_empty() {
                muted(ui, "Nothing kept yet.");
            }
            ui.add_space(12.0);
            eyebrow(ui, "Ready-made");
            for army in &self.built_in {
                if shelf_item(ui, &army.name, open.is_some_and(|open| open.file.is_none() && open.id == army.id))
                    .clicked()
                {
                    wanted = Some((Source::find(FileKind::Armies, army.id, None), army.id));
                }
            }
        });
        if is_typed {
            self.import = Some(Import::typed()?);
        }
        if is_new {
            let rules = open.map_or_else(Rules::usual, |open| Ok(open.draft.get().rules.clone()))?;
            self.take_up(ArmyDraft::new(rules), None, "");
        }
        wanted.map_or(Ok(()), |(source, id)| self.read(source, id))
    }

    fn edit(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences, intents: &mut Intents) -> Result<()> {
        let Some(open) = &mut self.open else {
            let last_way = if home.takes_drops { "drop a list on this window" } else { "import a list" };
            widgets::empty(ui, "Raise an army", &format!("Start a new one, change a ready-made one, or {last_way}."));
            return Ok(());
        };
        let mut draft = open.draft.get().clone();
        let mut asked = None;
        let mut is_deleted = false;
        let mut changed = Ok(());
        widgets::right_column(ui, "army", 290.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                widgets::scrolling(ui, "army", |ui| {
                    changed = details::show(ui, &mut draft, &self.rule_sets, preferences, intents);
                    is_deleted = open.file.is_some() && widgets::link(ui, "Delete from the library").clicked();
                });
            });
        });
        widgets::split(
            ui,
            |ui| asked = undo::buttons(ui, open.draft.can_undo(), open.draft.can_redo()),
            |ui| {
                widgets::line(ui, widgets::bold(draft.army.summary(&draft.rules.set)).size(19.0));
            },
        );
        draft.army.warnings(&draft.rules.set).into_iter().for_each(|warning| widgets::warning(ui, warning));
        changed.and(open.list.show(ui, &mut draft))?;
        if let Some(file) = open.file.as_ref().filter(|_| is_deleted) {
            std::fs::remove_file(file).map_err(|error| files::explain(file, &error))?;
            open.file = None;
            intents.push(Intent::Tell(
                "Deleted. It is still on the screen: change anything to keep it after all.".to_owned(),
            ));
            self.look_at(home);
            return Ok(());
        }
        let is_change = match asked {
            Some(direction) => direction.apply(&mut open.draft),
            None => undo::set_from_field(ui, &mut open.draft, draft, &mut open.field),
        };
        if is_change {
            open.file = Some(open.draft.get().keep(open.file.as_deref(), &home.folder)?);
            self.library = Shelf::Armies.files(&home.folder);
            ui.ctx().request_repaint();
        }
        Ok(())
    }
}
