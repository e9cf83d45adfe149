//! The size of a table, or of a piece of terrain, as a player measures it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Point, point};
use crate::engine::fault::{Fault, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RealUnit {
    Feet,
    Inches,
    Centimetres,
}

/// How each unit may be written, the longer ways first. A metre is a hundred centimetres.
const SPELLINGS: [(&str, RealUnit, f32); 13] = [
    ("feet", RealUnit::Feet, 1.0),
    ("foot", RealUnit::Feet, 1.0),
    ("ft", RealUnit::Feet, 1.0),
    ("inches", RealUnit::Inches, 1.0),
    ("inch", RealUnit::Inches, 1.0),
    ("in", RealUnit::Inches, 1.0),
    ("\"", RealUnit::Inches, 1.0),
    ("”", RealUnit::Inches, 1.0),
    ("'", RealUnit::Feet, 1.0),
    ("’", RealUnit::Feet, 1.0),
    ("cm", RealUnit::Centimetres, 1.0),
    ("mm", RealUnit::Centimetres, 0.1),
    ("m", RealUnit::Centimetres, 100.0),
];

impl RealUnit {
    pub fn id(self) -> &'static str {
        ["ft", "in", "cm"][self as usize]
    }

    pub fn in_inches(self) -> f32 {
        [12.0, 1.0, 1.0 / 2.54][self as usize]
    }

    /// What a tape is marked in, on a table that is measured in this.
    pub fn on_a_tape(self) -> RealUnit {
        if self == Self::Feet { Self::Inches } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RealSize {
    /// The width and the depth.
    tenths: [u16; 2],
    pub unit: RealUnit,
}

impl RealSize {
    pub fn new(spans: [f32; 2], unit: RealUnit) -> Self {
        Self { tenths: spans.map(|span| (span * 10.0).round() as u16), unit }
    }

    pub fn spans(self) -> [f32; 2] {
        self.tenths.map(|tenths| f32::from(tenths) / 10.0)
    }

    pub fn inches(self) -> Point {
        let [width, depth] = self.spans();
        point(width, depth) * self.unit.in_inches()
    }

    /// Such as `6x4ft`, `12" x 8"` or `1.8 × 1.2 m`. With no unit written, it is in the `usual` one or is no size.
    pub fn parse(text: &str, usual: Option<RealUnit>) -> Option<Self> {
        let text = text.to_lowercase().replace(['×', '*'], "x").replace(" by ", "x").replace(' ', "");
        let measure = |part: &str| {
            let spelt =
                SPELLINGS.iter().find_map(|&(word, unit, factor)| Some((part.strip_suffix(word)?, (unit, factor))));
            let number: f32 = spelt.map_or(part, |spelt| spelt.0).parse().ok()?;
            Some((number, spelt.map(|spelt| spelt.1)))
        };
        let (width, depth) = text.split_once('x')?;
        let (width, depth) = measure(width).zip(measure(depth))?;
        let (unit, factor) = depth.1.or(width.1).or(usual.map(|unit| (unit, 1.0)))?;
        let spans = [width.0 * factor, depth.0 * factor];
        let is_sound =
            width.1.is_none_or(|own| own == (unit, factor)) && spans.iter().all(|span| (0.1..=6000.0).contains(span));
        is_sound.then(|| Self::new(spans, unit))
    }
}

impl fmt::Display for RealSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, depth] = self.spans();
        write!(f, "{width}x{depth}{}", self.unit.id())
    }
}

/// In inches, unless it says otherwise.
impl FromStr for RealSize {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        match Self::parse(text, Some(RealUnit::Inches)) {
            Some(size) => Ok(size),
            None => refuse!("\"{text}\" is not a size. Write it like 12x8in or 30x20cm."),
        }
    }
}

impl TryFrom<String> for RealSize {
    type Error = Fault;

    fn try_from(text: String) -> Result<Self, Fault> {
        text.parse()
    }
}

impl From<RealSize> for String {
    fn from(size: RealSize) -> String {
        size.to_string()
    }
}
