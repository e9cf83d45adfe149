//! The War of 1810: its cards, its calendar, its replacements, and the moves in Bob Cordery's log.

use adjutant::internals::*;

use crate::support::{Folder, Table};

const WAR: &str = "franco-prussian-1810";

fn war(changes: &[(&str, &str)]) -> Table {
    Table::campaign(WAR, changes, None)
}

/// The French Guard and 1st Division face Prussia's across the frontier.
fn facing() -> Table {
    war(&[
        ("place = \"G4\"", "place = \"M6\""),
        ("place = \"K5\"", "place = \"M4\""),
        ("place = \"T4\"", "place = \"N6\""),
        ("place = \"P4\"", "place = \"N4\""),
    ])
}

impl Table {
    /// Draws cards, and moves nobody, until a turn begins.
    fn idle_until(&mut self, turn: u32) -> &mut Self {
        while self.session.view().turn < Turn(turn) {
            let options = self.options();
            let is_spare = |id: &&str| {
                ["halt", "weakest"].contains(id) || ["3", "4", "5", "6", "7"].iter().any(|rank| id.starts_with(rank))
            };
            self.play(
                options
                    .split(' ')
                    .find(is_spare)
                    .or(options.split(' ').find(|id| id.len() <= 3 && id.ends_with(['c', 'd'])))
                    .or(options.split(' ').next())
                    .unwrap(),
            );
        }
        self
    }

    fn pool(&self, side: usize) -> u32 {
        self.session.view().pool(SideId::at(side)).unwrap().0
    }
}

#[test]
fn each_card_gives_its_side_its_allowance() {
    let plain = (2..=10)
        .map(|rank| (rank.to_string(), 1))
        .chain([("j", 2), ("q", 3), ("k", 5)].map(|(rank, squares)| (rank.to_owned(), squares)));
    for (rank, squares) in plain {
        for (suit, side, name, road) in [
            ("h", "France", "imperial-guard", ["h4", "i4", "j4", "k4", "l4"]),
            ("s", "Prussia", "guard-division", ["u4", "v4", "w4", "x4", "y4"]),
        ] {
            let mut table = war(&[]);
            table.play(&format!("{rank}{suit}"));
            for square in &road[..squares] {
                table.asks(&format!("{side} marches")).play(&format!("march:{name}:{square}"));
            }
            table.asks("Card 2 of 3");
        }
    }
}

#[test]
fn an_ace_moves_every_formation_one_square_and_none_two() {
    let mut table = war(&[]);
    table.play("ad march:imperial-guard:h4");
    assert!(table.refusal("march:imperial-guard:i4").contains("has had its own"));
    assert!(table.refusal("march:1st-division:l6").contains("across an edge"));
    table
        .play("march:1st-division:l5 march:2nd-division:k9 march:3rd-division:d9 march:4th-division:g11")
        .asks("Card 2 of 3");
}

#[test]
fn a_turn_draws_four_cards_in_summer_two_in_winter_and_otherwise_three() {
    for (month, cards) in (1..=12).zip([2, 2, 3, 3, 3, 4, 4, 4, 3, 3, 3, 2]) {
        let mut table = war(&[("start = 1810-03-01", &format!("start = 1810-{month:02}-01"))]);
        for card in 1..=cards {
            table.asks(&format!("Card {card} of {cards}")).play(&format!("{}c halt", card + 1));
        }
        assert_eq!(table.session.view().turn, Turn(2));
    }
}

#[test]
fn a_card_comes_once_until_the_pack_runs_out() {
    let mut table = war(&[]);
    assert_eq!(table.options().split(' ').count(), 54 + 1);
    assert!(table.play("9s halt").refusal("9s").contains("already been drawn"));
    for left in (1..=53).rev() {
        assert_eq!(table.options().split(' ').count(), left + 1);
        let card = table.session.view().prompt().options[0].id.clone();
        table.play(&card).play(if card.ends_with("joker") { "4" } else { "halt" });
    }
    assert_eq!(table.options().split(' ').count(), 54 + 1);
}

#[test]
fn a_joker_brings_the_event_of_its_die() {
    let mut table = war(&[]);
    table.play("red-joker 1 kh 2c halt qh jh 2h").asks("Draw a card").play("3h").asks("France marches");
    war(&[]).play("black-joker 2 ks qs js").asks("Prussia marches");
    let strength = |table: &Table| table.session.view().formations().map(|(_, one)| one.strength().0).sum::<u32>();
    let whole = 10 * 18 + 2 * 6 + 8 * 3;
    assert_eq!(strength(war(&[]).play("red-joker 3")), whole - 2);
    assert_eq!(war(&[]).play("black-joker 4").pool(1), 48 + 6);
    war(&[]).play("red-joker 5").asks("five squares");
    assert_eq!(strength(war(&[]).play("red-joker 6")), whole + 3);
}

#[test]
fn the_moves_of_turns_seven_and_ten_are_those_of_the_log() {
    let mut table = war(&[("place = \"G4\"", "place = \"J4\""), ("place = \"Q8\"", "place = \"N10\"")]);
    assert_eq!(table.idle_until(7).session.view().dateline(), "Turn 7 · Tuesday 13 March 1810");
    table.play(
        "9s halt kh march:imperial-guard:k4 march:imperial-guard:l4 march:imperial-guard:l5 march:imperial-guard:l6",
    );
    table.play("march:3rd-division:d9").asks("Card 3 of 3");
    assert_eq!(table.at("France’s Imperial Guard"), "L6");
    table.play("ah march:imperial-guard:m6 march:1st-division:l5 march:2nd-division:k9 march:3rd-division:e9 march:4th-division:g11");
    assert_eq!(table.idle_until(10).session.view().dateline(), "Turn 10 · Monday 19 March 1810");
    table.play(
        "8h halt 2s halt ks march:2nd-division:n9 march:2nd-division:n8 march:2nd-division:o8 march:2nd-division:p8",
    );
    table.play("march:guard-division:s4");
    assert_eq!((table.at("Prussia’s 2nd Division"), table.session.view().turn), ("P8", Turn(11)));
}

