//! Fog and sealed orders. The map is west – ford – copse – east, with west – mill – moor – copse below it.

use adjutant::internals::*;
use proptest::prelude::*;

use crate::driver::Window;
use crate::properties::seeded;
use crate::support::{Folder, Table, amount, data};

pub fn design(name: &str, more: &str) -> String {
    std::fs::read_to_string(data(&format!("wars/{name}.toml"))).unwrap() + more
}

fn known_to(table: &Table, side: usize) -> Session {
    Session::open(&table.folder.path("war.adjutant")).unwrap().seen_by(Viewer::Side(SideId::at(side)))
}

/// Where a side sees the formation with this number.
fn sighted(table: &Table, side: usize, formation: u32) -> Option<String> {
    let session = known_to(table, side);
    let view = session.view();
    view[FormationId(formation)].place().map(|place| view.design().map().unwrap().place(place).id.clone())
}

/// Whatever a side is offered in its own view, it may do.
pub fn assert_each_side_can_look_and_answer(session: &Session, roller: &mut Roller) {
    for side in session.view().sides().filter(|_| session.view().design().has_secrets()) {
        let mut step = session.next_step();
        step.viewer = Viewer::Side(side);
        let view = step.view();
        let prompt = view.prompt();
        assert!(!prompt.text.is_empty() && !view.standing(side).is_empty());
        let is_its_own =
            |answer: &Answer| matches!(answer, Answer::Order(order) if view.giver_of(*order) == Some(side));
        let own: Vec<Answer> =
            prompt.options.iter().chain(&prompt.also).map(|offer| offer.answer).filter(is_its_own).collect();
        if let Some(answer) = roller.pick(&own) {
            assert_eq!(step.answer(answer), Ok(()), "{answer:?}\n{}", view.design_text());
        }
    }
}

/// Everything that a side could be shown or sent, as bytes.
fn all_that_is_shown(session: &Session, folder: &Folder) -> Vec<(&'static str, Vec<u8>)> {
    let view = session.view();
    let Viewer::Side(side) = view.viewer() else { panic!() };
    let prompt = view.prompt();
    let orders =
        view.movers(side).flat_map(|(formation, ..)| (0..6).map(move |to| Order::March { formation, to: PlaceId(to) }));
    let refusals: Vec<_> = orders.map(|order| view.check_order(order).map_err(|fault| fault.to_string())).collect();
    let printable = Printable::of_campaign(view, view.rules().clone());
    let words =
        |drawing: &Drawing| drawing.texts().map(|text| format!("{} {:?}\n", text.text, text.at)).collect::<String>();
    let sheet =
        |sheet| printable.document(sheet, PrintOptions::default()).unwrap().pages.iter().map(words).collect::<String>();
    let offers: Vec<_> = prompt.options.iter().chain(&prompt.also).map(|offer| (&offer.id, &offer.label)).collect();
    let mut all = vec![
        ("prompt", format!("{} {} {offers:?} {refusals:?}", prompt.title, prompt.text)),
        ("odds", format!("{:?}", view.engagement())),
        ("prints", sheet(Sheet::Roster) + &sheet(Sheet::Campaign) + &words(&printable.map().unwrap())),
        ("story", format!("{:?}", session.story().unwrap().standing)),
    ];
    let name = &view[side].name;
    for (what, line) in
        [("status", "status war.adjutant"), ("diary", "diary war.adjutant"), ("timeline", "timeline war.adjutant")]
    {
        all.push((what, folder.json(&format!("{line} --as {name}")).to_string()));
    }
    session.publish(Scope::War, Edition::Json, &folder.path("x.json"), &|_, _| {}).unwrap();
    session.write_dispatch(side, &folder.path("x.html"), Paper::A4).unwrap();
    all.extend([("export", folder.text("x.json")), ("dispatch", folder.text("x.html"))]);
    let mut step = session.next_step();
    if step.answer(Answer::StandIn(side)).is_ok() && step.position.is_at_the_desk() {
        all.push(("computer", format!("{:?}", step.view().sealed_orders(side))));
    }
    all.into_iter().map(|(what, text)| (what, text.into_bytes())).collect()
}

