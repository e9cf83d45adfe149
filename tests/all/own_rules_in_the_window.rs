//! A campaign's own rules, made and played by clicking; and the designer's care of its files.

use adjutant::internals::*;

use crate::driver::Window;
use crate::sentences::small_war;
use crate::support::Folder;

fn designs(folder: &Folder) -> Vec<String> {
    let files = std::fs::read_dir(folder.path("Campaign designs"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    files.filter(|name| name.ends_with(".toml")).collect()
}

fn in_the_designer(design: &str) -> (Folder, Window) {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("Campaign designs")).unwrap();
    folder.write("Campaign designs/The Ford War.toml", design);
    let mut window = Window::open(&folder);
    window.click(&["The designer", "The Ford War"]);
    (folder, window)
}

#[test]
fn a_contest_with_a_tally_a_table_and_a_purchase_is_made_played_to_the_end_and_printed() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window
        .click(&["The designer", "New campaign: Hare & Hounds board"])
        .reach(&["A contest, with no marches", "Make it"]);
    window.replace("Calendar: Last turn", "3").press(Default::default(), egui::Key::Enter);

    window.click(&["Page: Tallies"]).enter("New: Numbers to keep, such as gold or glory", "Ducats");
    window.replace("Ducats: It starts at", "5").press(Default::default(), egui::Key::Enter);

    window.click(&["Page: Tables"]).enter("New: Tables to throw on", "The harvest");
    window
        .write("The harvest: Or paste its rows from a spreadsheet", "1-6 A fair year")
        .reach(&["Use these lines", "1–6: A fair year."]);
    window.reach(&["Add an effect: 1–6: A fair year.: What happens", "Gain or lose from a tally"]);

    window.click(&["Page: Rules"]).enter("New: Rules, in the order that they apply", "Harvest time");
    window.reach(&["Add an effect: Harvest time: What happens", "Throw on a table"]);
    assert!(window.shows("At the end of each turn, each side throws on “The harvest”."));
    window
        .enter("New: Rules, in the order that they apply", "Hire horse")
        .pick("Hire horse: When", "When its player chooses");
    window.reach(&["Add: Hire horse: It costs", "Ducats", "Add an effect: Hire horse: What happens", "Gain units"]);
    window.replace("Effect: Units", "2 cavalry");
    assert!(window.shows("When its player chooses, a side pays 3 ducats and gains 2 cavalry."));

    window.click(&["Play it", "Begin the campaign"]).reach(&["Hire horse (3 ducats)"]);
    let ducats = |window: &Window| window.session().view().tally_line(Holder::Side(SideId::at(0)));
    assert_eq!(ducats(&window), "Ducats 2");
    while window.session().view().has_more_to_play() {
        let prompt = window.session().view().prompt();
        window.click(&["Map"]);
        match window.session().view().due() {
            Due::Attack { .. } => window.reach(&[&prompt.options[0].label]),
            Due::Battle(_) => window.reach(&["Resolve it"]),
            _ => window.reach(&["Roll for me"]),
        };
    }
    assert_eq!((ducats(&window).as_str(), window.session().view().battles), ("Ducats 5", 3));
    let chip = format!("{}: Ducats 5", window.session().view()[SideId::at(0)].name);
    assert!(window.click(&["Map"]).reach(&[&chip]).shows("Hire horse: –3, making 2"));

    window.click(&["Close", "Print"]).reach(&["Sheet: Campaign rules"]);
    let view = window.session().view();
    let sheet =
        Printable::of_campaign(view, view.rules().clone()).document(Sheet::Campaign, PrintOptions::default()).unwrap();
    let printed = sheet.pages[0].texts().map(|text| text.text.as_str()).collect::<Vec<_>>().join(" ");
    assert!(
        ["Ducats.", "The harvest", "Hire horse.", "A fair year."].iter().all(|words| printed.contains(words)),
        "{printed}"
    );
}

#[test]
fn a_pack_is_ticked_at_the_start_and_another_added_in_mid_war() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.reach(&["Treasury"]).click(&["Begin the campaign"]);
    assert!(window.shows("Valmont: Gold 10"));
    window.click(&["Umpire"]).reach(&["Add a pack of rules"]).pick("Pick: Pack", "Solo oracle").reach(&["Make it so"]);
    window.click(&["Map"]).reach(&["Throw or draw…", "Yes or no: even odds"]).dice("6");
    assert!(window.shows("The answer was yes, and more besides."));
}

#[test]
fn the_rules_of_a_war_are_changed_in_the_designer() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window
        .click(&["Begin the campaign", "Umpire"])
        .reach(&["Change campaign rules", "Or change any rule in the designer"]);
    window
        .click(&["Page: Tallies"])
        .enter("New: Numbers to keep, such as gold or glory", "Glory")
        .click(&["Use it", "Map"]);
    assert!(window.shows("Valmont: Glory 0"));
}

