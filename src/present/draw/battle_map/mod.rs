//! A battle's board, in two layers: the ground, and the pieces on it.

mod pieces;

use std::sync::Arc;

use super::ornament::{FRAME, frame};
use super::{Drawing, Paint, Palette, Typeface, field, symbols};
use crate::engine::army::Colour;
use crate::engine::battle::{Engagement, Tableau, UnitIx};
use crate::engine::board::{Area, Board, BoardId, Ground, Point, Rect, Terrain, point};
use crate::engine::game::Role;
use crate::engine::rules::RuleSet;

const HEIGHT: f32 = 700.0;
const RESERVE: f32 = 76.0;
/// In an area less tall than this, a counter leaves no room for a picture above it.
const CLOSE: f32 = 125.0;

pub struct BattleLayout<'a> {
    engagement: &'a Engagement,
    rules: &'a RuleSet,
    pub board: Arc<Board>,
    size: Point,
    field: Rect,
}

impl<'a> BattleLayout<'a> {
    /// Areas stretch a little towards the given width over height.
    pub fn new(engagement: &'a Engagement, rules: &'a RuleSet, aspect: f32) -> Self {
        let id = engagement.ground.board;
        let board = engagement.ground.board.board();
        let beyond = board
            .reserve_shapes
            .defender
            .iter()
            .flatten()
            .map(|corner| board.bounds.top - corner.y)
            .fold(0.0, f32::max);
        let strip = if id.reserves && beyond == 0.0 { RESERVE } else { 0.0 };
        let scale = ((HEIGHT - 2.0 * (FRAME + strip)) / (board.bounds.height + 2.0 * beyond)).max(64.0);
        let edge = FRAME + strip + beyond * scale;
        let height = scale * board.bounds.height;
        let natural = scale * board.bounds.width;
        let true_shape = id.table.map_or(1.0, |size| size.inches().x / size.inches().y * height / natural);
        let (narrowest, widest) = match id.is_square() {
            _ if id.is_sectors() => (0.5, 1.6),
            _ if id.table.is_some() => (true_shape, true_shape),
            true => (1.0, 1.6),
            false => (1.0, 1.2),
        };
        let width = (aspect * (height + 2.0 * edge) - 2.0 * FRAME).clamp(natural * narrowest, natural * widest).floor();
        let size = point(width + 2.0 * FRAME, height + 2.0 * edge);
        Self { engagement, rules, board, size, field: Rect::new(FRAME, edge, width, height) }
    }

    /// The ground with the pieces on it.
    pub fn whole(&self, tableau: &Tableau, palette: &Palette) -> Drawing {
        let mut drawing = self.ground(palette);
        drawing.shapes.extend(self.pieces(&self.counters(tableau), tableau, &Lights::default(), palette).shapes);
        drawing
    }

    pub fn blank(&self) -> Drawing {
        Drawing::new(self.size.x, self.size.y)
    }

    /// The reserves come first, since hexes of the field may reach into their strips.
    pub fn areas(&self) -> impl DoubleEndedIterator<Item = Area> {
        let reserves = Role::BOTH.into_iter().filter_map(|side| self.board.reserve(side));
        reserves.chain(self.board.field()).collect::<Vec<_>>().into_iter()
    }

    pub fn area(&self, area: Area) -> Rect {
        if self.board.is_field(area) {
            return field::square(&self.board, area, self.field);
        }
        let beyond = self.field.top - FRAME;
        let hex = self.field.height / self.board.bounds.height;
        let (outer, height) = match self.board.reserve_shapes.defender.is_empty() {
            true => (RESERVE, RESERVE),
            false => (beyond.min(hex * 0.54), (beyond + hex * 0.1).min(hex * 0.54)),
        };
        let top = if Some(area) == self.board.reserve(Role::Defender) {
            self.field.top - outer
        } else {
            self.field.bottom() + outer - height
        };
        Rect::new(FRAME, top, self.field.width, height)
    }

    /// An area's own shape, drawn in by `margin`.
    fn inset(&self, area: Area, margin: f32) -> Vec<Point> {
        if self.board.id.is_square() || !self.board.is_field(area) {
            return super::curves::rounded(self.area(area).grown(-margin), 7.0);
        }
        let corners = field::outline(&self.board, area, self.field);
        let whole = Rect::holding(corners.iter().copied());
        let centre = self.area(area).centre();
        let shrunk = |corner: Point| {
            let out = corner - centre;
            centre.offset(out.x * (1.0 - 2.2 * margin / whole.width), out.y * (1.0 - 2.2 * margin / whole.height))
        };
        corners.into_iter().map(shrunk).collect()
    }

