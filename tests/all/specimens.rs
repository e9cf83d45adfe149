//! A specimen of every variant that each format can hold. While each is read and written back the same, no renaming can
//! strand a war.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use adjutant::internals::resaved;
use serde_json::{Value, json};

use crate::support::data;

/// Each is one part of a saved war, with its lists cut short.
fn specimens() -> Vec<(String, Value)> {
    let of_format = |format| std::fs::read_to_string(data(&format!("format-{format}/specimens.jsonl"))).unwrap();
    let text = [1, 2].map(of_format).concat();
    let specimen = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        (line["part"].as_str().unwrap().to_owned(), line["saved"].clone())
    };
    text.lines().map(specimen).collect()
}

#[test]
fn every_specimen_is_read_and_written_back_the_same() {
    for (line, (part, saved)) in (1..).zip(specimens()) {
        let again = resaved(&part, &saved.to_string()).unwrap_or_else(|fault| panic!("line {line}: {fault}"));
        assert_eq!(serde_json::from_str::<Value>(&again).unwrap(), saved, "line {line}");
    }
}

/// A word, or a table with one key, that may be a variant's name.
struct Candidate {
    pointer: String,
    /// Where it stands, in any specimen.
    place: String,
    name: String,
}

fn gather(value: &Value, pointer: &str, place: &str, found: &mut Vec<Candidate>) {
    let mut note =
        |name: &str| found.push(Candidate { pointer: pointer.into(), place: place.into(), name: name.into() });
    match value {
        Value::String(word) => note(word),
        Value::Object(table) => {
            if table.len() == 1 {
                table.keys().for_each(|key| note(key));
            }
            let kind = table.get("kind").and_then(Value::as_str).filter(|_| place.ends_with("event")).unwrap_or("");
            for (key, inner) in table {
                gather(inner, &format!("{pointer}/{key}"), &format!("{place} {kind} {key}"), found);
            }
        }
        Value::Array(list) => {
            // The second of a pair may be of another type than the first.
            for (index, inner) in list.iter().enumerate() {
                gather(inner, &format!("{pointer}/{index}"), &format!("{place} {}", index.min(1)), found);
            }
        }
        _ => {}
    }
}

/// Given a name that it does not know, serde lists those that it does.
fn variants_at(part: &str, saved: &Value, pointer: &str) -> Option<Vec<String>> {
    let mut probe = saved.clone();
    let spot = probe.pointer_mut(pointer).unwrap();
    *spot = if spot.is_string() { json!("?") } else { json!({ "?": null }) };
    let refusal = resaved(part, &probe.to_string()).err()?.to_string();
    let (_, listed) = refusal.split_once("unknown variant `?`")?;
    Some(listed.split('`').skip(1).step_by(2).map(str::to_owned).collect())
}

#[test]
fn every_variant_that_can_be_saved_has_a_specimen() {
    let mut enums_by_place: BTreeMap<String, Option<Vec<String>>> = BTreeMap::new();
    let mut met = HashSet::new();
    for (part, saved) in specimens() {
        let mut candidates = Vec::new();
        gather(&saved, "", &part, &mut candidates);
        for Candidate { pointer, place, name } in candidates {
            let variants = enums_by_place.entry(place).or_insert_with(|| variants_at(&part, &saved, &pointer));
            met.extend(variants.clone().map(|variants| (variants, name)));
        }
    }
    let enums: BTreeSet<Vec<String>> = enums_by_place.into_values().flatten().collect();
    assert!(enums.len() > 25, "only {} enums were found", enums.len());
    let mut missing = Vec::new();
    for variants in enums {
        let unmet: Vec<_> = variants.iter().filter(|&name| !met.contains(&(variants.clone(), name.clone()))).collect();
        missing.extend((!unmet.is_empty()).then(|| format!("{unmet:?} of {variants:?}")));
    }
    assert!(missing.is_empty(), "no specimen has:\n{}", missing.join("\n"));
}
