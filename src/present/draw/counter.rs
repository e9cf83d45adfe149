//! A unit or a formation as a counter.

use super::symbols::{self, outline};
use super::{Drawing, Paint, Palette, Typeface};
use crate::engine::army::{Banner, Colour};
use crate::engine::board::{Point, Rect};
use crate::engine::rules::{Arm, Strength};

/// Strength as filled and empty dots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pips {
    pub left: Strength,
    pub full: Strength,
}

impl Pips {
    /// More than this are written as a figure.
    const MOST: u32 = 6;

    pub fn width(self, size: f32) -> f32 {
        size * 1.35 * if self.full.0 > Self::MOST { 3.6 } else { self.full.0 as f32 }
    }

    pub fn draw(self, drawing: &mut Drawing, centre: Point, size: f32, colour: Colour) {
        if self.full.0 > Self::MOST {
            let style = Typeface::Bold.style(size * 1.35, colour).centred();
            return drawing.text(centre.offset(0.0, size * 0.5), format!("{} / {}", self.left, self.full), style);
        }
        for index in 0..self.full.0 {
            let at = centre.offset((index as f32 - (self.full.0 - 1) as f32 / 2.0) * size * 1.35, 0.0);
            let paint = Paint { fill: (index < self.left.0).then_some(colour), stroke: None };
            drawing.circle(at, size * 0.43, paint.edged(size * 0.14, colour));
        }
    }
}

pub struct Counter<'a> {
    pub banner: &'a Banner,
    pub name: &'a str,
    /// `None` for a counter that shows nothing of what it is.
    pub arm: Option<Arm>,
    /// Under its name: strength, or words where a unit is only ever whole or gone.
    pub pips: Option<Pips>,
    pub note: &'a str,
    /// It has had its move.
    pub is_spent: bool,
}

impl Counter<'_> {
    pub fn draw(&self, drawing: &mut Drawing, rect: Rect, palette: &Palette) {
        if self.arm == Some(Arm::General) {
            return self.draw_general(drawing, rect, palette);
        }
        let colour = self.banner.colour.mix(palette.rule, if self.is_spent { 0.38 } else { 0.0 });
        let edge = if palette.is_dark { colour.mix(Colour::WHITE, 0.3) } else { colour.mix(Colour::BLACK, 0.3) };
        let shadow = outline(self.banner.outline, rect.moved(0.0, rect.height * 0.04));
        drawing.polygon(shadow, Paint::fill(colour.mix(Colour::BLACK, 0.45)));
        drawing.polygon(outline(self.banner.outline, rect), Paint::fill(colour).edged(1.0, edge));
        let unit = (rect.height / 58.0).min(rect.width / 70.0);
        let row = |down: f32| rect.centre().offset(0.0, down * unit);
        match self.arm {
            Some(arm) => symbols::arm(drawing, arm, Rect::around(row(-15.5), 25.0 * unit, 16.0 * unit), Colour::WHITE),
            None => drawing.text(row(-7.5), "?", Typeface::Bold.style(22.0 * unit, Colour::WHITE).centred()),
        }
        let style = Typeface::Bold.style(14.5 * unit, Colour::WHITE).centred();
        let room = rect.width - 6.0 * unit;
        drawing.fitted_text(row(9.0), &abridged(self.name, |name| style.width(name) * 0.78 <= room), style, room);
        match self.pips {
            Some(pips) => pips.draw(drawing, row(19.0), 7.6 * unit, Colour::WHITE),
            None => drawing.fitted_text(
                row(22.5),
                self.note,
                Typeface::Sans.style(11.0 * unit, Colour::WHITE).centred(),
                rect.width * 0.8,
            ),
        }
    }

    /// A general is a light tag, since he is not a fighting unit.
    fn draw_general(&self, drawing: &mut Drawing, rect: Rect, palette: &Palette) {
        let colour = palette.legible(self.banner.colour);
        let height = rect.height.min(rect.width * 0.34);
        drawing.polygon(outline(self.banner.outline, rect), Paint::fill(palette.panel).edged(height * 0.07, colour));
        let flag = Rect::around(rect.at(0.0, 0.5).offset(height * 0.56, 0.0), height * 0.54, height * 0.54);
        symbols::flag(drawing, flag, colour);
        let style = Typeface::Bold.style(height * 0.52, colour).centred();
        let room = rect.width - height * 1.15;
        let name =
            if style.width(self.name) > room { self.name.rsplit(' ').next().unwrap_or(self.name) } else { self.name };
        drawing.fitted_text(rect.centre().offset(height * 0.36, height * 0.19), name, style, room);
    }

    /// The gold edge of a counter that is selected, or can be.
    pub fn halo(&self, drawing: &mut Drawing, rect: Rect, is_selected: bool, palette: &Palette) {
        let (margin, edge) = if is_selected { (5.5, palette.ink) } else { (3.5, palette.accent) };
        drawing.polygon(
            outline(self.banner.outline, rect.grown(margin).moved(0.0, 1.0)),
            Paint::fill(palette.gold).edged(margin * 0.3, edge),
        );
    }
}

/// A name cut short in its words until it fits, so that the number which tells it from its fellows stays.
fn abridged(name: &str, fits: impl Fn(&str) -> bool) -> String {
    let cut_to = |letters: usize| {
        let cut = |word: &str| match word.chars().count() > letters + 1 {
            true => word.chars().take(letters).chain(['.']).collect(),
            false => word.to_owned(),
        };
        name.split(' ').map(cut).collect::<Vec<String>>().join(" ")
    };
    [name.to_owned()]
        .into_iter()
        .chain((2..12).rev().map(cut_to))
        .find(|short| fits(short))
        .unwrap_or_else(|| cut_to(3))
}
