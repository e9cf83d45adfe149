//! The start screen, for a player who has wars of his own and for one who is choosing a campaign.

use adjutant::internals::*;

use crate::driver::Window;
use crate::support::Folder;

fn with_recent(folder: &Folder, names: &[&str]) -> Window {
    let recent: Vec<_> = names.iter().map(|name| folder.path(name)).collect();
    folder.write("preferences.json", serde_json::json!({ "recent": recent }).to_string());
    Window::open(folder)
}

#[test]
fn it_leads_with_the_players_wars_each_with_its_date_and_what_is_due() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds First.adjutant --seed 1");
    folder.json("do First.adjutant 1 2 2 march:1st-army:n 4 march:i-corps:n");
    folder.json("new chaco-war Second.adjutant --seed 1");
    let before = folder.read("First.adjutant");
    let mut window = with_recent(&folder, &["First.adjutant", "Gone.adjutant", "Second.adjutant"]);
    assert!(window.shows("Your wars (2)") && !window.shows("Begin the campaign"));
    for (file, date) in [("First", "Monday 1 May 1882"), ("Second", "Friday 9 September 1932")] {
        let due = folder.json(&format!("story {file}.adjutant"))["due"].as_str().unwrap().to_owned();
        assert!(window.shows(date) && window.shows(&due), "{file}");
    }
    assert_eq!(folder.read("First.adjutant"), before);
    assert!(window.click(&["Hare & Hounds"]).shows("Begin the campaign"));
    window.click(&["Your wars (2)", "Carry on with First"]);
    assert!(window.shows("Where everyone stands") && window.session().path().ends_with("First.adjutant"));
}

#[test]
fn a_war_with_secrets_shows_no_more_than_its_player_knows_and_a_damaged_one_says_so() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds shared.adjutant --seed 1 --fog");
    folder.json("new hare-and-hounds solo.adjutant --seed 1 --fog --computer ostrau");
    let glance = |name| Session::open(&folder.path(name)).unwrap().glance().unwrap();
    assert!(glance("shared.adjutant").map.is_none());
    assert_eq!(glance("solo.adjutant").map.unwrap().0.viewer(), Viewer::Side(SideId(0)));
    folder.write("torn.adjutant", "not a war");
    let window = with_recent(&folder, &["torn.adjutant", "shared.adjutant"]);
    assert!(window.shows("torn.adjutant") && window.shows("Its players have secrets"));
}

#[test]
fn campaigns_are_grouped_by_kind_with_their_length_and_figures_and_each_fog_says_which_it_is() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    let top = |label: &str| {
        use egui_kittest::kittest::Queryable;
        window.harness.query_all_by_label(label).next().expect(label).rect().top()
    };
    let order = ["Hare & Hounds", "Two Crowns", "A SERIES OF BATTLES", "Chaco War", "FOR A CLUB", "Six Cities"];
    assert!(order.map(top).is_sorted());
    let view = View::unplayed(Template::find("hare-and-hounds").unwrap(), None, Seed(1)).unwrap();
    let largest =
        view.formations().map(|(_, one)| one.units().filter(|unit| !unit.is_general()).count()).max().unwrap();
    assert!(window.shows(&format!("Up to 30 turns. An army sets out with up to {largest} units")));
    assert!(window.shows("Fog of war in battles") && window.shows("Fog on the map"));
    assert!(window.click(&["Army lists", "New army"]).shows("Fog of war in battles"));
}
