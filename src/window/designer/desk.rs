//! One draft, open: its form at the left, its picture at the right, and its faults or its trial below.

use std::sync::Arc;

use egui::Ui;

use super::board::BoardDesk;
use super::form::Filling;
use super::plan::PlanDesk;
use super::preview::{Preview, Proving};
use super::rule_page;
use crate::app::editor::{Deleted, Draft, Form, Names, Offers};
use crate::app::session::UmpireChange;
use crate::engine::fault::{Remedy, Result};
use crate::present::prose::Phrasebook;
use crate::storage::files::{FileKind, Tree};
use crate::window::chooser::FilePurpose;
use crate::window::command::ScreenCommand;
use crate::window::home::{Home, Preferences};
use crate::window::intent::{Intent, Intents, PlayIntent};
use crate::window::theme::{HEADING, palette};
use crate::window::undo::{self, Direction};
use crate::window::widgets::{self, bold, primary};

pub struct Desk {
    pub draft: Draft,
    pub is_for_the_open_war: bool,
    form: Form,
    page: usize,
    open: String,
    /// The field whose changes are undone together.
    field: Option<egui::Id>,
    /// The text that the preview was made from.
    shown: Arc<str>,
    preview: Option<Result<Preview>>,
    /// The last that had no faults, which stays up while there are some.
    last_good: Option<Preview>,
    shows_finished: bool,
    proving: Proving,
    plan: PlanDesk,
    board: BoardDesk,
}

/// How the player has gone back to the list of designs.
pub enum Leaving {
    Kept,
    Deleted(Deleted),
}

pub struct DeskContext<'a> {
    pub home: &'a Home,
    pub preferences: &'a Preferences,
    pub offers: &'a Offers,
    pub names: &'a Names,
}

impl Desk {
    pub fn new(draft: Draft) -> Result<Self> {
        let (open, field, shown, proving, plan, board) = Default::default();
        let form = Form::of(draft.kind)?;
        Ok(Self {
            draft,
            is_for_the_open_war: false,
            form,
            page: 0,
            open,
            field,
            shown,
            preview: None,
            last_good: None,
            shows_finished: false,
            proving,
            plan,
            board,
        })
    }

    /// The files that the draft names may have changed while it was out of sight.
    pub fn look_again(&mut self) -> Result<()> {
        self.shown = Arc::default();
        self.draft.reload().map(drop)
    }

