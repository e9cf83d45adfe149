//! Throws a design's country again, all but the parts that the player has locked. Its sides, armies and rules stay.

use toml::Value;

use super::{CampaignShape, Cook, MapKind, Recipe};
use crate::app::editor::Names;
use crate::app::editor::map_parts::country_of;
use crate::engine::board::shapes::points;
use crate::engine::board::{Lattice, Point, Rect, Tiling};
use crate::engine::campaign::{Cover, Feature};
use crate::engine::country::{Locked, Nature, River};
use crate::engine::dice::Seed;
use crate::engine::fault::{Findings, Result, refuse};
use crate::present::draw::plan::PlanCountry;
use crate::storage::files::Tree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CountryPart {
    Coast,
    Ranges,
    Rivers,
    Woods,
}

impl CountryPart {
    pub const ALL: [CountryPart; 4] = [Self::Coast, Self::Ranges, Self::Rivers, Self::Woods];

    pub fn name(self) -> &'static str {
        ["The coast", "The ranges", "The rivers", "Woods, hills and marsh"][self as usize]
    }

    fn keys(self) -> &'static [&'static str] {
        [&["lands", "lakes"][..], &["ranges"], &["rivers"], &[]][self as usize]
    }

    /// What must stay if this does: a river runs from a range to the sea, and a range stands on land.
    pub fn rests_on(self) -> &'static [CountryPart] {
        [&[][..], &[Self::Coast], &[Self::Coast, Self::Ranges], &[Self::Coast]][self as usize]
    }
}

impl Recipe {
    pub fn throw_again(tree: &Tree, locked: &[CountryPart], nature: Nature, seed: Seed, names: &Names) -> Result<Tree> {
        let Some((old, sheet)) =
            country_of(tree).and_then(|old| old.scenery.extent.map(|sheet| (old, Rect::from(sheet))))
        else {
            refuse!("This map has no country to throw again. Put right its faults first.")
        };
        let kind = match old.grid.as_ref().map(|grid| grid.tiling) {
            Some(Tiling::Hexes) => MapKind::Hexes,
            Some(Tiling::Squares) => MapKind::Squares,
            None if old.has_provinces => MapKind::Provinces,
            None => MapKind::Places,
        };
        let usual = Recipe::of(CampaignShape::Country, Some(kind), old.sides.len(), seed);
        let (columns, rows) = old.grid.as_ref().map_or((usual.columns, usual.rows), |grid| (grid.columns, grid.rows));
        let recipe = Recipe { columns, rows, nature, ..usual };
        let counts = recipe.place_counts();
        let recipe =
            Recipe { places: Some(tree.list("map.places").len().clamp(*counts.start(), *counts.end())), ..recipe };
        recipe.check()?;
        let mut cook = Cook::new(recipe, names, tree.clone())?;
        cook.keep_tongues();
        for key in ["scenery", "places", "links", "sea-links", "territory", "grid"] {
            cook.tree.remove(&format!("map.{key}"));
        }
        let is_locked = |part| locked.iter().any(|own| *own == part || own.rests_on().contains(&part));
        let own = cook.wishes(Locked::default()).extent();
        let posts = cook.country(kept(&old, is_locked, |at| sheet.carried_to(own, at)))?;
        if cook.tree.get("map.scenery.extent") == tree.get("map.scenery.extent") {
            // With the names that the player gave them.
            for key in CountryPart::ALL.into_iter().filter(|&part| is_locked(part)).flat_map(CountryPart::keys) {
                let key = format!("map.scenery.{key}");
                tree.get(&key).cloned().into_iter().for_each(|value: Value| cook.tree.set(&key, value));
            }
        }
        cook.post_formations(posts);
        Ok(cook.tree)
    }
}

fn kept(old: &PlanCountry, is_locked: impl Fn(CountryPart) -> bool, carried: impl Fn(Point) -> Point) -> Locked {
    let all = |line: Vec<Point>| line.into_iter().map(&carried).collect::<Vec<_>>();
    let line = |feature: &Feature| all(points(&feature.line));
    let drawn = |features: &'_ [Feature]| {
        features.iter().filter(|feature| feature.line.len() > 1).map(line).collect::<Vec<_>>()
    };
    let scenery = &old.scenery;
    let cover = old.grid.clone().or_else(|| scenery.cover(&mut Findings::default())).map(|cover| {
        let growing =
            |&own: &Cover| if matches!(own, Cover::Forest | Cover::Hills | Cover::Marsh) { own } else { Cover::Open };
        Lattice { area: Rect::holding(all(cover.area.corners())), ..cover.with(|_, own| growing(own)) }
    });
    let rivers = || drawn(&scenery.rivers).into_iter().map(|course| River { course, width: 1.0 }).collect();
    Locked {
        coasts: is_locked(CountryPart::Coast).then(|| scenery.coasts().into_iter().map(all).collect()),
        ranges: is_locked(CountryPart::Ranges).then(|| drawn(&scenery.ranges)),
        rivers: is_locked(CountryPart::Rivers).then(rivers),
        cover: cover.filter(|_| is_locked(CountryPart::Woods)),
    }
}

impl Cook<'_> {
    /// A nation that still has a name that we gave it goes on speaking that tongue.
    fn keep_tongues(&mut self) {
        self.taken = self.tree.column("sides", "name");
        for (side, name) in self.taken.iter().enumerate() {
            let speaks = |tongue: &Names| tongue.nations.split(',').any(|own| own.trim() == name);
            if let Some(found) = self.tongues.iter().position(speaks).filter(|_| !speaks(&self.tongues[side])) {
                self.tongues.swap(side, found);
            }
        }
    }

    /// Each side's formations go to its new towns, the chief first. One with no town to itself comes on later.
    fn post_formations(&mut self, posts: super::Posts) {
        for (side, posts) in posts.into_iter().enumerate() {
            let side = self.side(side);
            let mut posts = posts.into_iter().flatten();
            for formation in self.tree.keys_of("formations") {
                let key = format!("{formation}.place");
                if self.tree.text(&format!("{formation}.side")) == side && self.tree.remove(&key).is_some() {
                    posts.next().into_iter().for_each(|place| self.tree.set(&key, place));
                }
            }
        }
    }
}
