//! A war that is damaged, tampered with or written over is noticed, and never written to.

use adjutant::internals::*;
use rusqlite::Connection;
use sha2::{Digest, Sha256};

use crate::support::{Folder, amount, data};

fn short_war(seed: u64) -> Folder {
    let folder = Folder::new();
    let template = Template::find("hare-and-hounds").unwrap();
    let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(seed)).unwrap();
    session.play_turns(4).unwrap();
    session.add_note(Subject::Turn(Turn(1)), "A wet morning.", Vec::new()).unwrap();
    session.play_on_from(Turn(2), "Bolder").unwrap();
    folder
}

fn sql(folder: &Folder, name: &str, statements: &str) {
    Connection::open(folder.path(name)).unwrap().execute_batch(statements).unwrap();
}

/// All that can be asked of it, or `None` if it is refused.
fn everything(folder: &Folder) -> Option<String> {
    let session = Session::open(&folder.path("war")).ok()?;
    let battles = (1..=session.view().battles).map(|number| session.battle_record(BattleNumber(number)));
    let facts: Vec<_> = battles.map(|record| record.ok().map(|record| record.facts)).collect::<Option<_>>()?;
    let lists = (session.entries().ok()?, session.notes().ok()?, session.branches().ok()?, session.timeline().ok()?);
    Some(format!("{} {} {} {lists:?} {facts:?}", session.digest(), session.seed(), session.redoable()))
}

#[test]
fn no_flipped_bit_changes_anything_unnoticed_and_none_that_is_noticed_is_followed_by_a_write() {
    let (folder, mut roller) = (short_war(1), Roller::new(Seed(16), Purpose::Dice, 0));
    let (sound, expected) = (folder.read("war"), everything(&folder).unwrap());
    // Most of a short war's file is empty room, where a flip would try nothing.
    let used: Vec<usize> = (0..sound.len()).filter(|&at| sound[at] != 0).collect();
    let (flips, mut noticed) = (amount(200, 3000), 0);
    for _ in 0..flips {
        let (mut damaged, at) = (sound.clone(), roller.pick(&used).unwrap());
        damaged[at] ^= 1 << roller.below(8);
        folder.write("war", &damaged);
        if let Some(told) = everything(&folder) {
            assert!(told == expected, "byte {at} changed the war unnoticed");
            continue;
        }
        noticed += 1;
        assert!(Session::open(&folder.path("war")).and_then(|mut session| session.undo(1)).is_err(), "byte {at}");
        assert!(folder.read("war") == damaged, "byte {at}");
    }
    assert!(noticed * 2 > flips, "only {noticed} of {flips} flips touched anything");
}

#[test]
fn a_damaged_war_of_format_1_is_not_written_to() {
    let (folder, damaged) = (Folder::new(), std::fs::read(data("damaged/written-to.adjutant")).unwrap());
    folder.write("war", &damaged);
    folder.refused("play war --turns 1", &["is damaged", "left as it is"]);
    assert!(folder.read("war") == damaged && folder.names() == ["war"]);
}

#[test]
fn after_any_flipped_bit_something_is_rescued_and_it_is_true() {
    let (folder, mut roller) = (short_war(1), Roller::new(Seed(16), Purpose::Dice, 1));
    let mut session = Session::open(&folder.path("war")).unwrap();
    let (sound, mut digests) = (folder.read("war"), vec![session.digest()]);
    while session.undo(1).is_ok() {
        digests.insert(0, session.digest());
    }
    drop(session);
    let design = sound.windows(11).position(|bytes| bytes == b"last-turn =").unwrap();
    let middle: Vec<usize> = (sound.len() / 3..sound.len()).filter(|&at| sound[at] != 0).collect();
    for at in (0..amount(5, 100)).map(|_| roller.pick(&middle).unwrap()).chain(amount(None, Some(design))) {
        let mut damaged = sound.clone();
        damaged[at] ^= 4;
        folder.write("war", &damaged);
        // A few bytes hold the tables' own layout, or the first state, and without those only a backup will do.
        let Ok(rescued) = rescue(&Backups::of(&folder.path("war"), &folder.path(""))) else {
            assert_ne!(at, design);
            continue;
        };
        let session = Session::open(&rescued.path).unwrap();
        assert!(session.check().is_ok() && session.digest() == digests[rescued.steps as usize], "byte {at}");
    }
}

