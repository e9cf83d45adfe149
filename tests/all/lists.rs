//! Army lists as people write them, and rosters from other programs.

use std::io::Write;

use adjutant::internals::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::driver::Window;
use crate::support::{Folder, amount, data};

fn read(text: &str, rules: &str) -> (Army, Vec<String>) {
    let rules = Rules::find(rules).unwrap();
    let read = army(&Source::embedded("list", text), Some(&rules), &Corrections::default());
    let read = read.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
    let limits = read.army.warnings(&rules.set);
    (read.army, read.warnings.into_iter().filter(|warning| !limits.contains(warning)).collect())
}

/// Each list's rules, what it is, its text, and what it should give.
pub fn in_many_hands() -> Vec<[String; 4]> {
    let file = std::fs::read_to_string(data("armies/in-many-hands.txt")).unwrap().replace("\r\n", "\n");
    let list = |section: &str| {
        let (heading, rest) = section.split_once('\n').unwrap();
        let (rules, about) = heading.split_once(' ').unwrap();
        let (text, wanted) = rest.split_once("\n---\n").unwrap();
        [rules, about, text, wanted].map(str::to_owned)
    };
    file.split("\n=== ").skip(1).map(list).collect()
}

fn differences(rules: &str, text: &str, wanted: &str) -> Vec<String> {
    let set = Rules::find(rules).unwrap().set;
    let (army, warnings) = read(text, rules);
    let mut units = army.mustered().into_iter();
    let mut found = Vec::new();
    let (told, kinds): (Vec<&str>, Vec<&str>) = wanted.trim().lines().partition(|line| line.starts_with('!'));
    for line in kinds {
        let parts: Vec<&str> = line.split(" | ").collect();
        let (count, name) = parts[0].split_once(' ').unwrap();
        let given = |key: &str| parts[2..].iter().find_map(|part| part.strip_prefix(key)?.strip_prefix('='));
        for _ in 0..count.parse().unwrap() {
            let Some(unit) = units.next() else { return vec![format!("no {name}: {warnings:?}")] };
            let number = unit.name.strip_prefix(name).map(str::trim);
            let notes: Vec<&str> = unit.notes.iter().map(|(_, text)| text.as_str()).collect();
            let is_right = number.is_some_and(|number| number.is_empty() || number.parse::<u8>().is_ok())
                && unit.kind == parts[1]
                && unit.formation == given("in").unwrap_or("")
                && unit.quality == given("quality").unwrap_or(&set.usual_quality().id)
                && unit.traits.join(" ") == given("traits").unwrap_or("")
                && unit.full.to_string() == given("sp").map_or(unit.usual.to_string(), str::to_owned)
                && unit.cost.map(|cost| cost.to_string()).as_deref() == given("pts")
                && given("note").is_none_or(|note| notes.contains(&note));
            found.extend((!is_right).then(|| format!("wanted {line}, got {}", json!(unit))));
        }
    }
    found.extend(units.map(|unit| format!("invented {}", unit.name)));
    let is_told = |words: &&str| warnings.iter().any(|warning| warning.contains(&words[2..]));
    if !told.iter().all(is_told) || told.is_empty() != warnings.is_empty() {
        found.push(format!("wanted warnings {told:?}, got {warnings:?}"));
    }
    found
}

