//! Each kind of export, with awkward names in it, and what a failed one leaves behind.

use adjutant::internals::*;

use crate::journal::phone_photograph;
use crate::support::Folder;

const NOTE: &str = "# <script>alert(1)</script> | *bold* [link](x)";

/// A war with a battle in it, in which every name is trouble.
fn awkward() -> Folder {
    let folder = Folder::new();
    folder.json("new franco-prussian-1810-chain w --seed 1");
    for change in [
        "title '../<i>War</i> & \"peace\"'",
        "rename formation 'France/2nd Division' '<b>Guard</b>'",
        "rename unit '7th Light' =1+1",
        "rename side Prussia '@A|B_c_'",
    ] {
        folder.json(&format!("umpire w {change}"));
    }
    folder.json("play w --turns 2");
    folder.write("table.jpg", phone_photograph(80, 60));
    folder.json(&format!("note w '{NOTE}' --battle 1"));
    folder.json("note w '\" onload=\"x' --turn 1 --photo table.jpg");
    folder
}

fn pictures_in(html: &str) -> Vec<&str> {
    html.split("<img src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn html_keeps_names_as_text_and_has_a_map_for_each_turn_and_battle() {
    let folder = awkward();
    folder.json("export w --format html -o site");
    let (html, status) = (folder.text("site/index.html"), folder.json("status w"));
    assert!(
        html.contains("&lt;b&gt;Guard&lt;/b&gt;")
            && html.contains("&lt;script&gt;")
            && html.contains("&quot; onload=&quot;x")
    );
    assert!(["<b>", "<i>", "<script", "http", "<style", "\" onload"].iter().all(|mark| !html.contains(mark)));
    let (turns, battles) =
        (folder.json("diary w").as_array().unwrap().len(), status["battles"].as_array().unwrap().len());
    let (start, photograph, chart) = (1, 1, 1);
    assert_eq!(pictures_in(&html).len(), start + turns + battles + photograph + chart);
    assert!(
        pictures_in(&html).is_sorted()
            && pictures_in(&html)
                .iter()
                .all(|name| image::load_from_memory(&folder.read(&format!("site/{name}"))).is_ok())
    );
}

#[test]
fn a_blog_post_has_inline_styles_and_numbered_pictures() {
    let folder = awkward();
    folder.json("export w --format blog --battle 1 -o post");
    let html = folder.text("post/post.html");
    assert!(
        html.contains("[Picture 01.jpg]")
            && folder.path("post/01.jpg").exists()
            && html.contains(">=1+1</td>")
            && !html.contains("<b>")
    );
    assert!(!html.contains("<td>") && !html.contains("class=") && html.matches("<table style=").count() == 3);
}

#[test]
fn markdown_keeps_names_as_text_and_links_its_pictures() {
    let folder = awkward();
    folder.json("export w --format markdown --battle 1 -o 'my war.md'");
    let text = folder.text("my war.md");
    for wanted in [
        "&lt;b&gt;Guard&lt;/b&gt;",
        "@A\\|B\\_c\\_",
        "| \\=1+1 |",
        "> \\# &lt;script&gt;",
        "\\*bold\\* \\[link\\](x)",
        "](my%20war-pictures/01.jpg)",
    ] {
        assert!(text.contains(wanted), "{wanted} in {text}");
    }
    assert!(!text.contains('<') && folder.path("my war-pictures/01.jpg").exists());
}

#[test]
fn no_csv_cell_is_a_formula_and_json_has_the_names_exactly() {
    let folder = awkward();
    folder.json("export w --format csv -o tables");
    folder.json("export w --format csv --table units -o units.csv");
    assert_eq!(folder.read("units.csv"), folder.read("tables/units.csv"));
    let cells = |name: &str| -> Vec<String> {
        let rows = csv::Reader::from_path(folder.path(&format!("tables/{name}.csv"))).unwrap().into_records();
        rows.flat_map(|row| row.unwrap().iter().map(str::to_owned).collect::<Vec<_>>()).collect()
    };
    let all: Vec<String> =
        ["battles", "units", "moves", "strengths", "diary", "games"].into_iter().flat_map(cells).collect();
    assert!(
        all.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@']))
            && ["'=1+1", "'@A|B_c_", "<b>Guard</b>"].iter().all(|cell| all.contains(&cell.to_string()))
    );
    folder.json("export w --format json -o all.json");
    let json: serde_json::Value = serde_json::from_slice(&folder.read("all.json")).unwrap();
    assert!(
        json["name"] == "../<i>War</i> & \"peace\""
            && json["notes"][0]["text"] == NOTE
            && json["notes"][1]["jpeg"].as_str().unwrap().starts_with("/9j/")
    );
    assert!(
        json["units"].as_array().unwrap().iter().any(|unit| unit["name"] == "=1+1")
            && json["battles"][0]["facts"].as_array().unwrap().len() > 10
    );
}

#[test]
fn the_book_has_the_names_and_keeps_within_its_margins() {
    let folder = awkward();
    folder.json(&format!("note w '{}' --turn 2", "Unbroken".repeat(60)));
    let article = Session::open(&folder.path("w")).unwrap().article(Scope::War, Pictures::All, &|_, _| {}).unwrap();
    for paper in [Paper::A4, Paper::Letter] {
        let book = book(&article, "Campaign diary", paper);
        let texts = || book.pages.iter().flat_map(|page| page.texts());
        assert!(texts().any(|text| text.text.contains("<b>Guard</b>")) && book.plates.len() == article.pictures.len());
        assert!(texts().all(|text| text.start().x > 40.0
            && text.start().x + text.style.width(&text.text) < paper.size().x - 40.0
            && text.at.y < paper.size().y - 40.0));
    }
    folder.json("print diary w -o book.pdf");
    assert!(folder.read("book.pdf").starts_with(b"%PDF"));
}

#[test]
fn a_book_holds_each_photograph_whole() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    for (name, shade) in [("dark.png", 40), ("light.png", 200)] {
        image::RgbImage::from_pixel(60, 40, image::Rgb([shade; 3])).save(folder.path(name)).unwrap();
    }
    folder.json("note w --photo dark.png light.png");
    folder.json("print diary w -o book.pdf");
    let session = Session::open(&folder.path("w")).unwrap();
    let book = lopdf::Document::load(folder.path("book.pdf")).unwrap();
    let streams: Vec<_> = book.objects.values().filter_map(|object| object.as_stream().ok()).collect();
    let notes = session.notes().unwrap();
    assert_eq!(notes.len(), 2);
    for note in notes {
        let jpeg = session.photograph(note.id).unwrap().jpeg;
        assert_eq!(streams.iter().filter(|stream| stream.content == jpeg).count(), 1);
    }
}

