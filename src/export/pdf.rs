use std::collections::BTreeSet;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

use printpdf::{
    Color, DictItem, ExternalStream, ExternalXObject, FontId, Line, LineJoinStyle, LinePoint, Op, PaintMode,
    ParsedFont, PdfDocument, PdfFontHandle, PdfPage, PdfSaveOptions, Polygon, PolygonRing, Pt, Rgb, TextItem,
    TextMatrix, WindingOrder, XObjectId, XObjectTransform,
};

use crate::army::Colour;
use crate::board::{Point, Rect};
use crate::draw::{Paint, Shape, Stroke, Text, Typeface};
use crate::fault::{Fault, Result};
use crate::pages::Document;
use crate::picture::Picture;

/// The file, and the letters that no embedded font has.
pub(super) fn render(document: &Document) -> Result<(Vec<u8>, BTreeSet<char>)> {
    let mut writer = Writer {
        pdf: PdfDocument::new(&document.title),
        fonts: Default::default(),
        missing: BTreeSet::new(),
        pictures: Vec::new(),
        ops: Vec::new(),
        in_force: Settings::default(),
        height: 0.0,
    };
    for (index, page) in document.pages.iter().enumerate() {
        (writer.height, writer.ops) = (page.height, vec![Op::SetLineJoinStyle { join: LineJoinStyle::Round }]);
        writer.in_force = Settings::default();
        page.shapes.iter().try_for_each(|shape| writer.shape(shape))?;
        writer.set_lettering(false);
        for plate in document.plates.iter().filter(|plate| plate.page == index) {
            writer.picture(&plate.picture, plate.rect);
        }
        writer.pdf.pages.push(PdfPage::new(
            Pt(page.width).into(),
            Pt(page.height).into(),
            std::mem::take(&mut writer.ops),
        ));
    }
    writer.pdf.metadata.info.creator = "Adjutant".to_owned();
    let bytes = packed(&writer.pdf).map_err(|error| Fault::new(format!("The PDF could not be made: {error}.")))?;
    Ok((bytes, writer.missing))
}

/// printpdf would pack its streams at the slowest level, which saves little more.
fn packed(pdf: &PdfDocument) -> io::Result<Vec<u8>> {
    let mut file = pdf.to_lopdf_document(&PdfSaveOptions { optimize: false, ..Default::default() }, &mut Vec::new());
    let streams = file.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
    for stream in streams.filter(|stream| stream.allows_compression && !stream.dict.has(b"Filter")) {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
        packer.write_all(&stream.content)?;
        stream.dict.set("Filter", "FlateDecode");
        stream.set_content(packer.finish()?);
    }
    let mut bytes = Vec::new();
    file.save_to(&mut bytes)?;
    Ok(bytes)
}

/// What a page has been told so far, and need not be told again.
#[derive(Default)]
struct Settings {
    fill: Option<Colour>,
    ink: Option<Colour>,
    thickness: Option<f32>,
    font: Option<(Typeface, f32)>,
    spacing: Option<f32>,
    is_lettering: bool,
}

/// Makes a setting, and says whether that changed it.
fn changes<T: Copy + PartialEq>(setting: &mut Option<T>, wanted: T) -> bool {
    setting.replace(wanted) != Some(wanted)
}

struct Writer<'a> {
    pdf: PdfDocument,
    /// A font is embedded when it is first used.
    fonts: [Option<FontId>; Typeface::ALL.len()],
    /// So is a picture, however many sheets it is tiled over.
    pictures: Vec<(&'a Picture, XObjectId)>,
    missing: BTreeSet<char>,
    ops: Vec<Op>,
    in_force: Settings,
    height: f32,
}

fn colour(Colour(channels): Colour) -> Color {
    let [red, green, blue] = channels.map(|channel| f32::from(channel) / 255.0);
    Color::Rgb(Rgb::new(red, green, blue, None))
}