#[test]
fn lists_in_many_hands_are_read_as_their_writers_meant() {
    let lists = in_many_hands();
    assert!(lists.len() >= 40);
    let mut misread = Vec::new();
    for [rules, about, text, wanted] in lists {
        misread.extend(differences(&rules, &text, &wanted).into_iter().map(|what| format!("{about}: {what}")));
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_list_reads_the_same_in_a_file_typed_and_pasted() {
    let folder = Folder::new();
    for [rules, about, text, _] in in_many_hands().into_iter().step_by(amount(6, 1)) {
        folder.write("list.txt", text.replace('\n', "\r\n"));
        let units = |army: &str, input: &str| {
            let mut command = assert_cmd::cargo::cargo_bin_cmd!("adjutant");
            let run = command.current_dir(folder.path("")).args(["army", "--rules", &rules, "--json", "--", army]);
            serde_json::from_slice::<Value>(&run.write_stdin(input).output().unwrap().stdout).unwrap()["units"].take()
        };
        let filed = units("list.txt", "");
        assert!(filed.is_array());
        assert_eq!([units(&text, ""), units("-", &text)], [filed.clone(), filed], "{about}");
    }
}

struct Written {
    count: usize,
    name: &'static str,
    kind: &'static str,
    quality: Option<&'static str>,
    strength: Option<u32>,
    points: Option<u32>,
}

const TROOPS: [(&str, &str); 10] = [
    ("Line Infantry", "infantry"),
    ("Grenadiers", "infantry"),
    ("42nd Highlanders", "infantry"),
    ("Heavy Infantry", "infantry"),
    ("Hussars", "cavalry"),
    ("Light Dragoons", "cavalry"),
    ("Horse Artillery", "artillery"),
    ("12 pdr Battery", "artillery"),
    ("Maxim Guns", "machine-gun"),
    ("Baggage Wagons", "supply"),
];

impl Written {
    fn in_some_style(&self, random: &mut ChaCha8Rng) -> String {
        let Self { count, name, .. } = *self;
        let word = ["one", "Two", "three", "Four"][count - 1];
        let counted = [
            format!("{count} x {name}"),
            format!("{count}x {name}"),
            format!("{count}×{name}"),
            format!("{word} {name}"),
            format!("{count} units of {name}"),
            format!("{name} x{count}"),
            if count == 1 { name.to_owned() } else { format!("{count} {name}") },
        ];
        let strength = self.strength.map(|sp| [format!("{sp} SP"), format!("{sp}SP each"), format!("SP {sp}")]);
        let points = self.points.map(|each| {
            let all = each * count as u32;
            [format!("{each} pts each"), format!("{each} points each"), format!("{all} pts in all")]
        });
        let amounts = [strength, points].into_iter().flatten().map(|ways| ways.choose(random).unwrap().clone());
        let details: Vec<String> = self.quality.map(str::to_owned).into_iter().chain(amounts).collect();
        let said = [
            format!(" ({})", details.join(", ")),
            format!(" [{}]", details.join("; ")),
            format!(" - {}", details.join(", ")),
            format!(", {}", details.join(", ")),
            format!(" ({})", details.join(") (")),
        ];
        counted.choose(random).unwrap().clone()
            + said.choose(random).filter(|_| !details.is_empty()).map_or("", |said| said)
    }
}

#[test]
fn a_random_army_in_random_styles_reads_back_the_same() {
    for seed in 0..amount(60, 5000) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed as u64);
        let formations = &["1st Brigade", "Left Wing", "Reserve"][..random.random_range(1..=3)];
        let bullet = *["", "- ", "* ", "• ", "    ", "\t"].choose(random).unwrap();
        let mut text =
            ["", "My Army\n\n", "Hello Tom,\n\nThis is what I have painted.\n\n"].choose(random).unwrap().to_string();
        let mut wanted = Vec::new();
        for formation in formations {
            let mut written = Vec::new();
            for _ in 0..random.random_range(1..=4) {
                let (name, kind) = *TROOPS.choose(random).unwrap();
                let entry = Written {
                    count: random.random_range(1..=4),
                    name,
                    kind,
                    quality: *[None, Some("elite"), Some("Poor")].choose(random).unwrap(),
                    strength: random.random_bool(0.5).then(|| random.random_range(1..=9)),
                    points: random.random_bool(0.5).then(|| random.random_range(5..=150)),
                };
                written.push(entry.in_some_style(random));
                let quality = entry.quality.unwrap_or("average").to_lowercase();
                let unit = json!([formation, name, entry.kind, quality, entry.strength, entry.points]);
                wanted.extend(std::iter::repeat_n(unit, entry.count));
            }
            let lines: String = written.iter().map(|unit| format!("{bullet}{unit}\n")).collect();
            let styles = [
                format!("{formation}\n{lines}"),
                format!("{formation}:\n{lines}\n"),
                format!("**{formation}**\n{lines}"),
                format!("{formation}: {}\n", written.join(", ")),
                format!("{formation}: {}\n", written.join("; ")),
            ];
            text += styles.choose(random).unwrap();
        }
        let (army, warnings) = read(&text, "portable");
        let got = army.mustered().into_iter().zip(&wanted).map(|(unit, wanted)| {
            let name = unit.name.trim_end_matches(|last: char| last.is_ascii_digit()).trim_end();
            let strength = Some(unit.full).filter(|&full| !wanted[4].is_null() || full != unit.usual);
            json!([unit.formation, name, unit.kind, unit.quality, strength, unit.cost])
        });
        assert_eq!(
            (got.collect::<Vec<_>>(), army.units().count(), warnings),
            (wanted.clone(), wanted.len(), vec![]),
            "{text}"
        );
    }
}

fn written(name: &str) -> String {
    data("armies/written").join(name).display().to_string()
}

fn column(army: &Value, key: &str) -> Vec<Value> {
    army["units"].as_array().unwrap().iter().map(|unit| unit[key].clone()).collect()
}

