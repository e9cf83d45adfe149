//! The command line's fixed shapes and exit codes.

use adjutant::internals::*;
use serde_json::json;

use crate::support::{Folder, edited};

#[test]
fn everything_that_is_listed_passes_its_own_check() {
    let folder = Folder::new();
    for shelf in ["rules", "campaigns", "scenarios", "armies", "terrain"] {
        let listed = folder.json(&format!("list {shelf}"));
        assert!(!listed.as_array().unwrap().is_empty());
        for id in listed.as_array().unwrap().iter().map(|one| one["id"].as_str().unwrap()) {
            folder.write("copy.toml", folder.run(&format!("template {shelf} {id}")).stdout);
            assert_eq!(folder.json("check copy.toml")["warnings"], json!([]), "{id}");
        }
    }
    assert_eq!(folder.json("list boards")[0]["id"], "3x3");
}

#[test]
fn a_whole_war_runs_and_prints() {
    let folder = Folder::new();
    let start = folder.json("new hare-and-hounds war.adjutant --seed 1");
    let corps = json!({ "name": "I Corps", "side": "Valmont", "place": "Ashcombe", "place_name": "Ashcombe", "place_id": "NW", "strength": 12, "full_strength": 12 });
    assert_eq!(
        (&start["turn"], &start["date"], &start["winner"], &start["formations"][0]),
        (&json!(1), &json!("1882-05-01"), &json!(null), &corps)
    );
    let ids: Vec<_> =
        folder.json("next war.adjutant")["options"].as_array().unwrap().iter().map(|one| one["id"].clone()).collect();
    assert_eq!(ids, ["1", "2", "3", "4", "5", "6", "roll"]);
    assert_eq!(folder.json("play war.adjutant --to-end")["over"], true);
    assert_eq!(folder.json("next war.adjutant")["options"], json!([]));
    folder.refused("do war.adjutant roll", &["over"]);
    folder.json("print roster war.adjutant -o roster.pdf");
    folder.json("print qrs portable-3x3 -o qrs.pdf --paper letter");
    assert!(folder.read("roster.pdf").starts_with(b"%PDF") && folder.read("qrs.pdf").starts_with(b"%PDF"));
    // Elsewhere there is always a display, and the window would open.
    if cfg!(target_os = "linux") {
        folder.refused("war.adjutant", &["no display"]);
    }
}

#[test]
fn a_wrong_call_exits_with_two() {
    for line in [
        "play w",
        "list nonsense",
        "combat portable-3x3 melee --attacker infantry",
        "battle agincourt --runs 0",
        "battle agincourt --players wise,quick",
    ] {
        assert_eq!(Folder::new().run(line).status.code(), Some(2), "{line}");
    }
}

#[test]
fn an_impossible_combat_says_why() {
    let refusals = [
        ("fire --attacker infantry --defender infantry", "cannot fire"),
        ("fire --attacker machine-gun,range=3 --defender infantry", "reaches 2"),
        ("melee --attacker infantry --defender infantry --dice 5", "at least 3 dice"),
        ("melee --attacker infantry --defender infantry --dice 1,1,1", "wanted 2 dice"),
        ("melee --attacker infantry,elite,poor --defender infantry", "both elite and poor"),
        ("melee --attacker infantry,sp=0 --defender infantry", "strength of 0"),
        ("melee --attacker infantry --defender general", "does not fight alone"),
        ("morale --attacker infantry", "no morale"),
    ];
    refusals.iter().for_each(|(line, reason)| Folder::new().refused(&format!("combat portable-3x3 {line}"), &[reason]));
}

/// Hitting on 4 with no answer, a poor unit pays on four faces in six.
#[test]
fn changing_a_number_in_a_rule_file_changes_the_odds_and_the_sheet() {
    let folder = Folder::new();
    folder.write("mine.toml", edited(FileKind::Rules, "portable-3x3", &[("need = 5", "need = 4")]));
    let odds = folder.json("combat mine.toml fire --attacker artillery --defender infantry,poor");
    let chances: Vec<_> = odds["outcomes"].as_array().unwrap().iter().map(|outcome| outcome["p"].clone()).collect();
    assert_eq!(chances, ["1/2", "1/6", "1/3"]);
    let sheet = quick_reference(
        &Rules::find(folder.path("mine.toml").to_str().unwrap()).unwrap().set,
        SheetSize::Page,
        Paper::A4,
    );
    assert!(crate::pages::words(&sheet).contains("On each D6, 4 or more hits"));
}

/// These are for reading: a change to the rules or the commanders shows up as a different battle.
#[test]
fn a_playthrough_of_each_rule_set_is_kept() {
    for name in listings(FileKind::Rules).into_iter().map(|listed| listed.id) {
        let armies = if name == "own-rules" { "field-force frontier-host" } else { "random random" };
        let output = Folder::new().run(&format!("battle --rules {name} {armies} --seed 2"));
        insta::assert_snapshot!(name, String::from_utf8(output.stdout).unwrap());
    }
}

#[test]
fn single_battles_are_kept_in_a_battle_book() {
    let folder = Folder::new();
    folder.json("fight book agincourt --seed 1 --computer defender");
    assert_eq!(folder.json("do book screen")["title"], "France deploys");
    folder.json("do book withdraw:attacker accept");
    folder.json("fight book --rules portable-3x3 field-force frontier-host");
    let battles = &folder.json("play book --to-end")["battles"];
    assert_eq!(
        (&battles[0]["name"], &battles[0]["result"], &battles[1]["attacker"]),
        (&json!("Agincourt"), &json!("defender"), &json!("Field Force"))
    );
    assert!(folder.json("log book 1")["log"].to_string().contains("France withdrew"));
}
