//! Reads what users write and what ships with the program: rules, armies, scenarios, terrain tables and campaigns.

mod amend;
mod armies;
mod disk;
mod enclosure;
mod library;
mod options;
mod photograph;
mod rewrite;
mod shelves;
mod source;
mod table;
mod tree;

use std::sync::Arc;

pub use armies::{
    ReadArmy, army, army_draft, army_source, army_text, find_army, find_units, rules_for_table, unit_list,
};
pub use disk::{MOST_BYTES, explain, folder_of, is_database, scratch_beside};
pub use enclosure::{Enclosed, SHARED_ENDING};
pub use library::{Kind, Listing, listings};
pub use photograph::{decoded, jpeg, photograph};
pub use shelves::{CAMPAIGN_ENDING, Shelf, file_stem, home_folder, title_of, unused};
pub use source::Source;
pub use table::{Column, Corrections, Meaning, Reading, RowUse, army_table};
pub use tree::Tree;

use crate::army::{Army, owned_units, random_units};
use crate::battle::{Battle, Scenario, ScenarioFile, Venue};
use crate::board::{BoardId, Ground};
use crate::campaign::{Design, DesignFile, Meeting};
use crate::dice::{Purpose, Roller, Seed};
use crate::fault::{Fault, Result, refuse};
use crate::rules::{RuleFile, RuleSet};
use crate::terrain::{KeptFile, KeptMap, TerrainTable};

/// The rules that an army is read under when nothing says otherwise.
const USUAL_RULES: &str = "portable-3x3";

/// A rule set with its file's text, which a campaign keeps for good.
#[derive(Clone, Debug)]
pub struct Rules {
    pub set: Arc<RuleSet>,
    pub source: Source,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.source.label == other.source.label && self.source.text == other.source.text
    }
}

impl Rules {
    pub fn find(id_or_path: &str) -> Result<Self> {
        Self::read(Source::find(Kind::Rules, id_or_path, None)?)
    }

    pub fn usual() -> Result<Self> {
        Self::find(USUAL_RULES)
    }

    /// Each option is tried as well, so that a fault in one is found before it is switched on.
    pub fn read(source: Source) -> Result<Self> {
        let rules = Self::kept(source)?;
        for option in rules.set.options.iter().filter(|option| !option.on) {
            rules.with_option(&option.id, true)?;
        }
        if rules.set.army.random.is_some() {
            rules.random_army(Seed(0), 0, "").map_err(|fault| rules.source.at_key("army.random", fault))?;
        }
        Ok(rules)
    }

    /// Rules that a campaign has kept, and that were read in full when it took them.
    pub fn kept(source: Source) -> Result<Self> {
        let set = source.checked(source.parse::<RuleFile>()?.check())?;
        Ok(Self { set: Arc::new(set), source })
    }

    pub fn with_option(&self, option: &str, on: bool) -> Result<Self> {
        Self::kept(self.source.with_option(option, on)?)
    }

    /// What finds these rules again from any folder: an id or a whole path, and the options that have been switched on.
    pub fn reference(&self) -> String {
        let path =
            self.source.path().map(|path| std::path::absolute(path).unwrap_or(path.to_owned()).display().to_string());
        let on = self.set.options.iter().filter(|option| option.on).map(|option| format!("+{}", option.id));
        path.unwrap_or(self.source.label.clone()) + &on.collect::<String>()
    }

    pub fn built_in_id(&self) -> Option<String> {
        (self.source.path().is_none() && library::ids(Kind::Rules).contains(&self.source.label.as_str()))
            .then(|| self.reference())
    }

    /// `index` tells the armies of one seed apart. `owned` is a line of the player's figures, or empty for no limit.
    pub fn random_army(&self, seed: Seed, index: u64, owned: &str) -> Result<Army> {
        let Some(table) = &self.set.army.random else {
            refuse!("{} has no random army table. Type an army, or pick one.", self.set.name)
        };
        Ok(Army::of(
            "Random army",
            random_units(
                &self.set,
                table,
                owned_units(owned, &self.set)?,
                &mut Roller::new(seed, Purpose::Army, index),
            )?,
        ))
    }

    /// The table that throws a battlefield under these rules, if they name one that suits the board.
    pub fn terrain_table(&self, board: BoardId) -> Result<Option<TerrainTable>> {
        let Some((key, table)) = self.set.terrain_table() else { return Ok(None) };
        let table = terrain_table(&self.source.follow(key, Kind::Terrain, table)?)?;
        Ok(Some(table).filter(|table| table.suits(board)))
    }
}

pub fn terrain_table(source: &Source) -> Result<TerrainTable> {
    source.checked(source.parse::<TerrainTable>()?.check())
}

pub fn kept_map(source: &Source) -> Result<KeptMap> {
    source.checked(source.parse::<KeptFile>()?.check())
}

