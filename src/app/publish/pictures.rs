//! An article's pictures, drawn on every core. A map's ground is drawn once for as long as it stays the same, and each
//! turn's names and pieces are laid over it.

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
const WIDE_GRID: usize = 16;
const CLOSE_UP: Point = point(720.0, 420.0);

pub(super) enum PictureSource {
    /// With whether the whole map is wanted.
    Map(Box<Past>, bool),
    Drawing(Drawing),
    Photograph(PhotographId, [u32; 2]),
}

pub(super) fn draw(sources: Vec<PictureSource>, progress: Progress) -> Result<(Vec<Illustration>, Misprints)> {
    let all = sources.len();
    progress(0, all);
    let done = AtomicUsize::new(0);
    let on_one_ground = |sources: &[PictureSource]| -> Result<Vec<(Illustration, Misprints)>> {
        let ground = sources.iter().find_map(layered).map(ground).transpose()?;
        let picture = |source: &PictureSource| match (source, &ground) {
            (PictureSource::Photograph(id, size), _) => {
                Ok((Illustration::Photograph(*id, *size), Misprints::default()))
            }
            (PictureSource::Drawing(drawing), _) => plain(drawing, (560.0 / drawing.height).clamp(0.8, 1.5)),
            (PictureSource::Map(past, is_whole), Some((raster, in_ground))) => {
                let (picture, mut misprints) = turn_map(past, raster, *is_whole)?;
                misprints.add(in_ground.clone());
                Ok((picture, misprints))
            }
            (PictureSource::Map(past, _), None) => plain(&past.picture()?, SCALE),
        };
        let counted = |source| (picture(source), progress(done.fetch_add(1, Ordering::Relaxed) + 1, all)).0;
        sources.par_iter().map(counted).collect()
    };
    let drawn: Vec<_> = by_ground(&sources).into_par_iter().map(on_one_ground).collect::<Result<_>>()?;
    let mut pictures = Vec::new();
    let mut misprints = Misprints::default();
    for (picture, in_picture) in drawn.into_iter().flatten() {
        pictures.push(picture);
        misprints.add(in_picture);
    }
    Ok((pictures, misprints))
}

/// A chain's path lies under its cards, so its picture cannot be made in two layers.
fn layered(source: &PictureSource) -> Option<&Past> {
    match source {
        PictureSource::Map(past, _) if past.view.design().chain().is_none() => Some(past),
        _ => None,
    }
}

/// Cut wherever the map's ground changes.
fn by_ground(sources: &[PictureSource]) -> Vec<&[PictureSource]> {
    let is_alike = |one: &Past, two: &Past| {
        let (one, two) = (&one.view, &two.view);
        one.design_text() == two.design_text()
            && one.grounds() == two.grounds()
            && one.scene().holdings() == two.scene().holdings()
    };
    let maps: Vec<(usize, &Past)> =
        sources.iter().enumerate().filter_map(|(at, source)| Some((at, layered(source)?))).collect();
    let changes = maps.windows(2).filter(|pair| !is_alike(pair[0].1, pair[1].1)).map(|pair| pair[1].0);
    let cuts: Vec<usize> = [0].into_iter().chain(changes).chain([sources.len()]).collect();
    cuts.windows(2).map(|ends| &sources[ends[0]..ends[1]]).collect()
}

fn ground(past: &Past) -> Result<(Raster, Misprints)> {
    let layout = layout(past)?;
    let ground = layout.layer(&|drawing| {
        layout.ground(drawing, &Palette::LIGHT);
        layout.fixtures(drawing, &Palette::LIGHT);
    });
    Ok((Raster::of(&ground, SCALE)?, Misprints::of(&ground)))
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
        layout.names(drawing, None, &Palette::LIGHT);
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
