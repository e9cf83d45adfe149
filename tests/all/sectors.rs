//! The `dominion` rules.

use adjutant::internals::*;

use crate::support::Table;

/// Each side's first three units take sectors 1 to 3.
fn drawn_up(attacker: &str, defender: &str, way: &str) -> Table {
    let mut table = Table::battle("dominion", attacker, defender, "");
    let first_defender = table.session.view().engagement().unwrap().forces.attacker.units.len() + 1;
    table.play(way).asks("Red deploys");
    for first in [first_defender, 1] {
        for sector in 0..3 {
            table.play(&format!("unit:{} to:{}", first + sector, sector + 1));
        }
    }
    table
}

#[test]
fn advantage_runs_in_a_circle() {
    let cases = [
        ("horse archers", "spearmen", [4, 4]),
        ("spearmen", "archers", [3, 5]),
        ("archers", "cavalry", [4, 4]),
        ("cavalry", "horse archers", [3, 5]),
    ];
    for (attacker, defender, needs) in cases {
        assert_eq!(
            drawn_up(&format!("3 {attacker}"), &format!("3 {defender}"), "screen").needs(),
            needs,
            "{attacker} against {defender}"
        );
    }
}

#[test]
fn reserves_come_up_at_once_the_attackers_first_and_wait_for_the_next_turn() {
    let mut table = drawn_up("5 spearmen", "5 cavalry", "screen");
    assert_eq!(table.play("4 4").asks("Blue must fill sector 1").options(), "unit:4 unit:5");
    table.play("unit:5").asks("Red must fill sector 1").play("unit:9").asks("Spearmen 2 against Cavalry 2");
    table.play("1 1 1 1").asks("Spearmen 5 against Cavalry 4");
    assert_eq!(table.state().turn, 2);
}

#[test]
fn a_unit_with_no_enemy_outflanks_unanswered_and_chooses_between_equals() {
    let mut table = drawn_up("3 spearmen", "3 archers", "screen");
    assert_eq!(table.play("1 1 1 3 1 1 1 1").asks("either side").options(), "attack:4 attack:6");
    assert_eq!(table.play("attack:6").needs()[0], 2, "4+, with one for advantage and one for the flank");
    assert_eq!(
        table.play("2").verdict(),
        Some((BattleResult::Attacker, Cause::Losses)),
        "the archers never shot, and one unit is too few"
    );
}

#[test]
fn both_sides_down_to_one_unit_is_a_draw() {
    assert_eq!(
        drawn_up("3 spearmen", "3 cavalry", "screen").play("6 6 6 6").verdict(),
        Some((BattleResult::Draw, Cause::Losses))
    );
}

#[test]
fn at_a_table_units_can_be_moved_between_sectors_by_hand() {
    let mut table = drawn_up("3 spearmen, archers", "3 cavalry", "assist");
    table.play("place:4:1").asks("Archers against Cavalry 1");
    assert_eq!(table.place_of(1), "the reserve");
    table.play("set:4:0").asks("Spearmen 1 against Cavalry 1");
}

#[test]
fn a_rematch_keeps_the_armies_and_swapping_sides_changes_their_ends() {
    let mut table = Table::battle("dominion", "3 spearmen", "3 cavalry", "");
    table
        .play("resolve rematch")
        .asks("Blue will attack Red")
        .play("resolve swap")
        .asks("Red will attack Blue")
        .play("resolve");
    assert_eq!(table.session.battles(Turn(0)).unwrap().len(), 3);
}
