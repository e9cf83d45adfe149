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
    Cost,
}

pub const POINTS: &str = "points";
/// Follows a price that several units share.
const IN_ALL: &str = " in all";

/// Other headings for a unit's own figures. Where two could mean the same, the one that is listed first does.
const HEADINGS: [(&str, &str); 8] = [
    ("melee", "hand-to-hand h2h hth clash"),
    ("shoot", "shooting fire short-range"),
    ("save", "morale morale-save"),
    ("figures", "figs"),
    ("extra", "extras extra-points"),
    ("range", "range-inches"),
    ("command", "command-rating staff-rating staff sr leadership"),
    (POINTS, "pts cost point points-cost points-value points-each unit-cost pv total-points total-pts total-cost"),
];

fn keys(rules: &RuleSet) -> Vec<(&'static str, FigureKey)> {
    let any = |has: &dyn Fn(&UnitType) -> bool| rules.types.iter().any(has);
    let is_used = |stat: &Stat| any(&|kind| kind.has_stat(*stat));
    let stats = Stat::ALL.into_iter().filter(is_used).map(|stat| (stat.id(), FigureKey::Stat(stat)));
    let others = [
        ("range", FigureKey::Stat(Stat::Inches), rules.conversion.is_some()),
        ("rating", FigureKey::Stat(Stat::Command), is_used(&Stat::Command)),
        (rules.measure.name(), FigureKey::Strength, rules.measure != Measure::Sp),
        ("extra", FigureKey::Extra, any(&UnitType::is_costed)),
        (POINTS, FigureKey::Cost, true),
    ];
    stats.chain(others.into_iter().filter(|other| other.2).map(|(id, key, _)| (id, key))).collect()
}

impl Figures {
    /// The keys that units may have under these rules.
    pub fn ids(rules: &RuleSet) -> Vec<&'static str> {
        keys(rules).into_iter().map(|(id, _)| id).collect()
    }

    /// The key that a heading stands for under these rules, and how surely: 0 is the surest.
    pub fn key_for(heading: &str, rules: &RuleSet) -> Option<(&'static str, usize)> {
        let heading = heading.trim_end_matches("-dice");
        let other = HEADINGS
            .iter()
            .find_map(|(key, others)| Some((*key, 1 + others.split(' ').position(|other| other == heading)?)));
        let (key, rank) = other.unwrap_or((heading, 0));
        Self::ids(rules).into_iter().find(|id| *id == key).map(|id| (id, rank))
    }

    /// The key and the figure in words such as "staff rating 8" or "save 4+".
    pub(super) fn in_words(text: &str, rules: &RuleSet) -> Option<(String, String)> {
        let (heading, figure) =
            text.rsplit_once(' ').filter(|(_, figure)| figure.starts_with(|first: char| first.is_ascii_digit()))?;
        let (key, _) = Self::key_for(&slug(heading), rules)
            .filter(|(key, _)| ![POINTS, "bases", rules.measure.name()].contains(key))?;
        Some((key.to_owned(), figure.to_owned()))
    }

    /// The key and the text for a unit's cost, or for the cost of all the units of an entry.
    pub fn price(points: Points, is_shared: bool) -> (String, String) {
        (POINTS.to_owned(), format!("{points}{}", if is_shared { IN_ALL } else { "" }))
    }

    pub(super) fn is_price_shared(&self) -> bool {
        self.0.iter().any(|(key, text)| key == POINTS && text.ends_with(IN_ALL))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(own, _)| own == key)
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
                Some(FigureKey::Cost) => match points(text.trim_end_matches(IN_ALL)) {
                    Err(_) if rules.takes_any_type => unit.notes.push((tidy(written), tidy(text))),
                    cost => unit.cost = Some(cost?),
                },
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

/// `3`, `-2,5`, `1,200` or `40 pts`.
pub fn points(text: &str) -> Result<Points> {
    let lower = text.trim().trim_start_matches('\'').to_lowercase();
    let bare = ["points", "point", "pts", "pt"].into_iter().fold(lower.trim_end_matches('.'), str::trim_end_matches);
    let is_grouped = bare.trim().rsplit_once(',').is_some_and(|(_, last)| last.len() >= 3);
    let plain =
        bare.replace(['−', '–'], "-").replace(',', if is_grouped { "" } else { "." }).replace([' ', '\u{a0}'], "");
    match plain.parse::<f64>() {
        Ok(number) if number.abs() <= 1_000_000.0 => Ok(number.into()),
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