impl<'a> Writer<'a> {
    /// A PDF's y runs upwards.
    fn point(&self, at: Point, bezier: bool) -> LinePoint {
        LinePoint { p: printpdf::Point { x: Pt(at.x), y: Pt(self.height - at.y) }, bezier }
    }

    fn straight(&self, points: &[Point]) -> Vec<LinePoint> {
        points.iter().map(|&at| self.point(at, false)).collect()
    }

    fn shape(&mut self, shape: &'a Shape) -> Result<()> {
        self.set_lettering(matches!(shape, Shape::Text(_)));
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
                self.picture(&image.picture, image.rect);
                self.ops.push(Op::RestoreGraphicsState);
            }
        }
        Ok(())
    }

    /// A PDF takes a JPEG as it is.
    fn embed(&mut self, picture: &'a Picture) -> XObjectId {
        if let Some((_, id)) = self.pictures.iter().find(|known| std::ptr::eq(known.0, picture)) {
            return id.clone();
        }
        let names = [("Type", "XObject"), ("Subtype", "Image"), ("ColorSpace", "DeviceRGB"), ("Filter", "DCTDecode")]
            .map(|(key, name)| (key, DictItem::Name(name.into())));
        let figures = [("Width", picture.width), ("Height", picture.height), ("BitsPerComponent", 8)]
            .map(|(key, figure)| (key, DictItem::Int(figure.into())));
        let dict = names.into_iter().chain(figures).map(|(key, item)| (key.to_owned(), item)).collect();
        let stream = ExternalStream { dict, content: picture.jpeg.clone(), compress: false };
        let id = self.pdf.add_xobject(&ExternalXObject { stream, width: None, height: None, dpi: None });
        self.pictures.push((picture, id.clone()));
        id
    }

    fn picture(&mut self, picture: &'a Picture, rect: Rect) {
        let id = self.embed(picture);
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
        if changes(&mut self.in_force.ink, stroke.colour) {
            self.ops.push(Op::SetOutlineColor { col: colour(stroke.colour) });
        }
        if changes(&mut self.in_force.thickness, stroke.width) {
            self.ops.push(Op::SetOutlineThickness { pt: Pt(stroke.width) });
        }
    }

    fn fill(&mut self, fill: Colour) {
        if changes(&mut self.in_force.fill, fill) {
            self.ops.push(Op::SetFillColor { col: colour(fill) });
        }
    }

    /// Text must be inside a text section, and all else outside.
    fn set_lettering(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.in_force.is_lettering, is_on) != is_on {
            self.ops.push(if is_on { Op::StartTextSection } else { Op::EndTextSection });
        }
    }

    fn polygon(&mut self, points: Vec<LinePoint>, paint: Paint) {
        paint.fill.inspect(|&fill| self.fill(fill));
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
        self.fill(style.colour);
        if changes(&mut self.in_force.spacing, style.tracking * style.size) {
            self.ops.push(Op::SetCharacterSpacing { multiplier: style.tracking * style.size });
        }
        let matrix = TextMatrix::Raw([way.x, -way.y, way.y, way.x, start.x, self.height - start.y]);
        self.ops.push(Op::SetTextMatrix { matrix });
        let letter = |letter: char| match style.face.for_letter(letter) {
            Some(face) => (face, if letter == '\u{a0}' { ' ' } else { letter }),
            None => {
                self.missing.insert(letter);
                (style.face, '?')
            }
        };
        let letters: Vec<(Typeface, char)> = text.text.chars().map(letter).collect();
        for run in letters.chunk_by(|one, two| one.0 == two.0) {
            if changes(&mut self.in_force.font, (run[0].0, style.size)) {
                let font = PdfFontHandle::External(self.font(run[0].0)?);
                self.ops.push(Op::SetFont { font, size: Pt(style.size) });
            }
            let items = vec![TextItem::Text(run.iter().map(|(_, letter)| letter).collect())];
            self.ops.push(Op::ShowText { items });
        }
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
