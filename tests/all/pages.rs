//! The printed sheets, as laid out.

use adjutant::internals::*;

use crate::support::{Folder, Table};

pub fn words(document: &Document) -> String {
    let texts = document.pages.iter().flat_map(Drawing::texts);
    texts.map(|text| text.text.replace('\u{a0}', " ")).collect::<Vec<_>>().join(" ")
}

/// Nothing is within 10 mm of an edge, no text is on top of other text, and no page is blank.
#[track_caller]
pub fn assert_tidy(document: &Document) {
    const TEN_MM: f32 = 28.3;
    for page in &document.pages {
        let span = |text: &Text| {
            let (start, size) = (text.start(), text.style.size);
            (start.x, start.x + text.style.width(&text.text), start.y - 0.7 * size, start.y + 0.15 * size)
        };
        assert!(page.texts().count() > 2, "{}: a blank page", document.title);
        for rect in page.shapes.iter().filter(|shape| !matches!(shape, Shape::Text(_))).map(Shape::bounds) {
            let is_inside = rect.left >= TEN_MM
                && rect.top >= TEN_MM
                && rect.right() <= page.width - TEN_MM
                && rect.bottom() <= page.height - TEN_MM;
            assert!(is_inside, "{}: {rect:?}", document.title);
        }
        let spans: Vec<_> =
            page.texts().filter(|text| text.angle == 0.0).map(|text| (span(text), &text.text)).collect();
        for (index, &((left, right, top, bottom), text)) in spans.iter().enumerate() {
            assert!(
                left >= TEN_MM && top >= TEN_MM && right <= page.width - TEN_MM && bottom <= page.height - TEN_MM,
                "{text}"
            );
            let overlapped = spans[..index]
                .iter()
                .find(|(other, _)| left < other.1 && other.0 < right && top < other.3 && other.2 < bottom);
            assert_eq!(overlapped, None, "{}: {text}", document.title);
        }
    }
}

#[test]
fn each_reference_sheet_is_one_tidy_page_that_credits_its_author() {
    let author = |id: &str| match id.split('-').next().unwrap() {
        "dominion" => "Parker",
        "powder" => "Priestley",
        "die" => "Taylor",
        "fifteen" => "Thomas",
        "beat" => "Barker",
        "own" => "yours",
        _ => "Cordery",
    };
    for (id, author) in listings(FileKind::Rules).into_iter().map(|listed| (listed.id, author(listed.id))) {
        let rules = Rules::find(id).unwrap().set;
        for paper in [Paper::A4, Paper::Letter] {
            let sheet = quick_reference(&rules, SheetSize::Page, paper);
            assert_eq!(sheet.pages.len(), 1, "{id}");
            assert!(
                words(&sheet).contains(author)
                    && words(&sheet).contains("unofficial")
                    && words(&sheet).contains("† Our own ruling")
            );
            [SheetSize::Page, SheetSize::A5, SheetSize::Card]
                .iter()
                .for_each(|&size| assert_tidy(&quick_reference(&rules, size, paper)));
        }
    }
}

#[test]
fn a_campaign_roster_crosses_off_its_losses() {
    let mut table = Table::war(&[], None);
    let sheet = |table: &Table| {
        Printable::of_campaign(table.session.view(), table.session.view().rules().clone())
            .document(Sheet::Roster, PrintOptions::default())
            .unwrap()
    };
    let lines =
        |sheet: &Document| sheet.pages[0].shapes.iter().filter(|shape| matches!(shape, Shape::Line(..))).count();
    let fresh = sheet(&table);
    let worn = sheet(table.play("1 2 2 march:1st-army:n 4 march:i-corps:n enter set:2:0 set:3:1 draw"));
    assert_eq!(lines(&worn) - lines(&fresh), 2 * 3, "two strokes to a cross");
    assert!(words(&worn).contains("Total 12 · lost 3"));
    assert_tidy(&worn);
}

#[test]
fn long_names_wrap_and_a_long_formation_repeats_its_heading() {
    let rules = Rules::usual().unwrap().set;
    let name = "Kaiserlich-Königliches Infanterieregiment Hoch- und Deutschmeister Nummer Vier";
    let army = Army::of(name, parse_line(&format!("{name}: 70 elite machine guns"), &rules).unwrap());
    for paper in [Paper::A4, Paper::Letter] {
        let roster = Printable::of_army(&army, rules.clone())
            .document(Sheet::Roster, PrintOptions { paper, ..PrintOptions::default() })
            .unwrap();
        assert_tidy(&roster);
        assert_eq!(words(&roster).matches("Machine gun").count(), 70);
        assert!(words(&roster).contains("Vier 70") && words(&roster).contains("continued"));
    }
}

#[test]
fn letters_that_the_fonts_lack_get_a_warning() {
    let folder = Folder::new();
    for (name, is_warned) in [("Лейб-гвардия Σπάρτη Łódź", false), ("Guard \u{50000}", true)] {
        folder.write("a.csv", format!("Unit,Type\n{name},Infantry\n"));
        let output = folder.run("print roster a.csv -o a.pdf");
        assert_eq!((output.status.success(), !output.stderr.is_empty()), (true, is_warned), "{name}");
    }
}

const LONG: &str = "Kaiserlich-Königliches Infanterieregiment Hoch- und Deutschmeister Лейб-гвардия Σπάρτη";

