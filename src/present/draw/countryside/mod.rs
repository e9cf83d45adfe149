//! A map's scenery, drawn to scale. A campaign's chart and the designer's plan are both drawn over it.

mod names;
mod relief;
mod ways;

pub use ways::bridges;

use super::curves::{clipped, runs_inside, smooth, smooth_ring};
use super::{Drawing, Paint, Palette};
use crate::engine::army::Colour;
use crate::engine::board::shapes::{OverlayRule, Patch, Ring, area, combined, inside, shrunk, within};
use crate::engine::board::{Lattice, Point, Rect, Tiling, point};
use crate::engine::campaign::{Cover, Scenery, SideId};
use crate::engine::fault::Findings;

/// The width of sheet that scenery and lettering have their usual size on.
pub const USUAL_WIDTH: f32 = 1150.0;
const BAND: f32 = 5.5;

pub struct Countryside<'a> {
    pub scenery: &'a Scenery,
    pub grid: Option<&'a Lattice<Cover>>,
    /// What is shown, in the design's measure, and where that is on the sheet.
    pub extent: Rect,
    pub sheet: Rect,
    /// How far past the sheet things run, to end under its frame.
    pub bleed: f32,
}

pub fn sea_lane(palette: &Palette) -> Colour {
    palette.water.mix(palette.ink, 0.45)
}

/// The paper of a side's country.
pub fn tint(colour: Colour, palette: &Palette) -> Colour {
    palette.paper.mix(palette.panel, 0.6).mix(palette.side_fill(colour), if palette.is_dark { 0.16 } else { 0.085 })
}

