//! Units typed into a field, where the player is at hand to put right whatever cannot be read.

use super::written::{ItemContent, WrittenList};
use super::{Army, Lexicon, Unit, number_namesakes};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::{RuleSet, Stat};

/// Any written list, such as `3 elite archers, armoured spearmen`. Namesakes are numbered.
pub fn parse_line(line: &str, rules: &RuleSet) -> Result<Vec<Unit>> {
    let mut units = parse_parts(line, rules)?;
    if units.iter().all(Unit::is_general) {
        refuse!("Type some units, with commas between them.");
    }
    number_namesakes(units.iter_mut());
    Ok(units)
}

/// As [`parse_line`], though it may be generals alone or nothing, and no unit is numbered.
pub fn parse_parts(line: &str, rules: &RuleSet) -> Result<Vec<Unit>> {
    let mut units: Vec<Unit> = Vec::new();
    let mut formation = String::new();
    for item in WrittenList::read(line, &Lexicon::of(rules))?.items {
        match item.content {
            ItemContent::Heading(name) => formation = name,
            ItemContent::Units(mut listed) => {
                listed.fault.map_or(Ok(()), Err)?;
                listed.entry.take_range_from_weapon(rules);
                let alike = listed.entry.enlist_unnumbered(rules, units.len())?;
                units.extend(alike.into_iter().map(|unit| Unit { formation: formation.clone(), ..unit }));
            }
            ItemContent::Remark if !item.doubts.is_empty() => {
                refuse!(
                    "\"{}\" reads as a sentence. Give the units alone, such as {}.",
                    item.written,
                    sample_line(rules)
                )
            }
            _ => {}
        }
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
        let is_own_size = unit.full != unit.usual && !unit.stats.contains_key(&Stat::Bases);
        let strength = is_own_size.then(|| format!(" sp={}", unit.full));
        let extra = (!unit.extra.is_none()).then(|| format!(" extra={}", unit.extra));
        let cost = unit.cost.map(|cost| format!(" points={cost}"));
        let words: Vec<String> = words.iter().map(|word| spoken(word, unit)).collect();
        let figures: String = stats.chain(strength).chain(extra).chain(cost).collect();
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