#[test]
fn a_file_that_is_cut_in_half_is_rescued_from_its_latest_backup() {
    let folder = short_war(1);
    let digest = folder.json("play war --turns 1")["digest"].clone();
    let sound = folder.read("war");
    folder.write("war", &sound[..sound.len() / 2]);
    let rescued = folder.json("rescue war");
    assert!(rescued["backup"].is_string());
    assert_eq!(folder.json(&format!("status '{}'", rescued["file"].as_str().unwrap()))["digest"], digest);
}

#[test]
fn a_war_of_format_1_is_rescued_into_the_latest() {
    let folder = Folder::new();
    folder.write("war", std::fs::read(data("format-1/released/hare-and-hounds-15.adjutant")).unwrap());
    let steps = Session::open(&folder.path("war")).unwrap().undoable();
    sql(&folder, "war", "UPDATE events SET body = 'x' || body WHERE id = (SELECT max(id) FROM events)");
    let rescued = rescue(&Backups::of(&folder.path("war"), &folder.path(""))).unwrap();
    assert!((steps / 2..steps).contains(&rescued.steps), "{} of {steps}", rescued.steps);
    Session::open(&rescued.path).unwrap().check().unwrap();
}

#[test]
fn a_trigger_or_a_changed_view_is_refused_and_a_players_own_view_is_not() {
    let folder = short_war(1);
    let sound = folder.read("war");
    for tampering in [
        "CREATE TRIGGER wipe AFTER INSERT ON steps BEGIN DELETE FROM notes; END",
        "DROP VIEW played;
         CREATE VIEW played AS WITH RECURSIVE up (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM up) SELECT * FROM up",
        "DROP TABLE seals",
    ] {
        folder.write("war", &sound);
        sql(&folder, "war", tampering);
        let tampered = folder.read("war");
        folder.refused("status war", &["altered by another program"]);
        folder.refused("play war --turns 1", &["left as it is"]);
        assert!(folder.read("war") == tampered);
    }
    folder.write("war", &sound);
    sql(&folder, "war", "CREATE VIEW victories AS SELECT * FROM battles WHERE result = 'attacker'");
    folder.json("play war --turns 1");
}

#[test]
fn another_war_copied_over_an_open_one_is_noticed_and_left_whole() {
    let (folder, other) = (short_war(1), short_war(3).read("war"));
    let mut session = Session::open(&folder.path("war")).unwrap();
    session.play_turns(1).unwrap();
    folder.write("war", &other);
    for refusal in [session.confirm(), session.play_turns(1)] {
        assert!(refusal.unwrap_err().to_string().contains("a different copy"));
    }
    assert!(folder.read("war") == other);
}

#[test]
fn a_deleted_note_or_photograph_is_gone_from_the_file() {
    let folder = short_war(1);
    folder.write("table.jpg", crate::journal::phone_photograph(80, 60));
    folder.json("note war 'Feint at Raven Pass' --turn 2 --photo table.jpg");
    let mut session = Session::open(&folder.path("war")).unwrap();
    let note = session.notes().unwrap().pop().unwrap().id;
    let jpeg = session.photograph(note).unwrap().jpeg;
    let holds = |secret: &[u8]| folder.read("war").windows(secret.len()).any(|bytes| bytes == secret);
    let secrets = [b"Feint at Raven", &jpeg[jpeg.len() - 14..]];
    assert!(secrets.into_iter().all(holds));
    session.change_note(note, None).unwrap();
    assert!(!secrets.into_iter().any(holds));
}

