//! What an open table is laid out by: a ruler on each edge, and a number on each piece.

use crate::engine::board::{Compass, Ground, RealUnit, Rect, Terrain, point};
use crate::present::draw::{Drawing, Paint, Palette, Typeface};

const BROAD: f32 = 15.0;
/// They are drawn for a table of this width and then scaled, since a larger drawing is shown smaller.
const USUAL_WIDTH: f32 = 690.0;

pub(in crate::present::draw) fn measures(drawing: &mut Drawing, ground: &Ground, rect: Rect, palette: &Palette) {
    let scale = rect.width.max(rect.height) / USUAL_WIDTH;
    let mut usual = Drawing::new(rect.width / scale, rect.height / scale);
    let bounds = usual.bounds();
    numbers_and_rulers(&mut usual, ground, bounds, palette);
    drawing.place(&usual, rect.at(0.0, 0.0), scale);
}

fn numbers_and_rulers(drawing: &mut Drawing, ground: &Ground, rect: Rect, palette: &Palette) {
    let Some((table, size)) = ground.table().zip(ground.board.table) else { return };
    let unit = size.unit.on_a_tape();
    let pieces = ground.placements().into_iter().filter(|placed| placed.terrain != Terrain::River);
    for (index, placed) in pieces.enumerate() {
        let middle = table.carried_to(rect, placed.rect.centre());
        let style = Typeface::Bold.style(12.0, palette.ink).centred();
        drawing.circle(middle, 9.0, Paint::fill(palette.panel).edged(1.0, palette.ink));
        drawing.text(middle.offset(0.0, 4.2), (index + 1).to_string(), style);
    }
    drawing.rect(rect.grown(-BROAD / 2.0), Paint::line(BROAD, palette.panel));
    drawing.rect(rect.grown(-BROAD), Paint::line(0.7, palette.muted));
    let pitch = rect.width / table.width * unit.in_inches();
    let steps: &[u16] = if unit == RealUnit::Inches { &[6, 12, 24] } else { &[10, 20, 50] };
    let numbered = steps.iter().copied().find(|&step| f32::from(step) * pitch >= 34.0).unwrap_or(100);
    let marked = if pitch >= 5.0 { 1 } else { numbered / 2 };
    let style = Typeface::Sans.style(10.5, palette.ink).centred();
    for side in Compass::ALL {
        let is_across = matches!(side, Compass::North | Compass::South);
        let (span, along) = if is_across { (rect.width, point(1.0, 0.0)) } else { (rect.height, point(0.0, 1.0)) };
        let start = rect.at(f32::from(u8::from(side == Compass::East)), f32::from(u8::from(side == Compass::South)));
        let inward = side.way() * -1.0;
        for count in (marked..).step_by(marked.into()).take_while(|&count| f32::from(count) * pitch < span - BROAD) {
            let edge = start + along * (f32::from(count) * pitch);
            if f32::from(count) * pitch > BROAD {
                let reach = if count % numbered == 0 { 5.0 } else { -3.0 };
                drawing.line([edge + inward * BROAD, edge + inward * (BROAD + reach)], 0.7, palette.ink);
            }
            if count % numbered == 0 {
                let style = if count >= 100 && !is_across { style.sized(8.0) } else { style };
                drawing.text(edge + inward * (BROAD / 2.0) + point(0.0, 3.6), count.to_string(), style);
            }
        }
    }
    drawing.text(rect.at(0.0, 0.0).offset(BROAD * 0.6, 11.0), unit.id(), style.coloured(palette.muted));
}
