//! What a stroke of the pointer does to a map: painting its ground and its nations, and fitting its grid to a picture.

use super::map_lines::{self, LineKind, MapMark};
use super::map_parts::position;
use super::map_parts::{GRID_SIDES, TERRITORY, country_of, set_grid};
use super::values::edges;
use crate::engine::board::shapes::{gap, inside};
use crate::engine::board::{Lattice, Point, Rect};
use crate::engine::campaign::{Cover, SideId};
use crate::engine::fault::Findings;
use crate::present::draw::plan::PlanCountry;
use crate::storage::files::Tree;

/// How finely a map that has none yet is divided, for its territory and for its woods.
const TERRITORY_CELLS: usize = 17_000;
const COVER_CELLS: usize = 3000;

#[derive(Clone, Debug, PartialEq)]
pub enum MapTool {
    /// Drags a line, a name or the title, or picks it.
    Reshape,
    Draw(LineKind),
    /// What a loop encloses becomes land, or water.
    Land,
    Sea,
    Label,
    Cover(Cover),
    /// By the id of a side, which is empty for nobody, or of a place.
    Nation(String),
    Province(String),
    /// From one corner of the grid that is drawn on the picture to the opposite one.
    FitGrid,
}

impl MapTool {
    pub fn has_brush(&self) -> bool {
        matches!(self, Self::Cover(_) | Self::Nation(_) | Self::Province(_))
    }

    /// `reach` is the brush's radius, or how near a thing must be to be picked. Returns what is then picked.
    pub fn apply(&self, tree: &mut Tree, stroke: &[Point], reach: f32) -> Option<MapMark> {
        let country = country_of(tree)?;
        let brush = Sweep { stroke, reach };
        match self {
            Self::Reshape => return map_lines::reshape(tree, &country, stroke, reach),
            Self::Draw(kind) => return map_lines::draw(tree, &country, *kind, stroke),
            Self::Label => return Some(map_lines::add_label(tree, *stroke.first()?)),
            Self::Land | Self::Sea => {
                let is_land = *self == Self::Land;
                map_lines::move_coast(tree, &country, stroke, is_land)?;
                let ring = [stroke.to_vec()];
                let mut is_inside = inside(&ring);
                let (from, to) =
                    (|own| (own == Cover::Water) == is_land, if is_land { Cover::Open } else { Cover::Water });
                let grid = country.grid?;
                set_grid(
                    tree,
                    &grid.with(|cell, &own| if from(own) && is_inside(grid.middle(cell)) { to } else { own }),
                );
            }
            Self::Cover(cover) => paint_cover(tree, country, brush, *cover)?,
            Self::Nation(side) => paint_nation(tree, country, brush, side)?,
            Self::Province(place) => {
                let place = tree.column("map.places", "id").iter().position(|own| own == place)?;
                let mut territory = territory(&country)?;
                brush.cells(&territory).into_iter().for_each(|cell| territory.cells[cell] = Some(place));
                set_territory(tree, &territory);
            }
            Self::FitGrid => fit_grid(tree, &country, Rect::holding([*stroke.first()?, *stroke.last()?]))?,
        }
        None
    }
}

#[derive(Clone, Copy)]
struct Sweep<'a> {
    stroke: &'a [Point],
    reach: f32,
}

impl Sweep<'_> {
    fn touches(self, at: Point) -> bool {
        gap(self.stroke, at) <= self.reach
    }

    /// Those that it passes through, and those whose middles it touches.
    fn cells<T>(self, lattice: &Lattice<T>) -> Vec<usize> {
        let bounds = Rect::holding(self.stroke.iter().copied()).grown(self.reach);
        let is_touched = |&cell: &usize| bounds.contains(lattice.middle(cell)) && self.touches(lattice.middle(cell));
        (0..lattice.cells.len()).filter(is_touched).chain(lattice.along(self.stroke)).collect()
    }
}

fn territory(country: &PlanCountry) -> Option<Lattice<Option<usize>>> {
    let blank = || Some(Lattice::over(country.scenery.extent?.into(), TERRITORY_CELLS).with(|_, _| None));
    country.territory.clone().or_else(blank)
}

fn set_territory(tree: &mut Tree, territory: &Lattice<Option<usize>>) {
    let ids = tree.column("map.places", "id");
    tree.set(TERRITORY, territory.runs(|place| ids[place].clone()));
}

fn paint_cover(tree: &mut Tree, country: PlanCountry, brush: Sweep, cover: Cover) -> Option<()> {
    let blank = || Some(Lattice::over(country.scenery.extent?.into(), COVER_CELLS).with(|_, _| Cover::Open));
    let mut cells = country.grid.clone().or_else(|| country.scenery.cover(&mut Findings::default())).or_else(blank)?;
    brush.cells(&cells).into_iter().for_each(|cell| cells.cells[cell] = cover);
    match country.grid {
        Some(_) => set_grid(tree, &cells),
        None => tree.set("map.scenery.cover", cells.letters()),
    }
    Some(())
}

