//! A grid game on a real table, where the app keeps the books.

use adjutant::internals::*;

use crate::support::{Folder, Table};

fn at_table() -> Table {
    let mut table = Table::battle("portable-3x3", "2 infantry, artillery, general", "3 cavalry, general", "");
    table.play("assist").asks("Initiative").play("4 2").asks("up to four units");
    table
}

#[test]
fn a_combat_is_an_attacker_a_target_and_the_dice() {
    let mut table = at_table();
    table.play("unit:1 attack:5 6 2 1").asks("Blue to act");
    assert_eq!(table.strengths(), [2, 2, 2, 0, 1, 2, 2, 0]);
}

#[test]
fn it_remembers_who_is_engaged_and_what_was_ticked_for_them() {
    let mut table = at_table();
    assert_eq!(table.play("unit:1 attack:5 tick:defender:cover tick:attacker:general").needs(), [5, 5]);
    assert_eq!(table.play("1 1 done").asks("Throw for Cavalry 1 against Infantry 1").needs(), [5, 5]);
    assert_eq!(table.play("untick:attacker:cover").needs(), [5, 4]);
    table.play("free:1:5").asks("Red to act");
}

#[test]
fn ticks_close_once_a_die_is_down() {
    let mut table = at_table();
    table.play("unit:1 attack:5 3");
    assert!(table.refusal("tick:defender:cover").contains("not an option"));
}

#[test]
fn fire_can_be_switched_to_close_combat_or_called_off() {
    let mut table = at_table();
    table.play("unit:3 fire:5").asks("Fire").play("switch").asks("Close combat").play("call-off").asks("Blue to act");
    assert!(table.state().engagements().is_empty());
}

#[test]
fn it_asks_about_ground_at_the_end_of_each_turn() {
    let mut table = at_table();
    table
        .play("done done")
        .asks("two squares of Red’s baseline")
        .play("held:neither 1 2 first done done held:defender");
    assert_eq!(table.verdict(), Some((BattleResult::Defender, Cause::Baseline)));
}

#[test]
fn corrections_count_towards_defeat_and_a_side_may_withdraw() {
    let mut table = at_table();
    assert_eq!(table.play("set:5:0 set:6:1 set:8:captured").verdict(), None);
    assert_eq!(table.play("set:7:1").verdict(), Some((BattleResult::Attacker, Cause::Losses)));
    assert_eq!(at_table().play("withdraw:attacker").verdict(), Some((BattleResult::Defender, Cause::Withdrawal)));
}

#[test]
fn a_game_can_be_ended_by_its_result_or_finished_by_the_computer_with_its_losses_so_far() {
    for ending in ["enter draw", "resolve"] {
        let mut table = at_table();
        table.play("set:5:0").play(ending);
        assert_eq!(
            table.session.battle_record(BattleNumber(1)).unwrap().report.outcome.remains[4].strength,
            Strength(0)
        );
    }
}

/// An elite attacker with its general against a poor unit in a wood, for every pair of attack dice and more.
#[test]
fn the_same_dice_give_the_same_result_in_combat_at_a_table_and_on_screen() {
    let (attacker, defender) = ("3 elite infantry, general", "3 poor infantry");
    let mut on_table = Table::battle("portable-3x3", attacker, defender, "");
    on_table.play("assist 6 6 unit:1 attack:5 tick:attacker:general tick:defender:cover");
    let mut on_screen = Table::battle("portable-3x3", attacker, defender, ".w. ... ...");
    on_screen
        .play("screen unit:5 to:b1 done unit:1 to:b3 unit:4 to:b3 done done 6 6 unit:1 to:b2 with-general attack:5");
    let dice = ["4,4", "5,4,4", "5,4,5", "4,5,3", "4,5,2,6,6", "6,6,1,1,3,4", "6,5,6,6"];
    compare(
        "portable-3x3 melee --attacker infantry,elite,general --defender infantry,poor,cover",
        [on_table, on_screen],
        4,
        &dice,
    );
}

#[test]
fn and_so_do_they_in_sectors() {
    let tables = ["assist", "screen"].map(|way| {
        let mut table = Table::battle("dominion", "3 armoured spearmen", "3 elite archers", "");
        table.play(way).play("unit:4 to:1 unit:5 to:2 unit:6 to:3 unit:1 to:1 unit:2 to:2 unit:3 to:3");
        table
    });
    compare(
        "dominion melee --attacker melee-infantry,armoured --defender missile-infantry,elite",
        tables,
        3,
        &["5", "4,3", "4,2"],
    );
}

fn compare(combat: &str, mut tables: [Table; 2], defender: usize, throws: &[&str]) {
    for dice in throws {
        let expected = Folder::new().json(&format!("combat {combat} --dice {dice}"));
        for table in &mut tables {
            let (before, depth) = (table.strengths(), table.session.undoable());
            let mut retreats = 0;
            for die in dice.split(',') {
                if table.play(die).options() == "retreat stand" {
                    table.play("retreat");
                    retreats += 1;
                }
            }
            let sides = ["attacker", "defender"].map(|side| &expected[side]);
            assert_eq!(
                [0, defender].map(|unit| before[unit] - table.strengths()[unit]),
                sides.map(|side| side["lost"].as_u64().unwrap() as u32),
                "{dice}"
            );
            assert_eq!(retreats, sides.iter().filter(|side| side["retreats"] == true).count(), "{dice}");
            assert_eq!(
                table.remains().iter().any(|one| one.fate.is_some()),
                expected["attacker"]["general_killed"] == true,
                "{dice}"
            );
            table.session.undo(table.session.undoable() - depth).unwrap();
        }
    }
}
