//! Worked examples, run through the program itself. Every field that a case expects must be in the answer.

use serde_json::Value;

use crate::support::{data, run_in};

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

#[test]
fn every_worked_case_passes() {
    let files =
        std::fs::read_dir(data("cases")).unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let cases: Vec<Value> = files
        .flat_map(|text| text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<_>>())
        .collect();
    assert!(cases.len() >= 74);
    for case in cases {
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
