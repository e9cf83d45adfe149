//! JPEGs in a PDF. The libraries build a whole file in memory, so a campaign's photographs are left out of that, and
//! then added one at a time as an update to it (ISO 32000, 7.5.6).

use std::io::Write;

use lopdf::xref::XrefType;
use printpdf::{DictItem, ExternalStream, ExternalXObject};

use crate::engine::fault::{Fault, Result};
use crate::engine::picture::Picture;
use crate::present::export::WriteError;
use crate::present::pages::{Album, PhotographId};

/// The key under which a stand-in has its photograph's number.
const STANDS_FOR: &str = "ADJT_Photograph";
const NAMES: [(&str, &str); 4] =
    [("Type", "XObject"), ("Subtype", "Image"), ("ColorSpace", "DeviceRGB"), ("Filter", "DCTDecode")];

fn figures([width, height]: [u32; 2]) -> [(&'static str, u32); 3] {
    [("Width", width), ("Height", height), ("BitsPerComponent", 8)]
}

/// A PDF takes a JPEG in red, green and blue as it is.
pub fn jpeg_object(content: Vec<u8>, size: [u32; 2]) -> ExternalXObject {
    let names = NAMES.map(|(key, name)| (key, DictItem::Name(name.into())));
    let figures = figures(size).map(|(key, figure)| (key, DictItem::Int(figure.into())));
    let dict = names.into_iter().chain(figures).map(|(key, item)| (key.to_owned(), item)).collect();
    ExternalXObject { stream: ExternalStream { dict, content, compress: false }, width: None, height: None, dpi: None }
}

pub fn stand_in(photograph: PhotographId, size: [u32; 2]) -> ExternalXObject {
    let mut object = jpeg_object(Vec::new(), size);
    object.stream.dict.insert(STANDS_FOR.to_owned(), DictItem::Int(photograph.0));
    object
}

pub fn write_with_photographs(mut file: lopdf::Document, album: Album, out: &mut dyn Write) -> Result<(), WriteError> {
    // An update's table must be of the same kind as the one before it.
    file.reference_table.cross_reference_type = XrefType::CrossReferenceTable;
    let mut base = Vec::new();
    file.save_to(&mut base)?;
    out.write_all(&base)?;
    let mut length = base.len();
    let mut table = String::new();
    for (&(number, _), object) in &file.objects {
        let Ok(id) = object.as_stream().and_then(|stream| stream.dict.get(STANDS_FOR.as_bytes())?.as_i64()) else {
            continue;
        };
        let Picture { jpeg, width, height } = album(PhotographId(id))?;
        let names = NAMES.map(|(key, name)| format!("/{key}/{name}")).concat();
        let figures = figures([width, height]).map(|(key, figure)| format!("/{key} {figure}")).concat();
        let head = format!("{number} 0 obj\n<<{names}{figures}/Length {}>>\nstream\n", jpeg.len());
        table += &format!("{number} 1\n{:010} 00000 n \n", length + 1);
        for part in [b"\n", head.as_bytes(), &jpeg, b"\nendstream\nendobj\n"] {
            out.write_all(part)?;
            length += part.len();
        }
    }
    if !table.is_empty() {
        let (root, _) = file.trailer.get(b"Root")?.as_reference()?;
        let (info, _) = file.trailer.get(b"Info")?.as_reference()?;
        let trailer =
            format!("/Size {}/Root {root} 0 R/Info {info} 0 R/Prev {}", file.max_id + 1, place_of_table(&base)?);
        write!(out, "xref\n0 1\n0000000000 65535 f \n{table}trailer\n<<{trailer}>>\nstartxref\n{length}\n%%EOF\n")?;
    }
    Ok(())
}

/// The last line but one of a PDF says where its table of objects is.
fn place_of_table(pdf: &[u8]) -> Result<usize> {
    let line = pdf.trim_ascii_end().rsplit(|&byte| byte == b'\n').nth(1);
    line.and_then(|line| str::from_utf8(line).ok()?.parse().ok()).ok_or_else(|| Fault::broken("a PDF has no table"))
}
