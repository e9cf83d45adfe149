//! The tools that draw and paint a map, and the controls for its picture and for throwing it again.

use egui::{DragValue, Slider, Ui};

use super::form::Filling;
use super::gallery::nature_controls;
use crate::app::editor::{CountryPart, LineKind, MapMark, MapTool, Names, Recipe, clear_grid, resize_grid};
use crate::engine::campaign::{Cover, GRID_SPAN};
use crate::engine::country::Nature;
use crate::engine::dice::Seed;
use crate::present::draw::plan::{Plan, PlanCountry};
use crate::storage::files::{PICTURE_KEY, Tree};
use crate::window::chooser::FilePurpose;
use crate::window::intent::{Intent, Intents};
use crate::window::widgets::{self, eyebrow, labelled, menu_choice, muted, small_link, wide};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Toolbox {
    #[default]
    Places,
    Drawing,
    Ground,
    Nations,
    Picture,
    Again,
}

pub struct MapTools {
    pub toolbox: Toolbox,
    tool: MapTool,
    /// The brush's radius, in hundredths of the map's width.
    brush: f32,
    pub picked: Option<MapMark>,
    locked: Vec<CountryPart>,
    nature: Nature,
}

impl Default for MapTools {
    fn default() -> Self {
        let (toolbox, picked, locked) = Default::default();
        Self { toolbox, tool: MapTool::Reshape, brush: 2.0, picked, locked, nature: Nature::USUAL }
    }
}

fn advice(tool: &MapTool) -> &'static str {
    match tool {
        MapTool::Reshape => "Drag a coast, river, road, range or name. Click one to name it or remove it.",
        MapTool::Draw(LineKind::River) => "Drag from its spring to its mouth.",
        MapTool::Draw(LineKind::Road) => "Drag along it. A road from one place to another links them.",
        MapTool::Draw(_) => "Drag along its crest.",
        MapTool::Land => "Draw a loop round what is to be land: a cape, or an island.",
        MapTool::Sea => "Draw a loop round what is to be water: a bay, or a lake.",
        MapTool::Label => "Click where the name should go.",
        MapTool::Cover(cover) if cover.terrain().is_none() => "Drag over the map. No army can go there.",
        MapTool::Cover(_) => "Drag over the map.",
        MapTool::Nation(_) => "Drag over the map. A town that the brush touches changes sides.",
        MapTool::Province(_) => "Drag over the land that this place rules.",
        MapTool::FitGrid => {
            "Count the columns and rows on your map. Then drag from one corner of its grid to the opposite one."
        }
    }
}

impl MapTools {
    /// The tool that a stroke on the map uses, and its reach in the design's measure.
    pub fn in_hand(&self, plan: &Plan) -> Option<(&MapTool, f32)> {
        let is_drawing = match self.toolbox {
            Toolbox::Places | Toolbox::Again => false,
            Toolbox::Picture => plan.picture.is_some() && plan.tiling.is_some(),
            _ => plan.country.is_some(),
        };
        let reach = plan.extent.width / 100.0 * if self.tool.has_brush() { self.brush } else { 1.0 };
        is_drawing.then_some((&self.tool, reach))
    }

    pub fn choose_toolbox(&mut self, ui: &mut Ui, plan: &Plan, tree: &Tree) {
        let is_to_scale = plan.country.is_some();
        let is_thrown = is_to_scale && tree.is_on("map.scenery.engraved") && plan.picture.is_none();
        let all = [
            (Toolbox::Places, "Places", true),
            (Toolbox::Drawing, "Drawing", is_to_scale),
            (Toolbox::Ground, "Ground", is_to_scale),
            (Toolbox::Nations, "Nations", is_to_scale),
            (Toolbox::Picture, "My own map", true),
            (Toolbox::Again, "Throw again", is_thrown),
        ];
        let offered: Vec<_> =
            all.into_iter().filter(|toolbox| toolbox.2).map(|toolbox| (toolbox.0, toolbox.1)).collect();
        if offered.iter().all(|toolbox| toolbox.0 != self.toolbox) {
            self.toolbox = Toolbox::Places;
        }
        if widgets::choice(ui, "Work on", &mut self.toolbox, &offered) {
            self.picked = None;
            self.tool = match self.toolbox {
                Toolbox::Ground => MapTool::Cover(Cover::Forest),
                Toolbox::Nations => MapTool::Nation(tree.text("sides.0.id").to_owned()),
                Toolbox::Picture => MapTool::FitGrid,
                _ => MapTool::Reshape,
            };
        }
        ui.separator();
    }

    pub fn panel(&mut self, ui: &mut Ui, plan: &Plan, filling: &mut Filling, names: &Names, intents: &mut Intents) {
        match (self.toolbox, &plan.country) {
            (Toolbox::Picture, _) => return picture(ui, plan, filling.tree, intents),
            (Toolbox::Again, _) => return self.again(ui, filling, names),
            (Toolbox::Drawing, _) => self.pens(ui),
            (Toolbox::Ground, _) => {
                let without_grid = [Cover::Open, Cover::Forest, Cover::Hills, Cover::Mountains, Cover::Marsh];
                let covers = if plan.tiling.is_some() { &Cover::ALL[..] } else { &without_grid };
                let tools: Vec<_> = covers.iter().map(|&cover| (MapTool::Cover(cover), cover.name())).collect();
                widgets::choice(ui, "Tool", &mut self.tool, &tools);
            }
            (_, Some(country)) => self.nations(ui, country, filling.tree),
            _ => return,
        }
        if self.tool.has_brush() {
            labelled(ui, "Brush", |ui| {
                ui.add(Slider::new(&mut self.brush, 0.3..=12.0).logarithmic(true).show_value(false))
                    .accessible_name("Brush");
            });
        }
        muted(ui, advice(&self.tool));
        self.picked = self.picked.take().filter(|mark| filling.tree.has(&mark.key) && !inspect(ui, mark, filling));
    }

