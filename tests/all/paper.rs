//! What a PDF says of itself, the paper that it is on, and letters that the built-in fonts lack.

use adjutant::internals::FileKind;
use egui::epaint::text::{FallbackRequest, FontFamily, FontProvider};
use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object, decode_text_string};

use crate::support::{Folder, edited};

const A4_WIDTH: f32 = 210.0 / 25.4 * 72.0;
const LETTER_WIDTH: f32 = 8.5 * 72.0;
/// Unicode has put nothing here, so no font has it.
const IN_NO_FONT: char = '\u{50000}';

/// Runs a command with only these settings of the locale and the date, and reads the PDF that it makes.
fn pdf_with(folder: &Folder, line: &str, settings: &[(&str, &str)]) -> Document {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_adjutant"));
    for name in ["LC_ALL", "LC_PAPER", "LANG", "SOURCE_DATE_EPOCH"] {
        command.env_remove(name);
    }
    command.current_dir(folder.path("")).env("ADJUTANT_HOME", folder.path("")).envs(settings.iter().copied());
    command.args(line.split(' ')).args(["-o", "out.pdf"]).assert().success();
    Document::load_mem(&folder.read("out.pdf")).unwrap()
}

fn pdf(folder: &Folder, line: &str) -> Document {
    pdf_with(folder, line, &[("LC_ALL", "C")])
}

fn info(pdf: &Document) -> &Dictionary {
    pdf.get_dictionary(pdf.trailer.get(b"Info").unwrap().as_reference().unwrap()).unwrap()
}

fn date(pdf: &Document, key: &str) -> String {
    decode_text_string(info(pdf).get(key.as_bytes()).unwrap()).unwrap()
}

/// Each with its level, from 1, and its page, from 1.
fn bookmarks(pdf: &Document) -> Vec<(String, usize, usize)> {
    pdf.get_toc().unwrap().toc.into_iter().map(|entry| (entry.title, entry.level, entry.page)).collect()
}

fn warnings(folder: &Folder, line: &str) -> String {
    let output = folder.run(line);
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{line}: {said}");
    said.lines().filter(|line| line.starts_with("Warning")).collect()
}

fn design_with_a_town(folder: &Folder, name: &str) {
    folder.write("war.toml", edited(FileKind::Campaigns, "hare-and-hounds", &[("Ashcombe", name)]));
}

fn has_a_font_for(letter: &str) -> bool {
    let request = FallbackRequest { cluster: letter, family: &FontFamily::Proportional };
    egui_system_font_provider::SystemFontProvider::new().font_for(&request).is_some()
}

#[test]
fn a_pdf_is_dated_when_it_was_made_and_claims_no_standard() {
    let folder = Folder::new();
    let now = || chrono::Utc::now().format("D:%Y%m%d%H%M%SZ").to_string();
    let before = now();
    let made = pdf(&folder, "print roster legion");
    let meanwhile = before..=now();
    assert!(meanwhile.contains(&date(&made, "CreationDate")) && meanwhile.contains(&date(&made, "ModDate")));
    assert!(info(&made).iter().all(|(key, _)| !key.starts_with(b"GTS_")));
    assert!(!made.catalog().unwrap().has(b"Metadata") && !made.catalog().unwrap().has(b"OutputIntents"));

    let fixed = pdf_with(&folder, "print roster legion", &[("SOURCE_DATE_EPOCH", "1000000000")]);
    assert_eq!(date(&fixed, "CreationDate"), "D:20010909014640Z");
}

#[test]
fn the_paper_is_the_regions_own_unless_one_is_chosen() {
    let folder = Folder::new();
    folder.json("new battle-log w --seed 1");
    let roster = "print roster legion";
    let mut cases = vec![
        (roster, vec![("LC_ALL", "en_US.UTF-8"), ("LC_PAPER", "en_GB.UTF-8")], LETTER_WIDTH),
        (roster, vec![("LC_ALL", ""), ("LC_PAPER", "de_DE.UTF-8"), ("LANG", "en_US.UTF-8")], A4_WIDTH),
        ("print roster legion --paper a4", vec![("LC_ALL", "en_US.UTF-8")], A4_WIDTH),
        ("print roster legion --paper letter", vec![("LC_ALL", "en_GB.UTF-8")], LETTER_WIDTH),
        ("terrain two-d10 --seed 1", vec![("LC_PAPER", "fr_CA.UTF-8")], LETTER_WIDTH),
        ("export w --format pdf", vec![("LC_PAPER", "es_MX.UTF-8")], LETTER_WIDTH),
    ];
    if cfg!(target_os = "linux") {
        cases.push((roster, vec![("LANG", "en_PH.UTF-8")], LETTER_WIDTH));
    }
    for (line, settings, wanted) in cases {
        let pdf = pdf_with(&folder, line, &settings);
        let page = pdf.get_dictionary(pdf.page_iter().next().unwrap()).unwrap();
        let width = page.get(b"MediaBox").unwrap().as_array().unwrap()[2].as_float().unwrap();
        assert!((width - wanted).abs() < 1.0, "{line} under {settings:?}: {width}");
    }
}

