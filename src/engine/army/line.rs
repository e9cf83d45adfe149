//! An army typed in one line: `3 elite archers, armoured spearmen`.

use super::{Army, Unit, UnitEntry};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::RuleSet;
use crate::engine::text::{capitalised, nearest, number_in, slug, tidy};

/// Each part is a count, qualities and traits, and a type. A name may come first, before a colon.
/// A unit's own figures are written as `melee=6`.
pub fn parse_line(line: &str, rules: &RuleSet) -> Result<Vec<Unit>> {
    let mut units = parse_parts(line, rules)?;
    if units.iter().all(Unit::is_general) {
        refuse!("Type some units, with commas between them.");
    }
    number_namesakes(&mut units);
    Ok(units)
}

/// As [`parse_line`], though it may be generals alone or nothing, and no unit is numbered.
pub fn parse_parts(line: &str, rules: &RuleSet) -> Result<Vec<Unit>> {
    let mut units: Vec<Unit> = Vec::new();
    // The plus of "save=4+" does not part two units.
    let line: String =
        line.split_inclusive(' ').map(|word| word.replacen('+', "", word.contains('=').into())).collect();
    // "And" parts two units, except in a name.
    let parts = line
        .split([',', ';', '+', '\n'])
        .flat_map(|part| part.splitn(if part.contains(':') { 1 } else { usize::MAX }, " and "));
    for part in parts.map(tidy).filter(|part| !slug(part).is_empty()) {
        let entry = parse_part(&part, rules)?;
        let name = entry.name.clone().unwrap_or_default();
        units.extend(entry.enlist(rules, units.len())?.into_iter().map(|unit| Unit { name: name.clone(), ..unit }));
    }
    Ok(units)
}

/// The line that would give this army's names, grades and types.
pub fn describe_line(army: &Army, rules: &RuleSet) -> String {
    let part = |unit: &Unit| {
        let quality = Some(&unit.quality).filter(|&quality| *quality != rules.usual_quality().id);
        let words: Vec<&str> =
            quality.into_iter().chain(&unit.traits).chain([&unit.kind]).map(String::as_str).collect();
        let stats = unit.stats.iter().map(|(stat, figure)| format!(" {}={figure}", stat.id()));
        let is_own_size = unit.full != unit.usual && !unit.stats.contains_key(&crate::engine::rules::Stat::Bases);
        let strength = is_own_size.then(|| format!(" sp={}", unit.full));
        let extra = (!unit.extra.is_none()).then(|| format!(" extra={}", unit.extra));
        let words: Vec<String> = words.iter().map(|word| spoken(word, unit)).collect();
        let figures: String = stats.chain(strength).chain(extra).collect();
        format!("{}: {}{figures}", unit.name.replace([',', ';', '+', ':'], " "), words.join(" "))
    };
    army.units().map(part).collect::<Vec<_>>().join(", ")
}

/// A type may be several words, but a quality or a trait must stay one.
fn spoken(id: &str, unit: &Unit) -> String {
    if id == unit.kind { id.replace('-', " ") } else { id.to_owned() }
}

/// A short line that these rules would take, to show the way.
pub fn sample_line(rules: &RuleSet) -> String {
    let grade = rules.qualities.get(1).map(|quality| format!("{} ", quality.id)).unwrap_or_default();
    let names: Vec<String> = rules.types.iter().take(2).map(|kind| kind.name.to_lowercase()).collect();
    format!("3 {grade}{}", names.join(", 2 "))
}

fn parse_part(part: &str, rules: &RuleSet) -> Result<UnitEntry> {
    let (name, description) = part.split_once(':').map_or((None, part), |(name, rest)| (Some(name), rest));
    let mut entry = UnitEntry::default();
    let mut type_words = Vec::new();
    // "Regular" is a quality in "regular cavalry", but part of the type in "regular infantry".
    let starts_type = |word: &str| {
        description
            .find(word)
            .is_some_and(|at| description[at..].contains(' ') && rules.find_type(&description[at..]).is_some())
    };
    for word in description.split_whitespace().map(|word| word.trim_matches(['(', ')', '.'])) {
        if let Some((key, figure)) = word.split_once('=') {
            match slug(key).as_str() {
                "sp" | "strength" => entry.strength = Some(super::whole_number(figure)?),
                _ => entry.figures.0.push((key.to_owned(), figure.to_owned())),
            }
        } else if let Some(count) = count_in(word).filter(|_| entry.count.is_none()) {
            entry.count = Some(count);
        } else if rules.find_quality(word).or(rules.find_trait(word)).is_some() && !starts_type(word) {
            entry.traits.push(word.to_owned());
        } else if !matches!(word, "x" | "X" | "×" | "") {
            type_words.push(word);
        }
    }
    entry.kind = type_words.join(" ");
    if type_words.is_empty() {
        refuse!(
            "\"{part}\" does not say what troops they are. Add a type, such as {}.",
            rules.types[0].name.to_lowercase()
        );
    }
    if rules.find_type(&entry.kind).is_none() && !rules.takes_any_type {
        let grades = rules.grade_ids();
        if let Some((slip, meant)) = type_words.iter().find_map(|word| Some((word, nearest(word, grades.clone())?))) {
            refuse!("\"{slip}\" is not a quality or trait in {}. Did you mean \"{meant}\"?", rules.name);
        }
    }
    entry.name = Some(name.map_or_else(|| capitalised(&entry.kind), tidy));
    Ok(entry)
}

/// `3`, `3x`, `x3`, `three` or `a`.
fn count_in(word: &str) -> Option<usize> {
    number_in(word).or_else(|| word.trim_matches(['x', 'X', '×']).parse().ok())
}

pub(super) fn number_namesakes(units: &mut [Unit]) {
    let mut namesakes = std::collections::BTreeMap::<String, Vec<usize>>::new();
    for (index, unit) in units.iter().enumerate() {
        namesakes.entry(unit.name.clone()).or_default().push(index);
    }
    for (name, indices) in namesakes.iter().filter(|(_, indices)| indices.len() > 1) {
        for (before, &index) in indices.iter().enumerate() {
            units[index].name = format!("{name} {}", before + 1);
        }
    }
}