/// A file of ours, with its format version.
pub fn written(value: &impl serde::Serialize) -> Result<String> {
    let text =
        toml::to_string_pretty(value).map_err(|error| Fault::new(format!("This could not be written: {error}.")))?;
    Ok(format!("format = 1\n{text}"))
}

pub fn design(source: &Source) -> Result<Design> {
    source.checked(source.parse::<DesignFile>()?.check())
}

/// A campaign file with all that it refers to.
pub struct Template {
    pub source: Source,
    pub design: Design,
    pub rules: Rules,
    pub terrain: Option<TerrainTable>,
    /// For each meeting of a chain or a track, its scenario if it has one.
    pub scenarios: Vec<Option<Scenario>>,
    pub picture: Option<Arc<crate::picture::Picture>>,
}

impl Template {
    pub fn find(id_or_path: &str) -> Result<Self> {
        Self::read(Source::find(Kind::Campaigns, id_or_path, None)?)
    }

    /// The design of the file that keeps single battles.
    pub fn battle_book() -> Result<Self> {
        Self::read(Source::embedded("the battle book", include_str!("../../templates/battle-book.toml")))
    }

    /// Its battlefields will be thrown on another table.
    pub fn with_terrain(self, table: TerrainTable) -> Result<Self> {
        match self.design.terrain() {
            Some(_) => Ok(Self { terrain: Some(table), ..self }),
            None => refuse!("{} has no battlefields to throw.", self.design.name),
        }
    }

    /// The cut links are taken out of its text, so that the campaign keeps the board that it was played on.
    pub fn without_links_cut_by(self, grounds: &[Ground]) -> Result<Self> {
        let Some(map) =
            self.design.map.as_ref().filter(|_| self.terrain.as_ref().is_some_and(|table| table.mountains_cut_links))
        else {
            return Ok(self);
        };
        let cut = map.links_cut_by(grounds);
        let source = self.source.without_links(|ends| matches!(ends.map(|name| map.find(name)), [Ok(one), Ok(two)] if cut.contains(&(one.min(two), one.max(two)))))?;
        Ok(Self { design: design(&source)?, source, ..self })
    }

    pub fn read(source: Source) -> Result<Self> {
        let design = design(&source)?;
        let rules = Rules::read(source.follow("rules", Kind::Rules, &design.rules)?)?;
        source.checked(design.check_units(&rules.set))?;
        let terrain =
            design.terrain().map(|(key, id)| terrain_table(&source.follow(key, Kind::Terrain, id)?)).transpose()?;
        let staged = |(key, meeting): (String, &Meeting)| {
            let read = |id| {
                scenario(&source.follow(&format!("{key}.scenario"), Kind::Scenarios, id)?).map(|(scenario, _)| scenario)
            };
            meeting.scenario.as_deref().map(read).transpose()
        };
        let scenarios = design.meetings().into_iter().map(staged).collect::<Result<_>>()?;
        let picture = design
            .map
            .as_ref()
            .and_then(|map| map.scenery.picture.as_ref())
            .map(|name| source.picture(name).map(Arc::new));
        Ok(Self { picture: picture.transpose()?, source, design, rules, terrain, scenarios })
    }
}

pub fn scenario(source: &Source) -> Result<(Scenario, Rules)> {
    let file = source.parse::<ScenarioFile>()?;
    let rules = Rules::read(source.follow("rules", Kind::Rules, &file.rules)?)?;
    Ok((source.checked(file.check(&rules.set))?, rules))
}

/// A scenario under other rules than its own.
pub fn scenario_under(source: &Source, rules: &Rules) -> Result<Scenario> {
    source.checked(source.parse::<ScenarioFile>()?.check(&rules.set))
}

/// Reads a file of any kind in full, and returns its kind, its name and any warnings.
pub fn check(source: Source, rules: Option<&Rules>) -> Result<(Kind, String, Vec<String>)> {
    let Some(kind) = source.kind()? else {
        refuse!(
            "{}: this is not a rule set, army, scenario, terrain table or campaign that Adjutant knows.",
            source.label
        )
    };
    let (name, warnings) = match kind {
        Kind::Rules => {
            let rules = Rules::read(source)?;
            rules.terrain_table(rules.set.board())?;
            (rules.set.name.clone(), Vec::new())
        }
        Kind::Campaigns => (Template::read(source)?.design.name, Vec::new()),
        Kind::Scenarios => {
            let (scenario, rules) = scenario(&source)?;
            let engagement =
                scenario.engagement(scenario.ground.clone().unwrap_or_else(|| Ground::open(scenario.board)));
            Battle::new(rules.set, Arc::new(engagement), Venue::Board)
                .map_err(|fault| source.at_key("board", fault))?;
            (scenario.name, Vec::new())
        }
        Kind::Maps => (kept_map(&source)?.name, Vec::new()),
        Kind::Terrain => (terrain_table(&source)?.name, Vec::new()),
        Kind::Armies => army(&source, rules, &Corrections::default()).map(|read| (read.army.name, read.warnings))?,
    };
    Ok::<_, Fault>((kind, name, warnings))
}
