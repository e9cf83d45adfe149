//! A design as a draughtsman sees it: places, cells, battles or squares, and what joins them. It can be drawn
//! however unfinished the design is.

use std::sync::Arc;

use super::countryside::Countryside;
use super::curves::rounded;
use super::lettering::Lettering;
use super::room::Room;
use super::scenery::Pen;
use super::{Drawing, Paint, Palette, Typeface, field, symbols};
use crate::engine::army::Colour;
use crate::engine::board::{Lattice, Point, Rect, Terrain, Tiling, point};
use crate::engine::campaign::{Cover, Scenery, SideId};
use crate::engine::dice::Seed;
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
    /// A cell that cannot be entered.
    Barred(Cover),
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

/// What lies under the places of a map that is drawn to scale.
pub struct PlanCountry {
    pub scenery: Scenery,
    pub grid: Option<Lattice<Cover>>,
    pub nations: Option<Lattice<Option<SideId>>>,
    /// By the number of each place in the design's list.
    pub territory: Option<Lattice<Option<usize>>>,
    pub has_provinces: bool,
    /// Each one's id and colour.
    pub sides: Vec<(String, Colour)>,
}

#[derive(Default)]
pub struct Plan {
    pub country: Option<PlanCountry>,
    pub nodes: Vec<PlanNode>,
    pub edges: Vec<PlanEdge>,
    pub extent: Rect,
    /// The nodes are the cells of a grid.
    pub tiling: Option<Tiling>,
    pub picture: Option<Arc<Picture>>,
}

