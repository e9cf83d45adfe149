//! The editors and the print screen, in the window.

use crate::driver::Window;
use crate::support::Folder;

#[test]
fn an_army_is_raised_kept_printed_and_sent_to_war() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.click(&["Army lists", "New army"]).replace("The army’s name", "Old Guard");
    window
        .enter("Formation 1: type units", "Grognards: 2 elite infantry")
        .click(&["Formation 1: add a unit", "Artillery"]);
    assert!(window.shows("3 units"));
    window.click(&["Artillery: type", "Cavalry", "Flag", "Saltire", "More: Grognards 2", "Remove"]);
    assert!(window.shows("2 units"));
    window.click(&["Undo"]);
    let kept = folder.json("army 'Old Guard'");
    let names: Vec<_> = kept["units"].as_array().unwrap().iter().map(|unit| unit["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Grognards", "Grognards 2", "Cavalry"]);
    assert!(folder.text("Armies/Old Guard.toml").contains("saltire"));
    assert_eq!(folder.json("list library").as_array().unwrap().len(), 1);

    window.click(&["Print…", "Sheet: Counters"]).write("Frontage", "1mm");
    assert!(window.shows("cannot be 1 mm"));
    window.click(&["Sheet: Unit cards", "Open to print"]);
    assert!(folder.read("Printed/Old Guard unit cards.pdf").starts_with(b"%PDF"));

    window.click(&["Start screen", "Hare & Hounds", "Begin the campaign", "Umpire", "Raise a formation"]);
    window.pick("Pick: Side", "Valmont").pick("From the library", "Old Guard");
    window.write("Type: Place", "Long Weald").reach(&["Make it so"]);
    assert_eq!(u64::from(window.strength("Old Guard")), kept["strength"]);
}

#[test]
fn pasted_cells_are_previewed_and_corrected_before_they_are_kept() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    let cells = "Unit\tType\tMettle\nGuard\tInfantry\telite\nDeath's Head\tBeaux sabreurs\tpoor\n";
    window.click(&["Army lists"]).harness.event(egui::Event::Paste(cells.to_owned()));
    window.harness.run_ok();
    assert!(window.shows("Add it, without 1 row"));
    window
        .click(&["“Beaux sabreurs” means", "Cavalry", "Column “Mettle”", "Quality"])
        .write("The army’s name", "Hussars");
    assert!(window.shows("Row 3: poor cavalry"));
    window.click(&["Add to my library"]);
    assert_eq!(folder.json("army hussars")["units"][0]["quality"], "elite");
}

#[test]
fn editing_an_army_keeps_the_comments_in_its_file() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("Armies")).unwrap();
    let text = "# Painted in 2019.\nformat = 1\nname = \"Guard\"\nrules = \"portable-3x3\"\n\n\
                # In the red box.\nunits = [{ name = \"Foot\", type = \"infantry\", count = 2 }]\n";
    folder.write("Armies/Guard.toml", text);
    let mut window = Window::open(&folder);
    window.click(&["Army lists", "Guard", "Formation 1: add a unit", "Artillery"]);
    window.replace("The army’s name", "Old Guard").click(&["Start screen"]);
    let kept = folder.text("Armies/Old Guard.toml");
    assert!(kept.contains("# Painted in 2019.") && kept.contains("# In the red box."), "{kept}");
    assert_eq!(folder.json("army 'Old Guard'")["units"].as_array().unwrap().len(), 3);
}

#[test]
fn pasted_cells_are_called_after_their_title() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    let cells = "Army of the North\t\n\nUnit\tType\nGuard\tInfantry\n";
    window.click(&["Army lists"]).harness.event(egui::Event::Paste(cells.to_owned()));
    window.harness.run_ok();
    window.click(&["Add to my library"]);
    assert_eq!(folder.json("list library")[0]["name"], "Army of the North");
}
