//! The shapes of the boards, and what is special to the half-hexes.

use adjutant::internals::*;

use crate::support::Table;

fn neighbours(board: &str, area: &str) -> String {
    let board = board.parse::<BoardId>().unwrap().board();
    board.neighbours(board.find(area).unwrap()).iter().map(|&next| board.name(next)).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_board_has_its_areas_and_baselines() {
    let boards = [
        ("3x3", 9, 3),
        ("3x4", 12, 3),
        ("8x8-hex", 64, 8),
        ("40x40-hex", 1600, 40),
        ("hex-flat", 10, 3),
        ("hex-pointy", 10, 3),
        ("hex-nine", 10, 3),
        ("half-hex", 23, 4),
    ];
    for (id, areas, width) in boards {
        let board = id.parse::<BoardId>().unwrap().board();
        assert_eq!((board.id.to_string().as_str(), board.field().len()), (id, areas));
        assert_eq!(Role::BOTH.map(|side| board.baseline(side).len()), [width; 2], "{id}");
        assert!(
            board.field().all(|area| board.neighbours(area).iter().all(|&next| board.neighbours(next).contains(&area))),
            "{id}"
        );
        assert!(board.field().all(|area| board.distance(Area(0), area) < u8::MAX), "{id}");
    }
}

#[test]
fn areas_that_share_an_edge_are_neighbours_and_a_corner_is_not_enough() {
    let cases = [
        ("6x6", "B2", "B1 A2 C2 B3"),
        ("6x6-hex", "B2", "B1 A2 C2 A3 B3 C3"),
        ("6x6-hex", "C2", "B1 C1 D1 B2 D2 C3"),
        ("hex-flat", "B1", "A1 C1 B2"),
        ("hex-flat", "B2", "A1 B1 C1 A2 C2 B3"),
        ("hex-pointy", "B2", "A1 B1 A2 C2 A3 B3"),
        ("hex-nine", "B1", "A1 C1 B2"),
        ("half-hex", "B2", "B1 A2 C2 B3 C3"),
    ];
    cases
        .iter()
        .for_each(|&(board, area, expected)| assert_eq!(neighbours(board, area), expected, "{area} of {board}"));
}

#[test]
fn sight_along_the_edge_between_two_hexes_needs_only_one_of_them_clear() {
    let sees = |ground| {
        Table::on_screen("colonial-1880", "6x6-hex", ground, "regular-infantry@a3", "native-infantry@c3")
            .play("2 1 first unit:1")
            .offered("fire")
    };
    assert_eq!(["", "b2=wood", "b3=hill", "b2=wood b3=hill"].map(sees), ["fire:2", "fire:2", "fire:2", ""]);
}

#[test]
fn a_gun_fills_a_half_hex_and_leaves_its_hex_only_across_a_slanted_edge() {
    let mut table = Table::on_screen(
        "portable-3x3",
        "half-hex",
        "",
        "artillery@b5, infantry@b6, infantry@b6, infantry@c5",
        "infantry@a1",
    );
    table.play("done 6 1");
    assert_eq!(table.play("unit:1").offered("to"), "to:b4 to:c4", "not sideways, and B6 is full");
    assert_eq!(table.play("to:b4 unit:4").offered("to"), "to:b5 to:c4 to:c6 to:d4 to:d5");
    assert_eq!(table.play("to:c4 unit:2 to:b5 unit:3").offered("to"), "to:a6 to:b5 to:c6");
}

#[test]
fn a_board_that_cannot_hold_an_army_is_refused() {
    let folder = crate::support::Folder::new();
    folder.refused("battle --rules portable blue-army red-army --board 3x3-bare", &["no room", "larger board"]);
    folder.refused("battle --rules portable blue-army red-army --board 41x8-hex", &["not a board"]);
    folder.refused("battle --rules die-is-cast gauls gauls --board 6x6", &["open table"]);
}
