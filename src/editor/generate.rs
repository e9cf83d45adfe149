//! A new campaign that is ready to play, or a blank one to build on.

use toml::{Table, Value, toml};

use super::names::{Names, pick};
use crate::board::{Point, point};
use crate::dice::{Purpose, Roller, Seed};
use crate::fault::{Result, refuse};
use crate::files::{Rules, Source, Tree, find_army};
use crate::text::slug;

const LIVERIES: [(&str, &str); 6] = [
    ("#1F4E8C", "square"),
    ("#A8322A", "octagon"),
    ("#2F6B3C", "rounded"),
    ("#6A3D8A", "shield"),
    ("#9A5B13", "hexagon"),
    ("#262B33", "gable"),
];

pub(super) fn table<const N: usize>(pairs: [(&str, Value); N]) -> Table {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The colour and the outline for the next side.
pub(super) fn livery(outlines: &[String]) -> Table {
    let (colour, outline) =
        LIVERIES.into_iter().find(|livery| !outlines.iter().any(|taken| taken == livery.1)).unwrap_or(LIVERIES[0]);
    table([("colour", colour.into()), ("outline", outline.into())])
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Shape {
    HareAndHounds,
    Places,
    Squares,
    Hexes,
    Chain,
    Track,
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    pub shape: Shape,
    pub columns: usize,
    pub rows: usize,
    pub sides: usize,
    pub seed: Seed,
}

impl Shape {
    pub const ALL: [Shape; 7] =
        [Self::HareAndHounds, Self::Places, Self::Squares, Self::Hexes, Self::Chain, Self::Track, Self::Blank];

    pub fn name(self) -> &'static str {
        ["Hare & Hounds board", "Linked places", "Squares", "Hexes", "Chain of battles", "Track", "Blank map"]
            [self as usize]
    }

    pub fn is_map(self) -> bool {
        !matches!(self, Self::Chain | Self::Track)
    }
}

impl Recipe {
    pub const ACROSS: std::ops::RangeInclusive<usize> = 2..=26;

    pub fn of(shape: Shape, seed: Seed) -> Self {
        let (columns, rows) = match shape {
            Shape::HareAndHounds => (3, 3),
            Shape::Squares | Shape::Hexes => (12, 8),
            _ => (5, 4),
        };
        Self { shape, columns, rows, sides: 2, seed }
    }

    pub fn blank_scenario() -> Source {
        Source::embedded("a new scenario", include_str!("../../templates/forms/blank-scenario.toml"))
    }

    pub fn cook(self, names: &Names) -> Result<Source> {
        let is_grid = matches!(self.shape, Shape::Squares | Shape::Hexes);
        if !Self::ACROSS.contains(&self.columns) || !Self::ACROSS.contains(&self.rows) {
            refuse!("A new map is from {} to {} across and down.", Self::ACROSS.start(), Self::ACROSS.end());
        } else if !(2..=if self.shape.is_map() { 6 } else { 2 }).contains(&self.sides) {
            refuse!("A map may have two to six sides. A new chain or track has two.");
        } else if self.shape.is_map()
            && (self.columns * self.rows < 2 * self.sides || is_grid && self.columns < self.sides)
        {
            refuse!("This map is too small for {} sides. Make it wider.", self.sides);
        }
        let blank = Source::embedded("a new campaign", include_str!("../../templates/forms/blank-campaign.toml"));
        let roller = Roller::new(self.seed, Purpose::Terrain, 0);
        let mut cook = Cook { recipe: self, names, tree: blank.tree()?, roller, taken: Vec::new() };
        cook.sides();
        let posts = match self.shape {
            Shape::Chain => cook.chain(),
            Shape::Track => cook.track(),
            _ => cook.map(),
        };
        cook.armies(posts)?;
        blank.rewritten(&cook.tree)
    }
}

/// For each side, where each of its formations starts.
type Posts = Vec<Vec<Option<String>>>;

struct Cook<'a> {
    recipe: Recipe,
    names: &'a Names,
    tree: Tree,
    roller: Roller,
    taken: Vec<String>,
}

