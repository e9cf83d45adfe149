//! A campaign as a picture: linked battlefields, a chart, a tree of battles or a track.

mod chart;
mod chart_ground;
mod chart_towns;
mod fog;
mod key;
mod league;
mod lines;
mod linked;
mod linked_ground;
mod markers;
mod operations;
mod scene;
mod track;
mod trails;
mod tree;

pub use scene::{Highlight, MapLayout, Scene};
pub use trails::Trail;

use crate::engine::campaign::Theatre;

impl<'a> Scene<'a> {
    /// What can be spread out is spread towards `aspect`, a width over a height. A book has no picture.
    pub fn layout(self, aspect: f32) -> Option<Box<dyn MapLayout + 'a>> {
        Some(match &self.design.theatre {
            Theatre::Map(map) if map.squares.is_some() || map.scenery.extent.is_some() || !linked::has_room(map) => {
                Box::new(chart::Chart::new(self, map))
            }
            Theatre::Map(map) => Box::new(linked::Linked::new(self, map, aspect)),
            Theatre::Chain(chain) => Box::new(tree::ChainTree::new(self, chain, aspect)),
            Theatre::Track(track) => Box::new(track::Track::new(self, track)),
            Theatre::Rounds(_) => Box::new(league::League(self)),
            Theatre::Log(_) => return None,
        })
    }
}