#[test]
fn a_failed_export_says_why_and_leaves_nothing() {
    let folder = Folder::new();
    let start = folder.json("new snakes-and-ladders w --seed 1");
    std::fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/index.html", "my own");
    let before = folder.names();
    for format in ["html", "markdown", "csv", "json", "pdf", "blog"] {
        folder.refused(&format!("export w --format {format} -o w"), &["saved campaign"]);
        folder.refused(&format!("export w --format {format} -o nowhere/out.x"), &["no such file or folder"]);
    }
    folder.refused("export w --format html -o mine", &["index.html", "left as it is"]);
    folder.refused("export w --format html --turn 9 -o site", &["nothing for turn 9"]);
    assert_eq!(
        (folder.names(), folder.text("mine/index.html"), folder.json("status w")),
        (before, "my own".to_owned(), start)
    );
}

#[test]
fn every_kind_of_campaign_is_published_and_an_export_replaces_the_last() {
    let folder = Folder::new();
    for campaign in listings(FileKind::Campaigns).into_iter().step_by(crate::support::amount(5, 1)) {
        folder.json(&format!("new {0} {0} --seed 1", campaign.id));
        folder.json(&format!("play {} --turns 1", campaign.id));
        folder.json(&format!("export {} --format html -o site", campaign.id));
        let html = folder.text("site/index.html");
        assert_eq!(
            std::fs::read_dir(folder.path("site")).unwrap().count(),
            pictures_in(&html).len() + 2,
            "{}",
            campaign.id
        );
    }
}
