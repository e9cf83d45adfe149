//! The terrain tables. Maps are written a letter to a square.

use adjutant::internals::*;

use crate::support::Folder;

pub fn table(id: &str) -> TerrainTable {
    terrain_table(&Source::find(FileKind::Terrain, id, None).unwrap()).unwrap()
}

pub fn letters(ground: &Ground) -> String {
    let letter = |terrain: &Terrain| match terrain {
        Terrain::Open => '.',
        Terrain::WoodedHill => 'x',
        other => other.name().chars().next().unwrap(),
    };
    ground.areas.iter().map(letter).collect()
}

fn typed(id: &str, town: bool, dice: &[u8]) -> (String, bool) {
    let map = table(id)
        .typed(&BoardId::SMALL.board(), town, &dice.iter().map(|&face| Face(face)).collect::<Vec<_>>())
        .unwrap();
    (letters(&map.ground), map.warning.is_some())
}

#[test]
fn typed_dice_give_what_the_tables_say() {
    let cases: [(&str, bool, &[u8], &str); 18] = [
        ("two-d10", false, &[3, 7], "..w...h.."),
        ("two-d10", false, &[10, 1], "h........"),
        ("two-d10", false, &[4, 4], "........."),
        ("two-d10", true, &[5, 9], "....b...h"),
        ("highlands", false, &[1, 2, 5, 9], "hw......b"),
        ("highlands", false, &[1, 2, 6, 2], "mw......."),
        ("highlands", false, &[1, 2, 10, 10], "hw......."),
        ("highlands", true, &[3, 5, 9], "..m.b...."),
        ("highlands", false, &[4, 4, 7], "......b.."),
        ("highlands", false, &[10, 4, 7, 1], "b..w....."),
        ("portable-3x3", false, &[1], "........."),
        ("portable-3x3", false, &[3], ".h......."),
        ("portable-3x3", false, &[4], ".b......."),
        ("portable-3x3", false, &[5], "w........"),
        ("portable-3x3", false, &[6, 2], ".h.rrr..."),
        ("portable-3x3", false, &[6, 6], "...rrr..."),
        ("scatter", false, &[1, 2, 3, 6, 7, 4, 5, 8, 20], "hhwlbwx.."),
        ("scatter", false, &[6, 7, 6, 7, 6, 7, 6, 7, 6], "....l...."),
    ];
    for (table, town, dice, map) in cases {
        assert_eq!(typed(table, town, dice), (map.to_owned(), false), "{table} {dice:?}");
    }
    assert_eq!(typed("scatter", false, &[9, 9, 9, 6, 6, 6, 9, 9, 9]), ("...lll...".to_owned(), true));
}

#[test]
fn scatter_keeps_lakes_and_towns_to_the_middle() {
    let table = table("scatter");
    let board = "6x6".parse::<BoardId>().unwrap().board();
    let maps: Vec<String> =
        (0..2000).map(|seed| letters(&table.seeded(&board, false, Seed(seed)).unwrap().ground)).collect();
    let squares = |letter| maps.iter().flat_map(move |map| map.match_indices(letter).map(|(square, _)| square));
    assert_eq!(squares('l').collect::<std::collections::BTreeSet<_>>(), (12..24).collect());
    assert_eq!(squares('b').collect::<std::collections::BTreeSet<_>>(), [14, 15, 20, 21].into());
}

#[test]
fn a_seeded_map_that_cannot_be_crossed_is_thrown_again() {
    let wet = crate::support::edited(
        FileKind::Terrain,
        "scatter",
        &[("on = [6]", "on = [6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]")],
    );
    let (table, board) = (terrain_table(&Source::embedded("wet", wet)).unwrap(), BoardId::SMALL.board());
    assert!((0..200).all(|seed| !letters(&table.seeded(&board, false, Seed(seed)).unwrap().ground).contains("lll")));
}

