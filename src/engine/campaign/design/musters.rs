//! How the forces of a battle are found, where they are not simply all who meet.

use serde::Deserialize;

use super::rulebook::{HolderKind, Provision, Rulebook, Trigger, UnitLine};
use crate::engine::army::{Unit, parse_parts, random_units};
use crate::engine::dice::Roller;
use crate::engine::fault::Findings;
use crate::engine::rules::{Points, RuleSet};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MusterFile {
    units: Option<toml::Value>,
    random: bool,
    pick: Option<usize>,
    points: Option<Points>,
    owned: Option<String>,
}

/// Troops that are raised afresh for each battle.
#[derive(Debug)]
pub enum FreshTroops {
    Line(UnitLine),
    /// The battle rules' random army.
    Random,
}

#[derive(Debug, Default)]
pub struct MusterRules {
    pub fresh: Option<FreshTroops>,
    /// A side chooses no more than so many of its units for a battle, and no more than so many points' worth.
    pub pick: Option<usize>,
    pub points: Option<Points>,
    /// The figures that the player has for each side, as a line.
    pub owned: Option<String>,
}

impl MusterFile {
    pub fn is_fresh(&self) -> bool {
        self.random || self.units.is_some()
    }

    pub fn read(self, book: &Rulebook, found: &mut Findings) -> MusterRules {
        if self.random && self.units.is_some() {
            found.add(
                "muster.random",
                "An army comes from a line of units or from the rules’ table. Remove one of them.",
            );
        }
        found.within("muster.pick", self.pick.unwrap_or(1), 1..=400);
        let line = self.units.and_then(|units| found.take("muster.units", book.line(&units)));
        let fresh = line.map(FreshTroops::Line).or(self.random.then_some(FreshTroops::Random));
        MusterRules { fresh, pick: self.pick, points: self.points, owned: self.owned }
    }
}

impl MusterRules {
    pub fn is_used(&self) -> bool {
        self.fresh.is_some() || self.is_picked() || self.owned.is_some()
    }

    pub fn is_picked(&self) -> bool {
        self.pick.is_some() || self.points.is_some()
    }

    pub fn check(&self, book: &Rulebook, provisions: &[Provision], found: &mut Findings) {
        if self.is_used() && !provisions.contains(&Provision::Armies) {
            found.add("muster", "This kind of campaign has no armies to muster. Remove this.");
        } else if let Some(FreshTroops::Line(line)) = &self.fresh {
            let setting = book.setting(provisions, HolderKind::Formation, Some(Trigger::BeforeBattle));
            found.take("muster.units", line.amounts().try_for_each(|count| setting.amount(count)));
        }
    }

    pub fn check_troops(&self, rules: &RuleSet, found: &mut Findings) {
        match &self.fresh {
            Some(FreshTroops::Line(line)) => _ = found.take("muster.units", line.check(rules)),
            Some(FreshTroops::Random) if rules.army.random.is_none() => found.add(
                "muster.random",
                format!("{} has no table of random armies. Give a line of units instead.", rules.name),
            ),
            _ => {}
        }
        if self.points.is_some() && rules.types.iter().all(|kind| !kind.is_costed()) {
            found.add(
                "muster.points",
                format!("{} puts no price on its units. Pick by a number of units instead.", rules.name),
            );
        }
        if let Some(owned) = &self.owned {
            found.take("muster.owned", parse_parts(owned, rules));
        }
    }

    /// What an army with no units of its own shows until its first battle.
    pub fn nucleus(&self, rules: &RuleSet, roller: &mut Roller) -> Vec<Unit> {
        let mut units = match (&self.fresh, &rules.army.random) {
            (None, _) => return Vec::new(),
            (Some(FreshTroops::Line(line)), _) => {
                line.units(&line.counts(&[], |_| 0), |words| parse_parts(words, rules).unwrap_or_default())
            }
            (Some(FreshTroops::Random), table) => {
                table.iter().flat_map(|table| random_units(rules, table, None, roller)).flatten().collect()
            }
        };
        if units.iter().all(Unit::is_general) {
            units.extend(Unit::rank_and_file(rules));
        }
        crate::engine::army::number_namesakes(units.iter_mut());
        units
    }
}
