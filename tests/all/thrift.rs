//! Printed sheets take little paper, leave nothing out, and can be played from.

use adjutant::internals::*;

use crate::driver::Window;
use crate::pages::{assert_tidy, battle_of, words};
use crate::support::{Folder, Table, amount, single};

const PAPERS: [Paper; 2] = [Paper::A4, Paper::Letter];

fn printed(printable: &Printable, sheet: Sheet, paper: Paper) -> Document {
    let document = printable.document(sheet, PrintOptions { paper, ..PrintOptions::default() }).unwrap();
    assert_tidy(&document);
    document
}

fn on_page(document: &Document, page: usize) -> String {
    words(&Document { pages: vec![document.pages[page].clone()], ..Document::default() })
}

fn size_of(page: &Drawing, start: &str) -> f32 {
    page.texts().find(|text| text.text.starts_with(start)).expect(start).style.size
}

fn rule_sheet(rules: &str, size: SheetSize) -> Document {
    quick_reference(&Rules::find(rules).unwrap().set, size, Paper::A4)
}

/// How far down a page its words go, leaving out the footer.
fn share_filled(page: &Drawing) -> f32 {
    let depths = page.texts().map(|text| text.at.y / page.height);
    depths.filter(|&depth| depth < 0.93).fold(0.0, f32::max)
}

#[test]
fn a_battle_of_twelve_units_is_the_two_sides_of_one_sheet_under_every_rule_set() {
    for listed in listings(FileKind::Rules) {
        let rules = Rules::find(listed.id).unwrap();
        let army = |id| find_army(id, Some(&rules)).unwrap().army;
        let armies = Pair::new(army("field-force"), army("frontier-host"));
        let names: Vec<String> =
            armies.attacker.units().chain(armies.defender.units()).map(|unit| unit.name.clone()).collect();
        assert!(names.len() >= 12);
        let battle = battle_of(SingleBattle::between(armies, rules.clone(), None).unwrap());
        for paper in PAPERS {
            let pack = printed(&battle, Sheet::Pack, paper);
            assert_eq!(pack.pages.len(), 2, "{} on {paper:?}", listed.id);
            let front = on_page(&pack, 0);
            let parts = ["Attacker’s end", "To lay out", "TURN 1 2 3", "RESULT", "A draw", "LEFT"];
            for wanted in parts.into_iter().chain(names.iter().map(String::as_str)) {
                assert!(front.contains(wanted), "{}: no {wanted} in {front}", listed.id);
            }
            assert!(size_of(&pack.pages[0], &names[1]) >= 8.0);
            assert!(on_page(&pack, 1).contains("Victory"));
        }
    }
}

#[test]
fn chalons_takes_at_most_five_pages_and_no_units_traits_are_broken_over_lines() {
    let (scenario, rules) = scenario(&Source::find(FileKind::Scenarios, "chalons", None).unwrap()).unwrap();
    let battle = battle_of(SingleBattle::of(scenario, rules).unwrap());
    for paper in PAPERS {
        let pack = printed(&battle, Sheet::Pack, paper);
        assert!(pack.pages.len() <= 5);
        for document in [pack, printed(&battle, Sheet::Roster, paper)] {
            let texts = document.pages.iter().flat_map(Drawing::texts);
            assert_eq!(texts.filter(|text| text.text.ends_with("Steady, seasoned, bow, bold")).count(), 8, "Huns");
        }
    }
}

#[test]
fn no_page_of_a_combined_battles_pack_is_nearly_empty() {
    let rules = Rules::usual().unwrap();
    let corps = |name: &str, count: usize| {
        let mut army = Army::of(name, Vec::new());
        let division = Army::of("", parse_line("general, 3 elite infantry, cavalry", &rules.set).unwrap());
        army.formations = vec![division.formations[0].clone(); count];
        army.formations.iter_mut().zip(1..).for_each(|(formation, number)| formation.name = format!("Corps {number}"));
        army
    };
    for count in (2..=12).step_by(amount(3, 1)) {
        let armies = Pair::new(corps("North", count), corps("South", count / 2));
        let battle = battle_of(SingleBattle::between(armies, rules.clone(), None).unwrap());
        for paper in PAPERS {
            let pack = printed(&battle, Sheet::Pack, paper);
            assert!(pack.pages.iter().all(|page| share_filled(page) > 0.35), "{count} on {paper:?}");
            assert_eq!(words(&pack).matches("captured").count() - 1, count + count / 2, "one is in the rules");
        }
    }
}