    /// The side whose end of the board an area is at.
    pub fn half(&self, area: Area) -> Role {
        if self.area(area).centre().y < self.field.centre().y { Role::Defender } else { Role::Attacker }
    }

    pub fn ground(&self, palette: &Palette) -> Drawing {
        let mut drawing = self.blank();
        let ground = &self.engagement.ground;
        field::backing(&mut drawing, &self.board, self.field, palette);
        Role::BOTH.into_iter().for_each(|side| self.own_end(&mut drawing, side, palette));
        let seed = self.engagement.scenery_seed();
        // Counters stand in the lower part of an area, so its terrain is drawn towards the top.
        let picture = |square: Rect| match self.is_close() {
            true => square.grown(-square.height * 0.04),
            false => Rect::around(square.at(0.52, 0.4), square.width * 0.86, square.height * 0.7),
        };
        for area in self.board.field().filter(|_| self.is_close() && ground.table().is_none()) {
            let tint = tint(ground.terrain(area), palette).map(|colour| Paint::fill(palette.wash(colour, 0.24)));
            if let Some(tint) = tint {
                drawing.polygon(field::outline(&self.board, area, self.field), tint);
            }
        }
        field::terrain(&mut drawing, ground, self.field, palette, seed, picture);
        // Rules that count squares need them on an open table too.
        let squared =
            Ground::open(BoardId { table: ground.board.table.filter(|_| !self.rules.has_grid()), ..ground.board });
        field::grid(&mut drawing, &squared, self.field, |drawing, ends| drawing.dashed(&ends, 6.0, 1.0, palette.muted));
        field::measures(&mut drawing, ground, self.field, palette);
        for area in self.board.field().filter(|_| self.rules.has_board()) {
            let cell = self.board.cell(area);
            if !self.engagement.is_in_sectors() {
                let past_rulers = if ground.table().is_some() { self.field.moved(20.0, 20.0) } else { self.field };
                field::name(&mut drawing, ground, &self.board, area, past_rulers, palette);
            } else if cell.row == 0 {
                let style = Typeface::Italic.style(21.0, palette.muted);
                drawing.text(
                    self.area(area).at(0.0, 0.0).offset(10.0, 26.0),
                    format!("Sector {}", cell.column + 1),
                    style,
                );
            }
        }
        field::feature_names(&mut drawing, ground, self.field, palette);
        Role::BOTH.into_iter().for_each(|side| self.marks(&mut drawing, side, palette));
        frame(&mut drawing, palette);
        drawing
    }

    /// Whether areas are so small that a counter must fill most of one.
    fn is_close(&self) -> bool {
        self.area(Area(0)).height < CLOSE
    }

    fn own_end(&self, drawing: &mut Drawing, side: Role, palette: &Palette) {
        let colour = self.engagement.forces[side].banner.colour;
        let shapes = &self.board.reserve_shapes[side];
        let wash = Paint::fill(palette.panel.mix(colour, if palette.is_dark { 0.25 } else { 0.14 }));
        for shape in shapes {
            let corners = shape.iter().map(|&corner| field::spot(&self.board, corner, self.field));
            drawing.polygon(corners.collect(), wash.edged(1.0, palette.wash(colour, 0.4)));
        }
        if shapes.is_empty() {
            if let Some(reserve) = self.board.reserve(side) {
                drawing.rect(self.area(reserve), wash);
            }
            let edge = f32::from(side == Role::Attacker);
            drawing.line(
                [self.field.at(0.0, edge), self.field.at(1.0, edge)],
                if self.board.id.reserves { 2.0 } else { 8.0 },
                colour,
            );
        }
    }

    /// A side's objective is edged in its colour and flagged, and its supply base is tagged.
    fn marks(&self, drawing: &mut Drawing, side: Role, palette: &Palette) {
        let terms = &self.engagement.terms.sides;
        let colour = palette.legible(self.engagement.forces[side].banner.colour);
        let objective = terms[side].objective.iter().flat_map(|objective| &objective.areas);
        for &area in objective.chain(&terms[side.other()].withdraws_if_lost) {
            let ring = self.inset(area, 3.5);
            drawing.dashed(&[&ring[..], &ring[..1]].concat(), 7.0, 2.2, colour);
            symbols::flag(drawing, Rect::around(self.area(area).at(1.0, 0.0).offset(-15.0, 16.0), 15.0, 15.0), colour);
        }
        if let Some(base) = self.engagement.base(self.rules, &self.board, side) {
            let tag = Rect::around(self.area(base).at(0.55, 0.0).offset(0.0, 14.0), 36.0, 15.0);
            drawing.rect(tag, Paint::fill(palette.panel).edged(1.2, colour));
            drawing.text(tag.at(0.5, 0.78), "BASE", Typeface::Bold.style(11.0, colour).centred());
        }
    }

