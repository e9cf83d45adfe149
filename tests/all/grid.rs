//! The `portable-3x3` rules on a board. Row 1 is the defender's baseline, and row 3 the attacker's.

use adjutant::internals::*;

use crate::support::Table;

const THREE: &str = "3 infantry";

/// Deploys as `1:b3 4:a1`, leaves the rest in reserve, and stops at the first initiative die.
fn deployed(attacker: &str, defender: &str, ground: &str, places: &str) -> Table {
    let mut table = Table::battle("portable-3x3", attacker, defender, ground);
    table.play("screen");
    while table.state().turn == 0 {
        let unit = |place: &&str| {
            table.options().split(' ').any(|id| id == format!("unit:{}", place.split(':').next().unwrap()))
        };
        match places.split(' ').find(unit).filter(|_| matches!(table.state().phase, Phase::Deploy { .. })) {
            Some(place) => table.play(&format!("unit:{}", place.replace(':', " to:"))),
            None => table.play("done"),
        };
    }
    table
}

#[test]
fn the_defender_deploys_first_on_its_baseline_or_in_its_town_and_may_then_move_one_unit() {
    let mut table = Table::battle("portable-3x3", "infantry", "3 infantry, general", "..l .t. ...");
    assert_eq!(table.play("screen").asks("Red deploys").play("unit:2").options(), "to:a1 to:b1 to:b2");
    assert_eq!(table.play("to:a1 unit:3 to:a1 unit:4").options(), "to:b1 to:b2", "a square holds two units");
    assert_eq!(table.play("to:b2 unit:5").options(), "to:a1 to:b1 to:b2", "and a general");
    assert_eq!(table.play("to:b2").asks("Blue deploys").play("unit:1").options(), "to:a3 to:b3 to:c3");
    assert_eq!(table.play("to:b3 unit:4").options(), "to:a2 to:b1 to:c2", "a move, and no attack");
    table.play("to:a2 without-general").asks("Initiative");
}

#[test]
fn the_attacker_starts_the_first_turn_and_later_the_higher_throw_chooses() {
    let mut table = deployed(THREE, THREE, "", "1:a3 4:c1");
    table.play("1 6").asks("Blue to act").play("unit:1 to:a2").asks("Red to act").asks("six activations");
    table.play("done fight-on fight-on 3 3").asks("level").play("2 5").asks("Red threw 5 against 2");
    table.play("second").asks("Blue to act").asks("two activations");
}

#[test]
fn moves_follow_the_type_and_the_ground() {
    let cases = [
        ("infantry", "... ... ...", "to:a2 to:b3"),
        ("cavalry", "... ... ...", "to:a1 to:a2 to:b2 to:b3 to:c3"),
        ("cavalry", "... w.. .l.", "to:a2"),
        ("cavalry", "... rrr ...", "to:a2 to:b2 to:b3 to:c3"),
        ("cavalry", "... h.. .l.", "to:a1 to:a2 to:b2"),
    ];
    for (unit, ground, moves) in cases {
        assert_eq!(
            deployed(unit, "infantry", ground, "1:a3 2:c1").play("6 6 unit:1").options(),
            moves,
            "{unit} on {ground}"
        );
    }
}

#[test]
fn a_reserve_enters_anywhere_on_its_baseline_and_units_pass_through_friends() {
    let mut table = deployed("2 infantry, cavalry", THREE, "... ... .ll", "1:a3 2:a3 4:c1");
    assert_eq!(table.play("6 6 unit:3").options(), "to:a2", "A3 is full, but can be ridden through");
    assert_eq!(deployed(THREE, THREE, "", "4:c1").play("6 6 unit:1").options(), "to:a3 to:b3 to:c3");
}

