//! What every new country promises.

use std::collections::BTreeSet;

use adjutant::internals::shapes::{gap, inside, points};
use adjutant::internals::*;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::lettering::collisions;
use crate::support::{Folder, amount, country};

fn is_on_land(map: &MapDesign, at: Point) -> bool {
    map.scenery.lands.is_empty() || inside(&map.scenery.coasts())(at)
}

/// For each side, how much of the map is its land.
fn land_of(map: &MapDesign, sides: usize) -> Vec<usize> {
    let own = |side: usize| {
        let is_own = |place: PlaceId| map.place(place).side == Some(SideId::at(side));
        let Some(territory) = map.territory.as_ref().filter(|_| map.squares.is_none()) else {
            return map.places().filter(|&(id, _)| is_own(id)).count();
        };
        // What lies along the frame is cut short by it, and has no towns.
        let (coasts, lived_in) = (map.scenery.coasts(), territory.area.grown(-0.75));
        let mut is_inside = inside(&coasts);
        let dry = territory.sampling(|at| lived_in.contains(at) && (coasts.is_empty() || is_inside(at)));
        territory.cells.iter().zip(dry.cells).filter(|(place, is_dry)| *is_dry && place.is_some_and(is_own)).count()
    };
    (0..sides).map(own).collect()
}

fn keeps_its_promises(kind: MapKind, sides: usize, seed: u64) {
    let about = format!("{kind:?}, {sides} sides, seed {seed}");
    // Reading it checks that every place can be reached from every other.
    let view = View::unplayed(Template::read(country(kind, sides, seed)).unwrap(), None, Seed(1)).unwrap();
    let map = view.design().map().unwrap();
    let mut towns = BTreeSet::new();
    for side in view.sides() {
        let from_capital = map.distances_avoiding(map.capital(side).unwrap(), |id| map.place(id).side != Some(side));
        let own = || map.places().filter(|(_, place)| place.side == Some(side));
        assert!(own().all(|(id, _)| from_capital[id.index()] != u32::MAX), "{about}: a nation is in pieces");
        let strength: u32 =
            view.formations().filter(|(_, one)| one.side == side).map(|(_, one)| one.strength().0).sum();
        towns.insert((own().filter(|(_, place)| place.rank.is_some()).count(), strength));
    }
    assert_eq!(towns.len(), 1, "{about}: the nations start with {towns:?}");
    let land = land_of(map, sides);
    assert!(*land.iter().max().unwrap() as f32 <= 2.5 * *land.iter().min().unwrap() as f32, "{about}: {land:?}");
    let named: Vec<_> = map.places().map(|(_, place)| place).filter(|place| place.is_named()).collect();
    assert_eq!(named.iter().map(|place| &place.name).collect::<BTreeSet<_>>().len(), named.len(), "{about}");
    let coasts = map.scenery.coasts();
    for place in &named {
        let is_on_shore = coasts.iter().any(|coast| gap(coast, place.at) < 0.25);
        assert!(is_on_land(map, place.at) || is_on_shore, "{about}: {} is at sea", place.name);
        let has_road = map.scenery.roads.iter().any(|road| gap(&points(&road.line), place.at) < 0.05);
        assert!(has_road && !place.name.contains(char::is_numeric), "{about}: {}", place.name);
    }
    let sheet = Rect::from(map.scenery.extent.unwrap());
    assert!(!map.scenery.rivers.is_empty(), "{about}");
    for (index, river) in map.scenery.rivers.iter().enumerate() {
        let course = points(&river.line);
        let mouth = course[course.len() - 1];
        let joins = map.scenery.rivers[..index].iter().any(|other| gap(&points(&other.line), mouth) < 0.05);
        let is_at_sea = !is_on_land(map, mouth) || coasts.iter().any(|coast| gap(coast, mouth) < 0.15);
        assert!(joins || is_at_sea || !sheet.contains(mouth), "{about}: a river ends nowhere");
        let climbs = |range: &_| course.iter().any(|&at| gap(&points(range), at) < 0.2);
        assert!(!map.scenery.ranges.iter().any(|range| climbs(&range.line)), "{about}: a river crosses a ridge");
    }
    for scale in [None, Some(0.45), Some(2.0)] {
        assert_eq!(collisions(&view, scale), [] as [String; 0], "{about}");
    }
}

