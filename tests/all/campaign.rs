//! The rules of Hare & Hounds, with typed dice and entered results. Valmont throws first.

use adjutant::internals::*;

use crate::support::Table;

/// Neither side gets a move.
const QUIET_TURN: &str = "2 1 1 1 ";

fn war() -> Table {
    Table::war(&[], None)
}

/// `12 at Ashcombe`.
fn standing(table: &Table, name: &str) -> String {
    let view = table.session.view();
    let (_, formation) = view.formations().find(|(_, formation)| *formation.name == *name).unwrap();
    format!("{} {}", formation.strength(), view.whereabouts(formation))
}

fn diary(table: &Table) -> String {
    let days = table.session.diary(Turn(0)).unwrap();
    days.iter().flat_map(|day| &day.paragraphs).map(|paragraph| paragraph.text()).collect::<Vec<_>>().join(" ")
}

/// Valmont's I Corps (units 1 to 7) attacks Ostrau's 1st Army (8 to 14) at Raven Pass, with a march to spare.
fn at_raven_pass(table: &mut Table) -> &mut Table {
    table.play("1 2 2 march:1st-army:n 4 march:i-corps:n")
}

#[test]
fn the_map_has_eleven_places_and_twenty_two_links_and_towns_are_built_up_in_the_centre() {
    let table = war();
    let view = table.session.view();
    let map = view.design().map().unwrap();
    assert_eq!((map.places().count(), map.links().count()), (11, 22));
    for ((_, place), field) in map.places().zip(view.grounds()) {
        assert_eq!(field.areas[4] == Terrain::BuiltUp, ["W", "NW", "SW", "E", "NE", "SE"].contains(&place.id.as_str()));
    }
    assert_eq!(
        [standing(&table, "Valmont garrison"), standing(&table, "Falkenau garrison")],
        ["4 at Valmont", "2 at Falkenau"]
    );
}

#[test]
fn ties_are_thrown_again_and_the_movement_die_is_halved() {
    war().play("3 3").asks("level").play("2 5").asks("Ostrau’s orders").play("5").asks("two formations");
    war().play("5 2 1").asks("Ostrau’s orders");
    Table::war(&[("halve-up-to = 4", "halve-up-to = 2")], None).play("5 2 3").asks("three formations");
}

#[test]
fn an_illegal_march_says_why_and_changes_nothing() {
    let mut table = war();
    assert!(table.refusal("march:i-corps:n").contains("until the dice"));
    assert!(table.refusal("7").contains("no 7"));
    table.play("6 1 6 march:i-corps:cw");
    for (order, reason) in [
        ("march:i-corps:c", "already marched"),
        ("march:ii-corps:cw", "holds one formation"),
        ("march:ii-corps:n", "No road"),
        ("march:1st-army:n", "Valmont’s move"),
        ("march:ashcombe-garrison:n", "cannot march"),
        ("march:ii-corps:s nonsense", "not an option"),
    ] {
        assert!(table.refusal(order).contains(reason), "{order}");
    }
}

#[test]
fn formations_may_be_rearranged_on_their_own_side_before_the_first_die() {
    let mut table = war();
    table.play("station:i-corps:w station:ii-corps:cw");
    assert_eq!(
        ["I Corps", "II Corps", "III Corps"].map(|name| standing(&table, name)),
        ["12 at Valmont", "12 at Long Weald", "12 at Ashcombe"]
    );
    table.refusal("station:i-corps:n");
    table.refusal("1 2 station:i-corps:sw");
}

#[test]
fn an_attacker_that_loses_or_draws_goes_back_with_its_losses() {
    for result in ["defender", "draw"] {
        let mut table = war();
        assert_eq!(at_raven_pass(&mut table).options(), "assist enter resolve screen");
        table.play("enter set:2:0 set:3:1 set:9:1").play(result).asks("one formation");
        assert_eq!([standing(&table, "I Corps"), standing(&table, "1st Army")], ["9 at Ashcombe", "11 at Raven Pass"]);
    }
}

