//! A scenario's board: its brushes, and the drawing that they paint on.

use egui::{Sense, Ui};

use super::form::Filling;
use crate::app::editor::{Battlefield, Brush, BrushStroke, ScenarioZone};
use crate::engine::army::Colour;
use crate::engine::board::{Rect, Terrain};
use crate::engine::dice::Seed;
use crate::engine::fault::Result;
use crate::engine::game::Role;
use crate::engine::text::capitalised;
use crate::present::draw::battle_map::BattleLayout;
use crate::present::draw::{Drawing, Paint, Palette, Typeface, symbols};
use crate::storage::files::{self, FileKind, Rules, Source, Tree};
use crate::window::canvas::Canvas;
use crate::window::theme::palette;
use crate::window::widgets::{self, bold, muted};

pub struct BoardDesk {
    stroke: BrushStroke,
    /// While a stroke lasts, whether it rubs out.
    rubs_out: Option<bool>,
    pub is_in_stroke: bool,
}

impl Default for BoardDesk {
    fn default() -> Self {
        Self { stroke: BrushStroke::Terrain(Brush::Of(Terrain::Wood)), rubs_out: None, is_in_stroke: false }
    }
}

fn throw_ground(tree: &mut Tree, rules: &Rules) -> Result<()> {
    let board = Battlefield::of(tree, rules.set.board()).engagement.ground.board;
    let usual = || files::terrain_table(&Source::find(FileKind::Terrain, "landscape", None)?);
    let table = rules.terrain_table(board)?.map_or_else(usual, Ok)?;
    table.seeded(&board.board(), false, Seed::fresh()).map(|thrown| Battlefield::lay(tree, &thrown.ground))
}

impl BoardDesk {
    pub fn panel(&mut self, ui: &mut Ui, filling: &mut Filling) {
        let Some(rules) = filling.rules.filter(|rules| rules.set.has_grid()) else {
            return drop(muted(ui, "These rules have no grid, so there is nothing to paint."));
        };
        let mut brushes = |ui: &mut Ui, about: &str, all: Vec<(BrushStroke, String)>| {
            ui.label(bold(about));
            widgets::choice(
                ui,
                about,
                &mut self.stroke,
                &all.iter().map(|(stroke, name)| (stroke.clone(), name.as_str())).collect::<Vec<_>>(),
            );
        };
        brushes(
            ui,
            "Terrain",
            Brush::all()
                .map(|brush| (BrushStroke::Terrain(brush), capitalised(&brush.id().replace('-', " "))))
                .collect(),
        );
        ui.horizontal(|ui| {
            if widgets::link(ui, "Throw it").clicked() {
                filling.fault = throw_ground(filling.tree, rules).err();
            }
            if filling.tree.has("ground") && widgets::link(ui, "Or have it thrown for each game").clicked() {
                filling.tree.remove("ground");
            }
        });
        for side in Role::BOTH {
            let zones = ScenarioZone::ALL
                .into_iter()
                .zip(["Deploys in", "Objective", "Must keep"])
                .map(|(zone, name)| (BrushStroke::Zone(side, zone), name.to_owned()));
            let unit = |key: String| {
                (
                    BrushStroke::Post(key.clone()),
                    format!(
                        "Put {}",
                        ["name", "type"]
                            .map(|own| filling.tree.text(&format!("{key}.{own}")))
                            .into_iter()
                            .find(|name| !name.is_empty())
                            .unwrap_or_default()
                    ),
                )
            };
            brushes(
                ui,
                &capitalised(side.id()),
                zones.chain(filling.tree.keys_of(&format!("{}.units", side.id())).map(unit)).collect(),
            );
        }
    }

    pub fn canvas(&mut self, ui: &mut Ui, tree: &mut Tree, rules: &Rules, is_live: bool) {
        let field = Battlefield::of(tree, rules.set.board());
        let palette = palette(ui);
        let layout = BattleLayout::new(&field.engagement, &rules.set, ui.available_rect_before_wrap().aspect_ratio());
        let (canvas, _) = Canvas::zoomable(ui, "The board", &layout.blank());
        if !ui.input(|input| input.pointer.any_down()) {
            self.rubs_out = None;
            self.is_in_stroke = false;
        }
        for area in layout.board.field().filter(|_| is_live && rules.set.has_grid()) {
            let response = canvas.spot(
                ui,
                area,
                layout.area(area),
                &format!("{} on the board", layout.board.name(area)),
                Sense::click_and_drag(),
            );
            let under = || {
                canvas
                    .pointer(ui)
                    .and_then(|at| layout.board.field().find(|&other| layout.area(other).grown(-6.0).contains(at)))
            };
            if let Some(area) = if response.dragged() { under() } else { response.clicked().then_some(area) } {
                field.paint(tree, &self.stroke, area, *self.rubs_out.get_or_insert(field.bears(&self.stroke, area)));
            }
        }
        canvas.paint_kept(
            ui,
            "ground",
            (&field.engagement.ground, &rules.set.name, layout.blank().width.to_bits()),
            || layout.ground(palette),
        );
        canvas.paint(&marks(&field, &layout, palette));
    }
}

fn marks(field: &Battlefield, layout: &BattleLayout, palette: &Palette) -> Drawing {
    let mut drawing = layout.blank();
    let colour = |side: Role| field.engagement.forces[side].banner.colour;
    for (side, zone, rect) in
        field.zones.iter().flat_map(|(side, zone, areas)| areas.iter().map(|&area| (*side, *zone, layout.area(area))))
    {
        let ink = palette.legible(colour(side));
        let corner =
            Rect::around(rect.at(0.5, 0.0).offset(if side == Role::Attacker { 2.0 } else { 20.0 }, 17.0), 18.0, 18.0);
        match zone {
            ScenarioZone::Deployment => drawing.circle(
                rect.at(0.5, 1.0).offset(if side == Role::Attacker { -9.0 } else { 9.0 }, -12.0),
                7.0,
                Paint::fill(ink).edged(1.5, palette.panel),
            ),
            ScenarioZone::Objective => symbols::flag(&mut drawing, corner, ink),
            ScenarioZone::Vital => symbols::crown(&mut drawing, corner, ink),
        }
    }
    for (index, (side, area, name)) in field.posts.iter().enumerate() {
        let rect = layout.area(*area);
        let before = field.posts[..index].iter().filter(|post| post.1 == *area).count();
        let tag = Rect::around(rect.centre().offset(0.0, 22.0 * before as f32), (rect.width - 8.0).min(110.0), 21.0);
        drawing.rect(tag, Paint::fill(colour(*side)).edged(1.0, palette.panel));
        drawing.fitted_text(
            tag.at(0.5, 0.74),
            name,
            Typeface::Bold.style(14.0, Colour::WHITE).centred(),
            tag.width - 4.0,
        );
    }
    drawing
}
