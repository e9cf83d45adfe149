//! The designer, the files that it writes, and sharing them.

use adjutant::internals::*;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Window;
use crate::support::{Folder, edited};

fn tree(text: &str) -> Tree {
    Source::embedded("test", text).tree().unwrap()
}

fn picture(folder: &Folder, name: &str) {
    image::RgbImage::from_pixel(300, 200, image::Rgb([200, 30, 160])).save(folder.path(name)).unwrap();
}

#[test]
fn a_three_sided_war_with_house_rules_is_built_by_clicking_and_played_to_the_end() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["The designer", "Copy one that ships: House rules"]).reach(&["Fast Play 3 x 3", "Page: Troops"]);
    window.enter("New: Unit types", "Lancers").reach(&["Lancers: Symbol", "Horse", "Page: Close combat"]);
    window.enter("New: Close combat: Modifiers and matchups", "Lances in the open");
    window.reach(&["Lances in the open: If the unit is", "Lancers", "Page: Options and sheet"]);
    window.enter("New: Your own words for the sheet", "No tea before turn three.").reach(&["All designs"]);

    window
        .reach(&["New campaign: Blank map"])
        .replace("Sides", "3")
        .reach(&["Make it"])
        .replace("Name", "The Triangle");
    window.reach(&["Battle rules", "My Fast Play 3 x 3", "Page: Map", "Tool: Add a place"]);
    let sides = tree(
        &std::fs::read_to_string(
            std::fs::read_dir(folder.path("Campaign designs")).unwrap().next().unwrap().unwrap().path(),
        )
        .unwrap(),
    )
    .column("sides", "name");
    for (side, (name, across, down)) in sides.iter().zip([("Ash", 0.3, 0.3), ("Birch", 0.7, 0.3), ("Cedar", 0.5, 0.75)])
    {
        window.point_at("The plan", across, down).replace("Name", name).reach(&["Belongs to", side, "Rank", "Capital"]);
    }
    assert!(window.shows("Birch cannot be reached"));
    window.reach(&["Tool: Link", "Ash on the plan", "Birch on the plan", "Birch on the plan", "Cedar on the plan"]);
    window.reach(&[
        "Cedar on the plan",
        "Ash on the plan",
        "Page: Turns",
        "Who moves when: By",
        "In turn",
        "Page: Armies",
    ]);
    for (side, place) in sides.iter().zip(["Ash", "Birch", "Cedar"]) {
        let name = format!("Army of {place}");
        window.enter("New: Formations", &name).reach(&[
            &format!("{name}: Side"),
            side,
            &format!("{name}: Starts at"),
            place,
        ]);
        window.enter(&format!("New: {name}: Units"), "a general, 3 lancers, 3 infantry");
    }
    window
        .reach(&["Have the computer play it 100 times"])
        .wait_for(crate::support::amount(" of 100 wars", "Of 100 wars"));
    if window.shows("Cancel") {
        window.reach(&["Cancel"]);
    }

    window.reach(&["Play it", &format!("{}: The computer", sides[0]), "Begin the campaign", "Play to the end"]);
    let view = window.session().view();
    assert!(view.is_over() && view.sides().count() == 3 && view.battles > 0);
    assert!(view.formations().any(|(_, one)| one.units().any(|unit| unit.kind == "lancers")));
    let sheet =
        Printable::of_campaign(view, view.rules().clone()).document(Sheet::Rules, PrintOptions::default()).unwrap();
    let words = crate::pages::words(&sheet);
    assert!(
        ["Lancers", "Lances in the open", "No tea before turn three."].iter().all(|own| words.contains(own)),
        "{words}"
    );
    window.reach(&["Print", "Sheet: Battle rules", "Save PDF", "Save"]);
    assert!(folder.names().iter().any(|name| name.ends_with(".pdf")));
}

#[test]
fn everything_that_ships_opens_in_its_editor_and_keeps_its_meaning() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    for kind in [FileKind::Campaigns, FileKind::Scenarios, FileKind::Rules] {
        for listed in listings(kind).into_iter().step_by(crate::support::amount(5, 1)) {
            let original = Source::find(kind, listed.id, None).unwrap();
            let draft = Draft::import(&original, &folder.path("")).unwrap();
            window.drop_files(&folder, &[draft.path.to_str().unwrap()]).harness.run_ok();
            let pages: Vec<String> = window
                .harness
                .query_all_by_label_contains("Page: ")
                .filter_map(|node| node.accesskit_node().label())
                .collect();
            pages.iter().for_each(|page| _ = window.reach(&[page]));
            assert!(!pages.is_empty() && !window.shows("not yet ready"), "{}", listed.id);
            assert_eq!(std::fs::read_to_string(&draft.path).unwrap(), *original.text, "{}", listed.id);
            let afresh = Source::embedded("afresh", "").rewritten(draft.tree()).unwrap();
            assert_eq!(afresh.tree().unwrap(), original.tree().unwrap(), "{}", listed.id);
        }
    }
}

