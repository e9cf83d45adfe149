//! Every command, with its help.

use std::path::PathBuf;

use clap::{ArgGroup, Parser, Subcommand};

use super::args::{BattleArgs, CombatArgs, FightArgs, KindName, NewArgs, RecordArgs};
use super::journal::JournalCommand;
use super::post::PostCommand;

/// A campaign manager and record-keeper for tabletop wargamers. With no command it opens the window.
///
/// RULES, ARMY, SCENARIO, TABLE and TEMPLATE are each a built-in id (see `list`) or a path. Options of the rules follow a plus, as in portable+cards+fog, and the ARMY `random` is drawn from the rules' table.
#[derive(Parser)]
#[command(name = "adjutant", version)]
pub struct Args {
    /// A campaign to open in the window
    pub file: Option<PathBuf>,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// Show only what this side knows, and answer only for it
    #[arg(long = "as", global = true, value_name = "SIDE")]
    pub seen_by: Option<String>,
    #[command(subcommand)]
    pub command: Option<Invocation>,
}

#[derive(Subcommand)]
pub enum Invocation {
    /// List what is built in
    List { what: KindName },
    /// Print a built-in file, to copy and edit
    Template { kind: KindName, id: String },
    /// Start a campaign; never overwrites
    New(NewArgs),
    /// Show where things stand
    Status {
        file: PathBuf,
        /// As they stood at the end of this turn; 0 is the start
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
    },
    /// Let the computer play every side
    #[command(group(ArgGroup::new("length").required(true).args(["turns", "to_end", "until_contact"])))]
    Play {
        file: PathBuf,
        /// How many turns
        #[arg(long, value_name = "N")]
        turns: Option<u32>,
        /// Until the campaign is over
        #[arg(long)]
        to_end: bool,
        /// Until a battle is due, or a person could bring one on
        #[arg(long)]
        until_contact: bool,
    },
    /// Show what the campaign is waiting for
    Next {
        file: PathBuf,
        /// Also list what else may be done, such as corrections by hand
        #[arg(long)]
        all: bool,
        /// On the map, also say what the computer would order, and why
        #[arg(long)]
        suggest: bool,
    },
    /// Answer it with options' ids, dice or cards, as one step
    Do {
        file: PathBuf,
        #[arg(required = true, value_name = "OPTION")]
        options: Vec<String>,
    },
    /// Take steps back
    Undo {
        file: PathBuf,
        #[arg(default_value_t = 1, value_name = "N")]
        steps: u32,
    },
    /// Bring undone steps back
    Redo {
        file: PathBuf,
        #[arg(default_value_t = 1, value_name = "N")]
        steps: u32,
    },
    /// Read the diary
    Diary {
        file: PathBuf,
        /// Only the days that have all these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// Number each sentence, for `rewrite`
        #[arg(long)]
        numbered: bool,
        /// Every event in brief, with its figures, in place of the story
        #[arg(long, conflicts_with = "numbered")]
        all: bool,
    },
    #[command(flatten)]
    Journal(super::journal::JournalCommand),
    /// Change anything by hand; each change is a step, and is told in the diary
    Umpire {
        file: PathBuf,
        #[command(subcommand)]
        change: super::umpire::UmpireCommand,
    },
    /// Publish the war, a turn or a battle, or export its data
    Export(super::publish::ExportArgs),
    /// Read a battle blow by blow, and see how its dice fell
    Log {
        file: PathBuf,
        /// Its number, from 1; otherwise the one being fought, or the last
        battle: Option<u32>,
    },
    /// Check a saved campaign, or a file of rules, an army, a scenario, terrain or a campaign design
    Check {
        file: String,
        /// The rules to read an army under
        #[arg(long)]
        rules: Option<String>,
    },
    /// Read, cost, convert or keep an army
    Army(super::army::ArmyArgs),
    /// Fight one combat, or give its exact odds
    Combat(CombatArgs),
    /// Let the computer fight one battle, or many
    Battle(BattleArgs),
    /// Compare boards, armies, options or rule files over many battles
    Lab(super::lab::LabArgs),
    /// Show the odds of the battle that is due in a campaign
    Odds { file: PathBuf },
    /// Set up a single battle in a battle book, to be fought with `next` and `do` or in the window
    Fight(FightArgs),
    /// Write down a game in a battle log
    Record(RecordArgs),
    /// Enter and pair a tournament's players, or put a log's games and names right
    Club {
        file: PathBuf,
        #[command(subcommand)]
        change: super::games::ClubCommand,
    },
    #[command(flatten)]
    Post(super::post::PostCommand),
    /// Show a battle log's table of standings
    Standings { file: PathBuf },
    /// Show every change to the tallies, or to one, and why it happened
    Tallies { file: PathBuf, tally: Option<String> },
    #[command(flatten)]
    Design(super::design::DesignCommand),
    #[command(flatten)]
    Safety(super::safety::SafetyCommand),
    /// Throw terrain maps
    Terrain(super::terrain::TerrainArgs),
    /// Make a PDF
    #[command(subcommand)]
    Print(super::print::PrintCommand),
}

impl Invocation {
    pub fn can_look_as_a_side(&self) -> bool {
        use JournalCommand::{Service, Story, Timeline};
        matches!(
            self,
            Self::Status { .. }
                | Self::Next { .. }
                | Self::Do { .. }
                | Self::Diary { .. }
                | Self::Export(_)
                | Self::Print(_)
                | Self::Odds { .. }
                | Self::Journal(Story { .. } | Timeline { .. } | Service { .. })
        )
    }

    /// The campaign that it takes steps in.
    pub fn campaign_played(&self) -> Option<&std::path::Path> {
        match self {
            Self::Club { file, .. }
            | Self::Post(PostCommand::Orders { file, .. } | PostCommand::Result { file, .. })
            | Self::Play { file, .. }
            | Self::Do { file, .. }
            | Self::Umpire { file, .. }
            | Self::Record(RecordArgs { file, .. }) => Some(file),
            _ => None,
        }
    }
}
