//! Files in every format that has been released. They are never made again: each later version must read them.

use serde_json::Value;

use crate::cases::holds;
use crate::support::{Folder, data};

#[test]
fn every_kind_of_campaign_in_format_1_opens_with_its_history_and_plays_on() {
    let files = std::fs::read_dir(data("format-1")).unwrap().map(|entry| entry.unwrap().path());
    let campaigns: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "adjutant")).collect();
    assert!(campaigns.len() >= 8);
    for path in campaigns {
        let (folder, expected) = (Folder::new(), std::fs::read(path.with_extension("json")).unwrap());
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        folder.write("war", std::fs::read(&path).unwrap());
        folder.json("check war");
        for (command, wanted) in expected.as_object().unwrap() {
            assert!(holds(wanted, &folder.json(&format!("{command} war")), ""), "{}: {command}", path.display());
        }
        ["undo war", "redo war", "play war --turns 1"].iter().for_each(|line| _ = folder.json(line));
    }
}

#[test]
fn every_kind_of_design_in_format_1_is_read() {
    let files = std::fs::read_dir(data("format-1/designs")).unwrap().map(|entry| entry.unwrap().path());
    let mut kinds: Vec<String> =
        files.map(|path| Folder::new().json(&format!("check '{}'", path.display()))["kind"].to_string()).collect();
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}