#[test]
fn every_country_keeps_its_promises() {
    let sides = [2, 3, 16, 4, 2, 6, 9, 2, 5, 12, 7];
    (0..amount(4, 500)).into_par_iter().for_each(|seed| {
        keeps_its_promises(MapKind::ALL[seed % 4], sides[seed % sides.len()], seed as u64);
    });
}

#[test]
fn towns_favour_harbours_and_crossings_and_borders_follow_rivers() {
    let (mut sited, mut towns, mut wet_land, mut land) = (0, 0, 0, 0);
    let (mut wet_borders, mut borders, mut by_rivers) = (0, 0, 0);
    for seed in 0..amount(3, 40) {
        let template = Template::read(country(MapKind::Provinces, 3, seed)).unwrap();
        let map = template.design.map().unwrap();
        let rivers: Vec<_> = map.scenery.rivers.iter().map(|river| points(&river.line)).collect();
        let coasts = map.scenery.coasts();
        let is_by = |lines: &[Vec<Point>], at, reach| lines.iter().any(|line| gap(line, at) < reach);
        let is_wet = |at| is_by(&rivers, at, 0.2) || is_by(&coasts, at, 0.4);
        towns += map.places().count();
        sited += map.places().filter(|(_, place)| is_wet(place.at)).count();
        let territory = map.territory.as_ref().unwrap();
        for cell in (0..territory.cells.len()).step_by(11).filter(|&cell| is_on_land(map, territory.middle(cell))) {
            let at = territory.middle(cell);
            let is_border = territory.neighbours(cell).any(|next| territory.cells[next] != territory.cells[cell]);
            land += 1;
            wet_land += usize::from(is_wet(at));
            by_rivers += usize::from(is_by(&rivers, at, 0.2));
            borders += usize::from(is_border);
            wet_borders += usize::from(is_border && is_by(&rivers, at, 0.2));
        }
    }
    assert!(sited * land > 2 * wet_land * towns, "{sited} of {towns} towns are on {wet_land} of {land} of the land");
    assert!(10 * wet_borders * land > 12 * by_rivers * borders, "{wet_borders} of {borders}, {by_rivers} of {land}");
}