proptest! {
    #![proptest_config(seeded(amount(2, 40)))]

    #[test]
    fn two_wars_that_differ_only_in_the_unseen_show_a_side_the_same(seed: u64) {
        for (name, more) in [("fog", ""), ("sealed", "\n[map.fog]\n")] {
            let mut roller = Roller::new(Seed(seed), Purpose::Computer, 0);
            let text = design(name, more) + "[map.marches]\nallowance = 4\nstacking = 2\n";
            let red = FormationId(1);
            let shown = [0, 1].map(|twin| {
                let mut table = Table::designed(&text, None);
                // Blue sees as far as the ford and the moor, and not the copse or the east.
                let hidden = [PlaceId(3), PlaceId(4)];
                let changes = [
                    Effect::Move { formation: red, to: hidden[twin] },
                    Effect::Weaken { formation: red, strength: Strength(1 + roller.below(5) as u32) },
                    Effect::RenameFormation { formation: red, name: format!("Host {}", roller.below(1000)) },
                    Effect::Split { units: vec![UnitId(5)], name: "Raiders".to_owned(), place: Some(roller.pick(&hidden).unwrap()) },
                ];
                for change in changes.into_iter().take(3 + twin) {
                    _ = table.session.umpire(change);
                }
                if name == "sealed" && twin == 1 {
                    table.session.answer(&[Answer::Order(Order::March { formation: red, to: PlaceId(5) })]).unwrap();
                }
                all_that_is_shown(&known_to(&table, 0), &table.folder)
            });
            for (one, two) in shown[0].iter().zip(&shown[1]) {
                prop_assert!(one == two, "{name}, {}:\n{:.1500}\n{:.1500}", one.0, String::from_utf8_lossy(&one.1), String::from_utf8_lossy(&two.1));
            }
        }
    }
}

#[test]
fn every_side_can_look_at_any_moment_of_a_fogged_war() {
    let shipped = ["six-cities", "two-crowns", "franco-prussian-1810", "hoplite", "civil-war"]
        .map(|id| Template::find(id).unwrap());
    for template in shipped {
        let mut step = begin(template.with_fog().unwrap(), None, &[], Seed(1)).unwrap();
        let mut roller = Roller::new(Seed(2), Purpose::Computer, 0);
        for _ in 0..amount(60, 1500) {
            for side in step.position.sides().take(3) {
                let view = step.position.view(Viewer::Side(side));
                assert!(!view.prompt().text.is_empty() && !view.standing(side).is_empty());
                assert_eq!(view.engagement().is_some(), matches!(view.due(), Due::Battle(_)));
                assert!(view.engagement().is_none() || view.engagement() == step.position.engagement());
            }
            let answers = step.position.prompt().options.into_iter().map(|offer| offer.answer);
            let answers: Vec<Answer> = answers
                .filter(|answer| !matches!(answer, Answer::Fight(mode) if *mode != FightMode::Resolve))
                .collect();
            let Some(answer) = roller.pick(&answers) else { break };
            step.answer(answer).unwrap();
        }
    }
}

#[test]
fn a_sighting_is_rough_and_is_kept_with_its_date() {
    let mut table = Table::designed(&design("fog", ""), None);
    table.play("march:a:ford march:r:copse halt march:r:east");
    let status = table.folder.json("status war.adjutant --as blue");
    assert_eq!(status["formations"].as_array().unwrap().len(), 1);
    let sighting = serde_json::json!({ "by": "Blue", "name": "R", "place": "Copse", "turn": 2, "size": "three to five units", "now": false });
    assert_eq!(status["sightings"][0], sighting);
    table.folder.json("export war.adjutant --as red --format json -o x.json");
    assert!(!table.folder.text("x.json").contains("Infantry 1") && !table.folder.text("x.json").contains("place = "));
    table.folder.refused("do war.adjutant --as red halt", &["Blue’s turn"]);
    table.session.undo(3).unwrap();
    assert!(table.session.notes().unwrap()[0].text.contains("revealed"));
}

