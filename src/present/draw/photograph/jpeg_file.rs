//! What the `image` crate does not tell of a JPEG: whether it is whole, and whether it is in printers' inks.

use image::RgbaImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::engine::fault::Result;

const END_MARK: [u8; 2] = [0xFF, 0xD9];

/// A JPEG whose headers can be read.
pub(super) struct JpegFile<'a> {
    bytes: &'a [u8],
    headers: JpegDecoder<ZCursor<&'a [u8]>>,
}

/// The caller limits the number of pixels.
fn lenient() -> DecoderOptions {
    DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX)
}

impl<'a> JpegFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let mut headers = JpegDecoder::new_with_options(ZCursor::new(bytes), lenient());
        headers.decode_headers().ok()?;
        Some(Self { bytes, headers })
    }

    pub fn size(&self) -> Option<(u32, u32)> {
        let info = self.headers.info()?;
        Some((info.width.into(), info.height.into()))
    }

    /// Every program shows it alike, and it does not say where it was taken.
    pub fn is_plain(&self) -> bool {
        self.headers.input_colorspace() == Some(ColorSpace::YCbCr)
            && self.headers.icc_profile().is_none()
            && self.headers.exif().is_none()
    }

    pub fn is_in_inks(&self) -> bool {
        matches!(self.headers.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
    }

    /// Cyan, magenta, yellow and black, in the places of red, green, blue and alpha.
    pub fn inks(&self) -> Option<RgbaImage> {
        let options = lenient().jpeg_set_out_colorspace(ColorSpace::CMYK);
        let mut inks = JpegDecoder::new_with_options(ZCursor::new(self.bytes), options).decode().ok()?;
        // A JPEG stores 255 for no ink.
        for ink in &mut inks {
            *ink = 255 - *ink;
        }
        let (width, height) = self.size()?;
        RgbaImage::from_raw(width, height, inks)
    }

    /// It unpacks every pixel to find out.
    pub fn is_cut_short(&self) -> bool {
        match self.unpack_strictly(self.bytes) {
            Ok(()) => false,
            Err(error) if error.is_recoverable_eof() => !self.lacks_only_its_end_mark(),
            // Cameras break the standard in harmless ways, so overlook that and ask only whether the data runs out.
            Err(_) => {
                let mut decoder = JpegDecoder::new_with_options(ZCursor::new(self.bytes), lenient());
                decoder.set_incremental_mode(true);
                decoder.decode().is_err_and(|error| error.is_recoverable_eof())
            }
        }
    }

    fn lacks_only_its_end_mark(&self) -> bool {
        // A progressive JPEG looks whole after any of its passes, and so do the zeros of an unfinished download.
        let is_progressive = self.headers.info().is_some_and(|info| info.sof.is_progressive());
        if is_progressive || self.bytes.ends_with(&[0; 16]) {
            return false;
        }
        self.unpack_strictly(&[self.bytes, &END_MARK].concat()).is_ok()
    }

    fn unpack_strictly(&self, bytes: &[u8]) -> Result<(), DecodeErrors> {
        let is_ycbcr = self.headers.input_colorspace() == Some(ColorSpace::YCbCr);
        let quickest = if is_ycbcr { ColorSpace::Luma } else { ColorSpace::RGB };
        let options = lenient().set_strict_mode(true).jpeg_set_out_colorspace(quickest);
        JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode().map(drop)
    }
}
