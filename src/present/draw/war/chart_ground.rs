//! A chart's ground: its countryside, the symbols in its squares, and the letters and numbers round its grid.

use super::chart::Chart;
use super::lines::Draughtsman;
use crate::engine::board::{Lattice, Point, Rect, Terrain, column_name, point};
use crate::engine::campaign::{Cover, PlaceId, SideId};
use crate::present::draw::countryside::sea_lane;
use crate::present::draw::{Drawing, Paint, Palette, Typeface, field};

impl Chart<'_> {
    pub(super) fn country(&self, drawing: &mut Drawing, palette: &Palette) {
        let (land, view, scenery) = (&self.land, self.scene.view, &self.map.scenery);
        let towns = self.named().flat_map(|(id, _)| self.surrounds(id));
        let taken = towns.chain(self.furniture().into_iter().flatten()).chain(land.label_boxes());
        let mut hand = Draughtsman::new(drawing, palette, taken.collect());
        let picture = view.battlefields().picture.as_ref();
        let holdings = self.sides_by(|place| view.holder(place)).filter(|_| picture.is_none());
        land.sea_and_land(hand.pen.drawing, holdings.as_ref(), |side| view[side].colour, palette);
        if let Some(picture) = &picture {
            hand.pen.drawing.image(picture, land.picture_rect());
        }
        land.grid_lines(hand.pen.drawing, picture.is_some(), palette);
        if let Some(grid) = land.grid {
            if picture.is_none() && !scenery.engraved {
                self.symbols_in_squares(&mut hand, grid);
            }
            self.coordinates(hand.pen.drawing, grid, palette);
        }
        self.marks(&mut hand);
        let roads = self.roads_and_lanes(&mut hand);
        let rivers = land.ways(&mut hand.pen, &roads);
        roads.iter().chain(&rivers).for_each(|line| hand.taken.take_line(line, 4.0));
        if picture.is_none() && (scenery.engraved || land.grid.is_none()) {
            land.relief(&mut hand.pen, &hand.taken);
        }
        let frontier = land.course(&scenery.frontier);
        self.borders(&mut hand, &frontier);
        if scenery.lands.is_empty() && picture.is_none() && !scenery.engraved && scenery.cover.is_empty() {
            hand.keep_clear_of(&[roads, rivers, vec![frontier]].concat());
            hand.taken.extend(land.grid.map(|grid| land.rect(grid.area).grown(26.0)));
            hand.fill_gaps();
        }
    }

    fn sides_by(&self, side_of: impl Fn(PlaceId) -> Option<SideId>) -> Option<Lattice<Option<SideId>>> {
        Some(self.map.territory.as_ref()?.with(|_, &place| side_of(place?)))
    }

    /// As they were when the war began.
    fn borders(&self, hand: &mut Draughtsman, frontier: &[Point]) {
        let palette = hand.pen.palette;
        let side = |place| self.map.place(place).side;
        match (&self.map.territory, self.sides_by(side)) {
            (Some(provinces), _) if self.map.has_provinces => {
                self.land.borders(hand.pen.drawing, provinces, |[one, two]| side(one) != side(two), &palette)
            }
            (_, Some(_)) if !frontier.is_empty() => hand.pen.drawing.dashed(frontier, 7.0, 1.4, palette.ink),
            (_, Some(nations)) => self.land.borders(hand.pen.drawing, &nations, |_| true, &palette),
            _ => {
                let colour = |id| Some((self.centre(id), self.scene.view[side(id)?].colour));
                hand.frontier(frontier, &self.map.places().filter_map(|(id, _)| colour(id)).collect::<Vec<_>>());
            }
        }
    }

    fn symbols_in_squares(&self, hand: &mut Draughtsman, grid: &Lattice<Cover>) {
        let palette = hand.pen.palette;
        let scenery = &self.map.scenery;
        let pitch = self.land.pitch();
        let has_waters = !scenery.lands.is_empty() || !scenery.rivers.is_empty();
        for (id, place) in self.map.places().filter(|(_, place)| !place.is_named()) {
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
        }
        let peaks = grid.numbers_where(|&cover| cover == Cover::Peaks);
        let peaks: Vec<Point> = peaks.into_iter().map(|cell| self.land.spot(grid.middle(cell))).collect();
        for &at in &peaks {
            hand.pen.drawing.polygon(grid.tiling.outline(at, pitch), Paint::fill(palette.wash(palette.hill, 0.3)));
        }
        for at in peaks {
            hand.pen.mountain(Rect::around(at, pitch, pitch).grown(pitch * 0.1).moved(0.0, -pitch * 0.08));
        }
    }

    fn coordinates(&self, drawing: &mut Drawing, grid: &Lattice<Cover>, palette: &Palette) {
        let whole = self.land.rect(grid.area);
        let style = Typeface::Bold.style(13.0 * self.lettering.min(1.2), palette.muted).centred();
        let furniture = self.furniture();
        let mut write = |at: Point, text: String| {
            if !furniture.iter().flatten().any(|rect| rect.grown(style.size).contains(at)) {
                drawing.text(at, text, style);
            }
        };
        for column in 0..grid.columns {
            for y in [whole.top - 7.0, whole.bottom() + 6.0 + style.size * 0.75] {
                write(point(self.land.spot(grid.middle(column)).x, y), column_name(column));
            }
        }
        for row in 0..grid.rows {
            let y = self.land.spot([0.0, row as f32 + 0.5]).y + style.size * 0.36;
            for x in [whole.left - 14.0, whole.right() + 14.0] {
                write(point(x, y), (row + 1).to_string());
            }
        }
    }

    fn marks(&self, hand: &mut Draughtsman) {
        let marks = self.map.scenery.marks.iter();
        let mut marks: Vec<_> =
            marks.flat_map(|(&terrain, spots)| spots.iter().map(move |&at| (terrain, self.land.spot(at)))).collect();
        marks.sort_by(|one, two| one.1.y.total_cmp(&two.1.y));
        let full = hand.pen.palette;
        let size = self.land.pitch().clamp(50.0, 76.0);
        hand.pen.palette = if self.map.squares.is_some() { full.faded() } else { full };
        for (terrain, at) in marks {
            let rect = Rect::around(at, size, size * 0.8);
            field::feature(&mut hand.pen, terrain, rect);
            hand.taken.take(rect);
        }
        hand.pen.palette = full;
    }

    /// Draws the sea lanes. Returns the roads: those that are drawn, and one for each link that has none.
    fn roads_and_lanes(&self, hand: &mut Draughtsman) -> Vec<Vec<Point>> {
        let mut roads = self.land.roads();
        for (from, to) in self.map.links().filter(|_| !self.map.scenery.hides_roads) {
            if self.map.is_by_sea(from, to) {
                hand.pen.drawing.dashed(&self.road(from, to), 6.0, 2.0, sea_lane(&hand.pen.palette));
            } else if self.map.squares.is_none() && !self.map.has_provinces && self.drawn_road(from, to).is_none() {
                let line = self.road(from, to);
                roads.extend(hand.other_ways(self.map, (from, to), &line).then_some(line));
            } else if self.map.has_way(from, to, crate::engine::campaign::Way::Rail) {
                hand.other_ways(self.map, (from, to), &[self.centre(from), self.centre(to)]);
            }
        }
        roads
    }
}
