//! The first screen: the player's own wars, and the campaigns that he can begin.

use std::path::Path;

use egui::Ui;

use super::canvas::{Canvas, paint_in};
use super::chooser::FilePurpose;
use super::command::{Command, ScreenCommand};
use super::home::{Home, Preferences};
use super::intent::{Intent, Intents};
use super::own_wars::{OwnWars, recent_wars};
use super::rule_options::own_file_name;
use super::screen::Screen;
use super::terrain::relist_tables;
use super::theme::{BODY, SUBHEADING, TITLE, palette, side_ink};
use super::war::paint_map;
use super::widgets::{self, bold, eyebrow, muted, primary, serif, shelf_item};
use crate::app::prospectus::{CampaignKind, Prospectus};
use crate::engine::campaign::Character;
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::rules::Arm;
use crate::engine::terrain::TerrainTable;
use crate::engine::view::{Seat, View};
use crate::present::draw::Typeface;
use crate::present::draw::war::Highlight;
use crate::storage::files::{FileKind, Pack, Rules, Shelf, Source, Template, listings};

pub struct StartScreen {
    own_wars: OwnWars,
    /// Otherwise his own wars are shown, if he has any.
    is_choosing: bool,
    own_designs: Vec<(String, String)>,
    rule_sets: Vec<(Option<String>, String)>,
    template: String,
    packs: Vec<Pack>,
    /// The ids of those that are ticked. One that does not suit the campaign is left out of it.
    ticked: Vec<String>,
    /// Those that the campaign has of its own.
    own_packs: Vec<String>,
    has_fog: bool,
    has_own_fog: bool,
    rules_id: Option<String>,
    /// With its options as they are ticked. `None` until it has been read.
    rules: Option<Rules>,
    tables: Vec<TerrainTable>,
    /// `None` is the campaign's own.
    table: Option<usize>,
    /// The table that threw the preview's battlefields.
    terrain: Option<TerrainTable>,
    seats: Vec<Seat>,
    /// With the name of the design that they were chosen for.
    characters: (String, Vec<Character>),
    seed: Seed,
    /// The campaign as it would begin, so that the map shown is the map played.
    preview: Option<Result<View>>,
}

impl StartScreen {
    pub fn new(home: &Home) -> Self {
        let template = listings(FileKind::Campaigns).first().map_or("", |first| first.id).to_owned();
        let (own_designs, rule_sets, tables, rules_id, rules, preview, table, terrain) = Default::default();
        let mut screen = Self {
            own_wars: OwnWars::default(),
            is_choosing: false,
            own_designs,
            rule_sets,
            template,
            packs: Pack::all(),
            ticked: Vec::new(),
            own_packs: Vec::new(),
            has_fog: false,
            has_own_fog: false,
            rules_id,
            rules,
            tables,
            table,
            terrain,
            seats: vec![Seat::Person],
            characters: Default::default(),
            seed: Seed::fresh(),
            preview,
        };
        screen.look_at(home);
        screen
    }

    pub fn look_at(&mut self, home: &Home) {
        let others = Shelf::Rules.with_built_ins(&home.folder).into_iter().map(|(id, name)| (Some(id), name));
        self.rule_sets = [(None, "The campaign’s own".to_owned())].into_iter().chain(others).collect();
        let designs = Shelf::Campaigns.named(&home.folder).into_iter();
        self.own_designs = designs.map(|(path, name)| (path.display().to_string(), name)).collect();
        self.own_wars = OwnWars::default();
        relist_tables(home, &mut self.tables, &mut self.table);
        // A file of house rules may have changed since it was read.
        self.rules.take_if(|rules| rules.source.path().is_some() || Path::new(&self.template).is_file());
        self.rules_id.take_if(|id| self.rule_sets.iter().all(|(listed, _)| listed.as_ref() != Some(id)));
        self.reseed();
    }

    /// In place of the player's own wars.
    pub fn offer_campaigns(&mut self) {
        self.is_choosing = true;
    }

    pub fn use_design(&mut self, path: &Path) {
        self.choose(path.display().to_string());
    }