#[test]
fn a_march_into_the_fog_stops_at_the_enemy_that_it_finds() {
    let text = design("fog", "[map.marches]\nallowance = 3\n").replace("place = \"east\"", "place = \"copse\"");
    let mut table = Table::designed(&text, None);
    assert_eq!(sighted(&table, 0, 1), None);
    table.folder.json("do war.adjutant --as blue march:a:east");
    table.session = Session::open(&table.folder.path("war.adjutant")).unwrap();
    assert_eq!(table.asks("Battle of Copse").at("Blue’s A"), "ford");
}

#[test]
fn scouts_see_a_place_and_its_neighbours_and_a_dummy_passes_for_an_army_until_it_is_scouted() {
    let mut table = Table::designed(&design("fog", ""), None);
    assert_eq!(sighted(table.play("scout:copse"), 0, 1).unwrap(), "east");
    assert!(table.refusal("scout:ford").contains("all are out"));
    table.play("halt halt halt dummy:r:copse halt halt dummy:r:ford halt");
    assert_eq!((sighted(&table, 0, 1).unwrap().as_str(), table.at("Red’s R")), ("ford", "east"));
    assert_eq!(sighted(table.play("scout:ford"), 0, 1), None);
    assert!(table.session.view().fog.dummies.is_empty());
}

#[test]
fn when_the_war_ends_the_record_shows_what_happened_and_what_was_believed() {
    let mut table = Table::designed(&design("fog", ""), None);
    table.play("halt dummy:r:copse halt halt dummy:r:ford halt");
    let diary = |table: &Table| table.folder.json("diary war.adjutant --as blue").to_string();
    assert!(diary(&table).contains("three to five units") && !diary(&table).contains("False camp fires"));
    table.play("halt halt halt halt halt halt halt halt").asks("over");
    assert!(diary(&table).contains("three to five units") && diary(&table).contains("False camp fires"));
}

#[test]
fn sealed_orders_can_be_changed_and_an_enemy_who_is_leaving_gets_away() {
    let text = design("sealed", "").replace("place = \"east\"", "place = \"ford\"");
    let mut table = Table::designed(&text, None);
    table.play("march:a:mill halt");
    assert!(known_to(&table, 1).view().sealed.orders.is_empty());
    table.folder.refused("do war.adjutant --as blue march:a:ford", &["sealed"]);
    table.folder.json("do war.adjutant --as blue unseal march:a:ford halt");
    let status = table.folder.json("do war.adjutant --as red march:r:copse halt");
    table.session = Session::open(&table.folder.path("war.adjutant")).unwrap();
    assert_eq!([table.at("Blue’s A"), table.at("Red’s R")], ["ford", "copse"], "{status}");
}

#[test]
fn enemies_who_enter_one_place_meet_there_and_standing_orders_stand_in() {
    let mut table = Table::designed(&design("sealed", ""), None);
    table.play("head:a:east halt head:r:mill halt");
    assert_eq!([table.at("Blue’s A"), table.at("Red’s R")], ["ford", "copse"]);
    let text = design("sealed", "").replace("place = \"east\"", "place = \"copse\"");
    let mut table = Table::designed(&text, None);
    assert_eq!(
        table.play("march:a:ford halt march:r:ford halt").session.view().waiting_battles()[0].engagement.name,
        "Battle of Ford"
    );
}

#[test]
fn two_people_at_one_screen_get_a_curtain_and_lifting_the_fog_is_noted() {
    let folder = Folder::new();
    folder.write("design.toml", design("fog", ""));
    folder.json("new design.toml war.adjutant --seed 1");
    let mut window = Window::open(&folder);
    window.drop_files(&folder, &["war.adjutant"]).wait_for("For Blue only").click(&["Show my map"]);
    assert!(window.shows("Blue’s A") && !window.shows("Red’s R"));
    window.click(&["No more marches"]);
    assert!(window.shows("For Red only") && !window.shows("Blue’s A") && !window.shows("Red’s R"));
    window.click(&["Show my map", "Umpire", "Look as the umpire", "Map"]);
    assert!(window.shows("Blue’s A") && window.shows("Red’s R"));
    assert_eq!(window.session().notes().unwrap()[0].text, "The fog was lifted.");
}