#[test]
fn a_pack_gives_the_rules_for_its_own_board() {
    let back = |board: &str| {
        let table = Table::on_screen("portable-3x3", board, "", "infantry", "infantry");
        let view = table.session.view();
        on_page(&printed(&Printable::of_campaign(view, view.rules().clone()), Sheet::Pack, Paper::A4), 1)
    };
    let (squares, hexes) = (back("3x3"), back("6x6-hex"));
    assert!(squares.contains("diagonally") && squares.contains("Reserve."));
    assert!(!hexes.contains("diagonally") && !hexes.contains("Reserve.") && hexes.contains("A hex holds"));
}

#[test]
fn a_packs_rules_do_not_contradict_its_briefing_about_nightfall() {
    let (scenario, rules) = scenario(&Source::find(FileKind::Scenarios, "nanawa", None).unwrap()).unwrap();
    let pack = printed(&battle_of(SingleBattle::of(scenario, rules).unwrap()), Sheet::Pack, Paper::A4);
    assert!(on_page(&pack, 0).contains("Night falls after turn 6") && !on_page(&pack, 1).contains("Night falls"));
}

#[test]
fn a_roster_for_thirteen_is_one_page_however_many_boxes_or_armies() {
    for (rules, paper) in
        ["portable-3x3", "fifteen-hits", "die-is-cast"].into_iter().flat_map(|id| PAPERS.map(|paper| (id, paper)))
    {
        let set = Rules::find(rules).unwrap().set;
        let army = Army::of("Thirteen", parse_line("9 infantry, 4 cavalry", &set).unwrap());
        let two = battle_of(single(rules, ["5 infantry, 2 cavalry", "4 infantry, 2 cavalry"]));
        for printable in [Printable::of_army(&army, set), two] {
            assert_eq!(printed(&printable, Sheet::Roster, paper).pages.len(), 1, "{rules} on {paper:?}");
        }
    }
}

#[test]
fn a_sheet_says_what_a_stranger_would_ask() {
    for (rules, answers) in [
        (
            "portable-3x3",
            &["From the reserve", "never diagonally", "level with it, or behind it", "by road", "D6 for each hit"][..],
        ),
        ("portable", &["may turn once", "two back rows", "Ford: as river", "centre to centre"]),
        ("beat-or-double", &["With a second enemy beside it", "Only the last result"]),
        ("powder-grid", &["shooting dice", "save or more", "Charging."]),
        ("die-is-cast", &["Deploy 24\" apart", "Only a steady unit charges"]),
        ("chaco", &["middle of its baseline", "taken all its hits"]),
    ] {
        for size in [SheetSize::Page, SheetSize::Card] {
            // A sentence may run on from one column to the next.
            let mut sheet = rule_sheet(rules, size);
            let is_matter = |shape: &Shape| !matches!(shape, Shape::Text(text) if text.text.ends_with(", continued"));
            sheet.pages.iter_mut().for_each(|page| page.shapes.retain(is_matter));
            let said = words(&sheet);
            answers.iter().for_each(|answer| assert!(said.contains(answer), "{rules}: no {answer} in {said}"));
        }
    }
}

#[test]
fn a_section_that_is_all_ours_has_one_dagger_and_an_authors_has_none() {
    let ours = words(&rule_sheet("portable-3x3", SheetSize::Page));
    for heading in ["Fire †", "Close combat †", "Victory †", "Terrain †", "Range †"] {
        assert!(ours.contains(heading), "{heading}");
    }
    assert!(!ours.contains("Target in cover †") && ours.matches('†').count() < 20, "{ours}");
    for (rules, mixed) in [("portable", "sees over units †"), ("die-is-cast", "A rear rank")] {
        let theirs = words(&rule_sheet(rules, SheetSize::Page));
        assert!(!theirs.contains("Fire †") && theirs.contains(mixed), "{rules}: {theirs}");
    }
}

