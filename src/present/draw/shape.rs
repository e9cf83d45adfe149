use super::Style;
use super::curves::dashes;
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect, point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paint {
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
}

impl Paint {
    pub fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    pub fn line(width: f32, colour: Colour) -> Self {
        Self::default().edged(width, colour)
    }

    pub fn edged(self, width: f32, colour: Colour) -> Self {
        Self { stroke: Some(Stroke { width, colour }), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// On the baseline, at the style's anchor.
    pub at: Point,
    pub text: String,
    pub style: Style,
    /// Clockwise, in radians.
    pub angle: f32,
}

impl Text {
    /// Where its first letter starts.
    pub fn start(&self) -> Point {
        self.at - Point::towards(self.angle) * (self.style.width(&self.text) * self.style.anchor.share())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub picture: std::sync::Arc<crate::engine::picture::Picture>,
    /// What the whole picture is stretched over, and the part of that which is seen.
    pub rect: Rect,
    pub seen: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Polygon(Vec<Point>, Paint),
    Line(Vec<Point>, Stroke),
    Circle(Point, f32, Paint),
    Text(Text),
    Image(Image),
}

/// Shapes from back to front. On paper its unit is the point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    pub fn polygon(&mut self, points: Vec<Point>, paint: Paint) {
        if points.len() > 2 {
            self.shapes.push(Shape::Polygon(points, paint));
        }
    }

    pub fn rect(&mut self, rect: Rect, paint: Paint) {
        self.polygon(rect.corners(), paint);
    }

    pub fn circle(&mut self, centre: Point, radius: f32, paint: Paint) {
        self.shapes.push(Shape::Circle(centre, radius, paint));
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>, width: f32, colour: Colour) {
        let points = points.into();
        if points.len() > 1 {
            self.shapes.push(Shape::Line(points, Stroke { width, colour }));
        }
    }

    pub fn dashed(&mut self, points: &[Point], dash: f32, width: f32, colour: Colour) {
        dashes(points, dash, dash * 0.9).into_iter().for_each(|piece| self.line(piece, width, colour));
    }

    pub fn image(&mut self, picture: &std::sync::Arc<crate::engine::picture::Picture>, rect: Rect) {
        self.shapes.push(Shape::Image(Image { picture: picture.clone(), rect, seen: rect }));
    }

    /// A horizontal line.
    pub fn rule(&mut self, left: f32, right: f32, y: f32, width: f32, colour: Colour) {
        self.line([point(left, y), point(right, y)], width, colour);
    }

    pub fn text(&mut self, at: Point, text: impl Into<String>, style: Style) {
        self.slanted_text(at, text, style, 0.0);
    }

    pub fn slanted_text(&mut self, at: Point, text: impl Into<String>, style: Style, angle: f32) {
        let text = text.into();
        if !text.is_empty() {
            self.shapes.push(Shape::Text(Text { at, text, style, angle }));
        }
    }

    /// One line no wider than `width`: a little smaller if that is enough, and otherwise cut short.
    pub fn fitted_text(&mut self, at: Point, text: &str, style: Style, width: f32) {
        let shrunk = style.sized(style.size * (width / style.width(text).max(1.0) - 0.001).clamp(0.78, 1.0));
        self.text(at, shrunk.shortened(text, width), shrunk);
    }

    /// Adds another drawing, scaled, with its top left corner at `origin`.
    pub fn place(&mut self, other: &Drawing, origin: Point, scale: f32) {
        let at = |spot: Point| origin + spot * scale;
        let all = |points: &[Point]| points.iter().copied().map(at).collect();
        let thin = |stroke: Stroke| Stroke { width: stroke.width * scale, ..stroke };
        let paint = |paint: &Paint| Paint { stroke: paint.stroke.map(thin), ..*paint };
        self.shapes.extend(other.shapes.iter().map(|shape| match shape {
            Shape::Polygon(points, own) => Shape::Polygon(all(points), paint(own)),
            Shape::Line(points, stroke) => Shape::Line(all(points), thin(*stroke)),
            Shape::Circle(centre, radius, own) => Shape::Circle(at(*centre), radius * scale, paint(own)),
            Shape::Image(image) => {
                let [rect, seen] =
                    [image.rect, image.seen].map(|rect| Rect::holding(rect.corners().into_iter().map(at)));
                Shape::Image(Image { picture: image.picture.clone(), rect, seen })
            }
            Shape::Text(text) => {
                Shape::Text(Text { at: at(text.at), style: text.style.sized(text.style.size * scale), ..text.clone() })
            }
        }));
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.shapes.iter().filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None })
    }
}
