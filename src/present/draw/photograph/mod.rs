//! A photograph or a scan: turned upright, shrunk, put into sRGB, and stripped of where and when it was taken.

mod jpeg_file;
mod profile;

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::error::{DecodingError, ImageFormatHint};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use self::jpeg_file::JpegFile;
use self::profile::{Channels, ToSrgb};
use crate::engine::fault::{Fault, Result, refuse};
use crate::engine::picture::Picture;

/// The longest side of a photograph: enough for a blog, or for half a printed page.
pub const SNAPSHOT: u32 = 1600;
/// The longest side of a map, whose small print must be read when it is brought close.
pub const SCAN: u32 = 4096;
/// About 66 million pixels.
const MOST_UNPACKED: u64 = 200_000_000;
/// A map is made smaller until it is under this, so that a shared design can hold it.
const MOST_BYTES: usize = 1_900_000;
const QUALITY: u8 = 84;

/// A picture that a design names. One that is already as we would make it is taken as it is.
pub fn of_design(bytes: Vec<u8>, name: &str) -> Result<Picture> {
    match size_if_tidy(&bytes) {
        Some((width, height)) => Ok(Picture { jpeg: bytes, width, height }),
        None => tidied_if_whole(&bytes, name, SCAN),
    }
}

/// Version 0.1 could share a picture that was cut short. Whoever has that file has no other copy, so it still opens.
pub fn of_shared_design(bytes: Vec<u8>, name: &str) -> Result<Picture> {
    match size_if_tidy(&bytes) {
        Some((width, height)) => Ok(Picture { jpeg: bytes, width, height }),
        None => tidied(&bytes, name, SCAN),
    }
}

impl Picture {
    /// Whole and in sRGB, to put in a PDF or an SVG. A war begun in version 0.1 may hold a map that is neither.
    pub fn for_other_programs(&self) -> Result<Cow<'_, Picture>> {
        match size_if_tidy(&self.jpeg) {
            Some(_) => Ok(Cow::Borrowed(self)),
            None => tidied(&self.jpeg, "The map’s picture", SCAN).map(Cow::Owned),
        }
    }
}

fn size_if_tidy(bytes: &[u8]) -> Option<(u32, u32)> {
    let file = JpegFile::open(bytes)?;
    let (width, height) = file.size()?;
    let side = if bytes.len() <= MOST_BYTES { SCAN } else { SNAPSHOT };
    let is_tidy = width.max(height) <= side && file.is_plain() && !file.is_cut_short();
    is_tidy.then_some((width, height))
}

pub fn tidied_if_whole(bytes: &[u8], name: &str, side: u32) -> Result<Picture> {
    // This comes first, since it refuses what is too large to unpack.
    let picture = tidied(bytes, name, side)?;
    if JpegFile::open(bytes).is_some_and(|file| file.is_cut_short()) {
        refuse!("{name}: this picture is cut short, so part of it is missing. Copy or download it again.");
    }
    Ok(picture)
}

fn tidied(bytes: &[u8], name: &str, side: u32) -> Result<Picture> {
    let upright = unpacked(bytes, side).map_err(|error| {
        Fault::new(match error {
            _ if bytes.get(4..8) == Some(b"ftyp") => {
                "this is a HEIC or AVIF picture, or a video, which Adjutant cannot read. Open it in Photos or Preview, export it as JPEG, and add that. \
                 An iPhone takes JPEGs under Settings, Camera, Formats, Most Compatible."
            }
            ImageError::Unsupported(_) => "this is not a JPEG, PNG, WebP, GIF or BMP picture. Open it in a photo program, save a copy as JPEG, and add that.",
            ImageError::Limits(_) => "this picture has too many pixels. Export a smaller JPEG, and add that.",
            _ => "this picture is damaged or cut short. Copy it from the phone or camera again.",
        })
        .at(name)
    })?;
    let on_white = |pixel: &image::Rgba<u8>| {
        [0, 1, 2].map(|channel| 255 - (u16::from(255 - pixel[channel]) * u16::from(pixel[3]) / 255) as u8)
    };
    let picture = jpeg(upright.width(), upright.height(), upright.to_rgba8().pixels().flat_map(on_white).collect())?;
    let longest = picture.width.max(picture.height);
    match picture.jpeg.len() > MOST_BYTES && longest > SNAPSHOT {
        true => tidied(bytes, name, (longest * 3 / 4).max(SNAPSHOT)),
        false => Ok(picture),
    }
}

/// Upright, in sRGB, and shrunk to fit a square.
fn unpacked(bytes: &[u8], side: u32) -> image::ImageResult<DynamicImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MOST_UNPACKED);
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let file_in_inks = JpegFile::open(bytes).filter(JpegFile::is_in_inks);
    let channels = match file_in_inks {
        Some(_) => Channels::Inks,
        None if decoder.color_type().has_color() => Channels::Colour,
        None => Channels::Grey,
    };
    let to_srgb = decoder.icc_profile().ok().flatten().and_then(|icc| ToSrgb::new(&icc, channels));
    let mut picture = match (file_in_inks, &to_srgb) {
        (Some(file), Some(_)) => file.inks().ok_or_else(undecodable)?.into(),
        _ => DynamicImage::from_decoder(decoder)?,
    };
    if picture.width().max(picture.height()) > side {
        picture = picture.thumbnail(side, side);
    }
    if let Some(to_srgb) = to_srgb {
        picture = to_srgb.convert(picture).map_err(|_| undecodable())?;
    }
    picture.apply_orientation(orientation);
    Ok(picture)
}

fn undecodable() -> ImageError {
    ImageError::Decoding(DecodingError::from_format_hint(ImageFormatHint::Unknown))
}

/// From red, green and blue for each pixel.
pub fn jpeg(width: u32, height: u32, pixels: Vec<u8>) -> Result<Picture> {
    let mut jpeg = Vec::new();
    match RgbImage::from_raw(width, height, pixels).map(|image| {
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode(&image, width, height, image::ExtendedColorType::Rgb8)
    }) {
        Some(Ok(())) => Ok(Picture { jpeg, width, height }),
        _ => refuse!("A picture of {width} by {height} pixels could not be saved."),
    }
}

/// Shrunk to fit a square: its size, and red, green and blue for each pixel.
pub fn decoded(picture: &Picture, side: u32) -> Result<([usize; 2], Vec<u8>)> {
    let image = unpacked(&picture.jpeg, side).map_err(|_| Fault::new("This photograph is damaged."))?.into_rgb8();
    Ok(([image.width() as usize, image.height() as usize], image.into_raw()))
}
