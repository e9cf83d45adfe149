//! A map as it is written, and its checks.

use serde::Deserialize;

use super::grid::{GridFile, lay_out};
use super::moves_file::{MovesFile, check_events};
use super::place::{Place, Rank};
use super::territory::TerritoryFile;
use super::{ContactRules, EventRow, Garrisons, MapDesign, MarchRules, Moves, Scenery, SupplyRules, Way};
use crate::engine::board::{Terrain, point};
use crate::engine::campaign::design::names::check_names;
use crate::engine::campaign::design::sides::{Side, find_side};
use crate::engine::campaign::{SideId, Turn};
use crate::engine::fault::Findings;
use crate::engine::text::{advice, slug, tidy};

const MOST_PLACES: usize = 10_000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MapFile {
    #[serde(default)]
    title: String,
    terrain: Option<String>,
    moves: MovesFile,
    #[serde(default)]
    marches: MarchRules,
    #[serde(default)]
    contact: ContactRules,
    #[serde(default)]
    supply: SupplyRules,
    fog: Option<super::FogRules>,
    summons_turn: Option<Turn>,
    #[serde(default)]
    towns_before_capital: bool,
    towns_to_win: Option<usize>,
    crossing: Option<u8>,
    grid: Option<GridFile>,
    territory: Option<TerritoryFile>,
    /// On a grid, only the squares that have names.
    #[serde(default)]
    places: Vec<PlaceFile>,
    /// Two places, and then its kind if it is not a road.
    #[serde(default)]
    links: Vec<Vec<String>>,
    #[serde(default)]
    sea_links: Vec<Vec<String>>,
    #[serde(default)]
    events: Vec<EventRow>,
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
    at: Option<[f32; 2]>,
    side: Option<String>,
    rank: Option<Rank>,
    terrain: Option<Terrain>,
    /// Every town has them, unless it says otherwise.
    walls: Option<bool>,
}

impl MapFile {
    pub fn check(mut self, sides: &[Side], needs_capitals: bool, found: &mut Findings) -> MapDesign {
        if self.places.len() > MOST_PLACES || self.places.len() < 2 && self.grid.is_none() {
            found.add("map.places", format!("A map needs from 2 to {MOST_PLACES} places."));
            self.places.truncate(2);
            (self.links, self.sea_links) = Default::default();
        }
        let ids: Vec<String> = self.places.iter().map(|place| slug(&place.id)).collect();
        found.distinct("map.places", ids.iter().map(String::as_str));
        check_names("map.places", "place", self.places.iter().map(|place| place.name.as_str()), found);
        let squares = self.grid.as_ref().map(|grid| grid.cover(found));
        let laid_out =
            |(grid, cover): (&GridFile, _)| lay_out(cover, &grid.countries(cover, |id| find_side(sides, id), found));
        let (places, territory) = self.grid.as_ref().zip(squares.as_ref()).map(laid_out).unzip();
        let mut map = MapDesign {
            places: places.unwrap_or_default(),
            title: tidy(&self.title),
            terrain: self.terrain,
            moves: Moves::Dice { halve_up_to: 0 },
            marches: self.marches,
            contact: self.contact,
            supply: self.supply,
            fog: self.fog,
            summons_turn: self.summons_turn.unwrap_or(Turn(1)),
            towns_before_capital: self.towns_before_capital,
            towns_to_win: self.towns_to_win,
            crossing: self.crossing.unwrap_or(1),
            events: self.events,
            garrisons: self.garrisons,
            scenery: self.scenery,
            squares,
            territory,
            has_provinces: self.territory.as_ref().is_some_and(|territory| territory.provinces),
            seats: Default::default(),
            by_id: Default::default(),
            by_slug: Default::default(),
            prizes: Default::default(),
        };
        for (index, place) in self.places.into_iter().enumerate() {
            map.add_place(&format!("map.places.{index}"), place, sides, found);
        }
        // A grid's squares were looked up before they had their names.
        map.by_slug.take();
        map.add_links("map.links", &self.links, false, found);
        map.add_links("map.sea-links", &self.sea_links, true, found);
        map.scenery.check(|id| find_side(sides, id), found);
        if let Some(territory) = self.territory {
            map.territory = territory.check(&map, found).or(map.territory.take());
            map.link_provinces();
        }
        map.follow_drawn_ways();
        map.moves = self.moves.check(sides, &map, found);
        if map.is_sealed() {
            map.contact.battles = super::manoeuvre::BattleTiming::AfterMarches;
        }
        map.check_whole(sides, needs_capitals, found);
        map
    }
}

impl MapDesign {
    fn add_place(&mut self, key: &str, file: PlaceFile, sides: &[Side], found: &mut Findings) {
        let index = match (self.squares.is_some(), file.at) {
            (true, None) => found.take(format!("{key}.id"), self.find(&file.id)).map(|id| id.index()),
            (true, Some(_)) => {
                return found.add(format!("{key}.at"), "On a grid a place is where its id says. Remove this.");
            }
            (false, at) => {
                let [x, y] = at.unwrap_or_else(|| {
                    found.add(key, "This place has no position. Add one, such as at = [2, 1].");
                    [0.0; 2]
                });
                [x, y].into_iter().for_each(|number| found.within(format!("{key}.at"), number, -1000.0..=1000.0));
                self.places.push(Place::new(file.id, String::new(), point(x, y)));
                Some(self.places.len() - 1)
            }
        };
        if file.walls == Some(true) && file.rank.is_none() {
            found.add(format!("{key}.walls"), "Only a town or a capital has walls. Give it a rank.");
        }
        let side = file.side.and_then(|id| found.take(format!("{key}.side"), find_side(sides, &id)));
        if let Some(place) = index.map(|index| &mut self.places[index]) {
            place.name = tidy(&file.name);
            place.rank = file.rank;
            place.has_walls = file.rank.is_some() && file.walls != Some(false);
            place.side = side.or(place.side);
            place.terrain = file.terrain.unwrap_or(place.terrain);
        }
    }