#[test]
fn the_form_asks_unit_by_unit_and_a_side_with_nothing_left_cannot_win() {
    let mut table = war();
    assert_eq!(at_raven_pass(&mut table).play("enter").asks("General Duval").options(), "captured killed safe");
    assert_eq!(table.play("safe 0 0 0 0 0 0 safe 2 2 2 2 2 2").asks("Who won?").options(), "defender draw");
    assert_eq!(standing(table.play("defender"), "I Corps"), "0 destroyed");
}

#[test]
fn a_beaten_defender_retreats_one_link_and_the_attacker_marches_in() {
    let mut table = war();
    assert_eq!(at_raven_pass(&mut table).play("enter attacker").options(), "retreat:1st-army:c retreat:1st-army:ne");
    table.play("retreat:1st-army:ne");
    assert_eq!([standing(&table, "I Corps"), standing(&table, "1st Army")], ["12 at Raven Pass", "12 at Falkenau"]);
}

#[test]
fn it_retreats_through_friends_or_else_surrenders() {
    let cornered = "1 2 6 march:1st-army:n march:2nd-army:c march:3rd-army:ne 2 march:i-corps:n enter attacker";
    let mut table = war();
    // Its own armies hold the centre and the north-east, and it passes through either.
    assert_eq!(
        table.play(cornered).options(),
        "retreat:1st-army:ce retreat:1st-army:cw retreat:1st-army:e retreat:1st-army:s retreat:1st-army:se"
    );
    let mut table = Table::war(&[("[map.garrisons]", "[map.contact]\nthrough-friends = false\n[map.garrisons]")], None);
    assert_eq!(standing(table.play(cornered), "1st Army"), "0 surrendered");
}

#[test]
fn all_defenders_fight_as_one_and_the_attacker_enters_from_the_side_it_came() {
    let mut table = war();
    table
        .play("2 1 2 march:i-corps:n 1 2 1 2 march:i-corps:ne")
        .asks("1st Army and the Falkenau garrison from the west");
    let engagement = table.session.view().engagement().unwrap();
    assert_eq!(engagement.forces.defender.strength(), Strength(14));
    let north_up = &table.session.view().grounds()[7].areas;
    assert_eq!(
        engagement.ground.areas[6..],
        [north_up[0], north_up[3], north_up[6]],
        "the west edge is the attacker's baseline"
    );
}

#[test]
fn a_town_stays_taken_with_no_garrison_until_it_is_taken_back() {
    let mut table = war();
    table.play("1 2 2 march:1st-army:ce 2 march:i-corps:n 2 1 2 march:i-corps:ne enter attacker 1");
    assert_eq!(standing(table.play(QUIET_TURN), "Falkenau garrison"), "0 surrendered");
    table.play("2 1 2 march:i-corps:n 2 march:1st-army:ne 6 6");
    assert_eq!(standing(&table, "Falkenau garrison"), "0 at Falkenau");
    assert_eq!(standing(table.play(QUIET_TURN), "Falkenau garrison"), "2 at Falkenau");
}

#[test]
fn a_whole_turn_of_rest_restores_even_lost_units() {
    let mut table = war();
    at_raven_pass(&mut table).play("enter set:2:0 set:9:0 draw halt");
    assert_eq!(standing(&table, "I Corps"), "10 at Ashcombe", "it fought this turn");
    table.play("2 1 2 march:i-corps:cw 1");
    assert_eq!([standing(&table, "I Corps"), standing(&table, "1st Army")], ["10 at Long Weald", "12 at Raven Pass"]);
}

#[test]
fn other_rules_of_recovery_keep_or_forgive_losses() {
    for (recovery, after_battle) in [("none", "10 at Ashcombe"), ("full", "12 at Ashcombe")] {
        let mut table = Table::war(&[("recovery = \"rest\"", &format!("recovery = \"{recovery}\""))], None);
        assert_eq!(standing(at_raven_pass(&mut table).play("enter set:2:0 draw halt"), "I Corps"), after_battle);
        assert_eq!(standing(table.play(QUIET_TURN), "I Corps"), after_battle);
    }
}

