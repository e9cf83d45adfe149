//! A map drawn to scale, with squares or with places joined by roads and sea lanes: its furniture and pieces.

use super::key::{MapKey, Swatch};
use super::lines::{light_up, road};
use super::markers::battle_mark;
use super::scene::Scene;
use super::{Highlight, MapLayout};
use crate::engine::board::{Point, Rect, Terrain, Tiling, point};
use crate::engine::campaign::{FormationId, FormationKind, MapDesign, Place, PlaceId};
use crate::present::draw::countryside::{Countryside, USUAL_WIDTH};
use crate::present::draw::curves::rounded;
use crate::present::draw::ornament::{FRAME, compass, frame};
use crate::present::draw::{Drawing, Paint, Palette, symbols};

/// A chart is about this wide, unless its squares would be too small.
const WIDTH: f32 = 1100.0;
const SMALLEST_SQUARE: f32 = 48.0;
/// For a map with no extent, whose places are about a unit apart.
const SMALLEST_LINK: f32 = 110.0;

pub(super) struct Chart<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) map: &'a MapDesign,
    pub(super) land: Countryside<'a>,
    /// How much larger than usual lettering must be, to be read when the whole chart is on paper.
    pub(super) lettering: f32,
}

impl<'a> Chart<'a> {
    pub fn new(scene: Scene<'a>, map: &'a MapDesign) -> Self {
        let grid = map.squares.as_ref();
        let (extent, least) = match grid.is_some() || map.scenery.extent.is_some() {
            true => (map.scenery.sheet(grid.map(|grid| grid.area)), SMALLEST_SQUARE),
            false => (Rect::holding(map.places().map(|(_, place)| place.at)).grown(0.7), SMALLEST_LINK),
        };
        let pitch = (WIDTH / extent.width).max(least);
        let sheet = Rect::new(FRAME, FRAME, extent.width * pitch, extent.height * pitch);
        let lettering = if map.scenery.engraved { sheet.width / USUAL_WIDTH } else { (sheet.width / WIDTH).min(1.2) };
        Self {
            scene,
            map,
            land: Countryside { scenery: &map.scenery, grid, extent, sheet, bleed: FRAME / 2.0 },
            lettering,
        }
    }

    pub(super) fn centre(&self, id: PlaceId) -> Point {
        self.land.spot(self.map.place(id).at)
    }

    /// A place's square, or the room about a place that has none.
    pub(super) fn site(&self, id: PlaceId) -> Rect {
        let side = match self.tiling() {
            Some(Tiling::Squares) => self.land.pitch(),
            Some(Tiling::Hexes) => self.land.pitch() * 0.8,
            None if self.map.scenery.engraved => 42.0,
            None => (self.land.pitch() * 0.46).clamp(48.0, 92.0),
        };
        Rect::around(self.centre(id), side, side)
    }

    pub(super) fn tiling(&self) -> Option<Tiling> {
        self.map.squares.as_ref().map(|grid| grid.tiling)
    }

    pub(super) fn drawn_road(&self, from: PlaceId, to: PlaceId) -> Option<Vec<Point>> {
        self.land.road_between(self.map.place(from).at, self.map.place(to).at)
    }

    pub(super) fn road(&self, from: PlaceId, to: PlaceId) -> Vec<Point> {
        self.drawn_road(from, to).unwrap_or_else(|| road([from, to], |place| self.centre(place)))
    }

    pub(super) fn site_is_large(&self) -> bool {
        !self.map.scenery.engraved && self.map.places().next().is_some_and(|(id, _)| self.site(id).width >= 88.0)
    }

    pub(super) fn named(&self) -> impl Iterator<Item = (PlaceId, &Place)> {
        self.map.places().filter(|(_, place)| place.is_named() || place.rank.is_some() || self.map.squares.is_none())
    }

    fn key(&self) -> MapKey {
        let view = self.scene.view;
        let has_battles = self.scene.design.has_battles();
        let has_symbols = self.map.squares.is_some() && !self.map.scenery.engraved;
        let has = |terrain| has_symbols && self.map.places().any(|(_, place)| place.terrain == terrain);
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
            if self.map.scenery.engraved { 13.5 } else { 15.0 } * self.lettering,
        );
        MapKey { columns: key.rows.len().div_ceil(3), ..key }
    }

    /// The title, the compass and the key, where the design has asked for them.
    pub(super) fn furniture(&self) -> [Option<Rect>; 3] {
        let scenery = &self.map.scenery;
        let (title, rose) =
            if scenery.engraved { (point(268.0, 88.0), self.lettering) } else { (point(330.0, 100.0), 1.0) };
        let sizes = [
            (scenery.title_at, title * self.lettering),
            (scenery.compass_at, point(104.0, 104.0) * rose),
            (scenery.key_at, scenery.key_at.map(|_| self.key().extent()).unwrap_or_default()),
        ];
        sizes.map(|(at, size)| at.map(|at| Rect::around(self.land.spot(at), size.x, size.y)))
    }

    /// Each with its radius, and whether its battle is still to be fought.
    pub(super) fn battle_marks(&self) -> Vec<(Point, f32, bool)> {
        let radius = 9.0 * self.lettering.min(1.2);
        let fields = self.map.places().filter(|&(id, _)| self.scene.view.battles_at(id) > 0);
        let fought = fields.map(|(id, _)| (self.site(id).at(1.0, 0.0).offset(-radius, radius), radius, false));
        let contested = || self.scene.view.battle_due().map(|(_, place)| self.site(place).at(0.0, 0.0));
        let due = self.attack().filter(|(from, to)| from != to).map(|(from, to)| from.lerp(to, 0.5)).or_else(contested);
        fought.chain(due.map(|at| (at, radius * 0.95, true))).collect()
    }

    fn attack(&self) -> Option<(Point, Point)> {
        let (attacker, to) = self.scene.view.battle_due().filter(|_| !self.scene.view.situation().has_battle_list())?;
        Some((self.centre(self.scene.view[attacker].place()?), self.centre(to)))
    }
}

