//! Units and banners, as they are saved.

use std::collections::BTreeMap;

use serde_json::Number;

use super::mirror::{Frozen, is_default, saved_as_number, saved_as_text, saved_enum, saved_struct};
use crate::engine::army::{Banner, Colour, Fate, Flag, Outline, Unit};
use crate::engine::fault::Result;
use crate::engine::rules::{Arm, Points, Stat, Strength};

saved_as_number!(Strength: u32);
saved_as_text!(Colour, Flag);

/// A whole number of points has no decimal point.
impl Frozen<Points> for Option<Number> {
    fn freeze(points: &Points) -> Self {
        match f64::from(*points) {
            0.0 => None,
            whole if whole.fract() == 0.0 => Some(Number::from(whole as i64)),
            fraction => Number::from_f64(fraction),
        }
    }

    fn thaw(self) -> Result<Points> {
        Ok(self.and_then(|number| number.as_f64()).map_or(Points::NONE, Points::from))
    }
}

impl Frozen<Points> for f64 {
    fn freeze(points: &Points) -> Self {
        (*points).into()
    }

    fn thaw(self) -> Result<Points> {
        Ok(self.into())
    }
}

saved_enum!(SavedArm for Arm { Foot, Bows, Horse, HorseBows, Guns, MachineGuns, Train, Air, General });
saved_enum!(SavedFate for Fate { Killed, Captured });
saved_enum!(SavedOutline for Outline { Square, Octagon, Rounded, Shield, Hexagon, Gable });

saved_enum! {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    SavedStat for Stat { Melee, Shoot, Inches, Save, Bases, Command, Combat }
}

saved_struct! {
    SavedBanner for Banner {
        name: String,
        colour: String,
        outline: SavedOutline,
        #[serde(default, skip_serializing_if = "is_default")]
        flag: Option<String>,
    }
}

saved_struct! {
    SavedUnit for Unit {
        name: String,
        #[serde(rename = "type")]
        kind: String,
        arm: SavedArm,
        quality: String,
        #[serde(default, skip_serializing_if = "is_default")]
        traits: Vec<String>,
        strength: u32,
        full: u32,
        usual: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        stats: BTreeMap<SavedStat, u8>,
        #[serde(default, skip_serializing_if = "is_default")]
        extra: Option<Number>,
        #[serde(default, skip_serializing_if = "is_default")]
        cost: Option<f64>,
        #[serde(default, skip_serializing_if = "is_default")]
        notes: Vec<(String, String)>,
        #[serde(default, skip_serializing_if = "is_default")]
        formation: String,
    }
}
