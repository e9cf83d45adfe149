//! Open tables, and a player's own pieces.

use adjutant::internals::*;
use serde_json::{Value, json};

use crate::driver::Window;
use crate::support::{Folder, amount};

fn boxes(map: &Value) -> Vec<(String, Rect)> {
    let feature = |feature: &Value| {
        let [x, y, width, depth] = ["x", "y", "width", "depth"].map(|key| feature[key].as_f64().unwrap() as f32);
        (feature["terrain"].as_str().unwrap().to_owned(), Rect::new(x, y, width, depth))
    };
    map["features"].as_array().unwrap().iter().map(feature).collect()
}

#[test]
fn pieces_stay_on_the_table_apart_and_clear_of_the_baselines() {
    let folder = Folder::new();
    let sizes = [
        ("6x4ft", 72.0, 48.0),
        ("72x48in", 72.0, 48.0),
        ("180x120cm", 70.87, 47.24),
        ("'2 x 2 feet'", 24.0, 24.0),
        ("9.5x5ft", 114.0, 60.0),
    ];
    for (index, (board, width, depth)) in sizes.into_iter().enumerate() {
        let preset = ["temperate", "hilly", "chaco"][index % 3];
        let maps = folder
            .json(&format!("terrain landscape --board {board} --preset {preset} --seed 1 --count {}", amount(25, 500)));
        let mut count = 0;
        for map in maps.as_array().unwrap() {
            let [across, down] = ["width", "depth"].map(|key| map["table"][key].as_f64().unwrap() as f32);
            assert!((across - width).abs() < 0.02 && (down - depth).abs() < 0.02, "{board}");
            let features = boxes(map);
            count += features.len();
            for (index, (terrain, rect)) in features.iter().enumerate() {
                let strip = if terrain == "river" { 0.0 } else { (down / 6.0).min(6.0) - 0.02 };
                assert!(Rect::new(0.0, strip, across, down - 2.0 * strip).holds(*rect), "{board}: {map}");
                assert!(
                    rect.width > 1.0 && !features[..index].iter().any(|other| other.1.overlaps(*rect)),
                    "{board}: {map}"
                );
            }
        }
        assert!(count > 2 * maps.as_array().unwrap().len(), "{board}");
    }
    ["1x1ft", "40x4ft", "6x4yards", "6ftx120cm"]
        .iter()
        .for_each(|board| folder.refused(&format!("terrain landscape --board {board}"), &["6x4ft"]));
}

#[test]
fn only_the_players_own_pieces_are_used_each_once_and_at_its_size() {
    let folder = Folder::new();
    let owned = "1 hill 18x10in, 2 hills (8\" x 6\"), one wood 30 x 20 cm, no river";
    let maps =
        folder.json(&format!("terrain landscape --board 6x4ft --preset hilly --seed 1 --count 30 --box '{owned}'"));
    let mut seen = std::collections::BTreeSet::new();
    for map in maps.as_array().unwrap() {
        let mut left = vec![("hill", [10, 18]), ("hill", [6, 8]), ("hill", [6, 8]), ("wood", [8, 12])];
        for (terrain, rect) in
            boxes(map).iter().filter(|(terrain, _)| ["hill", "wood", "river"].contains(&terrain.as_str()))
        {
            let size = [rect.width.min(rect.height), rect.width.max(rect.height)].map(|span| span.round() as u8);
            seen.insert(left.remove(
                left.iter().position(|own| *own == (terrain.as_str(), size)).unwrap_or_else(|| panic!("{map}")),
            ));
        }
    }
    assert_eq!(seen.len(), 3);
    let owned: TerrainBox = format!("{owned}, 2 lakes, they join").parse().unwrap();
    assert_eq!(String::from(owned.clone()).parse::<TerrainBox>().unwrap(), owned);
}

