//! A map drawn to scale, with squares or with places joined by roads and sea lanes: its towns, furniture and pieces.

use super::key::{MapKey, Swatch, garrison_figure};
use super::lines::{light_up, road};
use super::markers::battle_mark;
use super::scene::Scene;
use super::{Highlight, MapLayout};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, Terrain, point};
use crate::engine::campaign::{FormationId, FormationKind, MapDesign, Place, PlaceId, Rank, Tiling};
use crate::engine::dice::Seed;
use crate::present::draw::curves::rounded;
use crate::present::draw::ornament::{FRAME, compass, frame};
use crate::present::draw::scenery::Pen;
use crate::present::draw::{Drawing, Paint, Palette, Style, Typeface, field, symbols};

/// A chart is about this wide, unless its squares would be too small.
const WIDTH: f32 = 1100.0;
const SMALLEST_SQUARE: f32 = 48.0;

pub(super) struct Chart<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) map: &'a MapDesign,
    extent: Rect,
    /// The length of one of the design's units.
    pub(super) pitch: f32,
    /// How much larger than usual lettering must be, to be read when the whole chart is in view.
    pub(super) lettering: f32,
}

impl<'a> Chart<'a> {
    pub fn new(scene: Scene<'a>, map: &'a MapDesign) -> Self {
        let grid = map.squares.as_ref().map(|grid| grid.size()).map(|size| [-0.6, -0.6, size.x + 0.6, size.y + 0.6]);
        let [left, top, right, bottom] = map.scenery.extent.or(grid).unwrap_or([0.0, 0.0, 1.0, 1.0]);
        let extent = Rect::new(left, top, right - left, bottom - top);
        let pitch = (WIDTH / extent.width).max(SMALLEST_SQUARE);
        Self { scene, map, extent, pitch, lettering: (extent.width * pitch / WIDTH).min(1.2) }
    }

    pub(super) fn spot(&self, [x, y]: [f32; 2]) -> Point {
        point(FRAME, FRAME) + point(x - self.extent.left, y - self.extent.top) * self.pitch
    }

    pub(super) fn centre(&self, id: PlaceId) -> Point {
        let at = self.map.place(id).at;
        self.spot([at.x, at.y])
    }

    /// A place's square, or the room about a place that has none.
    pub(super) fn site(&self, id: PlaceId) -> Rect {
        let side = match self.tiling() {
            Some(Tiling::Squares) => self.pitch,
            Some(Tiling::Hexes) => self.pitch * 0.8,
            None => (self.pitch * 0.46).clamp(48.0, 92.0),
        };
        Rect::around(self.centre(id), side, side)
    }

    pub(super) fn tiling(&self) -> Option<Tiling> {
        self.map.squares.as_ref().map(|grid| grid.tiling)
    }

    pub(super) fn road(&self, from: PlaceId, to: PlaceId) -> Vec<Point> {
        road([from, to], |place| self.centre(place))
    }

    /// A name as it is written, and its style.
    fn lettered(&self, place: &Place, ink: Colour) -> (String, Style) {
        let size = self.lettering * if self.site_is_large() { 1.12 } else { 1.0 };
        match place.rank {
            Some(Rank::Capital) => {
                (place.name.to_uppercase(), Typeface::Serif.style(16.0 * size, ink).centred().spaced(0.04))
            }
            Some(Rank::Town) => (place.name.clone(), Typeface::Serif.style(18.0 * size, ink).centred()),
            None => (
                place.name.clone(),
                Typeface::Italic.style(if self.map.squares.is_some() { 15.5 } else { 18.5 } * size, ink).centred(),
            ),
        }
    }

    fn site_is_large(&self) -> bool {
        self.map.places().next().is_some_and(|(id, _)| self.site(id).width >= 88.0)
    }

    /// Where a place's name goes: under it, or in the foot of a large square.
    pub(super) fn label(&self, id: PlaceId) -> Rect {
        let place = self.map.place(id);
        let site = self.site(id);
        let (name, style) = self.lettered(place, Colour::BLACK);
        let (width, height) = (style.width(&name).min(200.0) + 12.0, self.lettering * 21.0);
        let down = match (self.map.squares.is_some(), self.site_is_large(), place.rank) {
            (true, true, _) => -height * 0.45,
            (true, false, None) => -height * 0.3,
            _ => height * 0.48,
        };
        Rect::around(site.at(0.5, 1.0).offset(0.0, down), width, height)
    }

    pub(super) fn named(&self) -> impl Iterator<Item = (PlaceId, &Place)> {
        self.map.places().filter(|(_, place)| place.is_named() || place.rank.is_some() || self.map.squares.is_none())
    }

