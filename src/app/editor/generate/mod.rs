//! A new campaign that is ready to play, or a blank one to build on.

mod again;
mod country;
mod maps;
mod meetings;
mod recipe;

pub use again::CountryPart;
pub use recipe::{CampaignShape, MapKind, Recipe};

use super::names::{Names, pick};
use super::values::{livery, table};
use crate::engine::dice::{Purpose, Roller};
use crate::engine::fault::Result;
use crate::engine::text::slug;
use crate::storage::files::{Rules, Source, Tree, find_army};

impl Recipe {
    pub fn blank_scenario() -> Source {
        Source::embedded("a new scenario", include_str!("../../../../templates/forms/blank-scenario.toml"))
    }

    pub fn blank_rules() -> Source {
        Source::embedded("new rules", include_str!("../../../../templates/forms/blank-rules.toml"))
    }

    pub fn cook(self, names: &Names) -> Result<Source> {
        self.check()?;
        let blank = Source::embedded("a new campaign", include_str!("../../../../templates/forms/blank-campaign.toml"));
        let mut cook = Cook::new(self, names, blank.tree()?)?;
        cook.sides();
        let posts = match self.shape {
            CampaignShape::Chain => cook.chain(),
            CampaignShape::Track => cook.track(),
            CampaignShape::Rounds => cook.rounds(),
            _ => cook.map()?,
        };
        cook.name_the_war();
        cook.armies(posts)?;
        if self.is_contest || self.shape == CampaignShape::Rounds {
            cook.make_a_contest();
        }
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
    /// For each side of a country, the style of its names.
    tongues: Vec<Names>,
}

impl<'a> Cook<'a> {
    fn new(recipe: Recipe, names: &'a Names, tree: Tree) -> Result<Self> {
        let mut roller = Roller::new(recipe.seed, Purpose::Prose, 0);
        let tongues = if recipe.shape.is_country() { names.tongues(&mut roller)? } else { Vec::new() };
        Ok(Self { recipe, names, tree, roller, taken: Vec::new(), tongues })
    }

    fn place_name(&mut self) -> String {
        self.names.place(&mut self.taken, &mut self.roller)
    }

    fn side(&self, index: usize) -> String {
        self.tree.text(&format!("sides.{index}.id")).to_owned()
    }

    fn sides(&mut self) {
        for index in 0..self.recipe.sides {
            let nations = &self.tongues.get(index).unwrap_or(self.names).nations;
            let name = Names::fresh(&mut self.taken, "Nation", || pick(nations, &mut self.roller));
            let id = slug(&name);
            let mut side = table([("id", id.into()), ("name", name.into())]);
            side.extend(livery(&self.tree));
            self.tree.push("sides", side);
        }
    }

    /// After a place on the map that is not a capital, if there is one.
    fn name_the_war(&mut self) {
        let places =
            self.tree.keys_of("map.places").filter(|place| self.tree.text(&format!("{place}.rank")) != "capital");
        let places: Vec<String> = places.map(|place| self.tree.text(&format!("{place}.name")).to_owned()).collect();
        let place = places.get(self.roller.below(places.len())).cloned().unwrap_or_else(|| self.place_name());
        let blanks: Vec<String> = self.tree.column("sides", "id").iter().map(|id| format!("{{{id}}}")).collect();
        let sides = crate::engine::text::joined(&blanks, "and");
        self.tree.set("name", format!("The {place} War"));
        self.tree.set("summary", format!("A war between {sides}."));
        let all = if self.recipe.sides == 2 { "both" } else { "all" };
        self.tree.set("opening", format!("{sides} {all} claim {place}, and the armies are on the road."));
    }

    fn armies(&mut self, posts: Posts) -> Result<()> {
        let rules = Rules::find(self.tree.text("rules"))?;
        let mut army = find_army("a general, 3 infantry, elite infantry, cavalry, artillery", Some(&rules))?.army;
        for (side, posts) in posts.into_iter().enumerate() {
            let tongue = self.tongues.get(side).unwrap_or(self.names);
            for (number, post) in ["I", "II", "III"].into_iter().zip(posts) {
                let name = format!("{number} Corps");
                let side = self.side(side);
                let mut formation = table([("name", name.into()), ("side", side.into())]);
                formation.extend(post.map(|place| ("place".to_owned(), place.into())));
                let key = self.tree.push("formations", formation);
                let general = tongue.short_word(&self.names.generals, &mut self.taken, &mut self.roller);
                army.formations[0].units[0].name = format!("General {general}");
                super::add_army(&mut self.tree, &format!("{key}.units"), &army, &rules.set);
            }
        }
        Ok(())
    }
}
