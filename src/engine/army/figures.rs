//! A unit's own figures as they are written: `melee = 6`, `save = "4+"`, `bases = 4`.

use std::fmt;

use serde::Deserialize;
use serde::de::{MapAccess, Visitor};

use super::Unit;
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::{Measure, Points, RuleSet, Stat, Strength, UnitType};
use crate::engine::text::{advice, slug, tidy};

/// Each key and its text, in the order given.
#[derive(Clone, Debug, Default)]
pub struct Figures(pub Vec<(String, String)>);

#[derive(Clone, Copy, PartialEq)]
enum FigureKey {
    Stat(Stat),
    Strength,
    Extra,
}

fn keys(rules: &RuleSet) -> Vec<(&'static str, FigureKey)> {
    let any = |has: &dyn Fn(&UnitType) -> bool| rules.types.iter().any(has);
    let is_used = |stat: &Stat| any(&|kind| kind.has_stat(*stat));
    let stats = Stat::ALL.into_iter().filter(is_used).map(|stat| (stat.id(), FigureKey::Stat(stat)));
    let others = [
        ("range", FigureKey::Stat(Stat::Inches), rules.conversion.is_some()),
        ("rating", FigureKey::Stat(Stat::Command), is_used(&Stat::Command)),
        (rules.measure.name(), FigureKey::Strength, rules.measure != Measure::Sp),
        ("extra", FigureKey::Extra, any(&UnitType::is_costed)),
    ];
    stats.chain(others.into_iter().filter(|other| other.2).map(|(id, key, _)| (id, key))).collect()
}

impl Figures {
    /// The keys that units may have under these rules.
    pub fn ids(rules: &RuleSet) -> Vec<&'static str> {
        keys(rules).into_iter().map(|(id, _)| id).collect()
    }

    /// Removes a key that belongs to whoever holds the unit, such as a scenario.
    pub fn take(&mut self, key: &str) -> Option<String> {
        self.0.iter().position(|(own, _)| own == key).map(|index| self.0.remove(index).1)
    }

    pub(super) fn check_keys(&self, rules: &RuleSet) -> Result<()> {
        let ids = Self::ids(rules);
        match self.0.iter().find(|(key, _)| !rules.takes_any_type && !ids.contains(&slug(key).as_str())) {
            Some((key, _)) => {
                let known = ["name", "type", "quality", "traits", "strength", "count", "notes"].into_iter().chain(ids);
                refuse!("\"{key}\" is not a key of a unit in {}. {}", rules.name, advice(key, known))
            }
            None => Ok(()),
        }
    }

    /// Gives them to a unit, and returns the strength that they imply.
    pub(super) fn apply(&self, unit: &mut Unit, kind: &UnitType, rules: &RuleSet) -> Result<Option<Strength>> {
        let keys = keys(rules);
        let mut strength = None;
        for (written, text) in &self.0 {
            match keys.iter().find(|(id, _)| *id == slug(written)).map(|(_, key)| *key) {
                None => unit.notes.push((tidy(written), tidy(text))),
                Some(FigureKey::Strength) => strength = Some(Strength(whole_number(text)?)),
                Some(FigureKey::Extra) => unit.extra = points(text)?,
                Some(FigureKey::Stat(stat)) => match (figure(stat, text)?, stat, kind.hits_per_base) {
                    (bases, Stat::Bases, Some(hits)) => {
                        strength = strength.or(Some(Strength(u32::from(bases) * u32::from(hits))));
                        unit.stats.insert(stat, bases);
                    }
                    (figure, ..) if kind.stats.contains_key(&stat) => _ = unit.stats.insert(stat, figure),
                    (0, ..) => {}
                    _ => refuse!("A unit of the type {} has no {}. Leave it out.", kind.id, stat.id()),
                },
            }
        }
        // A unit that is written out with its own figures has no save and no shooting that it does not mention.
        let given = |stat| unit.stats.contains_key(&stat);
        let is_written_out = given(Stat::Melee) || given(Stat::Shoot) || strength.is_some();
        let has_range = given(Stat::Inches);
        for stat in [Stat::Save, Stat::Shoot].into_iter().filter(|stat| is_written_out && kind.stats.contains_key(stat))
        {
            if stat == Stat::Save || !has_range {
                unit.stats.entry(stat).or_insert(0);
            }
        }
        Ok(strength)
    }
}

fn figure(stat: Stat, text: &str) -> Result<u8> {
    let number = if matches!(slug(text).as_str(), "" | "none" | "no" | "contact") { 0 } else { whole_number(text)? };
    match u8::try_from(number).ok().filter(|figure| stat.bounds().contains(figure)) {
        Some(figure) => Ok(figure),
        None => refuse!("{} cannot be {number}. Use {} to {}.", stat.id(), stat.bounds().start(), stat.bounds().end()),
    }
}

fn points(text: &str) -> Result<Points> {
    let plain = text.trim().trim_start_matches('\'').replace(['−', '–'], "-").replace(',', ".").replace(' ', "");
    match plain.parse::<f64>() {
        Ok(number) if number.abs() <= 10_000.0 => Ok(number.into()),
        _ => refuse!("\"{text}\" is not a number of points. Write it like 3 or -2.5."),
    }
}

/// `3`, `3.0`, `3,0`, `3 SP`, `x3`, `4+` or `18"`.
pub fn whole_number(text: &str) -> Result<u32> {
    let lower = text.trim().to_lowercase();
    let bare = ["sps", "sp", "pts", "points", "figs", "figures", "bases", "inches", "in"]
        .into_iter()
        .fold(lower.as_str(), |text, unit| text.trim_end_matches(unit));
    let bare = bare.trim_matches(['x', '×', ' ', '\'', '+', '"', '″', '”']);
    // A cell may be formatted in powers of ten.
    let in_full =
        bare.replace(',', ".").parse::<f64>().ok().filter(|_| bare.contains("e+")).map(|number| number.to_string());
    let bare = in_full.as_deref().unwrap_or(bare);
    let (whole, fraction) = bare.split_once(['.', ',']).unwrap_or((bare, ""));
    match whole.parse() {
        Ok(number) if fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0') => Ok(number),
        _ => refuse!("\"{text}\" is not a whole number. Write it like 3."),
    }
}

impl<'de> Deserialize<'de> for Figures {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Pairs;
        impl<'de> Visitor<'de> for Pairs {
            type Value = Figures;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table of keys")
            }

            fn visit_str<E>(self, text: &str) -> std::result::Result<Figures, E> {
                Ok(Figures(vec![("Notes".to_owned(), text.to_owned())]))
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Figures, A::Error> {
                let mut pairs = Vec::new();
                while let Some((key, value)) = map.next_entry::<String, serde_json::Value>()? {
                    pairs.push((key, value.as_str().map_or_else(|| value.to_string(), str::to_owned)));
                }
                Ok(Figures(pairs))
            }
        }
        deserializer.deserialize_any(Pairs)
    }
}