#[test]
fn the_command_counts_seeds_in_a_row_and_saves_each_format() {
    let folder = Folder::new();
    let maps = folder.json("terrain scatter --board 6x6 --seed 40 --count 3");
    assert_eq!(maps[2], folder.json("terrain scatter --board 6x6 --seed 42")[0]);
    assert_eq!((&maps[0]["areas"][7]["row"], &maps[0]["areas"][7]["column"]), (&2.into(), &2.into()));
    for (name, start) in [("m.png", &b"\x89PNG"[..]), ("m.svg", b"<svg"), ("m.pdf", b"%PDF")] {
        folder.json(&format!("terrain two-d10 --seed 1 -o {name}"));
        assert!(folder.read(name).starts_with(start));
    }
    folder.refused("terrain two-d10 --board 6x6", &["3x3 boards only"]);
    folder.refused("terrain two-d10 --dice 3", &["wanted 2 dice"]);
    folder.refused("terrain two-d10 --dice 3,11", &["no 11"]);
    folder.refused("terrain two-d10 -o m.jpg", &[".png, .svg or .pdf"]);
}

#[test]
fn over_many_seeds_each_table_matches_its_dice() {
    let seeds: f64 = crate::support::amount(500.0, 10_000.0);
    // With the chance that one map has each letter somewhere in a stretch of squares, or for a die a square, in one square.
    let hill = 0.9 * 0.9;
    type Case<'a> = (&'a str, &'a str, std::ops::Range<usize>, &'a [(char, f64)]);
    let cases: [Case; 10] = [
        ("two-d10", "3x3", 0..9, &[('w', 0.9 * 0.9), ('h', 0.9 * 0.9)]),
        ("two-d10", "3x3", 4..5, &[('w', 0.1 * 0.9), ('h', 0.1 * 0.9)]),
        (
            "highlands",
            "3x3",
            0..9,
            &[('m', hill * 0.4), ('h', hill * 0.6), ('w', 0.81), ('b', 0.9 - 2.0 * 0.81 / 10.0)],
        ),
        ("portable-3x3", "3x3", 0..3, &[('h', 2.0 / 6.0 * 7.0 / 6.0), ('b', 7.0 / 36.0), ('w', 7.0 / 36.0)]),
        ("portable-3x3", "3x4", 3..12, &[('r', 1.0 / 6.0), ('h', 0.0)]),
        ("scatter", "6x6", 0..1, &[('h', 0.1), ('w', 0.1), ('x', 0.05), ('l', 0.0), ('b', 0.0), ('.', 0.75)]),
        ("scatter", "6x6", 14..15, &[('h', 0.1), ('l', 0.05), ('b', 0.05), ('.', 0.65)]),
        ("chaco-scatter", "6x6-hex", 0..1, &[('j', 0.2), ('s', 0.25), ('f', 0.05)]),
        ("chaco-scatter", "6x6", 20..21, &[('j', 0.2), ('f', 0.0)]),
        ("sectors", "3x3", 1..2, &[('h', 1.0 / 6.0), ('f', 1.0 / 6.0)]),
    ];
    for (id, board, squares, chances) in cases {
        let (table, board) = (table(id), board.parse::<BoardId>().unwrap().board());
        let maps: Vec<String> =
            (0..seeds as u64).map(|seed| letters(&table.seeded(&board, false, Seed(seed)).unwrap().ground)).collect();
        for &(letter, chance) in chances {
            let share = maps.iter().filter(|map| map[squares.clone()].contains(letter)).count() as f64 / seeds;
            assert!(
                (share - chance).abs() <= 4.0 * (chance * (1.0 - chance) / seeds).sqrt(),
                "{id} {squares:?} {letter}: {share}, not {chance}"
            );
        }
    }
}

