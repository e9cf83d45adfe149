//! The parts of a draft's map that are drawn and painted, read however unfinished the draft is.

use serde::de::DeserializeOwned;

use crate::engine::army::Colour;
use crate::engine::board::{Lattice, Point, Rect, Tiling, point};
use crate::engine::campaign::{Cover, GridFile, Scenery, SideId};
use crate::engine::fault::{Fault, Findings, Result};
use crate::present::draw::plan::PlanCountry;
use crate::storage::files::Tree;

const GRID_ROWS: &str = "map.grid.rows";
pub(super) const GRID_SIDES: &str = "map.grid.sides";
pub(super) const TERRITORY: &str = "map.territory.rows";

fn part<T: DeserializeOwned>(tree: &Tree, key: &str) -> Option<T> {
    tree.get(key)?.clone().try_into().ok()
}

fn number_of(ids: &[String], id: &str) -> Result<usize> {
    ids.iter().position(|own| own == id).ok_or_else(|| Fault::new("It has gone."))
}

/// `None` unless the map is drawn to scale. The draft's own check tells of any faults.
pub(super) fn country_of(tree: &Tree) -> Option<PlanCountry> {
    let ignored = &mut Findings::default();
    let side_ids: Vec<String> = tree.column("sides", "id").into_iter().take(SideId::MOST).collect();
    let find_side = |id: &str| number_of(&side_ids, id).map(SideId::at);
    let is_sound = |scenery: &Scenery| {
        let mut found = Findings::default();
        scenery.check(|_| Ok(SideId::default()), &mut found);
        found.0.is_empty()
    };
    let scenery: Scenery = part(tree, "map.scenery").filter(is_sound).unwrap_or_default();
    let file: Option<GridFile> = part(tree, "map.grid");
    let grid = file.as_ref().map(|file| file.cover(ignored));
    let places = tree.column("map.places", "id");
    let territory = scenery.extent.filter(|_| grid.is_none() && tree.has(TERRITORY)).map(|extent| {
        let shape = (Tiling::Squares, Some(Rect::from(extent)));
        Lattice::from_runs(("", &tree.texts(TERRITORY)), shape, |id| number_of(&places, id), ignored)
    });
    let owners: Vec<Option<SideId>> =
        tree.column("map.places", "side").iter().map(|side| find_side(side).ok()).collect();
    let nations = match file.zip(grid.as_ref()) {
        Some((file, grid)) => Some(file.countries(grid, find_side, ignored)),
        None => territory.as_ref().map(|territory| territory.with(|_, &place| owners[place?])),
    };
    let sides = side_ids.iter().map(|id| (id.clone(), colour(tree, id).unwrap_or(Colour::BLACK))).collect();
    let has_provinces = territory.is_some() && tree.is_on("map.territory.provinces");
    (grid.is_some() || scenery.extent.is_some()).then_some(PlanCountry {
        scenery,
        grid,
        nations,
        territory,
        has_provinces,
        sides,
    })
}

/// A cell that cannot be entered loses its name.
pub(super) fn set_grid(tree: &mut Tree, grid: &Lattice<Cover>) {
    let open: std::collections::BTreeSet<String> =
        grid.numbers_where(|cover| cover.terrain().is_some()).into_iter().map(|cell| grid.name(cell)).collect();
    tree.retain("map.places", |place| {
        place.get("id").and_then(|id| id.as_str()).is_some_and(|id| open.contains(&id.to_uppercase()))
    });
    tree.set(GRID_ROWS, grid.letters());
}

pub(super) fn position(tree: &Tree, key: &str) -> Point {
    let [x, y] = [0, 1].map(|axis| {
        tree.number(&format!("{key}.at.{axis}")).filter(|number| number.abs() <= 1000.0).unwrap_or(0.0) as f32
    });
    point(x, y)
}

pub(super) fn colour(tree: &Tree, side: &str) -> Option<Colour> {
    Colour::try_from(tree.text(&format!("{}.colour", tree.find("sides", "id", side)?)).to_owned()).ok()
}
