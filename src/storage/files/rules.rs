//! A rule set together with the file that it was read from.

use std::sync::Arc;

use super::{FileKind, Source, Tree, library, terrain_table};
use crate::engine::army::{Army, owned_units, random_units};
use crate::engine::board::BoardId;
use crate::engine::dice::{Purpose, Roller, Seed};
use crate::engine::fault::{Result, refuse};
use crate::engine::rules::{RuleFile, RuleSet};
use crate::engine::terrain::TerrainTable;

/// The rules that an army is read under when nothing says otherwise.
const USUAL_RULES: &str = "portable-3x3";

pub(super) const STAND_IN: &str = "own-rules";

/// A rule set with its file's text, which a campaign keeps for good.
#[derive(Clone, Debug)]
pub struct Rules {
    pub set: Arc<RuleSet>,
    pub source: Source,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.source.label == other.source.label && self.source.text == other.source.text
    }
}

impl Rules {
    pub fn find(id_or_path: &str) -> Result<Self> {
        Self::read(Source::find(FileKind::Rules, id_or_path, None)?)
    }

    pub fn usual() -> Result<Self> {
        Self::find(USUAL_RULES)
    }

    /// Each option is tried as well, so that a fault in one is found before it is switched on. The tests do that
    /// for the rules that ship.
    pub fn read(source: Source) -> Result<Self> {
        let rules = Self::checked(source)?;
        if library::texts(FileKind::Rules).contains(&(&rules.source.label, &rules.source.text)) {
            return Ok(rules);
        }
        for option in rules.set.options.iter().filter(|option| !option.on) {
            rules.with_option(&option.id, true)?;
        }
        if rules.set.army.random.is_some() {
            rules.random_army(Seed(0), 0, "").map_err(|fault| rules.source.at_key("army.random", fault))?;
        }
        Ok(rules)
    }

    /// With its options as they stand.
    pub fn checked(source: Source) -> Result<Self> {
        let (set, found) = source.parse::<RuleFile>()?.read();
        let set = source.checked(found.or(set))?;
        match set.is_stand_in.then(|| entered_rules(&source)).transpose()?.flatten() {
            Some(entered) => Self::checked(entered),
            None => Ok(Self { set: Arc::new(set), source }),
        }
    }

    /// A war's own rules were checked when it took them. They are read by their shape alone, so no later limit can
    /// strand it.
    pub fn kept(text: Arc<str>) -> Result<Self> {
        let source = Source::kept("the rules", text);
        Ok(Self { set: Arc::new(source.parse::<RuleFile>()?.read().0), source })
    }

    pub fn with_option(&self, option: &str, on: bool) -> Result<Self> {
        Self::checked(self.source.with_option(option, on)?)
    }

    /// What finds these rules again from any folder: an id or a whole path, and the options that have been switched on.
    pub fn reference(&self) -> String {
        let path =
            self.source.path().map(|path| std::path::absolute(path).unwrap_or(path.to_owned()).display().to_string());
        let on = self.set.options.iter().filter(|option| option.on).map(|option| format!("+{}", option.id));
        path.unwrap_or(self.source.label.clone()) + &on.collect::<String>()
    }

    pub fn built_in_id(&self) -> Option<String> {
        (self.source.path().is_none() && library::ids(FileKind::Rules).contains(&self.source.label.as_str()))
            .then(|| self.reference())
    }

    /// `index` tells the armies of one seed apart. `owned` is a line of the player's figures, or empty for no limit.
    pub fn random_army(&self, seed: Seed, index: u64, owned: &str) -> Result<Army> {
        let Some(table) = &self.set.army.random else {
            refuse!("{} has no random army table. Type an army, or pick one.", self.set.name)
        };
        Ok(Army::of(
            "Random army",
            random_units(
                &self.set,
                table,
                owned_units(owned, &self.set)?,
                &mut Roller::new(seed, Purpose::Army, index),
            )?,
        ))
    }

    /// The table that throws a battlefield under these rules, if they name one that suits the board.
    pub fn terrain_table(&self, board: BoardId) -> Result<Option<TerrainTable>> {
        let Some((key, table)) = self.set.terrain_table() else { return Ok(None) };
        let table = terrain_table(&self.source.follow(key, FileKind::Terrain, table)?)?;
        Ok(Some(table).filter(|table| table.suits(board)))
    }
}

/// A stand-in whose throws the player has changed stands in no longer: these are his rules, without our words on
/// estimates. The text itself says so, since a war reads its rules as they were kept.
fn entered_rules(source: &Source) -> Result<Option<Source>> {
    let mut tree = source.tree()?;
    let shipped = Source::find(FileKind::Rules, STAND_IN, None)?.tree()?;
    let throws = |tree: &Tree| {
        let mut bare = tree.clone();
        let daggers = tree.keys_of("melee.modifiers").chain(["melee", "hits"].map(str::to_owned));
        daggers.for_each(|table| _ = bare.remove(&format!("{table}.ours")));
        ["fire", "melee", "hits", "morale"].map(|table| bare.get(table).cloned())
    };
    if throws(&tree) == throws(&shipped) {
        return Ok(None);
    }
    tree.remove("stand-in");
    tree.set("any-type", true);
    tree.retain("notes", |note| !shipped.list("notes").contains(note));
    source.rewritten(&tree).map(Some)
}