    /// Where each counter lies.
    pub fn counters(&self, tableau: &Tableau) -> Vec<(UnitIx, Rect)> {
        let mut counters = Vec::new();
        for area in self.areas() {
            let mut here: Vec<UnitIx> =
                tableau.counters().filter(|unit| tableau.places[unit.index()] == Some(area)).collect();
            here.sort_by_key(|&unit| {
                tableau.guise(self.engagement, unit).map(|guise| (guise, unit.shuffled(Some(area))))
            });
            let (generals, units): (Vec<_>, Vec<_>) =
                here.into_iter().partition(|&unit| self.engagement.unit(unit).is_general());
            let square = self.area(area);
            if !self.board.is_field(area) {
                let all = [generals, units].concat();
                let slots = abreast(square.grown(-6.0), all.len(), point(104.0, (square.height - 10.0).min(58.0)));
                let tag = |unit, rect: Rect| match self.engagement.unit(unit).is_general() {
                    true => Rect::around(rect.centre(), rect.width, rect.height * 0.52),
                    false => rect,
                };
                counters.extend(all.into_iter().zip(slots).map(|(unit, rect)| (unit, tag(unit, rect))));
            } else if self.engagement.is_in_sectors() {
                let down = if self.board.cell(area).row == 0 { 0.7 } else { 0.76 };
                let room = Rect::around(square.at(0.5, down), square.width - 12.0, 90.0);
                counters.extend(units.into_iter().zip(abreast(room, 1, point(156.0, 90.0))));
            } else {
                let (slots, tag) = self.slots(square, units.len());
                counters.extend(units.into_iter().zip(slots).chain(generals.into_iter().map(|general| (general, tag))));
            }
        }
        counters
    }

    /// The places for so many units in an area, and for their general.
    fn slots(&self, square: Rect, count: usize) -> (Vec<Rect>, Rect) {
        let tag = point((square.width * 0.8).min(104.0), (square.height * 0.24).clamp(16.0, 27.0));
        let slots = match square.height < CLOSE {
            true if count == 2 && square.height > square.width * 0.8 => [0.36, 0.77]
                .map(|down| Rect::around(square.at(0.5, down), square.width * 0.8, square.height * 0.39))
                .to_vec(),
            true => {
                let tall = if square.width > 1.6 * square.height { 0.76 } else { 0.62 };
                let line = Rect::around(square.at(0.5, 0.62), square.width * 0.94, square.height * tall);
                abreast(line, count, point(104.0, line.height.min(60.0)))
            }
            false => {
                let line = Rect::around(square.at(0.5, 0.76), square.width * 0.97, square.height * 0.38);
                abreast(line, count, point((square.width * 0.8).min(112.0), line.height.min(62.0)))
            }
        };
        let above = slots.first().map_or(square.centre().y, |slot| slot.top - tag.y * 0.5);
        (slots, Rect::around(point(square.centre().x, above), tag.x, tag.y))
    }
}

/// A counter hides the picture in a small area, so the area is washed in a colour that tells its terrain.
fn tint(terrain: Terrain, palette: &Palette) -> Option<Colour> {
    match terrain {
        Terrain::Wood | Terrain::WoodedHill | Terrain::Jungle => Some(palette.wood),
        Terrain::Scrub => Some(palette.wood.mix(palette.gold, 0.7)),
        Terrain::Hill | Terrain::Mountain => Some(palette.hill),
        Terrain::BuiltUp | Terrain::Fort => Some(palette.muted),
        Terrain::Open | Terrain::River | Terrain::Lake => None,
    }
}

/// Boxes side by side in the middle of `room`, each as near to `most` as will fit.
fn abreast(room: Rect, count: usize, most: Point) -> Vec<Rect> {
    let pitch = (room.width / count.max(1) as f32).min(most.x * 1.08);
    let slot = |index: usize| {
        let centre = room.centre().offset((index as f32 - (count - 1) as f32 / 2.0) * pitch, 0.0);
        Rect::around(centre, pitch / 1.08, most.y.min(pitch * 0.9))
    };
    (0..count).map(slot).collect()
}

/// What the player may point at, and what has just happened.
#[derive(Clone, Debug, Default)]
pub struct Lights {
    pub selected: Option<UnitIx>,
    pub ready: Vec<UnitIx>,
    pub spent: Vec<UnitIx>,
    pub areas: Vec<Area>,
    pub targets: Vec<UnitIx>,
    /// Moves to show as arrows, from one area to another.
    pub trails: Vec<(Role, Area, Area)>,
}
