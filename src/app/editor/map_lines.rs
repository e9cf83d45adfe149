//! Drawing and dragging a map's coasts, rivers, roads, ranges and names.

use toml::Value;

use super::map_parts::{country_of, position, set_grid};
use super::values::{coordinates, line, table};
use crate::engine::board::Point;
use crate::engine::board::shapes::{OverlayRule, area, combined, dotted, eased, gap, length, points, thinned};
use crate::engine::campaign::{Cover, Feature, Scenery};
use crate::present::draw::plan::PlanCountry;
use crate::storage::files::Tree;

const ROADS: &str = "map.scenery.roads";
const LABELS: &str = "map.scenery.labels";
/// A road that ends this near to a place ends at it.
const AT_A_PLACE: f32 = 0.05;
/// The points of a line that is drawn are so many parts of the map's width apart.
const STEPS_ACROSS: f32 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineKind {
    River,
    Road,
    Range,
    Coast,
    Lake,
}

/// Something on a map that has been picked.
#[derive(Clone, Debug, PartialEq)]
pub struct MapMark {
    pub key: String,
    pub title: &'static str,
    /// The name of its fields in the form.
    pub fields: &'static str,
    kind: Option<LineKind>,
}

impl LineKind {
    const ALL: [LineKind; 5] = [Self::River, Self::Road, Self::Range, Self::Coast, Self::Lake];

    fn list(self) -> String {
        format!("map.scenery.{}", ["rivers", "roads", "ranges", "lands", "lakes"][self as usize])
    }

    fn features(self, scenery: &Scenery) -> &[Feature] {
        [&scenery.rivers, &scenery.roads, &scenery.ranges, &scenery.lands, &scenery.lakes][self as usize]
    }

    fn mark(self, key: String) -> MapMark {
        let (title, fields) =
            [("A river", "river"), ("A road", ""), ("A range", "range"), ("A coast", ""), ("A lake", "")]
                [self as usize];
        MapMark { key, title, fields, kind: Some(self) }
    }

    /// On a grid, the cells under a river or a range follow it.
    fn follow_on_grid(self, tree: &mut Tree, country: &PlanCountry, old: &[Point], new: &[Point]) -> Option<()> {
        let (kinds, over): (&[Cover], &[Cover]) = match self {
            Self::River => (&[Cover::River], &[Cover::Open]),
            Self::Range => {
                (&[Cover::Mountains, Cover::Peaks], &[Cover::Open, Cover::Forest, Cover::Hills, Cover::Marsh])
            }
            _ => return None,
        };
        let mut grid = country.grid.clone()?;
        for (line, from, to) in [(old, kinds, Cover::Open), (new, over, kinds[0])] {
            for cell in grid.along(line) {
                grid.cells[cell] = if from.contains(&grid.cells[cell]) { to } else { grid.cells[cell] };
            }
        }
        set_grid(tree, &grid);
        Some(())
    }
}

impl MapMark {
    fn label(key: String) -> Self {
        Self { key, title: "A name", fields: "label", kind: None }
    }

    /// Its line, or the one point of a name.
    pub fn outline(&self, tree: &Tree) -> Vec<Point> {
        match self.kind {
            Some(_) => line_at(tree, &self.key),
            None => vec![position(tree, &self.key)],
        }
    }

    pub fn remove(&self, tree: &mut Tree) {
        if let Some((kind, country)) = self.kind.zip(country_of(tree)) {
            kind.follow_on_grid(tree, &country, &self.outline(tree), &[]);
        }
        tree.remove(&self.key);
    }
}

fn line_at(tree: &Tree, key: &str) -> Vec<Point> {
    let pairs = tree.get(&format!("{key}.line")).and_then(|line| line.clone().try_into::<Vec<[f32; 2]>>().ok());
    points(&pairs.unwrap_or_default())
}

fn step(country: &PlanCountry) -> f32 {
    country.scenery.sheet(country.grid.as_ref().map(|grid| grid.area)).width / STEPS_ACROSS
}

/// A stroke without the hand's tremor.
fn steadied(stroke: &[Point], step: f32) -> Vec<Point> {
    eased(&thinned(&dotted(stroke, step), step))
}

