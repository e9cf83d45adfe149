//! What a PDF says of itself: its title and date, its bookmarks, and how it wants to be printed.

use chrono::{DateTime, Utc};
use lopdf::{Object, dictionary, text_string};

use crate::present::pages::{Bookmark, Document};

pub(super) fn describe(file: &mut lopdf::Document, document: &Document, made_at: DateTime<Utc>) -> lopdf::Result<()> {
    // The first version to have PrintScaling.
    file.version = "1.6".to_owned();
    let date = Object::string_literal(made_at.format("D:%Y%m%d%H%M%SZ").to_string());
    // All of printpdf's own is replaced, since that claims PDF/X whatever it is told.
    let info = dictionary! {
        "Title" => text_string(&document.title),
        "Creator" => text_string("Adjutant"),
        "CreationDate" => date.clone(),
        "ModDate" => date,
    };
    let info_id = file.trailer.get(b"Info")?.as_reference()?;
    file.set_object(info_id, info);
    if document.is_true_scale {
        file.catalog_mut()?.set("ViewerPreferences", dictionary! { "PrintScaling" => "None" });
    }
    if document.pages.len() > 1 {
        add_bookmarks(file, &document.bookmarks)?;
    }
    Ok(())
}

fn add_bookmarks(file: &mut lopdf::Document, bookmarks: &[Bookmark]) -> lopdf::Result<()> {
    const BLACK: [f32; 3] = [0.0; 3];
    const UPRIGHT: u32 = 0;
    let pages: Vec<_> = file.page_iter().collect();
    let mut section = None;
    for bookmark in bookmarks {
        let entry = lopdf::Bookmark::new(bookmark.title.clone(), BLACK, UPRIGHT, pages[bookmark.page]);
        if bookmark.is_subsection {
            file.add_bookmark(entry, section);
        } else {
            section = Some(file.add_bookmark(entry, None));
        }
    }
    if let Some(outline) = file.build_outline() {
        let catalog = file.catalog_mut()?;
        catalog.set("Outlines", outline);
        catalog.set("PageMode", "UseOutlines");
    }
    Ok(())
}
