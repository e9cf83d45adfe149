//! The sides of a war.

use serde::Deserialize;

use super::character::Character;
use crate::engine::army::{Banner, Colour, Flag, Outline};
use crate::engine::campaign::SideId;
use crate::engine::fault::{Fault, Result};
use crate::engine::text::{advice, tidy};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Side {
    pub id: String,
    pub name: String,
    colour: Colour,
    outline: Outline,
    flag: Option<Flag>,
    /// Sides with the same one begin as allies.
    team: Option<String>,
    /// Who plays it, in a club.
    #[serde(default)]
    pub player: String,
    /// When the computer plays it.
    #[serde(default)]
    pub character: Character,
    /// Those who take over from generals who fall.
    #[serde(default)]
    pub spare_generals: Vec<String>,
}

pub fn find_side(sides: &[Side], id: &str) -> Result<SideId> {
    let found = sides.iter().position(|side| side.id == id).map(SideId::at);
    found.ok_or_else(|| {
        Fault::new(format!("\"{id}\" is not a side. {}", advice(id, sides.iter().map(|side| side.id.as_str()))))
    })
}

impl Side {
    pub fn team(&self) -> Option<String> {
        self.team.as_deref().map(|team| tidy(team).to_lowercase()).filter(|team| !team.is_empty())
    }

    pub fn banner(&self) -> Banner {
        Banner { name: tidy(&self.name), colour: self.colour, outline: self.outline, flag: self.flag }
    }
}

/// Puts each side's name in place of its id in curly brackets, so that words follow a side that is renamed.
pub fn with_names_of(sides: &[Side], words: &str) -> String {
    sides.iter().fold(words.to_owned(), |words, side| words.replace(&format!("{{{}}}", side.id), &tidy(&side.name)))
}
