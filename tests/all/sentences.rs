//! A campaign's own rules: tallies, sentences, tables and decks, through the command line.

use adjutant::internals::*;
use serde_json::{Value, json};

use crate::support::{Folder, data};

const GOLD: &str = "[[tallies]]\nid = 'gold'\nname = 'Gold'\nof = 'side'\nstart = 10\n";

/// Blue's A stands at the ford, and Red's R in the copse. Each has 8 SP.
pub fn small_war(more: &str) -> String {
    let taxes = std::fs::read_to_string(data("wars/taxes.toml")).unwrap().replace("\r\n", "\n");
    let taxes = taxes.replace("place = \"west\"", "place = \"ford\"").replace("place = \"east\"", "place = \"copse\"");
    format!("{}\n{more}", taxes.split_once("[[tallies]]").unwrap().0)
}

pub fn begun(design: &str) -> Folder {
    let folder = Folder::new();
    folder.write("design.toml", design);
    folder.json("new design.toml war --seed 1");
    folder
}

fn with_gold(more: &str) -> Folder {
    begun(&small_war(&format!("{GOLD}{more}")))
}

pub fn tally(folder: &Folder, id: &str, of: &str) -> i64 {
    let status = folder.json("status war");
    let row = status["tallies"].as_array().unwrap().iter().find(|row| row["tally"] == id && row["of"] == of);
    row.unwrap_or_else(|| panic!("{of} has no {id}"))["value"].as_i64().unwrap()
}

pub fn offers(folder: &Folder, answers: &str) -> Vec<String> {
    let asked = folder.json(&if answers.is_empty() { "next war".to_owned() } else { format!("do war {answers}") });
    asked["options"].as_array().unwrap().iter().map(|offer| offer["id"].as_str().unwrap().to_owned()).collect()
}