/// A road that is drawn from one linked place to another is the road between them, and links them if need be.
pub(super) fn draw(tree: &mut Tree, country: &PlanCountry, kind: LineKind, stroke: &[Point]) -> Option<MapMark> {
    let step = step(country);
    let mut course = Some(steadied(stroke, step)).filter(|course| length(course) > 2.0 * step)?;
    let place_near = |at: Point| {
        let places = tree.keys_of("map.places").filter(|_| kind == LineKind::Road && country.grid.is_none());
        let near = places.map(|key| (tree.text(&format!("{key}.id")).to_owned(), position(tree, &key)));
        near.filter(|place| (place.1 - at).length() < 2.5 * step).min_by_key(|place| (place.1 - at).length().to_bits())
    };
    let last = course.len() - 1;
    if let Some((from, to)) = place_near(course[0]).zip(place_near(course[last])).filter(|(from, to)| from.0 != to.0) {
        (course[0], course[last]) = (from.1, to.1);
        remove_roads(tree, &[from.1, to.1]);
        if !country.has_provinces {
            link(tree, &[from.0.into(), to.0.into()]);
        }
    }
    kind.follow_on_grid(tree, country, &[], &course);
    Some(kind.mark(tree.push(&kind.list(), table([("line", line(&course))]))))
}

pub(super) fn add_label(tree: &mut Tree, at: Point) -> MapMark {
    MapMark::label(
        tree.push(LABELS, table([("text", "A new name".into()), ("at", coordinates(at)), ("size", 22.into())])),
    )
}

/// Adds what a loop encloses to the land, or takes it away. On a map that is all land, the first land to be drawn is an
/// island.
pub(super) fn move_coast(tree: &mut Tree, country: &PlanCountry, stroke: &[Point], is_land: bool) -> Option<()> {
    let step = step(country);
    let sheet = country.scenery.sheet(country.grid.as_ref().map(|grid| grid.area));
    // A stroke along the frame means to run off the map.
    let outwards = |at: Point| match sheet.grown(-step / 2.0).contains(at) {
        true => at,
        false => sheet.carried_to(sheet.grown(6.0 * step), at),
    };
    let closed: Vec<Point> = stroke.iter().chain(stroke.first()).copied().map(outwards).collect();
    let drawn = Some(steadied(&closed, step)).filter(|ring| area(ring).abs() > step * step)?;
    let mut old = country.scenery.coasts();
    if old.is_empty() && !is_land {
        old.push(sheet.grown(4.0 * step).corners());
    }
    let patches = combined(&old, if is_land { OverlayRule::Union } else { OverlayRule::Difference }, &[drawn]);
    let feature = |ring: &Vec<Point>| {
        let round: Vec<Point> = ring.iter().chain(ring.first()).copied().collect();
        let mut even = thinned(&dotted(&round, step * 1.5), step * 0.5);
        even.pop();
        Value::from(table([("line", line(&even))]))
    };
    let lands: Vec<Value> = patches.iter().filter_map(|patch| patch.first()).map(feature).collect();
    let lakes: Vec<Value> = patches.iter().flat_map(|patch| patch.iter().skip(1)).map(feature).collect();
    tree.set(&LineKind::Coast.list(), Some(lands).filter(|lands| !lands.is_empty())?);
    tree.set(&LineKind::Lake.list(), lakes);
    Some(())
}

/// Picks what the stroke starts on, and drags it to where the stroke ends.
pub(super) fn reshape(tree: &mut Tree, country: &PlanCountry, stroke: &[Point], reach: f32) -> Option<MapMark> {
    let (from, to) = (*stroke.first()?, *stroke.last()?);
    let scenery = &country.scenery;
    let step = step(country);
    let labels = scenery.labels.iter().zip(tree.keys_of(LABELS)).map(|(label, key)| {
        let size = label.size * step / 10.0;
        let half = Point::towards(label.angle.to_radians()) * (size * 0.36 * label.text.chars().count() as f32);
        let middle = Point::from(label.at).offset(0.0, -size * 0.3);
        (gap(&[middle - half, middle + half], from) - size * 0.5, MapMark::label(key))
    });
    let lines = LineKind::ALL.into_iter().flat_map(|kind| {
        let broad = if kind == LineKind::Range { 1.5 * step } else { 0.0 };
        let own = kind.features(scenery).iter().zip(tree.keys_of(&kind.list()));
        own.map(move |(feature, key)| (gap(&points(&feature.line), from) - broad, kind.mark(key)))
    });
    let nearest = labels.chain(lines).filter(|found| found.0 <= reach).min_by(|one, two| one.0.total_cmp(&two.0));
    let Some((_, mark)) = nearest else {
        let furniture =
            [("title-at", scenery.title_at), ("key-at", scenery.key_at), ("compass-at", scenery.compass_at)];
        let mut placed = furniture.into_iter().filter_map(|(key, at)| Some((key, Point::from(at?))));
        let (key, at) = placed.find(|&(_, at)| (at - from).length() < 5.0 * step && from != to)?;
        tree.set(&format!("map.scenery.{key}"), coordinates(at + (to - from)));
        return None;
    };
    let old = mark.outline(tree);
    match mark.kind {
        _ if from == to => {}
        None => tree.set(&format!("{}.at", mark.key), coordinates(old[0] + (to - from))),
        Some(kind) => {
            let mut new = thinned(&pulled(&dotted(&old, 1.5 * step), from, to, 5.0 * step), step * 0.4);
            if kind == LineKind::Road && new.len() > 2 {
                let last = new.len() - 1;
                (new[0], new[last]) = (old[0], old[old.len() - 1]);
            }
            kind.follow_on_grid(tree, country, &old, &new);
            tree.set(&format!("{}.line", mark.key), line(&new));
            follow_coast_on_grid(tree, country, kind);
        }
    }
    Some(mark)
}

