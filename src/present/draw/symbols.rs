//! Military symbols and small emblems, each drawn to fit a box.

use super::curves::rounded;
use super::{Drawing, Paint};
use crate::engine::army::{Colour, Flag, Outline, Pattern};
use crate::engine::board::{Point, Rect, point};
use crate::engine::dice::Face;
use crate::engine::rules::Arm;

fn inside(rect: Rect, shares: &[(f32, f32)]) -> Vec<Point> {
    shares.iter().map(|&(across, down)| rect.at(across, down)).collect()
}

/// The shape of a side's counters.
pub fn outline(shape: Outline, rect: Rect) -> Vec<Point> {
    let cut = rect.height.min(rect.width) * 0.24;
    let (x, y) = (cut / rect.width, cut / rect.height);
    match shape {
        Outline::Square => rounded(rect, cut * 0.15),
        Outline::Rounded => rounded(rect, cut * 1.6),
        Outline::Octagon => inside(
            rect,
            &[(x, 0.0), (1.0 - x, 0.0), (1.0, y), (1.0, 1.0 - y), (1.0 - x, 1.0), (x, 1.0), (0.0, 1.0 - y), (0.0, y)],
        ),
        Outline::Hexagon => inside(rect, &[(x, 0.0), (1.0 - x, 0.0), (1.0, 0.5), (1.0 - x, 1.0), (x, 1.0), (0.0, 0.5)]),
        Outline::Shield => inside(rect, &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0 - y), (0.5, 1.06), (0.0, 1.0 - y)]),
        Outline::Gable => inside(rect, &[(0.0, y), (0.5, -0.06), (1.0, y), (1.0, 1.0), (0.0, 1.0)]),
    }
}

pub fn arm(drawing: &mut Drawing, arm: Arm, rect: Rect, colour: Colour) {
    let width = (rect.height * 0.085).max(0.75);
    if arm == Arm::General {
        return flag(drawing, Rect::around(rect.centre(), rect.height * 1.05, rect.height * 1.05), colour);
    }
    drawing.rect(rect, Paint::line(width, colour));
    let strokes: &[&[(f32, f32)]] = match arm {
        Arm::Foot => &[&[(0.0, 1.0), (1.0, 0.0)], &[(0.0, 0.0), (1.0, 1.0)]],
        Arm::Horse => &[&[(0.0, 1.0), (1.0, 0.0)]],
        Arm::Bows => &[
            &[(0.2, 0.74), (0.32, 0.42), (0.5, 0.3), (0.68, 0.42), (0.8, 0.74), (0.2, 0.74)],
            &[(0.5, 0.9), (0.5, 0.1)],
        ],
        Arm::HorseBows => {
            &[&[(0.0, 1.0), (1.0, 0.0)], &[(0.12, 0.46), (0.17, 0.26), (0.28, 0.17), (0.39, 0.26), (0.44, 0.46)]]
        }
        Arm::MachineGuns => {
            &[&[(0.5, 0.85), (0.5, 0.18)], &[(0.34, 0.45), (0.5, 0.18), (0.66, 0.45)], &[(0.36, 0.66), (0.64, 0.66)]]
        }
        Arm::Train => &[&[(0.0, 0.68), (1.0, 0.68)]],
        Arm::Air => &[&[(0.2, 0.3), (0.8, 0.7), (0.8, 0.3), (0.2, 0.7), (0.2, 0.3)]],
        Arm::Guns | Arm::General => &[],
    };
    strokes.iter().for_each(|shares| drawing.line(inside(rect, shares), width, colour));
    if arm == Arm::Guns {
        drawing.circle(rect.centre(), rect.height * 0.19, Paint::fill(colour));
    }
}

pub fn flag(drawing: &mut Drawing, rect: Rect, colour: Colour) {
    drawing.line(inside(rect, &[(0.14, 0.04), (0.14, 0.98)]), rect.height * 0.1, colour);
    drawing.polygon(
        inside(rect, &[(0.14, 0.08), (0.98, 0.08), (0.76, 0.35), (0.98, 0.62), (0.14, 0.62)]),
        Paint::fill(colour),
    );
}

