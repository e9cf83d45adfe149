//! A player's own rules: each mechanism, and that what is entered reaches the table, the odds and the sheet.

use adjutant::internals::*;
use serde_json::{Value, json};

use crate::driver::Window;
use crate::support::{Folder, data, edited};

fn lost(folder: &Folder, combat: &str) -> Value {
    folder.json(&format!("combat {combat}"))["defender"]["lost"].take()
}

pub fn sheet(rules: &Rules) -> String {
    crate::pages::words(
        &Printable::of_rules(rules.set.clone()).document(Sheet::Rules, PrintOptions::default()).unwrap(),
    )
}

#[test]
fn hits_are_halved_and_doubled_together_and_rounded_once() {
    let folder = Folder::new();
    let melee = |attacker: &str, defender: &str, die: u8| {
        lost(&folder, &format!("fifteen-hits melee --attacker {attacker} --defender {defender} --dice {die}"))
    };
    assert_eq!(melee("infantry,flanking", "infantry,cover", 5), 5);
    assert_eq!(melee("infantry", "infantry,cover,uphill", 5), 2);
    assert_eq!(melee("skirmishers,flanking", "infantry", 2), 0);
    assert_eq!(melee("cavalry,flanking", "infantry", 6), 15);
    folder.refused("combat fifteen-hits melee --attacker artillery --defender infantry", &["cannot attack"]);
    folder.write(
        "down.toml",
        edited(FileKind::Rules, "fifteen-hits", &[("one-sided = true", "one-sided = true\nrounds-down = true")]),
    );
    assert_eq!(lost(&folder, "down.toml melee --attacker infantry --defender infantry,cover --dice 5"), 2);
}

#[test]
fn light_foot_that_horse_beat_are_removed_and_other_losers_retreat() {
    let folder = Folder::new();
    let beaten = |winner: &str| {
        let combat =
            folder.json(&format!("combat beat-or-double melee --attacker {winner} --defender light-foot --dice 4,3"));
        [&combat["defender"]["removed"], &combat["defender"]["retreats"]].map(Value::clone)
    };
    assert_eq!([beaten("horse"), beaten("bows")], [[true, false], [false, true]]);
    let overlapped = folder.json("combat beat-or-double melee --attacker horse,overlapped --defender horse --dice 3,3");
    assert_eq!(overlapped["attacker"]["retreats"], true);
}

#[test]
fn the_sheet_gives_distances_in_the_rules_own_unit_and_every_mechanism() {
    let fifteen = sheet(&Rules::find("fifteen-hits").unwrap());
    for words in ["9\"", "48\"", "halved", "doubled", "number of hits", "Only the unit that attacks"] {
        assert!(fifteen.contains(words), "{words} in {fifteen}");
    }
    let metric = edited(FileKind::Rules, "beat-or-double", &[("\"inches\"", "\"centimetres\"")]);
    let double = sheet(&Rules::read(Source::embedded("metric", metric)).unwrap());
    for words in ["12 cm", "4 against foot, 3 against mounted", "A tie has no effect", "Light foot beaten by horse"] {
        assert!(double.contains(words), "{words} in {double}");
    }
}

#[test]
fn a_copy_of_my_own_rules_is_played_by_the_throws_that_were_entered() {
    let folder = Folder::new();
    let mut draft = Draft::copy(FileKind::Rules, "own-rules", &folder.path("")).unwrap();
    let mut tree = draft.tree().clone();
    tree.set("melee", "method = 'opposed'\nadds = 'factor'\nresults = [{ lose = 2 }]".parse::<toml::Table>().unwrap());
    tree.set("types.2.factor", 3);
    draft.change(tree, false).unwrap();
    std::fs::copy(&draft.path, folder.path("mine.toml")).unwrap();
    assert_eq!(lost(&folder, "mine.toml melee --attacker cavalry --defender infantry --dice 2,4"), 2);
    let rules = Rules::read(draft.source()).unwrap();
    assert!(sheet(&rules).contains("Cavalry: 3 against any") && !sheet(&rules).contains("estimate"));
    assert!(!Rules::kept(rules.source.text.clone()).unwrap().set.is_stand_in);
    assert_eq!(folder.json("army '2 x Bog Trolls' --rules mine.toml")["strength"], 8);
}

#[test]
fn a_type_that_is_added_to_rules_with_no_distances_has_no_move() {
    let folder = Folder::new();
    let mut draft = Draft::copy(FileKind::Rules, "die-is-cast", &folder.path("")).unwrap();
    let form = Form::of(FileKind::Rules).unwrap();
    let mut tree = draft.tree().clone();
    let types = form.pages(&tree).into_iter().flat_map(|page| &page.fields).find(|field| field.key == "types").unwrap();
    types.add(&mut tree, "types", "Elephants");
    draft.change(tree, false).unwrap();
    let sheet = sheet(&Rules::read(draft.source()).unwrap()).to_lowercase();
    assert!(sheet.contains("elephants") && !sheet.contains("type str. base move"), "{sheet}");
    assert!(!draft.tree().has("types.5.move"));
}

#[test]
fn the_order_of_a_list_makes_no_difference_to_an_estimate() {
    let folder = Folder::new();
    let [one, two] =
        ["order-a1.csv", "order-a2.csv"].map(|name| data("armies/written").join(name).display().to_string());
    let wins = |attacker: &str, defender: &str| {
        folder.json(&format!("battle {attacker} {defender} --rules die-is-cast --runs 40 --seed 1"))["attacker"].take()
    };
    assert!(wins(&one, &one).is_number());
    assert_eq!([wins(&one, &two), wins(&two, &one)], [wins(&one, &one), wins(&one, &one)]);
}