impl Countryside<'_> {
    /// The length of one of the design's units.
    pub fn pitch(&self) -> f32 {
        self.sheet.width / self.extent.width
    }

    /// How much larger than usual the trees, rivers and roads are.
    pub fn grain(&self) -> f32 {
        libm::powf(self.sheet.width.max(self.sheet.height) / USUAL_WIDTH, 0.6)
    }

    pub fn spot(&self, at: impl Into<Point>) -> Point {
        self.sheet.at(0.0, 0.0) + (at.into() - self.extent.at(0.0, 0.0)) * self.pitch()
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::holding(rect.corners().into_iter().map(|corner| self.spot(corner)))
    }

    fn spots<T: Into<Point> + Copy>(&self, line: &[T]) -> Vec<Point> {
        line.iter().map(|&at| self.spot(at)).collect()
    }

    fn inner(&self) -> Rect {
        self.sheet.grown(self.bleed)
    }

    /// How many pieces each stretch of a line is bent in. An engraved map's stretches are short.
    fn fineness(&self) -> usize {
        if self.scenery.engraved { 3 } else { (self.pitch() / 4.0).clamp(4.0, 40.0) as usize }
    }

    /// A line of the design, smoothed and cut off under the frame.
    pub fn course(&self, line: &[[f32; 2]]) -> Vec<Point> {
        smooth(&self.spots(line), self.fineness()).into_iter().filter(|&spot| self.inner().contains(spot)).collect()
    }

    fn shores(&self) -> Vec<Ring> {
        let pieces = self.fineness().min(8);
        self.scenery.coasts().iter().map(|coast| smooth_ring(&self.spots(coast), pieces)).collect()
    }

    /// The land that is on the sheet.
    fn land(&self) -> Vec<Ring> {
        match self.scenery.lands.is_empty() {
            true => vec![self.inner().corners()],
            false => combined(&self.shores(), OverlayRule::Intersect, &[self.inner().corners()]).concat(),
        }
    }

    /// Whether all of a box is on land.
    pub fn is_ashore(&self, rect: Rect) -> bool {
        let coasts = self.scenery.coasts();
        let mut is_inside = inside(&coasts);
        let mut corners = rect.corners().into_iter().map(|corner| self.sheet.carried_to(self.extent, corner));
        self.scenery.lands.is_empty() || corners.all(&mut is_inside)
    }

    fn cover(&self) -> Option<Lattice<Cover>> {
        self.grid.cloned().or_else(|| self.scenery.cover(&mut Findings::default()))
    }

    /// Sea and land, with each side's holdings in its colour. Each ripple is a broad dark stroke round every coast under
    /// a slightly narrower pale one, so ripples merge.
    pub fn sea_and_land(
        &self,
        drawing: &mut Drawing,
        holdings: Option<&Lattice<Option<SideId>>>,
        colour_of: impl Fn(SideId) -> Colour,
        palette: &Palette,
    ) {
        let inner = self.inner();
        let shores = self.shores();
        let grain = self.grain().max(1.0);
        let stroke = |drawing: &mut Drawing, width: f32, colour| {
            for shore in &shores {
                let closed: Vec<Point> = shore.iter().chain(shore.iter().take(2)).copied().collect();
                let room = inner.grown((self.bleed - width / 2.0).min(0.0));
                runs_inside(&closed, room).for_each(|run| drawing.line(run, width, colour));
            }
        };
        let sea = palette.wash(palette.water, 0.34);
        drawing.rect(inner, Paint::fill(sea));
        for (width, strength) in [(24.0, 0.55), (15.0, 0.68), (7.5, 0.82)] {
            stroke(drawing, width * grain, palette.wash(palette.water, strength));
            stroke(drawing, (width - 1.5) * grain, palette.wash(palette.water, 0.24 + strength * 0.22));
        }
        let abroad = if self.grid.is_some() { palette.wash(palette.rule, 0.34) } else { palette.paper };
        let (lands, lakes) = shores.split_at(self.scenery.lands.len());
        let all_land = [inner.corners()];
        for land in if lands.is_empty() { &all_land[..] } else { lands } {
            drawing.polygon(clipped(land, inner), Paint::fill(abroad));
        }
        if let Some(holdings) = holdings {
            self.holdings(drawing, holdings, colour_of, palette);
        }
        lakes
            .iter()
            .for_each(|lake| drawing.polygon(clipped(lake, inner), Paint::fill(palette.wash(palette.water, 0.45))));
        stroke(drawing, 1.4 * grain, palette.water.mix(palette.ink, if self.scenery.engraved { 0.55 } else { 0.3 }));
    }

    fn smoothing(&self) -> usize {
        if self.grid.is_some() { 0 } else { 5 }
    }

    /// As they were coloured by hand: a pale wash, with a stronger band round the edge. The largest go first, so that
    /// what lies inside another is drawn over it.
    fn holdings(
        &self,
        drawing: &mut Drawing,
        holdings: &Lattice<Option<SideId>>,
        colour_of: impl Fn(SideId) -> Colour,
        palette: &Palette,
    ) {
        let land = self.land();
        let mut patches: Vec<(Option<SideId>, Patch)> = Vec::new();
        for (side, rings) in holdings.regions(self.smoothing()).outlines {
            let rings: Vec<Ring> = rings.iter().map(|ring| self.spots(ring)).collect();
            patches.extend(combined(&rings, OverlayRule::Intersect, &land).into_iter().map(|patch| (side, patch)));
        }
        patches.sort_by(|one, two| area(&two.1[0]).abs().total_cmp(&area(&one.1[0]).abs()));
        for (side, patch) in patches {
            let Some(colour) = side.map(&colour_of) else {
                drawing.polygon(patch[0].clone(), Paint::fill(palette.paper));
                continue;
            };
            let band = Paint::fill(tint(colour, palette).mix(palette.side_fill(colour), 0.24));
            drawing.polygon(patch[0].clone(), band);
            for mut inner in shrunk(&patch, BAND * self.grain()).into_iter().map(Vec::into_iter) {
                drawing.polygon(inner.next().unwrap_or_default(), Paint::fill(tint(colour, palette)));
                inner.for_each(|hole| drawing.polygon(hole, band));
            }
        }
    }

    /// Dashed lines between regions, on land. A border between nations is the heavier.
    pub fn borders<T: Copy + Ord>(
        &self,
        drawing: &mut Drawing,
        regions: &Lattice<Option<T>>,
        is_national: impl Fn([T; 2]) -> bool,
        palette: &Palette,
    ) {
        let borders = regions.regions(self.smoothing()).borders;
        let land = self.land();
        let grain = self.grain();
        for (national, dash, width, colour) in [(false, 3.4, 1.15, palette.muted), (true, 6.0, 1.6, palette.ink)] {
            let is_wanted =
                |[one, two]: [Option<T>; 2]| one.zip(two).is_some_and(|pair| is_national(pair.into()) == national);
            let lines: Vec<_> =
                borders.iter().filter(|border| is_wanted(border.0)).map(|border| self.spots(&border.1)).collect();
            within(&lines, &land).iter().for_each(|line| drawing.dashed(line, dash * grain, width * grain, colour));
        }
    }

    /// The edges of the cells that are in play. Water that no coast or river shows is coloured in.
    pub fn grid_lines(&self, drawing: &mut Drawing, is_over_picture: bool, palette: &Palette) {
        let Some(grid) = self.grid else { return };
        let cell = |index: usize| grid.tiling.outline(self.spot(grid.middle(index)), self.pitch());
        let has_waters = !self.scenery.lands.is_empty() || !self.scenery.rivers.is_empty() && !self.scenery.engraved;
        for water in grid.numbers_where(|&cover| cover == Cover::Water && !has_waters && !is_over_picture) {
            drawing.polygon(cell(water), Paint::fill(palette.wash(palette.water, 0.45)));
        }
        let colour = if is_over_picture {
            Palette::LIGHT.muted
        } else {
            palette.rule.mix(palette.muted, if self.scenery.engraved { 0.25 } else { 0.05 })
        };
        let in_play = grid.with(|_, cover| cover.terrain().is_some());
        // Each cell draws half of its edges, and its neighbours or the outline the rest.
        let own = if grid.tiling == Tiling::Hexes { 0..4 } else { 0..3 };
        for index in in_play.numbers_where(|&is_in_play| is_in_play) {
            drawing.line(&cell(index)[own.clone()], 0.7, colour);
        }
        for ring in in_play.regions(0).outlines.remove(&true).unwrap_or_default() {
            drawing.polygon(self.spots(&ring), Paint::line(0.7, colour));
        }
        drawing.rect(self.rect(grid.area), Paint::line(1.0, palette.muted));
    }

    /// Where the picture goes.
    pub fn picture_rect(&self) -> Rect {
        let own = self.scenery.picture_extent.map(Rect::from);
        self.grid.map_or(self.sheet, |grid| self.rect(own.unwrap_or(grid.area)))
    }

    /// The size of the cell of a lattice that is laid over the map.
    fn cell_of<T>(&self, lattice: &Lattice<T>) -> Point {
        point(lattice.area.width / lattice.columns as f32, lattice.area.height / lattice.rows as f32) * self.pitch()
    }
}
