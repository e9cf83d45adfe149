//! The Portable Wargame on 8x8. Blue starts at the bottom, facing north.

use adjutant::internals::*;

use crate::support::Table;

fn game(ground: &str, blue: &str, red: &str) -> Table {
    Table::on_screen("portable", "8x8", ground, blue, red)
}

#[test]
fn a_unit_fires_into_the_quarter_ahead_and_may_turn_first() {
    let mut table = game("", "infantry@d5", "infantry@d3, infantry@c4, infantry@f5, infantry@d7");
    assert_eq!(table.play("2 1 unit:1").offered("fire"), "fire:2 fire:3");
    assert_eq!(table.play("face:east").offered("fire"), "fire:4");
    assert_eq!(table.play("fire:4").needs()[0], 4, "turning is not moving");
}

#[test]
fn firing_costs_one_area_of_movement_before_or_after() {
    let start = || game("", "infantry@a8", "infantry@a5, infantry@b6");
    assert_eq!(start().play("2 1 unit:1 to:a7").offered("fire"), "fire:2 fire:3");
    assert_eq!(start().play("2 1 unit:1 to:a7 fire:2").needs()[0], 5);
    assert_eq!(start().play("2 1 unit:1 to:a6").offered("fire"), "");
    assert_eq!(game("", "infantry@a8", "infantry@a6").play("2 1 unit:1 fire:2 1").offered("to"), "to:a7 to:b8");
}

#[test]
fn a_road_adds_one_and_a_unit_stops_next_to_an_enemy() {
    let road = "a8=road a7=road a6=road a5=road a4=road";
    assert_eq!(game(road, "infantry@a8", "infantry@h1").play("2 1 unit:1").offered("to:a"), "to:a5 to:a6 to:a7");
    assert_eq!(game("b8=lake", "cavalry@a8", "infantry@b7").play("2 1 unit:1").offered("to"), "to:a7");
}

#[test]
fn the_flank_is_judged_by_facing_and_the_unit_then_turns_to_its_attacker() {
    let mut table = game("", "cavalry@c4, cavalry@d6", "infantry@d4");
    assert_eq!(table.play("2 1 unit:1 attack:3").needs(), [4, 6]);
    assert_eq!(table.play("1 1 unit:2 to:d5 attack:3").needs(), [4, 6], "its old front is now its flank");
    assert_eq!(game("", "cavalry@d5", "infantry@d4").play("2 1 unit:1 attack:2").needs(), [5, 5]);
}

#[test]
fn both_sides_guns_fire_before_either_takes_effect_and_then_cannot_move() {
    let mut table = game("", "artillery@d7, infantry@a8", "artillery@d2 sp=1, infantry@h1");
    table.play("unit:1 fire:3 unit:3 fire:1 3 1");
    assert_eq!((table.strengths()[2], table.needs()[0]), (0, 3), "the destroyed gun still has its shot");
    assert_eq!(table.play("3 1 2 1 unit:1").offered("to"), "");
    assert_eq!(table.strengths()[0], 1);
    assert_eq!(game("d5=wood", "artillery@d7", "infantry@d2").play("unit:1 fire:2").needs()[0], 5, "out of sight");
}

#[test]
fn an_exhausted_side_may_not_close_and_two_exhausted_sides_compare_their_shares() {
    let victory = &Rules::find("portable").unwrap().set.victory;
    assert_eq!([40, 84].map(|start| victory.exhaustion_point(Strength(start)).unwrap().0), [14, 28]);
    // Blue has 8 SP and is exhausted at 3; Red has 9, and is exhausted at 3 too.
    let start = || game("", "infantry@d5, infantry@a8", "machine-gun@d3 sp=5, infantry@h1");
    let mut table = start();
    table.play("1 2 unit:3 fire:1 6 6 6 1 1 1 done done unit:1");
    assert_eq!((table.offered("to:d4").as_str(), table.offered("fire").as_str()), ("", "fire:3"));
    table.play("fire:3 6 1 done done fight-on fight-on");
    table.play("2 1 unit:1 fire:3 6 1 done done done fight-on fight-on 2 1 unit:1 fire:3 6 1 done done");
    assert_eq!(table.verdict(), None, "the turn is played out");
    assert_eq!(
        table.play("done").verdict(),
        Some((BattleResult::Defender, Cause::Exhaustion)),
        "3 of 9 is less than 3 of 8"
    );
}

#[test]
fn a_dead_generals_strength_counts_and_half_lost_is_beaten_at_once() {
    let mut table = game("", "infantry@d5", "infantry@d3, general@d3, infantry@a1");
    assert_eq!(
        table.play("2 1 unit:1 fire:2 6 1 6 6").verdict(),
        Some((BattleResult::Attacker, Cause::Losses)),
        "1 and 6 of 14"
    );
}

#[test]
fn options_change_strength_and_make_any_loss_fatal() {
    let army = "elite infantry@a8, poor cavalry@b8, supply@c8";
    assert_eq!(Table::on_screen("portable+quality-strength", "8x8", "", army, "infantry@a1").strengths(), [5, 2, 1, 4]);
    let mut table =
        Table::on_screen("portable+sudden-death", "8x8", "", "infantry@a3", "infantry@a1, infantry@g1, infantry@h1");
    assert_eq!(table.play("2 1 unit:1 fire:2 6 1").strengths(), [4, 0, 4, 4]);
}
