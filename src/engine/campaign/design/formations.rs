//! The formations that a war begins with.

use super::musters::MusterRules;
use crate::engine::army::{Unit, UnitEntry, random_units};
use crate::engine::campaign::{FormationKind, PlaceId, SideId, Turn};
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::Findings;
use crate::engine::rules::{RandomArmy, RuleSet};

/// Its units are raised only when the war begins, by the rules and the seed.
#[derive(Debug)]
pub struct FormationDesign {
    pub name: String,
    pub side: SideId,
    pub place: Option<PlaceId>,
    pub arrives: Option<Turn>,
    pub kind: FormationKind,
    pub keeps_to: Option<super::Way>,
    pub units: Vec<UnitEntry>,
    pub diced: Option<RandomArmy>,
}

impl FormationDesign {
    /// `index` is its place in the design's list.
    pub fn raise(
        &self,
        index: usize,
        rules: &RuleSet,
        muster: &MusterRules,
        seed: Seed,
        found: &mut Findings,
    ) -> Vec<Unit> {
        let key = format!("formations.{index}.units");
        let faults = found.0.len();
        let mut units = UnitEntry::enlist_all(&self.units, rules, &key, found);
        let mut roller = Roller::new(seed, Purpose::Army, index as u64);
        if let Some(table) = &self.diced {
            let drawn = random_units(rules, table, None, &mut roller);
            units.extend(found.take(format!("formations.{index}.diced"), drawn).into_iter().flatten());
        }
        if self.kind == FormationKind::Army && units.iter().all(Unit::is_general) {
            let is_led = !units.is_empty();
            units.extend(muster.nucleus(rules, &mut roller).into_iter().filter(|unit| !is_led || !unit.is_general()));
            if muster.fresh.is_none() && found.0.len() == faults {
                found.add(key, format!("{} has no troops. Add at least one unit that is not a general.", self.name));
            }
        }
        units
    }
}
