//! A track that winds up the sheet from its bottom left corner, with its ladders, snakes and battles.

use std::f32::consts::TAU;

use super::key::{MapKey, Swatch};
use super::lines::Draughtsman;
use super::markers::battle_mark;
use super::scene::{MapNote, Scene, Stop};
use super::{Highlight, MapLayout};
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::{FormationId, Meeting, TrackDesign};
use crate::present::draw::curves::rounded;
use crate::present::draw::ornament::frame;
use crate::present::draw::{Drawing, Paint, Palette, Typeface, symbols};

const CELL: Point = point(118.0, 128.0);
/// Between rows, so that the eye follows the track and not a column.
const GAP: f32 = 16.0;
const MARGIN: f32 = 26.0;
const HEAD: f32 = 112.0;
const BAND: f32 = 25.0;

pub(super) struct Track<'a> {
    scene: Scene<'a>,
    track: &'a TrackDesign,
    columns: u16,
    rows: u16,
}

impl<'a> Track<'a> {
    pub fn new(scene: Scene<'a>, track: &'a TrackDesign) -> Self {
        let columns = TrackDesign::columns(track.squares);
        Self { scene, track, columns, rows: track.squares.div_ceil(columns) }
    }

    fn cell(&self, square: u16) -> Rect {
        let row = (square - 1) / self.columns;
        let along = (square - 1) % self.columns;
        let column = if row.is_multiple_of(2) { along } else { self.columns - 1 - along };
        Rect::new(
            MARGIN + f32::from(column) * CELL.x,
            MARGIN + HEAD + f32::from(self.rows - 1 - row) * (CELL.y + GAP),
            CELL.x,
            CELL.y,
        )
    }

    /// Each battle with its square, in the order of the design's meetings.
    fn meetings(&self) -> impl Iterator<Item = (u16, &Meeting)> {
        self.track
            .battles
            .iter()
            .map(|one| (one.square, &one.battle))
            .chain([(self.track.squares, &self.track.last_battle)])
    }

    fn furniture(&self) -> (Rect, MapKey, Rect) {
        let key = MapKey::of(self.scene, [(Swatch::Battle, "Battle")], 1, 16.0);
        let extent = key.extent();
        (
            Rect::new(MARGIN, MARGIN - 2.0, 330.0, 100.0),
            key,
            Rect::new(self.size().x - MARGIN - extent.x, MARGIN, extent.x, extent.y),
        )
    }

    fn battle_square(&self, drawing: &mut Drawing, index: usize, square: u16, meeting: &Meeting, palette: &Palette) {
        let cell = self.cell(square);
        let is_last = square == self.track.squares;
        let band = Rect { top: cell.bottom() - BAND, height: BAND, ..cell };
        self.scene.miniature(drawing, index, Rect { height: cell.height - BAND, ..cell }, palette);
        drawing.rect(band, Paint::fill(if is_last { Palette::LIGHT.ink } else { Palette::LIGHT.accent }));
        let name = if meeting.place.is_empty() { &meeting.name } else { &meeting.place };
        drawing.fitted_text(
            band.at(0.5, 0.74),
            name,
            Typeface::Serif.style(18.5, Colour::WHITE).centred(),
            band.width - 6.0,
        );
        drawing.rect(cell, Paint::line(1.4, palette.muted));
    }
}

