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
    assert_eq!(units("division-typed.tsv"), clean);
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
