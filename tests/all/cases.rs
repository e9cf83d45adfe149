//! Worked examples, run through the program itself. Every field that a case expects must be in the answer.

use serde_json::{Value, json};

use crate::support::{Folder, data, run_in};

pub fn holds(wanted: &Value, got: &Value, key: &str) -> bool {
    match (wanted, got) {
        (Value::Array(wanted), Value::Array(got)) if key == "outcomes" => {
            wanted.len() == got.len() && wanted.iter().all(|one| got.iter().any(|other| holds(one, other, "")))
        }
        (Value::Array(wanted), Value::Array(got)) => {
            wanted.len() == got.len() && wanted.iter().zip(got).all(|(one, other)| holds(one, other, ""))
        }
        (Value::Object(wanted), _) => wanted.iter().all(|(key, value)| holds(value, &got[key], key)),
        (Value::Number(wanted), _) if wanted.is_f64() => {
            wanted.as_f64().zip(got.as_f64()).is_some_and(|(one, two)| (one - two).abs() < 1e-12)
        }
        _ => wanted == got,
    }
}

/// A war in the words of a case.
fn facts(folder: &Folder, wanted: &Value) -> Value {
    let viewer = wanted["as"].as_str().map(|side| format!("--as {side}")).unwrap_or_default();
    let status = folder.json(&format!("status war {viewer}"));
    let asked = folder.json(&format!("next war --all {viewer}"));
    let rows = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let column = |list: &str, key: &str, value: &str| -> Value {
        rows(&status[list]).iter().map(|row| (row[key].as_str().unwrap().to_owned(), row[value].clone())).collect()
    };
    let mut tallies = json!({});
    for row in rows(&status["tallies"]) {
        tallies[row["tally"].as_str().unwrap()][row["of"].as_str().unwrap()] = row["value"].clone();
    }
    let is_offered =
        |id: &Value| [rows(&asked["options"]), rows(&asked["also"])].concat().iter().any(|offer| offer["id"] == *id);
    json!({
        "as": wanted["as"],
        "turn": status["turn"], "over": status["over"], "winner": status["winner"], "tallies": tallies,
        "at": column("formations", "name", "place_id"), "strength": column("formations", "name", "strength"),
        "owner": column("places", "id", "owner"), "fought": rows(&status["battles"]).len(),
        "waiting": rows(&status["waiting"]).len(),
        "offers": rows(&wanted["offers"]).into_iter().filter(is_offered).collect::<Value>(),
        "withholds": rows(&wanted["withholds"]).into_iter().filter(|id| !is_offered(id)).collect::<Value>(),
    })
}

/// Each item of its play is some answers, or what must then hold.
fn play_out(case: &Value) {
    let folder = Folder::new();
    folder.json(&format!("new '{}' war --seed 1", data(case["war"].as_str().unwrap()).display()));
    for item in case["play"].as_array().unwrap() {
        match item.as_str() {
            Some(answers) => _ = folder.json(&format!("do war {answers}")),
            None => assert!(
                holds(item, &facts(&folder, item), ""),
                "{}: wanted {item}, got {}",
                case["name"],
                facts(&folder, item)
            ),
        }
    }
}

#[test]
fn every_worked_case_passes() {
    let files =
        std::fs::read_dir(data("cases")).unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let cases: Vec<Value> = files
        .flat_map(|text| text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<_>>())
        .collect();
    assert!(cases.len() >= 74);
    for case in cases {
        if case["war"].is_string() {
            play_out(&case);
            continue;
        }
        let arguments: Vec<&str> = case["run"].as_str().unwrap().split(' ').chain(["--json"]).collect();
        let output = run_in(&data(""), &arguments);
        let (answer, message) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let passes = match case["expect"]["error"].as_array() {
            Some(words) => {
                output.status.code() == Some(1) && words.iter().all(|word| message.contains(word.as_str().unwrap()))
            }
            None => serde_json::from_str(&answer).is_ok_and(|got| holds(&case["expect"], &got, "")),
        };
        assert!(passes, "{}: got {answer}{message}", case["name"]);
    }
}