    fn key(&self) -> MapKey {
        let view = self.scene.view;
        let has_battles = self.scene.design.has_battles();
        let has = |terrain| self.map.squares.is_some() && self.map.places().any(|(_, place)| place.terrain == terrain);
        let rows = [
            (Swatch::GarrisonFigure, "Garrison", view.formations().any(|(_, one)| one.is_garrison())),
            (Swatch::Battle, "Battle", has_battles),
            (Swatch::Fleet, "Fleet", view.fleets().next().is_some()),
            (Swatch::SeaLink, "Sea link", self.map.places().any(|(_, place)| !place.sea_links.is_empty())),
            (Swatch::Lit, "Legal move", self.map.squares.is_none() && !has_battles),
            (Swatch::Country(Terrain::Wood), "Forest", has(Terrain::Wood)),
            (Swatch::Country(Terrain::Hill), "Hills", has(Terrain::Hill)),
            (Swatch::Country(Terrain::Mountain), "Mountains", has(Terrain::Mountain)),
            (Swatch::Country(Terrain::Lake), "Marsh", has(Terrain::Lake)),
        ];
        let key = MapKey::of(
            self.scene,
            rows.into_iter().filter(|row| row.2).map(|row| (row.0, row.1)),
            1,
            15.0 * self.lettering,
        );
        MapKey { columns: key.rows.len().div_ceil(3), ..key }
    }

    /// The title, the compass and the key, where the design has asked for them.
    pub(super) fn furniture(&self) -> [Option<Rect>; 3] {
        let scenery = &self.map.scenery;
        let scale = self.lettering;
        let sizes = [
            (scenery.title_at, point(330.0, 100.0) * scale),
            (scenery.compass_at, point(104.0, 104.0)),
            (scenery.key_at, self.key().extent()),
        ];
        sizes.map(|(at, size)| at.map(|at| Rect::around(self.spot(at), size.x, size.y)))
    }

    fn settlement(&self, drawing: &mut Drawing, id: PlaceId, place: &Place, palette: &Palette) {
        let is_in_square = self.map.squares.is_some();
        let site = if is_in_square && self.site_is_large() {
            self.site(id).grown(-11.0).moved(0.0, -9.0)
        } else {
            self.site(id)
        };
        let mut pen = Pen::new(drawing, palette, Seed(id.index() as u64), 0);
        match place.rank {
            Some(Rank::Capital) => {
                pen.ramparts(site.centre(), site.width * 0.56);
                pen.village(site.grown(-site.width * 0.2));
            }
            Some(Rank::Town) => {
                pen.drawing.circle(
                    site.centre(),
                    site.width * 0.46,
                    Paint::fill(palette.panel).edged(1.2, palette.muted),
                );
                pen.village(site.grown(-site.width * 0.12));
            }
            None if is_in_square && self.site_is_large() && place.terrain == Terrain::Open => {
                pen.village(site.grown(-site.width * 0.14))
            }
            None if is_in_square && self.site_is_large() => {}
            None if is_in_square => {
                pen.drawing.circle(site.centre(), 4.2, Paint::fill(palette.panel).edged(1.6, palette.ink))
            }
            None => {
                pen.drawing.circle(
                    site.centre(),
                    site.width * 0.5,
                    Paint::fill(palette.panel).edged(1.3, palette.muted),
                );
                pen.drawing.circle(site.centre(), site.width * 0.44, Paint::line(0.8, palette.rule));
                field::sample(pen.drawing, place.terrain, site.grown(-site.width * 0.16), palette);
            }
        }
        if place.rank.is_none() {
            let (name, style) = self.lettered(place, palette.ink);
            let label = self.label(id);
            let is_tight = is_in_square && !self.site_is_large();
            let plate = if is_tight { label.grown(-4.0).moved(0.0, 1.5) } else { label };
            let country = place.side.filter(|_| is_in_square).map(|side| self.tint(side, palette));
            drawing.polygon(rounded(plate, 4.0), Paint::fill(country.unwrap_or(palette.paper.mix(palette.panel, 0.5))));
            drawing.fitted_text(label.at(0.5, 0.76), &name, style, label.width);
        }
    }

    /// A town's name, in the colour of whoever holds it.
    fn plaque(&self, drawing: &mut Drawing, id: PlaceId, palette: &Palette) {
        let owner = self.scene.view.owner(id).map(|side| self.scene.view[side].colour);
        let rect = self.label(id);
        let (name, style) =
            self.lettered(self.map.place(id), if owner.is_some() { Colour::WHITE } else { palette.ink });
        let edge =
            if self.map.place(id).rank == Some(Rank::Capital) { (2.0, palette.gold) } else { (1.0, palette.muted) };
        drawing.polygon(rounded(rect, 3.0), Paint::fill(owner.unwrap_or(palette.panel)).edged(edge.0, edge.1));
        drawing.fitted_text(rect.at(0.5, 0.77), &name, style, rect.width - 6.0);
    }
}

