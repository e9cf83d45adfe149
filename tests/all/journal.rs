//! The diary's own words and the player's, photographs, service records and the story so far.

use std::io::Cursor;

use adjutant::internals::*;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage};
use serde_json::json;

use crate::support::{Folder, Table};

/// As a phone held upright saves it: on its side, red half first, with a tag that says to turn it clockwise.
pub fn phone_photograph(width: u32, height: u32) -> Vec<u8> {
    let (picture, mut bytes) = (
        RgbImage::from_fn(width, height, |x, _| Rgb(if x < width / 2 { [255, 0, 0] } else { [0, 0, 255] })),
        Vec::new(),
    );
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.write_image(&picture, width, height, image::ExtendedColorType::Rgb8).unwrap();
    bytes
}

#[test]
fn a_rewritten_sentence_stays_through_play_undo_and_a_what_if() {
    let folder = Folder::new();
    folder.json("new franco-prussian-1810 w --seed 1");
    folder.json("do w kh march:1st-division:l5 march:1st-division:m5");
    let sentence = folder.json("diary w")[0]["sentences"][1].clone();
    assert!(sentence["text"].as_str().unwrap().contains("1st Division"));
    folder.json(&format!("rewrite w {} 'Lucas slipped away by night.'", sentence["number"]));
    for line in ["do w march:1st-division:m6", "play w --turns 2", "undo w", "branch w --from 1"] {
        folder.json(line);
        let diary = folder.json("diary w")[0]["paragraphs"].to_string();
        assert!(
            diary.split_once("Lucas slipped away by night.").is_some_and(|(_, later)| later.contains("1st Division")),
            "{line}: {diary}"
        );
    }
    folder.json(&format!("rewrite w {}", sentence["number"]));
    assert!(!folder.json("diary w").to_string().contains("Lucas slipped"));
}

#[test]
fn the_diary_is_searched_with_its_notes_whatever_the_case_or_accents() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    folder.json("play w --turns 3");
    folder.json("note w 'The cat sat on the Jägers' --turn 2");
    let turns = |words: &str| {
        folder
            .json(&format!("diary w --search '{words}'"))
            .as_array()
            .unwrap()
            .iter()
            .map(|day| day["turn"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [turns("jagers CAT"), turns("ambassadors"), turns("wednesday"), turns("zeppelin")],
        [vec![2], vec![1], vec![3], vec![]]
    );
    assert_eq!(folder.json("undo w 3")["turn"], 1);
    assert_eq!(folder.json("notes w")[0]["text"], "The cat sat on the Jägers");
    assert_eq!(folder.json("notes w --delete 1"), json!([]));
}

#[test]
fn photographs_are_turned_upright_shrunk_and_kept_in_the_file() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    folder.write("IMG_1.JPG", phone_photograph(2400, 1800));
    let mut clear = Cursor::new(Vec::new());
    image::RgbaImage::new(30, 20).write_to(&mut clear, ImageFormat::Png).unwrap();
    folder.write("IMG_2.jpg", clear.into_inner());
    let notes = folder.json("note w 'The table' --unit Grenadiers --photo IMG_2.jpg IMG_1.JPG");
    assert_eq!(
        json!([notes[0]["photograph"], notes[0]["text"], notes[1]["photograph"]]),
        json!([[1200, 1600], "The table", [30, 20]])
    );
    std::fs::remove_file(folder.path("IMG_1.JPG")).unwrap();
    let session = Session::open(&folder.path("w")).unwrap();
    let [first, second] = [0, 1].map(|index| {
        image::load_from_memory(&session.photograph(session.notes().unwrap()[index].id).unwrap().jpeg)
            .unwrap()
            .into_rgb8()
    });
    assert!(first[(600, 100)][0] > 240 && first[(600, 1500)][2] > 240 && second[(5, 5)] == Rgb([255; 3]));
}

#[test]
fn a_picture_that_cannot_be_read_says_how_to_convert_it() {
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    folder.write("good.jpg", phone_photograph(40, 30));
    folder.write("IMG_3.HEIC", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    folder.write("notes.txt", "not a picture");
    folder.refused(
        "note w --photo good.jpg IMG_3.HEIC notes.txt",
        &["IMG_3.HEIC: this is a HEIC", "export it as JPEG", "notes.txt: this is not a JPEG"],
    );
    folder.refused("note w Later --battle 1", &["no battle 1"]);
    assert_eq!(folder.json("notes w"), json!([]));
}

#[test]
fn a_service_record_has_battles_losses_honours_and_a_fate() {
    let mut table = Table::campaign("chaco-war", &[("recovery = \"thirds\"", "recovery = \"none\"")], None);
    table.report(BattleResult::Attacker, [1, 4]).report(BattleResult::Defender, [3, 0]);
    let folder = &table.folder;
    folder.json("umpire war.adjutant honour 'Rifles 1' 'First over the wall'");
    let rifles = folder.json("service war.adjutant 'Rifles 1'");
    assert_eq!(
        json!([rifles["battles"][0]["result"], rifles["battles"][1]["result"], rifles["lost"], rifles["honours"]]),
        json!(["won", "lost", 1, ["Boquerón", "First over the wall"]])
    );
    assert_eq!(folder.json("service war.adjutant Garrison")["fate"], "Destroyed: Battle of Boquerón");
    let story = folder.json("story war.adjutant");
    assert!(
        story["due"].as_str().unwrap().starts_with("Nanawa")
            && story["events"].to_string().contains("beat")
            && story["standing"][1][0] == "Paraguay"
    );
}