/// A town that the brush touches changes sides, with all its land. Other land goes to that side's nearest place.
fn paint_nation(tree: &mut Tree, country: PlanCountry, brush: Sweep, side: &str) -> Option<()> {
    if let Some((mut nations, _)) = country.nations.clone().zip(country.grid.as_ref()) {
        let painted = country.sides.iter().position(|own| own.0 == side).map(SideId::at);
        for cell in brush.cells(&nations) {
            nations.cells[cell] = painted;
            tree.find("map.places", "id", &nations.name(cell))
                .into_iter()
                .for_each(|key| _ = tree.remove(&format!("{key}.side")));
        }
        tree.remove("map.grid.countries");
        tree.set(GRID_SIDES, nations.runs(|side| country.sides[side.index()].0.clone()));
        return Some(());
    }
    let spots: Vec<Point> = tree.keys_of("map.places").map(|place| position(tree, &place)).collect();
    for (place, _) in tree.keys_of("map.places").zip(&spots).filter(|&(_, &at)| brush.touches(at)) {
        match side {
            "" => _ = tree.remove(&format!("{place}.side")),
            _ => tree.set(&format!("{place}.side"), side),
        }
    }
    withdraw_formations(tree, &spots);
    let sides = tree.column("map.places", "side");
    let mut territory = territory(&country)?;
    for cell in brush.cells(&territory) {
        let at = territory.middle(cell);
        let own = (0..spots.len()).filter(|&place| sides[place] == side && !side.is_empty());
        let nearest = own.min_by_key(|&place| (spots[place] - at).length().to_bits());
        territory.cells[cell] = territory.cells[cell].filter(|&place| sides[place] == side).or(nearest);
    }
    set_territory(tree, &territory);
    Some(())
}

/// One whose place has gone to another side starts at the nearest free place of its own, or else comes on later.
fn withdraw_formations(tree: &mut Tree, spots: &[Point]) {
    let [ids, sides] = ["id", "side"].map(|key| tree.column("map.places", key));
    for formation in tree.keys_of("formations") {
        let key = format!("{formation}.place");
        let side = tree.text(&format!("{formation}.side"));
        let is_lost =
            |&place: &usize| ids[place] == tree.text(&key) && !sides[place].is_empty() && sides[place] != side;
        let Some(lost) = (0..ids.len()).find(is_lost) else { continue };
        let taken = tree.column("formations", "place");
        let free = (0..ids.len()).filter(|&place| sides[place] == side && !taken.contains(&ids[place]));
        match free.min_by_key(|&place| (spots[place] - spots[lost]).length().to_bits()) {
            Some(place) => tree.set(&key, ids[place].as_str()),
            None => _ = tree.remove(&key),
        }
    }
}

fn fit_grid(tree: &mut Tree, country: &PlanCountry, drawn: Rect) -> Option<()> {
    let grid = country.grid.as_ref()?.area;
    let picture = country.scenery.picture_extent.map_or(grid, Rect::from);
    let fitted = Rect::holding(picture.corners().into_iter().map(|corner| drawn.carried_to(grid, corner)));
    // A slip of the hand would make the picture vast.
    let is_meant = drawn.width > picture.width / 8.0 && drawn.height > picture.height / 8.0;
    is_meant.then(|| tree.set("map.scenery.picture-extent", edges(fitted)))
}

/// Cells are cut off, or added, at the right and the bottom. The picture is stretched to match.
pub fn resize_grid(tree: &mut Tree, columns: usize, rows: usize) -> Option<()> {
    let country = country_of(tree)?;
    let (old, nations) = country.grid.zip(country.nations)?;
    let new = Lattice::grid(old.tiling, columns, rows);
    set_grid(tree, &new.sampling(|at| old.at(at).copied().unwrap_or(Cover::Open)));
    tree.remove("map.grid.countries");
    tree.set(GRID_SIDES, new.sampling(|at| *nations.at(at)?).runs(|side| country.sides[side.index()].0.clone()));
    let picture = Rect::from(country.scenery.picture_extent?);
    let corners = picture.corners().into_iter().map(|corner| old.area.carried_to(new.area, corner));
    tree.set("map.scenery.picture-extent", edges(Rect::holding(corners)));
    Some(())
}

pub fn clear_grid(tree: &mut Tree) -> Option<()> {
    set_grid(tree, &country_of(tree)?.grid?.with(|_, _| Cover::Open));
    Some(())
}

/// Keeps each place's land where it is when the map is given a new extent.
pub(super) fn stretch_territory(tree: &mut Tree, extent: Rect) -> Option<()> {
    let old = country_of(tree)?.territory?;
    set_territory(tree, &Lattice::over(extent, TERRITORY_CELLS).sampling(|at| *old.at(at)?));
    Some(())
}

/// The land of a side that has gone is nobody's. That of a place that has gone is shared by its neighbours.
pub(super) fn forget(old: &Tree, tree: &mut Tree) -> Option<()> {
    // A map that has been thrown again has nothing of the old one in it.
    let country =
        country_of(old).filter(|_| [GRID_SIDES, TERRITORY].iter().all(|key| old.get(key) == tree.get(key)))?;
    if let Some(nations) = country.nations.filter(|_| tree.has(GRID_SIDES)) {
        let id = |side: SideId| country.sides[side.index()].0.clone();
        let left = tree.column("sides", "id");
        tree.set(GRID_SIDES, nations.with(|_, side| side.filter(|&side| left.contains(&id(side)))).runs(id));
    }
    let ids = tree.column("map.places", "id");
    let now: Vec<Option<usize>> =
        old.column("map.places", "id").iter().map(|id| ids.iter().position(|own| own == id)).collect();
    for (place, _) in old.keys_of("map.places").zip(&now).filter(|(_, now)| now.is_none() && country.grid.is_none()) {
        map_lines::remove_roads(tree, &[position(old, &place)]);
    }
    let territory = country.territory?;
    set_territory(tree, &territory.with(|_, &place| now[place?]).filled(|cell| territory.cells[cell].is_some()));
    Some(())
}
