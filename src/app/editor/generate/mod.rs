//! A new campaign that is ready to play, or a blank one to build on.

mod maps;
mod meetings;

use super::names::{Names, pick};
use super::values::{livery, table};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::{Result, refuse};
use crate::engine::text::slug;
use crate::storage::files::{Rules, Source, Tree, find_army};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum CampaignShape {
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
    pub shape: CampaignShape,
    pub columns: usize,
    pub rows: usize,
    pub sides: usize,
    pub seed: Seed,
}

impl CampaignShape {
    pub const ALL: [CampaignShape; 7] =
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

    pub fn of(shape: CampaignShape, seed: Seed) -> Self {
        let (columns, rows) = match shape {
            CampaignShape::HareAndHounds => (3, 3),
            CampaignShape::Squares | CampaignShape::Hexes => (12, 8),
            _ => (5, 4),
        };
        Self { shape, columns, rows, sides: 2, seed }
    }

    pub fn blank_scenario() -> Source {
        Source::embedded("a new scenario", include_str!("../../../../templates/forms/blank-scenario.toml"))
    }

    pub fn blank_rules() -> Source {
        Source::embedded("new rules", include_str!("../../../../templates/forms/blank-rules.toml"))
    }

    pub fn cook(self, names: &Names) -> Result<Source> {
        let is_grid = matches!(self.shape, CampaignShape::Squares | CampaignShape::Hexes);
        if !Self::ACROSS.contains(&self.columns) || !Self::ACROSS.contains(&self.rows) {
            refuse!("A new map is from {} to {} across and down.", Self::ACROSS.start(), Self::ACROSS.end());
        } else if !(2..=if self.shape.is_map() { 6 } else { 2 }).contains(&self.sides) {
            refuse!("A map may have two to six sides. A new chain or track has two.");
        } else if self.shape.is_map()
            && (self.columns * self.rows < 2 * self.sides || is_grid && self.columns < self.sides)
        {
            refuse!("This map is too small for {} sides. Make it wider.", self.sides);
        }
        let blank = Source::embedded("a new campaign", include_str!("../../../../templates/forms/blank-campaign.toml"));
        let roller = Roller::new(self.seed, Purpose::Terrain, 0);
        let mut cook = Cook { recipe: self, names, tree: blank.tree()?, roller, taken: Vec::new() };
        cook.sides();
        let posts = match self.shape {
            CampaignShape::Chain => cook.chain(),
            CampaignShape::Track => cook.track(),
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
            let id = slug(&name);
            let outlines = self.tree.column("sides", "outline");
            let mut side = table([("id", id.into()), ("name", name.into())]);
            side.extend(livery(&outlines));
            self.tree.push("sides", side);
        }
        let place = self.place_name();
        let sides = crate::engine::text::joined(&self.tree.column("sides", "name"), "and");
        self.tree.set("name", format!("The {place} War"));
        self.tree.set("summary", format!("A war between {sides}."));
        let all = if self.recipe.sides == 2 { "both" } else { "all" };
        self.tree.set("opening", format!("{sides} {all} claim {place}, and the armies are on the road."));
    }

    fn armies(&mut self, posts: Posts) -> Result<()> {
        let rules = Rules::find(self.tree.text("rules"))?;
        let mut army = find_army("a general, 3 infantry, elite infantry, cavalry, artillery", Some(&rules))?.army;
        for (side, posts) in posts.into_iter().enumerate() {
            for (number, post) in ["I", "II", "III"].into_iter().zip(posts) {
                let name = format!("{number} Corps");
                let side = self.side(side);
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
}
