//! Campaigns and battles in the window.

use adjutant::internals::*;
use egui_kittest::kittest::Queryable;

use crate::driver::Window;
use crate::support::Folder;

impl Window {
    /// Two people, with Valmont's I Corps attacking Ostrau's 1st Army at Raven Pass and a march to spare.
    pub fn at_first_battle(folder: &Folder, rules: &[&str]) -> Self {
        let mut window = Self::open(folder);
        window.click(&["Hare & Hounds", "Ostrau: A person"]).click(rules).click(&["Begin the campaign"]);
        window.click(&[
            "I threw 1",
            "I threw 2",
            "I threw 4",
            "Ostrau’s 1st Army",
            "Raven Pass",
            "Ostrau’s 2nd Army",
            "Heron Mere",
        ]);
        window.dice("4").click(&["Valmont’s I Corps", "Ostrau’s 1st Army"]);
        assert!(
            window.shows("Battle of Raven Pass")
                && window.shows("Jägers in the roster")
                && window.shows("Grenadiers in the roster")
        );
        window
    }

    /// Takes every suggestion and lets the app roll, until the battle has been recorded.
    fn play_out(&mut self) {
        while !self.shows("Record the result") {
            self.click(if self.shows("Roll for me") { &["Roll for me"] } else { &["Suggest a move", "Do it"] });
        }
        self.click(&["Record the result"]);
    }

    /// What the record says that each side lost must be what the formations lack.
    fn assert_losses_reached_the_campaign(&self, scale: u32) {
        let report = self.session().battle_record(BattleNumber(1)).unwrap().report;
        let lost = Role::BOTH.map(|side| report.lost(side).0 * scale);
        assert!(lost != [0, 0]);
        for (name, lost) in ["I Corps", "1st Army"].into_iter().zip(lost) {
            assert_eq!(self.strength(name), 12 - lost, "{name}");
        }
    }
}

const DOMINION: &[&str] = &["Battle rules", "Dominion"];

#[test]
fn a_campaign_is_started_fought_undone_reopened_and_printed() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, &[]);
    window.click(&[
        "Enter the result",
        "Grenadiers: Destroyed",
        "Jägers: 1 SP left",
        "General Varga: Captured",
        "Ostrau won",
    ]);
    assert_eq!([window.strength("I Corps"), window.strength("1st Army")], [10, 11]);

    window.click(&["Back to the map", "Valmont’s II Corps", "Falkenau"]);
    assert!(window.shows("No road runs from Port Merrow to Falkenau"));
    let before = window.click(&["Close", "Heron Mere"]).session().digest();
    window.click(&["Resolve it"]);
    assert!(window.shows("Blow by blow") && window.session().view().battles == 2);
    assert_eq!(window.click(&["Undo"]).session().digest(), before);

    let mut window = window.reopen(&folder, "The Ambrel War");
    assert_eq!(window.click(&["Redo"]).session().view().battles, 2);
    window.click(&["Diary"]);
    assert!(
        [
            "Varga was taken",
            "Varga fell into",
            "Varga ended the day",
            "Varga, who was captured",
            "was Varga",
            "was General Varga"
        ]
        .iter()
        .any(|words| window.shows(words))
    );
    assert!(window.click(&["Armies"]).shows("4th Army"));
    assert!(window.click(&["Battles", "Battle of Heron Mere", "Start", "Next"]).shows("DEPLOYMENT"));
    window.click(&["Print", "Paper: Letter", "Save PDF", "Save", "Sheet: Battle rules", "Save PDF", "Save"]);
    for name in ["The Ambrel War rosters.pdf", "Fast Play 3 x 3 quick reference.pdf"] {
        assert!(folder.read(name).starts_with(b"%PDF"));
    }
}

#[test]
fn a_grid_battle_is_assisted_with_typed_dice() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, &[]);
    window.click(&["Assist my table"]).dice("6 2").click(&["Grenadiers in the roster", "1st Fusiliers in the roster"]);
    assert!(window.click(&["Grenadiers: On the flank or rear"]).shows("The attacker needs 4+: 3 in 6 · 50%"));
    window.dice("4 5");
    let mut window = window.reopen(&folder, "The Ambrel War");
    window
        .dice("3")
        .click(&["1st Line in the roster", "1st Fusiliers in the roster"])
        .dice("5 5 1 6")
        .click(&["Stand and lose 1 SP"]);
    window.click(&["Correct Jägers", "Destroyed", "A Battery in the roster", "1st Uhlans in the roster"]).dice("5 2");
    assert!(window.click(&["How are the dice?"]).shows("3 of 3 attack dice hit, where 1.2 would be usual"));
    window.click(&["1st Hussars in the roster", "1st Uhlans in the roster"]).dice("6 1 1");
    assert!(window.shows("Ostrau had lost too many"));
    window.click(&["Record the result"]);
    assert_eq!([window.strength("I Corps"), window.strength("1st Army")], [11, 6]);
}

