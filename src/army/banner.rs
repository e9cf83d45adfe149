//! How a side is told from the others: by name, colour and the shape of its counters.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Army, Flag};
use crate::fault::{Fault, refuse};
use crate::game::{Pair, Role};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Banner {
    pub name: String,
    pub colour: Colour,
    pub outline: Outline,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flag: Option<Flag>,
}

impl Banner {
    /// Blue squares against red octagons, for a battle outside any campaign.
    pub fn usual(names: Pair<&str>) -> Pair<Banner> {
        let banner = |name: &str, colour, outline| Banner {
            name: name.to_owned(),
            colour: Colour::hex(colour),
            outline,
            flag: None,
        };
        Pair::new(banner(names.attacker, 0x1F4E8C, Outline::Square), banner(names.defender, 0xA8322A, Outline::Octagon))
    }

    /// Each army's own colour and flag, if it has them. Two armies never share a colour.
    pub fn of(armies: Pair<&Army>) -> Pair<Banner> {
        let usual = Self::usual(Pair::each(|side| armies[side].name.as_str()));
        let mut banners = Pair::each(|side| Banner {
            colour: armies[side].colour.map_or(usual[side].colour, Colour::deepened),
            flag: armies[side].flag,
            ..usual[side].clone()
        });
        if banners.attacker.colour == banners.defender.colour {
            let side = if armies.defender.colour.is_some() && armies.attacker.colour.is_none() {
                Role::Attacker
            } else {
                Role::Defender
            };
            let spare = if banners[side].colour == usual[side].colour { side.other() } else { side };
            banners[side].colour = usual[spare].colour;
        }
        banners
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outline {
    Square,
    Octagon,
    Rounded,
    Shield,
    Hexagon,
    Gable,
}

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
