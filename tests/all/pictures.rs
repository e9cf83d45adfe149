//! Photographs and map pictures: their colours, and files that are cut short.
//!
//! In `tests/data/pictures`, each `cyan` is solid cyan ink. `cyan-press.jpg` has a profile made up for these tests.

use std::sync::Arc;

use adjutant::internals::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage};
use moxcms::ColorProfile;
use zune_jpeg::zune_core::bytestream::ZCursor;

use crate::support::{Folder, data, edited};

const BRICK: [u8; 3] = [200, 90, 60];
/// By the primaries and curves in the standards for Adobe RGB (1998), Display P3 and sRGB.
const BRICK_FROM_ADOBE: [u8; 3] = [228, 90, 56];
const BRICK_FROM_P3: [u8; 3] = [216, 81, 49];
const PURE_CYAN: [u8; 3] = [0, 255, 255];
/// As the profile's table gives it.
const PRESS_CYAN: [u8; 3] = [60, 174, 239];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(data("pictures").join(name)).unwrap()
}

fn brick() -> DynamicImage {
    RgbImage::from_pixel(48, 32, Rgb(BRICK)).into()
}

fn grey() -> DynamicImage {
    GrayImage::from_pixel(48, 32, Luma([128])).into()
}

fn encoded(picture: DynamicImage, format: ImageFormat, icc: Vec<u8>) -> Vec<u8> {
    fn write(picture: DynamicImage, mut encoder: impl ImageEncoder, icc: Vec<u8>) {
        if !icc.is_empty() {
            encoder.set_icc_profile(icc).unwrap();
        }
        picture.write_with_encoder(encoder).unwrap();
    }
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Png => write(picture, PngEncoder::new(&mut bytes), icc),
        ImageFormat::WebP => write(picture, WebPEncoder::new_lossless(&mut bytes), icc),
        _ => write(picture, JpegEncoder::new_with_quality(&mut bytes, 100), icc),
    }
    bytes
}

fn in_adobe_rgb(format: ImageFormat) -> Vec<u8> {
    encoded(brick(), format, ColorProfile::new_adobe_rgb().encode().unwrap())
}

/// Busy enough that most of the file is pixels.
fn speckled(format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(96, 64, |x, y| Rgb([x * y, x * x + y, x + y * y].map(|level| (level * 37) as u8)));
    encoded(picture.into(), format, Vec::new())
}

fn first_half(bytes: &[u8]) -> Vec<u8> {
    bytes[..bytes.len() / 2].to_vec()
}

/// The standard allows nothing between two headers, but some cameras leave a gap.
fn with_a_gap(jpeg: &[u8]) -> Vec<u8> {
    let end_of_first = 4 + usize::from(u16::from_be_bytes([jpeg[4], jpeg[5]]));
    [&jpeg[..end_of_first], &[0; 9], &jpeg[end_of_first..]].concat()
}

#[track_caller]
fn assert_near(found: [u8; 3], wanted: [u8; 3], case: &str) {
    assert!((0..3).all(|channel| found[channel].abs_diff(wanted[channel]) <= 4), "{case}: {found:?}, not {wanted:?}");
}

/// It must be a whole JPEG with three channels and no profile, since that is what a PDF is told.
#[track_caller]
fn colour_of(jpeg: &[u8]) -> [u8; 3] {
    let mut decoder = zune_jpeg::JpegDecoder::new(ZCursor::new(jpeg));
    let pixels = decoder.decode().unwrap();
    assert_eq!((decoder.info().unwrap().components, decoder.icc_profile()), (3, None));
    assert!(jpeg.ends_with(&[0xFF, 0xD9]));
    [pixels[0], pixels[1], pixels[2]]
}

fn write_design(folder: &Folder, picture: &[u8]) {
    let scenery = "[map.scenery]\npicture = 'map.jpg'\nextent = [-0.6, -0.6, 4.6, 2.6]";
    folder.write("war.toml", edited(FileKind::Campaigns, "hare-and-hounds", &[("[map.scenery]", scenery)]));
    folder.write("map.jpg", picture);
}

