//! Drawing and painting a map in the designer.

use adjutant::internals::shapes::{gap, inside, points};
use adjutant::internals::*;

use crate::driver::Window;
use crate::support::{Folder, country, files_under};

fn read(tree: &Tree) -> Template {
    Template::read(Source::embedded("test", "format = 1").rewritten(tree).unwrap()).unwrap()
}

fn only_design(folder: &Folder) -> Template {
    let mut files = files_under(&folder.path("Campaign designs")).into_iter();
    Template::read(Source::open(&files.find(|path| path.extension().unwrap() == "toml").unwrap()).unwrap()).unwrap()
}

fn open(folder: &Folder, asked: &str) -> Window {
    folder.json(&format!("generate {asked} war.toml --seed 4"));
    let mut window = Window::open(folder);
    window.click(&["The designer"]).drop_files(folder, &["war.toml"]).wait_for("Page: Map").reach(&["Page: Map"]);
    window
}

#[test]
fn a_country_is_picked_from_six_and_played() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["The designer"]).pick("Played as", "Hexes").enter("Sides", "3").reach(&["Pick from six countries…"]);
    window.wait_for("Country 5 of the six").click(&["Country 5 of the six"]).reach(&["Play it", "Begin the campaign"]);
    let view = window.session().view();
    assert_eq!((view.sides().count(), view.design().map().unwrap().step()), (3, "hex"));
}

#[test]
fn rivers_ranges_lakes_and_names_are_drawn_moved_and_undone_with_the_pointer() {
    const MAP: &str = "The map to draw on";
    let folder = Folder::new();
    let mut window = open(&folder, "country --sea 0 --mountains 0");
    let before = only_design(&folder).design.map().unwrap().scenery.rivers.len();
    window
        .reach(&["Work on: Drawing", "Tool: River"])
        .drag(MAP, &[(0.2, 0.5), (0.3, 0.55), (0.5, 0.5)])
        .write("Name", "Our Brook");
    window.reach(&["Tool: Range"]).drag(MAP, &[(0.6, 0.3), (0.7, 0.3), (0.8, 0.3)]);
    window.reach(&["Tool: Sea or lake"]).drag(MAP, &[(0.4, 0.7), (0.44, 0.7), (0.44, 0.76), (0.4, 0.76)]);
    window.reach(&["Tool: Name"]).point_at(MAP, 0.5, 0.1).replace("Words", "The Wastes");
    window.reach(&["Tool: Pick and drag"]).drag(MAP, &[(0.5, 0.09), (0.4, 0.09), (0.3, 0.09)]);
    let share = |scenery: &Scenery, at: [f32; 2]| Rect::from(scenery.extent.unwrap()).shares(at.into());
    let design = only_design(&folder).design;
    let scenery = &design.map().unwrap().scenery;
    let brook = &scenery.rivers[before];
    assert_eq!((brook.name.as_str(), scenery.ranges.len(), scenery.lakes.len()), ("Our Brook", 1, 1));
    assert!((share(scenery, brook.line[0]) - point(0.2, 0.5)).length() < 0.02);
    let label = scenery.labels.last().unwrap();
    assert!(label.text == "The Wastes" && (share(scenery, label.at).x - 0.3).abs() < 0.02, "{label:?}");
    window.click(&["Undo"]);
    let design = only_design(&folder).design;
    let scenery = &design.map().unwrap().scenery;
    assert!((share(scenery, scenery.labels.last().unwrap().at).x - 0.5).abs() < 0.02);
}

#[test]
fn a_province_that_is_painted_up_to_another_is_linked_to_it_and_a_town_under_the_brush_changes_sides() {
    let mut tree = country(MapKind::Provinces, 2, 4).tree().unwrap();
    let design = read(&tree).design;
    let map = design.map().unwrap();
    let capital = map.capital(SideId(0)).unwrap();
    let is_two_off = |id: PlaceId| map.distance(capital, id) == 2;
    let (far, place) = map.places().find(|&(id, place)| is_two_off(id) && place.side == Some(SideId(0))).unwrap();
    let towards = map.place(capital).at.lerp(place.at, 0.9);
    MapTool::Province(map.place(capital).id.clone()).apply(&mut tree, &[map.place(capital).at, towards], 0.2);
    assert_eq!(read(&tree).design.map().unwrap().distance(capital, far), 1);
    MapTool::Nation(design.sides[1].id.clone()).apply(&mut tree, &[place.at], 0.1);
    assert_eq!(read(&tree).design.map().unwrap().place(far).side, Some(SideId(1)));
}

#[test]
fn a_nation_of_any_shape_is_painted_on_a_grid_that_had_bands() {
    let mut tree = Source::find(FileKind::Campaigns, "franco-prussian-1810", None).unwrap().tree().unwrap();
    MapTool::Nation("prussia".to_owned()).apply(&mut tree, &[point(12.5, 3.5), point(10.5, 3.5)], 0.2);
    let design = read(&tree).design;
    let map = design.map().unwrap();
    let sides = ["M4", "K4", "J4", "K5", "N5"].map(|id| map.place(map.find(id).unwrap()).side.unwrap().index());
    assert_eq!(sides, [1, 1, 0, 0, 1]);
}

