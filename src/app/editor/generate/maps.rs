//! A new map: a country, a Hare & Hounds board, or a blank sheet.

use toml::toml;

use super::{CampaignShape, Cook, Posts, Recipe};
use crate::app::editor::values::{coordinates, table};
use crate::engine::board::{Lattice, Point, point};
use crate::engine::campaign::Cover;
use crate::engine::fault::Result;
use crate::engine::text::slug;

impl Cook<'_> {
    pub(super) fn map(&mut self) -> Result<Posts> {
        let Recipe { shape, kind, columns, rows, sides, .. } = self.recipe;
        self.tree.set(
            "map",
            toml! {
                terrain = "two-d10"
                moves = { method = "dice", halve-up-to = 0 }
                places = []
                [garrisons]
                capital = [{ name = "City Guard", type = "infantry", quality = "poor", count = 2 }]
                town = [{ name = "Town Militia", type = "infantry", quality = "poor" }]
            },
        );
        let span = if kind.tiling().is_some() { columns.max(rows) } else { self.recipe.towns().isqrt() * 2 };
        self.tree.set("calendar.last-turn", (4 * span).max(30) as i64);
        match (shape, kind.tiling()) {
            (CampaignShape::HareAndHounds, _) => return Ok(self.lattice()),
            (CampaignShape::Blank, Some(tiling)) => {
                self.set_grid(&Lattice::grid(tiling, columns, rows).with(|_, _| Cover::Open));
            }
            (CampaignShape::Blank, None) => {
                self.tree.set("map.scenery.extent", vec![-1, -1, columns as i64 * 2 - 1, rows as i64 * 2 - 1]);
            }
            _ => return self.country(Default::default()),
        }
        Ok(vec![Vec::new(); sides])
    }

    /// Columns of places between two ends, with diagonals through every second one.
    fn lattice(&mut self) -> Posts {
        let Recipe { columns, rows, .. } = self.recipe;
        let middle = (rows - 1) as f32 / 2.0;
        let inner = (0..columns).flat_map(|column| (0..rows).map(move |row| point(column as f32 + 1.0, row as f32)));
        let spots: Vec<Point> =
            [point(0.0, middle)].into_iter().chain(inner).chain([point(columns as f32 + 1.0, middle)]).collect();
        let is_end = |at: Point| at.x == 0.0 || at.x > columns as f32;
        let is_hub = |at: Point| (at.x + at.y) as usize % 2 == 1 && at.y as usize % 2 == 1;
        self.linked(&spots, |one, two| match ((one.x - two.x).abs(), (one.y - two.y).abs()) {
            (1.0, down) if is_end(one) || is_end(two) => down <= 1.0,
            (1.0, 1.0) => is_hub(one) || is_hub(two),
            (across, down) => across + down == 1.0,
        })
    }

    /// The capitals are as far apart as they can be, and each side has the places nearest to its own.
    fn linked(&mut self, spots: &[Point], are_linked: impl Fn(Point, Point) -> bool) -> Posts {
        let mut ids = Vec::new();
        for &at in spots {
            let name = self.place_name();
            let at = coordinates(at);
            let id = slug(&name);
            ids.push(id.clone());
            self.tree.push("map.places", table([("id", id.into()), ("name", name.into()), ("at", at)]));
        }
        for (one, two) in (0..spots.len()).flat_map(|one| (0..one).map(move |two| (two, one))) {
            if are_linked(spots[one], spots[two]) {
                self.tree.push("map.links", vec![ids[one].as_str(), &ids[two]]);
            }
        }
        let mut countries = vec![vec![0]];
        let gap = |one: usize, two: usize| ((spots[one] - spots[two]).length() * 100.0) as u32;
        while countries.len() < self.recipe.sides {
            let furthest = (0..spots.len()).max_by_key(|&place| countries.iter().map(|own| gap(own[0], place)).min());
            countries.push(Vec::from_iter(furthest));
        }
        for side in (0..countries.len()).cycle().take(countries.len() * (spots.len() / countries.len() - 1).min(2)) {
            let free = (0..spots.len()).filter(|place| !countries.iter().any(|own| own.contains(place)));
            let nearest = free.min_by_key(|&place| (gap(countries[side][0], place) as i64 - 110).abs());
            countries[side].extend(nearest);
        }
        for (side, (order, place)) in
            countries.iter().enumerate().flat_map(|(side, own)| own.iter().enumerate().map(move |place| (side, place)))
        {
            self.tree.set(&format!("map.places.{place}.side"), self.side(side));
            self.tree.set(&format!("map.places.{place}.rank"), if order == 0 { "capital" } else { "town" });
        }
        countries.iter().map(|own| own.iter().map(|&place| Some(ids[place].clone())).collect()).collect()
    }
}