fn map_in_pdf(folder: &Folder, source: &str) -> Vec<u8> {
    folder.json(&format!("print map {source} -o map.pdf"));
    let pdf = lopdf::Document::load_mem(&folder.read("map.pdf")).unwrap();
    let mut streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    streams.find(|stream| stream.dict.has(b"ColorSpace")).unwrap().content.clone()
}

/// Version 0.1 kept a design's JPEG in the war just as it found it.
fn war_holding(jpeg: Vec<u8>) -> Folder {
    let folder = Folder::new();
    write_design(&folder, &encoded(brick(), ImageFormat::Jpeg, Vec::new()));
    let mut template = Template::read(Source::open(&folder.path("war.toml")).unwrap()).unwrap();
    Arc::make_mut(template.picture.as_mut().unwrap()).jpeg = jpeg;
    Session::create(&folder.path("war.adjutant"), template, None, &[], Seed(1)).unwrap();
    folder
}

#[test]
fn a_photograph_is_kept_in_srgb_whatever_it_came_in() {
    let p3 = ColorProfile::new_display_p3().encode().unwrap();
    let linear_grey = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let cases = [
        ("adobe.jpg", in_adobe_rgb(ImageFormat::Jpeg), BRICK_FROM_ADOBE),
        ("adobe.png", in_adobe_rgb(ImageFormat::Png), BRICK_FROM_ADOBE),
        ("adobe.webp", in_adobe_rgb(ImageFormat::WebP), BRICK_FROM_ADOBE),
        ("p3.jpg", encoded(brick(), ImageFormat::Jpeg, p3.clone()), BRICK_FROM_P3),
        ("p3-clear.png", encoded(image::RgbaImage::new(8, 8).into(), ImageFormat::Png, p3), [255; 3]),
        ("half-the-light.jpg", encoded(grey(), ImageFormat::Jpeg, linear_grey.clone()), [188; 3]),
        ("press.jpg", fixture("cyan-press.jpg"), PRESS_CYAN),
        ("no-profile.jpg", encoded(brick(), ImageFormat::Jpeg, Vec::new()), BRICK),
        ("damaged-profile.jpg", encoded(brick(), ImageFormat::Jpeg, vec![7; 300]), BRICK),
        ("wrong-profile.jpg", encoded(brick(), ImageFormat::Jpeg, linear_grey), BRICK),
    ];
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    for (name, bytes, wanted) in cases {
        folder.write(name, bytes);
        folder.json(&format!("note w --photo {name}"));
        let session = Session::open(&folder.path("w")).unwrap();
        let newest = session.notes().unwrap().pop().unwrap();
        assert_near(colour_of(&session.photograph(newest.id).unwrap().jpeg), wanted, name);
    }
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    let (jpeg, progressive) = (speckled(ImageFormat::Jpeg), fixture("progressive.jpg"));
    let last_pass = progressive.windows(2).rposition(|mark| mark == [0xFF, 0xDA]).unwrap();
    let cases = [
        ("half.jpg", first_half(&jpeg)),
        ("nearly.jpg", jpeg[..jpeg.len() - 60].to_vec()),
        ("closed.jpg", [first_half(&jpeg), vec![0xFF, 0xD9]].concat()),
        ("zeros.jpg", [first_half(&jpeg), vec![0; jpeg.len() / 2]].concat()),
        ("gap.jpg", first_half(&with_a_gap(&jpeg))),
        ("progressive.jpg", first_half(&progressive)),
        ("blurred.jpg", progressive[..last_pass].to_vec()),
        ("half.png", first_half(&speckled(ImageFormat::Png))),
        ("half.webp", first_half(&speckled(ImageFormat::WebP))),
    ];
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    for (name, bytes) in cases {
        folder.write(name, bytes);
        folder.refused(&format!("note w --photo {name}"), &[name, "cut short"]);
    }
}

