//! The designer: the player's own campaigns, scenarios and house rules, and the ways to start one.

mod amounts;
mod board;
mod campaign_inputs;
mod desk;
mod form;
mod gallery;
mod inputs;
mod map_tools;
mod plan;
mod preview;
mod rule_page;
mod sentences;

use std::path::{Path, PathBuf};

use egui::Ui;

use self::desk::{Desk, DeskContext, Leaving};
use self::gallery::{CountryGallery, GalleryChoice, size_controls};
use super::chooser::FilePurpose;
use super::home::{Home, Preferences};
use super::intent::{Intent, Intents};
use super::theme::{HEADING, palette};
use super::widgets::{self, eyebrow, muted, serif, shelf_item, wide};
use crate::app::editor::{CampaignShape, Deleted, Draft, Names, Offers, Recipe};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::storage::files::{FileKind, Rules, Shelf, Source, listings};

struct DesignList {
    kind: FileKind,
    own: Vec<(PathBuf, String)>,
    built_in: Vec<(String, String)>,
}

pub struct Designer {
    columns: Vec<DesignList>,
    starting_points: Vec<Rules>,
    offers: Offers,
    names: Names,
    shows_names: bool,
    recipe: Recipe,
    gallery: Option<CountryGallery>,
    desk: Option<Desk>,
    deleted: Option<Deleted>,
}

impl Default for Designer {
    fn default() -> Self {
        let (columns, offers, names) = Default::default();
        Self {
            columns,
            starting_points: Vec::new(),
            offers,
            names,
            shows_names: false,
            recipe: Recipe::of(CampaignShape::Country, None, 2, Seed(0)),
            gallery: None,
            desk: None,
            deleted: None,
        }
    }
}

impl Designer {
    pub fn look_at(&mut self, home: &Home) -> Result<()> {
        let column = |kind: FileKind| DesignList {
            kind,
            own: Shelf::of(kind).named(&home.folder),
            built_in: listings(kind).into_iter().map(|listed| (listed.id.to_owned(), listed.name)).collect(),
        };
        self.columns = [FileKind::Campaigns, FileKind::Scenarios, FileKind::Rules].map(column).into();
        self.offers = Offers::of(&home.folder);
        if self.starting_points.is_empty() {
            let shipped = listings(FileKind::Rules).into_iter().filter(|listed| listed.is_starting_point);
            self.starting_points = shipped.map(|listed| Rules::find(listed.id)).collect::<Result<_>>()?;
        }
        self.desk.iter_mut().try_for_each(Desk::look_again)?;
        Names::read(&home.folder).map(|names| self.names = names)
    }

    fn take_up(&mut self, draft: Draft, home: &Home) -> Result<()> {
        self.desk = Some(Desk::new(draft)?);
        self.gallery = None;
        self.look_at(home)
    }

    /// A file from outside the library is copied into it, and is never changed.
    pub fn open(&mut self, path: &Path, home: &Home) -> Result<()> {
        let is_own = self.columns.iter().flat_map(|column| &column.own).any(|(own, _)| own == path);
        self.take_up(if is_own { Draft::open(path)? } else { Draft::import(&Source::open(path)?, &home.folder)? }, home)
    }

    /// A copy of a war's own design, to be changed and handed back to it.
    pub fn redesign(&mut self, text: std::sync::Arc<str>, home: &Home) -> Result<()> {
        let source = Source::bound_for(&Shelf::Campaigns.unused(&home.folder, "The war")?, text);
        self.take_up(Draft::import(&source, &home.folder)?, home)?;
        self.desk.iter_mut().for_each(|desk| desk.is_for_the_open_war = true);
        Ok(())
    }

    pub fn lay_picture(&mut self, path: &Path, home: &Home) -> Result<()> {
        self.desk.iter_mut().try_for_each(|desk| desk.draft.lay_picture(path, &home.folder))
    }

    pub fn has_a_map(&self) -> bool {
        self.desk.as_ref().is_some_and(|desk| desk.draft.tree().has("map"))
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences, intents: &mut Intents) {
        let stock = DeskContext { home, preferences, offers: &self.offers, names: &self.names };
        let done = match self.desk.as_mut().map(|desk| desk.show(ui, &stock, intents)) {
            Some(Ok(Some(leaving))) => {
                self.deleted = if let Leaving::Deleted(deleted) = leaving { Some(deleted) } else { None };
                self.desk = None;
                self.look_at(home)
            }
            Some(stays) => stays.map(drop),
            None => match self.gallery.as_mut().map(|gallery| gallery.show(ui, &mut self.recipe, &self.names)) {
                Some(Some(GalleryChoice::Picked(design))) => {
                    Draft::import(&design, &home.folder).and_then(|draft| self.take_up(draft, home))
                }
                Some(choice) => {
                    self.gallery.take_if(|_| choice.is_some());
                    Ok(())
                }
                None => self.shelves(ui, home, intents),
            },
        };
        intents.unless_refused(done);
    }