#[test]
fn every_ruling_of_ours_is_on_the_first_page() {
    for listed in listings(FileKind::Rules) {
        let (tree, form) = (
            Source::find(FileKind::Rules, listed.id, None).unwrap().tree().unwrap(),
            Form::of(FileKind::Rules).unwrap(),
        );
        let shown: Vec<String> = form.rulings(&tree).iter().map(|ruling| ruling.field.under(&ruling.parent)).collect();
        let tables = [
            "army",
            "turn",
            "grid",
            "ground",
            "fire",
            "melee",
            "hits",
            "generals",
            "morale",
            "hiding",
            "conversion",
            "victory",
        ];
        for table in tables.map(str::to_owned).into_iter().chain(tree.keys_of("types")) {
            for key in tree.texts(&format!("{table}.ours")).iter().filter(|key| *key != "id") {
                assert!(shown.contains(&format!("{table}.{key}")), "{}: {table}.{key}", listed.id);
            }
        }
    }
}

#[test]
fn a_file_edited_by_hand_keeps_its_comments_whatever_its_encoding() {
    let (folder, changes) = (
        Folder::new(),
        [("last-turn = 30", "last-turn = 30 # a month, déjà"), ("  { id = \"N\",", "  # the pass\n  { id = \"N\",")],
    );
    let text = edited(FileKind::Campaigns, "hare-and-hounds", &changes).replace('\n', "\r\n");
    for bytes in [[b"\xEF\xBB\xBF", text.as_bytes()].concat(), encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()] {
        folder.write("war.toml", bytes);
        let mut draft = Draft::open(&folder.path("war.toml")).unwrap();
        let mut tree = draft.tree().clone();
        tree.set("calendar.last-turn", 12);
        tree.remove("map.places.2");
        draft.change(tree, false).unwrap();
        let saved = folder.text("war.toml");
        assert!(
            ["last-turn = 12 # a month, déjà", "# the pass", "# Scenery is drawn", "Jägers"]
                .iter()
                .all(|kept| saved.contains(kept)),
            "{saved}"
        );
        assert!(!saved.contains("\"CW\"") && draft.check().is_ok());
        draft.undo().unwrap();
        assert_eq!(folder.text("war.toml"), text.replace('\r', ""));
    }
}

#[test]
fn an_unfinished_design_is_on_the_disk_and_a_change_by_hand_is_never_written_over() {
    let folder = Folder::new();
    let mut draft = Draft::copy(FileKind::Campaigns, "hare-and-hounds", &folder.path("")).unwrap();
    let mut tree = draft.tree().clone();
    tree.remove("map.links");
    draft.change(tree.clone(), false).unwrap();
    assert!(
        Draft::open(&draft.path).unwrap().check().err().unwrap().to_string().starts_with("Ashcombe cannot be reached")
    );
    std::fs::write(&draft.path, format!("# mine\n{}", draft.text())).unwrap();
    tree.set("name", "Another");
    assert!(draft.change(tree, false).is_err() && draft.text().starts_with("# mine"));
}

#[test]
fn other_battle_rules_turn_each_unit_into_its_nearest_type() {
    let folder = Folder::new();
    for (kind, id) in [(FileKind::Campaigns, "hare-and-hounds"), (FileKind::Scenarios, "laurania")] {
        for rules in ["dominion", "portable-ancients", "die-is-cast"] {
            let mut draft = Draft::copy(kind, id, &folder.path("")).unwrap();
            let mut tree = draft.tree().clone();
            tree.set("rules", rules);
            draft.change(tree, false).unwrap();
            assert_eq!(draft.check().err(), None, "{id} under {rules}");
        }
    }
}

