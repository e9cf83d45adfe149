//! An army as a table that reads back the same.

use super::columns::{NOTE_MARK, meaning};
use super::lines::GLOSSARY;
use crate::engine::army::{Army, POINTS, UnitEntry};
use crate::engine::rules::Stat;
use crate::engine::text::{capitalised, tidy};
use crate::present::pages::Table;
use crate::storage::files::Rules;

/// What belongs to the whole army stands in the first row of the last columns.
pub fn army_table(army: &Army, rules: &Rules) -> Table {
    let entries: Vec<UnitEntry> = army.units().map(|unit| UnitEntry::of(unit, &rules.set)).collect();
    let value = |pairs: &[(String, String)], key: &str| {
        pairs.iter().find(|(own, _)| own == key).map(|(_, text)| text.clone()).unwrap_or_default()
    };
    let is_given = |key: &&str| entries.iter().any(|entry| entry.figures.0.iter().any(|(own, _)| own == key));
    let figures: Vec<&str> = Stat::ALL.map(Stat::id).into_iter().chain(["extra", POINTS]).filter(is_given).collect();
    let mut notes: Vec<&String> = Vec::new();
    for (heading, _) in entries.iter().flat_map(|entry| &entry.notes.0) {
        notes.extend((!notes.contains(&heading)).then_some(heading));
    }
    let whole = [
        ("Army name", Some(tidy(&army.name))),
        ("Army rules", rules.built_in_id()),
        ("Army colour", army.colour.map(String::from)),
        ("Army flag", army.flag.map(String::from)),
        ("Army points", army.limit.map(|limit| limit.to_string())),
        (
            "Army columns",
            army.columns.as_ref().map(|columns| if columns.is_empty() { "–".to_owned() } else { columns.join("; ") }),
        ),
    ];
    let whole: Vec<(&str, String)> = whole.into_iter().filter_map(|(head, text)| Some((head, text?))).collect();
    let [quality, traits] =
        if rules.set.takes_any_type { ["Unit quality", "Unit traits"] } else { ["Quality", "Traits"] };
    let note = |heading: &&String| match meaning(heading, &rules.set).is_some() || heading.starts_with(NOTE_MARK) {
        true => format!("{NOTE_MARK}{heading}"),
        false => heading.to_string(),
    };
    let heads = ["Formation", "Unit", "Type", quality, traits, "Strength"].map(str::to_owned).into_iter();
    let heads = heads.chain(figures.iter().map(|key| capitalised(key))).chain(notes.iter().map(note));
    let mut rows = Vec::<Vec<String>>::new();
    let mut entries = entries.iter();
    let mut is_any_named = false;
    for formation in &army.formations {
        // An empty cell would put these units in the formation above.
        let name =
            Some(tidy(&formation.name)).filter(|name| !name.is_empty() || !is_any_named).unwrap_or("–".to_owned());
        is_any_named |= !name.is_empty();
        for (unit, entry) in formation.units.iter().zip(&mut entries) {
            let own = [
                name.clone(),
                tidy(&unit.name),
                unit.kind.clone(),
                unit.quality.clone(),
                unit.traits.join(", "),
                unit.full.to_string(),
            ];
            let cells = own.into_iter().chain(figures.iter().map(|key| value(&entry.figures.0, key)));
            let cells = cells.chain(notes.iter().map(|heading| value(&entry.notes.0, heading)));
            let is_first = rows.is_empty();
            rows.push(
                cells
                    .chain(whole.iter().map(|(_, text)| if is_first { text.clone() } else { String::new() }))
                    .collect(),
            );
        }
    }
    let heads: Vec<String> = heads.chain(whole.iter().map(|(head, _)| (*head).to_owned())).collect();
    let rules = army.special_rules.iter().filter(|rule| !rule.name.is_empty() && !rule.text.is_empty());
    let mut texts: Vec<Vec<String>> = rules.map(|rule| vec![tidy(&rule.name), tidy(&rule.text)]).collect();
    if !texts.is_empty() {
        texts.insert(0, vec![GLOSSARY.to_owned()]);
    }
    texts.iter_mut().for_each(|row| row.resize(heads.len(), String::new()));
    rows.extend(texts);
    Table { heads, rows }
}