    fn shelves(&mut self, ui: &mut Ui, home: &Home, intents: &mut Intents) -> Result<()> {
        let mut wanted = None;
        let open = |ui: &mut Ui| {
            intents.when(ui.button("Open a shared design…").clicked(), Intent::Choose(FilePurpose::OpenDesign))
        };
        widgets::split(ui, open, |ui| match &self.deleted {
            Some(deleted) => {
                let is_wanted = widgets::link(ui, "Bring it back").clicked();
                widgets::line(ui, format!("{} has been deleted.", deleted.name));
                wanted = self.deleted.take_if(|_| is_wanted).map(|deleted| deleted.bring_back(&home.folder).map(Some));
            }
            None => drop(muted(ui, "Everything that you make here is saved as you go.")),
        });
        ui.columns(3, |columns| {
            for (index, ui) in columns.iter_mut().enumerate().take(self.columns.len()) {
                widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                    widgets::scrolling(ui, ("designs", index), |ui| {
                        wanted = self.column(ui, index, home).or(wanted.take())
                    })
                });
            }
        });
        wanted.transpose()?.flatten().map_or(Ok(()), |draft| self.take_up(draft, home))
    }

    /// What the player asked for, if anything: a draft to open, or just the names kept.
    fn column(&mut self, ui: &mut Ui, index: usize, home: &Home) -> Option<Result<Option<Draft>>> {
        let DesignList { kind, own, built_in } = &self.columns[index];
        let folder = &home.folder;
        let title = ["Campaigns", "Scenarios", "House rules"][index];
        ui.label(serif(title, HEADING));
        let mut wanted = None;
        for (path, name) in own {
            wanted = shelf_item(ui, name, false)
                .on_hover_text(path.display().to_string())
                .clicked()
                .then(|| Draft::open(path))
                .or(wanted);
        }
        if own.is_empty() {
            muted(ui, "None of your own yet.");
        }
        ui.add_space(8.0);
        eyebrow(ui, "Start one");
        wanted = widgets::pick(ui, "Copy one that ships", title, built_in)
            .map(|id| Draft::copy(*kind, &id, folder))
            .or(wanted);
        match kind {
            FileKind::Rules => wanted = new_rules(ui, &self.starting_points, folder).or(wanted),
            FileKind::Scenarios if wide(ui, "A blank scenario").clicked() => {
                wanted = Some(Draft::import(&Recipe::blank_scenario(), folder))
            }
            FileKind::Scenarios => {}
            _ => return self.new_campaign(ui, folder).or(wanted.map(|draft| draft.map(Some))),
        }
        wanted.map(|draft| draft.map(Some))
    }

    fn new_campaign(&mut self, ui: &mut Ui, home: &Path) -> Option<Result<Option<Draft>>> {
        let mut shape = self.recipe.shape;
        let shapes = CampaignShape::IN_THE_WINDOW.map(|shape| (shape, shape.name()));
        if widgets::choice(ui, "New campaign", &mut shape, &shapes) {
            self.recipe = Recipe::of(shape, None, 2, Seed(0));
        }
        if shape.is_map() || shape == CampaignShape::Rounds {
            size_controls(ui, &mut self.recipe);
        }
        if shape.is_country() && wide(ui, "Pick from six countries…").clicked() {
            self.recipe.seed = Seed::fresh();
            self.gallery = Some(CountryGallery::default());
        }
        if widgets::primary(ui, "Make it").clicked() {
            let design = Recipe { seed: Seed::fresh(), ..self.recipe }.cook(&self.names);
            return Some(design.and_then(|design| Draft::import(&design, home)).map(Some));
        }
        self.shows_names ^= widgets::fold(ui, "The names that it draws on", self.shows_names).clicked();
        let Names { nations, generals, beginnings, endings } = &mut self.names;
        let mut is_changed = false;
        for (label, list) in [
            ("Nations", nations),
            ("Generals", generals),
            ("Places begin with", beginnings),
            ("Places end with", endings),
        ]
        .into_iter()
        .filter(|_| self.shows_names)
        {
            ui.label(label);
            is_changed |= widgets::text_box(ui, label, "With commas between", list, 2).changed();
        }
        is_changed.then(|| self.names.keep(home).map(|()| None))
    }
}

/// The ways to enter a game that does not ship.
fn new_rules(ui: &mut Ui, starting_points: &[Rules], home: &Path) -> Option<Result<Draft>> {
    muted(ui, "Or enter the game that you play:");
    let mut wanted = None;
    for Rules { set, source } in starting_points {
        if widgets::two_line_button(ui, &format!("From {}", set.name), &set.subtitle, false).clicked() {
            wanted = Some(Draft::copy(FileKind::Rules, &source.label, home));
        }
    }
    if widgets::two_line_button(ui, "A blank rule set", "One type of troops, and one throw", false).clicked() {
        wanted = Some(Draft::import(&Recipe::blank_rules(), home));
    }
    wanted
}
