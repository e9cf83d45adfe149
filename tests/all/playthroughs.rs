//! Snapshots of what a player sees, so that a change to the engine or the look cannot pass unnoticed.

use adjutant::internals::*;

use crate::support::Folder;

#[test]
fn the_diary_of_one_whole_war_of_each_campaign() {
    for listed in listings(FileKind::Campaigns) {
        let folder = Folder::new();
        let template = Template::find(listed.id).unwrap();
        if template.design.is_book() {
            continue;
        }
        let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(1)).unwrap();
        session.play_turns(u32::MAX).unwrap();
        assert!(session.view().is_over());
        insta::assert_snapshot!(listed.id, String::from_utf8(folder.run("diary war").stdout).unwrap());
    }
}

/// Each piece of text with its place to the nearest five points, and a count of the other shapes.
fn outline(drawing: &Drawing) -> String {
    let near = |figure: f32| (figure / 5.0 + 0.013).round() as i32 * 5;
    let mut lines = vec![format!("{} × {}", near(drawing.width), near(drawing.height))];
    let count = |is_wanted: fn(&Shape) -> bool| drawing.shapes.iter().filter(|shape| is_wanted(shape)).count();
    lines.push(format!("{} polygons", count(|shape| matches!(shape, Shape::Polygon(..)))));
    lines.push(format!("{} lines", count(|shape| matches!(shape, Shape::Line(..)))));
    lines.push(format!("{} circles", count(|shape| matches!(shape, Shape::Circle(..)))));
    for text in drawing.texts() {
        lines.push(format!("{:4} {:4} {:?} {}", near(text.at.x), near(text.at.y), text.style.face, text.text));
    }
    lines.join("\n")
}

#[test]
fn the_shapes_of_a_map_a_battle_and_a_page() {
    let folder = Folder::new();
    let template = Template::find("hare-and-hounds").unwrap();
    let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(1)).unwrap();
    session.answer_typed(&["1", "2", "2", "march:1st-army:n", "4", "march:i-corps:n", "resolve"]).unwrap();
    let printable = Printable::of_campaign(session.view(), session.view().rules().clone());
    let battle = session.battle_record(BattleNumber(1)).unwrap().picture().unwrap();
    let roster = printable.document(Sheet::Roster, PrintOptions::default()).unwrap();
    insta::assert_snapshot!("shapes-of-a-map", outline(&printable.map().unwrap()));
    insta::assert_snapshot!("shapes-of-a-battle", outline(&battle));
    insta::assert_snapshot!("shapes-of-a-page", outline(&roster.pages[0]));
}
