//! Which rows of an Excel workbook are hidden, which calamine does not report.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use zip::ZipArchive;

use super::xml::{attribute, each_tag};
use crate::engine::fault::Result;

/// For each sheet's name, its hidden rows from 0.
pub(super) fn hidden_rows(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<BTreeMap<String, BTreeSet<u32>>> {
    let mut parts = BTreeMap::new();
    each_tag(archive, "xl/_rels/workbook.xml.rels", |tag| {
        parts.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
        Ok(())
    })?;
    let mut sheets = Vec::new();
    each_tag(archive, "xl/workbook.xml", |tag| {
        sheets.extend(attribute(tag, "r:id").and_then(|id| parts.get(&id)).zip(attribute(tag, "name")));
        Ok(())
    })?;
    let mut hidden = BTreeMap::new();
    for (part, name) in sheets {
        let path = part.strip_prefix('/').map_or_else(|| format!("xl/{part}"), str::to_owned);
        let mut rows = BTreeSet::new();
        each_tag(archive, &path, |tag| {
            if tag.local_name().as_ref() == "row"
                && attribute(tag, "hidden").is_some_and(|is_so| is_so == "1" || is_so == "true")
            {
                rows.extend(attribute(tag, "r").and_then(|number| number.parse::<u32>().ok()?.checked_sub(1)));
            }
            Ok(())
        })?;
        hidden.insert(name, rows);
    }
    Ok(hidden)
}
