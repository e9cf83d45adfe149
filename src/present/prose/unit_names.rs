//! What a unit is called in a battle.

use crate::engine::battle::{Engagement, UnitIx};
use crate::engine::text::possessive;

/// A unit's name, with its side's in front if the enemy has a unit of the same name.
pub fn unit_name(engagement: &Engagement, unit: UnitIx) -> String {
    let name = &engagement.unit(unit).name;
    let side = engagement.side_of(unit);
    match engagement.forces[side.other()].units.iter().any(|enemy| enemy.name == *name) {
        true => format!("{} {name}", possessive(&engagement.forces[side].banner.name)),
        false => name.clone(),
    }
}
