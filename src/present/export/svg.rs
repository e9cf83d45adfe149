use crate::engine::board::{Point, Rect};
use crate::present::draw::{Anchor, Drawing, Image, Paint, Shape, Text, Typeface};

const SERIF: &str = "EB Garamond";

pub fn svg(drawing: &Drawing) -> String {
    let Drawing { width, height, shapes } = drawing;
    let head = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round">"#
    );
    [head].into_iter().chain(shapes.iter().map(element)).chain(["</svg>\n".to_owned()]).collect::<Vec<_>>().join("\n")
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Polygon(corners, own) => format!(r#"<polygon points="{}" {}/>"#, points(corners), paint(*own)),
        Shape::Line(bends, stroke) => {
            format!(r#"<polyline points="{}" {}/>"#, points(bends), paint(Paint { fill: None, stroke: Some(*stroke) }))
        }
        Shape::Circle(Point { x, y }, radius, own) => {
            format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" {}/>"#, paint(*own))
        }
        Shape::Text(text) => text_element(text),
        Shape::Image(image) => image_element(image),
    }
}

fn image_element(Image { picture, rect: Rect { left, top, width, height }, .. }: &Image) -> String {
    // One that cannot be read is left out, as it is on the screen.
    let Ok(picture) = picture.for_other_programs() else { return String::new() };
    format!(
        r#"<image x="{left:.2}" y="{top:.2}" width="{width:.2}" height="{height:.2}" preserveAspectRatio="none" href="data:image/jpeg;base64,{}"/>"#,
        picture.base64()
    )
}

fn points(points: &[Point]) -> String {
    points.iter().map(|Point { x, y }| format!("{x:.2},{y:.2}")).collect::<Vec<_>>().join(" ")
}

fn paint(paint: Paint) -> String {
    let fill = paint.fill.map_or("none".to_owned(), |colour| colour.to_string());
    let stroke =
        paint.stroke.map(|stroke| format!(r#" stroke="{}" stroke-width="{:.2}""#, stroke.colour, stroke.width));
    format!(r#"fill="{fill}"{}"#, stroke.unwrap_or_default())
}

fn text_element(Text { at: Point { x, y }, text, style, angle }: &Text) -> String {
    let font = match style.face {
        Typeface::Sans => r#"font-family="Noto Sans, sans-serif""#.to_owned(),
        Typeface::Bold => r#"font-family="Noto Sans, sans-serif" font-weight="bold""#.to_owned(),
        Typeface::Serif => format!(r#"font-family="{SERIF}, serif""#),
        Typeface::Italic => format!(r#"font-family="{SERIF}, serif" font-style="italic""#),
    };
    let anchor = match style.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    format!(
        r#"<text transform="translate({x:.2} {y:.2}) rotate({:.1})" {font} font-size="{:.2}" letter-spacing="{:.2}" text-anchor="{anchor}" fill="{}">{}</text>"#,
        angle.to_degrees(),
        style.size,
        style.tracking * style.size,
        style.colour,
        super::html::escaped(text),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::army::Colour;

    #[test]
    fn a_name_stays_text() {
        let mut drawing = Drawing::new(10.0, 10.0);
        drawing.text(Point::default(), "<b>Guard</b> & co", Typeface::Sans.style(9.0, Colour::BLACK));
        assert!(svg(&drawing).contains(">&lt;b&gt;Guard&lt;/b&gt; &amp; co</text>"));
    }
}