#[test]
fn a_fault_names_its_owner_and_a_click_goes_there() {
    let (_folder, mut window) = in_the_designer(&small_war("").replace("[{ type = \"cavalry\", count = 4 }]", "[]"));
    window.reach(&["R has no troops. Add at least one unit that is not a general."]);
    assert!(window.shows("New: R: Units"));
}

#[test]
fn a_new_formation_starts_in_the_capital_and_a_side_with_no_army_is_warned_of() {
    let design = small_war("");
    let (folder, mut window) =
        in_the_designer(&design.lines().filter(|line| !line.contains("name = \"A\"")).collect::<Vec<_>>().join("\n"));
    assert!(window.shows("Blue has no army"));
    window.click(&["Page: Armies"]).enter("New: Formations", "Guards");
    let tree = Source::open(&folder.path("Campaign designs/The Ford War.toml")).unwrap().tree().unwrap();
    assert_eq!(tree.text("formations.1.place"), "west");
}

#[test]
fn a_design_takes_its_new_name_and_can_be_deleted_and_brought_back() {
    let (folder, mut window) = in_the_designer(&small_war(""));
    window.replace("Name", "The Salt War").click(&["All designs"]);
    assert_eq!(designs(&folder), ["The Salt War.toml"]);
    window.click(&["The Salt War", "Delete this design"]);
    assert!(designs(&folder).is_empty());
    window.click(&["Bring it back"]);
    assert_eq!(designs(&folder), ["The Salt War.toml"]);
}

#[test]
fn links_that_are_written_by_name_are_drawn_and_go_with_their_place() {
    let folder = Folder::new();
    let design = small_war("")
        .replace("name = \"Moor\"", "name = \"High Moor\"")
        .replace("[\"mill\", \"moor\"]", "[\"Mill\", \"High Moor\"]");
    folder.write("design.toml", design);
    let mut draft = Draft::open(&folder.path("design.toml")).unwrap();
    assert_eq!(plan_of(draft.tree()).edges.len(), 6);
    let mut tree = draft.tree().clone();
    tree.remove("map.places.5");
    draft.change(tree, false).unwrap();
    assert_eq!(draft.tree().list("map.links").len(), 4);
}

#[test]
fn a_generated_opening_follows_a_side_that_is_renamed() {
    let folder = Folder::new();
    folder.json("generate hare-and-hounds design.toml --seed 1");
    let mut draft = Draft::open(&folder.path("design.toml")).unwrap();
    let mut tree = draft.tree().clone();
    tree.set("sides.0.name", "Zubia");
    draft.change(tree, false).unwrap();
    assert!(draft.design().unwrap().opening.starts_with("Zubia and "));
}

#[test]
fn a_nations_name_on_the_map_follows_each_letter_that_is_typed() {
    let folder = Folder::new();
    folder.write("design.toml", std::fs::read_to_string("campaigns/two-crowns.toml").unwrap());
    let mut draft = Draft::open(&folder.path("design.toml")).unwrap();
    for name in ["", "Z", "Zubia"] {
        let mut tree = draft.tree().clone();
        tree.set("sides.0.name", name);
        draft.change(tree, false).unwrap();
    }
    let labels = draft.tree().column("map.scenery.labels", "text");
    let has = |words: &str| labels.iter().any(|label| label == words);
    assert!(has("ZUBIA") && has("STERNMARK") && !has("AUBRANCE"), "{labels:?}");
}

#[test]
fn a_date_may_be_written_in_words() {
    let first_day = |written: &str| {
        let folder = Folder::new();
        let design = std::fs::read_to_string("campaigns/hoplite.toml").unwrap();
        folder.write("design.toml", design.replace("431-04-01 BC", written));
        let draft = Draft::open(&folder.path("design.toml")).unwrap();
        draft.design().map(|design| design.calendar.unwrap().start().to_string())
    };
    for written in ["3 June 1871", "Saturday 3rd June 1871", "June 3, 1871", "3 jun 1871", "1871-06-03"] {
        assert_eq!(first_day(written).as_deref(), Some("1871-06-03"), "{written}");
    }
    assert_eq!(first_day("15 March 44 BC").as_deref(), Some("-0043-03-15"));
    // Which is the month in 3/6/1871 depends on who wrote it.
    for written in ["31 June 1871", "June 1871", "3/6/1871", "3 June 1871 or so"] {
        assert_eq!(first_day(written), None, "{written}");
    }
}

#[test]
fn two_places_of_one_name_and_an_endless_name_are_refused() {
    let folder = Folder::new();
    folder.write("twins.toml", small_war("").replace("name = \"Moor\"", "name = \"Mill\""));
    folder.refused("check twins.toml", &["Mill"]);
    folder.write("long.toml", small_war("").replace("\"Blue\"", &format!("\"{}\"", "B".repeat(3000))));
    folder.refused("check long.toml", &["letters"]);
}
