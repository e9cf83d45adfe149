//! The key to a campaign's picture.

use super::markers::{battle_mark, ship};
use super::scene::Scene;
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, Terrain, point};
use crate::engine::dice::Seed;
use crate::engine::rules::Strength;
use crate::present::draw::countryside::sea_lane;
use crate::present::draw::curves::rounded;
use crate::present::draw::ornament::plaque;
use crate::present::draw::scenery::Pen;
use crate::present::draw::symbols::outline;
use crate::present::draw::{Drawing, Paint, Palette, Pips, Typeface, field};

#[derive(Clone, Copy)]
pub(super) enum Swatch {
    Side(crate::engine::campaign::SideId),
    /// The line that a win follows.
    Win(Colour),
    GarrisonPips,
    GarrisonFigure,
    Lit,
    Battle,
    Fleet,
    SeaLink,
    Country(Terrain),
}

pub(super) struct MapKey {
    pub rows: Vec<(Swatch, String)>,
    pub columns: usize,
    /// The size of its lettering.
    pub size: f32,
}

impl MapKey {
    /// The sides, and then the rest.
    pub fn of<'a>(scene: Scene, rest: impl IntoIterator<Item = (Swatch, &'a str)>, columns: usize, size: f32) -> Self {
        let sides = scene.view.sides().map(|side| (Swatch::Side(side), scene.view[side].name.clone()));
        Self {
            rows: sides.chain(rest.into_iter().map(|(swatch, label)| (swatch, label.to_owned()))).collect(),
            columns,
            size,
        }
    }

    fn cell(&self) -> Point {
        let widest = self
            .rows
            .iter()
            .map(|(_, label)| Typeface::Sans.style(self.size, Colour::BLACK).width(label))
            .fold(0.0, f32::max);
        point(widest.min(self.size * 8.0) + self.size * 3.0, self.size * 1.6)
    }

    fn depth(&self) -> usize {
        self.rows.len().div_ceil(self.columns)
    }

    pub fn extent(&self) -> Point {
        point(self.cell().x * self.columns as f32 + 16.0, self.cell().y * self.depth() as f32 + 18.0)
    }

    pub fn draw(&self, drawing: &mut Drawing, scene: Scene, rect: Rect, palette: &Palette) {
        plaque(drawing, rect, palette);
        let cell = self.cell();
        let size = self.size;
        for (index, (swatch, label)) in self.rows.iter().enumerate() {
            let at = rect.at(0.0, 0.0).offset(
                12.0 + (index / self.depth()) as f32 * cell.x,
                9.0 + ((index % self.depth()) as f32 + 0.5) * cell.y,
            );
            drawing.fitted_text(
                at.offset(size * 2.3, size * 0.36),
                label,
                Typeface::Sans.style(size, palette.ink),
                cell.x - size * 2.8,
            );
            swatch.draw(drawing, scene, Rect::around(at.offset(size, 0.0), size * 1.65, size * 1.05), palette);
        }
    }
}

impl Swatch {
    fn draw(self, drawing: &mut Drawing, scene: Scene, rect: Rect, palette: &Palette) {
        let centre = rect.centre();
        let across = [rect.at(0.0, 0.5), rect.at(1.0, 0.5)];
        match self {
            Swatch::Side(side) => {
                let banner = &scene.view[side];
                drawing.polygon(outline(banner.outline, rect), Paint::fill(banner.colour).edged(0.8, palette.muted));
            }
            Swatch::Win(colour) => drawing.line(across, 3.0, palette.legible(colour)),
            Swatch::GarrisonPips => {
                drawing.polygon(rounded(Rect::around(centre, rect.width, 13.0), 2.0), Paint::fill(palette.muted));
                Pips { left: Strength(2), full: Strength(2) }.draw(drawing, centre, 6.4, palette.panel);
            }
            Swatch::GarrisonFigure => garrison_figure(drawing, centre, rect.height * 0.58, Strength(3), palette.muted),
            Swatch::Lit => drawing.polygon(
                rounded(Rect::around(centre, rect.width, 9.0), 4.0),
                Paint::fill(palette.gold).edged(1.2, palette.accent),
            ),
            Swatch::Battle => battle_mark(drawing, centre, rect.height * 0.62, false, palette),
            Swatch::Fleet => ship(drawing, rect.grown(2.0), palette.muted),
            Swatch::SeaLink => drawing.dashed(&across, 5.0, 2.0, sea_lane(palette)),
            Swatch::Country(Terrain::Lake) => Pen::new(drawing, palette, Seed(1), 0).marsh(rect.grown(4.0)),
            Swatch::Country(terrain) => field::sample(drawing, terrain, rect.grown(5.0), palette),
        }
    }
}

pub(super) fn garrison_figure(drawing: &mut Drawing, centre: Point, radius: f32, strength: Strength, colour: Colour) {
    drawing.circle(centre, radius, Paint::fill(Palette::LIGHT.panel).edged(1.4, colour));
    let style = Typeface::Bold.style(radius * 1.45, Palette::LIGHT.ink).centred();
    drawing.fitted_text(centre.offset(0.0, radius * 0.52), &strength.to_string(), style, radius * 1.8);
}
