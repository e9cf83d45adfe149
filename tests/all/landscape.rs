//! The promises of the landscape table, and battlefields that follow a campaign's map.

use adjutant::internals::*;
use proptest::prelude::*;

use crate::properties::seeded;
use crate::terrain::table;

const PRESETS: [&str; 4] = ["temperate", "hilly", "desert", "chaco"];

fn beside(board: &Board, area: Area, is_wanted: impl Fn(Area) -> bool) -> Vec<Area> {
    board.neighbours(area).iter().copied().filter(|&next| is_wanted(next)).collect()
}

fn is_one_piece(board: &Board, areas: &[Area]) -> bool {
    let distances = board.distances(&areas[..areas.len().min(1)], |area| areas.contains(&area));
    areas.iter().all(|area| distances[area.index()] != u8::MAX)
}

fn assert_promises(ground: &Ground) {
    let (board, map) = (ground.board.board(), format!("{ground:?}"));
    let is = |kinds: &'static [Terrain]| move |area| kinds.contains(&ground.terrain(area));
    let (is_river, is_road) = (is(&[Terrain::River]), |area| ground.roads.contains(&area));
    let sides =
        |area: Area| Compass::ALL.into_iter().filter(|&side| board.rim(side).contains(&area)).collect::<Vec<_>>();

    let passable =
        board.distances(board.baseline(Role::Attacker), |area| !is(&[Terrain::Lake, Terrain::Mountain])(area));
    assert!(
        board.baseline(Role::Defender).iter().any(|area| passable[area.index()] != u8::MAX),
        "no way across: {map}"
    );
    assert!(
        Role::BOTH
            .iter()
            .all(|&side| board.baseline(side).iter().any(|&area| !is(&[Terrain::Lake, Terrain::Mountain])(area))),
        "{map}"
    );

    let river: Vec<Area> = ground.all_of(Terrain::River).collect();
    let ends: Vec<Area> = river.iter().copied().filter(|&area| beside(&board, area, is_river).len() < 2).collect();
    assert!(
        is_one_piece(&board, &river) && river.iter().all(|&area| beside(&board, area, is_river).len() <= 2),
        "a broken river: {map}"
    );
    let is_at_lake = |area| !beside(&board, area, is(&[Terrain::Lake])).is_empty();
    if let [one, two] = ends[..] {
        let is_across = sides(one).iter().any(|side| sides(two).contains(&side.turned(2)));
        assert!(
            is_across
                || [(one, two), (two, one)]
                    .iter()
                    .any(|&(source, mouth)| !sides(source).is_empty() && is_at_lake(mouth)),
            "a river to nowhere: {map}"
        );
    }
    assert!(
        river.is_empty() || river.iter().any(|area| is_road(*area) || ground.fords.contains(area)),
        "no crossing: {map}"
    );

    assert!(
        is_one_piece(&board, &ground.roads)
            && board.field().filter(|&area| is(&[Terrain::BuiltUp, Terrain::Fort])(area)).all(is_road),
        "roads do not join: {map}"
    );
    assert!(
        [Compass::North, Compass::South].iter().all(|&side| board.rim(side).into_iter().any(is_road)),
        "no road to an edge: {map}"
    );
    assert!(!ground.roads.iter().any(|&area| is(&[Terrain::Lake, Terrain::Mountain])(area)), "{map}");
    for &crossing in ground.roads.iter().filter(|&&area| is_river(area)) {
        let banks = beside(&board, crossing, is_road);
        assert!(
            banks.len() == 2 && !banks.iter().any(|&bank| is_river(bank)) && board.distance(banks[0], banks[1]) == 2,
            "a bad crossing: {map}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(crate::support::amount(200, 10_000)))]

    #[test]
    fn every_landscape_keeps_its_promises(
        seed: u64,
        town: bool,
        preset in proptest::sample::select(&PRESETS[..]),
        density in 0..=200_u16,
        board in proptest::sample::select(NAMED_BOARDS.iter().map(|board| board.0).chain(["2x2", "9x5", "5x7-hex", "12x12"]).collect::<Vec<_>>()),
    ) {
        static LANDSCAPE: std::sync::LazyLock<TerrainTable> = std::sync::LazyLock::new(|| table("landscape"));
        let mut table = LANDSCAPE.clone();
        table.tune(Some(preset), Some(density)).unwrap();
        assert_promises(&table.seeded(&board.parse::<BoardId>().unwrap().board(), town, Seed(seed)).unwrap().ground);
    }
}

#[test]
fn hills_form_ridges_and_woods_form_clumps_in_about_their_shares() {
    for board in ["8x8", "8x8-hex"].map(|id| id.parse::<BoardId>().unwrap().board()) {
        let (table, mut counts) = (table("landscape"), [0, 0]);
        let maps = crate::support::amount(100, 1000);
        for ground in (0..maps).map(|seed| table.seeded(&board, false, Seed(seed)).unwrap().ground) {
            for (kinds, count) in
                [&[Terrain::Hill, Terrain::WoodedHill][..], &[Terrain::Wood]].into_iter().zip(&mut counts)
            {
                let is_kin = |area| kinds.contains(&ground.terrain(area));
                assert!(
                    board.field().filter(|&area| is_kin(area)).all(|area| !beside(&board, area, is_kin).is_empty()),
                    "{ground:?}"
                );
                *count += board.field().filter(|&area| is_kin(area)).count();
            }
        }
        let percent = counts.map(|count| count as u64 * 100 / (64 * maps));
        assert!((9..=11).contains(&percent[0]) && (13..=15).contains(&percent[1]), "{percent:?}");
    }
}

#[test]
fn locking_part_of_a_river_keeps_all_of_it_and_the_roads_still_cross_it_properly() {
    let (table, board) = (table("landscape"), "8x8".parse::<BoardId>().unwrap().board());
    for seed in 0..crate::support::amount(30, 200) {
        let old = table.seeded(&board, false, Seed(seed)).unwrap().ground;
        let Some(part) = old.all_of(Terrain::River).find(|area| !old.roads.contains(area)) else { continue };
        let new = table.seeded_around(&Locks::on(&old, &[part]), false, Seed(seed + 1000)).unwrap().ground;
        assert!(
            new.all_of(Terrain::River).eq(old.all_of(Terrain::River)) && new != old && is_one_piece(&board, &new.roads)
        );
    }
}

fn field(id: &str, terrain: Option<&str>, rules: &str, place: &str, seed: u64) -> Ground {
    let template = Template::find(id).unwrap();
    let template = match terrain {
        Some(terrain) => template.with_terrain(table(terrain)).unwrap(),
        None => template,
    };
    let view = View::unplayed(template, Rules::find(rules).ok(), Seed(seed)).unwrap();
    view.grounds()[view.design().map().unwrap().find(place).unwrap().index()].clone()
}

#[test]
fn a_battlefields_roads_leave_towards_the_linked_places() {
    use Compass::*;
    for (seed, (terrain, rules)) in
        (0..12).zip([(None, ""), (Some("landscape"), "portable"), (Some("scatter"), "portable")].into_iter().cycle())
    {
        for (place, sides) in [("W", &[East][..]), ("NW", &[West, East, South]), ("C", &[West, East, North, South])] {
            let ground = field("hare-and-hounds", terrain, rules, place, seed);
            let board = ground.board.board();
            assert_eq!(ground.exits.iter().map(|&(_, side)| side).collect::<Vec<_>>(), sides, "{place} {seed}");
            assert!(
                is_one_piece(&board, &ground.roads)
                    && ground
                        .exits
                        .iter()
                        .all(|(area, side)| ground.roads.contains(area) && board.rim(*side).contains(area))
            );
        }
    }
}

#[test]
fn a_river_square_has_a_river_that_runs_as_it_does_on_the_map() {
    let mainz = field("franco-prussian-1810", None, "", "Mainz", 1);
    assert_eq!([1, 4, 7].map(|index| mainz.describe(Area(index))), ["river", "bridge", "river"]);
    let loire = field("franco-prussian-1810", None, "", "D6", 1);
    assert_eq!([3, 4, 5].map(|index| loire.describe(Area(index))), ["river", "ford", "river"]);
}

#[test]
fn in_the_highlands_a_link_that_ends_on_a_mountain_is_cut_unless_a_place_would_be_lost() {
    let mut cut = 0;
    for seed in 0..60 {
        let template = Template::find("hare-and-hounds").unwrap().with_terrain(table("highlands")).unwrap();
        let view = View::unplayed(template, None, Seed(seed)).unwrap();
        let map = view.design().map().unwrap();
        let [west, weald] = ["W", "CW"].map(|id| map.find(id).unwrap());
        let is_barred = view.grounds()[west.index()].terrain(Area(5)) == Terrain::Mountain
            || view.grounds()[weald.index()].terrain(Area(3)) == Terrain::Mountain;
        assert_eq!(map.place(west).links.contains(&weald), !is_barred, "{seed}");
        assert!(map.distances(west).iter().all(|&distance| distance != u32::MAX));
        cut += 22 - map.links().count();
    }
    assert!(cut > 20);
}
