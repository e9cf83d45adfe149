//! What is drawn on a map, in the coordinates of its places. It has no effect on marches, but on a grid of squares its
//! roads and rivers shape the battlefields.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::engine::board::Terrain;
use crate::engine::campaign::design::sides::{Side, find_side};
use crate::engine::fault::Findings;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Scenery {
    /// Left, top, right and bottom. With it, or on a grid, the map is drawn as a chart; otherwise as linked battlefields.
    pub extent: Option<[f32; 4]>,
    /// The file of a picture that fills the grid, or else the extent, in place of all that would be drawn there.
    pub picture: Option<String>,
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
    pub fn check(&self, sides: &[Side], found: &mut Findings) {
        let features =
            [&self.rivers, &self.roads, &self.seas, &self.lands].into_iter().flatten().map(|feature| &feature.line);
        let spots = features
            .chain([&self.frontier])
            .chain(self.marks.values())
            .flatten()
            .chain(self.labels.iter().map(|label| &label.at));
        for &number in spots.chain([&self.title_at, &self.compass_at, &self.key_at].into_iter().flatten()).flatten() {
            found.within("map.scenery", number, -1000.0..=1000.0);
        }
        self.extent.into_iter().flatten().for_each(|edge| found.within("map.scenery.extent", edge, -1000.0..=1000.0));
        for (index, river) in self.rivers.iter().enumerate() {
            found.within(format!("map.scenery.rivers.{index}.width"), river.width.unwrap_or(1.0), 0.4..=10.0);
        }
        if self.extent.is_some_and(|[left, top, right, bottom]| {
            [right - left, bottom - top].iter().any(|span| !(1.0..=200.0).contains(span))
        }) {
            found.add(
                "map.scenery.extent",
                "This is left, top, right and bottom, from 1 to 200 across and down. Check the order.",
            );
        }
        for (index, label) in self.labels.iter().enumerate() {
            found.within(format!("map.scenery.labels.{index}.size"), label.size, 4.0..=200.0);
            if let Some(id) = &label.side {
                found.take(format!("map.scenery.labels.{index}.side"), find_side(sides, id));
            }
        }
    }
}
