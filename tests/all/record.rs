//! The campaign file.

use adjutant::internals::*;

use crate::support::{Folder, Table};

fn played(turns: u32) -> Folder {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 3");
    folder.json(&format!("play w --turns {turns}"));
    folder
}

#[test]
fn three_turns_at_once_are_three_steps_of_one_turn() {
    let (at_once, singly) = (played(3), played(0));
    let first = singly.json("status w");
    for _ in 0..3 {
        singly.json("play w --turns 1");
    }
    assert_eq!(at_once.json("status w"), singly.json("status w"));
    assert_eq!(at_once.json("undo w 3"), first);
    assert_eq!(at_once.json("redo w 3"), singly.json("status w"));
    assert_eq!(at_once.json("status w")["date"], "1882-05-04");
}

#[test]
fn too_many_undos_change_nothing() {
    let folder = played(2);
    let before = folder.read("w");
    folder.refused("undo w 3", &["Only 2 steps"]);
    folder.refused("redo w", &["nothing to redo"]);
    assert_eq!(folder.read("w"), before);
}

#[test]
fn playing_on_after_an_undo_leaves_the_old_branch_in_the_file_and_out_of_the_history() {
    let folder = played(3);
    assert!(!folder.json("status w")["battles"].as_array().unwrap().is_empty());
    folder.json("undo w 3");
    folder.json("do w 6 1");
    folder.refused("redo w", &["nothing to redo"]);
    let file = rusqlite::Connection::open(folder.path("w")).unwrap();
    let count =
        |table: &str| file.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!([count("steps"), count("played"), count("battles")], [5, 2, 0]);
}

#[test]
fn the_views_list_battles_units_and_moves() {
    let mut table = Table::war(&[("name = \"I Corps\"", "name = \"I'); DROP TABLE steps; --\"")], None);
    table.play("1 2 2 march:1st-army:n 4 march:i-drop-table-steps:n enter set:9:1 draw");
    let file = rusqlite::Connection::open(table.session.path()).unwrap();
    let text = |query: &str| file.query_row(query, [], |row| row.get::<_, String>(0)).unwrap();
    assert_eq!(
        text("SELECT place || ', ' || attacker || ', ' || result FROM battles"),
        "Raven Pass, I'); DROP TABLE steps; --, draw"
    );
    assert_eq!(text("SELECT group_concat(name) FROM units WHERE strength_after < strength_before"), "Jägers");
    assert_eq!(text("SELECT group_concat(destination) FROM moves"), "Raven Pass,Raven Pass,Ashcombe");
}

#[test]
fn a_missing_foreign_newer_or_damaged_file_is_refused_and_left_alone() {
    let folder = played(6);
    let sound = folder.read("w");
    folder.write("cut", &sound[..sound.len() / 2]);
    folder.write("text", "not a campaign");
    folder.write("empty", "");
    folder.write("newer", &sound);
    rusqlite::Connection::open(folder.path("newer")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    folder.write("garbled", &sound);
    rusqlite::Connection::open(folder.path("garbled"))
        .unwrap()
        .execute("UPDATE states SET body = substr(body, 1, 90)", [])
        .unwrap();
    rusqlite::Connection::open(folder.path("other")).unwrap().execute("CREATE TABLE recipes (name)", []).unwrap();
    let names = folder.names();
    let foreign = "not an Adjutant campaign";
    for (name, cause) in [
        ("cut", "damaged"),
        ("garbled", "damaged"),
        ("newer", "newer"),
        ("text", foreign),
        ("empty", foreign),
        ("other", foreign),
    ] {
        let before = folder.read(name);
        for command in ["status {}", "play {} --to-end", "undo {}", "do {} roll", "{}"] {
            folder.refused(&command.replace("{}", name), &[name, cause]);
        }
        assert_eq!(folder.read(name), before, "{name}");
    }
    folder.refused("status absent", &["absent", "no such file"]);
    assert_eq!(folder.names(), names);
}

#[test]
fn check_finds_damage_behind_the_head() {
    let folder = played(4);
    assert_eq!(folder.json("check w")["ok"], true);
    rusqlite::Connection::open(folder.path("w"))
        .unwrap()
        .execute("UPDATE states SET body = x'00' WHERE id = 2", [])
        .unwrap();
    let damaged = folder.read("w");
    for line in ["check w", "undo w 3", "status w"] {
        folder.refused(line, &["damaged"]);
    }
    assert!(folder.read("w") == damaged);
}

#[test]
fn nothing_overwrites_a_campaign() {
    let folder = played(1);
    std::fs::copy(folder.path("w"), folder.path("w.png")).unwrap();
    let before = folder.read("w");
    folder.refused("new hare-and-hounds w", &["already exists"]);
    folder.refused("print roster w -o w", &["saved campaign"]);
    folder.refused("terrain scatter -o w.png", &["saved campaign"]);
    assert_eq!((folder.read("w"), folder.read("w.png"), folder.names().len()), (before.clone(), before, 2));
}

#[test]
fn a_second_program_cannot_mix_its_steps_into_the_history() {
    let mut table = Table::war(&[], None);
    Session::open(table.session.path()).unwrap().answer_typed(&["6"]).unwrap();
    assert!(table.refusal("1").contains("another program"));
    assert_eq!(Session::open(&table.folder.path("war.adjutant")).unwrap().undoable(), 1);
}

#[test]
fn a_campaign_keeps_its_own_copy_of_its_rules() {
    let folder = Folder::new();
    folder.write(
        "mine.toml",
        crate::support::edited(FileKind::Rules, "portable-3x3", &[("Fast Play 3 x 3", "House rules")]),
    );
    folder.json("new hare-and-hounds w --seed 1 --rules mine.toml");
    std::fs::remove_file(folder.path("mine.toml")).unwrap();
    assert_eq!(folder.json("play w --turns 3")["rules"], "House rules");
}
