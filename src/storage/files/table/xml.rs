//! The XML inside workbooks and rosters.

use std::io::{BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::engine::fault::{Fault, Result};

pub(super) fn unreadable<E>(_: E) -> Fault {
    Fault::new(
        "this is not a workbook that can be read: it may be damaged, locked with a password, or another kind of file. \
         Open it, and save a copy as xlsx, ods or CSV.",
    )
}

pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let written = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&written).ok()?.into_owned())
}

pub(super) fn each_event(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    part: &str,
    mut take: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    let Ok(content) = archive.by_name(part) else { return Ok(()) };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Eof => return Ok(()),
            event => take(event)?,
        }
    }
}

/// Each opening tag of one part of an archive, if it has that part.
pub(super) fn each_tag(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    part: &str,
    mut take: impl FnMut(&BytesStart) -> Result<()>,
) -> Result<()> {
    each_event(archive, part, |event| match event {
        Event::Start(tag) | Event::Empty(tag) => take(&tag),
        _ => Ok(()),
    })
}
