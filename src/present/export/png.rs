//! Shapes as pixels.

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use tiny_skia::{FillRule, IntRect, LineJoin, Path, PathBuilder, Pixmap, Transform};

use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect};
use crate::engine::fault::{Fault, Result};
use crate::engine::picture::Picture;
use crate::present::draw::{Drawing, Image, Paint, Shape, Text, decoded, jpeg};

/// Sharp on a blog, without being huge for the largest boards.
const LONGEST_SIDE: f32 = 4000.0;

pub fn png(drawing: &Drawing) -> Result<Vec<u8>> {
    let pixmap = Raster::of(drawing, 2.0)?.pixmap;
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    encoder
        .write_image(&on_white(&pixmap), pixmap.width(), pixmap.height(), ExtendedColorType::Rgb8)
        .map_err(failed)?;
    Ok(bytes)
}

/// The size, and red, green, blue and alpha for each pixel.
pub fn pixels(drawing: &Drawing, scale: f32) -> Result<([usize; 2], Vec<u8>)> {
    let pixmap = Raster::of(drawing, scale)?.pixmap;
    Ok(([pixmap.width() as usize, pixmap.height() as usize], pixmap.take_demultiplied()))
}

fn on_white(pixmap: &Pixmap) -> Vec<u8> {
    let plain = |&[red, green, blue, alpha]: &[u8; 4]| {
        let white = 255 - alpha;
        [red.saturating_add(white), green.saturating_add(white), blue.saturating_add(white)]
    };
    pixmap.data().as_chunks().0.iter().map(plain).collect::<Vec<_>>().into_flattened()
}

fn failed(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("The picture could not be drawn: {cause}."))
}

/// A drawing in pixels, so that what is slow to draw can be drawn once and have other things laid over it.
pub struct Raster {
    pixmap: Pixmap,
    scale: f32,
}

impl Raster {
    pub fn of(drawing: &Drawing, scale: f32) -> Result<Self> {
        let scale = scale.min(LONGEST_SIDE / drawing.width.max(drawing.height));
        let [width, height] = [drawing.width, drawing.height].map(|side| (side * scale).round() as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it has no size"))?;
        drawing.shapes.iter().for_each(|shape| draw(&mut pixmap, shape, Transform::from_scale(scale, scale)));
        Ok(Self { pixmap, scale })
    }

    /// A part of it, with another drawing of the same size on top.
    pub fn picture(&self, part: Option<Rect>, top: &Drawing) -> Result<Picture> {
        let scaled = |rect: Rect| [rect.left, rect.top, rect.width, rect.height].map(|side| (side * self.scale) as u32);
        let [left, upper, width, height] = part.map_or([0, 0, self.pixmap.width(), self.pixmap.height()], scaled);
        let cut =
            IntRect::from_xywh(left as i32, upper as i32, width, height).and_then(|rect| self.pixmap.clone_rect(rect));
        let mut cut = cut.ok_or_else(|| failed("it has no size"))?;
        let view = Transform::from_scale(self.scale, self.scale).post_translate(-(left as f32), -(upper as f32));
        top.shapes.iter().for_each(|shape| draw(&mut cut, shape, view));
        jpeg(cut.width(), cut.height(), on_white(&cut))
    }
}

fn ink(Colour([red, green, blue]): Colour) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn through(points: &[Point], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (first, rest) = points.split_first()?;
    path.move_to(first.x, first.y);
    rest.iter().for_each(|at| path.line_to(at.x, at.y));
    if is_closed {
        path.close();
    }
    path.finish()
}

fn draw(pixmap: &mut Pixmap, shape: &Shape, view: Transform) {
    let (path, paint) = match shape {
        Shape::Polygon(corners, paint) => (through(corners, true), *paint),
        Shape::Line(bends, stroke) => (through(bends, false), Paint { fill: None, stroke: Some(*stroke) }),
        Shape::Circle(centre, radius, paint) => (PathBuilder::from_circle(centre.x, centre.y, *radius), *paint),
        Shape::Text(text) => return write(pixmap, text, view),
        Shape::Image(image) => return paste(pixmap, image, view).unwrap_or_default(),
    };
    let Some(path) = path else { return };
    if let Some(fill) = paint.fill {
        pixmap.fill_path(&path, &ink(fill), FillRule::Winding, view, None);
    }
    if let Some(stroke) = paint.stroke {
        // On a fine line a rounded corner cannot be seen, and costs far more.
        let line_join = if stroke.width * view.sx > 3.0 { LineJoin::Round } else { LineJoin::Bevel };
        pixmap.stroke_path(
            &path,
            &ink(stroke.colour),
            &tiny_skia::Stroke { width: stroke.width, line_join, ..Default::default() },
            view,
            None,
        );
    }
}

fn paste(pixmap: &mut Pixmap, Image { picture, rect, .. }: &Image, view: Transform) -> Option<()> {
    let (size, pixels) = decoded(picture, u32::MAX).ok()?;
    let [width, height] = size.map(|side| side as u32);
    let opaque = pixels.as_chunks().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    let source = Pixmap::from_vec(opaque, tiny_skia::IntSize::from_wh(width, height)?)?;
    let place =
        view.pre_translate(rect.left, rect.top).pre_scale(rect.width / width as f32, rect.height / height as f32);
    let smooth = tiny_skia::PixmapPaint { quality: tiny_skia::FilterQuality::Bilinear, ..Default::default() };
    pixmap.draw_pixmap(0, 0, source.as_ref(), &smooth, place, None);
    Some(())
}

fn write(pixmap: &mut Pixmap, text: &Text, view: Transform) {
    let style = text.style;
    let start = text.start();
    let mut along = 0.0;
    let baseline = view.pre_translate(start.x, start.y).pre_rotate(text.angle.to_degrees());
    for letter in text.text.chars() {
        let mut tracer = Tracer(PathBuilder::new());
        let em = style.face.trace(letter, &mut tracer);
        if let Some((em, path)) = em.zip(tracer.0.finish()) {
            pixmap.fill_path(
                &path,
                &ink(style.colour),
                FillRule::Winding,
                baseline.pre_translate(along, 0.0).pre_scale(style.size / em, -style.size / em),
                None,
            );
        }
        along += style.letter_width(letter);
    }
}

struct Tracer(PathBuilder);

impl ttf_parser::OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
