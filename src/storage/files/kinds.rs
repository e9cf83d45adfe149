//! Each kind of file, read and checked.

use std::sync::Arc;

use super::{Corrections, FileKind, Rules, Source, Template, army};
use crate::engine::battle::{Battle, Scenario, ScenarioFile, Venue};
use crate::engine::board::Ground;
use crate::engine::campaign::{Design, DesignFile};
use crate::engine::fault::{Result, refuse};
use crate::engine::terrain::{KeptFile, KeptMap, TerrainTable};

pub fn terrain_table(source: &Source) -> Result<TerrainTable> {
    source.checked(source.parse::<TerrainTable>()?.check())
}

pub fn kept_map(source: &Source) -> Result<KeptMap> {
    source.checked(source.parse::<KeptFile>()?.check())
}

pub fn design(source: &Source) -> Result<Design> {
    let (design, found) = source.parse::<DesignFile>()?.read();
    source.checked(found.or(design))
}

/// A war's own design was checked when the war began. It is read by its shape alone, so no later limit can strand it.
pub fn kept_design(text: &Arc<str>) -> Result<Design> {
    Ok(Source::kept("the campaign", text.clone()).parse::<DesignFile>()?.read().0)
}

/// A war's own design with a change made to it. Only the faults that the change brings count.
pub fn amended_design(source: &Source, before: &Arc<str>) -> Result<Design> {
    let (_, old_faults) = Source::kept("the campaign", before.clone()).parse::<DesignFile>()?.read();
    let (design, mut found) = source.parse::<DesignFile>()?.read();
    found.0.retain(|fault| !old_faults.0.contains(fault));
    source.checked(found.or(design))
}

pub fn scenario(source: &Source) -> Result<(Scenario, Rules)> {
    let file = source.parse::<ScenarioFile>()?;
    let rules = Rules::read(source.follow("rules", FileKind::Rules, &file.rules)?)?;
    Ok((source.checked(file.check(&rules.set))?, rules))
}

/// A scenario under other rules than its own.
pub fn scenario_under(source: &Source, rules: &Rules) -> Result<Scenario> {
    source.checked(source.parse::<ScenarioFile>()?.check(&rules.set))
}

/// Reads a file of any kind in full, and returns its kind, its name and any warnings.
pub fn check(source: Source, rules: Option<&Rules>) -> Result<(FileKind, String, Vec<String>)> {
    let Some(kind) = source.kind()? else {
        refuse!(
            "{}: this is not a rule set, army, scenario, terrain table or campaign that Adjutant knows.",
            source.label
        )
    };
    let (name, warnings) = match kind {
        FileKind::Rules => {
            let rules = Rules::read(source)?;
            rules.terrain_table(rules.set.board())?;
            (rules.set.name.clone(), Vec::new())
        }
        FileKind::Campaigns => {
            let template = Template::read(source)?;
            (template.design.name.clone(), template.warnings(&template.rules))
        }
        FileKind::Scenarios => {
            let (scenario, rules) = scenario(&source)?;
            let engagement =
                scenario.engagement(scenario.ground.clone().unwrap_or_else(|| Ground::open(scenario.board)));
            Battle::new(rules.set, Arc::new(engagement), Venue::Board)
                .map_err(|fault| source.at_key("board", fault))?;
            (scenario.name, Vec::new())
        }
        FileKind::Maps => (kept_map(&source)?.name, Vec::new()),
        FileKind::Terrain => (terrain_table(&source)?.name, Vec::new()),
        FileKind::Armies => {
            army(&source, rules, &Corrections::default()).map(|read| (read.army.name, read.warnings))?
        }
    };
    Ok((kind, name, warnings))
}
