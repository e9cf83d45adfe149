//! A photograph from a phone or a camera: turned upright, shrunk, and stripped of where and when it was taken.

use std::io::Cursor;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use super::disk::{MOST_BYTES, read_capped};
use crate::fault::{Fault, Result, refuse};
use crate::pages::Picture;

/// Enough for a blog, or for half a printed page.
const LONGEST_SIDE: u32 = 1600;
/// About 66 million pixels.
const MOST_UNPACKED: u64 = 200_000_000;
const QUALITY: u8 = 84;

pub fn photograph(path: &Path) -> Result<Picture> {
    tidied(&read(path)?, &path.display().to_string())
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = read_capped(path)?;
    if bytes.len() as u64 > MOST_BYTES {
        refuse!("{}: this is over {} MB. Export a smaller JPEG, and add that.", path.display(), MOST_BYTES >> 20);
    }
    Ok(bytes)
}

/// A picture that a design names. One that is already as we would make it is taken as it is.
pub(super) fn of_design(bytes: Vec<u8>, name: &str) -> Result<Picture> {
    let plain = image::codecs::jpeg::JpegDecoder::new(Cursor::new(&bytes)).ok().and_then(|mut decoder| {
        let is_plain =
            decoder.original_color_type() == image::ExtendedColorType::Rgb8 && decoder.exif_metadata().ok()?.is_none();
        Some(decoder.dimensions()).filter(|&(width, height)| is_plain && width.max(height) <= LONGEST_SIDE)
    });
    match plain {
        Some((width, height)) => Ok(Picture { jpeg: bytes, width, height }),
        None => tidied(&bytes, name),
    }
}

fn tidied(bytes: &[u8], name: &str) -> Result<Picture> {
    let upright = upright(bytes).map_err(|error| {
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
    jpeg(upright.width(), upright.height(), upright.to_rgba8().pixels().flat_map(on_white).collect())
}

fn upright(bytes: &[u8]) -> image::ImageResult<DynamicImage> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(MOST_UNPACKED);
    limits.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if picture.width().max(picture.height()) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    picture.apply_orientation(orientation);
    Ok(picture)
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
    let image = image::load_from_memory(&picture.jpeg).map_err(|_| Fault::new("This photograph is damaged."))?;
    let image = image.thumbnail(side.min(image.width()), side.min(image.height())).into_rgb8();
    Ok(([image.width() as usize, image.height() as usize], image.into_raw()))
}
