//! Pages as a PDF.

mod photographs;
mod properties;
mod traced;

use std::collections::HashMap;
use std::io::Write;

use chrono::{DateTime, Utc};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use printpdf::{
    Color, CurTransMat, DictItem, FontId, Line, LineJoinStyle, LinePoint, Op, PaintMode, ParsedFont, PdfDocument,
    PdfFontHandle, PdfPage, PdfSaveOptions, Polygon, PolygonRing, Pt, Rgb, TextItem, TextMatrix, TextRenderingMode,
    WindingOrder, XObjectId, XObjectTransform,
};

use self::traced::traced_letter;
use super::WriteError;
use crate::engine::army::Colour;
use crate::engine::board::{Point, Rect};
use crate::engine::fault::{Fault, Result};
use crate::engine::picture::Picture;
use crate::present::draw::{Image, Paint, Shape, Stroke, Style, Text, Typeface};
use crate::present::pages::{Album, Document, Illustration};

pub fn pdf(document: &Document, made_at: DateTime<Utc>, album: Album, out: &mut dyn Write) -> Result<(), WriteError> {
    let mut writer = PdfWriter {
        pdf: PdfDocument::new(&document.title),
        fonts: Default::default(),
        traced: HashMap::new(),
        pictures: Vec::new(),
        ops: Vec::new(),
        in_force: PageSettings::default(),
        height: 0.0,
    };
    for (index, page) in document.pages.iter().enumerate() {
        writer.height = page.height;
        writer.ops = vec![Op::SetLineJoinStyle { join: LineJoinStyle::Round }];
        writer.in_force = PageSettings::default();
        page.shapes.iter().try_for_each(|shape| writer.shape(shape))?;
        writer.set_lettering(false);
        for plate in document.plates.iter().filter(|plate| plate.page == index) {
            let id = match &plate.picture {
                Illustration::Drawn(picture) => writer.embed(picture),
                Illustration::Photograph(id, size) => writer.pdf.add_xobject(&photographs::stand_in(*id, *size)),
            };
            writer.place(id, plate.rect);
        }
        writer.pdf.pages.push(PdfPage::new(
            Pt(page.width).into(),
            Pt(page.height).into(),
            std::mem::take(&mut writer.ops),
        ));
    }
    photographs::write_with_photographs(packed(&writer.pdf, document, made_at)?, album, out)
}

/// printpdf would pack its streams at the slowest level, which saves little more.
fn packed(pdf: &PdfDocument, document: &Document, made_at: DateTime<Utc>) -> lopdf::Result<lopdf::Document> {
    let mut file = pdf.to_lopdf_document(&PdfSaveOptions { optimize: false, ..Default::default() }, &mut Vec::new());
    properties::describe(&mut file, document, made_at)?;
    let streams = file.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
    for stream in streams.filter(|stream| stream.allows_compression && !stream.dict.has(b"Filter")) {
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
        packer.write_all(&stream.content)?;
        stream.dict.set("Filter", "FlateDecode");
        stream.set_content(packer.finish()?);
    }
    Ok(file)
}