    fn choose(&mut self, template: String) {
        self.template = template;
        self.is_choosing = true;
        self.rules_id = None;
        self.rules = None;
        self.preview = None;
    }

    fn reseed(&mut self) {
        self.seed = Seed::fresh();
        self.preview = None;
    }

    /// Adds a rule file of the player's own to the list, and chooses it.
    pub fn use_rules(&mut self, path: &Path) -> Result<()> {
        let rules = Rules::read(Source::open(path)?)?;
        self.rules_id = Some(rules.source.label.clone());
        self.rules = None;
        self.preview = None;
        self.rule_sets.retain(|(id, _)| *id != self.rules_id);
        self.rule_sets.push((self.rules_id.clone(), own_file_name(&rules)));
        Ok(())
    }

    fn begin(&self) -> Intent {
        Intent::Begin {
            template: self.template.clone(),
            packs: self.ticked.clone(),
            has_fog: self.has_fog,
            rules: self.rules.clone(),
            terrain: self.terrain.clone().map(Box::new),
            seats: self.seats.clone(),
            characters: self.characters.1.clone(),
            seed: self.seed,
        }
    }

    /// This comes before anything is drawn, since a button with the focus would take the Enter as a click.
    pub fn read_keys(&self, ui: &Ui, intents: &mut Intents) {
        if self.is_choosing && matches!(self.preview, Some(Ok(_))) && ScreenCommand::Begin.is_pressed(ui) {
            intents.push(self.begin());
        }
    }

    pub fn show(&mut self, ui: &mut Ui, home: &Home, preferences: &Preferences, intents: &mut Intents) {
        let wars = recent_wars(preferences);
        self.is_choosing |= wars.is_empty();
        widgets::left_column(ui, "start", 272.0, |ui| {
            widgets::tall_card(ui, None, |ui| {
                widgets::scrolling(ui, "shelf", |ui| self.shelf(ui, wars.len(), intents))
            });
        });
        if !self.is_choosing {
            tools(ui, intents);
            return self.own_wars.show(ui, &wars, intents);
        }
        let opening = || {
            let plain = Template::find(&self.template)?;
            self.own_packs.clone_from(&plain.design.rulebook.packs);
            self.ticked.retain(|id| self.packs.iter().any(|pack| pack.id == *id && pack.suits(&plain.design)));
            self.has_own_fog = plain.design.map().is_some_and(|map| map.fog.is_some());
            self.has_fog &= plain.design.map().is_some() && plain.design.has_battles();
            let mut template = plain.with_packs(&self.ticked)?;
            for table in template.terrain.iter_mut() {
                if let Some(other) = self.table.and_then(|index| self.tables.get(index)) {
                    table.clone_from(other);
                }
                table.owned = preferences.terrain_box.clone();
            }
            self.terrain.clone_from(&template.terrain);
            if self.rules.is_none() {
                self.rules = Some(self.rules_id.as_deref().map_or_else(|| Ok(template.rules.clone()), Rules::find)?);
            }
            View::unplayed(template, self.rules.clone(), self.seed)
        };
        let view = match self.preview.get_or_insert_with(opening).clone() {
            Ok(view) => view,
            Err(fault) if !self.ticked.is_empty() => {
                self.ticked.pop();
                self.preview = None;
                return intents.push(Intent::Refuse(fault));
            }
            Err(fault) => {
                tools(ui, intents);
                return widgets::empty(ui, "This campaign cannot be started", &fault.to_string());
            }
        };
        widgets::right_column(ui, "set-up", 334.0, |ui| {
            widgets::tall_card(ui, Some(palette(ui).accent), |ui| {
                widgets::bottom_row(ui, "begin", 38.0, |ui| self.begin_button(ui, &view, home, intents));
                widgets::scrolling(ui, "set-up", |ui| self.set_up(ui, &view, intents))
            });
        });
        tools(ui, intents);
        let Some(layout) = view.scene().layout(0.0) else {
            return widgets::empty(
                ui,
                "No map and no turns",
                "Write down each game as it ends, and the standings keep themselves.",
            );
        };
        let canvas = Canvas::fitted(ui, "preview", ui.available_rect_before_wrap(), &layout.blank());
        paint_map(ui, &canvas, &*layout, &view, self.seed, &Highlight::default());
    }

