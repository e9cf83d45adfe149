//! The Ancients rules, and the hybrid, on nine squares.

use adjutant::internals::*;

use crate::support::Table;

fn game(blue: &str, red: &str) -> Table {
    Table::on_screen("portable-ancients", "3x3", "", blue, red)
}

#[test]
fn one_activation_moves_both_units_of_a_square_and_each_may_attack() {
    let mut table = game("warband@b3, spearmen@b3", "spearmen@b1, spearmen@a1, spearmen@c1");
    assert_eq!(table.play("1 1 unit:1 to:b2 together attack:3").adds(), [2, 0], "charging and supported");
    assert_eq!(table.play("1 2 attack:3").adds(), [2, 0], "supported, and one SP the stronger");
}

#[test]
fn a_warband_charges_only_in_the_first_round() {
    let mut table = game("warband@b3 sp=4", "spearmen@b1 sp=4");
    assert_eq!(table.play("1 1 unit:1 to:b2 attack:2").adds(), [1, 0]);
    assert_eq!(table.play("3 4").strengths(), [3, 3], "a tie costs both");
    assert_eq!(table.adds(), [0, 0]);
}

#[test]
fn light_infantry_evade_on_four_and_retreat_when_beaten() {
    let start = || game("spearmen@b3", "light-infantry@b1, spearmen@a1, spearmen@a1");
    let mut table = start();
    assert_eq!(table.play("1 1 unit:1 to:b2 attack:2 4").place_of(2), "the reserve");
    assert_eq!(table.strengths(), [2; 4]);
    let mut table = start();
    table.play("1 1 unit:1 to:b2 attack:2 3 4 3");
    assert_eq!((table.strengths()[1], table.place_of(2).as_str()), (1, "the reserve"));
}

#[test]
fn hybrid_missiles_strike_unanswered_at_two_and_the_baseline_wins() {
    let mut table = Table::on_screen(
        "dominion-hybrid",
        "3x4",
        "",
        "archers@b3, cavalry@a3, cavalry@c3",
        "spearmen@b1, spearmen@a4, archers@b4",
    );
    assert_eq!(table.play("done 3 1 unit:1 fire:4").needs()[0], 5);
    table.play("4 unit:2 to:a1 done unit:3 to:c1 done unit:5 to:a3 done");
    assert_eq!(table.verdict(), Some((BattleResult::Attacker, Cause::Baseline)));
}