#[test]
fn separate_pieces_stay_apart_on_a_grid_unless_they_join() {
    let mut table = terrain_table(&Source::find(FileKind::Terrain, "landscape", None).unwrap()).unwrap();
    let board = "8x8".parse::<BoardId>().unwrap().board();
    let mut has_neighbours = |owned: &str| {
        table.owned = owned.parse().unwrap();
        (0..20).map(|seed| table.seeded(&board, false, Seed(seed)).unwrap().ground).any(|ground| {
            let is_beside_its_like =
                |area| board.neighbours(area).iter().any(|&next| ground.terrain(next) == ground.terrain(area));
            ground.all_of(Terrain::Hill).chain(ground.all_of(Terrain::Wood)).any(is_beside_its_like)
        })
    };
    assert!(!has_neighbours("4 hills, 4 woods") && has_neighbours("4 hills, 4 woods, they join"));
}

#[test]
fn a_box_that_leaves_a_river_or_the_roads_off_says_why() {
    let mut table = terrain_table(&Source::find(FileKind::Terrain, "landscape", None).unwrap()).unwrap();
    let board = "8x8".parse::<BoardId>().unwrap().board();
    let whole = |seed| table.seeded(&board, false, Seed(seed)).unwrap().ground.all_of(Terrain::River).count();
    let (seed, needed) = (0..).map(|seed| (seed, whole(seed))).find(|&(_, needed)| needed >= 8).unwrap();
    table.owned = "3 river sections, 2 roads".parse().unwrap();
    let warning = table.seeded(&board, false, Seed(seed)).unwrap().warning.unwrap();
    assert!(
        warning.starts_with(&format!("The river is left off: it needs {needed} river sections, and your box has 3.")),
        "{warning}"
    );
    assert!(warning.contains("The roads are left off") && warning.ends_with("your box has 2."), "{warning}");
}

#[test]
fn a_kept_table_opens_the_same_and_its_list_says_where_each_piece_goes() {
    let folder = Folder::new();
    let thrown = folder.json("terrain landscape --board 6x4ft --seed 3 --box '2 hills 14x9in' -o kept.toml");
    assert_eq!(folder.json("terrain kept.toml"), thrown);
    let words = String::from_utf8(folder.run("terrain kept.toml").stdout).unwrap();
    let pieces = boxes(&thrown[0]);
    for (index, (_, rect)) in pieces.iter().filter(|piece| piece.0 != "river").enumerate() {
        let middle = rect.centre();
        let told = format!(
            "{} × {}: {} across and {} down.",
            rect.width.round(),
            rect.height.round(),
            middle.x.round(),
            middle.y.round()
        );
        assert!(
            words.lines().any(|line| line.starts_with(&format!("{}. ", index + 1)) && line.ends_with(&told)),
            "{told} in {words}"
        );
    }
}

#[test]
fn chalons_and_a_campaign_are_fought_on_open_tables() {
    let (chalons, _) = scenario(&Source::find(FileKind::Scenarios, "chalons", None).unwrap()).unwrap();
    let pieces = chalons.ground.unwrap().placements();
    assert!(matches!(&pieces[..], [hill] if hill.terrain == Terrain::Hill && hill.rect.right() < 24.0), "{pieces:?}");

    let folder = Folder::new();
    folder.write(
        "war.toml",
        crate::support::edited(FileKind::Campaigns, "hare-and-hounds", &[("rules = ", "board = \"6x4ft\"\nrules = ")]),
    );
    folder.json("new war.toml war --seed 1");
    assert_ne!(folder.json("play war --to-end")["battles"], json!(0));
    let session = Session::open(&folder.path("war")).unwrap();
    assert!(session.view().grounds().iter().all(|ground| ground.table() == Some(Rect::new(0.0, 0.0, 72.0, 48.0))));
}

#[test]
fn the_workshop_lays_out_a_table_of_any_size_from_pieces_that_are_measured_in_it() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Terrain maps"]).pick("Board", "An open table, 6 × 4 feet").enter("The table: width", "8");
    window.reach(&["My terrain box", "Hills"]).enter("Hills owned", "1").reach(&["Give the size of one hill"]);
    window.enter("Hill 1: width", "11").replace("Map number", "5").reach(&["Where each piece goes"]);
    assert!(window.shows("ill, 11 × 8: ") || window.shows("ill, 8 × 11: "));
    window.reach(&["Keep"]);
    let kept = crate::support::files_under(&folder.path("Maps")).remove(0);
    assert!(std::fs::read_to_string(kept).unwrap().contains("board = \"8x4ft\""));
}
