//! What is drawn on a map, in the coordinates of its places. It has no effect on marches, but on a grid of squares its
//! roads and rivers shape the battlefields.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::grid::Cover;
use crate::engine::board::shapes::{Ring, points};
use crate::engine::board::{Lattice, Rect, Terrain, Tiling, point};
use crate::engine::campaign::SideId;
use crate::engine::fault::{Findings, Result};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Scenery {
    /// Left, top, right and bottom. With it, or on a grid, the map is drawn as a chart; otherwise as linked battlefields.
    pub extent: Option<[f32; 4]>,
    /// The file of a picture that fills the grid, or else the extent, in place of all that would be drawn there.
    pub picture: Option<String>,
    /// Where the picture lies instead, so that a grid can fit one that is drawn on it.
    pub picture_extent: Option<[f32; 4]>,
    /// For a picture that has its own.
    pub hides_roads: bool,
    pub hides_names: bool,
    pub hides_towns: bool,
    /// Drawn finely, with small towns, tapering rivers and scattered trees, and not with a symbol to a square.
    pub engraved: bool,
    /// Without a grid: rows of a grid's letters, over the whole extent.
    pub cover: Vec<String>,
    pub ranges: Vec<Feature>,
    pub lakes: Vec<Feature>,
    pub frontier: Vec<[f32; 2]>,
    pub rivers: Vec<Feature>,
    pub roads: Vec<Feature>,
    /// Each is a coast from edge to edge; the sea lies on its right hand.
    pub seas: Vec<Feature>,
    /// On a chart, closed coasts. If there are any, all else is sea.
    pub lands: Vec<Feature>,
    pub marks: BTreeMap<Terrain, Vec<[f32; 2]>>,
    pub labels: Vec<Label>,
    pub title_at: Option<[f32; 2]>,
    pub compass_at: Option<[f32; 2]>,
    pub key_at: Option<[f32; 2]>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    #[serde(default)]
    pub name: String,
    pub line: Vec<[f32; 2]>,
    /// How many times as broad as usual a river is.
    pub width: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub text: String,
    pub at: [f32; 2],
    pub size: f32,
    /// Clockwise, in degrees.
    #[serde(default)]
    pub angle: f32,
    /// The side whose country it names.
    pub side: Option<String>,
}

impl Scenery {
    /// The outlines of lands, and of the lakes in them.
    pub fn coasts(&self) -> Vec<Ring> {
        self.lands.iter().chain(&self.lakes).map(|feature| points(&feature.line)).collect()
    }

    pub fn cover(&self, found: &mut Findings) -> Option<Lattice<Cover>> {
        let shape = (Tiling::Squares, Some(self.extent?.into()));
        (!self.cover.is_empty()).then(|| Lattice::from_letters(("map.scenery.cover", &self.cover), shape, found))
    }

    /// All that a chart shows: its own extent, or its grid with a margin, and the whole of its picture.
    pub fn sheet(&self, grid: Option<Rect>) -> Rect {
        let own = self.extent.map(Rect::from).or(grid.map(|grid| grid.grown(0.6)));
        let own = own.unwrap_or(Rect::around(point(0.5, 0.5), 1.0, 1.0));
        match self.picture_extent.filter(|_| self.picture.is_some() && grid.is_some()) {
            Some(picture) => Rect::holding([own, picture.into()].into_iter().flat_map(Rect::corners)),
            None => own,
        }
    }

    pub fn check(&self, find_side: impl Fn(&str) -> Result<SideId>, found: &mut Findings) {
        let features = [&self.rivers, &self.roads, &self.seas, &self.lands, &self.lakes, &self.ranges]
            .into_iter()
            .flatten()
            .map(|feature| &feature.line);
        let spots = features
            .chain([&self.frontier])
            .chain(self.marks.values())
            .flatten()
            .chain(self.labels.iter().map(|label| &label.at));
        for &number in spots.chain([&self.title_at, &self.compass_at, &self.key_at].into_iter().flatten()).flatten() {
            found.within("map.scenery", number, -1000.0..=1000.0);
        }
        self.cover(found);
        for (index, river) in self.rivers.iter().enumerate() {
            found.within(format!("map.scenery.rivers.{index}.width"), river.width.unwrap_or(1.0), 0.4..=10.0);
        }
        for (key, edges) in [("map.scenery.extent", self.extent), ("map.scenery.picture-extent", self.picture_extent)] {
            edges.into_iter().flatten().for_each(|edge| found.within(key, edge, -1000.0..=1000.0));
            let is_sound = |rect: Rect| [rect.width, rect.height].iter().all(|span| (1.0..=200.0).contains(span));
            if !edges.map(Rect::from).is_none_or(is_sound) {
                found.add(key, "This is left, top, right and bottom, from 1 to 200 across and down. Check the order.");
            }
        }
        for (index, label) in self.labels.iter().enumerate() {
            found.within(format!("map.scenery.labels.{index}.size"), label.size, 4.0..=200.0);
            if let Some(id) = &label.side {
                found.take(format!("map.scenery.labels.{index}.side"), find_side(id));
            }
        }
    }
}

impl Feature {
    /// So far apart, or further on a very long line.
    pub fn points_along(&self, step: f32) -> impl Iterator<Item = crate::engine::board::Point> {
        self.line.windows(2).flat_map(move |ends| {
            let [from, to] = [ends[0], ends[1]].map(|[x, y]| crate::engine::board::point(x, y));
            let steps = ((to - from).length() / step).ceil().clamp(1.0, 1000.0);
            (0..=steps as u32).map(move |done| from.lerp(to, done as f32 / steps))
        })
    }
}