/// An army's own flag, with an edge so that white shows on white.
pub fn colours(drawing: &mut Drawing, flag: Flag, rect: Rect, edge: Colour) {
    let [ground, charge, third] = flag.colours.map(Paint::fill);
    let part =
        |left: f32, top: f32, right: f32, bottom: f32| Rect::holding([rect.at(left, top), rect.at(right, bottom)]);
    drawing.rect(rect, ground);
    let parts = match flag.pattern {
        Pattern::Tricolour => vec![(part(0.333, 0.0, 0.667, 1.0), charge), (part(0.667, 0.0, 1.0, 1.0), third)],
        Pattern::Bands => vec![(part(0.0, 0.333, 1.0, 0.667), charge), (part(0.0, 0.667, 1.0, 1.0), third)],
        Pattern::Cross => vec![(part(0.42, 0.0, 0.58, 1.0), charge), (part(0.0, 0.38, 1.0, 0.62), charge)],
        Pattern::Quarters => vec![(part(0.5, 0.0, 1.0, 0.5), charge), (part(0.0, 0.5, 0.5, 1.0), charge)],
        Pattern::Canton => vec![(part(0.0, 0.0, 0.45, 0.5), charge)],
        Pattern::Plain | Pattern::Saltire | Pattern::Disc => Vec::new(),
    };
    parts.into_iter().for_each(|(part, paint)| drawing.rect(part, paint));
    if flag.pattern == Pattern::Saltire {
        let arm = [(0.0, 0.0), (0.12, 0.0), (1.0, 0.88), (1.0, 1.0), (0.88, 1.0), (0.0, 0.12)];
        drawing.polygon(inside(rect, &arm), charge);
        drawing.polygon(inside(rect, &arm.map(|(across, down)| (1.0 - across, down))), charge);
    } else if flag.pattern == Pattern::Disc {
        drawing.circle(rect.centre(), rect.height * 0.3, charge);
    }
    drawing.rect(rect, Paint::line(0.6, edge));
}

pub fn crown(drawing: &mut Drawing, rect: Rect, colour: Colour) {
    let points = [(0.08, 1.0), (0.0, 0.15), (0.28, 0.55), (0.5, 0.0), (0.72, 0.55), (1.0, 0.15), (0.92, 1.0)];
    drawing.polygon(inside(rect, &points), Paint::fill(colour));
}

pub fn swords(drawing: &mut Drawing, centre: Point, radius: f32, colour: Colour) {
    for lean in [-1.0, 1.0] {
        let way = point(lean, -1.0).unit();
        let at = |along: f32, aside: f32| centre + way * (along * radius) + way.across() * (aside * radius);
        let blade = vec![at(-0.42, 0.1), at(0.72, 0.1), at(1.0, 0.0), at(0.72, -0.1), at(-0.42, -0.1)];
        drawing.polygon(blade, Paint::fill(colour));
        drawing.line([at(-0.46, -0.3), at(-0.46, 0.3)], radius * 0.14, colour);
        drawing.line([at(-0.46, 0.0), at(-0.9, 0.0)], radius * 0.15, colour);
    }
}

/// Crossed swords on a disc.
pub fn battle_badge(drawing: &mut Drawing, centre: Point, radius: f32, disc: Paint, blades: Colour) {
    drawing.circle(centre, radius, disc);
    swords(drawing, centre, radius * 0.8, blades);
}

/// A broad arrow.
pub fn arrow(drawing: &mut Drawing, from: Point, to: Point, width: f32, paint: Paint) {
    let way = (to - from).unit();
    let head = (width * 1.5).min((to - from).length() * 0.7);
    let neck = to - way * head;
    let aside = way.across() * width;
    let points = [
        from - aside * 0.3,
        neck - aside * 0.4,
        neck - aside,
        to,
        neck + aside,
        neck + aside * 0.4,
        from + aside * 0.3,
    ];
    drawing.polygon(points.to_vec(), paint);
}

pub fn tick(drawing: &mut Drawing, rect: Rect, colour: Colour) {
    drawing.line(inside(rect, &[(0.08, 0.55), (0.38, 0.85), (0.92, 0.18)]), rect.height * 0.2, colour);
}

/// A die's face in pips, or as a number above six.
pub fn die(drawing: &mut Drawing, rect: Rect, face: Face, body: Paint, pips: Colour) {
    const SPOTS: [(f32, f32); 6] = [(0.73, 0.27), (0.27, 0.73), (0.27, 0.27), (0.73, 0.73), (0.27, 0.5), (0.73, 0.5)];
    drawing.polygon(rounded(rect, rect.width * 0.16), body);
    match SPOTS.get(..usize::from(face.0 & !1)).filter(|_| face.0 <= 6) {
        Some(pairs) => {
            let spots = pairs.iter().copied().chain((face.0 % 2 == 1).then_some((0.5, 0.5)));
            spots.for_each(|(across, down)| {
                drawing.circle(rect.at(across, down), rect.width * 0.088, Paint::fill(pips))
            });
        }
        None => drawing.text(
            rect.at(0.5, 0.68),
            face.to_string(),
            super::Typeface::Bold.style(rect.height * 0.5, pips).centred(),
        ),
    }
}

/// The program's own mark: a flag in a ring.
pub fn emblem(drawing: &mut Drawing, centre: Point, radius: f32, disc: Colour, ink: Colour) {
    drawing.circle(centre, radius, Paint::fill(disc));
    drawing.circle(centre, radius * 0.86, Paint::line(radius * 0.06, ink));
    flag(drawing, Rect::around(centre, radius, radius), ink);
}

pub fn padlock(drawing: &mut Drawing, centre: Point, radius: f32, palette: &super::Palette) {
    drawing.circle(centre, radius * 1.15, Paint::fill(palette.accent));
    drawing.circle(centre.offset(0.0, -radius * 0.22), radius * 0.34, Paint::line(radius * 0.17, palette.panel));
    drawing
        .rect(Rect::around(centre.offset(0.0, radius * 0.22), radius * 1.1, radius * 0.8), Paint::fill(palette.panel));
}
