//! A new map: linked places, or a grid.

use toml::toml;

use super::{CampaignShape, Cook, Posts, Recipe};
use crate::app::editor::values::{coordinates, row_text, table};
use crate::engine::board::{Point, point};
use crate::engine::text::slug;
use crate::storage::files::Tree;

impl Cook<'_> {
    pub(super) fn map(&mut self) -> Posts {
        let Recipe { shape, columns, rows, sides, .. } = self.recipe;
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
        self.tree.set("calendar.last-turn", (4 * columns.max(rows)).max(30) as i64);
        match shape {
            CampaignShape::Squares | CampaignShape::Hexes => self.grid(),
            CampaignShape::HareAndHounds => self.lattice(),
            CampaignShape::Places => self.scatter(),
            _ => {
                self.tree.set("map.scenery.extent", vec![-1, -1, columns as i64 * 2 - 1, rows as i64 * 2 - 1]);
                vec![Vec::new(); sides]
            }
        }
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

    /// Two places are linked unless a third lies between them, which leaves no crossings and no place cut off.
    fn scatter(&mut self) -> Posts {
        let Recipe { columns, rows, .. } = self.recipe;
        let mut near = |step: usize| step as f32 * 2.0 + self.roller.between(-0.5, 0.5);
        let spots: Vec<Point> =
            (0..columns * rows).map(|index| point(near(index / rows), near(index % rows))).collect();
        self.tree.set(
            "map.scenery.extent",
            [-1.3, -1.2, columns as f64 * 2.0 - 0.7, rows as f64 * 2.0 - 0.6].map(Tree::figure).to_vec(),
        );
        let is_between = |one: Point, two: Point, other: Point| (one - other).dot(two - other) < -0.001;
        let posts = self.linked(&spots, |one, two| {
            (one - two).length() < 4.5 && !spots.iter().any(|&other| is_between(one, two, other))
        });
        for place in
            self.tree.keys_of("map.places").filter(|place| !self.tree.has(&format!("{place}.rank"))).collect::<Vec<_>>()
        {
            if let Some(terrain) = self.roller.pick(&["wood", "wood", "hill", "river"]) {
                self.tree.set(&format!("{place}.terrain"), terrain);
            }
        }
        posts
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

    /// Each side has a band of columns, with its capital and two towns in it.
    fn grid(&mut self) -> Posts {
        let Recipe { shape, columns, rows, sides, .. } = self.recipe;
        let mut cells = vec![vec!['.'; columns]; rows];
        for _ in 0..columns * rows / 7 {
            let letter = self.roller.pick(&['f', 'f', 'f', 'h', 'h', 'm', 's']).unwrap_or('.');
            let mut row = self.roller.below(rows);
            let mut column = self.roller.below(columns);
            for _ in 0..=self.roller.below(4) {
                cells[row][column] = letter;
                (row, column) = if self.roller.below(2) == 0 {
                    ((row + 1).min(rows - 1), column)
                } else {
                    (row, (column + 1).min(columns - 1))
                };
            }
        }
        let letter = |column: usize| char::from(b'A' + column as u8).to_string();
        let mut posts = Posts::new();
        for side in 0..sides {
            let first = columns * side / sides;
            let last = columns * (side + 1) / sides - 1;
            self.tree.set(&format!("map.grid.countries.{}", self.side(side)), vec![letter(first), letter(last)]);
            let middle = (first + last + usize::from(2 * side >= sides)) / 2;
            let home = if side == 0 {
                (first + middle) / 2
            } else if side + 1 == sides {
                (middle + last).div_ceil(2)
            } else {
                middle
            };
            let mut towns = vec![(home, rows / 2), (middle, rows / 6), (middle, rows - 1 - rows / 6)];
            towns.truncate(rows.min(3));
            for (order, &(column, row)) in towns.iter().enumerate() {
                let id = format!("{}{}", letter(column), row + 1);
                let name = self.place_name();
                let rank = if order == 0 { "capital" } else { "town" };
                cells[row][column] = '.';
                self.tree.push("map.places", table([("id", id.into()), ("name", name.into()), ("rank", rank.into())]));
            }
            posts.push(towns.iter().map(|&(column, row)| Some(format!("{}{}", letter(column), row + 1))).collect());
        }
        if shape == CampaignShape::Hexes {
            self.tree.set("map.grid.hexes", true);
        }
        self.tree.set("map.grid.rows", cells.iter().map(|row| row_text(row)).collect::<Vec<_>>());
        posts
    }
}