#[test]
fn the_replacements_are_those_of_the_log() {
    assert_eq!([1, 4, 8, 10].map(|lost| thirds(Strength(lost)).map(|third| third.0)), [[1, 0], [2, 1], [3, 3], [4, 3]]);
    let mut table = facing();
    table
        .play("jh march:imperial-guard:n6")
        .report(BattleResult::Attacker, [1, 8])
        .play("retreat:guard-division:o6")
        .allot();
    table.play("march:1st-division:n4").report(BattleResult::Attacker, [4, 10]).play("retreat:1st-division:o4").allot();
    let names =
        ["France’s Imperial Guard", "Prussia’s Guard Division", "France’s 1st Division", "Prussia’s 1st Division"];
    let strengths = |table: &Table| names.map(|name| table.formation(name).strength().0);
    assert_eq!(strengths(table.idle_until(2).allot()), [18, 13, 16, 12]);
    assert_eq!(strengths(table.idle_until(3).allot()), [18, 16, 17, 15]);
    assert_eq!([table.pool(0), table.pool(1)], [48 - 4, 48 - 13]);
    assert_eq!([table.idle_until(16).pool(0), table.idle_until(17).pool(0)], [44, 56]);
}

#[test]
fn the_player_may_share_out_replacements_and_rebuild_a_lost_unit() {
    let mut table = facing();
    table.play("2h march:imperial-guard:n6").report(BattleResult::Defender, [5, 0]).asks("2 SP to share out");
    table.play("allot:3 allot:2");
    let strengths: Vec<u32> =
        table.formation("France’s Imperial Guard").troops().map(|(_, unit)| unit.strength.0).collect();
    assert_eq!((strengths, table.at("France’s Imperial Guard")), (vec![1, 2, 3, 3, 2, 2], "M6"));
}

#[test]
fn a_beaten_division_at_a_third_is_struck_off_and_twice_beaten_units_turn_poor() {
    let mut table = facing();
    table.play("2h march:imperial-guard:n6").report(BattleResult::Attacker, [0, 12]);
    assert_eq!(table.formation("Prussia’s Guard Division").status, Status::Destroyed);
    let mut table = facing();
    let is_poor = |table: &Table| {
        table.formation("France’s Imperial Guard").members[1].unit.distinctions().to_lowercase().contains("poor")
    };
    assert!(!is_poor(table.play("2h march:imperial-guard:n6").report(BattleResult::Defender, [2, 0]).allot()));
    assert!(is_poor(table.play("3h march:imperial-guard:n6").report(BattleResult::Defender, [1, 0]).allot()));
}

#[test]
fn taking_the_capital_wins() {
    let mut table = war(&[("place = \"G4\"", "place = \"M4\"")]);
    table.play("ks march:guard-division:t3 halt kh march:imperial-guard:m5 march:imperial-guard:n5 march:imperial-guard:o5 march:imperial-guard:p5");
    table.play("march:imperial-guard:q5 qh march:imperial-guard:r5 march:imperial-guard:s5 march:imperial-guard:t5 march:imperial-guard:t4");
    table.report(BattleResult::Attacker, [0, 6]).asks("France has won");
}

#[test]
fn playing_on_until_contact_stops_before_the_first_battle_and_is_one_step() {
    let folder = Folder::new();
    let first = folder.json(&format!("new {WAR} w --seed 3"));
    assert_eq!((&first["formations"][0]["place"], &first["formations"][0]["strength"]), (&"G4".into(), &18.into()));
    let met = folder.json("play w --until-contact");
    assert!(met["turn"].as_u64().unwrap() > 1 && met["battles"] == serde_json::json!([]));
    assert!(folder.json("next w")["options"].to_string().contains("attacks"));
    assert_eq!(folder.json("undo w")["digest"], first["digest"]);
}

#[test]
fn a_card_may_be_named_in_words_and_one_that_is_out_is_taken_only_if_the_player_insists() {
    let mut table = Table::campaign("franco-prussian-1810", &[], None);
    table.play("9h halt");
    assert!(table.refusal("9h").starts_with("The nine of hearts has already been drawn."));
    assert!(table.refusal("zz").contains("not a card"));
    table.play("again:9h halt");
    assert_eq!(table.session.view().cards.left().count(), 54 - 1);
    table.folder.json("do war.adjutant 'King of Hearts'");
    let hand = Session::open(table.session.path()).unwrap().view().cards.hand.clone();
    assert_eq!(hand.iter().map(|card| card.id()).collect::<Vec<_>>(), ["9h", "9h", "kh"]);
}

#[test]
fn in_the_window_a_card_that_is_out_warns_and_is_taken_when_typed_again() {
    let folder = crate::support::Folder::new();
    folder.json("new franco-prussian-1810 war.adjutant --seed 1");
    folder.json("do war.adjutant 9h halt");
    let mut window = crate::driver::Window::open(&folder);
    window.drop_files(&folder, &["war.adjutant"]).wait_for("Carry on").click(&["Carry on"]);
    assert!(window.enter("Type your card", "9 of hearts").shows("already been drawn"));
    assert_eq!(window.session().view().cards.hand.len(), 1);
    assert_eq!(window.enter("Type your card", "9h").session().view().cards.hand.len(), 2);
}
