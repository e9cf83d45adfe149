//! Each side's strength, turn by turn.

use super::{Drawing, Paint, Palette, Typeface, symbols};
use crate::engine::army::Banner;
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::Turn;
use crate::engine::play::Milestone;
use crate::engine::rules::Strength;
use crate::engine::view::View;

/// A round step that gives a scale no more than so many marks.
fn step(most: u32, marks: u32) -> u32 {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|figure| figure * 10_u32.pow(power)));
    steps.into_iter().find(|step| most <= step * marks).unwrap_or(most)
}

pub fn strength_chart(
    size: Point,
    banners: &[Banner],
    turns: &[(Turn, &[Strength])],
    marked: Option<Turn>,
    palette: &Palette,
) -> Drawing {
    let mut drawing = Drawing::new(size.x, size.y);
    let figure = Typeface::Sans.style(14.0, palette.muted);
    drawing.rect(drawing.bounds(), Paint::fill(palette.panel));
    let plot = Rect::new(38.0, 32.0, size.x - 52.0, size.y - 56.0);
    let last = turns.last().map_or(1, |(turn, _)| turn.0.max(1));
    let most = turns.iter().flat_map(|(_, strengths)| *strengths).map(|strength| strength.0).max().unwrap_or(0);
    let rise = step(most, (plot.height / 30.0).max(3.0) as u32);
    let top = most.max(1);
    let at = |turn: u32, strength: u32| plot.at(turn as f32 / last as f32, 1.0 - strength as f32 / top as f32);
    for level in (0..=top).step_by(rise as usize) {
        drawing.line(
            [at(0, level), at(last, level)],
            1.0,
            if level == 0 { palette.muted } else { palette.wash(palette.rule, 0.6) },
        );
        drawing.text(at(0, level).offset(-7.0, 5.0), level.to_string(), figure.flush_right());
    }
    for turn in (0..=last).step_by(step(last, (plot.width / 56.0) as u32) as usize) {
        drawing.text(
            at(turn, 0).offset(0.0, 18.0),
            if turn == 0 { "Turn 0".to_owned() } else { turn.to_string() },
            figure.centred(),
        );
    }
    if let Some(turn) = &marked {
        drawing.line([at(turn.0, 0), at(turn.0, top)], 3.0, palette.gold);
    }
    let pitch = (size.x / banners.len().max(1) as f32).min(150.0);
    for (index, banner) in banners.iter().enumerate() {
        let colour = palette.legible(banner.colour);
        let key = point(12.0 + index as f32 * pitch, 12.0);
        let line: Vec<Point> =
            turns.iter().filter_map(|(turn, strengths)| Some(at(turn.0, strengths.get(index)?.0))).collect();
        let ends = line.last().map(|&end| Rect::around(end, 11.0, 9.0));
        drawing.line(line, 2.4, colour);
        ends.into_iter()
            .chain([Rect::around(key, 16.0, 12.0)])
            .for_each(|rect| drawing.polygon(symbols::outline(banner.outline, rect), Paint::fill(colour)));
        drawing.fitted_text(key.offset(13.0, 5.0), &banner.name, Typeface::Bold.style(14.0, colour), pitch - 30.0);
    }
    drawing
}

impl View {
    pub fn strength_chart(
        &self,
        size: Point,
        timeline: &[Milestone],
        marked: Option<Turn>,
        palette: &Palette,
    ) -> Drawing {
        let turns: Vec<_> = timeline.iter().map(|milestone| (milestone.turn, &milestone.strengths[..])).collect();
        strength_chart(size, &self.design().banners(), &turns, marked, palette)
    }
}
