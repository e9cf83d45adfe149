//! An army in the making. Every change goes the way that a file does, so the editor can make nothing that cannot be read.

use std::path::{Path, PathBuf};

use crate::engine::army::{Army, ArmyFormation, MOST_UNITS, POINTS, Unit, UnitEntry, parse_parts};
use crate::engine::dice::Seed;
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::{Stat, Strength};
use crate::engine::text::ordinal;
use crate::storage::files::{Rules, Shelf, army_text_over, explain, file_stem};
use crate::storage::output::{keep_army, write_whole};

#[derive(Clone, Debug, PartialEq)]
pub struct ArmyDraft {
    pub army: Army,
    pub rules: Rules,
}

/// Where a unit stands in its army.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitSlot {
    pub formation: usize,
    pub unit: usize,
}

impl ArmyDraft {
    pub fn new(rules: Rules) -> Self {
        Self { army: Army::of("New army", Vec::new()), rules }
    }

    pub fn unit(&mut self, post: UnitSlot) -> &mut Unit {
        &mut self.army.formations[post.formation].units[post.unit]
    }

    /// Each unit becomes the nearest type.
    pub fn change_rules(&mut self, rules: Rules) {
        *self = Self { army: self.army.under(&rules.set), rules };
    }

    pub fn add_formation(&mut self) {
        let formations = &mut self.army.formations;
        formations.retain(|formation| !formation.name.is_empty() || !formation.units.is_empty());
        let mut names = (1..).map(|number| format!("{} Brigade", ordinal(number)));
        let name = names.find(|name| formations.iter().all(|formation| formation.name != *name)).unwrap_or_default();
        formations.push(ArmyFormation { name, units: Vec::new() });
    }

    /// Adds the units of a typed line: to this formation, unless the line names another.
    pub fn recruit(&mut self, formation: usize, line: &str) -> Result<()> {
        for mut unit in parse_parts(line, &self.rules.set)? {
            let name = std::mem::take(&mut unit.formation);
            let formations = &mut self.army.formations;
            let named = formations.iter().position(|known| known.name == name).unwrap_or(formations.len());
            let place = if name.is_empty() { formation } else { named };
            formations.extend((place == formations.len()).then(|| ArmyFormation { name, units: Vec::new() }));
            self.enrol(place, usize::MAX, unit)?;
        }
        Ok(())
    }

    /// Says whether a note of the player's own is a column of the roster.
    pub fn set_column(&mut self, heading: &str, is_column: bool) {
        let columns = self.army.columns.get_or_insert_default();
        columns.retain(|other| other != heading);
        columns.extend(is_column.then(|| heading.to_owned()));
    }

    pub fn copy(&mut self, post: UnitSlot) -> Result<()> {
        let unit = self.unit(post).clone();
        self.enrol(post.formation, post.unit + 1, unit)
    }

    /// It is numbered if another has its name.
    fn enrol(&mut self, formation: usize, place: usize, mut unit: Unit) -> Result<()> {
        let taken: std::collections::BTreeSet<&str> = self.army.units().map(|unit| unit.name.as_str()).collect();
        if self.army.units().count() >= MOST_UNITS {
            refuse!("An army may have {MOST_UNITS} units.");
        } else if taken.contains(unit.name.as_str()) {
            let mut names = (2..).map(|number| format!("{} {number}", unnumbered(&unit.name)));
            unit.name = names.find(|name| !taken.contains(name.as_str())).unwrap_or_default();
        }
        let units = &mut self.army.formations[formation].units;
        units.insert(place.min(units.len()), unit);
        Ok(())
    }

    pub fn remove(&mut self, post: UnitSlot) -> Unit {
        self.army.formations[post.formation].units.remove(post.unit)
    }

    /// Returns where it now is.
    pub fn transfer(&mut self, from: UnitSlot, to: UnitSlot) -> UnitSlot {
        let unit = self.remove(from);
        let units = &mut self.army.formations[to.formation].units;
        let place = to.unit.min(units.len());
        units.insert(place, unit);
        UnitSlot { unit: place, ..to }
    }

    fn amend(&mut self, post: UnitSlot, change: impl FnOnce(&mut UnitEntry)) -> Result<()> {
        let rules = self.rules.set.clone();
        let unit = self.unit(post);
        let mut entry = UnitEntry::of(unit, &rules);
        change(&mut entry);
        *unit = Unit { name: unit.name.clone(), notes: unit.notes.clone(), ..entry.enlist(&rules, 0)?.remove(0) };
        Ok(())
    }

    /// It takes the new type's strength and figures, and its name too if it had none of its own.
    pub fn set_type(&mut self, post: UnitSlot, id: &str) -> Result<()> {
        let rules = self.rules.set.clone();
        let old = self.unit(post).clone();
        self.amend(post, |entry| {
            entry.kind = id.to_owned();
            entry.strength = None;
            entry.figures.0.retain(|(key, _)| key == POINTS);
        })?;
        let was_plain = rules.find_type(unnumbered(&old.name)).is_some_and(|kind| rules.unit_type(kind).id == old.kind);
        match rules.find_type(id).filter(|_| was_plain) {
            Some(kind) => {
                let unit = Unit { name: rules.unit_type(kind).name.clone(), ..self.remove(post) };
                self.enrol(post.formation, post.unit, unit)
            }
            None => Ok(()),
        }
    }

    pub fn set_quality(&mut self, post: UnitSlot, id: &str) -> Result<()> {
        self.amend(post, |entry| entry.quality = Some(id.to_owned()))
    }

    pub fn set_trait(&mut self, post: UnitSlot, id: &str, has_it: bool) -> Result<()> {
        self.amend(post, |entry| {
            entry.traits.retain(|own| own != id);
            entry.traits.extend(has_it.then(|| id.to_owned()));
        })
    }

    pub fn set_strength(&mut self, post: UnitSlot, strength: Strength) -> Result<()> {
        self.amend(post, |entry| entry.strength = Some(strength.0))
    }

    pub fn set_stat(&mut self, post: UnitSlot, stat: Stat, figure: u8) -> Result<()> {
        self.unit(post).stats.insert(stat, figure);
        self.amend(post, |entry| entry.strength = entry.strength.filter(|_| stat != Stat::Bases))
    }

    /// New units in place of all that it has. `owned` is a line of the player's figures.
    pub fn draw_at_random(&mut self, seed: Seed, owned: &str) -> Result<()> {
        self.rules.random_army(seed, 0, owned).map(|army| self.army.formations = army.formations)
    }

    /// Saves it in the library and returns its file, whose name follows the army's.
    pub fn keep(&self, file: Option<&Path>, home: &Path) -> Result<PathBuf> {
        let stem = file_stem(&self.army.name);
        let is_its_own = |file: &Path| {
            file.file_stem().map(|own| own.to_string_lossy()).is_some_and(|own| own == stem || unnumbered(&own) == stem)
        };
        let Some(old) = file else { return keep_army(&self.army, &self.rules, home) };
        let kept = if is_its_own(old) { old.to_owned() } else { Shelf::Armies.unused(home, &self.army.name)? };
        write_whole(&kept, army_text_over(&self.army, &self.rules, old).as_bytes())?;
        if kept != old && old.exists() {
            std::fs::remove_file(old).map_err(|error| explain(old, &error))?;
        }
        Ok(kept)
    }
}

fn unnumbered(name: &str) -> &str {
    name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok()).map_or(name, |(rest, _)| rest)
}