pub fn diary(folder: &Folder) -> String {
    String::from_utf8(folder.run("diary war --all").stdout).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn engagement(folder: &Folder) -> std::sync::Arc<Engagement> {
    Session::open(&folder.path("war")).unwrap().view().engagement().unwrap()
}

fn read_back(more: &str) -> Vec<String> {
    let template = Template::read(Source::embedded("design", small_war(&format!("{GOLD}{more}")))).unwrap();
    let view = View::unplayed(template, None, Seed(1)).unwrap();
    view.design().rulebook.own_sentences().map(|(sentence, _)| view.phrasebook().sentence(sentence)).collect()
}

#[test]
fn a_sentence_is_read_back_in_plain_english() {
    let written = r#"
        [[when]]
        name = "Taxes"
        at = "turn-end"
        if = ["turn >= 2"]
        do = [{ add = "2 * towns + D6", to = "gold" }]
        [[when]]
        name = "Stragglers"
        at = "after-battle"
        each = "unit"
        if = ["destroyed", "won", "D6 >= 3"]
        do = [{ restore = "all" }]
        [[when]]
        name = "Bribe"
        at = "asked"
        cost = { gold = 5 }
        if = ["winter"]
        do = [{ weaken = "D3", on = "enemy" }]
    "#;
    assert_eq!(
        read_back(written),
        [
            "At the end of each turn from the second, each side gains 2 gold for each town, and a D6.",
            "After a battle, each unit that is destroyed, has won and throws 3 or more on a D6 returns to full strength.",
            "When its player chooses, a side pays 5 gold, and the enemy loses D3 SP, if the season is winter.",
        ]
    );
}

#[test]
fn a_faulty_sentence_is_refused_with_its_name_its_line_and_the_likely_fix() {
    for (faulty, fix) in [
        ("do = [{ add = 1, to = 'glod' }]", "Did you mean \"gold\""),
        ("do = [{ add = '2 * twons', to = 'gold' }]", "Did you mean \"towns\""),
        ("do = [{ weakn = 1 }]", "Did you mean \"weaken\""),
        ("do = [{ table = 'harvest' }]", "Add the table first"),
        ("do = [{ units = '2 zeppelins' }]", "zeppelins"),
        ("if = ['gold']\ndo = [{ win = true }]", "gold >= 1"),
        ("if = ['wintr']\ndo = [{ win = true }]", "Did you mean \"winter\""),
    ] {
        let before = small_war(&format!("{GOLD}[[when]]\nname = 'Levy'\nat = 'turn-end'\n"));
        let folder = Folder::new();
        folder.write("design.toml", format!("{before}{faulty}\n"));
        folder.refused("check design.toml", &["Levy", &format!("line {}", before.lines().count() + 1), fix]);
    }
}

#[test]
fn a_loop_is_refused_or_else_stopped_with_the_step_not_taken() {
    let looping = |test: &str| {
        let table = format!(
            "[[tables]]\nid = 'again'\nname = 'Again'\ndice = 1\nrows = [{{ from = 1, {test}do = [{{ table = 'again' }}] }}]\n"
        );
        small_war(&format!("{GOLD}[[when]]\nname = 'Spin'\nat = 'turn-end'\ndo = [{{ table = 'again' }}]\n{table}"))
    };
    let folder = begun(&looping("if = ['gold >= 1'], "));
    folder.json("do war halt");
    let digest = folder.json("status war")["digest"].clone();
    folder.refused("do war halt", &["Again", "loop", "Nothing was changed"]);
    assert_eq!(folder.json("status war")["digest"], digest);
    folder.write("endless.toml", looping(""));
    folder.refused("check endless.toml", &["Again", "loop"]);
}

#[test]
fn a_tally_keeps_within_its_limits_and_cannot_overflow() {
    let folder = with_gold(
        "[[tallies]]\nid = 'will'\nof = 'side'\nstart = 3\nleast = 0\nmost = 5\n[[when]]\nname = 'Boom'\nat = 'turn-end'\n\
         do = [{ add = '1000000000 * gold', to = 'gold' }, { add = 9, to = 'will' }, { add = -7, to = 'will' }]",
    );
    folder.json("do war halt halt");
    assert_eq!([tally(&folder, "gold", "Blue"), tally(&folder, "will", "Blue")], [1_000_000_000, 0]);
}

#[test]
fn each_change_says_why_it_happened_and_the_umpire_can_make_one() {
    let folder =
        with_gold("[[when]]\nname = 'Taxes'\nat = 'turn-end'\nif = ['blue']\ndo = [{ add = 'D6', to = 'gold' }]");
    folder.json("do war halt halt 4");
    folder.json("umpire war tally gold -3 Blue");
    let changes = folder.json("tallies war gold")["changes"].clone();
    let wanted = json!([{ "of": "Blue", "cause": "Taxes", "dice": [4], "from": 10, "to": 14 }, { "cause": "The umpire", "to": 11 }]);
    assert!(crate::cases::holds(&wanted, &changes, ""), "{changes}");
    assert!(
        diary(&folder).contains("Taxes: Blue gained 4 gold.")
            && diary(&folder).contains("The umpire set Blue’s gold at 11.")
    );
}

#[test]
fn a_kept_card_is_offered_before_a_battle_and_changes_it() {
    let folder = with_gold(
        "[[when]]\nname = 'Deal'\nat = 'start'\nif = ['blue']\ndo = [{ draw = 'luck' }]\n[[decks]]\nid = 'luck'\nname = 'Luck'\ncards = [\
         { name = 'Militia', keep = 'before-battle', do = [{ lend = '2 infantry' }, { modifier = -1, on = 'enemy' }] },\
         { name = 'Windfall', do = [{ add = 5, to = 'gold' }] }]",
    );
    assert_eq!(offers(&folder, ""), ["card:militia", "card:windfall", "roll"]);
    assert_eq!(offers(&folder, "card:militia march:a:copse"), ["play:militia", "done"]);
    assert!(!diary(&folder).contains("Militia"), "a kept card is not named");
    folder.json("do war play:militia");
    let battle = engagement(&folder);
    assert_eq!((battle.forces.attacker.units.len(), battle.terms.sides.defender.modifier), (4 + 2, -1));
    assert_eq!(folder.json("status war")["hands"], json!([]));
}

#[test]
fn a_choice_is_offered_and_what_is_put_off_comes_on_its_turn() {
    let folder = with_gold(
        "[[when]]\nname = 'Loan'\nat = 'start'\nif = ['blue']\ndo = [{ choose = [{ name = 'Refuse', do = [] },\
         { name = 'Borrow', do = [{ add = 5, to = 'gold' }, { later = 2, do = [{ add = -7, to = 'gold' }] }] }] }]",
    );
    assert_eq!(offers(&folder, ""), ["choose:1", "choose:2"]);
    let gold_after = |answers: &str| (folder.json(&format!("do war {answers}")), tally(&folder, "gold", "Blue")).1;
    assert_eq!(["choose:2", "halt halt", "halt halt"].map(gold_after), [15, 15, 8]);
}

#[test]
fn a_table_can_be_thrown_on_at_will_with_the_players_own_die() {
    let folder = with_gold(
        "[[tables]]\nid = 'loot'\nname = 'Loot'\ndice = 'D6'\nrows = [{ from = 1, to = 5, do = [] }, { from = 6, do = [{ add = 9, to = 'gold' }] }]",
    );
    folder.refused("umpire war throw loot", &["for a side"]);
    folder.json("umpire war throw loot Red");
    assert!(offers(&folder, "6").contains(&"march:a:copse".to_owned()));
    assert_eq!(tally(&folder, "gold", "Red"), 19);
}

#[test]
fn a_halted_formation_is_told_why_it_cannot_march() {
    let folder = with_gold(
        "[[when]]\nname = 'Bog'\nat = 'entered'\nif = ['moor']\ndo = [{ halt = 1 }]\n[[when]]\nname = 'Buy'\nat = 'asked'\ndo = [{ add = 1, to = 'gold' }]",
    );
    folder.json("do war halt march:r:moor halt halt");
    folder.refused("do war march:r:copse", &["halted"]);
    assert!(offers(&folder, "halt halt").contains(&"march:r:copse".to_owned()));
}

#[test]
fn the_computer_buys_what_helps_it_and_not_what_hurts() {
    let design = small_war(&format!(
        "{GOLD}[[when]]\nname = 'Recruit'\nat = 'asked'\ncost = {{ gold = 6 }}\ndo = [{{ units = '1 infantry' }}]\n\
         [[when]]\nname = 'Flog'\nat = 'asked'\ncost = {{ gold = 1 }}\ndo = [{{ weaken = 1 }}]"
    ));
    let folder = begun(&design);
    folder.json("do war computer:red halt");
    assert_eq!(tally(&folder, "gold", "Red"), 4);
}

#[test]
fn the_computer_does_not_hoard_its_gold_however_dear_a_recruit_is() {
    let design = small_war(&format!(
        "{GOLD}[[when]]\nname = 'Loan'\nat = 'start'\ndo = [{{ add = 290, to = 'gold' }}]\n\
         [[when]]\nname = 'Recruit'\nat = 'asked'\ncost = {{ gold = 200 }}\ndo = [{{ units = '1 infantry' }}]"
    ));
    let folder = begun(&design);
    folder.json("do war computer:red halt");
    assert_eq!(tally(&folder, "gold", "Red"), 100);
}

#[test]
fn a_trial_counts_firings_and_follows_tallies() {
    let folder = with_gold(
        "[[when]]\nname = 'Gift'\nat = 'start'\ndo = [{ add = 2, to = 'gold' }]\n[[when]]\nname = 'Never'\nat = 'start'\nif = ['gold > 99']\ndo = [{ win = true }]",
    );
    let trial = folder.json("try design.toml --wars 3 --seed 1");
    assert_eq!(trial["rules"], json!([{ "name": "Gift", "fired": 6 }, { "name": "Never", "fired": 0 }]));
    assert_eq!(trial["tallies"], json!([{ "name": "Gold", "least": 12, "most": 12 }]));
}

#[test]
fn phases_come_round_and_name_the_turn() {
    let folder = with_gold(
        "[[seasons]]\nid = 'day'\nname = 'Day'\nturns = 2\n[[seasons]]\nid = 'night'\nname = 'Night'\nturns = 1\n\
         [[when]]\nname = 'Raid'\nat = 'turn-start'\nif = ['night']\ndo = [{ add = 1, to = 'gold' }]",
    );
    let gold_after = |answers: &str| (folder.json(&format!("do war {answers}")), tally(&folder, "gold", "Blue")).1;
    assert_eq!(["halt halt"; 2].map(gold_after), [10, 11]);
    assert!(Session::open(&folder.path("war")).unwrap().view().dateline().starts_with("Turn 3 · Night · "));
}

#[test]
fn a_secret_tally_and_a_hand_are_hidden_from_the_enemy() {
    let folder = with_gold(
        "[[tallies]]\nid = 'spies'\nof = 'side'\nsecret = true\n[[when]]\nname = 'Hire'\nat = 'start'\ndo = [{ add = 3, to = 'spies' }]",
    );
    let red = Session::open(&folder.path("war")).unwrap().seen_by(Viewer::Side(SideId::at(1)));
    assert_eq!(
        [0, 1].map(|side| red.view().tally_line(Holder::Side(SideId::at(side)))),
        ["Gold 10", "Gold 10 · Spies 3"]
    );
    assert_eq!(red.ledger().unwrap().iter().map(|line| line.of.as_str()).collect::<Vec<_>>(), ["Red"]);
    assert_eq!(folder.json("status war")["over"], Value::Bool(false));
}
