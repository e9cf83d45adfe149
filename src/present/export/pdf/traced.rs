//! A letter as an outline that pages use again and again, since a Chinese font is too large to embed: 5 to 20 MB.

use printpdf::{DictItem, ExternalStream, ExternalXObject};

use crate::present::draw::Typeface;

/// One unit to the em, and in whatever colour is in force where it is used. `None` for a space.
pub(super) fn traced_letter(face: Typeface, letter: char) -> Option<ExternalXObject> {
    let mut path = PathWriter::default();
    let scale = 1.0 / face.trace(letter, &mut path)?;
    let content = format!("{scale} 0 0 {scale} 0 0 cm\n{}f\n", path.operators).into_bytes();
    let dict = [
        ("Type", DictItem::Name("XObject".into())),
        ("Subtype", DictItem::Name("Form".into())),
        // Room for the widest of letters.
        ("BBox", DictItem::Array([-10, -10, 10, 10].map(DictItem::Int).into())),
        ("Resources", DictItem::Dict { map: Default::default() }),
    ];
    let stream =
        ExternalStream { dict: dict.map(|(key, item)| (key.to_owned(), item)).into(), content, compress: true };
    Some(ExternalXObject { stream, width: None, height: None, dpi: None })
}

#[derive(Default)]
struct PathWriter {
    operators: String,
    pen: (f32, f32),
}

impl ttf_parser::OutlineBuilder for PathWriter {
    fn move_to(&mut self, x: f32, y: f32) {
        self.operators += &format!("{x:.1} {y:.1} m\n");
        self.pen = (x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.operators += &format!("{x:.1} {y:.1} l\n");
        self.pen = (x, y);
    }

    /// A PDF has only cubic curves. Their handles lie two thirds of the way to a quadratic's.
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let towards = |end: f32, handle: f32| end + (handle - end) * 2.0 / 3.0;
        self.curve_to(towards(self.pen.0, x1), towards(self.pen.1, y1), towards(x, x1), towards(y, y1), x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.operators += &format!("{x1:.1} {y1:.1} {x2:.1} {y2:.1} {x:.1} {y:.1} c\n");
        self.pen = (x, y);
    }

    fn close(&mut self) {
        self.operators += "h\n";
    }
}
