//! A country from a seed: its coast, ranges and rivers, its woods, nations and towns, and the roads between them.
//!
//! It is always about 24 by 16, whatever it is played as, so that one seed is one country on any kind of map.

mod coast;
mod furniture;
mod gridded;
mod mesh;
mod noise;
mod ranges;
mod realms;
mod rivers;
mod roads;
mod spacing;
mod towns;
mod vegetation;
mod wishes;

pub use furniture::Furniture;
pub use gridded::Gridded;
pub use rivers::River;
pub use roads::Road;
pub use towns::Town;
pub use wishes::{Locked, Nature, Wishes};

use self::coast::Coast;
use self::mesh::Mesh;
use crate::engine::board::shapes::Ring;
use crate::engine::board::{Lattice, Point, Rect};
use crate::engine::campaign::Cover;
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::{Result, refuse};

/// Nearly every country comes right at the first or second.
const MOST_TRIES: u64 = 40;

#[derive(Clone, Debug)]
pub struct Country {
    pub extent: Rect,
    /// With none, all is land.
    pub coasts: Vec<Ring>,
    pub ranges: Vec<Vec<Point>>,
    pub rivers: Vec<River>,
    /// Open ground, forest, hills and marsh.
    pub cover: Lattice<Cover>,
    /// A nation's towns are together, with its capital first.
    pub towns: Vec<Town>,
    /// The town that each part of the map goes with, out to sea too.
    pub territory: Lattice<Option<usize>>,
    pub roads: Vec<Road>,
    pub furniture: Furniture,
}

impl Wishes {
    /// The first that comes right, and that `finish` can use.
    pub fn granted<T>(&self, seed: Seed, finish: impl Fn(Country) -> Option<T>) -> Result<T> {
        let seas = [0, 24, 30, 34, 44, 48, 52, 58, 62];
        let sea = self.nature.sea.or(Roller::new(seed, Purpose::Terrain, 0).pick(&seas)).unwrap_or(0);
        let attempt = |index| finish(self.attempt(sea, &mut Roller::new(seed, Purpose::Terrain, index))?);
        match (1..=MOST_TRIES).find_map(attempt) {
            Some(country) => Ok(country),
            None => refuse!(
                "There is no room for {} nations of about one size here. Ask for fewer, for a larger map or for less sea.",
                self.nations
            ),
        }
    }

    fn attempt(&self, sea: u8, roller: &mut Roller) -> Option<Country> {
        let extent = self.extent();
        let coast = match &self.locked.coasts {
            Some(outlines) => Coast::drawn(extent, outlines),
            None => Coast::thrown(extent, sea, roller)?,
        };
        let mut mesh = Mesh::new(&coast, self.towns, roller)?;
        let ranges = self.locked.ranges.clone().unwrap_or_else(|| ranges::thrown(&mesh, self.nature.mountains, roller));
        ranges::raise(&mut mesh, &ranges);
        let rivers = self.locked.rivers.clone().unwrap_or_else(|| rivers::thrown(&mesh, roller));
        rivers::mark(&mut mesh, &rivers);
        let cover = self.locked.cover.clone().unwrap_or_else(|| vegetation::thrown(&mesh, self.nature, roller));
        let mut furniture = Furniture::placed(&coast, self);
        mesh.settle(&cover, &furniture.boxes())?;
        let realms = (0..3).find_map(|_| realms::divided(&mesh, self.nations, roller))?;
        let towns = towns::founded(&mesh, &realms, self.towns, roller)?;
        let territory = realms::provinces(&mesh, &realms, &towns.iter().map(|town| town.node).collect::<Vec<_>>());
        let roads = roads::built(&mesh, &towns, &territory.touching(&coast.outlines))?;
        furniture.find_room_for_names(&mesh, &realms, &towns);
        Some(Country { extent, coasts: coast.outlines, ranges, rivers, cover, towns, territory, roads, furniture })
    }
}
