//! A chart's sea and land, its squares and their country, and the rivers, roads and names that run over them.

use super::chart::Chart;
use super::key::sea_lane;
use super::lines::Draughtsman;
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, Terrain, point};
use crate::engine::campaign::{Feature, SideId, Squares, Tiling};
use crate::present::draw::curves::{clipped, runs_inside, smooth, smooth_ring};
use crate::present::draw::ornament::FRAME;
use crate::present::draw::scenery::Pen;
use crate::present::draw::{Drawing, Paint, Palette, Typeface, field};

const RIVER: f32 = 5.2;

impl Chart<'_> {
    pub(super) fn country(&self, drawing: &mut Drawing, palette: &Palette) {
        let towns = self.named().flat_map(|(id, _)| [self.site(id).grown(-6.0), self.label(id)]);
        let mut hand =
            Draughtsman::new(drawing, palette, towns.chain(self.furniture().into_iter().flatten()).collect());
        let scenery = &self.map.scenery;
        let inner = hand.inner();
        let coasts: Vec<Vec<Point>> = scenery.lands.iter().map(|land| smooth_ring(&self.points(land), 8)).collect();
        self.sea_and_land(&mut hand.pen, &coasts, inner);
        let picture = self.scene.view.battlefields().picture.as_ref();
        if let Some(picture) = &picture {
            hand.pen
                .drawing
                .image(picture, self.map.squares.as_ref().map_or(inner.grown(-FRAME / 2.0), |grid| self.grid(grid)));
        }
        if let Some(grid) = &self.map.squares {
            self.squares(&mut hand, grid);
        }
        self.marks(&mut hand);
        let mut lines = self.ways(&mut hand);
        let frontier = self.course(&scenery.frontier, inner);
        let owned =
            self.map.places().filter_map(|(id, place)| Some((self.centre(id), self.scene.view[place.side?].colour)));
        hand.frontier(&frontier, &owned.collect::<Vec<_>>());
        self.labels(&mut hand);
        for (river, course) in scenery.rivers.iter().zip(&lines) {
            hand.name_beside(&river.name, course, 6.0 + RIVER * river.width.unwrap_or(1.0) / 2.0, sea_lane(palette));
        }
        if coasts.is_empty() && picture.is_none() {
            lines.push(frontier);
            hand.keep_clear_of(&lines);
            hand.taken.extend(self.map.squares.as_ref().map(|grid| self.grid(grid).grown(26.0)));
            hand.fill_gaps();
        }
    }

    fn points(&self, feature: &Feature) -> Vec<Point> {
        feature.line.iter().map(|&at| self.spot(at)).collect()
    }

    /// A line of the design, smoothed and cut off under the frame.
    fn course(&self, line: &[[f32; 2]], inner: Rect) -> Vec<Point> {
        let points: Vec<Point> = line.iter().map(|&at| self.spot(at)).collect();
        smooth(&points, (self.pitch / 4.0) as usize).into_iter().filter(|&spot| inner.contains(spot)).collect()
    }

    fn grid(&self, grid: &Squares) -> Rect {
        Rect::holding([self.spot([0.0, 0.0]), self.spot([grid.size().x, grid.size().y])])
    }

    /// Each ripple is a broad dark stroke round every coast under a slightly narrower pale one, so ripples merge.
    fn sea_and_land(&self, pen: &mut Pen, coasts: &[Vec<Point>], inner: Rect) {
        let palette = pen.palette;
        let shore = pen.shore();
        let closed: Vec<Vec<Point>> =
            coasts.iter().map(|coast| coast.iter().chain(coast.iter().take(2)).copied().collect()).collect();
        let stroke = |drawing: &mut Drawing, width: f32, colour| {
            let runs = closed.iter().flat_map(|coast| runs_inside(coast, inner.grown((5.0 - width / 2.0).min(0.0))));
            runs.for_each(|run| drawing.line(run, width, colour));
        };
        let lands: Vec<Vec<Point>> = if coasts.is_empty() {
            vec![inner.corners()]
        } else {
            coasts.iter().map(|coast| clipped(coast, inner)).collect()
        };
        pen.drawing.rect(inner, Paint::fill(palette.wash(palette.water, 0.34)));
        for (width, strength) in [(24.0, 0.55), (15.0, 0.68), (7.5, 0.82)] {
            stroke(pen.drawing, width, palette.wash(palette.water, strength));
            stroke(pen.drawing, width - 1.5, palette.wash(palette.water, 0.24 + strength * 0.22));
        }
        let abroad = if self.map.squares.is_some() { palette.wash(palette.rule, 0.34) } else { palette.paper };
        lands.iter().for_each(|land| pen.drawing.polygon(land.clone(), Paint::fill(abroad)));
        for (rect, colour) in self.countries(&palette) {
            lands.iter().for_each(|land| pen.drawing.polygon(clipped(land, rect), Paint::fill(colour)));
        }
        stroke(pen.drawing, 1.4, shore);
    }

    pub(super) fn tint(&self, side: SideId, palette: &Palette) -> Colour {
        palette.paper.mix(palette.panel, 0.5).mix(self.scene.view[side].colour, 0.055)
    }

    /// The grid in the paper's colour, and on it a faint tint for each side's columns.
    fn countries(&self, palette: &Palette) -> Vec<(Rect, Colour)> {
        let (view, Some(grid)) = (self.scene.view, self.map.squares.as_ref().map(|grid| self.grid(grid))) else {
            return Vec::new();
        };
        let tint = |side| {
            self.tiling().filter(|&tiling| tiling == Tiling::Squares)?;
            let own: Vec<Point> = self
                .map
                .places()
                .filter(|(_, place)| place.side == Some(side))
                .flat_map(|(id, _)| self.site(id).corners())
                .collect();
            let columns = (!own.is_empty()).then(|| Rect::holding(own))?;
            Some((Rect { top: grid.top, height: grid.height, ..columns }, self.tint(side, palette)))
        };
        [(grid, palette.paper)].into_iter().chain(view.sides().filter_map(tint)).collect()
    }

    fn squares(&self, hand: &mut Draughtsman, grid: &Squares) {
        let palette = hand.pen.palette;
        let whole = self.grid(grid);
        let scenery = &self.map.scenery;
        let square = |at: [f32; 2]| Rect::around(self.spot(at), self.pitch, self.pitch);
        let cell = |middle: Point| grid.tiling.outline(middle, self.pitch);
        let is_bare = self.scene.view.battlefields().picture.is_none();
        let has_waters = !scenery.lands.is_empty() || !scenery.rivers.is_empty();
        for &at in grid.waters.iter().filter(|_| !has_waters && is_bare) {
            hand.pen.drawing.polygon(cell(self.spot(at)), Paint::fill(palette.wash(palette.water, 0.45)));
        }
        for (id, place) in self.map.places() {
            let fill =
                place.side.filter(|_| is_bare && grid.tiling == Tiling::Hexes).map(|side| self.tint(side, &palette));
            let edge = if is_bare { palette.wash(palette.rule, 0.9) } else { Palette::LIGHT.muted };
            hand.pen.drawing.polygon(cell(self.centre(id)), Paint { fill, ..Paint::line(0.7, edge) });
        }
        hand.pen.drawing.rect(whole, Paint::line(1.0, palette.muted));
        for (id, place) in self.map.places().filter(|(_, place)| !place.is_named() && is_bare) {
            let site = self.site(id);
            let pen = &mut hand.pen;
            match place.terrain {
                Terrain::Lake => pen.marsh(site.grown(-2.0)),
                Terrain::Mountain => pen.mountain(site.grown(-site.width * 0.12)),
                Terrain::Wood => pen.wood(site.grown(-1.0)),
                Terrain::Hill => pen.hill(Rect::around(site.centre(), site.width * 0.96, site.height * 0.8)),
                Terrain::River if !has_waters => field::sample(pen.drawing, Terrain::River, site, &palette),
                Terrain::Open if pen.roller.below(9) == 0 => {
                    pen.crops(Rect::around(site.centre(), site.width * 0.56, site.height * 0.36))
                }
                _ => pen.tufts(site, (site.width / 40.0) as usize, 0.45),
            }
            hand.taken.extend((!matches!(place.terrain, Terrain::Open | Terrain::River)).then(|| site.grown(-6.0)));
        }
        let peaks = if is_bare { &grid.peaks[..] } else { &[] };
        for &at in peaks {
            hand.pen.drawing.polygon(cell(self.spot(at)), Paint::fill(palette.wash(palette.hill, 0.3)));
        }
        peaks
            .iter()
            .for_each(|&at| hand.pen.mountain(square(at).grown(self.pitch * 0.1).moved(0.0, -self.pitch * 0.08)));
        let style = Typeface::Bold.style(13.0 * self.lettering, palette.muted).centred();
        for (column, letter) in (0..grid.columns).zip('A'..='Z') {
            let x = self.spot([grid.tiling.middle(column.into(), 0).x, 0.0]).x;
            [whole.top - 7.0, whole.bottom() + 6.0 + style.size * 0.75]
                .into_iter()
                .for_each(|y| hand.pen.drawing.text(point(x, y), letter, style));
        }
        for row in 0..grid.rows {
            let y = self.spot([0.0, f32::from(row) + 0.5]).y + style.size * 0.36;
            [whole.left - 14.0, whole.right() + 14.0]
                .into_iter()
                .for_each(|x| hand.pen.drawing.text(point(x, y), (row + 1).to_string(), style));
        }
    }

    fn marks(&self, hand: &mut Draughtsman) {
        let marks = self
            .map
            .scenery
            .marks
            .iter()
            .flat_map(|(&terrain, spots)| spots.iter().map(move |&at| (terrain, self.spot(at))));
        let mut marks: Vec<_> = marks.collect();
        marks.sort_by(|one, two| one.1.y.total_cmp(&two.1.y));
        let full = hand.pen.palette;
        let size = self.pitch.clamp(50.0, 76.0);
        hand.pen.palette = if self.map.squares.is_some() { full.faded() } else { full };
        for (terrain, at) in marks {
            let rect = Rect::around(at, size, size * 0.8);
            field::feature(&mut hand.pen, terrain, rect);
            hand.taken.push(rect);
        }
        hand.pen.palette = full;
    }

    /// Draws rivers, roads and sea lanes. Returns their lines, the rivers first.
    fn ways(&self, hand: &mut Draughtsman) -> Vec<Vec<Point>> {
        let scenery = &self.map.scenery;
        let inner = hand.inner();
        let palette = hand.pen.palette;
        let rivers: Vec<Vec<Point>> = scenery.rivers.iter().map(|river| self.course(&river.line, inner)).collect();
        let widths = || rivers.iter().zip(scenery.rivers.iter().map(|river| RIVER * river.width.unwrap_or(1.0)));
        let (lanes, links): (Vec<_>, Vec<_>) = self.map.links().partition(|&(from, to)| self.map.is_by_sea(from, to));
        let links = links.into_iter().filter(|_| self.map.squares.is_none()).map(|(from, to)| self.road(from, to));
        let roads: Vec<Vec<Point>> =
            scenery.roads.iter().map(|road| self.course(&road.line, inner)).chain(links).collect();
        widths().for_each(|(course, width)| hand.pen.river(course, width));
        lanes
            .iter()
            .for_each(|&(from, to)| hand.pen.drawing.dashed(&self.road(from, to), 6.0, 2.0, sea_lane(&palette)));
        hand.pen.roads(&roads, if self.map.squares.is_some() && self.pitch < 70.0 { 3.6 } else { 6.4 });
        widths().for_each(|(course, width)| hand.bridges(&roads, course, width));
        hand.keep_clear_of(&roads);
        [rivers, roads].concat()
    }

    /// Capitals are for countries, and are spaced out; the rest is italic.
    fn labels(&self, hand: &mut Draughtsman) {
        let palette = hand.pen.palette;
        for label in &self.map.scenery.labels {
            let side = self.scene.design.sides.iter().position(|side| Some(&side.id) == label.side.as_ref());
            let colour = side.map(|side| palette.wash(palette.legible(self.scene.view[SideId::at(side)].colour), 0.62));
            let style = match label.text.chars().any(char::is_lowercase) {
                true => Typeface::Italic.style(label.size, colour.unwrap_or(sea_lane(&palette))).spaced(0.05),
                false => {
                    Typeface::Serif.style(label.size, colour.unwrap_or(palette.wash(palette.muted, 0.85))).spaced(0.3)
                }
            };
            let at = self.spot(label.at);
            hand.pen.drawing.slanted_text(at, &label.text, style.centred(), label.angle.to_radians());
            hand.taken.push(Rect::around(at.offset(0.0, -label.size * 0.3), style.width(&label.text), label.size));
        }
    }
}