#[test]
fn a_place_that_is_moved_keeps_its_roads_and_one_that_is_removed_leaves_its_land_to_its_neighbours() {
    let folder = Folder::new();
    let mut draft = Draft::import(&country(MapKind::Provinces, 2, 4), &folder.path("")).unwrap();
    let mut tree = draft.tree().clone();
    let node = plan_of(&tree).nodes.swap_remove(9);
    let roads_at = |tree: &Tree, at| {
        read(tree).design.map().unwrap().scenery.roads.iter().filter(|road| gap(&points(&road.line), at) < 0.01).count()
    };
    let roads = roads_at(&tree, node.at);
    Act::Move(&node, node.at.offset(0.3, 0.2)).apply(&mut tree, &Names::default());
    assert!(roads > 0 && roads_at(&tree, plan_of(&tree).nodes[9].at) == roads);
    draft.change(tree.clone(), false).unwrap();
    let all = tree.list("map.scenery.roads").len();
    tree.remove("map.places.9");
    draft.change(tree, false).unwrap();
    let design = read(draft.tree()).design;
    assert!(design.map().unwrap().territory.as_ref().unwrap().cells.iter().all(Option::is_some));
    assert_eq!(design.map().unwrap().scenery.roads.len(), all - roads);
}

#[test]
fn what_is_locked_stays_when_the_rest_is_thrown_again() {
    let names = Names::read(&Folder::new().path("")).unwrap();
    for kind in [MapKind::Places, MapKind::Hexes] {
        let mut old = country(kind, 3, 2).tree().unwrap();
        old.set("map.scenery.ranges.0.name", "My Hills");
        let new = Recipe::throw_again(&old, &[CountryPart::Ranges], Nature::USUAL, Seed(9), &names).unwrap();
        let is_same = |key: &str| old.get(key) == new.get(key);
        assert!(["map.scenery.lands", "map.scenery.ranges", "sides", "formations.0.units"].into_iter().all(is_same));
        assert!(!["map.scenery.rivers", "map.places"].into_iter().any(is_same));
        let design = read(&new).design;
        let map = design.map().unwrap();
        let coasts = map.scenery.coasts();
        assert!(
            map.places()
                .filter(|(_, place)| place.rank == Some(Rank::Capital))
                .all(|(_, place)| inside(&coasts)(place.at))
        );
    }
}

#[test]
fn a_grid_is_fitted_to_a_scan_that_keeps_its_pixels_and_our_marks_are_switched_off() {
    let folder = Folder::new();
    image::RgbImage::from_pixel(2400, 200, image::Rgb([200, 30, 160])).save(folder.path("scan.png")).unwrap();
    let mut window = open(&folder, "squares");
    window.drop_files(&folder, &["scan.png"]).wait_for("Leave our names").reach(&["Work on: My own map"]);
    let view = |folder| View::unplayed(only_design(folder), None, Seed(1)).unwrap();
    let names = |view: &View| {
        let map = view.design().map().unwrap();
        map_picture(view.scene(), &[]).unwrap().texts().filter(|text| map.find(&text.text).is_ok()).count()
    };
    let before = view(&folder);
    assert!(names(&before) > 0 && before.battlefields().picture.as_ref().unwrap().width == 2400);
    window.reach(&["Leave our names off the picture", "Leave our town symbols off the picture"]);
    assert_eq!(names(&view(&folder)), 0);

    // His grid fills the middle half of his picture, so the picture must be twice the size of ours.
    let mut tree = only_design(&folder).source.tree().unwrap();
    MapTool::FitGrid.apply(&mut tree, &[point(3.0, 2.0), point(9.0, 6.0)], 0.1);
    let edges = [0, 1, 2, 3].map(|edge| tree.number(&format!("map.scenery.picture-extent.{edge}")).unwrap());
    assert_eq!(edges, [-6.0, -4.0, 18.0, 12.0]);
}

#[test]
fn faulty_territory_is_refused_with_its_line() {
    let folder = Folder::new();
    let design = country(MapKind::Provinces, 2, 4);
    for (row, words) in
        [("5 atlantis", "not a place"), ("many -", "not a run"), ("99999999999 -", "400 across"), ("3 -", "add up")]
    {
        let mut tree = design.tree().unwrap();
        tree.set("map.territory.rows.3", row);
        folder.write("war.toml", design.rewritten(&tree).unwrap().text.as_bytes());
        folder.refused("check war.toml", &["war.toml, line", words]);
    }
}

#[test]
fn a_large_busy_scan_is_kept_small_enough_to_share() {
    let folder = Folder::new();
    let mut roller = Roller::new(Seed(1), Purpose::Drawing, 0);
    let speckled = image::RgbImage::from_fn(2300, 1300, |_, _| image::Rgb([roller.below(256) as u8; 3]));
    speckled.save(folder.path("scan.bmp")).unwrap();
    let mut draft = Draft::import(&country(MapKind::Places, 2, 1), &folder.path("")).unwrap();
    draft.lay_picture(&folder.path("scan.bmp"), &folder.path("")).unwrap();
    assert!((1601..2300).contains(&draft.picture().unwrap().width));
    folder.json(&format!("share '{}' -o war.adjutant-design", draft.path.display()));
    folder.json("check war.adjutant-design");
}