    fn pens(&mut self, ui: &mut Ui) {
        let tools = [
            (MapTool::Reshape, "Pick and drag"),
            (MapTool::Land, "Land"),
            (MapTool::Sea, "Sea or lake"),
            (MapTool::Draw(LineKind::River), "River"),
            (MapTool::Draw(LineKind::Road), "Road"),
            (MapTool::Draw(LineKind::Range), "Range"),
            (MapTool::Label, "Name"),
        ];
        if widgets::choice(ui, "Tool", &mut self.tool, &tools) {
            self.picked = None;
        }
    }

    fn nations(&mut self, ui: &mut Ui, country: &PlanCountry, tree: &Tree) {
        let named = |list: &str| tree.column(list, "id").into_iter().zip(tree.column(list, "name"));
        let sides = named("sides").chain([(String::new(), "Nobody".to_owned())]);
        let sides: Vec<_> = sides.map(|(id, name)| (MapTool::Nation(id), name)).collect();
        let tools: Vec<_> = sides.iter().map(|(tool, name)| (tool.clone(), name.as_str())).collect();
        widgets::choice(ui, "Paint", &mut self.tool, &tools);
        if country.grid.is_none() && !tree.list("map.places").is_empty() {
            let mut places: Vec<_> = named("map.places").map(|(id, name)| (MapTool::Province(id), name)).collect();
            places.sort_by(|one, two| one.1.cmp(&two.1));
            places.extend(
                matches!(self.tool, MapTool::Nation(_)).then(|| (self.tool.clone(), "Pick a place…".to_owned())),
            );
            labelled(ui, "Or the province of", |ui| {
                widgets::cell(ui, 190.0, |ui| menu_choice(ui, "The province of", &mut self.tool, &places));
            });
        }
    }

    fn again(&mut self, ui: &mut Ui, filling: &mut Filling, names: &Names) {
        eyebrow(ui, "Lock");
        for part in CountryPart::ALL {
            let is_needed = self.locked.iter().any(|other| other.rests_on().contains(&part));
            let mut is_locked = is_needed || self.locked.contains(&part);
            if ui.add_enabled(!is_needed, egui::Checkbox::new(&mut is_locked, part.name())).changed() {
                self.locked.retain(|&other| other != part);
                self.locked.extend(is_locked.then_some(part));
            }
        }
        if wide(ui, "Throw the rest again").clicked() {
            match Recipe::throw_again(filling.tree, &self.locked, self.nature, Seed::fresh(), names) {
                Ok(tree) => *filling.tree = tree,
                Err(fault) => filling.fault = Some(fault),
            }
        }
        muted(
            ui,
            "Towns, borders and roads are made anew. Your sides, armies and rules stay, and Undo brings it all back.",
        );
        nature_controls(ui, &mut self.nature);
    }
}

/// Returns whether it was removed.
fn inspect(ui: &mut Ui, mark: &MapMark, filling: &mut Filling) -> bool {
    let mut is_removed = false;
    ui.separator();
    widgets::split(ui, |ui| is_removed = small_link(ui, "Remove", mark.title).clicked(), |ui| eyebrow(ui, mark.title));
    ui.push_id(&mark.key, |ui| filling.fields(ui, &mark.key, filling.form.group(mark.fields), ""));
    if is_removed {
        mark.remove(filling.tree);
    }
    is_removed
}

fn picture(ui: &mut Ui, plan: &Plan, tree: &mut Tree, intents: &mut Intents) {
    if !tree.has(PICTURE_KEY) {
        muted(
            ui,
            "Play on a scan or a photograph of your own map. It takes the place of our coasts, rivers and woods.",
        );
        return intents
            .when(wide(ui, "Lay a picture under the map…").clicked(), Intent::Choose(FilePurpose::MapPicture));
    }
    if let Some(grid) = plan.country.as_ref().and_then(|country| country.grid.as_ref()) {
        muted(ui, advice(&MapTool::FitGrid));
        let mut size = [grid.columns, grid.rows];
        for (label, count) in ["Columns", "Rows"].into_iter().zip(&mut size) {
            let figure = DragValue::new(count).range(GRID_SPAN).speed(0.06).update_while_editing(false);
            labelled(ui, label, |ui| drop(ui.add_sized([58.0, 26.0], figure).accessible_name(label)));
        }
        if size != [grid.columns, grid.rows] {
            resize_grid(tree, size[0], size[1]);
        }
        if grid.cells.iter().any(|&cover| cover != Cover::Open)
            && widgets::link(ui, "Make it all open ground").clicked()
        {
            clear_grid(tree);
        }
    }
    if widgets::link(ui, "Take the picture away").clicked() {
        for key in ["picture", "picture-extent", "hides-roads", "hides-names", "hides-towns"] {
            tree.remove(&format!("map.scenery.{key}"));
        }
    }
}
