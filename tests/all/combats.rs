//! Single combats and armies under the rules that the worked cases do not reach.

use serde_json::{Value, json};

use crate::support::{Folder, edited};

/// What the attacker and the defender lost, with `r` for a retreat and `x` for removal.
fn effects(answer: &Value) -> String {
    let side = |side: &Value| {
        format!(
            "{}{}{}",
            side["lost"],
            if side["retreats"] == true { "r" } else { "" },
            if side["removed"] == true { "x" } else { "" }
        )
    };
    format!("{} {}", side(&answer["attacker"]), side(&answer["defender"]))
}

#[test]
fn each_combat_follows_its_rules() {
    let powder = "infantry,melee=2,shoot=3,inches=18,save=4+,stamina=3";
    let cases = [
        ("portable fire", "artillery,unseen,range=6", "infantry", "4", "0 0"),
        ("portable fire", "machine-gun,stationary", "infantry,poor", "4,4,4,4,5", "0 1r"),
        ("portable-3x3-napoleonic melee", "cavalry", "infantry,sp=3", "5,1,3", "0 1"),
        ("portable-3x3-hoplite melee", "hoplites", "peltasts", "4,4", "0 2x"),
        ("portable-ancients fire", "bowmen,range=4", "warband,cover", "6", "0 0r"),
        ("portable-ancients melee", "spearmen", "light-infantry", "4,3", "0 1r"),
        ("portable-ancients melee", "spearmen", "bowmen", "1,1", "0 1"),
        ("dominion-bayonet melee", "artillery", "melee,armoured", "5", "0 1x"),
        ("dominion-bayonet melee", "line", "skirmishers", "4,4", "0 1x"),
        ("dominion+terrain melee", "spearmen", "spearmen,works", "4,1", "0 0"),
        ("dominion+terrain melee", "spearmen", "spearmen,hill,armoured", "5,1", "0 1x"),
        ("dominion-hybrid fire", "archers,range=2", "cavalry", "4", "0 1x"),
        ("colonial-1880 fire", "artillery,range=3,unseen", "cavalry", "4", "0 1"),
        ("colonial-1880 fire", "machine-gun,gatling", "cavalry", "4,5,6", "0 3x"),
        ("colonial-1880 melee", "native-infantry", "regular-infantry", "5,4", "0 0r"),
        ("chaco fire", "air-support,range=30", "cavalry,fort", "1,6", "0 0"),
        ("chaco fire", "machine-gun,range=2,fog,cut-off", "cavalry,ambushed", "1,2", "0 1"),
        ("chaco melee", "cavalry", "general,sp=1", "1,1", "0 1x"),
        ("operational fire", "artillery", "infantry,poor", "1,3", "0 1x"),
        ("operational fire", "artillery,range=2", "infantry,poor", "1,4", "0 0"),
        ("powder-grid fire", &format!("{powder},range=3"), "cavalry,melee=5,stamina=2", "4,5,6", "0 3"),
        ("powder-grid fire", &format!("{powder},shaken,mod=-3"), &format!("{powder},cover"), "5,6,1,3", "0 1"),
        ("powder-grid melee", &format!("{powder},charging"), powder, "3,2,4,3,3,4", "0 1"),
        ("die-is-cast melee", "infantry,bases=1,elite", "infantry,figures=2,heavy", "4,5,4", "1 1"),
        ("die-is-cast fire", "light,bow,figures=4,general=1,range=3", "cavalry", "3,12,2", "0 1"),
        ("die-is-cast fire", "light,figures=2", "cavalry,light", "3", "0 0"),
    ];
    for (call, attacker, defender, dice, expected) in cases {
        let line = format!("combat {call} --attacker {attacker} --defender {defender} --dice {dice}");
        assert_eq!(effects(&Folder::new().json(&line)), expected, "{line}");
    }
}

#[test]
fn morale_has_exact_odds() {
    let odds = |line: &str| Folder::new().json(&format!("combat {line}"))["outcomes"].clone();
    let outcome = |result, p| json!({ "result": result, "p": p });
    assert_eq!(
        odds("powder-grid morale --attacker infantry,excess=1"),
        json!([outcome("steady", "5/12"), outcome("retreat", "11/36"), outcome("rout", "5/18")])
    );
    assert_eq!(
        odds("die-is-cast morale --attacker light,started=12,figures=4"),
        json!([outcome("steady", "1/12"), outcome("rout", "11/12")])
    );
}

#[test]
fn powder_units_are_priced_and_ranged_by_their_figures() {
    let folder = Folder::new();
    let rows = "Gun,Artillery,1,2,48,4+,2,\nSling,Infantry,3,2,5,,2,\nRifle,Infantry,4,3,36,none,2,\"1,5\"\nRocket,Artillery,1,1,72,6,1,";
    folder.write("a.csv", format!("Unit,Type,Melee,Shoot,Range,Save,Stamina,Extra\n{rows}"));
    let units = folder.json("army a.csv --rules powder-grid")["units"].clone();
    let figures: Vec<_> = units
        .as_array()
        .unwrap()
        .iter()
        .map(|unit| (unit["points"].as_f64().unwrap(), unit["range"].as_u64().unwrap()))
        .collect();
    assert_eq!(figures, [(27.0, 7), (12.0, 0), (28.5, 5), (25.0, 11)]);
}

#[test]
fn every_rule_set_with_types_has_two_armies_and_a_random_table_that_keeps_its_limits() {
    let folder = Folder::new();
    let armies = folder.json("list armies");
    for id in folder
        .json("list rules")
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["id"].as_str().unwrap())
        .filter(|&id| id != "own-rules")
    {
        assert!(armies.as_array().unwrap().iter().filter(|army| army["rules"] == id).count() >= 2, "{id}");
        let rules = adjutant::internals::Rules::find(id).unwrap();
        assert!(
            (0..40).all(|index| rules
                .random_army(adjutant::internals::Seed(1), index, "")
                .unwrap()
                .warnings(&rules.set)
                .is_empty()),
            "{id}"
        );
    }
    let kinds = folder.json("army random --rules portable-3x3-hoplite --seed 4")["units"].to_string();
    assert!(kinds.matches("\"type\"").count() == 6 && kinds.matches("\"hoplites\"").count() >= 3);
}

#[test]
fn changing_an_opposed_rule_changes_the_odds_and_the_sheet() {
    let folder = Folder::new();
    folder.write(
        "mine.toml",
        edited(
            adjutant::internals::FileKind::Rules,
            "chaco",
            &[("attack = 4", "attack = 9"), ("spotted-on = 4", "spotted-on = 6")],
        ),
    );
    let odds = folder.json("combat mine.toml fire --attacker mg --defender bolivians");
    assert_eq!((&odds["outcomes"][0]["p"], effects(&odds["outcomes"][0]).as_str()), (&json!("1/1"), "0 1"));
    let rules = adjutant::internals::Rules::find(folder.path("mine.toml").to_str().unwrap()).unwrap();
    let sheet =
        crate::pages::words(&adjutant::internals::quick_reference(&rules.set, Default::default(), Default::default()));
    assert!(sheet.contains("Machine gun 4 1 – 3 9 3") && sheet.contains("on 6+"), "{sheet}");
}
