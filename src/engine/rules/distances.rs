//! Moves and ranges that are measured with a ruler, and what they come to on a grid.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Distances {
    #[serde(rename = "in")]
    pub unit: RulerUnit,
    /// The width of one area of a grid.
    pub square: u8,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RulerUnit {
    Inches,
    Centimetres,
}

/// A type's distances as its file gives them: on a ruler if the rules have one, and otherwise in areas.
#[derive(Clone, Copy, Debug, Default)]
pub struct Measurements {
    pub pace: u8,
    pub move_and_fire: u8,
    pub range: u8,
}

impl Distances {
    pub const LONGEST: u8 = 240;

    /// Part of an area is dropped, but any distance at all is one area.
    pub fn areas(self, distance: u8) -> u8 {
        (distance / self.square.max(1)).max(distance.min(1))
    }

    /// `6"` or `15 cm`.
    pub fn written(self, distance: u8) -> String {
        match self.unit {
            RulerUnit::Inches => format!("{distance}\""),
            RulerUnit::Centimetres => format!("{distance}\u{a0}cm"),
        }
    }
}
