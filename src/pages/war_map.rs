//! A campaign's map, to pin up: on one sheet, or on four that are trimmed and joined.

use super::sheet::{INK, small};
use super::{Document, Paper};
use crate::board::{Rect, point};
use crate::draw::war::{Scene, Trail};
use crate::draw::{Drawing, Paint, Palette};
use crate::fault::{Result, refuse};

const EDGE: f32 = 24.0;
pub const ASPECT: f32 = 1.45;

pub fn map_picture(scene: Scene, trails: &[Trail]) -> Result<Drawing> {
    match scene.layout(ASPECT) {
        Some(layout) => {
            let mut drawing = layout.whole(&Palette::LIGHT);
            scene.trails(&mut drawing, &*layout, trails, &Palette::LIGHT);
            Ok(drawing)
        }
        None => refuse!("{} has no map, chain or track to print.", scene.design.name),
    }
}

pub fn map_poster(scene: Scene, trails: &[Trail], dateline: &str, is_on_four: bool, paper: Paper) -> Result<Document> {
    let (picture, across) = (map_picture(scene, trails)?, if is_on_four { 2 } else { 1 });
    let size = if picture.width > picture.height { point(paper.size().y, paper.size().x) } else { paper.size() };
    let room = Rect::new(EDGE, EDGE, size.x - 2.0 * EDGE, size.y - 2.0 * EDGE - 10.0);
    let whole = point(room.width, room.height) * f32::from(across);
    let scale = (whole.x / picture.width).min(whole.y / picture.height);
    let corner = room.at(0.0, 0.0) + (whole - point(picture.width, picture.height) * scale) * 0.5;
    let sheet = |index: u8| {
        let mut page = Drawing::new(size.x, size.y);
        page.place(
            &picture,
            corner - point(f32::from(index % across) * room.width, f32::from(index / across) * room.height),
            scale,
        );
        let mut foot = format!("Adjutant · {} · {dateline} · Unofficial", scene.design.name);
        if is_on_four {
            trim(&mut page, room);
            foot += &format!(
                " · {} sheet: trim to the line",
                ["Top left", "Top right", "Bottom left", "Bottom right"][usize::from(index)]
            );
        }
        page.fitted_text(room.at(0.0, 1.0).offset(0.0, 14.0), &foot, small(), room.width);
        page
    };
    Ok(Document::new(format!("{}: map", scene.design.name), (0..across * across).map(sheet).collect()))
}

/// Blanks the margins, over which the other sheets' parts of the map run.
fn trim(page: &mut Drawing, room: Rect) {
    let (width, height) = (page.width, page.height);
    let margins = [
        Rect::new(0.0, 0.0, width, room.top),
        Rect::new(0.0, room.bottom(), width, height - room.bottom()),
        Rect::new(0.0, 0.0, room.left, height),
        Rect::new(room.right(), 0.0, width - room.right(), height),
    ];
    margins.into_iter().for_each(|margin| page.rect(margin, Paint::fill(INK.paper)));
    page.rect(room.grown(0.3), Paint::line(0.4, INK.muted));
}
