//! The Chaco rules: weather, ammunition, hidden units and supply. The first die is the weather.

use crate::support::Table;

fn game(ground: &str, blue: &str, red: &str) -> Table {
    let mut table = Table::staged("chaco", "6x6", ground, [blue, red], ["", "dummies = 0", "dummies = 0"]);
    table.play("screen");
    table
}

#[test]
fn heat_slows_cavalry_and_lets_foot_move_every_other_turn() {
    assert_eq!(game("", "cavalry@a6", "bolivians@f1").play("2 2 1 unit:1").offered("to"), "to:a5 to:b6");
    let mut table = game("", "bolivians@a6", "bolivians@f1");
    table.play("1 2 1 unit:1 to:a5 done fight-on fight-on 2 1").asks("Red to move");
    assert_eq!(table.play("done fight-on fight-on 2 1 unit:1 to:a4").place_of(1), "A4");
}

#[test]
fn fog_takes_one_from_an_attack_at_two_areas_or_more() {
    let adds = |weather: &str, red| game("", "mg@a3", red).play(weather).play("2 1 done done unit:1 fire:2").adds();
    assert_eq!(
        [adds("3", "bolivians@a1"), adds("4", "bolivians@a2"), adds("5", "bolivians@a1")],
        [[3, 3], [4, 3], [4, 3]]
    );
}

#[test]
fn the_command_die_pays_for_a_unit_once_whether_it_moves_or_fights() {
    let mut table = game("", "bolivians@a4, bolivians@b3, mg@c4", "bolivians@a2");
    table.play("6 1 2 done unit:1 to:a3 done");
    assert_eq!(table.options(), "done unit:1");
    assert_eq!(
        game("", "mg@a4", "bolivians@a1").play("6 2 1 unit:1 to:a3 done").offered("unit"),
        "unit:2",
        "a machine gun moves or fires"
    );
}

#[test]
fn cavalry_may_move_after_attacking() {
    assert_eq!(
        game("", "cavalry@a2", "bolivians@a1").play("6 2 1 done done unit:1 fire:2 6 1 to:a4").place_of(1),
        "A4"
    );
}

#[test]
fn a_mortar_fires_unseen_until_its_ammunition_is_gone() {
    let mut table = game("a3=hill", "mortar@a4", "bolivians@a1");
    table.play("6").asks("how many shots").play("1 2 1 done done unit:1 fire:2 1 6");
    assert_eq!(table.strengths(), [4, 4], "it is beyond the target's range");
    table.play("fight-on fight-on 2 1 done done").asks("End of turn 2");
}

#[test]
fn air_support_strikes_once_anywhere_but_in_jungle() {
    let mut table = game("f1=jungle", "bolivians@a6, air", "bolivians@a1, paraguayans@f2");
    assert_eq!(table.play("6 2 1 done unit:4 to:f1 unit:2").options(), "fire:3");
    assert_eq!(table.play("fire:3 6 1").strengths(), [4, 1, 3, 4]);
    table.play("fight-on fight-on 2 1 done done").asks("End of turn 2");
}

#[test]
fn bolivians_need_three_to_enter_jungle() {
    let moved = |unit, dice| game("a5=jungle", unit, "bolivians@f1").play("6 2 1 unit:1 to:a5").play(dice).place_of(1);
    assert_eq!(
        [moved("bolivians@a6", "2"), moved("bolivians@a6", "3"), moved("paraguayans@a6", "")],
        ["A6", "A5", "A5"]
    );
}

#[test]
fn a_hidden_unit_cannot_be_attacked_until_it_is_spotted_on_four() {
    let after = |die| {
        game("a2=scrub", "bolivians@a4", "paraguayans@a2")
            .play("6 2 1 unit:1 to:a3")
            .asks("Spotting")
            .play(die)
            .play("done")
            .offered("unit")
    };
    assert_eq!([after("3"), after("4")], ["unit:2", "unit:1"]);
}

#[test]
fn walking_into_a_hidden_unit_is_an_ambush_and_a_dummy_just_vanishes() {
    let mut table = game("a2=scrub", "bolivians@a3", "paraguayans@a2");
    assert_eq!(table.play("6 2 1 unit:1 to:a2").adds(), [2, 2]);
    assert_eq!(table.place_of(1), "A3");
    let mut table = Table::staged(
        "chaco",
        "6x6",
        "a2=scrub",
        ["bolivians@a3", "paraguayans@f1"],
        ["", "dummies = 0", "dummies = 1"],
    );
    assert_eq!(table.play("screen 6 unit:4").options(), "to:a2", "a dummy stands only where it can hide");
    assert_eq!(table.play("to:a2 2 1 unit:1 to:a2").place_of(1), "A2");
}

#[test]
fn a_unit_with_two_hits_tests_each_turn_and_the_fourth_removes_it() {
    let mut table = game("", "mg@a4", "bolivians@a1, bolivians@f1, bolivians@e1");
    let shot = "2 1 done done unit:1 fire:2 6 1";
    table
        .play("6")
        .play(shot)
        .play("fight-on fight-on")
        .play(shot)
        .asks("needs 4+")
        .play("4 fight-on fight-on")
        .play(shot);
    assert_eq!(table.play("3").place_of(2), "B1");
}

#[test]
fn two_turns_without_a_path_cut_a_unit_off_and_a_path_restores_it() {
    // Red shuts the only way out of the corner.
    let turn = "2 1 done done done done fight-on fight-on";
    let mut table = game("b1=lake b2=lake b3=lake", "mg@a1", "bolivians@a3");
    assert!(
        table
            .play("6")
            .play(turn)
            .fighting()
            .conditions(adjutant::internals::UnitIx(0))
            .contains(&"no supply".to_owned())
    );
    assert_eq!(table.play(turn).play("2 1 done done unit:1 fire:2").adds()[0], 3);
    table.play("3 3 done fight-on fight-on 1 2 unit:2 to:a4 done done fight-on fight-on 1 2 unit:2 to:b4 done fight-on fight-on");
    assert!(table.fighting().conditions(adjutant::internals::UnitIx(0)).is_empty());
}

#[test]
fn taking_the_enemy_base_brings_back_half_a_die_of_lost_units_once() {
    let mut table = game("", "cavalry@d2, cavalry@a3 sp=1, bolivians@f6", "mg@a1 sp=9");
    table.play("6 2 1 unit:1 to:d1 done done unit:4 fire:2 6 1");
    assert_eq!(table.asks("base").strengths()[1], 0);
    assert_eq!(table.play("3").strengths()[1], 1);
    table.play("fight-on fight-on 2 1 done done done").asks("End of turn 2");
}

#[test]
fn at_a_table_the_app_throws_weather_and_ammunition_and_asks_about_supply() {
    let mut table = Table::battle("chaco", "mortar, bolivians", "paraguayans", "");
    table.play("assist 3 1 2 1 spot").asks("spotted on 4+").play("4 done done unit:1 fire:3 tick:defender:fort");
    assert_eq!(table.adds(), [3, 5], "fog, and a fort");
    assert_eq!(table.play("tick:attacker:out-of-reach 1 6").options(), "done unit:2");
    table.play("done done unit:2 done").play("2 1 done done done done done");
    assert_eq!(table.play("2 1 done done unit:2 fire:3").adds()[0], 0, "cut off, and in fog");
}
