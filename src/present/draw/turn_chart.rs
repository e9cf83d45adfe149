//! Each side's strength, or a tally, turn by turn.

use super::{Drawing, Paint, Palette, Typeface, symbols};
use crate::engine::army::{Banner, Outline};
use crate::engine::board::{Point, Rect, point};
use crate::engine::campaign::Turn;
use crate::engine::play::Milestone;
use crate::engine::view::View;

pub struct ChartLine {
    pub name: String,
    /// `None` if it is no side's.
    pub banner: Option<Banner>,
    pub points: Vec<(Turn, i64)>,
}

/// A round step that gives a scale no more than so many marks.
fn step(span: i64, marks: i64) -> i64 {
    let steps = (0..10).flat_map(|power| [1, 2, 5].map(|figure| figure * 10_i64.pow(power)));
    steps.into_iter().find(|step| span <= step * marks).unwrap_or(span)
}

pub fn turn_chart(size: Point, lines: &[ChartLine], marked: Option<Turn>, palette: &Palette) -> Drawing {
    let mut drawing = Drawing::new(size.x, size.y);
    let figure = Typeface::Sans.style(14.0, palette.muted);
    drawing.rect(drawing.bounds(), Paint::fill(palette.panel));
    let points = lines.iter().flat_map(|line| &line.points);
    let last = points.clone().map(|(turn, _)| turn.0).fold(1, u32::max);
    let top = points.clone().map(|point| point.1).fold(1, i64::max);
    let bottom = points.map(|point| point.1).fold(0, i64::min);
    let left = [top, bottom].map(|end| figure.width(&end.to_string()) + 9.0).into_iter().fold(38.0, f32::max);
    let plot = Rect::new(left, 32.0, size.x - 14.0 - left, size.y - 56.0);
    let rise = step(top - bottom, (plot.height / 30.0).max(3.0) as i64);
    let at = |turn: u32, value: i64| {
        plot.at(turn as f32 / last as f32, 1.0 - (value - bottom) as f32 / (top - bottom) as f32)
    };
    for level in (bottom / rise..=top / rise).map(|mark| mark * rise) {
        drawing.line(
            [at(0, level), at(last, level)],
            1.0,
            if level == 0 { palette.muted } else { palette.wash(palette.rule, 0.6) },
        );
        drawing.text(at(0, level).offset(-7.0, 5.0), level.to_string(), figure.flush_right());
    }
    for turn in (0..=last).step_by(step(last.into(), (plot.width / 56.0) as i64) as usize) {
        drawing.text(
            at(turn, bottom).offset(0.0, 18.0),
            if turn == 0 { "Turn 0".to_owned() } else { turn.to_string() },
            figure.centred(),
        );
    }
    if let Some(turn) = &marked {
        drawing.line([at(turn.0, bottom), at(turn.0, top)], 3.0, palette.gold);
    }
    let pitch = (size.x / lines.len().max(1) as f32).min(150.0);
    for (index, line) in lines.iter().enumerate() {
        // A side's later lines are paler, to be told apart.
        let earlier = lines[..index].iter().filter(|other| other.banner == line.banner).count();
        let own = line.banner.as_ref().map_or(palette.accent, |banner| palette.legible(banner.colour));
        let colour = if earlier == 0 { own } else { own.mix(palette.rule, (0.22 * earlier as f32).min(0.7)) };
        let outline = line.banner.as_ref().map_or(Outline::Square, |banner| banner.outline);
        let key = point(12.0 + index as f32 * pitch, 12.0);
        let course: Vec<Point> = line.points.iter().map(|&(turn, value)| at(turn.0, value)).collect();
        let ends = course.last().map(|&end| Rect::around(end, 11.0, 9.0));
        drawing.line(course, 2.4, colour);
        ends.into_iter()
            .chain([Rect::around(key, 16.0, 12.0)])
            .for_each(|rect| drawing.polygon(symbols::outline(outline, rect), Paint::fill(colour)));
        drawing.fitted_text(key.offset(13.0, 5.0), &line.name, Typeface::Bold.style(14.0, own), pitch - 30.0);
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
        let line = |(index, banner): (usize, Banner)| {
            let points = timeline.iter().filter_map(|at| Some((at.turn, at.strengths.get(index)?.0.into()))).collect();
            ChartLine { name: banner.name.clone(), banner: Some(banner), points }
        };
        turn_chart(
            size,
            &self.design().banners().into_iter().enumerate().map(line).collect::<Vec<_>>(),
            marked,
            palette,
        )
    }
}
