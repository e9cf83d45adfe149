//! The furniture of a map: frame, compass and title.

use std::f32::consts::TAU;

use super::{Drawing, Paint, Palette, Typeface};
use crate::engine::board::{Point, Rect};

/// The frame's thickness. It covers the ends of whatever runs off the map.
pub const FRAME: f32 = 10.0;

pub fn frame(drawing: &mut Drawing, palette: &Palette) {
    let bounds = drawing.bounds();
    drawing.rect(bounds.grown(-FRAME / 2.0), Paint::line(FRAME, palette.panel));
    let corners = bounds.grown(-7.7).corners();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let count = ((to - from).length() / 80.0) as usize * 2 + 1;
        for index in (0..count).step_by(2) {
            let ends = [index, index + 1].map(|step| from.lerp(to, step as f32 / count as f32));
            drawing.line(ends, 3.6, palette.muted);
        }
    }
    for (inset, width) in [(0.8, 1.6), (5.8, 0.8), (9.6, 0.8)] {
        drawing.rect(bounds.grown(-inset), Paint::line(width, palette.ink));
    }
}

/// A double-ruled box.
pub(super) fn plaque(drawing: &mut Drawing, rect: Rect, palette: &Palette) {
    drawing.rect(rect, Paint::fill(palette.panel).edged(1.2, palette.muted));
    drawing.rect(rect.grown(-4.0), Paint::line(0.8, palette.rule));
}

/// In a narrow box the title's first word has a line to itself.
pub(super) fn cartouche(drawing: &mut Drawing, rect: Rect, [lead, title, date]: [&str; 3], palette: &Palette) {
    plaque(drawing, rect, palette);
    let title = title.to_uppercase();
    let is_wide = rect.width > 2.0 * rect.height;
    let room = rect.width - 22.0;
    let size = if is_wide { rect.height / 112.0 } else { 1.0 };
    let italic = Typeface::Italic.style(18.0 * size, palette.muted).centred();
    let capitals = Typeface::Serif.style(25.0 * size, palette.ink).centred().spaced(0.1);
    let (first, rest) = title.split_once(' ').filter(|_| !is_wide).unwrap_or((&title, ""));
    drawing.fitted_text(rect.at(0.5, if is_wide { 0.25 } else { 0.22 }), lead, italic, room);
    drawing.fitted_text(rect.at(0.5, if rest.is_empty() { 0.52 } else { 0.43 }), first, capitals, room);
    drawing.fitted_text(rect.at(0.5, 0.6), rest, capitals.sized(18.0), room);
    let knot = rect.at(0.5, if is_wide { 0.64 } else { 0.7 });
    drawing.rule(knot.x - room * 0.33, knot.x + room * 0.33, knot.y, 0.9, palette.accent);
    let lozenge = [(-7.0, 0.0), (0.0, -4.0), (7.0, 0.0), (0.0, 4.0)].map(|(x, y)| knot.offset(x, y));
    drawing.polygon(lozenge.to_vec(), Paint::fill(palette.accent).edged(1.5, palette.panel));
    drawing.fitted_text(rect.at(0.5, if is_wide { 0.86 } else { 0.88 }), date, italic, room);
}

pub(super) fn compass(drawing: &mut Drawing, centre: Point, radius: f32, palette: &Palette) {
    let out = |turn: f32, share: f32| centre + Point::towards(turn * TAU) * (radius * share);
    for share in [0.72, 0.6] {
        drawing.circle(centre, radius * share, Paint::line(0.8, palette.muted));
    }
    (0..32).for_each(|step| drawing.line([0.6, 0.72].map(|share| out(step as f32 / 32.0, share)), 0.6, palette.muted));
    for (first, length, waist) in [(0.125, 0.58, 0.13), (0.0, 1.0, 0.19)] {
        for turn in (0..4).map(|quarter| first + quarter as f32 / 4.0) {
            for (aside, fill) in [(-0.125, palette.panel), (0.125, palette.ink)] {
                drawing.polygon(
                    vec![centre, out(turn + aside, waist), out(turn, length)],
                    Paint::fill(fill).edged(0.6, palette.ink),
                );
            }
        }
    }
    drawing.text(out(0.75, 1.12), "N", Typeface::Serif.style(radius * 0.44, palette.ink).centred());
}
