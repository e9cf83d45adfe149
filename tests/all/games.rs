//! The battle log.

use serde_json::json;

use crate::support::Folder;

#[test]
fn games_add_up_to_standings_and_can_be_undone() {
    let folder = Folder::new();
    folder.json("new battle-log club");
    folder.json(
        "record club Red Blue --score 20-12 --date 2026-03-14 --armies Gauls Romans --rules Dominion --notes Close",
    );
    folder.json("record club blue Green --winner Blue");
    let table = folder.json("record club Green Red --draw");
    let row = |player, won, drawn, lost, points| json!({ "player": player, "played": 2, "won": won, "drawn": drawn, "lost": lost, "points": points, "against": 64 - points });
    assert_eq!(table, json!([row("Blue", 1, 0, 1, 12 + 32), row("Red", 1, 1, 0, 20 + 16), row("Green", 0, 1, 1, 16)]));
    assert!(folder.json("diary club").to_string().contains("Red (Gauls) beat Blue (Romans) 20–12 at Dominion. Close"));
    assert_eq!(folder.json("undo club 2")["games"].as_array().unwrap().len(), 1);
    assert_eq!(folder.json("standings club")[0]["player"], "Red");
}

#[test]
fn a_game_that_makes_no_sense_is_refused() {
    let folder = Folder::new();
    folder.json("new battle-log club");
    folder.refused("record club Red red --draw", &["different names"]);
    folder.refused("record club Red Blue --score lots", &["not a score"]);
    folder.refused("record club Red Blue --winner Green", &["did not play"]);
    folder.refused("record club Red Blue --draw --date 2026-02-30", &["not a date"]);
    assert_eq!(folder.json("standings club"), json!([]));
    folder.json("new hoplite war");
    folder.refused("record war Red Blue --draw", &["battle log"]);
}