#[test]
fn only_what_is_at_true_scale_asks_not_to_be_shrunk() {
    let folder = Folder::new();
    for (sheet, is_true_scale) in [
        ("board 3x3", true),
        ("counters legion", true),
        ("cards legion", true),
        ("chits legion", true),
        ("deck franco-prussian-1810", true),
        ("qrs portable-3x3 --size card", true),
        ("map hare-and-hounds --poster", true),
        ("qrs portable-3x3", false),
        ("roster legion", false),
    ] {
        let pdf = pdf(&folder, &format!("print {sheet}"));
        let preferences = pdf.catalog().unwrap().get(b"ViewerPreferences").and_then(Object::as_dict);
        let scaling = preferences.and_then(|all| all.get(b"PrintScaling")).and_then(Object::as_name).ok();
        assert_eq!(scaling, is_true_scale.then_some(&b"None"[..]), "{sheet}");
        assert!(pdf.version.as_str() >= "1.6", "PrintScaling came in PDF 1.6");
    }
}

#[test]
fn the_book_has_a_bookmark_at_each_chapter() {
    let folder = Folder::new();
    folder.json("new franco-prussian-1810-chain w --seed 1");
    folder.json("play w --turns 2");
    let book = pdf(&folder, "print diary w");
    let marks = bookmarks(&book);
    for (start, level) in [("Turn 1", 1), ("Turn 2", 1), ("The battles", 2)] {
        let (_, own_level, page) = marks.iter().find(|mark| mark.0.starts_with(start)).expect(start);
        let words = book.extract_text(&[*page as u32]).unwrap().to_lowercase();
        assert!(*own_level == level && words.contains(&start.to_lowercase()), "{start} in {marks:?}: {words}");
    }
}

#[test]
fn a_pack_and_a_set_of_maps_have_a_bookmark_at_each_part() {
    let folder = Folder::new();
    let pack = bookmarks(&pdf(&folder, "print pack legion gauls --seed 1 --long"));
    assert_eq!(pack.iter().map(|mark| mark.2).collect::<Vec<_>>(), [1, 2, 3, 4, 5], "{pack:?}");
    assert_eq!([&pack[0].0, &pack[3].0, &pack[4].0], ["Briefing", "Quick reference", "Result slip"]);
    let maps = bookmarks(&pdf(&folder, "terrain two-d10 --seed 7 --count 2"));
    assert_eq!(maps, [("Seed 7".to_owned(), 1, 1), ("Seed 8".to_owned(), 1, 2)]);
}

#[test]
fn a_letter_that_no_font_has_is_warned_of_by_every_route() {
    let folder = Folder::new();
    design_with_a_town(&folder, &format!("Ash{IN_NO_FONT}"));
    folder.json("new war.toml w --seed 1");
    let terrain = format!("terrain two-d10 --seed 1 --paint B2=wood --name B2=Ash{IN_NO_FONT}");
    folder.write(
        "fight.toml",
        edited(FileKind::Scenarios, "laurania", &[("name = \"", &format!("name = \"{IN_NO_FONT}"))]),
    );
    for line in [
        "print map w -o a.png",
        "print map w -o a.svg",
        "print map w -o a.pdf",
        "print diary w -o a.pdf",
        "export w --format html -o site",
        &format!("{terrain} -o a.png"),
        &format!("{terrain} -o a.pdf"),
        &format!("{terrain} --sheet --count 2 -o a.svg"),
        "lab fight.toml --runs 1 --seed 1 -o a.svg",
    ] {
        assert!(warnings(&folder, line).contains(IN_NO_FONT), "{line}");
    }
}

#[test]
fn a_script_that_must_be_shaped_is_warned_of() {
    let folder = Folder::new();
    for name in ["حلب", "עכו", "दिल्ली"] {
        design_with_a_town(&folder, name);
        assert!(warnings(&folder, "print map war.toml -o a.pdf").contains(name.chars().next().unwrap()), "{name}");
    }
}

#[test]
fn chinese_is_drawn_in_a_system_font_or_else_warned_of() {
    let folder = Folder::new();
    let has_font = has_a_font_for("北");
    let [north, south] = ["北京", "南京"].map(|name| {
        design_with_a_town(&folder, name);
        for file in ["a.png", "a.pdf"] {
            assert_eq!(warnings(&folder, &format!("print map war.toml -o {file}")).is_empty(), has_font, "{file}");
        }
        let pdf = Document::load_mem(&folder.read("a.pdf")).unwrap();
        let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
        let outlines = streams.filter(|stream| stream.dict.has(b"BBox")).map(|stream| stream.content.clone());
        (folder.read("a.png"), outlines.collect::<std::collections::BTreeSet<_>>())
    });
    // With no font, both names are two question marks.
    assert_eq!((north.0 != south.0, north.1 != south.1), (has_font, has_font));
}

#[test]
fn a_name_in_chinese_can_be_found_in_a_pdf_that_stays_small() {
    let folder = Folder::new();
    folder.write("a.csv", "Unit,Type\n1st 近衛 Foot,Infantry\n");
    let pdf = pdf(&folder, "print roster a.csv");
    let page = Content::decode(&pdf.get_page_content(pdf.page_iter().next().unwrap())).unwrap();
    let spans = page.operations.iter().filter(|operation| operation.operator == "BDC");
    let said = spans.map(|span| decode_text_string(span.operands[1].as_dict().unwrap().get(b"ActualText").unwrap()));
    assert_eq!(said.map(Result::unwrap).collect::<Vec<_>>(), ["近衛"]);
    assert!(folder.read("out.pdf").len() < 1_000_000);
}
