//! A map of linked places, each drawn as its own battlefield.

use super::key::{MapKey, Swatch};
use super::lines::{light_up, road};
use super::markers::battle_mark;
use super::scene::Scene;
use super::{Highlight, MapLayout};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::{FormationId, MapDesign, PlaceId, Rank};
use crate::engine::dice::Seed;
use crate::present::draw::curves::rounded;
use crate::present::draw::ornament::{compass, frame};
use crate::present::draw::scenery::Pen;
use crate::present::draw::symbols::{self, outline};
use crate::present::draw::{Drawing, Paint, Palette, Pips, Typeface, field};

const CARD: f32 = 132.0;
const HEADER: f32 = 29.0;
const COUNTER: Point = point(84.0, 60.0);
const MARGIN: Point = point(30.0, 24.0);
const ROW_PITCH: f32 = 236.0;
const NARROWEST_PITCH: f32 = 196.0;
const MOST_CARDS: usize = 200;
/// Below this scale of screen to sheet the names grow, up to so many times their usual size.
const READABLE: f32 = 0.72;
const LARGEST_NAME: f32 = 1.4;

pub(super) struct Linked<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) map: &'a MapDesign,
    first: Point,
    pitch: Point,
    size: Point,
}

/// Whether each place can have its card and its counter. A map that is too large or too crowded is drawn as a chart.
pub(super) fn has_room(map: &MapDesign) -> bool {
    let room = point((CARD + 2.0) / NARROWEST_PITCH, (HEADER * LARGEST_NAME + CARD + COUNTER.y - 14.0) / ROW_PITCH);
    let is_clear = |one: Point, two: Point| (one.x - two.x).abs() >= room.x || (one.y - two.y).abs() >= room.y;
    let spots = map.places().map(|(_, place)| place.at);
    spots.clone().nth(MOST_CARDS).is_none()
        && spots.clone().enumerate().all(|(index, at)| spots.clone().take(index).all(|other| is_clear(at, other)))
}

impl<'a> Linked<'a> {
    pub fn new(scene: Scene<'a>, map: &'a MapDesign, aspect: f32) -> Self {
        let span = Rect::holding(map.places().map(|(_, place)| place.at));
        let height = 2.0 * MARGIN.y + span.height * ROW_PITCH + HEADER + CARD + COUNTER.y - 16.0;
        let spare = aspect * height - 2.0 * MARGIN.x - CARD;
        let closest = if span.width > 4.0 { NARROWEST_PITCH } else { 214.0 };
        let pitch = point((spare / span.width.max(1.0)).clamp(closest, 300.0).floor(), ROW_PITCH);
        Self {
            scene,
            map,
            first: span.at(0.0, 0.0),
            pitch,
            size: point(2.0 * MARGIN.x + CARD + span.width * pitch.x, height),
        }
    }

    /// A point of the design's grid.
    pub(super) fn spot(&self, at: Point) -> Point {
        let steps = at - self.first;
        MARGIN + point(CARD / 2.0 + steps.x * self.pitch.x, (HEADER + CARD) / 2.0 + steps.y * self.pitch.y)
    }

    pub(super) fn card(&self, place: PlaceId) -> Rect {
        Rect::around(self.spot(self.map.place(place).at), CARD, HEADER + CARD)
    }

    fn battlefield(&self, place: PlaceId) -> Rect {
        let card = self.card(place);
        Rect::new(card.left, card.top + HEADER, CARD, CARD)
    }

    pub(super) fn road(&self, from: PlaceId, to: PlaceId) -> Vec<Point> {
        road([from, to], |place| self.card(place).centre())
    }

    /// A box in a corner of the map, if no place is in the way.
    fn corner(&self, across: f32, down: f32, size: Point) -> Option<Rect> {
        let room = Rect::new(24.0, 24.0, self.size.x - 48.0 - size.x, self.size.y - 48.0 - size.y).at(across, down);
        let rect = Rect::new(room.x, room.y, size.x, size.y);
        self.map.places().all(|(id, _)| !self.card(id).grown(6.0).overlaps(rect)).then_some(rect)
    }

