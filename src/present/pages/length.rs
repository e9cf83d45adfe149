//! Real lengths, for what is printed at its true size.

use std::fmt;

use crate::engine::fault::{Result, refuse};

/// Kept in tenths of a millimetre, which holds quarters of an inch nearly enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(u32);

impl Length {
    pub const CM: Length = Length::mm(10);
    pub const MM: Length = Length::mm(1);

    pub const fn mm(millimetres: u32) -> Self {
        Self(millimetres * 10)
    }

    pub const fn points(self) -> f32 {
        self.0 as f32 * 72.0 / 254.0
    }

    /// `8 cm`, `80mm`, `7,5cm`, `3in` or `3"`. A bare number is so many of `usual`.
    pub fn parse(text: &str, usual: Length) -> Result<Self> {
        let lower = text.trim().to_lowercase().replace(',', ".");
        let (number, unit) =
            lower.split_at(lower.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(lower.len()));
        let unit = match unit.trim() {
            "" => Some(usual.0),
            "mm" => Some(10),
            "cm" => Some(100),
            "in" | "inch" | "inches" | "\"" | "″" | "”" => Some(254),
            _ => None,
        };
        match number.parse::<f32>().ok().zip(unit) {
            Some((number, unit)) => Ok(Self((number * unit as f32).round() as u32)),
            None => refuse!("\"{text}\" is not a length. Write it like 8cm, 40mm or 3in."),
        }
    }

    pub(super) fn within(self, what: &str, least: Length, most: Length) -> Result<f32> {
        if self < least || self > most {
            refuse!("{what} cannot be {self}. Use {least} to {most}.");
        }
        Ok(self.points())
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            tenths if tenths > 0 && tenths % 254 == 0 => write!(f, "{} in", tenths / 254),
            tenths if tenths > 600 => write!(f, "{} cm", tenths as f32 / 100.0),
            tenths => write!(f, "{} mm", tenths as f32 / 10.0),
        }
    }
}
