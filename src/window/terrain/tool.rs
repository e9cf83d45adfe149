//! What a click on a map can do.

use crate::app::editor::Brush;
use crate::engine::board::{Rect, Terrain};
use crate::engine::text::capitalised;
use crate::present::draw::{Drawing, Paint, Palette, Typeface, field, symbols};

#[derive(Clone, Copy, PartialEq)]
pub enum TerrainTool {
    Lock,
    Name,
    Paint(Brush),
}

impl TerrainTool {
    pub fn name(self) -> String {
        match self {
            TerrainTool::Lock => "Lock".to_owned(),
            TerrainTool::Name => "Name".to_owned(),
            TerrainTool::Paint(Brush::Of(Terrain::Open)) => "Clear".to_owned(),
            TerrainTool::Paint(brush) => capitalised(brush.id().replace("wooded-", "wooded ").as_str()),
        }
    }

    pub fn advice(self) -> String {
        match self {
            TerrainTool::Lock => "Lock: click the areas that are to stay when you throw again.".to_owned(),
            TerrainTool::Name => "Name: click a feature, and type its name.".to_owned(),
            paint => format!("{}: click or drag on the map.", paint.name()),
        }
    }

    pub fn icon(self, drawing: &mut Drawing, rect: Rect, palette: &Palette) {
        match self {
            TerrainTool::Lock => symbols::padlock(drawing, rect.centre(), 11.0, palette),
            TerrainTool::Name => {
                drawing.text(rect.at(0.5, 0.72), "Aa", Typeface::Italic.style(26.0, palette.ink).centred())
            }
            TerrainTool::Paint(Brush::Of(Terrain::Open)) => {
                let square = Rect::around(rect.centre(), 26.0, 26.0).corners();
                drawing.dashed(&[&square[..], &square[..1]].concat(), 3.4, 1.2, palette.muted)
            }
            TerrainTool::Paint(Brush::Of(terrain)) => field::sample(drawing, terrain, rect.grown(-3.0), palette),
            TerrainTool::Paint(Brush::Road) => {
                drawing.line([rect.at(0.15, 0.75), rect.at(0.5, 0.55), rect.at(0.85, 0.25)], 5.0, palette.hill)
            }
            TerrainTool::Paint(Brush::Ford) => {
                field::sample(drawing, Terrain::River, rect.grown(-3.0), palette);
                [0.3, 0.5, 0.7].into_iter().for_each(|down| {
                    drawing.circle(rect.at(0.5, down), 2.6, Paint::fill(palette.panel).edged(1.0, palette.ink))
                });
            }
        }
    }
}
