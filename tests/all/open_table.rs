//! Games with no board: The Die is Cast, and the player's own rules.

use serde_json::json;

use crate::support::{Folder, Table};

fn game(blue: &str, red: &str) -> Table {
    let mut table = Table::battle("die-is-cast", blue, red, "");
    assert_eq!(table.options(), "assist enter resolve");
    table.play("assist");
    table
}

#[test]
fn both_sides_shoot_at_their_first_strength_and_test_afterwards() {
    let mut table = game("infantry figures=4, infantry", "infantry figures=4, infantry");
    table.play("unit:1 fire:3 1 1 unit:3 fire:1").asks("2 dice").play("12 12 done").asks("after losses from shooting");
    assert_eq!(
        table.play("6 6 6").remains().iter().map(|one| one.is_shaken).collect::<Vec<_>>(),
        [false, false, true, false],
        "half strength is shaken at best"
    );
}

#[test]
fn a_charge_needs_a_steady_unit_and_its_target_may_run() {
    let start = || game("infantry, infantry", "infantry, infantry, infantry");
    assert!(
        start().play("done unit:1 attack:3").asks("to charge").play("2 2 3").asks("Either side may charge").remains()
            [0]
        .is_shaken
    );
    start().play("done unit:1 attack:3 3 3 2").asks("to receive").play("1 1 1").asks("Either side may charge");
    start().play("done unit:1 attack:3 3 3 2 2 2 1").asks("Close combat");
}

#[test]
fn pila_count_towards_the_ratio_and_a_rout_tempts_the_winner_to_pursue() {
    let mut table = game("pila infantry figures=4, infantry", "infantry figures=8, infantry, infantry");
    table.play("done unit:1 attack:3 6 6 6 6 6 6").asks("volley").play("6 6 4 4 1 12 12 12");
    table.asks("lost 4:1 † –6").play("3 3 4").asks("pursuit").play("4 4 3");
    assert_eq!(table.strengths(), [3, 12, 0, 12, 12]);
    assert_eq!(table.play("done done").offered("unit:1"), "", "it is away in pursuit");
}

#[test]
fn a_phalanx_that_is_pushed_back_loses_its_supporting_rank_and_the_player_can_set_any_number() {
    let mut table = game("infantry figures=2", "pikes infantry figures=4");
    assert_eq!(table.play("done unit:1 attack:2 6 6 6 6 6 6").needs(), [4, 6]);
    assert_eq!(table.play("1 12 12 6 6 6 done done").needs(), [4, 4]);
    assert_eq!(table.play("need:defender:9").needs(), [4, 9]);
}

#[test]
fn a_resolved_battle_is_called_an_estimate() {
    let battle = Folder::new().json("battle chalons --seed 1");
    assert!(battle["estimate"] == true && battle["log"][0].as_str().unwrap().contains("estimate"));
}

#[test]
fn own_rules_keep_any_columns_roll_dice_and_record_a_score() {
    let folder = Folder::new();
    folder.write("a.csv", "Unit,Strength,Morale,Weapon\nOld Guard,24,A+,Musket\nElephants,3,,\n");
    let army = folder.json("army a.csv --rules own-rules");
    assert_eq!(
        (&army["strength"], &army["warnings"], &army["units"][0]["notes"]),
        (&json!(27), &json!([]), &json!({ "Morale": "A+", "Weapon": "Musket" }))
    );
    folder.json("fight book --rules own-rules a.csv a.csv");
    folder.json("do book assist throw:d20 17 done set:1:0 set:2:0 enter set:1:20");
    assert!(folder.json("log book")["log"].to_string().contains("A D20 showed 17"));
    folder.refused("do book score:lots", &["not a score"]);
    folder.json("do book score:20-12 attacker");
    assert_eq!(folder.json("status book")["battles"][0]["score"], json!({ "attacker": 20, "defender": 12 }));
    folder.refused("combat own-rules melee --attacker unit --defender unit", &["no combat of its own"]);
}
