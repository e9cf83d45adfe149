//! Units as people write them down, and how they become real ones.

use serde::Deserialize;

use super::{Army, ArmyFormation, Colour, EVERYDAY, Figures, Flag, MOST_UNITS, SpecialRule, Unit};
use crate::engine::fault::{Fault, Findings, Result, refuse};
use crate::engine::rules::{Points, RuleSet, Stat, Strength, TypeId};
use crate::engine::text::{advice, slug, tidy};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyFile {
    pub name: String,
    /// The rules that its types belong to.
    pub rules: Option<String>,
    colour: Option<Colour>,
    flag: Option<Flag>,
    /// Its limit.
    points: Option<Points>,
    columns: Option<Vec<String>>,
    #[serde(default, rename = "special-rules")]
    special_rules: Figures,
    #[serde(default)]
    units: Vec<UnitEntry>,
    #[serde(default)]
    formations: Vec<FormationEntry>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct FormationEntry {
    name: String,
    units: Vec<UnitEntry>,
}

fn too_many() -> String {
    format!("An army may have {MOST_UNITS} units. Split this one in two.")
}

impl ArmyFile {
    pub fn check(&self, rules: &RuleSet) -> std::result::Result<Army, Findings> {
        let mut army = self.draft(rules)?;
        let mut found = Findings::default();
        army.formations.retain(|formation| !formation.units.is_empty());
        if army.formations.is_empty() {
            found.add("name", "This army has no units. Add a line such as units = [{ type = \"infantry\" }].");
        }
        found.or(army)
    }

    /// As it stands, though it may have no units yet.
    pub fn draft(&self, rules: &RuleSet) -> std::result::Result<Army, Findings> {
        let mut found = Findings::default();
        if self.formations.iter().fold(self.units.len(), |entries, one| entries + one.units.len()) > MOST_UNITS {
            found.add("units", too_many());
            return Err(found);
        }
        let loose = ArmyFormation {
            name: String::new(),
            units: UnitEntry::enlist_all(&self.units, rules, "units", &mut found),
        };
        let mut enlisted = loose.units.len();
        let formed = self.formations.iter().enumerate().map(|(index, entry)| {
            let key = format!("formations.{index}.units");
            let is_full = enlisted > MOST_UNITS;
            let units = if is_full { Vec::new() } else { UnitEntry::enlist_all(&entry.units, rules, &key, &mut found) };
            enlisted += units.len();
            if !is_full && enlisted > MOST_UNITS {
                found.add(key, too_many());
            }
            ArmyFormation { name: tidy(&entry.name), units }
        });
        let formations = [loose].into_iter().filter(|loose| !loose.units.is_empty()).chain(formed).collect();
        let rule = |(name, text): &(String, String)| SpecialRule { name: tidy(name), text: tidy(text) };
        found.or(Army {
            name: tidy(&self.name),
            colour: self.colour,
            flag: self.flag,
            formations,
            limit: self.points,
            columns: self.columns.clone(),
            special_rules: self.special_rules.0.iter().map(rule).collect(),
        })
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct UnitEntry {
    pub name: Option<String>,
    #[serde(rename = "type", default)]
    pub kind: String,
    pub quality: Option<String>,
    #[serde(default)]
    pub traits: Vec<String>,
    pub strength: Option<u32>,
    pub count: Option<usize>,
    #[serde(default)]
    pub notes: Figures,
    /// Every other key. Which of them a unit may have depends on its rules.
    #[serde(flatten)]
    pub figures: Figures,
}

impl UnitEntry {
    /// The entry that would give this unit at full strength, with nothing that goes without saying.
    pub fn of(unit: &Unit, rules: &RuleSet) -> Self {
        let kind = rules.find_type(&unit.kind).map(|kind| rules.unit_type(kind));
        let by_bases = unit.stats.get(&Stat::Bases).zip(kind.and_then(|kind| kind.hits_per_base));
        let implied = match by_bases {
            Some((&bases, hits)) => Some(Strength(u32::from(bases) * u32::from(hits))),
            None => kind.map(|kind| kind.strength_at(&unit.quality)),
        };
        // Once a unit has figures of its own, one that is left out may be read as none.
        let stats = Stat::ALL.into_iter().filter(|_| !unit.stats.is_empty());
        let stats = stats.filter_map(|stat| Some((stat.id().to_owned(), unit.stat(stat, rules)?.to_string())));
        let extra = (!unit.extra.is_none() && Figures::ids(rules).contains(&"extra"))
            .then(|| ("extra".to_owned(), unit.extra.to_string()));
        let notes = unit.notes.iter().map(|(heading, text)| (tidy(heading), tidy(text)));
        Self {
            name: Some(tidy(&unit.name)),
            kind: unit.kind.clone(),
            quality: Some(unit.quality.clone()).filter(|quality| *quality != rules.usual_quality().id),
            traits: unit.traits.clone(),
            strength: Some(unit.full).filter(|&full| Some(full) != implied).map(|full| full.0),
            count: None,
            notes: Figures(notes.filter(|(_, text)| !text.is_empty()).collect()),
            figures: Figures(stats.chain(extra).chain(unit.cost.map(|cost| Figures::price(cost, false))).collect()),
        }
    }

    /// The units of a list in a file, with each entry's fault noted under `key`.
    pub fn enlist_all(entries: &[UnitEntry], rules: &RuleSet, key: &str, found: &mut Findings) -> Vec<Unit> {
        let mut units = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            if found.is_full() {
                break;
            }
            units.extend(found.take(format!("{key}.{index}"), entry.enlist(rules, units.len())).unwrap_or_default());
        }
        units
    }

    /// The units of this entry, for an army that has `already` so many. Several are numbered.
    pub fn enlist(&self, rules: &RuleSet, already: usize) -> Result<Vec<Unit>> {
        let mut units = self.enlist_unnumbered(rules, already)?;
        super::number_namesakes(units.iter_mut());
        Ok(units)
    }

    pub fn enlist_unnumbered(&self, rules: &RuleSet, already: usize) -> Result<Vec<Unit>> {
        self.figures.check_keys(rules)?;
        let is_own_type = rules.takes_any_type && rules.find_type(&self.kind).is_none();
        let kind = match rules.nearest_type("", crate::engine::rules::Arm::Foot).filter(|_| is_own_type) {
            Some(plain) => plain,
            None => unit_type(&self.kind, rules)?,
        };
        let mut unit = Unit::plain(kind, rules);
        if is_own_type && !tidy(&self.kind).is_empty() {
            unit.name = crate::engine::text::capitalised(&tidy(&self.kind));
            unit.notes.push(("Type".to_owned(), tidy(&self.kind)));
        }
        if let Some(name) = self.name.as_deref().map(tidy).filter(|name| !name.is_empty()) {
            unit.name = name;
        }
        self.grade(&mut unit, rules)?;
        let usual = rules.unit_type(kind).strength_at(&unit.quality);
        unit.strength = usual;
        unit.full = usual;
        unit.usual = usual;
        let by_figures = self.figures.apply(&mut unit, rules.unit_type(kind), rules)?;
        unit.notes.extend(self.notes.0.iter().map(|(heading, text)| (tidy(heading), tidy(text))));
        if let Some(strength) = self.strength.map(Strength).or(by_figures) {
            let least = rules.unit_type(kind).least_strength();
            if !(least..=Strength::MOST).contains(&strength) {
                refuse!("A strength of {strength} is not possible. Use a number from {least} to {}.", Strength::MOST);
            }
            unit.strength = strength;
            unit.full = strength;
        }
        match self.count.unwrap_or(1) {
            0 => refuse!("A count of 0 gives no units. Use 1 or more, or take the entry out."),
            count if count.saturating_add(already) > MOST_UNITS => {
                refuse!("An army may have {MOST_UNITS} units. Use a smaller count.")
            }
            1 => Ok(vec![unit]),
            count => {
                let shares = if self.figures.is_price_shared() { count } else { 1 };
                let cost = |index: usize| unit.cost.map(|cost| cost.share(index % shares, shares));
                Ok((0..count).map(|index| Unit { cost: cost(index), ..unit.clone() }).collect())
            }
        }
    }

    /// Where each unit has a range of its own and none is given, it is that of the weapon in its notes or its name.
    /// Says whether that is other than its type's.
    pub fn take_range_from_weapon(&mut self, rules: &RuleSet) -> bool {
        let usual = rules
            .conversion
            .as_ref()
            .and_then(|_| rules.unit_type(rules.find_type(&self.kind)?).stats.get(&Stat::Inches));
        if usual.is_none() || self.figures.has("inches") || self.figures.has("range") {
            return false;
        }
        let mut texts = self.notes.0.iter().map(|(_, text)| text).chain(&self.name);
        // Hail Caesar gives dice for each range, and a unit with none for long range has only thrown weapons.
        let is_short = self
            .notes
            .0
            .iter()
            .any(|(heading, dice)| slug(heading) == "long-range" && ["", "0"].contains(&slug(dice).as_str()));
        let inches = if is_short { EVERYDAY.inches("javelin") } else { texts.find_map(|text| EVERYDAY.inches(text)) };
        let inches = inches.filter(|inches| Some(inches) != usual);
        self.figures.0.extend(inches.map(|inches| ("inches".to_owned(), inches.to_string())));
        inches.is_some()
    }

    pub fn unknown_type(name: &str, rules: &RuleSet) -> Fault {
        let ids = rules.types.iter().map(|kind| kind.id.as_str());
        // A slip for one of the other names is more likely than a slip for an id that is nothing like it.
        let other_names = rules.types.iter().flat_map(|kind| &kind.also).map(String::as_str);
        let everyday = || Some(rules.unit_type(super::Lexicon::of(rules).troops(name).kind?).id.as_str());
        let advice = match crate::engine::text::nearest(name, ids.clone().chain(other_names)).or_else(everyday) {
            Some(meant) => format!("Did you mean \"{meant}\"?"),
            None => advice(name, ids),
        };
        Fault::new(format!("\"{name}\" is not a unit type in {}. {advice}", rules.name))
    }

    /// People put qualities among the traits and traits under quality, so either is read in either place.
    fn grade(&self, unit: &mut Unit, rules: &RuleSet) -> Result<()> {
        let mut quality = None;
        for word in self.quality.iter().chain(&self.traits) {
            if let Some(grade) = rules.find_quality(word) {
                match quality.replace(&grade.id) {
                    Some(other) if *other != grade.id => {
                        refuse!("A unit cannot be both {other} and {}. Keep one of them.", grade.id)
                    }
                    _ => unit.quality.clone_from(&grade.id),
                }
            } else if let Some(grade) = rules.find_trait(word) {
                if !unit.traits.contains(&grade.id) {
                    unit.traits.push(grade.id.clone());
                }
            } else if rules.takes_any_type {
                unit.notes.push(("Quality".to_owned(), tidy(word)));
            } else {
                let known = rules.grade_ids();
                refuse!("\"{word}\" is not a quality or trait in {}. {}", rules.name, advice(word, known));
            }
        }
        Ok(())
    }
}

fn unit_type(name: &str, rules: &RuleSet) -> Result<TypeId> {
    if name.trim().is_empty() {
        refuse!("This unit has no type. Give it one, such as type = \"{}\".", rules.types[0].id);
    }
    rules.find_type(name).ok_or_else(|| UnitEntry::unknown_type(name, rules))
}