#[test]
fn a_war_whose_own_design_breaks_a_later_limit_opens_and_can_be_umpired() {
    let folder = Folder::new();
    folder.write("war", std::fs::read(data("format-1/hare-and-hounds.adjutant")).unwrap());
    let file = Connection::open(folder.path("war")).unwrap();
    let design: String = file.query_row("SELECT body FROM documents WHERE id = 1", [], |row| row.get(0)).unwrap();
    let design = design.replacen("[map.scenery]", "[map.scenery]\nextent = [-1, -1, 1022, 1022]", 1);
    folder.write("design.toml", &design);
    folder.refused("check design.toml", &["1022"]);
    file.execute("UPDATE documents SET body = ?, hash = ? WHERE id = 1", (&design, Sha256::digest(&design).to_vec()))
        .unwrap();
    drop(file);
    folder.json("check war");
    folder.json("umpire war title 'The Long War'");
    folder.refused("umpire war set map.crossing 9", &["crossing cannot be 9"]);
}

fn port_war(changes: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    let design = std::fs::read_to_string(data("ports.toml")).unwrap();
    folder.write("ports.toml", changes.iter().fold(design, |text, (old, new)| text.replace(old, new)));
    folder.json("new ports.toml war --seed 1");
    folder
}

#[test]
fn a_note_stays_with_its_own_battle() {
    let folder = port_war(&[]);
    let notes = || folder.json("notes war").as_array().unwrap().len();
    folder.json("do war march:a:e resolve");
    folder.json("note war 'At the gates of Easton' --battle 1");
    folder.json("undo war");
    folder.json("do war march:a:n resolve");
    assert_eq!(notes(), 0);
    folder.json("branch war --switch 2");
    assert_eq!(notes(), 1);
}

#[test]
fn an_army_is_carried_by_the_fleet_that_has_not_sailed() {
    let status = port_war(&[]);
    status.json("do war march:f1:w march:a:i 6");
    let status = status.json("status war");
    let place = |name: &str| {
        let mut all = ["formations", "fleets"].into_iter().flat_map(|list| status[list].as_array().unwrap());
        all.find(|one| one["name"] == name).unwrap()["place_id"].clone()
    };
    assert_eq!(["A", "F1", "F2"].map(place), ["i", "w", "i"]);
}

#[test]
fn a_town_that_the_umpire_gives_back_raises_its_garrison_as_if_retaken() {
    let folder = Folder::new();
    folder.json("new franco-prussian-1810 war --seed 1");
    folder.json("umpire war owner Bordeaux Prussia");
    folder.json("umpire war owner Bordeaux France");
    folder.json("play war --turns 3");
    let session = Session::open(&folder.path("war")).unwrap();
    let (_, garrison) = session.view().formations().find(|(_, one)| &*one.name == "Bordeaux garrison").unwrap();
    // Of three lost, a third comes back at once and a third two turns later.
    assert_eq!(garrison.strength(), Strength(2));
    folder.refused("umpire war set losses.pool 5", &["set its pool"]);
}

#[test]
fn armies_too_large_to_fight_are_warned_of_and_their_result_can_be_entered() {
    for (rules, count) in [("portable-3x3", "count = 201"), ("portable", "count = 40")] {
        let folder = port_war(&[("count = 4", count), ("portable-3x3", rules)]);
        assert!(folder.json("check ports.toml")["warnings"][0].as_str().unwrap().contains("will have to be entered"));
        folder.json("do war march:a:n");
        folder.refused("do war resolve", &["enter the result"]);
        folder.json("do war enter");
        let mut session = Session::open(&folder.path("war")).unwrap();
        session.answer(&[Answer::Result(BattleResult::Defender)]).unwrap();
        assert_eq!(session.view().battles, 1);
    }
}