    fn shelf(&mut self, ui: &mut Ui, wars: usize, intents: &mut Intents) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(bold("Come back to a war"));
        if wars == 0 {
            muted(ui, "Nothing started yet.");
            intents.when(widgets::link(ui, "New here? Start with this").clicked(), Command::Help);
        } else if shelf_item(ui, &format!("Your wars ({wars})"), !self.is_choosing).clicked() {
            self.is_choosing = false;
        }
        intents.when(ui.button("Open a file…").clicked(), Intent::Choose(FilePurpose::OpenCampaign));
        ui.add_space(10.0);
        ui.separator();
        ui.label(bold("Begin a new one"));
        let mut clicked = None;
        let is_chosen = |id: &str| self.is_choosing && id == self.template;
        let heading = |ui: &mut Ui, words: &str| {
            ui.add_space(10.0);
            eyebrow(ui, words);
        };
        if !self.own_designs.is_empty() {
            heading(ui, "Your own designs");
        }
        for (id, name) in &self.own_designs {
            if shelf_item(ui, name, is_chosen(id)).clicked() {
                clicked = Some(id.clone());
            }
        }
        for kind in CampaignKind::ALL {
            heading(ui, kind.name());
            for (listed, prospectus) in Prospectus::shipped().iter().filter(|(_, own)| own.kind == kind) {
                let note = format!("{} · {}", prospectus.length, prospectus.figures_in_brief);
                if noted_item(ui, &listed.name, &note, is_chosen(listed.id)).clicked() {
                    clicked = Some(listed.id.to_owned());
                }
            }
        }
        // Rules that are refused take their own list off the screen, so this is the way back from them.
        let is_refused = matches!(self.preview, Some(Err(_)));
        match clicked {
            Some(id) if id != self.template || is_refused => self.choose(id),
            Some(_) => self.is_choosing = true,
            None => {}
        }
    }

    fn set_up(&mut self, ui: &mut Ui, view: &View, intents: &mut Intents) {
        let design = view.design();
        eyebrow(ui, &design.title);
        ui.label(serif(&design.name, TITLE));
        ui.label(&design.summary);
        let prospectus = Prospectus::of(view);
        muted(ui, format!("{}. {}", prospectus.length, prospectus.figures));
        ui.separator();
        self.seats.resize(view.sides().count().max(1), Seat::Computer);
        if self.characters.0 != design.name {
            self.characters = (design.name.clone(), view.sides().map(|side| view.character_of(side)).collect());
        }
        let sides = view.sides().map(|side| &view[side]).zip(&mut self.seats).zip(&mut self.characters.1);
        for ((banner, seat), character) in sides {
            ui.horizontal(|ui| {
                widgets::token(ui, banner, Arm::Foot, 22.0);
                ui.label(bold(&banner.name).color(side_ink(ui, banner.colour)));
                muted(ui, "is played by");
            });
            widgets::seat_choice(ui, &banner.name, seat);
            if seat.is_computer() && design.map().is_some() {
                widgets::character_choice(ui, &banner.name, character);
            }
        }
        if design.has_battles() && !design.is_book() {
            self.battle_rules(ui, intents);
        }
        self.extra_rules(ui, view);
        if !design.credit.is_empty() {
            muted(ui, format!("{} Unofficial.", design.credit));
        }
    }

    fn extra_rules(&mut self, ui: &mut Ui, view: &View) {
        ui.add_space(2.0);
        ui.label(bold("Extra rules"));
        ui.spacing_mut().item_spacing.y = 2.0;
        if view.design().map().is_some() && view.design().has_battles() {
            let mut is_ticked = self.has_fog || self.has_own_fog;
            let tick = ui.add_enabled(!self.has_own_fog, egui::Checkbox::new(&mut is_ticked, "Fog on the map"));
            self.has_fog ^= tick.on_hover_text("Each side sees only the enemies near its armies and towns.").changed();
        }
        for pack in self.packs.iter().filter(|pack| pack.suits(view.design())) {
            let is_own = self.own_packs.contains(&pack.id);
            let mut is_ticked = is_own || self.ticked.contains(&pack.id);
            let tick = ui.add_enabled(!is_own, egui::Checkbox::new(&mut is_ticked, &pack.name));
            if tick.on_hover_text(&pack.about).changed() {
                self.ticked.retain(|id| *id != pack.id);
                self.ticked.extend(is_ticked.then(|| pack.id.clone()));
                self.preview = None;
            }
        }
        ui.add_space(4.0);
    }

    fn begin_button(&self, ui: &mut Ui, view: &View, home: &Home, intents: &mut Intents) {
        let begin = primary(ui, if view.design().is_book() { "Begin the log" } else { ScreenCommand::Begin.label() });
        let key = ScreenCommand::Begin.keys(ui);
        if begin.on_hover_text(format!("{key}\nIt is saved in {}", home.folder.display())).clicked() {
            intents.push(self.begin());
        }
    }

    fn battle_rules(&mut self, ui: &mut Ui, intents: &mut Intents) {
        ui.add_space(2.0);
        let from_file = |ui: &mut Ui| {
            intents.when(widgets::link(ui, "From a file…").clicked(), Intent::Choose(FilePurpose::OpenRules))
        };
        widgets::split(ui, from_file, |ui| drop(ui.label(bold("Battle rules"))));
        if widgets::menu_choice(ui, "Battle rules", &mut self.rules_id, &self.rule_sets) {
            self.rules = None;
            self.preview = None;
        }
        let changed = self.rules.as_ref().and_then(|rules| super::rule_options::show(ui, rules));
        if let Some(rules) = changed.and_then(|rules| intents.unless_refused(rules)) {
            self.rules = Some(rules);
            self.preview = None;
        }
        let mut is_thrown = false;
        widgets::split(
            ui,
            |ui| is_thrown = widgets::link(ui, "Throw again").clicked(),
            |ui| drop(ui.label(bold("Battlefields"))),
        );
        let tables = self.tables.iter().enumerate().map(|(index, table)| (Some(index), table.name.clone()));
        let tables: Vec<_> = [(None, "The campaign’s own table".to_owned())].into_iter().chain(tables).collect();
        if widgets::menu_choice(ui, "Battlefields: table", &mut self.table, &tables) || is_thrown {
            self.reseed();
        }
    }
}

