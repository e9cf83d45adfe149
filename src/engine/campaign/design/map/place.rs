//! A place on a map.

use std::sync::OnceLock;

use serde::Deserialize;

use super::Way;
use crate::engine::board::{Point, Terrain};
use crate::engine::campaign::{PlaceId, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    Town,
    Capital,
}

#[derive(Debug)]
pub struct Place {
    pub id: String,
    /// A square with no name of its own has its id.
    pub name: String,
    pub at: Point,
    /// Whose country it lies in.
    pub side: Option<SideId>,
    pub rank: Option<Rank>,
    /// What shapes its battlefield.
    pub terrain: Terrain,
    pub links: Vec<PlaceId>,
    /// Those of its links that are over the sea.
    pub sea_links: Vec<PlaceId>,
    /// The roads, rails, rivers and tracks along its links.
    pub ways: Vec<(PlaceId, Way)>,
    pub has_walls: bool,
    pub distances: OnceLock<Vec<u32>>,
}

impl Place {
    pub fn new(id: String, name: String, at: Point) -> Self {
        let (links, sea_links, ways, distances) = Default::default();
        Self {
            id,
            name,
            at,
            side: None,
            rank: None,
            terrain: Terrain::Open,
            links,
            sea_links,
            ways,
            has_walls: false,
            distances,
        }
    }

    pub fn garrison_name(&self) -> String {
        format!("{} garrison", self.name)
    }

    pub fn is_named(&self) -> bool {
        self.name != self.id
    }
}
