//! Checks a file of any kind.

use std::sync::Arc;

use super::{Corrections, FileKind, Rules, Source, Template, army, kept_map, scenario, terrain_table};
use crate::engine::battle::{Battle, Venue};
use crate::engine::board::Ground;
use crate::engine::fault::{Result, refuse};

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
