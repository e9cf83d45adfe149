//! `generate`, `try`, `share` and `import`.

use std::path::PathBuf;

use clap::{Subcommand, value_parser};
use serde_json::json;

use super::generate::{GenerateArgs, generate};
use super::progress::watched;
use super::reply::{Reply, seed_or_fresh};
use crate::app::editor::Draft;
use crate::app::lab::DesignTrial;
use crate::engine::fault::Result;
use crate::engine::opponent::Commander;
use crate::storage::files::{FileKind, Source, home_folder};
use crate::storage::output::share;

#[derive(Subcommand)]
pub enum DesignCommand {
    /// Write the design of a new campaign, with invented names; never overwrites
    Generate(GenerateArgs),
    /// Let the computer play a campaign design many times, and report its balance, length and battles
    Try {
        template: String,
        #[arg(long, value_name = "N", default_value_t = DesignTrial::USUAL_WARS, value_parser = value_parser!(u64).range(1..=1_000_000))]
        wars: u64,
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// A level on the map for each side: random, quick or strong. Quick commands in every battle
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        players: Vec<Commander>,
    },
    /// Put a campaign design, a scenario or a rule set in one file, with all that it names
    Share {
        design: PathBuf,
        /// Its name ends in .adjutant-design
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Copy a design, shared or not, into your library
    Import { design: PathBuf },
}

pub(super) fn design(command: DesignCommand) -> Result<Reply> {
    match command {
        DesignCommand::Generate(args) => generate(args),
        DesignCommand::Try { template, wars, seed, players } => {
            let source = Source::find(FileKind::Campaigns, &template, None)?;
            let seed = seed_or_fresh(seed);
            let trial = watched(wars, None, |watch| DesignTrial::of(&source, &players, wars, seed, watch))?;
            let wins: Vec<_> = trial.wins.iter().map(|(side, wins)| json!({ "side": side, "wins": wins })).collect();
            let json = json!({
                "wars": trial.wars(), "sides": wins, "draws": trial.draws, "seed": seed,
                "mean_turns": trial.turns.mean(), "mean_battles": trial.battles.mean(),
                "rules": trial.rules.firings, "tallies": trial.rules.runs,
            });
            Ok(Reply::new(trial.report(), json))
        }
        DesignCommand::Share { design, output } => {
            share(&Source::open(&design)?, &output).map(|()| Reply::saved(&output))
        }
        DesignCommand::Import { design } => {
            Ok(Reply::saved(&Draft::import(&Source::open(&design)?, &home_folder())?.path))
        }
    }
}
