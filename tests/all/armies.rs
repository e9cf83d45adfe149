//! Army tables and armies typed in a line.

use adjutant::internals::*;

use crate::support::{Folder, data};

fn units(name: &str) -> serde_json::Value {
    Folder::new().json(&format!("army {} --rules portable-3x3", data("armies").join(name).display()))["units"].take()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = units("division.csv");
    let expected = serde_json::json!({ "name": "7e Légère", "type": "infantry", "quality": "elite", "traits": [], "strength": 3, "points": null, "formation": "2e Division" });
    assert_eq!((clean.as_array().unwrap().len(), &clean[3]), (7, &expected));
    assert_eq!(units("division-excel-french.csv"), clean);
    for name in ["division-typed.tsv", "division.xlsx", "division.ods", "division.xls"] {
        let mut read = units(name);
        read.as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|unit| drop(unit.as_object_mut().unwrap().shift_remove("notes")));
        assert_eq!(read, clean, "{name}");
    }
}

#[test]
fn a_faulty_table_names_each_row() {
    let folder = Folder::new();
    folder.write(
        "a.csv",
        "My army\n\nUnit,Type,SP\nGuard,Cavlary,2\n\nLine,Infantry,two\nLost,,2\nKing's, Own,Infantry,2\n",
    );
    let rows = [
        "row 4: \"Cavlary\"",
        "Did you mean \"cavalry\"?",
        "row 6: \"two\"",
        "row 7: \"Lost\" has no type",
        "row 8: This row has more cells",
    ];
    folder.refused("army a.csv --rules portable-3x3", &rows);
    folder.write("b.csv", "Unit,Type\n\"Guard,Infantry\nLine,Infantry\n");
    folder.refused("army b.csv --rules portable-3x3", &["row 2", "quotation mark"]);
}

#[test]
fn a_column_that_is_not_read_and_an_army_over_its_limits_get_warnings() {
    let folder = Folder::new();
    folder.write("a.csv", "Type,Count,Qualty\nSpearmen,7,elite\n");
    let warnings = folder.json("army a.csv --rules dominion")["warnings"].to_string();
    assert!(
        ["did you mean \\\"quality", "7 units", "14 points"].iter().all(|words| warnings.contains(words)),
        "{warnings}"
    );
}

#[test]
fn a_line_is_costed_at_two_points_a_unit_and_one_for_elite_or_armoured() {
    let rules = Rules::find("dominion").unwrap().set;
    let lines = [
        ("3 elite archers, armoured spearmen", 4, 12),
        ("Two Horse Archers and an elite armored knights", 3, 8),
        ("archers x2; 1x cavalry (elite),", 3, 7),
        ("Horse and Foot Guards: elite melee infantry", 1, 3),
    ];
    for (line, units, points) in lines {
        let army = Army::of("Typed", parse_line(line, &rules).unwrap());
        assert_eq!((army.units().count(), army.points(&rules).unwrap()), (units, f64::from(points).into()), "{line}");
    }
    for (line, advice) in [
        ("3 elit archers", "\"elite\""),
        ("2 archrs", "\"archer\""),
        ("3 elite", "Add a type"),
        ("99999 archers", "smaller count"),
    ] {
        assert!(parse_line(line, &rules).unwrap_err().to_string().contains(advice), "{line}");
    }
}

#[test]
fn a_type_that_is_called_a_unit_can_be_given_a_quality() {
    let units = parse_line("2 elite units, 1 cavalry unit", &Rules::find("own-rules").unwrap().set).unwrap();
    let read: Vec<_> = units.iter().map(|unit| (unit.kind.as_str(), unit.quality.as_str())).collect();
    assert_eq!(read, [("unit", "elite"), ("unit", "elite"), ("cavalry", "average")]);
}

#[test]
fn an_army_is_not_exported_over_its_own_table() {
    let folder = Folder::new();
    let cells = "Name,Type\nGuards,infantry\n";
    folder.write("army.csv", cells);
    folder.refused("export army.csv --format csv -o army.csv", &["the file being read"]);
    assert_eq!(folder.text("army.csv"), cells);
}