impl MapLayout for Chart<'_> {
    fn size(&self) -> Point {
        self.spot([self.extent.right(), self.extent.bottom()]).offset(FRAME, FRAME)
    }

    fn ground(&self, drawing: &mut Drawing, palette: &Palette) {
        self.country(drawing, palette);
    }

    fn lit(&self, drawing: &mut Drawing, highlight: &Highlight, palette: &Palette) {
        for &to in &highlight.targets {
            let site = self.site(to);
            if let Some(tiling) = self.tiling() {
                let ring = if tiling == Tiling::Squares {
                    rounded(site.grown(-3.5), 5.0)
                } else {
                    tiling.outline(site.centre(), self.pitch - 7.0)
                };
                drawing.polygon(ring.clone(), Paint::line(7.0, palette.accent));
                drawing.polygon(ring, Paint::line(4.4, palette.gold));
            } else {
                if let Some(from) = self.scene.road_start(self.map, highlight, to) {
                    light_up(drawing, &self.road(from, to), palette);
                }
                drawing.circle(
                    site.centre(),
                    site.width * 0.5 + 7.0,
                    Paint::fill(palette.gold).edged(1.4, palette.accent),
                );
            }
        }
    }

    fn fixtures(&self, drawing: &mut Drawing, palette: &Palette) {
        self.named().for_each(|(id, place)| self.settlement(drawing, id, place, palette));
        let [title, rose, key] = self.furniture();
        if let Some(rect) = title {
            self.scene.cartouche(drawing, rect, "A map of the", palette);
        }
        if let Some(rect) = &rose {
            compass(drawing, rect.at(0.5, 0.58), 42.0, palette);
        }
        if let Some(rect) = key {
            self.key().draw(drawing, self.scene, rect, palette);
        }
        frame(drawing, palette);
    }

    fn pieces(&self, drawing: &mut Drawing, highlight: &Highlight, palette: &Palette) {
        let view = self.scene.view;
        let radius = 9.0 * self.lettering;
        for (id, _) in self.map.places().filter(|&(id, _)| self.scene.view.battles_at(id) > 0) {
            battle_mark(drawing, self.site(id).at(1.0, 0.0).offset(-radius, radius), radius, false, palette);
        }
        self.map
            .places()
            .filter(|(_, place)| place.rank.is_some())
            .for_each(|(id, _)| self.plaque(drawing, id, palette));
        for (garrison, place) in view.garrisons() {
            let at = self.label(place).at(1.0, 0.5).offset(radius * 0.7, 0.0);
            garrison_figure(drawing, at, radius * 1.1, garrison.strength(), view[garrison.side].colour);
        }
        self.counters().into_iter().for_each(|(id, rect)| self.scene.marker(drawing, id, rect, highlight, palette));
        if let Some((from, to)) = self
            .scene
            .view
            .battle_due()
            .and_then(|(attacker, to)| Some((self.centre(view[attacker].place()?), self.centre(to))))
        {
            let way = (to - from).unit();
            let clear = self.pitch.min(60.0) * 0.5;
            if (to - from).length() > 4.0 * clear {
                symbols::arrow(
                    drawing,
                    from + way * clear,
                    to - way * clear,
                    13.0,
                    Paint::fill(palette.accent).edged(1.2, palette.panel),
                );
            }
            battle_mark(drawing, from.lerp(to, 0.5), radius * 0.95, true, palette);
        }
    }

    fn places(&self) -> Vec<(PlaceId, Rect)> {
        self.map.places().map(|(id, _)| (id, self.site(id))).collect()
    }

    fn counters(&self) -> Vec<(FormationId, Rect)> {
        let view = self.scene.view;
        let forces = view.in_field().map(|(id, formation, place)| {
            let site = self.site(place);
            (
                id,
                match formation.kind {
                    FormationKind::Piece => site.grown(-site.width * 0.08),
                    _ if self.site_is_large() => Rect::around(site.at(0.5, 0.4), 80.0, 58.0),
                    _ => site.grown(-2.5),
                },
            )
        });
        let fleets = view.fleets().map(|(id, fleet, place)| {
            let hand = if fleet.side.index().is_multiple_of(2) { 1.0 } else { -1.0 };
            (
                id,
                Rect::around(self.centre(place).offset(hand * (self.site(place).width / 2.0 + 23.0), -4.0), 42.0, 30.0),
            )
        });
        forces.chain(fleets).collect()
    }
}
