use std::collections::BTreeSet;

use printpdf::{
    Color, DictItem, ExternalStream, ExternalXObject, FontId, Line, LineJoinStyle, LinePoint, Op, PaintMode,
    ParsedFont, PdfDocument, PdfFontHandle, PdfPage, PdfSaveOptions, Polygon, PolygonRing, Pt, Rgb, TextItem,
    TextMatrix, WindingOrder, XObjectTransform,
};

use crate::army::Colour;
use crate::board::Point;
use crate::draw::{Paint, Shape, Stroke, Text, Typeface};
use crate::fault::{Fault, Result};
use crate::pages::{Document, Plate};

/// The file, and the letters that no embedded font has.
pub(super) fn render(document: &Document) -> Result<(Vec<u8>, BTreeSet<char>)> {
    let mut writer = Writer {
        pdf: PdfDocument::new(&document.title),
        fonts: Default::default(),
        missing: BTreeSet::new(),
        ops: Vec::new(),
        height: 0.0,
    };
    for (index, page) in document.pages.iter().enumerate() {
        (writer.height, writer.ops) = (page.height, vec![Op::SetLineJoinStyle { join: LineJoinStyle::Round }]);
        page.shapes.iter().try_for_each(|shape| writer.shape(shape))?;
        document.plates.iter().filter(|plate| plate.page == index).for_each(|plate| writer.plate(plate));
        writer.pdf.pages.push(PdfPage::new(
            Pt(page.width).into(),
            Pt(page.height).into(),
            std::mem::take(&mut writer.ops),
        ));
    }
    writer.pdf.metadata.info.creator = "Adjutant".to_owned();
    Ok((writer.pdf.save(&PdfSaveOptions::default(), &mut Vec::new()), writer.missing))
}

struct Writer {
    pdf: PdfDocument,
    /// A font is embedded when it is first used.
    fonts: [Option<FontId>; Typeface::ALL.len()],
    missing: BTreeSet<char>,
    ops: Vec<Op>,
    height: f32,
}

fn colour(Colour(channels): Colour) -> Color {
    let [red, green, blue] = channels.map(|channel| f32::from(channel) / 255.0);
    Color::Rgb(Rgb::new(red, green, blue, None))
}

impl Writer {
    /// A PDF's y runs upwards.
    fn point(&self, at: Point, bezier: bool) -> LinePoint {
        LinePoint { p: printpdf::Point { x: Pt(at.x), y: Pt(self.height - at.y) }, bezier }
    }

    fn straight(&self, points: &[Point]) -> Vec<LinePoint> {
        points.iter().map(|&at| self.point(at, false)).collect()
    }

    fn shape(&mut self, shape: &Shape) -> Result<()> {
        match shape {
            Shape::Polygon(points, paint) => self.polygon(self.straight(points), *paint),
            Shape::Line(points, stroke) => {
                self.pen(*stroke);
                self.ops.push(Op::DrawLine { line: Line { points: self.straight(points), is_closed: false } });
            }
            Shape::Circle(centre, radius, paint) => self.polygon(self.circle(*centre, *radius), *paint),
            Shape::Text(text) => self.text(text)?,
            Shape::Image(image) => {
                let rings = vec![PolygonRing { points: self.straight(&image.seen.corners()) }];
                let polygon = Polygon { rings, mode: PaintMode::Clip, winding_order: WindingOrder::NonZero };
                self.ops.extend([Op::SaveGraphicsState, Op::DrawPolygon { polygon }]);
                self.plate(&Plate { page: 0, rect: image.rect, picture: (*image.picture).clone() });
                self.ops.push(Op::RestoreGraphicsState);
            }
        }
        Ok(())
    }