    fn follow_draft(&mut self, preferences: &Preferences) {
        if !Arc::ptr_eq(&self.shown, self.draft.text()) {
            self.shown = self.draft.text().clone();
            self.last_good = self
                .preview
                .replace(Preview::of(&self.draft, preferences.paper))
                .and_then(Result::ok)
                .or(self.last_good.take());
            self.plan.follow(self.draft.tree(), self.draft.picture().map(Arc::new));
            self.proving.forget();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, stock: &DeskContext, intents: &mut Intents) -> Result<Option<Leaving>> {
        self.follow_draft(stock.preferences);
        self.proving.odds.is_hidden = stock.preferences.hides_odds;
        let mut tree = self.draft.tree().clone();
        let mut is_left = false;
        let mut is_deleted = false;
        let mut is_played = false;
        let mut asked = None;
        let was_in_stroke = self.board.is_in_stroke;
        widgets::left_column(ui, "design", 410.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                widgets::bottom_row(ui, "use", 40.0, |ui| is_played = self.uses(ui, intents));
                self.pages(ui, &mut tree, stock, intents)
            })
        });
        let controls = |ui: &mut Ui| {
            asked = undo::buttons(ui, self.draft.versions().can_undo(), self.draft.versions().can_redo());
            is_left = ui.button("All designs").clicked();
            is_deleted = ui.button("Delete").accessible_name("Delete this design").clicked();
            if self.draft.kind == FileKind::Campaigns {
                self.shows_finished ^=
                    ui.add(egui::Button::new("As it will look").selected(self.shows_finished)).clicked();
            }
        };
        widgets::split(ui, controls, |ui| drop(widgets::line(ui, widgets::serif(tree.text("name"), HEADING))));
        let height = if self.proving.has_a_trial() { (ui.available_height() * 0.45).max(116.0) } else { 116.0 };
        widgets::bottom_row(ui, "findings", height, |ui| {
            widgets::tall_card(ui, None, |ui| self.findings(ui, stock, intents))
        });
        self.picture(ui, &mut tree, stock);
        if tree != *self.draft.tree() || asked.is_some() {
            ui.ctx().request_repaint();
            let is_down = ui.input(|input| input.pointer.any_down());
            self.board.is_in_stroke = is_down;
            let in_hand = undo::field_in_hand(ui);
            let continues = was_in_stroke && is_down || in_hand.is_some() && in_hand == self.field;
            self.field = in_hand;
            match asked {
                Some(Direction::Undo) => self.draft.undo()?,
                Some(Direction::Redo) => self.draft.redo()?,
                None => self.draft.change(tree, continues)?,
            }
        }
        if is_deleted {
            return self.draft.delete(&stock.home.folder).map(|deleted| Some(Leaving::Deleted(deleted)));
        } else if is_left || is_played {
            self.draft.follow_name(&stock.home.folder)?;
        }
        if is_played && self.is_for_the_open_war {
            intents.push(PlayIntent::Umpire(Box::new(UmpireChange::Design(self.draft.source()))));
        } else if is_played {
            intents.push(Intent::UseDesign(self.draft.kind, self.draft.path.clone()));
        }
        Ok(is_left.then_some(Leaving::Kept))
    }

    fn shows(&self, tree: &Tree) -> &str {
        self.form.pages(tree).get(self.page).map_or("", |page| &page.shows)
    }

    fn pages(&mut self, ui: &mut Ui, tree: &mut Tree, stock: &DeskContext, intents: &mut Intents) {
        let pages = self.form.pages(tree);
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            widgets::choice(
                ui,
                "Page",
                &mut self.page,
                &pages.iter().map(|page| page.name.as_str()).enumerate().collect::<Vec<_>>(),
            );
        });
        ui.separator();
        let Some(page) = pages.get(self.page) else { return };
        let mut filling = Filling {
            form: &self.form,
            tree,
            offers: stock.offers,
            rules: self.draft.rules(),
            draft: &self.draft,
            open: &mut self.open,
            fault: None,
        };
        widgets::scrolling(ui, ("form", self.page), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            match page.shows.as_str() {
                "rulings" => filling.rulings(ui),
                "plan" => self.plan.panel(ui, &mut filling, stock.names, intents),
                _ => {}
            }
            filling.fields(ui, "", &page.fields, "");
            if page.shows == "board" {
                self.board.panel(ui, &mut filling);
            }
        });
        intents.0.extend(filling.fault.map(Intent::Refuse));
    }

    /// Returns whether it is to be played.
    fn uses(&self, ui: &mut Ui, intents: &mut Intents) -> bool {
        let mut is_played = false;
        let preview = self.preview.as_ref().and_then(|preview| preview.as_ref().ok());
        let draft = &self.draft;
        ui.add_enabled_ui(preview.is_some(), |ui| {
            ui.columns(3, |columns| {
                let button =
                    |ui: &mut Ui, label| ui.add_sized([ui.available_width(), 38.0], egui::Button::new(label)).clicked();
                if button(&mut columns[0], "Share…") {
                    intents
                        .push(Intent::Choose(FilePurpose::Share(draft.source(), draft.tree().text("name").to_owned())));
                }
                if button(&mut columns[1], ScreenCommand::Print.label()) || ScreenCommand::Print.is_pressed(&columns[1])
                {
                    intents.0.extend(preview.map(|preview| preview.to_print()));
                }
                is_played =
                    primary(&mut columns[2], if self.is_for_the_open_war { "Use it" } else { "Play it" }).clicked();
            });
        });
        is_played
    }

    fn findings(&mut self, ui: &mut Ui, stock: &DeskContext, intents: &mut Intents) {
        let mut wanted = None;
        widgets::scrolling(ui, "findings", |ui| match &self.preview {
            Some(Ok(preview)) => self.proving.show(ui, &self.draft, preview, &stock.home.folder, intents),
            Some(Err(fault)) => {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.label(bold("Saved as it is, but not yet ready:"));
                let keys = if let Some(Remedy::Mend(keys)) = fault.remedy() { &keys[..] } else { &[] };
                for (index, line) in fault.to_string().lines().enumerate() {
                    match keys.get(index) {
                        Some(key) if ui.link(line).on_hover_text("Go there").clicked() => wanted = Some(key.clone()),
                        Some(_) => {}
                        None => widgets::warning(ui, line),
                    }
                }
            }
            None => {}
        });
        wanted.into_iter().for_each(|key| self.go_to(ui, key));
    }

    fn go_to(&mut self, ui: &Ui, key: String) {
        self.page = self.form.page_of(self.draft.tree(), &key).unwrap_or(self.page);
        self.plan.go_to(&key);
        self.open = key;
        ui.ctx().request_repaint();
    }

    fn picture(&mut self, ui: &mut Ui, tree: &mut Tree, stock: &DeskContext) {
        let is_live = self.shows(tree) == "board";
        if self.shows(tree) == "rules"
            && !self.shows_finished
            && let Some((design, rules)) = self.draft.design().zip(self.draft.rules())
        {
            return rule_page::show(ui, Phrasebook::of(design, &rules.set), &self.open)
                .into_iter()
                .for_each(|key| self.go_to(ui, key));
        }
        let plan_page = self.form.pages(tree).iter().position(|page| page.shows == "plan");
        match (self.draft.kind, self.draft.rules(), plan_page) {
            (FileKind::Scenarios, Some(rules), _) => self.board.canvas(ui, tree, rules, is_live),
            (_, _, Some(page)) if !self.shows_finished => {
                if self.plan.canvas(ui, tree, &self.shown, stock.names) {
                    self.page = page;
                    ui.ctx().request_repaint();
                }
            }
            _ => match self.preview.as_ref().and_then(|preview| preview.as_ref().ok()).or(self.last_good.as_ref()) {
                Some(preview) => preview.show(ui),
                None => {
                    widgets::empty(ui, "Not yet ready", "Put right what is listed below, and it will be drawn here.")
                }
            },
        }
    }
}
