//! The map under the player's hand, the tools that work on it, and what can be done with it.

use egui::{Sense, Ui, vec2};

use super::TerrainScreen;
use super::tool::TerrainTool;
use crate::app::editor::Brush;
use crate::app::printing::{Printable, Sheet};
use crate::app::session::UmpireChange;
use crate::engine::board::{Area, Ground};
use crate::engine::campaign::Amendment;
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result};
use crate::engine::terrain::pieces_in_words;
use crate::engine::text::capitalised;
use crate::engine::view::View;
use crate::present::draw::field::{self, blank_map, field_of, terrain_map};
use crate::present::draw::{Paint, Palette, symbols};
use crate::present::pages::{laying_out, map_caption};
use crate::storage::files::{Rules, Shelf};
use crate::storage::output::{Atlas, FileFormat, keep_map};
use crate::window::canvas::{Canvas, paint_in};
use crate::window::chooser::FilePurpose;
use crate::window::home::{Home, Preferences};
use crate::window::intent::{Intent, Intents, PlayIntent};
use crate::window::theme::{palette, rgb};
use crate::window::widgets::{self, bold, eyebrow, muted, text_field, wide};

impl TerrainScreen {
    pub(super) fn map(&mut self, ui: &mut Ui) {
        let sketch = self.sketch.get().clone();
        let ground = &sketch.map.ground;
        let board = sketch.map.ground.board.board();
        let blank = blank_map(sketch.map.ground.board);
        let rect = field_of(&blank);
        let seed = sketch.map.seed.unwrap_or(Seed(0));
        let (canvas, _) = Canvas::zoomable(ui, "Terrain map", &blank);
        let mut is_pressed = false;
        let mut clicked = None;
        for area in board.field() {
            let response = canvas.spot(
                ui,
                area,
                field::square(&board, area, rect),
                &format!("Area {}", board.name(area)),
                Sense::click_and_drag(),
            );
            is_pressed = is_pressed || response.dragged();
            clicked = response.clicked().then_some(area).or(clicked);
        }
        let pointer = canvas.pointer(ui).filter(|at| is_pressed && rect.contains(*at));
        let nearest = |at| {
            board.field().min_by_key(|&area| ((field::square(&board, area, rect).centre() - at).length() * 10.0) as u32)
        };
        if let Some(area) = clicked.or(pointer.and_then(nearest)) {
            self.use_tool(area, ground);
        }
        self.stroke.take_if(|_| !is_pressed);
        let shown = if self.is_black_and_white { &Palette::PRINT } else { palette(ui) };
        canvas.paint_kept(ui, "ground", (ground, seed.0, shown), || terrain_map(ground, shown, seed));
        let mut marks = blank;
        for &area in sketch.locked.iter().chain(self.naming.as_ref().map(|(area, _)| area)) {
            marks.polygon(field::outline(&board, area, rect), Paint::line(3.0, palette(ui).accent));
        }
        sketch.locked.iter().for_each(|&area| {
            symbols::padlock(
                &mut marks,
                field::square(&board, area, rect).at(1.0, 0.0).offset(-14.0, 15.0),
                10.0,
                palette(ui),
            )
        });
        canvas.paint(&marks);
    }

    fn use_tool(&mut self, area: Area, ground: &Ground) {
        let mut sketch = self.sketch.get().clone();
        let (has_changed, locks) = self.stroke.unwrap_or((false, !sketch.locked.contains(&area)));
        match self.tool {
            TerrainTool::Lock => sketch.lock(area, locks),
            TerrainTool::Paint(brush) => sketch.paint(area, brush),
            TerrainTool::Name => self.naming = Some((area, ground.name_of(area).unwrap_or_default().to_owned())),
        }
        self.stroke = Some((self.sketch.set(sketch, has_changed) || has_changed, locks));
    }