    fn key(&self) -> MapKey {
        let rest = [(Swatch::GarrisonPips, "Garrison"), (Swatch::Lit, "Legal move"), (Swatch::Battle, "Battle fought")];
        MapKey::of(self.scene, rest, 1, 16.0)
    }

    fn corners(&self) -> [Option<Rect>; 3] {
        [
            self.corner(0.0, 0.0, point(178.0, 142.0)),
            self.corner(1.0, 0.0, point(140.0, 140.0)),
            self.corner(1.0, 1.0, self.key().extent()),
        ]
    }

    /// The space that scenery must keep out of.
    pub(super) fn furniture(&self) -> Vec<Rect> {
        let with_counter = |card: Rect| [card.grown(5.0), Rect::around(card.at(0.5, 1.1), COUNTER.x, COUNTER.y)];
        self.map
            .places()
            .flat_map(|(id, _)| with_counter(self.card(id)))
            .chain(self.corners().into_iter().flatten())
            .collect()
    }

    /// A name that is `size` times as large as usual has a taller band, and a broader one if there is room.
    fn heading(&self, drawing: &mut Drawing, id: PlaceId, size: f32, palette: &Palette) {
        let place = self.map.place(id);
        let card = self.card(id);
        let view = self.scene.view;
        let band = |width: f32| {
            Rect::new(card.centre().x - width / 2.0, card.top - HEADER * (size - 1.0), width, HEADER * size)
        };
        let others = self.map.places().filter(|&(other, _)| other != id).map(|(other, _)| self.card(other).grown(24.0));
        let mut others = others.chain(self.corners().into_iter().flatten());
        let broad = band((CARD * size).min(CARD + 38.0));
        let band = if size > 1.0 && !others.any(|other| other.overlaps(broad)) { broad } else { band(CARD) };
        drawing.rect(card, Paint::line(1.3, palette.muted));
        let colour = view.owner(id).map(|side| view[side].colour);
        let at = band.at(0.5, 0.72);
        match (place.rank, colour) {
            (Some(Rank::Capital), Some(colour)) => {
                let name = place.name.to_uppercase();
                let style = Typeface::Serif.style(17.0 * size, Colour::WHITE).centred().spaced(0.03);
                let width = style.width(&name).min(band.width - 32.0);
                drawing.rect(band, Paint::fill(colour).edged(1.0, palette.muted));
                symbols::crown(
                    drawing,
                    Rect::around(band.centre().offset(-width / 2.0 - 2.0, -1.0), 16.0, 12.0),
                    palette.gold,
                );
                drawing.fitted_text(at.offset(10.0, 0.0), &name, style, band.width - 32.0);
            }
            (rank, colour) => {
                let face = if rank.is_some() { Typeface::Serif } else { Typeface::Italic };
                let fill = colour
                    .map_or(palette.panel, |colour| palette.panel.mix(colour, if palette.is_dark { 0.5 } else { 0.2 }));
                drawing.rect(band, Paint::fill(fill).edged(1.0, palette.muted));
                drawing.fitted_text(at, &place.name, face.style(20.0 * size, palette.ink).centred(), band.width - 8.0);
            }
        }
    }
}

