//! A colour, written as `#1F4E8C`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::fault::{Fault, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xFFFFFF);
    pub const BLACK: Colour = Colour::hex(0);

    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// Dark enough for white letters to be read on it.
    pub fn deepened(self) -> Colour {
        const LIGHTEST: f32 = 135.0;
        let [red, green, blue] = self.0.map(f32::from);
        self.mix(Colour::BLACK, 1.0 - LIGHTEST / (0.3 * red + 0.59 * green + 0.11 * blue).max(LIGHTEST))
    }

    /// This colour with a share of another stirred in.
    pub fn mix(self, other: Colour, share: f32) -> Colour {
        let blend = |own: u8, other: u8| (f32::from(own) * (1.0 - share) + f32::from(other) * share).round() as u8;
        Colour([0, 1, 2].map(|channel| blend(self.0[channel], other.0[channel])))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02X}{green:02X}{blue:02X}")
    }
}

impl TryFrom<String> for Colour {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(rgb) => Ok(Colour::hex(rgb)),
            None => refuse!("\"{text}\" is not a colour. Write it like \"#1F4E8C\"."),
        }
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> String {
        colour.to_string()
    }
}
