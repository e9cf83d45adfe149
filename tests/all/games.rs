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

#[test]
fn three_zoom_steps_up_a_logs_standings_keep_clear_of_its_form() {
    use egui_kittest::kittest::Queryable;
    let folder = Folder::new();
    folder.json("new battle-log log.adjutant");
    folder.json("record log.adjutant 'Bartholomew Fortescue' 'Alexandra Wigglesworth' --score 20-12");
    let mut window = crate::driver::Window::open(&folder);
    window.drop_files(&folder, &["log.adjutant"]).wait_for("Carry on").click(&["Carry on"]);
    window.harness.ctx.set_zoom_factor(1.3);
    window.harness.run();
    let rect = |label: &str| window.harness.get_by_label(label).rect();
    assert!(rect("Against").right() + 30.0 < rect("Write down a game").left());
}