pub(super) fn written(at: Point) -> Value {
    vec![Tree::figure(at.x.into()), Tree::figure(at.y.into())].into()
}

impl Cook<'_> {
    fn place_name(&mut self) -> String {
        self.names.place(&mut self.taken, &mut self.roller)
    }

    fn side(&self, index: usize) -> String {
        self.tree.text(&format!("sides.{index}.id")).to_owned()
    }

    fn sides(&mut self) {
        for _ in 0..self.recipe.sides {
            let name = Names::fresh(&mut self.taken, "Nation", || pick(&self.names.nations, &mut self.roller));
            let (id, outlines) = (slug(&name), self.tree.column("sides", "outline"));
            let mut side = table([("id", id.into()), ("name", name.into())]);
            side.extend(livery(&outlines));
            self.tree.push("sides", side);
        }
        let (place, sides) = (self.place_name(), crate::text::joined(&self.tree.column("sides", "name"), "and"));
        self.tree.set("name", format!("The {place} War"));
        self.tree.set("summary", format!("A war between {sides}."));
        self.tree.set(
            "opening",
            format!("{sides} all claim {place}, and the armies are on the road.")
                .replace(" all claim", if self.recipe.sides == 2 { " both claim" } else { " all claim" }),
        );
    }

    fn armies(&mut self, posts: Posts) -> Result<()> {
        let rules = Rules::find(self.tree.text("rules"))?;
        let mut army = find_army("a general, 3 infantry, elite infantry, cavalry, artillery", Some(&rules))?.army;
        for (side, posts) in posts.into_iter().enumerate() {
            for (number, post) in ["I", "II", "III"].into_iter().zip(posts) {
                let (name, side) = (format!("{number} Corps"), self.side(side));
                let mut formation = table([("name", name.into()), ("side", side.into())]);
                formation.extend(post.map(|place| ("place".to_owned(), place.into())));
                let key = self.tree.push("formations", formation);
                let general = Names::fresh(&mut self.taken, "Smith", || pick(&self.names.generals, &mut self.roller));
                army.formations[0].units[0].name = format!("General {general}");
                super::add_army(&mut self.tree, &format!("{key}.units"), &army, &rules.set);
            }
        }
        Ok(())
    }

    fn map(&mut self) -> Posts {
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
            Shape::Squares | Shape::Hexes => self.grid(),
            Shape::HareAndHounds => self.lattice(),
            Shape::Places => self.scatter(),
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
            self.roller
                .pick(&["wood", "wood", "hill", "river"])
                .inspect(|&terrain| self.tree.set(&format!("{place}.terrain"), terrain));
        }
        posts
    }

    /// The capitals are as far apart as they can be, and each side has the places nearest to its own.
    fn linked(&mut self, spots: &[Point], are_linked: impl Fn(Point, Point) -> bool) -> Posts {
        let mut ids = Vec::new();
        for &at in spots {
            let (name, at) = (self.place_name(), written(at));
            let id = slug(&name);
            ids.push(id.clone());
            self.tree.push("map.places", table([("id", id.into()), ("name", name.into()), ("at", at)]));
        }
        for (one, two) in (0..spots.len()).flat_map(|one| (0..one).map(move |two| (two, one))) {
            if are_linked(spots[one], spots[two]) {
                self.tree.push("map.links", vec![ids[one].as_str(), &ids[two]]);
            }
        }
        let (mut countries, gap) =
            (vec![vec![0]], |one: usize, two: usize| ((spots[one] - spots[two]).length() * 100.0) as u32);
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
            let (letter, mut row, mut column) = (
                self.roller.pick(&['f', 'f', 'f', 'h', 'h', 'm', 's']).unwrap_or('.'),
                self.roller.below(rows),
                self.roller.below(columns),
            );
            for _ in 0..=self.roller.below(4) {
                cells[row][column] = letter;
                (row, column) = if self.roller.below(2) == 0 {
                    ((row + 1).min(rows - 1), column)
                } else {
                    (row, (column + 1).min(columns - 1))
                };
            }
        }
        let (letter, mut posts) = (|column: usize| char::from(b'A' + column as u8).to_string(), Posts::new());
        for side in 0..sides {
            let (first, last) = (columns * side / sides, columns * (side + 1) / sides - 1);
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
                let (id, name, rank) = (
                    format!("{}{}", letter(column), row + 1),
                    self.place_name(),
                    if order == 0 { "capital" } else { "town" },
                );
                cells[row][column] = '.';
                self.tree.push("map.places", table([("id", id.into()), ("name", name.into()), ("rank", rank.into())]));
            }
            posts.push(towns.iter().map(|&(column, row)| Some(format!("{}{}", letter(column), row + 1))).collect());
        }
        if shape == Shape::Hexes {
            self.tree.set("map.grid.hexes", true);
        }
        self.tree.set("map.grid.rows", cells.iter().map(|row| super::plan::row_text(row)).collect::<Vec<_>>());
        posts
    }

    /// Whoever wins two battles wins the war.
    fn chain(&mut self) -> Posts {
        let sides = [self.side(0), self.side(1)];
        self.tree.set("recovery", "thirds");
        self.tree.set("calendar.days-a-turn", 14);
        self.tree.set("chain.terrain", "two-d10");
        let stages = [
            ("first", point(1.0, 0.0), 0, ["left", "right"]),
            ("left", point(0.0, 1.0), 0, ["left-wins", "last"]),
            ("right", point(2.0, 1.0), 1, ["last", "right-wins"]),
            ("last", point(1.0, 2.0), 1, ["left-wins", "right-wins"]),
        ];
        for (id, at, attacker, next) in stages {
            let [attacker, defender] =
                [attacker, 1 - attacker].map(|side: usize| vec![sides[side].as_str(), "I Corps"]);
            let next: Table = sides.iter().cloned().zip(next.map(Value::from)).collect();
            let (at, battle) = (written(at), self.battle());
            self.tree.push(
                "chain.stages",
                table([
                    ("id", id.into()),
                    ("at", at),
                    ("attacker", attacker.into()),
                    ("defender", defender.into()),
                    ("next", next.into()),
                    ("battle", battle.into()),
                ]),
            );
        }
        for (index, (id, winner)) in ["left-wins", "right-wins"].into_iter().zip(sides).enumerate() {
            let (at, name) = (written(point(2.0 * index as f32, 3.0)), format!("The peace of {}", self.place_name()));
            self.tree.push(
                "chain.endings",
                table([
                    ("id", id.into()),
                    ("at", at),
                    ("name", name.into()),
                    ("story", "Two defeats were enough, and the war was over.".into()),
                    ("winner", winner.into()),
                ]),
            );
        }
        vec![vec![None]; 2]
    }

    fn battle(&mut self) -> Table {
        let place = self.place_name();
        let name = format!("Battle of {place}");
        table([("name", name.into()), ("place", place.into())])
    }

    fn track(&mut self) -> Posts {
        self.tree.set("recovery", "full");
        self.tree.set("track", toml! {
            terrain = "two-d10"
            squares = 24
            winner-goes-on = 2
            leaps = [{ from = 4, to = 10, story = "{side} found a short cut." }, { from = 20, to = 12, story = "{side} lost its way." }]
            recruits = [{ name = "Volunteers", type = "infantry" }]
        });
        for square in [8, 16] {
            let battle = self.battle();
            self.tree.push("track.battles", table([("square", square.into()), ("battle", battle.into())]));
        }
        let last = self.battle();
        self.tree.set("track.last-battle", last);
        vec![vec![None]; 2]
    }
}