impl MapLayout for Chart<'_> {
    fn size(&self) -> Point {
        self.land.sheet.at(1.0, 1.0).offset(FRAME, FRAME)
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
                    tiling.outline(site.centre(), self.land.pitch() - 7.0)
                };
                drawing.polygon(ring.clone(), Paint::line(7.0, palette.accent));
                drawing.polygon(ring, Paint::line(4.4, palette.gold));
            } else {
                if let Some(from) = self.scene.road_start(self.map, highlight, to) {
                    light_up(drawing, &self.road(from, to), palette);
                }
                drawing.circle(
                    site.centre(),
                    if self.map.scenery.engraved { 16.0 * self.land.grain() } else { site.width * 0.5 + 7.0 },
                    Paint::fill(palette.gold).edged(1.4, palette.accent),
                );
            }
        }
    }

    fn fixtures(&self, drawing: &mut Drawing, palette: &Palette) {
        self.named().for_each(|(id, _)| self.settlement(drawing, id, palette));
        let [title, rose, key] = self.furniture();
        if let Some(rect) = title {
            self.scene.cartouche(drawing, rect, "A map of the", palette);
        }
        if let Some(rect) = &rose {
            compass(drawing, rect.at(0.5, 0.6), rect.width * 0.38, palette);
        }
        if let Some(rect) = key {
            self.key().draw(drawing, self.scene, rect, palette);
        }
        frame(drawing, palette);
    }

    fn names(&self, drawing: &mut Drawing, scale: Option<f32>, palette: &Palette) {
        self.all_names(drawing, scale, palette);
    }

    fn pieces(&self, drawing: &mut Drawing, highlight: &Highlight, palette: &Palette) {
        let marks = |drawing: &mut Drawing, due: bool| {
            let own = self.battle_marks().into_iter().filter(|mark| mark.2 == due);
            own.for_each(|(at, radius, _)| battle_mark(drawing, at, radius, due, palette));
        };
        marks(drawing, false);
        self.counters().into_iter().for_each(|(id, rect)| self.scene.marker(drawing, id, rect, highlight, palette));
        if let Some((from, to)) = self.attack() {
            let way = (to - from).unit();
            let clear = self.land.pitch().min(60.0) * 0.5;
            if (to - from).length() > 4.0 * clear {
                let paint = Paint::fill(palette.accent).edged(1.2, palette.panel);
                symbols::arrow(drawing, from + way * clear, to - way * clear, 13.0, paint);
            }
        }
        marks(drawing, true);
    }

    fn operations(&self) -> Option<(Scene<'_>, &dyn MapLayout)> {
        Some((self.scene, self))
    }

    fn site_of(&self, place: PlaceId) -> Option<Rect> {
        Some(self.site(place))
    }

    fn places(&self) -> Vec<(PlaceId, Rect)> {
        self.map.places().map(|(id, _)| (id, self.site(id))).collect()
    }

    fn province_at(&self, at: Point) -> Option<PlaceId> {
        let provinces = self.map.territory.as_ref().filter(|_| self.map.has_provinces)?;
        provinces
            .at(self.land.sheet.carried_to(self.land.extent, at))?
            .filter(|_| self.land.is_ashore(Rect::around(at, 0.0, 0.0)))
    }

    fn counters(&self) -> Vec<(FormationId, Rect)> {
        let view = self.scene.view;
        let spot = |id: FormationId, place| {
            let site = self.site(place);
            match view[id].kind {
                FormationKind::Piece => site.grown(-site.width * 0.08),
                _ if self.site_is_large() => Rect::around(site.at(0.5, 0.4), 80.0, 58.0),
                _ if site.width > 60.0 && self.map.scenery.engraved => Rect::around(site.centre(), 55.0, 55.0),
                _ => site.grown(-2.5),
            }
        };
        let forces = self.scene.stacks(|_, at| at, spot).into_iter();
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
