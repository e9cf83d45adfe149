//! Writes a new country into a design, and gives everything in it a name.

use toml::{Table, Value};

use super::{CampaignShape, Cook, MapKind, Posts};
use crate::app::editor::values::{coordinates, edges, line, table};
use crate::engine::board::shapes::length;
use crate::engine::board::{Lattice, Point, Rect, Terrain, Tiling};
use crate::engine::campaign::Cover;
use crate::engine::country::{Country, Gridded, Locked, Wishes};
use crate::engine::fault::Result;
use crate::engine::text::slug;
use crate::storage::files::Tree;

/// So many fill a sheet of the usual size. More get a larger one.
const PLACES_ON_A_SHEET: f32 = 52.0;
/// Shorter rivers have no names.
const SHORTEST_NAMED: f32 = 3.6;
/// A grid with fewer columns has no cells to spare for a title.
const NARROWEST_WITH_FURNITURE: usize = 16;

impl Cook<'_> {
    fn grid(&self) -> Option<Lattice<()>> {
        Some(Lattice::grid(self.recipe.kind.tiling()?, self.recipe.columns, self.recipe.rows))
    }

    pub(super) fn wishes(&self, locked: Locked) -> Wishes {
        let recipe = self.recipe;
        let sheet = self.grid().map(|grid| grid.area.grown(0.6));
        let is_roomy = recipe.shape == CampaignShape::Country && recipe.columns >= NARROWEST_WITH_FURNITURE;
        Wishes {
            nature: recipe.nature,
            nations: recipe.sides,
            towns: recipe.towns(),
            aspect: sheet.map_or(1.5, |sheet| sheet.width / sheet.height),
            has_furniture: sheet.is_none() || is_roomy,
            locked,
        }
    }

    pub(super) fn country(&mut self, locked: Locked) -> Result<Posts> {
        let wishes = self.wishes(locked);
        let own = wishes.extent();
        let grid = self.grid();
        let scale = (wishes.towns as f32 / PLACES_ON_A_SHEET).sqrt().max(1.0);
        let sheet = grid
            .as_ref()
            .map_or(Rect::new(0.0, 0.0, own.width * scale, own.height * scale), |grid| grid.area.grown(0.6));
        let is_all_open = self.recipe.shape != CampaignShape::Country;
        let (country, gridded) = wishes.granted(self.recipe.seed, |mut country| {
            let Some(grid) = &grid else { return Some((country, None)) };
            let area = Rect::holding(grid.area.corners().into_iter().map(|corner| sheet.carried_to(own, corner)));
            let gridded = country.gridded((grid.tiling, grid.columns, grid.rows), area, is_all_open)?;
            Some((country, Some(gridded)))
        })?;
        let ids = self.places(&country, gridded.as_ref(), sheet);
        match gridded {
            Some(Gridded { cover, nations, .. }) => {
                self.set_grid(&cover);
                self.tree.set("map.grid.sides", nations.runs(|nation| self.side(nation)));
            }
            None => self.join_places(&country, &ids),
        }
        self.scenery(&country, sheet);
        if self.recipe.kind.tiling().is_none() {
            self.tree.set("map.scenery.cover", country.cover.letters());
        }
        let posts = |nation| {
            let own = country.towns.iter().zip(&ids).filter(|(town, _)| town.nation == nation);
            own.take(3.min(wishes.towns / wishes.nations)).map(|(_, id)| Some(id.clone())).collect()
        };
        Ok((0..wishes.nations).map(posts).collect())
    }

    pub(super) fn set_grid(&mut self, cover: &Lattice<Cover>) {
        if cover.tiling == Tiling::Hexes {
            self.tree.set("map.grid.hexes", true);
        }
        self.tree.set("map.grid.rows", cover.letters());
    }

    /// Returns their ids.
    fn places(&mut self, country: &Country, gridded: Option<&Gridded>, sheet: Rect) -> Vec<String> {
        let mut ids = Vec::new();
        for (index, town) in country.towns.iter().enumerate() {
            let name = self.tongues[town.nation].place(&mut self.taken, &mut self.roller);
            let id = gridded.map_or(slug(&name), |gridded| gridded.cover.name(gridded.towns[index]));
            let mut place = table([("id", id.as_str().into()), ("name", name.into())]);
            if gridded.is_none() {
                place.insert("at".into(), coordinates(country.extent.carried_to(sheet, town.at)));
                place.insert("side".into(), self.side(town.nation).into());
            }
            if town.is_chief || self.recipe.kind == MapKind::Provinces {
                place.insert("rank".into(), if town.is_capital { "capital" } else { "town" }.into());
            }
            if gridded.is_none() && town.terrain != Terrain::Open {
                place.insert("terrain".into(), town.terrain.id().into());
            }
            self.tree.push("map.places", place);
            ids.push(id);
        }
        ids
    }

    fn join_places(&mut self, country: &Country, ids: &[String]) {
        if self.recipe.kind == MapKind::Provinces {
            self.tree.set("map.territory.provinces", true);
            // A garrison in every province would make every march a battle.
            self.tree.remove("map.garrisons.town");
            // With nothing else in the way, a weak capital would fall in the first week.
            let guard = table([("name", "City Guard".into()), ("type", "infantry".into()), ("count", 6.into())]);
            self.tree.set("map.garrisons.capital", vec![guard]);
        } else {
            for road in &country.roads {
                self.tree.push("map.links", vec![ids[road.towns.0].as_str(), &ids[road.towns.1]]);
            }
        }
        self.tree.set("map.territory.rows", country.territory.runs(|town| ids[town].clone()));
    }

    /// A short word in the style of whoever lives there.
    fn local_word(&mut self, country: &Country, at: Point) -> String {
        let nation = country.territory.at(at).copied().flatten().map_or(0, |town| country.towns[town].nation);
        self.tongues[nation].short_word(&self.tongues[nation].beginnings, &mut self.taken, &mut self.roller)
    }

    fn scenery(&mut self, country: &Country, sheet: Rect) {
        let on_sheet = |at: Point| country.extent.carried_to(sheet, at);
        let feature =
            |points: &[Point]| table([("line", line(&points.iter().copied().map(on_sheet).collect::<Vec<_>>()))]);
        self.tree.set("map.scenery.engraved", true);
        self.tree.set("map.scenery.extent", edges(sheet));
        let furniture = &country.furniture;
        for (key, rect) in [("title-at", furniture.title), ("key-at", furniture.key), ("compass-at", furniture.compass)]
        {
            rect.into_iter()
                .for_each(|rect| self.tree.set(&format!("map.scenery.{key}"), coordinates(on_sheet(rect.centre()))));
        }
        for (nation, &(at, breadth)) in furniture.nations.iter().enumerate() {
            let name = self.tree.text(&format!("sides.{nation}.name")).to_uppercase();
            let mut label = label(name, on_sheet(at), (breadth * 2.7).clamp(16.0, 28.0));
            label.insert("side".into(), self.side(nation).into());
            self.tree.push("map.scenery.labels", label);
        }
        if let Some(at) = furniture.sea {
            let name = self.local_word(country, at);
            self.tree.push("map.scenery.labels", label(format!("{name} Sea"), on_sheet(at), 25.0));
        }
        country.coasts.iter().for_each(|coast| _ = self.tree.push("map.scenery.lands", feature(coast)));
        for crest in &country.ranges {
            let mut range = feature(crest);
            range.insert(
                "name".into(),
                format!("{} Mountains", self.local_word(country, crest[crest.len() / 2])).into(),
            );
            self.tree.push("map.scenery.ranges", range);
        }
        for river in &country.rivers {
            let mut own = feature(&river.course);
            own.insert("width".into(), Tree::figure(river.width.into()));
            if length(&river.course) >= SHORTEST_NAMED {
                own.insert("name".into(), format!("R. {}", self.local_word(country, river.course[0])).into());
            }
            self.tree.push("map.scenery.rivers", own);
        }
        country.roads.iter().for_each(|road| _ = self.tree.push("map.scenery.roads", feature(&road.line)));
    }
}

/// `middle` is that of its letters, not of their baseline.
fn label(text: String, middle: Point, size: f32) -> Table {
    table([
        ("text", text.into()),
        ("at", coordinates(middle.offset(0.0, size / 150.0))),
        ("size", Value::Integer(size as i64)),
    ])
}