#[test]
fn every_kind_of_new_campaign_can_be_played_out() {
    let folder = Folder::new();
    let shapes = [
        "hare-and-hounds",
        "hare-and-hounds --columns 2 --rows 6 --sides 6",
        "places --sides 4",
        "places --columns 2 --rows 2",
        "squares --columns 6 --rows 2 --sides 3",
        "hexes --columns 7 --rows 5",
        "chain",
        "track",
    ];
    for (seed, shape) in shapes.into_iter().enumerate() {
        folder.json(&format!("generate {shape} {seed}.toml --seed {seed}"));
        let wars = crate::support::amount(1, 4);
        let trial = folder.json(&format!("try {seed}.toml --wars {wars} --seed 1"));
        assert!(trial["wars"] == wars && trial["mean_battles"].as_f64().unwrap() > 0.0, "{shape}: {trial}");
    }
    assert_eq!(tree(&folder.text("0.toml")).list("map.links").len(), 22, "the usual board has 22 links");
    folder.refused("generate track 0.toml", &["already exists"]);
    folder.write("Names.toml", "format = 1\nnations = 'Oz'\nbeginnings = 'x'");
    folder.json("generate places own.toml --seed 1");
    assert_eq!(tree(&folder.text("own.toml")).column("sides", "name"), ["Oz", "Oz 2"]);
}

#[test]
fn a_hex_has_six_neighbours_and_sides_that_take_turns_need_no_dice() {
    let folder = Folder::new();
    folder.json("generate hexes war.toml --columns 5 --rows 5 --seed 1");
    folder.write(
        "war.toml",
        folder.text("war.toml").replace("method = \"dice\", halve-up-to = 0", "method = \"in-turn\", marches = 1"),
    );
    let template = Template::find(folder.path("war.toml").to_str().unwrap()).unwrap();
    let map = template.design.map().unwrap();
    for (id, expected) in [("C3", "B2 B3 C2 C4 D2 D3"), ("B3", "A3 A4 B2 B4 C3 C4")] {
        let mut around: Vec<&str> =
            map.place(map.find(id).unwrap()).links.iter().map(|&to| map.place(to).id.as_str()).collect();
        around.sort_unstable();
        assert_eq!(around.join(" "), expected);
    }
    let mut session = Session::create(&folder.path("war"), template, None, &[], Seed(1)).unwrap();
    for side in [0, 1, 0] {
        assert_eq!(session.view().due(), Due::March { side: SideId::at(side), moves_left: 1 });
        session.answer_typed(&["halt"]).unwrap();
    }
}

#[test]
fn a_shared_design_opens_and_plays_in_an_empty_home_folder() {
    let (mine, theirs) = (Folder::new(), Folder::new());
    picture(&mine, "scan.png");
    mine.write("hills.toml", edited(FileKind::Terrain, "scatter", &[]));
    mine.write(
        "house.toml",
        edited(
            FileKind::Rules,
            "portable-3x3",
            &[("Fast Play", "Slow Play"), ("terrain = \"portable-3x3\"", "terrain = \"hills.toml\"")],
        ),
    );
    mine.write(
        "war.toml",
        edited(FileKind::Campaigns, "hare-and-hounds", &[("rules = \"portable-3x3\"", "rules = \"house.toml+fog\"")]),
    );
    let mut draft = Draft::import(&Source::open(&mine.path("war.toml")).unwrap(), &mine.path("")).unwrap();
    draft.lay_picture(&mine.path("scan.png"), &mine.path("")).unwrap();
    mine.json(&format!("share '{}' -o war.adjutant-design", draft.path.display()));
    theirs.write("war.adjutant-design", mine.read("war.adjutant-design"));
    drop(mine);

    theirs.json("new war.adjutant-design war.adjutant --seed 1");
    theirs.json("play war.adjutant --to-end");
    let session = Session::open(&theirs.path("war.adjutant")).unwrap();
    assert_eq!(session.view().rules().full_name(), "Slow Play 3 x 3, with fog of war in battles");
    theirs.json("print map war.adjutant -o map.png");
    assert!(
        image::open(theirs.path("map.png")).unwrap().to_rgb8().get_pixel(60, 60).0[1] < 60,
        "the scan lies under the map"
    );
    assert_eq!(theirs.names(), ["map.png", "war.adjutant", "war.adjutant-design"]);

    let mut window = Window::open(&theirs);
    window
        .drop_files(&theirs, &["war.adjutant-design"])
        .wait_for("ready to play")
        .reach(&["Play it", "Begin the campaign"]);
    assert!(window.session().view().rules().name.starts_with("Slow Play"));
}

