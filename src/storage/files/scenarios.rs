//! Reads a scenario, with the rules that it names.

use super::{FileKind, Rules, Source};
use crate::engine::battle::{Scenario, ScenarioFile};
use crate::engine::fault::Result;

pub fn scenario(source: &Source) -> Result<(Scenario, Rules)> {
    let file = source.parse::<ScenarioFile>()?;
    let rules = Rules::read(source.follow("rules", FileKind::Rules, &file.rules)?)?;
    Ok((source.checked(file.check(&rules.set))?, rules))
}

/// A scenario under other rules than its own.
pub fn scenario_under(source: &Source, rules: &Rules) -> Result<Scenario> {
    source.checked(source.parse::<ScenarioFile>()?.check(&rules.set))
}
