//! A design as a draughtsman sees it: places, cells, battles or squares, and what joins them. It can be drawn
//! however unfinished the design is.

use std::sync::Arc;

use super::curves::rounded;
use super::{Drawing, Paint, Palette, Typeface, field, symbols};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, Terrain, point};
use crate::engine::campaign::Tiling;
use crate::engine::picture::Picture;

const MARGIN: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Look {
    #[default]
    Plain,
    Town,
    Capital,
    Battle,
    Ending,
    Water,
    Peaks,
}

#[derive(Clone, Debug, Default)]
pub struct PlanNode {
    /// What the design calls it.
    pub id: String,
    /// The key of its table, and the name of the fields for that, if it has one.
    pub entry: Option<(String, &'static str)>,
    pub name: String,
    pub at: Point,
    pub look: Look,
    pub terrain: Terrain,
    pub colour: Option<Colour>,
    /// The formation that starts there, in its side's colour.
    pub force: Option<(String, Colour)>,
}

pub struct PlanEdge {
    pub ends: [usize; 2],
    pub colour: Option<Colour>,
    pub is_arrow: bool,
    pub is_dashed: bool,
}

#[derive(Default)]
pub struct Plan {
    pub nodes: Vec<PlanNode>,
    pub edges: Vec<PlanEdge>,
    pub extent: Rect,
    /// The nodes are the cells of a grid.
    pub tiling: Option<Tiling>,
    pub picture: Option<Arc<Picture>>,
}

impl Plan {
    fn pitch(&self) -> f32 {
        (860.0 / self.extent.width).min(640.0 / self.extent.height).max(if self.tiling.is_some() { 44.0 } else { 8.0 })
    }

    pub fn blank(&self) -> Drawing {
        Drawing::new(self.extent.width * self.pitch() + 2.0 * MARGIN, self.extent.height * self.pitch() + 2.0 * MARGIN)
    }

    pub fn spot(&self, at: Point) -> Point {
        (at - self.extent.at(0.0, 0.0)) * self.pitch() + point(MARGIN, MARGIN)
    }

    /// The design's own position under a point of the drawing.
    pub fn under(&self, spot: Point) -> Point {
        let at = self.extent.at(0.0, 0.0) + (spot - point(MARGIN, MARGIN)) * (1.0 / self.pitch());
        // A draft's extent is unchecked, and `clamp` panics on an edge that is not a number.
        point(at.x.max(self.extent.left).min(self.extent.right()), at.y.max(self.extent.top).min(self.extent.bottom()))
    }

    /// The position that is furthest from every node.
    pub fn emptiest(&self) -> Point {
        let room = |at: Point| self.nodes.iter().map(|node| (node.at - at).length()).fold(f32::MAX, f32::min);
        let share = |step: u8| f32::from(step) / 12.0;
        let spots = (1..12).flat_map(|across| (1..12).map(move |down| self.extent.at(share(across), share(down))));
        spots.max_by(|&one, &two| room(one).total_cmp(&room(two))).unwrap_or(self.extent.centre())
    }

    pub fn site(&self, node: &PlanNode) -> Rect {
        let side = match self.tiling {
            Some(Tiling::Squares) => self.pitch(),
            Some(Tiling::Hexes) => self.pitch() * 0.86,
            None => (self.pitch() * 0.6).clamp(16.0, 44.0),
        };
        Rect::around(self.spot(node.at), side, side)
    }

    /// All but the marks of the player's pointing.
    pub fn draw(&self, palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        let sheet = drawing.bounds().grown(-MARGIN);
        drawing.rect(sheet.grown(4.0), Paint::fill(palette.panel).edged(1.0, palette.rule));
        if let Some(picture) = &self.picture {
            drawing.image(picture, sheet);
        }
        self.nodes
            .iter()
            .for_each(|node| self.tiling.into_iter().for_each(|tiling| self.cell(&mut drawing, node, tiling, palette)));
        self.edges.iter().for_each(|edge| self.edge(&mut drawing, edge, palette));
        self.nodes.iter().for_each(|node| self.symbol(&mut drawing, node, palette));
        self.nodes.iter().for_each(|node| self.labels(&mut drawing, node, palette));
        drawing
    }