#[test]
fn a_melee_with_twelve_sided_dice_has_its_hill_and_its_flank() {
    let folder = Folder::new();
    let melee = |attacker: &str, defender: &str| {
        lost(
            &folder,
            &format!(
                "die-is-cast melee --attacker infantry,sp=2{attacker} --defender infantry,sp=2{defender} --dice 4,12"
            ),
        )
    };
    assert_eq!([melee("", ""), melee("", ",uphill"), melee(",flanking", ",uphill")], [json!(1), json!(0), json!(1)]);
}

#[test]
fn the_huns_open_with_whichever_division_their_player_likes() {
    let folder = Folder::new();
    folder.json("fight book chalons");
    let offered = |answers: &str| folder.json(&format!("do book {answers}"))["options"].to_string();
    let opening = offered("assist");
    assert!(opening.contains("Ostrogoths 1") && opening.contains("Huns 1"), "{opening}");
    // Unit 9 is the first of the Huns, who throw six dice.
    let later = offered("unit:9 fire:26 12 12 12 12 12 12");
    assert!(later.contains("Huns 2") && !later.contains("Ostrogoths 1"), "{later}");
}

/// From the blank rule set, with nothing but clicks and typing.
#[test]
fn fifteen_hits_is_built_in_the_window_and_assisted_and_printed() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.reach(&["The designer", "A blank rule set"]).replace("These rules are", "Club Fifteen");
    window.pick("Strength is counted in", "Hits").reach(&["Distances are measured with a ruler"]);
    window.reach(&["Page: Fire", "Fire"]).pick("Fire: Thrown", "Die is hits").reach(&["Page: Troops"]);
    let types = [
        ("Infantry", "Foot", 6, 12),
        ("Skirmishers", "Bows", 9, 12),
        ("Cavalry", "Horse", 12, 0),
        ("Artillery", "Guns", 6, 48),
    ];
    for (name, symbol, pace, range) in types {
        match name {
            "Infantry" => window.reach(&[name]),
            _ => window
                .write("New: Unit types", name)
                .reach(&["Add: Unit types"])
                .pick(&format!("{name}: Symbol"), symbol),
        };
        for (field, figure) in [("Strength", 15), ("Move", pace), ("Range", range)] {
            window.enter(&format!("{name}: {field}"), &figure.to_string());
        }
    }
    window.reach(&["Never charges", "Page: Turn", "The attacker always goes first"]);
    let in_both = [("Loose order", "Skirmishers", "-2"), ("In the trees", "Cover", "Halved")];
    let in_fire = [("Gunnery", "Artillery", "-2")];
    let in_melee =
        [("Horsemen", "Cavalry", "2"), ("Up the hill", "Uphill", "Halved"), ("Round the side", "Flanking", "Doubled")];
    window
        .reach(&["Page: Close combat"])
        .pick("Close combat: Thrown", "Die is hits")
        .reach(&["Only the unit that attacks throws"]);
    for (page, own) in [("Close combat", &in_melee[..]), ("Fire", &in_fire)] {
        window.reach(&[&format!("Page: {page}")]);
        for (name, word, effect) in in_both.iter().chain(own) {
            let list = format!("{page}: Modifiers and matchups");
            window.write(&format!("New: {list}"), name).reach(&[&format!("Add: {list}")]);
            match effect.parse::<i8>() {
                Ok(_) => window.enter(&format!("{name}: Adds"), effect),
                Err(_) => window.pick(&format!("{name}: Its hits are"), effect),
            };
            let whose = if *effect == "Halved" { "If its enemy is" } else { "If the unit is" };
            window.reach(&[&format!("{name}: {whose}"), word]).press(egui::Modifiers::NONE, egui::Key::Escape);
        }
    }
    let file = crate::support::files_under(&folder.path("House rules")).remove(0);
    std::fs::copy(&file, folder.path("built.toml")).unwrap();
    for (attack, attacker, defender) in [
        ("fire", "artillery", "infantry,cover"),
        ("fire", "skirmishers", "cavalry"),
        ("melee", "cavalry,flanking", "infantry,uphill"),
        ("melee", "skirmishers", "artillery,cover"),
    ] {
        let odds =
            |rules: &str| folder.json(&format!("combat {rules} {attack} --attacker {attacker} --defender {defender}"));
        assert_eq!(odds("built.toml"), odds("fifteen-hits"), "{attacker} against {defender}");
    }
    let printed = sheet(&Rules::read(Source::open(&file).unwrap()).unwrap());
    assert!(
        ["Club Fifteen", "48\"", "Round the side", "doubled"].iter().all(|words| printed.contains(words)),
        "{printed}"
    );
    window.reach(&["Print…", "Save PDF", "Save"]);
    assert!(folder.names().iter().any(|name| name.ends_with(".pdf")));

    let mut window = Window::open(&folder);
    window.click(&["An evening of battles"]).pick("Rules", "Club Fifteen");
    window.write("Attacker’s units", "Hussars, 2 infantry").write("Defender’s units", "Grenadiers, artillery");
    window.click(&["To battle", "Assist my table", "Hussars in the roster", "Grenadiers in the roster"]);
    window.reach(&["Hussars: Flanking"]);
    assert!(window.shows("6 to 16 hits"));
    let fighting = window.dice("3").session().view().fighting().unwrap();
    let strengths: Vec<u32> =
        fighting.battle.remains(&fighting.state).iter().map(|remains| remains.strength.0).collect();
    assert_eq!(strengths, [15, 15, 15, 5, 15], "three and two, doubled");
}
