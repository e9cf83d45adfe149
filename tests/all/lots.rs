//! Cards and chits, and the other rules of the sets that use them.

use adjutant::internals::*;

use crate::support::Table;

#[test]
fn the_pack_has_two_of_each_card_around_half_the_units_and_a_joker_that_ends_the_turn() {
    let blue = "infantry@a8, infantry@b8, infantry@c8, infantry@d8, infantry@e8";
    let mut table = Table::on_screen("portable+cards", "8x8", "", blue, "infantry@a1, infantry@b1");
    let whole = "attacker:2 attacker:3 attacker:4 defender:0 defender:1 defender:2 joker roll";
    assert_eq!((table.options().as_str(), table.fighting().battle.lots(table.state()).len()), (whole, 13));
    table.play("attacker:2").asks("two activations").play("unit:1 to:a7 done unit:2 to:b7 done").asks("12 cards");
    assert_eq!(table.play("attacker:2 unit:1 to:a6 done done").offered("attacker"), "attacker:3 attacker:4");
    assert!(table.refusal("3").contains("not an option"));
    assert_eq!(table.play("joker fight-on fight-on").options(), whole);
}

fn operational(options: &str, ground: &str, blue: &str, red: &str) -> Table {
    Table::on_screen(&format!("operational{options}"), "8x8-hex", ground, blue, red)
}

#[test]
fn formations_act_in_the_order_of_their_cards_lowest_first() {
    let mut table = operational(
        "",
        "",
        "infantry@a8 formation='I', infantry@b8 formation='II', infantry@c8 formation='I'",
        "infantry@a1",
    );
    assert_eq!(table.play("kc").options().split(' ').count(), 52, "fifty-one cards and the app's draw");
    assert_eq!(table.play("2h 2c").options(), "done unit:4");
    assert_eq!(table.play("done").options(), "done unit:2");
    assert_eq!(table.play("done").options(), "done unit:1 unit:3");
}

#[test]
fn infantry_that_will_fire_move_one_and_a_general_lends_his_power_to_the_next_hex() {
    assert_eq!(operational("", "", "infantry@a5", "infantry@a2").play("ac kc unit:1 to:a3").offered("fire"), "");
    let mut table = operational("", "", "infantry@a4, general@b3 power=4", "conscript infantry@a2");
    assert_eq!(table.play("ac kc unit:1 to:a3 fire:3").adds(), [7, 2]);
}

#[test]
fn a_crushed_unit_withdraws_until_no_enemy_is_adjacent() {
    let mut table = operational(
        "",
        "b3=lake b4=lake",
        "infantry@a5 sp=9, general@a5 power=4, infantry@b2",
        "infantry@a4, infantry@h1, infantry@g1",
    );
    assert_eq!(
        table.play("ac kc unit:1 fire:4 6 1").options(),
        "to:a1 to:b1",
        "A3 and A2 are both beside the enemy in B2"
    );
    assert_eq!(table.play("to:a1").strengths()[3], 1);
}

#[test]
fn with_the_option_a_battery_has_six_rounds() {
    let mut table = operational("+six-rounds", "", "artillery@a5", "infantry@a1 sp=20");
    table.play(&"unit:1 fire:2 1 1 ac kc done fight-on fight-on ".repeat(6)).asks("Deal a card");
}

const BRIGADES: &str = "general@d6, brigadier@b5 formation='A', infantry@a4 formation='A', infantry@b4 formation='A', \
    infantry@d4 formation='A', infantry@h6 formation='B'";

fn powder() -> Table {
    Table::on_screen("powder-grid", "8x6", "", BRIGADES, "general@a1 command=1, infantry@a2")
}

#[test]
fn the_cup_has_a_chit_for_each_unit_brigade_and_commander_and_only_his_goes_back() {
    let mut table = powder();
    assert_eq!(table.options(), "chit:2 chit:3 chit:4 chit:5 chit:6 chit:brigade-2 chit:brigade-6 chit:commander roll");
    assert_eq!(table.play("chit:6").options(), "done unit:6");
    table
        .play("done")
        .asks("Red has one draw")
        .play("chit:commander done chit:commander done")
        .asks("Blue has six draws");
    assert_eq!(table.options(), "chit:2 chit:3 chit:4 chit:5 chit:brigade-2 chit:brigade-6 chit:commander roll");
}

#[test]
fn a_brigade_chit_moves_the_units_in_cohesion_and_lets_none_fight() {
    let mut table = powder();
    assert_eq!(table.play("chit:brigade-2").options(), "done unit:2 unit:3 unit:4");
    assert_eq!(table.play("unit:3").options(), "to:a3 to:a5 to:b4");
}

#[test]
fn a_brigadier_orders_one_unit_within_a_square_diagonals_included_even_again() {
    let mut table = powder();
    table.play("chit:3 unit:3 fire:8 1 1 1 done chit:8 done");
    assert_eq!(table.play("chit:2").options(), "done unit:2 unit:3 unit:4");
    table.play("unit:3 fire:8 1 1 1 done").asks("Draw a chit");
}

#[test]
fn the_commander_orders_any_one_unit_or_all_within_two_squares() {
    powder().play("chit:commander unit:6 to:h5").asks("Draw a chit");
    assert_eq!(powder().play("chit:commander unit:5 to:d5").options(), "done unit:1 unit:2 unit:4");
}

#[test]
fn a_unit_shot_beyond_its_stamina_tests_less_the_excess_and_half_shaken_is_beaten() {
    let shot = |dice: &str| {
        let mut table = Table::on_screen(
            "powder-grid",
            "8x6",
            "",
            "infantry@a4",
            "infantry@a2 stamina=1, infantry@g1, infantry@h1",
        );
        table.play("chit:1 unit:1 fire:2").play(dice);
        (table.remains()[1].is_shaken, table.place_of(2))
    };
    assert_eq!(shot("6 1 1"), (true, "A2".to_owned()), "at its stamina there is no test");
    assert_eq!(shot("6 6 6 5 4"), (true, "A2".to_owned()));
    assert_eq!(shot("6 6 6 4 4"), (true, "A1".to_owned()));
    assert_eq!(shot("6 6 6 3 3"), (false, "gone".to_owned()));
    let mut pair = Table::on_screen("powder-grid", "8x6", "", "infantry@a4", "infantry@a2 stamina=1, infantry@h1");
    assert_eq!(pair.play("chit:1 unit:1 fire:2 6 1 1").verdict(), Some((BattleResult::Attacker, Cause::Losses)));
}