/// A campaign on the shelf, with a line under its name.
fn noted_item(ui: &mut Ui, title: &str, note: &str, is_chosen: bool) -> egui::Response {
    let palette = palette(ui);
    let (rect, response) = widgets::surface(ui, egui::vec2(ui.available_width(), 44.0), title, is_chosen);
    paint_in(ui, rect, |drawing, rect| {
        let start = rect.at(0.0, 0.0);
        let room = rect.width - 12.0;
        drawing.fitted_text(start.offset(8.0, 20.0), title, Typeface::Serif.style(SUBHEADING, palette.ink), room);
        drawing.fitted_text(start.offset(8.0, 38.0), note, Typeface::Sans.style(BODY, palette.muted), room);
    });
    response
}

/// What can be done without a campaign.
fn tools(ui: &mut Ui, intents: &mut Intents) {
    let tools = [
        ("An evening of battles", "Any two armies", Screen::SingleBattle),
        ("Terrain maps", "Throw and paint", Screen::Terrain),
        ("Army lists", "Raise and import", Screen::Armies),
        ("Sheets and boards", "For the table", Screen::Print),
        ("The rules lab", "Compare rules", Screen::Lab),
        ("The designer", "Wars and rules", Screen::Designer),
    ];
    widgets::bottom_row(ui, "tools", 120.0, |ui| {
        for row in tools.chunks(3) {
            ui.columns(3, |columns| {
                for (ui, &(title, note, place)) in columns.iter_mut().zip(row) {
                    intents.when(widgets::two_line_button(ui, title, note, false).clicked(), Intent::Go(place));
                }
            });
        }
    });
}