#[test]
fn fire_needs_range_and_sight_and_only_guns_see_over_units() {
    let targets = |unit: &str, ground, opening: &str| {
        let mut table = deployed(&format!("{unit}, infantry"), THREE, ground, "1:b3 2:b3 3:b1 4:a1");
        let options = table.play("6 6").play(opening).play("unit:1").options();
        options.split(' ').filter(|id| id.starts_with("fire")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(targets("artillery", "", ""), "fire:3 fire:4");
    assert_eq!(targets("machine gun", "", ""), "fire:3", "A1 is three squares off");
    assert_eq!(targets("artillery", "... .h. ...", ""), "");
    assert_eq!(targets("artillery", "", "unit:2 to:b2 done"), "fire:3 fire:4");
    assert_eq!(targets("machine gun", "", "unit:2 to:b2 done"), "");
    assert_eq!(targets("infantry", "", ""), "");
}

#[test]
fn guns_find_the_range_of_last_turns_target_and_a_machine_gun_gains_for_standing_still() {
    let mut table = deployed("artillery, machine gun", THREE, "", "1:b3 2:b3 3:b1 4:b1");
    assert_eq!(table.play("2 1 unit:1 fire:3").needs()[0], 5);
    assert_eq!(table.play("1 unit:2 fire:3").needs()[0], 4);
    assert_eq!(table.play("1 1 done fight-on fight-on 2 1 first unit:1 fire:3").needs()[0], 4);
    assert_eq!(table.play("1 done done fight-on fight-on 2 1 first unit:1 fire:4").needs()[0], 5);
}

#[test]
fn the_ground_and_the_general_set_the_numbers_in_close_combat() {
    let cases = [
        ("... ... ...", [5, 5]),
        (".w. ... ...", [6, 5]),
        (".h. ... ...", [6, 5]),
        (".h. .h. ...", [5, 5]),
        ("... .h. ...", [5, 6]),
        ("... rrr ...", [6, 5]),
    ];
    for (ground, needs) in cases {
        assert_eq!(
            deployed(THREE, THREE, ground, "1:b3 4:b1").play("6 6 unit:1 to:b2 attack:4").needs(),
            needs,
            "{ground}"
        );
    }
    let mut led = deployed("infantry, general", THREE, "", "1:b3 2:b3 3:b1");
    assert_eq!(led.play("1 1 unit:1 to:b2 with-general attack:3").needs(), [4, 5]);
}

#[test]
fn only_the_unit_that_attacks_from_the_side_is_flanking() {
    let mut table = deployed("cavalry, 2 infantry", THREE, "", "1:a3 4:b1");
    assert_eq!(table.play("1 1 unit:1 to:a1 attack:4").needs(), [4, 6]);
    assert_eq!(
        table.play("1 1").asks("Throw for Red’s Infantry 1").needs(),
        [4, 6],
        "in its own round the other is on the flank"
    );
}

#[test]
fn engaged_units_fight_unbidden_and_one_that_is_freed_may_move_but_not_attack() {
    let mut table = deployed(THREE, THREE, "", "1:b3 4:b1 5:a1 6:c1");
    table.play("1 1 unit:1 to:b2 attack:4 1 1").asks("Close combat").play("1 1");
    assert_eq!(table.options(), "done unit:5 unit:6");
    table.play("done fight-on fight-on 2 1 first 6 1 6 retreat hold unit:1 to:b1");
    assert_eq!(table.options(), "done unit:2 unit:3", "it is next to two enemies and is offered no attack");
}

#[test]
fn a_retreat_leads_away_from_the_enemy_and_the_winner_may_follow() {
    let mut table = deployed(THREE, THREE, "", "1:b3 4:b1 5:a1 6:a1");
    // C1 is further from the enemy too, but the reserve is the way home.
    table.play("6 6 unit:1 to:b2 attack:4 5 1 4 retreat advance");
    assert_eq!([table.place_of(1), table.place_of(4)], ["B1", "the reserve"]);
    assert_eq!(table.strengths(), [2; 6]);
}

#[test]
fn a_retreat_along_the_enemys_baseline_is_no_breakthrough() {
    let mut table = deployed("2 cavalry", THREE, "... .l. ...", "1:a3 2:c3 3:b1");
    // The cavalry reach A1 and C1, and the first is driven back: towards home, though the baseline is clear.
    table.play("2 1 unit:1 to:a1 done unit:2 to:c1 done unit:3 attack:1 6 1 6 retreat");
    assert_eq!((table.place_of(1).as_str(), table.verdict()), ("A2", None));
}

#[test]
fn a_unit_that_cannot_retreat_pays_instead() {
    let mut boxed = deployed(THREE, THREE, "... l.l ...", "1:b3 2:b3 4:b1");
    boxed.play("6 6 unit:1 to:b2 done unit:3 to:b3 done unit:4 attack:1 6 1 6");
    assert_eq!((boxed.strengths()[0], boxed.place_of(1).as_str()), (1, "B2"));
}

#[test]
fn a_general_alone_is_captured_and_one_with_a_unit_dies_on_twelve() {
    let mut table = deployed("cavalry", "infantry, general", "", "1:a3 2:c1 3:a1");
    table.play("1 1 unit:1 to:a1");
    assert_eq!(table.remains()[2].fate, Some(Fate::Captured));
    for (dice, fate) in [("6 6", Some(Fate::Killed)), ("6 5", None)] {
        let mut table = deployed(THREE, "3 infantry, general", "", "1:b3 4:b1 7:b1");
        table.play("6 6 unit:1 to:b2 attack:4 6 1 1").play(dice);
        assert_eq!(table.remains()[6].fate, fate);
    }
}

#[test]
fn a_side_breaks_at_half_its_strength_but_at_least_four_or_all_it_has() {
    let victory = &Rules::usual().unwrap().set.victory;
    for (start, breaks_at) in [(12, 6), (11, 6), (9, 5), (6, 4), (4, 4), (2, 2)] {
        assert_eq!(victory.break_point(Strength(start)), Some(Strength(breaks_at)));
    }
    let mut table = deployed("infantry", "infantry", "", "1:b3 2:b1");
    assert_eq!(table.play("1 1 unit:1 to:b2 attack:2 6 6 1 1").verdict(), None);
    assert_eq!(table.play("6 6 1 1").verdict(), Some((BattleResult::Draw, Cause::Losses)));
}

#[test]
fn two_baseline_squares_win_at_the_end_of_the_turn() {
    let mut table = deployed("2 cavalry", THREE, "", "1:a3 2:c3");
    assert_eq!(table.play("2 1 unit:1 to:a1 unit:2 to:c1").verdict(), None);
    assert_eq!(table.play("done").verdict(), Some((BattleResult::Attacker, Cause::Baseline)));
}

#[test]
fn a_thinly_held_town_must_be_taken_instead_of_the_baseline() {
    let mut table = deployed("2 cavalry", "2 infantry", "... .t. ...", "1:a3 2:c3");
    assert_eq!(table.play("2 1 unit:1 to:a1 unit:2 to:c1 done").verdict(), None);
    table.play("fight-on fight-on 2 1 first unit:1 to:b2 done done");
    assert_eq!(table.verdict(), Some((BattleResult::Attacker, Cause::Town)));
}

#[test]
fn withdrawing_loses_unless_both_do_and_night_falls_after_twelve_turns() {
    for (answers, result) in [
        ("withdraw fight-on", BattleResult::Defender),
        ("fight-on withdraw", BattleResult::Attacker),
        ("withdraw withdraw", BattleResult::Draw),
    ] {
        assert_eq!(
            deployed(THREE, THREE, "", "1:a3").play("1 1 done done").play(answers).verdict(),
            Some((result, Cause::Withdrawal))
        );
    }
    let mut table = deployed(THREE, THREE, "", "1:a3");
    table.play("1 1 done done").play(&"fight-on fight-on 2 1 first done done ".repeat(11));
    assert_eq!((table.verdict(), table.state().turn), (Some((BattleResult::Draw, Cause::Nightfall)), 12));
}

#[test]
fn a_battle_can_be_handed_to_the_computer_and_taken_back() {
    let mut table = Table::battle("portable-3x3", THREE, THREE, "");
    table.play("screen computer:defender").asks("Blue deploys").play("computer:attacker").asks("Blue deploys");
    assert_eq!(table.play("step person:attacker").options().matches("unit").count(), 2);
    assert_eq!(table.play("resolve").options(), "rematch swap");
}