#[test]
fn no_table_uses_more_than_is_in_the_box() {
    let board = "8x8".parse::<BoardId>().unwrap().board();
    for id in ["scatter", "landscape", "portable-3x3"] {
        let mut table = table(id);
        table.owned = "two hills, 3 woods; no river and a town".parse().unwrap();
        let maps: Vec<String> = (0..crate::support::amount(60, 500))
            .map(|seed| letters(&table.seeded(&board, false, Seed(seed)).unwrap().ground))
            .collect();
        let most = |kinds: &[char]| maps.iter().map(|map| map.matches(kinds).count()).max().unwrap();
        let expected = if id == "portable-3x3" { [1, 1, 0, 1] } else { [2, 3, 0, 1] };
        assert_eq!([most(&['h', 'x']), most(&['w', 'x']), most(&['r']), most(&['b'])], expected, "{id}");
    }
    let folder = Folder::new();
    assert_eq!(
        folder.json("terrain scatter --dice 5,5,1,3,9,9,9,9,9")[0]["pieces"],
        serde_json::json!({ "hill": 3, "wood": 3 })
    );
    assert_eq!(
        folder.json("terrain scatter --dice 5,5,1,3,9,9,9,9,9 --box 'one hill'")[0]["pieces"],
        serde_json::json!({ "hill": 1, "wood": 3 })
    );
    folder.refused("terrain scatter --box '2 hils'", &["Did you mean \"hill\"?"]);
    folder.refused("terrain scatter --box hills", &["how many"]);
}

#[test]
fn a_kept_map_has_its_squares_and_is_painted_locked_and_fought_on() {
    let folder = Folder::new();
    let kept = folder
        .json("terrain landscape --board 6x6 --seed 7 --paint A1-B1=fort --name 'A1=<b>The \"Keep\"</b>' -o map.toml");
    assert!(folder.text("map.toml").contains("seed = \"7\"") && kept[0]["areas"][0]["name"] == "<b>The \"Keep\"</b>");
    assert_eq!(folder.json("terrain map.toml -o map.svg"), kept);
    assert!(folder.text("map.svg").contains("&lt;b&gt;The"));
    for table in ["scatter", "landscape"] {
        let again = folder.json(&format!("terrain {table} --from map.toml --lock A1,B1 --seed 1 --count 30"));
        assert!(again.as_array().unwrap().iter().all(|map| map["areas"][0]["name"] == kept[0]["areas"][0]["name"]
            && map["areas"][1]["terrain"] == "fort"
            && map["areas"] != kept[0]["areas"]));
    }
    assert!(
        folder.json("battle --rules portable field-force frontier-host --map map.toml --seed 1")["turns"].as_u64()
            > Some(0)
    );
    folder.json("new hare-and-hounds w --seed 1");
    folder.refused("umpire w field 'Raven Pass' map.toml", &["3x3 boards"]);
    folder.json("terrain two-d10 --dice 10,10 --paint B2=lake -o small.toml");
    folder.json("umpire w field 'Raven Pass' small.toml");
    assert_eq!(letters(&Session::open(&folder.path("w")).unwrap().view().grounds()[4]), "....l....");
    folder.write("rules.toml", "name = 'mine'");
    folder.refused("terrain scatter -o rules.toml", &["not a kept map"]);
    folder.write("bad.toml", folder.text("small.toml").replace("lake", "lkae"));
    folder.refused("check bad.toml", &["line", "Did you mean \"lake\"?"]);
}

#[test]
fn a_tables_numbers_can_be_changed_and_are_checked() {
    let (scatter, board) = (table("scatter"), BoardId::SMALL.board());
    let with = |hills: &str| {
        let mut numbers = scatter.numbers();
        numbers[1].1 = hills.to_owned();
        scatter.with_numbers(&numbers)
    };
    assert_eq!(scatter.numbers()[1], ("Hill on".to_owned(), "1-2".to_owned()));
    assert_eq!(
        letters(
            &with("8-19, 20").unwrap().typed(&board, false, &[1, 8, 20, 3, 9, 9, 9, 9, 2].map(Face)).unwrap().ground
        ),
        ".hhwhhhh."
    );
    for (hills, words) in [("1-3", "already gives"), ("21", "from 1 to 20"), ("some", "not a list of faces")] {
        assert!(with(hills).unwrap_err().to_string().contains(words), "{hills}");
    }
}