#[track_caller]
fn assert_every_sheet_is_tidy(printable: &Printable) {
    for (sheet, paper) in printable.sheets().into_iter().flat_map(|sheet| [(sheet, Paper::A4), (sheet, Paper::Letter)])
    {
        let sizes = if matches!(sheet, Sheet::Rules | Sheet::Campaign) {
            &[SheetSize::Page, SheetSize::A5, SheetSize::Card][..]
        } else {
            &[SheetSize::Page]
        };
        let usual = PrintOptions { paper, ..PrintOptions::default() };
        let long = (sheet == Sheet::Pack).then_some(PrintOptions { length: PackLength::Long, ..usual });
        for options in sizes.iter().map(|&size| PrintOptions { size, ..usual }).chain(long) {
            let document = printable.document(sheet, options).unwrap();
            assert!(!document.pages.is_empty(), "{}: {sheet:?}", printable.name);
            assert_tidy(&document);
        }
    }
}

pub fn battle_of(single: SingleBattle) -> Printable {
    let arrangement = single.arrangement(Pair::default(), false, Seed(1)).unwrap();
    Printable::of_battle(arrangement.engagement.into(), arrangement.rules.set)
}

#[test]
fn every_sheet_of_every_rule_set_is_tidy_with_long_names() {
    for id in listings(FileKind::Rules)
        .iter()
        .step_by(crate::support::amount(3, 1))
        .map(|listed| listed.id)
        .chain(["portable+cards+fog"])
    {
        let rules = Rules::find(id).unwrap();
        let army = |id: &str| {
            let mut army = Army { name: format!("{LONG} {id}"), ..find_army(id, Some(&rules)).unwrap().army };
            for formation in &mut army.formations {
                formation.name = format!("{LONG} {}", formation.name);
                formation.units.iter_mut().for_each(|unit| unit.name = format!("{LONG} {}", unit.name));
            }
            army
        };
        assert_every_sheet_is_tidy(&Printable::of_army(&army("legion"), rules.set.clone()));
        assert_every_sheet_is_tidy(&battle_of(
            SingleBattle::between(Pair::new(army("field-force"), army("frontier-host")), rules.clone(), None).unwrap(),
        ));
    }
}

#[test]
fn every_sheet_of_every_scenario_and_campaign_is_tidy() {
    for listed in listings(FileKind::Scenarios) {
        let (scenario, rules) = scenario(&Source::find(FileKind::Scenarios, listed.id, None).unwrap()).unwrap();
        assert_every_sheet_is_tidy(&battle_of(SingleBattle::of(scenario, rules).unwrap()));
    }
    for listed in listings(FileKind::Campaigns) {
        let view = View::unplayed(Template::find(listed.id).unwrap(), None, Seed(1)).unwrap();
        assert_every_sheet_is_tidy(&Printable::of_campaign(&view, view.rules().clone()));
    }
}

#[test]
fn a_square_measures_what_was_asked_for() {
    let printable = Printable::of_rules(Rules::usual().unwrap().set).on(Ground::open("6x6".parse().unwrap()), Seed(0));
    for (size, points) in [("8cm", 8.0 / 2.54 * 72.0), ("2in", 144.0)] {
        let options = PrintOptions { area: Some(Length::parse(size, Length::CM).unwrap()), ..PrintOptions::default() };
        let page = &printable.document(Sheet::Board, options).unwrap().pages[0];
        let is_it = |rect: Rect| (rect.width - points).abs() < 0.05 && (rect.height - points).abs() < 0.05;
        assert!(page.shapes.iter().map(Shape::bounds).any(is_it), "{size}");
    }
}

#[test]
fn every_kind_of_sheet_is_on_the_command_line() {
    let folder = Folder::new();
    let lines = [
        "roster agincourt",
        "cards legion",
        "counters field-force --frontage 2in --depths 25 --blanks 0",
        "chits field-force frontier-host --rules portable+cards",
        "deck franco-prussian-1810",
        "pack laurania --seed 1",
        "pack legion gauls --seed 1 --long",
        "counters portable-3x3",
        "board 3x3 --size 8cm --terrain two-d10 --seed 1",
        "board --board 6x6 --size 30mm --mono",
    ];
    for line in lines {
        assert!(folder.json(&format!("print {line} --paper letter -o a.pdf"))["pages"].as_u64() >= Some(1));
        assert!(folder.read("a.pdf").starts_with(b"%PDF"));
    }
    folder.refused("print pack legion -o b.pdf", &["one battle"]);
    folder.refused("print board 8x8 --size 1mm -o b.pdf", &["15 mm"]);
    folder.refused("print counters legion --depths 20,30 -o b.pdf", &["or three"]);
    assert_eq!(folder.names(), ["a.pdf"]);
}

#[test]
fn a_battle_pack_says_whose_each_force_is() {
    let mut table = Table::war(&[], None);
    let view = table.play("1 2 2 march:1st-army:n 4 march:i-corps:n").session.view();
    let printable = Printable::of_campaign(view, view.rules().clone());
    let [short, long] = [PackLength::Short, PackLength::Long]
        .map(|length| words(&printable.document(Sheet::Pack, PrintOptions { length, ..Default::default() }).unwrap()));
    for force in ["Valmont’s I Corps", "Ostrau’s 1st Army"] {
        assert_eq!(short.matches(force).count(), 2, "at its end of the map and on its roster: {short}");
        assert_eq!(long.matches(force).count(), 4, "on its card, its end of the map, its roster and the slip: {long}");
    }
}
