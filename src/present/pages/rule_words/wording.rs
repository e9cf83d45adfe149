//! What the sections of a reference sheet are made of.

use crate::engine::board::Terrain;
use crate::engine::dice::Die;
use crate::engine::rules::{Arm, RuleSet, Words};
use crate::engine::text::{daggered, joined};

#[derive(Clone)]
pub struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub type TurnSteps = Vec<(&'static str, String)>;

#[derive(Clone)]
pub enum Block {
    Text(String),
    /// A paragraph whose first words are in bold.
    Entry(String, String),
    /// Lettered steps, each with a word in bold.
    Steps(TurnSteps),
    /// The first column is the wide one. A row may have an arm's symbol.
    Table {
        heads: Vec<String>,
        rows: Vec<(Option<Arm>, Vec<String>)>,
    },
    Terrain(Vec<(Terrain, String)>),
    /// For each quality, the highest face that has this cost.
    HitChart {
        die: Die,
        cost: String,
        rows: Vec<(String, u8)>,
    },
}

impl Block {
    pub fn table(heads: &[&str], rows: Vec<(Option<Arm>, Vec<String>)>) -> Self {
        Block::Table { heads: heads.iter().map(|&head| head.to_owned()).collect(), rows }
    }
}

pub fn table(heads: &[&'static str], rows: impl IntoIterator<Item = [String; 2]>) -> Option<Block> {
    let rows: Vec<_> = rows.into_iter().map(|row| (None, row.to_vec())).collect();
    (!rows.is_empty()).then(|| Block::table(heads, rows))
}

/// Whether any modifier in combat turns on a word.
pub fn counts(rules: &RuleSet, word: Words) -> bool {
    let mut modifiers = rules.fire.iter().chain([&rules.melee]).flat_map(|rule| &rule.modifiers);
    modifiers.any(|one| (one.own | one.enemy).has_any(word))
}

/// A paragraph that is built a sentence at a time.
#[derive(Default)]
pub struct Sentences(Vec<String>);

impl Sentences {
    pub fn say(&mut self, text: impl Into<String>, ours: bool) {
        self.0.push(daggered(text, ours) + ".");
    }

    pub fn say_if(&mut self, condition: bool, text: impl Into<String>, ours: bool) {
        if condition {
            self.say(text, ours);
        }
    }

    pub fn text(self) -> String {
        self.0.join(" ")
    }

    pub fn block(self) -> Option<Block> {
        (!self.0.is_empty()).then(|| Block::Text(self.text()))
    }
}

pub fn blocks(all: impl IntoIterator<Item = Option<Block>>) -> Vec<Block> {
    all.into_iter().flatten().collect()
}

/// `half` or `a third`.
pub fn share(share: [u8; 2]) -> String {
    match share {
        [1, 2] => "half".to_owned(),
        [1, 3] => "a third".to_owned(),
        [1, 4] => "a quarter".to_owned(),
        [part, whole] => format!("{part}/{whole}"),
    }
}

/// `wood or hill`.
pub fn terrains(list: &[Terrain]) -> String {
    joined(&list.iter().map(|terrain| terrain.name()).collect::<Vec<_>>(), "or")
}

pub type SheetPart = (&'static str, Vec<Block>);
