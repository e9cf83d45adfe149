//! The terrain workshop: a map to throw and paint, a sheet of twelve to pick from, and the library of kept maps.

mod gallery;
mod own_pieces;
mod settings;
mod tool;
mod tools;

use egui::{Key, Ui};

pub use settings::relist_tables;

use self::settings::TerrainSettings;
use self::tool::TerrainTool;
use super::home::{Home, Preferences};
use super::intent::{Intent, Intents};
use super::theme::palette;
use super::{keys, undo, widgets};
use crate::app::editor::{Sketch, Undoable};
use crate::engine::board::{Area, Ground};
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result};
use crate::engine::terrain::{KeptMap, Thrown};
use crate::engine::view::View;
use crate::present::draw::{Drawing, Palette};

const ON_A_SHEET: u64 = 12;

enum TerrainPage {
    Map,
    Sheet(Vec<Sketch>),
    Library(Vec<gallery::Shelved>),
}

pub struct TerrainScreen {
    settings: TerrainSettings,
    sketch: Undoable<Sketch>,
    view: TerrainPage,
    tool: TerrainTool,
    /// Whether the stroke in hand has changed anything yet, and for the lock which way it asked.
    stroke: Option<(bool, bool)>,
    /// The area being named, and the name so far.
    naming: Option<(Area, String)>,
    title: String,
    is_black_and_white: bool,
    /// The last good map stays up while the player is still typing.
    fault: Option<Fault>,
}

impl TerrainScreen {
    pub fn new(home: &Home, preferences: &Preferences) -> Self {
        let settings = TerrainSettings::new(home);
        let blank = Thrown { ground: Ground::open(settings.board), dice: Vec::new(), seed: None, warning: None }.into();
        let sketch = Undoable::new(settings.throw(&blank, preferences).unwrap_or(blank));
        let (stroke, naming, title, fault) = Default::default();
        Self {
            settings,
            sketch,
            view: TerrainPage::Map,
            tool: TerrainTool::Lock,
            stroke,
            naming,
            title,
            is_black_and_white: false,
            fault,
        }
    }

    fn kept(&self) -> KeptMap {
        let map = self.sketch.get().map.clone();
        let title = crate::engine::text::tidy(&self.title);
        let name = if title.is_empty() {
            format!("Battlefield {}", map.seed.map(|seed| seed.to_string()).unwrap_or_default())
        } else {
            title
        };
        KeptMap { name: name.trim().to_owned(), table: self.settings.table_name(), map }
    }

    pub fn picture(&self) -> Drawing {
        self.kept().picture(if self.is_black_and_white { &Palette::PRINT } else { &Palette::LIGHT })
    }

    fn throw(&mut self, preferences: &Preferences) {
        self.naming = None;
        if let TerrainPage::Library(_) = self.view {
            self.view = TerrainPage::Map;
        }
        self.fault = match self.view {
            TerrainPage::Sheet(_) => self.sheet(preferences).map(|sheet| self.view = TerrainPage::Sheet(sheet)),
            _ => self.settings.throw(self.sketch.get(), preferences).map(|sketch| _ = self.sketch.set(sketch, false)),
        }
        .err();
    }

    fn sheet(&self, preferences: &Preferences) -> Result<Vec<Sketch>> {
        let first = self.settings.seed()?;
        (0..ON_A_SHEET).map(|index| self.settings.seeded(self.sketch.get(), first.plus(index), preferences)).collect()
    }

    /// The controls follow a map that has come from elsewhere.
    fn took_map(&mut self) {
        self.settings.follow(&self.sketch.get().map);
        self.view = TerrainPage::Map;
        self.fault = None;
        self.naming = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        home: &Home,
        preferences: &Preferences,
        war: Option<&View>,
        intents: &mut Intents,
    ) {
        let mut preferred = preferences.clone();
        widgets::left_column(ui, "table", 286.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                let is_space = keys::tapped(ui, Key::Space);
                let label = if matches!(self.view, TerrainPage::Sheet(_)) {
                    "Throw another twelve"
                } else {
                    "Throw another map"
                };
                let mut is_due = widgets::primary(ui, label).on_hover_text("Space").clicked() || is_space;
                if is_due {
                    self.settings.reseed(Seed::fresh());
                }
                widgets::scrolling(ui, "table", |ui| {
                    is_due |= self.settings.show(ui, home, &mut preferred.terrain_box, intents)
                });
                if is_due {
                    self.throw(&preferred);
                }
            });
        });
        intents.when(preferred != *preferences, Intent::Prefer(preferred));
        widgets::right_column(ui, "tools", 286.0, |ui| {
            widgets::tall_card(ui, None, |ui| {
                widgets::scrolling(ui, "tools", |ui| self.side_panel(ui, home, preferences, war, intents))
            });
        });
        self.view_bar(ui, home, preferences);
        match &self.view {
            TerrainPage::Map => self.map(ui),
            TerrainPage::Sheet(sheet) => {
                if let Some(picked) = gallery::sheet(ui, sheet) {
                    self.sketch.set(picked, false);
                    self.took_map();
                }
            }
            TerrainPage::Library(shelf) => match gallery::library(ui, shelf) {
                Some(gallery::Wish::Open(kept)) => {
                    self.sketch.set(kept.map.into(), false);
                    self.title = kept.name;
                    self.took_map();
                }
                Some(gallery::Wish::Delete(path)) => {
                    intents.unless_refused(
                        std::fs::remove_file(&path).map_err(|error| crate::storage::files::explain(&path, &error)),
                    );
                    self.view = TerrainPage::Library(gallery::shelve(home));
                }
                None => {}
            },
        }
    }

    fn view_bar(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences) {
        let mut shown = match self.view {
            TerrainPage::Map => 0,
            TerrainPage::Sheet(_) => 1,
            TerrainPage::Library(_) => 2,
        };
        let mut is_changed = false;
        let mut asked = None;
        let history = |ui: &mut Ui| asked = undo::buttons(ui, self.sketch.can_undo(), self.sketch.can_redo());
        widgets::split(ui, history, |ui| {
            is_changed =
                widgets::choice(ui, "Show", &mut shown, &[(0, "The map"), (1, "Twelve to pick from"), (2, "My maps")])
        });
        if let Some(direction) = asked {
            direction.apply(&mut self.sketch);
            self.took_map();
        }
        match shown {
            _ if !is_changed => {}
            0 => self.view = TerrainPage::Map,
            1 => {
                self.view = TerrainPage::Sheet(Vec::new());
                self.throw(preferences);
            }
            _ => self.view = TerrainPage::Library(gallery::shelve(home)),
        }
    }
}