    /// A PDF takes a JPEG as it is.
    fn plate(&mut self, Plate { rect, picture, .. }: &Plate) {
        let names = [("Type", "XObject"), ("Subtype", "Image"), ("ColorSpace", "DeviceRGB"), ("Filter", "DCTDecode")]
            .map(|(key, name)| (key, DictItem::Name(name.into())));
        let figures = [("Width", picture.width), ("Height", picture.height), ("BitsPerComponent", 8)]
            .map(|(key, figure)| (key, DictItem::Int(figure.into())));
        let dict = names.into_iter().chain(figures).map(|(key, item)| (key.to_owned(), item)).collect();
        let stream = ExternalStream { dict, content: picture.jpeg.clone(), compress: false };
        let id = self.pdf.add_xobject(&ExternalXObject { stream, width: None, height: None, dpi: None });
        let (translate_x, translate_y) = (Some(Pt(rect.left)), Some(Pt(self.height - rect.bottom())));
        let transform = XObjectTransform {
            translate_x,
            translate_y,
            scale_x: Some(rect.width),
            scale_y: Some(rect.height),
            ..Default::default()
        };
        self.ops.push(Op::UseXobject { id, transform });
    }

    /// Four Bézier quarters.
    fn circle(&self, centre: Point, radius: f32) -> Vec<LinePoint> {
        const HANDLE: f32 = 0.552_284_8;
        let mut spoke = Point { x: radius, y: 0.0 };
        let mut points = vec![self.point(centre + spoke, false)];
        for _ in 0..4 {
            let next = spoke.across();
            let quarter = [(spoke + next * HANDLE, true), (next + spoke * HANDLE, true), (next, false)];
            points.extend(quarter.map(|(at, bezier)| self.point(centre + at, bezier)));
            spoke = next;
        }
        points
    }

    fn pen(&mut self, stroke: Stroke) {
        self.ops.extend([
            Op::SetOutlineColor { col: colour(stroke.colour) },
            Op::SetOutlineThickness { pt: Pt(stroke.width) },
        ]);
    }

    fn polygon(&mut self, points: Vec<LinePoint>, paint: Paint) {
        self.ops.extend(paint.fill.map(|fill| Op::SetFillColor { col: colour(fill) }));
        paint.stroke.inspect(|&stroke| self.pen(stroke));
        let mode = match (paint.fill, paint.stroke) {
            (Some(_), Some(_)) => PaintMode::FillStroke,
            (Some(_), None) => PaintMode::Fill,
            (None, _) => PaintMode::Stroke,
        };
        let polygon = Polygon { rings: vec![PolygonRing { points }], mode, winding_order: WindingOrder::NonZero };
        self.ops.push(Op::DrawPolygon { polygon });
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        let (style, start, way) = (text.style, text.start(), Point::towards(text.angle));
        self.ops.extend([
            Op::StartTextSection,
            Op::SetFillColor { col: colour(style.colour) },
            Op::SetCharacterSpacing { multiplier: style.tracking * style.size },
            Op::SetTextMatrix {
                matrix: TextMatrix::Raw([way.x, -way.y, way.y, way.x, start.x, self.height - start.y]),
            },
        ]);
        let letter = |letter: char| match style.face.for_letter(letter) {
            Some(face) => (face, if letter == '\u{a0}' { ' ' } else { letter }),
            None => {
                self.missing.insert(letter);
                (style.face, '?')
            }
        };
        let letters: Vec<(Typeface, char)> = text.text.chars().map(letter).collect();
        for run in letters.chunk_by(|one, two| one.0 == two.0) {
            let font = PdfFontHandle::External(self.font(run[0].0)?);
            let items = vec![TextItem::Text(run.iter().map(|(_, letter)| letter).collect())];
            self.ops.extend([Op::SetFont { font, size: Pt(style.size) }, Op::ShowText { items }]);
        }
        self.ops.push(Op::EndTextSection);
        Ok(())
    }

    fn font(&mut self, face: Typeface) -> Result<FontId> {
        if let Some(id) = &self.fonts[face as usize] {
            return Ok(id.clone());
        }
        let font = ParsedFont::from_bytes(face.bytes(), 0, &mut Vec::new());
        let id = self
            .pdf
            .add_font(&font.ok_or_else(|| Fault::new("A built-in font could not be read. Install Adjutant again."))?);
        Ok(self.fonts[face as usize].insert(id).clone())
    }
}
