//! The terrain tables. Maps are written a letter to a square.

use adjutant::internals::*;

use crate::support::Folder;

fn letters(ground: &Ground) -> String {
    let letter = |terrain: &Terrain| match terrain {
        Terrain::Open => '.',
        Terrain::WoodedHill => 'x',
        other => other.name().chars().next().unwrap(),
    };
    ground.areas.iter().map(letter).collect()
}

fn typed(table: &str, town: bool, dice: &[u8]) -> (String, bool) {
    let table = terrain_table(&Source::find(Kind::Terrain, table, None).unwrap()).unwrap();
    let map =
        table.typed(&BoardId::SMALL.board(), town, &dice.iter().map(|&face| Face(face)).collect::<Vec<_>>()).unwrap();
    (letters(&map.ground), map.warning.is_some())
}

#[test]
fn typed_dice_give_what_the_tables_say() {
    let cases: [(&str, bool, &[u8], &str); 12] = [
        ("two-d10", false, &[3, 7], "..w...h.."),
        ("two-d10", false, &[10, 1], "h........"),
        ("two-d10", false, &[4, 4], "........."),
        ("two-d10", true, &[5, 9], "....b...h"),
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
fn scatter_keeps_lakes_and_towns_to_the_middle_and_hills_come_one_time_in_ten() {
    let table = terrain_table(&Source::find(Kind::Terrain, "scatter", None).unwrap()).unwrap();
    let board = "6x6".parse::<BoardId>().unwrap().board();
    let maps: Vec<String> =
        (0..2000).map(|seed| letters(&table.seeded(&board, false, Seed(seed)).unwrap().ground)).collect();
    let squares = |letter| maps.iter().flat_map(move |map| map.match_indices(letter).map(|(square, _)| square));
    assert_eq!(squares('l').collect::<std::collections::BTreeSet<_>>(), (12..24).collect());
    assert_eq!(squares('b').collect::<std::collections::BTreeSet<_>>(), [14, 15, 20, 21].into());
    assert!((6900..7500).contains(&squares('h').count()));
}

#[test]
fn a_seeded_map_that_cannot_be_crossed_is_thrown_again() {
    let wet = crate::support::edited(
        Kind::Terrain,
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
