//! A map of linked places or of squares, and the rules for marching over it.

mod file;
mod fog;
mod grid;
mod manoeuvre;
mod manoeuvre_checks;
mod moves;
mod moves_file;
mod place;
mod runs;
mod scenery;
mod surroundings;
mod territory;

use std::collections::{BTreeMap, VecDeque};
use std::sync::OnceLock;

use serde::Deserialize;

pub use file::MapFile;
pub use fog::FogRules;
pub use grid::{Cover, GRID_SPAN, GridFile};
pub use manoeuvre::{ContactRules, LONGEST_MARCH, MarchRules, SupplyRules, Way};
pub use moves::{Attackers, CardRules, ContestRules, EventEffect, EventRow, Moves, PursuitRules, Targets};
pub use place::{Place, Rank};
pub use scenery::{Feature, Label, Scenery};

use crate::engine::army::UnitEntry;
use crate::engine::board::{Compass, Lattice, Tiling};
use crate::engine::campaign::{PlaceId, SideId, Turn};
use crate::engine::fault::{Fault, Result};
use crate::engine::text::{advice, slug};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Garrisons {
    pub capital: Vec<UnitEntry>,
    pub town: Vec<UnitEntry>,
}

#[derive(Debug)]
pub struct MapDesign {
    pub title: String,
    /// The table that throws each place's battlefield.
    pub terrain: Option<String>,
    pub moves: Moves,
    pub marches: MarchRules,
    pub contact: ContactRules,
    pub supply: SupplyRules,
    pub fog: Option<FogRules>,
    pub summons_turn: Turn,
    pub towns_before_capital: bool,
    /// Taking so many of the enemy's towns wins, as its capital does.
    pub towns_to_win: Option<usize>,
    /// What an army needs on a D6 to cross a sea link.
    pub crossing: u8,
    pub events: Vec<EventRow>,
    pub garrisons: Garrisons,
    pub scenery: Scenery,
    pub squares: Option<Lattice<Cover>>,
    /// The place that each part of the map goes with, where the design says.
    pub territory: Option<Lattice<Option<PlaceId>>>,
    pub has_provinces: bool,
    seats: OnceLock<Vec<Option<PlaceId>>>,
    prizes: OnceLock<Vec<PlaceId>>,
    places: Vec<Place>,
    /// Made when a place is first looked for, by which time all have their ids.
    by_id: OnceLock<BTreeMap<String, PlaceId>>,
    /// By id or name, however it is spelt.
    by_slug: OnceLock<BTreeMap<String, PlaceId>>,
}

impl MapDesign {
    /// What a march is counted in.
    pub fn step(&self) -> &'static str {
        match self.squares.as_ref().map(|grid| grid.tiling) {
            Some(Tiling::Squares) => "square",
            Some(Tiling::Hexes) => "hex",
            None if self.has_provinces => "province",
            None => "link",
        }
    }

    pub fn is_sealed(&self) -> bool {
        matches!(self.moves, Moves::Sealed)
    }

    pub fn is_by_cards(&self) -> bool {
        matches!(self.moves, Moves::Cards(_))
    }

    pub fn contest(&self) -> Option<ContestRules> {
        if let Moves::Contest(rules) = self.moves { Some(rules) } else { None }
    }

    /// In a contest every place has an owner of its own. Elsewhere only towns have, and the country goes with them.
    pub fn can_change_hands(&self, place: PlaceId) -> bool {
        self.place(place).rank.is_some() || self.contest().is_some()
    }

    /// Those that can change hands.
    pub fn prizes(&self) -> &[PlaceId] {
        self.prizes.get_or_init(|| self.places().map(|(id, _)| id).filter(|&id| self.can_change_hands(id)).collect())
    }

    pub fn places(&self) -> impl Iterator<Item = (PlaceId, &Place)> + Clone {
        self.places.iter().enumerate().map(|(index, place)| (PlaceId(index as u16), place))
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[id.index()]
    }

    /// The place with this id or name.
    pub fn find(&self, name: &str) -> Result<PlaceId> {
        let by_id = self.by_id.get_or_init(|| self.places().map(|(id, place)| (place.id.clone(), id)).collect());
        let by_slug = || {
            let mut all = BTreeMap::new();
            for (id, place) in self.places() {
                all.entry(slug(&place.id)).or_insert(id);
                all.entry(slug(&place.name)).or_insert(id);
            }
            all
        };
        let found = by_id.get(name).or_else(|| self.by_slug.get_or_init(by_slug).get(&slug(name)));
        found.copied().ok_or_else(|| {
            let advice = match self.squares {
                Some(_) => "Name a square of land, by its column and row.".to_owned(),
                None => advice(name, self.places.iter().take(30).map(|place| place.id.as_str())),
            };
            Fault::new(format!("\"{name}\" is not a place on the map. {advice}"))
        })
    }

    /// Each link once.
    pub fn links(&self) -> impl Iterator<Item = (PlaceId, PlaceId)> {
        self.places().flat_map(|(id, place)| place.links.iter().filter(move |&&to| id < to).map(move |&to| (id, to)))
    }

    pub fn is_by_sea(&self, from: PlaceId, to: PlaceId) -> bool {
        self.place(from).sea_links.contains(&to)
    }

    pub fn has_way(&self, from: PlaceId, to: PlaceId, way: Way) -> bool {
        self.place(from).ways.contains(&(to, way))
    }

    /// Of one step: by the cheapest of its ways that has a cost, or else by the terrain that it enters.
    pub fn cost(&self, from: PlaceId, to: PlaceId) -> u32 {
        let ways = self.place(from).ways.iter().filter(|way| way.0 == to);
        let by_way = ways.filter_map(|way| self.marches.link_costs.get(&way.1)).min();
        by_way.or(self.marches.costs.get(&self.place(to).terrain)).map_or(1, |&cost| cost.clamp(1, LONGEST_MARCH))
    }

    pub fn capital(&self, side: SideId) -> Option<PlaceId> {
        self.places().find(|(_, place)| place.side == Some(side) && place.rank == Some(Rank::Capital)).map(|(id, _)| id)
    }

    /// Links from one place to each of the others.
    pub fn distances(&self, from: PlaceId) -> &[u32] {
        self.place(from).distances.get_or_init(|| self.distances_avoiding(from, |_| false))
    }

    /// `u32::MAX` where there is no way.
    pub fn distances_avoiding(&self, from: PlaceId, is_barred: impl Fn(PlaceId) -> bool) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.places.len()];
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((place, distance)) = queue.pop_front() {
            if distances[place.index()] == u32::MAX && !is_barred(place) {
                distances[place.index()] = distance;
                queue.extend(self.place(place).links.iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
    }

    pub fn distance(&self, from: PlaceId, to: PlaceId) -> u32 {
        self.distances(to)[from.index()]
    }

    /// The place itself if it has a name, or else the nearest that has.
    pub fn landmark(&self, id: PlaceId) -> PlaceId {
        let named = self.places().filter(|(_, place)| place.is_named() || self.squares.is_none());
        named.map(|(other, _)| other).min_by_key(|&other| self.distance(other, id)).unwrap_or(id)
    }

    /// The side of a place that a march enters by. A diagonal link counts as east or west.
    pub fn approach(&self, from: PlaceId, to: PlaceId) -> Compass {
        let back = self.place(from).at - self.place(to).at;
        match (back.x.abs() * 2.0 > back.y.abs(), back.x < 0.0, back.y < 0.0) {
            (true, true, _) => Compass::West,
            (true, false, _) => Compass::East,
            (false, _, true) => Compass::North,
            (false, _, false) => Compass::South,
        }
    }
}