    /// On a grid, a link with a kind may also run between neighbours.
    fn add_links(&mut self, table: &str, links: &[Vec<String>], by_sea: bool, found: &mut Findings) {
        for (index, link) in links.iter().enumerate() {
            if found.is_full() {
                break;
            }
            let key = format!("{table}.{index}");
            let (ends, kind) = match &link[..] {
                [one, two] => ([one, two], None),
                [one, two, kind] if !by_sea => ([one, two], Some(kind)),
                _ => {
                    found.add(
                        key,
                        "A link names two places, and by land may add its kind: [\"ford\", \"mill\", \"rail\"].",
                    );
                    continue;
                }
            };
            let way = kind.map_or(Some(Way::Road), |kind| Way::find(kind)).filter(|_| !by_sea);
            if let Some(kind) = kind.filter(|_| way.is_none()) {
                found.add(
                    &key,
                    format!("\"{kind}\" is not a kind of link. {}", advice(kind, Way::ALL.map(Way::id).into_iter())),
                );
            }
            let [Some(one), Some(two)] = ends.map(|id| found.take(&key, self.find(id))) else { continue };
            let is_linked = self.place(one).links.contains(&two);
            let is_new_way = !self.is_by_sea(one, two) && way.is_some_and(|way| !self.has_way(one, two, way));
            if one == two || is_linked && !is_new_way {
                found.add(key, "This link repeats another, or joins a place to itself. Remove it.");
            }
            for (from, to) in [(one, two), (two, one)] {
                let place = &mut self.places[from.index()];
                place.links.extend((!is_linked).then_some(to));
                place.sea_links.extend(by_sea.then_some(to));
                place.ways.extend(way.map(|way| (to, way)));
            }
        }
    }

    /// On a grid or among provinces, a road or a river that is drawn is a way between the places that it passes.
    fn follow_drawn_ways(&mut self) {
        let Some(territory) = self.territory.as_ref().filter(|_| self.squares.is_some() || self.has_provinces) else {
            return;
        };
        let step = (territory.middle(0) - territory.middle(1)).length().max(0.01) / 4.0;
        for (way, features) in [(Way::Road, &self.scenery.roads), (Way::River, &self.scenery.rivers)] {
            for feature in features {
                let mut passed: Vec<_> = feature.points_along(step).filter_map(|at| *territory.at(at)?).collect();
                passed.dedup();
                for pair in passed.windows(2) {
                    for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                        let place = &mut self.places[from.index()];
                        let is_new = place.links.contains(&to) && !place.ways.contains(&(to, way));
                        place.ways.extend(is_new.then_some((to, way)));
                    }
                }
            }
        }
    }

    fn link_provinces(&mut self) {
        let territory = self.territory.iter().filter(|_| self.has_provinces);
        for (one, two) in territory.flat_map(|territory| territory.touching(&self.scenery.coasts())) {
            if !self.places[one.index()].links.contains(&two) {
                self.places[one.index()].links.push(two);
                self.places[two.index()].links.push(one);
            }
        }
    }

    fn check_whole(&self, sides: &[Side], needs_capitals: bool, found: &mut Findings) {
        let distances = self.places().next().map(|(first, _)| self.distances(first)).unwrap_or_default();
        for (id, place) in self.places().filter(|(id, _)| distances[id.index()] == u32::MAX) {
            match self.squares {
                Some(_) => found.add(
                    format!("map.grid.rows.{}", (place.at.y - 0.25) as usize),
                    format!("{} cannot be reached. Join it to the rest, or make it water.", place.id),
                ),
                None => found.add(
                    format!("map.places.{}", id.0),
                    match self.has_provinces {
                        true => {
                            format!("{} cannot be reached. Paint its province up to another, or link it.", place.name)
                        }
                        false => format!("{} cannot be reached. Link it to the rest.", place.name),
                    },
                ),
            }
        }
        let has_battles = !matches!(self.moves, Moves::Pursuit(_));
        let needs_capitals = needs_capitals && has_battles && self.contest().is_none();
        for (index, side) in
            sides.iter().enumerate().filter(|(index, _)| needs_capitals && self.capital(SideId::at(*index)).is_none())
        {
            found.add(
                format!("sides.{index}"),
                format!("{} has no capital. Give it a place whose rank is \"capital\".", side.name),
            );
        }
        if has_battles && self.terrain.is_none() {
            found.add("map", "Nothing throws this map's battlefields. Add a table, such as terrain = \"two-d10\".");
        }
        found.within("map.crossing", self.crossing, 1..=6);
        found.within("map.towns-to-win", self.towns_to_win.unwrap_or(1), 1..=MOST_PLACES);
        if self.scenery.picture.is_some() && self.squares.is_none() && self.scenery.extent.is_none() {
            found.add(
                "map.scenery.picture",
                "Nothing says where this picture lies. Add extent = [left, top, right, bottom].",
            );
        }
        check_events(&self.events, &self.moves, found);
    }
}
