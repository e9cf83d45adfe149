//! The printed sheets, as laid out.

use adjutant::internals::*;

use crate::support::{Folder, Table};

pub fn words(document: &Document) -> String {
    let texts = document.pages.iter().flat_map(Drawing::texts);
    texts.map(|text| text.text.replace('\u{a0}', " ")).collect::<Vec<_>>().join(" ")
}

/// No text is within 10 mm of an edge, or on top of other text.
#[track_caller]
fn assert_tidy(document: &Document) {
    const TEN_MM: f32 = 28.3;
    for page in &document.pages {
        let span = |text: &Text| {
            let (start, size) = (text.start(), text.style.size);
            (start.x, start.x + text.style.width(&text.text), start.y - 0.7 * size, start.y + 0.15 * size)
        };
        let spans: Vec<_> = page.texts().map(|text| (span(text), &text.text)).collect();
        for (index, &((left, right, top, bottom), text)) in spans.iter().enumerate() {
            assert!(
                left >= TEN_MM && top >= TEN_MM && right <= page.width - TEN_MM && bottom <= page.height - TEN_MM,
                "{text}"
            );
            let overlapped = spans[..index]
                .iter()
                .find(|(other, _)| left < other.1 && other.0 < right && top < other.3 && other.2 < bottom);
            assert_eq!(overlapped, None, "{text}");
        }
    }
}

#[test]
fn each_reference_sheet_is_one_tidy_page_that_credits_its_author() {
    let author = |id: &str| match id.split('-').next().unwrap() {
        "dominion" => "Parker",
        "powder" => "Priestley",
        "die" => "Taylor",
        "own" => "yours",
        _ => "Cordery",
    };
    for (id, author) in listings(Kind::Rules).into_iter().map(|listed| (listed.id, author(listed.id))) {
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
    let sheet = |table: &Table| campaign_rosters(table.session.position(), table.session.position().rules(), Paper::A4);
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
        let roster = army_roster(&army, &rules, paper);
        assert_tidy(&roster);
        assert_eq!(words(&roster).matches("Machine gun").count(), 70);
        assert!(words(&roster).contains("Vier 70") && words(&roster).contains("continued"));
    }
}

#[test]
fn letters_that_the_fonts_lack_get_a_warning() {
    let folder = Folder::new();
    for (name, is_warned) in [("Лейб-гвардия Σπάρτη Łódź", false), ("近衛", true)] {
        folder.write("a.csv", format!("Unit,Type\n{name},Infantry\n"));
        let output = folder.run("print roster a.csv -o a.pdf");
        assert_eq!((output.status.success(), !output.stderr.is_empty()), (true, is_warned), "{name}");
    }
}
