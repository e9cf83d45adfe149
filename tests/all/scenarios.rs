//! A scenario's own terms, and the scenarios that ship.

use adjutant::internals::*;

use crate::support::{Folder, Table};

const NEXT_TURN: &str = "fight-on fight-on 2 1 first";

fn game(armies: [&str; 2], terms: [&str; 3]) -> Table {
    let mut table = Table::staged("colonial-1880", "8x8", "", armies, terms);
    table.play("screen 2 1 first");
    table
}

#[test]
fn an_objective_must_be_held_for_its_turns_running() {
    let mut table = game(
        ["cavalry@a3", "regulars@h1"],
        ["", "objective = { name = 'the well', areas = ['A1-B1'], turns = 2 }", ""],
    );
    table.play("unit:1 to:a1 done").play(NEXT_TURN).play("unit:1 to:a2 done").play(NEXT_TURN).play("unit:1 to:b1 done");
    assert_eq!(table.verdict(), None);
    assert_eq!(table.play(NEXT_TURN).play("done done").verdict(), Some((BattleResult::Attacker, Cause::Objective)));
}

#[test]
fn only_the_named_type_can_take_its_objective() {
    let mut table = game(
        ["cavalry@a2, artillery@b2", "regulars@h8"],
        ["", "objective = { name = 'x', areas = ['A1-B1'], by = 'artillery' }", ""],
    );
    assert_eq!(table.play("unit:1 to:a1 done done").verdict(), None);
    assert_eq!(
        table.play(NEXT_TURN).play("unit:2 to:b1 done done").verdict(),
        Some((BattleResult::Attacker, Cause::Objective))
    );
}

#[test]
fn a_side_may_win_by_surviving_or_by_destroying_units_or_break_sooner() {
    let mut table = game(["cavalry@a8", "regulars@h1"], ["nightfall = 2", "", "wins-at-nightfall = true"]);
    assert_eq!(
        table.play("done done").play(NEXT_TURN).play("done done").verdict(),
        Some((BattleResult::Defender, Cause::Nightfall))
    );
    let mut table = game(["mg@a3", "natives@a1 sp=1, regulars@h1"], ["", "destroys = 1", ""]);
    assert_eq!(table.play("unit:1 fire:2 6 1").verdict(), Some((BattleResult::Attacker, Cause::Kills)));
    let mut table = game(["mg@a3", "regulars@a1"], ["", "", "breaks-at = [1, 2]"]);
    assert_eq!(table.play("unit:1 fire:2 6 6").verdict(), Some((BattleResult::Attacker, Cause::Losses)));
}

#[test]
fn a_side_withdraws_when_its_fort_falls() {
    let mut table = game(["cavalry@a3", "regulars@h1"], ["", "", "withdraws-if-lost = ['A1']"]);
    assert_eq!(table.play("unit:1 to:a1 done").verdict(), Some((BattleResult::Attacker, Cause::Withdrawal)));
}

#[test]
fn late_units_come_on_at_their_turn_and_a_side_may_be_held_to_its_ground() {
    let mut table = game(["cavalry@a8, cavalry@d8 arrives=2", "regulars@h1"], ["", "", "stands-until = 2"]);
    assert_eq!((table.options().as_str(), table.place_of(2).as_str()), ("done unit:1", "gone"));
    table.play("done").asks("End of turn 1").play(NEXT_TURN);
    assert_eq!((table.place_of(2).as_str(), table.play("done").options().as_str()), ("D8", "done unit:3"));
}

#[test]
fn a_defence_bonus_comes_on_top_of_the_fort() {
    let mut table = Table::staged(
        "chaco",
        "6x6",
        "a1=fort",
        ["mg@a2", "paraguayans@a1"],
        ["", "", "defence-bonus = { add = 1, when = ['fort'] }"],
    );
    assert_eq!(table.play("screen 6 2 1 done done unit:1 fire:2").adds(), [4, 6]);
    assert_eq!(table.play("3 1 unit:2 fire:1").adds(), [2, 3]);
}

#[test]
fn swapping_sides_in_a_scenario_changes_the_players_and_not_the_armies() {
    let folder = Folder::new();
    folder.json("fight book senusret --seed 1 --computer defender");
    assert_eq!(folder.json("do book resolve swap screen")["title"], "Nubia deploys");
}

#[test]
fn every_scenario_is_fought_to_a_result() {
    for listed in listings(FileKind::Scenarios) {
        let (scenario, rules) = scenario(&Source::find(FileKind::Scenarios, listed.id, None).unwrap()).unwrap();
        let single = SingleBattle::of(scenario, rules).unwrap();
        let tally = single.forecast(0..3, Pair::default(), Seed(1), &Watch::default()).unwrap();
        assert!(tally.attacker + tally.defender > 0, "{}: {tally:?}", listed.id);
    }
}

#[test]
#[ignore = "run by cargo soak"]
fn in_every_scenario_each_side_wins_its_share_and_objectives_are_reached() {
    for listed in listings(FileKind::Scenarios) {
        let (scenario, rules) = scenario(&Source::find(FileKind::Scenarios, listed.id, None).unwrap()).unwrap();
        let has_objective = scenario.terms.sides.attacker.objective.is_some();
        let single = SingleBattle::of(scenario, rules).unwrap();
        let tally = single.forecast(0..150, Pair::default(), Seed(1), &Watch::default()).unwrap();
        assert!(tally.attacker >= 15 && tally.defender >= 15, "{}: {tally:?}", listed.id);
        let is_by_ground = |seed| {
            matches!(
                single.fight(Pair::default(), Seed(seed)).unwrap().1.verdict.cause,
                Cause::Objective | Cause::Withdrawal
            )
        };
        assert!(!has_objective || (0..60).any(is_by_ground), "{}", listed.id);
    }
}
