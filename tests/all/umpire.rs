//! The umpire's hand.

use adjutant::internals::*;
use serde_json::{Value, json};

use crate::support::{Folder, Table};

fn formation(status: &Value, side: &str, name: &str) -> Value {
    let found = status["formations"].as_array().unwrap().iter().find(|one| one["side"] == side && one["name"] == name);
    found.map_or(Value::Null, |one| json!([one["place"], one["strength"], one["full_strength"]]))
}

#[test]
fn a_war_on_paper_is_taken_over_at_its_date_positions_and_losses() {
    let folder = Folder::new();
    let start = folder.json("new franco-prussian-1810 w --seed 1");
    let changes = [
        "date 1810-03-20",
        "owner Hanover Prussia",
        "move 'Prussia/1st Division' R4",
        "owner Hanover France",
        "move 'Imperial Guard' Hanover",
        "strength '1st Grenadiers' 1",
        "pool France 40",
    ];
    changes.iter().for_each(|change| _ = folder.json(&format!("umpire w {change}")));
    let status = folder.json("status w");
    assert_eq!(
        (&status["turn"], &status["date"], formation(&status, "France", "Imperial Guard")),
        (&json!(10), &json!("1810-03-19"), json!(["P4", 16, 18]))
    );
    assert_eq!(status["sides"][0], json!({ "name": "France", "pool": 40, "towns": 6, "square": null, "allies": [] }));
    assert!(folder.json("diary w").to_string().contains("The umpire moved France’s Imperial Guard to Hanover."));
    assert_eq!(folder.json("play w --to-end")["over"], true);
    let steps = folder.json("branch w")[0]["steps"].clone();
    assert_eq!(folder.json(&format!("undo w {steps}"))["digest"], start["digest"]);
}

#[test]
fn forces_are_raised_split_merged_reinforced_renamed_and_removed() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    let after = |change: &str, name: &str| {
        folder.json(&format!("umpire w {change}"));
        formation(&folder.json("status w"), "Valmont", name)
    };
    assert_eq!(after("raise Valmont Reserve '2 infantry' --place CW", "Reserve"), json!(["Long Weald", 4, 4]));
    assert_eq!(after("add Reserve 'Lancers: cavalry'", "Reserve"), json!(["Long Weald", 6, 6]));
    assert_eq!(after("split Vanguard Lancers '1st Hussars' --place N", "Vanguard"), json!(["Raven Pass", 4, 4]));
    assert_eq!(after("merge Reserve 'I Corps'", "I Corps"), json!(["Ashcombe", 14, 14]));
    assert_eq!(after("strength Lancers 0", "Vanguard"), json!(["Raven Pass", 2, 4]));
    assert_eq!(after("reinforce Vanguard 1", "Vanguard"), json!(["Raven Pass", 3, 4]));
    assert_eq!(after("transfer Marines Vanguard", "Vanguard"), json!(["Raven Pass", 5, 6]));
    assert_eq!(after("remove unit '1st Hussars'", "Vanguard"), json!(["Raven Pass", 3, 4]));
    assert_eq!(after("rename place N 'Crow Gap'", "Vanguard"), json!(["Crow Gap", 3, 4]));
    assert_eq!(after("rename formation Vanguard Scouts", "Scouts"), json!(["Crow Gap", 3, 4]));
    assert_eq!(after("remove formation Scouts", "Scouts"), Value::Null);
    assert_eq!(folder.json("service w '1st Hussars'")["fate"], "Taken out of the war");
}

#[test]
fn a_change_that_would_break_the_war_is_refused_and_changes_nothing() {
    let folder = Folder::new();
    let start = folder.json("new franco-prussian-1810 w --seed 1");
    for (change, words) in [
        ("move '1st Division' M5", "France/1st Division"),
        ("move 'Imperial Gard' M5", "Did you mean \"Imperial Guard\"?"),
        ("move 'Imperial Guard' Nancy", "holds one formation"),
        ("move 'Paris garrison' H4", "never leaves"),
        ("merge 'Imperial Guard' 'Guard Division'", "its own side"),
        ("rename side France Prussia", "already called"),
        ("rename formation 'Imperial Guard' '2nd Division'", "already has"),
        ("raise France Staff general", "some units"),
        ("raise France Horde '151 infantry' --place H4", "at most 150"),
        ("set recovery sleep", "thirds"),
        ("set calendar.last-turn 0", "from 1"),
        ("set map.moves.method dice", "Use"),
        ("correct 1 --result draw", "no battle 1"),
        ("owner H4 France", "Only a town"),
    ] {
        folder.refused(&format!("umpire w {change}"), &[words]);
    }
    folder.write("other.toml", crate::support::edited(FileKind::Campaigns, "hoplite", &[]));
    folder.refused("umpire w design other.toml", &["another war"]);
    assert_eq!(folder.json("status w")["digest"], start["digest"]);
}

