//! A campaign's map, to pin up: on one sheet, or on four that are trimmed and joined.

use super::tiles::PageTiling;
use super::{Document, Paper};
use crate::engine::board::{Point, point};
use crate::engine::fault::{Result, refuse};
use crate::present::draw::war::{Scene, Trail};
use crate::present::draw::{Drawing, Palette};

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
    let picture = map_picture(scene, trails)?;
    let page = if picture.width > picture.height { point(paper.size().y, paper.size().x) } else { paper.size() };
    let room = PageTiling::capacity(page, if is_on_four { 2.0 } else { 1.0 });
    let scale = (room.x / picture.width).min(room.y / picture.height);
    let mut large = Drawing::new(picture.width * scale, picture.height * scale);
    large.place(&picture, Point::default(), scale);
    let caption = format!("{} · {dateline} · Unofficial", scene.design.name);
    let pages = PageTiling::of(point(large.width, large.height), paper).pages(&large, &caption, false);
    Ok(Document { is_true_scale: is_on_four, ..Document::new(format!("{}: map", scene.design.name), pages) })
}