#[test]
fn rules_are_never_in_tiny_type_and_the_first_card_is_filled() {
    for listed in listings(FileKind::Rules).into_iter().filter(|listed| listed.id != "own-rules") {
        for size in [SheetSize::Page, SheetSize::A5, SheetSize::Card] {
            let page = &rule_sheet(listed.id, size).pages[0];
            let step = page.texts().find(|text| ["Set up.", "Move."].contains(&text.text.as_str())).unwrap();
            assert!(step.style.size >= 8.0, "{} as {size:?}", listed.id);
        }
        // A card is four inches high, with its title at the top and a note at the foot.
        let cards = &rule_sheet(listed.id, SheetSize::Card).pages[0];
        let title = cards.texts().next().unwrap().at.y;
        let depths = cards.texts().map(|text| text.at.y - title).filter(|&depth| depth < 245.0);
        assert!(depths.fold(0.0, f32::max) > 150.0, "{}", listed.id);
    }
}

#[test]
fn a_long_note_is_printed_whole_on_every_sheet_that_has_notes() {
    let rules = Rules::usual().unwrap();
    let note = (0..600).map(|number| format!("rule{number}")).collect::<Vec<_>>();
    let mut army = Army::of("Wordy", parse_line("infantry", &rules.set).unwrap());
    army.formations[0].units[0].notes.push(("Notes".to_owned(), note.join(" ")));
    let enemy = find_army("field-force", Some(&rules)).unwrap().army;
    let battle = battle_of(SingleBattle::between(Pair::new(army, enemy), rules, None).unwrap());
    for sheet in [Sheet::Roster, Sheet::UnitCards, Sheet::Pack] {
        let said = words(&printed(&battle, sheet, Paper::Letter));
        assert_eq!(said.split(' ').filter(|word| note.iter().any(|own| own == word)).count(), note.len(), "{sheet:?}");
        assert!(!said.contains('…'));
    }
}

#[test]
fn a_name_that_a_counter_cannot_hold_is_warned_of() {
    let folder = Folder::new();
    folder.write("a.csv", "Unit,Type\nThe Most Loyal and Ancient Regiment of the Upper Marches,Infantry\n");
    for (size, is_cut) in [("", false), ("--frontage 15mm --depths 10 ", true)] {
        let output = folder.run(&format!("print counters a.csv {size}-o a.pdf"));
        assert!(output.status.success());
        assert_eq!(String::from_utf8(output.stderr).unwrap().contains("cut short"), is_cut);
    }
}

#[test]
fn covers_and_blanks_come_only_with_fog() {
    for (rules, covers) in [("portable-3x3", 0), ("portable-3x3+fog", 2 * (3 + 2))] {
        let battle = battle_of(single(rules, ["3 infantry", "3 infantry"]));
        assert_eq!(words(&printed(&battle, Sheet::Counters, Paper::A4)).matches('?').count(), covers, "{rules}");
    }
}

#[test]
fn every_rule_set_has_counters_with_no_army() {
    for listed in listings(FileKind::Rules) {
        let rules = Rules::find(listed.id).unwrap().set;
        let counters = printed(&Printable::of_rules(rules), Sheet::Counters, Paper::Letter);
        assert!(counters.pages[0].texts().count() >= 12, "{}", listed.id);
    }
    let folder = Folder::new();
    Window::open(&folder).reach(&["Sheets and boards", "Sheet: Counters", "Open to print"]);
    assert!(folder.read("Printed/Fast Play 3 x 3 counters.pdf").starts_with(b"%PDF"));
}

#[test]
fn the_window_offers_the_longer_pack() {
    let folder = Folder::new();
    let mut window = Window::open(&folder);
    window.reach(&["An evening of battles"]).pick("Scenario", "Agincourt").reach(&["Print…"]);
    assert!(window.shows("2 pages"));
    assert!(window.click(&["Length: A page for each part"]).shows("5 pages"));
}