    fn cell(&self, drawing: &mut Drawing, node: &PlanNode, tiling: Tiling, palette: &Palette) {
        let site = self.site(node);
        let is_bare = self.picture.is_none();
        let fill = match node.look {
            Look::Water => palette.wash(palette.water, 0.5),
            Look::Peaks => palette.wash(palette.hill, 0.45),
            _ => node.colour.map_or(palette.panel, |colour| palette.panel.mix(colour, 0.14)),
        };
        drawing.polygon(
            tiling.outline(site.centre(), self.pitch()),
            Paint { fill: is_bare.then_some(fill), ..Paint::line(0.8, palette.rule) },
        );
        let small = site.grown(-site.width * if is_bare { 0.12 } else { 0.3 });
        if !is_bare && matches!(node.look, Look::Water | Look::Peaks) {
            drawing.rect(small, Paint::fill(fill));
        }
        if node.terrain != Terrain::Open {
            field::sample(drawing, node.terrain, small, palette);
        }
    }

    fn edge(&self, drawing: &mut Drawing, edge: &PlanEdge, palette: &Palette) {
        let [from, to] = edge.ends.map(|end| self.site(&self.nodes[end]));
        let colour = edge.colour.map_or(palette.accent, |colour| palette.legible(colour));
        let way = (to.centre() - from.centre()).unit();
        let clear = if self.tiling.is_some() { 8.0 } else { from.width / 2.0 + 3.0 };
        match (edge.is_arrow, edge.is_dashed) {
            (true, _) => symbols::arrow(
                drawing,
                from.centre() + way * clear,
                to.centre() - way * clear,
                7.0,
                Paint::fill(colour),
            ),
            (_, true) => drawing.dashed(&[from.centre(), to.centre()], 7.0, 3.0, palette.water.mix(palette.ink, 0.3)),
            _ => drawing.line([from.centre(), to.centre()], 3.0, colour),
        }
    }

    fn symbol(&self, drawing: &mut Drawing, node: &PlanNode, palette: &Palette) {
        let site = self.site(node);
        let colour = node.colour.unwrap_or(palette.muted);
        let centre = site.centre();
        let radius = if self.tiling.is_some() { site.width * 0.26 } else { site.width / 2.0 };
        let solid = Paint::fill(colour).edged(1.5, palette.panel);
        match node.look {
            Look::Capital => {
                drawing.circle(centre, radius, solid);
                symbols::crown(drawing, Rect::around(centre, radius * 1.15, radius * 0.85), palette.gold);
            }
            Look::Town => drawing.rect(Rect::around(centre, radius * 1.45, radius * 1.45), solid),
            Look::Battle => symbols::battle_badge(drawing, centre, radius, solid, Colour::WHITE),
            Look::Ending => {
                drawing.polygon(rounded(site, 8.0), solid);
                symbols::flag(drawing, site.grown(-site.width * 0.25), Colour::WHITE);
            }
            Look::Plain if self.tiling.is_none() => {
                drawing.circle(centre, radius * 0.85, Paint::fill(palette.panel).edged(2.5, palette.legible(colour)));
                if node.terrain != Terrain::Open {
                    field::sample(drawing, node.terrain, site.grown(-site.width * 0.22), palette);
                }
            }
            _ => {}
        }
    }

    fn labels(&self, drawing: &mut Drawing, node: &PlanNode, palette: &Palette) {
        let site = self.site(node);
        let gap = if self.tiling.is_some() { -(self.pitch() * 0.13).min(14.0) } else { 11.0 };
        let mut plate = |text: &str, centre: Point, fill: Colour, style: super::Style| {
            let rect = Rect::around(centre, style.width(text).min(170.0) + 8.0, 19.0);
            drawing.polygon(rounded(rect, 4.0), Paint::fill(fill));
            drawing.fitted_text(rect.at(0.5, 0.77), text, style.centred(), rect.width);
        };
        if !node.name.is_empty() {
            plate(
                &node.name,
                site.at(0.5, 1.0).offset(0.0, gap),
                palette.panel,
                Typeface::Serif.style(18.0, palette.ink),
            );
        }
        if let Some((name, colour)) = &node.force {
            plate(name, site.at(0.5, 0.0).offset(0.0, -gap), *colour, Typeface::Bold.style(13.0, Colour::WHITE));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_extent_can_be_pointed_at() {
        let plan = Plan { extent: Rect::new(f32::NEG_INFINITY, 0.0, f32::INFINITY, 5.0), ..Plan::default() };
        assert_eq!(plan.under(point(MARGIN, MARGIN)).y, 0.0);
    }
}