/// The cells that a coast has been dragged over become land or water.
fn follow_coast_on_grid(tree: &mut Tree, old: &PlanCountry, kind: LineKind) -> Option<()> {
    let grid = old.grid.as_ref().filter(|_| matches!(kind, LineKind::Coast | LineKind::Lake))?;
    let [before, after] = [old.scenery.coasts(), country_of(tree)?.scenery.coasts()];
    let [before, after] =
        [before, after].map(|coasts| grid.sampling(crate::engine::board::shapes::inside(&coasts)).cells);
    let cover = |cell: usize, &own: &Cover| match (before[cell], after[cell]) {
        (true, false) => Cover::Water,
        (false, true) if own == Cover::Water => Cover::Open,
        _ => own,
    };
    set_grid(tree, &grid.with(cover));
    Some(())
}

/// The line with one point dragged, and those about it less and less. A longer pull takes more of it along.
fn pulled(line: &[Point], from: Point, to: Point, least_reach: f32) -> Vec<Point> {
    let reach = least_reach.max(1.6 * (to - from).length());
    let follow = |&at: &Point| {
        let near = (1.0 - (at - from).length() / reach).max(0.0);
        at + (to - from) * (near * near * (3.0 - 2.0 * near))
    };
    line.iter().map(follow).collect()
}

fn ends_at(road: &[Point], at: Point) -> bool {
    [road.first(), road.last()].into_iter().flatten().any(|&end| (end - at).length() < AT_A_PLACE)
}

pub(super) fn move_road_ends(tree: &mut Tree, from: Point, to: Point) {
    for key in tree.keys_of(ROADS) {
        let mut road = line_at(tree, &key);
        if ends_at(&road, from) {
            if !ends_at(&road[..1], from) {
                road.reverse();
            }
            let last = (road.len() - 1).max(1) as f32;
            let follow = |(index, &at): (usize, &Point)| at + (to - road[0]) * (1.0 - index as f32 / last);
            tree.set(&format!("{key}.line"), line(&road.iter().enumerate().map(follow).collect::<Vec<_>>()));
        }
    }
}

/// Those that have an end at each of these spots.
pub(super) fn remove_roads(tree: &mut Tree, ends: &[Point]) {
    for key in tree.keys_of(ROADS).rev() {
        let road = line_at(tree, &key);
        if ends.iter().all(|&end| ends_at(&road, end)) {
            tree.remove(&key);
        }
    }
}

/// When a map stops being played as provinces, its roads are the ways between its places.
pub(super) fn link_by_roads(tree: &mut Tree) {
    let places: Vec<(String, Point)> = tree
        .keys_of("map.places")
        .map(|key| (tree.text(&format!("{key}.id")).to_owned(), position(tree, &key)))
        .collect();
    for key in tree.keys_of(ROADS) {
        let road = line_at(tree, &key);
        let ends: Vec<Value> =
            places.iter().filter(|place| ends_at(&road, place.1)).map(|place| place.0.as_str().into()).collect();
        if ends.len() == 2 {
            link(tree, &ends);
        }
    }
}

fn link(tree: &mut Tree, ends: &[Value]) {
    let is_it = |link: &Value| link.as_array().is_some_and(|own| ends.iter().all(|end| own.contains(end)));
    if !["map.links", "map.sea-links"].iter().any(|list| tree.list(list).iter().any(is_it)) {
        tree.push("map.links", ends.to_vec());
    }
}
