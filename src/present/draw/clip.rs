//! The part of a drawing that lies in a window, for a picture that is spread over several sheets.

use std::f32::consts::TAU;

use super::curves::clipped;
use super::{Anchor, Drawing, Paint, Shape, Stroke, Style, Text};
use crate::engine::board::{Point, Rect, point};

impl Shape {
    /// Without the thickness of its lines.
    pub fn bounds(&self) -> Rect {
        match self {
            Shape::Polygon(points, _) | Shape::Line(points, _) => Rect::holding(points.iter().copied()),
            Shape::Circle(centre, radius, _) => Rect::around(*centre, 2.0 * radius, 2.0 * radius),
            Shape::Image(image) => image.seen,
            Shape::Text(text) => {
                let start = text.start();
                let way = Point::towards(text.angle);
                let size = text.style.size;
                let ends = [start, start + way * text.style.width(&text.text)];
                Rect::holding(
                    ends.into_iter().flat_map(|end| [-0.7, 0.15].map(|drop| end + way.across() * (drop * size))),
                )
            }
        }
    }
}

impl Drawing {
    /// For each window, what shows in it, with the window's corner as its origin.
    pub fn seen_through(&self, windows: &[Rect]) -> Vec<Drawing> {
        let bounds: Vec<Rect> = self.shapes.iter().map(Shape::bounds).collect();
        let view = |&window: &Rect| {
            let mut cut = Drawing::default();
            let mut view = Drawing::new(window.width, window.height);
            for (shape, &bounds) in
                self.shapes.iter().zip(&bounds).filter(|(_, bounds)| bounds.overlaps(window.grown(0.01)))
            {
                if holds(window, bounds) { cut.shapes.push(shape.clone()) } else { cut.add_part(shape, window) }
            }
            view.place(&cut, point(-window.left, -window.top), 1.0);
            view
        };
        windows.iter().map(view).collect()
    }

    fn add_part(&mut self, shape: &Shape, window: Rect) {
        match shape {
            Shape::Polygon(points, paint) => {
                // The edge that the window cuts is no edge of the shape, so it is not stroked.
                if let Some(fill) = paint.fill {
                    self.polygon(clipped(points, window), Paint::fill(fill));
                }
                if let Some(stroke) = paint.stroke {
                    self.add_line_part(&[&points[..], &points[..1]].concat(), stroke, window);
                }
            }
            Shape::Image(image) => {
                let seen = Rect::holding(clipped(&image.seen.corners(), window));
                self.shapes.push(Shape::Image(super::Image { seen, ..image.clone() }))
            }
            Shape::Line(points, stroke) => self.add_line_part(points, *stroke, window),
            Shape::Circle(centre, radius, paint) => {
                let ring = (0..48u8).map(|step| *centre + Point::towards(f32::from(step) / 48.0 * TAU) * *radius);
                self.add_part(&Shape::Polygon(ring.collect(), *paint), window)
            }
            Shape::Text(text) => {
                let mut at = text.start();
                let style = Style { anchor: Anchor::Start, ..text.style };
                for letter in text.text.chars() {
                    let alone = Shape::Text(Text { at, text: letter.into(), style, angle: text.angle });
                    self.shapes.extend(Some(alone).filter(|alone| holds(window, alone.bounds())));
                    at = at + Point::towards(text.angle) * style.letter_width(letter);
                }
            }
        }
    }

    fn add_line_part(&mut self, points: &[Point], stroke: Stroke, window: Rect) {
        let mut run: Vec<Point> = Vec::new();
        for [from, to] in points.windows(2).filter_map(|pair| part_inside(pair[0], pair[1], window)) {
            if run.last().is_none_or(|&last| (last - from).length() > 0.01) {
                self.line(std::mem::replace(&mut run, vec![from]), stroke.width, stroke.colour);
            }
            run.push(to);
        }
        self.line(run, stroke.width, stroke.colour);
    }
}

fn holds(window: Rect, inner: Rect) -> bool {
    [inner.at(0.0, 0.0), inner.at(1.0, 1.0)].into_iter().all(|corner| window.grown(0.01).contains(corner))
}

/// By Liang and Barsky's method.
fn part_inside(from: Point, to: Point, window: Rect) -> Option<[Point; 2]> {
    let way = to - from;
    let window = window.grown(0.01);
    let mut enters = 0.0f32;
    let mut leaves = 1.0f32;
    let edges = [
        (-way.x, from.x - window.left),
        (way.x, window.right() - from.x),
        (-way.y, from.y - window.top),
        (way.y, window.bottom() - from.y),
    ];
    for (outward, room) in edges {
        match outward {
            0.0 if room < 0.0 => return None,
            0.0 => {}
            ..0.0 => enters = enters.max(room / outward),
            _ => leaves = leaves.min(room / outward),
        }
    }
    (enters < leaves).then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
}
