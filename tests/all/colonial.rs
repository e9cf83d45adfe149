//! The colonial rules and their options.

use adjutant::internals::*;

use crate::support::Table;

fn game(options: &str, ground: &str, blue: &str, red: &str) -> Table {
    Table::on_screen(&format!("colonial-1880{options}"), "8x8", ground, blue, red)
}

#[test]
fn the_sides_take_turns_a_unit_at_a_time_until_both_have_done() {
    let mut table = game("", "", "regulars@a8, regulars@b8, regulars@c8", "natives@a1");
    table.play("2 5").asks("Red threw 5").play("second unit:1 to:a7").asks("Red to act").play("unit:4 to:a2");
    assert_eq!(table.options(), "done unit:2 unit:3");
    table.play("unit:2 to:b7 unit:3 to:c7").asks("End of turn 1");
}

#[test]
fn hills_cost_one_more_and_rivers_need_a_bridge_or_a_ford() {
    let north = |ground, unit| {
        game("", &format!("b8=lake b7=lake b6=lake {ground}"), unit, "natives@h1")
            .play("2 1 first unit:1")
            .offered("to:a")
    };
    assert_eq!(north("a7=hill", "natives@a8"), "to:a6 to:a7");
    assert_eq!(north("a7=hill", "artillery@a8"), "to:a7");
    assert_eq!(north("a6=river", "natives@a8"), "to:a7");
    assert_eq!(north("a6=ford", "natives@a8"), "to:a6 to:a7");
    assert_eq!(north("a6=bridge", "natives@a8"), "to:a5 to:a6 to:a7");
}

#[test]
fn only_cavalry_and_natives_charge_and_cavalry_may_retire() {
    assert_eq!(game("", "", "regulars@a2", "natives@a1").play("2 1 first unit:1").offered("attack"), "");
    let mut table = game("", "", "cavalry@a5", "regulars@a1");
    assert_eq!(table.play("2 1 first unit:1 to:a2 attack:2").adds(), [1, 0]);
    assert_eq!(table.play("3 4").options(), "done to:a3 to:b2");
}

#[test]
fn bayonets_let_regulars_charge_with_a_bonus_from_two_areas_away() {
    let adds = |from, way| {
        game("+bayonets", "", from, "natives@a1").play("2 1 first unit:1").play(way).play("attack:2").adds()[0]
    };
    assert_eq!([adds("regulars@a2", ""), adds("regulars@a3", "to:a2"), adds("regulars@a4", "to:a2")], [0, 1, 0]);
}

#[test]
fn morale_is_tested_on_falling_to_the_last_point() {
    let start = |red| {
        let mut table = game("", "", "regulars@d4", red);
        table.play("2 1 first unit:1 fire:2 6");
        table
    };
    start("natives@d3, natives@a1").asks("Anything more?");
    assert_eq!(start("natives@d3 sp=2, natives@a1").asks("last SP").play("2").place_of(2), "D2");
    assert_eq!(start("natives@d3 sp=2, general@d2, natives@a1").play("2").place_of(2), "D3");
}

#[test]
fn a_machine_gun_cannot_fire_after_moving_and_a_gatling_jams_for_one_turn() {
    assert_eq!(game("", "", "mg@a4", "natives@a1").play("2 1 first unit:1 to:a3").offered("fire"), "");
    let mut table = game("+gatling", "", "mg@a3", "natives@a1, natives@h1");
    assert_eq!(table.play("2 1 first unit:1 fire:2 1 6 1").strengths()[1], 2, "that volley counts");
    assert_eq!(table.play("done fight-on fight-on 2 1 first unit:1").offered("fire"), "");
    assert_eq!(table.play("to:b3 done fight-on fight-on 2 1 first unit:1").offered("fire"), "fire:2");
}

#[test]
fn without_a_general_a_unit_needs_three_and_a_general_brings_one_more() {
    let start = || game("+command", "", "regulars@a8, regulars@e8, regulars@h8, general@d8", "natives@a1");
    assert_eq!(start().play("2 1 first unit:1 to:a7 2").asks("Red to act").place_of(1), "A8");
    assert_eq!(start().play("2 1 first unit:1 to:a7 3").place_of(1), "A7");
    assert_eq!(start().play("2 1 first unit:2 to:e7").asks("Red to act").place_of(2), "E7");
    assert_eq!(start().play("2 1 first unit:4 to:e7").options(), "done unit:2");
}

#[test]
fn a_side_is_beaten_below_half_and_not_at_half() {
    let mut table = game("", "", "mg@a3", "regulars@a1");
    assert_eq!(table.play("2 1 first unit:1 fire:2 6 6").verdict(), None);
    assert_eq!(
        table.play("done fight-on fight-on 2 1 first unit:1 fire:2 6 1").verdict(),
        Some((BattleResult::Attacker, Cause::Losses))
    );
}
