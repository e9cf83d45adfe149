//! Each kind of file, read and checked.

use std::sync::Arc;

use super::Source;
use crate::engine::campaign::{Design, DesignFile};
use crate::engine::fault::Result;
use crate::engine::rules::RuleSet;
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

/// The troops that a changed design's rules name must be known to the battle rules in force.
pub fn check_new_units(source: &Source, design: &Design, before: &Design, rules: &RuleSet) -> Result<()> {
    let old_faults = before.check_units(rules).err().unwrap_or_default();
    let mut found = design.check_units(rules).err().unwrap_or_default();
    found.0.retain(|(_, fault)| old_faults.0.iter().all(|(_, old)| old != fault));
    source.checked(found.or(()))
}