/// What stands in for the title, the key and the compass, so that they can be dragged.
fn furniture(land: &Countryside) -> Vec<(&'static str, Rect)> {
    let spots = [("Title", land.scenery.title_at), ("Key", land.scenery.key_at), ("Compass", land.scenery.compass_at)];
    spots.into_iter().filter_map(|(name, at)| Some((name, Rect::around(land.spot(at?), 84.0, 34.0)))).collect()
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
            None if self.country.as_ref().is_some_and(|country| country.scenery.engraved) => 17.0,
            None => (self.pitch() * 0.6).clamp(16.0, 44.0),
        };
        Rect::around(self.spot(node.at), side, side)
    }

    /// All but the marks of the player's pointing.
    pub fn draw(&self, palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        let sheet = drawing.bounds().grown(-MARGIN);
        drawing.rect(sheet.grown(4.0), Paint::fill(palette.panel).edged(1.0, palette.rule));
        let land = self.country.as_ref().map(|country| Countryside {
            scenery: &country.scenery,
            grid: country.grid.as_ref(),
            extent: self.extent,
            sheet,
            bleed: 0.0,
        });
        let symbols = || self.nodes.iter().filter(|node| !node.name.is_empty()).map(|node| self.symbol_box(node));
        match land.as_ref().zip(self.country.as_ref()) {
            Some((land, country)) => self.ground(&mut drawing, land, country, symbols().collect(), palette),
            None => self.nodes.iter().for_each(|node| self.square(&mut drawing, node, palette)),
        }
        let has_road = |edge: &PlanEdge| {
            let [from, to] = edge.ends.map(|end| self.nodes[end].at);
            land.as_ref().is_some_and(|land| land.road_between(from, to).is_some())
        };
        self.edges.iter().filter(|edge| !has_road(edge)).for_each(|edge| self.edge(&mut drawing, edge, palette));
        self.nodes.iter().for_each(|node| self.symbol(&mut drawing, node, palette));
        let furniture = land.iter().flat_map(furniture).map(|(_, rect)| rect);
        let taken: Room = symbols().chain(furniture).collect();
        let mut lettering = match &land {
            Some(land) => land.lettering(taken),
            None => Lettering::new(drawing.bounds(), taken),
        };
        self.names(&mut drawing, &mut lettering, land.as_ref(), palette);
        drawing
    }

    fn ground(
        &self,
        drawing: &mut Drawing,
        land: &Countryside,
        country: &PlanCountry,
        mut clear: Room,
        palette: &Palette,
    ) {
        let ruled = country.grid.as_ref().map(Lattice::ruled_from).zip(country.nations.as_ref());
        let ruled = ruled.map(|(ruled, nations)| ruled.with(|_, &cell| nations.cells[cell?]));
        let nations = ruled.as_ref().or(country.nations.as_ref());
        land.sea_and_land(drawing, nations, |side| country.sides[side.index()].1, palette);
        if let Some(picture) = &self.picture {
            drawing.image(picture, land.picture_rect());
            self.nodes
                .iter()
                .filter(|_| self.tiling.is_some())
                .for_each(|node| self.over_picture(drawing, node, palette));
        }
        land.grid_lines(drawing, self.picture.is_some(), palette);
        let mut pen = Pen::new(drawing, palette, Seed(1), 0);
        let roads = land.roads();
        let rivers = land.ways(&mut pen, &roads);
        roads.iter().chain(&rivers).for_each(|line| clear.take_line(line, 3.0));
        if self.picture.is_none() {
            clear.extend(land.label_boxes());
            land.relief(&mut pen, &clear);
        }
        for node in self
            .nodes
            .iter()
            .filter(|node| node.terrain == Terrain::River && rivers.is_empty() && self.tiling.is_some())
        {
            field::sample(drawing, Terrain::River, self.site(node), palette);
        }
        match (&country.territory, nations) {
            (Some(provinces), _) if country.has_provinces => {
                land.borders(drawing, provinces, |[one, two]| self.nodes[one].colour != self.nodes[two].colour, palette)
            }
            (_, Some(nations)) => land.borders(drawing, nations, |_| true, palette),
            _ => {}
        }
        for (name, rect) in furniture(land) {
            drawing.rect(rect, Paint::fill(palette.panel).edged(1.0, palette.muted));
            drawing.text(rect.at(0.5, 0.66), name, Typeface::Italic.style(17.0, palette.muted).centred());
        }
    }

    /// A small token of what a cell is, that leaves the picture to be seen.
    fn over_picture(&self, drawing: &mut Drawing, node: &PlanNode, palette: &Palette) {
        let site = self.site(node);
        let small = site.grown(-site.width * 0.3);
        match node.look {
            Look::Barred(Cover::Water) => drawing.rect(small, Paint::fill(palette.water)),
            Look::Barred(Cover::Peaks) => drawing.rect(small, Paint::fill(palette.hill)),
            Look::Barred(_) => drawing.rect(small, Paint::fill(palette.muted)),
            _ if node.terrain != Terrain::Open => field::sample(drawing, node.terrain, small, palette),
            _ => {}
        }
        if let Some(colour) = node.colour {
            drawing.circle(site.at(0.22, 0.22), site.width * 0.08, Paint::fill(colour));
        }
    }

    /// Of a track.
    fn square(&self, drawing: &mut Drawing, node: &PlanNode, palette: &Palette) {
        if self.tiling.is_some() {
            drawing.rect(self.site(node), Paint::fill(palette.panel).edged(0.8, palette.rule));
        }
    }

    fn symbol_box(&self, node: &PlanNode) -> Rect {
        let site = self.site(node);
        if self.tiling.is_some() { site.grown(-site.width * 0.24) } else { site }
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
                if node.terrain != Terrain::Open && site.width > 24.0 {
                    field::sample(drawing, node.terrain, site.grown(-site.width * 0.22), palette);
                }
            }
            Look::Plain if node.entry.is_some() && self.country.is_some() => {
                drawing.circle(centre, 5.0, Paint::fill(palette.panel).edged(1.6, palette.ink))
            }
            _ => {}
        }
    }

    /// A crowded plan shows the greater names, and the rest when they are pointed at.
    fn names(&self, drawing: &mut Drawing, lettering: &mut Lettering, land: Option<&Countryside>, palette: &Palette) {
        let is_crowded = self.country.as_ref().is_some_and(|country| country.scenery.engraved);
        let size = (drawing.width / 900.0).max(1.0) * if is_crowded { 0.85 } else { 1.0 };
        if let Some((land, country)) = land.zip(self.country.as_ref()) {
            let colour_of = |id: &str| country.sides.iter().find(|side| side.0 == id).map(|side| side.1);
            land.labels(size, colour_of, palette).iter().for_each(|label| lettering.near(drawing, label));
        }
        let mut plate = |node: &PlanNode, text: &str, fill: Colour, style: super::Style| {
            let text = style.shortened(text, 170.0 * size);
            let extent = point(style.width(&text) + 7.0, style.size * 1.08 + 1.0);
            if let Some(rect) = lettering.beside(self.symbol_box(node), extent, None) {
                drawing.polygon(rounded(rect, 4.0), Paint::fill(fill));
                drawing.text(rect.centre().offset(0.0, style.size * 0.3), text, style.centred());
            }
        };
        for is_capital in [true, false] {
            for node in
                self.nodes.iter().filter(|node| !node.name.is_empty() && (node.look == Look::Capital) == is_capital)
            {
                plate(node, &node.name, palette.panel, Typeface::Serif.style(18.0 * size, palette.ink));
            }
        }
        for (node, (name, colour)) in self.nodes.iter().filter_map(|node| Some((node, node.force.as_ref()?))) {
            plate(node, name, *colour, Typeface::Bold.style(13.0 * size, Colour::WHITE));
        }
        land.into_iter().for_each(|land| land.name_rivers_and_ranges(drawing, lettering, size, palette));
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