/// What a page has been told so far, and need not be told again.
#[derive(Default)]
struct PageSettings {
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

/// Where the next letter goes, and which way the text runs.
#[derive(Clone, Copy)]
struct Baseline {
    start: Point,
    way: Point,
}

impl Baseline {
    fn advance(&mut self, width: f32) {
        self.start = self.start + self.way * width;
    }
}

struct PdfWriter<'a> {
    pdf: PdfDocument,
    /// A font is embedded when it is first used.
    fonts: [Option<FontId>; Typeface::ALL.len()],
    /// So is a picture, however many sheets it is tiled over.
    pictures: Vec<(&'a Picture, Option<XObjectId>)>,
    /// And the outline of a letter that those fonts lack.
    traced: HashMap<(Typeface, char), Option<XObjectId>>,
    ops: Vec<Op>,
    in_force: PageSettings,
    height: f32,
}

fn colour(Colour(channels): Colour) -> Color {
    let [red, green, blue] = channels.map(|channel| f32::from(channel) / 255.0);
    Color::Rgb(Rgb::new(red, green, blue, None))
}

impl<'a> PdfWriter<'a> {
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
            Shape::Image(image) => self.image(image),
        }
        Ok(())
    }

    /// One that cannot be read is left out, as it is on the screen.
    fn image(&mut self, image: &'a Image) {
        let Some(id) = self.embed_once(&image.picture) else { return };
        let rings = vec![PolygonRing { points: self.straight(&image.seen.corners()) }];
        let polygon = Polygon { rings, mode: PaintMode::Clip, winding_order: WindingOrder::NonZero };
        self.ops.extend([Op::SaveGraphicsState, Op::DrawPolygon { polygon }]);
        self.place(id, image.rect);
        self.ops.push(Op::RestoreGraphicsState);
    }

    fn embed_once(&mut self, picture: &'a Picture) -> Option<XObjectId> {
        if let Some((_, id)) = self.pictures.iter().find(|known| std::ptr::eq(known.0, picture)) {
            return id.clone();
        }
        let id = picture.for_other_programs().ok().map(|plain| self.embed(&plain));
        self.pictures.push((picture, id.clone()));
        id
    }

    fn embed(&mut self, picture: &Picture) -> XObjectId {
        self.pdf.add_xobject(&photographs::jpeg_object(picture.jpeg.clone(), [picture.width, picture.height]))
    }

    fn place(&mut self, id: XObjectId, rect: Rect) {
        let translate_x = Some(Pt(rect.left));
        let translate_y = Some(Pt(self.height - rect.bottom()));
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
        if let Some(fill) = paint.fill {
            self.fill(fill);
        }
        if let Some(stroke) = paint.stroke {
            self.pen(stroke);
        }
        let mode = match (paint.fill, paint.stroke) {
            (Some(_), Some(_)) => PaintMode::FillStroke,
            (Some(_), None) => PaintMode::Fill,
            (None, _) => PaintMode::Stroke,
        };
        let polygon = Polygon { rings: vec![PolygonRing { points }], mode, winding_order: WindingOrder::NonZero };
        self.ops.push(Op::DrawPolygon { polygon });
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        let style = text.style;
        self.fill(style.colour);
        if changes(&mut self.in_force.spacing, style.tracking * style.size) {
            self.ops.push(Op::SetCharacterSpacing { multiplier: style.tracking * style.size });
        }
        let letters: Vec<_> = text.text.chars().map(|letter| (style.face.for_letter(letter), letter)).collect();
        let mut baseline = Baseline { start: text.start(), way: Point::towards(text.angle) };
        for run in letters.chunk_by(|one, two| one.0 == two.0) {
            let words: String = run.iter().map(|&(_, letter)| letter).collect();
            match run[0].0 {
                Some(face) => {
                    self.show(&words.replace('\u{a0}', " "), face, style.size, self.matrix(baseline, 1.0, 1.0))?
                }
                None => {
                    self.trace(&words, style, baseline);
                    self.make_searchable(&words, style, baseline)?;
                }
            }
            baseline.advance(style.width(&words));
        }
        Ok(())
    }

    fn matrix(&self, Baseline { start, way }: Baseline, across: f32, up: f32) -> [f32; 6] {
        [way.x * across, -way.y * across, way.y * up, way.x * up, start.x, self.height - start.y]
    }

    fn show(&mut self, words: &str, face: Typeface, size: f32, matrix: [f32; 6]) -> Result<()> {
        self.set_lettering(true);
        self.ops.push(Op::SetTextMatrix { matrix: TextMatrix::Raw(matrix) });
        if changes(&mut self.in_force.font, (face, size)) {
            let font = PdfFontHandle::External(self.font(face)?);
            self.ops.push(Op::SetFont { font, size: Pt(size) });
        }
        self.ops.push(Op::ShowText { items: vec![TextItem::Text(words.to_owned())] });
        Ok(())
    }

    fn trace(&mut self, words: &str, style: Style, mut baseline: Baseline) {
        self.set_lettering(false);
        for letter in words.chars() {
            let embed = || traced_letter(style.face, letter).map(|outline| self.pdf.add_xobject(&outline));
            if let Some(id) = self.traced.entry((style.face, letter)).or_insert_with(embed).clone() {
                let matrix = CurTransMat::Raw(self.matrix(baseline, style.size, style.size));
                self.ops.extend([
                    Op::SaveGraphicsState,
                    Op::SetTransformationMatrix { matrix },
                    Op::UseXobject { id, transform: XObjectTransform::default() },
                    Op::RestoreGraphicsState,
                ]);
            }
            baseline.advance(style.letter_width(letter));
        }
    }

    /// Outlines cannot be found or copied, so unseen text lies over them, marked with what they really say.
    fn make_searchable(&mut self, words: &str, style: Style, baseline: Baseline) -> Result<()> {
        const UTF_16_MARK: u16 = 0xFEFF;
        let data = [UTF_16_MARK].into_iter().chain(words.encode_utf16()).flat_map(u16::to_be_bytes).collect();
        let map = [("ActualText".to_owned(), DictItem::String { data, literal: false })].into();
        let stand_in = "?".repeat(words.chars().count());
        let stretch = style.width(words) / style.width(&stand_in);
        self.set_lettering(true);
        self.ops.extend([
            Op::BeginMarkedContentWithProperties { tag: "Span".to_owned(), properties: DictItem::Dict { map } },
            Op::SetTextRenderingMode { mode: TextRenderingMode::Invisible },
        ]);
        // An accent has no width, and a viewer may balk at text with none.
        self.show(&stand_in, style.face, style.size, self.matrix(baseline, stretch.max(0.01), 1.0))?;
        self.ops.extend([Op::SetTextRenderingMode { mode: TextRenderingMode::Fill }, Op::EndMarkedContent]);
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
