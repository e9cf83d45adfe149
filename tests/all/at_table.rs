//! The player at a real table: how little is asked, and what the computer decides for its own side.

use adjutant::internals::*;
use egui::{Key, Modifiers};

use crate::driver::Window;
use crate::support::{Folder, Table};

/// Blue's five battalions and gun are units 1 to 6, lettered A to F. Red's are 7 to 12, and G to L.
fn due(rules: &str, army: &str) -> (Folder, Window) {
    let Table { folder, session } = Table::battle(rules, army, army, "");
    drop(session);
    let mut window = Window::open(&folder);
    window.drop_files(&folder, &["book.adjutant"]).wait_for("Carry on").click(&["Carry on"]);
    (folder, window)
}

/// Each is a unit's row and its letter, or else dice. A miss is a 1, so nobody falls back, and those that meet stay engaged.
const EIGHT_COMBATS: [(&str, &str); 28] = [
    ("", "33"),
    ("Blue’s Infantry 1", "a"),
    ("Red’s Infantry 1", "g"),
    ("", "11"),
    ("Blue’s Infantry 2", "b"),
    ("Red’s Infantry 2", "h"),
    ("", "11"),
    ("Blue’s Artillery", "f"),
    ("Red’s Infantry 3", "i"),
    ("", "1"),
    // Red's part begins with a round for each of its two engaged units.
    ("", "1111"),
    ("Red’s Infantry 3", "i"),
    ("Blue’s Infantry 3", "c"),
    ("", "11"),
    ("Red’s Artillery", "l"),
    ("Blue’s Infantry 4", "d"),
    ("", "1"),
    ("", "25"),
    ("Go first", "g"),
    ("", "111111"),
    ("Red’s Infantry 4", "j"),
    ("Blue’s Infantry 4", "d"),
    ("", "11"),
    ("Red’s Infantry 5", "k"),
    ("Blue’s Infantry 5", "e"),
    ("", "11"),
    ("Red’s Artillery", "l"),
    ("Blue’s Artillery", "f"),
];

fn eight_combats(window: &mut Window, mut answer: impl FnMut(&mut Window, &str, &str)) {
    for (control, keys) in EIGHT_COMBATS.into_iter().chain([("", "1")]) {
        if !control.is_empty() {
            answer(window, control, keys);
            continue;
        }
        // It takes a moment to pick up the dice.
        window.harness.run_steps(8);
        keys.chars().for_each(|die| _ = window.typing(&die.to_string()));
    }
    let facts = window.session().current_facts().unwrap();
    let fights = |engaged| {
        facts.iter().filter(move |fact| matches!(fact, Fact::Fight { was_engaged, .. } if *was_engaged == engaged))
    };
    assert_eq!((fights(false).count(), fights(true).count()), (8, 5));
}

#[test]
fn eight_assisted_combats_take_eighteen_clicks_and_no_keys_but_the_dice() {
    let (_folder, mut window) = due("portable-3x3", "5 infantry, artillery");
    let mut clicks = 1;
    eight_combats(window.click(&["Assist my table"]), |window, control, _| {
        clicks += 1;
        window.click(&[&if control == "Go first" { control.to_owned() } else { format!("{control} in the roster") }]);
    });
    assert!(clicks <= 18, "{clicks}");
    assert!(window.shows("two activations left"));
}

#[test]
fn and_as_many_letters_by_keyboard_alone() {
    let (_folder, mut window) = due("portable-3x3", "5 infantry, artillery");
    window.press(Modifiers::NONE, Key::Tab).press(Modifiers::NONE, Key::Enter);
    eight_combats(&mut window, |window, _, letter| _ = window.typing(letter));
}