    fn tool_box(&mut self, ui: &mut Ui) {
        let (palette, tools): (_, Vec<TerrainTool>) = (
            palette(ui),
            [TerrainTool::Lock, TerrainTool::Name].into_iter().chain(Brush::all().map(TerrainTool::Paint)).collect(),
        );
        let width = ui.available_width() / 5.0 - 2.0;
        for row in tools.chunks(5) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for &tool in row {
                    let (rect, response) =
                        widgets::surface(ui, vec2(width, 40.0), &format!("Tool: {}", tool.name()), tool == self.tool);
                    paint_in(ui, rect, |drawing, rect| tool.icon(drawing, rect, palette));
                    if response.on_hover_text(tool.name()).clicked() {
                        self.tool = tool;
                        self.naming = None;
                    }
                }
            });
        }
        let Some((area, name)) = &mut self.naming else { return drop(muted(ui, self.tool.advice())) };
        let field = text_field(ui, "Its name", "Its name, then Enter", name, ui.available_width());
        if field.lost_focus() {
            let mut sketch = self.sketch.get().clone();
            sketch.name(*area, name);
            self.sketch.set(sketch, false);
            self.naming = None;
        } else {
            field.request_focus();
        }
    }

    pub(super) fn side_panel(
        &mut self,
        ui: &mut Ui,
        home: &Home,
        preferences: &Preferences,
        war: Option<&View>,
        intents: &mut Intents,
    ) {
        eyebrow(ui, "Tools");
        self.tool_box(ui);
        let map = self.sketch.get().map.clone();
        let warning = self
            .fault
            .as_ref()
            .map(Fault::to_string)
            .or(map.warning)
            .or_else(|| preferences.terrain_box.shortfall(&map.ground));
        if let Some(text) = &warning {
            ui.label(bold(text).color(rgb(palette(ui).accent)));
        }
        eyebrow(ui, "To lay out");
        ui.label(capitalised(&pieces_in_words(&map.ground)) + ".").on_hover_text(map_caption(&map.ground));
        if map.ground.table().is_some() {
            let list = |ui: &mut Ui| laying_out(&map.ground).into_iter().for_each(|item| drop(muted(ui, item)));
            egui::CollapsingHeader::new(bold("Where each piece goes")).show_unindented(ui, list);
        } else if map.ground.areas.len() <= 16 {
            muted(ui, map_caption(&map.ground));
        }
        eyebrow(ui, "Keep it or use it");
        ui.horizontal(|ui| {
            text_field(ui, "The map’s name", "The map’s name", &mut self.title, ui.available_width() - 56.0);
            if ui.button("Keep").clicked() {
                intents.attempt(self.keep(home).map(Intent::Tell));
            }
        });
        intents.when(wide(ui, "Fight a battle on it").clicked(), Intent::FightOn(map.ground.clone()));
        if map.ground.table().is_none() && wide(ui, "Print it at true scale").clicked() {
            let board =
                |rules: Rules| Printable::of_rules(rules.set).on(map.ground.clone(), map.seed.unwrap_or(Seed(0)));
            intents.attempt(Rules::usual().map(|rules| Intent::Print(Box::new(board(rules)), Some(Sheet::Board))));
        }
        if let Some(war) = war.filter(|war| !war.grounds().is_empty()) {
            let sites =
                war.design().site_names().into_iter().enumerate().map(|(index, name)| (Some(index), name.to_owned()));
            let sites: Vec<_> = [(None, "Use it for a place…".to_owned())].into_iter().chain(sites).collect();
            let mut site = None;
            widgets::menu_choice(ui, "A place in the campaign", &mut site, &sites);
            intents.0.extend(site.map(|site| {
                PlayIntent::Umpire(Box::new(UmpireChange::from(Amendment::Battlefield(site, map.ground.clone()))))
                    .into()
            }));
        }
        ui.checkbox(&mut self.is_black_and_white, "Black and white");
        ui.columns(FileFormat::ALL.len(), |columns| {
            for (ui, format) in columns.iter_mut().zip(FileFormat::ALL) {
                let name = format.extension().to_uppercase();
                if wide(ui, &name)
                    .accessible_name(format!("Save {name}"))
                    .on_hover_text(format!("Save as {name}"))
                    .clicked()
                {
                    let atlas = Atlas {
                        maps: vec![self.kept()],
                        credit: self.settings.credit(),
                        is_black_and_white: self.is_black_and_white,
                        is_contact_sheet: false,
                    };
                    intents.push(Intent::Choose(FilePurpose::SaveMap(Box::new(atlas), format)));
                }
            }
        });
    }

    /// Never in place of another.
    fn keep(&self, home: &Home) -> Result<String> {
        let kept = self.kept();
        let path = Shelf::Maps.unused(&home.folder, &kept.name)?;
        keep_map(&kept, &path).map(|()| format!("Kept under My maps, as {}.", path.display()))
    }
}