#[test]
fn a_battle_at_a_table_is_still_shown_in_a_low_window() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, &[]);
    window.click(&["Assist my table"]).harness.set_size(egui::vec2(1280.0, 350.0));
    window.harness.run_ok();
    assert!(window.shows("Battle menu") && !window.shows("a fault of its own"));
}

#[test]
fn a_sector_battle_is_assisted_with_typed_dice() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, DOMINION);
    window.click(&["Assist my table"]);
    for (side, units) in [
        ("Ostrau", ["1st Fusiliers", "2nd Fusiliers", "3rd Fusiliers"]),
        ("Valmont", ["1st Line", "2nd Line", "3rd Line"]),
    ] {
        for (index, unit) in units.iter().enumerate() {
            window.click(&[&format!("Counter of {unit}"), &format!("Sector {} of {side}", index + 1)]);
        }
    }
    window.dice("4 3").click(&["Counter of Jägers"]).dice("4 4");
    let mut window = window.reopen(&folder, "The Ambrel War");
    assert!(window.shows("Valmont must fill sector 2"));
    window.click(&["Grenadiers", "1st Uhlans", "Battle menu", "Withdraw Ostrau", "Record the result"]);
    assert_eq!([window.strength("I Corps"), window.strength("1st Army")], [10, 8]);
}

#[test]
fn a_grid_battle_is_played_on_screen_against_the_computer() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, &[]);
    window.click(&[
        "Play on screen",
        "Battle menu",
        "Hand Ostrau to the computer",
        "Counter of Grenadiers",
        "Square B1",
    ]);
    assert!(window.shows("deploys on its own baseline"));
    window.click(&["Close", "Square B3"]);
    assert_eq!(window.session().view().fighting().unwrap().state[UnitIx(1)].at, Some(Area(7)));
    window.click(&["Deploy the rest for me"]).dice("6");
    let mut window = window.reopen(&folder, "The Ambrel War");
    window.play_out();
    window.assert_losses_reached_the_campaign(1);
}

#[test]
fn a_sector_battle_is_played_on_screen_between_two_people() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, DOMINION);
    window.click(&["Play on screen", "Deploy the rest for me", "Deploy the rest for me", "Roll for me"]);
    let mut window = window.reopen(&folder, "The Ambrel War");
    window.play_out();
    window.assert_losses_reached_the_campaign(2);
}

#[test]
fn an_evening_of_battles_is_costed_as_typed_and_kept() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window
        .click(&["An evening of battles", "Rules", "Dominion"])
        .write("Attacker’s units", "3 elite archers, armoured spearmen");
    assert!(window.shows("4 units · 12 points"));
    window.click(&["Defender: pick an army", "Legion", "To battle", "Resolve it", "Swap sides"]);
    assert!(window.shows("Legion will attack Blue"));
    window.click(&[
        "Resolve it",
        "Rematch",
        "Resolve it",
        "Set up a new battle",
        "Scenario",
        "Agincourt",
        "To battle",
        "Resolve it",
    ]);
    assert!(window.reopen(&folder, "Battle book").shows("4 battles"));
}

#[test]
fn the_terrain_screen_takes_typed_dice_and_saves_its_map() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Terrain maps", "Table", "Two D10"]).write("Your own dice", "3 7");
    assert!(window.shows("Hill: A3. Wood: C1."));
    window.click(&["Save SVG", "Save", "Save PNG", "Save", "Save PDF", "Save"]);
    assert_eq!(folder.names(), ["Battlefield.pdf", "Battlefield.png", "Battlefield.svg"]);
    assert!(window.click(&["Close"]).write("Your own dice", " 11").shows("wanted 2 dice"));
}

#[test]
fn a_map_is_picked_painted_locked_named_kept_and_used_in_a_campaign() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&[
        "Begin the campaign",
        "Menu",
        "Terrain maps",
        "Table",
        "Two D10",
        "Show: Twelve to pick from",
        "Map 7 of the twelve",
    ]);
    window.click(&[
        "Tool: Fort",
        "Area A1",
        "Tool: Lake",
        "Area C3",
        "Undo",
        "Tool: Lock",
        "Area A1",
        "Tool: Name",
        "Area A1",
    ]);
    window.write("Its name", "The Keep").harness.key_press(egui::Key::Enter);
    window.click(&["My terrain box"]).click(&["Hills", "Woods", "Throw another map", "Throw another map"]);
    assert!(window.shows("1 fort.") && window.shows("Fort: A1 (The Keep)."));
    window.write("The map’s name", "Border").click(&[
        "Keep",
        "Close",
        "Tool: Clear",
        "Area A1",
        "Show: My maps",
        "Open Border",
    ]);
    window.click(&["A place in the campaign", "Ashcombe"]);
    assert_eq!(crate::terrain::letters(&window.session().view().grounds()[1]), "f........");
    assert!(
        folder.text("Maps/Border.toml").contains("The Keep")
            && folder.text("preferences.json").contains("0 hills, 0 woods")
    );
}

