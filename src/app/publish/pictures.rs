//! An article's pictures, drawn on every core. A map's ground is drawn once, and each turn's pieces are laid over it.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::app::session::{Past, Progress};
use crate::engine::board::{Point, Rect, point};
use crate::engine::fault::{Fault, Result};
use crate::present::draw::war::{Highlight, MapLayout};
use crate::present::draw::{Drawing, Misprints, Palette};
use crate::present::export::Raster;
use crate::present::pages::{ASPECT, Illustration, PhotographId};

const SCALE: f32 = 1.1;
/// On a grid of more columns than this, a turn's map shows only the part where things happened.
const WIDE_GRID: u8 = 16;
const CLOSE_UP: Point = point(720.0, 420.0);

pub(super) enum PictureSource {
    /// With whether the whole map is wanted.
    Map(Box<Past>, bool),
    Drawing(Drawing),
    Photograph(PhotographId, [u32; 2]),
}

pub(super) fn draw(sources: Vec<PictureSource>, progress: Progress) -> Result<(Vec<Illustration>, Misprints)> {
    let mut misprints = Misprints::default();
    let mut grounds: Vec<(&Past, Raster)> = Vec::new();
    let is_alike = |one: &Past, two: &Past| {
        one.view.design_text() == two.view.design_text() && one.view.grounds() == two.view.grounds()
    };
    progress(0, sources.len());
    for past in
        sources.iter().filter_map(|source| if let PictureSource::Map(past, _) = source { Some(past) } else { None })
    {
        // A chain's path lies under its cards, so its picture cannot be made in two layers.
        if past.view.design().chain().is_none() && !grounds.iter().any(|(other, _)| is_alike(other, past)) {
            let layout = layout(past)?;
            let ground = layout.layer(&|drawing| {
                layout.ground(drawing, &Palette::LIGHT);
                layout.fixtures(drawing, &Palette::LIGHT);
            });
            misprints.look_through(&ground);
            grounds.push((past, Raster::of(&ground, SCALE)?));
        }
    }
    let done = AtomicUsize::new(0);
    let picture = |source: &PictureSource| match source {
        PictureSource::Photograph(id, size) => Ok((Illustration::Photograph(*id, *size), Misprints::default())),
        PictureSource::Drawing(drawing) => plain(drawing, (560.0 / drawing.height).clamp(0.8, 1.5)),
        PictureSource::Map(past, is_whole) => match grounds.iter().find(|(other, _)| is_alike(other, past)) {
            Some((_, ground)) => turn_map(past, ground, *is_whole),
            None => plain(&past.picture()?, SCALE),
        },
    };
    let drawn: Vec<(Illustration, Misprints)> = sources
        .par_iter()
        .map(|source| (picture(source), progress(done.fetch_add(1, Ordering::Relaxed) + 1, sources.len())).0)
        .collect::<Result<_>>()?;
    let mut pictures = Vec::new();
    for (picture, in_picture) in drawn {
        pictures.push(picture);
        misprints.add(in_picture);
    }
    Ok((pictures, misprints))
}

fn plain(drawing: &Drawing, scale: f32) -> Result<(Illustration, Misprints)> {
    Ok((Illustration::Drawn(Raster::of(drawing, scale)?.picture(None, &Drawing::default())?), Misprints::of(drawing)))
}

fn layout(past: &Past) -> Result<Box<dyn MapLayout + '_>> {
    past.view.scene().layout(ASPECT).ok_or_else(|| Fault::new("This record has no map."))
}

fn turn_map(past: &Past, ground: &Raster, is_whole: bool) -> Result<(Illustration, Misprints)> {
    let layout = layout(past)?;
    let scene = past.view.scene();
    let pieces = layout.layer(&|drawing| {
        layout.pieces(drawing, &Highlight::default(), &Palette::LIGHT);
        scene.trails(drawing, &*layout, &past.trails, &Palette::LIGHT);
    });
    let is_wide = scene.design.map().into_iter().flat_map(|map| &map.squares).any(|grid| grid.columns > WIDE_GRID);
    let stops: Vec<Rect> =
        past.trails.iter().flat_map(|trail| &trail.stops).filter_map(|&stop| layout.stop(stop)).collect();
    let seen = if stops.is_empty() { layout.counters().into_iter().map(|(_, rect)| rect).collect() } else { stops };
    let close_up = (is_wide && !is_whole && !seen.is_empty()).then(|| {
        let action = Rect::holding(seen.into_iter().flat_map(Rect::corners)).grown(72.0);
        let whole = layout.size();
        let zoom = (action.width / CLOSE_UP.x).max(action.height / CLOSE_UP.y).max(1.0);
        let (width, height) = ((CLOSE_UP.x * zoom).min(whole.x), (CLOSE_UP.y * zoom).min(whole.y));
        Rect::new(
            (action.centre().x - width / 2.0).clamp(0.0, whole.x - width),
            (action.centre().y - height / 2.0).clamp(0.0, whole.y - height),
            width,
            height,
        )
    });
    Ok((Illustration::Drawn(ground.picture(close_up, &pieces)?), Misprints::of(&pieces)))
}