impl MapLayout for Track<'_> {
    fn size(&self) -> Point {
        point(f32::from(self.columns) * CELL.x, HEAD + f32::from(self.rows) * (CELL.y + GAP) - GAP)
            .offset(2.0 * MARGIN, 2.0 * MARGIN)
    }

    fn ground(&self, drawing: &mut Drawing, palette: &Palette) {
        let (title, _, key) = self.furniture();
        let squares = 1..=self.track.squares;
        Draughtsman::new(
            drawing,
            palette,
            squares.clone().map(|square| self.cell(square).grown(8.0)).chain([title, key]).collect(),
        )
        .fill_gaps();
        for square in squares.clone() {
            let tint = if square.is_multiple_of(2) { palette.panel } else { palette.panel.mix(palette.hill, 0.16) };
            drawing.rect(self.cell(square), Paint::fill(tint).edged(1.0, palette.muted));
        }
        let road: Vec<Point> = squares.clone().map(|square| self.cell(square).centre()).collect();
        drawing.dashed(&road, 6.0, 2.0, palette.wash(palette.muted, 0.45));
        for (index, (square, meeting)) in self.meetings().enumerate() {
            self.battle_square(drawing, index, square, meeting, palette);
        }
        for turn in squares.skip(1).filter(|square| (square - 1).is_multiple_of(self.columns)) {
            let foot = self.cell(turn).at(0.5, 1.0);
            symbols::arrow(
                drawing,
                foot.offset(0.0, GAP + 12.0),
                foot.offset(0.0, -10.0),
                13.0,
                Paint::fill(palette.rule).edged(1.0, palette.muted),
            );
        }
    }

    fn fixtures(&self, drawing: &mut Drawing, palette: &Palette) {
        for leap in &self.track.leaps {
            let (from, to) = (self.cell(leap.from).centre(), self.cell(leap.to).centre());
            if leap.to > leap.from { ladder(drawing, from, to, palette) } else { snake(drawing, from, to, palette) }
        }
        for square in 1..=self.track.squares {
            let tab = Rect::around(self.cell(square).at(0.0, 0.0).offset(18.0, 15.0), 28.0, 22.0);
            drawing.polygon(rounded(tab, 5.0), Paint::fill(palette.panel).edged(0.8, palette.rule));
            drawing.fitted_text(
                tab.at(0.5, 0.77),
                &square.to_string(),
                Typeface::Bold.style(16.0, palette.ink).centred(),
                tab.width - 2.0,
            );
        }
        let (title, key, rect) = self.furniture();
        self.scene.cartouche(drawing, title, "The course of the", palette);
        key.draw(drawing, self.scene, rect, palette);
        frame(drawing, palette);
    }

    fn pieces(&self, drawing: &mut Drawing, highlight: &Highlight, palette: &Palette) {
        if self.scene.view.sides().all(|side| self.scene.view.track.square(side) > 1) {
            drawing.text(self.cell(1).at(0.5, 0.92), "Start", Typeface::Italic.style(22.0, palette.muted).centred());
        }
        for (square, _) in self.meetings() {
            let at = self.cell(square).at(1.0, 0.0).offset(-17.0, 17.0);
            match self.scene.view.track.fought.iter().find(|(fought, _)| *fought == square) {
                Some((_, winner)) => {
                    let colour = winner.map_or(palette.muted, |side| self.scene.view[side].colour);
                    symbols::battle_badge(
                        drawing,
                        at,
                        13.0,
                        Paint::fill(colour).edged(1.2, palette.panel),
                        Colour::WHITE,
                    );
                }
                None => battle_mark(drawing, at, 12.0, false, palette),
            }
        }
        self.counters().into_iter().for_each(|(id, rect)| self.scene.marker(drawing, id, rect, highlight, palette));
    }

    fn stop(&self, stop: Stop) -> Option<Rect> {
        if let Stop::Square(square) = stop { Some(self.cell(square)) } else { None }
    }

    /// Each side's first formation stands for its army.
    fn counters(&self) -> Vec<(FormationId, Rect)> {
        let view = self.scene.view;
        let counter = |side| {
            let (id, _) = view.formations().find(|(_, one)| one.side == side && one.is_active())?;
            let is_shared = view.sides().any(|other| {
                other != side && self.scene.view.track.square(other) == self.scene.view.track.square(side)
            });
            let (across, down) = if is_shared { [(0.62, 0.27), (0.4, 0.73)][side.index() % 2] } else { (0.5, 0.5) };
            Some((id, Rect::around(self.cell(self.scene.view.track.square(side)).at(across, down), 82.0, 57.0)))
        };
        view.sides().filter_map(counter).collect()
    }

    fn notes(&self) -> Vec<MapNote> {
        let battles = self.meetings().map(|(square, meeting)| MapNote {
            rect: self.cell(square),
            title: meeting.name.clone(),
            text: meeting.story.clone(),
        });
        let leaps = self.track.leaps.iter().map(|leap| MapNote {
            rect: self.cell(leap.from),
            title: format!(
                "{} to square {}",
                if leap.to > leap.from { "A ladder up" } else { "A snake down" },
                leap.to
            ),
            text: crate::engine::text::capitalised(&leap.story.replace("{side}", "the side")),
        });
        battles.chain(leaps).collect()
    }
}

fn ladder(drawing: &mut Drawing, foot: Point, top: Point, palette: &Palette) {
    let aside = (top - foot).unit().across() * 12.0;
    let rungs = ((top - foot).length() / 19.0).max(2.0) as u16;
    let rung = |step: u16| foot.lerp(top, (f32::from(step) + 0.5) / f32::from(rungs));
    let bars = (0..rungs)
        .map(|step| [rung(step) - aside, rung(step) + aside])
        .chain([[foot - aside, top - aside], [foot + aside, top + aside]]);
    for bar in bars {
        drawing.line(bar, 6.0, palette.hill.mix(Colour::BLACK, 0.55));
        drawing.line(bar, 3.8, palette.hill.mix(palette.gold, 0.45));
    }
}

fn snake(drawing: &mut Drawing, head: Point, tail: Point, palette: &Palette) {
    const STEPS: u16 = 60;
    let aside = (tail - head).unit().across();
    let waves = ((tail - head).length() / 62.0).round().max(2.0) / 2.0;
    let spine = |share: f32| head.lerp(tail, share) + aside * (17.0 * libm::sinf(share * waves * TAU));
    let heading = |share: f32| (spine(share + 0.01) - spine(share - 0.01)).unit();
    let flank = |hand: f32| {
        let shares = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
        shares.map(move |share| {
            spine(share) + heading(share).across() * (hand * (0.6 + 8.4 * (1.0 - share * share * share)))
        })
    };
    let skin = Paint::fill(palette.wood).edged(1.3, palette.wood.mix(Colour::BLACK, 0.55));
    let way = heading(0.0) * -1.0;
    let near_head = |ahead: f32, across: f32| head + way * ahead + way.across() * across;
    for hand in [-1.0, 1.0] {
        drawing.line(
            [near_head(14.0, 0.0), near_head(25.0, 0.0), near_head(31.0, 4.0 * hand)],
            1.6,
            Colour::hex(0xB02A22),
        );
    }
    drawing.polygon(flank(1.0).chain(flank(-1.0).rev()).collect(), skin);
    for share in (1..14).map(|spot| spot as f32 / 15.0) {
        let along = heading(share);
        let size = 5.0 * (1.0 - share * share * share);
        let lozenge =
            [along * 1.3, along.across(), along * -1.3, along.across() * -1.0].map(|out| spine(share) + out * size);
        drawing.polygon(lozenge.to_vec(), Paint::fill(palette.gold));
    }
    let skull = (0..24)
        .map(|step| Point::towards(step as f32 / 24.0 * TAU))
        .map(|round| near_head(3.0 + 16.0 * round.x, (11.5 - 2.5 * round.x) * round.y));
    drawing.polygon(skull.collect(), skin);
    [-5.0, 5.0].into_iter().for_each(|across| {
        drawing.circle(near_head(7.0, across), 2.4, Paint::fill(Colour::BLACK).edged(1.3, palette.gold))
    });
}
