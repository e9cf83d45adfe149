//! A map of linked places, in layers from back to front: country, lit roads, places, pieces.

use chrono::{Datelike, NaiveDate};

use super::curves::{rounded, smooth};
use super::ornament::{cartouche, compass, frame, plaque};
use super::scenery::Pen;
use super::symbols::{self, battle_badge, outline};
use super::{Counter, Drawing, Paint, Palette, Pips, Typeface, field};
use crate::army::Colour;
use crate::board::{Ground, Point, Rect, point};
use crate::campaign::{Formation, FormationId, Ledger, MapDesign, MapWar, PlaceId, Rank};
use crate::dice::{Purpose, Roller, Seed};
use crate::rules::Arm;

const CARD: f32 = 132.0;
const HEADER: f32 = 29.0;
const COUNTER: Point = point(84.0, 60.0);
const MARGIN: Point = point(30.0, 24.0);
const ROW_PITCH: f32 = 236.0;

/// What the player is about to move, and where it may go.
#[derive(Clone, Debug, Default)]
pub struct Highlight {
    pub movable: Vec<FormationId>,
    pub selected: Option<FormationId>,
    pub targets: Vec<PlaceId>,
}

pub struct MapLayout<'a> {
    pub(super) map: &'a MapDesign,
    first: Point,
    pitch: Point,
    size: Point,
}

impl<'a> MapLayout<'a> {
    /// Spreads the places out towards the given width over height.
    pub fn new(map: &'a MapDesign, aspect: f32) -> Self {
        let spots = || map.places().map(|(_, place)| place.at);
        let first = spots().reduce(|low, at| point(low.x.min(at.x), low.y.min(at.y))).unwrap_or_default();
        let span =
            spots().fold(Point::default(), |span, at| point(span.x.max(at.x - first.x), span.y.max(at.y - first.y)));
        let height = 2.0 * MARGIN.y + span.y * ROW_PITCH + HEADER + CARD + COUNTER.y - 16.0;
        let spare = aspect * height - 2.0 * MARGIN.x - CARD;
        let pitch = point((spare / span.x.max(1.0)).clamp(214.0, 300.0).floor(), ROW_PITCH);
        Self { map, first, pitch, size: point(2.0 * MARGIN.x + CARD + span.x * pitch.x, height) }
    }

    pub fn blank(&self) -> Drawing {
        Drawing::new(self.size.x, self.size.y)
    }

    /// A point of the design's grid.
    pub(super) fn spot(&self, at: Point) -> Point {
        let steps = at - self.first;
        MARGIN + point(CARD / 2.0 + steps.x * self.pitch.x, (HEADER + CARD) / 2.0 + steps.y * self.pitch.y)
    }

    pub fn card(&self, place: PlaceId) -> Rect {
        Rect::around(self.spot(self.map.place(place).at), CARD, HEADER + CARD)
    }

    fn battlefield(&self, place: PlaceId) -> Rect {
        let card = self.card(place);
        Rect::new(card.left, card.top + HEADER, CARD, CARD)
    }

    /// Each formation's counter. One that is attacking stands beside its enemy.
    pub fn counters(&self, ledger: &Ledger, war: &MapWar) -> Vec<(FormationId, Rect)> {
        let at = |place, aside| {
            Rect::around(self.card(place).at(0.5, 1.0).offset(aside, COUNTER.y / 2.0 - 14.0), COUNTER.x, COUNTER.y)
        };
        let battle = war.battle_due().and_then(|(attacker, place)| {
            let from_west = self.card(ledger[attacker].place()?).left <= self.card(place).left;
            Some((attacker, place, (COUNTER.x / 2.0 + 2.0) * if from_west { -1.0 } else { 1.0 }))
        });
        let counter = |(id, _, place)| match battle {
            Some((attacker, field, aside)) if attacker == id => (id, at(field, aside)),
            Some((_, field, aside)) if field == place => (id, at(place, -aside)),
            _ => (id, at(place, 0.0)),
        };
        ledger.in_field().map(counter).collect()
    }

    pub(super) fn road(&self, from: PlaceId, to: PlaceId) -> Vec<Point> {
        let (low, high) = (from.min(to), from.max(to));
        let (start, end) = (self.card(low).centre(), self.card(high).centre());
        let mut roller = Roller::new(Seed(low.index() as u64), Purpose::Drawing, high.index() as u64);
        let swing =
            (end - start).unit().across() * (roller.between(3.0, 6.0) * if roller.below(2) == 0 { 1.0 } else { -1.0 });
        smooth(&[start, start.lerp(end, 0.36) + swing, start.lerp(end, 0.64) - swing, end], 12)
    }

