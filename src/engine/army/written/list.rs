//! What a written list was found to hold.

use crate::engine::army::{SpecialRule, UnitEntry};
use crate::engine::fault::Fault;
use crate::engine::rules::{Points, Strength};

#[derive(Debug, Default)]
pub struct WrittenList {
    pub items: Vec<ListItem>,
    pub limit: Option<Points>,
    /// Those that have no line of their own.
    pub special_rules: Vec<SpecialRule>,
}

/// One thing in a list. A line may hold several.
#[derive(Debug)]
pub struct ListItem {
    /// From 1.
    pub line: usize,
    pub written: String,
    pub content: ItemContent,
    /// What was guessed, and may be wrong.
    pub doubts: Vec<String>,
}

#[derive(Debug)]
pub enum ItemContent {
    Title(String),
    /// The units that follow are in this formation, or if its name is empty, in none.
    Heading(String),
    Units(Box<ListedUnits>),
    /// More about the unit above, which has been added to it.
    Detail,
    Total(StatedTotal),
    /// Its name and its text.
    SpecialRule,
    Remark,
}

#[derive(Debug, Default)]
pub struct ListedUnits {
    pub entry: UnitEntry,
    /// Its type is the rules' nearest to the player's words, and not named by them.
    pub is_nearest: bool,
    /// Why it cannot be read as it stands.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StatedTotal {
    pub strength: Option<Strength>,
    pub points: Option<Points>,
}

impl ListItem {
    pub fn new(line: usize, written: impl Into<String>, content: ItemContent) -> Self {
        Self { line, written: written.into(), content, doubts: Vec::new() }
    }
}