#[test]
fn a_division_keeps_its_own_points_its_brigadiers_and_its_rifles() {
    let army =
        Folder::new().json(&format!("army {} --rules powder-grid --limit 550", written("division-with-points.tsv")));
    let named = |name: &str| army["units"].as_array().unwrap().iter().find(|unit| unit["name"] == name).unwrap();
    let count = |kind: &str| column(&army, "type").iter().filter(|own| *own == kind).count();
    assert_eq!((&army["points"], count("general"), count("brigadier")), (&json!(579), 1, 3));
    assert_eq!(named("Lt-Gen Sir Thomas Picton")["type"], "general");
    assert_eq!([&named("Lt-Gen Sir Thomas Picton")["command"], &named("Brig Manley Power")["command"]], [9, 7]);
    assert_eq!([&named("5/60th Rifles")["inches"], &named("9th Line")["inches"]], [24, 18]);
    assert!(named("9th Line")["notes"]["Points"].is_null());
    let warnings = army["warnings"].to_string();
    assert!(warnings.contains("3-2-1") && warnings.contains("579 points; its limit allows 550"), "{warnings}");
}

#[test]
fn a_shared_price_comes_to_the_whole() {
    let (army, _) = read("3 x Infantry 100 pts in all", "portable");
    assert_eq!(army.points(&Rules::usual().unwrap().set), Some(100.0.into()));
}

#[test]
fn any_cell_can_be_typed_over() {
    let folder = Folder::new();
    folder.write("list.txt", "2 x Infantry\n1 x Wibblers\nReserve Brigade\nHussars");
    let army = folder.json("army list.txt --rules portable --cell 2,Type=artillery --cell 1,Strength=6");
    assert_eq!(column(&army, "type"), ["infantry", "infantry", "artillery", "cavalry"]);
    assert_eq!((&army["units"][0]["strength"], &army["warnings"]), (&json!(6), &json!([])));
    assert_eq!(folder.json("army list.txt --rules portable --word Wibblers=cavalry")["units"][2]["type"], "cavalry");
    folder.write("a.csv", "Unit,Type,SP\nGuard,Infantry,many");
    assert_eq!(folder.json("army a.csv --cell 2,SP=5")["strength"], 5);
    folder.refused("army a.csv --cell 9,SP=5", &["row 9"]);
}

const ROSTER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<roster name="Tin &amp; Lead" xmlns="http://www.battlescribe.net/schema/rosterSchema">
  <costs><cost name="pts" value="205.0"/></costs>
  <costLimits><costLimit name="pts" value="250.0"/></costLimits>
  <forces><force name="Host"><selections>
    <selection name="Battle size" number="1" type="upgrade"/>
    <selection name="Pikemen" customName="Pewter Pikes" number="1" type="unit">
      <rules><rule name="Stubborn"><description>It ignores the first &quot;retreat&quot;.</description></rule></rules>
      <profiles><profile name="Pikemen" typeName="Unit"><characteristics>
        <characteristic name="Move">4</characteristic><characteristic name="Nerve">7</characteristic>
      </characteristics></profile></profiles>
      <selections>
        <selection name="Pikeman" number="12" type="model"><costs><cost name="pts" value="120.0"/></costs></selection>
        <selection name="Banner" number="1" type="upgrade"><costs><cost name="pts" value="5.0"/></costs></selection>
      </selections>
    </selection>
    <selection name="Cannon" number="2" type="model"><costs><cost name="pts" value="80.0"/></costs></selection>
  </selections></force></forces>
</roster>"#;

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_battlescribe_roster_is_read_packed_or_not_and_can_be_exported() {
    let folder = Folder::new();
    folder.write("a.ros", ROSTER);
    std::fs::write(folder.path("a.rosz"), archive(&[("Tin.ros", ROSTER)])).unwrap();
    let army = folder.json("army a.ros -o copy.csv");
    assert_eq!([&army["name"], &army["points"], &army["limit"]], [&json!("Tin & Lead"), &json!(205), &json!(250)]);
    assert_eq!(column(&army, "name"), ["Pewter Pikes", "Cannon 1", "Cannon 2"]);
    assert_eq!((column(&army, "points"), &army["warnings"]), (vec![json!(125), json!(40), json!(40)], &json!([])));
    let pikes = &army["units"][0];
    assert_eq!(
        [&pikes["strength"], &pikes["notes"]["Nerve"], &pikes["notes"]["Equipment"]],
        [&json!(12), &json!("7"), &json!("Banner")]
    );
    assert_eq!(army["special_rules"], json!({ "Stubborn": "It ignores the first \"retreat\"." }));
    assert_eq!(folder.json("army a.rosz -o copy.toml"), army);
    assert_eq!([folder.json("army copy.csv"), folder.json("army copy.toml")], [army.clone(), army]);
    folder.write("cut.ros", &ROSTER[..600]);
    folder.refused("army cut.ros", &["cut.ros", "damaged at line"]);
    folder.write("deep.ros", format!("<roster>{}", "<forces>".repeat(100_000)));
    folder.refused("army deep.ros", &["damaged"]);
}

fn printed(army: &Army, rules: &str) -> String {
    let document =
        Printable::of_army(army, Rules::find(rules).unwrap().set).document(Sheet::Roster, PrintOptions::default());
    crate::pages::words(&document.unwrap())
}