#[test]
fn a_file_that_is_no_campaign_gets_a_message() {
    let folder = Folder::new();
    folder.write("notes.adjutant", "shopping list");
    assert!(Window::open(&folder).click(&["Open a file…", "notes.adjutant", "Open"]).shows("not an Adjutant campaign"));
}

#[test]
fn the_war_of_1810_is_played_with_typed_picked_and_drawn_cards() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Franco-Prussian War, 1810", "Prussia: A person", "Begin the campaign"]);
    window.write("Type your card", "JH").harness.key_press(egui::Key::Enter);
    window.harness.run();
    window.click(&["France’s Imperial Guard", "H4", "Reims", "Pick…", "Nine of spades"]);
    assert!(window.shows("Prussia has one square"));
    window.click(&["Done with this card", "Play on until contact"]);
    let mut window = window.reopen(&folder, "The War of 1810");
    assert!(window.session().view().turn > Turn(1) && window.shows("Division"));
    window.click(&["Print", "Sheet: Map", "Save SVG", "Save", "Sheet: Campaign rules", "Save PDF", "Save"]);
    assert!(
        folder.read("The War of 1810 map.svg").starts_with(b"<")
            && folder.read("The War of 1810 quick reference.pdf").starts_with(b"%PDF")
    );
}

#[test]
fn every_campaign_opens_on_every_tab_and_is_played_to_its_end() {
    let wars = listings(FileKind::Campaigns).into_iter().filter(|campaign| campaign.id != "battle-log");
    for campaign in wars.step_by(crate::support::amount(7, 1)) {
        let folder = Folder::new();
        let side = Template::find(campaign.id).unwrap().design.sides[0].name.clone();
        let mut window = Window::open(&folder);
        window.reach(&[&campaign.name, &format!("{side}: The computer"), "Begin the campaign"]);
        window.click(&["Map", "Play one turn", "Map"]);
        window.click(&["Play to the end", "Armies", "Diary", "Print", "Sheet: Map", "Map"]);
        assert!(window.session().view().is_over() && window.shows("Read the diary"), "{}", campaign.id);
    }
}

#[test]
fn a_game_is_written_in_the_battle_log() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.reach(&["Battle log", "Begin the log"]);
    window.write("First player’s name", "Red").write("Second player’s name", "Blue").write("Score", "12-20");
    assert!(window.click(&["Add the game"]).shows("Blue beat Red 20–12"));
    assert!(window.click(&["Undo"]).shows("No games yet"));
}

#[test]
fn the_record_is_annotated_rewritten_searched_and_published() {
    let folder = Folder::new();
    folder.write("table.jpg", crate::journal::phone_photograph(80, 60));
    let mut window = Window::at_first_battle(&folder, &[]);
    window
        .click(&["Resolve it", "Show: Notes and photographs (0)", "Add a note: this battle"])
        .write("Your words", "Played with the old lead.");
    window.click(&["Keep it", "Add photographs…: this battle", "table.jpg", "Open"]).wait_for("Added 1 photograph");
    folder.write("film.heic", b"\0\0\0\x18ftypheic");
    window.drop_files(&folder, &["table.jpg", "film.heic", "table.jpg"]).wait_for("Added 2 photographs to the battle");
    assert!(window.shows("export it as JPEG"));
    window
        .click(&["Close", "Diary", "Rewrite: Turn 1, paragraph 1"])
        .write("Sentence 1", " So be it.")
        .click(&["Keep my words"]);
    assert!(window.shows("So be it.") && window.shows("Played with the old lead.") && window.shows("Photograph 2"));
    assert!(window.write("Search the diary", "lead").shows("Found in 1 turn"));
    window.click(&["Save as a web page", "Save"]).wait_for("Open it");
    let html = folder.text("The Ambrel War/index.html");
    assert!(html.contains("So be it.") && html.contains("Played with the old lead."));
    assert!(window.click(&["Close", "Armies", "Record of Grenadiers"]).shows("Battle of Raven Pass"));
}

#[test]
fn the_umpire_changes_the_war_and_a_what_if_keeps_it() {
    let folder = Folder::new();
    let mut window = Window::at_first_battle(&folder, &[]);
    window.click(&["Resolve it", "Umpire", "Undo", "Counter of Valmont’s III Corps", "Long Weald", "Make it so"]);
    assert!(window.shows("The umpire moved Valmont’s III Corps to Long Weald."));
    window.click(&["Close", "Add units"]).write("Type: Units", "2 cavalry").click(&["Make it so", "Close"]);
    assert_eq!(window.strength("III Corps"), 16);
    let digest = window.session().digest();
    window.click(&["Timeline", "Play on from here", "Close"]);
    assert_eq!(window.strength("III Corps"), 12);
    window
        .click(&["Timeline", "Line of play"])
        .harness
        .query_all_by_label_contains("The original")
        .next()
        .unwrap()
        .click();
    window.harness.run();
    assert_eq!(window.session().digest(), digest);
}