#[test]
fn picking_a_unit_says_who_goes_first_or_that_the_other_side_has_finished() {
    let (_folder, mut window) = due("portable-3x3", "5 infantry, artillery");
    let fire = |window: &mut Window, gun: &str, target: &str| {
        window
            .click(&[&format!("{gun}’s Artillery in the roster"), &format!("{target}’s Infantry 1 in the roster")])
            .typing("1");
        window.harness.run_steps(8);
        let state = &window.session().view().fighting().unwrap().state;
        (state.turn, state.first, state.active)
    };
    window.click(&["Assist my table"]).dice("43");
    assert_eq!(fire(&mut window, "Red", "Blue"), (1, Role::Attacker, Role::Defender));
    assert!(window.typing("6").typing("2").shows("Who goes first?"));
    assert_eq!(fire(&mut window, "Red", "Blue"), (2, Role::Defender, Role::Defender));
}

#[test]
fn a_unit_that_could_only_stand_and_die_retreats_unasked_in_the_window_but_not_on_the_command_line() {
    // A hit, and then a 6 for its effect, lets a unit retreat. Standing costs the last of its strength.
    let answers = "assist 4 2 set:3:1 unit:2 fire:3 6 6";
    let table = || Table::battle("portable-3x3", "infantry, artillery", "3 infantry", "");
    assert_eq!(table().play(answers).options(), "retreat stand");
    let mut in_window = table();
    in_window.session.skips_plain_questions = true;
    assert_eq!(in_window.play(answers).asks("Blue to act").strengths()[2], 1);
    assert_eq!(in_window.play("unit:2 fire:4 6 6").options(), "retreat stand");
}

#[test]
fn the_last_enemy_on_the_table_is_attacked_with_the_same_two_clicks() {
    let (_folder, mut window) = due("portable-3x3", "infantry");
    window
        .click(&["Assist my table"])
        .dice("4 2")
        .click(&["Blue’s Infantry in the roster", "Red’s Infantry in the roster"]);
    assert!(window.shows("Close combat"));
}

#[test]
fn the_rosters_alone_are_crossed_off_until_a_side_breaks_and_the_sums_are_there_when_wanted() {
    let (_folder, mut window) = due("portable-3x3", "3 infantry, artillery");
    assert!(window.click(&["Keep my rosters"]).shows("Turn sequence") && window.shows("The rosters"));
    // Whichever box is clicked, it is one point.
    window.click(&["Red’s Infantry 1: cross off box 2", "Red’s Infantry 1: cross off box 2"]);
    window.click(&["Red’s Infantry 1: clear box 1", "Turn 3", "Next turn"]);
    // Either side may fight at any time. The defender's gun hits on a 6, and a 1 makes that a loss.
    window.click(&["Red’s Artillery in the roster", "Blue’s Infantry 2 in the roster"]).dice("61");
    assert!(window.shows("Blow by blow"));
    let state = window.session().view().fighting().unwrap().state.clone();
    assert_eq!(state.turn, 4);
    assert_eq!(state.all().map(|unit| unit.remains.strength.0).collect::<Vec<_>>(), [2, 1, 2, 2, 1, 2, 2, 2]);
    // Half of its eight points beats a side.
    window.click(&["Red’s Infantry 2: cross off box 1", "Red’s Infantry 2: cross off box 2"]);
    window.click(&["Red’s Infantry 3: cross off box 1", "Record the result"]);
    let report = window.session().battle_record(BattleNumber(1)).unwrap().report;
    assert_eq!(report.outcome.verdict, Verdict { result: BattleResult::Attacker, cause: Cause::Losses });
}

#[test]
fn the_rosters_can_be_kept_and_opened_again_under_every_rule_set() {
    for rules in listings(FileKind::Rules) {
        let army = listings(FileKind::Armies).into_iter().find(|army| army.rules.as_deref() == Some(rules.id));
        let army = army.map_or("'4 infantry'", |army| army.id);
        let folder = Folder::new();
        folder.json(&format!("fight book.adjutant {army} {army} --rules {} --seed 1", rules.id));
        let open = || Session::open(&folder.path("book.adjutant")).unwrap();
        let mut session = open();
        session.answer_typed(&["rosters"]).unwrap();
        // Weather and ammunition come first, and then the first combat on offer.
        let mut combats = 0;
        while combats < 2 && !session.view().fighting().unwrap().state.is_over() {
            let options = session.view().prompt().options;
            let answer = options.iter().find(|offer| offer.id == "roll").unwrap_or(&options[0]).answer;
            combats += usize::from(session.view().fighting().unwrap().state.phase == Phase::Pick);
            session.answer(&[answer]).unwrap();
            session = open();
        }
        assert!(!session.view().fighting().unwrap().battle.keeps_sequence(), "{}", rules.id);
        session.answer_typed(&["enter", "draw"]).unwrap();
    }
}

