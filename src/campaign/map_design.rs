//! A map of linked places, and the rules for marching over it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::design::Side;
use super::{SideId, Turn};
use crate::army::UnitEntry;
use crate::board::{Compass, Point, point};
use crate::fault::{Fault, Findings, Result};
use crate::text::{advice, slug, tidy};

const MOST_PLACES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlaceId(u16);

impl PlaceId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    Town,
    Capital,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct MapFile {
    #[serde(default)]
    title: String,
    terrain: String,
    #[serde(default)]
    halve_moves_up_to: usize,
    summons_turn: Option<Turn>,
    #[serde(default)]
    towns_before_capital: bool,
    places: Vec<PlaceFile>,
    links: Vec<[String; 2]>,
    #[serde(default)]
    garrisons: Garrisons,
    #[serde(default)]
    scenery: Scenery,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlaceFile {
    id: String,
    name: String,
    at: [f32; 2],
    side: Option<String>,
    rank: Option<Rank>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Garrisons {
    pub capital: Vec<UnitEntry>,
    pub town: Vec<UnitEntry>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenery {
    pub frontier: Vec<[f32; 2]>,
    pub rivers: Vec<Feature>,
    /// Each is a coast from edge to edge; the sea lies on its right hand.
    pub seas: Vec<Feature>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    #[serde(default)]
    pub name: String,
    pub line: Vec<[f32; 2]>,
}

#[derive(Debug)]
pub struct Place {
    pub id: String,
    pub name: String,
    pub at: Point,
    /// Whose country it lies in.
    pub side: Option<SideId>,
    pub rank: Option<Rank>,
    pub links: Vec<PlaceId>,
}

#[derive(Debug)]
pub struct MapDesign {
    pub title: String,
    /// The table that throws each place's battlefield.
    pub terrain: String,
    pub halve_moves_up_to: usize,
    pub summons_turn: Turn,
    pub towns_before_capital: bool,
    pub garrisons: Garrisons,
    pub scenery: Scenery,
    places: Vec<Place>,
}

impl MapFile {
    pub(super) fn check(mut self, sides: &[Side], found: &mut Findings) -> MapDesign {
        if !(2..=MOST_PLACES).contains(&self.places.len()) {
            found.add("map.places", format!("A map needs from 2 to {MOST_PLACES} places."));
            self.places.truncate(MOST_PLACES);
        }
        let ids: Vec<String> = self.places.iter().map(|place| slug(&place.id)).collect();
        found.distinct("map.places", ids.iter().map(String::as_str));
        let places = self.places.into_iter().enumerate().map(|(index, place)| {
            let key = |name: &str| format!("map.places.{index}.{name}");
            let side = place.side.and_then(|id| found.take(key("side"), find_side(sides, &id)));
            place.at.iter().for_each(|&number| found.within(key("at"), number, -1000.0..=1000.0));
            let at = point(place.at[0], place.at[1]);
            Place { id: place.id, name: tidy(&place.name), at, side, rank: place.rank, links: Vec::new() }
        });
        let mut map = MapDesign {
            places: places.collect(),
            title: tidy(&self.title),
            terrain: self.terrain,
            halve_moves_up_to: self.halve_moves_up_to,
            summons_turn: self.summons_turn.unwrap_or(Turn(1)),
            towns_before_capital: self.towns_before_capital,
            garrisons: self.garrisons,
            scenery: self.scenery,
        };
        for (index, ends) in self.links.iter().enumerate() {
            let key = format!("map.links.{index}");
            if let [Some(one), Some(two)] = ends.each_ref().map(|id| found.take(&key, map.find(id))) {
                if one == two || map.place(one).links.contains(&two) {
                    found.add(key, "This link repeats another, or joins a place to itself. Remove it.");
                }
                map.places[one.index()].links.push(two);
                map.places[two.index()].links.push(one);
            }
        }
        map.check_whole(sides, found);
        map
    }
}

impl MapDesign {
    fn check_whole(&self, sides: &[Side], found: &mut Findings) {
        let distances = self.places().next().map(|(first, _)| self.distances(first)).unwrap_or_default();
        for (id, place) in self.places().filter(|(id, _)| distances[id.index()] == u32::MAX) {
            found
                .add(format!("map.places.{}", id.0), format!("{} cannot be reached. Link it to the rest.", place.name));
        }
        for (index, side) in sides.iter().enumerate().filter(|(index, _)| self.capital(SideId::at(*index)).is_none()) {
            let message = format!("{} has no capital. Give one of its places rank = \"capital\".", side.name);
            found.add(format!("sides.{index}"), message);
        }
        let lines = self.scenery.rivers.iter().chain(&self.scenery.seas).map(|feature| &feature.line);
        for &number in lines.chain([&self.scenery.frontier]).flatten().flatten() {
            found.within("map.scenery", number, -1000.0..=1000.0);
        }
    }

    pub fn places(&self) -> impl Iterator<Item = (PlaceId, &Place)> {
        self.places.iter().enumerate().map(|(index, place)| (PlaceId(index as u16), place))
    }

    pub fn place(&self, id: PlaceId) -> &Place {
        &self.places[id.index()]
    }

    /// The place with this id or name.
    pub fn find(&self, name: &str) -> Result<PlaceId> {
        let wanted = slug(name);
        let by_id = self.places().find(|(_, place)| place.id == name || slug(&place.id) == wanted);
        let found = by_id.or_else(|| self.places().find(|(_, place)| slug(&place.name) == wanted));
        found.map(|(id, _)| id).ok_or_else(|| {
            let advice = advice(name, self.places.iter().take(30).map(|place| place.id.as_str()));
            Fault::new(format!("\"{name}\" is not a place on the map. {advice}"))
        })
    }

    /// Each link once.
    pub fn links(&self) -> impl Iterator<Item = (PlaceId, PlaceId)> {
        self.places().flat_map(|(id, place)| place.links.iter().filter(move |&&to| id < to).map(move |&to| (id, to)))
    }

    pub fn capital(&self, side: SideId) -> Option<PlaceId> {
        self.places().find(|(_, place)| place.side == Some(side) && place.rank == Some(Rank::Capital)).map(|(id, _)| id)
    }

    /// Links from one place to each of the others.
    pub fn distances(&self, from: PlaceId) -> Vec<u32> {
        let mut distances = vec![u32::MAX; self.places.len()];
        let mut queue = VecDeque::from([(from, 0)]);
        while let Some((place, distance)) = queue.pop_front() {
            if distances[place.index()] == u32::MAX {
                distances[place.index()] = distance;
                queue.extend(self.place(place).links.iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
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

pub(super) fn find_side(sides: &[Side], id: &str) -> Result<SideId> {
    let found = sides.iter().position(|side| side.id == id).map(SideId::at);
    found.ok_or_else(|| {
        Fault::new(format!("\"{id}\" is not a side. {}", advice(id, sides.iter().map(|s| s.id.as_str()))))
    })
}
