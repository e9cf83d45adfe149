//! The commands and their flags. The doc comments here are the `--help` text.

use std::path::{Path, PathBuf};

use clap::{ValueEnum, value_parser};

use crate::engine::game::Pair;
use crate::engine::opponent::Commander;
use crate::storage::files::{CAMPAIGN_ENDING, is_database};

#[derive(Clone, Copy, ValueEnum)]
pub enum KindName {
    Rules,
    Campaigns,
    Scenarios,
    Armies,
    Terrain,
    Boards,
    /// Rules that can be added to any campaign
    Packs,
    /// Your own armies
    Library,
}

#[derive(clap::Args)]
pub struct NewArgs {
    pub template: String,
    pub file: PathBuf,
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Fight its battles under other rules
    #[arg(long)]
    pub rules: Option<String>,
    /// Packs of rules to add, which `list packs` names; may be repeated
    #[arg(long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
    pub pack: Vec<String>,
    /// Put fog on its map
    #[arg(long)]
    pub fog: bool,
    /// Throw its battlefields on another table
    #[arg(long, value_name = "TABLE")]
    pub terrain: Option<String>,
    /// The terrain pieces that you own, such as "2 hills, three woods, no river"
    #[arg(long = "box", value_name = "PIECES", default_value = "", hide_default_value = true)]
    pub owned: String,
    /// A side for the computer to play, perhaps with its level: random, quick or strong; may be repeated
    #[arg(long, value_name = "SIDE[=LEVEL]")]
    pub computer: Vec<String>,
    /// How the computer plays a side on the map: steady, bold, cautious or erratic; may be repeated
    #[arg(long, value_name = "SIDE=CHARACTER")]
    pub character: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CombatKind {
    Fire,
    Melee,
    Morale,
}

#[derive(clap::Args)]
pub struct CombatArgs {
    pub rules: String,
    pub kind: CombatKind,
    /// A type, then words and key=value pairs: infantry,elite,sp=1,flanking
    #[arg(long, value_name = "UNIT")]
    pub attacker: String,
    #[arg(long, value_name = "UNIT", required_if_eq_any = [("kind", "fire"), ("kind", "melee")])]
    pub defender: Option<String>,
    /// The dice in order, such as 6,3; without them, the exact odds
    #[arg(long)]
    pub dice: Option<String>,
    /// Where an owner may choose, stand and pay instead of retreating
    #[arg(long)]
    pub stand: bool,
}

#[derive(clap::Args)]
pub struct Opponents {
    /// A scenario; or with --rules, the attacking army
    #[arg(value_name = "SCENARIO|ARMY")]
    pub first: String,
    /// The defending army
    #[arg(value_name = "ARMY", requires = "rules")]
    pub second: Option<String>,
    #[arg(long, requires = "second")]
    pub rules: Option<String>,
    #[arg(long, value_name = "ID", requires = "second")]
    pub board: Option<String>,
    /// A kept map to fight on
    #[arg(long, value_name = "FILE", requires = "second", conflicts_with = "board")]
    pub map: Option<PathBuf>,
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(clap::Args)]
pub struct BattleArgs {
    #[command(flatten)]
    pub opponents: Opponents,
    /// Fight it this many times and count the results
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    #[arg(long, value_name = "N", requires = "runs", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Who commands the attacker and the defender: random, quick (the usual), strong, strong:PLAYOUTS or listed
    #[arg(long, value_name = "A,B", value_parser = commanders)]
    pub players: Option<Pair<Commander>>,
    /// Work out the exact odds of a battle in sectors, with best play unless a player is listed or random
    #[arg(long, conflicts_with = "runs")]
    pub exact: bool,
}

pub fn commanders(names: &str) -> Result<Pair<Commander>, crate::engine::fault::Fault> {
    let (attacker, defender) = names.split_once(',').unwrap_or((names, names));
    Ok(Pair::new(attacker.parse()?, defender.parse()?))
}

#[derive(clap::Args)]
pub struct FightArgs {
    /// The battle book; it is made if it does not exist
    pub file: PathBuf,
    #[command(flatten)]
    pub opponents: Opponents,
    /// The attacker or the defender, for the computer to command on screen, perhaps with its level; may be repeated
    #[arg(long, value_name = "SIDE[=LEVEL]")]
    pub computer: Vec<String>,
}

#[derive(clap::Args)]
pub struct RecordArgs {
    pub file: PathBuf,
    #[arg(value_name = "PLAYER")]
    pub first: String,
    #[arg(value_name = "PLAYER")]
    pub second: String,
    /// The first player's points and the second's, such as 20-12
    #[arg(long, required_unless_present_any = ["winner", "draw"])]
    pub score: Option<String>,
    /// One of the two players; otherwise the higher score wins
    #[arg(long, value_name = "PLAYER", conflicts_with = "draw")]
    pub winner: Option<String>,
    #[arg(long)]
    pub draw: bool,
    /// Such as 2026-03-14; otherwise today
    #[arg(long)]
    pub date: Option<String>,
    /// The first player's army and the second's
    #[arg(long, value_name = "ARMY", num_args = 2)]
    pub armies: Vec<String>,
    /// The name of any rules
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    pub rules: String,
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub notes: String,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PaperName {
    A4,
    Letter,
}

impl Default for PaperName {
    fn default() -> Self {
        match crate::storage::output::local_paper() {
            crate::present::pages::Paper::A4 => Self::A4,
            crate::present::pages::Paper::Letter => Self::Letter,
        }
    }
}

impl From<PaperName> for crate::present::pages::Paper {
    fn from(paper: PaperName) -> Self {
        match paper {
            PaperName::A4 => Self::A4,
            PaperName::Letter => Self::Letter,
        }
    }
}

/// For a word that clap cannot check, because what it must be depends on the rest.
pub(super) fn whole_number<T: std::str::FromStr>(word: &str) -> crate::engine::fault::Result<T> {
    let refusal =
        |_| crate::engine::fault::Fault::new(format!("\"{word}\" will not do here. Give a whole number, such as 3."));
    word.trim().parse().map_err(refusal)
}

pub fn is_saved_campaign(path: &Path) -> bool {
    is_database(path) == Ok(true) || path.extension().is_some_and(|ending| ending == CAMPAIGN_ENDING)
}