impl MapLayout for Linked<'_> {
    fn size(&self) -> Point {
        self.size
    }

    fn ground(&self, drawing: &mut Drawing, palette: &Palette) {
        self.country(drawing, palette);
    }

    fn lit(&self, drawing: &mut Drawing, highlight: &Highlight, palette: &Palette) {
        for &to in &highlight.targets {
            if let Some(from) = self.scene.road_start(self.map, highlight, to) {
                light_up(drawing, &self.road(from, to), palette);
            }
            drawing
                .polygon(rounded(self.card(to).grown(6.0), 5.0), Paint::fill(palette.gold).edged(1.4, palette.accent));
        }
    }

    fn fixtures(&self, drawing: &mut Drawing, palette: &Palette) {
        for (id, place) in self.map.places() {
            let rect = self.battlefield(id);
            let seed = Seed(id.index() as u64);
            drawing.rect(self.card(id).moved(2.5, 2.5), Paint::fill(palette.wash(palette.rule, 0.8)));
            drawing.rect(rect, Paint::fill(palette.paper.mix(palette.panel, 0.55)));
            let Some(ground) = self.scene.ground(id.index()) else { continue };
            field::grid(drawing, ground, rect, |drawing, ends| drawing.line(ends, 0.9, palette.rule));
            if place.rank == Some(Rank::Capital) {
                Pen::new(drawing, palette, seed, 0).ramparts(rect.centre(), CARD * 0.26);
            }
            let is_walled = |square: Rect| place.rank == Some(Rank::Capital) && square.contains(rect.centre());
            field::terrain(drawing, ground, rect, palette, seed, |square| {
                square.grown(if is_walled(square) { -5.0 } else { -1.0 })
            });
        }
        let [title, rose, key] = self.corners();
        if let Some(rect) = title {
            self.scene.cartouche(drawing, rect, "A map of the", palette);
        }
        if let Some(rect) = &rose {
            compass(drawing, rect.at(0.5, 0.58), 52.0, palette);
        }
        if let Some(rect) = key {
            self.key().draw(drawing, self.scene, rect, palette);
        }
        frame(drawing, palette);
    }

    fn names(&self, drawing: &mut Drawing, scale: Option<f32>, palette: &Palette) {
        let size = scale.map_or(1.0, |scale| (READABLE / scale).clamp(1.0, LARGEST_NAME));
        self.map.places().for_each(|(id, _)| self.heading(drawing, id, size, palette));
    }

    fn pieces(&self, drawing: &mut Drawing, highlight: &Highlight, palette: &Palette) {
        let view = self.scene.view;
        for (id, _) in self.map.places() {
            let is_due = self.scene.view.battle_due().is_some_and(|(_, place)| place == id);
            if is_due || self.scene.view.battles_at(id) > 0 {
                battle_mark(drawing, self.battlefield(id).at(1.0, 0.0).offset(-1.0, 14.0), 12.0, is_due, palette);
            }
        }
        for (garrison, place) in view.garrisons() {
            let banner = &view[garrison.side];
            let pips = Pips { left: garrison.strength(), full: garrison.full_strength() };
            let tag = Rect::around(self.battlefield(place).at(0.5, 0.0).offset(0.0, 6.0), pips.width(6.4) + 9.0, 13.0);
            drawing.polygon(outline(banner.outline, tag), Paint::fill(banner.colour).edged(1.0, palette.panel));
            pips.draw(drawing, tag.centre(), 6.4, Colour::WHITE);
        }
        self.counters().into_iter().for_each(|(id, rect)| self.scene.marker(drawing, id, rect, highlight, palette));
    }

    fn operations(&self) -> Option<(Scene<'_>, &dyn MapLayout)> {
        Some((self.scene, self))
    }

    fn site_of(&self, place: PlaceId) -> Option<Rect> {
        Some(self.card(place))
    }

    fn places(&self) -> Vec<(PlaceId, Rect)> {
        self.map.places().map(|(id, _)| (id, self.card(id))).collect()
    }

    /// One that is attacking stands beside its enemy.
    fn counters(&self) -> Vec<(FormationId, Rect)> {
        let view = self.scene.view;
        let in_hand = view.clash_in_hand().map(|index| &view.contact.clashes[index]).filter(|clash| !clash.is_at_sea());
        let shown_at = |id, at| {
            in_hand
                .filter(|clash| clash.attackers().any(|column| column.formation == id))
                .map_or(at, |clash| clash.place)
        };
        let spot = |_, place| {
            Rect::around(self.card(place).at(0.5, 1.0).offset(0.0, COUNTER.y / 2.0 - 14.0), COUNTER.x, COUNTER.y)
        };
        let fleets = view.fleets().map(|(id, fleet, place)| {
            (id, Rect::around(self.battlefield(place).at(fleet.side.index() as f32 % 2.0, 0.6), 46.0, 32.0))
        });
        self.scene.stacks(shown_at, spot).into_iter().chain(fleets).collect()
    }
}
