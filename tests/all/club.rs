//! Orders by post, and a tournament.

use adjutant::internals::*;

use crate::driver::Window;
use crate::secrecy::design;
use crate::support::{Folder, Table, amount};

fn letter(session: &Session, side: &str, turn: u32, lines: &str) -> String {
    format!("Orders for {side}\nWar: {}\nTurn: {turn}\n{lines}\nEnd of orders\n", session.marked_name())
}

#[test]
fn orders_are_found_in_a_quoted_message_and_a_later_one_replaces_them() {
    let table = Table::designed(&design("sealed", ""), None);
    let quoted = |text: String| text.lines().map(|line| format!("> {line}\r\n")).collect::<String>();
    let old = quoted(quoted(letter(&table.session, "Blue", 1, "A: hold")));
    table.folder.write(
        "mail.txt",
        format!(
            "\u{feff}Dear Tom,\r\n{}\r\n{old}Sent from my phone",
            quoted(letter(&table.session, "Blue", 1, "A: march to Mill"))
        ),
    );
    assert_eq!(table.folder.json("orders war.adjutant blue mail.txt")["orders"][0], "A marches to Mill");
    table.folder.write("typed.txt", "Hello Tom\n\n> a to ford\nBest wishes");
    table.folder.json("orders war.adjutant blue typed.txt");
    table.folder.write("red.txt", "march:r:copse\nhalt\n");
    table.folder.json("orders war.adjutant red red.txt");
    let status = table.folder.json("status war.adjutant");
    assert_eq!([&status["formations"][0]["place_id"], &status["formations"][1]["place_id"]], ["ford", "copse"]);
}

#[test]
fn orders_for_the_wrong_turn_war_or_side_or_that_cannot_be_obeyed_are_named_and_none_is_taken() {
    let table = Table::designed(&design("sealed", ""), None);
    let sound = letter(&table.session, "Blue", 1, "A: march to Ford");
    let wrong = [
        (sound.replace("Turn: 1", "Turn: 2"), &["turn 2", "turn 1"][..]),
        (sound.replace('#', "#0"), &["another war"]),
        (sound.replace("Blue", "Red"), &["for Red", "not for Blue"]),
        (sound.replace("End of orders", ""), &["cut short"]),
        (
            sound.replace("End of", "A: march to East\nZ: hold\nEnd of"),
            &["Line 5", "No road", "Line 6", "no formation"],
        ),
        ("Thanks!".to_owned(), &["no orders"]),
    ];
    for (message, words) in wrong {
        table.folder.write("mail.txt", message);
        table.folder.refused("orders war.adjutant blue mail.txt", words);
    }
    assert_eq!(table.folder.json("status war.adjutant")["digest"], table.session.digest());
}

#[test]
fn a_turn_of_six_cities_takes_its_host_under_twenty_clicks() {
    let folder = Folder::new();
    folder.json("new six-cities war.adjutant --seed 1");
    folder.json("umpire war.adjutant player Thalassa Tom");
    let mut window = Window::open(&folder);
    window.drop_files(&folder, &["war.adjutant"]).wait_for("Carry on").click(&["Carry on"]);
    let mut clicks = 1;
    window.click(&["Orders"]);
    for side in ["Pyrgos", "Thalassa", "Dryope", "Chrysa", "Ionis"] {
        let message = letter(window.session(), side, 1, "Phalanx: hold");
        window.write("The message", "").harness.event(egui::Event::Paste(message));
        window.wait_for("No new orders").reach(&["Accept"]);
        clicks += 2;
    }
    assert_eq!(window.session().view().unsealed().count(), 1);
    let stand_in = window.label_starting("Let the computer stand in");
    window.reach(&[&stand_in, "Write every dispatch, for phones"]);
    clicks += 2;
    let written = crate::support::files_under(&folder.path("Dispatches"));
    assert!(clicks < 20 && written.len() == 6 && written.iter().all(|file| file.metadata().unwrap().len() < 1_000_000));
    if window.session().view().has_lesser_choice_due() {
        window.reach(&["Let the computer settle every such question"]);
    }
    assert!(window.session().view().turn == Turn(2) || window.session().view().due() == Due::Battles);
}

#[test]
fn all_the_waiting_packs_print_at_once() {
    let mut table = Table::designed(&design("two-battles", ""), None);
    table.play("march:a:copse march:b:moor halt");
    let pages = |table: &Table, what: &str| {
        table.folder.json(&format!("print {what} war.adjutant -o p.pdf"))["pages"].as_u64().unwrap()
    };
    let all = pages(&table, "packs");
    assert_eq!(all, pages(table.play("battle:1"), "pack") + pages(table.play("later battle:2"), "pack"));
}

/// The first-named player of each table wins.
fn play_rounds(table: &mut Table, players: usize, rounds: usize) {
    let names: Vec<String> = (1..=players).map(|number| format!("P{number}")).collect();
    table.session.change_club(ClubChange::Enter(names.join(","))).unwrap();
    for _ in 0..rounds {
        table.session.change_club(ClubChange::Pair).unwrap();
        for players in table.session.club().unwrap().rounds.pop().unwrap().0.tables {
            let (date, armies, rules, notes) = Default::default();
            table
                .session
                .log_game(LoggedGame {
                    date,
                    players,
                    armies,
                    rules,
                    result: BattleResult::Attacker,
                    score: None,
                    notes,
                })
                .unwrap();
        }
    }
}

#[test]
fn nobody_meets_twice_or_has_two_byes() {
    for (pairings, players, rounds) in
        [("swiss", 7, 4), ("round-robin", 5, 5), ("swiss", 4, 3), ("swiss", 33, 6)].into_iter().take(amount(3, 4))
    {
        let mut table = Table::campaign("tournament", &[("\"swiss\"", &format!("\"{pairings}\""))], None);
        play_rounds(&mut table, players, rounds);
        let club = table.session.club().unwrap();
        let pairs = club
            .games
            .iter()
            .map(|game| std::collections::BTreeSet::from([&game.1.players.attacker, &game.1.players.defender]));
        assert_eq!(pairs.collect::<std::collections::BTreeSet<_>>().len(), players / 2 * rounds);
        let byes: std::collections::BTreeSet<_> = club.rounds.iter().filter_map(|round| round.0.bye.as_ref()).collect();
        assert_eq!(byes.len(), players % 2 * rounds);
        assert!(club.standings().iter().all(|row| row.played as usize == rounds && row.points == 3 * row.won));
    }
}

#[test]
fn a_game_is_corrected_and_a_misspelt_player_merged() {
    let folder = Folder::new();
    folder.json("new tournament t --seed 1");
    folder.json("club t enter Ann Bob Cy");
    assert_eq!(folder.json("club t pair"), serde_json::json!({ "round": 1, "tables": [["Ann", "Bob"]], "bye": "Cy" }));
    folder.json("record t Ann Bbo --score 20-12");
    folder.refused("club t pair", &["lacks one result"]);
    folder.json("club t merge Bbo Bob");
    let standings = folder.json("club t correct 1 --score 16-16");
    let rows: Vec<_> = standings
        .as_array()
        .unwrap()
        .iter()
        .map(|row| (row["player"].as_str().unwrap(), row["points"].as_u64().unwrap()))
        .collect();
    assert_eq!(rows, [("Cy", 3), ("Ann", 1), ("Bob", 1)]);
    folder.refused("club t merge Ann Bob", &["played each other"]);
    for sheet in ["pairings", "standings", "slips"] {
        assert_eq!(folder.json(&format!("print {sheet} t -o p.pdf"))["pages"], 1);
    }
}
