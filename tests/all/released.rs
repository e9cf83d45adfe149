//! Wars that the release saved, each stopped at an awkward place, with what it said of them and how they went on.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::cases::holds;
use crate::support::{Folder, amount, data, files_under};

/// These may change from one release to the next.
const WORDING: [&str; 6] = ["digest", "date_text", "prompt", "title", "label", "suggestion"];

fn without_wording(value: &Value) -> Value {
    match value {
        Value::Object(table) => {
            let kept = table.iter().filter(|(key, _)| !WORDING.contains(&key.as_str()));
            kept.map(|(key, inner)| (key.clone(), without_wording(inner))).collect()
        }
        Value::Array(list) => list.iter().map(without_wording).collect(),
        other => other.clone(),
    }
}

fn wars() -> Vec<PathBuf> {
    let mut wars = files_under(&data("format-1/released"));
    wars.retain(|path| path.extension().is_some_and(|ending| ending == "adjutant"));
    wars.sort();
    assert!(wars.len() > 50);
    wars
}

fn record_of(war: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(war.with_extension("json")).unwrap()).unwrap()
}

#[test]
fn each_says_the_same_goes_on_the_same_and_undoes_to_its_start() {
    let is_short = |war: &PathBuf| record_of(war)["then"].as_array().unwrap().len() <= amount(12, usize::MAX);
    for war in wars().into_iter().filter(is_short).step_by(amount(14, 1)) {
        let (folder, record) = (Folder::new(), record_of(&war));
        let expect = |wanted: &Value, line: &str| {
            assert!(holds(&without_wording(wanted), &folder.json(line), ""), "{}: {line}", war.display());
        };
        folder.write("war", std::fs::read(&war).unwrap());
        for (command, said) in record["said"].as_object().unwrap() {
            expect(said, &format!("{command} war"));
        }
        let mut asked = folder.json("next war");
        assert!(folder.read("war") == std::fs::read(&war).unwrap(), "reading it has changed it");
        for step in record["then"].as_array().unwrap() {
            let offered: Vec<&Value> = asked["options"].as_array().unwrap().iter().map(|one| &one["id"]).collect();
            assert!(step[0].as_array().unwrap().iter().all(|id| offered.contains(&id)), "{}", war.display());
            asked = folder.json(&format!("do war '{}'", step[1].as_str().unwrap()));
        }
        expect(&record["end"], "status war");
        if let Some(steps) = record["steps"].as_u64().filter(|&steps| steps > 0) {
            expect(&record["first"], &format!("undo war {steps}"));
            expect(&record["end"], &format!("redo war {steps}"));
        }
        if record["plays_on"] == true && amount(false, true) {
            assert_eq!(folder.json("play war --to-end")["over"], true, "{}", war.display());
        }
    }
}

#[test]
fn an_old_war_is_copied_before_its_first_new_step_and_keeps_its_notes_and_branches() {
    let (folder, old) = (Folder::new(), std::fs::read(data("format-1/released/umpired-what-if.adjutant")).unwrap());
    folder.write("war.adjutant", old);
    let told = |file: &str| ["notes", "branch", "diary"].map(|command| folder.json(&format!("{command} '{file}'")));
    let before = told("war.adjutant");
    assert_eq!(folder.names(), ["war.adjutant"]);
    folder.json("undo war.adjutant");
    folder.json("redo war.adjutant");
    assert_eq!((told("war.adjutant"), told("war (format 1).adjutant")), (before.clone(), before));
    folder.json("check war.adjutant");
    // SQLite keeps the format's number at byte 60.
    assert_eq!([folder.read("war (format 1).adjutant")[63], folder.read("war.adjutant")[63]], [1, 2]);
}