#[test]
fn a_fallen_general_is_replaced_and_the_records_keep_both() {
    let mut table = war();
    at_raven_pass(&mut table).play("enter killed draw");
    let (_, corps) = table.session.view().formations().next().unwrap();
    let generals: Vec<_> = corps
        .members
        .iter()
        .filter(|one| one.unit.is_general())
        .map(|one| (one.unit.name.as_str(), one.fate))
        .collect();
    assert_eq!(generals, [("General Duval", Some(Fate::Killed)), ("General Lenoir", None)]);
    assert!(diary(&table).rsplit_once("Duval").unwrap().1.contains("General Lenoir"));
}

#[test]
fn the_fourth_formation_comes_on_turn_four_plus_its_die_or_when_there_is_room() {
    let mut table = war();
    table.play("2 1 2 march:iii-corps:cw 1").play(&QUIET_TURN.repeat(3)).asks("IV Corps arrives").play("2 1");
    assert_eq!(
        [standing(&table, "IV Corps"), standing(&table, "4th Army")],
        ["12 expected 6 May", "12 waiting for room to muster"]
    );
    table.play("2 1 1 2 march:3rd-army:ce");
    assert_eq!([standing(&table, "IV Corps"), standing(&table, "4th Army")], ["12 at Valmont", "12 at Ostrau"]);
    assert_eq!(table.session.view().dateline(), "Turn 6 · Saturday 6 May 1882");
}

#[test]
fn taking_the_capital_wins_unless_the_towns_must_fall_first() {
    let dash = "2 1 2 march:i-corps:c 2 march:3rd-army:ce 2 1 1 2 march:1st-army:n 2 1 2 march:i-corps:ne enter attacker 1 2 1 2 march:i-corps:e enter attacker";
    assert_eq!(war().play(dash).asks("Valmont has won").options(), "");
    let mut slower = Table::war(&[("towns-before-capital = false", "towns-before-capital = true")], None);
    assert!(!slower.play(dash).session.view().is_over());
}

#[test]
fn after_thirty_turns_the_side_with_more_towns_wins() {
    let wait = |table: &mut Table| {
        while !table.session.view().is_over() {
            let is_summons = table.session.view().prompt().title == "Reinforcements";
            table.play(if is_summons { "6" } else { QUIET_TURN });
        }
        assert_eq!(table.session.view().turn, Turn(30));
    };
    let (mut level, mut ahead) = (war(), war());
    wait(&mut level);
    level.asks("draw");
    wait(ahead.play("1 2 2 march:1st-army:n 2 march:i-corps:cw 1 2 2 march:1st-army:nw enter attacker 1"));
    ahead.asks("Ostrau has won");
}

#[test]
fn under_other_rules_units_fight_as_their_nearest_types_and_a_small_garrison_is_made_up_with_levies() {
    let mut table = Table::war(&[], Some("dominion"));
    table.play("1 2 2 march:1st-army:ce 2 march:i-corps:n 2 1 2 march:i-corps:ne");
    let engagement = table.session.view().engagement().unwrap();
    let kinds: Vec<&str> = engagement.forces.attacker.units.iter().map(|unit| unit.kind.as_str()).collect();
    assert_eq!(kinds[3..], ["melee-infantry", "melee-mounted", "missile-infantry"]);
    assert_eq!(engagement.forces.defender.units.len(), 3);
    assert_eq!(standing(table.play("enter set:1:0 set:9:0 defender"), "I Corps"), "10 at Raven Pass");
}

#[test]
fn the_computer_answers_for_its_side_within_the_same_step() {
    let mut table = war();
    table.play("computer:ostrau");
    let before = table.session.digest();
    assert!(matches!(table.play("6").session.view().due(), Due::Throw { side, .. } if side.index() == 0));
    table.session.undo(1).unwrap();
    assert_eq!(table.session.digest(), before);
}