#[test]
fn what_is_exported_reads_back_the_same() {
    let folder = Folder::new();
    folder.write("odd.csv", "Brigade,Unit,Type,Painted,Base\n,=SUM(A1),Infantry,\"yes, mostly\",-2\nA,Total,Cavalry,,\n-,\"O\"\"Neill\",Artillery,no,\n");
    let files = ["powder.csv", "division-typed.tsv"].map(|name| data("armies").join(name).display().to_string());
    for army in listings(FileKind::Armies)
        .iter()
        .step_by(crate::support::amount(7, 1))
        .map(|listed| listed.id)
        .chain(["odd.csv"])
        .chain(files.iter().map(String::as_str))
    {
        for copy in ["copy.csv", "copy.toml"] {
            let (first, again) = (folder.json(&format!("army {army} -o {copy}")), folder.json(&format!("army {copy}")));
            assert_eq!((&first["name"], &first["units"]), (&again["name"], &again["units"]), "{army} as {copy}");
        }
    }
    folder.refused("army odd.csv -o odd.csv", &["being read"]);
}

#[test]
fn a_reading_can_be_previewed_and_corrected() {
    let folder = Folder::new();
    folder
        .write("a.csv", "Unit,Type,Mettle\nGuard,Infantry,elite\nWagons,Baggage,\nDeath's Head,Beaux sabreurs,poor\n");
    let preview = folder.json("army a.csv --rules portable-3x3 --preview");
    assert_eq!(preview["columns"][2], serde_json::json!({ "heading": "Mettle", "use": "note" }));
    assert!(preview["fault"].as_str().unwrap().contains("row 4"));
    let army =
        folder.json("army a.csv --rules portable-3x3 --column Mettle=quality --word 'beaux sabreurs=cavalry' --skip 3");
    let units: Vec<String> = army["units"]
        .as_array()
        .unwrap()
        .iter()
        .map(|unit| format!("{} {}", unit["quality"], unit["type"]).replace('"', ""))
        .collect();
    assert_eq!(units, ["elite infantry", "poor cavalry"]);
}

#[test]
fn the_library_serves_every_campaign() {
    let folder = Folder::new();
    folder.json("army '2 elite cavalry, general' --rules portable-3x3 --name 'Light Brigade' --keep");
    assert_eq!(folder.json("list library")[0]["name"], "Light Brigade");
    folder.json("new hare-and-hounds w.adjutant --seed 1");
    folder.json("umpire w.adjutant raise Valmont Horse 'light brigade'");
    let (status, army) = (folder.json("status w.adjutant"), folder.json("army light-brigade"));
    let raised = status["awaited"].as_array().unwrap().iter().find(|one| one["name"] == "Horse").unwrap();
    assert_eq!((&raised["strength"], army["units"].as_array().unwrap().len()), (&army["strength"], 3));
}

#[test]
fn a_random_army_needs_no_figures_that_the_player_lacks() {
    let rules = Rules::usual().unwrap();
    for seed in (0..50).map(Seed) {
        let army = rules.random_army(seed, 0, "7 infantry, cavalry, general").unwrap();
        let count = |kind: &str| army.units().filter(|unit| unit.kind == kind).count();
        assert!(
            count("cavalry") <= 1 && count("infantry") + count("cavalry") + count("general") == army.units().count()
        );
        assert_eq!(army.units().count(), rules.random_army(seed, 0, "").unwrap().units().count());
    }
}

#[test]
fn a_typed_army_needs_no_rules_named() {
    let folder = Folder::new();
    assert_eq!(folder.json("army '2 elite infantry, cavalry'")["units"].as_array().unwrap().len(), 3);
    folder.refused("army 'No Such Army'", &["not a built-in army"]);
}

#[test]
fn a_random_army_is_never_all_generals() {
    let folder = Folder::new();
    let table = "4 infantry, elite infantry, poor infantry, 2 cavalry, artillery, machine gun";
    let changes = [("draw = 6", "draw = 2"), (table, "5 generals, infantry")];
    folder.write("staff.toml", crate::support::edited(adjutant::internals::FileKind::Rules, "portable-3x3", &changes));
    for seed in 0..12 {
        assert_eq!(folder.json(&format!("army random --rules staff.toml --seed {seed}"))["strength"], 2);
    }
}
