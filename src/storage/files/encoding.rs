//! The ways of saving letters that a player may choose between, when a file's accents come out wrong.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum TextEncoding {
    Western,
    Mac,
    Dos,
    DosAmerican,
    CentralEuropean,
    Cyrillic,
    Greek,
    Turkish,
    Baltic,
}

impl TextEncoding {
    pub const ALL: [(TextEncoding, &str); 9] = [
        (Self::Western, "Windows, Western"),
        (Self::Mac, "Mac Roman"),
        (Self::Dos, "MS-DOS, Western (850)"),
        (Self::DosAmerican, "MS-DOS, American (437)"),
        (Self::CentralEuropean, "Windows, Central European"),
        (Self::Cyrillic, "Windows, Cyrillic"),
        (Self::Greek, "Windows, Greek"),
        (Self::Turkish, "Windows, Turkish"),
        (Self::Baltic, "Windows, Baltic"),
    ];

    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let encoding = match self {
            Self::Dos => return yore::code_pages::CP850.decode(bytes),
            Self::DosAmerican => return yore::code_pages::CP437.decode(bytes),
            Self::Western => encoding_rs::WINDOWS_1252,
            Self::Mac => encoding_rs::MACINTOSH,
            Self::CentralEuropean => encoding_rs::WINDOWS_1250,
            Self::Cyrillic => encoding_rs::WINDOWS_1251,
            Self::Greek => encoding_rs::WINDOWS_1253,
            Self::Turkish => encoding_rs::WINDOWS_1254,
            Self::Baltic => encoding_rs::WINDOWS_1257,
        };
        encoding.decode(bytes).0
    }
}