#[test]
fn a_roster_has_its_points_against_its_limit_and_each_special_rule_once() {
    let (army, _) = read(&ROSTER.replace(r#"number="1" type="unit""#, r#"number="2" type="unit""#), "own-rules");
    let words = printed(&army, "own-rules");
    assert_eq!(words.matches("It ignores the first").count(), 1);
    assert!(
        words.contains("205 of 250") && words.contains("NERVE") && words.contains("Special rules: Stubborn"),
        "{words}"
    );
    let chosen = printed(&Army { columns: Some(vec!["Special rules".to_owned()]), ..army }, "own-rules");
    assert!(chosen.contains("SPECIAL RULES") && chosen.contains("Nerve: 7"), "{chosen}");
}

#[test]
fn a_long_note_is_printed_whole() {
    let (army, _) = read(&format!("Unit,Type,Notes\nWordy Foot,Infantry,{}LASTWORD", "rule ".repeat(3000)), "portable");
    assert!(printed(&army, "portable").contains("LASTWORD"));
}

#[test]
fn the_player_says_how_a_file_was_saved() {
    let folder = Folder::new();
    for (encoding, accent) in [("mac", 0x8E), ("dos", 0x82)] {
        std::fs::write(folder.path("a.csv"), [b"Unit,Type\n7e L", &[accent][..], b"ger,Infantry"].concat()).unwrap();
        assert!(String::from_utf8_lossy(&folder.run("army a.csv").stderr).contains("accents"));
        assert_eq!(folder.json(&format!("army a.csv --encoding {encoding}"))["units"][0]["name"], "7e Léger");
    }
}

#[test]
fn a_workbook_is_read_as_its_sheet_shows_it() {
    let text = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let texts = |all: &[&str]| all.iter().map(|one| text(one)).collect::<String>();
    let sheet = format!(
        r#"<worksheet><sheetData><row r="1">{}</row><row r="2" hidden="1">{}</row>
        <row r="3">{}<c s="1"><v>0.3958333333</v></c><c s="2"><v>0.5</v></c><c s="3"><v>7</v></c></row></sheetData></worksheet>"#,
        texts(&["Unit", "Type", "Arrives", "Painted", "Box"]),
        texts(&["Ghosts", "Infantry"]),
        texts(&["Guard", "Infantry"]),
    );
    let relation = |id: &str, kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="{id}" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="hh:mm"/><numFmt numFmtId="165" formatCode="000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="165"/></cellXfs></styleSheet>"#;
    let parts = [
        ("_rels/.rels", &*relation("a", "officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Army" sheetId="1" r:id="b"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", &relation("b", "worksheet", "worksheets/sheet1.xml")),
        ("xl/styles.xml", styles),
        ("xl/worksheets/sheet1.xml", &sheet),
    ];
    let folder = Folder::new();
    std::fs::write(folder.path("a.xlsx"), archive(&parts)).unwrap();
    let army = folder.json("army a.xlsx --rules portable");
    assert_eq!(column(&army, "notes"), [json!({ "Arrives": "09:30", "Painted": "50%", "Box": "007" })]);
    assert!(army["warnings"].to_string().contains("Row 2: it is hidden"));
}

#[test]
fn odd_files_are_read_or_refused_for_their_cause() {
    let folder = Folder::new();
    let (army, warnings) = read("sep=;\nUnit;Type;SP\nNey;General;n/a\nGuard;Infantry;3", "portable");
    assert_eq!((army.name.as_str(), army.units().count()), ("List", 2));
    assert!(warnings[0].starts_with("Row 3: its strength is \"n/a\""), "{warnings:?}");
    folder.write("empty.xlsx", "");
    folder.refused("army empty.xlsx", &["is empty"]);
    folder.write("a.toml", "format = \"1\"\nname = \"A\"");
    folder.refused("army a.toml", &["no quotes"]);
    folder.write("many.csv", format!("Unit,Type\n{}", "Guard,Infantri\n".repeat(10_001)));
    folder.refused("army many.csv", &["10000 units"]);
}

#[test]
fn a_list_is_typed_put_right_and_kept_in_the_window() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Army lists", "Type a list"]).write("The list", "2 x Hussars @ 40 pts, Wibblers, 3 x Fusiliers");
    assert!(window.shows("Add it, without 1 row"));
    window.replace("Row 2, column 2", "artillery").write("The army’s name", "Mine").click(&["Add to my library"]);
    assert!(window.shows("6 units · 12 SP · 80 points"));
    window.reach(&["A limit of points"]).enter("The most that it may cost", "75");
    assert!(window.shows("its limit allows 75"));
    assert_eq!(folder.json("army Armies/Mine.toml")["units"][2]["name"], "Wibblers");
}
