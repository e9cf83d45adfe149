//! Turns a picture's colours from those of its ICC profile into sRGB, which is what a picture with none is taken for.

use std::sync::Arc;

use image::{DynamicImage, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

/// What a picture's numbers stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channels {
    Grey,
    Colour,
    Inks,
}

pub(super) struct ToSrgb {
    layout: Layout,
    transform: Arc<Transform8BitExecutor>,
}

impl ToSrgb {
    /// `None` if the profile is damaged or is for another kind of picture. Viewers ignore such a one, too.
    pub fn new(icc: &[u8], channels: Channels) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(icc).ok()?;
        let layout = match (profile.color_space, channels) {
            (DataColorSpace::Gray, Channels::Grey) => Layout::GrayAlpha,
            (DataColorSpace::Rgb, Channels::Grey | Channels::Colour) => Layout::Rgba,
            // moxcms takes four inks under this name.
            (DataColorSpace::Cmyk, Channels::Inks) => Layout::Rgba,
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgba, TransformOptions::default()).ok()?;
        Some(Self { layout, transform })
    }

    pub fn convert(&self, picture: DynamicImage) -> Result<DynamicImage, moxcms::CmsError> {
        let mut converted = RgbaImage::new(picture.width(), picture.height());
        let source = match self.layout {
            Layout::GrayAlpha => picture.into_luma_alpha8().into_raw(),
            _ => picture.into_rgba8().into_raw(),
        };
        self.transform.transform(&source, &mut converted)?;
        Ok(converted.into())
    }
}
