//! A terrain map being worked on: painted, named, and thrown again round what is locked.

use std::str::FromStr;

use crate::engine::board::{Area, Compass, Terrain};
use crate::engine::dice::Seed;
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::terrain::{Locks, TerrainTable, Thrown, can_be_crossed};
use crate::engine::text::{advice, slug, tidy};

const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Of(Terrain),
    Road,
    Ford,
}

impl Brush {
    pub fn all() -> impl Iterator<Item = Brush> {
        Terrain::ALL.map(Brush::Of).into_iter().chain([Brush::Road, Brush::Ford])
    }

    pub fn id(self) -> &'static str {
        match self {
            Brush::Of(terrain) => terrain.id(),
            Brush::Road => "road",
            Brush::Ford => "ford",
        }
    }
}

impl FromStr for Brush {
    type Err = Fault;

    fn from_str(word: &str) -> Result<Self> {
        match Self::all().find(|brush| brush.id() == slug(word)) {
            Some(brush) => Ok(brush),
            None => refuse!("\"{word}\" cannot be painted. {}", advice(word, Self::all().map(Brush::id))),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    pub map: Thrown,
    pub locked: Vec<Area>,
}

impl From<Thrown> for Sketch {
    fn from(map: Thrown) -> Self {
        Self { map, locked: Vec::new() }
    }
}

impl Sketch {
    pub fn thrown_again(&self, table: &TerrainTable, town: bool, seed: Seed) -> Result<Sketch> {
        Ok(Sketch {
            map: table.seeded_around(&Locks::on(&self.map.ground, &self.locked), town, seed)?,
            locked: self.locked.clone(),
        })
    }

    pub fn lock(&mut self, area: Area, is_locked: bool) {
        self.locked.retain(|other| *other != area);
        self.locked.extend(is_locked.then_some(area));
    }

    /// An empty name removes the one that is there.
    pub fn name(&mut self, area: Area, name: &str) {
        let name: String = tidy(name).chars().take(LONGEST_NAME).collect();
        self.map.ground.names.retain(|(other, _)| *other != area);
        self.map.ground.names.extend((!name.is_empty()).then_some((area, name)));
    }

    /// Open ground clears an area of everything. A road painted over a river is a bridge.
    pub fn paint(&mut self, area: Area, brush: Brush) {
        let board = self.map.ground.board.board();
        let ground = &mut self.map.ground;
        let (terrain, has_road) = match brush {
            Brush::Of(terrain @ (Terrain::Open | Terrain::Lake | Terrain::Mountain)) => (terrain, false),
            Brush::Of(terrain) => (terrain, ground.roads.contains(&area)),
            Brush::Road if matches!(ground.terrain(area), Terrain::Lake | Terrain::Mountain) => return,
            Brush::Road => (ground.terrain(area), true),
            Brush::Ford => (Terrain::River, ground.roads.contains(&area)),
        };
        if std::mem::replace(&mut ground.areas[area.index()], terrain) != terrain {
            ground.own_pieces.retain(|(own, _)| *own != area);
        }
        ground.town.take_if(|town| *town == area && terrain != Terrain::BuiltUp);
        ground.fords.retain(|ford| *ford != area);
        ground.fords.extend((brush == Brush::Ford).then_some(area));
        if has_road != ground.roads.contains(&area) {
            ground.roads.retain(|road| *road != area);
            ground.roads.extend(has_road.then_some(area));
            ground.exits.retain(|(exit, _)| *exit != area);
            // A road that is painted up to an edge runs off it.
            let is_dead_end = board.neighbours(area).iter().filter(|next| ground.roads.contains(next)).count() < 2;
            let is_along = |side: &Compass| {
                board.neighbours(area).iter().any(|next| ground.roads.contains(next) && board.rim(*side).contains(next))
            };
            let side = Compass::ALL.into_iter().find(|side| board.rim(*side).contains(&area) && !is_along(side));
            let exit = side.filter(|_| has_road && is_dead_end && !ground.exits.is_empty());
            ground.exits.extend(exit.map(|side| (area, side)));
        }
        self.map.warning =
            (!can_be_crossed(&board, ground)).then(|| "There is no way on foot between the baselines.".to_owned());
    }
}