    /// A box in a corner of the map, if no place is in the way.
    fn corner(&self, across: f32, down: f32, width: f32, height: f32) -> Option<Rect> {
        let room = Rect::new(24.0, 24.0, self.size.x - 48.0 - width, self.size.y - 48.0 - height).at(across, down);
        let rect = Rect::new(room.x, room.y, width, height);
        self.map.places().all(|(id, _)| !self.card(id).grown(6.0).overlaps(rect)).then_some(rect)
    }

    fn corners(&self) -> [Option<Rect>; 3] {
        [self.corner(0.0, 0.0, 178.0, 142.0), self.corner(1.0, 0.0, 140.0, 140.0), self.corner(1.0, 1.0, 170.0, 150.0)]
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

    pub fn lit_roads(&self, ledger: &Ledger, highlight: &Highlight, palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        let from = highlight.selected.and_then(|id| ledger[id].place());
        for &to in &highlight.targets {
            if let Some(from) = from.filter(|&from| self.map.place(from).links.contains(&to)) {
                drawing.line(self.road(from, to), 10.0, palette.accent);
                drawing.line(self.road(from, to), 7.4, palette.gold);
            }
            drawing
                .polygon(rounded(self.card(to).grown(6.0), 5.0), Paint::fill(palette.gold).edged(1.4, palette.accent));
        }
        drawing
    }

    /// The battlefields and the map's furniture, which never change.
    pub fn places(&self, fields: &[Ground], ledger: &Ledger, start: NaiveDate, palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        for ((id, place), ground) in self.map.places().zip(fields) {
            let (rect, seed) = (self.battlefield(id), Seed(id.index() as u64));
            drawing.rect(self.card(id).moved(2.5, 2.5), Paint::fill(palette.wash(palette.rule, 0.8)));
            drawing.rect(rect, Paint::fill(palette.paper.mix(palette.panel, 0.55)));
            field::grid(&mut drawing, ground, rect, |drawing, ends| drawing.line(ends, 0.9, palette.rule));
            if place.rank == Some(Rank::Capital) {
                let roller = Roller::new(seed, Purpose::Drawing, 0);
                Pen { drawing: &mut drawing, palette: *palette, roller }.ramparts(rect.centre(), CARD * 0.26);
            }
            let is_walled = |square: Rect| place.rank == Some(Rank::Capital) && square.contains(rect.centre());
            field::terrain(&mut drawing, ground, rect, palette, seed, |square| {
                square.grown(if is_walled(square) { -5.0 } else { -1.0 })
            });
        }
        let [title, rose, key] = self.corners();
        title.inspect(|&rect| cartouche(&mut drawing, rect, &self.map.title, &season(start), palette));
        rose.inspect(|rect| compass(&mut drawing, rect.at(0.5, 0.58), 52.0, palette));
        key.inspect(|&rect| legend(&mut drawing, rect, ledger, palette));
        frame(&mut drawing, palette);
        drawing
    }

    /// All that changes: who holds each town, garrisons, battles and formations.
    pub fn pieces(&self, ledger: &Ledger, war: &MapWar, highlight: &Highlight, palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        for (id, _) in self.map.places() {
            self.heading(&mut drawing, id, ledger, war, palette);
            let corner = self.battlefield(id).at(1.0, 0.0).offset(-1.0, 14.0);
            if war.battle_due().is_some_and(|(_, place)| place == id) {
                battle_badge(
                    &mut drawing,
                    corner,
                    16.0,
                    Paint::fill(palette.accent).edged(1.5, palette.panel),
                    palette.panel,
                );
            } else if war.battles_at(id) > 0 {
                battle_badge(
                    &mut drawing,
                    corner,
                    12.0,
                    Paint::fill(palette.panel).edged(1.2, palette.ink),
                    palette.ink,
                );
            }
        }
        for (garrison, place) in
            ledger.formations().filter_map(|(_, one)| Some((one, one.place().filter(|_| one.is_garrison())?)))
        {
            let (banner, pips) =
                (&ledger[garrison.side], Pips { left: garrison.strength(), full: garrison.full_strength() });
            let tag =
                Rect::around(self.battlefield(place).at(0.5, 0.0).offset(0.0, 1.0 + 5.0), pips.width(6.4) + 9.0, 13.0);
            drawing.polygon(outline(banner.outline, tag), Paint::fill(banner.colour).edged(1.0, palette.panel));
            pips.draw(&mut drawing, tag.centre(), 6.4, Colour::WHITE);
        }
        for (id, rect) in self.counters(ledger, war) {
            let counter = formation_counter(ledger, &ledger[id]);
            if highlight.selected == Some(id) || highlight.selected.is_none() && highlight.movable.contains(&id) {
                counter.halo(&mut drawing, rect, highlight.selected == Some(id), palette);
            }
            counter.draw(&mut drawing, rect, palette);
        }
        drawing
    }

    fn heading(&self, drawing: &mut Drawing, id: PlaceId, ledger: &Ledger, war: &MapWar, palette: &Palette) {
        let (place, card) = (self.map.place(id), self.card(id));
        let (band, colour) = (Rect { height: HEADER, ..card }, war.owner(id).map(|side| ledger[side].colour));
        let at = band.at(0.5, 0.72);
        match (place.rank, colour) {
            (Some(Rank::Capital), Some(colour)) => {
                let (name, style) =
                    (place.name.to_uppercase(), Typeface::Serif.style(17.0, Colour::WHITE).centred().spaced(0.03));
                let width = style.width(&name).min(CARD - 32.0);
                drawing.rect(band, Paint::fill(colour).edged(1.0, palette.muted));
                symbols::crown(
                    drawing,
                    Rect::around(band.centre().offset(-width / 2.0 - 2.0, -1.0), 16.0, 12.0),
                    palette.gold,
                );
                drawing.fitted_text(at.offset(10.0, 0.0), &name, style, CARD - 32.0);
            }
            (rank, colour) => {
                let face = if rank.is_some() { Typeface::Serif } else { Typeface::Italic };
                let fill = colour
                    .map_or(palette.panel, |colour| palette.panel.mix(colour, if palette.is_dark { 0.5 } else { 0.2 }));
                drawing.rect(band, Paint::fill(fill).edged(1.0, palette.muted));
                drawing.fitted_text(at, &place.name, face.style(20.0, palette.ink).centred(), CARD - 8.0);
            }
        }
        drawing.rect(card, Paint::line(1.3, palette.muted));
    }
}

/// A formation's counter has the symbol of its commonest arm.
pub fn formation_counter<'a>(ledger: &'a Ledger, formation: &'a Formation) -> Counter<'a> {
    let arms = || formation.units().filter(|unit| !unit.is_general()).map(|unit| unit.arm);
    Counter {
        banner: &ledger[formation.side],
        name: &formation.name,
        arm: arms()
            .min_by_key(|&arm| std::cmp::Reverse(arms().filter(|&other| other == arm).count()))
            .or(Some(Arm::Foot)),
        pips: Some(Pips { left: formation.strength(), full: formation.full_strength() }),
        note: "",
        is_spent: formation.has_marched,
    }
}

fn season(date: NaiveDate) -> String {
    format!("{} {}", ["Winter", "Spring", "Summer", "Autumn"][date.month() as usize / 3 % 4], date.year())
}

fn legend(drawing: &mut Drawing, rect: Rect, ledger: &Ledger, palette: &Palette) {
    plaque(drawing, rect, palette);
    let pitch = (rect.height - 18.0) / (ledger.sides().count() + 3) as f32;
    let style = Typeface::Sans.style((pitch * 0.8).min(16.0), palette.ink);
    let mut down = rect.top + 9.0 - pitch / 2.0;
    let mut row = |drawing: &mut Drawing, label: &str| {
        down += pitch;
        drawing.fitted_text(point(rect.left + 50.0, down + style.size * 0.36), label, style, rect.width - 58.0);
        Rect::around(point(rect.left + 28.0, down), 26.0, pitch * 0.68)
    };
    for banner in ledger.sides().map(|side| &ledger[side]) {
        let swatch = row(drawing, &banner.name);
        drawing.polygon(outline(banner.outline, swatch), Paint::fill(banner.colour));
    }
    let swatch = row(drawing, "Garrison");
    drawing.polygon(rounded(Rect::around(swatch.centre(), 26.0, 13.0), 2.0), Paint::fill(palette.muted));
    Pips { left: crate::rules::Strength(2), full: crate::rules::Strength(2) }.draw(
        drawing,
        swatch.centre(),
        6.4,
        palette.panel,
    );
    let swatch = row(drawing, "Legal move");
    drawing.polygon(
        rounded(Rect::around(swatch.centre(), 26.0, 9.0), 4.0),
        Paint::fill(palette.gold).edged(1.2, palette.accent),
    );
    let swatch = row(drawing, "Battle fought");
    battle_badge(
        drawing,
        swatch.centre(),
        pitch * 0.42,
        Paint::fill(palette.panel).edged(1.2, palette.ink),
        palette.ink,
    );
}