#[test]
fn one_seed_is_one_country_however_it_is_played_and_on_any_machine() {
    let towns = |kind| {
        let template = Template::read(country(kind, 3, 7)).unwrap();
        let map = template.design.map().unwrap();
        let sheet = Rect::from(map.scenery.extent.unwrap());
        let named = map.places().filter(|(_, place)| place.is_named());
        let mut towns: Vec<_> = named.map(|(_, place)| (place.name.clone(), sheet.shares(place.at))).collect();
        towns.sort_by(|one, two| one.0.cmp(&two.0));
        towns
    };
    let [first, rest @ ..] = MapKind::ALL.map(towns);
    for other in rest {
        assert_eq!(other.len(), first.len());
        assert!(first.iter().zip(&other).all(|(one, two)| one.0 == two.0));
        // A town on a narrow cape has to go inland to find a cell.
        let moved = first.iter().zip(&other).filter(|(one, two)| (one.1 - two.1).length() > 0.07).count();
        assert!(10 * moved <= first.len(), "{moved} towns have moved");
    }
    let digest = |kind| {
        Sha256::digest(country(kind, 4, 1).text.as_bytes())[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    };
    insta::assert_snapshot!(MapKind::ALL.map(digest).join("\n"));
}

#[test]
fn sea_mountains_and_woods_are_as_asked() {
    let names = Names::read(Folder::new().path("").as_path()).unwrap();
    let made = |sea, amount| {
        let nature = Nature { sea: Some(sea), mountains: amount, woods: amount };
        let recipe = Recipe { nature, ..Recipe::of(CampaignShape::Country, Some(MapKind::Squares), 2, Seed(5)) };
        let template = Template::read(recipe.cook(&names).unwrap()).unwrap();
        let cells = template.design.map().unwrap().squares.clone().unwrap().cells;
        let share = |kinds: &[Cover]| 100 * cells.iter().filter(|cover| kinds.contains(cover)).count() / cells.len();
        [share(&[Cover::Water]), share(&[Cover::Mountains, Cover::Peaks]), share(&[Cover::Forest])]
    };
    assert_eq!(made(0, 0), [0, 0, 0]);
    let ([sea, mountains, woods], [island, ..]) = (made(30, 100), made(60, 50));
    assert!((22..=34).contains(&sea) && (50..=64).contains(&island), "{sea} and {island}");
    assert!(mountains >= 6 && woods >= 15, "{mountains} and {woods}");
}

#[test]
fn a_country_that_cannot_work_is_refused_and_nothing_is_written() {
    let folder = Folder::new();
    for (asked, words) in [
        ("--sides 1", "two to sixteen"),
        ("--sides 0", "two to sixteen"),
        ("--sides 17", "two to sixteen"),
        ("--play hexes --columns 100", "2 to 99"),
        ("--play squares --columns 5 --rows 5 --sides 9", "too small for 9 nations"),
        ("--places 3 --sides 4", "from 4 to"),
        ("--sea 90", "0 to 70"),
        ("--columns 9", "--places"),
    ] {
        folder.refused(&format!("generate country war.toml {asked}"), &[words]);
    }
    assert!(!folder.path("war.toml").exists());
}

#[test]
fn the_largest_grid_names_its_columns_past_z() {
    let folder = Folder::new();
    folder.json("generate squares war.toml --columns 99 --rows 3 --seed 1");
    let template = Template::find(folder.path("war.toml").to_str().unwrap()).unwrap();
    let map = template.design.map().unwrap();
    assert_eq!(map.places().count(), 297);
    assert_eq!(["Z1", "AA2", "BA1", "CU3"].map(|id| map.place(map.find(id).unwrap()).at.x), [25.5, 26.5, 52.5, 98.5]);
}

#[test]
fn land_changes_hands_with_the_town_that_it_is_ruled_from() {
    let folder = Folder::new();
    folder.json("new franco-prussian-1810 war --seed 1");
    let holders = || {
        let session = Session::open(&folder.path("war")).unwrap();
        let view = session.view();
        let holder =
            |id| view.holder(view.design().map().unwrap().find(id).unwrap()).map(|side| view[side].name.clone());
        (["Bordeaux", "C10", "Calais"].map(|id| holder(id).unwrap()), view.scene().holdings().to_vec())
    };
    let (before, shown) = holders();
    assert_eq!(before, ["France"; 3]);
    folder.json("umpire war owner Bordeaux Prussia");
    let (after, shown_now) = holders();
    assert_eq!(after, ["Prussia", "Prussia", "France"]);
    assert_ne!(shown, shown_now, "the ground is drawn again");
}

#[test]
#[ignore = "a balance run"]
fn neither_side_of_a_new_country_wins_too_often() {
    let folder = Folder::new();
    for kind in ["provinces", "places", "hexes", "squares"] {
        let mut wins = [0, 0];
        for seed in 0..20 {
            folder.json(&format!("generate country {kind}{seed}.toml --play {kind} --seed {seed}"));
            let trial = folder.json(&format!("try {kind}{seed}.toml --wars 10 --seed 1"));
            (0..2).for_each(|side| wins[side] += trial["sides"][side]["wins"].as_u64().unwrap());
        }
        println!("{kind}: {wins:?} of 200");
        assert!(wins.iter().all(|&wins| (40..=140).contains(&wins)), "{kind}: {wins:?} of 200");
    }
}