#[test]
fn a_shared_design_can_reach_nothing_outside_itself() {
    let folder = Folder::new();
    let rules = edited(FileKind::Rules, "portable-3x3", &[]);
    folder.write("outside.toml", &rules);
    picture(&folder, "outside.png");
    let design = |old: &str, new: &str| {
        folder.write("war.adjutant-design", edited(FileKind::Campaigns, "hare-and-hounds", &[(old, new)]))
    };
    for name in ["outside.toml".to_owned(), folder.path("outside.toml").display().to_string()] {
        design("rules = \"portable-3x3\"", &format!("rules = '{name}'"));
        ["check", "import"].iter().for_each(|verb| {
            folder.refused(&format!("{verb} war.adjutant-design"), &["a shared file can use nothing else"])
        });
    }
    design("[map.scenery]", "[map.scenery]\nextent = [0, 0, 4, 4]\npicture = 'outside.png'");
    folder.refused("new war.adjutant-design war.adjutant", &["not enclosed"]);

    design("rules = \"portable-3x3\"", "rules = '../../evil.toml'");
    let enclosed = rules.replace("Fast Play 3 x 3", "../../evil");
    folder.write(
        "war.adjutant-design",
        format!("{}\n[enclosed]\n'../../evil.toml' = '''{enclosed}'''", folder.text("war.adjutant-design")),
    );
    folder.json("import war.adjutant-design");
    assert!(folder.path("House rules/evil.toml").exists());
}

#[test]
fn a_scenario_is_painted_in_the_window() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["The designer", "A blank scenario", "Page: Board"]).reach(&[
        "Terrain: Hill",
        "D2 on the board",
        "Attacker: Objective",
        "D2 on the board",
    ]);
    window.reach(&["Defender: Deploys in", "C1 on the board", "D1 on the board"]);
    assert!(window.shows("no room for Red"));
    window.reach(&["E1 on the board", "Page: Attacker", "Infantry", "Comes late, on turn"]);
    let (scenario, _) = scenario(&Source::open(&folder.path("Scenarios/A new scenario.toml")).unwrap()).unwrap();
    let (board, sides) = (scenario.board.board(), scenario.terms.sides);
    assert_eq!(scenario.ground.unwrap().terrain(board.find("D2").unwrap()), Terrain::Hill);
    assert_eq!(sides.attacker.objective.unwrap().areas, [board.find("D2").unwrap()]);
    assert_eq!((sides.defender.deploys_in.len(), sides.attacker.posts[0].arrives), (3, 3));
}

#[test]
fn a_chain_and_a_track_are_drawn_by_pointing() {
    let folder = Folder::new();
    for shape in ["chain", "track"] {
        folder.json(&format!("generate {shape} {shape}.toml --seed 1"));
    }
    let (mut chain, mut track, names) =
        (tree(&folder.text("chain.toml")), tree(&folder.text("track.toml")), Names::default());
    Act::Add(plan_of(&chain).nodes[3].at).apply(&mut chain, &names);
    let nodes = plan_of(&chain).nodes;
    for (from, to) in [(0, 2), (0, 4), (4, 2), (4, 6)] {
        Act::Join { from: &nodes[from], to: &nodes[to], by_sea: false }.apply(&mut chain, &names);
    }
    let nodes = plan_of(&track).nodes;
    Act::Join { from: &nodes[1], to: &nodes[12], by_sea: false }.apply(&mut track, &names);
    Act::Mark(&nodes[4]).apply(&mut track, &names);
    let [chain, track] = [chain, track]
        .map(|tree| Template::read(Source::embedded("new", "").rewritten(&tree).unwrap()).unwrap().design);
    let (chain, track) = (chain.chain().unwrap(), track.track().unwrap());
    assert_eq!(
        chain.stages[4].next(BattleResult::Attacker),
        Template::find(folder.path("chain.toml").to_str().unwrap()).unwrap().design.chain().unwrap().stages[0]
            .next(BattleResult::Defender)
    );
    assert_eq!((track.leaps[2].from, track.leaps[2].to, track.battles[2].square), (2, 13, 5));
}

#[test]
fn the_manuals_examples_have_no_faults() {
    let (folder, docs) = (Folder::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"));
    let pages = ["campaign-files.md", "rule-files.md", "files.md"]
        .map(|page| std::fs::read_to_string(docs.join(page)).unwrap());
    let examples: Vec<&str> = pages
        .iter()
        .flat_map(|page| page.split("```toml\n").skip(1))
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(examples.len() >= 6);
    for example in examples {
        folder.write("example.toml", example);
        folder.json("check example.toml");
    }
}