fn against_the_computer() -> Table {
    let mut table = Table::battle("portable-3x3", "3 infantry, artillery", "3 infantry, artillery", "");
    table.play("assist computer:defender 4 2");
    table
}

fn announced(table: &Table) -> Vec<String> {
    let (facts, latest) = table.session.current_facts_and_latest().unwrap();
    table.fighting().announcements(&facts, latest)
}

#[test]
fn at_an_assisted_table_the_computer_says_who_goes_first_and_whether_it_stands() {
    let mut table = against_the_computer();
    table.play("unit:4 fire:5 6 6").asks("Blue to act");
    assert_eq!((table.strengths()[4], announced(&table)), (2, vec!["Red’s Infantry 1 falls back.".to_owned()]));
    table.play("unit:4 fire:6 tick:defender:cover 6 6").asks("Blue to act");
    assert_eq!((table.strengths()[5], announced(&table)), (1, vec!["Red’s Infantry 2 stands fast.".to_owned()]));
    table.play("done done held:neither 1 5").asks("Red to act");
    assert_eq!(announced(&table), ["Red goes first."]);
    assert_eq!(table.play("unit:8 fire:1 6 6").options(), "retreat stand", "Blue still answers for itself");
}

#[test]
fn it_picks_the_weakest_of_the_targets_that_are_said_to_be_in_reach() {
    let target = |among: &str| {
        let mut table = against_the_computer();
        let Phase::Fight(fight) = table.play(&format!("set:2:1 done unit:8 {among}")).state().phase else { panic!() };
        fight.units.defender.0 + 1
    };
    assert_eq!((target("among:1:2:3"), target("among:3")), (2, 3));
}

#[test]
fn on_the_players_own_grid_it_states_each_move_and_never_throws_a_die() {
    let folder = Folder::new();
    folder.json("fight book.adjutant field-force frontier-host --rules portable-3x3 --seed 1 --computer defender");
    let mut table = Table { session: Session::open(&folder.path("book.adjutant")).unwrap(), folder };
    table.session.rolls_for_people = true;
    table.play("opponent");
    let mut roller = Roller::new(Seed(1), Purpose::Dice, 0);
    let (mut typed, mut said) = (Vec::new(), announced(&table));
    while !table.state().is_over() {
        let before = table.state().clone();
        let answers = match table.fighting().battle.need(&before) {
            Need::Throw(_, die) => vec![Answer::Die(roller.throw(die))],
            _ => table.fighting().suggestion().into_iter().map(Answer::Choice).collect(),
        };
        typed.extend(answers.iter().filter(|answer| matches!(answer, Answer::Die(_))).copied());
        table.session.answer(&answers).unwrap();
        let (battle, lines) = (&table.fighting().battle, announced(&table));
        for unit in battle.engagement.side(Role::Defender) {
            let moved = table.state()[unit].at.filter(|&at| Some(at) != before[unit].at);
            let is_told = |at| {
                lines.iter().any(|line| {
                    line.contains(&battle.engagement.unit(unit).name) && line.contains(&battle.board.name(at))
                })
            };
            assert!(moved.is_none_or(is_told), "{lines:?}");
        }
        said.extend(lines);
    }
    assert!(said.iter().any(|line| line.contains(", and ") && line.contains(" charge")), "{said:?}");
    let facts = table.session.current_facts().unwrap();
    let blows =
        facts.iter().filter(|fact| matches!(fact, Fact::Blow(Blow::Strike { .. } | Blow::Settle { .. }))).count();
    assert!(blows > 0 && typed.len() > blows, "{} typed for {blows}", typed.len());
}