#[test]
fn a_corrected_battle_changes_the_record_and_todays_strengths_and_keeps_later_moves() {
    let mut table = Table::campaign(
        "franco-prussian-1810-chain",
        &[("recovery = \"thirds\"", "recovery = \"none\""), ("pool = 48", "")],
        None,
    );
    table.report(BattleResult::Defender, [3, 1]).report(BattleResult::Attacker, [0, 0]);
    let folder = &table.folder;
    let story = folder.json("umpire war.adjutant correct 1 --result attacker --left 'France’s 5th Line=2' --left 'General Steiner=captured'");
    assert!(story["story"].as_str().unwrap().contains("a win for France"));
    let status = folder.json("status war.adjutant");
    let battle = &status["battles"][0];
    assert_eq!(
        json!([battle["result"], battle["attacker_lost"], battle["defender_lost"], status["battles"][1]["result"]]),
        json!(["attacker", 1, 3, "attacker"])
    );
    assert_eq!(formation(&status, "France", "2nd Division")[1], 17);
    assert_eq!(
        folder.json("service war.adjutant 'General Steiner'")["fate"],
        "Captured: Battle of the Southern Frontier"
    );
    let view: String = rusqlite::Connection::open(folder.path("war.adjutant"))
        .unwrap()
        .query_row("SELECT result FROM battles WHERE number = 1", [], |row| row.get(0))
        .unwrap();
    assert_eq!(
        (view.as_str(), &folder.json("undo war.adjutant")["battles"][0]["result"]),
        ("attacker", &json!("defender"))
    );
}

#[test]
fn rules_change_in_mid_war_and_old_battles_keep_theirs() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds-large w --seed 1");
    let has_fought = |_: &u32| !folder.json("play w --turns 1")["battles"].as_array().unwrap().is_empty();
    let last_turn = 2 + (1..20).find(has_fought).unwrap();
    let first = folder.json("log w 1");
    ["rules portable", "set recovery none", &format!("set calendar.last-turn {last_turn}")]
        .iter()
        .for_each(|change| _ = folder.json(&format!("umpire w {change}")));
    let end = folder.json("play w --to-end");
    assert!(
        end["turn"].as_u64().unwrap() <= last_turn.into()
            && end["rules"] == "The Portable Wargame"
            && folder.json("log w 1") == first
    );
}

#[test]
fn a_date_before_the_war_moves_the_calendar() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    folder.json("play w --turns 1");
    folder.json("umpire w date 1870-07-19");
    assert_eq!(folder.json("play w --turns 1")["date"], "1870-07-20");
}

#[test]
fn a_game_can_be_struck_out_of_a_log() {
    let folder = Folder::new();
    folder.json("new battle-log w");
    folder.json("record w Red Blue --winner Red");
    folder.json("record w Red Blue --winner Blue");
    folder.json("umpire w strike 1");
    assert_eq!(
        folder.json("standings w")[0],
        json!({ "player": "Blue", "played": 1, "won": 1, "drawn": 0, "lost": 0, "points": 32, "against": 0 })
    );
}

#[test]
fn a_correction_does_not_bring_back_a_formation_that_was_removed() {
    let mut table = Table::campaign(
        "franco-prussian-1810-chain",
        &[("recovery = \"thirds\"", "recovery = \"none\""), ("pool = 48", "")],
        None,
    );
    table.report(BattleResult::Defender, [3, 1]);
    let folder = &table.folder;
    folder.json("umpire war.adjutant remove formation 'France/2nd Division'");
    folder.json("umpire war.adjutant correct 1 --left 'France’s 5th Line=2'");
    assert_eq!(formation(&folder.json("status war.adjutant"), "France", "2nd Division"), Value::Null);
}

#[test]
fn what_is_no_number_or_has_no_effect_is_refused_and_quotes_change_nothing() {
    let folder = Folder::new();
    folder.json("new franco-prussian-1810 w --seed 1");
    folder.refused("notes w --change first Words", &["\"first\"", "whole number"]);
    folder.json("umpire w set recovery '\"thirds\"'");
    assert_eq!(folder.json("status w")["sides"][0]["pool"], 48);
    folder.json("new battle-log log");
    folder.refused("record log Ann Bob --score=-5-3", &["not a score"]);
    folder.json("terrain scatter --board 6x6 --seed 1 -o kept.toml");
    folder.refused("terrain kept.toml --seed 2", &["kept map", "--from"]);
}