#[test]
fn a_cameras_harmless_oddities_are_accepted() {
    let jpeg = speckled(ImageFormat::Jpeg);
    let folder = Folder::new();
    folder.json("new hare-and-hounds w --seed 1");
    folder.write("motion.jpg", [&jpeg[..], b"\0\0\0\x18ftypmp42 and a film"].concat());
    folder.write("second.jpg", [jpeg.clone(), first_half(&jpeg)].concat());
    folder.write("gap.jpg", with_a_gap(&jpeg));
    folder.write("unended.jpg", &jpeg[..jpeg.len() - 2]);
    folder.write("progressive.jpg", fixture("progressive.jpg"));
    let notes = folder.json("note w --photo motion.jpg second.jpg gap.jpg unended.jpg progressive.jpg");
    assert_eq!(notes.as_array().unwrap().len(), 5);
}

#[test]
fn a_map_picture_that_is_cut_short_is_refused() {
    let folder = Folder::new();
    write_design(&folder, &first_half(&speckled(ImageFormat::Jpeg)));
    for line in
        ["check war.toml", "new war.toml w", "print map war.toml -o a.pdf", "share war.toml -o a.adjutant-design"]
    {
        folder.refused(line, &["map.jpg", "cut short"]);
    }
    let mut draft = Draft::open(&folder.path("war.toml")).unwrap();
    let fault = draft.lay_picture(&folder.path("map.jpg"), &folder.path("")).unwrap_err();
    assert!(fault.to_string().contains("cut short"));
}

#[test]
fn a_map_picture_prints_in_its_own_colours() {
    let cases = [
        ("CMYK", fixture("cyan-cmyk.jpg"), PURE_CYAN),
        ("YCCK", fixture("cyan-ycck.jpg"), PURE_CYAN),
        ("grey", encoded(grey(), ImageFormat::Jpeg, Vec::new()), [128; 3]),
        ("Adobe RGB", in_adobe_rgb(ImageFormat::Jpeg), BRICK_FROM_ADOBE),
    ];
    let folder = Folder::new();
    for (name, jpeg, wanted) in cases {
        write_design(&folder, &jpeg);
        assert_near(colour_of(&map_in_pdf(&folder, "war.toml")), wanted, name);
    }
}

#[test]
fn a_war_that_already_holds_such_a_map_prints_right() {
    let cases = [
        ("CMYK", fixture("cyan-cmyk.jpg"), PURE_CYAN),
        ("Adobe RGB", in_adobe_rgb(ImageFormat::Jpeg), BRICK_FROM_ADOBE),
    ];
    for (name, jpeg, wanted) in cases {
        let folder = war_holding(jpeg);
        assert_near(colour_of(&map_in_pdf(&folder, "war.adjutant")), wanted, name);

        folder.json("print map war.adjutant -o map.svg");
        let svg = folder.text("map.svg");
        let base64 = svg.split("base64,").nth(1).unwrap().split('"').next().unwrap();
        assert_near(colour_of(&BASE64_STANDARD.decode(base64).unwrap()), wanted, name);

        folder.json("print map war.adjutant -o map.png");
        assert_near(image::open(folder.path("map.png")).unwrap().into_rgb8()[(60, 60)].0, wanted, name);
    }
}

#[test]
fn a_war_or_a_shared_design_that_already_holds_half_a_map_still_opens() {
    let whole = encoded(RgbImage::from_pixel(480, 320, Rgb(BRICK)).into(), ImageFormat::Jpeg, Vec::new());
    let folder = war_holding(first_half(&whole));
    let enclosed = format!("\n[enclosed]\n'map.jpg' = '{}'\n", BASE64_STANDARD.encode(first_half(&whole)));
    folder.write("war.adjutant-design", folder.text("war.toml") + &enclosed);
    for source in ["war.adjutant", "war.adjutant-design"] {
        assert_near(colour_of(&map_in_pdf(&folder, source)), BRICK, source);
    }
}
